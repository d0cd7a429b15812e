"""The learning tracker: the party's progress side by side, and one character's ledger."""

from contextlib import suppress

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from paravent.desktop.desk.desk import Desk
from paravent.desktop.desk.moves import new_character
from paravent.desktop.desk.page import Blank, MoveBar, Page
from paravent.desktop.i18n import say
from paravent.desktop.kit import drawing
from paravent.desktop.kit.buttons import Button
from paravent.desktop.kit.layout import Recycled, added, column, heading, label, row, scrolling
from paravent.desktop.kit.theme import MARGIN, PAD, colours
from paravent.desktop.sheet.blocks import BlockColumn
from paravent.desktop.sheet.ledger import Ledger
from paravent.desktop.sheet.portrait import Face
from paravent.rules.core.party.members import is_dead
from paravent.rules.core.state.entities import Summary
from paravent.rules.core.systems.registry import system
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Text

LEARNERS_AT_ONCE = 12


class Learner(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._selected = False
        self.face = Face(desk, 24)
        self.face.on_click = self._select
        self.name = label(role="strong", wrap=True)
        self.blocks = BlockColumn(desk, wide=True)
        column(row(self.face, self.name), self.blocks, gap=4, margins=(PAD, 8, PAD, 6), on=self)

    def present(self, who: Summary, selected: bool) -> None:
        self.face.show_character(who)
        self.face.describe(say(Text("Ledger of {name}", name=who.name)))
        self.name.setText(f"† {who.name}" if is_dead(self._desk.world, who.id) else who.name)
        with suppress(Refused):
            self.blocks.present([self._desk.system.learning(self._desk.world, who.id)])
        if selected != self._selected:
            self._selected = selected
            self.update()

    def _select(self) -> None:
        if self.face.who:
            self._desk.go("learning", self.face.who.id)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._select()

    def paintEvent(self, event: QPaintEvent) -> None:
        c = colours()
        with drawing.painter_on(self) as painter:
            drawing.box(painter, QRectF(self.rect()), c.card, c.accent if self._selected else c.line, 10)


class LearningPage(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._most = LEARNERS_AT_ONCE
        self.bar = MoveBar(spread=False)
        cards = self._cards = QGridLayout()
        cards.setSpacing(6)
        self._arrangement = (0, 0)
        self.learners = Recycled(lambda _: added(cards, Learner(desk)))
        self.more = Button(say(Text("Show more")), self._show_more)
        self.title, self.details = label(role="page"), BlockColumn(desk)
        self.ledger_title, self.ledger = heading(), Ledger()
        self.ledger_title.setWordWrap(True)
        self._body = QWidget()
        margins = (MARGIN, 0, MARGIN - 4, MARGIN)
        column(
            cards,
            self.more,
            self.details,
            column(self.ledger_title, self.ledger, gap=6),
            None,
            gap=14,
            margins=margins,
            on=self._body,
        )
        top = row(self.title, None, self.bar, margins=(MARGIN, 14, MARGIN - 4, 4))
        column(top, scrolling(self._body), on=self.content)

    def _arrange(self, across: int) -> None:
        """Two cards a line leave room for the details under them."""
        if (arrangement := (across, len(self.learners.shown))) != self._arrangement:
            self._arrangement = arrangement
            self._cards.setColumnStretch(0, 1)
            self._cards.setColumnStretch(1, across - 1)
            for position, learner in enumerate(self.learners.shown):
                self._cards.removeWidget(learner)
                self._cards.addWidget(learner, *divmod(position, across))

    def _show_more(self) -> None:
        self._most += LEARNERS_AT_ONCE
        self.refresh()

    def present(self) -> None:
        current, world, rules = self.desk.character, self.desk.world, self.desk.system
        if current is None:
            advice = Text(
                "Once the party exists, give each character subjects to learn and roll for all of them at once."
            )
            raise Blank(Text("Nobody here yet"), advice, [new_character(self.desk)._replace(place="main")])
        system(current.system)  # Says so if it is not installed.
        party = world.party(rules.id)
        listed = party[: self._most]
        if current not in listed and current.system == rules.id:
            listed.append(current)
        self.moves = self.desk.moves(rules.learning_actions(world))
        self.bar.present(self.moves)
        self.more.setVisible(len(party) > self._most)
        for learner, who in self.learners.take(listed):
            learner.present(who, who.id == current.id)
        self.title.setText(say(rules.learning_title))
        self.details.present(rules.learning_details(world, current.id))
        self.details.setVisible(bool(self.details.views))
        self._arrange(2 if self.details.views else 1)
        self.ledger_title.setText(say(Text("Ledger of {name}", name=current.name)))
        self.ledger.present(rules.ledger(world, current.id))
        self.ledger_title.setVisible(bool(self.ledger.lines))
