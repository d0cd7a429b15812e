"""Commands that edit a sheet."""

from dataclasses import replace
from typing import Annotated, TypeVar

from paravent.rules.core.campaign_rules import required_name
from paravent.rules.core.character_rules import edit_sheet, overlay
from paravent.rules.core.commands import rule
from paravent.rules.core.entities import Id, Modifier
from paravent.rules.core.errors import Refused
from paravent.rules.core.records import Between
from paravent.rules.core.table import Table
from paravent.rules.core.text import Label, Text
from paravent.rules.pool.attributes import ATTRIBUTES, Attribute, Score
from paravent.rules.pool.character import Count, PoolCharacter
from paravent.rules.pool.gear import ARMOURS, Armour, Cost, Weapon, gear_label, known_weapon
from paravent.rules.pool.levels import SKILL_PREFIX, Subject
from paravent.rules.pool.skills import DEGREES, MASTER, Degree, skill_label, untrained
from paravent.rules.pool.supplied import BOOK
from paravent.rules.pool.wounds import Damage

Item = TypeVar("Item", Weapon, Armour)


def _removing(table: Table, character: Id, what: Label) -> PoolCharacter:
    return edit_sheet(table, character, PoolCharacter, Text("remove {what}", what=what))


@rule("pool.set_attribute")
def set_attribute(table: Table, character: Id, attribute: Attribute, value: Score) -> None:
    sheet = edit_sheet(
        table, character, PoolCharacter, Text("{label} {value}", label=ATTRIBUTES[attribute], value=value)
    )
    Subject(table, sheet, attribute).set_by_hand(value)
    sheet.luck_spent = min(sheet.luck_spent, sheet.values.luck)


@rule("pool.set_luck_spent")
def set_luck_spent(table: Table, character: Id, value: Score) -> None:
    sheet = edit_sheet(table, character, PoolCharacter, Text("Luck spent"))
    if (value := min(value, sheet.values.luck)) != sheet.luck_spent:
        table.overrule(table.title, Text("{before} → {after}", before=sheet.luck_spent, after=value))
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


def _rename_skill(sheet: PoolCharacter, old: str, new: str) -> None:
    def renamed(name: str, prefix: str = SKILL_PREFIX) -> str:
        return prefix + new if name == prefix + old else name

    sheet.own_skill(old).name = new
    sheet.progress = {renamed(key): hits for key, hits in sheet.progress.items()}
    for weapon in sheet.weapons:
        weapon.skill, weapon.other_skill = renamed(weapon.skill, ""), renamed(weapon.other_skill, "")
    for study in sheet.studies:
        study.subject = renamed(study.subject)
    sheet.ledger = [
        replace(entry, subject=renamed(entry.subject), other=renamed(entry.other)) for entry in sheet.ledger
    ]


@rule("pool.remove_skill")
def remove_skill(table: Table, character: Id, name: str) -> None:
    sheet = _removing(table, character, skill_label(name))
    _set_level(table, sheet, name, untrained(name).level)
    sheet.skills = [skill for skill in sheet.skills if skill.name != name]


def _slot(sheet: PoolCharacter, items: list[Item], fresh: Item, replaces: str) -> Item:
    """The item to edit, renamed as `fresh` is; or `fresh` itself, added."""
    if fresh.name != replaces and any(item.name == fresh.name for item in items):
        raise Refused(Text("{who} already has “{name}”.", who=sheet.who, name=gear_label(fresh)))
    for item in items:
        if item.name == replaces:
            item.name = fresh.name
            return item
    items.append(fresh)
    return fresh


@rule("pool.set_weapon")
def set_weapon(
    table: Table,
    character: Id,
    name: str,
    bonus: Modifier | None = None,
    damage: Damage | None = None,
    skill: str | None = None,
    other_skill: str | None = None,
    first: Attribute | None = None,
    second: Attribute | None = None,
    cost: Cost | None = None,
    melee: bool | None = None,
    edge: Modifier | None = None,
    replaces: str = "",
) -> None:
    """What is not given comes from the catalogue, or stays as it was."""
    fresh = BOOK.fitted(table, "weapons", known_weapon(required_name(name)))
    sheet = edit_sheet(table, character, PoolCharacter, gear_label(fresh))
    weapon = _slot(sheet, sheet.weapons, fresh, replaces)
    weapon.attributes = (first or weapon.attributes[0], second or weapon.attributes[1])
    overlay(weapon, bonus=bonus, damage=damage, skill=skill, other_skill=other_skill, cost=cost, melee=melee, edge=edge)


@rule("pool.remove_weapon")
def remove_weapon(table: Table, character: Id, name: str) -> None:
    sheet = _removing(table, character, gear_label(Weapon(name=name)))
    sheet.weapons = [weapon for weapon in sheet.weapons if weapon.name != name]


@rule("pool.set_armour")
def set_armour(
    table: Table, character: Id, name: str, bonus: Modifier | None = None, worn: bool | None = None, replaces: str = ""
) -> None:
    name = required_name(name)
    fresh = Armour(name=name, **(ARMOURS[name].fields if name in ARMOURS else {}))
    sheet = edit_sheet(table, character, PoolCharacter, gear_label(fresh))
    overlay(_slot(sheet, sheet.armour, fresh, replaces), bonus=bonus, worn=worn)


@rule("pool.remove_armour")
def remove_armour(table: Table, character: Id, name: str) -> None:
    sheet = _removing(table, character, gear_label(Armour(name=name)))
    sheet.armour = [armour for armour in sheet.armour if armour.name != name]
