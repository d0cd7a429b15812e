"""Commands that move tokens: round the walls, at the system's price."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from math import ceil, dist

from paravent.rules.core.geometry.lines import Point
from paravent.rules.core.geometry.ways import Way, off_the_wall
from paravent.rules.core.map.ground import Ground, Stride
from paravent.rules.core.map.sight import Sight
from paravent.rules.core.map.sites import edit_map, encounters_on, eyes, fight_on, place_of, required_map, token_of
from paravent.rules.core.map.tokens import gather, regroup
from paravent.rules.core.play.commands import rule
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.battle_map import BattleMap, Token, layout_of
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.world import State
from paravent.rules.core.systems.parts import part
from paravent.rules.core.systems.registry import system
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Text

NO_WAY = Text("{who} cannot get there: a wall or a closed door is in the way.")
_LOOK_EVERY, _MOST_LOOKS = 2.0, 12
"""In metres, and for each token that moves."""


def _eyes(state: State, map_id: Id) -> list[Id]:
    return eyes(state, state.read(map_id, BattleMap))


def way_of(state: State, encounter: Id, id: Id, x: float, y: float) -> Way | None:
    """None if there is none. Walls stop nobody while the GM only sets the scene."""
    board, token = required_map(state, encounter), token_of(state, encounter, id)
    start, goal = (token.x, token.y), board.inside(x, y)
    is_explored = place_of(state, board) or state.campaign.site == board.owner
    if not (fight_on(state, board) or (is_explored and id in state.remembered(_eyes, board.id))):
        return Way((start, goal))
    layout = layout_of(state, board)
    way = layout.way(start, goal, board.width, board.height)
    return way and off_the_wall(layout.solid, way)


def stride_of(state: State, encounter: Id, id: Id, x: float, y: float) -> Stride | None:
    """None when the move is outside the rules: only the one whose turn it is pays."""
    token, fight = token_of(state, encounter, id), fight_on(state, required_map(state, encounter))
    if fight is None:
        return None
    rules = system(fight.system).fight
    if rules.turn(state, fight.id).actor != id or rules.course(state, fight.id):
        return None
    moved, paid = (token.moved, token.paid) if token.round == fight.round else (0.0, 0.0)
    way = way_of(state, encounter, id, x, y) or Way(((token.x, token.y), (x, y)))
    return Stride(id, round(way.metres, 1), moved, paid)


def _looks(way: Way) -> Iterator[Point]:
    count = min(_MOST_LOOKS, ceil(way.metres / _LOOK_EVERY))
    return (way.cut(way.metres * step / count).end for step in range(1, count))


@rule("map.move")
def move(
    table: Table, encounter: Id, places: list[tuple[Id, float, float]], free: bool = False, force: bool = False
) -> None:
    """`free` puts the tokens there outside the rules, and through the walls."""
    board = edit_map(table, encounter)
    goals, trail = {id: board.inside(x, y) for id, x, y in places}, list[Point]()
    if not goals:
        raise Refused(Text("Pick at least one combatant."))
    strides = {id: None if free else stride_of(table, encounter, id, *goal) for id, goal in goals.items()}
    for id, goal in goals.items():
        token, who = token_of(table, encounter, id), table.character(id).who
        walked = None if free else way_of(table, encounter, id, *goal)
        if not (free or walked):
            table.forbid(NO_WAY.using(who=who), force)
        way = walked or Way(((token.x, token.y), goal))
        if (stride := strides[id]) and stride.metres:
            board.tokens[str(id)], way = _walk(table, board, stride, way, force)
        else:
            _put(table, board, id, way)
        if walked and board.sight and not board.tokens[str(id)].start and id in eyes(table, board):
            trail += _looks(way)
    is_exploring = place_of(table, board) and not fight_on(table, board)
    several = Text("{count} characters") if is_exploring else Text("{count} combatants")
    names = who if len(goals) == 1 else several.using(count=len(goals))
    table.title = Text("Move {names} on the map", names=names)
    regroup(table, encounter, [*goals, *([] if free else _bring_along(table, board, goals))], trail)


def _bring_along(table: Table, board: BattleMap, moved: Collection[Id]) -> list[Id]:
    """Passengers close up on their driver, the hidden last, so that they leave no gap."""
    if (fight := fight_on(table, board)) is None:
        return []
    ground, brought = part(system(fight.system), Ground), list[Id]()
    for id in filter(fight.find, moved):
        others = (each for each in ground.companions(table, fight, id) if each not in (*moved, *brought))
        ids = sorted(filter(board.token, filter(fight.find, others)), key=lambda each: fight.combatant(each).hidden)
        gather(table, board, ids, board.tokens[str(id)].standing, ())
        brought += ids
    return brought


def _put(table: Table, board: BattleMap, id: Id, way: Way) -> None:
    (x, y), token, fight = board.inside(*way.end), board.tokens[str(id)], fight_on(table, board)
    is_in_play = any(each.status == "started" for each in encounters_on(table, board))
    board.tokens[str(id)] = replace(token, x=x, y=y, start=token.start if is_in_play else None)
    if fight and (metres := round(way.metres, 1)):
        line = Text("{who} is moved {metres} m on the map", who=table.character(id).who, metres=metres)
        table.note(line, Text("At no cost"))


def _walk(table: Table, board: BattleMap, stride: Stride, way: Way, force: bool) -> tuple[Token, Way]:
    """With the way that it really went."""
    fight, token, sight = fight_on(table, board), board.tokens[str(stride.mover)], Sight(table, board)
    assert fight
    ground, round_number = part(system(fight.system), Ground), fight.round
    toll = ground.toll(table, stride)
    if toll.refusal and not force:
        raise Refused(toll.refusal)
    sight = sight.moved({stride.mover: way.end})
    is_unseen = sight.painted.covers(token.x, token.y) if stride.mover in sight.eyes else not sight.shows(way.points[0])
    table.secret = is_unseen or not sight.shows(way.end)
    lines_before = len(table.events)
    paid = ground.pay(table, stride, force)
    table.secret = False
    if force and toll.refusal and toll.allowance is not None and stride.total > toll.allowance:
        table.overrule(toll.refusal)
        paid = max(paid, stride.total)
    metres, who = round(max(0.0, min(stride.metres, paid - stride.moved)), 1), table.character(stride.mover).who
    share = metres / stride.metres
    line = Text("{who} covers {metres} m") if share == 1 else Text("{who} covers only {metres} m")
    start = token.standing if ground.is_pending(table, stride.mover) else None
    line = Text("{who} will cover {metres} m") if start else line
    reasons = [Text("{cost}", cost=toll.cost)] if toll.cost else []
    if (straight := round(dist(way.points[0], way.end), 1)) < stride.metres:
        reasons.append(Text("{metres} m round the walls, for {straight} m", metres=stride.metres, straight=straight))
    is_headed_by_its_price = len(table.events) > lines_before and not start
    upshot = Text("{metres} m", metres=metres) if is_headed_by_its_price else None
    table.note(line.using(who=who, metres=metres), *reasons, upshot=upshot)
    way = way if share == 1 else off_the_wall(sight.layout.solid, way.cut(way.metres * share))
    (x, y), moved = board.inside(*way.end), round(stride.moved + metres, 1)
    return replace(token, x=x, y=y, start=start, round=round_number, moved=moved, paid=paid), way
