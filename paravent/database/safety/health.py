"""Whether an open campaign's file can still be trusted with a command."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from paravent.database.file.connection import DAMAGED, cause_of, error_code, worded_errors
from paravent.database.file.files import file_error
from paravent.database.file.identity import inode_of
from paravent.rules.core.words.text import Text

GONE = Text("the file was moved, replaced or deleted, or its disk is gone")
_DISK = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN)


class Health:
    def __init__(self, path: Path) -> None:
        self._path, self._real = path, Path(os.path.realpath(path))
        self._seen: tuple[int, ...] = ()
        self._seen = self._found()
        self.replaced = False
        """What now lies under its name is another file, or a copy that lacks some of its writes."""
        self.damaged = False
        """Nothing more is written to a file whose pages are damaged."""
        self.read_only: Text | None = None
        """Why it may only be read, if its owner says so."""
        self.failure: Text | None = None
        """What the disk last said, until a write succeeds."""
        self.failures = 0
        self.on_change: Callable[[], object] = lambda: None

    def _found(self) -> tuple[int, ...]:
        """Which file it is, in two numbers, then its size and date."""
        try:
            status = self._real.stat()
        except OSError:
            return ()
        inode = status.st_dev, status.st_ino
        if self._seen and inode != self._seen[:2] and not inode_of(self._real):  # Its size and date must do.
            return *self._seen[:2], status.st_size, status.st_mtime_ns
        return *inode, status.st_size, status.st_mtime_ns

    def is_same_file(self) -> bool:
        """On POSIX, writing to a file that has been deleted or replaced succeeds, and is lost."""
        return self._found()[:2] == self._seen[:2]

    def is_in_place(self) -> bool:
        return self.is_same_file() and not self.replaced

    def was_touched(self) -> bool:
        """By somebody else, since it was last accepted."""
        return self._found() not in (self._seen, ())

    @contextmanager
    def accepting(self) -> Iterator[None]:
        """Unless it raises, the file as it was at the start is the campaign."""
        found = self._found()
        yield
        self._seen = found

    def _fail(self, cause: Text) -> None:
        self.failure = cause
        self.failures += 1
        self.on_change()

    @contextmanager
    def watching(self) -> Iterator[None]:
        if self.replaced and self.is_same_file():  # What could be read is another file's.
            raise file_error(self._path, GONE)
        with worded_errors(self._path):
            try:
                yield
            except Exception as error:
                if (code := error_code(error)) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                    self.damaged = True
                    self._fail(DAMAGED)
                elif code in _DISK:
                    self._fail(cause_of(error))
                raise

    @contextmanager
    def writing(self) -> Iterator[None]:
        if self.read_only:
            raise file_error(self._path, self.read_only)
        if cause := DAMAGED if self.damaged else None if self.is_in_place() else GONE:
            self._fail(cause)
            raise file_error(self._path, cause)
        with self.watching():
            try:
                yield
            finally:
                if (found := self._found())[:2] == self._seen[:2]:
                    self._seen = found
        if self.failure:
            self.failure = None
            self.on_change()
