"""How words become lines, lines sections, and sections pages."""
