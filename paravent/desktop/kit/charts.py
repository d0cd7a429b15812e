"""Painted charts. Series differ by dash, marker or hatching as well as by colour."""

import math
from collections.abc import Callable, Collection

from PySide6.QtCore import QLineF, QPointF, QRectF, QSize
from PySide6.QtGui import QPainter, QPainterPath, QPen
from PySide6.QtWidgets import QSizePolicy

from paravent.desktop.kit import drawing
from paravent.desktop.kit.chart_frame import LINE, Chart, Series, Wording, number
from paravent.desktop.kit.theme import colours

__all__ = ["BarChart", "LineChart", "RowChart", "Series", "number"]


def _whisker(painter: QPainter, start: QPointF, end: QPointF, cap: QPointF) -> None:
    painter.setPen(QPen(colours().text, 1.3))
    painter.drawLines([QLineF(start, end), QLineF(start - cap, start + cap), QLineF(end - cap, end + cap)])


class _Upright(Chart):
    """Labels along the bottom, values up the side."""

    def place(self, index: int) -> QPointF:
        return QPointF(self.plot.left() + self._slot() * (index + 0.5), self.plot.center().y())

    def _slot(self) -> float:
        return self.plot.width() / max(1, len(self.labels))

    def _axes(self, painter: QPainter, room: QRectF) -> Callable[[float], float]:
        """Gives the height at which a value stands."""
        c, marks = colours(), self.scale(max(2, int(room.height() // 40)))
        side = max(drawing.text_width(self.words(mark), "small") for mark in marks) + 10
        plot = self.plot = room.adjusted(side, LINE, -6, -LINE - 4)

        def height(value: float) -> float:
            return plot.bottom() - plot.height() * (value - marks[0]) / (marks[-1] - marks[0])

        if self.current is not None:
            band = QRectF(plot.left() + self._slot() * self.current, plot.top(), self._slot(), plot.height())
            painter.fillRect(band, c.tint)
        for mark in marks:
            y = round(height(mark))
            painter.fillRect(QRectF(plot.left(), y, plot.width(), 1), c.line if mark else c.outline)
            drawing.write(painter, QRectF(0, y - 9, side - 6, LINE), self.words(mark), "small", c.muted, drawing.RIGHT)
        widest = min(110, max(drawing.text_width(label, "small") for label in self.labels)) + 8
        every = math.ceil(widest / max(1, self._slot()))
        for index in range(0, len(self.labels), every):
            width = min(self._slot() * every - 6, drawing.text_width(self.labels[index], "small"))
            left = max(0, min(self.place(index).x() - width / 2, self.width() - width))
            drawing.write(painter, QRectF(left, plot.bottom() + 4, width, LINE), self.labels[index], "small", c.muted)
        return height


class LineChart(_Upright):
    """With `steps`, a value holds until the next one."""

    def __init__(self, name: str, words: Wording = number, top: float | None = None, steps: bool = False) -> None:
        super().__init__(name, words, top)
        self.steps = steps

    def swatch(self, painter: QPainter, left: float, middle: float, at: int) -> None:
        painter.setPen(self.pen(at))
        painter.drawLine(QPointF(left + 1, middle), QPointF(left + 19, middle))
        self.marker(painter, QPointF(left + 10, middle), at)

    def draw(self, painter: QPainter, room: QRectF) -> None:
        height, written = self._axes(painter, room), list[QRectF]()
        for at, series in enumerate(self.series):
            path, points = QPainterPath(), dict[int, QPointF]()
            for index in range(len(self.labels)):
                if (value := series.at(index)) is None:
                    continue
                point = points[index] = QPointF(self.place(index).x(), height(value))
                if index - 1 not in points:
                    path.moveTo(point)
                    continue
                if self.steps:
                    path.lineTo(point.x(), points[index - 1].y())
                path.lineTo(point)
            painter.strokePath(path, self.pen(at))
            for index, point in points.items():
                if span := series.span(index):
                    low, high = (QPointF(point.x(), height(end)) for end in span)
                    _whisker(painter, low, high, QPointF(3, 0))
                if self._slot() >= 16 or index in (self.current, max(points)):
                    self.marker(painter, point, at)
            for index in reversed(points) if len(self.series) == 1 else list(points)[-1:]:
                self._label(painter, points[index], self.words(series.at(index) or 0), written)

    def _label(self, painter: QPainter, point: QPointF, words: str, written: list[QRectF]) -> None:
        width = drawing.text_width(words, "chip") + 8
        rect = QRectF(min(point.x() - width / 2, self.width() - width), point.y() - LINE - 2, width, LINE - 4)
        if not any(rect.intersects(other) for other in written):
            written.append(rect)
            drawing.write(painter, rect, words, "chip", colours().text, drawing.CENTRE)


class BarChart(_Upright):
    """Upright bars, side by side for several series. With `marked`, the bars of the other labels fade."""

    marked: Collection[int] | None = None

    def draw(self, painter: QPainter, room: QRectF) -> None:
        height, count = self._axes(painter, room), len(self.series)
        width = min(56, self._slot() * 0.82 / count)
        for index in range(len(self.labels)):
            for at, series in enumerate(self.series):
                if (value := series.at(index)) is None:
                    continue
                middle, end = self.place(index).x() + width * (at - (count - 1) / 2), height(value)
                rect = QRectF(middle - width / 2, end, max(1, width - 1), height(0) - end).normalized()
                self.bar(painter, rect, at, self.marked is not None and index not in self.marked)
                if span := series.span(index):
                    _whisker(painter, QPointF(middle, height(span[0])), QPointF(middle, height(span[1])), QPointF(3, 0))
                above = QRectF(middle - 40, min(rect.top(), height(span[1]) if span else end) - LINE, 80, LINE)
                if drawing.text_width(self.words(value), "small") <= (width if count > 1 else self._slot() - 3):
                    drawing.write(painter, above, self.words(value), "small", colours().text, drawing.CENTRE)


class RowChart(Chart):
    """Lying bars of values from zero up: one under another for each series, or end to end if `stacked`."""

    def __init__(self, name: str, words: Wording = number, top: float | None = None, stacked: bool = False) -> None:
        super().__init__(name, words, top)
        self.stacked = stacked
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Minimum)

    def sizeHint(self) -> QSize:
        slot = 30 if self.stacked else 10 + 17 * len(self.series)
        around = LINE * (1 + bool(self.caption) + (len(self.series) > 1)) + 8
        return QSize(360, slot * len(self.labels) + around)

    def minimumSizeHint(self) -> QSize:
        return QSize(200, self.sizeHint().height())

    def place(self, index: int) -> QPointF:
        return QPointF(self.plot.center().x(), self.plot.top() + self.plot.height() * (index + 0.5) / len(self.labels))

    def draw(self, painter: QPainter, room: QRectF) -> None:
        c, rows = colours(), range(len(self.labels))
        side = min(room.width() * 0.35, max(drawing.text_width(label, "body") for label in self.labels) + 14)
        plot = self.plot = room.adjusted(side, 0, -22 if self.stacked else -48, -LINE - 2)
        totals = [sum(series.at(index) or 0 for series in self.series) for index in rows] if self.stacked else []
        marks, slot = self.scale(max(2, int(plot.width() // 70)), totals), plot.height() / len(rows)

        def reach(value: float) -> float:
            return plot.left() + plot.width() * value / (marks[-1] or 1)

        if self.current is not None:
            drawing.box(painter, QRectF(0, plot.top() + slot * self.current, room.width(), slot), c.tint, radius=4)
        for mark in marks:
            painter.fillRect(QRectF(round(reach(mark)), plot.top(), 1, plot.height()), c.line if mark else c.outline)
            below = QRectF(reach(mark) - 35, plot.bottom() + 2, 70, LINE)
            drawing.write(painter, below, self.words(mark), "small", c.muted, drawing.CENTRE)
        for index in rows:
            middle = self.place(index).y()
            drawing.write(painter, QRectF(4, middle - 9, side - 12, LINE), self.labels[index], "body", c.text)
            self._row(painter, index, reach, min(22, (slot - 8) / (1 if self.stacked else len(self.series))))

    def _row(self, painter: QPainter, index: int, reach: Callable[[float], float], thick: float) -> None:
        c, start = colours(), 0.0
        for at, series in enumerate(self.series):
            if (value := series.at(index)) is None:
                continue
            y = self.place(index).y() + (0 if self.stacked else thick * (at - (len(self.series) - 1) / 2))
            rect = QRectF(reach(start) + 1, y - thick / 2, max(0, reach(value) - reach(0) - 1), thick - 1)
            self.bar(painter, rect, at)
            words, span = self.words(value), series.span(index)
            if span:
                _whisker(painter, QPointF(reach(start + span[0]), y), QPointF(reach(start + span[1]), y), QPointF(0, 3))
            width = drawing.text_width(words, "chip") + 8
            if not self.stacked:
                after = QRectF(reach(max(value, span[1] if span else 0)) + 6, y - 9, width, LINE)
                drawing.write(painter, after, words, "small", c.text)
                continue
            if width + 8 < rect.width():
                # Set on plain colour, since hatching would cross the figures.
                plate = QRectF(rect.left() + 3, rect.top() + 2, width, rect.height() - 4)
                painter.fillRect(plate, self.ink(at))
                drawing.write(painter, plate, words, "chip", c.on_fill, drawing.CENTRE)
            start += value
