"""Lasting areas: smoke, fire or a spell that stays on a map for some rounds, or for some time."""

from dataclasses import replace
from math import atan2, cos, dist, pi, sin
from typing import Literal

from paravent.rules.core.campaign.condition_rules import Count
from paravent.rules.core.campaign.names import required_name
from paravent.rules.core.effects.targets import check_effects, targets_for
from paravent.rules.core.effects.wording import span_text
from paravent.rules.core.geometry.lines import HAIR, Point, surface
from paravent.rules.core.map.drawing import corners
from paravent.rules.core.map.sites import edit_map, fight_on
from paravent.rules.core.map.tokens import regroup
from paravent.rules.core.play.commands import rule, sequel
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.battle_map import BattleMap, current_map
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.items import ON_SCORE, Effect
from paravent.rules.core.state.plan import Area
from paravent.rules.core.state.world import State
from paravent.rules.core.words.clock import DAY, HOUR
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Label, Text

AreaShape = Literal["circle", "cone", "box", "outline"]
MOST_AREAS, MOST_AREA_POINTS = 100, 100
_SIDES = 32
_ENDS = Text("{label} is gone from the map")


def area_outline(shape: AreaShape, points: list[Point]) -> list[Point]:
    """A circle goes from its centre to its edge, a cone of 60° from its tip to its far side, a box between corners."""
    if len(points) > MOST_AREA_POINTS or (shape != "outline" and len(points) != 2):
        raise Refused(Text("An area takes two points, or an outline of {most} at most.", most=MOST_AREA_POINTS))
    if shape in ("outline", "box"):
        return corners(*points) if shape == "box" else points
    (x, y), (far_x, far_y), radius = *points, dist(*points)
    ahead = atan2(far_y - y, far_x - x)
    angles = [ahead + (pi / 24 * step if shape == "cone" else 2 * pi * step / _SIDES) for step in range(-4, _SIDES - 4)]
    rim = [(x + radius * cos(angle), y + radius * sin(angle)) for angle in angles]
    return [(x, y), *rim[:9]] if shape == "cone" else rim


def area_duration(state: State, area: Area) -> Label:
    if area.last_round is not None:
        return Text("Until the end of round {round}", round=area.last_round)
    if area.until is not None:
        return Text("{time} left", time=span_text(area.until - state.campaign.minutes))
    return Text("Until removed")


@rule("map.area")
def add_area(
    table: Table,
    encounter: Id,
    label: str,
    points: list[tuple[float, float]],
    shape: AreaShape = "circle",
    rounds: Count = 0,
    days: Count = 0,
    hours: Count = 0,
    minutes: Count = 0,
    opaque: bool = False,
    secret: bool = False,
    effects: list[Effect] | None = None,
    replaces: int = 0,
) -> None:
    """`rounds` counts the current one. With no duration it stays until it is removed."""
    board = edit_map(table, encounter)
    number, outline = replaces or 1 + max((each.id for each in board.areas), default=0), area_outline(shape, points)
    if replaces:
        board.areas.remove(_take(table, encounter, replaces)[1])
    if surface(outline) < HAIR:
        raise Refused(Text("This outline encloses nothing."))
    if len(board.areas) >= MOST_AREAS:
        raise Refused(Text("A map holds {most} areas at most.", most=MOST_AREAS))
    if opaque and secret:
        raise Refused(Text("An area that blocks sight cannot be secret."))
    area = Area(id=number, label=required_name(label), outline=outline, opaque=opaque, secret=secret)
    area.effects = effects or []
    check_effects(area.effects, targets_for(table, table.campaign))
    if any(each.on.startswith(ON_SCORE) for each in area.effects):
        raise Refused(Text("An area cannot change a score: give a condition instead."))
    time, fight = days * DAY + hours * HOUR + minutes, fight_on(table, board)
    if rounds and time:
        raise Refused(Text("Give its duration in rounds or in time, not both."))
    if rounds and not fight:
        raise Refused(Text("No fight is running."))
    if rounds and fight:
        area.fight, area.last_round = fight.id, max(fight.round, 1) + rounds - 1
    area.until = table.campaign.minutes + time if time else None
    board.areas.append(area)
    table.title = Text("On the map: {label}", label=area.label)
    table.note(table.title, Text("{cost}", cost=area_duration(table, area)))
    regroup(table, encounter, ())


def area_of(board: BattleMap, number: int) -> Area:
    if (found := next((each for each in board.areas if each.id == number), None)) is None:
        raise Refused(Text("The map has no area number {number}.", number=number))
    return found


def _take(table: Table, encounter: Id, area: int) -> tuple[BattleMap, Area]:
    board = edit_map(table, encounter)
    return board, area_of(board, area)


@rule("map.shift_area")
def shift_area(table: Table, encounter: Id, area: int, across: float = 0.0, down: float = 0.0) -> None:
    board, found = _take(table, encounter, area)
    table.title = Text("Move {names} on the map", names=found.label)
    board.areas[board.areas.index(found)] = replace(found, outline=[(x + across, y + down) for x, y in found.outline])
    regroup(table, encounter, ())


@rule("map.end_area")
def end_area(table: Table, encounter: Id, area: int) -> None:
    board, found = _take(table, encounter, area)
    table.title = Text("Remove {names}", names=found.label)
    board.areas.remove(found)
    table.note(_ENDS.using(label=found.label))
    regroup(table, encounter, ())


@sequel
def clear_what_is_over(table: Table, before: State) -> None:
    """On other maps such areas already count for nothing, and go when the party comes back."""
    for found in filter(None, (current_map(before), current_map(table))):
        board = table.sound(found.id) if found.areas else None
        if isinstance(board, BattleMap) and (over := [each for each in board.areas if each.is_over(table)]):
            table.edit(board.id, BattleMap).areas = [each for each in board.areas if each not in over]
            for each in over:
                table.note(_ENDS.using(label=each.label))
            regroup(table, board.owner, ())
