import pytest

from paravent.resources import language
from paravent.rules.core import engine
from paravent.rules.core.binder import asking
from paravent.rules.core.play.chance import Chance
from paravent.rules.core.words.text import ENGLISH
from tests.play import Game, say


def party(*systems):
    game = Game()
    for number, system in enumerate(systems):
        game.do("character.create", system=system, name=f"Hero {number}", party=True)
    return game.world


def sent(world, words):
    action = asking.test_action(world, words, [language("fr")])
    assert action.why_not is None
    command = action.form(world, *action.args).filled()
    assert engine.run(world, command, Chance(1).decide).events
    return command


@pytest.mark.parametrize(
    ("system", "words", "expected"),
    [
        ("percentile", "Discrétion difficile", {"skill": "stealth", "difficulty": "hard"}),
        ("percentile", "extreme SPOT HIDDEN -1", {"skill": "spot_hidden", "difficulty": "extreme", "bonus": -1}),
        ("percentile", "TOC difficile", {"skill": "spot_hidden", "difficulty": "hard"}),
        ("percentile", "POU", {"skill": "power"}),
        ("pool", "Stealth 7", {"skill": "stealth", "threshold": 7}),
        ("step", "discretion (très difficile)", {"test": "stealth", "difficulty": 7}),
        ("scale", "Stealth, difficulty 13", {"ability": "stealth", "difficulty": 13}),
        ("budget", "Speed 12", {"characteristic": "speed", "target": 12}),
    ],
)
def test_a_test_opens_the_roll_for_all_in_the_system_s_terms(system, words, expected):
    assert expected.items() <= sent(party(system, system), words).args["tests"][system].items()


@pytest.mark.parametrize(
    ("system", "words", "expected"),
    [
        ("percentile", "Sanity 1/1D6", {"loss": "1/1D6", "characters": [1]}),
        ("percentile", "santé mentale (1d3/d10)", {"loss": "1d3/d10"}),
        ("pool", "Fear 3", {"violence": 3, "targets": [1]}),
        ("pool", "peur 5", {"violence": 5}),
    ],
)
def test_fear_and_sanity(system, words, expected):
    assert expected.items() <= sent(party(system), words).args.items()


def test_a_mixed_party_rolls_under_each_system_that_has_the_test():
    command = sent(party("pool", "budget", "percentile"), "Stealth")
    assert (list(command.args["tests"]), command.args["characters"]) == (["pool", "percentile"], [1, 3])


@pytest.mark.parametrize(
    ("words", "reason"),
    [("Stelth hard", "mean “Stealth”"), ("Stealth tricky", "“tricky”"), ("Sanity 1/1Dx", "“1Dx”"), ("", "Sanity")],
)
def test_an_unknown_test_says_what_would_do(words, reason):
    assert reason in say(asking.test_action(party("percentile"), words).why_not)


@pytest.mark.parametrize("system", ["pool", "percentile", "step", "scale", "budget"])
def test_every_completion_opens_its_own_test(system):
    world = party(system)
    for spoken in (ENGLISH, language("fr")):
        offered = asking.completions(world, spoken)
        assert len({repr(sent(world, words)) for words in offered}) == len(offered) > 3


def test_a_dice_budget_characteristic_goes_by_its_letters():
    assert sent(party("budget"), "VIT 16").args["tests"] == {"budget": {"characteristic": "speed", "target": 16}}
