"""The short ways in which a character file may write scores, skills and weapons."""

from collections.abc import Container, Mapping
from typing import Any

from paravent.rules.core.records import BadValue, plain
from paravent.rules.core.short_forms import GIVEN_TWICE, one_or_listed
from paravent.rules.core.text import Text, fold
from paravent.rules.scale.character import known_weapon, read_score
from paravent.rules.scale.traits import CHARACTERISTICS, SCORES, SKILLS, VALUES, WEAPONS

VOCABULARY: dict[str, Text] = {
    "skills": Text("Skills"),
    "weapons": Text("Weapons"),
    "species": Text("Species##scale"),
    "experience": Text("Experience##scale"),
    **VALUES,
    **SKILLS,
    **{key: weapon.label for key, weapon in WEAPONS.items()},
}


def tidy(raw: dict[str, Any], key_of: Mapping[str, str]) -> dict[str, Any]:
    def key(word: Any, among: Container[str]) -> Any:
        return found if (found := key_of.get(fold(str(word)), "")) in among else word

    tidied = dict(raw)
    if isinstance(raw.get("caps"), str | int | float):
        tidied["caps"] = dict.fromkeys(CHARACTERISTICS, raw["caps"])
    for section in ("values", "caps", "specialities"):
        if isinstance(given := tidied.get(section), dict):
            tidied[section] = found = {}
            for word, value in given.items():
                if (name := key(word, VALUES | SKILLS)) in found:
                    raise BadValue(GIVEN_TWICE, f"{section}.{name}")
                halved = section != "specialities" and value is not None and name in SCORES
                found[name] = read_score(f"{section}.{name}", value) if halved else value
    for section, value, known in (("skills", "score", SKILLS), ("weapons", "bonus", WEAPONS)):
        if isinstance(items := one_or_listed(raw.get(section), value), list):
            for at, item in enumerate(items):
                if isinstance(item, dict) and "name" in item:
                    name = key(item["name"], known)
                    usual = plain(known_weapon(name)) if section == "weapons" and str(name) in WEAPONS else {}
                    items[at] = {**usual, **item, "name": name}
                    if section == "skills" and "score" in item:
                        items[at]["score"] = read_score(f"skills[{at}].score", item["score"])
                    if "speciality" in item and isinstance(others := tidied.get("specialities") or {}, dict):
                        tidied["specialities"] = {**others, str(name): items[at].pop("speciality")}
            tidied[section] = items
    return tidied
