"""Fonts, measures and the pen, which know nothing of what they draw."""
