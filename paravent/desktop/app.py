"""Starts Qt and opens the window."""

import gc
import os
import sys
import traceback
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QBuffer, QLibraryInfo, QTranslator
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication, QWidget

from paravent.database.files import write_whole
from paravent.database.session import Session
from paravent.desktop import campaign_files
from paravent.desktop.i18n import current_language
from paravent.desktop.preferences import Preferences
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
    app = QApplication(["paravent"])
    app.setApplicationName("Paravent")
    app.setWindowIcon(QIcon(str(ICONS / "paravent.svg")))
    translator = QTranslator(app)  # For Qt's own dialogs.
    if translator.load(
        f"qtbase_{current_language().code}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    ):
        app.installTranslator(translator)
    return app


def _first_session(campaign: Path | None, preferences: Preferences) -> tuple[Session, Text | None]:
    """The campaign asked for, else the last one that opens, else a sample; and why the last one did not open."""
    if campaign:
        return Session(campaign), None
    problem = None
    for place in preferences.recent:
        try:
            return Session(Path(place.path)), problem
        except Refused as refusal:
            problem = problem or refusal.reason
    return Session(campaign_files.new_sample()), problem


def open_window(
    campaign: Path | None,
    *,
    screenshot: Path | None = None,
    view: str | None = None,
    size: tuple[int, int] | None = None,
    theme: str | None = None,
) -> int:
    app = application(offscreen=screenshot is not None)
    preferences = Preferences.read()
    session, problem = _first_session(campaign, preferences)
    if campaign is None:  # So that the sample is made once, even by screenshots.
        preferences.visit(session.store.path)
        preferences.write()
    if theme in ("light", "dark"):
        preferences.theme = "dark" if theme == "dark" else "light"
    if view in ("sheet", "learning", "board"):
        preferences.visit(session.store.path).view = (
            "board" if view == "board" else "learning" if view == "learning" else "sheet"
        )
    window = Window(session, preferences, remember=screenshot is None)
    if problem:
        window.desk.refused.emit(problem)
    if screenshot:
        try:
            write_whole(screenshot, _picture(window, view == "players", size or FIRST_SIZE), [session.store.path])
        finally:
            window.close()
        return 0
    if size:
        window.resize(*size)
    window.show()
    if preferences.players_open or view == "players":
        window.set_players_open(True)
    _report_faults_in(window)
    gc.freeze()  # What start-up made lives for good: the collector need not walk it again in the middle of a fight.
    return app.exec()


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
