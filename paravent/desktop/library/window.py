"""The library's window."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from paravent.database.library import GEAR, Template
from paravent.database.safety.shelves import Backup
from paravent.database.session import Session, Update
from paravent.desktop.desk.desk import Desk, Move
from paravent.desktop.desk.page import MoveBar
from paravent.desktop.i18n import say
from paravent.desktop.kit.aloud import announce
from paravent.desktop.kit.buttons import Button
from paravent.desktop.kit.inputs import LineEdit
from paravent.desktop.kit.keys import key_name, usual_key
from paravent.desktop.kit.layout import Panel, column, label, row
from paravent.desktop.library.browser import SHELVES, Browser, Shelf
from paravent.desktop.library.editor import Editor
from paravent.desktop.library.side_window import Foot, SystemChoice
from paravent.desktop.library.stat_block import StatBlock
from paravent.desktop.library.trail import Trail
from paravent.desktop.library.uses import COPIES, uses
from paravent.desktop.library.workshop import EDIT_KEYS, Workshop, WorkshopHost
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Label, Text

NARROW = 1060
PREVIEW_DELAY_MS = 40
"""The list answers a key at once, and the preview once the typing pauses."""


class LibraryWindow(WorkshopHost):
    def __init__(self, home: QWidget, desk: Desk) -> None:
        super().__init__(home, desk, Text("Library"))
        self.moves: list[Move] = []
        self._trail = Trail()
        self.systems = SystemChoice(desk.system.id, self._change_system)
        self.browser, self.preview = Browser(self.library, desk.system.id), StatBlock()
        self.tabs = {
            shelf: Button(say(name), partial(self.show_shelf, shelf), kind="tab") for shelf, name in SHELVES.items()
        }
        middle = row(self.browser, self.preview, gap=0)
        self.workshop = Workshop(self, middle)
        self.new = Button(on_click=self.workshop.offer_makers, icon="plus", drops=True)
        self.status, self.error = label(tone="muted", wrap=True), label(tone="error", wrap=True)
        self.copies, self._copies_row, self.bar = (
            LineEdit(say(COPIES), "1", digits=True),
            QWidget(),
            MoveBar(spread=False),
        )
        self.copies.setFixedWidth(52)
        row(label(say(COPIES), "small", "muted"), self.copies, on=self._copies_row)
        self._top, foot = Panel(Qt.Edge.BottomEdge), Foot()
        row(self.systems, *self.tabs.values(), None, self.new, gap=0, margins=(12, 2, 12, 1), on=self._top)
        told = column(self.status, self.error, gap=0)
        row(told, self._copies_row, self.bar, gap=12, margins=(14, 9, 12, 9), on=foot).setStretch(0, 1)
        column(self._top, middle, foot, gap=0, on=self).setStretch(1, 1)

        self._preview_due = QTimer(self, singleShot=True, interval=PREVIEW_DELAY_MS)
        self._preview_due.timeout.connect(self.present)
        self.browser.list.picked.connect(self._preview_due.start)
        self.browser.list.doubleClicked.connect(lambda _: self._press("Enter"))
        self.browser.counted.connect(self.copies.setText)
        desk.moved.connect(self._follow)
        self.listen(desk.session, self._campaign_changed)
        self.bind(["Ctrl+Z"], partial(self.attempt, partial(self._travel, back=True)))
        self.bind(["Ctrl+Shift+Z", "Ctrl+Y"], partial(self.attempt, partial(self._travel, back=False)))
        self.bind(["Ctrl+N"], self.workshop.offer_makers)
        self.bind(["Ctrl+L", "Ctrl+F"], partial(self.show_shelf, "all"))
        self.bind(["Ctrl+Shift+L"], partial(self.show_shelf, "quick"))
        self.bind(["Ctrl+Tab"], partial(self._turn, 1))
        self.bind(["Ctrl+Shift+Backtab", "Ctrl+Shift+Tab"], partial(self._turn, -1))
        self.bind(EDIT_KEYS, partial(self._press, usual_key(*EDIT_KEYS)))
        for key in ("Ctrl+T", "Ctrl+D", "Ctrl+Del"):
            self.bind([key], partial(self._press, key))
        self.browser.search.passes = ("Enter", "Shift+Enter")
        self.copies.textEdited.connect(lambda: self.copies.setModified(False))
        self.tell(self.library.problem or "", failed=True)

    def show_shelf(self, shelf: Shelf) -> None:
        self.workshop.stop_editing()
        self.browser.show_shelf(shelf)
        self.present()
        self.take_keyboard()

    def _turn(self, step: int) -> None:
        shelves = list(SHELVES)
        self.show_shelf(shelves[(shelves.index(self.browser.shelf) + step) % len(shelves)])

    def _change_system(self, system: str) -> None:
        self.browser.system = system
        self.browser.refresh()

    def _follow(self) -> None:
        self._preview_due.start()

    def tell(self, words: Label, failed: bool = False) -> None:
        failed = failed and bool(words)
        (self.error if failed else self.status).setText(f"⚠ {say(words)}" if failed else say(words))
        announce(self, say(words))
        self.error.setVisible(failed)
        self.status.setVisible(not failed)

    def attempt(self, run: Callable[[], object]) -> None:
        try:
            run()
        except Refused as refusal:
            self.tell(refusal.reason, failed=True)

    def present(self) -> None:
        self._preview_due.stop()
        template = self.browser.current
        for shelf, tab in self.tabs.items():
            tab.light(shelf == self.browser.shelf)
        self._copies_row.setVisible(bool(template and template.kind not in GEAR and not self.workshop.editing))
        if self.workshop.editing:
            self.moves = [Move(Text("Back to the library"), self.workshop.stop_editing, "Esc", place="main")]
        else:
            self.moves = (
                [*self.workshop.upkeep(template), *uses(self.main, self.library, template, self.copies.text)]
                if template
                else []
            )
            if backup := self.library.rescue:
                restore = partial(self._restore, backup)
                self.moves.insert(0, Move(Text("Restore your templates"), restore, place="bar"))
            self._show_preview(template)
        self.bar.present([move._replace(run=partial(self._run, move)) for move in self.moves])

    def _restore(self, backup: Backup) -> None:
        self.library.restore(backup)
        self.tell(Text("✓ {what}", what=Text("Your templates are back, from their last backup")))
        self.show_shelf("own")

    def _show_preview(self, template: Template | None) -> None:
        advice = Text("“New template” keeps a character, some gear, a feature or a condition for all your campaigns.")
        try:
            if template:
                self.preview.present(self.main.world, template, self.library.sheet(template, self.main.world))
            else:
                self.preview.notice(Text("No match") if self.browser.words else Text("Nothing here yet"), advice)
        except Refused as refusal:
            self.preview.notice(Text("This cannot be shown"), refusal.reason)

    def _press(self, key: str) -> None:
        if self._preview_due.isActive():
            self.present()
        if move := next((move for move in self.moves if move.key == key), None):
            self._run(move)

    def _run(self, move: Move) -> None:
        if move.why_not:
            self.tell(move.why_not, failed=True)
            return
        position = self.main.session.position
        self.attempt(move.run)
        if self.main.session.position != position:
            self.record(self.main.session)
            self.take_keyboard()

    def record(self, session: Session) -> None:
        self._trail.add(session)
        self.tell(Text("✓ {what}", what=session.undo_title or ""))

    def _travel(self, back: bool) -> None:
        self.flush()
        if title := self._trail.travel(back, self.library.session and self.workshop.open_editor().desk.session):
            self.tell(Text("{who}: {what}", who=Text("Undone") if back else Text("Redone"), what=title))

    def _campaign_changed(self, update: Update) -> None:
        if not self.isActiveWindow():  # Play has moved on: from here, undo would now take back something else.
            self._trail.forget(self.main.session)
        self._follow()

    @property
    def editor(self) -> Editor | None:
        return self.workshop.editor

    def show_browser(self, shown: bool) -> None:
        for part in (self._top, self.browser, self.preview):
            part.setVisible(shown)

    def flush(self) -> None:
        if self.editor:
            self.editor.desk.flush_wanted.emit()

    def take_keyboard(self) -> None:
        if not self.workshop.editing:
            self.browser.search.setFocus()
            self.browser.search.selectAll()

    def handle(self, event: QKeyEvent) -> None:
        name = key_name(event)
        if self.editor and self.editor.isVisible() and self.editor.tray.is_busy:
            self.editor.tray.panel.handle(event)
        elif name == "Esc" and not self.workshop.editing:
            self.close()
        elif self.workshop.editing or not self.browser.steer(event):
            self._press(name or "none")

    def resizeEvent(self, event: QResizeEvent) -> None:
        """In a narrow window, the shelves' names matter more than the button's."""
        words = say(Text("New template"))
        self.new.drops = self.width() >= NARROW
        self.new.present(words if self.new.drops else "")
        self.new.describe(words)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow() and self.isVisible():
            self.library.catch_up()
            self.browser.refresh(stay=True)
