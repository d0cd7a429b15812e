"""A double click in the Finder, which reaches the program as an event."""

import sys

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication, QDialog

from paravent.database.file.files import data_folder
from paravent.database.store import create_campaign
from paravent.desktop.cli import main
from paravent.desktop.preferences import Preferences
from paravent.desktop.shell.window import Window
from paravent.desktop.start import app, finder, qt_app, welcome
from paravent.rules.core.state.entities import Campaign


@pytest.fixture
def tide(tmp_path):
    create_campaign(path := tmp_path / "Marée basse.paravent", [Campaign(name="Tide")])
    return path


@pytest.fixture
def running(gm, monkeypatch):
    monkeypatch.setattr(Window, "judge_encounters", lambda _: None)
    qt_app.show(gm.open().window, None, with_players=False)
    QApplication.processEvents()
    return gm.window


def double_click(path):
    QApplication.postEvent(QApplication.instance(), QFileOpenEvent(str(path)))


def settle():
    for _ in range(3):
        QApplication.processEvents()


def test_it_starts_the_program_on_that_campaign_and_no_other(qapp, tide, monkeypatch):
    windows = []
    monkeypatch.setattr(app, "HAS_FINDER", True)
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    monkeypatch.setattr(Window, "keep_watch", lambda _: None)
    monkeypatch.setattr(qt_app, "show", lambda window, *_, **__: windows.append(window))
    monkeypatch.setattr(qt_app, "surviving_faults", lambda _: int(not windows[0].close()))
    double_click(tide)
    double_click(sys.executable)
    assert main([]) == 0
    windows[0].deleteLater()
    assert [place.path for place in Preferences.read().recent] == [str(tide)]
    assert not list(data_folder().glob("*.paravent"))


def test_it_answers_the_first_launchs_question(qapp, tide):
    dialog = welcome.Welcome(Preferences())
    QTimer.singleShot(0, dialog, lambda: double_click(tide))
    QTimer.singleShot(10_000, dialog, dialog.reject)
    dialog.exec()
    assert dialog.campaign == tide


def test_the_running_window_goes_over_to_it(running, tide, qtbot):
    double_click(tide)
    qtbot.waitUntil(lambda: running.windowTitle() == "Tide — Paravent")


def test_one_that_came_while_the_window_was_being_built_is_not_lost(gm, tide, qtbot, monkeypatch):
    monkeypatch.setattr(Window, "judge_encounters", lambda _: None)
    double_click(tide)
    settle()
    qt_app.show(gm.open().window, None, with_players=False)
    qtbot.waitUntil(lambda: gm.window.windowTitle() == "Tide — Paravent")


def test_the_campaign_already_open_is_left_as_it_is(running):
    desk = running.desk
    double_click(desk.session.store.path)
    settle()
    assert running.desk is desk and QApplication.instance().take_asked() is None


def test_a_bad_file_is_named_and_the_campaign_stays(running, tmp_path, monkeypatch):
    (bad := tmp_path / "bad.paravent").write_bytes(b"")
    desk, told = running.desk, []
    monkeypatch.setattr(running.alerts, "tell_unopened", lambda path, _: told.append(path))
    double_click(bad)
    settle()
    assert (running.desk, told) == (desk, [bad])


def test_it_waits_for_a_dialog_to_close(running, tide, qtbot, monkeypatch):
    monkeypatch.setattr(finder, "RETRY_MS", 1)
    (dialog := QDialog(running)).open()
    double_click(tide)
    settle()
    assert running.windowTitle() == "Test — Paravent"
    dialog.reject()
    qtbot.waitUntil(lambda: running.windowTitle() == "Tide — Paravent")
