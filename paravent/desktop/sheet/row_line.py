"""A row of a list: a skill, a piece of gear, something to buy."""

from collections.abc import Iterator
from functools import cached_property

from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtGui import QContextMenuEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from paravent.desktop.desk.desk import Desk
from paravent.desktop.i18n import say, titled
from paravent.desktop.kit import drawing
from paravent.desktop.kit.buttons import Button
from paravent.desktop.kit.layout import pop_menu, set_tip, show_only
from paravent.desktop.kit.theme import colours
from paravent.desktop.sheet.cells import FigureView, Ticks
from paravent.desktop.sheet.scores import LadderView, ScoreEdit, TickBox
from paravent.rules.core.kit.items import EDIT
from paravent.rules.core.systems.blocks import Figure, Ladder, Number, Pips, Row
from paravent.rules.core.words.text import Text, joined

ROW_HEIGHT, _UNDER = 32, 18
_DETAIL_LINE, _MOST_DETAIL_LINES = 16, 4


def _paint_name(painter: QPainter, rect: QRectF, name: str) -> None:
    """On two smaller lines when one is too short."""
    words, ink = name.split(), colours().text
    if drawing.text_width(name, "body") <= rect.width() or len(words) < 2:
        drawing.write(painter, rect, name, "body", ink)
        return
    breaks = [(" ".join(words[:at]), " ".join(words[at:])) for at in range(1, len(words))]
    for position, line in enumerate(min(breaks, key=lambda lines: max(map(len, lines)))):
        drawing.write(painter, QRectF(rect.left(), 2 + 13 * position, rect.width(), 14), line, "small", ink)


class RowLine(QWidget):
    """A skill or a piece of gear. A click rolls it; its menu edits it. Its parts are made when first needed."""

    def __init__(self, desk: Desk, narrow: bool = False) -> None:
        super().__init__()
        self._desk, self._narrow = desk, narrow
        self.row = Row("")
        self._parts: list[QWidget] = []
        self._split: float | None = 0
        self._under: list[str] = []
        """The detail, when it does not fit beside the name."""
        self._is_reason_beside = False
        self.is_ruled = True
        """False for a list's last, when nothing follows it."""
        self.chip_width = 0
        """What its chip needs, if a score stands to the left of it."""

    @cached_property
    def box(self) -> TickBox:
        return TickBox(self._desk, self)

    @cached_property
    def ticks(self) -> Ticks:
        return Ticks(self._desk, self)

    @cached_property
    def ladder(self) -> LadderView:
        return LadderView(self._desk, self)

    @cached_property
    def number(self) -> ScoreEdit:
        number = ScoreEdit(self._desk, "strong", self)
        number.setAlignment(Qt.AlignmentFlag.AlignRight)
        return number

    @cached_property
    def chip(self) -> FigureView:
        chip = FigureView(self._desk, "chip", self)
        chip.narrowest = 48 if self._narrow else chip.narrowest
        return chip

    @cached_property
    def button(self) -> Button:
        return Button(kind="quiet", parent=self)

    @cached_property
    def menu(self) -> Button:
        return Button(on_click=self._show_menu, kind="quiet", icon="ellipsis", parent=self)

    @property
    def _warning(self) -> Text | None:
        row = self.row
        return row.warning or (row.button and row.button.why_not) or (row.pips and row.pips.warning) or None

    @property
    def _figure(self) -> Figure | None:
        score = self.row.pips
        if self.row.figure is None and isinstance(score, Number) and (score.action or score.detail):
            return Figure(score.label, score.detail or Text("Roll"), score.why, score.action)
        return self.row.figure

    def present(self, shown: Row) -> None:
        if shown == self.row:
            return
        self.row = shown
        self.setAccessibleName(say(shown.name))
        set_tip(self, say(joined([shown.name, shown.detail, self._warning or ""], "\n")))
        if shown.tick:
            self.box.present(shown.tick)
        self._parts = list(self._presented_parts(shown))
        self.chip_width = self.chip.width() if shown.pips and self._figure else 0
        show_only(self, *self._parts, self.box if shown.tick else None)
        self.setCursor(Qt.CursorShape.PointingHandCursor if self._figure else Qt.CursorShape.ArrowCursor)
        self._arrange()
        self.update()

    def _presented_parts(self, shown: Row) -> Iterator[QWidget]:
        for move in self._desk.moves([shown.button] if shown.button else []):
            self.button.present(say(move.label))
            self.button.setAccessibleName(titled(shown.name, move.label))
            self.button.on_click = move.run
            self.button.setEnabled(move.why_not is None)
            self.button.light(move.why_not is None)
            self.button.resize(self.button.sizeHint())
        leads = isinstance(shown.pips, Number) and shown.pips.is_stock  # Quantities then stand in one column.
        if shown.button and leads:
            yield self.button
        if isinstance(shown.pips, Pips):
            self.ticks.present(shown.pips)
            yield self.ticks
        elif isinstance(shown.pips, Ladder):
            self.ladder.present(shown.pips)
            yield self.ladder
        elif shown.pips:
            self.number.show_score(shown.pips)
            least = 56 if shown.pips.is_stock else 38
            self.number.setFixedSize(max(least, drawing.text_width(shown.pips.written, "strong") + 14), 24)
            if shown.pips.is_stock and not say(shown.name).startswith(say(shown.pips.label)):
                self.number.setAccessibleName(titled(shown.name, shown.pips.label))
            yield self.number
        if figure := self._figure:
            self.chip.present(figure)
            self.chip.resize(self.chip.sizeHint())
            yield self.chip
        if shown.button and not leads:
            yield self.button
        if shown.actions:
            self.menu.describe(say(Text("Options for {name}", name=shown.name)))
            self.menu.resize(22 if self._narrow else 28, 26)
            yield self.menu

    def align(self, chip_width: int) -> None:
        """With the other rows, so that their scores stand in a column."""
        if self.chip_width and chip_width != self.chip.width():
            self.chip.resize(chip_width, self.chip.height())
            self._arrange()
            self.update()

    def _arrange(self) -> None:
        right = self.width() - (0 if self.row.actions else 6)
        for part in reversed(self._parts):
            part.move(right - part.width(), (ROW_HEIGHT - part.height()) // 2)
            right = part.x() - (2 if self._narrow or isinstance(part, Button) else 8)
        if self.row.tick:
            self.box.move(0, 5)
        self._split = self._detail_left()
        room, detail = self.width() - self._span()[0] - 6, say(self.row.detail)
        self._under = drawing.wrapped(detail, "small", room, _MOST_DETAIL_LINES) if self._split is None else []
        self._is_reason_beside = self._has_room_for_reason()
        warns_below = bool(self._warning) and not self._is_reason_beside
        self.setFixedHeight(ROW_HEIGHT + self._under_height + _UNDER * warns_below)

    def _has_room_for_reason(self) -> bool:
        """Why its button is off. Under each row of a shop, it would double the list."""
        shown, (left, right) = self.row, self._span()
        if self._split is None or not (shown.button and self._warning and self._warning is shown.button.why_not):
            return False
        detail = drawing.text_width(say(shown.detail), "small")
        end = self._split + detail if detail else left + drawing.text_width(say(shown.name), "body")
        return end + 16 + drawing.text_width(say(self._warning), "small") <= right

    @property
    def _under_height(self) -> int:
        return _UNDER + _DETAIL_LINE * (len(self._under) - 1) if self._under else 0

    def _span(self) -> tuple[int, int]:
        return 22 * bool(self.row.tick), (self._parts[0].x() if self._parts else self.width()) - 4

    def _detail_left(self) -> float | None:
        """In line with the other rows' if it can be, else right after the name. None sends it to a line of its own."""
        left, right = self._span()
        needed = drawing.text_width(say(self.row.detail), "small")
        after_name = left + drawing.text_width(say(self.row.name), "body") + 12
        places = (max(self.width() * 0.29, after_name), after_name)
        return next((place for place in places if place + needed <= right), None) if needed else right + 8

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _show_menu(self, at: QPoint | None = None) -> None:
        pop_menu(self.menu, [move.menu_entry() for move in self._desk.moves(self.row.actions)], at)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.row.actions:
            self._show_menu(event.globalPos())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self._figure:
            self.chip.activate()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        edit = next((each for each in self.row.actions if each.label == EDIT), None)
        if edit and event.button() == Qt.MouseButton.LeftButton and not self._figure:
            self._desk.perform(edit)
        else:
            super().mouseDoubleClickEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        c, (left, right), split = colours(), self._span(), self._split
        under = QRectF(left, ROW_HEIGHT - 5, self.width() - left - 6, _UNDER)
        with drawing.painter_on(self) as painter:
            name = QRectF(left, 0, (right if split is None else split - 8) - left, ROW_HEIGHT)
            _paint_name(painter, name, say(self.row.name))
            if split is not None:
                beside = QRectF(split, 0, right - split, ROW_HEIGHT)
                drawing.write(painter, beside, say(self.row.detail), "small", c.muted)
            for position, words in enumerate(self._under):
                drawing.write(painter, under.translated(0, _DETAIL_LINE * position), words, "small", c.muted)
            if (warning := self._warning) and self._is_reason_beside:
                beside = QRectF(left, 0, right - left, ROW_HEIGHT)
                drawing.write(painter, beside, say(warning), "small", c.muted, drawing.RIGHT)
            elif warning:
                line = under.translated(0, self._under_height)
                alarming = not (self.row.button and warning is self.row.button.why_not)
                if alarming:
                    drawing.icon(painter, line.left(), line.center().y(), "triangle-alert", c.danger, 13)
                line.adjust(18 * alarming, 0, 0, 0)
                drawing.write(painter, line, say(warning), "small", c.danger if alarming else c.muted)
            if self.is_ruled:
                painter.fillRect(0, self.height() - 1, self.width() - 6, 1, c.line)
