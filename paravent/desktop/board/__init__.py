"""The combat board."""
