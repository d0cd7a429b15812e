"""The map: how it is drawn on either screen, and the GM's tools on it."""
