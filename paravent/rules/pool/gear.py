"""Weapons and armour, and the catalogue of usual ones."""

from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple

from paravent.rules.core.entities import Modifier
from paravent.rules.core.records import Between, Record
from paravent.rules.core.text import Label, Text
from paravent.rules.pool.attributes import Pair
from paravent.rules.pool.wounds import Damage

AUTOMATIC, SIMPLE, COMPLEX, EXTENDED = 1, 2, 4, 6
Cost = Annotated[int, Between(0, 99)]
SWITCH_PENALTY = 2


@dataclass(kw_only=True, repr=False)
class Weapon(Record):
    name: str
    """A key of the catalogue, or the GM's own words."""
    bonus: Modifier = 1
    damage: Damage = "physical"
    skill: str = "brawl"
    other_skill: str = ""
    """Used instead when the wielder is better at it."""
    attributes: Pair = ("agility", "strength")
    cost: Cost = SIMPLE
    melee: bool = True
    edge: Modifier = 0
    """Extra dice against somebody unarmed."""


@dataclass(kw_only=True, repr=False)
class Armour(Record):
    name: str
    bonus: Modifier = 1
    worn: bool = True


class KnownGear(NamedTuple):
    label: Text
    fields: dict[str, Any]
    supplied: bool = False
    """The rules name this kind of weapon but give it no figure."""


def _melee(label: Text, bonus: int, damage: Damage, skill: str, other: str = "", **more: Any) -> KnownGear:
    return KnownGear(label, {"bonus": bonus, "damage": damage, "skill": skill, "other_skill": other, **more})


def _ranged(label: Text, bonus: int, skill: str, second: str, **more: Any) -> KnownGear:
    fields = {"bonus": bonus, "skill": skill, "attributes": ("reaction", second), "melee": False, **more}
    return KnownGear(label, fields, supplied=True)


WEAPONS: dict[str, KnownGear] = {
    "unarmed": _melee(Text("Bare hands"), 1, "stun", "brawl"),
    "knife": _melee(Text("Knife"), 1, "physical", "blades", "brawl", edge=1),
    "truncheon": _melee(Text("Truncheon"), 2, "stun", "clubs", "brawl"),
    "machete": _melee(Text("Machete"), 2, "physical", "blades"),
    "bat": _melee(Text("Bat"), 4, "stun", "clubs", "brawl"),
    "sword": _melee(Text("Sword"), 4, "physical", "blades"),
    "axe": _melee(Text("Axe"), 6, "physical", "blades"),
    "hammer": _melee(Text("Hammer"), 6, "stun", "clubs"),
    "rapier": _melee(Text("Rapier"), 3, "physical", "blades", attributes=("agility", "reaction"))._replace(
        supplied=True
    ),
    "spear": _melee(Text("Spear"), 3, "physical", "polearms")._replace(supplied=True),
    "bow": _ranged(Text("Bow"), 3, "archery", "intuition"),
    "pistol": _ranged(Text("Pistol"), 4, "firearms", "agility"),
    "rifle": _ranged(Text("Rifle"), 5, "firearms", "agility"),
    "shotgun": _ranged(Text("Shotgun"), 6, "firearms", "agility"),
    "automatic_rifle": _ranged(
        Text("Automatic rifle"), 6, "firearms", "strength", other_skill="artillery", cost=COMPLEX
    ),
    "machine_gun": _ranged(Text("Machine gun"), 6, "artillery", "strength", cost=COMPLEX),
}
ARMOURS: dict[str, KnownGear] = {
    "clothes": KnownGear(Text("Clothes"), {"bonus": 0}),
    "light_armour": KnownGear(Text("Light armour"), {"bonus": 1}),
    "armour": KnownGear(Text("Armour"), {"bonus": 2}),
    "heavy_armour": KnownGear(Text("Heavy armour"), {"bonus": 3}),
}


def known_weapon(name: str) -> Weapon:
    return Weapon(name=name, **(WEAPONS[name].fields if name in WEAPONS else {}))


BARE_HANDS = known_weapon("unarmed")


def gear_label(item: Weapon | Armour) -> Label:
    catalogue = WEAPONS if isinstance(item, Weapon) else ARMOURS
    return catalogue[item.name].label if item.name in catalogue else item.name
