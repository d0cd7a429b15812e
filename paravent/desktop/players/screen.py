"""The players' window, and which monitor it is on."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QGuiApplication, QPixmap, QScreen

from paravent.desktop.desk.host import Host
from paravent.desktop.map.painting.pictures import MapPictures
from paravent.desktop.map.television import Television
from paravent.desktop.players.awake import Awake
from paravent.desktop.players.keyboard import KeyboardReturn
from paravent.desktop.players.stage import Stage
from paravent.desktop.preferences import Preferences


class PlayersScreen(Stage):
    """Full screen on another monitor than the GM's, or a window if there is none. It never takes the keyboard."""

    dismissed = Signal()

    def __init__(self, gm: Host, preferences: Preferences, picture: Callable[[str], QPixmap | None]) -> None:
        super().__init__(picture, MapPictures(lambda digest: gm.desk.session.store.picture(digest)).revealed)
        self._gm, self._preferences = gm, preferences
        self._wanted = False
        self._awake, self._keyboard = Awake(), KeyboardReturn(self, gm)
        self.map.television = Television(gm)
        self.setWindowFlag(Qt.WindowType.WindowDoesNotAcceptFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setMinimumSize(320, 180)
        if isinstance(app := QGuiApplication.instance(), QGuiApplication):
            app.screenAdded.connect(self._monitors_changed)
            app.screenRemoved.connect(self._monitors_changed)
        if handle := gm.windowHandle():
            handle.screenChanged.connect(self._monitors_changed)

    def other_monitors(self) -> list[QScreen]:
        return [screen for screen in QGuiApplication.screens() if screen is not self._gm.screen()]

    def put_up(self) -> None:
        self._wanted = True
        others = self.other_monitors()
        monitor = min(others, key=lambda screen: screen.name() != self._preferences.players_screen, default=None)
        self._awake.hold()
        self._keyboard.note_owner()
        self._withdraw()
        self.setScreen(monitor or self._gm.screen())
        if monitor:
            self._preferences.players_screen = self._preferences.players_screen or monitor.name()
            self.setGeometry(monitor.geometry())
            self.setWindowState(Qt.WindowState.WindowFullScreen)
            self.setCursor(Qt.CursorShape.BlankCursor)
        else:
            room = self._gm.screen().availableGeometry()
            width = min(800, room.width() // 2)
            self.setGeometry(room.left() + 24, room.bottom() - width * 9 // 16 - 24, width, width * 9 // 16)
            self.unsetCursor()
        self.show()  # Not showFullScreen, which would take the keyboard.

    def take_down(self) -> None:
        self._wanted = False
        self._awake.release()
        self._withdraw()

    def _withdraw(self) -> None:
        """It is closed too: on a Mac, a full-screen window that is only hidden leaves its Space behind, black."""
        self.hide()
        self.setWindowState(Qt.WindowState.WindowNoState)  # Once closed, this would make it anew on the wrong monitor.
        self.close()

    def _monitors_changed(self) -> None:
        if self._wanted:
            self._withdraw()  # At once: left alone, it would land full screen on top of the GM's window.
            QTimer.singleShot(0, self, self._put_back)

    def _put_back(self) -> None:
        if self._wanted:
            self.put_up()

    def closeEvent(self, event: QCloseEvent) -> None:
        if event.spontaneous():
            self._wanted = False
            self.dismissed.emit()
