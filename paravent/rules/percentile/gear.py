"""Weapons and armour. The rule text lists none: the catalogue's figures are supplied."""

from dataclasses import dataclass
from typing import Any, Literal

from paravent.rules.core.records import Record
from paravent.rules.core.text import Label, Text
from paravent.rules.percentile.characteristics import Score
from paravent.rules.percentile.formula import Formula, parse

Kind = Literal["melee", "thrown", "firearm", "bow"]
Bonus = Literal["full", "half", "none"]
KIND_NAMES: dict[Kind, Text] = {
    "melee": Text("Contact weapon"),
    "thrown": Text("Thrown weapon##percentile"),
    "firearm": Text("Firearm"),
    "bow": Text("Bow or crossbow"),
}


@dataclass(kw_only=True, repr=False)
class Weapon(Record):
    name: str
    """A key of `WEAPONS`, or the GM's own words."""
    kind: Kind = "melee"
    skill: str = "brawl"
    """A skill's key: `handgun`, `fighting:Whip`."""
    score: Score | None = None
    """Its own chance to hit, in place of the skill's."""
    damage: str = "1D3"
    """Without the damage bonus. Of range bands such as `4D6/2D6/1D6`, the first is rolled."""
    bonus: Bonus = "full"
    """How much of the damage bonus it adds."""
    impales: bool = False
    natural: bool = False
    """Fists or claws: nothing to drop, and nothing to parry a weapon with."""
    rate: Score | None = None
    """The most attacks that it allows in a round."""
    range_m: Score | None = None
    capacity: Score | None = None
    """None for a weapon that needs no ammunition."""
    fired: Score = 0
    malfunction: Score | None = None
    """It jams on this roll or a higher one."""
    jammed: bool = False
    notes: str = ""

    @property
    def shoots(self) -> bool:
        return self.kind in ("firearm", "bow")

    @property
    def loaded(self) -> int | None:
        return max(0, self.capacity - self.fired) if self.capacity else None

    @property
    def is_ready(self) -> bool:
        return not (self.jammed or (self.capacity and self.fired >= self.capacity))

    @property
    def dice(self) -> Formula | None:
        return parse(self.damage.partition("/")[0])

    @property
    def label(self) -> Label:
        return WEAPONS[self.name][0] if self.name in WEAPONS else self.name


@dataclass(kw_only=True, repr=False)
class Armour(Record):
    name: str = ""
    points: Score = 1
    worn: bool = True


def _gun(skill: str, damage: str, rate: int, range_m: int, capacity: int, impales: bool = True) -> dict[str, Any]:
    figures = {"skill": skill, "damage": damage, "rate": rate, "range_m": range_m, "capacity": capacity}
    return {"kind": "firearm", "bonus": "none", "impales": impales, **figures}


WEAPONS: dict[str, tuple[Text, dict[str, Any]]] = {
    "unarmed": (Text("Bare hands"), {"natural": True}),
    "knife": (Text("Knife"), {"damage": "1D4", "impales": True}),
    "club": (Text("Club##percentile"), {"damage": "1D8"}),
    "axe": (Text("Axe"), {"skill": "axe", "damage": "1D8+2", "impales": True}),
    "sword": (Text("Sword"), {"skill": "sword", "damage": "1D8+1", "impales": True}),
    "spear": (Text("Spear"), {"skill": "spear", "damage": "1D8+1", "impales": True}),
    "throwing_knife": (
        Text("Throwing knife"),
        {"kind": "thrown", "skill": "throw", "damage": "1D4", "bonus": "half", "impales": True, "range_m": 10},
    ),
    "bow": (Text("Bow"), {"kind": "bow", "skill": "bow", "damage": "1D6", "bonus": "half", "impales": True, "rate": 1}),
    "crossbow": (Text("Crossbow"), _gun("bow", "1D8+2", 1, 45, 1) | {"kind": "bow"}),
    "revolver": (Text("Revolver"), _gun("handgun", "1D10", 3, 15, 6)),
    "pistol": (Text("Pistol"), _gun("handgun", "1D8", 3, 15, 8)),
    "rifle": (Text("Rifle##percentile"), _gun("rifle", "2D6+4", 1, 100, 5)),
    "shotgun": (Text("Shotgun##percentile"), _gun("rifle", "4D6", 2, 10, 2, impales=False)),
    "submachine_gun": (Text("Submachine gun##percentile"), _gun("submachine_gun", "1D10+2", 5, 20, 30)),
}


def known_weapon(name: str) -> Weapon:
    return Weapon(name=name, **(WEAPONS[name][1] if name in WEAPONS else {}))


BARE_HANDS = known_weapon("unarmed")
