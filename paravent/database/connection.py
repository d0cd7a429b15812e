"""Opening a campaign file: what is checked first, and how SQLite's errors are worded."""

import re
import sqlite3
import stat
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from paravent.database.files import IN_USE, OPEN_OR_CRASHED, file_error, is_open
from paravent.database.limits import LARGEST_DOCUMENT, LARGEST_STEP
from paravent.database.locks import IN_A_WINDOW, Lock
from paravent.rules.core.text import Text

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"PRVT", "big")
SUFFIX = ".paravent"
SQLITE_MAGIC = b"SQLite format 3\0"
HEADER_SIZE = 100
DAMAGED = Text("this campaign is damaged")
_CAUSES = {
    sqlite3.SQLITE_FULL: Text("the disk is full"),
    sqlite3.SQLITE_READONLY: Text("it is read-only"),
    sqlite3.SQLITE_BUSY: Text("another program is writing to it"),
    sqlite3.SQLITE_CANTOPEN: Text("it cannot be opened"),
    sqlite3.SQLITE_IOERR: Text("the disk reports an error"),
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_NOTADB: DAMAGED,
    sqlite3.SQLITE_ERROR: DAMAGED,
    sqlite3.SQLITE_CONSTRAINT: DAMAGED,
    sqlite3.SQLITE_TOOBIG: Text("it holds something too large to be read"),
}
_LARGEST_ROW = 2 * LARGEST_STEP
_MOST_TABLES = 100
_PLAIN = re.compile(r"[^()]*(\([^()]*(PRIMARY KEY \([^()]*\)[^()]*)?\)[^()]*)?")
"""A definition with no brackets but those of its columns and its key: it can call no function."""


@contextmanager
def opened(path: Path) -> Iterator[sqlite3.Connection]:
    """Checks a file and connects to it.

    A file that this process already has open is not checked again: on POSIX, closing any handle on it would drop the
    locks that SQLite holds, and another program could then delete the write-ahead log from under us.
    """
    try:
        status = path.stat()
    except OSError as error:
        raise file_error(path, error) from None
    identity = status.st_dev, status.st_ino
    if not stat.S_ISREG(status.st_mode) and not stat.S_ISDIR(status.st_mode):  # Reading a pipe would wait for ever.
        raise file_error(path, Text("this is not a Paravent campaign"))
    if not is_open(path):
        check_header(path)
    with worded_errors(path):
        connection = connect(path)
    IN_USE[identity] += 1
    try:
        with worded_errors(path):
            _check_format(path, format_of(connection))
            _check_schema(path, connection)
        yield connection
    finally:
        connection.close()
        IN_USE[identity] -= 1


def journals(path: Path) -> list[Path]:
    """The files beside a campaign that hold part of it while it is open, or after a crash."""
    return [found for suffix in ("-wal", "-journal") if (found := Path(f"{path.resolve()}{suffix}")).exists()]


def drop_idle_journal(path: Path, db: sqlite3.Connection) -> None:
    """A crash can leave a journal that holds nothing yet, which SQLite ignores. With the write lock, it can go."""
    for journal in journals(path):
        if journal.name.endswith("-journal"):
            with transaction(db), suppress(OSError):
                journal.unlink()


def clear_the_way(path: Path) -> None:
    """Before a campaign is written at `path`: SQLite would replay another campaign's journal into it."""
    if path.exists() and Lock(path).is_taken():
        raise file_error(path, IN_A_WINDOW)
    for journal in journals(path):
        if path.exists():
            raise file_error(path, OPEN_OR_CRASHED)
        journal.unlink()


def check_header(path: Path) -> None:
    """Reads the bytes itself, so that SQLite never touches a file that is not a campaign of ours."""
    try:
        with path.open("rb") as file:
            header = file.read(HEADER_SIZE)
        size = path.stat().st_size
    except OSError as error:
        raise file_error(path, error) from None

    def number(start: int, length: int = 4) -> int:
        return int.from_bytes(header[start : start + length], "big")

    if not header:
        raise file_error(path, Text("the file is empty"))
    if not SQLITE_MAGIC.startswith(header[: len(SQLITE_MAGIC)]) or (
        size >= HEADER_SIZE and number(68) != APPLICATION_ID
    ):
        raise file_error(path, Text("this is not a Paravent campaign"))
    # After a crash, a journal may hold pages that the file itself does not have yet.
    if size < HEADER_SIZE or (size < number(16, 2) * number(28) and not journals(path)):
        raise file_error(path, Text("this campaign is truncated"))
    _check_format(path, number(60))
    if journals(path):  # The true format may be in the log, which only a connection that cannot write leaves alone.
        with suppress(sqlite3.Error), closing(sqlite3.connect(_address(path, "ro"), uri=True)) as db:
            _check_format(path, format_of(db))


def format_of(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def is_outdated(db: sqlite3.Connection) -> bool:
    return format_of(db) < FORMAT


def _check_format(path: Path, found: int) -> None:
    if found > FORMAT:
        raise file_error(path, Text("this campaign comes from a newer Paravent (format {format})", format=found))


def _check_schema(path: Path, db: sqlite3.Connection) -> None:
    """Triggers, views, virtual tables and computed columns are programs, which a stranger's file must not run."""
    found = rows(db, "SELECT name, CAST(sql AS TEXT) FROM sqlite_master WHERE sql IS NOT NULL LIMIT ?", _MOST_TABLES)
    for name, sql in found:
        plain = sql.startswith(("CREATE TABLE ", "CREATE INDEX ", "CREATE UNIQUE INDEX ")) and _PLAIN.fullmatch(
            sql[:5000]
        )
        if not plain or len(sql) > 5000 or len(found) == _MOST_TABLES:
            cause = Text("it holds SQL code that Paravent never writes (“{name}”)", name=str(name)[:40])
            raise file_error(path, cause)


def _address(path: Path, mode: str) -> str:
    """SQLite wants a Windows share in the path of the address, not as its host."""
    place = path.absolute().as_uri().removeprefix("file://")
    return f"file://{'' if place.startswith('/') else '//'}{place}?mode={mode}"


def connect(path: Path, *, create: bool = False) -> sqlite3.Connection:
    connection = sqlite3.connect(_address(path, "rwc" if create else "rw"), uri=True, timeout=3, isolation_level=None)
    try:
        connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, _LARGEST_ROW)
        for setting in ("trusted_schema=OFF", "cell_size_check=ON", "synchronous=FULL", "checkpoint_fullfsync=ON"):
            connection.execute(f"PRAGMA {setting}")
    except BaseException:
        connection.close()
        raise
    return connection


def rows(db: sqlite3.Connection, query: str, *parameters: object, most: int = LARGEST_DOCUMENT) -> list[Any]:
    """Raises `sqlite3.DataError` rather than load a value of more than `most` bytes."""
    db.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, most)
    try:
        return db.execute(query, parameters).fetchall()
    finally:
        db.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, _LARGEST_ROW)


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    """Explicit, since Python's driver would begin none before a change of schema."""
    db.execute("BEGIN IMMEDIATE")
    try:
        yield
        db.execute("COMMIT")
    finally:
        if db.in_transaction:
            db.execute("ROLLBACK")


def error_code(error: BaseException) -> int:
    """SQLAlchemy wraps the driver's errors."""
    return int(getattr(getattr(error, "orig", error), "sqlite_errorcode", 0)) & 0xFF


def is_damage(error: BaseException) -> bool:
    return _CAUSES.get(error_code(error)) is DAMAGED


def cause_of(error: BaseException) -> Text:
    """An error without a code is the driver's own, as for text that is no longer UTF-8."""
    code = error_code(error)
    return _CAUSES.get(code) or (Text("{parts}", parts=[str(getattr(error, "orig", error))]) if code else DAMAGED)


@contextmanager
def worded_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except UnicodeEncodeError:
        raise file_error(path, Text("some of the text is not valid Unicode")) from None
    except UnicodeDecodeError:  # In SQLite's own message, which quotes a damaged schema.
        raise file_error(path, DAMAGED) from None
    except Exception as error:
        if not isinstance(getattr(error, "orig", error), sqlite3.Error):
            raise
        raise file_error(path, cause_of(error)) from None
