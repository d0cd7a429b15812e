"""The left of the window: characters by group, the binder's outline, encounters, and a search box."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, QPoint, QRectF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QToolTip

from paravent.desktop.binder.dragging import Dragging
from paravent.desktop.binder.moves import NEW_PAGE, folder_moves, offer_new_page, page_moves
from paravent.desktop.binder.outline_lines import ALL, Line, draw_line, outline_lines
from paravent.desktop.desk.desk import Desk, Move
from paravent.desktop.desk.moves import (
    character_moves,
    encounter_moves,
    new_character,
    new_encounter,
    new_place,
    place_moves,
)
from paravent.desktop.desk.searching import Searcher, draw_excerpt
from paravent.desktop.i18n import alphabetical, say
from paravent.desktop.kit import drawing
from paravent.desktop.kit.buttons import Button
from paravent.desktop.kit.inputs import LineEdit
from paravent.desktop.kit.keys import key_name
from paravent.desktop.kit.layout import Panel, column, plain_tip, pop_menu
from paravent.desktop.kit.long_list import Index, LongList, Rows
from paravent.desktop.kit.theme import colours
from paravent.desktop.kit.verdict import GAUGE_WIDTH, Verdict
from paravent.rules.core.binder.outline import Folder, outline
from paravent.rules.core.binder.search import Hit
from paravent.rules.core.party.members import DEATH, is_dead
from paravent.rules.core.state.entities import Id, Summary
from paravent.rules.core.state.pages import Leaf
from paravent.rules.core.words.text import Text, fold, lowered

WIDTH, _ROW, _MOST_HITS = 212, 33, 60
_BINDER = Text("Binder")
_UNFOLDING = {Qt.Key.Key_Right: True, Qt.Key.Key_Left: False, Qt.Key.Key_Space: None, Qt.Key.Key_Return: None}


class Entry(NamedTuple):
    """A heading has neither a summary nor a line of the outline."""

    label: str
    summary: Summary | None = None
    badge: str = ""
    line: Line | None = None
    hit: Hit | None = None
    """Found by the words of its text."""


def _identity(entry: Entry | None) -> object:
    if entry and entry.summary:
        return entry.summary.id
    return (entry.line.role, entry.line.path) if entry and entry.line else None


class Sidebar(Panel):
    left = Signal()
    """Something was picked: the keyboard now belongs to its view."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(Qt.Edge.RightEdge)
        self._desk = desk
        self._listed_for: object = None
        self._words: list[str] | None = None
        self._groups: list[tuple[Entry, list[Entry]]] = []
        self._searched: list[list[str]] | None = None
        """For each entry of each group. Made at the first search, or as soon as the box has the keyboard."""
        self._outline, self._pages = Folder("", []), Entry(say(_BINDER))
        self._open_page: Summary | None = None
        self._shown: Summary | None = None
        self._following = False
        self._pressed_at = QPoint()
        self._drawn: dict[Id, tuple[object, bool]] = {}
        """The sheet behind each row drawn, and whether it was dead. No other sheet is read."""
        self.setFixedWidth(WIDTH)
        self.search = LineEdit(say(Text("Search")), say(Text("Search")))
        self.search.setClearButtonEnabled(True)
        self.search.textChanged.connect(self.refresh)
        self._searcher = Searcher(desk, self)
        self._searcher.grown.connect(self._search_again)
        self.model: Rows[Entry] = Rows(self._spoken, lambda entry: bool(entry.summary or entry.line))
        self.list = LongList(say(Text("Characters and encounters")), self.model, _ROW, self._draw)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.list.customContextMenuRequested.connect(self._show_menu)
        self.list.selectionModel().currentChanged.connect(self._open)
        self.list.clicked.connect(self._clicked)
        desk.judged.connect(self.list.viewport().update)
        self.list.installEventFilter(self)
        self.list.viewport().installEventFilter(self)
        self.search.installEventFilter(self)
        self._dragging = Dragging(desk, self.list, self._draggable)
        self.adders = [
            Button(say(move.label), move.run, kind="quiet", icon="plus")
            for move in (new_character(desk), new_encounter(desk), new_place(desk))
        ]
        self.adders.append(page := Button(say(NEW_PAGE), kind="quiet", icon="plus"))
        page.on_click = partial(offer_new_page, desk, page)
        column(self.search, self.list, *self.adders, gap=2, margins=(10, 12, 10, 8), on=self)

    def _is_dead(self, summary: Summary | None) -> bool:
        if summary is None or summary.kind != "character":
            return False
        world = self._desk.world
        self._drawn[summary.id] = world.sound(summary.id), world.remembered(is_dead, summary.id)
        return self._drawn[summary.id][1]

    def _verdict(self, entry: Entry | None) -> Verdict | None:
        return self._desk.verdicts.get(entry.summary.id) if entry and entry.summary and not entry.hit else None

    def _spoken(self, entry: Entry) -> str:
        if verdict := self._verdict(entry):
            return f"{entry.label}, {say(verdict.word)}"
        if self._is_dead(entry.summary):
            return say(Text("{name} ({state:lower})", name=entry.label, state=DEATH.text))
        return entry.line.spoken if entry.line else entry.label

    def _draw(self, painter: QPainter, rect: QRectF, at: int) -> None:
        c, (label, summary, badge, line, hit) = colours(), self.model.entries[at]
        if at == self.list.currentIndex().row():
            drawing.box(painter, rect.adjusted(0, 0, 0, -1), c.tint, c.accent if self.list.hasFocus() else None)
        if hit:
            drawing.write(painter, rect.adjusted(7, 0, -4, -16), label, "body", c.text)
            draw_excerpt(painter, rect.adjusted(7, 16, -4, -2), hit)
            return
        if line:
            draw_line(painter, rect, line, self._desk.world.campaign.handout)
            self._dragging.draw(painter, rect, at)
            return
        if summary is None:
            drawing.write(painter, rect.adjusted(2, 10, 0, 0), label, "heading", c.muted)
            return
        middle, dead = rect.center().y(), self._is_dead(summary)
        if summary.kind == "character":
            face, badge = QRectF(7, middle - 12, 24, 24), say(lowered(DEATH.text)) * dead
            painter.setOpacity(0.4 if dead else 1)
            drawing.face(painter, face, label, summary.party, self._desk.picture(summary.portrait))
            painter.setOpacity(1)
        else:
            drawing.icon(
                painter, 11, middle, "map" if summary.kind == "place" else "swords", c.accent if badge else c.muted
            )
        if verdict := self._verdict(self.model.entries[at]):
            verdict.draw_gauge(painter, rect.right() - GAUGE_WIDTH - 7, middle, c)
            rect.adjust(0, 0, -GAUGE_WIDTH - 7, 0)
        elif badge:
            width = drawing.chip_width(badge)
            drawing.chip(painter, rect.right() - width - 4, middle, badge, c.line, c.text, width)
            rect.adjust(0, 0, -width - 4, 0)
        drawing.write(painter, rect.adjusted(39, 0, -4, 0), label, "body", c.muted if dead else c.text)

    def refresh(self) -> None:
        world, words = self._desk.world, fold(self.search.text()).split()
        self._following = True
        if (
            listed_for := (world, world.listing, world.campaign.fight, world.campaign.handout, world.campaign.site)
        ) != self._listed_for:
            self._listed_for, self._groups, self._searched, self._words = listed_for, self._grouped(), None, None
            self.list.viewport().update()
        drawn = self._drawn.items()
        if any(world.sound(id) is not sheet and is_dead(world, id) != dead for id, (sheet, dead) in drawn):
            self._drawn = {}
            self.list.viewport().update()
        if (page := self._desk.page) != self._open_page:
            self._open_page, self._words = page, None
            names = page.group.split("/") if page and page.group else []
            self._desk.place.unfolded |= {"/".join(names[:depth]): True for depth in range(1, len(names) + 1)}
        current = self.model.at(self.list.currentIndex())
        if words or words != self._words:  # An edit may have changed what holds them.
            self._words = words
            if (entries := self._entries(words)) != self.model.entries:
                scrolled = self.list.verticalScrollBar().value()
                self.model.present(entries)
                self.list.verticalScrollBar().setValue(scrolled)
        self._mark_current(current)
        self._following = False

    def _search_again(self) -> None:
        if self.search.text():
            self.refresh()

    def _mark_current(self, before: Entry | None) -> None:
        """What is on screen, unless the keyboard is on a folder. Only a new one is scrolled to."""
        desk = self._desk
        shown = {"board": desk.site or desk.encounter, "binder": desk.page}.get(desk.place.view, desk.character)
        wanted: object = shown.id if shown else ("overview", "") if desk.place.view == "binder" else None
        if before and before.line and before.line.role == "folder" and self.list.hasFocus() and shown == self._shown:
            wanted = _identity(before)
        if before and before.hit and before.summary and before.summary.kind in ("night", "campaign"):
            wanted = _identity(before) if desk.place.view == "party" else wanted
        if _identity(self.model.at(self.list.currentIndex())) != wanted:
            at = next((at for at, entry in enumerate(self.model.entries) if wanted and _identity(entry) == wanted), -1)
            self.list.setAutoScroll(shown != self._shown or bool(self._words))
            self.list.setCurrentIndex(self.model.index(at))
            self.list.setAutoScroll(True)
        self._shown = shown

    def _grouped(self) -> list[tuple[Entry, list[Entry]]]:
        world = self._desk.world
        party, others, encounters = say(Text("Party")), say(Text("Others")), say(Text("Encounters"))
        groups: dict[tuple[int, str], list[Entry]] = defaultdict(list)
        for summary in sorted(world.listed("character"), key=lambda each: alphabetical(each.name)):
            group = (0, party) if summary.party else (4, summary.group) if summary.group else (5, others)
            groups[group].append(Entry(summary.name, summary))
        for summary in world.listed("encounter"):
            state = Text("running") if summary.id == world.campaign.fight else Text("paused")
            groups[2, encounters].append(
                Entry(summary.name, summary, say(state) if summary.status == "started" else "")
            )
        for summary in world.listed("place"):
            here = say(Text("here##the party is")) * (summary.id == world.campaign.site)
            groups[3, say(Text("Places##map"))].append(Entry(summary.name, summary, here))
        self._outline, known = outline(world), world.summaries()
        found = [
            (Entry(group[1]), groups[group])
            for group in sorted(groups, key=lambda each: (each[0], alphabetical(each[1])))
        ]
        pages = [
            Entry(leaf.name, known[leaf.id], line=Line("page", leaf.name, leaf=leaf)) for leaf in self._outline.leaves()
        ]
        found.insert(int((0, party) in groups), (self._pages, pages))
        return found

    def _unfolded(self) -> list[Entry]:
        known, page = self._desk.world.summaries(), self._open_page and Leaf.of(self._open_page)
        return [
            Entry(line.label, known[line.leaf.id] if line.leaf and line.role == "page" else None, line=line)
            for line in outline_lines(self._outline, self._desk.place.unfolded, page)
        ]

    def _folded(self) -> list[list[str]]:
        if self._searched is None:
            self._searched = [
                [fold(f"{who.name} {who.player} {who.group}") for entry in entries if (who := entry.summary)]
                for _, entries in self._groups
            ]
        return self._searched

    def _entries(self, words: list[str]) -> list[Entry]:
        found: list[Entry] = []
        for position, (title, entries) in enumerate(self._groups):
            if words:
                lines = self._folded()[position]
                kept: Sequence[int] = range(len(lines))
                for word in words:
                    kept = [at for at in kept if word in lines[at]]
                entries = [entries[at] for at in kept]
            elif title is self._pages:
                entries = self._unfolded()
            found += [title, *entries] if entries else []
        if not words:
            return found
        return [*found, *self._written(words, found)] or [Entry(say(Text("No match")))]

    def _written(self, words: list[str], named: list[Entry]) -> list[Entry]:
        """What holds the words, and is not listed by its name."""
        known = self._desk.world.summaries()
        listed = {(each.summary.id, each.label) for each in named[:_MOST_HITS] if each.summary}
        hits = self._searcher.find(" ".join(words), _MOST_HITS * (len(named) < _MOST_HITS))
        found = [Entry(each.name, known[each.id], hit=each) for each in hits if (each.id, each.name) not in listed]
        if len(named) < _MOST_HITS and self._searcher.is_reading:
            return [Entry(say(Text("Still searching…"))), *found]
        return [Entry(say(Text("In the texts"))), *found] if found else []

    def _go(self, entry: Entry) -> None:
        if entry.hit:
            self._desk.point_at(entry.hit.id, entry.hit.words)
        elif entry.summary:
            self._desk.go(id=entry.summary.id)

    def _draggable(self, row: int) -> Line | None:
        entry = None if self._words else self.model.at(self.model.index(row))
        return entry.line if entry else None

    def _open(self, index: Index) -> None:
        if self._following or (entry := self.model.at(index)) is None:
            return
        if entry.summary:
            self._go(entry)
        elif entry.line and entry.line.role == "overview":
            self._desk.close_page()

    def _unfold(self, index: Index, wanted: bool | None = None) -> bool:
        """Whether that is a line that unfolds. Unless told which way, a folder goes the other one."""
        line = entry.line if (entry := self.model.at(index)) else None
        if line is None or line.role not in ("folder", "more"):
            return False
        is_unfolded = not line.is_unfolded if wanted is None else wanted
        self._desk.place.unfolded[line.path + ALL] = is_unfolded and line.role == "more"
        if line.role == "folder":
            self._desk.place.unfolded[line.path] = is_unfolded
        self._words = None
        self.refresh()
        return True

    def _clicked(self, index: Index) -> None:
        if not self._unfold(index):
            self._open(index)
            self.left.emit()
            entry = self.model.at(index)
            if entry and entry.summary and self._verdict(entry):
                from_the_edge = self.list.visualRect(index).right() - self._pressed_at.x()
                if from_the_edge <= GAUGE_WIDTH + 11:
                    self._desk.forecast_wanted.emit(entry.summary.id)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Letters stay the view's keys while the list has the keyboard. Delete is the list's own."""
        if watched is self.search:
            if event.type() == QEvent.Type.FocusIn:
                self._folded()
                self._searcher.start()
            return False
        if isinstance(event, QMouseEvent) and event.type() == QEvent.Type.MouseButtonPress:
            self._pressed_at = event.position().toPoint()
        if isinstance(event, QHelpEvent) and watched is self.list.viewport():
            entry = self.model.at(self.list.indexAt(event.pos()))
            tip = entry.line.spoken if entry and entry.line else ""
            if entry and (verdict := self._verdict(entry)):
                tip = f"{entry.label}\n{verdict.tip}"
            QToolTip.showText(event.globalPos(), plain_tip(tip), self)
            return True
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        name, index = key_name(event), self.list.currentIndex()
        if name == "Esc" and self._dragging.cancel():
            return True
        if event.key() in _UNFOLDING and self._unfold(index, _UNFOLDING[Qt.Key(event.key())]):
            return True
        if name == "Del":
            for move in self._moves(self.model.at(index))[-1:]:
                move.run()
        elif name.strip():
            event.ignore()
        return bool(name.strip())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        first = next((entry for entry in self.model.entries if entry.summary), None)
        if self.search.hasFocus() and first and (key_name(event) == "Enter" or event.key() == Qt.Key.Key_Down):
            self._go(first)
            (self.left.emit if key_name(event) == "Enter" else self.list.setFocus)()
        elif self.search.text() and key_name(event) == "Esc":
            self.search.clear()
        else:
            event.ignore()

    def _moves(self, entry: Entry | None) -> list[Move]:
        """Deleting comes last. A belonging's row must not delete its holder."""
        if entry and entry.hit and entry.hit.kind not in ("page", "character", "encounter"):
            return []
        if entry is None or (summary := entry.summary) is None:
            is_folder = entry and entry.line and entry.line.role == "folder"
            return folder_moves(self._desk, entry.line.path) if entry and entry.line and is_folder else []
        if summary.kind == "page":
            return page_moves(self._desk, Leaf.of(summary))
        if summary.kind == "place":
            return place_moves(self._desk, summary)
        return (character_moves if summary.kind == "character" else encounter_moves)(self._desk, summary)

    def _show_menu(self, at: QPoint) -> None:
        entry, at = self.model.at(self.list.indexAt(at)), self.list.viewport().mapToGlobal(at)
        moves = self._moves(entry)
        if entry and entry.line and not entry.summary:
            moves.insert(
                0, Move(Text("New page…"), partial(offer_new_page, self._desk, self.list, entry.line.path, at))
            )
        if moves:
            pop_menu(self.list, [move.menu_entry() for move in moves], at)
