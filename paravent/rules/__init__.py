"""The games. No Qt, no SQL, no files, no clock, and no chance outside the table."""
