"""The players' screen keeps the display awake, and leaves the keyboard to the GM."""

from contextlib import contextmanager
from queue import SimpleQueue

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from wakepy import keep

from paravent.desktop.library.window import LibraryWindow
from tests.desktop.scenes import fight


@pytest.fixture
def asked(monkeypatch):
    """What the desktop is asked for, in order."""
    requests = SimpleQueue()

    @contextmanager
    def presenting(**_):
        requests.put("hold")
        yield
        requests.put("release")

    monkeypatch.setattr(keep, "presenting", presenting)
    return requests


def test_the_display_stays_awake_from_the_opening_of_the_screen_to_its_closing(gm, asked):
    fight(gm)
    assert asked.empty()
    for close in (lambda: gm.press("F5"), lambda: gm.window.players.dismissed.emit(), gm.quit):
        gm.press("F5")
        assert asked.get(timeout=30) == "hold"
        gm.press("F6", "F6").window.next_monitor()
        assert asked.empty()
        close()
        assert asked.get(timeout=30) == "release"


def given_the_keyboard(players, monkeypatch, front):
    """Offscreen as on Wayland, every new window gets it. Returns the requests to have it back, which are ignored."""
    ignored = []
    monkeypatch.setattr(front, "activateWindow", lambda: ignored.append(front))
    players.put_up()
    for _ in range(3):
        QApplication.processEvents()
    assert QApplication.activeWindow() is front
    return ignored


def strike(players, *keys):
    for key in keys:
        QTest.keyClick(players.windowHandle(), key)
        QApplication.processEvents()


def test_keys_that_the_desktop_sends_to_the_players_reach_the_gm(gm, monkeypatch):
    players = fight(gm).press("F5").window.players
    assert given_the_keyboard(players, monkeypatch, gm.window) == [gm.window]
    strike(players, "n")
    assert gm.actor == "Ana"
    strike(players, "a", "5", "6")
    assert gm.tray.form.dice.text() == "56"
    strike(players, Qt.Key.Key_Escape, Qt.Key.Key_F7)
    assert gm.window.desk.place.view == "party"


def test_they_reach_the_side_window_that_the_gm_was_in(gm, monkeypatch):
    players = fight(gm).press("F5", "Ctrl+L").window.players
    (library := LibraryWindow.of(gm.window)).come_forward()
    QApplication.processEvents()
    given_the_keyboard(players, monkeypatch, library)
    strike(players, "n")
    assert (library.browser.search.text(), gm.actor) == ("n", "Tom")
