"""Dated copies of a campaign, kept in the data folder. Each is a whole campaign file that was found sound."""

import re
import shutil
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path
from typing import NamedTuple

from paravent.database.connection import (
    HEADER_SIZE,
    SUFFIX,
    clear_the_way,
    connect,
    is_damage,
    opened,
    worded_errors,
)
from paravent.database.files import data_folder, file_error, path_key, put_in_place, replacing, scratch_file
from paravent.database.limits import MEGABYTE
from paravent.database.soundness import BROKEN_PAGES, Inspector, has_sound_pages
from paravent.rules.core.errors import Refused
from paravent.rules.core.text import Text

NEWEST_KEPT = 6
KEPT_BY_PERIOD = (("%Y%m%d%H", 8), ("%Y%m%d", 7), ("%G%V", 5), ("%Y%m", 12), ("%Y", 100))
"""The last backup of each of so many hours, days, weeks, months and years. Only those that have one count, so that
a campaign left alone for a year loses nothing when it is opened again."""
PAGES_AT_A_TIME = 256
_STAMP = "%Y%m%d-%H%M%S"
_NAME = re.compile(rf"(\d{{8}}-\d{{6}})-(\d+)(-upgrade)?\{SUFFIX}")


class Backup(NamedTuple):
    taken: datetime
    commands: int
    path: Path
    size: int
    before_upgrade: bool
    """Such a backup is what an earlier release can still open, so it is never thinned."""


class Unsound(Refused):
    """No backup was taken, because the campaign is damaged."""

    def __init__(self, campaign: Path, problem: Text) -> None:
        super().__init__(file_error(campaign, problem).reason)
        self.problem = problem


def folder_of(campaign: Path) -> Path:
    return data_folder() / "backups" / path_key(campaign)


def backups_of(campaign: Path) -> list[Backup]:
    """Newest first."""
    found = []
    with suppress(OSError):
        for path in folder_of(campaign).iterdir():
            if match := _NAME.fullmatch(path.name):
                with suppress(OSError, ValueError):
                    taken = datetime.strptime(match[1], _STAMP).replace(tzinfo=UTC)
                    found.append(Backup(taken, int(match[2]), path, path.stat().st_size, bool(match[3])))
    return sorted(found, reverse=True)


def worth_keeping(backups: Sequence[Backup]) -> set[Backup]:
    kept = {*backups[:NEWEST_KEPT], *(backup for backup in backups if backup.before_upgrade)}
    for period, how_many in KEPT_BY_PERIOD:
        last_of = {backup.taken.strftime(period): backup for backup in reversed(backups)}
        kept.update(list(last_of.values())[-how_many:])
    return kept


@contextmanager
def snapshot(campaign: Path, to: Path, pause: Callable[[], object] = lambda: None) -> Iterator[sqlite3.Connection]:
    """A page-for-page copy, damage included, made without keeping the campaign from being written."""
    with opened(campaign) as source, worded_errors(to.parent), closing(connect(to, create=True)) as copy:
        try:
            # Without a write-ahead log, a reader holds up a writer: the file is then let go of every few pages.
            logged = source.execute("PRAGMA journal_mode").fetchone() == ("wal",)
            copy.execute("PRAGMA journal_mode=OFF")
            copy.execute("PRAGMA synchronous=OFF")
            source.backup(copy, pages=-1 if logged else PAGES_AT_A_TIME, progress=_patient(campaign, pause))
            copy.execute("PRAGMA journal_mode=DELETE")
        except sqlite3.Error as error:
            if is_damage(error):
                raise Unsound(campaign, BROKEN_PAGES) from None
            raise
        yield copy


def _patient(campaign: Path, pause: Callable[[], object]) -> Callable[[int, int, int], None]:
    """Left alone, Python would try a locked file for ever."""
    refusals = count(1)

    def progress(status: int, *_: int) -> None:
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED) and next(refusals) > 2:
            raise file_error(campaign, Text("another program is writing to it"))
        pause()

    return progress


def back_up(
    campaign: Path, inspector: Inspector | None = None, *, before_upgrade: bool = False, now: datetime | None = None
) -> Backup:
    """Gives the newest backup, which is the one there was if nothing has changed. May run in any thread."""
    inspector, folder = inspector or Inspector(), folder_of(campaign)
    now, earlier = now or datetime.now(UTC), backups_of(campaign)
    # Whatever the clock says, the latest must sort last, or it would be the first to be thinned.
    taken = max([now, *(backup.taken + timedelta(seconds=1) for backup in earlier[:1])])
    try:
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        _sweep(folder)
        with scratch_file(folder) as scratch:
            with snapshot(campaign, scratch, inspector.pause) as copy:
                if earlier and not before_upgrade and _same(scratch, earlier[0].path):
                    return earlier[0]
                if before_upgrade:  # Today's records cannot judge the documents of another format.
                    problem = None if has_sound_pages(copy) else BROKEN_PAGES
                else:
                    problem = next(inspector.problems(copy), None)
                if problem:
                    raise Unsound(campaign, problem)
                (position,) = copy.execute("SELECT position FROM head").fetchone()
            path = folder / f"{taken:{_STAMP}}-{position:d}{'-upgrade' * before_upgrade}{SUFFIX}"
            put_in_place(scratch, path)
    except OSError as error:
        raise file_error(folder, error) from None
    backups = backups_of(campaign)
    for backup in set(backups) - worth_keeping(backups):
        with suppress(OSError):
            backup.path.unlink()
    return backups[0]


def _same(one: Path, other: Path) -> bool:
    """But for the counters in their headers."""
    with one.open("rb") as first, other.open("rb") as second:
        first.seek(HEADER_SIZE)
        second.seek(HEADER_SIZE)
        while (chunk := first.read(MEGABYTE)) == second.read(MEGABYTE):
            if not chunk:
                return True
    return False


def _sweep(folder: Path) -> None:
    """Removes what backups cut short have left."""
    for left in folder.glob(".paravent-*"):
        with suppress(OSError):
            if datetime.now(UTC).timestamp() - left.stat().st_mtime > 3600:
                left.unlink()


def restore(backup: Backup, path: Path) -> None:
    """As a new file. Neither the backup nor the campaign that it was taken from is touched."""
    with opened(backup.path) as db, worded_errors(backup.path):
        if not has_sound_pages(db):
            raise Unsound(backup.path, BROKEN_PAGES)
    with replacing(path, fresh=True) as scratch:
        clear_the_way(path)
        shutil.copyfile(backup.path, scratch)
