"""One campaign file. Every write is one transaction."""

import json
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeVar

from sqlalchemy import Connection, LargeBinary, bindparam, cast, delete, insert, select, update

from paravent.database.connection import DAMAGED, clear_the_way, connect, opened, transaction, worded_errors
from paravent.database.files import file_error, replacing
from paravent.database.history import OpenRoll, Play, Step, pack, unpack
from paravent.database.schema import APPLICATION_ID, FORMAT, entities, head, metadata, pictures, steps
from paravent.rules.core.entities import CAMPAIGN, Entity, Id, Summary
from paravent.rules.core.errors import Damaged, Refused
from paravent.rules.core.events import Event
from paravent.rules.core.records import BadValue, dumps, load
from paravent.rules.core.registry import load_entity
from paravent.rules.core.text import Text
from paravent.rules.core.world import Changes, World

T = TypeVar("T")
U = TypeVar("U")
Pictures = Mapping[str, bytes]
"""Picture files by digest."""
UNREADABLE = (BadValue, ValueError, KeyError, TypeError, RecursionError, zlib.error)

# As bytes, so that a document that is no longer UTF-8 is that entity's damage and not the whole file's.
_BYTES = cast(entities.c.document, LargeBinary).label("document")
_PUT_ENTITY = insert(entities).prefix_with("OR REPLACE")
_DROP_ENTITY = delete(entities).where(entities.c.id == bindparam("id"))
_GET_ENTITY = select(entities.c.kind, entities.c.name, _BYTES).where(entities.c.id == bindparam("id"))
_PUT_STEP = insert(steps)
_DROP_STEPS = delete(steps).where(steps.c.number >= bindparam("number"))
_GET_TITLE = select(steps.c.title).where(steps.c.number == bindparam("number"))
_GET_REVISION = select(head.c.revision)
_MOVE_HEAD = update(head).where(head.c.revision == bindparam("expected"))


class Head(NamedTuple):
    position: int
    """The number of the last step done. Those above it can be redone."""
    roll: OpenRoll | None


class LogEntry(NamedTuple):
    step: int
    events: list[Event]


def digest(picture: bytes) -> str:
    return sha256(picture).hexdigest()


def _put(connection: Connection, changes: Changes, images: Pictures, written: Callable[[Entity], str] = dumps) -> None:
    if kept := [entity.summary()._asdict() | {"document": written(entity)} for entity in changes.values() if entity]:
        connection.execute(_PUT_ENTITY, kept)
    if dropped := [{"id": id} for id, entity in changes.items() if entity is None]:
        connection.execute(_DROP_ENTITY, dropped)
    if images:
        rows = [{"digest": key, "data": data} for key, data in images.items()]
        connection.execute(insert(pictures).prefix_with("OR IGNORE"), rows)


def create_campaign(path: Path, content: Iterable[Entity], images: Pictures | None = None) -> None:
    """The file appears whole or not at all. What it starts with cannot be undone."""
    if path.exists():
        raise file_error(path, Text("this file already exists"))
    with replacing(path) as scratch, worded_errors(path), connect(scratch, create=True) as db, transaction(db):
        clear_the_way(path)
        db.exec_driver_sql(f"PRAGMA application_id={APPLICATION_ID}")
        db.exec_driver_sql(f"PRAGMA user_version={FORMAT}")
        metadata.create_all(db, checkfirst=False)
        db.execute(insert(head), {"revision": 0, "position": 0})
        _put(db, {entity.id: entity for entity in content}, images or {})


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._revision = -1
        self._writing = False
        self._documents: dict[Id, tuple[Entity, str]] = {}
        self._opened = ExitStack()
        self._db = self._opened.enter_context(opened(path))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Folds the write-ahead log back in, so that a closed campaign is one plain file."""
        if self._writing and not self._db.closed:
            with suppress(Refused), worded_errors(self.path):
                self._db.exec_driver_sql("PRAGMA busy_timeout=0")
                self._db.exec_driver_sql("PRAGMA journal_mode=DELETE")
        self._opened.close()

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            with worded_errors(self.path):
                yield
        except UNREADABLE:
            raise file_error(self.path, DAMAGED) from None

    def load(self) -> tuple[World, Head]:
        """Reads no document but the campaign's own: the rest is fetched when first needed."""
        with self._reading():
            for revision, position, pending in self._db.execute(select(head)).all():
                listed = self._db.execute(select(*(entities.c[name] for name in Summary._fields))).all()
                campaign = self._fetch(CAMPAIGN)
                world = World([campaign] if campaign else [], map(Summary._make, listed), self._fetch)
                at = Head(int(position), _or_else(OpenRoll, pending, None) if pending else None)
                self._revision = int(revision)  # Last: a load that failed must not license a write.
                return world, at
        raise file_error(self.path, DAMAGED)

    def _fetch(self, id: Id) -> Entity | None:
        with worded_errors(self.path):
            row = self._db.execute(_GET_ENTITY, {"id": id}).first()
        try:
            return replace(load_entity(row.kind, json.loads(row.document)), id=id) if row else None
        except UNREADABLE as error:
            cause = error.reason if isinstance(error, BadValue) else Text("unreadable data")
            problem = Text("“{name}” is damaged and kept aside: {cause}", name=row.name if row else "", cause=cause)
            raise Damaged(problem) from None

    def _written(self, entity: Entity | None) -> str:
        """A document goes in its row, in its step and, as the state before, in the next: it is encoded once."""
        if entity is None:
            return "null"
        known = self._documents.get(entity.id)
        if known and known[0] is entity:
            return known[1]
        self._documents[entity.id] = entity, dumps(entity)
        return self._documents[entity.id][1]

    def changed_elsewhere(self) -> bool:
        with self._reading():
            return self._db.execute(_GET_REVISION).scalar() != self._revision

    def write(
        self, to: Head, changes: Changes | None = None, step: Step | None = None, images: Pictures | None = None
    ) -> None:
        """Moves the head and the entities together. A new step replaces any that could have been redone."""
        with worded_errors(self.path):
            if not self._writing:  # Not on opening: a campaign that is only read stays the same to the byte.
                self._db.exec_driver_sql("PRAGMA journal_mode=WAL")
                self._writing = True
            with transaction(self._db):
                moved = {"revision": self._revision + 1, "position": to.position, "pending": to.roll and dumps(to.roll)}
                if not self._db.execute(_MOVE_HEAD, {**moved, "expected": self._revision}).rowcount:
                    raise file_error(self.path, Text("another program has just changed this campaign; try again"))
                if step:
                    self._db.execute(_DROP_STEPS, {"number": to.position})
                    self._db.execute(_PUT_STEP, _step_row(to.position, step, self._written))
                _put(self._db, changes or {}, images or {}, self._written)
        self._revision += 1

    def title(self, number: int) -> Text | None:
        with self._reading():
            stored = self._db.execute(_GET_TITLE, {"number": number}).scalar()
        return _or_else(Text, stored, Text("Change")) if stored else None

    def changes(self, number: int, side: str) -> Changes:
        with self._reading():
            return unpack(
                self._db.execute(select(steps.c.changes).where(steps.c.number == number)).scalar() or b"", side
            )

    def plays(self, first: int, last: int) -> list[Play]:
        with self._reading():
            query = select(steps.c.play).where(steps.c.number.between(first, last)).order_by(steps.c.number)
            return [load(Play, json.loads(play)) for play in self._db.scalars(query)]

    def log(self, last: int, count: int, first: int = 1) -> list[LogEntry]:
        """The newest entries among steps `first` to `last`, newest first."""
        logged = steps.c.events.is_not(None) & steps.c.number.between(first, last)
        query = select(steps.c.number, steps.c.events).where(logged).order_by(steps.c.number.desc()).limit(count)
        with self._reading():
            lost = [Event(text=Text("unreadable data"))]
            return [LogEntry(number, _or_else(list[Event], events, lost)) for number, events in self._db.execute(query)]

    def picture(self, key: str) -> bytes | None:
        with self._reading():
            data: bytes | None = self._db.execute(select(pictures.c.data).where(pictures.c.digest == key)).scalar()
            return data

    def save_copy(self, path: Path) -> None:
        with replacing(path, [self.path]) as scratch, worded_errors(path):
            clear_the_way(path)
            self._db.exec_driver_sql("VACUUM INTO ?", (str(scratch),))


def _or_else(kind: type[T], stored: str, fallback: U) -> T | U:
    """Losing an unfinished roll, a title or a line of the log is better than not opening."""
    try:
        return load(kind, json.loads(stored))
    except UNREADABLE:
        return fallback


def _step_row(number: int, step: Step, written: Callable[[Entity | None], str]) -> dict[str, Any]:
    return {
        "number": number,
        "title": dumps(step.title),
        "play": dumps(step.play),
        "events": dumps(step.events) if step.events else None,
        "changes": pack(step.before, step.after, written),
    }
