"""Distances without a map: remembered for each pair, and changed by moves."""

from paravent.rules.budget.model.encounter import Act, BudgetEncounter, running
from paravent.rules.budget.model.fighter import Fighter
from paravent.rules.budget.model.gear import NEGATIVE
from paravent.rules.budget.model.schools import metres as metres_text
from paravent.rules.budget.model.settings import DISTANCE
from paravent.rules.core.campaign.names import names_of
from paravent.rules.core.play.commands import rule
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.battle_map import gap_between
from paravent.rules.core.state.disclosure import disclosure_of
from paravent.rules.core.state.entities import Id
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Text

CONTACT = 1.0
"""Nobody comes closer than that, in metres."""


def remembered(fighter: Fighter, other: Id) -> float:
    known = fighter.place.distances.get(str(other))
    return float(DISTANCE.of(fighter.state)) if known is None else known


def _remember(fight: BudgetEncounter, one: Id, other: Id, metres: float) -> None:
    """Both ways, so that it is typed once."""
    if metres < 0:
        raise Refused(NEGATIVE)
    fight.combatant(one).distances[str(other)] = fight.combatant(other).distances[str(one)] = metres


def _after(move: Act, metres: float) -> float:
    if move.heading == "away":
        return round(metres + move.metres, 6)
    return max(min(metres, CONTACT), round(metres - move.metres, 6))


def _moves_between(fighter: Fighter, other: Id) -> list[Act]:
    theirs = fighter.fight and fighter.fight.find(other)
    moves = [act for act in fighter.place.plan if other in act.of]
    return moves + [act for act in theirs.plan if fighter.id in act.of] if theirs else moves


def aim_at(table: Table, fighter: Fighter, act: Act, target: Id, given: float | None) -> list[Text]:
    """Gives a shot or a spell its distance once the declared moves are made, and says where that comes from."""
    if given is not None and given < 0:
        raise Refused(NEGATIVE)
    gap, reasons = gap_between(table, fighter.id, target, given), list[Text]()
    if given is not None and fighter.fight and fighter.fight.find(target):
        _remember(running(table), fighter.id, target, given)
    if gap:
        act.metres, act.mapped = gap.metres, not gap.typed
        return [gap.reason]
    act.metres = now = remembered(fighter, target) if given is None else given
    if given is None and str(target) not in fighter.place.distances:
        reasons.append(Text("No distance given: {distance} is supplied.", distance=metres_text(now)))
    for move in (each for each in _moves_between(fighter, target) if not each.done):
        act.metres, act.anticipates = _after(move, act.metres), True
    if act.anticipates:
        line = Text("The target is {now} away, and {then} once the declared moves are made.")
        reasons.append(line.using(now=metres_text(now), then=metres_text(act.metres)))
    return reasons


def measure(table: Table, fighter: Fighter, act: Act, target: Id) -> bool:
    """Either may have moved since the act was declared. True if that was without a map."""
    if act.mapped and (gap := gap_between(table, fighter.id, target)):
        act.metres = gap.metres
    elif act.anticipates or _moves_between(fighter, target):
        act.metres = remembered(fighter, target)
        return True
    return False


def walk(table: Table, fighter: Fighter, move: Act) -> list[Text]:
    """Gives each distance that changes."""
    changes, fight = [], running(table)
    for other in (id for id in move.of if fight.find(id)):
        before = remembered(fighter, other)
        _remember(fight, fighter.id, other, after := _after(move, before))
        line = Text("{target} was {before} away, and is now {after} away.", target=table.character(other).who)
        changes.append(line.using(before=metres_text(before), after=metres_text(after)))
    return changes


def headed(table: Table, line: Text, move: Act) -> Text:
    """With whom it nears or leaves, among those that players can see."""
    if not (seen := [id for id in move.of if disclosure_of(table, id) != "hidden"]):
        return line
    way = Text("{move} away from {names}") if move.heading == "away" else Text("{move} towards {names}")
    return way.using(move=line, names=names_of(table, seen))


@rule("budget.set_distance")
def set_distance(table: Table, combatant: Id, others: list[Id], metres: float) -> None:
    """For a fight without a map."""
    fight = table.edit(running(table).id, BudgetEncounter)
    others = [id for id in others if id != combatant]
    line = Text("{who} is {distance} from {names}", who=table.character(combatant).who, names=names_of(table, others))
    for other in others:
        _remember(fight, combatant, other, metres)
    table.title = line.using(distance=metres_text(metres))
    table.note(table.title)
