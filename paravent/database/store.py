"""One campaign file.

Reads are plain SQL. SQLAlchemy, which takes longer to load than the whole window to draw, is loaded with the writer:
neither the first frame nor a command that only reads waits for it.
"""

import json
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Self, TypeVar

from paravent.database.connection import DAMAGED, clear_the_way, connect, opened, worded_errors
from paravent.database.files import file_error, replacing
from paravent.database.history import Head, OpenRoll, Play, Step, unpack
from paravent.rules.core.entities import CAMPAIGN, Entity, Id, Summary
from paravent.rules.core.errors import Damaged
from paravent.rules.core.events import Event
from paravent.rules.core.records import BadValue, load
from paravent.rules.core.registry import load_entity
from paravent.rules.core.text import Text
from paravent.rules.core.world import Changes, World

if TYPE_CHECKING:
    from paravent.database.writer import Writer

T = TypeVar("T")
U = TypeVar("U")
Pictures = Mapping[str, bytes]
"""Picture files by digest."""
UNREADABLE = (BadValue, ValueError, KeyError, TypeError, RecursionError, zlib.error)
STEPS_AT_HAND = 20


class LogEntry(NamedTuple):
    step: int
    events: list[Event]


def digest(picture: bytes) -> str:
    return sha256(picture).hexdigest()


def _writer(file: sqlite3.Connection) -> "closing[Writer]":
    from paravent.database.writer import Writer

    return closing(Writer(file))


def create_campaign(path: Path, content: Iterable[Entity], images: Pictures | None = None) -> None:
    """The file appears whole or not at all. What it starts with cannot be undone."""
    if path.exists():
        raise file_error(path, Text("this file already exists"))
    with replacing(path) as scratch, worded_errors(path), closing(connect(scratch, create=True)) as file:
        clear_the_way(path)
        with _writer(file) as writer:
            writer.create(content, images or {})


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._revision = -1
        self._writing = False
        self._recent: dict[int, Step] = {}
        self._opened = ExitStack()
        self._db = self._opened.enter_context(opened(path))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Folds the write-ahead log back in, so that a closed campaign is one plain file."""
        if self._writing:
            self._writing = False
            with suppress(sqlite3.Error):
                self._db.execute("PRAGMA busy_timeout=0")
                self._db.execute("PRAGMA journal_mode=DELETE")
        self._opened.close()

    @cached_property
    def _writer(self) -> "Writer":
        return self._opened.enter_context(_writer(self._db))

    def prepare_to_write(self) -> None:
        """Loads the writer now rather than at the first command."""
        with worded_errors(self.path):
            _ = self._writer

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            with worded_errors(self.path):
                yield
        except UNREADABLE:
            raise file_error(self.path, DAMAGED) from None

    def _rows(self, query: str, *parameters: object) -> list[Any]:
        with worded_errors(self.path):
            return self._db.execute(query, parameters).fetchall()

    def _value(self, query: str, *parameters: object) -> Any:
        return next((row[0] for row in self._rows(query, *parameters)), None)

    def load(self) -> tuple[World, Head]:
        """Reads no document but the campaign's own: the rest is fetched when first needed."""
        self._recent = {}
        with self._reading():
            for revision, position, pending in self._rows("SELECT revision, position, pending FROM head"):
                rows = self._rows(
                    'SELECT id, kind, name, system, "group", party, portrait, player, owner, status FROM entities'
                )
                listed = [Summary._make((*row[:5], bool(row[5]), *row[6:])) for row in rows]
                campaign = self._fetch(CAMPAIGN)
                world = World([campaign] if campaign else [], listed, self._fetch)
                at = Head(int(position), _or_else(OpenRoll, pending, None) if pending else None)
                self._revision = int(revision)  # Last: a load that failed must not license a write.
                return world, at
        raise file_error(self.path, DAMAGED)

    def _fetch(self, id: Id) -> Entity | None:
        # As bytes, so that a document that is no longer UTF-8 is that entity's damage and not the whole file's.
        for kind, name, document in self._rows(
            "SELECT kind, name, CAST(document AS BLOB) FROM entities WHERE id=?", id
        ):
            try:
                entity = load_entity(kind, json.loads(document))
            except UNREADABLE as error:
                cause = error.reason if isinstance(error, BadValue) else Text("unreadable data")
                raise Damaged(Text("“{name}” is damaged and kept aside: {cause}", name=name, cause=cause)) from None
            entity.id = id
            return entity
        return None

    def changed_elsewhere(self) -> bool:
        return bool(self._value("SELECT revision FROM head") != self._revision)

    def write(
        self, to: Head, changes: Changes | None = None, step: Step | None = None, images: Pictures | None = None
    ) -> None:
        """Moves the head and the entities together. A new step replaces any that could have been redone."""
        with worded_errors(self.path):
            if not self._writing:  # Not on opening: a campaign that is only read stays the same to the byte.
                self._db.execute("PRAGMA journal_mode=WAL").close()
                self._writing = True
            if not self._writer.write(self._revision, to, changes or {}, step, images or {}):
                raise file_error(self.path, Text("another program has just changed this campaign; try again"))
        self._revision += 1
        if step:
            kept = range(to.position - STEPS_AT_HAND, to.position)
            self._recent = {number: old for number, old in self._recent.items() if number in kept} | {to.position: step}

    def title(self, number: int) -> Text | None:
        if step := self._recent.get(number):
            return step.title
        stored = self._value("SELECT title FROM steps WHERE number=?", number)
        return _or_else(Text, stored, Text("Change")) if stored else None

    def changes(self, number: int, side: Literal["before", "after"]) -> Changes:
        if step := self._recent.get(number):
            return step.before if side == "before" else step.after
        with self._reading():
            return unpack(self._value("SELECT changes FROM steps WHERE number=?", number) or b"", side)

    def plays(self, first: int, last: int) -> list[Play]:
        with self._reading():
            rows = self._rows("SELECT play FROM steps WHERE number BETWEEN ? AND ? ORDER BY number", first, last)
            return [load(Play, json.loads(play)) for (play,) in rows]

    def log(self, last: int, count: int, first: int = 1) -> list[LogEntry]:
        """The newest entries among steps `first` to `last`, newest first."""
        query = "SELECT number, events FROM steps WHERE events IS NOT NULL AND number BETWEEN ? AND ?"
        rows = self._rows(f"{query} ORDER BY number DESC LIMIT ?", first, last, count)
        lost = [Event(text=Text("unreadable data"))]
        return [LogEntry(number, _or_else(list[Event], events, lost)) for number, events in rows]

    def picture(self, key: str) -> bytes | None:
        data = self._value("SELECT data FROM pictures WHERE digest=?", key)
        return data if isinstance(data, bytes) else None

    def save_copy(self, path: Path) -> None:
        with replacing(path, [self.path]) as scratch, worded_errors(path):
            clear_the_way(path)
            self._db.execute("VACUUM INTO ?", (str(scratch),))


def _or_else(kind: type[T], stored: str, fallback: U) -> T | U:
    """Losing an unfinished roll, a title or a line of the log is better than not opening."""
    try:
        return load(kind, json.loads(stored))
    except UNREADABLE:
        return fallback
