"""The state of a campaign, as rules and views read it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from dataclasses import replace
from types import MappingProxyType
from typing import Any, NamedTuple, TypeVar, cast

from paravent.rules.core.state.effect_index import Held
from paravent.rules.core.state.entities import (
    CAMPAIGN,
    AnyEncounter,
    Campaign,
    Character,
    Encounter,
    Entity,
    Id,
    Summary,
)
from paravent.rules.core.words.errors import Damaged, Refused
from paravent.rules.core.words.text import Text, Who

T = TypeVar("T")
E = TypeVar("E", bound=Entity)
Changes = Mapping[Id, Entity | None]
"""Entities by id. None stands for one that does not exist."""


class Switch(NamedTuple):
    """A ruling that a campaign can change. It is off by default."""

    id: str
    label: Text


class State(ABC):
    """What is read here is shared: only `Table.edit` gives something that may be changed."""

    memory: dict[Hashable, Any] | None = None
    """Where a forecast keeps the results of `steady` functions, from one fight to the next."""
    bearing = None
    seats: Mapping[Id, Any] = MappingProxyType({})

    ticks: Collection[str] = ()
    """The circumstances that the GM ticked for this command."""

    @property
    def plays_a_command(self) -> bool:
        return False

    def offer_tick(self, who: Who, words: str, held: Iterable[Held]) -> None:  # noqa: B027
        """A roll is concerned by effects that wait for a circumstance."""

    def bend(self, roller: Id | None) -> None:  # noqa: B027
        """A secret effect counts in somebody's rolls, or in anybody's."""

    def keep_seat(self, id: Id, seat: object) -> None:  # noqa: B027
        """A forecast edits in place, so it can keep a seat in `seats` for the whole fight."""

    @abstractmethod
    def find(self, id: Id) -> Entity | None: ...

    @abstractmethod
    def summaries(self) -> Mapping[Id, Summary]: ...

    def holding(self, words: str) -> list[Id]:
        """At least all those whose stored document holds those words, found without reading every one."""
        return list(self.summaries())

    def sound(self, id: Id) -> Entity | None:
        """As `find`, for code that must get on without what is damaged."""
        try:
            return self.find(id)
        except Damaged:
            return None

    def read(self, id: Id, kind: type[E]) -> E:
        entity = self.find(id)
        if isinstance(entity, kind):
            return entity
        if entity is None:
            raise Refused(Text("Number {id} is not in this campaign.", id=id))
        raise Refused(Text("This cannot be done to “{name}”.", name=entity.name))

    @property
    def campaign(self) -> Campaign:
        return cast(Campaign, self.find(CAMPAIGN))

    def character(self, id: Id) -> Character:
        return self.read(id, Character)

    def encounter(self, id: Id) -> AnyEncounter:
        return self.read(id, Encounter)

    @property
    def fight(self) -> AnyEncounter | None:
        id = self.campaign.fight
        fight = None if id is None else self.sound(id)
        return fight if isinstance(fight, Encounter) else None

    def running(self, kind: type[E]) -> E:
        """The fight, for a command that needs one of that system's."""
        if not isinstance(fight := self.fight, kind):
            raise Refused(Text("No fight is running."))
        return fight

    def listed(self, kind: str, system: str | None = None) -> list[Summary]:
        """In order of creation, without the copies that belong to encounters."""
        found = self._index().get(kind, ())
        return list(found) if system is None else [summary for summary in found if summary.system == system]

    def _index(self) -> Mapping[str, list[Summary]]:
        by_kind: dict[str, list[Summary]] = {}
        for summary in sorted(self.summaries().values()):
            if summary.owner is None:
                by_kind.setdefault(summary.kind, []).append(summary)
        return by_kind

    def registers(self, system: str, topic: str) -> list[Summary]:
        return [summary for summary in self.listed("register", system) if summary.group == topic]

    def systems(self) -> list[str]:
        """Those that the campaign has something of."""
        return sorted({summary.system for listed in self._index().values() for summary in listed} - {""})

    def party(self, system: str | None = None) -> list[Summary]:
        return [each for each in self.listed("character") if each.party and system in (None, each.system)]

    def remembered(self, work: Callable[..., T], *ids: Id) -> T:
        """`work(self, *ids)`, which a state that knows when it changes need not do twice."""
        return work(self, *ids)

    def from_summaries(self, work: Callable[[State], T]) -> T:
        """As `remembered`, for work that reads nothing but summaries, which most commands leave alone."""
        return work(self)

    def is_on(self, switch: Switch) -> bool:
        return self.campaign.switches.get(switch.id, False)


class Amended(State):
    """Another state, but for a few entities."""

    def __init__(self, base: State, changes: Changes) -> None:
        self._base = base
        self._changes = dict(changes)
        self.ticks = base.ticks

    def find(self, id: Id) -> Entity | None:
        return self._changes[id] if id in self._changes else self._base.find(id)

    def summaries(self) -> Mapping[Id, Summary]:
        merged = {id: summary for id, summary in self._base.summaries().items() if id not in self._changes}
        return merged | {id: entity.summary() for id, entity in self._changes.items() if entity}

    def holding(self, words: str) -> list[Id]:
        return sorted({*self._base.holding(words), *self._changes})

    def _lists_the_same(self) -> bool:
        known = self._base.summaries()
        return all(known.get(id) == (entity and entity.summary()) for id, entity in self._changes.items())

    def from_summaries(self, work: Callable[[State], T]) -> T:
        return self._base.from_summaries(work) if self._lists_the_same() else work(self)

    def _index(self) -> Mapping[str, list[Summary]]:
        return self._base._index() if self._lists_the_same() else super()._index()


class Watched(State):
    """Another state, which notes what is read in it."""

    def __init__(self, base: State) -> None:
        self._base, self.ticks = base, base.ticks
        self._found, self._searched = set[Id](), False

    @property
    def seen(self) -> set[Id] | None:
        """None after a search through all the documents."""
        return None if self._searched else self._found

    def find(self, id: Id) -> Entity | None:
        self._found.add(id)
        return self._base.find(id)

    def summaries(self) -> Mapping[Id, Summary]:
        return self._base.summaries()

    def holding(self, words: str) -> list[Id]:
        self._searched = True
        return self._base.holding(words)

    def from_summaries(self, work: Callable[[State], T]) -> T:
        return self._base.from_summaries(work)

    def _index(self) -> Mapping[str, list[Summary]]:
        return self._base._index()


class Instead(State):
    """A state with another version of one character. Unlike `Amended`, its lists cost nothing in a large campaign."""

    def __init__(self, base: State, character: Character) -> None:
        self._base, self._character = base, character

    def find(self, id: Id) -> Entity | None:
        return self._character if id == self._character.id else self._base.find(id)

    def summaries(self) -> dict[Id, Summary]:
        return {**self._base.summaries(), self._character.id: self._character.summary()}

    def listed(self, kind: str, system: str | None = None) -> list[Summary]:
        return self._base.listed(kind, system)


class World(State):
    """A whole campaign. Entities that are only listed are fetched on first use."""

    def __init__(
        self,
        entities: Iterable[Entity] = (),
        listed: Iterable[Summary] = (),
        fetch: Callable[[Id], Entity | None] = lambda _: None,
        scan: Callable[[str], Iterable[Id]] | None = None,
    ) -> None:
        self._scan, self._scanned, self._written = scan, dict[str, set[Id]](), set[Id]()
        self._entities: dict[Id, Entity] = {}
        self._unchecked: dict[Id, AnyEncounter] = {}
        self._summaries = {summary.id: summary for summary in listed}
        self._fetch = fetch
        self._from_summaries: dict[object, tuple[int, object]] = {}
        self._worked_out: dict[object, object] = {}
        self.damaged: dict[Id, Text] = {}
        """What has turned out to be unreadable so far, each with the sentence that names it."""
        self.listing = 0
        """Goes up whenever a summary changes, so that long lists know when to rebuild."""
        self.apply({CAMPAIGN: Campaign(), **{entity.id: entity for entity in entities}})

    def find(self, id: Id) -> Entity | None:
        entity = self._entities.get(id)
        if entity is None and id in self._summaries and (entity := self._first_use(id)) is not None:
            self._entities[id] = entity
            self._unchecked.pop(id, None)
        return entity

    def peek(self, id: Id) -> Entity | None:
        """As `find`, without keeping in memory what was not there."""
        return self._entities.get(id) or (self._first_use(id) if id in self._summaries else None)

    def _first_use(self, id: Id) -> Entity | None:
        if id in self.damaged:
            raise Damaged(self.damaged[id])
        try:
            entity = self._unchecked.get(id) or self._fetch(id)
        except Damaged as error:
            self.damaged[id] = error.reason
            raise
        if isinstance(entity, Encounter):
            # Done here once, so that no rule or view has to expect a combatant without a sheet.
            able = [place for place in entity.combatants if self._has_sheet(place.id, entity.system)]
            return entity if len(able) == len(entity.combatants) else replace(entity, combatants=able)
        return entity

    def _has_sheet(self, id: Id, system: str) -> bool:
        summary = self._summaries.get(id)
        return summary is not None and (summary.kind, summary.system) == ("character", system) and bool(self.sound(id))

    def summaries(self) -> Mapping[Id, Summary]:
        return self._summaries

    def holding(self, words: str) -> list[Id]:
        if self._scan is None:
            return super().holding(words)
        if words not in self._scanned:
            self._scanned[words] = set(self._scan(words))
        return sorted((self._scanned[words] | self._written) & self._summaries.keys())

    def after(self, changes: Changes) -> World:
        """Another world, as this one would be with those changes."""
        other = World([self.campaign], self._summaries.values(), self.find, self.holding)
        other.apply(changes)
        return other

    def _index(self) -> Mapping[str, list[Summary]]:
        return self.from_summaries(State._index)

    def from_summaries(self, work: Callable[[State], T]) -> T:
        known = self._from_summaries.get(work)
        if known is None or known[0] != self.listing:
            known = self._from_summaries[work] = self.listing, work(self)
        return cast(T, known[1])

    def remembered(self, work: Callable[..., T], *ids: Id) -> T:
        if (work, ids) not in self._worked_out:
            self._worked_out[work, ids] = work(self, *ids)
        return cast(T, self._worked_out[work, ids])

    def apply(self, changes: Changes) -> None:
        if changes:
            self._worked_out = {}
            self._written.update(changes)
        for id, entity in changes.items():
            before = self._summaries.get(id)
            for known in (self._entities, self._unchecked, self.damaged):
                known.pop(id, None)
            if entity is None:
                self._summaries.pop(id, None)
            elif isinstance(entity, Encounter):
                self._unchecked[id], self._summaries[id] = entity, entity.summary()
            else:
                self._entities[id], self._summaries[id] = entity, entity.summary()
            self.listing += before != self._summaries.get(id)
