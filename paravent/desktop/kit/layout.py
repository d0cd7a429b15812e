"""Containers, labels and menus."""

from collections.abc import Callable, Iterable, Sequence
from html import escape
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QCoreApplication, QEvent, QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLayoutItem,
    QMenu,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from paravent.desktop.kit import drawing
from paravent.desktop.kit.aloud import announce, has_listener
from paravent.desktop.kit.theme import GAP, colours, font

W = TypeVar("W", bound=QWidget)
MenuEntry = tuple[str, "Callable[[], object] | list[MenuEntry] | None"]
Margins = int | tuple[int, int, int, int]

AT_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute
"""An Arabic name too, which would otherwise stand over its neighbour's column."""


def plain_tip(words: str) -> str:
    """Qt guesses whether a tooltip is markup, so it is always given markup, escaped."""
    return f"<p style='white-space:pre-wrap'>{escape(words)}</p>" if words else ""


def set_tip(widget: QWidget, words: str) -> None:
    """Without a description, a screen reader would be read the tooltip's markup."""
    widget.setToolTip(plain_tip(words))
    widget.setAccessibleDescription(words)


def menu_text(words: str) -> str:
    return words.replace("&", "&&").replace("\t", " ")


def _filled(layout: QBoxLayout, items: Iterable[QWidget | QLayout | None], gap: int, margins: Margins) -> QBoxLayout:
    layout.setSpacing(gap)
    layout.setContentsMargins(*((margins,) * 4 if isinstance(margins, int) else margins))
    for item in items:
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item)
        else:
            layout.addWidget(item)
    return layout


def row(
    *items: QWidget | QLayout | None, gap: int = GAP, margins: Margins = 0, on: QWidget | None = None
) -> QBoxLayout:
    """None is a stretch."""
    return _filled(QHBoxLayout(on) if on else QHBoxLayout(), items, gap, margins)


def column(
    *items: QWidget | QLayout | None, gap: int = GAP, margins: Margins = 0, on: QWidget | None = None
) -> QBoxLayout:
    return _filled(QVBoxLayout(on) if on else QVBoxLayout(), items, gap, margins)


def label(
    words: str = "", role: str = "body", tone: str = "", wrap: bool = False, kind: type[QLabel] = QLabel
) -> QLabel:
    """`tone` is "muted", "accent" or "error"."""
    made = kind()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setAlignment(AT_LEFT | Qt.AlignmentFlag.AlignVCenter)
    made.setText(words)
    made.setFont(font(role))
    if tone:
        made.setProperty("role", tone)
    if wrap:
        made.setWordWrap(True)
        policy = made.sizePolicy()
        policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)
        made.setSizePolicy(policy)
    return made


def heading(words: str = "") -> QLabel:
    return label(words, "heading", "muted")


def tell(target: QLabel, words: str) -> None:
    """An empty label takes no room. A new error is also read aloud."""
    if words and has_listener() and target.property("role") == "error" and words != target.text():
        announce(target, words)
    target.setText(words)
    target.setVisible(bool(words))


class Card(QWidget):
    def paintEvent(self, event: QPaintEvent) -> None:
        with drawing.painter_on(self) as painter:
            drawing.box(painter, QRectF(self.rect()), colours().card, colours().line, 10)


class Panel(QWidget):
    """A side of the window, ruled off on one edge."""

    def __init__(self, edge: Qt.Edge) -> None:
        super().__init__()
        self._edge = edge

    def paintEvent(self, event: QPaintEvent) -> None:
        width, height = self.width(), self.height()
        rules = {Qt.Edge.LeftEdge: QRect(0, 0, 1, height), Qt.Edge.RightEdge: QRect(width - 1, 0, 1, height)}
        with drawing.painter_on(self) as painter:
            painter.fillRect(event.rect(), colours().panel)
            painter.fillRect(rules.get(self._edge, QRect(0, height - 1, width, 1)), colours().line)


def scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea()
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setWidgetResizable(True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    content.setAutoFillBackground(False)
    area.viewport().setAutoFillBackground(False)
    return area


class Recycled(Generic[W]):
    """Widgets kept from one refresh to the next, since making them anew is slow and would lose the focus."""

    def __init__(self, make: Callable[[int], W]) -> None:
        self._make = make
        self._all: list[W] = []
        self.shown: list[W] = []

    def take(self, items: Sequence[Any]) -> list[tuple[W, Any]]:
        while len(self._all) < len(items):
            self._all.append(self._make(len(self._all)))
        for position in range(min(len(items), len(self.shown)), len(self._all)):
            self._all[position].setVisible(position < len(items))
        self.shown = self._all[: len(items)]
        return list(zip(self.shown, items, strict=True))


def show_only(parent: QWidget, *wanted: QWidget | None) -> None:
    for child in parent.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly):
        if not child.isWindow():
            child.setVisible(child in wanted)


def added(layout: QLayout, widget: W) -> W:
    layout.addWidget(widget)
    return widget


def settle_layouts() -> None:
    """A layout that changes asks its parent's to follow. Left to the event loop, each step would be painted."""
    for _ in range(4):
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)


def pop_menu(anchor: QWidget, entries: Iterable[MenuEntry], at: QPoint | None = None) -> QMenu:
    """An entry without a function is disabled, one without a label is a separator, and one with a list a submenu."""
    menu = QMenu(anchor)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    _fill_menu(menu, entries)
    menu.popup(at or _beside(anchor, menu.sizeHint().height()))
    return menu


def _fill_menu(menu: QMenu, entries: Iterable[MenuEntry]) -> None:
    for words, run in entries:
        if not words:
            menu.addSeparator()
        elif isinstance(run, list):
            _fill_menu(menu.addMenu(words), run)
        elif run:
            menu.addAction(words, run)
        else:
            menu.addAction(words).setEnabled(False)


def _beside(anchor: QWidget, height: int) -> QPoint:
    """Below it, or else above: over it, the second click of a double one would take an entry."""
    below, above = (anchor.mapToGlobal(QPoint(0, top)) for top in (anchor.height() + 2, -height - 2))
    room = anchor.screen().availableGeometry()
    return above if below.y() + height > room.bottom() and above.y() >= room.top() else below


def float_over(window: QWidget, card: QWidget, left: int, top: int, bottom: int) -> None:
    """Shows a card under what lies from `top` to `bottom`, or else above it, and keeps it inside the window."""
    y = bottom + 6
    if y + card.height() > window.height():
        y = max(4, top - card.height() - 6)
    card.move(max(4, min(left, window.width() - card.width() - 4)), y)
    card.raise_()
    card.show()


def flowed(sizes: Iterable[QSize], width: int, gap: int) -> list[QRect]:
    """Left to right, then on to the next line."""
    places = []
    x = y = bottom = 0
    for size in sizes:
        wide, high = min(size.width(), width), size.height()
        if x and x + wide > width:
            x, y = 0, bottom + gap
        places.append(QRect(x, y, wide, high))
        x, bottom = x + wide + gap, max(bottom, y + high)
    return places


class Flow(QLayout):
    def __init__(self, gap: int = 6) -> None:
        super().__init__()
        self._items: list[QLayoutItem] = []
        self._gap = gap
        self.setContentsMargins(0, 0, 0, 0)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation(0)

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return max((place.bottom() + 1 for _, place in self._places(width)), default=0)

    def sizeHint(self) -> QSize:
        return QSize(0, 0)

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        for item, place in self._places(rect.width()):
            item.setGeometry(place.translated(rect.topLeft()))

    def _places(self, width: int) -> Iterable[tuple[QLayoutItem, QRect]]:
        items = [item for item in self._items if not item.isEmpty()]
        return zip(items, flowed([item.sizeHint() for item in items], width, self._gap), strict=True)
