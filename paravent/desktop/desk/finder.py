"""The search box over everything (commands, names, rules, and the words of every text)."""

from collections.abc import Callable, Iterable
from itertools import accumulate, islice
from typing import NamedTuple

from PySide6.QtCore import QEvent, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QListWidget, QStyleOptionViewItem, QWidget
from shiboken6 import isValid

from paravent.desktop.desk.desk import Move
from paravent.desktop.desk.searching import Searcher, draw_excerpt
from paravent.desktop.i18n import say
from paravent.desktop.kit import drawing
from paravent.desktop.kit.inputs import LineEdit
from paravent.desktop.kit.keys import is_enter, key_label
from paravent.desktop.kit.layout import Card, column, label, row
from paravent.desktop.kit.long_list import Index, RowPainter
from paravent.desktop.kit.theme import colours
from paravent.rules.core.binder.search import Hit
from paravent.rules.core.words.text import Label, Text, fold

MOST_FOUND = 60
_INDEXED_AT_ONCE, _ROW, _EXCERPT, _TALLEST = 1000, 32, 17, 11 * 32


class Found(NamedTuple):
    kind: Label
    move: Move
    text: Label = ""
    """Searched too, but not shown."""
    key: tuple[int, str] | None = None
    """An id and a name, so that what is found both by name and by its words is listed once."""
    hit: Hit | None = None
    """Gives the excerpt."""


class Further(NamedTuple):
    """What cannot be listed before the words are known."""

    typed: Callable[[str], list[Found]]
    """What the words themselves ask for, as dice do."""
    searcher: Searcher
    of_hit: Callable[[Hit], Found]


class _Painter(RowPainter):
    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return index.data(Qt.ItemDataRole.SizeHintRole) or super().sizeHint(option, index)


class Overlay(QFrame):
    """A card over the dimmed window. Escape or a click outside closes it."""

    def __init__(self, parent: QWidget, width: int, top: int = 36) -> None:
        super().__init__(parent)
        self._had_focus = parent.window().focusWidget()
        self.card = Card()
        self.card.setFixedWidth(min(width, parent.width() - 40))
        column(row(None, self.card, None), None, margins=(0, top, 0, 12), on=self)
        self.setGeometry(parent.rect())
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        parent.installEventFilter(self)

    def eventFilter(self, watched: object, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and isinstance(watched, QWidget):
            self.setGeometry(watched.rect())
        return False

    def focusNextPrevChild(self, next: bool) -> bool:
        return True  # What is under the veil is out of reach.

    def dismiss(self) -> None:
        self.hide()
        if self._had_focus and isValid(self._had_focus):
            self._had_focus.setFocus()
        self.deleteLater()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self.card.geometry().contains(event.position().toPoint()):
            self.dismiss()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape or is_enter(event) or event.text() == "?":
            self.dismiss()

    def paintEvent(self, event: QPaintEvent) -> None:
        with drawing.painter_on(self) as painter:
            painter.fillRect(self.rect(), QColor(0, 0, 0, 110))


class Finder(Overlay):
    def __init__(self, parent: QWidget, everything: Iterable[Found], further: Further | None = None) -> None:
        super().__init__(parent, 580)
        self._further = further
        if further:
            further.searcher.setParent(self)
            further.searcher.grown.connect(self._search_again)
            further.searcher.start()
        self.setAccessibleName(say(Text("Find anything")))
        self._waiting = iter(everything)
        self._index: list[tuple[str, str, Found]] = []
        self._last: tuple[str, list[tuple[str, str, Found]]] = ("", [])
        self._indexing = QTimer(self, singleShot=True, interval=0)
        self._indexing.timeout.connect(lambda: self._index_more(_INDEXED_AT_ONCE))
        self.matches: list[Found] = []
        self.box = LineEdit(say(Text("Find")), say(Text("Find a command, a name, a rule or any words, or type dice")))
        self.box.textChanged.connect(self._search)
        self.list = QListWidget()
        self.list.setAccessibleName(say(Text("Results")))
        self.list.setItemDelegate(_Painter(self.list, _ROW, self._draw))
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.clicked.connect(self._run)
        self._behind = parent.grab()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.nothing = label(say(Text("No match")), tone="muted")
        column(self.box, self.list, self.nothing, margins=12, on=self.card)
        self._search()
        self.show()
        self.box.setFocus()

    def dismiss(self) -> None:
        self._indexing.stop()
        if self._further:
            self._further.searcher.stop()
        super().dismiss()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.oldSize().isValid():  # The picture no longer fits: back to a true veil.
            self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent, False)

    def paintEvent(self, event: QPaintEvent) -> None:
        """Over a picture of the window, which would otherwise be repainted behind the veil at every key."""
        if self.testAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent):
            with QPainter(self) as painter:
                painter.drawPixmap(0, 0, self._behind)
        super().paintEvent(event)

    def _draw(self, painter: QPainter, rect: QRectF, at: int) -> None:
        c, found = colours(), self.matches[at]
        if at == self.list.currentRow():
            drawing.box(painter, rect, c.tint)
        rect.adjust(10, 0, -10, 0)
        if found.hit:
            draw_excerpt(painter, rect.adjusted(0, _ROW - 7, 0, -5), found.hit)
            rect.setHeight(_ROW)
        aside = "   ".join(filter(None, (key_label(found.move.key), say(found.kind))))
        used = drawing.write(painter, rect, aside, "small", c.muted, drawing.RIGHT)
        drawing.write(painter, rect.adjusted(0, 0, -used - 10, 0), say(found.move.label), "body", c.text)

    def _index_more(self, count: int | None) -> None:
        """The box opens on the first few, and the rest is gathered while the GM reaches for a key. None is all."""
        known = len(self._index)
        for found in islice(self._waiting, count):
            name = fold(say(found.move.label))
            self._index.append((name, f"{name} {fold(say(found.text))}", found))
        if len(self._index) > known:
            self._indexing.start()

    def _search(self) -> None:
        wanted = fold(self.box.text())
        self._index_more(None if wanted else MOST_FOUND)
        # As the GM types on, only what matched before can still match.
        is_narrower = bool(self._last[0]) and wanted.startswith(self._last[0])
        matching = self._last[1] if is_narrower else self._index
        for word in wanted.split():
            matching = [each for each in matching if word in each[1]]
        self._last, named = (wanted, matching), matching
        for word in wanted.split():
            named = [each for each in named if word in each[0]]
        starting = list(islice((each for each in named if each[0].startswith(wanted)), MOST_FOUND))
        further = self._further
        typed = further.typed(self.box.text()) if further else []
        room = MOST_FOUND if len(named) < MOST_FOUND else 0
        written = map(further.of_hit, further.searcher.find(wanted, room)) if further else ()
        # Names that start with the words, then names that hold them, then the GM's texts, then the rest.
        tiers = [[each[2] for each in tier[:MOST_FOUND]] for tier in (starting, named, matching)]
        found = [*typed, *tiers[0], *tiers[1], *written, *tiers[2]]
        ranked: dict[object, Found] = {}
        for each in found:
            ranked.setdefault(each.key or id(each), each)
        self._list(list(ranked.values())[:MOST_FOUND])

    def _list(self, matches: list[Found]) -> None:
        self.list.clear()
        self.matches = matches
        self.list.addItems([say(found.move.label) for found in matches])
        tall = [at for at, found in enumerate(matches) if found.hit]
        for at in tall:
            self.list.item(at).setSizeHint(QSize(1, _ROW + _EXCERPT))
        self.list.setCurrentRow(0)
        heights = accumulate((_ROW + _EXCERPT * bool(found.hit) for found in matches), initial=0)
        self.list.setFixedHeight(max(each for each in heights if each <= _TALLEST + 3 * _EXCERPT * bool(tall)) + 10)
        self.list.setVisible(bool(matches))
        is_reading = bool(self._further and self.box.text().strip() and self._further.searcher.is_reading)
        self.nothing.setText(say(Text("Still searching…") if is_reading else Text("No match")))
        self.nothing.setVisible(is_reading or not matches)

    def _search_again(self) -> None:
        """The row that the GM has picked stays picked."""
        if self.box.text().strip():
            at = self.list.currentRow()
            self._search()
            self.list.setCurrentRow(max(0, min(at, len(self.matches) - 1)))

    def _run(self) -> None:
        if not self.matches and self._further and self._further.searcher.is_reading:
            self._further.searcher.finish()
            self._search()
        if self.matches:
            move = self.matches[self.list.currentRow()].move
            self.dismiss()
            move.run()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down) and self.matches:
            step = 1 if event.key() == Qt.Key.Key_Down else -1
            self.list.setCurrentRow((self.list.currentRow() + step) % len(self.matches))
        elif is_enter(event):
            self._run()
        else:
            super().keyPressEvent(event)
