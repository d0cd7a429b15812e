"""Form fields that several of this system's forms share."""

from paravent.rules.budget.targets import STANCES
from paravent.rules.core.common_forms import combatant_choices
from paravent.rules.core.entities import Id
from paravent.rules.core.forms import Choice, Field, choices
from paravent.rules.core.text import Text
from paravent.rules.core.world import State

AUTOMATIC = Text("Automatic##budget")
AT_ONCE = Field("at_once", Text("Resolve this fighter at once"), "flag", False, advanced=True)
MODIFIER = Field("modifier", Text("Circumstances"), "number", hint="0", advanced=True, half=True, signed=True)
DISTANCE = Field("distance", Text("Distance, m"), "number", hint=Text("As before"), half=True)
STANCE = Field(
    "stance",
    Text("Situation##budget"),
    "choice",
    None,
    choices([(None, AUTOMATIC), *((stance, label) for stance, (label, _) in STANCES.items())]),
    half=True,
)


def yes_or_no(name: str, label: Text) -> Field:
    offered = choices([(None, AUTOMATIC), (True, Text("Yes##budget")), (False, Text("No##budget"))])
    return Field(name, label, "choice", None, offered, advanced=True, half=True)


def company(state: State, id: Id) -> tuple[Choice, ...]:
    """Those in its fight, or else everybody of this system, the party first."""
    if (fight := state.fight) and fight.find(id):
        return combatant_choices(state, fight.id)
    listed = sorted(state.listed("character", "budget"), key=lambda summary: not summary.party)
    return choices((summary.id, summary.name) for summary in listed)
