import subprocess
import sys
from pathlib import Path

import pytest

from paravent.database.file.files import data_folder
from paravent.database.safety.backups import backups_of
from paravent.database.scripts.replay import replay_file
from paravent.desktop.board.board_page import BoardPage
from paravent.desktop.i18n import say
from paravent.desktop.start import faults
from paravent.rules.core.play.commands import RULES, command
from paravent.rules.core.play.questions import Question
from paravent.rules.core.words.text import Text
from tests.desktop.safety.test_guard import banner
from tests.desktop.scenes import fight
from tests.play import documents


@pytest.fixture
def watched(gm, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    return lambda: faults.report_faults_in(gm.window)


def reports():
    return sorted((data_folder() / "faults").iterdir())


def test_a_faulty_rule_loses_nothing_and_its_script_fails_on_the_same_dice(gm, watched, monkeypatch):
    def faulty(table):
        faces = table.roll(Question(topic="test", title=Text("Change"), roll=[100] * 5, side="foes")).faces
        table.character(1).name = "Scribbled over"
        raise LookupError(faces)

    monkeypatch.setitem(RULES, "test.faulty", faulty)
    before = documents(fight(gm).press("N").world)
    watched()
    gm.window.menus.named["rename"].triggered.connect(lambda: gm.window.desk.run(command("test.faulty")))
    gm.window.menus.named["rename"].trigger()
    assert "Every finished command is saved" in banner(gm) and "LookupError" not in banner(gm)
    assert documents(gm.world) == before and gm.press("Esc", "N").actor == "Thug 1"
    (report,) = reports()
    with pytest.raises(LookupError) as again:
        replay_file(report / "script.json")
    assert f"LookupError: {again.value}" in (report / "log.txt").read_text("utf-8")


FAULTY_EVENING = """
import sys
from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from paravent.desktop.start import qt_app
from paravent.desktop.cli import main
from paravent.desktop.workspace.top_bar import TopBar

def evening(window, *args, show=qt_app.show):
    def press():
        key = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_N, Qt.KeyboardModifier(0), "n")
        qt_app.QApplication.postEvent(window, key)

    def end():
        print(window.desk.session.position, window.alerts.banner.isVisible())
        window.close()

    def then(first, *others):
        first()
        QTimer.singleShot(30, lambda: others and then(*others))

    show(window, *args, False)
    window.desk.session.listeners.append(lambda _: 1 / 0)
    TopBar.paintEvent = lambda *_: [][0]
    QTimer.singleShot(0, lambda: then(press, window.update, press, window.update, end))

qt_app.show = lambda window, size, **_: evening(window, size)
sys.exit(main(sys.argv[1:]))
"""


def test_the_real_program_outlives_faults_in_keys_and_in_painting_and_reports_each_once(gm):
    fight(gm).quit()
    line = [sys.executable, "-c", FAULTY_EVENING, str(gm.path)]
    run = subprocess.run(line, cwd=Path(__file__).parents[3], capture_output=True, text=True, timeout=120)
    assert (run.returncode, run.stdout, "Traceback" in run.stderr) == (0, "2 True\n", False), run.stderr
    logs = {(report / "log.txt").read_text("utf-8"): report for report in reports()}
    (in_keys,) = (report for log, report in logs.items() if "ZeroDivisionError" in log)
    assert (len(logs), len(replay_file(in_keys / "script.json").changes)) == (2, 1)
    assert backups_of(gm.path)[0].commands == 2


def test_a_fault_is_told_even_when_no_report_can_be_written(gm, watched):
    fight(gm).press("N").session.listeners.append(lambda _: 1 / 0)
    (data_folder() / "faults").write_text("in the way")
    watched()
    assert "No report" in banner(gm.press("Ctrl+Z"))


def test_a_fault_in_the_view_that_a_campaign_opens_on_does_not_lock_the_gm_out(gm, monkeypatch):
    fight(gm).quit()
    told = []
    monkeypatch.setattr(BoardPage, "present", lambda _: 1 / 0)
    monkeypatch.setattr(sys, "excepthook", lambda kind, *_: told.append(kind))
    assert (gm.reopen().edit("Player", "Max").character("Tom").player, told) == ("Max", [ZeroDivisionError])


def test_only_the_latest_reports_are_kept():
    words = [say(faults.fault_text(ValueError(number))) for number in range(faults.MOST_REPORTS + 2)]
    assert len(reports()) == faults.MOST_REPORTS and str(reports()[-1] / "log.txt") in words[-1]


FAULT_WITHIN_A_SLOT = """
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget
from paravent.desktop.cli import main
from paravent.desktop.shell.window import Window

class Faulty(QWidget):
    def showEvent(self, event):
        [][0]

def keep_watch(window):
    QTimer.singleShot(0, lambda: Faulty(window).show())
    QTimer.singleShot(0, window.close)

Window.keep_watch = keep_watch
raise SystemExit(main([]))
"""


def test_a_fault_in_an_event_that_a_slot_causes_is_reported_and_crashes_nothing():
    assert subprocess.run([sys.executable, "-c", FAULT_WITHIN_A_SLOT], timeout=120).returncode == 0
    assert "IndexError" in (reports()[0] / "log.txt").read_text("utf-8")
