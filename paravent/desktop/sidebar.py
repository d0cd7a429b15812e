"""The left of the window: characters by group, encounters, and a search box."""

from collections import defaultdict
from typing import Any, NamedTuple

from PySide6.QtCore import (
    QAbstractListModel,
    QEvent,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    QPoint,
    QRectF,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QFrame, QListView, QStyledItemDelegate, QStyleOptionViewItem

from paravent.desktop.desk import Desk, Move
from paravent.desktop.i18n import say
from paravent.desktop.kit import drawing
from paravent.desktop.kit.buttons import Button
from paravent.desktop.kit.inputs import LineEdit
from paravent.desktop.kit.keys import key_name
from paravent.desktop.kit.layout import Panel, column, pop_menu
from paravent.desktop.kit.theme import colours
from paravent.desktop.moves import character_moves, encounter_moves, new_character, new_encounter
from paravent.rules.core.entities import Summary
from paravent.rules.core.text import Text, fold

Index = QModelIndex | QPersistentModelIndex
WIDTH, _ROW = 212, 33


class Entry(NamedTuple):
    """A heading has no summary."""

    label: str
    summary: Summary | None = None
    badge: str = ""


class _Model(QAbstractListModel):
    def __init__(self, parent: QListView) -> None:
        super().__init__(parent)
        self.entries: list[Entry] = []

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.entries)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        return self.entries[index.row()].label if role == Qt.ItemDataRole.AccessibleTextRole else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        listed = index.isValid() and self.entries[index.row()].summary
        return Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable if listed else Qt.ItemFlag.NoItemFlags


class _Delegate(QStyledItemDelegate):
    def __init__(self, desk: Desk, view: QListView, model: _Model) -> None:
        super().__init__(model)
        self._desk, self._list, self._model = desk, view, model

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, _ROW)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        c, rect, (label, summary, badge) = colours(), QRectF(option.rect), self._model.entries[index.row()]
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if summary is None:
            drawing.write(painter, rect.adjusted(2, 10, 0, 0), label, "heading", c.muted)
            return
        if index.row() == self._list.currentIndex().row():
            drawing.box(painter, rect.adjusted(0, 0, 0, -1), c.tint, c.accent if self._list.hasFocus() else None)
        middle = rect.center().y()
        if summary.kind == "character":
            face = QRectF(7, middle - 12, 24, 24)
            drawing.face(painter, face, label, summary.party, self._desk.picture(summary.portrait))
        else:
            drawing.icon(painter, 11, middle, "swords", c.accent if badge else c.muted)
        if badge:
            width = drawing.chip_width(badge)
            drawing.chip(painter, rect.right() - width - 4, middle, badge, c.line, c.text, width)
            rect.adjust(0, 0, -width - 4, 0)
        drawing.write(painter, rect.adjusted(39, 0, -4, 0), label, "body", c.text)


class Sidebar(Panel):
    left = Signal()
    """Something was picked: the keyboard now belongs to its view."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(Qt.Edge.RightEdge)
        self._desk = desk
        self._listed_for: object = None
        self._following = False
        self.setFixedWidth(WIDTH)
        self.search = LineEdit(say(Text("Search")), say(Text("Search")))
        self.search.setClearButtonEnabled(True)
        self.search.textChanged.connect(self.refresh)
        self.list = QListView()
        self.model = _Model(self.list)
        self.list.setModel(self.model)
        self.list.setItemDelegate(_Delegate(desk, self.list, self.model))
        self.list.setAccessibleName(say(Text("Characters and encounters")))
        self.list.setUniformItemSizes(True)
        self.list.setFrameShape(QFrame.Shape.NoFrame)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.viewport().setAutoFillBackground(False)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.list.customContextMenuRequested.connect(self._show_menu)
        self.list.selectionModel().currentChanged.connect(self._open)
        self.list.clicked.connect(self._clicked)
        self.list.installEventFilter(self)
        self.adders = [
            Button(say(move.label), move.run, kind="quiet", icon="plus")
            for move in (new_character(desk), new_encounter(desk))
        ]
        column(self.search, self.list, *self.adders, gap=2, margins=(10, 12, 10, 8), on=self)

    def refresh(self) -> None:
        world, wanted = self._desk.world, fold(self.search.text())
        self._following = True
        if (listed_for := (world, world.listing, world.campaign.fight, wanted)) != self._listed_for:
            self._listed_for = listed_for
            if (entries := self._entries(wanted.split())) != self.model.entries:
                scrolled = self.list.verticalScrollBar().value()
                self.model.beginResetModel()
                self.model.entries = entries
                self.model.endResetModel()
                self.list.verticalScrollBar().setValue(scrolled)
        shown = self._desk.encounter if self._desk.place.view == "board" else self._desk.character
        if self._summary(self.list.currentIndex()) != shown:
            at = next((at for at, entry in enumerate(self.model.entries) if shown and entry.summary == shown), -1)
            self.list.setCurrentIndex(self.model.index(at))
        self._following = False

    def _entries(self, words: list[str]) -> list[Entry]:
        world = self._desk.world
        party, others, encounters = say(Text("Party")), say(Text("Others")), say(Text("Encounters"))
        groups: dict[tuple[int, str], list[Entry]] = defaultdict(list)
        for summary in world.listed("character") + world.listed("encounter"):
            if words:
                searched = fold(f"{summary.name} {summary.player} {summary.group}")
                if not all(word in searched for word in words):
                    continue
            if summary.kind == "encounter":
                state = Text("running") if summary.id == world.campaign.fight else Text("paused")
                groups[1, encounters].append(
                    Entry(summary.name, summary, say(state) if summary.status == "started" else "")
                )
            else:
                group = (0, party) if summary.party else (2, summary.group) if summary.group else (3, others)
                groups[group].append(Entry(summary.name, summary))
        ordered = sorted(groups, key=lambda group: (group[0], fold(group[1])))
        entries = [entry for group in ordered for entry in (Entry(group[1]), *groups[group])]
        return entries or ([Entry(say(Text("No match")))] if words else [])

    def _summary(self, index: Index) -> Summary | None:
        return self.model.entries[index.row()].summary if 0 <= index.row() < len(self.model.entries) else None

    def _open(self, index: Index) -> None:
        if not self._following and (summary := self._summary(index)):
            self._desk.go(id=summary.id)

    def _clicked(self, index: Index) -> None:
        self._open(index)
        self.left.emit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Letters stay the view's keys while the list has the keyboard. Delete is the list's own."""
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent) or not key_name(event).strip():
            return False
        if key_name(event) != "Del":
            event.ignore()
        elif summary := self._summary(self.list.currentIndex()):
            self._moves(summary)[-1].run()
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        first = next((entry.summary for entry in self.model.entries if entry.summary), None)
        if self.search.hasFocus() and first and (key_name(event) == "Enter" or event.key() == Qt.Key.Key_Down):
            self._desk.go(id=first.id)
            (self.left.emit if key_name(event) == "Enter" else self.list.setFocus)()
        elif self.search.text() and key_name(event) == "Esc":
            self.search.clear()
        else:
            event.ignore()

    def _moves(self, summary: Summary) -> list[Move]:
        return (character_moves if summary.kind == "character" else encounter_moves)(self._desk, summary)

    def _show_menu(self, at: QPoint) -> None:
        if summary := self._summary(self.list.indexAt(at)):
            pop_menu(
                self.list, [move.menu_entry() for move in self._moves(summary)], self.list.viewport().mapToGlobal(at)
            )
