"""Handouts, one to a sheet. Only what players may read comes in: not even the page's name."""

from collections.abc import Iterator
from functools import cached_property

from paravent.printing.drawing.pen import Pen
from paravent.printing.drawing.pictures import Pictures
from paravent.printing.drawing.style import BOOK, INK, MARGIN, MUTED, Style
from paravent.printing.layout.book import Book
from paravent.printing.layout.galley import Line, draw_lines, paged, total_height
from paravent.printing.layout.markup import Compositor
from paravent.rules.core.public.seen_page import SeenText
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Text

SIZES = (15, 14, 13, 12, 11)
"""The largest that takes the fewest pages."""
BORDER, SIDES, ENDS = MARGIN + 8, 48.0, 44.0
LONGEST_FITTED = 4


class HandoutBook(Book[SeenText]):
    title = Text("Handout")

    @cached_property
    def _pictures(self) -> Pictures:
        return Pictures(self._picture)

    def add(self, handout: SeenText) -> Iterator[None]:
        pen = self._pen(INK)
        self._bookmark("")
        if len(handout) == 1 and (size := self._pictures.size(handout[0].picture)):
            self._fill_with(pen, handout[0].picture, *size)
            self._turn()
            yield
            return
        pages = self._pages(handout, SIZES[-1])
        if not pages:
            raise Refused(Text("The picture is missing from the campaign, or damaged."))
        if len(pages) <= LONGEST_FITTED:
            pages = min((self._pages(handout, size) for size in SIZES), key=len)
        for number, page in enumerate(pages, 1):
            height = total_height(page) + 2 * ENDS if len(pages) == 1 else self._size[1] - 2 * BORDER
            _border(pen, BORDER, BORDER, self._size[0] - 2 * BORDER, height)
            draw_lines(pen, BORDER + SIDES, BORDER + ENDS, page)
            folio = f"{number} / {len(pages)}" * (len(pages) > 1)
            pen.text(self._size[0] / 2, BORDER + height - ENDS / 2, folio, Style(BOOK, 9, MUTED), "centre")
            self._turn()
            yield

    def _pages(self, text: SeenText, size: float) -> list[list[Line]]:
        width, height = self._size[0] - 2 * (BORDER + SIDES), self._size[1] - 2 * (BORDER + ENDS)
        compositor = Compositor(
            Style(BOOK, size),
            leading=size * 1.5,
            spacing=size * 0.8,
            headings=(1.7, 1.25, 1.05),
            centres_titles=True,
            pictures=self._pictures,
            tallest_picture=height * 0.75 * (size / SIZES[0]) ** 1.5,
        )
        return paged(compositor.lines(text, width), height)

    def _fill_with(self, pen: Pen, digest: str, wide: float, tall: float) -> None:
        """On its side, if it lies that way."""
        width, height, turned = self._size[0] - 2 * MARGIN, self._size[1] - 2 * MARGIN, wide > tall * 1.1
        wide, tall = (tall, wide) if turned else (wide, tall)
        scale = min(width / wide, height / tall)
        left, top = MARGIN + (width - wide * scale) / 2, MARGIN + (height - tall * scale) / 2
        pen.picture(left, top, wide * scale, tall * scale, self._pictures.image(digest), turned=turned)


def _border(pen: Pen, x: float, y: float, width: float, height: float) -> None:
    """A thick line and a thin one, with a lozenge at each corner."""
    for inset, weight in ((0, 1.1), (4, 0.35)):
        for top in (y + inset, y + height - inset):
            pen.rule(x + 14, top, width - 28, INK, weight)
        for left in (x + inset, x + width - inset):
            pen.upright(left, y + 14, height - 28, INK, weight)
    for left in (x + 2, x + width - 2):
        for top in (y + 2, y + height - 2):
            pen.diamond(left, top, 4.5, INK)
