"""The forms of tests, oppositions, group actions and medicine."""

from collections.abc import Sequence

from paravent.rules.core.party.members import present
from paravent.rules.core.play.commands import command
from paravent.rules.core.play.forms import FORCE, SECRET, Action, Choice, Field, Form, choices
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.world import State
from paravent.rules.core.words.text import Text
from paravent.rules.step.downtime.editing import attribute_field, attributes_form, talent_choices
from paravent.rules.step.model.character import StepCharacter
from paravent.rules.step.model.encounter import StepEncounter
from paravent.rules.step.model.numbers import DIFFICULTIES, NORMAL
from paravent.rules.step.rolls.dice import EDGES

_EDGES = choices(
    (n, Text("{dice:+} {label}", dice=n, label=EDGES.get(n, Text("Circumstances"))) if n else Text("No modifier"))
    for n in range(4, -5, -1)
)
MODIFIER = Field("modifier", Text("Circumstances"), "choice", 0, _EDGES, half=True)


def difficulty_field(state: State) -> Field:
    # Where two have the same figure, the last name stays.
    names = {each.of(state): each.label for each in (*DIFFICULTIES, NORMAL)}
    offered = choices((value, Text("{label} ({value})", label=label, value=value)) for value, label in names.items())
    return Field("difficulty", Text("Difficulty"), "suggest", NORMAL.of(state), offered, half=True)


def _cast(state: State) -> tuple[Choice, ...]:
    present = [place.id for place in state.fight.combatants] if isinstance(state.fight, StepEncounter) else []
    listed = sorted(state.listed("character", "step"), key=lambda each: not each.party)
    names = state.summaries()
    return choices((id, names[id].name) for id in dict.fromkeys([*present, *(each.id for each in listed)]))


def _party(state: State) -> list[Id]:
    return [each.id for each in present(state, "step") if state.sound(each.id)]


def _dice_fields(state: State, ids: Sequence[Id], attribute: str, talent: str) -> tuple[Field, Field]:
    sheets = [state.read(id, StepCharacter) for id in ids] or [StepCharacter(system="step")]
    talents = (Choice("", Text("No talent")), *talent_choices(state, *sheets))
    return attribute_field(state, sheets[0], attribute), Field(
        "talent", Text("Talent"), "choice", talent, talents, half=True
    )


def _rival_fields(state: State, cast: Sequence[Choice]) -> tuple[Field, Field, Field]:
    """What the other side of an opposition rolls."""
    attribute, talent = _dice_fields(state, [each.value for each in cast if state.sound(each.value)], "agility", "")
    same = (Choice("", Text("The same##roll")), *attribute.choices)
    theirs = tuple(choice._replace(fills=None) for choice in talent.choices)
    differs = ("rival_attribute", tuple(choice.value for choice in attribute.choices))
    return (
        Field("rival_attribute", Text("Their roll"), "choice", "", same, half=True),
        Field("rival_talent", Text("Their talent"), "choice", "", theirs, when=differs, half=True),
        MODIFIER._replace(name="rival_modifier", label=Text("Their circumstances")),
    )


def trial_form(state: State, id: Id, attribute: str = "agility", talent: str = "") -> Form:
    others = tuple(each for each in _cast(state) if each.value != id)
    alone, opposed = ("rival", (None,)), ("rival", tuple(each.value for each in others))
    fields = (
        *_dice_fields(state, [id], attribute, talent),
        Field("rival", Text("Against"), "choice", None, (Choice(None, Text("Nobody")), *others), half=True),
        MODIFIER,
        difficulty_field(state)._replace(when=alone),
        *(each._replace(when=each.when or opposed) for each in _rival_fields(state, others)),
        SECRET,
        Field("retries", Text("Failed tries"), "number", hint="0", when=alone, advanced=True),
    )
    return Form(state.character(id).name, command("step.test", character=id), fields, Text("Roll"))


def group_form(state: State) -> Form:
    who = Field("characters", Text("Who"), "many", _party(state), _cast(state))
    fields = (who, *_dice_fields(state, who.value, "agility", "stealth"), difficulty_field(state), MODIFIER, SECRET)
    return Form(Text("Group action"), command("step.group"), fields, Text("Roll"))


def opposition_form(state: State, first: Sequence[Id] = (), rivals: Sequence[Id] = ()) -> Form:
    cast = _cast(state)
    attribute, talent = _dice_fields(state, [each.value for each in cast if state.sound(each.value)], "agility", "")
    fields = (
        Field("characters", Text("Who"), "many", list(first), cast),
        attribute,
        talent,
        Field("rivals", Text("Against"), "many", list(rivals), cast, aimed=True),
        MODIFIER,
        *_rival_fields(state, cast),
        SECRET,
    )
    return Form(Text("Opposition"), command("step.opposition"), fields, Text("Roll"))


def medicine_form(state: State, patient: Id | None = None, healer: Id | None = None) -> Form:
    party = [state.read(id, StepCharacter) for id in _party(state)]
    if patient is None and party:
        patient = max(party, key=lambda sheet: (not sheet.is_dead, sheet.damage)).id
    able = [sheet for sheet in party if sheet.id != patient and not sheet.is_down]
    healers = [healer] if healer else [sheet.id for sheet in able if sheet.talent("medicine")]
    healers = healers or [sheet.id for sheet in able]
    fields = (
        Field("patient", Text("Patient"), "choice", patient, _cast(state), aimed=True),
        Field("healers", Text("Healers"), "many", healers, _cast(state)),
        *_dice_fields(state, healers, "spirit", "medicine"),
        Field("restores", Text("Hit points given back"), "number", hint=Text("Supplied: all"), half=True),
        MODIFIER,
        FORCE,
    )
    return Form(Text("Medicine"), command("step.medicine"), fields, Text("Roll"))


END_SCENE = Action(Text("End the scene##step"), command("step.end_scene"))
CAMPAIGN_ACTIONS = (
    Action(Text("Opposition…"), form=opposition_form),
    Action(Text("Group action…"), form=group_form),
    Action(Text("Medicine…"), form=medicine_form),
    END_SCENE,
    Action(Text("The campaign’s attributes"), form=attributes_form),
)
