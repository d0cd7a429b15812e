"""One campaign file."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from threading import RLock
from typing import Any, Literal, NamedTuple, TypeVar

from sqlalchemy import Executable, bindparam, func, select

from paravent.database.file import reading
from paravent.database.file.connection import BUSY, DAMAGED, Database, Values, clear_the_way, journals, worded_errors
from paravent.database.file.files import Closing, file_error, replacing
from paravent.database.file.history import Head, Step, pack, read_roll, unpack
from paravent.database.file.kept import UNREADABLE, read_document, stand_in_campaign
from paravent.database.file.limits import (
    LARGEST_DOCUMENT,
    LARGEST_STEP,
    MEGABYTE,
    MOST_BYTES,
    MOST_ENTITIES,
    MOST_PIXELS,
)
from paravent.database.file.lineage import Mark, descends, lacks_play, mark_of
from paravent.database.file.reading import EntityRow, StepRow
from paravent.database.file.retelling import RETOLD, LogEntry, retellings
from paravent.database.file.schema import entities, head, pictures, raw, steps
from paravent.database.file.stopping import last_chance_to_stop
from paravent.database.file.writer import Writer
from paravent.database.safety import shared_pictures
from paravent.database.safety.branches import Mirror
from paravent.database.safety.health import GONE, Health
from paravent.database.safety.migrations import upgrade
from paravent.database.safety.opening import opened, settle_journals
from paravent.database.safety.shelves import set_aside
from paravent.rules.core.state.entities import CAMPAIGN, Campaign, Entity, Id, Summary
from paravent.rules.core.state.events import Event
from paravent.rules.core.state.records import dumps, load
from paravent.rules.core.state.world import Changes, World
from paravent.rules.core.words.errors import Damaged, Refused
from paravent.rules.core.words.text import Text

T = TypeVar("T")
U = TypeVar("U")
Pictures = Mapping[str, bytes]
"""Picture files by digest."""
STEPS_AT_HAND = 20
_QUICKLY_COPIED = 20 * MEGABYTE
_PACKED_DOCUMENT = 500
"""Bytes, roughly."""
OVERTAKEN = Text("another program has just changed this campaign; try again")
_REVISION = select(head.c.revision).limit(1)
_TITLE = select(raw(steps.c.title)).where(steps.c.number == bindparam("number"))
_OLDEST = select(func.min(steps.c.number))
_LAST_SAYING = (
    select(steps.c.number)
    .where(func.instr(raw(steps.c.events), bindparam("words")) > 0)
    .order_by(steps.c.number.desc())
    .limit(1)
)
_PNG, _JPEG = b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff"


class _Corrections(NamedTuple):
    mark: Mark
    lowest: int
    retold: dict[int, dict[str, Any]]


def digest(picture: bytes) -> str:
    return sha256(picture).hexdigest()


def create_campaign(path: Path, content: Iterable[Entity], images: Pictures | None = None) -> None:
    """The file appears whole or not at all. What it starts with cannot be undone."""
    with replacing(path, fresh=True) as scratch, worded_errors(path), Database(scratch, "rwc") as db:
        clear_the_way(path)
        Writer(db).create(content, images or {})
    set_aside(path)


class Store(Closing):
    def __init__(self, path: Path) -> None:
        self.path = path
        self.mended: Text | None = None
        """What had to be made up for the campaign to open."""
        self.mirror: Mirror | None = None
        self.mark = Mark()
        """Where the file stood when it was last loaded or written."""
        self._recent: dict[int, Step] = {}
        self._corrections = _Corrections(Mark(), 0, {})
        self.on_fetch: Callable[[int], object] = lambda _: None
        """Told how many documents are about to be read."""
        self._turn = RLock()
        """The window goes on reading while its session is lent to another thread."""
        with ExitStack() as stack:
            self._db = stack.enter_context(opened(path))
            with worded_errors(path):
                if self._db.is_outdated:
                    upgrade(path, self._db)
            self.health, self._writer, self._opened = Health(path), Writer(self._db), stack.pop_all()

    def close(self) -> None:
        self._opened.close()

    @contextmanager
    def _watching(self) -> Iterator[None]:
        with self._turn, self.health.watching():
            yield

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except UNREADABLE:
            raise file_error(self.path, DAMAGED) from None

    def rows(self, query: Executable | str, values: Values = None, most: int = LARGEST_STEP) -> Sequence[Any]:
        with self._watching():
            return self._db.execute(query, values, most)

    def _value(self, query: Executable, values: Values = None, most: int = LARGEST_DOCUMENT) -> Any:
        return next((row[0] for row in self.rows(query, values, most)), None)

    def load(self) -> tuple[World, Head]:
        """Reads no document but the campaign's own: the rest is fetched when first needed."""
        self._recent = {}
        with self._reading(), self._watching():
            mark, found = mark_of(self._db), reading.head_row(self._db)
            listed = reading.listing(self._db, MOST_ENTITIES + 1)
        if not found:
            raise file_error(self.path, DAMAGED)
        if len(listed) > MOST_ENTITIES:
            cause = Text("it holds more than {most} characters and encounters", most=MOST_ENTITIES)
            raise file_error(self.path, cause)
        world = World([self._campaign(listed, found.position)], listed, self.fetch, self._scan)
        self.mark = mark  # Last: a load that failed must not license a write.
        return world, Head(found.position, read_roll(found.pending) if found.pending and not found.altered else None)

    def _campaign(self, listed: list[Summary], position: int) -> Campaign:
        with suppress(Damaged):
            if isinstance(campaign := self.fetch(CAMPAIGN), Campaign):
                return campaign
        campaign, self.mended = stand_in_campaign(self, listed, position)
        return campaign

    def document(self, id: Id) -> bytes:
        return self._value(select(raw(entities.c.document)).where(entities.c.id == id), most=LARGEST_STEP // 2) or b""

    def entity_row(self, id: Id) -> EntityRow | None:
        with self._watching():
            return reading.entity_row(self._db, id)

    def _scan(self, words: str) -> list[Id]:
        holds = func.instr(raw(entities.c.document), words.encode()) > 0
        return [id for (id,) in self.rows(select(entities.c.id).where(holds))]

    def fetch(self, id: Id) -> Entity | None:
        self.on_fetch(1)
        return read_document(*row) if (row := self.entity_row(id)) else None

    @property
    def revision(self) -> int:
        return self.mark.revision

    def changed_elsewhere(self) -> bool:
        if self.health.replaced:
            return False
        with self._watching():
            # Or else the journal is in use, by the first release, or must stay where it is.
            if journals(self.path) and not self._db.has_write_ahead_log and not self._db.is_read_only:
                settle_journals(self.path)
        if self.health.was_touched():
            try:
                with self._turn, self.health.accepting():
                    self._reconnect()
            except Refused as refusal:
                if refusal.reason == file_error(self.path, BUSY).reason:
                    raise
                self.health.replaced = True
                return False
            if not self.mark.is_certain:
                return True
        return bool(self._value(_REVISION) != self.revision)

    def _reconnect(self) -> None:
        """To the file now under this name, if it has merely gone further.

        SQLite trusts the pages that it remembers as long as a counter is the same, and would write them into a copy.
        """
        with ExitStack() as stack, worded_errors(self.path):
            db = stack.enter_context(opened(self.path))
            if not descends(db, self.mark) or (not self.health.is_same_file() and lacks_play(db, self._db)):
                raise file_error(self.path, GONE)
            self.close()
            self._db, self._writer, self._opened = db, Writer(db), stack.pop_all()

    @property
    def may_copy_much(self) -> bool:
        """At its next write, which the mirror may only be able to follow by copying the whole file."""
        if not (self.mirror and self.mirror.may_lag(self.mark)):
            return False
        with suppress(OSError):
            return self.path.stat().st_size > _QUICKLY_COPIED
        return False

    def write(
        self, to: Head, changes: Changes | None = None, step: Step | None = None, images: Pictures | None = None
    ) -> None:
        """Moves the head and the entities together. A new step replaces any that could have been redone."""
        last_chance_to_stop()
        with self._turn, self.health.writing():
            if not (written := self._writer.write(self.mark, to, changes or {}, step, images or {})):
                raise file_error(self.path, OVERTAKEN)
        if self.mirror:
            with self._turn:
                self.mirror.follow(self._db, self.mark, written)
        self.mark = written.mark
        if step:
            kept = range(to.position - STEPS_AT_HAND, to.position)
            self._recent = {number: old for number, old in self._recent.items() if number in kept} | {to.position: step}

    def step_row(self, number: int) -> StepRow | None:
        with self._watching():
            return reading.step_row(self._db, number)

    def recent_row(self, number: int) -> StepRow | None:
        """A step as it was stored, if memory still has it."""
        if not (step := self._recent.get(number)):
            return None
        title, play, events = (dumps(part).encode() for part in (step.title, step.play, step.events))
        return StepRow(title, play, events if step.events else None, pack(step.before, step.after))

    def title(self, number: int) -> Text | None:
        """None for a step that does not exist, or was trimmed."""
        if step := self._recent.get(number):
            return step.title
        stored = self._value(_TITLE, {"number": number})
        return _or_else(Text, stored, Text("Change")) if stored else None

    def changes(self, number: int, side: Literal["before", "after"], only: Id | None = None) -> Changes:
        if step := self._recent.get(number):
            return step.before if side == "before" else step.after
        with self._reading():
            packed = self._value(select(steps.c.changes).where(steps.c.number == number), most=LARGEST_STEP)
            self.on_fetch(len(packed or b"") // _PACKED_DOCUMENT)
            return unpack(packed or b"", side, only)

    def step_rows(self, first: int, last: int) -> list[tuple[int, StepRow]]:
        with self._watching():
            return reading.step_rows(self._db, first, last)

    def log(self, last: int, count: int, first: int = 1) -> list[LogEntry]:
        """The newest entries among steps `first` to `last`, newest first and as corrected. All if `count` is −1."""
        with self._watching():
            rows = reading.log_rows(self._db, first, last, count)
            lowest = rows[-1].number if rows and len(rows) == count else first
        retold = self._retold(lowest)
        oldest = self._value(_OLDEST) if retold else 0  # A trim may have dropped the log, but for a correction.
        entries = {number: _entry(number, title, events) for number, title, events in rows}
        for number, anew in retold.items():
            if lowest <= number <= last and number >= oldest:
                entries[number] = _entry(number, dumps(anew.get("title")), dumps(anew.get("events")), is_retold=True)
        found = [entry for _, entry in sorted(entries.items(), reverse=True) if entry.events]
        if len(found) < count and lowest > first:  # Some were struck out.
            found += self.log(lowest - 1, count - len(found), first)
        return found if count < 0 else found[:count]

    def _retold(self, lowest: int) -> dict[int, dict[str, Any]]:
        """By the corrections from that step on. Reading the log page after page looks at each step only once."""
        known = self._corrections
        if known.mark is not self.mark:
            known = _Corrections(self.mark, self.mark.position + 1, {})
        if lowest < known.lowest:
            with self._watching():
                rows = reading.log_rows(self._db, lowest, known.lowest - 1, -1, corrections=True)
            known = _Corrections(known.mark, lowest, retellings(row.events for row in rows) | known.retold)
        self._corrections = known
        return known.retold

    def last_of_fight(self, encounter: Id) -> int:
        """The last step whose lines speak of it, or 0. SQLite finds it, with none of the later ones parsed."""
        return self._value(_LAST_SAYING, {"words": b'"fight":%d,' % encounter}, LARGEST_STEP) or 0

    def picture(self, key: str) -> bytes | None:
        """Only what Paravent itself stores: a decoder given SVG or PostScript could read other files, or run code."""
        query = select(pictures.c.data).where(pictures.c.digest == key, func.length(pictures.c.data) <= MOST_BYTES)
        data = self._value(query, most=MOST_BYTES) or self.shared_picture(key)
        if not isinstance(data, bytes) or not data.startswith((_PNG, _JPEG)):
            return None
        too_many = data.startswith(_PNG) and int.from_bytes(data[16:20]) * int.from_bytes(data[20:24]) > MOST_PIXELS
        return None if too_many else data

    @cached_property
    def shared(self) -> set[str]:
        """The pictures that it lacks, if it is a backup or a copy of one."""
        with suppress(Refused), worded_errors(self.path):
            return shared_pictures.lacking(self._db)
        return set()

    def shared_picture(self, key: str) -> bytes | None:
        return shared_pictures.find(key, self.path) if key in self.shared else None

    @cached_property
    def missing_pictures(self) -> Text | None:
        with suppress(Refused), worded_errors(self.path):
            return shared_pictures.missing(self._db, self.path) if self.shared else None
        return None

    def take_back_pictures(self) -> None:
        """A backup that is played must outlive its shelf. If it cannot be written to, it cannot be played either."""
        if self.shared:
            with suppress(Refused), self.health.writing():
                shared_pictures.take_back(self._db, self.path)
            del self.shared

    def do_without_pictures(self) -> None:
        with self.health.writing():
            shared_pictures.take_back(self._db, self.path)
            shared_pictures.do_without(self._db)
        self.shared, self.missing_pictures = set(), None

    def copy_to(self, scratch: Path) -> None:
        with self._watching():
            self._copy_whole(scratch)

    def _copy_whole(self, scratch: Path) -> None:
        self._db.copy_to(scratch)
        with Database(scratch) as copy:
            shared_pictures.take_back(copy, self.path)

    def save_copy(self, path: Path) -> None:
        with self._turn, replacing(path, [self.path]) as scratch, worded_errors(path):
            clear_the_way(path)
            self._copy_whole(scratch)


def _entry(number: int, title: bytes | str, stored: bytes | str, is_retold: bool = False) -> LogEntry:
    events = _or_else(list[Event], stored, [Event(text=Text("unreadable data"))])
    is_correction = bool(events) and events[0].extra.pop(RETOLD, None) is not None
    return LogEntry(number, events, _or_else(Text, title, None), is_retold, is_correction)


def _or_else(kind: type[T], stored: bytes | str, fallback: U) -> T | U:
    """Losing a title or a line of the log is better than not opening."""
    try:
        return load(kind, json.loads(stored))
    except UNREADABLE:
        return fallback
