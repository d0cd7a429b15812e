"""What the sheet, the shop and the board offer, and what they spare the GM."""

from paravent.rules.core.party import journal
from paravent.rules.core.play.commands import command
from tests.maps import ANA, BOB, ENCOUNTER, Field
from tests.play import say
from tests.rules.budget.table import BUDGET, Budget, duel


def test_schools_are_listed_only_for_those_who_have_magic():
    game = Budget()
    ids = game.character("Ugu"), game.character("Mage", power=12), game.character("Drained", schools={"healing": 1})
    assert [len(BUDGET.sheet(game.world, id).main[-1].rows) for id in ids] == [1, 8, 8]
    assert [len(BUDGET.learning_details(game.world, id)) for id in ids] == [1, 2, 2]


def test_a_characteristic_is_tested_from_the_sheet():
    game = Budget()
    roll = BUDGET.sheet(game.world, game.character("Ugu", strength=11)).main[0].scores[1].action
    sent = roll.form(game.world, *roll.args).filled()
    results = [say(game.do(sent.name, die, **sent.args).events[0].result) for die in ("2", "3")]
    assert results == ["failure · 13", "success · 14"]


def test_on_a_map_the_nearest_enemy_is_the_target_and_moves_are_dragged():
    game = Field("budget")
    near = game.world.campaign.next_id
    game.auto(command("encounter.add", encounter=ENCOUNTER, character=BOB, copies=1)).put(near, 12, 10)
    assert (game.turn.actor, BUDGET.fight.target(game.world, ENCOUNTER)) == (ANA, near)
    move = next(each for each in BUDGET.fight.actions(game.world, ENCOUNTER, []) if each.key == "M")
    assert (move.place, say(move.form(game.world, *move.args).note)[:20]) == ("menu", "This moves no token.")


def test_the_hint_splits_the_dice_that_are_left():
    def hint(agility):
        game, ugu, _ = duel(agility=agility)
        game.do("budget.give_turn", combatant=ugu)
        attack = BUDGET.fight.actions(game.world, game.encounter, [])[0]
        return say(attack.form(game.world, *attack.args).fields[2].hint)

    assert [hint(15), hint(3)] == ["All: 5. Or 3+2", "All: 1"]


def test_a_declaration_says_nothing_that_has_no_bearing():
    game, ugu, fri = duel("knife", "knife")
    game.do("budget.attack", actor=ugu, target=fri)
    assert game.reasons == ["To reach: 15 (Melee)", "3D6 must show 11 or more, counting PR 4"]


def test_the_journal_counts_in_the_systems_own_word():
    game, _, _ = duel()
    game.do("encounter.end", encounter=game.encounter)
    assert journal.told(game.world, journal.open_night(game.world)).fights[0].text.template.endswith("##budget")
