"""Members of one system side by side, a column each."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QGridLayout, QLabel, QSizePolicy, QWidget

from paravent.desktop.desk.desk import Desk
from paravent.desktop.i18n import say
from paravent.desktop.kit import drawing
from paravent.desktop.kit.buttons import Check
from paravent.desktop.kit.layout import Recycled, W, column, heading, label, row, set_tip
from paravent.desktop.kit.theme import PAD, colours
from paravent.desktop.party.cells import Cell, Shown
from paravent.desktop.sheet.portrait import Face
from paravent.rules.core.party.members import Overview
from paravent.rules.core.state.entities import Id, Summary
from paravent.rules.core.state.night import Mention
from paravent.rules.core.systems.blocks import Figure
from paravent.rules.core.systems.registry import system
from paravent.rules.core.words.text import Label, Text

LABEL_WIDTH, COLUMN_WIDTH = 132, 118


class Member(NamedTuple):
    who: Summary
    overview: Overview
    word: Label
    result: Mention | None
    conditions: Sequence[Figure] = ()
    is_dead: bool = False


class _Head(QWidget):
    """The box says whether they take the roll for all."""

    def __init__(self, desk: Desk, include: Callable[[Id, bool], object]) -> None:
        super().__init__()
        self.face, self.rolls = Face(desk, 26), Check("")
        self._id = Id(0)
        self.face.on_click = lambda: desk.go("sheet", self._id)
        self.rolls.setFixedSize(20, 22)
        self.rolls.clicked.connect(lambda: include(self._id, self.rolls.isChecked()))
        self.name, self.word = label(role="strong", wrap=True), label(role="small", tone="muted", wrap=True)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        column(row(self.face, self.rolls, None), self.name, self.word, None, gap=1, margins=(8, 0, 4, 6), on=self)

    def present(self, member: Member, included: bool) -> None:
        self._id, name = member.who.id, member.who.name
        self.face.show_character(member.who)
        self.face.describe(say(Text("Sheet of {name}", name=name)))
        self.name.setText(f"† {name}" if member.is_dead else name)
        self.word.setText(say(member.word))
        self.rolls.setChecked(included and not member.is_dead)
        self.rolls.setVisible(not member.is_dead)
        self.rolls.setAccessibleName(say(Text("{name} takes the roll for all", name=name)))
        set_tip(self.rolls, self.rolls.accessibleName())


class TeamTable(QWidget):
    def __init__(self, desk: Desk, include: Callable[[Id, bool], object]) -> None:
        super().__init__()
        self._grid = QGridLayout(self)
        self._grid.setSpacing(0)
        self._grid.setContentsMargins(PAD, PAD, 6, 8)
        self._corner = heading()
        self._corner.setWordWrap(True)
        self._corner.setFixedWidth(LABEL_WIDTH)
        self._heads = Recycled(lambda _: self._own(partial(_Head, desk, include)))
        self._labels = Recycled(lambda _: self._own(_row_label))
        self.cells = Recycled(lambda _: self._own(partial(Cell, desk)))
        self._shape: tuple[int, int] | None = None
        self._group_starts: list[int] = []

    def _own(self, make: Callable[[], W]) -> W:
        widget = make()
        widget.setParent(self)
        return widget

    def present(self, members: Sequence[Member], absent: set[Id], is_alone: bool) -> None:
        """A system that `is_alone` in the party goes without saying."""
        results: list[Mapping[Label, Shown]] = [
            {Text("Result##party"): each.result} if each.result else {} for each in members
        ]
        groups: list[list[Mapping[Label, Shown]]] = [results]
        for kind in ("health", "experience", "scores"):
            groups.append([{item.label: item for item in getattr(each.overview, kind)} for each in members])
        groups.insert(2, [{held.label: held for held in each.conditions} for each in members])
        lines: list[tuple[Label, list[Shown]]] = []
        self._group_starts = []
        for group in groups:
            names = dict.fromkeys(name for own in group for name in own)
            self._group_starts += [len(lines)] * bool(names)
            lines += [(name, [own.get(name) for own in group]) for name in names]
        self._corner.setText("" if is_alone else say(system(members[0].who.system).name))
        for head, member in self._heads.take(members):
            head.present(member, member.who.id not in absent)
        for title, (name, _) in self._labels.take(lines):
            title.setText(say(name))
        values = [
            (each.who.name, name, shown) for name, line in lines for each, shown in zip(members, line, strict=True)
        ]
        for cell, value in self.cells.take(values):
            cell.present(*value)
        self._arrange(len(lines), len(members))
        self.update()

    def _arrange(self, rows: int, columns: int) -> None:
        if (rows, columns) == self._shape:
            return
        self._shape = rows, columns
        while self._grid.takeAt(0):
            pass
        for at in range(max(self._grid.columnCount(), columns + 1)):
            self._grid.setColumnStretch(at, int(0 < at <= columns))
        self._grid.addWidget(self._corner, 0, 0)
        for at, head in enumerate(self._heads.shown):
            self._grid.addWidget(head, 0, at + 1)
        for at, title in enumerate(self._labels.shown):
            self._grid.addWidget(title, at + 1, 0)
        for at, cell in enumerate(self.cells.shown):
            self._grid.addWidget(cell, at // columns + 1, at % columns + 1)

    def paintEvent(self, event: QPaintEvent) -> None:
        c = colours()
        with drawing.painter_on(self) as painter:
            drawing.box(painter, QRectF(self.rect()), c.card, c.line, 10)
            for at, title in enumerate(self._labels.shown):
                line = title.geometry()
                if at % 2:
                    painter.fillRect(QRectF(1, line.top(), self.width() - 2, line.height()), c.panel)
                if at in self._group_starts:
                    painter.fillRect(QRectF(1, line.top(), self.width() - 2, 1), c.line)


def _row_label() -> QLabel:
    made = label(tone="muted")
    made.setWordWrap(True)
    made.setFixedWidth(LABEL_WIDTH)
    return made
