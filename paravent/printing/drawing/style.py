"""The fonts, greys and measures that every printout shares. Lengths are in points."""

from functools import cache
from typing import Literal, NamedTuple

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont

from paravent.resources import FONTS

Paper = Literal["a4", "letter"]
PAPERS: dict[Paper, tuple[float, float]] = {"a4": A4, "letter": LETTER}
MARGIN = 34.0
GUTTER = 13.0
PAD = 7.0
"""Between a frame and what it holds."""

INK = "#1b1d22"
MUTED = "#555a63"
OUTLINE = "#8b9097"
HAIRLINE = "#c6c9ce"
SHADE = "#b4b8be"
WASH = "#e4e6e9"
WHITE = "#ffffff"
ACCENT = "accent"
"""Stands for the system's colour, which the pen knows. It never carries a meaning of its own."""

REGULAR, SEMIBOLD, BOLD, SERIF = "Inter-Regular", "Inter-SemiBold", "Inter-Bold", "NotoSerif-Bold"
BOOK, BOOK_ITALIC = "paper/NotoSerif-Regular", "paper/NotoSerif-Italic"
"""In a folder of their own, which the window does not load."""
LOOKS = {
    REGULAR: (False, 400),
    SEMIBOLD: (False, 600),
    BOLD: (False, 700),
    SERIF: (True, 700),
    BOOK: (True, 400),
    BOOK_ITALIC: (True, 400),
}
"""Whether each has serifs, and its weight: borrowed letters are chosen to match."""
NON_JOINER = "\u200c"


class Style(NamedTuple):
    font: str
    size: float
    colour: str = INK
    tracking: float = 0
    slanted: bool = False
    leftward: bool | None = None
    """The way that the whole paragraph reads. With None, a line is judged alone."""

    @property
    def cap_height(self) -> float:
        return self.size * 0.727


NAME = Style(SERIF, 24)
NUMBER = Style(BOLD, 16)
HEADING = Style(BOLD, 7.2, ACCENT, 0.5)
BODY = Style(REGULAR, 8.5)
STRONG = Style(SEMIBOLD, 8.5)
POOL = Style(SEMIBOLD, 8)
DETAIL = Style(REGULAR, 7.3, MUTED)
SMALL = Style(REGULAR, 7)
CAPTION = Style(REGULAR, 6.5, MUTED)


@cache
def advances(font: str) -> dict[str, float]:
    """The width at size 1 of every letter that the font has. Loads the font on first use."""
    loaded = TTFont(font, str(FONTS / f"{font}.ttf"))
    registerFont(loaded)
    widths: dict[int, float] = vars(loaded.face)["charWidths"]
    return {chr(code): width / 1000 for code, width in widths.items()}
