"""Draws on a page, with y counted down from its top edge."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import pairwise
from typing import Any, Literal

from reportlab.lib.colors import Color, toColor
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from paravent.printing.drawing.direction import mirrored, reads_leftward, stretches
from paravent.printing.drawing.style import ACCENT, HAIRLINE, INK, OUTLINE, Style, advances
from paravent.printing.drawing.typeset import by_origin, is_own, shrunk, width_of

Align = Literal["left", "centre", "right"]
Point = tuple[float, float]
PIP_PITCH, SLANT = 6.6, 0.18
_parsed = cache(toColor)  # ReportLab would read a colour anew for every stroke, which took a third of the time.


class Pen:
    def __init__(self, canvas: Canvas, page_height: float, accent: str) -> None:
        self._canvas = canvas
        self._top = page_height
        self._accent = accent

    def _colour(self, colour: str) -> Color:
        return _parsed(self._accent if colour == ACCENT else colour)

    def _ink(self, stroke: str, weight: float, fill: str | None = None) -> None:
        self._canvas.setStrokeColor(self._colour(stroke))
        self._canvas.setLineWidth(weight)
        if fill:
            self._canvas.setFillColor(self._colour(fill))

    def text(self, x: float, middle: float, text: str, style: Style, align: Align = "left", within: float = 0) -> None:
        """Capitals are centred on `middle`. The text shrinks if it is wider than `within`."""
        if not text:
            return
        advances(style.font)
        style = shrunk(text, style, within) if within else style
        if align != "left":
            x -= width_of(text, style) / (2 if align == "centre" else 1)
        line = self._canvas.beginText(x, self._top - middle - style.cap_height / 2)
        if style.slanted:
            line.setTextTransform(1, 0, SLANT, 1, x, self._top - middle - style.cap_height / 2)
        line.setFont(style.font, style.size)
        line.setFillColor(self._colour(style.colour))
        line.setCharSpace(style.tracking)
        if is_own(text) and not style.leftward:
            line.textOut(text)
        else:
            self._mixed(line, text, style)
        self._canvas.drawText(line)

    def _mixed(self, line: Any, text: str, style: Style) -> None:
        """Our letters and borrowed ones, in the order in which they are seen."""
        from paravent.printing.drawing.borrowed import BorrowedFonts, shaped

        for start, end, leftward in stretches(text, reads_leftward(text) if style.leftward is None else style.leftward):
            way = -1 if leftward else 1
            for part, own in by_origin(text[start:end])[::way]:
                line.setCharSpace(style.tracking * own)
                if own:
                    line.setFont(style.font, style.size)
                    line.textOut(mirrored(part) if leftward else part)
                else:
                    clusters = shaped(part, style.font, leftward)[::way]
                    line._code.append(BorrowedFonts.of(self._canvas).showing(clusters, style.size))

    def line_of(self, x: float, middle: float, text: str, style: Style, width: float) -> None:
        """A line of a paragraph that wide, against the side that it is read from."""
        if style.leftward:
            self.text(x + width, middle, text, style, "right")
        else:
            self.text(x, middle, text, style)

    def rule(self, x: float, y: float, width: float, colour: str = HAIRLINE, weight: float = 0.4) -> None:
        self._ink(colour, weight)
        self._canvas.line(x, self._top - y, x + width, self._top - y)

    def upright(
        self, x: float, y: float, height: float, colour: str, weight: float = 0.7, *, dashed: bool = False
    ) -> None:
        """Dashes are counted from the top of the page, so that lines put end to end make one."""
        self._ink(colour, weight)
        if dashed:
            self._canvas.setDash([3, 2], y % 5)
        self._canvas.line(x, self._top - y, x, self._top - y - height)
        if dashed:
            self._canvas.setDash()

    def wash(self, x: float, y: float, width: float, height: float, colour: str) -> None:
        self._canvas.setFillColor(self._colour(colour))
        self._canvas.rect(x, self._top - y - height, width, height, stroke=0, fill=1)

    def diamond(self, x: float, y: float, radius: float, colour: str) -> None:
        self.shape([(x - radius, y), (x, y - radius), (x + radius, y), (x, y + radius)], colour, colour)

    def picture(
        self, x: float, y: float, width: float, height: float, image: ImageReader, *, turned: bool = False
    ) -> None:
        self._canvas.saveState()
        self._canvas.translate(x + width * turned, self._top - y - height)
        self._canvas.rotate(90 * turned)
        self._canvas.drawImage(image, 0, 0, *((height, width) if turned else (width, height)))
        self._canvas.restoreState()

    @contextmanager
    def scaled(self, x: float, y: float, scale: float) -> Iterator[None]:
        """What is drawn meanwhile is measured from that point."""
        self._canvas.saveState()
        self._canvas.transform(scale, 0, 0, scale, x, self._top * (1 - scale) - y)
        yield
        self._canvas.restoreState()

    def number_page(self, number: int) -> None:
        """So that links may lead to it."""
        self._canvas.bookmarkPage(f"page{number}")

    def link(self, x: float, y: float, width: float, height: float, page: int) -> None:
        self._canvas.linkAbsolute("", f"page{page}", (x, self._top - y - height, x + width, self._top - y))

    def frame(
        self, x: float, y: float, width: float, height: float, radius: float = 4, *, dashed: bool = False
    ) -> None:
        self._ink(INK if dashed else OUTLINE, 0.7 if dashed else 0.5)
        if dashed:
            self._canvas.setDash(3, 2)
        self._canvas.roundRect(x, self._top - y - height, width, height, radius)
        if dashed:
            self._canvas.setDash()

    def box(self, x: float, y: float, side: float, *, fill: str | None = None, crossed: bool = False) -> None:
        """A box to tick."""
        bottom, large = self._top - y - side, side > 9
        self._ink(INK if large else OUTLINE, 0.7 if large else 0.5, fill)
        if large:
            self._canvas.roundRect(x, bottom, side, side, 2, fill=bool(fill))
        else:
            self._canvas.rect(x, bottom, side, side, fill=bool(fill))
        if crossed:
            near, far = side * 0.25, side * 0.75
            self._ink(INK, 1)
            self._canvas.line(x + near, bottom + near, x + far, bottom + far)
            self._canvas.line(x + near, bottom + far, x + far, bottom + near)

    def pips(self, right: float, middle: float, value: int, total: int) -> None:
        for index in range(total):
            full = index < value
            self._ink(ACCENT if full else OUTLINE, 0.5, ACCENT if full else None)
            self._canvas.circle(right - 2.5 - (total - 1 - index) * PIP_PITCH, self._top - middle, 2.4, fill=full)

    def line(self, points: Sequence[Point], colour: str = HAIRLINE) -> None:
        self._ink(colour, 0.4)
        self._canvas.lines([(x, self._top - y, u, self._top - v) for (x, y), (u, v) in pairwise(points)])

    def shape(self, points: Sequence[Point], stroke: str = OUTLINE, fill: str | None = None, soft: float = 0) -> None:
        """A polygon. `soft` is the share of each side that its corners round off, up to a half."""
        corners, path = [(x, self._top - y) for x, y in points], self._canvas.beginPath()
        for index, (x, y) in enumerate(corners):
            before, after = corners[index - 1], corners[(index + 1) % len(corners)]
            start, end = ((x + (u - x) * soft, y + (v - y) * soft) for u, v in (before, after))
            (path.lineTo if index else path.moveTo)(*start)
            if soft:
                pulls = [(u + (x - u) * 0.6, v + (y - v) * 0.6) for u, v in (start, end)]
                path.curveTo(*pulls[0], *pulls[1], *end)
        path.close()
        self._ink(stroke, 0.55, fill)
        self._canvas.drawPath(path, fill=bool(fill))

    def medallion(self, x: float, y: float, side: float, image: ImageReader | None) -> None:
        canvas, radius = self._canvas, side / 2
        centre = (x + radius, self._top - y - radius)
        if image:
            canvas.saveState()
            path = canvas.beginPath()
            path.circle(*centre, radius - 2.5)
            canvas.clipPath(path, stroke=0)
            canvas.drawImage(image, x + 2.5, self._top - y - side + 2.5, side - 5, side - 5)
            canvas.restoreState()
        self._ink(ACCENT, 1.1)
        canvas.circle(*centre, radius - 0.55)
