"""Files dropped anywhere on the window are imported. Pictures are left to the portrait and the map."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, QObject, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QDropEvent, QPaintEvent
from PySide6.QtWidgets import QApplication, QWidget

from paravent.database.file.files import PICTURES
from paravent.desktop.desk.file_dialogs import accept_as_copy, files_in
from paravent.desktop.i18n import say
from paravent.desktop.kit import drawing
from paravent.desktop.kit.theme import MARGIN, colours
from paravent.rules.core.words.text import Text

_DRAGS = (QEvent.Type.DragEnter, QEvent.Type.DragMove, QEvent.Type.Drop)


def dropped_files(data: QMimeData) -> list[Path]:
    return [path for path in files_in(data) if path.suffix.lower() not in PICTURES]


class DropZone(QWidget):
    """Covers the window while files hover over it."""

    def __init__(self, window: QWidget, take: Callable[[list[Path]], object]) -> None:
        super().__init__(window)
        self._window, self._take = window, take
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setAccessibleName(say(Text("Drop to import")))
        self.hide()
        window.setAcceptDrops(True)
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.Show and isinstance(watched, QWidget) and watched.windowHandle():
            # The native window hears of a drag before a text box can take it for a path to type.
            watched.windowHandle().installEventFilter(self)
        elif kind == QEvent.Type.DragLeave:
            self.hide()
        elif kind in _DRAGS and isinstance(event, QDropEvent) and (paths := dropped_files(event.mimeData())):
            return self._drag(event, paths)
        return False

    def _drag(self, event: QDropEvent, paths: list[Path]) -> bool:
        if QApplication.activeModalWidget():
            return False
        accept_as_copy(event)
        self.setGeometry(self._window.rect())
        self.raise_()
        self.setVisible(event.type() != QEvent.Type.Drop)
        if event.type() == QEvent.Type.Drop:
            QTimer.singleShot(0, self, lambda: self._take(paths))  # The file manager waits until this returns.
        return True

    def paintEvent(self, event: QPaintEvent) -> None:
        c, area = colours(), QRectF(self.rect())
        veil, middle = QColor(c.tint), area.center().y()
        veil.setAlpha(245)
        advice = Text("Characters, rosters, filled-in sheets, a campaign, a folder of Markdown or a Universal VTT map.")
        with drawing.painter_on(self) as painter:
            painter.fillRect(area, veil)
            drawing.box(painter, area.adjusted(MARGIN, MARGIN, -MARGIN, -MARGIN), None, c.accent, 16, 2)
            line = QRectF(2 * MARGIN, middle - 36, area.width() - 4 * MARGIN, 36)
            drawing.write(painter, line, say(Text("Drop to import")), "page", c.text, drawing.CENTRE)
            drawing.write(painter, line.translated(0, 34), say(advice), "body", c.muted, drawing.CENTRE)
