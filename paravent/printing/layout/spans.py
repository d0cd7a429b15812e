"""Lines of words that do not all look alike."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, groupby
from typing import NamedTuple

from paravent.printing.drawing.direction import stretches
from paravent.printing.drawing.pen import Pen
from paravent.printing.drawing.style import (
    BOLD,
    BOOK,
    BOOK_ITALIC,
    INK,
    REGULAR,
    SEMIBOLD,
    SERIF,
    WASH,
    Style,
    advances,
)
from paravent.printing.drawing.typeset import is_own, measured_breaks, printable, width_of, widths_of
from paravent.rules.core.prose.pieces import Run, Runs
from paravent.rules.core.words.text import has_leftward

FOLIO = "\0"
"""Holds the place of a page number, which is only known once everything is laid out."""
_WIDEST_FOLIO = "8888"
Folios = Callable[[str], int | None]


class Span(NamedTuple):
    text: str
    style: Style
    struck: bool = False
    shaded: bool = False
    anchor: str = ""
    """Where a click leads."""

    @property
    def width(self) -> float:
        return width_of(self.text.replace(FOLIO, _WIDEST_FOLIO), self.style)


Spans = Sequence[Span]


@lru_cache(maxsize=256)
def _look(base: Style, bold: bool, italic: bool, code: bool) -> Style:
    """Only the book face has italics of its own."""
    if code or base.font not in (BOOK, BOOK_ITALIC):
        font = REGULAR if code else base.font
        font = SEMIBOLD if bold and font == REGULAR else font
        return base._replace(font=font, size=base.size * (0.92 if code else 1), slanted=italic)
    italic = italic != (base.font == BOOK_ITALIC)
    return base._replace(font=SERIF, slanted=italic) if bold else base._replace(font=BOOK_ITALIC if italic else BOOK)


def in_fonts(span: Span) -> Iterator[Span]:
    """A letter that its font lacks is taken from Inter, if Inter has it."""
    known = advances(span.style.font)
    spare = span.style._replace(font=BOLD if span.style.font == SERIF else REGULAR)
    for has, letters in groupby(span.text, lambda letter: letter in known or letter == "\n" or not is_own(letter)):
        yield span._replace(text="".join(letters), style=span.style if has else spare)


def spans_of(runs: Runs, base: Style) -> list[Span]:
    return [span for run in runs for span in in_fonts(_span(run, base))]


def _span(run: Run, base: Style) -> Span:
    return Span(printable(run.words), _look(base, run.bold, run.italic, run.code), run.struck, run.secret)


def line_ends(spans: Spans, width: float) -> Iterator[tuple[str, int]]:
    widths: list[float] = []
    for text, style, *_ in spans:
        first, *rest = text.split(FOLIO)
        widths += widths_of(first, style)
        for part in rest:
            widths += [width_of(_WIDEST_FOLIO, style), *widths_of(part, style)]
    return measured_breaks(text_of(spans), widths, width)


def text_of(spans: Spans) -> str:
    return "".join([span.text for span in spans])


def wrapped(spans: Spans, width: float) -> list[Spans]:
    lines: list[Spans] = []
    edges, start, first = [0, *accumulate(len(span.text) for span in spans)], 0, 0
    for text, end in line_ends(spans, width):
        while edges[first + 1] <= start:
            first += 1
        line, stop = [], start + len(text)
        for at in range(first, len(spans)):
            if edges[at] >= stop:
                break
            line.append(spans[at]._replace(text=spans[at].text[max(start - edges[at], 0) : stop - edges[at]]))
        lines.append(line)
        start = end
    return lines


def _as_seen(spans: Spans, leftward: bool) -> Spans:
    """From left to right, cut wherever the way of reading changes. A reference to a page is kept whole."""
    line = "".join(["a" * len(span.text) if span.anchor else span.text for span in spans])
    if not leftward and not has_leftward(line):
        return spans
    seen: list[Span] = []
    edges = [0, *accumulate(len(span.text) for span in spans)]
    for start, end, way in stretches(line, leftward):
        parts = [
            span._replace(text=text, style=span.style._replace(leftward=way))
            for span, edge in zip(spans, edges, strict=False)
            if (text := span.text[max(start - edge, 0) : max(end - edge, 0)])
        ]
        seen += reversed(parts) if way else parts
    return seen


def draw_spans(
    pen: Pen, x: float, baseline: float, spans: Spans, folios: Folios = lambda _: None, *, leftward: bool = False
) -> None:
    """`leftward` is the way that their paragraph reads."""
    for span in _as_seen(spans, leftward):
        folio = folios(span.anchor) if span.anchor else None
        text, style = span.text.replace(FOLIO, str(folio or "?")), span.style
        width = width_of(text, style)
        if span.shaded:
            pen.wash(x, baseline - style.size * 0.95, width, style.size * 1.22, WASH)
        pen.text(x, baseline - style.cap_height / 2, text, style)
        if span.struck:
            pen.rule(x, baseline - style.size * 0.28, width, INK, style.size / 18)
        if folio:
            pen.link(x, baseline - style.size, width, style.size * 1.3, folio)
        x += width
