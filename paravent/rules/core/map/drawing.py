"""Commands that draw a map's plan, work its doors and reveal its rooms."""

from collections.abc import Sequence
from dataclasses import replace
from math import dist

from paravent.rules.core.geometry.lines import HAIR, Point, away, between, box_around, edges, nearest, surface
from paravent.rules.core.geometry.walls import Walls
from paravent.rules.core.map.map_rules import keep_fog
from paravent.rules.core.map.sight import Known, Sight, keep_memory
from paravent.rules.core.map.sites import edit_map, required_map
from paravent.rules.core.map.tokens import keep_plan, regroup
from paravent.rules.core.play.commands import rule
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.battle_map import USUAL_SIGHT, BattleMap, layout_of, plan_of
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.fog import lifted_of, veil_of
from paravent.rules.core.state.layout import junctions
from paravent.rules.core.state.pages import BinderPage
from paravent.rules.core.state.plan import FLOORS, Shape, ShapeKind
from paravent.rules.core.state.world import State
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Text

SHAPE_NAMES: dict[ShapeKind, Text] = {
    "room": Text("Room"),
    "corridor": Text("Corridor"),
    "wall": Text("Wall"),
    "door": Text("Door"),
    "window": Text("Window##plan"),
    "low": Text("Low obstacle"),
    "label": Text("Label##plan"),
    "pin": Text("Pin##plan"),
}
SECRET_DOOR = Text("Secret door")
_OPENINGS = ("door", "window")
_SNAP, _CLICK = 0.3, 0.75
"""How far from a wall the ends of an opening may be drawn, and the one click that makes it."""


def shape_name(shape: Shape) -> Text:
    return SECRET_DOOR if shape.kind == "door" and shape.secret else SHAPE_NAMES[shape.kind]


def shape_of(state: State, encounter: Id, shape: int) -> Shape:
    for each in layout_of(state, required_map(state, encounter)).shapes:
        if each.id == shape:
            return each
    raise Refused(Text("The plan has no shape number {number}.", number=shape))


def shape_at(state: State, board: BattleMap, point: Point, within: float = 0.4) -> Shape | None:
    """What a click there means: a mark or an opening before a wall, and a wall before the floor."""
    layout, (x, y) = layout_of(state, board), point
    boxes = layout.kept("boxes", lambda: [box_around(each.points) for each in layout.shapes])
    near = [
        (at, layout.shapes[at])
        for at, (left, top, right, bottom) in enumerate(boxes)
        if left - within <= x <= right + within and top - within <= y <= bottom + within
    ]
    for kinds in (("pin", "label"), _OPENINGS, ("wall", "low")):
        gaps = [
            (min([dist(each.points[0], point), *(away(*edge, point) for edge in edges(each.points))]), at)
            for at, each in near
            if each.kind in kinds
        ]
        if gaps and min(gaps)[0] <= within:
            return layout.shapes[min(gaps)[1]]
    return layout.floor_at(point)


def corners(one: Point, other: Point) -> list[Point]:
    return [one, (other[0], one[1]), other, (one[0], other[1])]


def opening_at(state: State, board: BattleMap, points: Sequence[Point]) -> list[Point]:
    """The ends of a door or a window: one point takes the square of wall, or the corridor's mouth, that is nearest."""
    layout = layout_of(state, board)
    walls = layout.kept("bare", lambda: Walls([each for each in layout.strokes if each.kind == "wall"]))
    if len(points) != 1:
        hosts = (each for each in walls.near(points[0], _SNAP) if away(each.start, each.end, points[-1]) <= _SNAP)
        host = next(hosts, None)
        ends = [nearest(host.start, host.end, each) for each in points] if host else points
        return list(ends if dist(ends[0], ends[-1]) > dist(points[0], points[-1]) / 2 else points)
    (point,), width = points, board.square or 1.0
    mouths = layout.kept("mouths", lambda: _mouths(layout.shapes))
    found = [(away(*ends, point), list(ends)) for ends in mouths]
    for wall in walls.near(point, _CLICK)[:1]:
        assert wall.line
        (first, last), at = wall.line.span(wall.start, wall.end), wall.line.along(point)
        is_on_the_grid = board.square and not (wall.line.dx and wall.line.dy)
        start = max(first, min(at // width * width if is_on_the_grid else at - width / 2, last - width))
        found.append((away(wall.start, wall.end, point), [wall.line.at(start), wall.line.at(min(last, start + width))]))
    if not found or min(found)[0] > _CLICK:
        raise Refused(Text("There is no wall there. Click a wall, or drag from one end to the other."))
    return min(found)[1]


def _mouths(shapes: Sequence[Shape], of: Shape | None = None) -> list[tuple[Point, Point]]:
    found = ((line, span) for each, is_mouth, line, span in junctions(shapes) if is_mouth and of in (None, each))
    return [(line.at(span[0]), line.at(span[1])) for line, span in found]


def _checked(shape: Shape) -> Shape:
    if shape.kind in FLOORS and surface(shape.points) < HAIR:
        raise Refused(Text("This outline encloses nothing."))
    if shape.kind == "label" and not shape.text:
        raise Refused(Text("A label needs some words."))
    if shape.secret and shape.kind not in ("door", "label", "pin"):
        raise Refused(Text("Only a door, a label or a pin can be secret."))
    return shape


@rule("map.draw")
def draw(
    table: Table,
    encounter: Id,
    kind: ShapeKind,
    points: list[tuple[float, float]],
    text: str = "",
    secret: bool = False,
    page: Id | None = None,
    box: bool = False,
    doors: bool = False,
) -> None:
    """Two points make a box of a room or a corridor, and with `box` of anything. `doors` shuts a corridor's mouths."""
    board = required_map(table, encounter)
    plan, points = plan_of(table, board), [board.inside(*each) for each in points]
    if len(points) == 2 and (box or kind in FLOORS):
        points = [*corners(*points), *points[: kind not in FLOORS]]
    elif kind in _OPENINGS and points:
        points = opening_at(table, board, points)
    page = table.read(page, BinderPage).id if page else None
    number = plan.next_shape if plan else 1
    shape = _checked(Shape(id=number, kind=kind, points=points, text=text.strip(), secret=secret, page=page))
    shapes = [*(each for each in (plan.shapes if plan else ()) if not _gives_way(each, shape)), shape]
    for at, ends in enumerate(_mouths(shapes, shape) if doors else (), number + 1):
        shapes.append(Shape(id=at, kind="door", points=list(ends)))
    table.title = Text("Draw: {what:lower}", what=shape_name(shape))
    if kind in (*FLOORS, "wall") and not board.sight and not layout_of(table, board).walls:
        table.edit(board.id, BattleMap).sight = USUAL_SIGHT
    _redraw(table, encounter, shapes)


def _gives_way(old: Shape, new: Shape) -> bool:
    """An opening replaces the one that it is drawn over."""
    if old.kind not in _OPENINGS or new.kind not in _OPENINGS:
        return False
    return all(
        away(new.points[0], new.points[1], between(old.points[0], old.points[1], at)) < HAIR for at in (0.4, 0.6)
    )


def _redraw(table: Table, encounter: Id, shapes: list[Shape]) -> None:
    keep_plan(table, required_map(table, encounter), shapes)
    regroup(table, encounter)


def _swap(table: Table, encounter: Id, changed: Sequence[Shape]) -> None:
    by_id = {each.id: each for each in changed}
    _redraw(
        table, encounter, [by_id.get(each.id, each) for each in layout_of(table, required_map(table, encounter)).shapes]
    )


def _with_openings(state: State, encounter: Id, ids: Sequence[int]) -> list[Shape]:
    """Those shapes, and the doors and windows that are in their walls and in no other."""
    chosen = [shape_of(state, encounter, id) for id in dict.fromkeys(ids)]
    shapes = layout_of(state, required_map(state, encounter)).shapes
    walled = [each for each in shapes if each.kind in (*FLOORS, "wall")]

    def is_in(opening: Shape, hosts: Sequence[Shape]) -> bool:
        middle = between(opening.points[0], opening.points[1], 0.5)
        return any(away(*edge, middle) <= HAIR for each in hosts for edge in edges(each.points, each.kind in FLOORS))

    theirs, others = [each for each in walled if each.id in ids], [each for each in walled if each.id not in ids]
    openings = (each for each in shapes if each.kind in _OPENINGS and each.id not in ids)
    return chosen + [each for each in openings if is_in(each, theirs) and not is_in(each, others)]


@rule("map.erase")
def erase(table: Table, encounter: Id, shapes: list[int]) -> None:
    table.title, doomed = Text("Erase from the plan"), {each.id for each in _with_openings(table, encounter, shapes)}
    _redraw(
        table,
        encounter,
        [each for each in layout_of(table, required_map(table, encounter)).shapes if each.id not in doomed],
    )


@rule("map.shift")
def shift(table: Table, encounter: Id, shapes: list[int], across: float = 0.0, down: float = 0.0) -> None:
    table.title, board = Text("Move on the plan"), required_map(table, encounter)
    chosen = _with_openings(table, encounter, shapes)
    moved = [replace(each, points=[(x + across, y + down) for x, y in each.points]) for each in chosen]
    if any(board.inside(*point) != point for each in moved for point in each.points):
        raise Refused(Text("That would go past the edge of the map."))
    _swap(table, encounter, moved)


@rule("map.edit_shape")
def edit_shape(
    table: Table,
    encounter: Id,
    shape: int,
    points: list[tuple[float, float]] | None = None,
    text: str | None = None,
    secret: bool | None = None,
    page: Id | None = None,
) -> None:
    """Changes only what is given. A `page` of 0 is none."""
    board, edited = required_map(table, encounter), shape_of(table, encounter, shape)
    table.title = Text("Edit {name}", name=shape_name(edited))
    if points is not None:
        edited = replace(edited, points=[board.inside(*each) for each in points])
    if page is not None:
        edited = replace(edited, page=table.read(page, BinderPage).id if page else None)
    edited = replace(edited, text=edited.text if text is None else text.strip())
    if secret is not None:
        edited = replace(edited, secret=secret, open=edited.open and not secret)
    _swap(table, encounter, [_checked(edited)])


def _door(state: State, encounter: Id, door: int) -> Shape:
    if (shape := shape_of(state, encounter, door)).kind != "door":
        raise Refused(Text("This cannot be done to “{name}”.", name=shape_name(shape)))
    return shape


@rule("map.door")
def work_door(table: Table, encounter: Id, door: int, open: bool | None = None) -> None:
    """Without `open`, the opposite of what it is. A secret one that opens is a secret no more, to whoever sees it."""
    shape = _door(table, encounter, door)
    opens = not shape.open if open is None else open
    table.title = Text("Open a door") if opens else Text("Close a door")
    if opens != shape.open:
        table.note(
            Text("A secret door opens") if shape.secret else Text("A door opens") if opens else Text("A door closes")
        )
        _swap(table, encounter, [replace(shape, open=opens, secret=False)])


@rule("map.reveal_door")
def reveal_door(table: Table, encounter: Id, door: int) -> None:
    """Players get it at once if they know its wall."""
    shape = _door(table, encounter, door)
    table.title = Text("Reveal a secret door")
    if not shape.secret:
        raise Refused(Text("This door is no secret."))
    table.note(Text("A secret door is found"))
    _swap(table, encounter, [replace(shape, secret=False)])
    if (board := required_map(table, encounter)).sight:
        keep_memory(table, board, Sight(table, board).remembered().plus(Known(doors={door: False})))


@rule("map.reveal_room")
def reveal_room(table: Table, encounter: Id, x: float, y: float, shown: bool = True) -> None:
    """Players see all of the room at that point, with whoever is in it, until it is not `shown`: it is then dimmed."""
    board = edit_map(table, encounter)
    point, sight = board.inside(x, y), Sight(table, board)
    room = sight.layout.floor_at(point)
    if not (room or board.sight):
        raise Refused(Text("There is no room there."))
    table.title = Text("Reveal a room") if shown else Text("Stop showing a room")
    table.note(Text("{who}: {what}", who=table.title, what=room.text) if room and room.text else table.title)
    board.lit = [each for each in board.lit if not is_lit_from(sight, each, point)] + [point] * bool(
        shown and board.sight
    )
    ground, veil = sight.lit_from(point).known.rows, veil_of(table, board)
    if (shown and not veil.is_clear) or not board.sight:
        rows = tuple(fog & ~cells if shown else fog | cells for fog, cells in zip(veil.rows, ground, strict=True))
        keep_fog(table, board, rows, lifted_of(table, board).rows)
    regroup(table, encounter, ())


def is_lit_from(sight: Sight, lit: Point, point: Point) -> bool:
    room = sight.layout.floor_at(lit)
    return room is sight.layout.floor_at(point) if room else sight.lit_from(lit).sees(point)


@rule("map.forget")
def forget(table: Table, encounter: Id) -> None:
    """The party knows only what it sees from where it stands."""
    board = edit_map(table, encounter)
    table.title, board.lit = Text("Forget what was explored"), []
    keep_memory(table, board, Known())
    regroup(table, encounter, ())
