"""One combatant's line beside a map. It grows downwards, so that nothing is left out."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPixmap

from paravent.desktop.board.rows import (
    NAME_LEFT,
    ROW_HEIGHT,
    Line,
    Tag,
    cell_text,
    paint_ground,
    paint_name,
    paint_tag,
    tag_width,
)
from paravent.desktop.i18n import say
from paravent.desktop.kit import drawing
from paravent.desktop.kit.theme import colours
from paravent.rules.core.systems.blocks import Meter, Track
from paravent.rules.core.words.text import Label, Text, joined

_TOP, _TEXT, _TAG, _EDGE, _MOST_LINES = 27, 16, 21, 8, 4
_AFTER_NAME = 16
"""Any closer, “Guard 9” and its initiative of 1 read as 91."""


class Piece(NamedTuple):
    left: float
    top: int
    what: str | Tag
    tone: str = "text"
    """The name of its colour in the theme."""

    @property
    def bottom(self) -> int:
        return self.top + (_TAG if isinstance(self.what, Tag) else _TEXT)


def harm(line: Line) -> Iterator[tuple[Label, bool]]:
    """The wound tracks that are ticked and the meters that have dropped, each with whether it is alarming."""
    gauges = [each for each in line.standing.cells[1:] if isinstance(each, Track | Meter)]
    for each in gauges:
        is_hurt = each.harmful and each.filled if isinstance(each, Track) else each.value < each.total or each.alarming
        if is_hurt:
            words = (
                cell_text(each) if each is gauges[0] else Text("{who}: {what}", who=each.label, what=cell_text(each))
            )
            yield words, isinstance(each, Meter) and each.alarming


def pieces(line: Line, width: int) -> list[Piece]:
    """All that stands under the name."""
    room, top, found = width - NAME_LEFT - _EDGE, _TOP, []
    status = line._replace(selected=False).status  # A line that grew at a click would move under the pointer.
    texts: list[tuple[Label, str]] = [(status, "accent" if line.acting else "muted")]
    if not line.standing.out:
        texts.append((joined([each for each in line.kept if say(each) != "–"]), "text"))
        texts += [(words, "danger" if alarming else "text") for words, alarming in harm(line)]
    for label, tone in texts:
        for words in filter(None, drawing.wrapped(say(label), "small", room, _MOST_LINES)):
            found.append(Piece(NAME_LEFT, top, words.strip(" ·"), tone))
            top += _TEXT
    left = 0
    for tag in line.tags:
        if left and left + tag_width(tag) > room:
            left, top = 0, top + _TAG
        # Under the portrait, a long name has the whole width.
        if (excess := tag_width(tag) - room) > 0:
            top = max(top, ROW_HEIGHT - _EDGE)
        found.append(Piece(max(_EDGE, NAME_LEFT + left - max(0, excess)), top, tag))
        left += tag_width(tag) + 4
    return found


def narrow_height(line: Line, width: int) -> int:
    return max([ROW_HEIGHT, *(piece.bottom + 6 for piece in pieces(line, width))])


def paint_narrow(painter: QPainter, line: Line, width: int, portrait: QPixmap | None) -> None:
    c, under = colours(), pieces(line, width)
    paint_ground(painter, line, width, narrow_height(line, width), portrait)
    top, used = 7 if under else ROW_HEIGHT / 2 - 10, 0
    for first in line.standing.cells[:1]:
        words = say(first.reading if isinstance(first, Meter) else cell_text(first))
        figure = QRectF(width - 74, top, 64, 19)
        used = _AFTER_NAME + drawing.write(painter, figure, words, "strong", c.muted, drawing.RIGHT)
    paint_name(painter, line, top, width - NAME_LEFT - _EDGE - used)
    for left, level, what, tone in under:
        if isinstance(what, Tag):
            paint_tag(painter, left, level + 11, what, width - _EDGE - left)
        else:
            drawing.write(painter, QRectF(left, level, width - _EDGE - left, _TEXT), what, "small", getattr(c, tone))
