"""The GM screen in a window of its own, to keep beside the board. It follows the campaign as it changes."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QWidget

from paravent.database.session import Session, Update
from paravent.desktop.i18n import say
from paravent.desktop.kit.buttons import Button
from paravent.desktop.kit.inputs import Combo, LineEdit
from paravent.desktop.kit.keys import SCROLLING
from paravent.desktop.kit.layout import column, label, row, scrolling, settle_layouts
from paravent.desktop.kit.windows import keep_own_keys
from paravent.desktop.paper.reference_cards import TableCards, Worded
from paravent.rules.core.house.gm_tables import Tables
from paravent.rules.core.state.world import State
from paravent.rules.core.systems.parts import part
from paravent.rules.core.systems.registry import system, system_ids
from paravent.rules.core.words.text import Text, fold


class ReferenceWindow(QDialog):
    def __init__(self, parent: QWidget, session: Session, print_screen: Callable[[str], object]) -> None:
        super().__init__(parent)
        self.session, self._tables = session, list[Worded]()
        self.setWindowTitle(say(Text("Rule tables")))
        self.box = LineEdit(say(Text("Find")), say(Text("Find a table, a weapon, a difficulty…")))
        self.box.textChanged.connect(self._search)
        self.system = Combo(say(Text("System")))
        self.system.setMinimumWidth(190)
        for id in system_ids():
            self.system.addItem(say(system(id).name), id)
        self.system.activated.connect(self._read)
        self.print = Button(say(Text("Print…")), lambda: print_screen(self.system.currentData()), icon="printer")
        self.cards, self.nothing = TableCards(), label(say(Text("No match")), tone="muted")
        self.area = scrolling(self.cards)
        self.area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)  # Or cards would reflow as it came.
        top = row(label(self.windowTitle(), "page"), self.box, self.system, self.print, gap=12, margins=(0, 0, 16, 0))
        top.setStretch(1, 1)
        column(top, self.nothing, self.area, gap=12, margins=(16, 14, 0, 0), on=self)
        QShortcut(QKeySequence.StandardKey.Find, self, self.box.setFocus)
        keep_own_keys(self)
        self.setMinimumSize(640, 360)
        self.resize(min(1260, parent.width() - 60), min(900, parent.height() - 60))
        session.listeners.append(self._updated)

    def look_up(self, system_id: str, lit: tuple[str, list[str]] | None = None) -> None:
        self.system.setCurrentIndex(self.system.findData(system_id))
        self.box.clear()
        self.show()
        self._read()
        self.cards.present(self._tables, lit)
        settle_layouts()
        self.area.verticalScrollBar().setValue((self.cards.lit_at() or 0) - self.area.height() // 3)
        self.raise_()
        self.activateWindow()
        self.box.setFocus()

    def done(self, result: int) -> None:
        if self._updated in self.session.listeners:
            self.session.listeners.remove(self._updated)
        super().done(result)
        self.deleteLater()

    def _updated(self, update: Update) -> None:
        world = self.session.world
        if self._rulings != _rulings(world):
            self._read()

    def _read(self) -> None:
        world = self.session.world
        self._rulings = _rulings(world)
        self._tables = [*map(Worded.of, part(system(self.system.currentData()), Tables).all(world))]
        self._search()

    def _search(self) -> None:
        words = fold(self.box.text()).split()
        found = [each for table in self._tables if (each := table.matching(words))]
        self.cards.present(found)
        self.nothing.setVisible(not found)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in SCROLLING:
            self.area.keyPressEvent(event)
        else:
            super().keyPressEvent(event)


def _rulings(world: State) -> object:
    """All that tables depend on: an ordinary command must not pay for working them out again."""
    return world.campaign.switches, [world.sound(each.id) for each in world.listed("register")]
