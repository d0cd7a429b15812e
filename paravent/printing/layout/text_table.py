"""A table within a text. Its head comes again on each page, and one too wide is cut between its columns."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate

from paravent.printing.drawing.pen import Pen
from paravent.printing.drawing.style import HAIRLINE, INK
from paravent.printing.layout.galley import Line, gap, total_height
from paravent.printing.layout.spans import FOLIO, Spans

Row = Sequence[Spans]
Paragraph = Callable[[Spans, float], list[Line]]
LONGEST_WORD, TALLEST_UNBROKEN = 9, 8
"""In ems, and in lines."""


def table_lines(head: Row, rows: Sequence[Row], width: float, em: float, paragraph: Paragraph) -> list[Line]:
    columns = list(zip(head, *rows, strict=True))
    least = [min(max(em, *map(_longest_word, cells)), LONGEST_WORD * em, width / 2 - em) + em for cells in columns]
    most = [max(low, *(_width(cell) + em for cell in cells)) for low, cells in zip(least, columns, strict=True)]
    lines: list[Line] = []
    for kept in _abreast(least, width):
        widths = _shared([least[at] for at in kept], [most[at] for at in kept], width)
        row = partial(_row, widths=widths, em=em, paragraph=paragraph)
        top = [line._replace(glued=True) for line in row([head[at] for at in kept], INK)] if any(head) else []
        body = [line._replace(reprise=top) for cells in rows for line in row([cells[at] for at in kept], HAIRLINE)]
        lines += [*[gap(em)] * bool(total_height(lines)), *top, *body]
    return lines


def _width(cell: Spans) -> float:
    return sum(span.width for span in cell) + 0.1


def _longest_word(cell: Spans) -> float:
    words = (span._replace(text=word) for span in cell for word in span.text.split(" ") if word != FOLIO)
    return max((word.width for word in words), default=0) + 0.1


def _abreast(least: Sequence[float], width: float) -> list[list[int]]:
    """The columns of each part. The first names the rows, so all parts have it."""
    parts = [[0]]
    for at in range(1, len(least)):
        if sum(least[each] for each in parts[-1]) + least[at] > width + 0.01:
            parts.append([0])
        parts[-1].append(at)
    return parts


def _shared(least: Sequence[float], most: Sequence[float], width: float) -> list[float]:
    """Short columns get all that they need, and the long ones share the rest."""
    if sum(most) <= width:
        return [each * width / sum(most) for each in most]
    widths = list(least)
    for left, at in enumerate(sorted(range(len(most)), key=lambda at: most[at] - least[at])):
        widths[at] += min(most[at] - least[at], (width - sum(widths)) / (len(most) - left))
    return widths


def _row(cells: Row, under: str, *, widths: Sequence[float], em: float, paragraph: Paragraph) -> list[Line]:
    columns = [paragraph(cell, width - em) for cell, width in zip(cells, widths, strict=True)]
    lefts, tallest, inset = [0, *accumulate(widths)], max(columns, key=len) or [Line(em)], em / 4

    def draw(at: int, height: float, pen: Pen, x: float, y: float) -> None:
        for left, column in zip(lefts, columns, strict=False):
            if at < len(column):
                column[at].draw(pen, x + left + em / 2, y + inset * (at == 0))
        if at == len(tallest) - 1:
            pen.rule(x, y + height, lefts[-1], under, 0.6 if under == INK else 0.4)

    last = len(tallest) - 1
    heights = [line.height + inset * ((at == 0) + (at == last)) for at, line in enumerate(tallest)]
    return [Line(each, partial(draw, at, each), at < last < TALLEST_UNBROKEN) for at, each in enumerate(heights)]
