"""Dated copies of a campaign, kept in the data folder. Each was found sound, and restores as one whole file."""

import os
import shutil
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from sqlalchemy.exc import DBAPIError

from paravent.database.file.connection import BUSY, HEADER_SIZE, Database, clear_the_way, is_damage, worded_errors
from paravent.database.file.files import file_error, replacing, scratch_file
from paravent.database.file.limits import MEGABYTE
from paravent.database.file.lineage import mark_of
from paravent.database.file.reading import StepRow, step_row
from paravent.database.safety.branches import keep_if_lost
from paravent.database.safety.opening import opened
from paravent.database.safety.shared_pictures import alone_on, borrow, remove_unneeded, share, take_back
from paravent.database.safety.shelves import (
    NO_PICTURES,
    Backup,
    backups_in,
    folder_of,
    make_shelf,
    set_aside,
    shelve,
    shelves,
)
from paravent.database.safety.soundness import BROKEN_PAGES, Inspector, has_sound_pages
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Text

NEWEST_KEPT = 6
KEPT_BY_PERIOD = (("%Y%m%d%H", 8), ("%Y%m%d", 7), ("%G%V", 5), ("%Y%m", 12), ("%Y", 100))
"""The last backup of each of so many hours, days, weeks, months and years. Only those that have one count, so that
a campaign left alone for a year loses nothing when it is opened again."""
PAGES_AT_A_TIME = 256


class Unsound(Refused):
    """No backup was taken, because the campaign is damaged."""

    def __init__(self, campaign: Path, problem: Text) -> None:
        super().__init__(file_error(campaign, problem).reason)
        self.problem = problem
        self.repaired: Backup | None = None
        """What was kept instead."""


def backups_of(campaign: Path) -> list[Backup]:
    """Newest first. For a campaign that has just been moved or renamed, those from before."""
    return backups_in(folder_of(campaign)) or backups_in(_former_folder(campaign))


def folder_for(campaign: Path) -> Path:
    """Made ready for one more backup."""
    earlier = backups_of(campaign)
    folder = make_shelf(campaign, out_of=earlier[0].path.parent if earlier else folder_of(campaign))
    _sweep(folder)
    return folder


def _former_folder(campaign: Path) -> Path:
    """It is known by its history or, if that cannot be read, by the name of its file."""
    for shelf in (each for each in shelves() if each.is_orphan):
        try:
            if any(_descends_from(campaign, backup) for backup in backups_in(shelf.folder)[:NEWEST_KEPT]):
                return shelf.folder
        except Refused:
            if shelf.campaign.name == campaign.name and os.path.lexists(campaign):
                return shelf.folder
    return folder_of(campaign)


def _descends_from(campaign: Path, backup: Backup) -> bool:
    step, then = _step(campaign, backup.commands), None
    with suppress(Refused):
        then = step and _step(backup.path, backup.commands)
    return bool(then) and then == step


def _step(path: Path, number: int) -> StepRow | None:
    with opened(path) as db, worded_errors(path):
        return step_row(db, number)


def worth_keeping(backups: Sequence[Backup]) -> set[Backup]:
    kept = {*backups[:NEWEST_KEPT], *(backup for backup in backups if backup.before_upgrade or backup.branch)}
    for period, how_many in KEPT_BY_PERIOD:
        last_of = {backup.taken.strftime(period): backup for backup in reversed(backups)}
        kept.update(list(last_of.values())[-how_many:])
    return kept


@contextmanager
def snapshot(campaign: Path, to: Path, pause: Callable[[], object] = lambda: None) -> Iterator[Database]:
    """A page-for-page copy, damage included, made without keeping the campaign from being written."""
    with opened(campaign) as source, worded_errors(to.parent), Database(to, "rwc") as copy:
        try:
            copy.execute("PRAGMA journal_mode=OFF")
            copy.execute("PRAGMA synchronous=OFF")
            # A reader holds up a writer, so the file is let go of every few pages.
            source.driver.backup(copy.driver, pages=PAGES_AT_A_TIME, progress=_patient(campaign, pause))
            copy.execute("PRAGMA journal_mode=DELETE")
        except (sqlite3.Error, DBAPIError) as error:
            if is_damage(error):
                raise Unsound(campaign, BROKEN_PAGES) from None
            raise
        yield copy


def _patient(campaign: Path, pause: Callable[[], object]) -> Callable[[int, int, int], None]:
    """Left alone, Python would try a locked file for ever."""
    refusals = count(1)

    def progress(status: int, *_: int) -> None:
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED) and next(refusals) > 2:
            raise file_error(campaign, BUSY)
        pause()

    return progress


def back_up(
    campaign: Path, inspector: Inspector | None = None, *, before_upgrade: bool = False, now: datetime | None = None
) -> Backup:
    """Gives the newest backup, which is the one there was if nothing has changed. May run in any thread."""
    inspector = inspector or Inspector()
    try:
        with scratch_file(folder_for(campaign)) as scratch:
            with snapshot(campaign, scratch, inspector.pause) as copy:
                if not before_upgrade and (same := _already_kept(scratch)):
                    return same
                if before_upgrade:  # Today's records cannot judge the documents of another format.
                    problem = None if has_sound_pages(copy) else BROKEN_PAGES
                else:
                    problem = next(inspector.problems(copy), None)
                if problem:
                    raise Unsound(campaign, problem)
                position = mark_of(copy).position
                keep_if_lost(scratch.parent, copy)
                take_back(copy, campaign)  # If it is a backup itself, its pictures may be gone tomorrow.
            if before_upgrade:  # Whole, for the earlier release to open.
                return _keep(scratch, position, "-upgrade", now)
            return keep_copy(scratch, position, now=now, pause=inspector.pause)
    except OSError as error:
        raise file_error(folder_of(campaign), error) from None


def keep_copy(
    scratch: Path,
    position: int,
    *,
    repaired: bool = False,
    now: datetime | None = None,
    pause: Callable[[], object] = lambda: None,
) -> Backup:
    """`scratch` lies among the campaign's backups, and has been found sound. If they are busy, it is kept whole."""
    shelf, kind = scratch.parent, "-repaired" * repaired
    with alone_on(shelf) as is_alone, scratch_file(shelf) as lighter:
        if is_alone and share(scratch, lighter, pause):
            scratch, kind = lighter, kind + NO_PICTURES
        backup = _already_kept(scratch) or _keep(scratch, position, kind, now)
        if is_alone:
            remove_unneeded(shelf)
    return backup


def _already_kept(scratch: Path) -> Backup | None:
    return next((latest for latest in backups_in(scratch.parent)[:1] if _same(scratch, latest.path)), None)


def _keep(scratch: Path, position: int, kind: str, now: datetime | None = None) -> Backup:
    shelve(scratch, position, kind, now)
    backups = backups_in(scratch.parent)
    # A repaired copy may lack something, so it only ever takes the place of another.
    rivals = [each for each in backups if each.repaired or not backups[0].repaired]
    for backup in set(rivals) - worth_keeping(rivals):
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
    with alone_on(backup.path.parent), replacing(path, fresh=True) as scratch, worded_errors(path):
        clear_the_way(path)
        with Database(Path(shutil.copyfile(backup.path, scratch))) as copy:
            take_back(copy, backup.path)
            borrow(copy, backup.path.parent)
    if backup.path.parent != folder_of(path):
        set_aside(path)
