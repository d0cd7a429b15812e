"""macOS names no file on the command line: the Finder starts the app, or finds it running, then sends it an event."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication, QWidget

from paravent.database.file.connection import SUFFIX

RETRY_MS = 200


class Application(QApplication):
    """A subclass, as an event filter here would be called for every event of every widget."""

    was_asked = Signal()
    _asked: Path | None = None

    def event(self, event: QEvent) -> bool:
        # Cocoa also sends the words of the command line, such as the script that Python runs.
        if isinstance(event, QFileOpenEvent) and (path := Path(event.file())).suffix.lower() == SUFFIX:
            self._asked = path
            self.was_asked.emit()
            return True
        return super().event(event)

    def take_asked(self) -> Path | None:
        """The last campaign asked for, once."""
        asked, self._asked = self._asked, None
        return asked


def open_when_asked(window: QWidget, open_campaign: Callable[[Path], object]) -> None:
    """While the window is up. It waits for a dialog or a menu to close, which stands on the campaign that is open."""
    app = QApplication.instance()
    if not isinstance(app, Application):
        return

    def look() -> None:
        if not window.isVisible():
            return
        if app.activePopupWidget() or app.activeModalWidget() not in (None, window):
            soon.start(RETRY_MS)
        elif path := app.take_asked():
            open_campaign(path)

    soon = QTimer(window, singleShot=True)
    soon.timeout.connect(look)
    app.was_asked.connect(soon.start)
    soon.start()
