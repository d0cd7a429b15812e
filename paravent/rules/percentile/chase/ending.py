"""Who is caught, who gets away, and the return to the fight."""

from collections.abc import Sequence
from dataclasses import replace
from math import atan2, cos, pi, sin

from paravent.rules.core.campaign import combatant_rules
from paravent.rules.core.kit.seat import tell
from paravent.rules.core.map.ground import apart
from paravent.rules.core.map.tokens import regroup
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.battle_map import BattleMap, map_of
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Text
from paravent.rules.percentile.fight import phases
from paravent.rules.percentile.fight.actions import engage
from paravent.rules.percentile.fight.runners import Pack, gap_between
from paravent.rules.percentile.model.encounter import Chase, Fight, running
from paravent.rules.percentile.model.fighter import Fighter

_TURNS = (0, 1, -1, 2, -2, 3, -3, 4)
"""In eighths of a circle, from straight ahead."""


def chasing(table: Table) -> tuple[Fight, Chase, Pack]:
    fight = table.edit(running(table).id, Fight)
    if fight.chase is None:
        raise Refused(Text("No chase is under way."))
    return fight, fight.chase, Pack.of(table, fight)


def judge(table: Table, *losers: Fighter) -> None:
    """`losers` can run no further. The chase goes on for as long as somebody flees and somebody follows."""
    fight, chase, _ = chasing(table)
    mid_round = phases.others_wait(table, fight)
    for pursuer in (each for each in losers if each.place.role == "pursuer"):
        _leave_behind(table, pursuer)
    pack, stopped = Pack.of(table, fight), [each for each in losers if each.place.role == "quarry"]
    reached = [each for each in pack.quarries if pack.pursuers and (pack.gap(each) or 0) <= 0]
    _catch(table, [*{each.id: each for each in (*reached, *stopped)}.values()], pack.pursuers)
    pack = Pack.of(table, fight)
    away = [each for each in pack.quarries if not pack.pursuers or (pack.gap(each) or 0) > chase.escape]
    for quarry in away:
        _get_away(table, quarry)
    if len(away) == len(pack.quarries):
        close(table, mid_round)
        return
    for pursuer in (each for each in pack.pursuers if (pack.gap(each) or 0) > chase.escape):
        _leave_behind(table, pursuer)


def _stop(table: Table, runner: Fighter, fights: bool = False) -> list[Fighter]:
    """Gives the runner and its passengers. If it `fights` on, they have a turn in what is left of the round."""
    fight = runner.encounter
    riders = [runner, *(Fighter.within(table, fight, each.id) for each in fight.combatants if each.driver == runner.id)]
    for each in riders:
        each.place.refresh()
        each.place.role, each.place.driver, each.place.done = "", None, not fights
    return riders


def _leave_behind(table: Table, pursuer: Fighter) -> None:
    for each in _stop(table, pursuer):
        tell(table, each, Text("{who} is left behind"), upshot=Text("out of the chase"))


def _get_away(table: Table, quarry: Fighter) -> None:
    for each in _stop(table, quarry):
        each.place.fled = True
        tell(table, each, Text("{who} gets away"), upshot=Text("gets away"))


def _catch(table: Table, quarries: Sequence[Fighter], pursuers: Sequence[Fighter]) -> None:
    """The leading pursuer stops for the first, and one more for each other if it has come as far."""
    free, catcher = list(pursuers), None
    for quarry in quarries:
        if free and (catcher is None or gap_between(quarry, free[0]) <= 0):
            catcher = free.pop(0)
        _stop(table, quarry, fights=True)
        if catcher:
            _stop(table, catcher, fights=True)
            engage(quarry, catcher)
            catcher.place.target, quarry.place.target = quarry.id, catcher.id
            tell(table, catcher, Text("{who} catches {target}", target=quarry.who), upshot=Text("catches up"))
            if len(catcher.place.engaged) == 1:
                _stand_beside(table, catcher, quarry)
                combatant_rules.offer_to_reveal(table, catcher.id)
            else:
                _stand_beside(table, quarry, catcher)


def _stand_beside(table: Table, mover: Fighter, anchor: Fighter) -> None:
    """On the side where it was if there is room."""
    board = map_of(table, fight := mover.encounter)
    if not (board and (token := board.token(mover.id)) and (centre := board.token(anchor.id))):
        return
    radius = (max(1.0, token.size) + max(1.0, centre.size)) / 2
    ahead = atan2(token.y - centre.y, token.x - centre.x)
    angles = (ahead + turn * pi / 4 for turn in _TURNS)
    spots = (board.inside(centre.x + radius * cos(angle), centre.y + radius * sin(angle)) for angle in angles)
    tokens = [replace(token, x=x, y=y, start=None) for x, y in spots]
    seen = (board.token(each.id) for each in fight.combatants if each.id != mover.id and not each.hidden)
    others = [*filter(None, seen)]
    tokens.sort(key=lambda each: apart(table, board, each, centre) > radius + 0.1)  # Not behind a wall.
    free = (each for each in tokens if all(each.distance(other) >= 0.9 for other in others))
    table.edit(board.id, BattleMap).tokens[str(mover.id)] = next(free, tokens[0])
    regroup(table, fight.id, [mover.id])


def close(table: Table, mid_round: bool) -> None:
    """Whoever still runs is back in the fight: in a new round, unless others have yet to act in this one."""
    fight, _, pack = chasing(table)
    table.note(Text("The chase is over"))
    for runner in (*pack.quarries, *pack.pursuers):
        _stop(table, runner, fights=True)
    for place in fight.combatants:
        place.role, place.driver, place.position, place.pace_spent, place.banked = "", None, 0, 0, False
    fight.chase = None
    if not mid_round:
        phases.next_round(table)
    phases.roll_missing_initiative(table, fight)
