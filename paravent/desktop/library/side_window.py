"""A window beside the GM's, which lasts no longer than the campaign and the language that it was opened in."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from typing import TypeVar

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QKeyEvent, QPaintEvent, QShortcut
from PySide6.QtWidgets import QWidget

from paravent.database.file.files import data_folder
from paravent.database.library import Library
from paravent.database.session import Session, Update
from paravent.desktop.desk.desk import Desk
from paravent.desktop.i18n import current_language, say
from paravent.desktop.kit import drawing
from paravent.desktop.kit.inputs import Combo
from paravent.desktop.kit.keys import sequences
from paravent.desktop.kit.tab_order import move_focus
from paravent.desktop.kit.theme import colours
from paravent.desktop.kit.windows import bring_forward, keep_own_keys, place_over
from paravent.rules.core.systems.registry import system, system_ids
from paravent.rules.core.words.text import Text

S = TypeVar("S", bound="SideWindow")
SIZE = (1180, 690)


def shared_library() -> Library:
    return Library(data_folder() / "library" / "templates.paravent", current_language())


class Foot(QWidget):
    def paintEvent(self, event: QPaintEvent) -> None:
        with drawing.painter_on(self) as painter:
            painter.fillRect(event.rect(), colours().panel)
            painter.fillRect(0, 0, self.width(), 1, colours().line)


class SystemChoice(Combo):
    def __init__(self, usual: str, changed: Callable[[str], None]) -> None:
        super().__init__(say(Text("System")))
        ids = system_ids()
        self.addItems([say(system(id).name) for id in ids])
        self.show_system(usual)
        self.setMinimumWidth(170)
        self.currentIndexChanged.connect(lambda at: changed(ids[at]))

    def show_system(self, id: str) -> None:
        self.setCurrentIndex(system_ids().index(id))


class SideWindow(QWidget):
    def __init__(self, home: QWidget, desk: Desk, title: Text) -> None:
        """`home` is the workspace of the GM's window, and `desk` is its desk."""
        super().__init__(home, Qt.WindowType.Window)
        self.home, self.main = home, desk
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(f"{say(title)} — Paravent")
        self.setAccessibleName(say(title))
        self.setMinimumSize(900, 480)
        self.resize(*SIZE)
        self.resize(self.size().boundedTo(home.screen().availableSize()).expandedTo(home.size() * 0.8))
        place_over(self, home)
        keep_own_keys(self)
        self.library, self._cleanup = shared_library(), ExitStack()
        self._cleanup.callback(self.library.close)
        self.destroyed.connect(self._cleanup.close)
        home.window().installEventFilter(self)
        home.installEventFilter(self)
        desk.flush_wanted.connect(self.flush)

    @classmethod
    def of(cls: type[S], home: QWidget) -> S | None:
        return next((each for each in home.findChildren(cls) if each.isVisible()), None)

    def come_forward(self) -> None:
        self.show()
        bring_forward(self)
        self.take_keyboard()

    def listen(self, session: Session, listener: Callable[[Update], None]) -> None:
        def stop() -> None:
            if listener in session.listeners:
                session.listeners.remove(listener)

        session.listeners.append(listener)
        self._cleanup.callback(stop)

    def bind(self, keys: Sequence[str], run: Callable[[], object]) -> None:
        shortcut = QShortcut(self)
        shortcut.setKeys(sequences(*keys))
        shortcut.activated.connect(run)

    def flush(self) -> None:
        """Saves what is being typed."""

    def take_keyboard(self) -> None:
        raise NotImplementedError

    def handle(self, event: QKeyEvent) -> None:
        """A key that no control wanted."""
        raise NotImplementedError

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self.handle(event)

    def focusNextPrevChild(self, next: bool) -> bool:
        return move_focus(self, next)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The GM's window is closing, or it has put the workspace away for another."""
        put_away = event.type() == QEvent.Type.Hide and watched is self.home and not event.spontaneous()
        if put_away or event.type() == QEvent.Type.Close:
            self.close()
        return False

    def closeEvent(self, event: QCloseEvent) -> None:
        self.flush()
        self.main.flush_wanted.disconnect(self.flush)
        self.home.window().removeEventFilter(self)
        self.home.removeEventFilter(self)
        if focused := self.focusWidget():
            focused.clearFocus()  # Or its field would save as it goes, into a file that is closed by then.
        for timer in self.findChildren(QTimer):
            timer.stop()  # One might open that file again.
        self._cleanup.close()
