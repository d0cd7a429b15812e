"""Looking for damage in a campaign: its pages, its documents, its history and its pictures."""

import json
import sqlite3
from collections.abc import Callable, Iterator
from hashlib import sha256
from typing import Any

from paravent.database.connection import cause_of, is_damage, rows
from paravent.database.history import Play, inflate, read_roll, unpack
from paravent.database.kept import TOO_LARGE, UNREADABLE, Kept, damage, is_known, read_document
from paravent.database.limits import LARGEST_DOCUMENT, LARGEST_STEP, MOST_BYTES
from paravent.rules.core.entities import CAMPAIGN, Entity, Id
from paravent.rules.core.errors import Damaged
from paravent.rules.core.events import Event
from paravent.rules.core.records import load
from paravent.rules.core.text import Text

BROKEN_PAGES = Text("the file’s structure is damaged")
STEPS_READ_WHOLE = 50
"""By a thorough look. The states in other steps are verified by their checksum alone."""
_QUICKLY_READ = 100_000
"""Python parses a text without letting any other thread run, and a large import is megabytes of it."""
STEP_ROW = (
    "SELECT CAST(title AS BLOB), CAST(play AS BLOB), CAST(events AS BLOB), CAST(changes AS BLOB) "
    "FROM steps WHERE number=?"
)


def has_sound_pages(db: sqlite3.Connection) -> bool:
    try:
        return db.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
    except sqlite3.Error as error:
        if is_damage(error):
            return False
        raise


def step_is_sound(title: bytes, play: bytes, events: bytes | None, changes: bytes, whole: bool = False) -> bool:
    try:
        load(list[Event], json.loads(events or b"[]"))
        if title or play or changes:  # Or else it was trimmed, and only its log lines are left.
            load(Text, json.loads(title))
            if whole or len(play) < _QUICKLY_READ:
                load(Play, json.loads(play))
            inflate(changes)
            for side in ("before", "after") if whole else ():
                unpack(changes, side)
    except UNREADABLE:
        return False
    return True


class Inspector:
    """Remembers what it has found sound, so that a second look only reads what is new.

    `pause` is called before each piece of work: a thread uses it to make way for the window, or to stop.
    """

    def __init__(self, pause: Callable[[], object] = lambda: None, thorough: bool = False) -> None:
        self.pause, self._thorough = pause, thorough
        self._sound: set[int] = set()
        self._sound_before: set[int] = set()

    def problems(self, db: sqlite3.Connection) -> Iterator[Text]:
        if not has_sound_pages(db):
            yield BROKEN_PAGES
            return
        self._sound_before, self._sound = self._sound, set()
        try:
            yield from self._documents(db)
            yield from self._history(db)
            yield from self._pictures(db)
        except sqlite3.Error as error:
            if not is_damage(error) and not isinstance(error, sqlite3.DataError):
                raise
            yield cause_of(error)

    def _passes(self, row: tuple[Any, ...], test: Callable[..., object]) -> bool:
        if (key := hash(row)) not in self._sound_before:
            self.pause()
            if not test(*row):
                return False
        self._sound.add(key)
        return True

    def _documents(self, db: sqlite3.Connection) -> Iterator[Text]:
        listed = rows(db, "SELECT id, CAST(kind AS BLOB), substr(CAST(name AS BLOB), 1, 200) FROM entities")
        if (CAMPAIGN, b"campaign") not in (row[:2] for row in listed):
            yield Text("the campaign’s own settings are missing")
        for id, *words in listed:
            kind, name = ((word or b"").decode(errors="replace") for word in words)
            try:
                self._passes((id, kind, name, _document(db, id, name)), read_document)
            except Damaged as error:
                if is_known(kind):
                    yield error.reason

    def _history(self, db: sqlite3.Connection) -> Iterator[Text]:
        heads = rows(db, "SELECT revision, position, CAST(pending AS BLOB) FROM head LIMIT 2")
        if len(heads) != 1 or not all(isinstance(number, int) and number >= 0 for number in heads[0][:2]):
            yield Text("the place in the history is lost")
            return
        _, position, pending = heads[0]
        if pending and not read_roll(pending):
            yield Text("the open roll is damaged")
        expected = None
        for (number,) in rows(db, "SELECT number FROM steps ORDER BY number"):
            (step,) = rows(db, STEP_ROW, number, most=LARGEST_STEP)
            if expected not in (None, number) or (expected is None and number > position + 1):
                yield Text("step {number} of the history is missing", number=expected or position + 1)
            if not self._passes((*step, self._thorough and abs(number - position) < STEPS_READ_WHOLE), step_is_sound):
                yield Text("step {number} of the history is damaged", number=number)
            expected = number + 1 if step[0] or number > position else None
        if expected is not None and expected <= position:
            yield Text("step {number} of the history is missing", number=expected)

    def _pictures(self, db: sqlite3.Connection) -> Iterator[Text]:
        for (row,) in rows(db, "SELECT rowid FROM pictures"):
            query = "SELECT CAST(digest AS BLOB), CAST(data AS BLOB) FROM pictures WHERE rowid=?"
            ((key, data),) = rows(db, query, row, most=MOST_BYTES)
            self.pause()
            if sha256(data or b"").hexdigest().encode() != key:
                yield Text("a picture is damaged")


def _document(db: sqlite3.Connection, id: Id, name: str) -> bytes:
    try:
        found = rows(db, "SELECT CAST(document AS BLOB) FROM entities WHERE id=?", id, most=LARGEST_DOCUMENT)
    except sqlite3.DataError:
        raise damage(name, TOO_LARGE) from None
    return found[0][0] or b"" if found else b""


def half_saved(db: sqlite3.Connection) -> Iterator[Text]:
    """For a sound file: the entities that are not as the latest command left them."""
    query = "SELECT changes FROM steps, head WHERE number = position AND number = (SELECT max(number) FROM steps)"
    for (changes,) in rows(db, f"{query} AND title != ''", most=LARGEST_STEP):
        for id, expected in unpack(changes, "after").items():
            found: Entity | None = None
            for kind, name in rows(db, "SELECT kind, name FROM entities WHERE id=?", id):
                found = read_document(id, kind, name, _document(db, id, name)) if is_known(kind) else expected
            if found != expected and not isinstance(expected, Kept) and (named := found or expected):
                yield Text("“{name}” is not as the last command left it", name=named.name)
