"""Forecasts: the processes that play them, which know no Qt, and their window."""
