"""Writes to a campaign file, through SQLAlchemy. Every write is one transaction."""

import sqlite3
from collections.abc import Iterable, Mapping

from sqlalchemy import StaticPool, bindparam, create_engine, delete, insert, update

from paravent.database import connection
from paravent.database.connection import APPLICATION_ID, transaction
from paravent.database.history import Head, Step, pack
from paravent.database.kept import TOO_LARGE, Kept
from paravent.database.limits import LARGEST_DOCUMENT, MOST_BYTES
from paravent.database.schema import entities, head, metadata, pictures, steps
from paravent.rules.core.entities import Entity, Id
from paravent.rules.core.errors import Refused
from paravent.rules.core.records import dumps
from paravent.rules.core.text import Text
from paravent.rules.core.world import Changes

_PUT_ENTITY = insert(entities).prefix_with("OR REPLACE")
_DROP_ENTITY = delete(entities).where(entities.c.id == bindparam("id"))
_PUT_PICTURE = insert(pictures).prefix_with("OR IGNORE")
_PUT_STEP = insert(steps)
_DROP_STEPS = delete(steps).where(steps.c.number >= bindparam("number"))
_MOVE_HEAD = update(head).where(head.c.revision == bindparam("expected"))


class Writer:
    def __init__(self, file: sqlite3.Connection) -> None:
        self._file = file
        # In autocommit mode: `transaction` begins and ends each one itself, around DDL too.
        engine = create_engine("sqlite://", creator=lambda: file, poolclass=StaticPool, isolation_level="AUTOCOMMIT")
        self._db = engine.connect()
        self._documents: dict[Id, tuple[Entity, str]] = {}

    def close(self) -> None:
        self._db.close()

    def create(self, content: Iterable[Entity], images: Mapping[str, bytes]) -> None:
        with transaction(self._file):
            self._file.execute(f"PRAGMA application_id={APPLICATION_ID}")
            self._file.execute(f"PRAGMA user_version={connection.FORMAT}")
            metadata.create_all(self._db, checkfirst=False)
            self._db.execute(insert(head), {"revision": 0, "position": 0})
            self._put({entity.id: entity for entity in content}, images)

    def write(self, revision: int, to: Head, changes: Changes, step: Step | None, images: Mapping[str, bytes]) -> bool:
        """False, with nothing written, if the file is no longer at `revision`."""
        with transaction(self._file):
            moved = {"revision": revision + 1, "position": to.position, "pending": to.roll and dumps(to.roll)}
            if not self._db.execute(_MOVE_HEAD, {**moved, "expected": revision}).rowcount:
                return False
            if step:
                row = {
                    "number": to.position,
                    "title": dumps(step.title),
                    "play": dumps(step.play),
                    "events": dumps(step.events) if step.events else None,
                    "changes": pack(step.before, step.after, self._document),
                }
                self._db.execute(_DROP_STEPS, {"number": to.position})
                self._db.execute(_PUT_STEP, row)
            self._put(changes, images)
        return True

    def _put(self, changes: Changes, images: Mapping[str, bytes]) -> None:
        if any(len(data) > MOST_BYTES for data in images.values()):
            raise Refused(Text("this picture has too many pixels"))
        kept = [
            each.summary()._asdict() | {"document": each.document if isinstance(each, Kept) else self._document(each)}
            for each in changes.values()
            if each
        ]
        dropped = [{"id": id} for id, entity in changes.items() if entity is None]
        new_pictures = [{"digest": key, "data": data} for key, data in images.items()]
        for statement, rows in ((_PUT_ENTITY, kept), (_DROP_ENTITY, dropped), (_PUT_PICTURE, new_pictures)):
            if rows:
                self._db.execute(statement, rows)

    def _document(self, entity: Entity | None) -> str:
        """A document goes in its row, in its step and, as the state before, in the next: it is encoded once."""
        if entity is None:
            return "null"
        known = self._documents.get(entity.id)
        if not known or known[0] is not entity:
            document = dumps(entity)
            if len(document) > LARGEST_DOCUMENT // 4 and len(document.encode()) > LARGEST_DOCUMENT:
                raise Refused(Text("“{name}” would go past a limit: {cause}", name=entity.name, cause=TOO_LARGE))
            known = self._documents[entity.id] = entity, document
        return known[1]
