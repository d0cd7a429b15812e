"""Opens a campaign, then the window. Qt is loaded last, so that a bad file is refused without it."""

import builtins
import gc
import os
import stat
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING

from paravent.database.file.locks import raise_window
from paravent.desktop.preferences import Preferences, Theme, View
from paravent.rules.core.state.records import reader
from paravent.rules.core.words.errors import Refused

if TYPE_CHECKING:
    from paravent.desktop.shell.window import Window

HAS_FINDER = sys.platform == "darwin"


def open_window(
    campaign: Path | None,
    *,
    screenshot: Path | None = None,
    view: str | None = None,
    size: tuple[int, int] | None = None,
    theme: str | None = None,
) -> int:
    try:
        if HAS_FINDER and not (campaign or screenshot):
            from paravent.desktop.start import qt_app

            campaign = qt_app.asked_at_launch()
        return _run(campaign, screenshot, view, size, theme)
    except Exception as error:
        if screenshot or _errors_are_read() or not _goes_on_despite(error, campaign):
            raise
    return open_window(None, view=view, size=size, theme=theme)


def _errors_are_read() -> bool:
    """By somebody at a terminal, or by a program. A desktop sends them to a log, or nowhere."""
    with suppress(OSError, ValueError, AttributeError):
        return sys.stderr.isatty() or stat.S_ISFIFO(os.fstat(sys.stderr.fileno()).st_mode)
    return sys.stderr is not None


def _goes_on_despite(error: Exception, campaign: Path | None) -> bool:
    from paravent.desktop.start.faults import fault_text

    with suppress(Refused):  # Without Qt or a display, nothing can be shown.
        from paravent.desktop.start import qt_app

        if qt_app.has_viewer():
            return qt_app.tell_refusal(error.reason if isinstance(error, Refused) else fault_text(error), campaign)
    return False


def _load_qt() -> None:
    """Without the hook by which PySide reads the source of each later import, for features that Paravent never uses."""
    from paravent.desktop.start.qt_libraries import naming_missing_libraries

    usual = builtins.__import__
    with naming_missing_libraries():
        import PySide6.QtWidgets  # noqa: F401
    builtins.__import__ = usual


def _has_viewer() -> bool:
    _load_qt()
    from paravent.desktop.start import qt_app

    return qt_app.has_viewer()


def _run(
    campaign: Path | None, screenshot: Path | None, view: str | None, size: tuple[int, int] | None, theme: str | None
) -> int:
    gc.disable()  # Starting up makes many objects and no garbage: collecting meanwhile costs a tenth of the time.
    try:
        from paravent.desktop.desk.campaigns import first_session
        from paravent.rules.core.systems.registry import find_system

        preferences = Preferences.read()
        looks: Theme = reader(Theme)(theme) if theme else preferences.theme
        if not (campaign or screenshot or view or preferences.recent) and _has_viewer():
            from paravent.desktop.start.welcome import ask_which_game

            if (campaign := ask_which_game(preferences, looks)) is None:
                return 0
        session, problem = first_session(campaign, preferences, insist=screenshot is not None)
        with session:
            if not screenshot and not problem and raise_window(session.store.path):
                return 0
            place = preferences.visit(session.store.path, session.world.campaign.fight is not None)
            if campaign is None:  # So that the sample is made once, even by screenshots.
                preferences.write()
            if view and view != "players":
                place.view = reader(View)(view)
            for system in session.world.systems():
                find_system(system)
            _load_qt()
            from paravent.desktop.shell.window import Window
            from paravent.desktop.start import qt_app

            app = qt_app.application(offscreen=screenshot is not None)
            window = Window(session, preferences, remember=screenshot is None, theme=looks)
            if problem:
                window.alerts.tell_unopened(*problem)
            elif campaign and session.store.path != campaign:
                window.tell_restored(session.store.path)
            gc.freeze()  # Nor need the collector walk all that again in the middle of a fight.
            if screenshot:
                qt_app.save_screenshot(window, screenshot, size, of_players=view == "players")
                return 0
            qt_app.show(window, size, with_players=view == "players")
            sys.excepthook = partial(_report_fault, window)
            window.keep_watch()
            gc.enable()
            status = qt_app.surviving_faults(app.exec)
            window.guard.back_up_on_leaving()
            return status
    finally:
        gc.enable()


def _report_fault(
    window: "Window", kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    """Stands in until the first fault, so that starting does not load what reports one."""
    from paravent.desktop.start.faults import report_faults_in

    report_faults_in(window)
    sys.excepthook(kind, error, trace)
