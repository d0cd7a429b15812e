"""The forms of places, of their plans and of lasting areas."""

from collections.abc import Sequence
from typing import Literal

from paravent.rules.core.campaign.area_rules import AreaShape, area_of
from paravent.rules.core.campaign.map_forms import APPLY
from paravent.rules.core.effects.targets import effects_field
from paravent.rules.core.geometry.lines import Point
from paravent.rules.core.map.drawing import SHAPE_NAMES, shape_name, shape_of
from paravent.rules.core.map.sites import encounters_on, fight_on, required_map
from paravent.rules.core.play.commands import command
from paravent.rules.core.play.forms import Choice, Field, Form, choices
from paravent.rules.core.state.battle_map import layout_of
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.items import ON_SCORE
from paravent.rules.core.state.plan import ShapeKind
from paravent.rules.core.state.records import plain
from paravent.rules.core.state.world import State
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Text

_ADD = Text("Add")
_AREA_SHAPES = {"circle": Text("Circle"), "cone": Text("Cone"), "box": Text("Box##area")}
_SECRET = Field("secret", Text("For the GM only"), "flag", False)


def set_encounter(state: State, place: Id, at: Point) -> Form:
    known = choices((each.id, each.name) for each in state.listed("encounter") if each.status != "ended")
    field = Field("encounter", Text("Encounter"), "choice", known[-1].value if known else None, known)
    run = command("place.set_encounter", place=place, x=at[0], y=at[1])
    return Form(Text("Set an encounter here"), run, (field,), APPLY)


def add_foes(state: State, place: Id, system: str, at: Point, templates: Sequence[Choice] = ()) -> Form:
    """By default they join the running fight, or those who wait within sight of that point."""
    board = required_map(state, place)
    offered = (
        *choices((each.id, each.name) for each in state.listed("character", system) if not each.party),
        *templates,
    )
    if not offered:
        raise Refused(Text("There is nobody left to add: create a character first."))
    here = [each for each in encounters_on(state, board) if each.status != "ended" and each.system == system]
    walls, fight = layout_of(state, board).opaque, fight_on(state, board)
    foes = ((each, board.token(one.id)) for each in here for one in each.combatants if one.side == "foes")
    usual = fight or next((each for each, token in foes if token and not walls.part(at, token.standing)), None)
    known = choices([(0, Text("A new encounter")), *((each.id, each.name) for each in here)])
    fields = (
        Field("character", Text("Who"), "choice", offered[0].value, offered),
        Field("copies", Text("How many"), "number", 1, half=True),
        *[Field("encounter", Text("Encounter"), "choice", usual.id if usual in here and usual else 0, known)]
        * bool(here),
    )
    run = command("place.add_foes", place=place, system=system, x=at[0], y=at[1])
    return Form(Text("Set foes waiting"), run, fields, _ADD)


def _mark_fields(state: State, kind: ShapeKind, text: str, secret: bool, page: Id | None) -> tuple[Field, ...]:
    is_mark = kind in ("label", "pin")
    pages = choices([(0, Text("No page")), *((each.id, each.name) for each in state.listed("page"))])
    return (
        *[Field("text", Text("Words##plan") if is_mark else Text("Name"), "text", text, public=is_mark)]
        * (kind != "door"),
        *[Field("page", Text("Opens the page"), "choice", page or 0, pages)] * (kind == "pin"),
        *[_SECRET._replace(value=secret)] * (is_mark or kind == "door"),
    )


def new_mark(state: State, encounter: Id, kind: Literal["label", "pin"], at: Point) -> Form:
    run = command("map.draw", encounter=encounter, kind=kind, points=[list(at)])
    return Form(SHAPE_NAMES[kind], run, _mark_fields(state, kind, "", kind == "pin", None), _ADD, "text")


def edit_shape(state: State, encounter: Id, shape: int) -> Form:
    found = shape_of(state, encounter, shape)
    fields = _mark_fields(state, found.kind, found.text, found.secret, found.page)
    return Form(shape_name(found), command("map.edit_shape", encounter=encounter, shape=shape), fields, APPLY)


def new_area(state: State, encounter: Id, shape: AreaShape, points: Sequence[Point]) -> Form:
    """It lasts rounds in a fight, and time outside one."""
    effects, hint = effects_field(state, state.campaign), Text("No limit")
    rounds = [Field("rounds", Text("Rounds##area"), "number", hint=hint, half=True)]
    fields = (
        Field("label", Text("Name"), "text", "", hint=Text("Smoke, fire, a spell"), public=True),
        *[Field("shape", Text("Shape##area"), "choice", shape, choices(_AREA_SHAPES))] * (shape != "outline"),
        *(rounds if fight_on(state, required_map(state, encounter)) else ()),
        Field("minutes", Text("Minutes##area"), "number", hint=hint, half=True),
        Field("opaque", Text("Blocks sight"), "flag", False),
        _SECRET._replace(advanced=True),
        effects._replace(choices=tuple(each for each in effects.choices if not each.value.startswith(ON_SCORE))),
    )
    run = command("map.area", encounter=encounter, shape=shape, points=[list(each) for each in points])
    return Form(Text("Lasting area"), run, fields, _ADD, "label")


def edit_area(state: State, encounter: Id, area: int) -> Form:
    """Its duration is what is left."""
    found = area_of(required_map(state, encounter), area)
    form = new_area(state, encounter, "outline", found.outline)
    rounds = found.last_round - max(state.fight.round, 1) + 1 if found.last_round and state.fight else None
    minutes = found.until - state.campaign.minutes if found.until else None
    held = {"label": found.label, "opaque": found.opaque, "secret": found.secret, "effects": plain(found.effects)}
    held |= {"rounds": rounds, "minutes": minutes}
    fields = [each._replace(value=held[each.name]) for each in form.fields]
    return form._replace(command=form.command.using(replaces=area), fields=tuple(fields), submit=APPLY)
