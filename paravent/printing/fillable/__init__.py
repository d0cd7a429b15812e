"""Character sheets as PDF forms, which a player fills in with any reader."""

from paravent.printing.fillable.book import FormBook

__all__ = ["FormBook"]
