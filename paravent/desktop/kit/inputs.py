"""Text inputs. None changes under the mouse wheel, and none keeps Undo from the window."""

from collections.abc import Callable, Collection

from PySide6.QtCore import QEvent, QRect, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QStyle, QStyleOptionComboBox, QStylePainter, QTextEdit

from paravent.desktop.kit.keys import digit_typed, is_enter, key_name
from paravent.desktop.kit.layout import AT_LEFT
from paravent.desktop.kit.theme import colours, font

TYPING_PAUSE_MS = 600
_BETWEEN_DICE = 4


def _is_history_key(event: QEvent) -> bool:
    return (
        event.type() == QEvent.Type.ShortcutOverride
        and isinstance(event, QKeyEvent)
        and (event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo))
    )


_INSET = 6
"""Where the text of an `InlineEdit` starts."""


class LineEdit(QLineEdit):
    """With `digits`, the top row types digits without Shift. `passes` names the keys left to the parent."""

    def __init__(self, name: str, hint: str = "", *, digits: bool = False, signed: bool = False) -> None:
        super().__init__()
        self.passes: Collection[str] = ()
        self._digits, self._signed = digits, signed
        self.setAccessibleName(name)
        self.setPlaceholderText(hint)
        self.setAlignment(AT_LEFT | Qt.AlignmentFlag.AlignVCenter)
        if digits:
            self.textChanged.connect(self._space_out)

    def _space_out(self, typed: str) -> None:
        """With the usual spaces, the dice “4 1 5” read as 415. Words keep their own."""
        spaced, gap = self.font(), _BETWEEN_DICE * (" " in typed and not any(map(str.isalpha, typed)))
        if spaced.wordSpacing() != gap:
            spaced.setWordSpacing(gap)
            self.setFont(spaced)

    def event(self, event: QEvent) -> bool:
        if _is_history_key(event) and not (self.isModified() and self.text()):
            event.ignore()
            return False
        return super().event(event)

    @property
    def before_cursor(self) -> str:
        return self.text()[: self.selectionStart() if self.hasSelectedText() else self.cursorPosition()].strip()

    def is_sign(self, typed: str) -> bool:
        """Whether a character of the top row means itself here, rather than the digit on its key."""
        return self._signed and typed == "-" and not self.before_cursor

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if key_name(event) in self.passes:
            event.ignore()
        elif (
            self._digits and not self.isReadOnly() and not self.is_sign(event.text()) and (digit := digit_typed(event))
        ):
            self.insert(digit)
        else:
            super().keyPressEvent(event)


class InlineEdit(LineEdit):
    """A value edited where it stands: Enter or leaving saves it, Escape gives up, arrows step a number."""

    entered = Signal()

    def __init__(
        self, name: str, role: str = "body", hint: str = "", *, digits: bool = False, signed: bool = False
    ) -> None:
        super().__init__(name, hint, digits=digits, signed=signed)
        self.save: Callable[[str], object] = lambda _: None
        self._stored = ""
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
            kept = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width() - _INSET)[:-1]
            left = _INSET + self.fontMetrics().horizontalAdvance(kept)
            tail = QRect(left, 1, self.width() - left, self.height() - 2)
            with QPainter(self) as painter:
                painter.fillRect(tail, colours().page)
                painter.drawText(tail, Qt.AlignmentFlag.AlignVCenter, "…")

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if self._digits and event.reason() == Qt.FocusReason.MouseFocusReason:
            QTimer.singleShot(0, self, self.selectAll)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.isModified():
            self.setText(self._stored)
        elif is_enter(event):
            self.flush()
            self.selectAll()
            self.entered.emit()
        elif self._digits and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.flush()
            self.save(self.stepped(up=event.key() == Qt.Key.Key_Up))
            self.selectAll()
        else:
            super().keyPressEvent(event)

    def stepped(self, up: bool) -> str:
        """What an arrow types."""
        whole, half_step = int(self._stored.rstrip("+") or 0), self._stored.endswith("+")
        stepped = whole + 1 if up else whole - (not half_step)
        return str(stepped if self._signed else max(0, stepped))


class NotesEdit(QTextEdit):
    """Saves at each pause in typing, and keeps what could not be saved for when its owner is shown again."""

    def __init__(self, name: str, hint: str = "", secret: bool = False) -> None:
        super().__init__()
        self.save: Callable[[str], object] = lambda _: None
        self._owner: object = None
        self._stored = self._sent = ""
        self._drafts: list[tuple[object, str, str]] = []
        """Each with its owner and the stored text that it was typed over."""
        self.setAccessibleName(name)
        self.setPlaceholderText(hint)
        self.setAcceptRichText(False)
        self.setTabChangesFocus(True)
        self.setUndoRedoEnabled(False)
        if secret:
            self.setProperty("role", "secret")
        self._pause = QTimer(self, singleShot=True, interval=TYPING_PAUSE_MS)
        self._pause.timeout.connect(self.flush)
        self.textChanged.connect(self._pause.start)
        self.copyAvailable.connect(self._selected)

    def present(self, owner: object, words: str) -> None:
        if (owner, words) == (self._owner, self._stored):
            return
        if owner != self._owner or words != self._sent:
            if owner != self._owner and self._sent != self._stored:
                self._drafts.append((self._owner, self._stored, self._sent))
            self._sent = next((draft for whose, over, draft in self._drafts if (whose, over) == (owner, words)), words)
            self._drafts = [each for each in self._drafts if each[0] != owner]
            if self._sent != self._typed():
                self.show_text(self._sent, self._owner, owner)
            self.document().setModified(self._sent != words)
        else:
            self._drafts.clear()  # A save has landed, and they with it. The typing may have gone on.
        self._owner, self._stored = owner, words

    def show_text(self, words: str, former: object, owner: object) -> None:
        self.setPlainText(words)

    def _selected(self, some: bool) -> None:
        """The next key may replace words that no pause has saved yet."""
        if some:
            self.flush()

    def _typed(self) -> str:
        # toPlainText would turn the no-break spaces of French typography into plain ones.
        return self.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")

    def flush(self) -> None:
        self._pause.stop()
        if self.document().isModified() and not self._typed() == self._sent == self._stored:
            self._sent = self._typed()
            self.save(self._sent)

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

    def paintEvent(self, event: QPaintEvent) -> None:
        """Qt would cut a long choice in the middle of a letter."""
        painter, option = QStylePainter(self), QStyleOptionComboBox()
        self.initStyleOption(option)
        box = QStyle.ComplexControl.CC_ComboBox
        room = self.style().subControlRect(box, option, QStyle.SubControl.SC_ComboBoxEditField, self).width()
        option.currentText = self.fontMetrics().elidedText(option.currentText, Qt.TextElideMode.ElideRight, room)
        painter.setPen(self.palette().text().color())
        painter.drawComplexControl(box, option)
        painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)

    def showPopup(self) -> None:
        view = self.view()
        view.setTextElideMode(Qt.TextElideMode.ElideRight)
        view.setMinimumWidth(min(view.sizeHintForColumn(0) + 28, 420))
        super().showPopup()
