"""Initiative and turn order: everybody acts once a round, highest first."""

from functools import partial
from typing import Annotated

from paravent.rules.core.campaign.condition_rules import close_round, has_conditions
from paravent.rules.core.kit.seat import tell_if_out_of_turn
from paravent.rules.core.kit.turn_order import expire_at_turn, free_turns, hold_turns, leave_marks, rank_for
from paravent.rules.core.play.commands import rule
from paravent.rules.core.play.questions import Question
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.events import Die
from paravent.rules.core.state.records import Between
from paravent.rules.core.state.world import State
from paravent.rules.core.systems.blocks import Turn
from paravent.rules.core.words.text import Text, change_text
from paravent.rules.scale.model import multipliers
from paravent.rules.scale.model.character import ScaleCombatant, ScaleEncounter
from paravent.rules.scale.model.fighter import RUNNING, Fighter
from paravent.rules.scale.model.measures import quantity, supplied
from paravent.rules.scale.model.traits import EACH_ROUND

_SEATS = 1000


def running(state: State) -> ScaleEncounter:
    return state.running(ScaleEncounter)


def turn(state: State, encounter: Id) -> Turn:
    return state.remembered(_ranking, encounter)


def _ranking(state: State, encounter: Id) -> Turn:
    fight = state.read(encounter, ScaleEncounter)
    started, ranked = fight.status == "started", []
    for arrival, place in enumerate(fight.combatants):
        who = Fighter.seen(state, place.id)
        ranked.append((*_precedence(who, place, started), arrival, place.id, place.acted, who.is_out))
    ranked.sort()
    waiting = [id for *_, id, acted, out in ranked if started and not (acted or out)]
    if holding := {place.id for place in fight.combatants if not place.yields_turn}:
        waiting.sort(key=lambda id: id not in holding)
    following = waiting[1:2] or [id for *_, id, acted, out in ranked if waiting and acted and not out]
    return Turn(tuple([rank[3] for rank in ranked]), next(iter(waiting), None), next(iter(following), None))


def _precedence(who: Fighter, place: ScaleCombatant, started: bool = True) -> tuple[int, float]:
    return -(place.initiative if started else who.initiative), -who.reflexes


def acting(table: Table) -> ScaleCombatant | None:
    """The actor of the running fight's `turn`, found without ranking everybody."""
    best, lead, fight = None, None, running(table)
    for place in fight.combatants:
        if not place.yields_turn:
            actor = _ranking(table, fight.id).actor
            return None if actor is None else fight.combatant(actor)
        if not place.acted and (best is None or place.initiative >= best.initiative):
            who = Fighter.seen(table, place.id)
            if not who.is_out:
                rank = _precedence(who, place)
                if lead is None or rank < lead:
                    best, lead = place, rank
    return best


def join(table: Table, encounter: Id, id: Id) -> None:
    fight = table.edit(encounter, ScaleEncounter)
    ranked = sorted(map(fight.combatant, _ranking(table, encounter).order), key=lambda each: each.yields_turn)
    waiting = (each for each in ranked if each.id != id and not (each.acted or Fighter.seen(table, each.id).is_out))
    hold_turns(waiting)
    roll_initiative(table, encounter, id)


def roll_initiative(table: Table, encounter: Id, id: Id) -> None:
    who, place = Fighter.seen(table, id), table.edit(encounter, ScaleEncounter).combatant(id)
    title = Text("{name}: {field:lower}", name=who.who, field=Text("Initiative"))
    why = Text("{terms} + D10", terms=who.initiative_terms)
    (face,) = table.throw(
        [10], lambda: Question(topic="initiative", title=title, side=place.side, who=id, reasons=[why])
    ).faces
    place.initiative = who.initiative + face
    result = Text("Total {total}##scale", total=place.initiative)
    table.note(title, why, dice=[Die(face, 10)], result=result, subject=id, public_from="figures")


def next_round(table: Table) -> None:
    fight = table.edit(running(table).id, ScaleEncounter)
    close_round(table, fight)
    fight.round += 1
    for place in fight.combatants:
        place.acted, place.yields_turn = False, True
    table.note(Text("Round {round} begins", round=fight.round))
    for place in fight.combatants:
        if fight.round == 1 or (table.is_on(EACH_ROUND) and not Fighter.seen(table, place.id).is_out):
            roll_initiative(table, fight.id, place.id)


def settle(table: Table) -> None:
    """The end of a round or of a condition may knock out whoever was to act, so it looks again after each."""
    while True:
        fight = running(table)
        if not has_conditions(fight) and _somebody_waits(table, fight):
            return  # The round goes on, and nothing depends on who acts.
        if (up := acting(table)) is not None:
            expire_at_turn(table, fight, up.id, partial(_rank, table, fight))
            if not fight.on_sheets or ((now := acting(table)) is not None and now.id == up.id):
                return
        elif all(Fighter.seen(table, place.id).is_out for place in fight.combatants):
            return
        else:
            next_round(table)


def _somebody_waits(table: Table, fight: ScaleEncounter) -> bool:
    for place in fight.combatants:  # noqa: SIM110
        if not (place.acted or Fighter.seen(table, place.id).is_out):
            return True
    return False


def _rank(state: State, fight: ScaleEncounter, id: Id) -> int:
    half_steps = int(2 * Fighter.seen(state, id).reflexes)
    return rank_for(fight, id, fight.combatant(id).initiative * 200 + half_steps, _SEATS)


def leave(table: Table, encounter: Id, id: Id) -> None:
    fight = table.edit(encounter, ScaleEncounter)
    leave_marks(table, fight, id, partial(_rank, table, fight), _SEATS)


def act(table: Table, id: Id, force: bool) -> None:
    """Uses up somebody's turn, if they are in a fight."""
    who = Fighter.at(table, id)
    if who.is_out or who.has("stunned"):
        state = who.word if who.is_out else Text("Stunned##scale")
        unable = Text("{who} cannot act: {state:lower}.##scale", who=who.who, state=state)
        table.forbid(unable, force)
    else:
        tell_if_out_of_turn(table, who)
    who.place.acted = True


@rule("scale.next")
def end_turn(table: Table, actor: Id) -> None:
    table.title = Text("{who} ends the turn##scale", who=table.character(actor).who)
    Fighter.enter(table, actor).place.acted = True
    table.note(table.title)


def run_metres(state: State, id: Id) -> float:
    """In one round. A sprint multiplies it."""
    return Fighter.seen(state, id).sum(*RUNNING) / 3.6 * supplied(state).seconds


@rule("scale.move")
def move(table: Table, actor: Id) -> None:
    go(table, actor, force=False)


def go(table: Table, actor: Id, force: bool) -> None:
    who, seconds = Fighter.enter(table, actor), supplied(table).seconds
    table.title = Text("{who} moves##scale", who=who.who)
    act(table, actor, force)
    metres = run_metres(table, actor)
    why = Text("In {time}: {run} running, {sprint} sprinting", time=quantity("time", seconds))
    why = why.using(
        run=quantity("distance", metres), sprint=quantity("distance", multipliers.SPRINT.of(table) * metres)
    )
    table.note(table.title, why, subject=actor, public_from="alias")


@rule("scale.set_initiative")
def set_initiative(table: Table, combatant: Id, value: Annotated[int, Between(-999, 999)], acted: bool = False) -> None:
    place, who = Fighter.enter(table, combatant).place, table.character(combatant).who
    table.set_by_hand(who, change_text(Text("Initiative"), place.initiative, value))
    place.initiative, place.acted = value, acted
    free_turns(running(table).combatants)
