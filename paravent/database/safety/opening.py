"""Opening a campaign, without ever letting SQLite apply a journal that was written for another file.

SQLite knows a journal by its name alone. After a crash, a sync client may put another computer's copy under that name.
So a journal is first tried on a copy, and moved to the backups if it does not fit.
"""

import shutil
import sqlite3
import stat
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import UTC, datetime
from math import inf
from pathlib import Path
from typing import NamedTuple

from sqlalchemy.exc import DBAPIError

from paravent.database.file.connection import (
    HEADER_SIZE,
    PATIENCE_MS,
    Database,
    check_format,
    check_header,
    check_schema,
    error_code,
    is_damage,
    journals,
    worded_errors,
)
from paravent.database.file.files import file_error, is_writable, put_in_place, scratch_file, scratch_folder
from paravent.database.file.identity import in_use, is_connected
from paravent.database.file.lineage import Mark, first_difference, latest_token, mark_of
from paravent.database.file.reading import HeadRow, StepRow, head_row, step_row
from paravent.database.safety.shelves import STAMP, backups_in, folder_of, make_shelf, note_loss, shelve, untold_loss
from paravent.database.safety.soundness import BROKEN_PAGES, all_problems
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Text

_LOG_HEADER, _FRAME_HEADER = 32, 24
_BACKUPS_TRIED = 3


@contextmanager
def opened(path: Path) -> Iterator[Database]:
    """Checks a file and connects to it.

    A file that this process already has open is not checked again: on POSIX, closing any handle on it would drop the
    locks that SQLite holds, and on Windows a handle on its journal can keep SQLite from deleting that.
    """
    try:
        status = path.stat()
    except OSError as error:
        raise file_error(path, error) from None
    if not stat.S_ISREG(status.st_mode) and not stat.S_ISDIR(status.st_mode):  # Reading a pipe would wait for ever.
        raise file_error(path, Text("this is not a Paravent campaign"))
    with ExitStack() as stack:
        with worded_errors(path):
            stand_in = None
            if is_first := not is_connected(path):
                check_header(path)
                if not (stand_in := _stand_in(path, stack)):
                    settle_journals(path)
            stack.enter_context(in_use(stand_in or path))
            db = stack.enter_context(Database(stand_in, "ro") if stand_in else Database(path))
            check_format(path, db.format)
            check_schema(path, db)
            if is_first and not stand_in:
                _make_one_file(path, db)
        yield db


def _stand_in(path: Path, stack: ExitStack) -> Path | None:
    """A temporary copy with its journal applied, if SQLite must write to read this file, and may not.

    Such is a campaign that was copied while open, then put in a read-only folder.
    """
    try:
        found = journals(path)
        if not (found or _header(path)[0]) or is_writable(path):
            return None
        pending = [each for each in found if _would_be_applied(path, each)]
        if not (pending or _header(path)[0]):
            return None
        copy = Path(shutil.copyfile(path, stack.enter_context(scratch_folder()) / "copy"))
        for journal in pending:
            with _tried(path, journal) as (applied, fits):
                if fits:
                    shutil.copyfile(applied, copy)
    except OSError as error:
        raise file_error(path, error) from None
    with Database(copy) as db:
        db.execute("PRAGMA journal_mode=DELETE")
    return copy


def _make_one_file(path: Path, db: Database) -> None:
    """Unless another program is at work on it.

    The first release kept a write-ahead log, which is unsafe on a network disk. And a crash can leave a rollback
    journal that holds nothing yet, which SQLite ignores.
    """
    if journals(path) or db.has_write_ahead_log:
        db.execute("PRAGMA busy_timeout=0")
        with suppress(DBAPIError, OSError):
            if db.value("PRAGMA journal_mode=DELETE") == "delete":
                with db.transaction():
                    for journal in journals(path):
                        journal.unlink()
        db.execute(f"PRAGMA busy_timeout={PATIENCE_MS}")


def settle_journals(path: Path) -> None:
    """Leaves beside a campaign no journal but its own."""
    for journal in journals(path):
        try:
            before = _stamps(path, journal)
            if _would_be_applied(path, journal):
                with _tried(path, journal) as (_, fits):
                    if not fits and _stamps(path, journal) == before:  # Or else its writer is alive.
                        _put_away(path, journal)
        except OSError as error:
            if not isinstance(error, FileNotFoundError) and journal in journals(path):  # Or else likewise.
                raise file_error(journal, error) from None


def _stamps(*paths: Path) -> list[tuple[int, int]]:
    return [(status.st_size, status.st_mtime_ns) for status in map(Path.stat, paths)]


def _is_log(journal: Path) -> bool:
    return journal.name.endswith("-wal")


def _would_be_applied(path: Path, journal: Path) -> bool:
    if _is_log(journal):
        return journal.stat().st_size > _LOG_HEADER
    try:  # A connection that cannot write stops at a rollback journal whose writer is dead.
        with Database(path, "ro") as db:
            db.execute("PRAGMA schema_version")
    except DBAPIError as error:
        return error_code(error) == sqlite3.SQLITE_READONLY
    return False


class _State(NamedTuple):
    faults: float = inf
    mark: Mark = Mark()
    token: str | None = None


def _state(path: Path, copy: Path) -> _State:
    mark, token = Mark(), None
    try:
        with Database(copy) as db:
            check_format(path, db.format)
            with suppress(Refused):
                check_schema(path, db)
                mark, token = mark_of(db), latest_token(db)
                problems = all_problems(db)
                return _State(inf if BROKEN_PAGES in problems else len(problems), mark, token)
    except DBAPIError as error:
        if not is_damage(error):
            raise
    return _State(inf, mark, token)


def _header(path: Path) -> tuple[bool, int]:
    """Whether the file expects a write-ahead log, and SQLite's count of its transactions."""
    with path.open("rb") as file:
        header = file.read(HEADER_SIZE)
    return header[18:19] == b"\2", int.from_bytes(header[24:28])


@contextmanager
def _tried(path: Path, journal: Path, *, is_backup: bool = False) -> Iterator[tuple[Path, bool]]:
    """Gives a copy with the journal applied, and whether the journal was written for this file."""
    with scratch_folder() as folder:
        bare, applied = (Path(shutil.copyfile(path, folder / name)) for name in ("bare", "applied"))
        shutil.copyfile(journal, f"{applied}-{'wal' if _is_log(journal) else 'journal'}")
        expects_log, count = _header(bare)
        if _is_log(journal) and not (expects_log or is_backup):  # It was closed properly, wherever that was.
            yield applied, False
            return
        without, with_it = _state(path, bare), _state(path, applied)
        if with_it.faults != without.faults:  # It mends a file that was half written, or spoils a stranger.
            yield applied, with_it.faults < without.faults
        elif _is_log(journal):
            yield applied, without.faults == inf or _continues(journal, bare, applied, without.mark)
        else:  # The file is at most one transaction of the same sitting past what the journal brings back.
            ahead = {count - _header(applied)[1], without.mark.revision - with_it.mark.revision}
            yield applied, without.token == with_it.token and ahead <= {0, 1}


def _continues(log: Path, bare: Path, applied: Path, start: Mark) -> bool:
    """Whether the writes in a log follow on from a file, and leave alone the steps that they did not undo."""
    commits = list(_commits_in(log, Path(shutil.copyfile(bare, bare.with_name("stepped")))))
    if not (marks := [commit.mark for commit in commits]):
        return True
    if not marks[0].revision - 1 <= start.revision <= marks[-1].revision:
        return False
    floor = min([start.position, *(mark.position for mark in marks if mark.revision > start.revision)])
    with Database(bare) as before, Database(applied) as after:
        if start.revision >= marks[0].revision and _commit(before) not in commits:  # It went as far another way.
            return False
        parted = first_difference(after, before, floor)
        if parted != floor or start.revision == marks[-1].revision:
            return parted is None
        old, new = step_row(before, floor), step_row(after, floor)  # A text that was typed on rewrites its step.
        return bool(old and new and old.title == new.title and not old.events and not new.events)


class _Commit(NamedTuple):
    mark: Mark
    head: HeadRow | None
    last_done: StepRow | None
    to_redo: StepRow | None


def _commit(db: Database) -> _Commit:
    mark = mark_of(db)
    return _Commit(mark, head_row(db), step_row(db, mark.position), step_row(db, mark.position + 1))


def _commits_in(log: Path, scratch: Path) -> Iterator[_Commit]:
    """Where each commit of a write-ahead log leaves the file. Frames with another salt are left from an older log."""
    with log.open("rb") as frames, scratch.open("r+b", buffering=0) as file:
        header = frames.read(_LOG_HEADER)
        size = int.from_bytes(header[8:12])
        while len(frame := frames.read(_FRAME_HEADER + size)) == _FRAME_HEADER + size and frame[8:16] == header[16:24]:
            file.seek(max(int.from_bytes(frame[:4]) - 1, 0) * size)
            file.write(frame[_FRAME_HEADER:])
            if any(frame[4:8]):
                with suppress(DBAPIError), Database(scratch, "ro&immutable=1") as db:
                    yield _commit(db)


def _put_away(path: Path, journal: Path) -> None:
    """The last commands before the crash are kept as a backup, if there is one that the journal continues."""
    folder = make_shelf(path, out_of=folder_of(path))
    same_pages = [each for each in backups_in(folder)[:_BACKUPS_TRIED] if not each.shares_pictures]
    if not (_is_log(journal) and any(_kept_with(each.path, journal, path) for each in same_pages)):
        kept = folder / f"{datetime.now(UTC):{STAMP}}.stray-{journal.name.rpartition('-')[2]}"
        with scratch_file(folder) as scratch:
            put_in_place(Path(shutil.copyfile(journal, scratch)), kept)
        if _is_log(journal) and not untold_loss(path):  # A rollback journal holds no finished command.
            note_loss(kept)
    journal.unlink()
    with suppress(OSError):
        Path(f"{path.resolve()}-shm").unlink()


def _kept_with(backup: Path, log: Path, campaign: Path) -> bool:
    with _tried(backup, log, is_backup=True) as (applied, fits), scratch_file(backup.parent) as scratch:
        if not fits:
            return False
        with Database(applied) as crashed, Database(campaign, "ro&immutable=1") as now:
            position = mark_of(crashed).position
            if not first_difference(now, crashed, position):
                return True
            crashed.copy_to(scratch)
        note_loss(shelve(scratch, position, "-branch").path)
        return True
