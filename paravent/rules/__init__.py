"""The games. No Qt, no SQL, no files, no clock, and no chance outside the table."""

USUAL_SYSTEM = "pool"
"""Proposed in an empty campaign."""
