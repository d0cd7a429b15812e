"""Every switch and supplied value of one system, edited where it stands."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from paravent.desktop.desk.desk import Desk, Move
from paravent.desktop.desk.page import MoveBar, Page
from paravent.desktop.house.section_card import SectionCard
from paravent.desktop.i18n import say
from paravent.desktop.kit.buttons import Button, Check
from paravent.desktop.kit.drawing import text_width
from paravent.desktop.kit.inputs import Combo, LineEdit
from paravent.desktop.kit.layout import Flow, added, column, label, row, scrolling, settle_layouts, tell
from paravent.desktop.kit.theme import MARGIN
from paravent.desktop.sheet.blocks import BlockColumn
from paravent.rules.core.holdings.own_lists import invention_lists
from paravent.rules.core.holdings.purse import currency_form
from paravent.rules.core.holdings.views import UNIT_OF_MONEY
from paravent.rules.core.house.house_rules import HouseRules, Section
from paravent.rules.core.play.commands import command
from paravent.rules.core.systems.parts import part
from paravent.rules.core.systems.registry import find_system, system_ids
from paravent.rules.core.systems.system import System
from paravent.rules.core.words.text import Text, fold

_WIDEST = 940
"""Any wider, and the eye loses the line between a name and its value."""
_SECTION_WIDTH = 230
_FIRST_LINES = 12
"""About a screenful. The cards below are made one by one, once these are drawn."""


class HousePage(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.system = desk.system
        self._cards: list[SectionCard] = []
        self.bar, self.summary = MoveBar(spread=False), label(tone="muted")
        self.search = LineEdit(say(Text("Filter the house rules")), say(Text("Filter the house rules")))
        self.search.textChanged.connect(self.refresh)
        self.only_changed = Check(say(Text("Only what was changed")))
        self.only_changed.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.only_changed.setFixedSize(30 + text_width(self.only_changed.label, "body"), 22)
        self.only_changed.toggled.connect(self.refresh)
        self.section = Combo(say(Text("Section")))
        self.section.setFixedWidth(_SECTION_WIDTH)
        self.section.activated.connect(self._pick_section)
        self._list_sections()
        self.inventions, self._inventions_row = (BlockColumn(desk), BlockColumn(desk)), QWidget()
        halves = row(*(column(each, None) for each in self.inventions), gap=16, on=self._inventions_row)
        for at in range(2):
            halves.setStretch(at, 1)
        self.nothing = label(tone="muted", wrap=True)
        tabs = Flow(0)
        self.tabs = {
            rules.id: added(tabs, Button(say(rules.name), partial(self.show_system, rules), kind="tab"))
            for rules in filter(None, map(find_system, system_ids()))
        }
        self._list, body = column(gap=10), QWidget()
        formulas = Text("What a supplied formula gives is changed as it comes up, in its form or the tray.")
        foot = label(say(formulas), "small", "muted", wrap=True)
        column(
            self.nothing, self._inventions_row, self._list, foot, None, margins=(MARGIN, 0, MARGIN - 4, MARGIN), on=body
        )
        self._area = scrolling(body)
        self.content.setMaximumWidth(_WIDEST)
        title = row(label(say(Text("House rules")), "page"), self.summary, None, self.bar, gap=14)
        top = column(
            title, tabs, row(self.section, self.search, self.only_changed, gap=10), margins=(MARGIN, 14, MARGIN - 4, 4)
        )
        column(top, self._area, on=self.content)
        self._more_due = QTimer(self, singleShot=True, interval=0)
        self._more_due.timeout.connect(self._add_later_card)
        desk.flush_wanted.connect(self._flush)

    def show_system(self, rules: System) -> None:
        self._flush()
        self._drop_cards()
        self.system = rules
        self._list_sections()
        self.refresh()

    def _list_sections(self) -> None:
        titles = [Text("All sections"), *(each.title for each in part(self.system, HouseRules).sections)]
        self.section.clear()
        self.section.addItems(list(map(say, titles)))

    def _pick_section(self) -> None:
        self._area.verticalScrollBar().setValue(0)
        self.refresh()

    def look_for(self, words: str) -> None:
        """Among all the rules."""
        self.section.setCurrentIndex(0)
        self.only_changed.setChecked(False)
        self.search.setText(words)

    def hideEvent(self, event: QHideEvent) -> None:
        """Hundreds of hidden fields would slow every change of accent colour."""
        if self.desk.place.view != "rules":
            self._drop_cards()

    def _drop_cards(self) -> None:
        self._more_due.stop()
        self._area.verticalScrollBar().setValue(0)
        dropped, self._cards = self._cards, []
        for card in dropped:
            card.hide()
            card.deleteLater()

    def _flush(self) -> None:
        for card in self._cards:
            for line in card.lines:
                for editor in line.editors:
                    editor.flush()

    def _save(self, of: str, values: Mapping[str, Any]) -> None:
        position = self.desk.session.position
        self.desk.run(command("campaign.house_rules", of=of, values=dict(values)))
        if position == self.desk.session.position:
            self.refresh()  # Refused: the control goes back to what is stored.

    @property
    def _sections_left(self) -> list[Section]:
        return part(self.system, HouseRules).sections[len(self._cards) :]

    def _add_card(self) -> None:
        for section in self._sections_left[:1]:
            card = SectionCard(section, partial(self._save, self.system.id))
            self._cards.append(added(self._list, card))
            self._fill(card)
            self._more_due.start()

    def _add_later_card(self) -> None:
        self._add_card()
        settle_layouts()  # Or the cards on screen would be drawn squeezed for a frame.

    def _fill(self, card: SectionCard) -> None:
        is_picked = self.section.currentIndex() in (0, self._cards.index(card) + 1)
        card.setVisible(is_picked and card.present(self.desk.world, self.search.text(), self.only_changed.isChecked()))

    def _present_inventions(self) -> bool:
        """The GM's own lists, as far as the filters let them through. False when none is left."""
        words, found = fold(self.search.text()).split(), []
        for block in invention_lists(self.desk.world, self.system.id) if self.section.currentIndex() == 0 else ():
            title = fold(say(block.title))
            rows = tuple(row for row in block.rows if all(word in f"{title} {fold(say(row.name))}" for word in words))
            if rows or (all(word in title for word in words) and not self.only_changed.isChecked()):
                found.append(block._replace(rows=rows))
        for at, half in enumerate(self.inventions):
            half.present(found[at::2])
        self._inventions_row.setVisible(bool(found))
        return bool(found)

    def present(self) -> None:
        world, rules = self.desk.world, part(self.system, HouseRules)
        id = self.system.id
        for card in self._cards:
            self._fill(card)
        filtered = self.search.text() or self.section.currentIndex() or self.only_changed.isChecked()
        while self._sections_left and (filtered or sum(len(card.lines) for card in self._cards) < _FIRST_LINES):
            self._add_card()
        offered = {id, *(world.systems() or self.tabs)}  # An empty campaign has yet to pick its own.
        for other, tab in self.tabs.items():
            tab.light(other == id)
            tab.setVisible(other in offered and len(offered) > 1)
        empty = not self._present_inventions() and all(card.isHidden() for card in self._cards)
        tell(self.nothing, say(Text("No house rule matches.")) if empty else "")
        changed, untouched = rules.changed(world), Text("Everything is as supplied")
        count = Text("{count} {count:change|changes}##house", count=len(changed))
        self.summary.setText(say(count if changed else untouched))
        reset = partial(self._save, id, {setting.key: None for setting in changed})
        unit = world.campaign.currency
        money = Text("Money: {unit}", unit=unit) if unit else UNIT_OF_MONEY
        self.moves = [
            Move(Text("Filter the house rules"), self.search.setFocus, "F"),
            Move(money, partial(self.desk.open, currency_form), place="bar"),
            Move(Text("Reset all"), reset, why_not=None if changed else untouched, place="bar"),
        ]
        self.bar.present(self.moves[1:])
