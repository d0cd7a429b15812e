"""How these characters travel in rosters, character files and fillable sheets."""

from typing import ClassVar

from paravent.rules.core.exchange import Exchange


class BudgetExchange(Exchange):
    named_by: ClassVar = {"clan": "clan"}
    growing: ClassVar = {"settings": "characteristics"}
    column_keys: ClassVar = {"": ("health",)}
    spare_fields: ClassVar = {
        "budget.set_weapon": ("name", "melee", "precision", "power", "range", "magazine"),
        "budget.join_clan": ("clan", "level"),
    }
