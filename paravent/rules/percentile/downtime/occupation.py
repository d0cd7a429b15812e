"""An occupation: all its skills marked at once, from a ready one or by hand, and the points to spend on them."""

from collections.abc import Iterator

from paravent.rules.core.campaign.character_rules import edit_sheet
from paravent.rules.core.campaign.names import required_name
from paravent.rules.core.house.creation import CHANGE_BUDGET, Budget
from paravent.rules.core.play.commands import command, rule
from paravent.rules.core.play.forms import Action, Choice, Field, Form, choices
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.world import State
from paravent.rules.core.systems.blocks import Tick
from paravent.rules.core.words.errors import Refused, with_suggestion
from paravent.rules.core.words.explained import explained
from paravent.rules.core.words.text import Text
from paravent.rules.percentile.downtime.sheet_forms import APPLY, budget_form, skill_choices
from paravent.rules.percentile.model.character import Investigator
from paravent.rules.percentile.model.characteristics import CHARACTERISTICS, Characteristic
from paravent.rules.percentile.model.occupations import OCCUPATIONS
from paravent.rules.percentile.model.skills import SKILLS, Skill, label_of, untrained

OCCUPATION = Text("Occupation")


@rule("percentile.set_occupation")
def set_occupation(
    table: Table,
    character: Id,
    occupation: str = "",
    skills: list[str] | None = None,
    source: Characteristic | None = None,
    concept: str = "",
) -> None:
    """What is not given comes from the ready `occupation`. Points already spent follow their skill to its budget."""
    if occupation and occupation not in OCCUPATIONS:
        raise Refused(with_suggestion(Text("Unknown occupation “{name}”", name=occupation), occupation, OCCUPATIONS))
    sheet, ready = edit_sheet(table, character, Investigator, OCCUPATION), OCCUPATIONS.get(occupation)
    sheet.occupation_from = source or (ready.source if ready else sheet.occupation_from)
    sheet.concept = concept.strip() or sheet.concept
    if skills is None:
        skills = _keys(sheet, ready.skills) if ready else _marked(sheet)
    known = [*SKILLS, *(skill.key for skill in sheet.skills)]
    for key in map(required_name, skills):
        if key not in known and key.partition(":")[0] not in SKILLS:
            raise Refused(with_suggestion(Text("Unknown skill “{name}”##percentile", name=key), key, known))
        _mark(sheet.own_skill(key), True)
    for skill in [skill for skill in sheet.skills if skill.key in _marked(sheet) and skill.key not in skills]:
        _mark(skill, False)
        if skill == untrained(skill.name):
            sheet.skills.remove(skill)


@rule("percentile.mark_occupation")
def mark_occupation(table: Table, character: Id, skill: str, value: bool) -> None:
    others = [key for key in _marked(table.read(character, Investigator)) if key != skill]
    set_occupation(table, character, skills=[*others, *[skill] * value])


def occupation_box(sheet: Investigator, key: str) -> Tick:
    mark = command("percentile.mark_occupation", character=sheet.id, skill=key)
    return Tick(Text("Occupation skill"), key in _marked(sheet), mark)


def skill_budgets(sheet: Investigator) -> Iterator[Budget]:
    values, change = sheet.values, Action(CHANGE_BUDGET, form=budget_form, args=(sheet.id,))
    source = sheet.occupation_from if sheet.occupation_from in CHARACTERISTICS else "education"
    for pool, label, stated, usual in (
        ("occupation", OCCUPATION, sheet.occupation_points, 2 * (values["education"] + values[source])),
        ("interest", Text("Interests"), sheet.interest_points, 2 * values["intelligence"]),
    ):
        spent = explained(*((label_of(each.key), getattr(each, pool)) for each in sheet.skills if getattr(each, pool)))
        yield Budget(label, spent, usual if stated is None else stated, change)


def _mark(skill: Skill, occupational: bool) -> None:
    if occupational != (skill.occupational or skill.occupation > 0):
        points = min(9999, skill.occupation + skill.interest)
        skill.occupation, skill.interest = (points, 0) if occupational else (0, points)
    skill.occupational = occupational


def _marked(sheet: Investigator) -> list[str]:
    return [skill.key for skill in sheet.skills if skill.occupational or skill.occupation]


def _keys(sheet: Investigator, names: tuple[str, ...]) -> list[str]:
    """A speciality that is already on the sheet stands for its skill."""
    return [next((skill.key for skill in sheet.skills if skill.name == name), name) for name in names]


def occupation_form(state: State, id: Id) -> Form:
    sheet = state.read(id, Investigator)
    ready = (
        Choice(key, job.label, fills={"concept": job.label, "skills": _keys(sheet, job.skills), "source": job.source})
        for key, job in OCCUPATIONS.items()
    )
    source = sheet.occupation_from if sheet.occupation_from in CHARACTERISTICS else "education"
    fields = (
        Field(
            "occupation",
            Text("Ready occupation"),
            "choice",
            "",
            (Choice("", Text("Your own##occupation")), *ready),
        ),
        Field("concept", Text("Name"), "text", sheet.concept, public=True),
        Field(
            "skills",
            Text("Occupation skills"),
            "many",
            _marked(sheet),
            skill_choices(sheet, False),
            Text("None yet##skills"),
        ),
        Field("source", Text("Twice Education, plus twice"), "choice", source, choices(CHARACTERISTICS)),
    )
    note = Text("Ready occupations are supplied: change their skills freely.")
    return Form(OCCUPATION, command("percentile.set_occupation", character=id), fields, APPLY, note=note)


def choose_occupation(id: Id) -> Action:
    return Action(Text("Occupation…"), form=occupation_form, args=(id,))
