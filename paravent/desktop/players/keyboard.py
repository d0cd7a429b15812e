"""On Wayland no window can decline the keyboard, so the players' hands it back."""

import warnings

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget
from shiboken6 import isValid


class KeyboardReturn(QObject):
    """The desktop is asked to give it back. For those that refuse, each key is passed on."""

    def __init__(self, players: QWidget, gm: QWidget) -> None:
        super().__init__(players)
        self._players, self._gm, self._owner = players, gm, gm
        players.installEventFilter(self)

    def note_owner(self) -> None:
        """The GM may be in a side window."""
        if (active := QApplication.activeWindow()) and active is not self._players:
            self._owner = active

    def _hand_back(self) -> None:
        if QApplication.activeWindow() is not self._players:
            return
        is_open = isValid(self._owner) and self._owner.isVisible()
        front = QApplication.activeModalWidget() or (self._owner if is_open else self._gm)
        self._owner = self._gm
        front.activateWindow()
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            QApplication.setActiveWindow(front)  # Nothing else keeps its shortcuts and its cursor alive meanwhile.

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowActivate:
            QTimer.singleShot(0, self, self._hand_back)
        elif isinstance(event, QKeyEvent):
            target = QApplication.focusWidget() or QApplication.activeWindow()
            if target and target.window() is not self._players:
                QApplication.sendEvent(target, event)
                return True
        return False
