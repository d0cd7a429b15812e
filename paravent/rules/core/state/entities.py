"""What a campaign stores. Systems subclass these records to add their own fields."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import cache
from typing import Annotated, Any, ClassVar, Generic, Literal, NamedTuple, NewType, TypeVar

from paravent.rules.core.state.events import Disclosure, Event
from paravent.rules.core.state.items import Belonging, Effect, Feature, Item, Modifier
from paravent.rules.core.state.records import ADDED, IN_PLAY, LARGEST, LATER, Between, Money, Record, field_hints
from paravent.rules.core.words.clock import HOUR
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Text, Who

Id = NewType("Id", int)
CAMPAIGN = Id(0)
TIMED = "timed"
"""The status of a character with a condition that the clock will end, so that no other sheet is read for it."""
Side = Literal["party", "foes"]
Decider = Literal["ask", "auto"]


class Summary(NamedTuple):
    """What lists show of an entity without reading its whole document."""

    id: Id
    kind: str
    name: str
    system: str = ""
    group: str = ""
    party: bool = False
    portrait: str = ""
    player: str = ""
    owner: Id | None = None
    status: str = ""


KINDS: dict[str, type["Entity"]] = {}
"""A subclass of `Entity` that names its `kind` is listed here, and can then be stored."""


@dataclass(kw_only=True, repr=False)
class Entity(Record):
    kind: ClassVar[str]
    id: Id = CAMPAIGN
    name: Annotated[str, IN_PLAY] = ""
    """A creature that a forecast summons may take the number of another fight's, but not its name."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "kind" in vars(cls):
            KINDS.setdefault(cls.kind, cls)

    def summary(self) -> Summary:
        return Summary(self.id, self.kind, self.name)


@dataclass(kw_only=True, repr=False)
class Condition(Record):
    """A place in a fight holds the plain ones that end with it. The sheet holds all the others."""

    told_apart_by: ClassVar = ("name", "modifier", "exposure", "last_round", "secret", "fight")

    name: str
    """A key of the system's list, or the GM's own words."""
    modifier: Modifier = 0
    """On the bearer's rolls, in the system's own unit."""
    exposure: Modifier = 0
    """On attacks against the bearer."""
    last_round: int | None = None
    """It ends with this round at the latest."""
    source: Id | None = None
    """It ends earlier in that round, when this combatant's turn comes."""
    mark: int | None = None
    """Where in the order that turn would have come, once the source has left."""
    secret: bool = False
    effects: list[Effect] = field(default_factory=list, metadata=ADDED)
    each_round: str = field(default="", metadata=ADDED)
    each_round_on: str = field(default="", metadata=ADDED)
    minutes: Annotated[int, Between(1, LARGEST)] | None = field(default=None, metadata=ADDED)
    """The campaign time that it has left."""
    fight: Id | None = field(default=None, metadata=ADDED)
    """On a sheet, the encounter that it ends with."""


@dataclass(kw_only=True, repr=False)
class Invention(Item):
    """A condition, a skill, a tactic or a power of the GM's, which the campaign then offers beside the system's."""

    system: str = ""
    kind: Literal["condition", "skill", "tactic", "power"] = "tactic"
    fills: dict[str, Any] = field(default_factory=dict)
    """What else picking it gives to a form."""


@dataclass(kw_only=True, repr=False)
class Holder(Entity):
    """A character, or the campaign for the party's common bag."""

    __slots__ = ("_effects",)
    """Where `effects_of` keeps its work: outside the fields, so that it is neither copied nor stored."""

    belongings: list[Belonging] = field(default_factory=list, metadata=ADDED)
    money: Money = field(default=Money(0), metadata=ADDED)


Year = Annotated[int, Between(-99_999, 99_999)]
Month = Annotated[int, Between(1, 12)]
DayOfMonth = Annotated[int, Between(1, 31)]


@dataclass(kw_only=True, repr=False)
class CalendarDate(Record):
    """Gregorian, whatever the year."""

    year: Year
    month: Month
    day: DayOfMonth


@dataclass(kw_only=True, repr=False)
class Campaign(Holder):
    kind: ClassVar[str] = "campaign"
    minutes: Annotated[int, Between(0, LARGEST)] = 8 * HOUR
    next_id: int = 1
    switches: dict[str, bool] = field(default_factory=dict)
    deciders: dict[str, Decider] = field(default_factory=lambda: {"party": "ask", "foes": "auto"})
    fight: Id | None = None
    """The encounter being played. One that has started and is not this one is paused."""
    backdrop: Literal["party", "title", "picture"] = "party"
    picture: str = ""
    spotlight: list[Event] = field(default_factory=list)
    """What the last command that had something public to tell showed on the players' screen."""
    currency: str = field(default="", metadata=ADDED)
    inventions: list[Invention] = field(default_factory=list, metadata=ADDED)
    handout: Id | None = field(default=None, metadata=ADDED)
    """The page that is on the players' screen, or the night whose "previously" is."""
    first_day: CalendarDate | None = field(default=None, metadata=ADDED)
    site: Id | None = field(default=None, metadata=ADDED)
    """The place where the party is, or an encounter yet to start: players are shown its map outside a fight."""


@dataclass(kw_only=True, repr=False)
class Character(Holder):
    kind: ClassVar[str] = "character"
    system: str
    player: str = ""
    concept: str = ""
    party: bool = False
    group: str = ""
    portrait: str = ""
    """The digest of a picture stored in the campaign."""
    notes: str = ""
    gm_notes: str = ""
    owner: Id | None = None
    """The encounter that this copy of a foe belongs to."""
    features: list[Feature] = field(default_factory=list, metadata=ADDED)
    conditions: list[Condition] = field(default_factory=list, metadata=ADDED)

    @property
    def who(self) -> Who:
        return Who(self.id, self.name)

    @property
    def is_played(self) -> bool:
        """A player holds it on whichever side it fights, in a system where players may be rivals."""
        return False

    def summary(self) -> Summary:
        listed = (self.system, self.group, self.party, self.portrait, self.player, self.owner)
        is_timed = any(held.minutes for held in kept(self, "conditions"))
        return Summary(self.id, self.kind, self.name, *listed, status=TIMED if is_timed else "")


def _is_common(kind: Any, name: str) -> bool:
    is_inherited = kind.__dataclass_fields__.get(name) is Character.__dataclass_fields__[name]
    return is_inherited or bool(field_hints(kind).get(name) == field_hints(Character)[name])


_common: Callable[[Any, str], bool] = cache(_is_common)


def keeps(holder: Holder, name: str) -> bool:
    """False where a plug-in has a field of its own under the name of a common one, such as `features`."""
    return _common(type(holder), name)


def kept(holder: Holder, name: str) -> list[Any]:
    return getattr(holder, name) if keeps(holder, name) else []


@dataclass(kw_only=True, repr=False)
class Register(Entity):
    """Something that a system keeps for the whole campaign: a clan, a list of attributes."""

    kind: ClassVar[str] = "register"
    system: str
    topic: str

    def summary(self) -> Summary:
        return Summary(self.id, self.kind, self.name, self.system, group=self.topic)


@dataclass(kw_only=True, repr=False)
class Owned(Register):
    owner: Id
    """The encounter or the place, which takes it along when it is deleted."""

    def summary(self) -> Summary:
        return super().summary()._replace(owner=self.owner)


@dataclass(kw_only=True, repr=False)
class Combatant(Record):
    id: Id
    """Its character's. Every copy of a foe has a character of its own."""
    side: Side = "foes"
    disclosure: Literal["alias", "word", "figures"] = "word"
    hidden: bool = False
    alias: str = ""
    family: str = ""
    """For a copy, the name without its number: players see their own numbering."""
    appeared: int = 0
    """Its rank among those that players have seen arrive."""
    conditions: list[Condition] = field(default_factory=list)
    came_dead: bool = field(default=False, metadata=LATER)
    """The GM added it although it was dead, so starting the fight does not leave it out."""

    @property
    def shown(self) -> Disclosure:
        return "hidden" if self.hidden else self.disclosure

    @property
    def is_masked(self) -> bool:
        """Players do not know who it is."""
        return bool(self.alias) or self.disclosure == "alias"

    @property
    def afflictions(self) -> Hashable:
        """Its conditions, as far as they bear on a roll: a part of the keys of `Table.steady`."""
        held = self.conditions
        return tuple([(each.name, each.modifier, each.exposure) for each in held]) if held else ()


F = TypeVar("F", bound=Combatant)


@dataclass(kw_only=True, repr=False)
class Encounter(Entity, Generic[F]):
    kind: ClassVar[str] = "encounter"
    system: str
    status: Literal["prepared", "started", "ended"] = "prepared"
    round: int = 0
    notes: str = ""
    combatants: list[F] = field(default_factory=list)
    """In order of arrival."""
    departed: list[tuple[int, str]] = field(default_factory=list)
    """The rank and public name of those whom players saw leave, so that their namesakes keep their numbers."""
    map: Id | None = None
    round_shown: int = 0
    """A round that players were shown while the hidden had yet to end the one before."""
    on_sheets: bool = field(default=False, metadata=ADDED)
    """Some conditions that end with it are on its combatants' sheets."""

    def find(self, id: int) -> F | None:
        for combatant in self.combatants:  # Three times faster than a generator, and forecasts live here.
            if combatant.id == id:
                return combatant
        return None

    def combatant(self, id: int) -> F:
        if (found := self.find(id)) is None:
            raise Refused(Text("That character is not in “{encounter}”.", encounter=self.name))
        return found

    def summary(self) -> Summary:
        return Summary(self.id, self.kind, self.name, self.system, status=self.status)


AnyEncounter = Encounter[Any]


@dataclass(kw_only=True, repr=False)
class ForeignEncounter(Encounter[Combatant]):
    """An encounter of a system that is not installed: listed and kept, not played."""

    combatants: list[Combatant] = field(default_factory=list)
