"""Commands that prepare, start, pause and end encounters."""

from typing import Literal

from paravent.rules.core.campaign.bestiary import Bestiary
from paravent.rules.core.campaign.combatant_rules import give_place, rest_features, take_out, unbind
from paravent.rules.core.campaign.condition_rules import expire, set_aside, take_up
from paravent.rules.core.campaign.names import required_name, unused_name
from paravent.rules.core.map import map_rules
from paravent.rules.core.map.sites import place_of, walkers
from paravent.rules.core.map.tokens import (
    copy_map,
    leave_place,
    regroup,
    rest_tokens,
    seat_tokens,
)
from paravent.rules.core.party.journal import fight_ended
from paravent.rules.core.party.members import absent, is_dead, present
from paravent.rules.core.play.commands import rule
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.battle_map import map_of
from paravent.rules.core.state.effect_index import out_of_fights
from paravent.rules.core.state.entities import AnyEncounter, Encounter, Id
from paravent.rules.core.state.records import clone
from paravent.rules.core.state.world import Amended, State
from paravent.rules.core.systems.parts import part
from paravent.rules.core.systems.registry import system as system_named
from paravent.rules.core.systems.system import FIGHT_BEGINS
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Text


@rule("encounter.create")
def create(table: Table, system: str, name: str, with_party: bool = True) -> None:
    encounter = table.add(system_named(system).fight.encounter_type(system=system, name=required_name(name)))
    table.title = Text("Create {name}", name=encounter.name)
    for id in table.skipping_damaged(member.id for member in present(table, system) if with_party):
        give_place(encounter, table.character(id), "party")
    if with_party and (away := [each.name for each in table.party(system) if each.id in absent(table)]):
        table.note(Text("Absent, so left out of {encounter}: {names}", encounter=encounter.name, names=[*away]))
    _tell_left_out(
        table, encounter, [each.id for each in table.party(system) if with_party and is_dead(table, each.id)]
    )


def _tell_left_out(table: Table, encounter: AnyEncounter, dead: list[Id]) -> None:
    if dead:
        line = Text("No longer alive, so left out of {encounter}: {names}", encounter=encounter.name)
        table.note(line.using(names=[table.character(id).name for id in dead]))


def _dead_in_person(state: State, encounter: AnyEncounter) -> list[Id]:
    """But for those whom the GM wanted there."""
    unwanted = (each.id for each in encounter.combatants if not each.came_dead)
    return [id for id in unwanted if state.character(id).owner is None and is_dead(state, id)]


@rule("encounter.set")
def set_field(table: Table, encounter: Id, field: Literal["name", "notes"], value: str) -> None:
    edited = table.edit(encounter, Encounter)
    table.title = Text("Edit {name}", name=edited.name)
    if field == "name":
        edited.name = required_name(value)
    else:
        edited.notes, table.merge_key = value, f"{encounter}.notes"


@rule("encounter.duplicate")
def duplicate(table: Table, encounter: Id, unhurt: bool = False) -> None:
    """A prepared encounter with the same map, and copies of its copies as they stand, or else `unhurt`."""
    model = table.encounter(encounter)
    table.title = Text("Duplicate {name}", name=model.name)
    name = unused_name(model.name, (summary.name for summary in table.listed("encounter")))
    twin = table.add(system_named(model.system).fight.encounter_type(system=model.system, name=name, notes=model.notes))
    twins: dict[Id, Id] = {}
    _tell_left_out(table, twin, dead := _dead_in_person(table, model))
    for place in (each for each in model.combatants if each.id not in dead):
        character = table.character(place.id)
        if character.owner == encounter:
            if unhurt and not place.came_dead:
                character = part(system_named(model.system), Bestiary).rested(character)
            character = table.add(out_of_fights(clone(character)))
            character.owner, twins[place.id] = twin.id, character.id
        seat = give_place(twin, character, place.side)
        seat.came_dead = place.came_dead
        seat.disclosure, seat.hidden, seat.alias, seat.family = (
            place.disclosure,
            place.hidden,
            place.alias,
            place.family,
        )
    copy_map(table, encounter, twin.id, twins)


@rule("encounter.delete")
def delete(table: Table, encounter: Id) -> None:
    doomed = table.encounter(encounter)
    table.title = Text("Delete {name}", name=doomed.name)
    _stop_playing(table, encounter)
    for place in doomed.combatants:
        unbind(table, encounter, place.id)
    leave_place(table, encounter)
    remove_site(table, encounter)


def remove_site(table: Table, site: Id) -> None:
    """An encounter or a place, with all that it owns."""
    for summary in table.summaries().values():
        if summary.owner == site and table.sound(summary.id):
            table.remove(summary.id)
    table.remove(site)
    if table.campaign.site == site:
        table.edit_campaign().site = None


def with_party_due(state: State, encounter: Id) -> State:
    """Foes who wait in a place only meet the party as their fight starts. A forecast or a printout needs it before."""
    fight = state.encounter(encounter)
    is_waiting = fight.status == "prepared" and place_of(state, map_of(state, fight))
    if not is_waiting or any(each.side == "party" for each in fight.combatants):
        return state
    fight = clone(fight)
    for member in present(state, fight.system):
        if state.sound(member.id) and not fight.find(member.id):
            give_place(fight, state.character(member.id), "party")
    return Amended(state, {encounter: fight})


@rule("encounter.start")
def start(table: Table, encounter: Id) -> None:
    """Starts or resumes. Any other fight is paused."""
    edited = table.edit(encounter, Encounter)
    rules = system_named(edited.system).fight
    dead = _dead_in_person(table, edited) if edited.status == "prepared" else []
    for id in dead:  # It may have been prepared long before they died.
        take_out(table, encounter, id)
    _tell_left_out(table, edited, dead)
    board = map_of(table, edited)
    for id in walkers(table, board) if board and edited.status != "started" else ():
        if not edited.find(id) and table.character(id).system == edited.system and not is_dead(table, id):
            give_place(edited, table.character(id), "party")
    if not edited.combatants:
        raise Refused(Text("Add a combatant before starting the fight."))
    campaign = table.edit_campaign()
    if campaign.fight == encounter:
        raise Refused(Text("This fight is already running."))
    if campaign.fight is not None and table.sound(campaign.fight):
        set_aside(table, campaign.fight)
    campaign.fight, campaign.spotlight, campaign.handout = encounter, [], None
    if place := place_of(table, board):
        campaign.site = place.id
    elif board or campaign.site == encounter:
        campaign.site = None
    take_up(table, edited)
    if away := [table.character(id).name for id in absent(table) if edited.find(id)]:
        table.note(Text("Absent tonight, but in this fight: {names}", names=[*away]))
    if campaign.backdrop == "picture":
        campaign.backdrop = "party"
    if edited.status == "started":
        table.title = Text("Resume {name}", name=edited.name)
        table.note(Text("The fight resumes: {name}", name=edited.name))
        map_rules.offer_to_show(table, encounter)
    else:
        table.title = Text("Start {name}", name=edited.name)
        table.note(FIGHT_BEGINS.using(name=edited.name))
        edited.status, edited.round, edited.round_shown, edited.departed = "started", 0, 0, []
        rest_tokens(table, encounter)
        rules.begin(table)
    if place:
        seat_tokens(table, encounter, [each.id for each in edited.combatants])
    regroup(table, encounter)


def _stop_playing(table: Table, encounter: Id) -> None:
    if table.campaign.fight == encounter:
        campaign = table.edit_campaign()
        campaign.fight, campaign.spotlight = None, []


@rule("encounter.pause")
def pause(table: Table, encounter: Id) -> None:
    name = table.encounter(encounter).name
    if table.campaign.fight != encounter:
        raise Refused(Text("This fight is not running."))
    table.title = Text("Pause {name}", name=name)
    table.note(Text("The fight is paused: {name}", name=name))
    set_aside(table, encounter)
    _stop_playing(table, encounter)


@rule("encounter.end")
def end(table: Table, encounter: Id) -> None:
    edited = table.edit(encounter, Encounter)
    if edited.status != "started":
        raise Refused(Text("This fight is not running."))
    table.title = Text("End {name}", name=edited.name)
    rules = system_named(edited.system).fight
    table.note(rules.last_line.using(count=edited.round, name=edited.name))
    _stop_playing(table, encounter)
    edited.status = "ended"
    fight_ended(table, encounter)
    rules.end(table, encounter)
    expire(table, encounter, lambda *_: True)
    edited.on_sheets = False
    for combatant in edited.combatants:
        rest_features(table, encounter, combatant.id)
