"""The characters of an import, each with its choice: add, update or skip."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QListWidget, QStyledItemDelegate, QStyleOptionViewItem

from paravent.database.arrivals import Arrival, Choice
from paravent.desktop.i18n import say
from paravent.desktop.kit import drawing
from paravent.desktop.kit.theme import colours
from paravent.rules.core.registry import find_system
from paravent.rules.core.text import Text, joined

CHOICES: dict[Choice, Text] = {"add": Text("Add"), "update": Text("Update##import"), "skip": Text("Skip##import")}
ROW_HEIGHT = 52
Index = QModelIndex | QPersistentModelIndex


def status(arrival: Arrival) -> Text:
    if arrival.same:
        return Text("Already there, identical") if arrival.twin else Text("Given twice")
    if arrival.twin:
        return Text("Already there, {count} {count:difference|differences}", count=len(arrival.changes))
    return Text("Same name in another file") if arrival.repeated else Text("New##import")


def _segments(row: QRectF, arrival: Arrival) -> list[tuple[Choice, QRectF]]:
    found, right = [], row.right() - 10
    for choice in reversed(arrival.choices):
        width = drawing.text_width(say(CHOICES[choice]), "chip") + 20
        right -= width
        found.append((choice, QRectF(right, row.center().y() - 13, width, 26)))
    return found[::-1]


class _Row(QStyledItemDelegate):
    def __init__(self, owner: "ArrivalList") -> None:
        super().__init__(owner)
        self._list = owner

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, ROW_HEIGHT)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        arrival, row, c = self._list.arrivals[index.row()], QRectF(option.rect), colours()
        character, segments = arrival.character, _segments(row, arrival)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if index.row() == self._list.currentRow():
            drawing.box(painter, row.adjusted(0, 1, 0, -1), c.tint)
        drawing.face(painter, QRectF(row.left() + 9, row.top() + 10, 32, 32), character.name, character.party, None)
        line = QRectF(row.left() + 50, row.top() + 8, segments[0][1].left() - row.left() - 58, 19)
        drawing.write(painter, line, character.name, "strong", c.muted if arrival.choice == "skip" else c.text)
        rules = find_system(character.system)
        about = joined([status(arrival), rules.name if rules else character.system])
        drawing.write(painter, line.translated(0, 18), say(about), "small", c.muted)
        drawing.box(painter, segments[0][1].united(segments[-1][1]), c.card, c.line, 13)
        for choice, place in segments:
            if chosen := choice == arrival.choice:
                drawing.box(painter, place, c.muted if choice == "skip" else c.accent, radius=13)
            drawing.write(
                painter, place, say(CHOICES[choice]), "chip", c.on_fill if chosen else c.muted, drawing.CENTRE
            )
        painter.restore()


class ArrivalList(QListWidget):
    """Left and Right, or Space, change the choice of the current character."""

    chosen = Signal()

    def __init__(self, arrivals: Sequence[Arrival]) -> None:
        super().__init__()
        self.arrivals = arrivals
        self.setAccessibleName(say(Text("Characters to import")))
        self.setUniformItemSizes(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setItemDelegate(_Row(self))
        self.addItems([""] * len(arrivals))
        self.refresh()

    def refresh(self, only: int | None = None) -> None:
        """The items' own text is for screen readers, and for finding a name by typing it."""
        for at in range(len(self.arrivals)) if only is None else [only]:
            arrival = self.arrivals[at]
            self.item(at).setText(say(joined([arrival.character.name, status(arrival), CHOICES[arrival.choice]])))

    def _choose(self, at: int, choice: Choice) -> None:
        self.arrivals[at].choice = choice
        self.refresh(at)
        self.chosen.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        steps: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Space: 1}
        if event.key() not in steps or (at := self.currentRow()) < 0:
            super().keyPressEvent(event)
            return
        choices = self.arrivals[at].choices
        self._choose(at, choices[(choices.index(self.arrivals[at].choice) + steps[event.key()]) % len(choices)])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        if (index := self.indexAt(event.position().toPoint())).isValid():
            for choice, place in _segments(QRectF(self.visualRect(index)), self.arrivals[index.row()]):
                if place.contains(event.position()):
                    self._choose(index.row(), choice)
