"""The bubble that explains a number, on hover or on keyboard focus."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QRect, QRectF, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QWidget
from shiboken6 import isValid

from paravent.desktop.i18n import say
from paravent.desktop.kit import drawing
from paravent.desktop.kit.keys import is_enter
from paravent.desktop.kit.layout import float_over
from paravent.desktop.kit.theme import PAD, Look, colours_for, font, metrics
from paravent.rules.core.words.explained import Explained

if TYPE_CHECKING:
    _Widget = QWidget
else:
    _Widget = object  # A class can have only one Qt base.

HOVER_DELAY_MS = 200
_WIDTH, _LINE, _MOST_TERMS = 264, 20, 26
_WRAP = Qt.TextFlag.TextWordWrap


def reasons_text(why: Explained | None) -> str:
    """The same reasons in one line, for screen readers."""
    return ". ".join(filter(None, (say(why.sum_text()), *map(say, why.notes)))) if why else ""


class Bubble(QWidget):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.title, self.notes = "", ""
        self.terms: list[tuple[str, str]] = []
        self._anchor, self._around = window, QRect()
        self._delay = QTimer(self, singleShot=True, interval=HOVER_DELAY_MS)
        self._delay.timeout.connect(self._appear)
        self.hide()

    @staticmethod
    def of(widget: QWidget) -> "Bubble":
        window = widget.window()
        return window.findChild(Bubble, options=Qt.FindChildOption.FindDirectChildrenOnly) or Bubble(window)

    def explain(self, anchor: QWidget, around: QRect, title: str, why: Explained, at_once: bool = False) -> None:
        terms = why.terms[:_MOST_TERMS]
        self.title, self.notes = title, "\n".join(map(say, why.notes))
        self.terms = [
            (say(term.label), ("+" if at and term.value >= 0 else "") + say(term.value))
            for at, term in enumerate(terms)
        ]
        if rest := why.terms[_MOST_TERMS:]:
            self.terms.append(("…", f"{sum(term.value for term in rest):+}"))
        notes_height = metrics("small").boundingRect(QRect(0, 0, _WIDTH - 2 * PAD, 0), _WRAP, self.notes).height() + 12
        self.resize(_WIDTH, 2 * PAD + _LINE * (1 + len(self.terms)) + (notes_height if self.notes else 0))
        self._anchor, self._around = anchor, around
        self.update()
        if at_once:
            self._appear()
        else:
            self._delay.start()

    def _appear(self) -> None:
        """Placed only now: a view that has just opened under the mouse was still being laid out."""
        anchor, around = self._anchor, self._around
        if not isValid(anchor):
            return
        corner = anchor.mapTo(anchor.window(), around.bottomRight())
        float_over(anchor.window(), self, corner.x() - _WIDTH + 24, corner.y() - around.height(), corner.y())

    def dismiss(self) -> None:
        self._delay.stop()
        self.hide()

    def paintEvent(self, event: QPaintEvent) -> None:
        c = colours_for(True, Look.accent)
        with drawing.painter_on(self) as painter:
            drawing.box(painter, QRectF(self.rect()), c.card, c.outline)
            line = QRectF(PAD, PAD - 2, _WIDTH - 2 * PAD, _LINE)
            drawing.write(painter, line, self.title, "strong", c.text)
            for label, value in self.terms:
                line.translate(0, _LINE)
                used = drawing.write(painter, line, value, "body", c.text, drawing.RIGHT)
                drawing.write(painter, line.adjusted(0, 0, -used - 8, 0), label, "body", c.muted)
            if self.notes:
                painter.fillRect(QRectF(PAD, line.bottom() + 5, line.width(), 1), c.line)
                painter.setFont(font("small"))
                painter.setPen(c.text)
                painter.drawText(QRectF(PAD, line.bottom() + 12, line.width(), self.height()), _WRAP, self.notes)


class Explains(_Widget):
    """Has a widget of any class show a number's reasons."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._title = ""
        self._why: Explained | None = None
        self._explaining = False
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def set_reasons(self, title: str, why: Explained | None) -> None:
        self._title, self._why = title, why
        self.setAccessibleName(title)
        self.setAccessibleDescription(reasons_text(why))
        if self._explaining:
            self._explain(True, at_once=True)

    def reasons(self) -> Explained | None:
        return self._why

    def _explain(self, wanted: bool, at_once: bool = False) -> None:
        if wanted and (why := self.reasons()):
            Bubble.of(self).explain(self, self.rect(), self._title, why, at_once)
        elif self._explaining:
            Bubble.of(self).dismiss()
        self._explaining = wanted
        self.update()

    def enterEvent(self, event: QEvent) -> None:
        self._explain(True)

    def leaveEvent(self, event: QEvent) -> None:
        self._explain(False)

    def hideEvent(self, event: QEvent) -> None:
        self._explain(False)

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self._explain(True)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._explain(False)


class Explaining(Explains, QAbstractButton):
    """A figure. To a screen reader it is a button, which shows its reasons if it has nothing else to do."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.clicked.connect(self.activate)

    def activate(self) -> None:
        self._explain(True, at_once=True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event) or event.key() == Qt.Key.Key_Space:
            self.activate()
        else:
            event.ignore()
