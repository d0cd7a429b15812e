"""Opening a campaign file: what is checked first, and how SQLite's errors are worded."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from paravent.database.files import IN_USE, file_error, is_open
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
}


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
    if not is_open(path):
        check_header(path)
    with worded_errors(path):
        connection = connect(path)
    IN_USE[identity] += 1
    try:
        yield connection
    finally:
        connection.close()
        IN_USE[identity] -= 1


def journals(path: Path) -> list[Path]:
    """The files beside a campaign that hold part of it while it is open, or after a crash."""
    return [found for suffix in ("-wal", "-journal") if (found := Path(f"{path.resolve()}{suffix}")).exists()]


def clear_the_way(path: Path) -> None:
    """Before a campaign is written at `path`: SQLite would replay another campaign's journal into it."""
    for journal in journals(path):
        if path.exists():
            raise file_error(path, Text("this campaign is open, or was not closed properly"))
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
    if number(60) > FORMAT:
        raise file_error(path, Text("this campaign comes from a newer Paravent (format {format})", format=number(60)))


def connect(path: Path, *, create: bool = False) -> sqlite3.Connection:
    address = f"{path.absolute().as_uri()}?mode={'rwc' if create else 'rw'}"
    connection = sqlite3.connect(address, uri=True, timeout=3, isolation_level=None)
    try:
        connection.execute("PRAGMA trusted_schema=OFF")
        connection.execute("PRAGMA synchronous=FULL")
    except sqlite3.Error:
        connection.close()
        raise
    return connection


@contextmanager
def worded_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except UnicodeEncodeError:
        raise file_error(path, Text("some of the text is not valid Unicode")) from None
    except Exception as error:
        cause = getattr(error, "orig", error)  # SQLAlchemy wraps the driver's errors.
        if not isinstance(cause, sqlite3.Error):
            raise
        raise file_error(path, _CAUSES.get(getattr(cause, "sqlite_errorcode", 0) & 0xFF) or str(cause)) from None
