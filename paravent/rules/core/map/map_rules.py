"""Commands that lay out a map, show it and paint its fog. Their `encounter` may be a place."""

from dataclasses import replace
from typing import Literal

from paravent.rules.core.geometry.lines import Point
from paravent.rules.core.map.sight import Known, keep_memory, memory_of
from paravent.rules.core.map.sites import edit_map, encounters_on, fight_on, place_of, required_map, site_of, token_of
from paravent.rules.core.map.tokens import keep_plan, leave_place, regroup, seat_tokens
from paravent.rules.core.play.commands import command, rule
from paravent.rules.core.play.forms import OFFER_KEY, Action
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.battle_map import LARGEST_SIDE, SMALLEST, BattleMap, current_map, map_of, plan_of
from paravent.rules.core.state.entities import Encounter, Id
from paravent.rules.core.state.fog import Fog, Veil, lifted_of, veil_of
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Text

SHOW, KEEP = Text("Show the map to players"), Text("Keep the map from players")
FOLLOW, FRAME = Text("Players follow my view of the map"), Text("Players’ map frames the action")
MOST_POINTS = 5000
LARGEST_TOKEN = 100.0


@rule("map.create")
def create(table: Table, encounter: Id, width: float = 24.0, height: float = 20.0, square: float = 1.0) -> None:
    fight = table.edit(encounter, Encounter)
    if map_of(table, fight):
        raise Refused(Text("“{encounter}” already has a map.", encounter=fight.name))
    table.title = Text("Add a map")
    fight.map = table.add(BattleMap(system=fight.system, owner=encounter, width=width, height=height, square=square)).id
    seat_tokens(table, encounter, [each.id for each in fight.combatants])


@rule("map.remove")
def remove(table: Table, encounter: Id) -> None:
    table.title, board = Text("Remove the map"), required_map(table, encounter)
    if place_of(table, board):
        leave_place(table, encounter)
        return
    table.edit(encounter, Encounter).map = None
    for id in (board.fog, board.plan, board.explored, board.id):
        if id is not None and table.sound(id):
            table.remove(id)
    if table.campaign.site == encounter:
        table.edit_campaign().site = None


@rule("map.picture")
def set_picture(table: Table, encounter: Id, picture: str, aspect: float = 1.5) -> None:
    """`aspect` is its width over its height. In a fight under way, even paused, players must wait for its fog."""
    if not 0.01 <= aspect <= 100:
        raise Refused(Text("This picture is too narrow for a map."))
    old = map_of(table, site_of(table, encounter))
    width = min(max(old.width if old else 30.0, SMALLEST * aspect), LARGEST_SIDE * aspect)
    height = min(max(round(width / aspect, 3), SMALLEST), LARGEST_SIDE)
    if old is None:
        create(table, encounter, width, height, square=0.0)
    board = edit_map(table, encounter)
    table.title, board.picture = Text("Change the map’s picture"), picture
    if picture:
        _stretch(table, board, width, height)
    is_started = any(each.status == "started" for each in encounters_on(table, board))
    if picture and (is_started or table.campaign.site == board.owner):
        board.shown = False
        table.note(Text("Players do not see the new map yet"))
        offer_to_show(table, encounter)


def offer_to_show(table: Table, encounter: Id) -> None:
    board, current = map_of(table, site_of(table, encounter)), current_map(table)
    if board and current and board.id == current.id and not board.shown:
        table.offers.append(Action(SHOW, command("map.set", encounter=encounter, shown=True), key=OFFER_KEY))


def _stretch(table: Table, board: BattleMap, width: float, height: float) -> None:
    """All keeps its place on the picture, as fog does. What was explored is forgotten: the ranges were wrong."""
    across, down = width / board.width, height / board.height
    board.width, board.height = round(width, 3), round(height, 3)
    board.__post_init__()
    _keep_inside(board, across, down)

    def scaled(points: list[Point]) -> list[Point]:
        return [(x * across, y * down) for x, y in points]

    if (across, down) != (1, 1):
        board.lit, board.areas = (
            scaled(board.lit),
            [replace(each, outline=scaled(each.outline)) for each in board.areas],
        )
        if plan := plan_of(table, board):
            keep_plan(table, board, [replace(each, points=scaled(each.points)) for each in plan.shapes])
        keep_memory(table, board, Known())
    regroup(table, board.owner)


def _keep_inside(board: BattleMap, across: float = 1, down: float = 1) -> None:
    for id, token in board.tokens.items():
        x, y = board.inside(token.x * across, token.y * down)
        start = token.start and board.inside(token.start[0] * across, token.start[1] * down)
        board.tokens[id] = replace(token, x=x, y=y, start=start)


@rule("map.scale")
def scale(table: Table, encounter: Id, measured: float, metres: float, grid: bool = False) -> None:
    """A line that measures `measured` on the map as it stands is really `metres` long. The `grid` may stretch too."""
    if measured <= 0 or metres <= 0:
        raise Refused(Text("Give a length above zero."))
    table.title, board = Text("Set the map’s scale"), edit_map(table, encounter)
    board.square = round(board.square * metres / measured, 4) if grid else board.square
    _stretch(table, board, board.width * metres / measured, board.height * metres / measured)
    table.note(Text("The map is {width} by {height} m", width=round(board.width, 1), height=round(board.height, 1)))


@rule("map.set")
def adjust(
    table: Table,
    encounter: Id,
    width: float | None = None,
    height: float | None = None,
    square: float | None = None,
    reach: float | None = None,
    shown: bool | None = None,
    follows: bool | None = None,
    sight: float | None = None,
) -> None:
    """Changes only what is given. A picture keeps its shape; a blank grid grows or shrinks around its tokens."""
    board = edit_map(table, encounter)
    table.title = Text("Edit the map") if shown is None else SHOW if shown else KEEP
    if follows is not None:
        table.title, board.follows = FOLLOW if follows else FRAME, follows
    if board.picture and (width is not None or height is not None):
        factor = width / board.width if width is not None else (height or 0) / board.height
        _stretch(table, board, board.width * factor, board.height * factor)
        width = height = None
    given = {"width": width, "height": height, "square": square, "reach": reach, "shown": shown, "sight": sight}
    before = board.width, board.height, board.reach, board.sight
    fog, lifted, known = veil_of(table, board), lifted_of(table, board), memory_of(table, board)
    vars(board).update({name: value for name, value in given.items() if value is not None})
    board.__post_init__()
    if before[:2] != (size := (board.width, board.height)):
        _keep_inside(board)
        if board.fog is not None:
            keep_fog(table, board, fog.resized(*size).rows, lifted.regrown(*size).rows)
        keep_memory(table, board, known._replace(rows=fog._replace(rows=known.rows).regrown(*size).rows))
    if shown:
        put_on_screen(table, board)
    if before != (board.width, board.height, board.reach, board.sight):
        regroup(table, encounter)


def put_on_screen(table: Table, board: BattleMap) -> None:
    """Outside a fight, it takes the place of whatever players were shown. In one, it waits for the end."""
    table.edit(board.id, BattleMap).shown = True
    if not fight_on(table, board):
        campaign = table.edit_campaign()
        campaign.site = board.owner
        if not table.fight:
            campaign.backdrop, campaign.handout = "party", None
        regroup(table, board.owner, ())


@rule("map.resize_tokens")
def resize_tokens(table: Table, encounter: Id, combatants: list[Id], size: float) -> None:
    if not 0.1 <= size <= LARGEST_TOKEN:
        raise Refused(Text("A token is from {low} to {high} m across.", low=0.1, high=LARGEST_TOKEN))
    table.title, board = Text("Resize tokens"), edit_map(table, encounter)
    for id in combatants:
        board.tokens[str(id)] = replace(token_of(table, encounter, id), size=size)
    regroup(table, encounter, combatants)


@rule("map.fog")
def paint_fog(
    table: Table,
    encounter: Id,
    lift: bool = False,
    shape: Literal["all", "box", "brush"] = "all",
    points: list[tuple[float, float]] | None = None,
    radius: float = 1.0,
    by_sight: bool = False,
) -> None:
    """A box takes two opposite corners, and a brush the points of its stroke. `by_sight` neither paints nor lifts."""
    board = required_map(table, encounter)
    table.title = Text("Leave it to sight") if by_sight else Text("Lift fog") if lift else Text("Paint fog")
    spots = [board.inside(*point) for point in points or ()]

    def painted(veil: Veil, clears: bool) -> tuple[int, ...]:
        if shape == "all":
            return veil.everywhere(clears).rows
        if shape == "box" and len(spots) == 2:
            return veil.boxed(spots[0], spots[1], clears).rows
        if shape == "brush" and 0 < len(spots) <= MOST_POINTS and radius > 0:
            return veil.brushed(spots, radius, clears).rows
        raise Refused(Text("A box takes two corners, and a brush a radius and 1 to {most} points.", most=MOST_POINTS))

    lifted, overrules = lifted_of(table, board), bool(lift and board.sight and not by_sight)
    by_hand = painted(lifted, not overrules) if overrules or not lifted.is_clear else ()
    keep_fog(table, board, painted(veil_of(table, board), lift or by_sight), by_hand)
    regroup(table, encounter, ())


def keep_fog(table: Table, board: BattleMap, rows: tuple[int, ...], lifted: tuple[int, ...]) -> None:
    if board.fog is not None and isinstance(table.sound(board.fog), Fog):
        fog = table.edit(board.fog, Fog)
    else:
        fog = table.add(Fog(system=board.system, owner=board.owner))
        table.edit(board.id, BattleMap).fog = fog.id
    fog.rows, fog.lifted = [f"{row:x}" for row in rows], [f"{row:x}" for row in lifted if any(lifted)]
