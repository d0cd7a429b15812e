"""What a screen reader is told, through the interfaces that Qt gives it."""

import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QAccessibleActionInterface
from PySide6.QtWidgets import QAbstractScrollArea, QApplication, QWidget

from paravent.database.scripts.sample import create_system_sample
from paravent.desktop.desk.campaigns import unused_path
from paravent.desktop.kit import aloud
from paravent.desktop.kit.reasons import Bubble
from paravent.desktop.party.cells import Cell
from paravent.desktop.sheet.cells import FigureView, Ticks
from paravent.desktop.sheet.scores import LadderView
from paravent.desktop.workspace.views import VIEWS
from paravent.rules.core.systems.registry import system_ids
from paravent.rules.core.words.text import Text
from tests.desktop.scenes import fight, seated, table, wounds
from tests.desktop.tray.test_every_form import forms

Role, Said = QAccessible.Role, QAccessible.Text
MARKUP = re.compile(r"</?(p|b|i|br|qt|span|html)\b[^>]*>|&(amp|lt|gt|quot|#x?\w+);")
NO_ROLE = (Role.NoRole, Role.Client)
"""What Qt says of a bare widget, but also of its own windows and scrolling areas."""
DIALOGS = (
    "library", "quick_foe", "guide", "tables", "keys", "find", "print", "backups", "trim", "export", "paste",
    "forum", "plugins", "manual", "television", "samples",
)  # fmt: skip


def heard(widget):
    return QAccessible.queryAccessibleInterface(widget)


def faults(root):
    """Of all that is shown in it."""
    for widget in filter(QWidget.isVisible, (root, *root.findChildren(QWidget))):
        told = heard(widget)
        name, kind = told.text(Said.Name), f"{type(widget).__name__} in {type(widget.parent()).__name__}"
        if any(MARKUP.search(told.text(part)) for part in (Said.Name, Said.Description, Said.Help)):
            yield f"{kind}: markup"
        if widget.focusPolicy() != Qt.FocusPolicy.NoFocus and not widget.focusProxy():
            if not name.strip():
                yield f"{kind}: no name"
            if told.role() in NO_ROLE and not (widget.isWindow() or isinstance(widget, QAbstractScrollArea)):
                yield f"{kind}: no role"


def sample(gm, system):
    create_system_sample(path := unused_path(system), "en", system)
    return gm.open(path)


@pytest.mark.parametrize("system", system_ids())
def test_every_view_of_a_sample(gm, system):
    window, found = sample(gm, system).window, set()
    for view in VIEWS:
        window.show_view(view)
        found.update(faults(gm.settle().window))
    for tab in "BJPV":
        window.workspace.show_party(tab)
        found.update(faults(gm.settle().page))
    for kind in ("page", "place", "encounter"):
        for each in gm.world.listed(kind)[:1]:
            window.desk.go(None, each.id)
            found.update(faults(gm.settle().page))
    for key in ("B", "Shift+Enter", "A", "Enter", "Enter"):
        found.update(faults(gm.press(key).window))
    assert not found, "\n".join(sorted(found))


@pytest.mark.parametrize("system", system_ids())
def test_every_form(gm, system):
    desk, found = seated(gm, system).window.desk, set()
    for form in forms(gm.world, system):
        desk.form_wanted.emit(form)
        if gm.tray.form.unfold.isVisible():
            gm.tray.form.unfold.click()
        found.update(faults(gm.tray))
    assert not found, "\n".join(sorted(found))


def test_every_dialog_and_side_window(gm):
    window, found = sample(gm, "pool").window, set()
    window.desk.go(None, gm.world.listed("encounter")[0].id)
    for show in (*(window.menus.named[entry].trigger for entry in DIALOGS), lambda: gm.press("Shift+F")):
        show()
        QApplication.processEvents()
        found.update(faults(window))
        for other in window.findChildren(QWidget):
            if other.isWindow() and other.isVisible():
                other.close()
        gm.settle().press("Esc")
    assert not found, "\n".join(sorted(found))


def press(widget, qtbot):
    with qtbot.waitSignal(widget.clicked):
        heard(widget).actionInterface().doAction(QAccessibleActionInterface.pressAction())


def test_pressing_a_figure_rolls_it_or_else_shows_its_reasons(gm, qtbot):
    press(table(gm).control("Rowing*", kind=FigureView), qtbot)
    assert gm.tray.is_busy
    cells = gm.press("Esc", "F7").controls(gm.page, Cell)
    press(next(each for each in cells if each.reasons() and not getattr(each.shown, "action", None)), qtbot)
    assert Bubble.of(gm.window).isVisible() and not gm.tray.is_busy
    press(next(each for each in cells if getattr(each.shown, "action", None)), qtbot)
    assert gm.tray.is_busy


def test_a_track_and_a_ladder_are_sliders(gm):
    track = heard(table(gm).control("Health*", kind=Ticks))
    track.valueInterface().setCurrentValue(2)
    assert track.role() == Role.Slider and wounds(gm, "Tom")[0] > 0
    view = gm.create_character("Zoé", "step").controls(gm.page, LadderView)[0]
    heard(view).valueInterface().setCurrentValue(2)
    assert view.ladder.value == view.ladder.steps[2] and gm.session.undo_title
    assert heard(view).text(Said.Name).endswith(f"D{view.ladder.value}")


def test_a_track_keeps_the_keyboard_when_a_first_wound_adds_a_block(gm):
    table(gm).control("Health*", kind=Ticks).setFocus()
    assert gm.press("Right", "Right").control("Health*", kind=Ticks).filled == 2


@pytest.fixture
def announced(monkeypatch):
    messages = []

    class Listening:
        isActive = staticmethod(lambda: True)
        updateAccessibility = staticmethod(lambda event: messages.append(event.message()))

    monkeypatch.setattr(aloud, "QAccessible", Listening)
    return messages


def test_a_roll_is_announced_from_its_form_to_its_result(gm, announced):
    fight(gm).press("A")
    assert "Tom rolls 8D6" in announced[-1]
    gm.answer("5 6 1 2 3 4 1 2")
    assert gm.title in announced[-1] and "Dice: 5 6 1 2 3 4 1 2" in announced[-1]
    assert announced[-1].endswith(f"Enter: {gm.offered[0]}")
    gm.press("Right", "Right")
    assert announced[-1] == "6"
    gm.press("Space")
    assert announced[-1] == "6, picked"
    gm.press("Space", "Shift+Enter")
    assert not gm.tray.is_busy and gm.tray.outcome.outcome.text() in announced[-1]
    assert gm.press("Ctrl+Z") and announced[-1] != announced[-2]


def test_each_refusal_is_announced_and_typed_notes_are_not(gm, announced):
    table(gm).click("GM notes").type("Spy")
    announced.clear()
    gm.window.desk.flush_wanted.emit()
    assert announced == [] and gm.character("Tom").gm_notes == "Spy"
    for _ in range(2):
        gm.window.desk.refused.emit(Text("No match"))
    assert announced == ["⚠ No match"] * 2


def test_nothing_is_worded_when_nobody_listens(gm, monkeypatch):
    monkeypatch.setattr(aloud, "QAccessibleAnnouncementEvent", lambda *_: pytest.fail("Nobody listens"))
    monkeypatch.setattr(QAccessible, "isActive", lambda: False)
    assert fight(gm).press("A").answer("5 6 1 2 3 4 1 2").tray.is_busy
