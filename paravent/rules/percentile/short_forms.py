"""The short ways in which a character file may write characteristics, skills and gear.

Anything that is not a known short form is left for the record's own checks to name.
"""

import re
from collections.abc import Container, Mapping
from dataclasses import fields
from functools import partial
from typing import Any

from paravent.rules.core.records import Record, is_whole
from paravent.rules.core.short_forms import Item, one_or_listed, rekeyed
from paravent.rules.core.text import Text, fold
from paravent.rules.percentile.character import BACKGROUND
from paravent.rules.percentile.characteristics import CHARACTERISTICS, INITIALS, STATED_NAMES
from paravent.rules.percentile.gear import WEAPONS, Armour, Weapon
from paravent.rules.percentile.skills import SKILLS, Skill

VALUES = {**CHARACTERISTICS, "age": Text("Age")}
VOCABULARY: dict[str, Text] = {
    "values": Text("Characteristics##percentile"),
    "skills": Text("Skills"),
    "weapons": Text("Weapons"),
    **VALUES,
    **{f"{key}.": label for key, label in INITIALS.items()},
    **STATED_NAMES,
    **BACKGROUND,
    **{key: label for key, (label, _) in WEAPONS.items()},
    **{key: known.label for key, known in SKILLS.items()},
}
"""A key has one label, so initials stand under the key with a dot."""
_SPECIALISED = re.compile(r"(.+?)\s*(?:\((.+)\)|:\s*(.+))")
_BONUS = re.compile(r"(?<!\s)\s*\+\s*(½|1/2)?\s*(?:db|bd|imp(?:act)?)\b\.?", re.IGNORECASE)


def tidy(raw: Item, key_of: Mapping[str, str]) -> Item:
    def key(word: Any, among: Container[str]) -> Any:
        found = key_of.get(fold(word), "").rstrip(".") if isinstance(word, str) else ""
        return found if found in among else word

    def skill_key(words: str) -> tuple[str, str]:
        match = _SPECIALISED.fullmatch(words.strip()) if len(words) < 500 else None
        name, speciality = (key(match[1], SKILLS), match[2] or match[3]) if match else (key(words, SKILLS), "")
        if name in ("fighting", "firearms") and key(speciality, SKILLS) in SKILLS:
            return key(speciality, SKILLS), ""
        return name, speciality

    def skill(item: Item) -> Item:
        if not isinstance(name := item.get("name"), str):
            return item
        name, speciality = skill_key(f"{name}:{item['speciality']}" if item.get("speciality") else name)
        return item | {"name": name, "speciality": speciality}

    def weapon(item: Item) -> Item:
        name = key(item.get("name"), WEAPONS)
        usual = dict(WEAPONS[name][1]) if isinstance(name, str) and name in WEAPONS else {}
        if isinstance(item.get("skill"), str):
            item["skill"] = ":".join(filter(None, skill_key(item["skill"])))
        if item.get("kind") in ("firearm", "bow"):
            usual = {"bonus": "none", "impales": True, "skill": "bow" if item["kind"] == "bow" else "handgun"} | usual
        if isinstance(damage := item.get("damage"), str) and (bonus := _BONUS.search(damage)):
            item["damage"], usual["bonus"] = _BONUS.sub("", damage), "half" if bonus[1] else "full"
        return usual | item | ({"name": name} if "name" in item else {})

    tidied = dict(raw)
    if isinstance(tidied.get("background"), str):
        tidied["background"] = {"description": tidied["background"]}
    if str(tidied.get("armour")).isdigit():
        tidied["armour"] = [{"points": tidied["armour"]}]
    for section, among in (("values", VALUES), ("stated", STATED_NAMES), ("background", BACKGROUND)):
        if isinstance(found := tidied.get(section), dict):
            tidied[section] = rekeyed(found, partial(key, among=among), section)
    for section, kind, value, expand in (
        ("skills", Skill, "score", skill),
        ("weapons", Weapon, "damage", weapon),
        ("armour", Armour, "points", dict),
    ):
        if isinstance(items := one_or_listed(tidied.get(section), value), list):
            tidied[section] = [
                expand(_spelt(item, kind, section)) if isinstance(item, dict) and not is_whole(item, kind) else item
                for item in items
            ]
    return tidied


def _spelt(item: Item, kind: type[Record], section: str) -> Item:
    known = {field.name for field in fields(kind)}
    return rekeyed(item, lambda name: fold(name) if fold(name) in known else name, section)
