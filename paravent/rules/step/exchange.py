"""How these characters travel in rosters, character files and fillable sheets."""

from typing import ClassVar

from paravent.rules.core.exchange import Exchange
from paravent.rules.step.attributes import TALENTS


class StepExchange(Exchange):
    growing: ClassVar = {"attributes": "names"}
    main_fields: ClassVar = {
        "talents": "die",
        "assets": "effect",
        "flaws": "effect",
        "weapons": "damage",
        "armour": "points",
    }
    column_keys: ClassVar = {"talents": TALENTS}
