"""Keeping the map in step with its encounter: arrivals get a token, and a copy of the encounter gets a map."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product
from math import atan2, ceil, cos, dist, hypot, sin

from paravent.rules.core.geometry.lines import middle_of
from paravent.rules.core.geometry.ways import stopped
from paravent.rules.core.map.ground import Ground
from paravent.rules.core.map.sight import Sight, explore
from paravent.rules.core.map.sites import encounters_on, fight_on, place_of, site_of, walkers
from paravent.rules.core.play.commands import command
from paravent.rules.core.play.forms import OFFER_KEY, Action
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.battle_map import BattleMap, Point, Token, layout_of, map_of, plan_of
from paravent.rules.core.state.disclosure import keep_number, reveal
from paravent.rules.core.state.entities import AnyEncounter, Combatant, Encounter, Id
from paravent.rules.core.state.fog import Fog, lifted_of, veil_of
from paravent.rules.core.state.plan import MOST_CORNERS, MOST_SHAPES, TOO_MUCH_DRAWN, Place, Plan, Shape
from paravent.rules.core.state.records import clone
from paravent.rules.core.systems.parts import part
from paravent.rules.core.systems.registry import system
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Text, joined

_GATHERING = 12
"""Squares on each side of the point."""
_FOLLOWED = {
    (True, False): Text("Hidden by the fog: {names}"),
    (False, False): Text("Out of the fog: {names}"),
    (True, True): Text("Out of sight: {names}"),
    (False, True): Text("In sight: {names}"),
}


def seat_tokens(table: Table, encounter: Id, ids: Collection[Id], around: Point | None = None) -> None:
    """In a place they gather `around` a point, or near their own side, and the party has no token until it walks in."""
    fight = table.encounter(encounter)
    if (found := map_of(table, fight)) is None:
        return
    board, arrivals = table.edit(found.id, BattleMap), [fight.combatant(id) for id in ids]
    if place_of(table, board):
        party = [each.id for each in arrivals if table.character(each.id).party]
        coming = [id for id in party if fight.status == "started" and not board.token(id)]
        gather(table, board, coming, None, walkers(table, board))
        others = [id for id in ids if id not in party and (around or not board.token(id))]
        waiting = [each.id for each in fight.combatants if each.side == "foes"]
        gather(table, board, others, around, waiting, unseen=True)
    else:
        _line_up(table, board, fight, arrivals)
    _follow_sight(table, board, unmet=ids)
    regroup(table, encounter, ids)


def gather(
    table: Table, board: BattleMap, ids: Sequence[Id], around: Point | None, kin: Iterable[Id], unseen: bool = False
) -> None:
    """On free squares, with no wall between them and that point. Without one: near their `kin`, or else in a room."""
    if not ids:
        return
    board, sight = table.edit(board.id, BattleMap), Sight(table, board)
    rooms = [middle_of(each.points) for each in sight.layout.shapes if each.kind == "room"]
    rooms = sorted(rooms, key=lambda at: not sight.shows(at))[::-1] if unseen else rooms
    near = [token.standing for id in kin if (token := board.token(id))]
    x, y = board.inside(*(around or [*near, *rooms, (board.width / 2, board.height / 2)][0]))
    pace, solid, rings = board.square or 1.0, sight.layout.solid, range(-_GATHERING, _GATHERING + 1)
    if board.square:
        square = board.inside((x // pace + 0.5) * pace, (y // pace + 0.5) * pace)
        x, y = (x, y) if solid.part((x, y), square) or solid.near(square, 0.2) else square
    steps = sorted(product(rings, rings), key=lambda step: hypot(*step))
    spots = (board.inside(x + across * pace, y + down * pace) for across, down in steps)
    taken = [token.standing for id, token in board.tokens.items() if id not in map(str, ids)]
    taken = taken if unseen else list(filter(sight.shows, taken))  # Stepping round the unseen would give them away.
    inner = (at for at in spots if 0 < at[0] < board.width and 0 < at[1] < board.height)
    free = (at for at in inner if not (solid.part((x, y), at) or solid.near(at, 0.2)))
    for id in ids:
        at = next((at for at in free if all(dist(at, other) > pace / 2 for other in taken)), (x, y))
        board.tokens[str(id)] = replace(board.token(id) or Token(x=0, y=0), x=at[0], y=at[1], start=None)


def _line_up(table: Table, board: BattleMap, fight: AnyEncounter, arrivals: Iterable[Combatant]) -> None:
    """Each side faces the other. The visible take no notice of the hidden, who would leave a gap."""
    hidden, sight = {str(each.id) for each in fight.combatants if each.hidden}, Sight(table, board)
    for combatant in sorted(arrivals, key=lambda each: each.hidden):
        taken = {(token.x, token.y) for token in board.tokens.values()}
        seen = {(token.x, token.y) for id, token in board.tokens.items() if id not in hidden}
        avoided, middle = taken if combatant.hidden else seen, (board.width / 2, board.height / 2)
        x, y = next((spot for spot in _spots(board, combatant) if spot not in avoided), middle)
        if combatant.side == "foes" and not sight.shows((x, y)):  # It is about to be hidden, and stays out of sight.
            x, y = next((at for at in _spots(board, combatant) if at not in taken and not sight.shows(at)), (x, y))
            hidden.add(str(combatant.id))
        board.tokens[str(combatant.id)] = Token(x=x, y=y)


def _spots(board: BattleMap, combatant: Combatant) -> Iterator[Point]:
    """Ranks that start a sixth of the map from its middle and go outwards. The hidden start from the edge."""
    pace = (board.square or 1.0) * ceil(max(1.0, board.width / 40) / (board.square or 1.0))
    columns, rows = max(2, int(board.width / pace)), max(1, int(board.height / pace))
    ranks = [*range(columns // 3, -1, -1), *range(columns // 3 + 1, columns // 2)]
    ranks = sorted(ranks) if combatant.hidden else ranks
    files = sorted(range(rows), key=lambda row: abs(row - rows // 2))
    for lines in (files[: max(1, rows // 2)], files[max(1, rows // 2) :]):
        for rank in ranks:
            column = rank if combatant.side == "party" else columns - 1 - rank
            yield from (board.inside((column + 0.5) * pace, (row + 0.5) * pace) for row in lines)


def drop_token(table: Table, encounter: Id, id: Id) -> None:
    """In a place, those who have another reason to be there stay."""
    if (board := map_of(table, table.encounter(encounter))) and board.token(id):
        others = (each for each in encounters_on(table, board) if each.id != encounter)
        if id not in walkers(table, board) and not any(each.find(id) for each in others):
            del table.edit(board.id, BattleMap).tokens[str(id)]


def leave_place(table: Table, encounter: Id) -> None:
    """An encounter is no longer set in its place, if it was in one."""
    fight = table.encounter(encounter)
    if place := place_of(table, map_of(table, fight)):
        for each in fight.combatants:
            _unveil(table, fight, each)
            drop_token(table, encounter, each.id)
        table.edit(place.id, Place).encounters = [id for id in place.encounters if id != encounter]
        table.edit(encounter, Encounter).map = None


def _unveil(table: Table, fight: AnyEncounter, combatant: Combatant) -> None:
    """Off the map, nobody stays hidden by its walls."""
    if (board := map_of(table, fight)) and (token := board.token(combatant.id)) and token.fog == "hides":
        edited = table.edit(fight.id, Encounter)
        reveal(edited, edited.combatant(combatant.id))


def keep_plan(table: Table, board: BattleMap, shapes: list[Shape]) -> None:
    if len(shapes) > MOST_SHAPES or sum(len(each.points) for each in shapes) > MOST_CORNERS:
        raise Refused(TOO_MUCH_DRAWN)
    old = plan_of(table, board)
    number = max([old.next_shape if old else 1, *(each.id + 1 for each in shapes)])
    if old:
        table.put(replace(old, shapes=shapes, next_shape=number))
    else:
        plan = table.add(Plan(system=board.system, owner=board.owner, shapes=shapes, next_shape=number))
        table.edit(board.id, BattleMap).plan = plan.id


def regroup(table: Table, encounter: Id, moved: Collection[Id] | None = None, trail: Iterable[Point] = ()) -> None:
    """Sight and fog hide and reveal; then the system engages and disengages those who moved: by default, everybody.

    What was seen from the `trail` is remembered too.
    """
    if (board := map_of(table, site_of(table, encounter))) is None:
        return
    explore(table, board, trail)
    revealed = _follow_sight(table, table.read(board.id, BattleMap))
    moved = None if moved is None else {*moved, *revealed}
    if (fight := fight_on(table, board)) and (moved is None or moved):
        ids = [each.id for each in fight.combatants if (moved is None or each.id in moved) and board.token(each.id)]
        part(system(fight.system), Ground).regroup(table, table.read(board.id, BattleMap), ids)


def _follow_sight(table: Table, board: BattleMap, unmet: Collection[Id] = ()) -> list[Id]:
    """A foe is hidden while out of sight, and revealed as it comes out unless the GM hid it. Gives those revealed."""
    is_bare = board.fog is None and board.plan is None and not board.sight
    if is_bare and all(each.fog == "clear" for each in board.tokens.values()):
        return []
    sight, fights = Sight(table, board), encounters_on(table, board)
    changed: dict[bool, list[Id]] = {True: [], False: []}
    for id, place in {each.id: each for fight in fights for each in fight.combatants}.items():
        if (token := board.token(id)) is None:
            continue
        covered = place.side == "foes" and id not in sight.eyes and not sight.shows(token.standing)
        if covered == (token.fog != "clear"):
            continue
        if not place.hidden if covered else token.fog == "hides":
            changed[covered].append(id)
        token = replace(token, fog="clear" if not covered else "covers" if place.hidden else "hides")
        table.edit(board.id, BattleMap).tokens[str(id)] = token
    for hidden, ids in changed.items():
        for id, found in ((id, each) for id in ids for each in fights if each.find(id)):
            fight = table.edit(found.id, Encounter)
            place = fight.combatant(id)
            if not hidden:
                reveal(fight, place)
                _offer_to_start(table, board, fight)
            elif id not in unmet:
                keep_number(table, fight, place)
            place.hidden = hidden
        if ids:
            table.note(
                _FOLLOWED[hidden, bool(board.sight)].using(names=joined([table.character(id).who for id in ids], ", "))
            )
    return changed[False]


def _offer_to_start(table: Table, board: BattleMap, fight: AnyEncounter) -> None:
    if fight.status == "prepared" and table.campaign.site == board.owner and not (table.fight or table.offers):
        start = command("encounter.start", encounter=fight.id)
        table.offers.append(Action(Text("Start {name}", name=fight.name), start, key=OFFER_KEY))
    elif fight.status == "prepared" and fight_on(table, board) and not table.offers:
        join = command("place.join", encounter=fight.id)
        table.offers.append(Action(Text("Bring {name} into the fight", name=fight.name), join, key=OFFER_KEY))


def overrule_fog(table: Table, encounter: Id, ids: Collection[Id]) -> None:
    """The GM has hidden or revealed them: lifting the fog will not undo it."""
    board = map_of(table, table.encounter(encounter))
    for id in ids:
        if board and (token := board.token(id)) and token.fog == "hides":
            table.edit(board.id, BattleMap).tokens[str(id)] = replace(token, fog="covers")


def shove(table: Table, encounter: Id, id: Id, by: Id, metres: int) -> float | None:
    """Straight away from `by`, and short of a wall or of somebody. Gives the metres, or None if unmapped."""
    fight = table.encounter(encounter)
    board = map_of(table, fight)
    if not (board and (token := board.token(id)) and (pusher := board.token(by))):
        return None
    away = atan2(token.y - pusher.y, token.x - pusher.x)
    seen = [board.token(each.id) for each in fight.combatants if each.id != id and not each.hidden]
    spots = (board.inside(token.x + far * cos(away), token.y + far * sin(away)) for far in range(metres, 0, -1))
    ends = (board.inside(*stopped(layout_of(table, board).solid, (token.x, token.y), at).end) for at in spots)
    landings = (replace(token, x=x, y=y) for x, y in ends)
    landed = next((each for each in landings if all(each.distance(other) >= 0.9 for other in seen if other)), token)
    table.edit(board.id, BattleMap).tokens[str(id)] = landed
    regroup(table, encounter, [id])
    return round(dist(token.standing, landed.standing), 1)


def arrive(table: Table, encounter: Id, id: Id) -> None:
    """A declared move is made."""
    if (board := map_of(table, table.encounter(encounter))) and (token := board.token(id)) and token.start:
        table.edit(board.id, BattleMap).tokens[str(id)] = replace(token, start=None)
        regroup(table, encounter, [id])


def turn_back(table: Table, encounter: Id, id: Id, moved: float = 0.0) -> None:
    """A declared move will not be made. `moved` is what it had already covered this round."""
    if (board := map_of(table, table.encounter(encounter))) and (token := board.token(id)) and token.start:
        x, y = token.start
        table.edit(board.id, BattleMap).tokens[str(id)] = replace(token, x=x, y=y, start=None, moved=moved, paid=moved)


def _at_rest(token: Token) -> Token:
    x, y = token.standing
    return Token(x=x, y=y, size=token.size, fog=token.fog)


def rest_tokens(table: Table, encounter: Id) -> None:
    """Nobody has moved yet in a fight that begins."""
    if found := map_of(table, table.encounter(encounter)):
        board = table.edit(found.id, BattleMap)
        board.tokens = {id: _at_rest(each) for id, each in board.tokens.items()}


def copy_map(table: Table, source: Id, target: Id, twins: Mapping[Id, Id]) -> None:
    """For a copy of an encounter, once its combatants are seated. `twins` gives the new id of those that have one."""
    copy = table.edit(target, Encounter)
    copy.map = None
    if (model := map_of(table, table.encounter(source))) is None:
        return
    board = table.add(clone(model))
    copy.map, board.owner, board.system = board.id, target, copy.system
    board.plan, board.explored, board.areas = None, None, [each for each in model.areas if each.fight is None]
    if plan := plan_of(table, model):
        keep_plan(table, board, plan.shapes)
    renamed = {twins.get(Id(int(id)), int(id)): token for id, token in model.tokens.items()}
    board.tokens = {str(id): _at_rest(token) for id, token in renamed.items() if copy.find(id)}
    if model.fog is not None:
        rows, lifted = ([f"{row:x}" for row in each(table, model).rows] for each in (veil_of, lifted_of))
        board.fog = table.add(Fog(system=board.system, owner=target, rows=rows, lifted=lifted)).id
