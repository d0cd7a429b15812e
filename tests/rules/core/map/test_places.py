import pytest

from paravent.database.session import Session
from paravent.rules.core.binder.destinations import destination
from paravent.rules.core.binder.search import search
from paravent.rules.core.campaign import place_forms
from paravent.rules.core.forecast.fights import Forecaster, scenario_of
from paravent.rules.core.map.drawing import shape_at
from paravent.rules.core.paper.printouts import encounter_handout
from paravent.rules.core.play.commands import command
from paravent.rules.core.public.seen_map import true_map
from paravent.rules.core.public.view import public_map, public_view
from paravent.rules.core.state.plan import Explored
from paravent.rules.core.words.errors import Refused
from tests.maps import ANA, BOB, ENCOUNTER, Field, first_turn_commands
from tests.places import CELLAR, DOOR, HOUSE, SECRET_DOOR, House
from tests.play import documents, say


def test_the_party_sees_its_room_and_nothing_behind_a_shut_door():
    house = House()
    assert house.names == ["Ana"] and house.is_hidden()
    assert house.strokes("door") == [((8, 6), (8, 7))]
    assert house.strokes("wall") == [
        ((2, 2), (2, 8)),
        ((2, 2), (8, 2)),
        ((2, 8), (8, 8)),
        ((8, 2), (8, 6)),
        ((8, 7), (8, 8)),
    ]
    veil = house.seen.backdrop.veil
    assert not veil.covers(7.9, 7.9) and veil.covers(8.1, 6.5) and veil.covers(1.9, 4)
    with pytest.raises(Refused, match="cannot get there"):
        house.go(10.5, 6.5)


def test_exploring_fighting_round_a_corner_and_exploring_again():
    house = House().on_map("door", door=DOOR)
    assert house.lines == ["A door opens"] and house.names == ["Ana"]
    house.go(8.5, 6.5)
    assert house.names == ["Ana", "Bob"] and [say(each.label) for each in house.last.offers] == ["Start Yard"]
    house.go(7.5, 6.5)
    for each in (command("encounter.start", encounter=ENCOUNTER), *first_turn_commands("pool")):
        house.auto(each)
    assert (house.spot(), house.spot(BOB)) == ((7.5, 6.5), (10.5, 2.5))
    house.go(7.5, 4.5, free=True).go(9.5, 4.5)
    assert "Ana covers 3.7 m" in house.lines and "3.7 m round the walls, for 2 m" in house.reasons
    house.wound(BOB, health=99)
    house.do("encounter.end", encounter=ENCOUNTER)
    assert public_view(house.world).round is None
    assert [(each.x, each.face.out) for each in house.seen.tokens if not each.face.friendly] == [(10.5, True)]
    house.go(2.5, 2.5)
    backdrop = house.seen.backdrop
    assert (
        house.names == ["Ana"]
        and house.strokes("open")
        and backdrop.dim.covers(13, 3)
        and not backdrop.veil.covers(13, 3)
    )


def test_whoever_is_in_the_place_joins_a_fight_that_starts_there():
    house = House()
    house.do("place.prepare", place=HOUSE, system="pool")
    fight = house.world.listed("encounter")[-1].id
    house.do("encounter.add", encounter=fight, character=BOB, copies=2)
    house.auto(command("encounter.start", encounter=fight))
    assert [each.hidden for each in house.world.fight.combatants] == [True, True, False] and house.spot() == (4.5, 4.5)
    house.do("encounter.delete", encounter=fight)
    assert set(house.board.tokens) == {str(ANA), str(BOB)} and house.names == ["Ana"]


def test_foes_who_wait_are_forecast_and_printed_against_the_party():
    house = House()
    house.do("place.prepare", place=HOUSE, system="pool")
    fight = house.world.listed("encounter")[-1].id
    house.do("encounter.add", encounter=fight, character=BOB, copies=2)
    assert Forecaster(scenario_of(house.world, fight)).play(1, range(3)).fights == 3
    assert [each.handout.name for each in encounter_handout(house.world, fight).entrants if each.friendly] == ["Ana"]
    assert not house.world.encounter(fight).find(ANA)


def test_a_move_writes_neither_the_plan_nor_what_is_already_known():
    house = House().go(5.5, 5.5)
    assert set(house.last.after) == {house.board.id}
    house.on_map("door", door=DOOR).go(6.5, 6.5)
    assert house.board.plan not in house.last.after and isinstance(house.last.after[house.board.explored], Explored)


def test_a_drag_shows_what_would_be_seen_but_not_from_behind_a_wall():
    house = House()
    assert public_map(house.world, HOUSE, {ANA: (10.5, 5.5)}) == house.seen
    held = public_map(house.on_map("door", door=DOOR).world, HOUSE, {ANA: (10.5, 5.5)})
    assert [say(each.face.name) for each in held.tokens] == ["Ana", "Bob"] and house.names == ["Ana"]
    assert held.backdrop.plan == house.go(10.5, 5.5).seen.backdrop.plan


def test_a_secret_door_is_a_wall_until_it_is_revealed():
    house = House().go(12.5, 4.5, free=True)
    assert ((14, 2), (14, 8)) in house.strokes("wall")
    assert [each.id for each in true_map(house.world, HOUSE).backdrop.plan.strokes if each.kind == "secret"] == [
        SECRET_DOOR
    ]
    house.go(4.5, 4.5, free=True).on_map("reveal_door", door=SECRET_DOOR)
    assert ((14, 4), (14, 5)) in house.strokes("door")


def test_a_window_lets_sight_through_and_nobody():
    house = House()
    house.draw("window", (8, 3), (8, 4))
    assert house.names == ["Ana", "Bob"] and house.strokes("window") == [((8, 3), (8, 4))]
    with pytest.raises(Refused, match="cannot get there"):
        house.go(9.5, 3.5)


def test_fog_by_hand_overrules_sight_both_ways():
    house = House().on_map("fog", lift=True, shape="box", points=[(9, 1), (12, 4)])
    assert house.names == ["Ana", "Bob"] and not house.seen.backdrop.dim.covers(10, 3)
    house.on_map("fog", shape="box", points=[(0, 0), (3, 20)])
    assert house.seen.backdrop.veil.covers(2.5, 4) and ((2, 2), (2, 8)) not in house.strokes("wall")
    house.on_map("fog", by_sight=True)
    assert house.names == ["Ana"] and ((2, 2), (2, 8)) in house.strokes("wall")


def test_one_command_reveals_a_room_and_another_dims_it():
    house = House().on_map("reveal_room", x=12, y=5)
    assert house.names == ["Ana", "Bob"] and ((2, 2), (14, 2)) in house.strokes("wall")
    backdrop = house.on_map("reveal_room", x=9, y=3, shown=False).seen.backdrop
    assert house.names == ["Ana"] and backdrop.dim.covers(12, 5) and not backdrop.veil.covers(12, 5)
    assert house.on_map("forget").seen.backdrop.veil.covers(12, 5)


def test_the_range_of_sight_ends_the_view():
    house = House().on_map("set", sight=2).on_map("forget")
    assert house.seen.backdrop.veil.covers(7, 4.5) and not house.seen.backdrop.veil.covers(6.3, 4.5)
    assert house.strokes("wall") == []


def test_a_corridor_opens_at_its_ends_or_gets_doors_and_not_along_its_side():
    house = House()
    house.draw("room", (2, 12), (8, 16))
    house.draw("corridor", (4, 8), (5, 12))
    house.draw("corridor", (5, 8), (12, 9))
    walls = house.layout.opaque
    assert not walls.part((4.5, 5), (4.5, 14)) and not walls.part((4.5, 8.5), (11, 8.5))
    assert walls.part((10.5, 7), (10.5, 8.5)) and walls.part((4.5, 10), (6, 10))
    house.draw("corridor", (17, 7), (18, 12), doors=True)
    door = house.layout.shapes[-1]
    assert (door.kind, door.points) == ("door", [(17, 8), (18, 8)])
    assert not house.on_map("door", door=door.id).layout.opaque.part((17.5, 3), (17.5, 11))


def test_a_door_in_a_slanting_wall_opens_it():
    house = House()
    house.draw("wall", (21, 0), (30, 7))
    door = house.draw("door", (25.5, 3.6))
    assert house.layout.way((29, 1), (24, 8), 30, 20) is None
    assert house.on_map("door", door=door).layout.way((29, 1), (24, 8), 30, 20)


def test_shapes_are_found_moved_and_erased_with_their_own_openings():
    house = House()
    window = house.draw("window", (20, 4.5))
    assert [shape_at(house.world, house.board, at).id for at in ((19.9, 4.5), (17, 5))] == [window, CELLAR]
    house.on_map("shift", shapes=[CELLAR], across=2)
    assert house.layout.shapes[-1].points == [(22, 4), (22, 5)]
    house.on_map("erase", shapes=[CELLAR])
    assert [each.id for each in house.layout.shapes] == [1, 2, DOOR, SECRET_DOOR]


def test_labels_and_pins_show_once_seen_unless_they_are_the_gms():
    house = House()
    for kind, at, secret in (("label", (3, 3), False), ("pin", (4, 3), True), ("label", (8.02, 3), False)):
        house.auto(place_forms.new_mark(house.world, HOUSE, kind, at).filled().using(text=f"At {at[0]}", secret=secret))
    assert [(each.text, each.id) for each in house.seen.backdrop.plan.marks] == [("At 3", 0)]


def test_smoke_hides_until_its_time_is_up():
    house = House().go(13.5, 7.5, free=True)
    form = place_forms.new_area(house.world, HOUSE, "circle", [(11.5, 4.5), (13, 4.5)])
    house.auto(form.filled().using(label="Smoke", minutes=5, opaque=True))
    assert house.names == ["Ana"] and [each.label for each in house.seen.backdrop.plan.areas] == ["Smoke"]
    house.do("clock.advance", minutes=5)
    assert house.lines[-2:] == ["Smoke is gone from the map", "In sight: Bob"] and not house.board.areas


@pytest.mark.parametrize(
    ("verb", "args", "cause"),
    [
        ("draw", {"kind": "room", "points": [(1, 1), (1, 5)]}, "3 different points"),
        ("draw", {"kind": "door", "points": [(25, 15)]}, "no wall there"),
        ("draw", {"kind": "wall", "points": []}, "2 different points"),
        ("draw", {"kind": "label", "points": [(1, 1)]}, "needs some words"),
        ("door", {"door": 1}, "cannot be done"),
        ("erase", {"shapes": [99]}, "no shape number 99"),
        ("shift", {"shapes": [1], "across": -5}, "past the edge"),
        ("area", {"label": "Fire", "points": [(1, 1), (2, 2)], "rounds": 2}, "No fight"),
        ("set", {"sight": -1}, "range of sight"),
    ],
)
def test_what_cannot_be_drawn_says_why(verb, args, cause):
    with pytest.raises(Refused, match=cause):
        House().on_map(verb, **args)


def test_a_place_is_linked_found_renamed_and_deleted():
    house = House()
    house.do("page.create", name="Plot", text="See [[house]].")
    assert destination(house.world, "House")[::2][:2] == ("place", HOUSE)
    assert ("place", "House") in [(each.kind, each.name) for each in search(house.world, "hous")]
    house.do("place.rename", place=HOUSE, name="Mill")
    assert house.world.find(house.world.listed("page")[0].id).text == "See [[Mill]]."
    house.do("place.delete", place=HOUSE)
    assert house.seen is None and house.world.encounter(ENCOUNTER).map is None and not house.is_hidden()
    assert not [each for each in house.world.summaries().values() if each.kind in ("place", "register")]


def test_a_place_is_there_after_a_restart_and_each_step_undoes(tmp_path):
    house = House()
    with Session(house.save(tmp_path / "house.paravent")) as session:
        assert public_view(session.world).map == house.seen
        before = documents(session.world)
        session.run(command("map.door", encounter=HOUSE, door=DOOR))
        session.run(command("map.move", encounter=HOUSE, places=[[ANA, 9.5, 6.5]]))
        session.undo()
        session.undo()
        assert documents(session.world) == before and public_view(session.world).map == house.seen


def test_rescaling_takes_the_plan_along():
    house = House().on_map("scale", measured=1, metres=2)
    assert house.strokes("door") == [((16, 12), (16, 14))] and house.names == ["Ana"]


def test_an_encounters_map_is_shown_before_initiative_and_copied_with_its_walls():
    field = Field("pool")
    field.do("encounter.end", encounter=ENCOUNTER)
    assert public_view(field.world).map is None
    field.on_map("draw", kind="wall", points=[(15, 0), (15, 50)]).on_map("set", shown=True)
    assert [say(each.face.name) for each in public_view(field.world).map.tokens] == ["Ana"]
    field.do("encounter.duplicate", encounter=ENCOUNTER)
    copy = true_map(field.world, field.world.listed("encounter")[-1].id)
    assert copy.backdrop.plan == true_map(field.world, ENCOUNTER).backdrop.plan
    field.on_map("set", shown=False)
    assert public_view(field.world).map is None


def test_those_who_explore_are_not_called_combatants():
    house = House()
    for name in ("Tom", "Eve", "Zoe"):
        house.character(name)
    house.do("place.enter", place=HOUSE, x=4.5, y=4.5)
    house.on_map("move", places=[[each.id, 3.5, 2.5 + at] for at, each in enumerate(house.world.party())])
    assert say(house.last.title) == "Move 4 characters on the map"
