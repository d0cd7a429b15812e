"""Two places that differ only by what the party has not seen give players the very same screen and printout."""

from contextlib import suppress
from random import Random

import pytest

from paravent.printing.maps.book import MapBook
from paravent.resources import language
from paravent.rules.core.effects.targets import COMMON_TARGETS
from paravent.rules.core.paper.printouts import handout
from paravent.rules.core.play.commands import command
from paravent.rules.core.public.view import public_map, public_view
from paravent.rules.core.systems.registry import system_ids
from paravent.rules.core.words.errors import Refused
from tests.maps import ANA, BOB, ENCOUNTER
from tests.places import HOUSE, House


def hide_things(house, random):
    """Beyond the kitchen's far wall, and round the outside of the house."""

    def beyond():
        return round(random.uniform(14.03, 19.9), 2), round(random.uniform(2, 8), 2)

    house.draw("door", (2, random.uniform(3, 7)), secret=True)
    house.draw("room", (2, 8), (random.randint(4, 12), 12))
    house.draw("corridor", (random.randint(3, 6), 1), (12, 2))
    house.draw("wall", (14, random.randint(3, 7)), beyond(), beyond())
    house.draw("low", beyond(), beyond())
    house.draw("window", (20, 5))
    house.draw("label", (14.03, 5), text="Vault")
    house.draw("pin", beyond(), text="Chest")
    house.draw("pin", (5, 5), text="Trap", secret=True)
    house.on_map("area", label="Gas", shape="box", points=[(15, 3), (17, 6)], opaque=True)
    house.on_map("area", label="Curse", points=[(5, 5), (7, 5)], secret=True)
    house.do("encounter.add", encounter=ENCOUNTER, character=BOB, copies=2, hidden=True)
    house.do("place.prepare", place=HOUSE, system=house.name)
    house.do("encounter.add", encounter=house.world.listed("encounter")[-1].id, character=ANA, copies=3, side="foes")


def printed(house):
    book = MapBook(house.seen, "", language("fr"))
    list(book.add(None))
    return book.finish()


@pytest.mark.parametrize(("seed", "name"), list(enumerate(system_ids())))
def test_what_is_unseen_leaves_no_trace(seed, name):
    random, plain, rich = Random(seed), House(name, cellar=False), House(name)
    hide_things(rich, random)
    for step in range(12):
        point = round(random.uniform(2.1, 13.9), 2), round(random.uniform(2.1, 7.9), 2)
        assert public_map(plain.world, HOUSE, {ANA: point}) == public_map(rich.world, HOUSE, {ANA: point})
        for house in (plain, rich):
            with suppress(Refused):
                house.on_map("door", door=house.door) if step % 5 == 1 else house.go(*point, free=step > 8)
            if step == 8:
                house.auto(command("encounter.start", encounter=ENCOUNTER))
        assert plain.seen == rich.seen and (step >= 8 or public_view(plain.world) == public_view(rich.world))
    assert printed(plain) == printed(rich) and len(plain.strokes("wall")) > 5


@pytest.mark.parametrize("name", system_ids())
def test_a_secret_area_changes_no_figure_that_players_see(name):
    house, effects = House(name), [{"on": each, "amount": 2} for each in COMMON_TARGETS]
    for step in (command("clock.advance"), command("encounter.start", encounter=ENCOUNTER)):
        house.auto(step)
        before = public_view(house.world), handout(house.world, ANA)
        house.on_map("area", label="Curse", points=[(5, 5), (7, 5)], secret=True, effects=effects)
        assert (public_view(house.world), handout(house.world, ANA)) == before


def test_a_door_worked_out_of_sight_stays_as_it_was_last_seen():
    house = House()
    far = house.draw("door", (10.5, 8))
    before = house.go(12.5, 6.5, free=True).go(4.5, 4.5, free=True).seen
    for door in (far, 5):
        assert house.on_map("door", door=door).seen == before


def test_a_plan_that_cannot_be_read_hides_everything():
    house = House()
    house.world.apply({house.board.plan: None})
    assert house.seen.backdrop.veil.revealed() is None and not house.seen.tokens
