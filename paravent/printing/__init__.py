"""Printouts, drawn with ReportLab."""

import sys

# ReportLab loads HarfBuzz if it finds it, for a shaping that we do not use: 20 ms that most printouts can be spared.
if "uharfbuzz" not in sys.modules:
    sys.modules["uharfbuzz"] = None  # type: ignore[assignment]
    try:
        import reportlab.pdfbase.ttfonts  # noqa: F401
    finally:
        del sys.modules["uharfbuzz"]
