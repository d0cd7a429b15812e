"""Commands that edit a sheet."""

from typing import Literal, TypeVar

from paravent.rules.budget import attacks
from paravent.rules.budget.body import Location, Percent
from paravent.rules.budget.character import BudgetCharacter, LedgerEntry
from paravent.rules.budget.characteristics import Count, Score, characteristic_label
from paravent.rules.budget.experience import set_score
from paravent.rules.budget.gear import CATALOGUES, Armour, Bullets, PerPull, Scope, Shield, Weapon, gear_label
from paravent.rules.budget.schools import Level, School, school_level
from paravent.rules.budget.settings import BOOK, known_characteristic
from paravent.rules.core.campaign_rules import required_name
from paravent.rules.core.character_rules import edit_sheet, overlay
from paravent.rules.core.commands import rule
from paravent.rules.core.entities import Id, Modifier
from paravent.rules.core.errors import Refused
from paravent.rules.core.records import load
from paravent.rules.core.table import Table
from paravent.rules.core.text import Text

Item = TypeVar("Item", Weapon, Shield, Armour)
Section = Literal["weapons", "shields", "armour"]


@rule("budget.set_characteristic")
def set_characteristic(table: Table, character: Id, characteristic: str, value: Score) -> None:
    name = known_characteristic(table, characteristic)
    sheet = edit_sheet(
        table, character, BudgetCharacter, Text("{label} {value}", label=characteristic_label(name), value=value)
    )
    set_score(table, sheet, LedgerEntry(cause="edit", characteristic=name, before=sheet.values[name], after=value))


@rule("budget.set_school")
def set_school(table: Table, character: Id, school: School, value: Level) -> None:
    sheet = edit_sheet(table, character, BudgetCharacter, school_level(school, value))
    set_score(table, sheet, LedgerEntry(cause="edit", school=school, before=sheet.schools[school], after=value))


def fresh(kind: type[Item], name: str) -> Item:
    known = CATALOGUES[kind].get(name)
    return load(kind, {"name": name, **(known.fields if known else {})})


def _put(
    table: Table, character: Id, section: Section, kind: type[Item], name: str, replaces: str, **fields: object
) -> Item:
    """Adds an item, or edits the one that it `replaces`. What is not given comes from the catalogue, or stays."""
    new = BOOK.fitted(table, section, fresh(kind, required_name(name)))
    sheet = edit_sheet(table, character, BudgetCharacter, gear_label(new))
    items: list[Item] = getattr(sheet, section)
    if new.name != replaces and any(item.name == new.name for item in items):
        raise Refused(Text("{who} already has “{name}”.", who=sheet.who, name=gear_label(new)))
    if (item := next((each for each in items if each.name == replaces), None)) is None:
        items.append(item := new)
    item.name = new.name
    overlay(item, **fields)
    return item


@rule("budget.set_weapon")
def set_weapon(
    table: Table,
    character: Id,
    name: str,
    melee: bool | None = None,
    precision: Modifier | None = None,
    power: Count | None = None,
    range: Count | None = None,
    rate: Bullets | None = None,
    per_pull: PerPull | None = None,
    magazine: Count | None = None,
    loaded: Count | None = None,
    spare: Count | None = None,
    laser: bool | None = None,
    scope: Scope | None = None,
    length: Count | None = None,
    weight: float | None = None,
    save_penalty: Percent | None = None,
    replaces: str = "",
) -> None:
    """Without `loaded` it is full, and without `spare` spare bullets are not counted."""
    if weight is not None and weight < 0:
        raise Refused(attacks.NEGATIVE)
    figures = {"precision": precision, "power": power, "range": range, "rate": rate, "per_pull": per_pull}
    build = {"magazine": magazine, "length": length, "weight": weight, "save_penalty": save_penalty}
    weapon = _put(
        table, character, "weapons", Weapon, name, replaces, melee=melee, laser=laser, scope=scope, **figures, **build
    )
    weapon.spare, weapon.fired = spare, 0 if loaded is None else max(0, weapon.magazine - loaded)


@rule("budget.set_shield")
def set_shield(
    table: Table, character: Id, name: str, bonus: Modifier | None = None, worn: bool | None = None, replaces: str = ""
) -> None:
    _put(table, character, "shields", Shield, name, replaces, bonus=bonus, worn=worn)


@rule("budget.set_armour")
def set_armour(
    table: Table,
    character: Id,
    name: str,
    points: Count | None = None,
    chance: Percent | None = None,
    covers: list[Location] | None = None,
    worn: bool | None = None,
    replaces: str = "",
) -> None:
    _put(table, character, "armour", Armour, name, replaces, points=points, chance=chance, covers=covers, worn=worn)


@rule("budget.remove_gear")
def remove_gear(table: Table, character: Id, section: Section, name: str) -> None:
    items = getattr(table.edit(character, BudgetCharacter), section)
    for item in [each for each in items if each.name == name]:
        edit_sheet(table, character, BudgetCharacter, Text("remove {what}", what=gear_label(item)))
        items.remove(item)


@rule("budget.refill")
def refill(table: Table, character: Id, name: str) -> None:
    """Reloading from the sheet, which costs no die."""
    sheet = edit_sheet(table, character, BudgetCharacter, Text("Reloading##budget"))
    if (weapon := sheet.weapon(name)) is None or not weapon.counts_bullets:
        raise Refused(Text("{weapon}: nothing to reload.", weapon=gear_label(weapon) if weapon else name))
    attacks.reload(table, character, name)
