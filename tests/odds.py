"""Checks of odds against the rules themselves, and of forecasts against ordinary play."""

from collections import Counter
from itertools import combinations_with_replacement
from math import factorial, prod, sqrt

import pytest

from paravent.rules.core.chance import QuickChance
from paravent.rules.core.commands import checked_arguments
from paravent.rules.core.engine import find_rule
from paravent.rules.core.enumeration import enumerate_outcomes, every_face
from paravent.rules.core.forecast import Forecaster, Sandbox, chance_for, fight_out, scenario_of
from paravent.rules.core.foresight import foresight_of
from paravent.rules.core.questions import Answer
from paravent.rules.core.records import plain
from paravent.rules.core.table import Table
from paravent.rules.core.world import World


def playing(command):
    function = find_rule(command.name)
    return lambda table: function(table, **checked_arguments(function, command.args))


def any_order(question):
    """Every throw of like dice once, whatever its order: for rules that do not tell one die from another."""
    if len(set(question.roll)) != 1:
        return every_face(question)
    count, sides = len(question.roll), question.roll[0]
    return [
        (Answer(faces=list(faces)), factorial(count) / prod(map(factorial, Counter(faces).values())) / sides**count)
        for faces in combinations_with_replacement(range(1, sides + 1), count)
    ]


def foreseen(state, play, answers=()):
    outlook = foresight_of(state, play, answers=answers).outlook
    assert not outlook.spread or sum(share.chance for share in outlook.spread) == pytest.approx(1, abs=1e-12)
    return {share.id: share.chance for share in (*outlook.shares, *outlook.spread)}


def assert_exact(state, play, happened, answers=(), faces=every_face, ignoring=()):
    """`happened(table, what play returned)` gives the ids of the shares that came true."""
    outcomes = enumerate_outcomes(state, lambda table: frozenset(happened(table, play(table))), answers, faces)
    odds = foreseen(state, play, answers)
    assert set().union(*outcomes) <= set(odds)
    for id in odds.keys() - set(ignoring):
        counted = sum(chance for ids, chance in outcomes.items() if id in ids)
        assert odds[id] == pytest.approx(counted, abs=1e-12), id


def assert_agrees_with_play(state, play, happened, plays=1500, ignoring=()):
    """Within four standard deviations, for a case too large to enumerate."""
    chance, seen = QuickChance(7), Counter()
    for _ in range(plays):
        table = Table(state, chance.decide)
        seen.update(set(happened(table, play(table))))
    for id, odds in foreseen(state, play).items():
        if id not in ignoring:
            assert abs(seen[id] - plays * odds) <= 4 * sqrt(abs(plays * odds * (1 - odds))) + 1, id


def assert_forecast_is_ordinary_play(state, encounter, fights=8):
    """With the same dice, the unwatched table leaves every sheet as one that asks and logs does."""
    for plans in (("weakest", "spread"), ("spread", "weakest")):
        scenario = scenario_of(state, encounter, *plans)
        world, steady = World(scenario.entities), {}
        for number in range(fights):
            chance, same = chance_for(1, number), chance_for(1, number)
            quick, watched = Sandbox(world, chance, steady), Table(world, same.decide, Sandbox.COMMAND)
            assert fight_out(quick, scenario, chance) == fight_out(watched, scenario, same)
            assert chance.thrown == same.thrown
            for id in (encounter, *(place.id for place in world.encounter(encounter).combatants)):
                assert plain(quick.find(id)) == plain(watched.find(id))


def assert_even(state, encounter, fights=300):
    endings = Forecaster(scenario_of(state, encounter)).play(1, range(fights)).endings
    decided = endings["party"] + endings["foes"]
    assert decided > fights / 2
    assert abs(endings["party"] - endings["foes"]) <= 3.5 * sqrt(decided)
