"""Commands that edit a sheet, and their forms."""

from dataclasses import replace
from typing import Annotated

from paravent.rules.core.campaign.character_rules import edit_sheet
from paravent.rules.core.campaign.names import required_name
from paravent.rules.core.effects.targets import invented_choices, remember_skills
from paravent.rules.core.kit.items import PICK_OR_TYPE, ItemList
from paravent.rules.core.play.commands import command, rule
from paravent.rules.core.play.forms import Choice, Field, Form, choices
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.entities import Condition, Id
from paravent.rules.core.state.items import Item
from paravent.rules.core.state.records import Between
from paravent.rules.core.state.world import State
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Text, change_text
from paravent.rules.pool.model.attributes import ATTRIBUTES, Attribute, Score
from paravent.rules.pool.model.character import SKILL_PREFIX, Count, PoolCharacter
from paravent.rules.pool.model.gear import Armour, Weapon
from paravent.rules.pool.model.levels import Subject
from paravent.rules.pool.model.numbers import numbers, priced
from paravent.rules.pool.model.skills import (
    DEGREE_NAMES,
    DEGREES,
    MASTER,
    SKILLS,
    Degree,
    Skill,
    skill_label,
    untrained,
)
from paravent.rules.pool.model.supplied import BOOK
from paravent.rules.pool.rolls.fields import pair_fields, pair_fills, skill_choices


@rule("pool.set_attribute")
def set_attribute(table: Table, character: Id, attribute: Attribute, value: Score) -> None:
    sheet = edit_sheet(
        table, character, PoolCharacter, Text("{label} {value}", label=ATTRIBUTES[attribute], value=value)
    )
    Subject(table, sheet, attribute).set_by_hand(value)
    sheet.luck_spent = min(sheet.luck_spent, sheet.score("luck"))


@rule("pool.set_luck_spent")
def set_luck_spent(table: Table, character: Id, value: Score) -> None:
    sheet = edit_sheet(table, character, PoolCharacter, Text("Luck spent"))
    if (value := min(value, sheet.score("luck"))) != sheet.luck_spent:
        table.set_by_hand(sheet.who, change_text(Text("Luck spent"), sheet.luck_spent, value))
    sheet.luck_spent = value


@rule("pool.set_budget")
def set_budget(table: Table, character: Id, budget: Count | None = None) -> None:
    edit_sheet(table, character, PoolCharacter, Text("Point budget")).budget = budget


@rule("pool.set_degree")
def set_degree(table: Table, character: Id, skill: str, value: Annotated[int, Between(0, MASTER)]) -> None:
    _set_level(table, edit_sheet(table, character, PoolCharacter, skill_label(skill)), required_name(skill), value)


def _set_level(table: Table, sheet: PoolCharacter, skill: str, level: int) -> None:
    subject = Subject(table, sheet, SKILL_PREFIX + skill)
    subject.set_by_hand(level)
    if subject.is_complete:
        sheet.studies = [study for study in sheet.studies if study.subject != subject.key]


@rule("pool.set_skill")
def set_skill(
    table: Table,
    character: Id,
    name: str,
    degree: Degree = "beginner",
    first: Attribute | None = None,
    second: Attribute | None = None,
    free: bool | None = None,
    replaces: str = "",
) -> None:
    """Adds a skill, or edits the one that it `replaces`."""
    name = required_name(name)
    sheet = edit_sheet(table, character, PoolCharacter, skill_label(name))
    if name != replaces and any(skill.name == name for skill in sheet.skills):
        raise Refused(Text("{who} already has “{name}”.", who=sheet.who, name=skill_label(name)))
    if replaces:
        _rename_skill(sheet, replaces, name)
    _set_level(table, sheet, name, DEGREES.index(degree))
    skill = sheet.own_skill(name)
    skill.attributes = (first or skill.attributes[0], second or skill.attributes[1])
    skill.free = skill.free if free is None else free
    remember_skills(table, sheet)


def _rename_skill(sheet: PoolCharacter, old: str, new: str) -> None:
    def renamed(name: str, prefix: str = SKILL_PREFIX) -> str:
        return prefix + new if name == prefix + old else name

    sheet.own_skill(old).name = new
    sheet.progress = {renamed(key): hits for key, hits in sheet.progress.items()}
    for weapon in sheet.weapons:
        weapon.skill, weapon.other_skill = renamed(weapon.skill, ""), renamed(weapon.other_skill, "")
    for study in sheet.studies:
        study.subject = renamed(study.subject)
    sources: list[Item | Condition] = [
        *sheet.weapons,
        *sheet.armour,
        *sheet.belongings,
        *sheet.features,
        *sheet.conditions,
    ]
    for source in sources:
        source.effects = [replace(each, on=renamed(each.on)) for each in source.effects]
    for feature in sheet.features:
        feature.roll = renamed(feature.roll)
    sheet.ledger = [
        replace(entry, subject=renamed(entry.subject), other=renamed(entry.other)) for entry in sheet.ledger
    ]


@rule("pool.remove_skill")
def remove_skill(table: Table, character: Id, name: str) -> None:
    sheet = edit_sheet(table, character, PoolCharacter, Text("remove {what}", what=skill_label(name)))
    _set_level(table, sheet, name, untrained(name).level)
    sheet.skills = [skill for skill in sheet.skills if skill.name != name]


class _Weapons(ItemList[PoolCharacter, Weapon]):
    def usual(self, state: State, name: str) -> Weapon:
        return priced(state, super().usual(state, name))

    def form(self, state: State, id: Id, name: str | None = None) -> Form:
        form, simple = super().form(state, id, name), numbers(state).costs.simple
        priced_fields = tuple(each._replace(value=simple) if each.name == "cost" else each for each in form.fields)
        return form._replace(fields=priced_fields) if name is None else form


WEAPON_LIST = _Weapons(
    PoolCharacter,
    "weapons",
    Weapon,
    Text("Add a weapon"),
    command("pool.set_weapon"),
    command("pool.remove_weapon"),
    BOOK,
    Text("The rules give no bonus for the rapier, spear, bow and firearms: those are supplied. Change them freely."),
    {
        "skill": lambda _, sheet: skill_choices(sheet),
        "other_skill": lambda _, sheet: skill_choices(sheet, none=True),
    },
).register()
ARMOUR_LIST = ItemList(
    PoolCharacter,
    "armour",
    Armour,
    Text("Add an armour"),
    command("pool.set_armour"),
    command("pool.remove_armour"),
    BOOK,
).register()


def skill_form(state: State, id: Id, name: str = "") -> Form:
    sheet = state.read(id, PoolCharacter)
    skill, own = sheet.skill(name) if name else Skill(name=""), {skill.name for skill in sheet.skills} - {name}
    catalogue = tuple(
        Choice(
            key,
            known.label,
            fills={
                **pair_fills(known.attributes),
                "free": known.natural,
                "degree": "confirmed" if known.natural else "beginner",
            },
        )
        for key, known in SKILLS.items()
        if key not in own
    )
    catalogue += tuple(each for each in invented_choices(state, "pool", "skill") if each.value not in own)
    fields = (
        Field("name", Text("Skill"), "suggest", name, catalogue, PICK_OR_TYPE, public=True),
        Field("degree", Text("Degree"), "choice", skill.degree, choices(DEGREE_NAMES)),
        *pair_fields(skill.attributes),
        Field("free", Text("Natural or schooling: first degree free"), "flag", skill.free),
    )
    title = Text("Edit a skill") if name else Text("Add a skill")
    return Form(
        title, command("pool.set_skill", character=id, replaces=name), fields, Text("Apply") if name else Text("Add")
    )


def budget_form(state: State, id: Id) -> Form:
    field = Field("budget", Text("Points"), "number", state.read(id, PoolCharacter).budget, hint=Text("No budget"))
    return Form(Text("Point budget"), command("pool.set_budget", character=id), (field,), Text("Apply"))
