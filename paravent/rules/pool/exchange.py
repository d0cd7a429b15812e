"""How these characters travel in rosters, character files and fillable sheets."""

from typing import ClassVar

from paravent.rules.core.exchange import Exchange
from paravent.rules.pool.skills import DEGREES, SKILLS


class PoolExchange(Exchange):
    main_fields: ClassVar = {"skills": "degree", "weapons": "bonus", "armour": "bonus"}
    degrees: ClassVar = {"skills": DEGREES}
    column_keys: ClassVar = {"skills": SKILLS}
    spare_fields: ClassVar = {
        "pool.set_skill": ("name", "degree", "first", "second"),
        "pool.set_weapon": ("name", "bonus", "damage", "skill", "cost"),
    }
