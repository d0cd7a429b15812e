"""Guided creation. It edits the real character, so leaving at any step loses nothing."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QKeyEvent
from PySide6.QtWidgets import QWidget

from paravent.database.session import Update
from paravent.desktop.desk.desk import Desk, Move
from paravent.desktop.desk.page import MoveBar
from paravent.desktop.i18n import say
from paravent.desktop.kit.buttons import Button
from paravent.desktop.kit.keys import key_name
from paravent.desktop.kit.layout import Panel, Recycled, added, column, label, row, scrolling, settle_layouts, tell
from paravent.desktop.kit.tab_order import move_focus, tab_stops
from paravent.desktop.kit.theme import MARGIN
from paravent.desktop.library.beginning import Beginning
from paravent.desktop.library.editor import TrayColumn
from paravent.desktop.library.purse import Purse
from paravent.desktop.library.side_window import Foot, SideWindow
from paravent.desktop.preferences import Place
from paravent.desktop.sheet.blocks import BlockColumn
from paravent.desktop.sheet.scores import TickBox, beside_a_value
from paravent.rules.core.house.creation import Creation, Step, budgets_of
from paravent.rules.core.state.entities import Id
from paravent.rules.core.systems.parts import part
from paravent.rules.core.systems.registry import system
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Text, joined

LEFT_AT = "guided"
"""In the campaign's `Place`: the step at which each unfinished character was left."""


class GuideWindow(SideWindow):
    def __init__(self, home: QWidget, desk: Desk) -> None:
        super().__init__(home, desk, Text("Guided creation"))
        self.desk = Desk(desk.session, Place(path=""), self)
        self.character: Id | None = None
        self.steps: list[Step] = []
        self.at = 0
        """0 is the beginning, and the system's steps follow."""
        self.beginning, self.purse = Beginning(self.desk, self.library, desk.system.id), Purse(self.desk)
        self.side = TrayColumn(self.desk, self.purse)
        self.tray, self.blocks = self.side.tray, BlockColumn(self.desk)
        self.title, self.advice = label(role="page", wrap=True), label(tone="muted", wrap=True)
        self.error, self.extras, self.bar = label(tone="error", wrap=True), MoveBar(spread=False), MoveBar(spread=False)
        top, tabs, self._paper = Panel(Qt.Edge.BottomEdge), row(gap=0), QWidget()
        self.tabs = Recycled(lambda at: added(tabs, Button(on_click=partial(self.go, at), kind="tab")))
        row(tabs, None, margins=(8, 0, MARGIN, 1), on=top)
        title = row(self.title, self.extras)
        title.setStretch(0, 1)
        heading = column(title, self.advice, gap=4)
        column(heading, self.blocks, None, gap=14, margins=(MARGIN, 14, MARGIN, MARGIN), on=self._paper)
        self._area, foot = scrolling(self._paper), Foot()
        row(self.error, self.bar, margins=(MARGIN, 9, 12, 9), on=foot).setStretch(0, 1)
        column(top, row(self.beginning, self._area, self.side, gap=0), foot, gap=0, on=self).setStretch(1, 1)

        self.listen(desk.session, self._changed)
        self.tray.released.connect(self.take_keyboard)
        self.desk.form_wanted.connect(self._show_tray)
        self.desk.refused.connect(self._complain)
        self.beginning.list.doubleClicked.connect(lambda _: self.go(1))
        self.bind(["Ctrl+Z"], self.desk.undo)
        self.bind(["Ctrl+Shift+Z", "Ctrl+Y"], self.desk.redo)
        self.bind(["PgDown"], lambda: self.go(self.at + 1))
        self.bind(["PgUp"], lambda: self.go(self.at - 1))
        self.bind(["Ctrl+B"], self._another)

    def begin(self, character: Id | None) -> None:
        """With a character, resumes where it was left, or else at the first step with something to spend."""
        self.character, self.at = character, 0
        self.beginning.present(character)
        self.refresh()
        if character:
            unspent = (at for at, step in enumerate(self.steps, 1) if any(budget.left for budget in step.budgets))
            left_at = self._left_at().get(str(character))
            self.at = left_at if isinstance(left_at, int) and left_at >= 0 else next(unspent, 1)
            self.refresh()
        settle_layouts()
        self.take_keyboard()

    def _left_at(self) -> dict[str, object]:
        if not isinstance(self.main.place.extra.get(LEFT_AT), dict):
            self.main.place.extra[LEFT_AT] = {}
        steps: dict[str, object] = self.main.place.extra[LEFT_AT]
        return steps

    def go(self, at: int) -> None:
        """Past the last step, the character is finished."""
        self.desk.go()
        self.error.clear()
        if self.at == 0 and at > 0:
            try:
                self.character = self.beginning.save()
            except Refused as refusal:
                self._complain(refusal.reason)
                return
            self.main.go("sheet", self.character)
            self.refresh()
        if self.character and at > len(self.steps):
            self.at = at
            self.close()
        elif at >= 0 and at != self.at:
            self.at = at
            self.beginning.present(self.character)
            self.refresh()
            settle_layouts()
            self._area.verticalScrollBar().setValue(0)
            self.take_keyboard()

    def _another(self) -> None:
        if self.leave():
            self.begin(None)

    def leave(self) -> bool:
        """Saves, remembers the step, and shows the sheet in the GM's window. False if something could not be saved."""
        self.flush()
        try:
            if self.at == 0 and self.beginning.is_begun:
                self.character, self.at = self.beginning.save(replacing=False), 0 if self.character else 1
        except Refused as refusal:
            self._complain(refusal.reason)
            return False
        if self.character:
            self._left_at()[str(self.character)] = self.at
            if self.at > len(self.steps) > 0:
                del self._left_at()[str(self.character)]
            self.main.go("sheet", self.character)
        return True

    def _changed(self, update: Update) -> None:
        if self.character and self.character not in self.desk.world.summaries():
            self.begin(None)
        self.refresh()
        self.tray.refresh(update)
        self._show_tray()

    def _share_side(self) -> None:
        self.tray.setVisible(self.tray.is_busy)
        self.purse.make_room(self.tray.is_busy)

    def _show_tray(self) -> None:
        self._share_side()
        if self.tray.is_busy and not self.tray.isAncestorOf(self.focusWidget() or self) and self.isActiveWindow():
            self.tray.panel.take_keyboard()

    def _complain(self, reason: Text) -> None:
        self.error.setText("" if self.tray.isVisible() else f"⚠ {say(reason)}")

    def refresh(self) -> None:
        world, self.steps = self.desk.world, []
        self.error.clear()
        self.title.setText(world.summaries()[self.character].name if self.character else "")
        if self.character:
            with self.desk.reporting():
                rules = part(system(world.character(self.character).system), Creation)
                self.steps = rules.steps(world, self.character)
                in_play = self.steps[self.at - 1].budgets if 0 < self.at <= len(self.steps) else ()
                self.purse.present(budgets_of(self.steps), in_play, rules.warnings(world, self.character, self.steps))
        self.at = min(self.at, len(self.steps))
        for at, (tab, title) in enumerate(self.tabs.take([Text("Who"), *(step.title for step in self.steps)])):
            tab.present(f"{at + 1}  {say(title)}")
            tab.light(at == self.at)
        for widget, shown in ((self.beginning, not self.at), (self._area, self.at), (self.side, self.at)):
            widget.setVisible(bool(shown))
        if self.at:
            step = self.steps[self.at - 1]
            tell(self.advice, say(step.advice))
            self.extras.present(self.desk.moves(step.actions))
            self.blocks.present(step.blocks)
            for view in self.blocks.views:
                view.show()  # At once, so that the first field can take the keyboard.
        self._share_side()
        self.bar.present(self._moves())

    def _moves(self) -> list[Move]:
        moves = [Move(Text("Leave for now") if self.character else Text("Cancel"), self.close, "Esc", place="bar")]
        if self.at:
            moves.append(Move(Text("Another character"), self._another, "Ctrl+B", place="bar"))
            moves.append(Move(Text("Back##step"), partial(self.go, self.at - 1), say(Text("PgUp")), place="bar"))
        onward = Text("Finish##creation") if 0 < self.at == len(self.steps) else Text("Next##step")
        return [
            *moves,
            Move(onward, partial(self.go, self.at + 1), say(Text("PgDn")) if self.at else "Enter", place="main"),
        ]

    def flush(self) -> None:
        self.desk.flush_wanted.emit()

    def take_keyboard(self) -> None:
        self._share_side()
        values = (stop for stop in tab_stops(self.blocks) if not beside_a_value(stop))
        first = next(values, self) if self.at else self.beginning.name
        first.setFocus(Qt.FocusReason.ShortcutFocusReason)  # As with Tab, but no reasons pop up over the step.

    def focusNextPrevChild(self, next: bool) -> bool:
        """From value to value, so that figures are typed in a run. Shift+Tab also stops at a row's box."""
        return move_focus(self, next, lambda stop: beside_a_value(stop) and (next or not isinstance(stop, TickBox)))

    def handle(self, event: QKeyEvent) -> None:
        if self.at and self.tray.is_busy:
            self.tray.panel.handle(event)
        elif key_name(event) == "Esc":
            self.close()
        elif not self.at and not self.beginning.list.steer(event) and key_name(event) == "Enter":
            self.go(1)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.leave():
            self.main.refused.emit(joined([self.error.text().removeprefix("⚠ ")]))
        super().closeEvent(event)
