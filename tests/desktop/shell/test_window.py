import sqlite3
from contextlib import closing

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtWidgets import QApplication, QLabel, QScrollArea

from paravent.desktop.kit.buttons import Button
from paravent.desktop.kit.theme import Look
from paravent.desktop.tray.forms.editors import ManyEditor
from paravent.rules.core.play.commands import command
from tests.desktop.scenes import ANA, THUG, TOM, fight, table

MARKUP = "<b>Tom & Co"


def tour(gm):
    """Stops at each view of the sample campaign, and at each form and question on the way."""
    yield "sheet"
    for keys in ("Ctrl+N", "Ctrl+E", "Ctrl+T", "Ctrl+K", "F1"):
        gm.press(keys)
        yield keys
        gm.press("Esc")
    for view in gm.page.main.views[1:3]:
        for opener in (*view.adders.shown, view.entries.shown[0].chip):
            if gm.click(opener).tray.form.unfold.isVisible():
                gm.click(gm.tray.form.unfold)
            yield opener.accessibleName()
    for view, forms in ((["F3", "W"], "O"), (["F4"], "J"), (["B"], [*"DHCWTPOI", "Shift+V", "A"])):
        gm.press("Esc", *view)
        yield view
        for key in forms:
            assert gm.press("Esc", key).tray.form, key
            yield key
    for _ in range(2):
        gm.press("Enter")
        yield gm.title


def is_tab_stop(control):
    return control.focusPolicy() & Qt.FocusPolicy.TabFocus and not control.focusProxy()


def is_nameless(control):
    return is_tab_stop(control) and not control.accessibleName()


def is_cut(control):
    if isinstance(control, QScrollArea):
        return control.widget().width() > control.viewport().width()
    if isinstance(control.parentWidget(), ManyEditor):
        return False  # It sums up a list of any length.
    if isinstance(control, Button) and control.label:
        return control.width() < control.sizeHint().width()
    return False


def test_in_french_on_a_small_laptop_every_control_is_named_and_whole(gm):
    gm.open("sample", language="fr", size=(1366, 768))
    faults = [
        (stop, fault.__name__, type(control).__name__, control.accessibleName())
        for stop in tour(gm)
        for control in gm.settle().controls()
        for fault in (is_nameless, is_cut)
        if fault(control)
    ]
    assert not faults, "\n".join(map(str, faults))
    assert gm.window.size().toTuple() == (1366, 768)


def test_tab_walks_the_sheet_from_top_to_bottom(gm):
    table(gm).click("Name")
    stops = [gm.press("Tab").window.focusWidget().accessibleName() for _ in range(24)]
    wanted = ["Concept", "Player", "Strength", "Intuition", "Blades: Confirmed", "Add a skill"]
    assert [stop for stop in stops if stop in wanted] == wanted


def test_switching_language_translates_the_old_log_and_the_open_question(gm):
    fight(gm).press("A").answer(0).press("N", "A", "Enter")
    dice = gm.dice
    assert "Tom attacks Thug 1" in gm.log
    gm.command("français")
    assert "Tom attaque Thug 1" in gm.log
    assert (gm.title, gm.dice) == ("Tom attaque Thug 1", dice)
    assert gm.press("Shift+Enter").session.pending is None
    assert gm.reopen().control("Imprimer")


def test_the_theme_changes_at_once_and_is_remembered(gm):
    def lightness():
        return gm.screenshot().pixelColor(4, 400).lightness()

    gm.open().command("light theme")
    assert lightness() > 200
    gm.command("dark theme")
    assert lightness() < 60
    gm.reopen()
    assert lightness() < 60


def test_a_name_that_looks_like_markup_stays_text(gm):
    fight(gm, people=({**TOM, "name": MARKUP}, ANA, THUG)).press("N")
    assert gm.title == f"{MARKUP} passes"
    assert gm.window.menus.named["undo"].text() == "Undo: <b>Tom && Co passes"
    tip = gm.control(f"Undo: {MARKUP} passes").toolTip()
    assert QTextDocumentFragment.fromHtml(tip).toPlainText() == f"Undo: {MARKUP} passes"
    gm.edit("Name of the encounter", MARKUP).press("F3")
    labels = [label for label in gm.window.findChildren(QLabel) if MARKUP in label.text()]
    assert len(labels) >= 2
    assert {label.textFormat() for label in labels} == {Qt.TextFormat.PlainText}
    gm.press("F2").click("Add a skill").submit(name=MARKUP)
    row = gm.control(f"Options for {MARKUP}").parentWidget()
    assert QTextDocumentFragment.fromHtml(row.toolTip()).toPlainText().startswith(MARKUP)
    gm.click("Character options")
    assert "Add to “<b>Tom && Co”…\t" in [entry.text() for entry in QApplication.activePopupWidget().actions()]


@pytest.mark.parametrize("view", ["F2", "F3", "F4"])
def test_one_damaged_character_is_named_and_the_rest_opens(gm, view):
    ana = table(gm).character("Ana").id
    gm.quit()
    with closing(sqlite3.connect(gm.path)) as database, database:
        database.execute("UPDATE entities SET document = '{' WHERE id = ?", (ana,))
    gm.open(gm.path).press(view)
    assert gm.page.content.isVisible()
    assert "Ana" in gm.press("F2").command("Ana").page.blank_advice.text()


def test_the_clock_is_advanced_and_set(gm):
    assert gm.open().press("Ctrl+T").submit(days=2, minutes=5).control("Day 3 · 08:05")
    assert gm.click("Day 3*").choose("Set the clock").submit(hour=23).control("Day 3 · 23:05")


@pytest.mark.parametrize("keys", [["F2"], ["F3"], ["F4"], ["F4", "A"]], ids=" ".join)
def test_tab_reaches_every_control_and_shift_tab_walks_back(gm, keys):
    fight(gm).press(*keys)
    wanted = {each for each in gm.controls() if is_tab_stop(each) and each.isEnabled()}
    stops = [gm.press("Tab").window.focusWidget() for _ in wanted]
    assert {each.accessibleName() for each in wanted - set(stops)} == set()
    assert [gm.press("Shift+Backtab").window.focusWidget() for _ in range(3)] == stops[-2:-5:-1]


def test_the_accent_follows_an_undo_that_changes_the_system_on_screen(gm):
    pool = table(gm).window.desk.system.accent
    gm.session.run(command("character.create", system="step", name="Zed"))
    gm.window.desk.go("sheet", gm.character("Zed").id)
    assert Look.accent != pool
    gm.press("Ctrl+Z")
    assert Look.accent == pool
