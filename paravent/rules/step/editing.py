"""Commands that edit a sheet, and the campaign's list of attributes."""

from typing import Literal

from paravent.rules.core.campaign_rules import required_name
from paravent.rules.core.character_rules import edit_sheet, overlay
from paravent.rules.core.commands import rule
from paravent.rules.core.entities import Id
from paravent.rules.core.errors import Refused
from paravent.rules.core.table import Table
from paravent.rules.core.text import Label, Text, fold
from paravent.rules.step.attributes import (
    AttributeList,
    attribute_label,
    attribute_list,
    distinct,
    talent_label,
    usual_attribute,
)
from paravent.rules.step.character import HitPoints, Rank, StepCharacter, Talent, Trait, TraitKind
from paravent.rules.step.gear import (
    Armour,
    ArmourKind,
    Metres,
    Points,
    Reach,
    Weapon,
    gear_label,
    known_armour,
    known_weapon,
)
from paravent.rules.step.ladder import DieName, die_name, is_no_die
from paravent.rules.step.supplied import BOOK

Section = Literal["talents", "weapons", "armour", "assets", "flaws"]


def _put(sheet: StepCharacter, section: Section, item: Talent | Weapon | Armour | Trait, replaces: str) -> None:
    items = getattr(sheet, section)
    if any(each.name != replaces and fold(each.name) == fold(item.name) for each in items):
        raise Refused(Text("{who} already has “{name}”.", who=sheet.who, name=_label(section, item.name)))
    for position, each in enumerate(items):
        if each.name == replaces:
            item.extra, items[position] = each.extra, item
            return
    items.append(item)


def _label(section: Section, name: str) -> Label:
    if section in ("weapons", "armour"):
        return gear_label(Weapon(name=name) if section == "weapons" else Armour(name=name))
    return talent_label(name) if section == "talents" else name


@rule("step.set_attribute")
def set_attribute(table: Table, character: Id, attribute: str, value: str) -> None:
    edit_sheet(table, character, StepCharacter, attribute_label(attribute)).set_attribute(
        attribute, die_name(value, "value")
    )


@rule("step.set_profile")
def set_profile(table: Table, character: Id, rank: Rank, hit_points: HitPoints | None = None) -> None:
    values = edit_sheet(table, character, StepCharacter, Text("Rank and hit points")).values
    values.rank, values.hit_points = rank, hit_points


@rule("step.set_talent")
def set_talent(table: Table, character: Id, name: str, value: str, attribute: str = "", replaces: str = "") -> None:
    sheet = edit_sheet(table, character, StepCharacter, talent_label(name := required_name(name)))
    old, die = sheet.find_talent(replaces), None if is_no_die(value) else die_name(value, "value")
    attribute = attribute or (old.attribute if old else usual_attribute(name))
    _put(sheet, "talents", Talent(name=name, die=die, attribute=attribute), replaces)
    sheet.raised = [f"talent:{name}" if key == f"talent:{replaces}" else key for key in sheet.raised]
    for weapon in sheet.weapons if replaces else ():
        weapon.talent = name if weapon.talent == replaces else weapon.talent


@rule("step.set_weapon")
def set_weapon(
    table: Table,
    character: Id,
    name: str,
    damage: DieName | None = None,
    attribute: str | None = None,
    talent: str | None = None,
    range: Metres | None = None,
    reach: Reach | None = None,
    automatic: bool | None = None,
    replaces: str = "",
) -> None:
    """What is not given comes from the catalogue."""
    weapon = BOOK.fitted(table, "weapons", known_weapon(required_name(name)))
    overlay(weapon, damage=damage, attribute=attribute, talent=talent, range=range, reach=reach, automatic=automatic)
    _put(edit_sheet(table, character, StepCharacter, gear_label(weapon)), "weapons", weapon, replaces)


@rule("step.set_armour")
def set_armour(
    table: Table,
    character: Id,
    name: str,
    points: Points | None = None,
    kind: ArmourKind | None = None,
    worn: bool = True,
    replaces: str = "",
) -> None:
    armour = known_armour(required_name(name))
    overlay(armour, points=points, kind=kind, worn=worn)
    _put(edit_sheet(table, character, StepCharacter, gear_label(armour)), "armour", armour, replaces)


@rule("step.set_trait")
def set_trait(table: Table, character: Id, kind: TraitKind, name: str, effect: str = "", replaces: str = "") -> None:
    trait = Trait(name=required_name(name), effect=effect.strip())
    _put(edit_sheet(table, character, StepCharacter, trait.name), kind, trait, replaces)


@rule("step.remove")
def remove_item(table: Table, character: Id, section: Section, name: str) -> None:
    sheet = edit_sheet(table, character, StepCharacter, Text("remove {what}", what=_label(section, name)))
    setattr(sheet, section, [each for each in getattr(sheet, section) if each.name != name])


@rule("step.list_attributes")
def list_attributes(table: Table, kept: list[str], added: str = "") -> None:
    """Sheets keep the die of an attribute taken off the list."""
    table.title = Text("The campaign’s attributes")
    names = distinct([*kept, *filter(None, map(str.strip, added.split(",")))])
    if not names:
        raise Refused(Text("Keep at least one attribute."))
    if taken := [name for name in names if fold(name) in ("rank", "hit_points")]:
        raise Refused(Text("An attribute cannot be called “{name}”.", name=taken[0]))
    listed = attribute_list(table) or table.add(AttributeList(system="step", topic="attributes"))
    table.edit(listed.id, AttributeList).names = names
