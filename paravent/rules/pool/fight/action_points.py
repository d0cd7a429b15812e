"""Turn order: the highest score acts, and a round ends when nobody can or wants to."""

from paravent.rules.core.campaign.condition_rules import close_round, expire, fight_conditions, has_conditions
from paravent.rules.core.kit.seat import tell_if_out_of_turn
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.entities import Condition, Id
from paravent.rules.core.state.world import State
from paravent.rules.core.systems.blocks import Turn
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Text
from paravent.rules.pool.fight import chase
from paravent.rules.pool.model.character import PoolCharacter
from paravent.rules.pool.model.encounter import PoolCombatant, PoolEncounter
from paravent.rules.pool.model.fighter import Fighter, pay, points_text
from paravent.rules.pool.model.numbers import numbers
from paravent.rules.pool.model.riding import is_driven
from paravent.rules.pool.model.supplied import CAPPED_POINTS
from paravent.rules.pool.model.wounds import STILL_ABLE, Deed


def running(state: State) -> PoolEncounter:
    return state.running(PoolEncounter)


def turn(state: State, encounter: Id) -> Turn:
    return state.remembered(_ranking, encounter)


def _ranking(state: State, encounter: Id) -> Turn:
    """Equal scores go by initiative, then reaction, then order of arrival. Outside a fight, initiative is the score."""
    fight = state.read(encounter, PoolEncounter)
    started = fight.status == "started"
    ranked = sorted([_rank(state, fight, arrival) for arrival in range(len(fight.combatants))])
    waiting = [rank[-1] for rank in ranked[:2] if started and not (rank[0] or rank[2])]
    actor, following, *_ = *waiting, None, None
    return Turn(tuple([rank[-1] for rank in ranked]), actor, following)


def _rank(state: State, fight: PoolEncounter, arrival: int) -> tuple[bool, bool, bool, int, int, int, int, Id]:
    place, started = fight.combatants[arrival], fight.status == "started"
    sheet = state.read(place.id, PoolCharacter)
    (initiative, reaction), usual = sheet.quickness, place.id != fight.favoured
    done = started and usual and (place.passed or place.points <= 0)
    score = place.points if started else initiative
    return sheet.is_out, usual, done, -score, -initiative, -reaction, arrival, place.id


def acting(state: State, fight: PoolEncounter) -> Id | None:
    """The actor of a running fight's `turn`, found without ranking everybody."""
    if fight.favoured is not None:
        return turn(state, fight.id).actor
    best, top = None, 1
    for arrival, place in enumerate(fight.combatants):
        if place.points >= top and not place.passed:
            rank = _rank(state, fight, arrival)
            if not rank[0] and (best is None or rank < best):
                best, top = rank, place.points
    return best[-1] if best else None


def settle(table: Table) -> None:
    fight = running(table)
    if not has_conditions(fight) and _somebody_waits(table, fight):
        return  # The round goes on, and nothing depends on who acts.
    while (actor := acting(table, running(table))) is None:
        sheets = (table.read(place.id, PoolCharacter) for place in running(table).combatants)
        if not any(sheet.initiative > 0 and not (sheet.is_out or _has_no_turn(table, sheet)) for sheet in sheets):
            return
        next_round(table)
    fight = running(table)
    score = fight.combatant(actor).points

    def source_is_up(_bearer: Id, condition: Condition) -> bool:
        if condition.last_round is None or condition.last_round > fight.round:
            return False
        return condition.source == actor or (condition.mark is not None and score <= condition.mark)

    expire(table, fight.id, source_is_up)


def _somebody_waits(state: State, fight: PoolEncounter) -> bool:
    for place in fight.combatants:
        if place.points > 0 and not (place.passed or state.read(place.id, PoolCharacter).is_out):
            return True
    return False


def _has_no_turn(state: State, sheet: PoolCharacter) -> bool:
    return sheet.fit == "prostrate" or is_driven(state, sheet)


def next_round(table: Table) -> None:
    fight = table.edit(running(table).id, PoolEncounter)
    if any(place.runner for place in fight.combatants):
        chase.advance(table, fight)
    close_round(table, fight)
    fight.round, fight.favoured = fight.round + 1, None
    for place in fight.combatants:
        sheet = table.read(place.id, PoolCharacter)
        place.passed = _has_no_turn(table, sheet)
        if place.tending:
            place.tending.rounds = max(0, place.tending.rounds - 1)
            place.passed |= place.tending.rounds > 0
        if place.tending or (place.passed and sheet.body):  # Those rounds were spent, and saved no points.
            place.points = min(place.points, 0)
        if place.motion:
            place.motion.new_round()
        place.points = 0 if sheet.is_out else _topped_up(table, place, sheet)
    table.note(Text("Round {round} begins", round=fight.round))


def _topped_up(state: State, place: PoolCombatant, sheet: PoolCharacter) -> int:
    points = place.points + sheet.initiative
    return min(points, 2 * sheet.initiative) if state.is_on(CAPPED_POINTS) else points


def leave(table: Table, encounter: Id, id: Id) -> None:
    """Conditions that waited for this combatant's turn will wait for the score at which it would have come."""
    fight = table.edit(encounter, PoolEncounter)
    if fight.favoured == id:
        fight.favoured = None
    for condition in (held for held in fight_conditions(table, fight) if held.source == id):
        source = fight.combatant(id)
        this_round = condition.last_round == fight.round
        condition.source = None
        condition.mark = source.points if this_round else _topped_up(table, source, table.read(id, PoolCharacter))


def act(table: Table, id: Id, cost: int, force: bool = False, deed: Deed = "other") -> Text:
    """Pays for an action, and says what it cost. Acting out of turn is the GM's right, and is logged."""
    fighter = Fighter.enter(table, id)
    place = fighter.place
    if fighter.sheet.is_out:
        raise Refused(fighter.unable)
    if fighter.sheet.body and fighter.sheet.is_inert:
        table.forbid(Text("{who} does nothing by itself.", who=fighter.who), force)
    if (fit := fighter.sheet.fit) and deed not in STILL_ABLE.get(fit, (deed,)):
        table.forbid(fighter.unable, force)
    tell_if_out_of_turn(table, fighter)
    if cost > max(place.points, 0):
        short = Text("{who} has {has} and needs {cost}.", who=fighter.who, has=points_text(place.points), cost=cost)
        table.forbid(short, force)
    use_favour(table, id)
    drop_held(table, fighter)
    return pay(place, cost)


def use_favour(table: Table, id: Id) -> None:
    """The action that the GM gave out of turn is its receiver's alone to use up."""
    if running(table).favoured == id:
        table.edit(running(table).id, PoolEncounter).favoured = None


def can_react(fighter: Fighter, fleeing: bool = False) -> bool:
    """Somebody terrified still minds their footing."""
    fit = fighter.sheet.fit
    if fighter.sheet.is_inert or fit == "prostrate" or (fit == "terrified" and not fleeing):
        return False
    can_pay = fighter.place.points >= numbers(fighter.state).reaction
    return fighter.fight is not None and can_pay and not fighter.sheet.is_out


def react(table: Table, fighter: Fighter) -> Text:
    drop_held(table, fighter)
    return pay(fighter.place, numbers(table).reaction)


def drop_held(table: Table, fighter: Fighter) -> None:
    if fighter.place.held:
        fighter.place.held = None
        table.note(Text("{who} loses the held action", who=fighter.who))
    if fighter.place.tending:
        fighter.place.tending = None
        table.note(Text("{who} stops tending", who=fighter.who))
