"""The short ways in which a character file may write characteristics, schools, gear and health.

Anything that is not a known short form is left for the record's own checks to name.
"""

from collections.abc import Container, Mapping
from functools import partial
from typing import Any

from paravent.rules.budget.body import FULL, ZONE_NAMES
from paravent.rules.budget.characteristics import CHARACTERISTICS
from paravent.rules.budget.gear import CATALOGUES, Armour, Gear, Shield, Weapon
from paravent.rules.budget.schools import SCHOOLS
from paravent.rules.core.records import BadValue, is_whole, whole_number
from paravent.rules.core.short_forms import rekeyed
from paravent.rules.core.text import Text, fold

VOCABULARY: dict[str, Text] = {
    "values": Text("Characteristics"),
    "weapons": Text("Weapons"),
    "wounds": Text("Wounds"),
    **{str(key): label for names in (CHARACTERISTICS, SCHOOLS, ZONE_NAMES) for key, label in names.items()},
    **{key: known.label for catalogue in CATALOGUES.values() for key, known in catalogue.items()},
}
_ABBREVIATIONS = {
    "agi": "agility",
    "for": "strength",
    "str": "strength",
    "res": "resistance",
    "vit": "speed",
    "spd": "speed",
    "pou": "power",
    "pow": "power",
}
_GEAR: dict[str, type[Gear]] = {"weapons": Weapon, "shields": Shield, "armour": Armour}


def tidy(raw: dict[str, Any], key_of: Mapping[str, str]) -> dict[str, Any]:
    tidied, keys = dict(raw), {**key_of, **_ABBREVIATIONS}
    for section, known in (("values", CHARACTERISTICS), ("schools", SCHOOLS)):
        if isinstance(given := raw.get(section), dict):
            tidied[section] = rekeyed(given, partial(_key, keys=keys, among=known), section)
    for section, kind in _GEAR.items():
        items = raw.get(section)
        items = [items] if isinstance(items, dict) or (isinstance(items, str) and items.strip()) else items
        if isinstance(items, list):
            tidied[section] = [_gear(item, kind, keys) for item in items]
    if (health := tidied.pop("health", None)) is not None:
        if tidied.get("wounds"):
            raise BadValue(Text("give either health or wounds"), "health")
        try:
            loss = FULL - whole_number(health, 0, FULL)
        except BadValue as error:
            raise error.under("health") from None
        tidied["wounds"] = [{"loss": loss}] if loss else []
    return tidied


def _key(word: Any, keys: Mapping[str, str], among: Container[Any]) -> Any:
    found = keys.get(fold(word), fold(word)) if isinstance(word, str) else None
    return found if found in among else word


def _gear(item: Any, kind: type[Gear], keys: Mapping[str, str]) -> Any:
    item = {"name": item} if isinstance(item, str) else item
    if not isinstance(item, dict) or is_whole(item, kind):
        return item
    item = {key: value for key, value in item.items() if value is not None}
    if isinstance(covers := item.get("covers"), list):
        item["covers"] = [_key(word, keys, ZONE_NAMES) for word in covers]
    name = _key(item.get("name"), keys, CATALOGUES[kind])
    known = CATALOGUES[kind].get(name) if isinstance(name, str) else None
    return {**known.fields, **item, "name": name} if known else item
