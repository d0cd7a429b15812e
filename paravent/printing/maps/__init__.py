"""Maps and floor plans on paper."""
