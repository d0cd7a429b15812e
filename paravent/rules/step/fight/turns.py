"""Turn order: one attribute die each per fight, then a minor and a major action a round."""

from operator import attrgetter
from typing import Annotated

from paravent.rules.core.campaign.condition_rules import close_round, expire, fight_conditions, has_conditions
from paravent.rules.core.kit.turn_order import free_turns, hold_turns
from paravent.rules.core.play.commands import rule
from paravent.rules.core.play.questions import Question
from paravent.rules.core.play.steady import narrates
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.effect_index import effects_of, openly
from paravent.rules.core.state.entities import Condition, Id
from paravent.rules.core.state.events import Die
from paravent.rules.core.state.items import ON_INITIATIVE
from paravent.rules.core.state.records import Between
from paravent.rules.core.state.world import State
from paravent.rules.core.systems.blocks import Turn
from paravent.rules.core.words.text import Text
from paravent.rules.step.model.bonuses import steady_effects, terms_text
from paravent.rules.step.model.character import StepCharacter
from paravent.rules.step.model.encounter import StepCombatant, StepEncounter, running
from paravent.rules.step.model.fighter import Fighter, is_out
from paravent.rules.step.model.supplied import supplied
from paravent.rules.step.rolls.dice import changed_die

_SLOT, _PRECEDENCE = attrgetter("slot"), attrgetter("yields_turn", "slot")


def turn(state: State, encounter: Id) -> Turn:
    return state.remembered(_turn, encounter)


def _turn(state: State, encounter: Id) -> Turn:
    fight = state.read(encounter, StepEncounter)
    if fight.status == "prepared":
        return Turn(tuple(place.id for place in fight.combatants))
    places = sorted(fight.combatants, key=_SLOT)
    order = tuple([place.id for place in places])
    if fight.status != "started":
        return Turn(order)
    # Those who are done come round again after the others.
    queue = sorted(places, key=lambda place: (place.done, place.done or place.yields_turn))
    able = (place for place in queue if not is_out(state.read(place.id, StepCharacter), place))
    actor, after = next(able, None), next(able, None)
    return Turn(order) if actor is None or actor.done else Turn(order, actor.id, after.id if after else None)


def acting(state: State, fight: StepEncounter) -> StepCombatant | None:
    """The first in the order who is neither done nor out."""
    return _first_able(state, sorted([place for place in fight.combatants if not place.done], key=_PRECEDENCE))


def _first_able(state: State, places: list[StepCombatant]) -> StepCombatant | None:
    seats = state.seats
    for place in places:
        if not (place.done or (seats.get(place.id) or Fighter.seen(state, place.id)).is_out):
            return place
    return None


def _speed(table: Table, place: StepCombatant) -> tuple[int, int]:
    """A tie goes to the larger die, then to the earlier arrival."""
    rules = supplied(table)
    return place.initiative, openly(table.read(place.id, StepCharacter)).attribute(rules.initiative)


def _roll_initiative(table: Table, place: StepCombatant) -> None:
    """The order is in plain sight, so no secret effect counts."""
    sheet, rules = openly(table.read(place.id, StepCharacter)), supplied(table)
    title, sides = Text("{who}: {what}", who=sheet.who, what=Text("Initiative")), sheet.attribute(rules.initiative)

    def ask() -> Question:
        reasons = [rules.order_text, *initiative_effects(table, sheet)]
        return Question(topic="initiative", title=title, side=place.side, who=place.id, reasons=reasons)

    face = table.throw([sides], ask).faces[0]
    place.initiative = face + effects_of(sheet).totals.get(ON_INITIATIVE, 0)
    _tell_initiative(table, title, sheet, place, Die(face, sides))


@narrates
def _tell_initiative(table: Table, title: Text, sheet: StepCharacter, place: StepCombatant, die: Die) -> None:
    reasons, result = initiative_effects(table, sheet), Text("Result {value}", value=place.initiative)
    table.note(title, *reasons, dice=[die], result=result, subject=place.id, public_from="figures")


def initiative_effects(state: State, sheet: StepCharacter) -> list[Text]:
    """What changes the die, and what is added to it."""
    added = steady_effects(sheet := openly(sheet), ON_INITIATIVE)
    lines = [Text("Added to the roll: {terms}", terms=terms_text(added))] if added.terms else []
    return [*changed_die(sheet, supplied(state).initiative), *lines]


def begin(table: Table) -> None:
    fight = table.edit(running(table).id, StepEncounter)
    for place in fight.combatants:
        place.foe, place.aiming, place.rising, place.fell_in = None, False, False, 0
        _roll_initiative(table, place)
    for slot, place in enumerate(sorted(fight.combatants, key=lambda place: _speed(table, place), reverse=True)):
        place.slot = slot
    _next_round(table)


def join(table: Table, encounter: Id, id: Id) -> None:
    fight = table.edit(encounter, StepEncounter)
    place = fight.combatant(id)
    _roll_initiative(table, place)
    others, speed = [other for other in fight.combatants if other is not place], _speed(table, place)
    waiting = (each for each in sorted(others, key=_PRECEDENCE) if not each.done)
    hold_turns(each for each in waiting if not is_out(table.read(each.id, StepCharacter), each))
    last = max((other.slot for other in others), default=0) + 1
    _insert(table, fight, place, min((other.slot for other in others if _speed(table, other) < speed), default=last))


def _insert(table: Table, fight: StepEncounter, place: StepCombatant, slot: int) -> None:
    for other in fight.combatants:
        other.slot += other.slot >= slot
    for held in fight_conditions(table, fight):
        if held.mark is not None and held.mark > slot:
            held.mark += 1
    place.slot = slot


def leave(table: Table, encounter: Id, id: Id) -> None:
    """Conditions that waited for this combatant's turn will wait for its place in the order."""
    fight = table.edit(encounter, StepEncounter)
    slot = fight.combatant(id).slot
    for place in fight.combatants:
        if place.foe == id:
            place.foe = None
    for held in fight_conditions(table, fight):
        if held.source == id:
            held.source, held.mark = None, slot


def settle(table: Table) -> None:
    fight = running(table)
    if not has_conditions(fight) and _first_able(table, fight.combatants):
        return  # The round goes on, and nothing depends on who acts.
    if (actor := acting(table, fight)) is None:
        if all(is_out(table.read(place.id, StepCharacter), place) for place in fight.combatants):
            return
        _next_round(table)
        fight = running(table)
        actor = acting(table, fight)
    if not has_conditions(fight):
        return

    def source_is_up(_bearer: Id, held: Condition) -> bool:
        if actor is None or held.last_round is None or held.last_round > fight.round:
            return False
        source = None if held.source is None else fight.find(held.source)
        mark = source.slot if source else held.mark
        return mark is not None and mark <= actor.slot

    expire(table, fight.id, source_is_up)
    if fight.on_sheets and actor and is_out(table.read(actor.id, StepCharacter), actor):
        settle(table)  # It only stood thanks to what has just ended.


def _next_round(table: Table) -> None:
    fight = table.edit(running(table).id, StepEncounter)
    close_round(table, fight)
    fight.round += 1
    for place in fight.combatants:
        place.done, place.minor_spent, place.major, place.has_wounded = False, False, "", False
        place.yields_turn = True
    table.note(Text("Round {round} begins", round=fight.round))


@rule("step.reorder")
def reorder(table: Table, combatant: Id, position: Annotated[int, Between(1, 9999)]) -> None:
    fighter = Fighter.enter(table, combatant)
    slots = sorted(other.slot for other in fighter.encounter.combatants if other is not fighter.place)
    position = min(position, len(slots) + 1)
    table.title = Text("{who} takes place {position} in the order", who=fighter.who, position=position)
    _insert(table, fighter.encounter, fighter.place, [*slots, max(slots, default=0) + 1][position - 1])
    free_turns(fighter.encounter.combatants)
    table.overrule(table.title)


@rule("step.set_actions")
def set_actions(table: Table, combatant: Id, minor: bool = True, major: bool = True, done: bool = False) -> None:
    fighter = Fighter.enter(table, combatant)
    place = fighter.place
    if place.done and not done:
        free_turns(fighter.encounter.combatants)
    place.minor_spent, place.done = not minor, done
    place.major, place.has_wounded = ("", False) if major else (place.major or "other", place.has_wounded)
    left = Text("{label} ({value})", label=Text("Actions left"), value=actions_text(minor, major))
    table.set_by_hand(fighter.who, left)


def actions_text(minor: bool, major: bool) -> Text:
    if minor and major:
        return Text("Major + minor")
    return Text("Major##action") if major else Text("Minor##action") if minor else Text("None##action")
