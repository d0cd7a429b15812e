"""The forms of the sheet, and of rolls outside a fight."""

from collections.abc import Iterable

from paravent.rules.core.campaign.common_forms import character_choices
from paravent.rules.core.effects.targets import invented_choices
from paravent.rules.core.kit.items import PICK_OR_TYPE
from paravent.rules.core.party.members import present
from paravent.rules.core.play.commands import command
from paravent.rules.core.play.forms import FORCE, SECRET, Choice, Field, Form, choices
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.world import State
from paravent.rules.core.words.text import Label, Text
from paravent.rules.percentile.downtime.madness import MADNESS_NAMES
from paravent.rules.percentile.model.character import Investigator
from paravent.rules.percentile.model.characteristics import CHARACTERISTICS, STATED_NAMES
from paravent.rules.percentile.model.levels import DIFFICULTY_NAMES, extra_dice_text
from paravent.rules.percentile.model.skills import SKILLS, label_of

APPLY, ROLL, COMPUTED = Text("Apply"), Text("Roll"), Text("Computed")
SUPPLIED = Text("These figures are supplied: change them freely.")
BONUS = Field(
    "bonus", Text("Circumstances"), "choice", 0, choices((n, extra_dice_text(n)) for n in (2, 1, 0, -1, -2)), half=True
)
DIFFICULTY = Field("difficulty", Text("Difficulty"), "choice", "regular", choices(DIFFICULTY_NAMES), half=True)
LOST_TODAY = Text("Lost today")


def skill_choices(sheet: Investigator | None = None, characteristics: bool = True) -> tuple[Choice, ...]:
    """Somebody whose own language is named has no nameless one to roll, and so to tick."""
    own = sheet.skills if sheet else []
    named = {skill.name for skill in own}
    keys = [
        *(skill.key for skill in own),
        *(key for key, known in SKILLS.items() if not (known.common and key in named)),
        *(CHARACTERISTICS if characteristics else ()),
    ]
    return choices((key, label_of(key)) for key in dict.fromkeys(keys))


def skill_field(value: str, offered: Iterable[Choice]) -> Field:
    return Field("skill", Text("Skill"), "choice", value, tuple(offered))


def _everybody(state: State) -> tuple[Choice, ...]:
    return character_choices(state, "percentile")


def _party(state: State) -> Field:
    return Field(
        "characters", Text("Who"), "many", [each.id for each in present(state, "percentile")], _everybody(state)
    )


def _number(name: str, label: Label, value: int | None, hint: Label = "", advanced: bool = False) -> Field:
    return Field(name, label, "number", value, hint=hint, half=True, advanced=advanced)


def trial_form(state: State, id: Id, skill: str, weapon: str = "") -> Form:
    sheet = state.read(id, Investigator)
    rivals = tuple(each for each in _everybody(state) if each.value != id)
    if (fight := state.fight) and fight.find(id):
        rivals = choices((place.id, state.character(place.id).name) for place in fight.combatants if place.id != id)
    opposed = ("opponent", tuple(each.value for each in rivals))
    fields = (
        *[skill_field(skill, skill_choices(sheet))] * (not weapon),
        BONUS,
        DIFFICULTY,
        Field("opponent", Text("Opposed by"), "choice", None, (Choice(None, Text("Nobody")), *rivals)),
        Field(
            "against",
            Text("Opposing skill"),
            "choice",
            "",
            (Choice("", Text("The same")), *skill_choices()),
            when=opposed,
            half=True,
        ),
        BONUS._replace(name="against_bonus", when=opposed),
        SECRET,
    )
    return Form(sheet.name, command("percentile.test", character=id, weapon=weapon), fields, ROLL)


def group_form(state: State) -> Form:
    fields = (
        skill_field("spot_hidden", skill_choices()),
        _party(state),
        BONUS,
        DIFFICULTY,
        SECRET,
    )
    return Form(Text("Group test##percentile"), command("percentile.group_test"), fields, ROLL, "skill")


def sanity_form(state: State, id: Id | None = None, loss: str = "") -> Form:
    fight = state.fight
    seen = (state.character(place.id) for place in (fight.combatants if fight else ()) if not place.hidden)
    losses = (each.sanity_loss for each in seen if isinstance(each, Investigator) and each.sanity_loss)
    loss = loss or next(losses, "0/1D6")
    fields = (Field("loss", Text("Loss on a success / on a failure"), "text", loss), *[_party(state)] * (id is None))
    run = command("percentile.sanity") if id is None else command("percentile.sanity", characters=[id])
    return Form(Text("Sanity check"), run, fields, ROLL, "loss")


def development_form(state: State) -> Form:
    return Form(Text("Development phase"), command("percentile.develop"), (_party(state),), ROLL)


def tick_form(state: State, id: Id) -> Form:
    offered = skill_choices(state.read(id, Investigator), False)
    field = skill_field(offered[0].value, offered)
    return Form(Text("Tick a skill"), command("percentile.tick", character=id), (field,), APPLY)


def care_form(state: State, id: Id) -> Form:
    """From the sheet of somebody hurt, the best healer treats them. From another's, they treat the worst off."""
    sheet, everybody = state.read(id, Investigator), _everybody(state)
    party = [each for member in state.party("percentile") if isinstance(each := state.sound(member.id), Investigator)]
    hurt = [each for each in party if each.needs_care and each.id != id]
    healer = patient = sheet
    if hurt and not sheet.is_out and not (sheet.needs_care and sheet.hit_points < min(e.hit_points for e in hurt)):
        patient = min(hurt, key=lambda each: (not each.dying, not each.may_take("first_aid"), each.hit_points))
    else:
        able = (each for each in party if not each.is_out)
        healer = max(able, key=lambda each: each.score("first_aid"), default=sheet)
    fields = (
        Field("healer", Text("Given by##care"), "choice", healer.id, everybody, half=True),
        Field("patient", Text("Given to##care"), "choice", patient.id, everybody, half=True),
        care_field(patient),
        FORCE,
    )
    return Form(Text("Give care"), command("percentile.treat"), fields, ROLL)


def care_field(patient: Investigator) -> Field:
    usual = "first_aid" if patient.dying or patient.may_take("first_aid") else "medicine"
    return Field(
        "care", Text("Skill"), "choice", usual, choices({key: label_of(key) for key in ("first_aid", "medicine")})
    )


def restore_form(state: State, id: Id | None = None) -> Form:
    givers = (Choice(None, Text("Nobody: it is a reward")), *(each for each in _everybody(state) if each.value != id))
    fields = (
        Field("gain", Text("Points or dice"), "text", "1D6", when=("therapist", (None,))),
        *[_party(state)] * (id is None),
        Field("therapist", Text("Psychoanalysis by"), "choice", None, givers),
        FORCE,
    )
    run = command("percentile.restore_sanity", **{} if id is None else {"characters": [id]})
    return Form(Text("Regain sanity"), run, fields, ROLL)


def skill_form(state: State, id: Id, key: str = "") -> Form:
    skill = state.read(id, Investigator).skill(key)
    offered = (*skill_choices(None, False), *invented_choices(state, "percentile", "skill"))
    fields = (
        Field("name", Text("Skill"), "suggest", skill.name, offered, PICK_OR_TYPE, public=True),
        Field(
            "speciality", Text("Speciality##percentile"), "text", skill.speciality, hint=Text("Optional"), public=True
        ),
        _number("occupation", Text("Occupation"), skill.occupation),
        _number("interest", Text("Interests"), skill.interest),
        _number("base", Text("Base"), skill.base, COMPUTED),
        _number("score", Text("Stated"), skill.score, COMPUTED),
        Field("occupational", Text("Occupation skill"), "flag", skill.occupational),
    )
    title = Text("Edit a skill") if key else Text("Add a skill")
    note = Text("Base values are supplied: change them freely.")
    return Form(title, command("percentile.set_skill", character=id, replaces=key), fields, APPLY, note=note)


def state_form(state: State, id: Id) -> Form:
    sheet = state.read(id, Investigator)
    flags = {
        "major_wound": Text("Major wound##percentile"),
        "unconscious": Text("Unconscious"),
        "dying": Text("Dying##percentile"),
        "dead": Text("Dead"),
    }
    figures = _number("sanity", Text("Sanity"), sheet.sanity), _number("lost_today", LOST_TODAY, sheet.lost_today)
    fields = (
        *(Field(name, label, "flag", getattr(sheet, name), half=True) for name, label in flags.items()),
        *(figures if sheet.sanity is not None else ()),
        Field("madness", Text("Madness##odds"), "choice", sheet.madness, choices(MADNESS_NAMES)),
        Field("mad_hours", Text("Hours left"), "number", sheet.mad_hours, when=("madness", ("temporary",))),
        Field("recovery", Text("Fatigue recovered a minute (supplied)"), "number", sheet.recovery, advanced=True),
    )
    return Form(sheet.name, command("percentile.set_state", character=id), fields, APPLY)


def stated_form(state: State, id: Id) -> Form:
    sheet = state.read(id, Investigator)
    lacks = [name for name in CHARACTERISTICS if getattr(sheet.values, name) is None]
    fields = (
        *(
            Field(name, label, "text", sheet.stated.damage_bonus or "", hint=COMPUTED, half=True)
            if name == "damage_bonus"
            else _number(name, label, getattr(sheet.stated, name), COMPUTED)._replace(signed=name == "build")
            for name, label in STATED_NAMES.items()
        ),
        _number("limbs", Text("Limbs to strike with"), sheet.limbs, advanced=True),
        Field("sanity_loss", Text("Sanity loss"), "text", sheet.sanity_loss, hint="1/1D6", half=True, advanced=True),
        Field("has_sanity", Text("Has sanity"), "flag", sheet.has_sanity, advanced=True),
        Field("lacks", Text("Lacks"), "many", lacks, choices(CHARACTERISTICS), advanced=True),
    )
    return Form(Text("Stated values"), command("percentile.state_values", character=id), fields, APPLY)


def budget_form(state: State, id: Id) -> Form:
    sheet = state.read(id, Investigator)
    fields = (
        Field("source", Text("Twice Education, plus twice"), "choice", sheet.occupation_from, choices(CHARACTERISTICS)),
        _number("occupation", Text("Occupation"), sheet.occupation_points, COMPUTED),
        _number("interest", Text("Interests"), sheet.interest_points, COMPUTED),
    )
    return Form(Text("Point budget"), command("percentile.set_budget", character=id), fields, APPLY, note=SUPPLIED)
