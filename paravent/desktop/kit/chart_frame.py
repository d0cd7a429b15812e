"""What every chart shares: series, scales, a legend, and a read-out that follows the mouse or the arrow keys."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QBrush, QColor, QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QFrame, QSizePolicy

from paravent.desktop.i18n import say
from paravent.desktop.kit import drawing
from paravent.desktop.kit.aloud import announce
from paravent.desktop.kit.theme import Look, colours

LINE = 18
Wording = Callable[[float], str]
_HUES = (
    ("#b4621a", "#f0a458"),
    ("#7a58b5", "#b79bf0"),
    ("#2f6fb5", "#74aef0"),
    ("#a94f8a", "#ee94cf"),
    ("#6b7020", "#c2c760"),
    ("#5d6572", "#b4bcc9"),
)
_HATCHES = (None, Qt.BrushStyle.BDiagPattern, Qt.BrushStyle.Dense6Pattern, Qt.BrushStyle.FDiagPattern)
_DASHES = (Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DotLine, Qt.PenStyle.DashDotLine)
_SHAPES = ((12, 0.0), (4, 0.5), (3, 0.0), (4, 0.0), (3, 0.5))
_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Up: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Down: 1}


class Series(NamedTuple):
    name: str
    values: Sequence[float | None]
    """One for each label of the chart. None leaves a gap."""
    spans: Sequence[tuple[float, float] | None] = ()
    """The low and high ends of each value's whisker."""
    tone: str = ""
    """A colour of the theme ("accent", "danger", "muted") instead of the next in turn."""

    def at(self, index: int) -> float | None:
        return self.values[index] if index < len(self.values) else None

    def span(self, index: int) -> tuple[float, float] | None:
        return self.spans[index] if index < len(self.spans) else None


def number(value: float) -> str:
    rounded = round(value, 2)
    return say(int(rounded) if rounded == int(rounded) else rounded)


def ticks(low: float, high: float, most: int, whole: bool = False) -> list[float]:
    """Round values that enclose both ends."""
    rough = (high - low or 1) / max(1, most)
    unit = 10.0 ** math.floor(math.log10(rough))
    step = max(next(unit * size for size in (1, 2, 5, 10) if unit * size >= rough * 0.999), float(whole))
    first = math.floor(low / step + 1e-9)
    return [round(at * step, 12) for at in range(first, max(first + 1, math.ceil(high / step - 1e-9)) + 1)]


class Chart(QFrame):
    """`words` writes a value. `top` fixes the end of the scale, such as 1 for chances."""

    def __init__(self, name: str, words: Wording = number, top: float | None = None) -> None:
        super().__init__()
        self.words, self.top = words, top
        self.labels: Sequence[str] = ()
        self.series: Sequence[Series] = ()
        self.caption = ""
        self.current: int | None = None
        self.plot = QRectF()
        self.setAccessibleName(name)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def present(self, labels: Sequence[str], series: Sequence[Series], caption: str = "") -> None:
        """`caption` names the axis along the bottom."""
        self.labels, self.series, self.caption = labels, series, caption
        self.updateGeometry()
        self.point_at(self.current if self.current is not None and self.current < len(labels) else None)

    def point_at(self, index: int | None) -> None:
        self.current = index
        told = range(len(self.labels)) if index is None else (index,)
        self.setAccessibleDescription(". ".join(map(self.read_out, told)))
        self.update()

    def read_out(self, index: int) -> str:
        figures = ", ".join(f"{self.series[at].name} {words}".strip() for at, words in self._figures(index))
        return f"{self.labels[index]} — {figures}"

    def _figures(self, index: int) -> list[tuple[int, str]]:
        found = []
        for at, series in enumerate(self.series):
            if (value := series.at(index)) is not None:
                span = series.span(index)
                found.append((at, self.words(value) + (f" ({' – '.join(map(self.words, span))})" if span else "")))
        return found

    def scale(self, most: int, reached: Sequence[float] = ()) -> list[float]:
        values = [value for series in self.series for value in series.values if value is not None]
        ends = [end for series in self.series for span in series.spans if span for end in span]
        every = [0, *values, *ends, *reached]
        whole = self.top is None and self.words is number and all(value == int(value) for value in values)
        return ticks(min(every), max(every) if self.top is None else self.top, most, whole)

    def ink(self, at: int) -> QColor:
        tone = self.series[at].tone or ("" if at else "accent")
        return QColor(getattr(colours(), tone) if tone else _HUES[(at - 1) % len(_HUES)][Look.dark])

    def pen(self, at: int) -> QPen:
        return QPen(self.ink(at), 2, _DASHES[at % len(_DASHES)], Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)

    def bar(self, painter: QPainter, rect: QRectF, at: int, faded: bool = False) -> None:
        painter.setOpacity(0.4 if faded else 1)
        drawing.box(painter, rect, self.ink(at), radius=2)
        if hatch := _HATCHES[at % len(_HATCHES)]:
            painter.fillRect(rect, QBrush(colours().card, hatch))
        painter.setOpacity(1)

    def marker(self, painter: QPainter, centre: QPointF, at: int, size: float = 4.5) -> None:
        sides, turn = _SHAPES[at % len(_SHAPES)]
        angles = [math.tau * (corner + turn) / sides for corner in range(sides)]
        reach = size * (1.25 if sides < 5 else 1)
        painter.setPen(QPen(colours().card, 1))
        painter.setBrush(self.ink(at))
        painter.drawPolygon(QPolygonF([centre + QPointF(math.sin(a), -math.cos(a)) * reach for a in angles]))

    def swatch(self, painter: QPainter, left: float, middle: float, at: int) -> None:
        self.bar(painter, QRectF(left + 2, middle - 6, 16, 12), at)

    def legend(self) -> list[QRectF]:
        places, x, y = [], 0, 0
        for series in self.series if len(self.series) > 1 else ():
            width = min(self.width(), 26 + drawing.text_width(series.name, "small"))
            if x and x + width > self.width():
                x, y = 0, y + LINE
            places.append(QRectF(x, y, width, LINE))
            x += width + 14
        return places

    def draw(self, painter: QPainter, room: QRectF) -> None:
        """Sets `plot`."""
        raise NotImplementedError

    def place(self, index: int) -> QPointF:
        raise NotImplementedError

    def sizeHint(self) -> QSize:
        return QSize(360, 200)

    def minimumSizeHint(self) -> QSize:
        return QSize(160, 120)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.labels or not self.series:
            return
        c, room, legend = colours(), QRectF(self.rect()), self.legend()
        with drawing.painter_on(self) as painter:
            for at, place in enumerate(legend):
                self.swatch(painter, place.left(), place.center().y(), at)
                drawing.write(painter, place.adjusted(25, 0, 0, 0), self.series[at].name, "small", c.text)
                room.setTop(place.bottom() + 4)
            if self.caption:
                room.adjust(0, 0, 0, -LINE)
                below = QRectF(0, room.bottom(), room.width(), LINE)
                drawing.write(painter, below, self.caption, "small", c.muted, drawing.CENTRE)
            self.draw(painter, room)
            if self.hasFocus():
                drawing.box(painter, QRectF(self.rect()), None, c.accent, 4)
            if self.current is not None:
                self._draw_read_out(painter, self.current)

    def _draw_read_out(self, painter: QPainter, index: int) -> None:
        c, figures, anchor = colours(), self._figures(index), self.place(index)
        widths = [40 + drawing.text_width(self.series[at].name + words, "chip") for at, words in figures]
        width = min(self.width(), 20 + max([drawing.text_width(self.labels[index], "chip"), *widths]))
        height = 12 + LINE * (1 + len(figures))
        left = anchor.x() + 14 if anchor.x() + 14 + width <= self.width() else max(0, anchor.x() - 14 - width)
        card = QRectF(left, max(0, min(anchor.y() - height / 2, self.height() - height)), width, height)
        drawing.box(painter, card, c.card, c.outline)
        line = QRectF(card.left() + 10, card.top() + 6, width - 20, LINE)
        drawing.write(painter, line, self.labels[index], "chip", c.text)
        for at, words in figures:
            line.translate(0, LINE)
            self.swatch(painter, line.left(), line.center().y(), at)
            used = drawing.write(painter, line, words, "chip", c.text, drawing.RIGHT)
            drawing.write(painter, line.adjusted(25, 0, -used - 6, 0), self.series[at].name, "small", c.muted)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        distances = [(self.place(at) - event.position()).manhattanLength() for at in range(len(self.labels))]
        if distances and (nearest := distances.index(min(distances))) != self.current:
            self.point_at(nearest)

    def leaveEvent(self, event: QEvent) -> None:
        self.point_at(None)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.point_at(0 if self.labels else None)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.point_at(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        last = len(self.labels) - 1
        step = {**_STEPS, Qt.Key.Key_Home: -last, Qt.Key.Key_End: last}.get(Qt.Key(event.key()))
        if step is None or last < 0:
            event.ignore()
        else:
            self.point_at(max(0, min(last, (self.current or 0) + step)))
            announce(self, self.accessibleDescription())
