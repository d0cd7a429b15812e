"""Lines in one long column, and how they are shared out between pages."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from paravent.printing.drawing.pen import Pen
from paravent.printing.layout.sections import Draw, Strip


class Line(NamedTuple):
    height: float
    draw: Draw = lambda pen, x, y: None
    glued: bool = False
    """It stays with the next."""
    is_gap: bool = False
    reprise: Sequence["Line"] = ()
    """What is said again if it opens a page, such as the head of its table."""
    anchor: str = ""


def gap(height: float, *, glued: bool = False) -> Line:
    return Line(height, glued=glued, is_gap=True)


def total_height(lines: Sequence[Line]) -> float:
    return sum(line.height for line in lines)


def as_strips(lines: Sequence[Line]) -> list[Strip]:
    return [Strip(line.height, line.draw) for line in lines]


def kept_together(strips: Sequence[Strip]) -> list[Line]:
    return [Line(strip.height, strip.draw, glued=at < len(strips)) for at, strip in enumerate(strips, 1)]


def shifted(line: Line, left: float) -> Line:
    return line._replace(
        draw=lambda pen, x, y: line.draw(pen, x + left, y), reprise=[shifted(each, left) for each in line.reprise]
    )


def also(line: Line, draw: Draw) -> Line:
    def both(pen: Pen, x: float, y: float) -> None:
        draw(pen, x, y)
        line.draw(pen, x, y)

    return line._replace(draw=both)


def draw_lines(pen: Pen, x: float, y: float, lines: Sequence[Line]) -> None:
    for line in lines:
        line.draw(pen, x, y)
        y += line.height


def _groups(lines: Sequence[Line], most: float) -> Iterator[Sequence[Line]]:
    """What is glued, unless that is too tall for a page."""
    start, height = 0, 0.0
    for at, line in enumerate(lines):
        if at > start and height + line.height > most:
            yield lines[start:at]
            start, height = at, 0
        height += line.height
        if not line.glued or at == len(lines) - 1:
            yield lines[start : at + 1]
            start, height = at + 1, 0


def paged(lines: Sequence[Line], height: float) -> list[list[Line]]:
    pages, room = [list[Line]()], height
    for group in _groups(lines, height * 0.8):
        if total_height(group) > room + 0.01 and pages[-1]:
            pages.append([])
            room = height
        for line in group:
            if pages[-1] or not line.is_gap:
                added = [line] if pages[-1] or total_height(line.reprise) > height / 5 else [*line.reprise, line]
                pages[-1] += added
                room -= total_height(added)
    return [page for page in pages if page]
