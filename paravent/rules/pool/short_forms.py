"""The short ways in which a character file may write skills, gear and wounds."""

from collections.abc import Mapping
from typing import Any

from paravent.rules.core.records import plain
from paravent.rules.core.text import Text, fold
from paravent.rules.pool.attributes import ATTRIBUTES
from paravent.rules.pool.gear import ARMOURS, WEAPONS, KnownGear
from paravent.rules.pool.skills import DEGREE_NAMES, DEGREES, SKILLS, untrained
from paravent.rules.pool.wounds import DAMAGE_NAMES, TRACKS

VOCABULARY: dict[str, Text] = {
    **{str(key): label for names in (ATTRIBUTES, DEGREE_NAMES, DAMAGE_NAMES) for key, label in names.items()},
    **{str(key): known.label for table in (SKILLS, WEAPONS, ARMOURS, TRACKS) for key, known in table.items()},
}


def tidy(raw: dict[str, Any], key_of: Mapping[str, str]) -> dict[str, Any]:
    """Anything that is not a known short form is left for the record's own checks to name."""

    def key(word: Any, among: Mapping[Any, Any]) -> Any:
        found = key_of.get(fold(word)) if isinstance(word, str) else None
        return found if found in among else word

    def with_keys(item: dict[str, Any], **among: Mapping[Any, Any]) -> dict[str, Any]:
        item = item | {name: key(item[name], known) for name, known in among.items() if name in item}
        if isinstance(item.get("attributes"), list):
            item["attributes"] = [key(word, ATTRIBUTES) for word in item["attributes"]]
        return item

    def skill(item: dict[str, Any]) -> dict[str, Any]:
        item = with_keys(item, name=SKILLS, degree=DEGREE_NAMES)
        if type(item.get("degree")) is int and 0 <= item["degree"] < len(DEGREES):
            item["degree"] = DEGREES[item["degree"]]
        usual = untrained(str(item.get("name")))
        return {"attributes": list(usual.attributes), "free": usual.free, **item}

    def gear(item: dict[str, Any], catalogue: Mapping[str, KnownGear]) -> dict[str, Any]:
        item = with_keys(item, name=catalogue, damage=DAMAGE_NAMES, skill=SKILLS)
        known = catalogue.get(str(item.get("name")))
        return {**plain(known.fields), **item} if known else item

    tidied = dict(raw)
    if isinstance(values := raw.get("values"), dict):
        tidied["values"] = {
            (name if key(name, ATTRIBUTES) in values else key(name, ATTRIBUTES)): score
            for name, score in values.items()
        }
    for field, expand, pair in (
        ("skills", skill, ("name", "degree")),
        ("weapons", lambda item: gear(item, WEAPONS), ("name", "bonus")),
        ("armour", lambda item: gear(item, ARMOURS), ("name", "bonus")),
        ("wounds", lambda item: with_keys(item, track=TRACKS), ("track", "points")),
    ):
        if isinstance(items := _listed(raw.get(field), *pair), list):
            tidied[field] = [expand(item) if isinstance(item, dict) else item for item in items]
    return tidied


def _listed(raw: Any, key: str, value: str) -> Any:
    """`"sword"`, `["sword"]`, `{"name": "sword"}` and `{"sword": 4}` all become a list of objects."""
    if isinstance(raw, str) or (isinstance(raw, dict) and key in raw):
        raw = [raw]
    if isinstance(raw, dict):
        return [{key: name, **(item if isinstance(item, dict) else {value: item})} for name, item in raw.items()]
    return [{key: item} if isinstance(item, str) else item for item in raw] if isinstance(raw, list) else raw
