"""Forms in the tray: their fields, their preview, and corrections."""
