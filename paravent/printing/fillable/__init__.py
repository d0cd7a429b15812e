"""Character sheets as PDF forms, which a player fills in with any reader."""

from paravent.printing.fillable.book import FormBook, fillable_pdf

__all__ = ["FormBook", "fillable_pdf"]
