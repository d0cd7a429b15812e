"""One combatant's line on the board: what it says, and how it is drawn."""

from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QPainter, QPixmap

from paravent.desktop.i18n import say
from paravent.desktop.kit import drawing
from paravent.desktop.kit.theme import Look, blend, colours
from paravent.rules.core.systems.blocks import Figure, Meter, Pips, Standing, Track
from paravent.rules.core.systems.system import Column
from paravent.rules.core.words.text import Label, Text, joined

ROW_HEIGHT, ROW_GAP = 52, 5
NAME_LEFT = 56
LANE_HEIGHT = 22
_NUMBER, _COLUMN_GAP, _LEAST_NAME, _EYE = 28, 12, 220, 14
Cell = Pips | Track | Meter | Figure


class Tag(NamedTuple):
    label: Label
    detail: Label
    secret: bool = False


class Line(NamedTuple):
    name: str
    portrait: str
    friendly: bool
    standing: Standing
    tags: tuple[Tag, ...]
    hidden: bool
    seen_as: Label
    acting: bool
    selected: bool
    focused: bool
    kept: tuple[Label, ...] = ()
    """The cells that the narrow list spells out."""

    @property
    def status(self) -> Text:
        role = Text("Acting") if self.acting else Text("Target") if self.selected else ""
        secrecy: Label = Text("Hidden") if self.hidden else self.seen_as and Text("Seen as “{name}”", name=self.seen_as)
        return joined([role, self.standing.status, secrecy])

    @property
    def spoken(self) -> str:
        cells = (Text("{label} {value}", label=cell.label, value=cell_text(cell)) for cell in self.standing.cells)
        return say(joined([self.name, self.status, *(tag.label for tag in self.tags), *cells], ", "))


def cell_text(cell: Cell) -> Label:
    if isinstance(cell, Meter):
        return joined([say(cell.reading), cell.word])
    return say(cell.value) if isinstance(cell, Pips) else cell.word if isinstance(cell, Track) else cell.text


def cell_scale(columns: Sequence[Column], width: float) -> float:
    """Cells shrink before names do."""
    needed = sum(column.width * drawing.BOX_STEP + _COLUMN_GAP for column in columns)
    return max(0.6, min(1, (width - _LEAST_NAME) / max(needed, 1)))


def column_lefts(columns: Sequence[Column], width: float) -> list[float]:
    """Where each column starts, and where the last one ends. Wide windows spread them out."""
    lefts, scale = [width], cell_scale(columns, width)
    for column in reversed(columns):
        needed: float = column.width * drawing.BOX_STEP
        if scale > 0.85:  # Any narrower, titles are cut before names are.
            needed = max(needed, (drawing.text_width(say(column.title), "heading") + 4) / scale)
        lefts.insert(0, lefts[0] - (needed + _COLUMN_GAP) * scale - max(0, width - 800) / 12)
    return lefts


@lru_cache(maxsize=16)
def _ground(
    width: int,
    height: int,
    acting: bool,
    selected: bool,
    focused: bool,
    hidden: bool,
    out: bool,
    ratio: float,
    _look: int,
) -> QPixmap:
    """A long smooth outline is slow to draw, and there are only a few kinds."""
    c, rect = colours(), QRectF(0, 0, width, height)
    fill = c.tint if acting else blend(c.page, c.card, 0.4) if out or hidden else c.card
    edge = c.text if selected else c.accent if acting else c.outline if hidden else c.line
    draw = partial(
        drawing.box,
        rect=rect,
        fill=fill,
        edge=edge,
        radius=10,
        width=2 if focused else 1.2 if selected else 1,
        dashed=hidden,
    )
    return drawing.picture_of(rect.size(), ratio, draw, c.page)


@lru_cache(maxsize=128)
def _ticks(filled: int, total: int, harmful: bool | None, ratio: float, _look: int) -> QPixmap:
    """Boxes, or pips when `harmful` is None."""

    def draw(painter: QPainter) -> None:
        if harmful is None:
            drawing.pips(painter, 0, 10, filled, total, colours())
        else:
            drawing.boxes(painter, 0, 10, filled, total, colours(), harmful)

    return drawing.picture_of(QSizeF(min(total, 40) * drawing.BOX_STEP, 20), ratio, draw)


def paint_ground(painter: QPainter, line: Line, width: int, height: int, portrait: QPixmap | None) -> None:
    """With the portrait. It leaves the painter as faded as the line is."""
    looks = line.acting, line.selected, line.focused, line.hidden, line.standing.out
    painter.drawPixmap(0, 0, _ground(width, height, *looks, painter.device().devicePixelRatioF(), Look.version))
    painter.setOpacity(0.55 if line.standing.out else 0.8 if line.hidden else 1)
    drawing.face(painter, QRectF(12, ROW_HEIGHT / 2 - 17, 34, 34), line.name, line.friendly, portrait)


def paint_name(painter: QPainter, line: Line, top: float, room: float) -> None:
    used = drawing.write_name(
        painter, QRectF(NAME_LEFT, top, room - 20 * line.hidden, 19), line.name, "strong", colours().text
    )
    if line.hidden:
        drawing.icon(painter, NAME_LEFT + used + 6, top + 9, "eye-off", colours().muted, 14)


def paint_lanes(painter: QPainter, titles: Sequence[Label], top: int, width: int) -> None:
    """The last title is that of the line under it. The others head empty lanes."""
    c = colours()
    for position, title in enumerate(titles):
        band = QRectF(6, top + position * LANE_HEIGHT, width - 12, LANE_HEIGHT - 3)
        used = drawing.write(
            painter, band, say(title), "heading", c.accent if position + 1 == len(titles) else c.outline
        )
        painter.fillRect(QRectF(band.left() + used + 8, int(band.center().y()), band.width() - used - 8, 1), c.line)


def paint_line(painter: QPainter, line: Line, columns: Sequence[Column], width: int, portrait: QPixmap | None) -> None:
    lefts, middle, status = column_lefts(columns, width), ROW_HEIGHT / 2, say(line.status)
    room = lefts[0] - NAME_LEFT - 8
    paint_ground(painter, line, width, ROW_HEIGHT, portrait)
    paint_name(painter, line, 7 if line.tags or status else middle - 10, room)
    _paint_status(painter, line, status, room)
    scale = cell_scale(columns, width)
    for cell, column, (left, right) in zip(line.standing.cells, columns, pairwise(lefts), strict=False):
        painter.save()
        painter.translate(round(left), middle)
        painter.scale(scale, scale)
        _paint_cell(painter, cell, column.width * drawing.BOX_STEP - 3, (right - left) / scale - 8)
        painter.restore()


def _paint_cell(painter: QPainter, cell: Cell, width: float, room: float) -> None:
    """About the left end of the row's middle line."""
    c, ratio = colours(), painter.device().devicePixelRatioF()
    if isinstance(cell, Pips):
        ink = c.danger if cell.value < 0 else c.text
        drawing.write(painter, QRectF(-12, -12, _NUMBER + 6, 24), say(cell.value), "score", ink, drawing.RIGHT)
        painter.drawPixmap(_NUMBER, -10, _ticks(cell.value, cell.total, None, ratio, Look.version))
    elif isinstance(cell, Track):
        painter.drawPixmap(0, -10, _ticks(cell.filled, cell.total, cell.harmful, ratio, Look.version))
    elif isinstance(cell, Meter):
        ink, top = c.danger if cell.alarming else c.text, QRectF(0, -16, width, 18)
        used = drawing.write(painter, top, say(cell.reading), "strong", ink)
        drawing.write(painter, top.adjusted(used + 6, 1, 0, 0), say(cell.word), (11, 400), c.muted, drawing.RIGHT)
        drawing.meter(painter, QRectF(0, 6, width, 5), cell, c)
    else:
        words, ink = say(cell.text), c.danger if cell.warning else c.text
        role = "strong" if drawing.text_width(words, "strong") <= room else "small"
        drawing.write(painter, QRectF(0, -10, room, 20), words, role, ink)


def _paint_status(painter: QPainter, line: Line, status: str, room: float) -> None:
    c, for_tags = colours(), min(sum(tag_width(tag) + 4 for tag in line.tags), room * 0.62)
    ink = c.accent if line.acting else c.muted
    used = drawing.write(painter, QRectF(NAME_LEFT, 27, room - for_tags, 18), status, "small", ink)
    left, end = NAME_LEFT + used + 6.0 * bool(used), NAME_LEFT + room + 6
    for position, tag in enumerate(line.tags):
        others = len(line.tags) - position - 1
        if end - left < 44 + 34 * bool(others):
            drawing.chip(painter, left, 36, f"+{others + 1}", c.line, c.text, 34)
            return
        left += paint_tag(painter, left, 36, tag, end - left - 38 * bool(others)) + 4


def tag_width(tag: Tag) -> int:
    return drawing.chip_width(say(tag.label)) + _EYE * tag.secret


def paint_tag(painter: QPainter, left: float, middle: float, tag: Tag, room: float) -> float:
    """A secret one is dashed and has a closed eye, as a hidden combatant does."""
    c, rect = colours(), QRectF(left, middle - 9, min(tag_width(tag), room), 18)
    if not tag.secret:
        return drawing.chip(painter, left, middle, say(tag.label), c.line, c.text, room)
    drawing.box(painter, rect, None, c.outline, 9, dashed=True)
    drawing.icon(painter, left + 6, middle, "eye-off", c.muted, 12)
    drawing.write(painter, rect.adjusted(7 + _EYE, 0, -7, 0), say(tag.label), "small", c.muted)
    return rect.width()
