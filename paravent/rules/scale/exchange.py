"""How these characters travel in rosters, character files and fillable sheets."""

from typing import ClassVar

from paravent.rules.core.exchange import Exchange
from paravent.rules.scale.traits import SKILLS


class ScaleExchange(Exchange):
    named_by: ClassVar = {"species": "species"}
    main_fields: ClassVar = {"skills": "score", "weapons": "bonus"}
    column_keys: ClassVar = {"skills": SKILLS}
