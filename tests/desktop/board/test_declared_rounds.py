"""Resolving what the dice budget has declared."""

from PySide6.QtCore import Qt

from paravent.desktop.i18n import say
from paravent.rules.core.play.commands import command
from tests.desktop.tray.test_correcting import heads, line, pencil
from tests.rules.budget.rounds.test_effects import declared
from tests.rules.budget.table import duel


def test_a_circumstance_is_ticked_as_the_act_is_rolled(gm, tmp_path):
    gm.open(declared().save(tmp_path / "duel.paravent")).click("Circumstances*").click("At night*")
    assert "Sights (at night) 2" in gm.tray_text


def test_both_headings_follow_a_round_that_waits_for_dice(gm, tmp_path):
    game, ugu, fri = duel("sword")
    game.do("budget.attack", actor=ugu, target=fri)
    gm.open(game.save(tmp_path / "duel.paravent")).press("Shift+N")
    view = gm.window.public_view()
    assert ([say(card.name) for card in view.cards if card.acting], say(view.phase)) == (["Ugu"], "Melee")
    assert gm.page.phase.text() == "Round 1 · Melee"


def test_striking_out_one_line_of_a_round_says_that_all_go(gm, tmp_path):
    game, ugu, fri = duel("sword")
    game.do("budget.attack", actor=ugu, target=fri)
    gm.open(game.save(tmp_path / "duel.paravent")).session.run(command("budget.resolve"), finish=True)
    gm.settle().click(*line(gm, "Ugu"), button=Qt.MouseButton.RightButton).choose("Strike out all 2 lines")
    assert "All 2 lines that were played together are struck out" in gm.tray_text


def test_a_loss_is_corrected_in_sight(gm, tmp_path):
    game, ugu, fri = duel("sword")
    game.do("budget.attack", actor=ugu, target=fri)
    game.do("budget.done", actor=fri)
    gm.open(game.save(tmp_path / "duel.paravent")).press("N").answer("6 6 6").answer("3 4").press("Return")
    loss = pencil(gm, "Ugu strikes").control("Health lost by Fri*")
    assert loss.text() == str(100 - gm.character("Fri").health)
    gm.click(loss).replace("7").click("Correct")
    assert gm.character("Fri").health == 93


def test_typed_losses_and_awards_are_told_once_and_for_everybody(gm, tmp_path):
    game, ugu, fri = duel()
    gm.open(game.save(tmp_path / "duel.paravent")).session.run(command("budget.damage", targets=[fri], amount=30))
    gm.session.run(command("budget.award", characters=[ugu, fri], points=20))
    assert heads(gm.settle())[:2] == ["Ugu, Fri: +20 XP", "Damage to Fri: −30 %, lightly wounded"]


def test_the_last_foes_fall_offers_the_end_and_no_friend_as_a_target(gm, tmp_path):
    game, _, fri = duel()
    game.add(game.character("Paul"))
    gm.open(game.save(tmp_path / "duel.paravent"))
    assert [each.label for each in gm.page.bar.main.shown] == ["Done"]
    gm.session.run(command("budget.damage", targets=[fri], amount=100))
    assert gm.settle().page.roster.chosen == [fri]
    assert gm.click("End the fight*").world.fight is None
