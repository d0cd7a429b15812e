from itertools import pairwise

from PySide6.QtWidgets import QLabel

from paravent.desktop.workspace.key_card import KeyCard
from tests.desktop.scenes import fight


def meanings(gm):
    words = [label.text() for label in gm.press("F1").controls(gm.control("Keys"), QLabel)]
    gm.press("Esc")
    return dict(pairwise(words))


def test_views_are_called_what_the_system_on_screen_calls_them(gm):
    keys = meanings(gm.open().create_character("Zoé", "budget"))
    assert (keys["F3 · Ctrl+2"], keys["F12 · Ctrl+5"]) == ("Experience", "Clans")
    assert gm.press("F12").window.desk.place.view == "page"
    keys = meanings(gm.create_character("Tom", "pool"))
    assert (keys["F3 · Ctrl+2"], keys.get("F12 · Ctrl+5")) == ("Learning", None)
    assert gm.press("F12").window.desk.place.view == "sheet"


def test_in_a_low_window_it_scrolls_rather_than_squeeze_its_lines(gm):
    fight(gm).window.resize(1000, 480)
    card = gm.settle().press("?").window.findChild(KeyCard)
    assert card.rect().contains(card.card.geometry())
    assert all(line.height() >= line.fontMetrics().height() for line in gm.controls(card, QLabel))
    gm.press("PgDown")
    assert card.area.verticalScrollBar().value() > 0


def test_a_laptop_shows_every_key_of_the_sheet_and_the_twins_of_the_f_keys(gm):
    assert "players’ screen" in meanings(gm.open().create_character("Zoé", "scale"))["F5 · Ctrl+J"]
    card = gm.open("sample", language="fr").press("F2", "F1").window.findChild(KeyCard)
    assert card.area.verticalScrollBar().maximum() == 0
