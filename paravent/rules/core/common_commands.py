"""Importing this registers every command that is the same in all systems. The engine knows none of them."""

from paravent.rules.core.binder import (  # noqa: F401
    dice,
    happenings,
    page_rules,
    previously,
    random_tables,
    receiving,
    renaming,
    running,
)
from paravent.rules.core.campaign import (  # noqa: F401
    area_rules,
    campaign_rules,
    character_rules,
    combatant_rules,
    condition_rules,
    encounter_rules,
    library_rules,
    place_rules,
)
from paravent.rules.core.holdings import belongings, features, handing, own_lists, purse  # noqa: F401
from paravent.rules.core.map import drawing, map_rules, moves  # noqa: F401
from paravent.rules.core.paper import exchange  # noqa: F401
from paravent.rules.core.party import party_rules  # noqa: F401
