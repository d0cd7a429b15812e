"""Paravent: a character and encounter manager for game masters."""

__version__ = "0.1.0"
