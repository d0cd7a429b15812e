"""The list of combatants, in turn order. Only the lines in view are worked out, and only changed ones redrawn."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import (
    QAbstractListModel,
    QEvent,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    QPoint,
    QRect,
    QRectF,
    QSize,
    QSizeF,
    Qt,
    Signal,
)
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QFrame, QListView, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from paravent.desktop.board.rows import NAME_LEFT, ROW_GAP, ROW_HEIGHT, Line, column_lefts, paint_line
from paravent.desktop.desk import Desk
from paravent.desktop.i18n import say
from paravent.desktop.kit import drawing
from paravent.desktop.kit.keys import key_name
from paravent.desktop.kit.reasons import Bubble
from paravent.desktop.kit.theme import Look, colours
from paravent.desktop.sheet.cells import ticked_by_click, titled
from paravent.rules.core.blocks import Pips, Track
from paravent.rules.core.entities import Id
from paravent.rules.core.explained import Explained
from paravent.rules.core.system import Column
from paravent.rules.core.text import Text

Index = QModelIndex | QPersistentModelIndex
_MOST_PICTURES = 48


class _Model(QAbstractListModel):
    def __init__(self, roster: "Roster") -> None:
        super().__init__(roster)
        self._roster = roster

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self._roster.order)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        wanted = role == Qt.ItemDataRole.AccessibleTextRole and 0 <= index.row() < len(self._roster.order)
        return self._roster.line(self._roster.order[index.row()]).spoken if wanted else None


class _Delegate(QStyledItemDelegate):
    def __init__(self, roster: "Roster") -> None:
        super().__init__(roster)
        self._roster = roster
        self._drawn: dict[Id, tuple[object, QPixmap]] = {}

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, ROW_HEIGHT + ROW_GAP)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        roster, rect = self._roster, option.rect
        id = roster.order[index.row()]
        line, ratio = roster.line(id), roster.devicePixelRatioF()
        key = (line, rect.width(), ratio, Look.version)
        known = self._drawn.pop(id, None)
        if known is None or known[0] != key:
            lefts, portrait = column_lefts(roster.columns, rect.width()), roster.desk.picture(line.portrait)
            size = QSizeF(rect.width(), ROW_HEIGHT)
            known = (
                key,
                drawing.picture_of(size, ratio, lambda on: paint_line(on, line, lefts, portrait), colours().page),
            )
        self._drawn[id] = known
        if len(self._drawn) > _MOST_PICTURES:
            del self._drawn[next(iter(self._drawn))]
        painter.drawPixmap(rect.topLeft(), known[1])


class Roster(QListView):
    picked = Signal()

    def __init__(self, desk: Desk, line: Callable[[Id], Line]) -> None:
        super().__init__()
        self.desk, self.line = desk, line
        self.order: Sequence[Id] = ()
        self.columns: Sequence[Column] = ()
        self.chosen: list[Id] = []
        self._syncing = False
        self._hovered: tuple[Id, int] | None = None
        self._model = _Model(self)
        self.setModel(self._model)
        self.setItemDelegate(_Delegate(self))
        self.setAccessibleName(say(Text("Combatants")))
        self.setUniformItemSizes(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.setMouseTracking(True)
        self.viewport().setAutoFillBackground(False)

    @property
    def cursor_id(self) -> Id | None:
        row = self.currentIndex().row()
        return self.order[row] if 0 <= row < len(self.order) else None

    def present(self, order: Sequence[Id], chosen: Sequence[Id]) -> None:
        """The selection follows the combatants, not their places."""
        self._syncing = True
        cursor = self.cursor_id
        if len(order) != len(self.order):
            self._model.beginResetModel()
            self.order = order
            self._model.endResetModel()
        self.order, self.chosen = order, [id for id in chosen if id in order]
        selection, flag = QItemSelection(), QItemSelectionModel.SelectionFlag
        for id in self.chosen:
            index = self._model.index(order.index(id))
            selection.select(index, index)
        if self.chosen:
            self.setAutoScroll(False)
            at = cursor if cursor is not None and cursor in self.chosen else self.chosen[0]
            self.selectionModel().setCurrentIndex(self._model.index(order.index(at)), flag.NoUpdate)
            self.setAutoScroll(True)
        self.selectionModel().select(selection, flag.ClearAndSelect)
        self._syncing = False
        self._hover(None)
        self.viewport().update()

    def step(self, rows: int) -> None:
        if self.order:
            index = self._model.index((self.currentIndex().row() + rows) % len(self.order))
            self.selectionModel().setCurrentIndex(index, QItemSelectionModel.SelectionFlag.ClearAndSelect)

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        super().selectionChanged(selected, deselected)
        if not self._syncing:
            self.chosen = [self.order[index.row()] for index in self.selectionModel().selectedIndexes()]
            self.picked.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if key_name(event).strip():
            event.ignore()  # Letters are the board's keys, not a search.
        else:
            super().keyPressEvent(event)

    def _cell_at(self, point: QPoint) -> tuple[Id, int, float] | None:
        """The combatant, the column (−1 for the name) and how far into it."""
        index = self.indexAt(point)
        if not index.isValid():
            return None
        lefts = column_lefts(self.columns, self.viewport().width())[:-1]
        column = sum(point.x() >= left for left in lefts) - 1
        return self.order[index.row()], column, point.x() - lefts[max(column, 0)]

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """The first click picks a combatant; only then do its boxes tick."""
        found = self._cell_at(event.position().toPoint())
        plain_click = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
        if found and plain_click and found[1] >= 0 and self.chosen == [found[0]]:
            cell, position = self.line(found[0]).standing.cells[found[1]], int(found[2] // drawing.BOX_STEP)
            on_boxes = abs(event.position().y() - self.visualRect(self.currentIndex()).top() - ROW_HEIGHT / 2) < 10
            if isinstance(cell, Track) and cell.set and position < cell.total and on_boxes:
                self.desk.run(cell.set.using(value=ticked_by_click(position, min(cell.filled, cell.total))))
                return
        super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        found = self._cell_at(event.position().toPoint())
        self._hover(found[:2] if found else None)
        super().mouseMoveEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def _hover(self, spot: tuple[Id, int] | None) -> None:
        if spot == self._hovered:
            return
        self._hovered = spot
        Bubble.of(self).dismiss()
        if spot is None:
            return
        line, column = self.line(spot[0]), spot[1]
        lefts = [NAME_LEFT, *column_lefts(self.columns, self.viewport().width())]
        top = self.visualRect(self._model.index(self.order.index(spot[0]))).top()
        around = QRect(int(lefts[column + 1]), top, int(lefts[column + 2] - lefts[column + 1]) - 24, ROW_HEIGHT - 8)
        if column >= 0:
            cell = line.standing.cells[column]
            title = titled(cell.label, say(cell.value) if isinstance(cell, Pips) else cell.word)
            Bubble.of(self).explain(self.viewport(), around, title, cell.why or Explained())
        elif line.tags or line.seen_as or say(line.standing.status):
            tags = (Text("{who}: {what}", who=tag.label, what=tag.detail) for tag in line.tags)
            Bubble.of(self).explain(self.viewport(), around, line.name, Explained(notes=(line.status, *tags)))


class Captions(QWidget):
    def __init__(self, roster: Roster) -> None:
        super().__init__()
        self._roster = roster
        self.targets = ""
        self.setFixedHeight(20)
        roster.verticalScrollBar().rangeChanged.connect(self._follow)

    def _follow(self) -> None:
        self.update()

    def name_targets(self, words: str) -> None:
        """They may be far down the list, out of sight."""
        if words != self.targets:
            self.targets = words
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        columns, ink = self._roster.columns, colours().muted
        lefts = column_lefts(columns, self._roster.viewport().width())
        with drawing.painter_on(self) as painter:
            drawing.write(painter, QRectF(6, 0, lefts[0] - 16, 16), self.targets, "small", ink)
            for column, left in zip(columns, lefts, strict=False):
                drawing.write(painter, QRectF(left, 0, 300, 16), say(column.title), "heading", ink)
