import os
import sys
from collections import Counter
from multiprocessing import active_children

import pytest
from PySide6.QtCore import QEvent, QPoint, QRect
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QApplication, QToolTip

from paravent.desktop.forecast import crew, judge
from paravent.desktop.forecast.window import ForecastWindow
from paravent.desktop.forecast.wording import cast_of
from paravent.desktop.i18n import say
from paravent.desktop.writing.following import leads_to, moves
from paravent.desktop.writing.link_card import LinkCard
from paravent.rules.core.forecast.fights import Tally, scenario_of
from paravent.rules.core.play.commands import command
from paravent.rules.core.state.entities import CAMPAIGN
from tests.desktop.forecast.test_crew import spoil_the_rules
from tests.desktop.forecast.test_window import until
from tests.desktop.scenes import table
from tests.play import documents

BY_NUMBERS = "return ('party' if len(_[0].encounter(_[1].encounter).combatants) < 5 else 'foes'), 2"
DOCKS = [
    ("encounter.create", {"system": "pool", "name": "Docks"}),
    ("encounter.add", {"encounter": "Docks", "character": "Thug", "copies": 3}),
]


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr(judge, "LULL_MS", 0)
    monkeypatch.setattr(judge, "LOOK_IN_MS", 10)
    monkeypatch.setattr(crew, "usual_workers", lambda: 1)


@pytest.fixture
def hearings(monkeypatch):
    """The encounters given to each worker."""
    given, hear = [], judge._hear
    monkeypatch.setattr(judge, "_hear", lambda cases, team: given.append(list(cases)) or hear(cases, team))
    return given


def encounter(gm, name):
    return next(each.id for each in gm.world.listed("encounter") if each.name == name)


def verdicts(gm):
    gm.window.judge_encounters()
    until(lambda: gm.window.judge.is_resting)
    return {gm.world.summaries()[id].name: say(each.word) for id, each in gm.window.desk.verdicts.items()}


def test_the_verdict_is_wherever_the_encounter_is_and_opens_the_forecast(gm):
    spoil_the_rules(BY_NUMBERS)
    table(gm, *DOCKS, ("encounter.create", {"system": "pool", "name": "No foe"}))
    desk, before = gm.window.desk, (documents(gm.world), gm.session.position, gm.window.public_view())
    assert gm.window.judge is None
    assert verdicts(gm) == {"Alley": "Easy", "Docks": "Deadly"}
    assert (documents(gm.world), gm.session.position, gm.window.public_view()) == before
    until(lambda: not active_children())

    card = LinkCard(gm.window)
    offered = moves(desk, "Docks", CAMPAIGN, False)
    card.present(desk, leads_to(desk, "Docks", CAMPAIGN), offered[0], QRect())
    assert say(card.verdict.word) == "Deadly" and card.lines[1] == "The foes win 100\u00a0% ± 1.9"
    assert say(offered[-1].label) == "Forecast"

    side = gm.window.workspace.sidebar
    at = next(at for at, entry in enumerate(side.model.entries) if entry.label == "Docks")
    row, viewport = side.list.visualRect(side.model.index(at)), side.list.viewport()
    QApplication.sendEvent(viewport, QHelpEvent(QEvent.Type.ToolTip, row.center(), viewport.mapToGlobal(row.center())))
    assert "200 fights" in QToolTip.text()
    gm.click(viewport, row.center() - QPoint(40, 0))
    assert not gm.window.findChild(ForecastWindow)
    assert "The party wins 0\u00a0%" in gm.control("Deadly").toolTip()
    for click in (lambda: gm.click("Deadly"), lambda: gm.click(viewport, (row.right() - 20, row.center().y()))):
        click()
        (window,) = gm.window.findChildren(ForecastWindow)
        assert window.study.encounter == encounter(gm, "Docks") and window.close()
        gm.settle()


def test_an_easy_fight_still_names_who_may_die(gm):
    scenario = scenario_of(table(gm).world, encounter(gm, "Alley"))
    tom, ana, thug = (id for id, *_ in cast_of(scenario)[:3])
    tally = Tally(200, Counter(party=200), dead=Counter({thug: 150}))
    assert len(judge.verdict_of(scenario, tally).figures) == 3
    tally.dead.update({tom: 10, ana: 50})
    verdict = judge.verdict_of(scenario, tally)
    assert (say(verdict.word), say(verdict.figures[2])) == ("Easy", "Highest risk of death: Ana, 25\u00a0%")


def test_only_what_bears_on_an_encounter_has_it_judged_again(gm, hearings):
    spoil_the_rules(BY_NUMBERS)
    table(gm, *DOCKS)
    alley, docks, run = encounter(gm, "Alley"), encounter(gm, "Docks"), gm.session.run
    verdicts(gm)
    run(command("encounter.set", encounter=alley, field="notes", value="It rains."))
    run(command("encounter.set", encounter=alley, field="name", value="Lane"))
    run(command("page.create", name="Plot"))
    run(command("dice.roll", formula="1d6"), finish=True)
    gm.window.prefer("language", "fr")
    assert verdicts(gm) == {"Lane": "Facile", "Docks": "Mortel"} and hearings == [[alley, docks]]
    run(command("encounter.add", encounter=alley, character=gm.character("Thug").id, copies=1))
    assert verdicts(gm) == {"Lane": "Mortel", "Docks": "Mortel"} and hearings[1:] == [[alley]]


def test_nothing_is_played_or_shown_during_a_fight_nor_after_quitting(gm):
    spoil_the_rules("while True: pass")
    table(gm, *DOCKS).window.judge_encounters()
    until(active_children)
    (worker,) = active_children()
    if sys.platform == "linux":
        until(lambda: os.getpriority(os.PRIO_PROCESS, worker.pid) == 19)
    gm.session.run(command("encounter.start", encounter=encounter(gm, "Alley")), finish=True)
    assert gm.window.judge.is_resting and not gm.window.desk.verdicts
    until(lambda: not active_children())
    gm.session.run(command("encounter.end", encounter=encounter(gm, "Alley")), finish=True)
    until(active_children)
    gm.quit()
    until(lambda: not active_children())


def test_an_encounter_whose_rules_fail_gets_no_verdict_and_holds_up_no_other(gm, hearings):
    spoil_the_rules("return 'foes', 1 // (len(_[0].encounter(_[1].encounter).combatants) - 4)")
    table(gm, *DOCKS)
    assert verdicts(gm) == {"Docks": "Deadly"} and len(hearings) == 2
    gm.session.run(command("encounter.start", encounter=encounter(gm, "Alley")), finish=True)
    assert verdicts(gm) == {}
    gm.session.undo()
    assert verdicts(gm) == {"Docks": "Deadly"} and len(hearings) == 2
