"""Belongings: owning them, taking them out and using them up. The campaign holds the party's bag."""

from typing import Any, get_args

from paravent.rules.core.campaign.bestiary import GEAR_SECTIONS
from paravent.rules.core.effects.reserves import shift_reserve, throw_formula
from paravent.rules.core.holdings.purse import typed_amount
from paravent.rules.core.holdings.using import bestow, does_text, offered_reserves
from paravent.rules.core.kit.items import ItemList, called
from paravent.rules.core.play.commands import command, rule
from paravent.rules.core.play.forms import Choice, Form, choices
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.effect_index import item_sections
from paravent.rules.core.state.entities import Character, Holder, Id
from paravent.rules.core.state.items import Belonging, Item
from paravent.rules.core.state.records import field_hints, whole_number
from paravent.rules.core.state.world import State
from paravent.rules.core.systems.registry import find_system
from paravent.rules.core.words.errors import Refused, with_suggestion
from paravent.rules.core.words.formula import parse
from paravent.rules.core.words.text import Label, Text, change_text, fold


def _weapons(state: State, holder: Holder) -> tuple[Choice, ...]:
    owned = holder.weapons if "weapons" in item_sections(holder) else ()  # type: ignore[attr-defined]
    return choices({"": Text("No weapon"), **{each.name: each.label for each in owned}})


BELONGINGS = ItemList(
    Holder,
    "belongings",
    Belonging,
    Text("Add a belonging"),
    command("belonging.set"),
    command("belonging.remove"),
    None,
    Text("The library has ready ones, in the Prepare menu."),
    offered={"feeds": _weapons, "each_round_on": offered_reserves},
).register()


def owned(holder: Holder, section: str, name: str) -> Any:
    """By its name, in any case."""
    items = (
        getattr(holder, section)
        if section in (*item_sections(holder), *GEAR_SECTIONS) and hasattr(holder, section)
        else []
    )
    if found := [each for each in items if each.name == name] or [
        each for each in items if fold(each.name) == fold(name)
    ]:
        return found[0]
    problem = Text("{who} has no “{name}”", who=called(holder), name=name)
    raise Refused(with_suggestion(problem, name, [each.name for each in items]))


def gear_sections(sheet: Character) -> list[str]:
    return [each for each in GEAR_SECTIONS if each in item_sections(sheet)]


def gear_label(item: Belonging) -> Label:
    """A weapon from a catalogue keeps its name in every language, in the bag too."""
    if rules := find_system(str(item.gear.get("system"))):
        blank = rules.character_type(system=rules.id)
        if (section := item.gear.get("section")) in gear_sections(blank):
            kind: type[Item] = get_args(field_hints(type(blank))[section])[0]
            return kind(name=item.name).label
    return item.name


def packed_form(state: State, id: Id, name: str) -> Form:
    """Edits gear that is carried as a belonging, whose name may be a catalogue's key."""
    form, label = BELONGINGS.form(state, id, name), gear_label(owned(state.read(id, Holder), "belongings", name))
    named = form.fields[0]._replace(kind="suggest", choices=(Choice(name, label),))
    return form._replace(title=Text("Edit {name}", name=label), fields=(named, *form.fields[1:]))


@rule("belonging.set_quantity")
def set_quantity(table: Table, character: Id, name: str, value: str) -> None:
    """`+2` and `-1` count from what there is."""
    holder = table.edit(character, Holder)
    item = owned(holder, "belongings", name)
    before, item.quantity = item.quantity, whole_number(typed_amount(item.quantity, value), 0)
    table.title = Text("{who}: {what}", who=called(holder), what=change_text(gear_label(item), before, item.quantity))
    if before != item.quantity:
        table.note(table.title)


@rule("belonging.set_in_use")
def set_in_use(table: Table, character: Id, name: str, value: bool) -> None:
    holder = table.edit(character, Holder)
    item = owned(holder, "belongings", name)
    line = Text("{who} takes out {name}") if value else Text("{who} puts away {name}")
    table.title = line.using(who=called(holder), name=gear_label(item))
    if item.in_use != value:
        item.in_use = value
        table.note(table.title, *[does_text(table, holder, item)] * bool(item.effects))


@rule("belonging.use")
def use(table: Table, character: Id, name: str, on: Id | None = None) -> None:
    """Uses one up. Its effects, if they wait for that, go to its owner or to the one that it is used `on`."""
    holder = table.edit(character, Holder)
    item = owned(holder, "belongings", name)
    table.title = Text("{who} uses {name}", who=called(holder), name=item.name)
    if not item.quantity:
        raise Refused(Text("There is no “{name}” left.", name=item.name))
    if item.does_something_once_used and on is None and not isinstance(holder, Character):
        raise Refused(Text("Give it to somebody first."))
    item.quantity -= 1
    table.note(table.title, change_text(Text("Quantity"), item.quantity + 1, item.quantity))
    taker, title = character if on is None else on, table.title
    if item.heals and (dice := parse(item.heals)):
        with table.secretly(item.secret):
            shift_reserve(table, taker, "", max(0, throw_formula(table, taker, dice, title)))
    bestow(table, item, [taker])
    table.title = title
