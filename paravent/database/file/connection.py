"""A connection to a campaign file: what is checked first, and how SQLite's errors are worded."""

import os
import re
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any

from sqlalchemy import Executable, NullPool, String, cast, column, create_engine, select, table

from paravent.database.file.files import OPEN_OR_CRASHED, Closing, file_error
from paravent.database.file.limits import LARGEST_DOCUMENT, LARGEST_STEP
from paravent.database.file.locks import IN_A_WINDOW, Lock
from paravent.database.file.schema import checksum
from paravent.database.file.stopping import may_stop
from paravent.rules.core.words.text import Text

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"PRVT", "big")
SUFFIX = ".paravent"
SQLITE_MAGIC = b"SQLite format 3\0"
HEADER_SIZE = 100
PATIENCE_MS = 3000
DAMAGED = Text("this campaign is damaged")
BUSY = Text("another program is writing to it")
_CAUSES = {
    sqlite3.SQLITE_FULL: Text("the disk is full"),
    sqlite3.SQLITE_READONLY: Text("it is read-only"),
    sqlite3.SQLITE_BUSY: BUSY,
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
_CATALOGUE = table("sqlite_master", column("name"), column("sql"))
_DEFINITIONS = select(_CATALOGUE.c.name, cast(_CATALOGUE.c.sql, String)).where(_CATALOGUE.c.sql.is_not(None))
_SITTINGS = _DEFINITIONS.where(_CATALOGUE.c.name == "sittings")
_DRIVER: ContextVar[sqlite3.Connection] = ContextVar("driver")
_ENGINE = create_engine("sqlite://", creator=lambda: _DRIVER.get(), poolclass=NullPool, isolation_level="AUTOCOMMIT")
"""One for all files, so that a statement is compiled once. `Database.transaction` begins and ends each transaction."""
Values = Mapping[str, Any] | Sequence[Mapping[str, Any]] | None


class Database(Closing):
    """An unchecked connection. A campaign is opened with `opening.opened`."""

    def __init__(self, path: Path, mode: str = "rw") -> None:
        self.driver = sqlite3.connect(
            _address(path, mode), timeout=PATIENCE_MS / 1000, uri=True, check_same_thread=False
        )
        self.driver.create_function("checksum", -1, checksum, deterministic=True)
        _DRIVER.set(self.driver)
        self.connection = _ENGINE.connect()
        self.is_read_only = mode.startswith("ro")
        self._has_checksums = False
        try:
            for setting in ("trusted_schema=OFF", "cell_size_check=ON", "synchronous=EXTRA", "fullfsync=ON"):
                self.execute(f"PRAGMA {setting}")
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self.connection.close()

    def execute(self, statement: Executable | str, values: Values = None, most: int = _LARGEST_ROW) -> Sequence[Any]:
        """Gives the rows. A plain string is for what only SQLite says, such as a pragma.

        Raises `DataError` rather than load a value of more than `most` bytes.
        """
        self.driver.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, most)
        if isinstance(statement, str):
            result = self.connection.exec_driver_sql(statement)
        else:
            may_stop()
            result = self.connection.execute(statement, values)
        return result.all() if result.returns_rows else []

    def value(self, statement: Executable | str, values: Values = None, most: int = LARGEST_DOCUMENT) -> Any:
        return next((row[0] for row in self.execute(statement, values, most)), None)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self.execute("BEGIN IMMEDIATE")
        try:
            yield
            self.execute("COMMIT")
        finally:
            if self.driver.in_transaction:
                self.execute("ROLLBACK")

    def copy_to(self, path: Path) -> None:
        """Without the free pages."""
        self.driver.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, _LARGEST_ROW)
        self.connection.exec_driver_sql("VACUUM INTO ?", (str(path),))

    @property
    def has_checksums(self) -> bool:
        """The first release wrote neither their columns nor the table of sittings. The next write adds both."""
        self._has_checksums = self._has_checksums or bool(self.execute(_SITTINGS))
        return self._has_checksums

    @property
    def format(self) -> int:
        return int(self.value("PRAGMA user_version"))

    @property
    def is_outdated(self) -> bool:
        return self.format < FORMAT

    @property
    def has_write_ahead_log(self) -> bool:
        return bool(self.value("PRAGMA journal_mode") == "wal")


def journals(path: Path) -> list[Path]:
    """The files beside a campaign that hold part of it during a write, or after a crash."""
    real = os.path.realpath(path)
    names = (real + suffix for suffix in ("-wal", "-journal"))
    return [Path(name) for name in names if os.path.lexists(name)]  # Windows denies access to one being deleted.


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
    check_format(path, number(60))


def check_format(path: Path, found: int) -> None:
    if found > FORMAT:
        raise file_error(path, Text("this campaign comes from a newer Paravent (format {format})", format=found))


def check_schema(path: Path, db: Database) -> None:
    """Triggers, views, virtual tables and computed columns are programs, which a stranger's file must not run."""
    found = db.execute(_DEFINITIONS.limit(_MOST_TABLES), most=LARGEST_DOCUMENT)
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


def error_code(error: BaseException) -> int:
    """SQLAlchemy wraps the driver's errors."""
    return int(getattr(getattr(error, "orig", error), "sqlite_errorcode", 0)) & 0xFF


def is_damage(error: BaseException) -> bool:
    return _CAUSES.get(error_code(error)) is DAMAGED


def is_from_sqlite(error: BaseException) -> bool:
    return isinstance(getattr(error, "orig", error), sqlite3.Error)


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
        if not is_from_sqlite(error):
            raise
        raise file_error(path, cause_of(error)) from None
