"""Campaign files, their history, and the files that characters travel in."""
