"""Which lists of choices are names, and so stand in alphabetical order. Only the language shown knows that order."""

from paravent.desktop.i18n import alphabetical, say
from paravent.rules.core.play.forms import Choice, Field
from paravent.rules.core.state.entities import Summary
from paravent.rules.core.state.world import State

_NAMED = (
    *("skill", "skills", "ability", "talent", "school", "action", "test", "roll", "against"),
    *("weapon", "feeds", "vehicle", "system", "occupation"),
)
"""The last word of the arguments that take a name. Other lists are ladders, or follow the sheet as attributes do."""


def _character(state: State, choice: Choice) -> Summary | None:
    found = state.summaries().get(choice.value) if type(choice.value) is int else None  # type: ignore[call-overload]
    return found if found and found.kind == "character" and say(choice.label).startswith(found.name) else None


def in_order(state: State, field: Field) -> Field:
    """A choice such as “Nobody” comes first, then the party, then the other fighters."""

    def rank(choice: Choice) -> tuple[object, ...]:
        who = _character(state, choice)
        return bool(choice.value), not (who and who.party), not (who and who.id in fighters), alphabetical(choice.label)

    names = [choice for choice in field.choices if choice.value]
    is_named = field.name.rpartition("_")[2] in _NAMED and all(isinstance(each.value, str) for each in names)
    if field.kind in ("choice", "many") and names and (is_named or all(_character(state, each) for each in names)):
        fighters = {each.id for each in fight.combatants} if (fight := state.fight) else set()
        return field._replace(choices=tuple(sorted(field.choices, key=rank)))
    return field
