"""Whatever an evening leads to can be forecast, in every system."""

from contextlib import suppress
from random import Random

import pytest

from paravent.desktop.forecast.wording import assumptions
from paravent.rules.core import engine
from paravent.rules.core.forecast.fights import Forecaster, scenario_of
from paravent.rules.core.forecast.tactics import PLANS, Field
from paravent.rules.core.forecast.variants import families, variants, varied
from paravent.rules.core.play.chance import Chance
from paravent.rules.core.play.commands import command
from paravent.rules.core.systems.registry import system as system_named
from paravent.rules.core.systems.registry import system_ids
from paravent.rules.core.words.errors import Refused
from paravent.testing.random_play import do, random_answer, random_command, skirmish
from tests.play import Game, say


@pytest.mark.parametrize("system", system_ids())
def test_an_encounter_that_is_not_running_has_its_variants(system):
    world, other = skirmish(system), skirmish(system).campaign.next_id
    do(world, command("encounter.create", system=system, name="Later"), Chance(0))
    do(world, command("encounter.add", encounter=other, character=3, copies=3), Chance(0))
    assert [len(family.members) for family in families(world, other)] == [3, 1, 1]
    do(world, command("encounter.pause", encounter=4), Chance(0))
    assert [len(family.members) for family in families(world, 4)] == [2, 1, 1]


@pytest.mark.parametrize("system", system_ids())
def test_random_play_leaves_fights_that_can_be_forecast_with_a_variant(system):
    world, random, played = skirmish(system), Random(100), 0
    for step in range(48):
        with suppress(Refused):
            chosen = random_command(world, random, system)
            world.apply(engine.run(world, chosen, lambda question: random_answer(question, random)).after)
        for each in world.listed("encounter") if step % 6 == 0 else ():
            if len({place.side for place in world.encounter(each.id).combatants}) == 2:
                scenario = scenario_of(world, each.id)
                variant = random.choice(list(variants(world, each.id, scenario.plans)))
                played += Forecaster(varied(scenario, variant.command, variant.plans)).play(1, [step]).fights
    assert played


def test_a_condition_without_an_end_is_among_the_assumptions():
    world = skirmish("scale")
    do(world, command("condition.add", encounter=4, combatants=[1], name="stunned"), Chance(0))
    assert "may last the whole fight: Stunned." in " ".join(map(say, assumptions(scenario_of(world, 4))))


def test_a_natural_weapon_that_cannot_be_used_does_not_stop_the_forecast():
    world = skirmish("percentile")
    for id in (5, 6):
        assert world.character(id).weapons
        for weapon in world.character(id).weapons:
            weapon.natural = weapon.jammed = True
    assert Forecaster(scenario_of(world, 4)).play(1, range(20)).fights == 20


def test_fists_can_beat_a_group():
    game = Game()
    mob = {"system": "pool", "name": "Mob", "party": False, "crowd": {"size": 2}, "values": {"strength": 1}}
    game.do("character.import", characters=[mob])
    fight = game.prepare(1, game.character("Tom", strength=6, agility=6))
    endings = Forecaster(scenario_of(game.world, fight)).play(1, range(10)).endings
    assert endings["party"] > 5 and endings["party"] + endings["foes"] == 10


@pytest.mark.parametrize("system", system_ids())
def test_whose_turn_it_is_agrees_with_the_order(system):
    world, random, rules = skirmish(system), Random(7), system_named(system).fight
    for _ in range(40):
        with suppress(Refused):
            chosen = random_command(world, random, system)
            world.apply(engine.run(world, chosen, lambda question: random_answer(question, random)).after)
        for each in world.listed("encounter", system):
            assert rules.whose_turn(world, each.id) == rules.turn(world, each.id).actor


@pytest.mark.parametrize("plan", PLANS)
def test_those_who_choose_together_take_the_targets_that_each_would(plan):
    fight = skirmish("budget").fight
    together, apart = (Field(fight, {"party": plan, "foes": plan}, lambda id: -id) for _ in range(2))
    assert together.targets(together.places) == {id: apart.target(id) for id in apart.places}
