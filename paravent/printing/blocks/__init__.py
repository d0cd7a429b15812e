"""The blocks of a sheet or a board, at length or in brief."""
