"""The list of combatants, in turn order. Only the lines in view are worked out, and only changed ones redrawn."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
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
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPixmap, QWheelEvent
from PySide6.QtWidgets import QFrame, QListView, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from paravent.desktop.board.narrow_rows import narrow_height, paint_narrow
from paravent.desktop.board.rows import (
    LANE_HEIGHT,
    NAME_LEFT,
    ROW_GAP,
    ROW_HEIGHT,
    Line,
    cell_scale,
    cell_text,
    column_lefts,
    paint_lanes,
    paint_line,
)
from paravent.desktop.desk.desk import Desk
from paravent.desktop.i18n import say, titled
from paravent.desktop.kit import drawing
from paravent.desktop.kit.keys import key_name
from paravent.desktop.kit.reasons import Bubble
from paravent.desktop.kit.theme import Look, colours
from paravent.desktop.sheet.cells import ticked_by_click
from paravent.rules.core.holdings.views import feature_notes
from paravent.rules.core.state.entities import Id
from paravent.rules.core.systems.blocks import Track, Turn
from paravent.rules.core.systems.system import Column
from paravent.rules.core.words.explained import Explained
from paravent.rules.core.words.text import Label, Text, joined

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

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, self._roster.height_of(index.row()))


class Roster(QListView):
    picked = Signal()

    def __init__(self, desk: Desk, line: Callable[[Id], Line]) -> None:
        super().__init__()
        self.desk, self._work_out = desk, line
        self._lines: dict[Id, Line] = {}
        self.order: Sequence[Id] = ()
        self.columns: Sequence[Column] = ()
        self.lanes: dict[int, list[Label]] = {}
        """The titles above a row: its lane's, after those of any empty lanes."""
        self.painted: dict[int, Line] = {}
        self.heights: dict[Id, int] = {}
        """Beside a map, those of the lines that have been in view."""
        self.chosen: list[Id] = []
        self._drawn: dict[Id, tuple[object, QPixmap]] = {}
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

    def present(self, turn: Turn, chosen: Sequence[Id]) -> None:
        """The selection follows the combatants, not their places."""
        self._syncing, self._lines = True, {}
        cursor, order, first = self.cursor_id, turn.order, 0
        lanes: dict[int, list[Label]] = {}
        for title, count in turn.lanes:
            lanes.setdefault(first, []).append(title)
            first += count
        is_uniform = bool(self.columns) and not lanes
        if len(order) != len(self.order) or lanes != self.lanes or is_uniform != self.uniformItemSizes():
            self._model.beginResetModel()
            self.order, self.lanes = order, lanes
            self.setUniformItemSizes(is_uniform)
            self._model.endResetModel()
        if self.heights and (self.columns or order != self.order):
            self.heights = {} if self.columns else self.heights
            self.scheduleDelayedItemsLayout()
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

    def line(self, id: Id) -> Line:
        if id not in self._lines:
            self._lines[id] = self._work_out(id)
        return self._lines[id]

    def redraw_changes(self) -> None:
        """Most commands change one or two lines."""
        self._lines = {}
        self._measure()
        viewport = self.viewport()
        for row, top in self._in_view():
            if self.painted.get(row) != self.line(self.order[row]):
                viewport.update(0, top, viewport.width(), self.height_of(row))

    def height_of(self, row: int) -> int:
        return self.heights.get(self.order[row], ROW_HEIGHT) + ROW_GAP + LANE_HEIGHT * len(self.lanes.get(row, ()))

    def _in_view(self) -> Iterator[tuple[int, int]]:
        """Each row with its top."""
        if not self.order:
            return
        first, end = max(self.indexAt(QPoint(0, 0)).row(), 0), self.viewport().height()
        top = self.visualRect(self._model.index(first)).top()
        for row in range(first, len(self.order)):
            if top >= end:
                return
            yield row, top
            top += self.height_of(row)

    def _measure(self) -> None:
        """Narrow lines take the height that they need as they come into view."""
        while not self.columns:
            shown, width = [self.order[row] for row, _ in self._in_view()], self.viewport().width()
            heights = {id: narrow_height(self.line(id), width) for id in shown}
            if all(self.heights.get(id, ROW_HEIGHT) == height for id, height in heights.items()):
                return
            self.heights |= heights
            self.doItemsLayout()
            if width != self.viewport().width():
                return  # A scroll bar came or went, and the next painting measures again.

    def paintEvent(self, event: QPaintEvent) -> None:
        """In one pass: Qt would call the delegate for each row, at several times the cost."""
        self._measure()
        area, width = event.region(), self.viewport().width()
        with QPainter(self.viewport()) as painter:
            for row, top in self._in_view():
                if area.intersects(QRect(0, top, width, self.height_of(row))):
                    titles, self.painted[row] = self.lanes.get(row, ()), self.line(self.order[row])
                    paint_lanes(painter, titles, top, width)
                    painter.drawPixmap(0, top + LANE_HEIGHT * len(titles), self._picture(self.order[row], width))

    def _picture(self, id: Id, width: int) -> QPixmap:
        line, ratio = self.line(id), self.devicePixelRatioF()
        key = (line, width, self.columns, ratio, Look.version)
        known = self._drawn.pop(id, None)
        if known is None or known[0] != key:
            paint = partial(paint_line, columns=self.columns) if self.columns else partial(paint_narrow)
            draw = partial(paint, line=line, width=width, portrait=self.desk.picture(line.portrait))
            height = ROW_HEIGHT if self.columns else narrow_height(line, width)
            known = key, drawing.picture_of(QSizeF(width, height), ratio, draw, colours().page)
        self._drawn[id] = known
        if len(self._drawn) > _MOST_PICTURES:
            del self._drawn[next(iter(self._drawn))]
        return known[1]

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Qt would repaint every line, each time the tray takes or returns the keyboard. No line shows the focus."""
        if self.order and not self.currentIndex().isValid():
            self.selectionModel().setCurrentIndex(self._model.index(0), QItemSelectionModel.SelectionFlag.NoUpdate)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        """As above."""

    def step(self, rows: int) -> None:
        if self.order:
            index = self._model.index((self.currentIndex().row() + rows) % len(self.order))
            self.selectionModel().setCurrentIndex(index, QItemSelectionModel.SelectionFlag.ClearAndSelect)

    def pick(self, turn: Turn, ids: Sequence[Id]) -> None:
        self.present(turn, ids)
        if self.chosen:
            self.scrollTo(self.currentIndex())
        self.picked.emit()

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

    def _top_of(self, id: Id) -> int:
        return (
            self.visualRect(self._model.index(self.order.index(id))).bottom()
            + 1
            - self.heights.get(id, ROW_HEIGHT)
            - ROW_GAP
        )

    def show_row(self, id: Id) -> None:
        self.scrollToTop()
        self.scrollTo(self._model.index(self.order.index(id)))

    def _cell_at(self, point: QPoint) -> tuple[Id, int, float] | None:
        """The combatant, the column (−1 for the name) and how far into it."""
        index = self.indexAt(point)
        if not index.isValid():
            return None
        lefts = column_lefts(self.columns, self.viewport().width())
        column = sum(point.x() >= left for left in lefts[:-1]) - 1
        scale = cell_scale(self.columns, self.viewport().width())
        return self.order[index.row()], column, (point.x() - lefts[max(column, 0)]) / scale

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """The first click picks a combatant; only then do its boxes tick."""
        found = self._cell_at(event.position().toPoint())
        plain_click = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
        if found and plain_click and found[1] >= 0 and self.chosen == [found[0]]:
            cell, position = self.line(found[0]).standing.cells[found[1]], int(found[2] // drawing.BOX_STEP)
            on_boxes = abs(event.position().y() - self._top_of(found[0]) - ROW_HEIGHT / 2) < 10
            if isinstance(cell, Track) and cell.set and position < cell.total and on_boxes:
                self.desk.run(cell.set.using(value=ticked_by_click(position, min(cell.filled, cell.total))))
                return
        super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        found = self._cell_at(event.position().toPoint())
        self._hover(found[:2] if found else None)
        super().mouseMoveEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._hover(None)  # Its bubble would stay over another combatant.
        super().wheelEvent(event)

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
        top = self._top_of(spot[0])
        around = QRect(int(lefts[column + 1]), top, int(lefts[column + 2] - lefts[column + 1]) - 24, ROW_HEIGHT - 8)
        if column >= 0:
            cell = line.standing.cells[column]
            if say(words := cell_text(cell)):
                Bubble.of(self).explain(self.viewport(), around, titled(cell.label, words), cell.why or Explained())
            return
        features = feature_notes(self.desk.world, spot[0])
        if features or line.tags or line.seen_as or say(line.standing.status) or not self.columns:
            details = [(cell.label, cell_text(cell)) for cell in line.standing.cells if not self.columns]
            details += [(tag.label, tag.detail) for tag in line.tags]
            tags = (Text("{who}: {what}", who=name, what=what) for name, what in details if say(what) or self.columns)
            told = (
                Text("{who}: {what}", who=name, what=what) if say(what) else joined([name]) for name, what in features
            )
            Bubble.of(self).explain(self.viewport(), around, line.name, Explained(notes=(line.status, *tags, *told)))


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
            for column, left, right in zip(columns, lefts, lefts[1:], strict=False):
                drawing.write(painter, QRectF(left, 0, right - left - 10, 16), say(column.title), "heading", ink)
