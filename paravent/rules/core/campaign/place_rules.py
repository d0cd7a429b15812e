"""Commands on places: making them, walking in and out, and setting encounters there."""

from typing import Annotated, Any

from paravent.rules.core.campaign import combatant_rules, encounter_rules, library_rules
from paravent.rules.core.campaign.names import names_of, required_name, unused_name
from paravent.rules.core.map import map_rules
from paravent.rules.core.map.sites import edit_map, encounters_on, fight_on, required_map, walkers
from paravent.rules.core.map.tokens import gather, keep_plan, leave_place, regroup, seat_tokens
from paravent.rules.core.party.members import present
from paravent.rules.core.play.commands import rule
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.battle_map import USUAL_SIGHT, BattleMap, layout_of, map_of
from paravent.rules.core.state.entities import Encounter, Id
from paravent.rules.core.state.plan import Place, Shape
from paravent.rules.core.state.records import Between
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Text


def _add(table: Table, name: str, width: float, height: float, square: float, sight: float) -> BattleMap:
    place = table.add(Place(name=name))
    table.title = Text("Create {name}", name=name)
    board = table.add(BattleMap(system="", owner=place.id, width=width, height=height, square=square, sight=sight))
    place.map = board.id
    return board


@rule("place.create")
def create(
    table: Table, name: str, width: float = 30.0, height: float = 20.0, square: float = 1.0, sight: float = USUAL_SIGHT
) -> None:
    _add(table, required_name(name), width, height, square, sight)


@rule("place.import")
def bring_in(
    table: Table, name: str, width: float, height: float, square: float, shapes: list[Shape], picture: str = ""
) -> None:
    """A name that is taken gets a number."""
    name = unused_name(required_name(name), (each.name for each in table.listed("place")))
    board = _add(table, name, width, height, square, USUAL_SIGHT)
    table.title, board.picture = Text("Import {name}", name=name), picture
    if len({each.id for each in shapes if each.id > 0}) < len(shapes):
        raise Refused(Text("Each shape needs a number of its own, from 1."))
    keep_plan(table, board, shapes)


@rule("place.rename")
def rename(table: Table, place: Id, name: str) -> None:
    edited = table.edit(place, Place)
    table.title, edited.name = Text("Edit {name}", name=edited.name), required_name(name)


@rule("place.delete")
def delete(table: Table, place: Id) -> None:
    """Its encounters stay, without a map."""
    doomed = table.read(place, Place)
    table.title = Text("Delete {name}", name=doomed.name)
    for each in encounters_on(table, board) if (board := map_of(table, doomed)) else ():
        leave_place(table, each.id)
    encounter_rules.remove_site(table, place)


def _spot(x: float | None, y: float | None) -> tuple[float, float] | None:
    if (x is None) != (y is None):
        raise Refused(Text("Give both x and y, or neither."))
    return None if x is None or y is None else (x, y)


@rule("place.enter")
def enter(
    table: Table, place: Id, x: float | None = None, y: float | None = None, characters: list[Id] | None = None
) -> None:
    """The party, or some of it, gathers at that point, and the place goes on the players' screen.

    Without a point, those who were already there stay where they stood.
    """
    name, board, spot = table.read(place, Place).name, required_map(table, place), _spot(x, y)
    ids = table.skipping_damaged(characters or (each.id for each in present(table)))
    if not ids:
        raise Refused(Text("The party has nobody in it."))
    if strangers := [id for id in ids if not table.character(id).party]:
        raise Refused(Text("Not in the party: {names}. Set an encounter here.", names=names_of(table, strangers)))
    table.title = Text("Enter {name}", name=name)
    table.note(Text("Into {name}: {names}", name=name, names=names_of(table, ids, in_fight=False)))
    gather(table, board, [id for id in ids if spot or not board.token(id)], spot, walkers(table, board))
    map_rules.put_on_screen(table, board)
    regroup(table, place, ids)


@rule("place.leave")
def leave(table: Table, place: Id, characters: list[Id] | None = None) -> None:
    """Once the last has left, players are shown the party again. What was explored is kept."""
    name, board = table.read(place, Place).name, edit_map(table, place)
    if fight_on(table, board):
        raise Refused(Text("A fight is running here: end it or pause it first."))
    if not (ids := [id for id in walkers(table, board) if not characters or id in characters]):
        raise Refused(Text("Nobody of the party is there."))
    table.title = Text("Leave {name}", name=name)
    table.note(Text("Out of {name}: {names}", name=name, names=names_of(table, ids, in_fight=False)))
    for id in ids:
        del board.tokens[str(id)]
    if table.campaign.site == place and not walkers(table, board):
        table.edit_campaign().site = None
    regroup(table, place, ())


@rule("place.set_encounter")
def set_encounter(table: Table, place: Id, encounter: Id, x: float | None = None, y: float | None = None) -> None:
    """Its foes wait there, round that point. It gives up any map that it had."""
    board, spot, fight = required_map(table, place), _spot(x, y), table.encounter(encounter)
    if fight.map != board.id:
        if map_of(table, fight):
            map_rules.remove(table, encounter)
        table.edit(encounter, Encounter).map = board.id
        table.edit(place, Place).encounters.append(encounter)
    table.title = Text("Set {encounter} in {place}", encounter=fight.name, place=table.read(place, Place).name)
    seat_tokens(table, encounter, [each.id for each in fight.combatants], spot)


@rule("place.prepare")
def prepare(table: Table, place: Id, system: str, name: str = "") -> None:
    """An empty encounter, set there. Whoever of the party is in the place joins it when it starts."""
    name = name.strip() or unused_name(table.read(place, Place).name, (each.name for each in table.listed("encounter")))
    encounter_rules.create(table, system, name, with_party=False)
    title = table.title
    set_encounter(table, place, table.listed("encounter")[-1].id)
    table.title = title


@rule("place.add_foes")
def add_foes(
    table: Table,
    place: Id,
    system: str,
    character: Any,
    x: float,
    y: float,
    copies: Annotated[int, Between(1, combatant_rules.MOST_COMBATANTS)] = 1,
    encounter: Id | None = None,
) -> None:
    """Copies of a character or of a template wait round that point, in a new encounter unless one is given."""
    board = required_map(table, place)
    if is_new := not encounter:
        prepare(table, place, system)
    fight = table.encounter(encounter or table.read(place, Place).encounters[-1])
    if fight.map != board.id:
        raise Refused(Text("“{encounter}” is not set in this place.", encounter=fight.name))
    library_rules.recruit(table, fight.id, character, copies, "foes", at=(x, y))
    if is_new:
        named = table.edit(fight.id, Encounter)
        others = (each.name for each in table.listed("encounter") if each.id != fight.id)
        room = layout_of(table, board).floor_at((x, y))
        where = room.text if room and room.text else table.read(place, Place).name
        named.name = unused_name(f"{named.combatants[0].family} ({where})", others)


@rule("place.join")
def join(table: Table, encounter: Id) -> None:
    """Those who wait in it join the fight that is running in the same place. It is then over, and keeps its notes."""
    waiting, fight = table.encounter(encounter), table.fight
    if fight is None or fight.id == encounter or fight.map is None or fight.map != waiting.map:
        raise Refused(Text("No other fight is running in the same place."))
    if waiting.status != "prepared" or waiting.system != fight.system:
        raise Refused(Text("Only a prepared encounter of the same system can join a fight."))
    if len(fight.combatants) + len(waiting.combatants) > combatant_rules.MOST_COMBATANTS:
        raise Refused(Text("An encounter holds {most} combatants at most.", most=combatant_rules.MOST_COMBATANTS))
    table.title = Text("Bring {name} into the fight", name=waiting.name)
    coming = [each.id for each in waiting.combatants if not fight.find(each.id)]
    combatant_rules.move_over(table, encounter, fight.id)
    table.edit(encounter, Encounter).status = "ended"
    seat_tokens(table, fight.id, coming)
