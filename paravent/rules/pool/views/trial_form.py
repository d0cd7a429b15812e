"""The form of a test."""

from collections.abc import Iterator
from typing import Any

from paravent.rules.core.play.commands import command
from paravent.rules.core.play.forms import FORCE, SECRET, Choice, Field, Form, choices
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.world import State
from paravent.rules.core.words.text import Text
from paravent.rules.pool.fight.actions import weapon_named
from paravent.rules.pool.model.attributes import Pair
from paravent.rules.pool.model.character import PoolCharacter
from paravent.rules.pool.model.fighter import TEAM_PENALTY, Fighter
from paravent.rules.pool.model.named_actions import ACTIONS, USUALLY_MET_BY
from paravent.rules.pool.rolls.approach import answer_to, approach_of
from paravent.rules.pool.rolls.fields import (
    CHAMPION,
    USUAL_ATTRIBUTE,
    cost_field,
    modifier_field,
    pair_fields,
    pair_fills,
    skill_choices,
    threshold_field,
)

KINDS = {"simple": Text("Simple"), "extended": Text("Extended##test"), "opposed": Text("Against bare dice")}
TEAM_PENALTIES = choices(
    {1: Text("Well drilled (−1)"), 2: Text("Ordinary (−2)"), 4: Text("Disorganised (−4)"), 6: Text("At odds (−6)")}
)
_RARE = (
    Field("team_penalty", Text("The team is"), "choice", TEAM_PENALTY, TEAM_PENALTIES),
    Field("preparations", Text("Preparations"), "choice", 0, choices((n, str(n)) for n in range(4))),
    Field("extra_dice", Text("Other dice"), "number", hint="0", signed=True),
    Field("retries", Text("Failed tries"), "number", hint="0"),
    Field("bonus", Text("Fixed bonus"), "number", hint="0", signed=True),
    Field("bonus_needs", Text("Hits it needs"), "number", hint="0"),
)


def _theirs(action: str) -> dict[str, Any]:
    first, second = ACTIONS[action].pair if action else (None, None)
    return {"opponent_action": action, "opponent_skill": "", "opponent_first": first, "opponent_second": second}


def _skills(sheet: PoolCharacter) -> Iterator[Choice]:
    for each in skill_choices(sheet, filling=True, none=True):
        yield each._replace(fills={**(each.fills or {}), "action": "", **_theirs(USUALLY_MET_BY.get(each.value, ""))})


def _actions(fighter: Fighter) -> Iterator[Choice]:
    for key, named in ACTIONS.items():
        fills = {"skill": approach_of(fighter, key).skill, **pair_fills(named.pair), **_theirs(answer_to(key))}
        yield Choice(key, named.label, fills=fills)


def _opponent_fields(sheet: PoolCharacter, rivals: tuple[Choice, ...], action: str) -> Iterator[Field]:
    usual = _theirs(action)
    actions = (
        Choice(key, ACTIONS[key].label if key else Text("The same skill"), fills=_theirs(key)) for key in ("", *ACTIONS)
    )
    skills = (each._replace(fills=_theirs("") | {"opponent_skill": each.value}) for each in skill_choices(sheet))
    fields = (
        Field("opponent_action", Text("Their action"), "choice", action, tuple(actions)),
        modifier_field("opponent_modifier", Text("Their circumstances##pool")),
        Field("opponent_first", Text("Their attribute"), "choice", usual["opponent_first"], USUAL_ATTRIBUTE),
        Field("opponent_second", Text("Their second attribute"), "choice", usual["opponent_second"], USUAL_ATTRIBUTE),
        Field("opponent_skill", Text("Their skill"), "choice", "", (Choice("", Text("Usual")), *skills), advanced=True),
        Field("opponent_helpers", Text("They are helped by"), "many", [], rivals, advanced=True),
    )
    opposed = ("opponent", tuple(each.value for each in rivals))
    return (field._replace(when=opposed, half=True) for field in fields)


def _goal_fields(state: State) -> Iterator[Field]:
    extended = ("_kind", ("extended",))
    yield Field(
        "_kind", Text("Kind of test"), "choice", "simple", choices(KINDS), when=("opponent", (None,)), half=True
    )
    yield threshold_field(state)._replace(when=("_kind", ("simple", "extended")))
    yield Field("against", Text("Their dice"), "number", 6, when=("_kind", ("opposed",)), half=True)
    yield Field("floor", Text("Floor"), "number", 1, when=extended, half=True)
    yield Field("limit", Text("Most rolls (0: any)"), "number", 0, when=extended, half=True)


def _size_fields(sheet: PoolCharacter, pair: Pair) -> Iterator[Field]:
    if sheet.scale > 1:
        times = sheet.scale if sheet.crowd or "strength" in pair else 1
        yield from [CHAMPION] if sheet.crowd else []
        alone = ("champion", (0,)) if sheet.crowd else None
        yield Field("times", Text("Hits multiplied by"), "number", times, when=alone, half=True)


def trial_form(
    state: State,
    id: Id,
    skill: str = "",
    pair: Pair | None = None,
    cost: int = 0,
    weapon: str = "",
    modifier: int = 0,
    action: str = "",
) -> Form:
    fighter = Fighter.seen(state, id)
    if weapon:
        wielded = weapon_named(fighter.sheet, weapon)
        skill, pair = fighter.weapon_skill(wielded).name, wielded.attributes
    sheet, fight, usual = fighter.sheet, state.fight, approach_of(fighter, action, skill)
    present = [place.id for place in fight.combatants] if fight and fight.system == "pool" else []
    summaries, pair = state.summaries(), pair or usual.pair

    def people(*ids: Id) -> tuple[Choice, ...]:
        return choices((other, summaries[other].name) for other in dict.fromkeys(ids) if other != id)

    rivals = people(*present, *(each.id for each in state.listed("character", "pool")))
    allies = people(*(member.id for member in state.party("pool")), *present)
    fields = [
        Field("skill", Text("Skill"), "choice", usual.skill, tuple(_skills(sheet)), half=True),
        Field(
            "action", Text("Action##table"), "suggest", action, tuple(_actions(fighter)), Text("Optional"), half=True
        ),
        *pair_fields(pair),
        modifier_field()._replace(value=modifier),
        Field("opponent", Text("Against"), "choice", None, (Choice(None, Text("Nobody")), *rivals), half=True),
        *_goal_fields(state),
        *_opponent_fields(sheet, rivals, answer_to(action) or USUALLY_MET_BY.get(skill, "")),
        *_size_fields(sheet, pair),
    ]
    if fighter.fight:
        costs = (Choice(0, Text("Free")), *(each for each in cost_field(state).choices if each.value))
        fields.append(Field("cost", Text("Action points"), "choice", cost, costs, advanced=not cost, half=True))
    rare = (Field("helpers", Text("Helped by"), "many", [], allies), *_RARE)
    fields += [SECRET, *(each._replace(advanced=True, half=True) for each in rare), FORCE]
    return Form(sheet.name, command("pool.test", character=id, weapon=weapon), tuple(fields), Text("Roll"))
