from paravent.desktop.kit.reasons import Bubble
from paravent.desktop.tray.odds.chart import OddsChart
from paravent.rules.core.play.questions import Answer
from tests.desktop.scenes import fight
from tests.play import Game, skirmish


def odds(gm):
    return gm.tray.panel.odds.spoken.replace("\u00a0", " ").splitlines()


def rolling_stealth(gm, tmp_path):
    game = Game()
    game.character("Tom", luck=3, skills={"stealth": "beginner"})
    return gm.open(game.save(tmp_path / "odds.paravent"), language="en").command("Stealth")


def test_a_form_shows_its_odds_as_it_is_filled(gm, tmp_path):
    rolling_stealth(gm, tmp_path)
    assert odds(gm)[0] == "Success 65 %"
    assert odds(gm)[-2:] == ["Luck: +3 dice 86 %", "Every miss is rerolled, and no luck is spent."]
    gm.fill(threshold=4)
    assert odds(gm)[0] == "Success 10 %"


def test_a_choice_compares_its_options_and_survives_a_restart(gm, tmp_path):
    rolling_stealth(gm, tmp_path).answer("6 2 2 2 3 4")
    assert {"Luck: reroll 87 %", "Keep 0 %"} < set(odds(gm))
    gm.press("Right", "Right", "Space")
    assert "Luck: reroll 80 %" in odds(gm)
    assert "Luck: reroll 87 %" in odds(gm.reopen())


def test_a_question_never_shows_the_odds_of_the_one_before(gm, tmp_path, qtbot):
    view = rolling_stealth(gm, tmp_path).answer("6 2 2 2 3 4").tray.question.odds
    before, height = view.spoken, view.height()
    gm.session.answer(Answer(option="luck"))
    assert before and gm.session.pending
    assert (view.spoken, view.height()) == ("", height)
    qtbot.waitUntil(lambda: view.spoken not in ("", before))


def test_one_chord_charts_the_test_across_difficulties(gm, tmp_path):
    rolling_stealth(gm, tmp_path).press("Ctrl+G")
    assert "91" in gm.window.findChild(OddsChart).chart.read_out(0)
    assert gm.window.findChild(OddsChart).chart.current is None
    gm.press("Esc")
    assert gm.tray.form and not gm.window.findChild(OddsChart)


def test_a_skill_gives_its_odds_on_hover(gm, tmp_path):
    rolling_stealth(gm, tmp_path).press("Esc").hover("Stealth: 6 dice")
    assert "Success 65\u00a0%" in Bubble.of(gm.window).notes


def test_an_attack_shows_each_wound(gm, tmp_path):
    gm.open(skirmish().save(tmp_path / "fight.paravent"), language="en").press("A")
    assert [line.rstrip("0123456789.<> %") for line in odds(gm)[:8]] == [
        *("Hit", "Critical failure", "Miss", "No wound"),
        *("Light", "Medium", "Serious", "Fatal"),
    ]


def test_the_odds_are_one_line_under_the_dice_until_a_click_opens_them_for_good(gm, tmp_path):
    form = rolling_stealth(gm, tmp_path).tray.form
    assert form.call.heading.text().startswith("Tom rolls 6D6")
    assert form.call.y() < form.dice.y() < form.odds.y() and form.odds.height() == 32
    button = form.buttons.shown[0].y()
    gm.click(form.odds, (20, 12))
    assert form.odds.height() > 80 and form.buttons.shown[0].y() == button
    assert gm.answer("6 2 2 2 3 4").reopen().tray.question.odds.height() > 80
    gm.tray.question.odds.setFocus()
    assert gm.press("Space").tray.question.odds.height() < 50


def test_no_chance_at_all_says_why_on_the_closed_line(gm, tmp_path):
    odds = rolling_stealth(gm, tmp_path).tray.form.odds
    assert not odds.why
    gm.fill(threshold=7)
    assert "6" in odds.why and odds.why in odds.spoken and 32 < odds.height() < 80


def test_dice_that_fall_short_show_what_a_reroll_would_give(gm, tmp_path):
    view = rolling_stealth(gm, tmp_path).answer("6 2 2 2 3 4").tray.question.odds
    assert view.why == "Luck: reroll → 87\u00a0%"


def test_a_dodge_on_show_does_not_pass_the_attack_off_as_its_own_chance(gm):
    fight(gm).pick("Ana").press("A").answer("=3", "6 1 2 2 3 3 4")
    assert (gm.title, gm.tray.question.odds._heading) == ("Ana dodges", "The attack hits")
    assert gm.tray.question.result.text() == "1 hit · 3 luck left"
