"""Watches over the open campaign: its lock, its file and its backups."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from time import monotonic

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from paravent.database.file.locks import IN_A_WINDOW, Lock
from paravent.database.file.stopping import Stopped
from paravent.database.safety.backups import Unsound, folder_for
from paravent.database.safety.branches import Mirror, keep_lost_branch
from paravent.database.safety.shelves import Backup, mark_loss_told, untold_loss
from paravent.database.safety.soundness import BROKEN_PAGES
from paravent.database.session import Session, Update
from paravent.database.upkeep.rescue import back_up_what_is_left
from paravent.desktop.desk.host import Host
from paravent.desktop.safety.backup_keeper import BackupKeeper
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Text

ROUND_MS = 500
FIRST_BACKUP_SECONDS, BACKUP_SECONDS = 2, 600


class Guard(QObject):
    changed = Signal()
    """There may be something else to tell the GM."""
    called = Signal()
    """Somebody has tried to open this campaign again."""

    def __init__(self, session: Session, parent: QObject, locking: bool = True) -> None:
        super().__init__(parent)
        self._session, self._store = session, session.store
        self.health = session.store.health
        self.lock = Lock(session.store.path)
        if locking and not self.lock.take():
            self.health.read_only = IN_A_WINDOW
        self.is_gone = self.is_kept_though_gone = False
        self.damage: Text | None = None
        """What the last attempt at a backup found."""
        self.keeps_repaired = False
        """Whether a repaired copy could be kept instead."""
        self.backup_failure: Text | None = None
        self.backup_due = monotonic() + FIRST_BACKUP_SECONDS
        self._backed_up: int | None = None
        self.keeper = BackupKeeper(self._store.path)
        self._store.mirror = self._mirror = Mirror(partial(folder_for, self._store.path))
        self._look_for_loss()
        self._rounds = QTimer(self, interval=ROUND_MS)
        self._rounds.timeout.connect(self.make_round)
        self._telling = QTimer(self, singleShot=True, interval=0)  # Not from within the read or write that failed.
        self._telling.timeout.connect(self.changed)
        self.health.on_change = self._telling.start
        session.listeners.append(self._updated)

    def _look_for_loss(self) -> None:
        self._mirror.close()
        if not self.lock.is_taken():
            keep_lost_branch(self._store.path)
        self.loss = untold_loss(self._store.path)
        """What was kept when a copy took the campaign's place."""

    def acknowledge_loss(self) -> None:
        mark_loss_told(self._store.path)
        self.loss = None

    def start(self) -> None:
        self._rounds.start()

    def stop(self) -> None:
        self._rounds.stop()
        self._telling.stop()
        self.health.on_change = lambda: None
        if self._updated in self._session.listeners:
            self._session.listeners.remove(self._updated)
        self.keeper.stop()
        self._store.mirror = None
        self._mirror.close()
        self.lock.release()

    def _updated(self, update: Update) -> None:
        if update.cause == "reloaded":
            self._look_for_loss()
            if self.loss:
                self._telling.start()
        if self.damage and None in update.changes.values():  # What was damaged may just have been deleted.
            self.backup_due = monotonic()

    def make_round(self) -> None:
        if self._session.is_lent:
            return
        before = self._state()
        if not self.health.damaged:
            with suppress(Refused):
                self._session.catch_up()
        was_gone, self.is_gone = self.is_gone, not self.health.is_in_place()
        if self.is_gone and not was_gone and not self.health.read_only:
            self._back_up_what_is_left()
        if self.health.read_only and self.lock.take():
            self.health.read_only = None
        if not self.health.read_only and self.lock.answer():
            self.called.emit()
        self._see_to_backups()
        if self._state() != before:
            self.changed.emit()

    def _back_up_what_is_left(self) -> None:
        self.keeper.stop()
        self.is_kept_though_gone = back_up_what_is_left(self._session) is not None
        self._look_for_loss()

    def _state(self) -> tuple[object, ...]:
        damage = self.damage and (self.damage, self.keeps_repaired)
        return self.is_gone, self.health.read_only, self.health.damaged, damage, self.backup_failure, self.loss

    @property
    def is_worried(self) -> bool:
        return any((*self._state(), self.health.failure, self._store.mended, self._store.missing_pictures))

    def _wants_backup(self) -> bool:
        able = self.health.is_in_place() and not self.health.read_only and not self.health.damaged
        return able and self._backed_up != self._store.revision

    def _see_to_backups(self) -> None:
        if monotonic() >= self.backup_due and self._wants_backup() and not self.keeper.is_busy:
            self.backup_due, self._backed_up = monotonic() + BACKUP_SECONDS, self._store.revision
            self.keeper.start()
        elif outcome := self.keeper.outcome():
            self._learn(outcome if isinstance(outcome, Exception) else None)

    def _learn(self, error: Exception | None) -> None:
        self.loss = untold_loss(self._store.path)
        self.damage = self.backup_failure = None
        if isinstance(error, Unsound):
            self.damage, self.keeps_repaired = error.problem, error.repaired is not None
            self.health.damaged |= error.problem == BROKEN_PAGES
        elif isinstance(error, Refused):
            self.backup_failure, self._backed_up = error.reason, None
        elif error:
            raise error

    def put_off_backup(self) -> None:
        """If one is under way."""
        if self.keeper.is_busy:
            self.keeper.stop()
            self.backup_due, self._backed_up = monotonic() + FIRST_BACKUP_SECONDS, None

    def back_up_now(self, over: QWidget | None = None) -> None:
        from paravent.desktop.desk.waiting import patiently

        self.keeper.stop()
        try:
            patiently(over, self._session, Text("Backing up…"), self.keeper.back_up_now)
            self._learn(None)
        except Stopped:
            raise
        except Refused as refusal:
            self._learn(refusal)
            raise
        finally:
            self.changed.emit()

    def back_up_on_leaving(self) -> None:
        """Once the window has gone, so that the last minutes of an evening are in a backup too."""
        unfinished = not isinstance(self.keeper.last, Backup)
        if self._wants_backup() or (unfinished and not (self.health.read_only or self.damage or self.is_gone)):
            with suppress(Refused):
                self.keeper.back_up_now()


class GuardedHost(Host):
    """What backups and alerts ask of the GM's window."""

    guard: Guard

    def move_to(self, path: Path) -> None:
        raise NotImplementedError
