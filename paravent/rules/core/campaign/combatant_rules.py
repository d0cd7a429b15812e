"""Commands that bring combatants into an encounter, take them out, and say what players see of each."""

from typing import Annotated

from paravent.rules.core.campaign.bestiary import Bestiary
from paravent.rules.core.campaign.campaign_rules import SIDE_NAMES
from paravent.rules.core.campaign.condition_rules import bound_to, take_off
from paravent.rules.core.campaign.names import names_of
from paravent.rules.core.map.tokens import (
    drop_token,
    overrule_fog,
    regroup,
    seat_tokens,
)
from paravent.rules.core.party.members import forbid_the_dead, is_dead
from paravent.rules.core.play.commands import command, rule
from paravent.rules.core.play.forms import OFFER_KEY, Action
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.disclosure import keep_number, next_appearance, recognise, reveal
from paravent.rules.core.state.effect_index import out_of_fights
from paravent.rules.core.state.entities import AnyEncounter, Character, Combatant, Encounter, Id, Side, kept
from paravent.rules.core.state.events import Disclosure
from paravent.rules.core.state.records import Between, clone
from paravent.rules.core.state.world import State
from paravent.rules.core.systems.parts import part
from paravent.rules.core.systems.registry import find_system
from paravent.rules.core.systems.registry import system as system_named
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Text

MOST_COMBATANTS = 500


def give_place(encounter: AnyEncounter, character: Character, side: Side) -> Combatant:
    combatant = system_named(encounter.system).fight.combatant_type(id=character.id, side=side)
    combatant.disclosure = "figures" if character.party or character.is_played else "word"
    combatant.appeared = next_appearance(encounter)
    encounter.combatants.append(combatant)
    return combatant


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
        combatant = give_place(edited, arrival, side or ("party" if model.party else "foes"))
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
        seat = give_place(fight, sheet, was.side)
        seat.disclosure, seat.hidden, seat.alias, seat.family = was.disclosure, was.hidden, was.alias, was.family
        old.combatants.remove(was)
        table.note(Text("{who} joins the fight", who=sheet.who))
        system_named(fight.system).fight.join(table, target, was.id)


def take_out(table: Table, encounter: Id, id: Id) -> None:
    edited = table.edit(encounter, Encounter)
    if rules := find_system(edited.system):
        rules.fight.leave(table, encounter, id)
    combatant = edited.combatant(id)
    unbind(table, encounter, id)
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


def rest_features(table: Table, encounter: Id, id: Id) -> None:
    """Unless its uses were spent in another fight."""
    running = table.fight
    if table.encounter(encounter).round == 0 or (running and running.id != encounter and running.find(id)):
        return
    if any(each.per == "fight" and each.used for each in kept(table.character(id), "features")):
        for feature in table.edit(id, Character).features:
            feature.used = 0 if feature.per == "fight" else feature.used


def unbind(table: Table, encounter: Id, id: Id) -> None:
    """What was to end with the encounter does not follow somebody out of it."""
    if isinstance(sheet := table.sound(id), Character):
        for held in bound_to(sheet, encounter):
            take_off(table, id, held.name)
        rest_features(table, encounter, id)
