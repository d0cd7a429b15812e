"""Checks that every game system should pass. They need neither Qt nor pytest."""
