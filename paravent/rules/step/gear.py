"""Weapons and protection, and the catalogue of usual ones."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal, NamedTuple

from paravent.rules.core.records import Between, Record
from paravent.rules.core.text import Label, Text
from paravent.rules.step.ladder import DieName

Metres = Annotated[int, Between(0, 100_000)]
Reach = Annotated[int, Between(0, 9)]
Points = Annotated[int, Between(0, 99)]
ArmourKind = Literal["body", "heavy", "shield", "extra"]
ARMOUR_KINDS: dict[ArmourKind, Text] = {
    "body": Text("Body: the best one counts"),
    "heavy": Text("Heavy body: hinders precision"),
    "shield": Text("Shield: adds, hinders precision"),
    "extra": Text("Extra piece: adds"),
}


@dataclass(kw_only=True, repr=False)
class Weapon(Record):
    name: str
    """A key of the catalogue, or the GM's own words."""
    damage: DieName = "d6"
    attribute: str = "strength"
    talent: str = "melee"
    range: Metres = 0
    """0 for a melee weapon."""
    reach: Reach = 1
    """0 for bare hands."""
    automatic: bool = False


@dataclass(kw_only=True, repr=False)
class Armour(Record):
    name: str
    points: Points = 1
    kind: ArmourKind = "body"
    worn: bool = True


class KnownGear(NamedTuple):
    label: Text
    fields: dict[str, Any]


def _melee(label: Text, damage: DieName, reach: int, talent: str = "melee") -> KnownGear:
    return KnownGear(label, {"damage": damage, "reach": reach, "talent": talent})


def _ranged(label: Text, damage: DieName, metres: int, talent: str = "shooting", automatic: bool = False) -> KnownGear:
    fields = {"damage": damage, "range": metres, "attribute": "agility", "talent": talent, "automatic": automatic}
    return KnownGear(label, fields)


WEAPONS: dict[str, KnownGear] = {
    "fists": _melee(Text("Bare hands"), "d4", 0, "brawl"),
    "knife": _melee(Text("Knife"), "d6", 1),
    "sword": _melee(Text("Sword"), "d8", 2),
    "two_handed": _melee(Text("Two-handed weapon"), "d10", 3),
    "stone": _ranged(Text("Stone"), "d4", 10, "throwing"),
    "dart": _ranged(Text("Dart"), "d4", 5, "throwing"),
    "air_gun": _ranged(Text("Air gun"), "d4", 10),
    "throwing_knife": _ranged(Text("Throwing knife"), "d6", 5, "throwing"),
    "shuriken": _ranged(Text("Shuriken"), "d6", 5, "throwing"),
    "sling": _ranged(Text("Sling"), "d6", 20),
    "short_bow": _ranged(Text("Short bow"), "d6", 30),
    "pistol": _ranged(Text("Pistol"), "d8", 20),
    "longbow": _ranged(Text("Longbow"), "d8", 50),
    "carbine": _ranged(Text("Carbine"), "d8", 80),
    "grenade": _ranged(Text("Grenade"), "d8", 10, "throwing"),
    "submachine_gun": _ranged(Text("Submachine gun"), "d8", 30, automatic=True),
    "shotgun": _ranged(Text("Shotgun"), "d10", 15),
    "hunting_rifle": _ranged(Text("Hunting rifle"), "d10", 50),
    "assault_rifle": _ranged(Text("Assault rifle"), "d10", 100, automatic=True),
    "machine_gun": _ranged(Text("Machine gun"), "d12", 150, automatic=True),
    "bazooka": _ranged(Text("Bazooka"), "d16", 100),
}
ARMOURS: dict[str, KnownGear] = {
    "reinforced_clothes": KnownGear(Text("Reinforced clothes"), {"points": 1, "kind": "body"}),
    "vest": KnownGear(Text("Bulletproof vest"), {"points": 2, "kind": "body"}),
    "heavy_vest": KnownGear(Text("Heavy vest"), {"points": 3, "kind": "heavy"}),
    "shield": KnownGear(Text("Shield"), {"points": 1, "kind": "shield"}),
    "helmet": KnownGear(Text("Helmet"), {"points": 1, "kind": "extra"}),
}


def known_weapon(name: str) -> Weapon:
    return Weapon(name=name, **(WEAPONS[name].fields if name in WEAPONS else {}))


def known_armour(name: str) -> Armour:
    return Armour(name=name, **(ARMOURS[name].fields if name in ARMOURS else {}))


FISTS = known_weapon("fists")


def gear_label(item: Weapon | Armour) -> Label:
    catalogue = WEAPONS if isinstance(item, Weapon) else ARMOURS
    return catalogue[item.name].label if item.name in catalogue else item.name
