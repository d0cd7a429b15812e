"""The short ways in which a character file may write dice, talents, traits and gear."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from paravent.rules.core.records import BadValue, unknown_keys
from paravent.rules.core.short_forms import GIVEN_TWICE, Item, listed
from paravent.rules.core.text import Text, fold
from paravent.rules.core.world import State
from paravent.rules.step.attributes import ATTRIBUTES, TALENTS, attribute_list, usual_attribute
from paravent.rules.step.character import RANKS, StepCharacter
from paravent.rules.step.gear import ARMOURS, WEAPONS, KnownGear
from paravent.rules.step.ladder import die_name, faces_of, is_no_die

SECTIONS = {
    "talents": Text("Talents"),
    "assets": Text("Assets##step"),
    "flaws": Text("Flaws##step"),
    "weapons": Text("Weapons"),
    "armour": Text("Protection"),
}
VOCABULARY: dict[str, Text] = {
    **SECTIONS,
    **ATTRIBUTES,
    "values": Text("Attributes"),
    "rank": Text("Rank"),
    "hit_points": Text("Hit points"),
    **{str(key): label for key, label in RANKS.items()},
    **{key: label for key, (label, _) in TALENTS.items()},
    **{key: known.label for catalogue in (WEAPONS, ARMOURS) for key, known in catalogue.items()},
}


def tidy(raw: Item, key_of: Mapping[str, str]) -> Item:
    def key(word: Any, among: Any) -> Any:
        found = key_of.get(fold(word)) if isinstance(word, str) else None
        return found if found in among else word

    tidied = dict(raw)
    if isinstance(raw.get("values"), dict):
        values: Item = {}
        for word, value in raw["values"].items():
            name = key(word, (*ATTRIBUTES, *SECTIONS, "rank", "hit_points"))
            into = tidied if name in SECTIONS else values
            if name in into:
                raise BadValue(GIVEN_TWICE, f"values.{name}")
            into[name] = _die(value) if name in ATTRIBUTES else key(value, RANKS) if name == "rank" else value
        tidied["values"] = values

    def talent(item: Item) -> Item:
        name, die = key(item.get("name"), TALENTS), item.get("die")
        attribute = key(item.get("attribute", usual_attribute(str(name))), ATTRIBUTES)
        return item | {"name": name, "attribute": attribute, "die": None if is_no_die(die) else _die(die)}

    def gear(item: Item, catalogue: Mapping[str, KnownGear]) -> Item:
        known = catalogue.get(str(name := key(item.get("name"), catalogue)))
        item = (known.fields if known else {}) | item | {"name": name}
        for field, among in (("attribute", ATTRIBUTES), ("talent", TALENTS)):
            item |= {field: key(item[field], among)} if field in item else {}
        return item | {"damage": _die(item["damage"])} if "damage" in item else item

    for section, main in zip(SECTIONS, ("die", "effect", "effect", "damage", "points"), strict=True):
        given = tidied.get(section)
        if isinstance(items := listed([given] if isinstance(given, dict) and "name" in given else given, main), list):
            for at, item in enumerate(items):
                if isinstance(item, dict) and main != "effect":
                    items[at] = talent(item) if main == "die" else gear(item, WEAPONS if main == "damage" else ARMOURS)
            tidied[section] = items
    return tidied


def key_warnings(state: State, sheet: StepCharacter) -> list[Text]:
    """A die under another name in `values` is an attribute, which warns until the campaign lists it."""
    own, values = attribute_list(state), sheet.values
    names = {fold(name) for name in own.names} if own else set()
    unlisted = {key: value for key, value in values.extra.items() if fold(key) not in names or not faces_of(value)}
    added = [key for key in values.added if key in unlisted]
    unknown = replace(values, extra={key: value for key, value in unlisted.items() if key not in added})
    line = Text("“{key}” is not one of the campaign’s attributes") if own else Text("“{key}” is an added attribute")
    return [*(line.using(key=key) for key in added), *unknown_keys(replace(sheet, values=unknown))]


def _die(raw: Any) -> Any:
    """What is no die is left for the record's own check to name."""
    try:
        return die_name(raw)
    except BadValue:
        return raw
