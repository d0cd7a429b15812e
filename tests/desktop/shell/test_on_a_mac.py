"""The keys and menus of a Mac, played on any system. As in Qt, Ctrl stands for Cmd and Meta for Control."""

import re
import sys
from collections import Counter

import pytest
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QMenuBar
from shiboken6 import isValid

from paravent.desktop.kit import keys
from paravent.desktop.kit.buttons import Button
from paravent.desktop.library.window import LibraryWindow
from paravent.desktop.safety.alerts import Alert
from paravent.resources import FOLDER
from paravent.rules.core.words.text import Text
from paravent.testing.words import written_templates
from tests.desktop.gm import shortcuts
from tests.desktop.scenes import fight

TAKEN = {f"Ctrl+{key}" for key in ("H", "M", "Space", "Tab", "Shift+Tab", "`", ",", ".", "Shift+Q", "Shift+3", "Del")}
F_KEY = re.compile(r"\bF\d+\b")
NAMED_KEY = re.compile(r"\b(Ctrl|Cmd|Alt|Shift|Maj|Del|F\d\d?)\b|[⌘⇧]")


class MacSequence(QKeySequence):
    def toString(self, form):
        *held, key = super().toString().split("+")
        signs = {"Meta": "⌃", "Shift": "⇧", "Ctrl": "⌘"}
        return "".join(sign for name, sign in signs.items() if name in held) + key.replace("Backspace", "⌫")


@pytest.fixture
def mac(gm, monkeypatch):
    monkeypatch.setattr(keys, "_ON_MAC", True)
    monkeypatch.setattr(keys, "QKeySequence", MacSequence)
    return fight(gm)


def side_window(gm, entry):
    gm.window.menus.named[entry].trigger()
    QApplication.processEvents()
    return QApplication.activeWindow()


def strike(window, key):
    QTest.keySequence(window.windowHandle(), QKeySequence(key))
    QApplication.processEvents()


def test_no_sentence_spells_a_key_that_a_mac_names_otherwise():
    said = [each for path in FOLDER.parent.rglob("*.py") for each in written_templates(path)]
    said += [line for path in FOLDER.glob("samples/*/*.md") for line in path.read_text("utf-8").splitlines()]
    assert [each for each in said if NAMED_KEY.search(each)] == ["Del"]


def test_sentences_name_keys_in_the_language_and_for_the_system(gm, monkeypatch):
    hint = Text("Drag to reveal. {shift}: a box. {control}: leave it to sight.")
    if sys.platform != "darwin":
        gm.open(language="fr")
        assert keys.naming_held_keys(hint).arguments == {"shift": "Maj", "control": "Ctrl"}
    monkeypatch.setattr(keys, "QKeySequence", MacSequence)
    assert keys.naming_held_keys(hint).arguments == {"shift": "⇧", "control": "⌘"}


def test_nothing_shown_needs_fn_or_says_ctrl(mac):
    ways = [(Text("Try again"), list)] * 2
    mac.window.alerts.tell(Alert(Text("Saved"), "", ways))
    shown = [action.shortcut().toString() for action in mac.window.menus.named.values()]
    assert not list(filter(F_KEY.search, shown))
    mac.pick("Tom").press("Ctrl+Shift+K")
    words = [each.text() for each in mac.controls(mac.window, QLabel)]
    words += [keys.key_label(each.key) + each.toolTip() for each in mac.controls(mac.window, Button)]
    assert {"⌘J", "⇧⌘J", "⌘3", "⌘0", "⌫"} < set(words)
    assert [each for each in words if F_KEY.search(each) or "Ctrl" in each] == []


def test_the_twins_of_the_f_keys_work_and_on_azerty_need_no_shift(mac):
    place, preferences = mac.window.desk.place, mac.window.preferences
    views = [mac.press(f"Ctrl+{key}") and place.view for key in "&É\"'§È31"]
    assert views == ["sheet", "learning", "board", "party", "binder", "rules", "board", "sheet"]
    assert mac.press("Ctrl+J", "Ctrl+Shift+J") and preferences.players_open and preferences.players_blanked
    assert "Thug 1" not in mac.press("F4").pick("Thug 1").press("Backspace").names


@pytest.mark.parametrize("entry", ["library", "guide", "tables", "manual"])
def test_a_side_window_has_its_own_keys_none_of_which_macos_takes(mac, entry):
    side = side_window(mac, entry)
    assert side is not mac.window and side.findChild(QMenuBar)
    for window in (side, mac.window):
        assert not TAKEN & set(shortcuts(window))
    assert Counter(shortcuts(side)).most_common(1)[0][1] == 1
    strike(side, "Ctrl+W")
    assert not (isValid(side) and side.isVisible())


def test_in_the_library_control_tab_changes_shelf_and_cmd_e_edits(mac):
    library = side_window(mac, "library")
    assert isinstance(library, LibraryWindow) and "Ctrl+Backspace" in shortcuts(library)
    strike(library, "Meta+Tab")
    assert library.browser.shelf != "all"
    strike(library, "Ctrl+L")
    assert "Ctrl+E" in [move.key for move in library.moves]
    strike(library, "Ctrl+E")
    assert library.workshop.editing


def test_only_quit_and_about_go_to_the_menu_of_the_app(mac):
    entries = [action for menu in mac.window.menus.menus.values() for action in menu.actions() if action.text()]
    moved = {action.text() for action in entries if action.menuRole() != QAction.MenuRole.NoRole}
    assert moved == {"Quit", "About Paravent"}
