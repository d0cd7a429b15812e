"""Commands that prepare, start, pause and end encounters, and say what players see of each combatant."""

from typing import Annotated, Literal

from paravent.rules.core.campaign.bestiary import Bestiary
from paravent.rules.core.campaign.campaign_rules import SIDE_NAMES
from paravent.rules.core.campaign.condition_rules import bound_to, expire, set_aside, take_off, take_up
from paravent.rules.core.campaign.names import names_of, required_name, unused_name
from paravent.rules.core.map import map_rules
from paravent.rules.core.map.sites import place_of, walkers
from paravent.rules.core.map.tokens import (
    copy_map,
    drop_token,
    leave_place,
    overrule_fog,
    regroup,
    rest_tokens,
    seat_tokens,
)
from paravent.rules.core.party.journal import fight_ended
from paravent.rules.core.party.members import absent, forbid_the_dead, is_dead, present
from paravent.rules.core.play.commands import command, rule
from paravent.rules.core.play.forms import OFFER_KEY, Action
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.battle_map import map_of
from paravent.rules.core.state.disclosure import keep_number, next_appearance, recognise, reveal
from paravent.rules.core.state.effect_index import out_of_fights
from paravent.rules.core.state.entities import AnyEncounter, Character, Combatant, Encounter, Id, Side, kept
from paravent.rules.core.state.events import Disclosure
from paravent.rules.core.state.records import Between, clone
from paravent.rules.core.state.world import Amended, State
from paravent.rules.core.systems.parts import part
from paravent.rules.core.systems.registry import find_system
from paravent.rules.core.systems.registry import system as system_named
from paravent.rules.core.systems.system import FIGHT_BEGINS
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Text

MOST_COMBATANTS = 500


@rule("encounter.create")
def create(table: Table, system: str, name: str, with_party: bool = True) -> None:
    encounter = table.add(system_named(system).fight.encounter_type(system=system, name=required_name(name)))
    table.title = Text("Create {name}", name=encounter.name)
    for id in table.skipping_damaged(member.id for member in present(table, system) if with_party):
        _seat(encounter, table.character(id), "party")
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
        seat = _seat(twin, character, place.side)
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
        _unbind(table, encounter, place.id)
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


def _seat(encounter: AnyEncounter, character: Character, side: Side) -> Combatant:
    combatant = system_named(encounter.system).fight.combatant_type(id=character.id, side=side)
    combatant.disclosure = "figures" if character.party or character.is_played else "word"
    combatant.appeared = next_appearance(encounter)
    encounter.combatants.append(combatant)
    return combatant


def with_party_due(state: State, encounter: Id) -> State:
    """Foes who wait in a place only meet the party as their fight starts. A forecast or a printout needs it before."""
    fight = state.encounter(encounter)
    is_waiting = fight.status == "prepared" and place_of(state, map_of(state, fight))
    if not is_waiting or any(each.side == "party" for each in fight.combatants):
        return state
    fight = clone(fight)
    for member in present(state, fight.system):
        if state.sound(member.id) and not fight.find(member.id):
            _seat(fight, state.character(member.id), "party")
    return Amended(state, {encounter: fight})


def _numbered(state: State, encounter: AnyEncounter, family: str) -> str:
    taken = {state.character(combatant.id).name for combatant in encounter.combatants}
    return next(name for number in range(1, len(taken) + 2) if (name := f"{family} {number}") not in taken)


def _copy(table: Table, encounter: AnyEncounter, model: Character, family: str, copies: int) -> Character:
    """A lone copy has no number until a namesake joins it. The copy of somebody dead is alive and well."""
    if is_dead(table, model.id):
        model = part(system_named(model.system), Bestiary).rested(model)
    namesakes = (family in (each.family, table.character(each.id).name) for each in encounter.combatants)
    twin = table.add(out_of_fights(clone(model)))
    twin.owner, twin.party = encounter.id, False
    twin.name = _numbered(table, encounter, family) if copies > 1 or any(namesakes) else family
    system_named(encounter.system).fight.copied(table, twin.id)
    return twin


def _number_lone_copy(table: Table, encounter: AnyEncounter, family: str) -> None:
    for each in encounter.combatants:
        if each.family == family == table.character(each.id).name:
            table.edit(each.id, Character).name = _numbered(table, encounter, family)


@rule("encounter.add")
def add(
    table: Table,
    encounter: Id,
    character: Id,
    copies: Annotated[int, Between(0, MOST_COMBATANTS)] = 0,
    side: Side | None = None,
    hidden: bool = False,
    alias: str = "",
    in_person: bool = False,
    force: bool = False,
    at: tuple[float, float] | None = None,
) -> None:
    """With no copies the character comes in person, and keeps the wounds on its own sheet.

    So it does with one copy and `in_person`, which is what the form sends. In a place, they gather `at` a point.
    """
    edited, model = table.edit(encounter, Encounter), table.character(character)
    if in_person and copies > 1:
        raise Refused(Text("Several cannot come in person: add them as copies."))
    copies = 0 if in_person else copies
    table.title = Text("Add {name}", name=model.name)
    if model.system != edited.system:
        raise Refused(Text("{name} belongs to another system than this encounter.", name=model.name))
    if not copies and (edited.find(character) or model.owner is not None):
        raise Refused(Text("{name} is already in an encounter: add copies instead.", name=model.name))
    if len(edited.combatants) + max(copies, 1) > MOST_COMBATANTS:
        raise Refused(Text("An encounter holds {most} combatants at most.", most=MOST_COMBATANTS))
    if not copies:
        forbid_the_dead(table, character, force)
    seat = edited.find(character)
    family = seat.family if seat and seat.family else model.name
    present = len(edited.combatants)
    _number_lone_copy(table, edited, family)
    for _ in range(max(copies, 1)):
        arrival = _copy(table, edited, model, family, copies) if copies else model
        combatant = _seat(edited, arrival, side or ("party" if model.party else "foes"))
        combatant.hidden, combatant.alias, combatant.family = hidden, alias.strip(), family if copies else ""
        combatant.came_dead = not copies and is_dead(table, character)
        if edited.status == "started":
            table.note(Text("{who} joins the fight", who=arrival.who))
            system_named(edited.system).fight.join(table, encounter, arrival.id)
    is_back = not copies and recognise(table, edited, combatant)
    seat_tokens(table, encounter, [each.id for each in edited.combatants[present:]], at)
    if is_back and not combatant.hidden:
        reveal(edited, combatant)


def move_over(table: Table, source: Id, target: Id) -> None:
    """All who are not yet in a fight under way leave their encounter for it, with their tokens as they stand."""
    old, fight = table.edit(source, Encounter), table.edit(target, Encounter)
    for was in [each for each in old.combatants if not fight.find(each.id)]:
        sheet = table.character(was.id)
        if sheet.owner == source:
            _number_lone_copy(table, fight, was.family)
            is_taken = any(each.family == was.family for each in fight.combatants) and was.family
            sheet = table.edit(was.id, Character)
            sheet.owner, sheet.name = target, _numbered(table, fight, was.family) if is_taken else sheet.name
        seat = _seat(fight, sheet, was.side)
        seat.disclosure, seat.hidden, seat.alias, seat.family = was.disclosure, was.hidden, was.alias, was.family
        old.combatants.remove(was)
        table.note(Text("{who} joins the fight", who=sheet.who))
        system_named(fight.system).fight.join(table, target, was.id)


def take_out(table: Table, encounter: Id, id: Id) -> None:
    edited = table.edit(encounter, Encounter)
    if rules := find_system(edited.system):
        rules.fight.leave(table, encounter, id)
    combatant = edited.combatant(id)
    _unbind(table, encounter, id)
    keep_number(table, edited, combatant)
    if table.campaign.fight == encounter and combatant.is_masked:
        campaign = table.edit_campaign()  # Or its last line would now give its real name.
        campaign.spotlight = [each for each in campaign.spotlight if id not in (who.id for who in each.text.people())]
    edited.combatants.remove(combatant)
    drop_token(table, encounter, id)


@rule("encounter.remove")
def remove(table: Table, encounter: Id, combatants: list[Id]) -> None:
    table.title = Text("Remove {names}", names=names_of(table, combatants))
    for id in dict.fromkeys(combatants):
        character = table.character(id)
        if table.encounter(encounter).status == "started":
            table.note(Text("{who} leaves the fight", who=character.who))
        take_out(table, encounter, id)
        if character.owner == encounter:
            table.remove(id)


@rule("encounter.disclose")
def disclose(
    table: Table,
    encounter: Id,
    combatants: list[Id],
    shown: Disclosure | None = None,
    hidden: bool | None = None,
    alias: str | None = None,
) -> None:
    """Changes only what is given. Hiding keeps the level that will apply once the combatant is revealed."""
    edited, names = table.edit(encounter, Encounter), names_of(table, combatants)
    table.title = Text("What players see of {names}", names=names)
    if shown is not None:
        hidden = shown == "hidden"
    elif hidden is not None:
        table.title = Text("Hide {names}", names=names) if hidden else Text("Reveal {names}", names=names)
    for id in combatants:
        combatant: Combatant = edited.combatant(id)
        if hidden is not None:
            if combatant.hidden and not hidden:
                reveal(edited, combatant)
            combatant.hidden = hidden
        if shown is not None and shown != "hidden":
            combatant.disclosure = shown
        combatant.alias = combatant.alias if alias is None else alias.strip()
    if hidden is not None:
        overrule_fog(table, encounter, combatants)
    if hidden is not None:
        regroup(table, encounter, () if hidden else combatants)


@rule("encounter.set_side")
def set_side(table: Table, encounter: Id, combatants: list[Id], side: Side) -> None:
    table.title = Text("{name}: {field:lower}", name=names_of(table, combatants), field=SIDE_NAMES[side])
    for id in combatants:
        table.edit(encounter, Encounter).combatant(id).side = side
    regroup(table, encounter, ())


def offer_to_reveal(table: Table, id: Id) -> None:
    """For a system to call when a combatant does something that would give it away."""
    if (fight := table.fight) and fight.combatant(id).hidden:
        show = command("encounter.disclose", encounter=fight.id, combatants=[id], hidden=False)
        table.offers.append(Action(Text("Reveal {names}", names=table.character(id).name), show, key=OFFER_KEY))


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
            _seat(edited, table.character(id), "party")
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
        _rest_features(table, encounter, combatant.id)


def _rest_features(table: Table, encounter: Id, id: Id) -> None:
    """Unless its uses were spent in another fight."""
    running = table.fight
    if table.encounter(encounter).round == 0 or (running and running.id != encounter and running.find(id)):
        return
    if any(each.per == "fight" and each.used for each in kept(table.character(id), "features")):
        for feature in table.edit(id, Character).features:
            feature.used = 0 if feature.per == "fight" else feature.used


def _unbind(table: Table, encounter: Id, id: Id) -> None:
    """What was to end with the encounter does not follow somebody out of it."""
    if isinstance(sheet := table.sound(id), Character):
        for held in bound_to(sheet, encounter):
            take_off(table, id, held.name)
        _rest_features(table, encounter, id)
