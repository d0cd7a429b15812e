"""Keeping the play that a campaign loses when a copy that has diverged takes its place."""

import shutil
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from sqlalchemy.exc import DBAPIError

from paravent.database.file.connection import Database
from paravent.database.file.files import scratch_file
from paravent.database.file.lineage import Mark, lacks_play, mark_of
from paravent.database.file.writer import Written, run
from paravent.database.safety.opening import opened
from paravent.database.safety.shelves import MIRROR, backups_in, folder_of, note_loss, shelve
from paravent.database.safety.soundness import has_sound_pages
from paravent.rules.core.words.errors import Refused

_FAILURES = (Refused, OSError, DBAPIError, sqlite3.Error)


class Mirror:
    """A copy among the backups that gets each write, since the last backup can be ten minutes behind a crash.

    It is only a second chance: it never waits for the disk, and never refuses a command.
    """

    def __init__(self, folder: Callable[[], Path]) -> None:
        self._folder = folder
        self._db: Database | None = None
        self._mark = Mark()
        self._has_failed = False

    def may_lag(self, since: Mark) -> bool:
        return not self._has_failed and since != self._mark

    def follow(self, source: Database, since: Mark, written: Written) -> None:
        if self._has_failed:
            return
        try:
            if not self._db:
                self._db = _connected(self._folder() / MIRROR)
                with suppress(DBAPIError):
                    self._mark = mark_of(self._db)
            if since.is_certain and since == self._mark:
                with self._db.transaction():
                    run(self._db, written.batch)
            else:
                source.driver.backup(self._db.driver)
            self._mark = written.mark
        except _FAILURES:
            self._has_failed = True

    def close(self) -> None:
        if self._db:
            self._db.close()
        self._db, self._mark = None, Mark()


def _connected(mirror: Path) -> Database:
    try:
        db = Database(mirror, "rwc")
    except DBAPIError:  # As a power cut may leave it.
        mirror.unlink()
        db = Database(mirror, "rwc")
    db.execute("PRAGMA synchronous=OFF")
    return db


def keep_lost_branch(campaign: Path) -> None:
    """If the campaign lacks play that this computer has seen, that becomes a backup which `untold_loss` gives.

    For whoever has the campaign's lock, with its mirror closed.
    """
    folder = folder_of(campaign)
    if folder.is_dir():
        with suppress(*_FAILURES), opened(campaign) as now:
            with suppress(*_FAILURES):
                _keep_mirror_if_lost(folder, now)
            keep_if_lost(folder, now)


def _keep_mirror_if_lost(folder: Path, now: Database) -> None:
    mirror = folder / MIRROR
    with Database(mirror) as had:
        if not lacks_play(now, had) or not has_sound_pages(had):
            return
        position = mark_of(had).position
        keep_if_lost(folder, now, had)
    with scratch_file(folder) as scratch:
        note_loss(shelve(Path(shutil.copyfile(mirror, scratch)), position, "-branch").path)
    mirror.unlink()


def keep_if_lost(folder: Path, *others: Database) -> None:
    """Marks the newest backup as a lost branch, if it has play that all the `others` lack."""
    for backup in backups_in(folder)[:1]:
        with suppress(*_FAILURES):
            with opened(backup.path) as had:
                is_lost = not backup.branch and all(lacks_play(other, had) for other in others)
            if is_lost:
                note_loss(backup.path.rename(backup.path.with_stem(f"{backup.path.stem}-branch")))
