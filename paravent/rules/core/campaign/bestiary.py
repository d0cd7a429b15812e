"""What a system brings to the library: ready foes, archetypes and gear, and foes made from a role and a strength."""

import re
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import MISSING, fields
from functools import cached_property
from typing import Any, ClassVar, Literal, NamedTuple

from paravent.rules.core.state.effect_index import out_of_fights
from paravent.rules.core.state.entities import Character, kept
from paravent.rules.core.state.items import Known
from paravent.rules.core.state.records import Record, clone, load
from paravent.rules.core.systems.parts import Part
from paravent.rules.core.words.errors import Refused, with_suggestion
from paravent.rules.core.words.text import ENGLISH, Label, Language, Text, fold

Kind = Literal["foe", "archetype", "weapon", "armour", "belonging", "feature", "condition"]
Role = Literal["brute", "skirmisher", "marksman", "guard", "leader", "mystic", "beast"]
Fields = dict[str, Any]

ROLES: dict[Role, tuple[Text, Text]] = {
    "brute": (Text("Brute##role"), Text("Slow, and hits hard.")),
    "skirmisher": (Text("Skirmisher"), Text("Quick, hard to hit and soon down.")),
    "marksman": (Text("Marksman"), Text("Dangerous from afar, weak up close.")),
    "guard": (Text("Guard##role"), Text("Well protected, and holds the line.")),
    "leader": (Text("Leader##role"), Text("Fights well, and does not lose heart.")),
    "mystic": (Text("Mystic##role"), Text("Frail, and fights with the mind.")),
    "beast": (Text("Beast##role"), Text("All teeth and instinct.")),
}
STRENGTHS = (Text("Weak##foe"), Text("Ordinary##foe"), Text("Tough##foe"), Text("Fearsome##foe"))
TAGS: dict[str, Text] = {
    "human": Text("human##tag"),
    "beast": Text("beast##tag"),
    "undead": Text("undead##tag"),
    "monster": Text("monster##tag"),
    "machine": Text("machine##tag"),
    "minion": Text("minion##tag"),
    "elite": Text("elite##tag"),
    "boss": Text("boss##tag"),
    "melee": Text("melee##tag"),
    "ranged": Text("ranged##tag"),
    "magic": Text("magic##tag"),
    "town": Text("town##tag"),
    "wild": Text("wilds##tag"),
    "social": Text("social##tag"),
    "stealth": Text("stealth##tag"),
    "care": Text("care##tag"),
}
BITE, CLAWS = Text("Bite##weapon"), Text("Claws##weapon")
GEAR_SECTIONS: dict[str, Kind] = {"weapons": "weapon", "armour": "armour", "shields": "armour"}
HELD_SECTIONS: dict[str, Kind] = {"belongings": "belonging", "features": "feature", "conditions": "condition"}


class Entry(NamedTuple):
    kind: Kind
    name: Label
    about: Label
    tags: tuple[Text, ...]
    fields: Fields
    """As a character file writes them, with a `Text` wherever a name depends on the language.

    A weapon or an armour is written as a character who carries nothing else.
    """

    @property
    def key(self) -> str:
        return re.sub(r"\W+", "_", fold(ENGLISH.say(self.name)))


class Sample(NamedTuple):
    """A small campaign to try a system with."""

    title: Text
    heroes: tuple[str, ...]
    """A name for each archetype."""
    encounters: tuple[tuple[Text, str], ...]
    """Each with its foes, as `key=copies`. With 0, the foe comes in person and joins the campaign's list."""


def foe(name: Text, about: Text, tags: str, fields: Fields) -> Entry:
    return Entry("foe", name, about, tuple(TAGS[tag] for tag in tags.split()), fields)


def archetype(name: Text, about: Text, tags: str, fields: Fields) -> Entry:
    return foe(name, about, tags, fields)._replace(kind="archetype")


def effect_on(target: str, amount: int, when: Text | str = "", **more: object) -> Fields:
    """One of the `effects` of a `useful` entry."""
    return {"on": target, "amount": amount, "when": when, **more}


def useful(kind: Literal["belonging", "feature", "condition"], name: Text, about: Text, **fields: Any) -> Entry:
    """A ready belonging, feature or condition. `fields` are as a character file writes them."""
    words = {"belonging": {"note": about}, "feature": {"text": about}}.get(kind, {})
    return Entry(kind, name, about, (), {f"{kind}s": [{"name": name, **words, **fields}]})


def catalogued(
    section: str,
    catalogue: Mapping[str, Known],
    but: Container[str] = (),
    is_ranged: Callable[[Fields], bool] = lambda _: False,
) -> Iterator[Entry]:
    """Entries for the items of a system's own catalogue."""
    for key, known in catalogue.items():
        if key not in but:
            tags = (TAGS["ranged" if is_ranged(known.fields) else "melee"],) if section == "weapons" else ()
            yield Entry(GEAR_SECTIONS[section], known.label, "", tags, {section: [key]})


def in_order(names: Iterable[str], scores: str) -> dict[str, str]:
    """A line of scores, in the order of the sheet."""
    return dict(zip(names, scores.split(), strict=True))


def pairs(line: str) -> dict[str, str]:
    """From `"blades=2 stealth=1"`."""
    return dict(pair.split("=") for pair in line.split())


def _said(value: Any, language: Language) -> Any:
    if isinstance(value, dict):
        return {key: _said(item, language) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_said(item, language) for item in value]
    return language.say(value) if isinstance(value, Text) else value


def _reset(record: Record, names: Sequence[str]) -> None:
    for field in fields(record):
        if field.name in names:
            setattr(record, field.name, field.default if field.default_factory is MISSING else field.default_factory())


class Bestiary(Part):
    module = "bestiary"
    ready: ClassVar[Sequence[Entry]] = ()
    roles: ClassVar[Mapping[Role, tuple[Text, Text]]] = ROLES
    sample: ClassVar[Sample | None] = None
    passing: ClassVar[str] = ""
    """The fields of a sheet that only play fills, separated by spaces. A template has none of them."""

    def quick_fields(self, role: Role, strength: int) -> Fields:
        """`strength` is a position in `STRENGTHS`. By default, the GM gets a blank sheet that says what it is for."""
        return {}

    def quick(self, role: Role, strength: int) -> Entry:
        label, about = self.roles[role]
        name = Text("{label} ({value:lower})", label=label, value=STRENGTHS[strength])
        return Entry("foe", name, about, (), self.quick_fields(role, strength))

    def listed(self, kind: Kind) -> list[Entry]:
        return [entry for entry in self.ready if entry.kind == kind]

    def entry(self, key: str) -> Entry:
        known = {entry.key: entry for entry in self.ready}
        if key not in known:
            raise Refused(with_suggestion(Text("The library has no “{name}”", name=key), key, known))
        return known[key]

    def character(self, entry: Entry | str, language: Language = ENGLISH) -> Character:
        """A new sheet, which belongs to no campaign yet."""
        entry = self.entry(entry) if isinstance(entry, str) else entry
        common = {"system": self.system.id, "name": entry.name, "concept": entry.about}
        raw = _said({**common, "party": entry.kind == "archetype", **entry.fields}, language)
        return load(self.system.character_type, self.system.tidy(raw, {}))

    @cached_property
    def gear_sections(self) -> dict[str, Kind]:
        """The lists of a sheet that hold gear. Their items have a `name`."""
        own = {field.name for field in fields(self.system.character_type)}
        return {section: kind for section, kind in GEAR_SECTIONS.items() if section in own}

    def gear_label(self, section: str, name: str) -> Label:
        if section == "conditions":
            return self.system.fight.condition_label(name)
        return next((entry.name for entry in self.ready if entry.fields == {section: [name]}), name)

    def gear(self, sheet: Character) -> list[tuple[str, Any]]:
        """Each item, after the section that holds it."""
        return [(section, item) for section in self.gear_sections for item in getattr(sheet, section)]

    def things(self, sheet: Character) -> list[tuple[str, Any]]:
        """As `gear`, with all else that can be a template: belongings, features and lasting conditions."""
        held = ((section, item) for section in HELD_SECTIONS for item in kept(sheet, section))
        return [*self.gear(sheet), *(each for each in held if getattr(each[1], "fight", None) is None)]

    def rested(self, sheet: Character) -> Character:
        """A copy without wounds, spent ammunition or a past."""
        twin = clone(sheet)
        _reset(twin, self.passing.split())
        for _, item in self.gear(twin):
            _reset(item, ("fired", "jammed"))
        for feature in kept(twin, "features"):
            _reset(feature, ("used", "used_on"))
        return out_of_fights(twin)
