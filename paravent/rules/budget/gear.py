"""Weapons, shields and armour. The rules give figures for the Kevlar vest alone: the rest is supplied."""

from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, NamedTuple

from paravent.rules.budget.body import Location, Percent
from paravent.rules.budget.characteristics import Count
from paravent.rules.core.entities import Modifier
from paravent.rules.core.records import Between, Record
from paravent.rules.core.text import Label, Text

Scope = Literal["none", "scope", "long_scope"]
Bullets = Annotated[int, Between(0, 200)]
PerPull = Annotated[int, Between(1, 20)]
SCOPE_NAMES: dict[Scope, Text] = {
    "none": Text("No scope"),
    "scope": Text("Scope"),
    "long_scope": Text("Long-range scope"),
}
LASER = Text("Laser sight")


@dataclass(kw_only=True, repr=False)
class Weapon(Record):
    """A power, range, rate or magazine of 0 means that it has none."""

    name: str
    melee: bool = False
    precision: Modifier = 0
    power: Count = 0
    range: Count = 0
    rate: Bullets = 0
    """Bullets in a second's burst."""
    per_pull: PerPull = 1
    magazine: Count = 0
    fired: Count = 0
    """Since it was last full."""
    spare: Count | None = None
    """Bullets carried outside the magazine, when they are counted."""
    laser: bool = False
    scope: Scope = "none"
    length: Count = 0
    """In centimetres."""
    weight: float = 0.0
    save_penalty: Percent = 0

    @property
    def loaded(self) -> int:
        return max(0, self.magazine - self.fired)

    @property
    def counts_bullets(self) -> bool:
        return bool(self.magazine) and not self.melee

    @property
    def is_fists(self) -> bool:
        return self.name == FISTS.name


@dataclass(kw_only=True, repr=False)
class Shield(Record):
    name: str
    bonus: Modifier = 0
    worn: bool = True


@dataclass(kw_only=True, repr=False)
class Armour(Record):
    name: str
    points: Count = 0
    chance: Percent = 50
    covers: list[Location] = field(default_factory=lambda: ["torso", "organs"])
    worn: bool = True


Gear = Weapon | Shield | Armour
FISTS = Weapon(name="fists", melee=True)


class Known(NamedTuple):
    label: Text
    fields: dict[str, Any]
    supplied: bool = True


def _blade(label: Text, precision: int, power: int, length: int, weight: float) -> Known:
    return Known(label, {"melee": True, "precision": precision, "power": power, "length": length, "weight": weight})


def _gun(label: Text, *figures: float, **more: object) -> Known:
    names = ("precision", "power", "range", "magazine", "length", "weight")
    return Known(label, {**dict(zip(names, figures, strict=True)), **more})


WEAPONS: dict[str, Known] = {
    "fists": Known(Text("Fists##budget"), {"melee": True}, supplied=False),
    "knife": _blade(Text("Knife"), 4, 40, 25, 0.3),
    "club": _blade(Text("Club##budget"), 4, 35, 70, 1.2),
    "sword": _blade(Text("Sword"), 6, 80, 100, 1.4),
    "spear": _blade(Text("Spear"), 5, 70, 200, 2.0),
    "pistol": _gun(Text("Pistol"), 3, 50, 50, 12, 20, 0.9),
    "shotgun": _gun(Text("Double-barrelled gun"), 4, 60, 40, 2, 110, 3.2, per_pull=2),
    "rifle": _gun(Text("Rifle"), 6, 80, 400, 10, 110, 3.8),
    "machine_gun": _gun(Text("Machine gun##budget"), 5, 60, 300, 30, 95, 4.5, rate=10),
    "sniper_rifle": _gun(Text("Sniper rifle"), 7, 100, 1200, 5, 125, 6.0, scope="long_scope", save_penalty=10),
}
SHIELDS: dict[str, Known] = {
    "buckler": Known(Text("Buckler"), {"bonus": 2}),
    "riot_shield": Known(Text("Riot shield"), {"bonus": 5}),
}
ARMOURS: dict[str, Known] = {
    "kevlar": Known(Text("Kevlar vest"), {"points": 30, "chance": 50}, supplied=False),
    "leather": Known(
        Text("Leather jacket##budget"), {"points": 8, "chance": 40, "covers": ["torso", "organs", "arms"]}
    ),
    "helmet": Known(Text("Helmet"), {"points": 40, "chance": 40, "covers": ["head"]}),
}
CATALOGUES: dict[type[Gear], dict[str, Known]] = {Weapon: WEAPONS, Shield: SHIELDS, Armour: ARMOURS}


def gear_label(item: Gear) -> Label:
    known = CATALOGUES[type(item)].get(item.name)
    return known.label if known else item.name


def is_supplied(item: Gear) -> bool:
    known = CATALOGUES[type(item)].get(item.name)
    return bool(known and known.supplied and all(getattr(item, key) == value for key, value in known.fields.items()))
