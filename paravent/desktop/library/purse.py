"""What is left to spend during guided creation, and what looks wrong."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QWidget

from paravent.desktop.desk.desk import Desk
from paravent.desktop.i18n import say, titled
from paravent.desktop.kit import drawing
from paravent.desktop.kit.layout import Card, Recycled, added, column, heading, label, tell
from paravent.desktop.kit.reasons import Explaining
from paravent.desktop.kit.theme import colours
from paravent.rules.core.house.creation import Budget
from paravent.rules.core.systems.blocks import Meter
from paravent.rules.core.words.explained import Explained
from paravent.rules.core.words.text import Text, abridged

_MOST_WARNINGS = 6


class BudgetBar(Explaining):
    """Its reasons say where the points went. A click changes the total."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self.budget, self.in_play = desk, Budget("", Explained(), 0), True
        self.setFixedHeight(56)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def present(self, budget: Budget, in_play: bool) -> None:
        self.budget, self.in_play = budget, in_play
        self.set_reasons(titled(budget.label, budget.reading), budget.spent.noting(Text("Click to change the budget")))
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.activate()

    def activate(self) -> None:
        if self.budget.change:
            self._explain(False)
            self._desk.perform(self.budget.change)

    def paintEvent(self, event: QPaintEvent) -> None:
        c, budget, rect = colours(), self.budget, QRectF(self.rect())
        with drawing.painter_on(self) as painter:
            if self.in_play or self.hasFocus():
                drawing.box(painter, rect, c.tint, c.accent if self.hasFocus() else None)
            top, over = rect.adjusted(10, 6, -10, -28), budget.left < 0
            used = drawing.write(
                painter, top, say(budget.reading), "title", c.danger if over else c.text, drawing.RIGHT
            )
            drawing.write(painter, top.adjusted(0, 0, -used - 8, 0), say(budget.label), "body", c.text)
            under = rect.adjusted(10, 30, -10, -8)
            count = say(Text("{value} / {total}", value=budget.spent.value, total=budget.total))
            drawing.write(painter, under, count, "small", c.muted, drawing.RIGHT)
            bar = QRectF(under.left(), under.center().y() - 3, under.width() - 72, 6)
            drawing.meter(painter, bar, Meter("", budget.spent.value, budget.total, alarming=over), c)


class Purse(Card):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        bars = column(gap=4)
        self.bars = Recycled(lambda _: added(bars, BudgetBar(desk)))
        self.warnings, self.fine = label(tone="error", wrap=True), label(say(Text("✓ No warning")), tone="muted")
        self._words = QWidget()
        column(self.warnings, self.fine, margins=(10, 0, 10, 4), on=self._words)
        column(column(heading(say(Text("Budget"))), margins=(10, 4, 0, 0)), bars, self._words, margins=6, on=self)

    def present(self, budgets: Sequence[Budget], in_play: Sequence[Budget], warnings: Sequence[Text]) -> None:
        for bar, budget in self.bars.take(budgets):
            bar.present(budget, budget in in_play)
        lines = abridged([f"⚠ {say(warning)}" for warning in warnings], _MOST_WARNINGS)
        tell(self.warnings, "\n".join(map(say, lines)))
        self.fine.setVisible(not warnings)

    def make_room(self, for_a_form: bool) -> None:
        """Above a form, only what this step spends."""
        for bar in self.bars.shown:
            bar.setVisible(bar.in_play or not for_a_form)
        self._words.setVisible(not for_a_form)
        self.setVisible(not for_a_form or any(bar.in_play for bar in self.bars.shown))
