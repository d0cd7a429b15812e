"""Form fields that several of this system's forms share."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from paravent.rules.core.play.forms import Choice, Field, choices
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.world import State
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Label, Text
from paravent.rules.pool.model.attributes import ATTRIBUTES, Pair
from paravent.rules.pool.model.character import UNEVENTFUL, PoolCharacter
from paravent.rules.pool.model.fighter import MODIFIERS
from paravent.rules.pool.model.numbers import COST_NAMES, DIFFICULTY_NAMES, numbers
from paravent.rules.pool.model.skills import SKILLS, skill_label

ATTRIBUTE_CHOICES = choices(ATTRIBUTES)
USUAL_ATTRIBUTE = (Choice(None, Text("Usual attribute")), *ATTRIBUTE_CHOICES)
MODIFIER_CHOICES = choices(
    (dice, Text("{dice:+} {label}", dice=dice, label=MODIFIERS[dice]) if dice else Text("No modifier"))
    for dice in sorted([*MODIFIERS, 0], reverse=True)
)
CHAMPION = Field(
    "champion", Text("Champion"), "choice", 0, (Choice(0, Text("Nobody")), Choice(1, "+1"), Choice(2, "+2")), half=True
)


def _steps(values: Sequence[int], names: Sequence[Text]) -> tuple[Choice, ...]:
    steps = zip(values, names, strict=True)
    return choices((value, Text("{label} ({value})", label=name, value=value)) for value, name in steps)


def cost_field(state: State, kind: Literal["suggest", "choice"] = "suggest") -> Field:
    costs = numbers(state).costs
    return Field("cost", Text("Action points"), kind, costs.simple, _steps(costs, COST_NAMES))


def threshold_field(state: State, kind: Literal["suggest", "choice"] = "suggest") -> Field:
    steps = numbers(state).difficulties
    return Field(
        "threshold", Text("Threshold"), kind, steps.normal, _steps(steps, DIFFICULTY_NAMES), half=kind == "suggest"
    )


def pair_fields(pair: Pair) -> tuple[Field, Field]:
    return (
        Field("first", Text("Attribute"), "choice", pair[0], ATTRIBUTE_CHOICES, half=True),
        Field("second", Text("Second attribute"), "choice", pair[1], ATTRIBUTE_CHOICES, half=True),
    )


def pair_fills(pair: Pair) -> Mapping[str, Any]:
    return {"first": pair[0], "second": pair[1]}


def modifier_field(name: str = "modifier", label: Label | None = None) -> Field:
    return Field(name, label or Text("Circumstances"), "choice", 0, MODIFIER_CHOICES, half=True)


def skill_names(sheet: PoolCharacter) -> list[str]:
    """The sheet's own skills, then the rest of the catalogue."""
    return list(dict.fromkeys([*(skill.name for skill in sheet.skills), *SKILLS]))


def skill_choices(sheet: PoolCharacter, filling: bool = False, none: bool = False) -> tuple[Choice, ...]:
    skills = (
        Choice(name, skill_label(name), fills=pair_fills(sheet.skill(name).attributes) if filling else None)
        for name in skill_names(sheet)
    )
    return (*[Choice("", Text("No skill"))] * none, *skills)


def sheets(state: State, encounter: Id | None = None, bystanders: bool = True) -> list[PoolCharacter]:
    """Those on the board first, then the party, then the rest of the campaign, with or without its unhurt people."""
    fight = state.fight if encounter is None else state.encounter(encounter)
    ids = [each.id for each in (*(fight.combatants if fight else ()), *state.party("pool"))]
    ids += [each.id for each in state.listed("character", "pool") if bystanders or each.status != UNEVENTFUL]
    return [sheet for id in dict.fromkeys(ids) if isinstance(sheet := state.sound(id), PoolCharacter)]


def rides(state: State, encounter: Id | None = None) -> list[PoolCharacter]:
    """Machines and creatures."""
    return [each for each in sheets(state, encounter, bystanders=False) if each.body and not each.is_structure]


def named(among: Sequence[PoolCharacter]) -> tuple[Choice, ...]:
    return choices((sheet.id, sheet.name) for sheet in among)


def one_of(name: str, label: Text, among: Sequence[PoolCharacter], picked: Sequence[Id] = ()) -> Field:
    if not among:
        raise Refused(Text("There is nobody to pick."))
    ids = [sheet.id for sheet in among]
    return Field(name, label, "choice", next((id for id in picked if id in ids), ids[0]), named(among), half=True)


def some_of(among: Sequence[PoolCharacter], picked: Sequence[Id]) -> Field:
    ids = {sheet.id for sheet in among}
    return Field("targets", Text("Who"), "many", [id for id in picked if id in ids], named(among))
