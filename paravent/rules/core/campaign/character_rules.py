"""Commands on characters that are the same in every system."""

from typing import Any, Literal, TypeVar

from paravent.rules.core.campaign.combatant_rules import take_out
from paravent.rules.core.campaign.names import required_name, unused_name
from paravent.rules.core.effects.files import check_holdings
from paravent.rules.core.effects.targets import remember_skills
from paravent.rules.core.house.house_rules import adopt
from paravent.rules.core.play.commands import rule
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.effect_index import out_of_fights
from paravent.rules.core.state.entities import Character, Encounter, Id
from paravent.rules.core.state.records import clone, load
from paravent.rules.core.systems.registry import find_system, load_entity
from paravent.rules.core.systems.registry import system as system_named
from paravent.rules.core.words.text import Label, Text

TextField = Literal["name", "player", "concept", "notes", "gm_notes", "portrait"]
C = TypeVar("C", bound=Character)
FIELD_NAMES: dict[TextField, Text] = {
    "name": Text("Name"),
    "player": Text("Player"),
    "concept": Text("Concept"),
    "notes": Text("Notes"),
    "gm_notes": Text("GM notes"),
    "portrait": Text("Portrait"),
}


def edit_sheet(table: Table, character: Id, kind: type[C], what: Label) -> C:
    """The sheet to change, in a step named after the character and `what` changes."""
    sheet = table.edit(character, kind)
    table.title = Text("{who}: {what}", who=sheet.who, what=what)
    return sheet


@rule("character.create")
def create(table: Table, system: str, name: str, party: bool = True, group: str = "") -> None:
    kind = system_named(system).character_type
    character = table.add(kind(system=system, name=required_name(name), party=party, group=group.strip()))
    adopt(table, system_named(system), character)
    table.title = Text("Create {name}", name=character.name)


@rule("character.import")
def import_characters(table: Table, characters: list[dict[str, Any]]) -> None:
    table.title = Text("Import {count} {count:character|characters}", count=len(characters))
    for raw in characters:
        welcome(table, raw)


def welcome(table: Table, raw: dict[str, Any]) -> None:
    """Adds a whole sheet from elsewhere. Its made-up skills join the campaign's list."""
    sheet = out_of_fights(load(Character, load_entity("character", raw)))
    if find_system(sheet.system):
        check_holdings(table, sheet, whole=True)
    table.add(sheet).owner = None
    remember_skills(table, sheet)


@rule("character.duplicate")
def duplicate(table: Table, character: Id, party: bool | None = None) -> None:
    twin = out_of_fights(clone(table.character(character)))
    twin.party = twin.party if party is None else party
    table.title = Text("Duplicate {name}", name=twin.name)
    twin.name = unused_name(twin.name, (summary.name for summary in table.summaries().values()))
    table.add(twin).owner = None


@rule("character.delete")
def delete(table: Table, character: Id) -> None:
    table.title = Text("Delete {name}", name=table.character(character).name)
    for summary in table.listed("encounter"):
        if table.sound(summary.id) and table.encounter(summary.id).find(character):
            take_out(table, summary.id, character)
    table.remove(character)


@rule("character.set")
def set_field(table: Table, character: Id, field: TextField, value: str) -> None:
    sheet = table.edit(character, Character)
    table.title = Text("{name}: {field:lower}", name=sheet.name, field=FIELD_NAMES[field])
    if field in ("notes", "gm_notes"):
        table.merge_key = f"{character}.{field}"
    elif field == "name":
        value = required_name(value)
        if sheet.owner is not None and value != sheet.name and table.sound(sheet.owner):
            table.edit(sheet.owner, Encounter).combatant(character).family = ""
    setattr(sheet, field, value)


@rule("character.group")
def set_group(table: Table, character: Id, party: bool = False, group: str = "") -> None:
    sheet = table.edit(character, Character)
    table.title = Text("Move {name} to another group", name=sheet.name)
    sheet.party, sheet.group = party and sheet.owner is None, group.strip()
