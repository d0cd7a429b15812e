"""A step of the undo history, and the question still open, as they are stored."""

import json
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from paravent.rules.core.commands import Command
from paravent.rules.core.engine import Pending
from paravent.rules.core.entities import Entity, Id
from paravent.rules.core.events import Event
from paravent.rules.core.questions import Answer
from paravent.rules.core.records import Record, dumps
from paravent.rules.core.registry import load_entity
from paravent.rules.core.text import Text
from paravent.rules.core.world import Changes


@dataclass(kw_only=True, repr=False)
class Play(Record):
    """A command with all its answers: enough to play it again."""

    command: Command
    answers: list[Answer] = field(default_factory=list)


class Step(NamedTuple):
    title: Text
    play: Play
    events: list[Event]
    before: Changes
    after: Changes


@dataclass(kw_only=True, repr=False)
class OpenRoll(Record):
    """A command that waits for an answer. Undo and redo move along its questions."""

    pending: Pending
    answers: list[Answer]
    """All that were given, with those that undo has taken back."""
    stops: list[int]
    """How many answers there were at each question put to the GM."""
    at: int = 0
    """The current stop. −1 once the command is cancelled, until something else is done."""
    position: int = 0
    """The history's position at the last answer. Steps above it are undone first."""


class Head(NamedTuple):
    position: int
    """The number of the last step done. Those above it can be redone."""
    roll: OpenRoll | None


def pack(before: Changes, after: Changes, written: Callable[[Entity | None], str] = dumps) -> bytes:
    """Whole documents, which a migration can read; they are so alike that they compress to very little."""
    rows = (
        f'{{"id":{id:d},"kind":"{entity.kind}","before":{written(before[id])},"after":{written(after[id])}}}'
        for id in after
        if (entity := after[id] or before[id])
    )
    return zlib.compress(f"[{','.join(rows)}]".encode(), 1)


def unpack(packed: bytes, side: str) -> Changes:
    """The entities as they were `before` or `after` a step."""
    rows = json.loads(zlib.decompress(packed))
    return {Id(row["id"]): row[side] and load_entity(row["kind"], row[side]) for row in rows}
