"""Named actions, contests where each side has its own roll, resistance and fear."""

import pytest

from paravent.rules.core.binder import asking
from paravent.rules.core.odds.foresight import foresight
from paravent.rules.core.party.members import Party
from paravent.rules.core.play.commands import command
from paravent.rules.core.public.view import public_view
from paravent.rules.core.systems.parts import part
from paravent.rules.core.words.errors import Refused
from paravent.rules.pool.fight.fear import board_fear_form
from paravent.rules.pool.model.named_actions import ACTIONS
from paravent.rules.pool.model.skills import SKILLS
from paravent.rules.pool.views.trial_form import trial_form
from tests.odds import assert_exact, playing
from tests.play import POOL, Game, offered, say, submitted
from tests.rules.pool.rolls.test_odds import by_kind

TOM, ADA, BOB, EVE = 1, 2, 3, 4


@pytest.fixture
def game():
    game = Game()
    game.character("Tom", charisma=5, intuition=4)
    game.character("Ada", willpower=6, logic=1, charisma=1)
    game.foe("Bob")
    game.foe("Eve")
    return game


def test_every_named_action_has_known_skills_and_a_known_answer():
    for each in ACTIONS.values():
        assert {each.skill, each.other_skill} <= {*SKILLS, ""} and each.met_by in {*ACTIONS, ""}


@pytest.mark.parametrize(
    ("how", "dice"),
    [
        ({"action": "seduce"}, [9, 12]),
        ({"action": "fast_talk"}, [9, 12]),
        ({"action": "command"}, [10, 7]),
        ({"action": "seduce", "opponent_action": "resist_threat", "opponent_modifier": -2}, [9, 5]),
        ({"action": "seduce", "opponent_skill": "observe"}, [9, 6]),
        ({"skill": "influence"}, [9, 4]),
        ({"skill": "influence", "opponent_first": "willpower", "opponent_second": "logic"}, [9, 7]),
        ({"first": "charisma", "second": "strength", "opponent_first": "willpower"}, [8, 9]),
    ],
)
def test_each_side_rolls_its_own_pair(game, how, dice):
    game.do("pool.test", "=3", "=1", character=TOM, opponent=ADA, **how)
    assert game.thrown == dice
    assert [question.who for question in game.asked] == [TOM, ADA]


def test_fast_talk_is_not_resisted_as_a_seduction(game):
    game.do("pool.test", "=3", "=1", character=TOM, opponent=ADA, action="fast_talk")
    told = " ".join(say(words) for event in game.last.events for words in (event.text, *event.reasons)).lower()
    assert "resist fast talk" in told and "seduction" not in told


def test_an_action_takes_the_better_of_its_two_skills(game):
    game.do("pool.set_skill", character=TOM, name="strategy")
    game.do("pool.test", "=2", character=TOM, action="chess")
    assert (game.thrown, say(game.last.title)) == ([6], "Tom: Play chess")


def test_a_misspelt_action_is_refused(game):
    with pytest.raises(Refused, match="seduce"):
        game.do("pool.test", character=TOM, action="seduec")


def test_the_form_of_influence_proposes_willpower_to_the_opponent(game):
    form = trial_form(game.world, TOM, "influence")
    order = submitted(form, lambda field, value: ADA if field.name == "opponent" else value)
    game.do(order.name, "=3", "=1", **order.args)
    assert "Against Ada: resist seduction, 12 dice" in game.reasons


def test_teams_add_up_their_hits_against_each_other(game):
    how = {"character": TOM, "skill": "might", "helpers": [ADA], "opponent": BOB}
    game.do("pool.test", "=2", "=2", "=3", **how)
    assert (game.thrown, game.lines[-1]) == ([4, 4, 6], "Tom, Ada: success")
    game.do("pool.test", "=2", "0!", "=2", "=1", opponent_helpers=[EVE], **how)
    assert (game.thrown, game.lines[-1]) == ([4, 4, 4, 4], "Tom, Ada: critical failure")
    game.do("pool.test", "=1", "=1", "=2", "=3", "=1", **how)
    assert "Tie broken: margin 0" in game.reasons


def test_a_team_s_odds_are_exact(game):
    order = command("pool.test", character=TOM, skill="might", helpers=[ADA], modifier=-2, against=0)

    def won(table, _):
        lines = [say(each.text) for each in table.events]
        spoilt = any("complication" in say(each.result) for each in table.events if each.result)
        return ["success", "wins"] * ("success" in lines[-1]) + ["complication"] * spoilt

    assert_exact(game.world, playing(order), won, faces=by_kind)


def test_a_test_out_of_reach_says_why(game):
    order = command("pool.test", character=ADA, action="command", threshold=4)
    outlook = foresight(game.world, order).outlook
    assert (outlook.shares[0].chance, say(outlook.why)) == (0, "It takes 4 hits, and these dice give 2 at most.")


def test_each_resistance_is_rolled_from_the_sheet(game):
    actions = [each for each in offered(POOL.sheet(game.world, ADA)) if getattr(each, "form", None)]
    orders = [each.form(game.world, *each.args).filled() for each in actions if each.form.__name__ == "resistance_form"]
    for order, dice in zip(orders, (6, 9, 12), strict=True):
        game.do(order.name, "=2", **order.args)
        assert (game.thrown, game.wounds(ADA)) == ([dice], [])


def test_a_resistance_against_a_violence_wounds(game):
    game.do("pool.resist", "=1", character=TOM, damage="stun", violence=3, modifier=-2)
    assert (game.thrown, game.wounds(TOM)) == ([4], [("consciousness", 2)])


def test_fear_shows_everybody_s_roll_and_spares_the_unconscious(game):
    game.wound(BOB, consciousness=6)
    game.do("pool.fear", "=1", "=5", targets=[TOM, ADA, BOB], violence=5, modifier=-1)
    assert (game.thrown, game.wounds(TOM), game.wounds(ADA)) == ([5, 11], [("mind", 4)], [])
    assert [say(each.name) for each in public_view(game.world).results] == ["Tom", "Ada"]


def test_a_secret_fear_shows_nothing(game):
    game.do("pool.fear", "=1", "=5", targets=[TOM, ADA], violence=5, secret=True)
    assert not any(event.public for event in game.last.events) and not public_view(game.world).results


@pytest.mark.parametrize(
    ("asked", "dice"),
    [
        ({"skill": "observe", "first": "willpower", "second": "charisma"}, [8, 7]),
        ({"skill": "score:willpower"}, [6, 12]),
        ({"skill": "score:willpower", "second": "logic"}, [6, 7]),
        ({"skill": "action:fast_talk"}, [9, 4]),
    ],
)
def test_a_roll_for_all_takes_a_pair_or_an_action(game, asked, dice):
    game.do("party.roll", "=2", "=1", tests={"pool": asked})
    assert game.thrown == dice


def test_a_page_may_ask_for_two_attributes(game):
    action = asking.test_action(game.world, "Willpower + Logic hard")
    game.do("party.roll", "=2", "=1", **action.form(game.world, *action.args).filled().args)
    assert (game.thrown, "Threshold 4" in game.reasons) == ([6, 7], True)


def test_every_named_action_opens_filled_in(game):
    for action, named in zip(part(POOL, Party).named_tests(game.world, TOM), ACTIONS.values(), strict=True):
        args = action.form(game.world, *action.args).filled().args
        assert (args["first"], args["second"]) == named.pair


def test_an_opponent_s_rerolls_are_told_before_the_roll(game):
    game.character("Liv", skills={"influence": "master"})
    liv = next(each.id for each in game.world.listed("character") if each.name == "Liv")
    game.do("pool.test", "=3", "=1", character=TOM, action="seduce", opponent=liv)
    assert "Against Liv: resist seduction, 6 dice, 3 rerolls" in game.reasons


def test_on_the_board_a_fright_is_for_the_party_unless_others_are_picked_on_purpose(game):
    ghoul = game.foe("Ghoul")
    game.fight(TOM, ADA, ghoul)
    foe = next(place.id for place in game.world.fight.combatants if place.id not in (TOM, ADA))

    def frightened(*picked):
        return set(board_fear_form(game.world, picked, game.encounter).filled().args["targets"])

    assert frightened(foe) == frightened() == {TOM, ADA}
    assert (frightened(ADA), frightened(ADA, foe)) == ({ADA}, {ADA, foe})
