"""The short ways in which a character file may write attributes, skills, gear, wounds and studies.

Anything that is not a known short form is left for the record's own checks to name.
"""

from collections.abc import Callable, Container, Mapping
from contextlib import suppress
from dataclasses import fields
from typing import Any

from paravent.rules.core.records import BadValue, Record, is_whole, plain, whole_number
from paravent.rules.core.short_forms import Item, one_or_listed, rekeyed
from paravent.rules.core.text import Text, fold
from paravent.rules.pool.attributes import ATTRIBUTES
from paravent.rules.pool.character import Study
from paravent.rules.pool.crowd import MORALE, SPONTANEOUS, Crowd
from paravent.rules.pool.gear import ARMOURS, WEAPONS, Armour, KnownGear, Weapon
from paravent.rules.pool.levels import SKILL_PREFIX
from paravent.rules.pool.skills import DEGREE_NAMES, DEGREES, MASTER, SKILLS, Skill, untrained
from paravent.rules.pool.wounds import DAMAGE_NAMES, TRACK_OF, TRACKS, Wound

SECTIONS = {
    "values": Text("Attributes"),
    "skills": Text("Skills"),
    "weapons": Text("Weapons"),
    "wounds": Text("Wounds"),
}
VOCABULARY: dict[str, Text] = {
    **SECTIONS,
    **{str(key): label for names in (ATTRIBUTES, DEGREE_NAMES, DAMAGE_NAMES) for key, label in names.items()},
    **{str(key): known.label for table in (SKILLS, WEAPONS, ARMOURS, TRACKS) for key, known in table.items()},
}
# "Mental" is both a kind of damage and the French for the mind track: either word stands for its counterpart.
_COUNTERPART: dict[str, str] = {one: other for pair in TRACK_OF.items() for one, other in (pair, pair[::-1])}


def tidy(raw: Item, key_of: Mapping[str, str]) -> Item:
    forms, tidied = _Forms(key_of), dict(raw)
    if isinstance(values := raw.get("values"), dict):
        tidied["values"] = rekeyed(values, lambda name: forms.key(name, ATTRIBUTES), "values")
    if isinstance(progress := raw.get("progress"), dict):
        tidied["progress"] = rekeyed(progress, forms.subject, "progress")
    if isinstance(crowd := raw.get("crowd"), dict) and isinstance(size := crowd.get("size", Crowd.size), int):
        tidied["crowd"] = {"lost": dict.fromkeys(MORALE, SPONTANEOUS * max(size, 0)), **crowd}
    sections: tuple[tuple[str, type[Record], str, str, Callable[[Item], Item]], ...] = (
        ("skills", Skill, "name", "degree", forms.skill),
        ("weapons", Weapon, "name", "bonus", lambda item: forms.gear(item, Weapon, WEAPONS)),
        ("armour", Armour, "name", "bonus", lambda item: forms.gear(item, Armour, ARMOURS)),
        ("wounds", Wound, "track", "points", lambda item: forms.with_keys(item, track=TRACKS)),
        ("studies", Study, "subject", "attribute", lambda item: forms.study(item, tidied.get("skills"))),
    )
    for section, kind, key, value, expand in sections:
        if isinstance(items := one_or_listed(raw.get(section), value, key), list):
            tidied[section] = [
                expand(_spelt(item, kind, section)) if isinstance(item, dict) else item for item in items
            ]
    return tidied


class _Forms:
    def __init__(self, key_of: Mapping[str, str]) -> None:
        self._key_of = key_of

    def key(self, word: Any, among: Container[Any]) -> Any:
        found = self._key_of.get(fold(word), "") if isinstance(word, str) else ""
        return next((key for key in (found, _COUNTERPART.get(found)) if key in among), word)

    def with_keys(self, item: Item, **among: Container[Any]) -> Item:
        item = item | {name: self.key(item[name], known) for name, known in among.items() if name in item}
        if isinstance(pair := item.get("attributes"), str):
            pair = [word.strip() for word in pair.split("+")]
        if isinstance(pair, list) and "name" in item:
            item["attributes"] = [self.key(word, ATTRIBUTES) for word in pair]
        return item

    def skill(self, item: Item) -> Item:
        item = self.with_keys(item, name=() if is_whole(item, Skill) else SKILLS, degree=DEGREE_NAMES)
        with suppress(BadValue):
            item["degree"] = DEGREES[whole_number(item.get("degree"), 0, MASTER)]
        usual = untrained(str(item.get("name")))
        return {"attributes": list(usual.attributes), "free": usual.free, **item}

    def gear(self, item: Item, kind: type[Record], catalogue: Mapping[str, KnownGear]) -> Item:
        names, skills = ((), ()) if is_whole(item, kind) else (catalogue, SKILLS)
        item = self.with_keys(item, name=names, damage=DAMAGE_NAMES, skill=skills, other_skill=skills)
        known = catalogue.get(str(item.get("name")))
        return {**plain(known.fields), **item} if known else item

    def subject(self, word: Any) -> Any:
        if not isinstance(word, str) or word.startswith(SKILL_PREFIX):
            return word
        attribute = self.key(word, ATTRIBUTES)
        return attribute if attribute in ATTRIBUTES else SKILL_PREFIX + self.key(word, SKILLS)

    def study(self, item: Item, skills: Any) -> Item:
        if not isinstance(subject := self.subject(item.get("subject")), str):
            return item
        name = subject.removeprefix(SKILL_PREFIX)
        usual = subject if subject in ATTRIBUTES else untrained(name).attributes[0]
        for skill in skills if isinstance(skills, list) and subject not in ATTRIBUTES else ():
            match skill:
                case {"name": own, "attributes": [first, _]} if own == name:
                    usual = first
        return {"attribute": usual, **self.with_keys(item, attribute=ATTRIBUTES), "subject": subject}


def _spelt(item: Item, kind: type[Record], section: str) -> Item:
    """With its own fields in lower case, and without the null ones, so that the catalogue can fill the gaps."""
    known = {field.name for field in fields(kind)} - {"extra"}
    item = rekeyed(item, lambda name: fold(name) if fold(name) in known else name, section)
    return {name: value for name, value in item.items() if value is not None or name not in known}
