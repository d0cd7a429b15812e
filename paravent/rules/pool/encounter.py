"""What a fight stores, and the usual conditions."""

from dataclasses import dataclass, field
from typing import Annotated

from paravent.rules.core.entities import Combatant, Encounter, Id
from paravent.rules.core.records import Between, Record
from paravent.rules.core.system import ConditionKind
from paravent.rules.core.text import Text
from paravent.rules.pool.gear import Cost

MOST_PREPARATIONS = 3
Preparations = Annotated[int, Between(0, MOST_PREPARATIONS)]

CONDITIONS: dict[str, ConditionKind] = {
    "prone": ConditionKind(Text("Prone"), exposure=1),
    "off_balance": ConditionKind(Text("Off balance"), modifier=-1, exposure=1),
    "distracted": ConditionKind(Text("Distracted"), modifier=-1, exposure=2),
    "cover": ConditionKind(Text("Behind cover"), exposure=-4),
    "hands_tied": ConditionKind(Text("Hands tied"), modifier=-4),
    "drugged": ConditionKind(Text("Drugged"), modifier=-4, exposure=4),
    "blinded": ConditionKind(Text("Blinded"), modifier=-6),
    "bound": ConditionKind(Text("Bound"), modifier=-6, exposure=6),
}


@dataclass(kw_only=True, repr=False)
class HeldAction(Record):
    what: str = ""
    weapon: str = ""
    """Set when the action is an attack."""
    paid: Cost = 0


@dataclass(kw_only=True, repr=False)
class PoolCombatant(Combatant):
    points: int = 0
    passed: bool = False
    held: HeldAction | None = None
    prepared: Preparations = 0
    surprised: bool = False
    """Marked before the fight; rolled when it starts."""
    target: Id | None = None
    weapon: str = ""


@dataclass(kw_only=True, repr=False)
class PoolEncounter(Encounter[PoolCombatant]):
    combatants: list[PoolCombatant] = field(default_factory=list)
    favoured: Id | None = None
    """Given the next action by the GM, whatever the scores."""
