"""The small live parts of a sheet: pips and boxes to tick, figures to roll, and progress bars."""

from typing import Literal

from PySide6.QtCore import QRectF, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractSlider, QLabel, QSizePolicy, QWidget

from paravent.desktop.desk.desk import Desk
from paravent.desktop.i18n import say, titled
from paravent.desktop.kit import drawing
from paravent.desktop.kit.keys import digit_typed
from paravent.desktop.kit.reasons import Explaining, Explains
from paravent.desktop.kit.theme import blend, colours
from paravent.rules.core.systems.blocks import Bar, Figure, Pips, Track
from paravent.rules.core.words.explained import Explained

MOST_TICKS = 8
_INSET = 3


def ticked_by_click(position: int, value: int) -> int:
    """Clicking the last tick clears it; clicking any other fills up to it."""
    return position if value == position + 1 else position + 1


class Ticks(Explains, QAbstractSlider):
    """Pips or boxes, set by a click, by the arrow keys, by a digit or by a screen reader."""

    def __init__(self, desk: Desk, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._desk = desk
        self.cell: Pips | Track = Pips("", 0, 0)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setOrientation(Qt.Orientation.Horizontal)
        self.valueChanged.connect(self._set)

    @property
    def filled(self) -> int:
        return self.cell.value if isinstance(self.cell, Pips) else self.cell.filled

    @property
    def step(self) -> int:
        return drawing.PIP_STEP if isinstance(self.cell, Pips) else drawing.BOX_STEP

    def present(self, cell: Pips | Track) -> None:
        self.cell = cell
        self._show_stored()
        self.setFixedSize(min(cell.total, MOST_TICKS) * self.step + _INSET, 22)
        self.set_reasons(
            titled(cell.label, cell.word or str(self.filled)), cell.why or (Explained() if cell.word else None)
        )
        self.update()

    def _show_stored(self) -> None:
        with QSignalBlocker(self):
            self.setRange(min(0, self.filled), max(self.cell.total, self.filled))
            self.setValue(self.filled)

    def _set(self, value: int) -> None:
        if self.cell.set and 0 <= value != self.filled and value <= self.maximum():
            self._desk.run(self.cell.set.using(value=value))
        self._show_stored()  # It may have been refused.

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # The wheel scrolls the sheet.

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            position = max(0, int(event.position().x() - _INSET / 2) // self.step)
            self._set(ticked_by_click(position, min(self.filled, self.cell.total)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self._set(self.filled + (1 if event.key() == Qt.Key.Key_Right else -1))
        elif digit := digit_typed(event):
            self._set(int(digit))
        else:
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        c, cell, total = colours(), self.cell, min(self.cell.total, MOST_TICKS)
        with drawing.painter_on(self) as painter:
            if self.hasFocus():
                drawing.box(painter, QRectF(self.rect()), c.tint, c.accent, 6)
            if isinstance(cell, Pips):
                drawing.pips(painter, _INSET, 11, cell.value, total, c)
            else:
                drawing.boxes(painter, _INSET, 11, cell.filled, total, c, cell.harmful)


class FigureView(Explaining):
    """A derived number: a `chip`, a labelled `line`, or a `large` one. Clicking it rolls or edits it."""

    def __init__(self, desk: Desk, shape: Literal["chip", "line", "large"], parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._desk, self._shape = desk, shape
        self.figure = Figure("", "")
        self.narrowest = 84
        self._label = self._text = ""
        wide = QSizePolicy.Policy.Ignored if shape == "line" else QSizePolicy.Policy.Fixed
        self.setSizePolicy(wide, QSizePolicy.Policy.Fixed)

    def present(self, figure: Figure) -> None:
        if figure == self.figure:
            return
        self.figure, self._label, self._text = figure, say(figure.label), say(figure.text)
        why = figure.why.noting(figure.warning) if figure.why and figure.warning else figure.why
        if figure.warning:
            self._label = f"⚠ {self._label}"
        self.set_reasons(titled(figure.label, figure.text), why)
        self.setCursor(Qt.CursorShape.PointingHandCursor if figure.action else Qt.CursorShape.ArrowCursor)
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        if self._shape == "large":
            widest = max(drawing.text_width(self._text, "page"), drawing.text_width(self._label, "small"))
            return QSize(widest + 18, 50)
        return QSize(
            max(self.narrowest, drawing.text_width(self._text, "chip") + 16), 22 if self._shape == "chip" else 27
        )

    def reasons(self) -> Explained | None:
        why, odds = super().reasons(), self._desk.odds_lines(self.figure.action)
        return (why or Explained()).noting(*odds) if odds else why

    def activate(self) -> None:
        if self.figure.action:
            self._explain(False)
            self._desk.perform(self.figure.action)
        else:
            super().activate()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.activate()
        else:
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        c, rect = colours(), QRectF(self.rect())
        hover, edge = self.underMouse() and bool(self.figure.action), c.accent if self.hasFocus() else None
        with drawing.painter_on(self) as painter:
            if self._shape == "chip":
                drawing.box(painter, rect, c.accent if hover else c.tint, edge, 11)
                drawing.write(painter, rect, self._text, "chip", c.on_fill if hover else c.accent, drawing.CENTRE)
                return
            if hover or edge:
                drawing.box(painter, rect, c.tint, edge, 6)
            if self._shape == "large":
                warned = c.danger if self.figure.warning else None
                drawing.write(
                    painter, rect.adjusted(0, 2, 0, -20), self._text, "page", warned or c.text, drawing.CENTRE
                )
                drawing.write(
                    painter, rect.adjusted(0, 28, 0, -2), self._label, "small", warned or c.muted, drawing.CENTRE
                )
            else:
                rect.adjust(6, 0, -6, 0)
                ink = c.accent if self.figure.action else c.text
                used = drawing.write(painter, rect, self._text, "chip", ink, drawing.RIGHT)
                drawing.write(painter, rect.adjusted(0, 0, -used - 5, 0), self._label, "body", c.text)


class Gauge(Explains, QLabel):
    """A bar, with its name and its count above it. What the last roll added is paler."""

    def __init__(self) -> None:
        super().__init__()
        self.bar = Bar("", 0, 1)
        self.setFixedHeight(32)

    def present(self, bar: Bar) -> None:
        self.bar = bar
        self.set_reasons(titled(bar.label, f"{bar.value} / {bar.total}"), bar.why)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        c, bar, top = colours(), self.bar, QRectF(0, 0, self.width(), 20)
        with drawing.painter_on(self) as painter:
            used = drawing.write(painter, top, f"{bar.value} / {bar.total}", "small", c.muted, drawing.RIGHT)
            ink = c.accent if self.hasFocus() else c.text
            drawing.write(painter, top.adjusted(0, 0, -used - 6, 0), say(bar.label), "body", ink)
            for hits, colour in (
                (bar.total, c.line),
                (bar.value, blend(c.card, c.accent, 0.5)),
                (bar.value - bar.recent, c.accent),
            ):
                self._fill(painter, min(1, hits / max(bar.total, 1)), colour)

    def _fill(self, painter: QPainter, share: float, colour: QColor) -> None:
        if share > 0:
            drawing.box(painter, QRectF(0, 24, max(6, self.width() * share), 6), colour, radius=3)
