"""Corrections with the mouse, from the log."""

import pytest
from PySide6.QtCore import Qt

from paravent.rules.core.play.commands import command
from tests.desktop.scenes import fight, seated, table, wounds
from tests.proofs.cast import on

NO_LUCK = ("pool.set_attribute", {"character": "Tom", "attribute": "luck", "value": 0})
HITS, MISSES = "6 6 6 6 6 6 6 6", "2 2 2 2 2 2 2 2"


def heads(gm):
    log = gm.window.workspace.side.log
    return [log.item(at).text() for at in range(log.count())]


def line(gm, start):
    log = gm.window.workspace.side.log
    at = next(at for at, words in enumerate(heads(gm)) if words.startswith(start))
    return log.viewport(), (log.viewport().width() - 22, log.visualItemRect(log.item(at)).top() + 12)


def pencil(gm, start):
    return gm.hover(*line(gm, start)).click(*line(gm, start))


def faces(gm, subject=1):
    return [[die.face for die in each.dice] for each in gm.session.events() if each.dice and each.subject == subject]


def test_an_old_attack_opens_as_it_was_shows_what_differs_and_is_one_step_of_undo(gm):
    fight(gm, NO_LUCK).press("A").answer(HITS).press("N", "N")
    hurt, told = wounds(gm, "Thug 1"), heads(gm)
    pencil(gm, "Tom attacks Thug 1")
    assert (gm.title, gm.editor("_answer0").get()) == ("Correcting: Tom attacks Thug 1", HITS)
    gm.fill(_answer0=MISSES).click("See what changes")
    gm.fill(_answer="keep").click("Go on")
    assert "Thug 1: unhurt instead of" in gm.tray_text
    assert wounds(gm, "Thug 1") == hurt != (0, 0, 0)
    gm.click("Accept").reopen()
    assert wounds(gm, "Thug 1") == (0, 0, 0)
    assert heads(gm)[0] == "Corrected: Tom attacks Thug 1" and heads(gm)[-1].endswith("corrected")
    assert (wounds(gm.press("Ctrl+Z"), "Thug 1"), heads(gm)) == (hurt, told)


def test_the_other_target(gm):
    fight(gm, NO_LUCK).press("A").answer(HITS).click("Correct the last action…")
    gm.fill(target="Thug 2").click("Correct")
    assert wounds(gm, "Thug 1") == (0, 0, 0) != wounds(gm, "Thug 2")
    assert faces(gm) == [[6] * 8]


def test_a_modifier_is_added_once_the_dice_are_in_and_only_the_extra_dice_are_asked(gm):
    table(gm).click("Rowing: 8 dice").answer("5 2 2 2 3 3 4 4")
    assert gm.session.pending.question.picks is not None
    gm.click("Change this roll…").fill(modifier=2).press("Enter")
    assert "2 more dice to roll" in gm.tray_text
    gm.answer("6 6")
    assert gm.dice == [5, 2, 2, 2, 3, 3, 4, 4, 6, 6]
    assert faces(gm.press("K")) == [[5, 2, 2, 2, 3, 3, 4, 4, 6, 6]]
    assert gm.session.position == 1


def test_undo_offers_the_action_back_with_its_form_and_dice(gm):
    table(gm, NO_LUCK).click("Rowing: 8 dice").fill(threshold=4).press("Tab")
    gm.tray.form.dice.setFocus()
    gm.answer("5 5 5 2 3 3 4 4").press("Ctrl+Z").click("Change it and play it again…")
    assert (str(gm.editor("threshold").get()), gm.editor("_answer0").get()) == ("4", "5 5 5 2 3 3 4 4")
    gm.submit(threshold=3)
    assert heads(gm)[0].startswith("Tom: Rowing: success") and faces(gm) == [[5, 5, 5, 2, 3, 3, 4, 4]]


def test_bad_dice_and_no_change_are_said_and_keep_the_form(gm):
    table(gm, NO_LUCK).click("Rowing: 8 dice").answer(HITS).press("Ctrl+R", "Enter")
    assert gm.error == "This changes nothing."
    assert gm.fill(_answer0="9 9").press("Enter").error == "This roll takes 8 dice, not 2."
    assert gm.press("Esc").session.position == 1


def test_striking_out_lists_the_actions_that_lose_their_sense_to_drop_or_keep(gm):
    fight(gm, NO_LUCK)
    gm.session.run(command("pool.set_points", combatant=1, value=20))
    for _ in range(3):
        gm.session.run(command("pool.act", actor=1, cost=4), finish=True)
    gm.settle()
    first = gm.session.log(-1)[-1].step
    gm.window.desk.correct(first, strike=True)
    boxes = list(gm.settle().tray.form.editors)
    assert "no longer make" in gm.tray_text and boxes
    gm.click(gm.editor(boxes[0]).control, (8, 8))
    assert gm.editor(boxes[0]).get()
    gm.click("Accept")
    assert "Kept by overruling" in gm.log and heads(gm)[0].startswith("Struck out")


def test_a_right_click_offers_to_strike_out(gm):
    fight(gm, NO_LUCK).press("A").answer(HITS)
    gm.click(*line(gm, "Tom attacks"), button=Qt.MouseButton.RightButton).choose("Strike out").click("Accept")
    assert (heads(gm), wounds(gm, "Thug 1")) == (["Struck out: Tom attacks Thug 1"], (0, 0, 0))


def test_a_long_replay_shows_its_progress_and_can_be_cancelled(gm, monkeypatch):
    monkeypatch.setattr("paravent.desktop.tray.forms.correcting._STEPS_AT_ONCE", 2)
    fight(gm, NO_LUCK).press("A").answer(HITS).press(*"NNNNN")
    position = gm.session.position
    gm.window.desk.correct(1, strike=True)
    assert "Playing again what followed: 2 of" in gm.tray.form.lead.text()
    gm.tray.close_form()
    assert (gm.settle().tray.form, gm.session.position) == (None, position)
    gm.window.desk.correct(1, strike=True)
    for _ in range(5):
        gm.settle()
    assert "Accept" in gm.offered


@pytest.mark.parametrize("system", ["pool", "percentile", "step", "budget", "scale"])
def test_every_action_of_a_fight_opens_again_and_is_accepted_as_no_change(gm, system):
    seated(gm, system)
    for _ in range(4):
        gm.press("A", "Shift+Enter", "Esc", "N", "Shift+Enter")
    entries = gm.session.log(-1)
    assert entries
    for entry in entries:
        gm.window.desk.correct(entry.step)
        assert not gm.settle().error
        assert gm.press("Enter").error == "This changes nothing."


def test_a_roll_for_all_opens_with_its_test_and_takes_another_difficulty(gm):
    table(gm).press("F7", "R")
    gm.press(*["Shift+Enter"] * bool(gm.session.pending))
    thrown = faces(gm)
    assert gm.press("Ctrl+R", "Enter").error == "This changes nothing."
    gm.fill("pool/threshold", 6).click("Correct")
    assert gm.session.past(gm.session.position - 1).first.play.command.args["tests"]["pool"]["threshold"] == 6
    assert thrown and faces(gm) == thrown


def test_a_reroll_s_dice_say_what_they_are(gm):
    fight(gm, NO_LUCK).press("A").answer("6 6 6 6 6 6 2 2", "3 3").press("Ctrl+R")
    assert "Reroll · 2D6" in [each.name for each in gm.tray.form.editors.values()]


def test_the_pencil_of_one_action_of_a_round_goes_to_its_dice(gm):
    desk = seated(gm, "budget").window.desk
    desk.run(on("map.remove"))
    for _ in range(4):
        gm.press("A", "Enter")
    gm.press("Shift+N", "Shift+Enter")
    last = heads(gm)[1]
    form = pencil(gm, last).tray.form
    focused = next(each for each in form.editors.values() if each.control.hasFocus())
    assert gm.objection == last and focused.name.split()[:2] == last.split()[:2]
    assert focused.field.name != "_answer0" and not focused.visibleRegion().isEmpty()


def test_a_condition_that_a_correction_removes_is_said_in_words(gm):
    fight(gm).pick("Thug 1").press("C").submit(name="Prone").press("N")
    gm.window.desk.correct(gm.session.position - 1, strike=True)
    assert "no condition instead of prone" in gm.settle().tray_text
