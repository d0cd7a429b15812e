import pytest
from PySide6.QtWidgets import QLabel

from paravent.desktop.finder import Overlay
from tests.desktop.scenes import fight, table


def test_it_finds_a_character_an_encounter_a_skill_a_command_and_a_rule(gm):
    assert table(gm).command("camille").control("Name").text() == "Ana"
    assert "6 dice = Agility 3 + Strength 3" in gm.command("rowing").reasons
    assert gm.command("alley").control("Name of the encounter").text() == "Alley"
    assert gm.command("an hour").control("Day 1 · 09:00")
    assert "half" in gm.command("complication").tray_text


def test_it_reaches_the_board_s_moves_from_another_view(gm):
    assert fight(gm).press("F2").command("pass").actor == "Ana"


def test_without_a_match_nothing_runs_and_escape_gives_the_keyboard_back(gm):
    fight(gm).press("Ctrl+K").type("zzz").press("Enter")
    assert "No match" in [label.text() for label in gm.controls(kind=QLabel)]
    assert gm.press("Esc", "N").actor == "Ana"


def test_the_question_mark_lists_the_keys_of_the_view(gm):
    words = [label.text() for label in fight(gm).press("?").controls(gm.control("Keys"), QLabel)]
    assert words[words.index("Attack") - 1] == "A"
    assert "Ctrl+K" in words
    assert gm.press("N").actor == "Tom"
    assert gm.press("?").controls(kind=Overlay) == []


@pytest.mark.parametrize("key", ["Ctrl+K", "?"])
def test_tab_stays_out_of_the_dimmed_window(gm, key):
    assert fight(gm).press(key, "Tab", "Tab", "Esc").controls(kind=Overlay) == []
