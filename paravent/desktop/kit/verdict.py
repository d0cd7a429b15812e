"""An encounter's verdict as a gauge and a word, with its figures on hover."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent

from paravent.desktop.i18n import say
from paravent.desktop.kit import drawing
from paravent.desktop.kit.buttons import Button
from paravent.desktop.kit.layout import set_tip
from paravent.desktop.kit.theme import Colours, blend, colours
from paravent.rules.core.words.text import Text

GAUGE_WIDTH = 19
_BARS, _RING, _INSET = 5, 3, 8


class Verdict(NamedTuple):
    word: Text
    level: int
    """How many of the five bars are filled."""
    figures: tuple[Text, ...]
    """The two sides' wins first."""

    @property
    def width(self) -> int:
        return drawing.chip_width(say(self.word)) + GAUGE_WIDTH + 5

    @property
    def tip(self) -> str:
        return "\n".join(map(say, (self.word, *self.figures, Text("Click the verdict to open the forecast."))))

    def draw_gauge(self, painter: QPainter, left: float, middle: float, c: Colours) -> None:
        """Alone where a word would crowd out the encounter's name."""
        ink, empty = c.danger if self.level >= _BARS - 1 else c.text, blend(c.line, c.outline, 0.4)
        for bar in range(_BARS):
            height = 4 + 2 * bar
            rect = QRectF(round(left) + 4 * bar, round(middle) + 6 - height, 3, height)
            painter.fillRect(rect, ink if bar < self.level else empty)

    def draw(self, painter: QPainter, left: float, middle: float, c: Colours) -> None:
        rect = QRectF(left, middle - 10, self.width, 20)
        drawing.box(painter, rect, c.card, c.danger if self.level == _BARS else c.line, radius=10)
        self.draw_gauge(painter, left + _INSET, middle, c)
        drawing.write(painter, rect.adjusted(0, 0, -_INSET, 0), say(self.word), "small", c.text, drawing.RIGHT)


class VerdictButton(Button):
    def __init__(self, on_click: Callable[[], object]) -> None:
        super().__init__(on_click=on_click)
        self.verdict: Verdict | None = None
        self.hide()

    def show_verdict(self, verdict: Verdict | None) -> None:
        self.verdict = verdict
        if verdict:
            self.present(say(verdict.word))
            set_tip(self, verdict.tip)
        self.setVisible(verdict is not None)

    def sizeHint(self) -> QSize:
        return QSize((self.verdict.width if self.verdict else 0) + 2 * _RING, 20 + 2 * _RING)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        with drawing.painter_on(self) as painter:
            if self.verdict:
                self.verdict.draw(painter, _RING, self.height() / 2, colours())
            if self.hasFocus() or self.underMouse():
                drawing.box(
                    painter, QRectF(self.rect()), None, colours().accent, self.height() / 2, 1 + self.hasFocus()
                )
