"""The sheet editor and the learning tracker, drawn from a system's blocks."""
