from functools import partial

import pytest

from paravent.rules.core.campaign.bestiary import Bestiary
from paravent.rules.core.odds.foresight import foresight
from paravent.rules.core.play.commands import command
from paravent.rules.core.play.questions import Answer
from paravent.rules.core.state.records import plain
from paravent.rules.core.state.world import World
from paravent.rules.core.systems.parts import part
from paravent.rules.core.systems.registry import system
from paravent.rules.scale.model.fighter import Fighter
from paravent.rules.scale.rolls.trials import quick_roll
from tests.odds import assert_even, assert_exact, assert_forecast_is_ordinary_play, playing
from tests.play import Game, say

SCALE = system("scale")


def facing(*sheets):
    """Every other one is of the party."""
    game = Game()
    named = [{"system": "scale", "name": f"N{at}", **each, "party": at % 2 == 0} for at, each in enumerate(sheets)]
    game.do("character.import", characters=named)
    game.encounter = game.world.campaign.next_id
    game.do("encounter.create", system="scale", name="Fight", with_party=False)
    for id in range(1, len(sheets) + 1):
        game.add(id)
    return game


def succeeded(table, _):
    return ["success"] * (say(table.events[-1].result) == "Success")


@pytest.mark.parametrize(("score", "difficulty"), [("3+", 9), ("4", 9), ("2", 15), ("8", 6), ("-1", 0)])
def test_a_bare_test(score, difficulty):
    play = partial(quick_roll, score=score, difficulty=difficulty)
    assert_exact(World(), play, lambda _, found: ["success"] * found["success"])


@pytest.mark.parametrize("answers", [[], [Answer(faces=[4])]])
def test_an_opposed_test_before_and_between_its_dice(answers):
    game = facing({"values": {"strength": 5}}, {})
    play = playing(command("scale.test", character=1, ability="strength", rival=2))
    assert_exact(game.world, play, succeeded, answers)


@pytest.mark.parametrize(("left", "invulnerability"), [(31, 0), (9, 3), (1, 0), (-2, 0), (14, 0)])
def test_an_attack_down_to_its_effect(left, invulnerability):
    armed = {"values": {"melee": 6}, "weapons": [{"name": "sword", "bonus": 4}]}
    game = facing(armed, {"values": {"invulnerability": invulnerability}})
    game.start("9", "1")
    game.do("scale.set_energy", character=2, domain="physical", value=left)

    def effect(table, _):
        victim, lines = Fighter.seen(table, 2), " ".join(say(event.text) for event in table.events)
        if "Miss" in [say(event.result or "") for event in table.events]:
            return ["miss"]
        seen = {"ignored": "shrugs" in lines, "dead": victim.is_dead, "unconscious": victim.is_out}
        seen |= {"stunned": "stunned" in lines, "hurt": True}
        return ["hit", next(id for id, happened in seen.items() if happened)]

    assert_exact(game.world, playing(command("scale.attack", actor=1, target=2, weapon="sword")), effect)


def test_recovery():
    game = facing({"values": {"endurance": 4}})
    game.do("scale.damage", targets=[1], amount=8)
    play = playing(command("scale.recover", character=1, domain="physical"))
    assert_exact(game.world, play, lambda table, _: ["success"] * (table.character(1).physical.lost < 8))


def test_a_purchase_shows_what_it_adds():
    game = facing({"experience": 20})
    outlook = foresight(game.world, command("scale.buy", character=1, key="stealth")).outlook
    assert (outlook.rather[0].chance, outlook.shares[0].chance) == (0.4, 0.5)
    details = [say(row.detail) for block in SCALE.learning_details(game.world, 1) for row in block.rows]
    assert "40\u00a0% → 50\u00a0%" in details


def test_a_forecast_of_the_bestiary_plays_the_same_rules():
    bestiary = part(SCALE, Bestiary)
    game = facing(*(plain(bestiary.character(entry)) for entry in bestiary.listed("foe")))
    assert_forecast_is_ordinary_play(game.world, game.encounter, fights=2)


def test_identical_sides_win_equally_often():
    game = facing(*[{"values": {"melee": 5}, "weapons": [{"name": "sword", "bonus": 4}]}] * 4)
    assert_even(game.world, game.encounter)
