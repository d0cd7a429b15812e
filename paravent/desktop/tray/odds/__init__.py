"""Odds as the tray and the board show them."""
