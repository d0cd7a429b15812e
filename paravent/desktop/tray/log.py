"""The log: one line an action, newest on top, which opens to its dice and reasons and can be corrected."""

from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import groupby

from PySide6.QtCore import QEvent, QPoint, QRectF, QSize, Qt
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import (
    QApplication,
    QListWidget,
    QListWidgetItem,
)

from paravent.database.correction.story import CORRECT
from paravent.database.file.retelling import LogEntry
from paravent.database.session import Update
from paravent.desktop.desk.desk import Desk
from paravent.desktop.i18n import say
from paravent.desktop.kit import drawing
from paravent.desktop.kit.layout import MenuEntry, pop_menu, set_tip
from paravent.desktop.kit.theme import Look, colours
from paravent.desktop.tray.log_rows import GUTTER, PADDING, Headline, Row, event_text, headlines
from paravent.rules.core.play.headlines import acts
from paravent.rules.core.state.events import Event
from paravent.rules.core.words.text import Text

PAGE = 24
_SCROLLBAR, _AHEAD, _LEAST_WIDTH = 10, 60, 120
_MOVES = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown, Qt.Key.Key_Home, Qt.Key.Key_End)
_OPENS = {Qt.Key.Key_Right: True, Qt.Key.Key_Left: False, Qt.Key.Key_Space: None}


@lru_cache(maxsize=64)
def _picture(row: Row, is_open: bool, ratio: float, _width: int, _look: int) -> QPixmap:
    return row.picture(is_open, ratio)


class Log(QListWidget):
    """Holds what is in view and a little more; older commands are fetched as it scrolls."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._done, self._under_way = list[Headline](), list[Headline]()
        self._complete = False
        self._rows, self._opened = list[Row](), set[tuple[int, int]]()
        self._coming: Iterator[Row] = iter(())
        self._bottom = 0
        self._width = _LEAST_WIDTH
        self._hovered: Headline | None = None
        self.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setAccessibleName(say(Text("Log")))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMouseTracking(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalScrollBar().setSingleStep(24)
        self.verticalScrollBar().valueChanged.connect(self._reach_further)
        self._position = desk.session.position
        self.refresh(None)

    @property
    def events(self) -> list[Event]:
        """The newest command first, as far down as it has been read."""
        commands = groupby((*self._under_way, *self._done), key=lambda head: head.entry.step)
        return [event for _, heads in commands for event in next(heads).entry.events]

    def refresh(self, update: Update | None) -> None:
        session = self._desk.session
        before, self._position = self._position, session.position
        gone = [head for head in self._done if head.entry.step > self._position]
        come: list[LogEntry] = []
        if update and (change := update.change):
            come = [LogEntry(self._position, change.events, change.title, is_correction=change.command.name == CORRECT)]
        elif self._position > before:
            with self._desk.reporting():
                come = session.store.log(self._position, 1, self._position)
        is_retold = any(each.is_correction for each in (*come, *(head.entry for head in gone)))
        if is_retold or (update and update.cause == "reloaded"):
            self._done, self._complete = [], False
        else:
            self._done[: len(gone)] = [head for entry in come for head in headlines(entry)]
        if len(self._done) > 3 * PAGE:
            oldest = self._done[2 * PAGE].entry.step
            self._done, self._complete = [head for head in self._done if head.entry.step >= oldest], False
        pending = session.pending
        self._under_way = headlines(LogEntry(0, pending.events, pending.title)) if pending else []
        self._opened -= {key for key in self._opened if key[0] > self._position or not (key[0] or pending)}
        self.verticalScrollBar().setValue(0)
        self.setCurrentRow(-1)
        self._list_anew()

    def _list_anew(self) -> None:
        """Rows that stay keep their items."""
        self._bottom, self._coming = 0, self._all_rows()
        former, self._rows = self._rows, list(self._coming_into_view())
        for at in reversed(range(len(former))):
            if former[at] not in self._rows:
                self.takeItem(at)
        for at, row in enumerate(self._rows):
            if row not in former:
                self.insertItem(at, self._item(row))
        self.executeDelayedItemsLayout()  # Left to the painting, it would ask for a second one.
        self.viewport().update()

    def _all_rows(self) -> Iterator[Row]:
        def unfolded(head: Headline) -> list[Row]:
            return [head, *(head.details if head.key in self._opened else ())]

        yield from (row for head in self._under_way for row in unfolded(head))
        at = 0
        while at < len(self._done) or self._fetch_older():
            yield from unfolded(self._done[at])
            at += 1

    def _coming_into_view(self) -> Iterator[Row]:
        """A row is only made then, since it must be measured."""
        end = self.verticalScrollBar().value() + self.viewport().height() + _AHEAD
        while self._bottom < end and (row := next(self._coming, None)):
            self._bottom += row.height(self._width)
            yield row

    def _reach_further(self) -> None:
        for row in self._coming_into_view():
            self._rows.append(row)
            self.addItem(self._item(row))

    def _item(self, row: Row) -> QListWidgetItem:
        item = QListWidgetItem(row.words)
        item.setSizeHint(QSize(self._width, row.height(self._width)))
        return item

    def _fetch_older(self) -> bool:
        older = []
        if not self._complete:
            self._complete = True
            with self._desk.reporting():
                older = self._desk.session.log(PAGE, self._done[-1].entry.step if self._done else None)
                self._complete = len(older) < PAGE
        self._done += [head for entry in older for head in headlines(entry)]
        return bool(older)

    def _unfold(self, head: Headline, wanted: bool | None = None) -> None:
        is_open = head.key in self._opened
        if wanted != is_open:
            self._opened ^= {head.key}
            self._list_anew()

    def _correct(self, head: Headline) -> None:
        step, rank = head.key
        self._desk.correct(step, rank=rank)

    def _row_at(self, spot: QPoint) -> Row | None:
        at = self.indexAt(spot).row()
        return self._rows[at] if 0 <= at < len(self._rows) else None

    def _is_on_pencil(self, row: Row | None, spot: QPoint) -> bool:
        return isinstance(row, Headline) and not row.entry.is_correction and spot.x() >= self._width - GUTTER

    def mousePressEvent(self, event: QMouseEvent) -> None:
        row = self._row_at(spot := event.position().toPoint())
        if isinstance(row, Headline) and event.button() == Qt.MouseButton.LeftButton:
            if self._is_on_pencil(row, spot):
                self._correct(row)
            else:
                self._unfold(row)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Its first click has done all there is to do."""

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        row = self._row_at(spot := event.position().toPoint())
        self._hover(row.head if row else None)
        shape = Qt.CursorShape.PointingHandCursor if isinstance(row, Headline) else Qt.CursorShape.ArrowCursor
        self.viewport().setCursor(shape)
        set_tip(self, say(Text("Correct…")) if self._is_on_pencil(row, spot) else "")

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def _hover(self, head: Headline | None) -> None:
        if head is not self._hovered:
            self._hovered = head
            self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The tray changes its height at almost every command, which leaves the rows as they are."""
        if (width := max(self.width() - _SCROLLBAR - 4, _LEAST_WIDTH)) != self._width:
            self._width, self._rows = width, []
            self.clear()
            self._list_anew()
        else:
            self._reach_further()
            self.executeDelayedItemsLayout()
        super().resizeEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        row = self._rows[self.currentRow()] if 0 <= self.currentRow() < len(self._rows) else None
        if event.key() in _MOVES:
            super().keyPressEvent(event)
        elif row and event.key() in _OPENS:
            self._unfold(row.head, _OPENS[Qt.Key(event.key())])
            self.setCurrentRow(self._rows.index(row.head))
        elif row and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not row.head.entry.is_correction:
            self._correct(row.head)
        else:
            event.ignore()  # The others are the tray's and the view's.

    def paintEvent(self, event: QPaintEvent) -> None:
        """In one pass: Qt would call a delegate for each row, at several times the cost."""
        top, end, ratio = -self.verticalOffset(), event.rect().bottom(), self.devicePixelRatioF()
        focused = self.currentRow() if self.hasFocus() else -1
        with drawing.painter_on(self.viewport()) as painter:
            for at, row in enumerate(self._rows):
                height = row.height(self._width)
                if -height < top <= end:
                    self._paint_row(painter, row, top, ratio, at == focused)
                top += height
            if not (self._rows or self._desk.session.store.health.damaged):
                nothing = say(Text("Nothing has happened yet."))
                drawing.write(painter, QRectF(0, 0, self.width(), 20), nothing, "small", colours().muted)

    def _paint_row(self, painter: QPainter, row: Row, top: int, ratio: float, has_focus: bool) -> None:
        is_open = row.head.key in self._opened
        painter.drawPixmap(0, top, _picture(row, is_open, ratio, self._width, Look.version))
        if row is row.head and not row.head.entry.is_correction and (is_open or has_focus or row is self._hovered):
            drawing.icon(painter, self._width - GUTTER + 5, top + PADDING + 10, "pencil", colours().accent, 14)
        if has_focus:
            painter.fillRect(self._width + 1, top, 2, row.height(self._width), colours().accent)

    def copy(self) -> None:
        from paravent.desktop.desk.waiting import Progress, patiently

        session, progress = self._desk.session, Progress()

        def whole() -> str:
            lines: list[str] = []
            for entry in session.whole_log():
                progress(1 - entry.step / session.position)
                lines += map(event_text, reversed(entry.events))
            return "\n".join(reversed(lines))

        with self._desk.reporting():
            QApplication.clipboard().setText(patiently(self, session, Text("Reading the history…"), whole, progress))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        entries: list[MenuEntry] = [(say(Text("Copy the whole log")), self.copy)]
        if (row := self._row_at(event.pos())) and not (entry := row.head.entry).is_correction:
            correct = partial(self._correct, row.head)
            strike = partial(self._desk.correct, entry.step, strike=True) if entry.step else None
            count = len(acts(entry.title, entry.events))
            striking = Text("Strike out all {count} lines played together…", count=count)
            label = striking if count > 1 else Text("Strike out…")
            entries[:0] = [(say(Text("Correct…")), correct), (say(label), strike), ("", None)]
        pop_menu(self, entries, event.globalPos())
