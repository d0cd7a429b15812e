"""Text inputs. None changes under the mouse wheel, and none keeps Undo from the window."""

from collections.abc import Callable, Collection

from PySide6.QtCore import QEvent, QRect, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QPlainTextEdit

from paravent.desktop.kit.keys import UNSHIFTED_DIGITS, is_enter, key_name
from paravent.desktop.kit.theme import colours, font

TYPING_PAUSE_MS = 600


def _is_history_key(event: QEvent) -> bool:
    return (
        event.type() == QEvent.Type.ShortcutOverride
        and isinstance(event, QKeyEvent)
        and (event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo))
    )


class LineEdit(QLineEdit):
    """With `digits`, the top row types digits without Shift. `passes` names the keys left to the parent."""

    def __init__(self, name: str, hint: str = "", *, digits: bool = False, signed: bool = False) -> None:
        super().__init__()
        self.passes: Collection[str] = ()
        self._digits = {key: digit for key, digit in UNSHIFTED_DIGITS.items() if digits and not (signed and key == "-")}
        self.setAccessibleName(name)
        self.setPlaceholderText(hint)

    def event(self, event: QEvent) -> bool:
        if _is_history_key(event) and not (self.isModified() and self.text()):
            event.ignore()
            return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if key_name(event) in self.passes:
            event.ignore()
        elif digit := self._digits.get(event.text()):
            self.insert(digit)
        else:
            super().keyPressEvent(event)


class InlineEdit(LineEdit):
    """A value edited where it stands: Enter or leaving saves it, Escape gives up, arrows step a number."""

    def __init__(
        self, name: str, role: str = "body", hint: str = "", *, digits: bool = False, signed: bool = False
    ) -> None:
        super().__init__(name, hint, digits=digits, signed=signed)
        self._signed = signed
        self.save: Callable[[str], object] = lambda _: None
        self._stored = ""
        self._steps = digits
        self.setProperty("role", "inline")
        self.setFont(font(role))
        self.editingFinished.connect(self.flush)

    def present(self, words: str) -> None:
        if words != self._stored or (words != self.text() and not self.isModified()):
            self._stored = words
            self.setText(words)
            self.setCursorPosition(0)

    def flush(self) -> None:
        typed = self.text()
        if self.isModified() and typed != self._stored:
            self.setText(self._stored)  # Stays so if the value is refused.
            self.save(typed)
        self.setModified(False)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.hasFocus() and self.fontMetrics().horizontalAdvance(self.text()) > self.width() - 8:
            tail = QRect(self.width() - self.fontMetrics().height(), 1, self.fontMetrics().height(), self.height() - 2)
            with QPainter(self) as painter:
                painter.fillRect(tail, colours().page)
                painter.drawText(tail, Qt.AlignmentFlag.AlignVCenter, "…")

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if self._steps and event.reason() == Qt.FocusReason.MouseFocusReason:
            QTimer.singleShot(0, self, self.selectAll)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.isModified():
            self.setText(self._stored)
        elif is_enter(event):
            self.flush()
            self.selectAll()
        elif self._steps and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.flush()
            whole, half_step = int(self._stored.rstrip("+")), self._stored.endswith("+")
            stepped = whole + 1 if event.key() == Qt.Key.Key_Up else whole - (not half_step)
            self.save(str(stepped if self._signed else max(0, stepped)))
            self.selectAll()
        else:
            super().keyPressEvent(event)


class NotesEdit(QPlainTextEdit):
    """Saves at each pause in typing, and keeps what was typed if saving fails."""

    def __init__(self, name: str, hint: str = "", secret: bool = False) -> None:
        super().__init__()
        self.save: Callable[[str], object] = lambda _: None
        self._owner: object = None
        self._stored = ""
        self.setAccessibleName(name)
        self.setPlaceholderText(hint)
        self.setTabChangesFocus(True)
        self.setUndoRedoEnabled(False)
        if secret:
            self.setProperty("role", "secret")
        self._pause = QTimer(self, singleShot=True, interval=TYPING_PAUSE_MS)
        self._pause.timeout.connect(self.flush)
        self.textChanged.connect(self._pause.start)

    def present(self, owner: object, words: str) -> None:
        if (owner, words) != (self._owner, self._stored):
            self._owner, self._stored = owner, words
            if words != self._typed():
                self.setPlainText(words)
                self.document().setModified(False)

    def _typed(self) -> str:
        # toPlainText would turn the no-break spaces of French typography into plain ones.
        return self.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")

    def flush(self) -> None:
        self._pause.stop()
        if self.document().isModified() and self._typed() != self._stored:
            self.save(self._typed())

    def event(self, event: QEvent) -> bool:
        if _is_history_key(event):
            event.ignore()
            return False
        return super().event(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.flush()


class Combo(QComboBox):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMaxVisibleItems(16)
        self.setMinimumContentsLength(4)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def showPopup(self) -> None:
        view = self.view()
        view.setTextElideMode(Qt.TextElideMode.ElideRight)
        view.setMinimumWidth(min(view.sizeHintForColumn(0) + 28, 420))
        super().showPopup()
