"""Commands that bring templates into a campaign, and those that keep the GM's own.

A template travels whole in the command, so neither a character nor a replay ever depends on the library.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import count, islice
from typing import Annotated, Any, Literal, cast, get_args

from paravent.rules.core.campaign import combatant_rules
from paravent.rules.core.campaign.bestiary import Kind as Kind
from paravent.rules.core.campaign.condition_rules import give, join_the_list
from paravent.rules.core.campaign.names import required_name
from paravent.rules.core.house.house_rules import amend
from paravent.rules.core.play.commands import rule
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.effect_index import out_of_fights
from paravent.rules.core.state.entities import Character, Holder, Id, Side, Summary, keeps, kept
from paravent.rules.core.state.records import Between, clone, load, whole_number
from paravent.rules.core.systems.registry import load_entity
from paravent.rules.core.systems.registry import system as system_named
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Text, fold

Section = Literal["weapons", "armour", "shields"]
Copies = Annotated[int, Between(1, combatant_rules.MOST_COMBATANTS)]


def _sheet(raw: Any) -> Character:
    sheet = load(Character, load_entity("character", raw))
    system_named(sheet.system)
    sheet.owner = None
    return out_of_fights(sheet)


def _free_names(table: Table, name: str, numbered: bool = False) -> Iterator[str]:
    taken = {summary.name for summary in table.listed("character")}
    if not numbered and name not in taken:
        yield name
    yield from (each for number in count(1 if numbered else 2) if (each := f"{name} {number}") not in taken)


def _adding(name: str, copies: int) -> Text:
    return Text("Add {count} × {name}", count=copies, name=name) if copies > 1 else Text("Add {name}", name=name)


@rule("character.from_template")
def from_template(table: Table, template: dict[str, Any], copies: Copies = 1) -> None:
    model = _sheet(template)
    table.title = _adding(required_name(model.name), copies)
    for name in list(islice(_free_names(table, model.name, copies > 1), copies)):
        table.add(clone(model)).name = name


@rule("encounter.recruit")
def recruit(
    table: Table,
    encounter: Id,
    character: Any,
    copies: Annotated[int, Between(0, combatant_rules.MOST_COMBATANTS)] = 0,
    side: Side | None = None,
    hidden: bool = False,
    alias: str = "",
    in_person: bool = False,
    force: bool = False,
    at: tuple[float, float] | None = None,
) -> None:
    """As `encounter.add`, but `character` may be a template. Its copies then belong to the encounter alone."""
    is_template = isinstance(character, dict)
    id = table.add(_sheet(character)).id if is_template else Id(whole_number(character))
    combatant_rules.add(table, encounter, id, copies, side, hidden, alias, in_person, force, at)
    if is_template and not table.encounter(encounter).find(id):
        table.title = _adding(table.character(id).name, copies)
        table.remove(id)


@rule("character.start_from")
def start_from(table: Table, character: Id, template: dict[str, Any]) -> None:
    """Takes an archetype's scores and gear, and stays the same person."""
    sheet, model = table.edit(character, Character), _sheet(template)
    table.title = Text("{name} starts from “{archetype}”", name=sheet.name, archetype=model.name)
    _check_system(sheet, model)
    personal = vars(Character(system=sheet.system))
    vars(sheet).update({field: value for field, value in vars(model).items() if field not in personal})
    sheet.concept = model.name
    for section in ("belongings", "features"):
        names = {fold(each.name) for each in kept(sheet, section)}
        kept(sheet, section).extend(each for each in kept(model, section) if fold(each.name) not in names)


def _check_system(sheet: Character, model: Character) -> None:
    if sheet.system != model.system:
        raise Refused(Text("“{name}” belongs to another system than {who}.", name=model.name, who=sheet.name))


@rule("character.equip")
def equip(table: Table, character: Id, template: dict[str, Any]) -> None:
    """Gives all that the template carries. Belongings of one name add up."""
    sheet, model = table.edit(character, Character), _sheet(template)
    table.title = Text("Give {item} to {name}", item=model.name, name=sheet.name)
    _check_system(sheet, model)
    for section in (*get_args(Section), *["features"] * keeps(sheet, "features")):
        for item in getattr(model, section, ()):
            if any(own.name == item.name for own in getattr(sheet, section)):
                raise Refused(Text("{who} already has “{name}”.", who=sheet.name, name=model.name))
            getattr(sheet, section).append(item)
    _stock(sheet, model)
    for held in kept(model, "conditions"):
        join_the_list(table, system_named(sheet.system), held)
        give(table, character, held)


@rule("belonging.stock")
def stock_the_bag(table: Table, template: dict[str, Any]) -> None:
    """Puts a template's belongings in the party's bag."""
    model = _sheet(template)
    table.title = Text("Put {name} in the party’s bag", name=model.name)
    _stock(table.edit_campaign(), model)


def _stock(holder: Holder, model: Character) -> None:
    for item in kept(model, "belongings"):
        if own := next((each for each in holder.belongings if fold(each.name) == fold(item.name)), None):
            own.quantity = whole_number(own.quantity + item.quantity, 0)
        else:
            holder.belongings.append(item)


def split_tags(line: str) -> list[str]:
    """The first spelling of each."""
    found: dict[str, str] = {}
    for tag in filter(None, (" ".join(piece.split()) for piece in re.split(r"[,;]", line))):
        found.setdefault(fold(tag), tag)
    return list(found.values())


def filing(summary: Summary) -> tuple[Kind, list[str]]:
    """A template's kind and tags. They are kept as its group, so that a search reads no document."""
    kind, _, tags = summary.group.partition(":")
    if kind in get_args(Kind):
        return cast(Kind, kind), split_tags(tags)
    return "archetype" if summary.party else "foe", split_tags(summary.group)


def _file(sheet: Character, kind: Kind, tags: Iterable[str]) -> None:
    sheet.party, sheet.group = kind == "archetype", f"{kind}: {', '.join(tags)}"


@rule("template.keep")
def keep(table: Table, template: dict[str, Any], kind: Kind, tags: str = "") -> None:
    sheet = _sheet(template)
    sheet.name, sheet.player = next(_free_names(table, required_name(sheet.name))), ""
    _file(table.add(sheet), kind, split_tags(tags))
    table.title = Text("Keep {name} in the library", name=sheet.name)


@rule("template.tag")
def tag(table: Table, template: Id, tags: str, kind: Kind | None = None) -> None:
    sheet = table.edit(template, Character)
    _file(sheet, kind or filing(sheet.summary())[0], split_tags(tags))
    table.title = Text("{name}: {field:lower}", name=sheet.name, field=Text("Tags"))


@rule("creation.set_budget")
def set_budget(table: Table, system: str, key: str, value: int | None = None) -> None:
    """For every character of that system. With no value, the supplied one is back."""
    amend(table, system_named(system), {f"creation.{key}": value})
