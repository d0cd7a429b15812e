"""Starts Qt, and shows the window or takes its picture."""

import os
import sys
import traceback
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QBuffer, QLibraryInfo, QTranslator
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication, QWidget

from paravent.database.files import write_whole
from paravent.desktop.i18n import current_language
from paravent.desktop.window import FIRST_SIZE, Window
from paravent.resources import ICONS
from paravent.rules.core.errors import Refused
from paravent.rules.core.text import Text


def _has_display() -> bool:
    chosen = any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))
    return chosen or not sys.platform.startswith("linux")


def application(offscreen: bool = False) -> QApplication:
    if isinstance(running := QApplication.instance(), QApplication):
        return running
    if offscreen:
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    elif not _has_display():
        raise Refused(Text("There is no display to open the window on. --screenshot works without one."))
    os.environ.setdefault("QT_MAX_CACHED_GLYPH_SIZE", "160")  # Or the players' large letters are redrawn as outlines.
    app = QApplication(["paravent"])
    app.setApplicationName("Paravent")
    app.setWindowIcon(QIcon(str(ICONS / "paravent.svg")))
    translator = QTranslator(app)  # For Qt's own dialogs.
    if translator.load(
        f"qtbase_{current_language().code}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    ):
        app.installTranslator(translator)
    return app


def show(window: Window, size: tuple[int, int] | None, with_players: bool) -> None:
    if size:
        window.resize(*size)
    window.show()
    if with_players or window.preferences.players_open:
        window.set_players_open(True)
    _report_faults_in(window)


def save_screenshot(window: Window, path: Path, size: tuple[int, int] | None, of_players: bool) -> None:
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


def _report_faults_in(window: Window) -> None:
    """A fault in the program must not end the evening: every finished command is already on disk."""

    def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if isinstance(error, KeyboardInterrupt):
            window.close()
        elif isinstance(error, Refused):
            window.desk.refused.emit(error.reason)
        else:
            traceback.print_exception(kind, error, trace)
            window.desk.refused.emit(
                Text("Something went wrong, and your campaign is safe: {error}", error=repr(error))
            )

    sys.excepthook = report
