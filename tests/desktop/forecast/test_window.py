import time
from collections import Counter
from multiprocessing import active_children

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from paravent.desktop.forecast import crew
from paravent.desktop.forecast.results import Results
from paravent.desktop.forecast.study import Figures
from paravent.desktop.forecast.window import ForecastWindow
from paravent.desktop.forecast.wording import percentage
from paravent.desktop.i18n import say
from paravent.rules.core.forecast.fights import Forecaster, Tally, scenario_of
from paravent.rules.core.play.commands import command
from paravent.rules.core.words.text import Text
from tests.desktop.forecast.test_crew import spoil_the_rules
from tests.desktop.scenes import table
from tests.play import documents, skirmish

Key = Qt.Key


@pytest.fixture(autouse=True)
def few_fights(monkeypatch):
    monkeypatch.setattr(crew, "USUAL_FIGHTS", 6)
    monkeypatch.setattr(crew, "usual_workers", lambda: 1)


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        QApplication.processEvents()
        time.sleep(0.01)


def opened(gm):
    gm.window.show_view("board")
    gm.settle().press("Shift+F")
    return gm.window.findChild(ForecastWindow)


def press(window, key, held=Qt.KeyboardModifier.NoModifier):
    window.activateWindow()
    QApplication.processEvents()
    QTest.keyClick(window.windowHandle(), key, held)
    QApplication.processEvents()


def choose(window, combo, words):
    combo.setFocus()
    press(window, Key.Key_Space)
    for _ in range(combo.findText(words) - combo.currentIndex()):
        QTest.keyClick(combo.view(), Key.Key_Down)
    QTest.keyClick(combo.view(), Key.Key_Return)
    assert combo.currentText() == words


def test_the_figures_are_the_engine_s_and_the_campaign_is_left_alone(gm):
    table(gm)
    before, window = (documents(gm.world), gm.session.position), opened(gm)
    until(lambda: window.status.text() == "6 fights")
    tally = Forecaster(scenario_of(gm.world, window.study.encounter)).play(1, range(6))
    assert window.results.verdicts[0].chance.text() == say(percentage(tally.endings["party"] / 6))
    assert window.results.risks.labels == ["Tom", "Ana", "Thug 1", "Thug 2"]
    assert window.results.risks.series[0].values[1] == tally.fallen[gm.character("Ana").id] / 6
    assert (documents(gm.world), gm.session.position) == before
    assert not window.isModal() and window.minimumSizeHint().width() <= 1366


def test_it_stops_at_two_points_and_offers_to_go_on(gm, monkeypatch):
    monkeypatch.setattr(crew, "USUAL_FIGHTS", 300)
    spoil_the_rules("return 'party', 2")
    table(gm)
    window = opened(gm)
    until(window.go_on.isVisible)
    assert (window.status.text(), window.go_on.label) == ("200 fights: enough for ± 2 points", "Go on to 300")
    assert window.results.verdicts[0].caption.text() == "The party wins · Easy"
    QTest.mouseClick(window.go_on, Qt.MouseButton.LeftButton)
    until(lambda: window.status.text() == "300 fights")
    assert window.go_on.isHidden()
    press(window, Key.Key_R)
    until(lambda: window.status.text().startswith("200 fights: enough"))


def test_a_change_on_the_board_is_pointed_out_until_the_next_forecast(gm):
    table(gm)
    window = opened(gm)
    gm.session.run(command("encounter.remove", encounter=window.study.encounter, combatants=[gm.character("Ana").id]))
    until(lambda: "has changed since" in window.notice.text())
    press(window, Key.Key_R)
    until(lambda: window.results.risks.labels == ["Tom", "Thug 1", "Thug 2"])
    assert window.notice.isHidden()


def test_a_suggestion_is_applied_with_one_key_and_undone(gm):
    spoil_the_rules("return ('party' if len(_[0].encounter(_[1].encounter).combatants) < 7 else 'foes'), 2")
    table(gm)
    window = opened(gm)
    until(lambda: window.balance.state.text().startswith("Confirmed"))
    assert [line.count.text() for line in window.balance.lines.values()] == ["4", "–", "5"]
    assert (
        window.balance.lines["even"].detail.text()
        == "No number does it: the party wins 100\u00a0% with 4, 0\u00a0% with 5"
    )
    press(window, Key.Key_D)
    assert sum(name.startswith("Thug") for name in gm.names) == 5
    until(lambda: window.results.verdicts[0].chance.text() == "0\u00a0%")
    press(window, Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert (len(gm.names), window.balance.foe.currentText()) == (4, "Thug (2 now)")


def test_a_variant_stands_beside_the_encounter_and_can_be_applied(gm):
    spoil_the_rules("return ('party' if len(_[0].encounter(_[1].encounter).combatants) < 5 else 'foes'), 2")
    table(gm)
    window = opened(gm)
    choose(window, window.variant, "One more: Thug")
    until(lambda: window.status.text() == "6 fights")
    assert [verdict.chance.text() for verdict in window.results.verdicts] == ["100\u00a0%", "0\u00a0%"]
    assert window.results.gap.text().startswith("−100 points for the party: more than the margin")
    press(window, Key.Key_V)
    assert "Thug 3" in gm.names and window.results.verdicts[1].isHidden()


def test_a_complete_forecast_is_not_played_again_beside_a_variant(gm):
    table(gm)
    window = opened(gm)
    until(lambda: window.status.text() == "6 fights")
    (base,) = window.study.forecast.latest.tallies
    choose(window, window.variant, "One more: Thug")
    until(lambda: window.status.text() == "6 fights")
    figures = window.study.forecast.latest
    assert figures.tallies[0] is base and figures.tallies[1] == Forecaster(figures.scenarios[1]).play(1, range(6))
    window.study.compare(None)
    until(lambda: not window.study.forecast.busy)
    assert window.study.forecast.latest.tallies == (base,) and not window.study.forecast.crew.pids


def test_each_version_stops_on_its_own_margin_whenever_the_variant_is_chosen(gm, monkeypatch):
    monkeypatch.setattr(crew, "USUAL_FIGHTS", 10_000)
    monkeypatch.setattr(crew, "USUAL_MARGIN", 8)
    crowd = "len(_[0].encounter(_[1].encounter).combatants)"
    spoil_the_rules(f"return ('party' if {crowd} * _[2].throw([6])[0] < 25 else 'foes'), 2")
    table(gm)
    window, found = opened(gm), []
    choose(window, window.variant, "One more: Thug")
    for again in (window.run_again, lambda: None):
        until(lambda: "enough" in window.status.text())
        found.append(window.study.forecast.latest.tallies)
        assert window.status.text() == "50 to 150 fights: enough for ± 8 points"
        again()
    assert found[0] == found[1]


def test_tactics_and_seed_are_the_gm_s_to_choose(gm):
    table(gm)
    window = opened(gm)
    choose(window, window.settings.plans["foes"], "Spread out")
    for typed in ("x", "42"):
        window.settings.seed.selectAll()
        QTest.keyClicks(window.settings.seed, typed)
        QTest.keyClick(window.settings.seed, Key.Key_Return)
        assert window.settings.error.isVisible() == (typed == "x")
    until(lambda: window.status.text() == "6 fights")
    scenario = scenario_of(gm.world, window.study.encounter, foes="spread")
    assert window.study.forecast.latest.tallies == (Forecaster(scenario).play(42, range(6)),)


def test_escape_stops_the_workers_then_closes(gm):
    spoil_the_rules("while True: pass")
    table(gm)
    window = opened(gm)
    until(lambda: window.study.forecast.crew.pids)
    press(window, Key.Key_Escape)
    assert window.status.text() == "Stopped at 0 fights" and window.go_on.label == "Go on"
    until(lambda: not active_children())
    press(window, Key.Key_Escape)
    assert not gm.settle().window.findChild(ForecastWindow)


def test_a_failure_is_told_in_the_window(gm):
    spoil_the_rules("raise KeyError('<b>')")
    table(gm)
    window = opened(gm)
    until(window.notice.isVisible)
    assert window.notice.text() == "The rules failed in fight 1 of seed 1: KeyError: '<b>'"


def test_workers_end_when_the_board_is_rebuilt(gm):
    spoil_the_rules("while True: pass")
    table(gm)
    listeners, window = list(gm.session.listeners), opened(gm)
    until(lambda: window.study.forecast.crew.pids)
    gm.window.prefer("language", "fr")
    gm.settle()
    until(lambda: not active_children())
    assert gm.session.listeners == listeners


def test_the_board_s_button_brings_back_the_same_window(gm):
    table(gm)
    window = opened(gm)
    gm.click("Forecast")
    assert gm.window.findChildren(ForecastWindow) == [window]


def test_one_side_alone_is_refused_in_the_tray(gm):
    table(gm, ("encounter.remove", {"encounter": "Alley", "combatants": ["Thug 1", "Thug 2"]}))
    assert opened(gm) is None
    assert "somebody on each side" in gm.settle().tray_text


def test_the_assumptions_unfold_and_an_ending_that_never_came_is_not_named(gm):
    spoil_the_rules("return 'party', 2")
    window = opened(table(gm))
    until(lambda: window.study.forecast.latest)
    window.refresh()
    assert "Cut off" not in window.results.verdicts[0].bar.accessibleDescription()
    assert not window.assumptions.isVisible()
    gm.click(window.how)
    assert window.assumptions.isVisible() and "Hidden combatants take part" in window.assumptions.text()


def test_long_fights_are_grouped_and_a_small_gap_is_put_down_to_luck(qtbot):
    game, results = skirmish(), Results(lambda: None)
    scenario = scenario_of(game.world, game.encounter)
    rounds = Counter({1: 300, 2: 100, 24: 499, 50: 1})
    tallies = [Tally(1000, Counter(party=won, foes=900 - won, cut_off=100), rounds) for won in (500, 520)]
    results.present(Figures([scenario] * 2, tallies), Text("Spread out"))
    assert results.rounds.read_out(0) == "1–2 — As it stands 40\u00a0%, Variant 40\u00a0%"
    assert results.rounds.read_out(11) == "23+ — As it stands 50\u00a0%, Variant 50\u00a0%"
    assert "Cut off 10\u00a0%" in results.verdicts[0].bar.accessibleDescription()
    assert results.gap.text() == "+2 points for the party: within the margin of error (± 4.4), so perhaps luck."
