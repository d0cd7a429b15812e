"""What every system shares: the table, commands, events, explained values and sheet blocks."""
