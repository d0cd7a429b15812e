"""Starts Qt, and shows the window or takes its picture."""

import os
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from paravent.database.file.files import write_whole
from paravent.desktop.desk.plugins import skipped
from paravent.desktop.preferences import Preferences
from paravent.desktop.start.qt_libraries import check_display_libraries, naming_missing_libraries
from paravent.resources import ICONS
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Text

with naming_missing_libraries():
    from PySide6.QtCore import QBuffer, QLibraryInfo, QSize, Qt, QTimer
    from PySide6.QtGui import QIcon
    from PySide6.QtWidgets import QApplication, QWidget

    from paravent.desktop.kit.theme import DEFAULT_ACCENT, apply_theme
    from paravent.desktop.kit.windows import bring_forward
    from paravent.desktop.shell.window import FIRST_SIZE, Window, wants_dark
    from paravent.desktop.start.finder import Application, open_when_asked

TITLE_BAR = 32
_VERDICTS_DELAY_MS = 2000
"""Nothing of the forecasts is loaded while the app starts."""


def _has_display() -> bool:
    chosen = any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))
    return chosen or not sys.platform.startswith("linux")


def has_viewer() -> bool:
    """Whether anybody could close a message."""
    return _has_display() and not os.environ.get("QT_QPA_PLATFORM", "").startswith(("offscreen", "minimal"))


def tell_refusal(reason: Text, campaign: Path | None, title: Text | None = None) -> bool:
    """True to start without the campaign."""
    from paravent.desktop.start.start_refused import StartRefused

    application()
    apply_theme(wants_dark(Preferences.read().theme), DEFAULT_ACCENT)
    return bool(StartRefused(reason, campaign.stem if campaign else None, title).exec())


def application(offscreen: bool = False) -> QApplication:
    if isinstance(running := QApplication.instance(), QApplication):
        return running
    if offscreen:
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        if sys.platform == "win32":  # Offscreen, Qt does not look for the system's fonts there.
            os.environ.setdefault("QT_QPA_FONTDIR", os.path.expandvars(r"%SYSTEMROOT%\Fonts"))
    elif not _has_display():
        raise Refused(Text("There is no display to open the window on. --screenshot works without one."))
    check_display_libraries(Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath)))
    os.environ.setdefault("QT_MAX_CACHED_GLYPH_SIZE", "160")  # Or the players' large letters are redrawn as outlines.
    app = Application(["paravent", "-style", "fusion"])
    app.setApplicationName("Paravent")
    app.setDesktopFileName("paravent")
    app.setWindowIcon(QIcon(str(ICONS / "paravent.svg")))
    return app


def asked_at_launch() -> Path | None:
    """The campaign that was double-clicked in the Finder. If its event comes later, the window takes it."""
    app = application()
    app.processEvents()
    return app.take_asked() if isinstance(app, Application) else None


def _open_asked(window: Window, path: Path) -> None:
    if path.resolve() != window.desk.session.store.path.resolve():
        window.attempt(partial(window.open_campaign, path))
    bring_forward(window)


def show(window: Window, size: tuple[int, int] | None, with_players: bool) -> None:
    room = window.screen().availableGeometry()
    if size:
        window.resize(*size)
    elif window.width() > room.width() or window.height() + TITLE_BAR > room.height():
        window.resize(window.size().boundedTo(room.size() - QSize(0, TITLE_BAR)))
        window.setWindowState(Qt.WindowState.WindowMaximized)
    _name_skipped_plugins(window)
    window.show()
    if with_players or window.preferences.players_open:
        window.set_players_open(True)
    open_when_asked(window, partial(_open_asked, window))
    QTimer.singleShot(_VERDICTS_DELAY_MS, window, window.judge_encounters)


def surviving_faults(loop: Callable[[], int]) -> int:
    """PySide crashes on an error that Python 3.11 has not built yet. While one is being handled, all are built."""
    try:
        raise RuntimeError("Not a fault: the window is running.")
    except RuntimeError:
        return loop()


def _name_skipped_plugins(window: Window) -> None:
    if problems := skipped():
        window.desk.noticed.emit(Text("Plug-ins"), problems)


def save_screenshot(window: Window, path: Path, size: tuple[int, int] | None, of_players: bool) -> None:
    _name_skipped_plugins(window)
    try:
        write_whole(path, _picture(window, of_players, size or FIRST_SIZE), [window.desk.session.store.path])
    finally:
        window.close()


def _picture(window: Window, of_players: bool, size: tuple[int, int]) -> bytes:
    subject: QWidget = window
    if of_players:
        from paravent.desktop.players.stage import Stage

        subject = stage = Stage(window.desk.picture)
        stage.present(window.public_view())
    subject.setFixedSize(*size)
    subject.show()
    for _ in range(2):  # Layouts that depend on their width settle on the second pass.
        QApplication.processEvents()
    buffer = QBuffer()
    subject.grab().save(buffer, "PNG", 80)
    return bytes(buffer.data().data())
