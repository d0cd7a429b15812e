"""`paravent map`, and `paravent import` of Universal VTT files."""

from collections import Counter
from math import dist
from pathlib import Path
from typing import Any

from paravent.database.exchange.places import import_places
from paravent.database.exchange.recognising import is_campaign
from paravent.database.exchange.universal_vtt import USUAL_SQUARE, is_vtt, read_vtt
from paravent.database.file.files import file_error
from paravent.database.store import Store
from paravent.desktop.cli.arguments import BadUsage
from paravent.desktop.cli.output import say, warn, write_json, write_lines
from paravent.rules.core.geometry.lines import Point
from paravent.rules.core.map.sites import required_map
from paravent.rules.core.state.battle_map import BattleMap, layout_of
from paravent.rules.core.state.entities import CAMPAIGN
from paravent.rules.core.state.layout import Layout
from paravent.rules.core.state.plan import FLOORS, Plan
from paravent.rules.core.state.records import BadValue, decimal_number
from paravent.rules.core.state.world import State
from paravent.rules.core.words.errors import with_suggestion
from paravent.rules.core.words.text import Text, fold

Options = dict[str, str]


def _bad(option: str, cause: Text) -> BadUsage:
    return BadUsage(Text("{field}: {cause}", field=option, cause=cause))


def _square(options: Options) -> float:
    try:
        square = decimal_number(options.get("--square", USUAL_SQUARE))
    except BadValue as error:
        raise _bad("--square", error.reason) from None
    if not 0.1 <= square <= 1000:
        raise _bad("--square", Text("{value} is not between {low} and {high}", value=square, low=0.1, high=1000))
    return square


def _point(options: Options, option: str) -> Point:
    if option not in options:
        raise BadUsage(Text("--from and --to go together."))
    try:
        x, y = map(decimal_number, options[option].split(","))
    except (BadValue, ValueError):
        raise _bad(
            option, Text("“{value}” is not a point such as {example}", value=options[option], example="1.5,4")
        ) from None
    return x, y


def import_maps(words: list[str], options: Options) -> None:
    campaign, *paths = map(Path, words)
    if other := next((each for each in paths if not is_vtt(each)), None):
        raise file_error(other, Text("this is not a .dd2vtt, .df2vtt or .uvtt map; import maps on their own"))
    maps = import_places(campaign, paths, _square(options), dry="--dry-run" in options)
    warn(remark for each in maps for remark in each.remarks)
    lines = [_size(each.name, each.width, each.height) for each in maps]
    added = Text("{count} {count:place|places} added to {file}", count=len(maps), file=words[0])
    write_lines(
        map(say, [*lines, Text("Nothing was written to {file}", file=words[0]) if "--dry-run" in options else added])
    )


def _size(name: str, width: float, height: float) -> Text:
    return Text("{name}: {width} by {height} m", name=name, width=round(width, 2), height=round(height, 2))


def _place(world: State, path: Path, only: str | None) -> tuple[str, BattleMap, Layout]:
    if not (places := world.listed("place")):
        raise file_error(path, Text("this campaign has no place"))
    found = [each for each in places if only in (None, each.name, f"#{each.id}")]
    found = found or [each for each in places if fold(each.name) == fold(only or "")]
    if not found:
        unknown = Text("no place is called “{name}”", name=only or "")
        raise file_error(path, with_suggestion(unknown, only or "", [each.name for each in places]))
    if len(found) > 1:
        names = [f"{each.name} (#{each.id})" for each in found]
        raise file_error(path, Text("say which place with --only: {names}", names=[*names]))
    board = required_map(world, found[0].id)
    if board.plan is not None:
        world.read(board.plan, Plan)  # A damaged one must not pass for open ground.
    return found[0].name, board, layout_of(world, board)


def _read(path: Path, options: Options) -> tuple[str, BattleMap, Layout]:
    if not is_campaign(path):
        found = read_vtt(path, _square(options))
        warn(found.remarks)
        board = BattleMap(system="", owner=CAMPAIGN, width=found.width, height=found.height, square=found.square)
        return found.name, board, Layout(found.shapes)
    if "--square" in options:
        raise BadUsage(Text("--square only goes with a Universal VTT file."))
    with Store(path) as store:
        return _place(store.load()[0], path, options.get("--only"))


def describe_map(words: list[str], options: Options) -> None:
    ends = [_point(options, each) for each in ("--from", "--to")] if options.keys() & {"--from", "--to"} else []
    name, board, layout = _read(Path(words[0]), options)
    kinds = Counter(each.kind for each in layout.shapes)
    counts = {"rooms": sum(kinds[each] for each in FLOORS), "walls": sum(map(len, layout.walls.values()))}
    counts |= {"doors": kinds["door"], "windows": kinds["window"]}
    told: dict[str, Any] = {
        "name": name,
        "width": board.width,
        "height": board.height,
        "square": board.square,
        **counts,
    }
    lines = [_size(name, board.width, board.height), Text("Squares of {metres} m", metres=board.square)][
        : 1 + bool(board.square)
    ]
    lines.append(Text("Rooms: {rooms}, walls: {walls}, doors: {doors}, windows: {windows}").using(**counts))
    for x, y in ends:
        if not (0 <= x <= board.width and 0 <= y <= board.height):
            outside = Text("the point {point} is outside the map, which is {width} by {height} m", point=f"{x:g},{y:g}")
            raise file_error(Path(words[0]), outside.using(width=board.width, height=board.height))
    if ends:
        way, sight = layout.way(ends[0], ends[1], board.width, board.height), not layout.opaque.part(*ends)
        told |= {"distance": round(dist(*ends), 2), "sight": sight, "walk": way and round(way.metres, 2)}
        lines.append(Text("In a straight line: {metres} m", metres=told["distance"]))
        lines.append(Text("In sight of each other") if sight else Text("Not in sight of each other"))
        lines.append(Text("On foot: {metres} m", metres=told["walk"]) if way else Text("No way on foot"))
    if "--json" in options:
        write_json(told)
    else:
        write_lines(map(say, lines))
