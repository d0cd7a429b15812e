"""A character at the table, with its place in a fight if it has one. Each system's `Fighter` is a seat."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import fields, is_dataclass, replace
from inspect import getmembers
from operator import attrgetter
from typing import Any, ClassVar, Generic, Self, TypeVar, cast

from paravent.rules.core.campaign.combatant_rules import offer_to_reveal
from paravent.rules.core.effects.targets import inventions
from paravent.rules.core.play.steady import lasting_property, narrates
from paravent.rules.core.play.table import NO_COVER, Table, is_ticked
from paravent.rules.core.state.battle_map import areas_over, has_obstacle_between
from paravent.rules.core.state.effect_index import Held, condition_effects, effects_of, held_through
from paravent.rules.core.state.entities import AnyEncounter, Character, Combatant, Condition, Encounter, Id, Side
from paravent.rules.core.state.items import ON_ARMOUR, ON_ATTACK, ON_INITIATIVE, ON_ROLL, Item
from paravent.rules.core.state.plan import Area
from paravent.rules.core.state.records import IN_PLAY, field_hints, frozen, is_scalar, marks
from paravent.rules.core.state.world import State
from paravent.rules.core.systems.registry import system
from paravent.rules.core.systems.system import ConditionKind
from paravent.rules.core.words.explained import Explained
from paravent.rules.core.words.formula import Formula, parse
from paravent.rules.core.words.text import Label, Text, lowered

C = TypeVar("C", bound=Character)
P = TypeVar("P", bound=Combatant)
F = TypeVar("F", bound=AnyEncounter)

SHELTERED = Text("Target behind an obstacle")
_NOTHING = Explained()


class Seat(Generic[C, P, F]):
    """Outside a fight its place is a blank one, which nothing keeps. `rested` leaves out passing effects, for paper."""

    character_type: ClassVar[type[Character]] = Character
    combatant_type: ClassVar[type[Combatant]] = Combatant
    encounter_type: ClassVar[type[AnyEncounter]] = Encounter
    _in_play: ClassVar[tuple[Callable[[Any], tuple[Any, ...]], ...]]
    kept: tuple[str, ...] = ()
    """The `lasting_property` figures that it holds."""

    def __init_subclass__(cls) -> None:
        """Finds what is marked `IN_PLAY`, and sorts what compares as it is from what must be frozen first."""
        super().__init_subclass__()
        plain, nested = ["id"], ["place.conditions", "sheet.conditions"]
        for owner, kind in (("sheet", cls.character_type), ("place", cls.combatant_type)):
            derived = getmembers(kind, lambda member: isinstance(member, property))
            plain += [f"{owner}.{name}" for name, each in derived if IN_PLAY in marks(each.fget).get("return", ())]
            for name in (name for name, found in marks(kind).items() if IN_PLAY in found):
                if is_dataclass(hint := field_hints(kind)[name]):
                    plain += [f"{owner}.{name}.{each.name}" for each in fields(hint) if each.name != "extra"]
                else:
                    (plain if is_scalar(hint) else nested).append(f"{owner}.{name}")
        cls._in_play = attrgetter(*plain), attrgetter(*nested, "rested")

    def __init__(
        self, state: State, sheet: C, place: P | None = None, fight: F | None = None, rested: bool = False
    ) -> None:
        self.state, self.memory, self.rested = state, state.memory, rested
        self.sheet, self.id, self.who = sheet, sheet.id, sheet.who
        self.place = place or cast(P, self.combatant_type(id=sheet.id))
        self.fight = fight if place else None
        self.known: dict[Hashable, Any] | None = None
        if state.memory is not None:
            self.refresh()

    def refresh(self) -> None:
        """Finds what `lasting` functions have worked out for this sheet, under the conditions that it has now."""
        if self.memory is not None:
            for name in self.kept:
                delattr(self, name)
            sheet, self.kept = self.sheet, ()
            self.known = self.memory.setdefault((sheet.id, sheet.name, frozen(sheet.conditions or 0)), {})

    @classmethod
    def seen(cls, state: State, id: Id) -> Self:
        """To read only."""
        return state.seats.get(id) or cls._found(state, id)

    @classmethod
    def at(cls, table: Table, id: Id) -> Self:
        """To change."""
        return table.seats.get(id) or cls._editable(table, id)

    @classmethod
    def enter(cls, table: Table, id: Id) -> Self:
        """As `at`, for what only happens in the running fight."""
        seat = table.seats.get(id) or cls._editable(table, id)
        if seat.fight is None:
            table.running(cls.encounter_type).combatant(id)
        return seat

    @classmethod
    def present(cls, state: State, id: Id) -> Self:
        """As `seen`, for what only happens in the running fight."""
        return cls.within(state, cast(F, state.running(cls.encounter_type)), id)

    @classmethod
    def within(cls, state: State, fight: F, id: Id) -> Self:
        """In a fight that may not be the running one. Its place can be changed if that fight can."""
        return cls(state, cast(C, state.read(id, cls.character_type)), fight.combatant(id), fight)

    @classmethod
    def _found(cls, state: State, id: Id) -> Self:
        sheet, fight = cast(C, state.read(id, cls.character_type)), cast(F | None, state.fight)
        seat = cls(state, sheet, fight.find(id) if fight else None, fight)
        if cls is not Seat:
            state.keep_seat(id, seat)
        return seat

    @classmethod
    def _editable(cls, table: Table, id: Id) -> Self:
        table.edit(id, cls.character_type)
        if (fight := table.fight) and fight.find(id):
            table.edit(fight.id, Encounter)
        return cls._found(table, id)

    @property
    def bearing(self) -> Hashable:
        """What tells it apart for a `steady` function."""
        plain, nested = self._in_play
        found = plain(self)
        if any(held := nested(self)):
            for each in held:
                found += (frozen(each) if each else None,)
        return found

    @property
    def encounter(self) -> F:
        """Its `fight`, where it must have one."""
        assert self.fight
        return self.fight

    @property
    def side(self) -> Side:
        return self.place.side if self.fight else "party" if self.sheet.party else "foes"

    @property
    def round(self) -> int:
        return self.fight.round if self.fight else 0

    @property
    def conditions(self) -> list[Condition]:
        """To read only: those of its sheet, then those of its place."""
        lasting = self.sheet.conditions and effects_of(self.sheet).conditions
        return lasting + self.place.conditions if lasting else self.place.conditions

    def condition(self, name: str) -> Condition | None:
        for held in self.conditions:
            if held.name == name:
                return held
        return None

    def has(self, condition: str) -> bool:
        return self.condition(condition) is not None if self.place.conditions or self.sheet.conditions else False

    def later(self, minutes: int) -> Self:
        """To read only: without the conditions that will have run out by then."""
        left = [held for held in self.sheet.conditions if not held.minutes or held.minutes >= minutes]
        is_same = len(left) == len(self.sheet.conditions)
        return self if is_same else type(self)(self.state, replace(self.sheet, conditions=left))

    def kind_of(self, held: Condition) -> ConditionKind | None:
        return system(self.sheet.system).fight.conditions.get(held.name)

    def label_of(self, held: Condition) -> Label:
        return system(self.sheet.system).fight.condition_label(held.name)

    @property
    def modifiers(self) -> Explained:
        """What is added to all its rolls, in the system's unit."""
        return self._terms((ON_ROLL,), False)

    def exposure(self, but: str = "") -> Explained:
        """What it adds to attacks against it. `but` leaves a condition out."""
        return self._terms((ON_ATTACK, ON_ROLL), True, but=but)

    def effects(self, *targets: str, weapon: Item | None = None) -> Explained:
        """What falls on it for those targets, beside `modifiers`. `weapon` is the one that strikes."""
        return self._terms(targets, False, weapon)

    def imposes(self, *targets: str, weapon: Item | None = None) -> Explained:
        """As `effects`, for what it gives to its opponent: a defence, an armour, a damage or a skill."""
        return self._terms(targets, True, weapon)

    @lasting_property
    def areas(self) -> Sequence[Area]:
        """Those that it stands in. They bear on what is played, not on its sheet, and a forecast has no map."""
        return areas_over(self.state, self.id) if self.memory is None and self.state.plays_a_command else ()

    @lasting_property
    def bears_effects(self) -> bool:
        """Beside the plain conditions of its place. False for most, which spares their rolls the search for any."""
        return bool(effects_of(self.sheet).on or self.state.ticks or self.areas)

    @property
    def fights_on_a_map(self) -> bool:
        """A chase has left it behind."""
        fight = self.fight
        return bool(fight and fight.map is not None and not system(fight.system).fight.course(self.state, fight.id))

    def is_sheltered_from(self, attacker: "AnySeat") -> bool:
        """By a low obstacle between them on the map, unless the GM ticks the box that this offers."""
        if not self.fights_on_a_map or not has_obstacle_between(self.state, attacker.id, self.id):
            return False
        self.state.offer_tick(attacker.who, NO_COVER, ())
        return not is_ticked(self.state, attacker.id, NO_COVER)

    def shelter_from(self, attacker: "AnySeat") -> Explained:
        """What the system's condition `cover` would add to the attack, for one who is sheltered without it."""
        if not self.is_sheltered_from(attacker) or self.has("cover"):
            return _NOTHING
        return _NOTHING.plus(SHELTERED, system(self.sheet.system).fight.conditions["cover"].exposure)

    def armour_dice(self) -> list[tuple[Label, Formula]]:
        """The armour that is rolled at each blow, beside what `effects` gives."""
        if not self.bears_effects:
            return []
        found = (held for held in self._applying(self._concerned((ON_ARMOUR,), False, None)) if held.effect.dice)
        return [(self._label(held), dice) for held in found if (dice := parse(held.effect.dice))]

    def term(self, held: Held) -> Explained:
        """One effect as a named term. A system may word it otherwise."""
        label = self._label(held)
        if held.effect.against:
            label = (
                Text("Target {condition:lower}", condition=label)
                if held.condition
                else Text("Opponent’s {label}", label=label)
            )
        return _NOTHING.plus(label, held.effect.amount)

    def _label(self, held: Held) -> Label:
        label = self.label_of(held.condition) if held.condition else held.label
        return Text("{label} ({value})", label=label, value=held.effect.when) if held.effect.when else label

    def _terms(self, targets: tuple[str, ...], against: bool, weapon: Item | None = None, but: str = "") -> Explained:
        total = _NOTHING
        if (self.place.conditions or self.bears_effects) and (concerned := self._concerned(targets, against, weapon)):
            for held in self._applying(concerned):
                if not (held.condition and held.condition.name == but):
                    total = total.plus_all(self.term(held))
        return total

    def _applying(self, concerned: list[Held]) -> Iterator[Held]:
        for held in concerned:
            if held.effect.when:
                self.state.offer_tick(self.who, held.effect.when, [held])
                if not is_ticked(self.state, self.id, held.effect.when):
                    continue
            if held.secret:
                if held.effect.on == ON_INITIATIVE:  # The order of play is in plain sight.
                    continue
                self.state.bend(None if held.effect.against else self.id)
            yield held

    def _concerned(self, targets: tuple[str, ...], against: bool, weapon: Item | None) -> list[Held]:
        found: list[Held] = []
        if on := effects_of(self.sheet).on:
            name = weapon and weapon.name
            found += (held for each in targets for held in on.get((each, against), ()) if held.weapon in (None, name))
        for condition in self.place.conditions:
            for each in condition_effects(condition):
                if each.on in targets and each.against == against:
                    found.append(held_through(condition, each))
        for area in self.areas:
            for each in area.effects:
                if each.on in targets and each.against == against:
                    found.append(Held(area.label, each, area.secret or each.secret))
        for tactic in inventions(self.state, self.sheet.system, "tactic") if self.state.ticks else ():
            for each in tactic.effects if is_ticked(self.state, self.id, tactic.name) else ():
                if each.goes_with_a_blow and each.on in targets and each.against == against:
                    found.append(Held(tactic.name, each, each.secret))
        return found

    def offer_ticks(self, targets: tuple[str, ...], against: bool = False, weapon: Item | None = None) -> None:
        """Offers the circumstances of a roll that comes after the command's first question."""
        may_wait = self.place.conditions or self.state.ticks or effects_of(self.sheet).has_ticks or self.areas
        for held in self._concerned(targets, against, weapon) if may_wait else ():
            if held.effect.when:
                self.state.offer_tick(self.who, held.effect.when, [held])


AnySeat = Seat[Any, Any, Any]


def unseen_if_hidden(table: Table, actor: AnySeat, *others: AnySeat) -> AbstractContextManager[None]:
    """Even a visible combatant's dice would give away a hidden one that it fights. A hidden actor may be revealed."""
    hidden = actor.place.hidden
    if hidden and not table.offers:
        offer_to_reveal(table, actor.id)
    for other in others:
        hidden = hidden or other.place.hidden
    return table.secretly(hidden)


@narrates
def tell(table: Table, seat: AnySeat, line: Text, *reasons: Text, upshot: Text | None = None) -> None:
    """Logs what anybody present would see `{who}` do."""
    table.note(line.using(who=seat.who), *reasons, subject=seat.id, public_from="alias", upshot=upshot)


@narrates
def tell_state(table: Table, seat: AnySeat, word: Text, *reasons: Text) -> None:
    """Logs what somebody has become, for those who may know their health as a word."""
    line = Text("{who}: {condition:lower}", who=seat.who, condition=word)
    table.note(line, *reasons, subject=seat.id, public_from="word", upshot=lowered(word))


@narrates
def tell_if_out_of_turn(table: Table, seat: AnySeat) -> None:
    """Acting out of turn is the GM's right."""
    if seat.fight and system(seat.sheet.system).fight.whose_turn(table, seat.fight.id) != seat.id:
        table.overrule(Text("{who} acts out of turn", who=seat.who))
