"""Work that may take a while, without freezing the window."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from typing import TypeVar

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QDialog, QProgressBar, QWidget

from paravent.database.file.stopping import Stopped, stop_by
from paravent.database.session import Session
from paravent.desktop.i18n import say
from paravent.desktop.kit.buttons import Button
from paravent.desktop.kit.layout import column, label, row
from paravent.desktop.kit.theme import MARGIN
from paravent.desktop.kit.threads import see_out, started
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Text

T = TypeVar("T")
PATIENCE = 0.3
"""Seconds before a dialog is worth showing."""


class _GivenUp(BaseException):
    """No reader takes it for a fault of its file."""


class Progress:
    """The work calls it with the share that is done, and is stopped there once the GM has given up."""

    def __init__(self) -> None:
        self.share, self.given_up = 0.0, False

    def __call__(self, share: float) -> None:
        if self.given_up:
            raise _GivenUp
        self.share = max(self.share, share)


class _Waiting(QDialog):
    """It closes once the work has ended, or on Cancel if the work need not be `seen_out`."""

    def __init__(
        self, parent: QWidget | None, title: Text, outcome: Future[T], progress: Progress, seen_out: bool
    ) -> None:
        super().__init__(parent)
        self._outcome, self._progress, self._seen_out = outcome, progress, seen_out
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(say(title))
        self._bar = QProgressBar(minimum=0, maximum=0, textVisible=False)
        self._bar.setAccessibleName(say(title))
        self._bar.setFixedSize(320, 8)
        self._cancel = Button(say(Text("Cancel")), self.reject, key="Esc")
        column(label(say(title), "title"), self._bar, row(None, self._cancel), gap=14, margins=MARGIN, on=self)
        self._watch = QTimer(self, interval=30)
        self._watch.timeout.connect(self._look)
        self._watch.start()
        self.finished.connect(self._watch.stop)

    def _look(self) -> None:
        if self._outcome.done():
            self.accept()
        elif self._progress.share:
            self._bar.setMaximum(100)
            self._bar.setValue(round(100 * self._progress.share))

    def reject(self) -> None:
        self._progress.given_up = True
        if self._seen_out:
            self._cancel.setEnabled(False)
        else:
            super().reject()


def _outcome(
    parent: QWidget | None, title: Text, work: Callable[[], T], progress: Progress, seen_out: bool
) -> Future[T]:
    outcome: Future[T] = Future()

    def run() -> None:
        stop_by(lambda: progress(0))
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    thread = started(run, "waiting")
    if not wait([outcome], PATIENCE).done:
        _Waiting(parent, title, outcome, progress, seen_out).exec()
    if seen_out or not progress.given_up:
        see_out(thread)  # The dialog may have gone with its parent.
    return outcome


def awaited(parent: QWidget | None, title: Text, work: Callable[[], T], progress: Progress | None = None) -> T | None:
    """None when the GM gives up. The work may then run out unheeded, so it must leave the campaign alone."""
    outcome = _outcome(parent, title, work, progress := progress or Progress(), seen_out=False)
    return None if progress.given_up else outcome.result()


def patiently(
    parent: QWidget | None, session: Session, title: Text, work: Callable[[], T], progress: Progress | None = None
) -> T:
    """For work that reads the campaign, or saves one command or one file.

    Cancel stops it at its next query, which raises `Stopped`. Once it is saving, it ends as usual.
    """
    with suppress(Refused):  # A file that fails can still be rescued.
        session.catch_up()
    return _lent(parent, session, title, work, progress or Progress())


def read_at_length(session: Session, work: Callable[[], T]) -> T:
    """As `patiently`, in the middle of something else, which must find the campaign as it left it."""
    return _lent(QApplication.activeWindow(), session, Text("Working through the campaign…"), work, Progress())


def _lent(parent: QWidget | None, session: Session, title: Text, work: Callable[[], T], progress: Progress) -> T:
    with session.lent():
        outcome = _outcome(parent, title, work, progress, seen_out=True)
    if isinstance(outcome.exception(), _GivenUp):
        raise Stopped(Text("Stopped: nothing has changed."))
    return outcome.result()
