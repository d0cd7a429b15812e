"""One campaign file.

Reads are plain SQL. SQLAlchemy, which takes longer to load than the whole window to draw, is loaded with the writer:
neither the first frame nor a command that only reads waits for it.
"""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Self, TypeVar

from paravent.database.connection import (
    DAMAGED,
    clear_the_way,
    connect,
    drop_idle_journal,
    is_damage,
    is_outdated,
    opened,
    rows,
    worded_errors,
)
from paravent.database.files import file_error, replacing
from paravent.database.health import Health
from paravent.database.history import Head, Play, Step, pack, read_roll, unpack
from paravent.database.kept import TOO_LARGE, UNREADABLE, damage, read_document
from paravent.database.limits import LARGEST_DOCUMENT, LARGEST_STEP, MOST_BYTES, MOST_ENTITIES, MOST_PIXELS
from paravent.rules.core.entities import CAMPAIGN, Campaign, Entity, Id, Summary
from paravent.rules.core.errors import Damaged
from paravent.rules.core.events import Event
from paravent.rules.core.records import dumps, load
from paravent.rules.core.text import Text
from paravent.rules.core.world import Changes, World

if TYPE_CHECKING:
    from paravent.database.writer import Writer

T = TypeVar("T")
U = TypeVar("U")
Pictures = Mapping[str, bytes]
"""Picture files by digest."""
STEPS_AT_HAND = 20
_LONGEST_COLUMN = 2000
_WORDS = ("kind", "name", "system", '"group"', "portrait", "player", "status")
_LISTING = (
    "SELECT CAST(id AS INTEGER), {}, {}, {}, {}, party IS 1, {}, {}, CAST(owner AS INTEGER), {} FROM entities LIMIT ?"
)
_REVISION = "SELECT revision FROM head LIMIT 1"
_PNG, _JPEG = b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff"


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
    with replacing(path, fresh=True) as scratch, worded_errors(path), closing(connect(scratch, create=True)) as file:
        clear_the_way(path)
        with _writer(file) as writer:
            writer.create(content, images or {})
    from paravent.database.shelves import set_aside

    set_aside(path)


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.mended: Text | None = None
        """What had to be made up for the campaign to open."""
        self._revision = -1
        self._writing = self._written_elsewhere = False
        self._recent: dict[int, Step] = {}
        with ExitStack() as stack:
            self._db = stack.enter_context(opened(path))
            self.health = Health(path)
            with worded_errors(path):
                if is_outdated(self._db):
                    from paravent.database.migrations import upgrade

                    upgrade(path, self._db)
            self._opened = stack.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Folds the write-ahead log back in, so that a closed campaign is one plain file."""
        if (self._writing or self._written_elsewhere or self.health.had_journal) and not self.health.damaged:
            with suppress(sqlite3.Error):
                self._db.execute("PRAGMA busy_timeout=0")
                # By itself, SQLite would not fold the log into a file that has been renamed.
                self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
                if self.health.is_in_place():
                    self._db.execute("PRAGMA journal_mode=DELETE")
                    drop_idle_journal(self.path, self._db)
        self._writing = False
        self._opened.close()

    def fold(self) -> None:
        """Brings the file itself up to date, for whoever copies it while it is open."""
        if (self._writing or self._written_elsewhere) and not self.health.damaged:
            with suppress(sqlite3.Error):
                ((patience,),) = self._db.execute("PRAGMA busy_timeout")
                self._db.execute("PRAGMA busy_timeout=0")
                try:  # The log is emptied: after a crash, SQLite would replay it into any file put under that name.
                    self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
                finally:
                    self._db.execute(f"PRAGMA busy_timeout={patience:d}")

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
            yield
        except UNREADABLE:
            raise file_error(self.path, DAMAGED) from None

    def rows(self, query: str, *parameters: object, most: int = LARGEST_DOCUMENT) -> list[Any]:
        with self.health.watching():
            return rows(self._db, query, *parameters, most=most)

    def _value(self, query: str, *parameters: object, most: int = LARGEST_DOCUMENT) -> Any:
        return next((row[0] for row in self.rows(query, *parameters, most=most)), None)

    def load(self) -> tuple[World, Head]:
        """Reads no document but the campaign's own: the rest is fetched when first needed."""
        self._recent = {}
        with self._reading():
            for revision, position, pending in self.rows(
                "SELECT revision, position, CAST(pending AS BLOB) FROM head LIMIT 1"
            ):
                at, listed = Head(load(int, position), read_roll(pending) if pending else None), self._listed()
                world = World([self._campaign(listed, at.position)], listed, self.fetch)
                self._revision = int(revision)  # Last: a load that failed must not license a write.
                return world, at
        raise file_error(self.path, DAMAGED)

    def _listed(self) -> list[Summary]:
        words = [f"CAST(ifnull({name}, '') AS TEXT)" for name in _WORDS]
        with self.health.watching():
            try:
                found = rows(self._db, _LISTING.format(*words), MOST_ENTITIES + 1, most=_LONGEST_COLUMN)
            except (sqlite3.DataError, sqlite3.OperationalError):  # One endless or garbled name must not hide the rest.
                query = _LISTING.format(*(f"substr({word}, 1, {_LONGEST_COLUMN // 4})" for word in words))
                self._db.text_factory = lambda data: data.decode(errors="replace")
                found = rows(self._db, query, MOST_ENTITIES + 1)
        if len(found) > MOST_ENTITIES:
            raise file_error(self.path, Text("it holds more than {most} characters and encounters", most=MOST_ENTITIES))
        return [Summary._make((*row[:5], bool(row[5]), *row[6:])) for row in found]

    def _campaign(self, listed: list[Summary], position: int) -> Campaign:
        with suppress(Damaged):
            if isinstance(campaign := self.fetch(CAMPAIGN), Campaign):
                return campaign
        from paravent.database.recovery import stand_in_campaign

        campaign, self.mended = stand_in_campaign(self, listed, position)
        return campaign

    def document(self, id: Id) -> bytes:
        query = "SELECT CAST(document AS BLOB) FROM entities WHERE id=?"
        return self._value(query, id, most=LARGEST_STEP // 2) or b""

    def fetch(self, id: Id) -> Entity | None:
        # As bytes, so that a document that is no longer UTF-8 is that entity's damage and not the whole file's.
        words = "CAST(kind AS TEXT), substr(CAST(name AS TEXT), 1, 200)"
        with self.health.watching():
            try:
                found = rows(self._db, f"SELECT {words}, CAST(document AS BLOB) FROM entities WHERE id=?", id)
            except sqlite3.DataError:
                name = rows(self._db, f"SELECT {words} FROM entities WHERE id=?", id)[0][1]
                raise damage(name, TOO_LARGE) from None
        return next((read_document(id, kind, name, document or b"") for kind, name, document in found), None)

    @property
    def revision(self) -> int:
        return self._revision

    def changed_elsewhere(self) -> bool:
        if self.health.was_touched() and self.health.is_in_place():
            self.health.overwritten = self._reads_differently()
        if self.health.overwritten:
            return False
        changed = bool(self._value(_REVISION) != self._revision)
        self._written_elsewhere |= changed
        return changed

    def _reads_differently(self) -> bool:
        """With a write-ahead log, SQLite trusts the pages that it remembers, and would write them into another file."""
        try:
            remembered = rows(self._db, _REVISION)
            with closing(connect(self.path)) as afresh:
                return rows(afresh, _REVISION) != remembered == rows(self._db, _REVISION)
        except sqlite3.Error as error:
            return is_damage(error)

    def write(
        self, to: Head, changes: Changes | None = None, step: Step | None = None, images: Pictures | None = None
    ) -> None:
        """Moves the head and the entities together. A new step replaces any that could have been redone."""
        with self.health.writing():
            if not self._writing:  # Not on opening: a campaign that is only read stays the same to the byte.
                self._db.execute("PRAGMA journal_mode=WAL").close()
                self._writing = True
            if not self._writer.write(self._revision, to, changes or {}, step, images or {}):
                raise file_error(self.path, Text("another program has just changed this campaign; try again"))
        self._revision += 1
        if step:
            kept = range(to.position - STEPS_AT_HAND, to.position)
            self._recent = {number: old for number, old in self._recent.items() if number in kept} | {to.position: step}

    def recent_rows(self, number: int) -> list[tuple[bytes, bytes, bytes | None, bytes]]:
        """A step as it was stored, if memory still has it."""
        if not (step := self._recent.get(number)):
            return []
        title, play, events = (dumps(part).encode() for part in (step.title, step.play, step.events))
        return [(title, play, events if step.events else None, pack(step.before, step.after))]

    def title(self, number: int) -> Text | None:
        """None for a step that does not exist, or was trimmed."""
        if step := self._recent.get(number):
            return step.title
        stored = self._value("SELECT CAST(title AS BLOB) FROM steps WHERE number=?", number)
        return _or_else(Text, stored, Text("Change")) if stored else None

    def changes(self, number: int, side: Literal["before", "after"], only: Id | None = None) -> Changes:
        if step := self._recent.get(number):
            return step.before if side == "before" else step.after
        with self._reading():
            packed = self._value("SELECT changes FROM steps WHERE number=?", number, most=LARGEST_STEP)
            return unpack(packed or b"", side, only)

    def plays(self, first: int, last: int) -> list[Play]:
        with self._reading():
            query = "SELECT play FROM steps WHERE number BETWEEN ? AND ? ORDER BY number"
            return [load(Play, json.loads(play)) for (play,) in self.rows(query, first, last, most=LARGEST_STEP)]

    def log(self, last: int, count: int, first: int = 1) -> list[LogEntry]:
        """The newest entries among steps `first` to `last`, newest first."""
        query = "SELECT number, CAST(events AS BLOB) FROM steps WHERE events IS NOT NULL AND number BETWEEN ? AND ?"
        found = self.rows(f"{query} ORDER BY number DESC LIMIT ?", first, last, count)
        lost = [Event(text=Text("unreadable data"))]
        return [LogEntry(number, _or_else(list[Event], events, lost)) for number, events in found]

    def picture(self, key: str) -> bytes | None:
        """Only what Paravent itself stores: a decoder given SVG or PostScript could read other files, or run code."""
        data = self._value(
            "SELECT data FROM pictures WHERE digest=? AND length(data) <= ?", key, MOST_BYTES, most=MOST_BYTES
        )
        if not isinstance(data, bytes) or not data.startswith((_PNG, _JPEG)):
            return None
        too_many = data.startswith(_PNG) and int.from_bytes(data[16:20]) * int.from_bytes(data[20:24]) > MOST_PIXELS
        return None if too_many else data

    def save_copy(self, path: Path) -> None:
        with replacing(path, [self.path]) as scratch, worded_errors(path):
            clear_the_way(path)
            self._db.execute("VACUUM INTO ?", (str(scratch),))


def _or_else(kind: type[T], stored: bytes, fallback: U) -> T | U:
    """Losing a title or a line of the log is better than not opening."""
    try:
        return load(kind, json.loads(stored))
    except UNREADABLE:
        return fallback
