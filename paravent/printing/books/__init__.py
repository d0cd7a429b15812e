"""One file for each printout."""
