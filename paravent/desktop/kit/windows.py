"""What the GM's windows and dialogs have in common."""

from collections.abc import Callable

from PySide6.QtCore import QMargins, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QAbstractButton, QDialog, QMenuBar, QWidget

from paravent.desktop.i18n import say
from paravent.desktop.kit.keys import on_mac
from paravent.desktop.kit.layout import label, tell
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Text

_TITLE_BAR = 30


def place_over(window: QWidget, owner: QWidget) -> None:
    """Left to itself, a desktop looks for free room, and may find it on the players' monitor."""
    room = owner.screen().availableGeometry()
    frame = window.rect().marginsAdded(QMargins(0, _TITLE_BAR, 0, 0))
    frame.moveCenter(owner.window().frameGeometry().center())
    window.move(
        max(room.left(), min(frame.left(), room.left() + room.width() - frame.width())),
        max(room.top(), min(frame.top(), room.top() + room.height() - frame.height())),
    )


def bring_forward(window: QWidget) -> None:
    window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
    window.raise_()
    window.activateWindow()


def keep_own_keys(window: QWidget) -> None:
    """For a side window. A Mac would leave the GM's menus up, whose Cmd+Z would undo in the campaign instead."""
    if on_mac():
        QMenuBar(window)
    QShortcut(QKeySequence("Ctrl+W"), window, window.close)


def enter_clicks(button: QAbstractButton, focused: QWidget) -> None:
    """For a widget that would keep the key for itself."""
    for key in ("Return", "Enter"):
        QShortcut(QKeySequence(key), focused, button.click, context=Qt.ShortcutContext.WidgetShortcut)


def ctrl_enter_clicks(button: QAbstractButton, dialog: QDialog) -> None:
    """Where Enter alone starts a line."""
    for key in ("Ctrl+Return", "Ctrl+Enter"):
        QShortcut(QKeySequence(key), dialog).activated.connect(button.click)


class Dialog(QDialog):
    """Deleted once closed. `error` is for its layout to place."""

    def __init__(self, parent: QWidget, title: Text) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(say(title))
        self.error = label(tone="error", wrap=True)
        self.error.hide()

    def attempt(self, act: Callable[[], object]) -> None:
        """A refusal is shown in the dialog."""
        tell(self.error, "")
        try:
            act()
        except Refused as refusal:
            tell(self.error, say(refusal.reason))

    def accept_then(self, act: Callable[[], object]) -> None:
        """For what opens another window, which must not find this one in its way."""
        self.accept()
        act()

    def reject_then(self, act: Callable[[], object]) -> None:
        self.reject()
        act()
