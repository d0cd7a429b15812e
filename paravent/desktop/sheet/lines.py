"""One entry of each kind of block: a score, a row, a track, a bar."""

from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtGui import QContextMenuEvent, QMouseEvent, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from paravent.desktop.desk import Desk
from paravent.desktop.i18n import say
from paravent.desktop.kit import drawing
from paravent.desktop.kit.buttons import Button
from paravent.desktop.kit.inputs import InlineEdit
from paravent.desktop.kit.layout import column, plain_tip, pop_menu, row
from paravent.desktop.kit.theme import colours
from paravent.desktop.sheet.cells import FigureView, Gauge, Ticks
from paravent.rules.core.blocks import Bar, Pips, Row, Track
from paravent.rules.core.text import Text

ROW_HEIGHT = 32


class ScoreCard(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.score = Pips("", 0, 0)
        self.number = InlineEdit("", "page", digits=True)
        self.number.setParent(self)
        self.number.save = self._save
        desk.flush_wanted.connect(self.number.flush)
        self.ticks = Ticks(desk, self)
        self.ticks.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(76)

    def _save(self, typed: str) -> None:
        if self.score.set:
            self._desk.run(self.score.set.using(value=typed))

    def present(self, score: Pips) -> None:
        if score != self.score:
            self.score = score
            self.number.setAccessibleName(say(score.label))
            self.number.present(str(score.value))
            self.ticks.present(score)
            self.setToolTip(plain_tip(say(score.warning or "")))
            self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        roomy = self.width() >= 140
        self.number.setGeometry(5, 34 if roomy else 23, 54, 28)
        self.ticks.move(QPoint(self.width() - self.ticks.width() - 8, 38) if roomy else QPoint(7, 50))

    def paintEvent(self, event: QPaintEvent) -> None:
        c, warned = colours(), self.score.warning is not None
        with drawing.painter_on(self) as painter:
            drawing.box(painter, QRectF(self.rect()), c.card, c.danger if warned else c.line, 10)
            drawing.write(painter, QRectF(10, 7, self.width() - 14, 18), say(self.score.label), "small", c.muted)
            if warned:
                drawing.icon(painter, self.width() - 24, 32, "triangle-alert", c.danger, 14)


class RowLine(QWidget):
    """A skill or a piece of gear. A click rolls it; its menu edits it."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.row = Row("")
        self.ticks, self.chip = Ticks(desk, self), FigureView(desk, "chip", self)
        self.menu = Button(on_click=self._show_menu, kind="quiet", icon="ellipsis", parent=self)

    def present(self, shown: Row) -> None:
        if shown == self.row:
            return
        self.row = shown
        self.setFixedHeight(ROW_HEIGHT + 18 * bool(shown.warning))
        self.setAccessibleName(say(shown.name))
        self.setAccessibleDescription(say(shown.warning or shown.detail))
        self.setToolTip(plain_tip(f"{say(shown.name)}\n{say(shown.detail)}"))
        self.menu.describe(say(Text("Options for {name}", name=shown.name)))
        self.ticks.setVisible(shown.pips is not None)
        self.chip.setVisible(shown.figure is not None)
        if shown.pips:
            self.ticks.present(shown.pips)
        if shown.figure:
            self.chip.present(shown.figure)
        self.setCursor(Qt.CursorShape.PointingHandCursor if shown.figure else Qt.CursorShape.ArrowCursor)
        self._arrange()
        self.update()

    def _arrange(self) -> None:
        self.menu.setGeometry(self.width() - 28, 3, 28, 26)
        self.chip.resize(self.chip.sizeHint())
        self.chip.move(self.menu.x() - self.chip.width() - 2, 5)
        self.ticks.move(self.chip.x() - self.ticks.width() - 8, 5)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _show_menu(self, at: QPoint | None = None) -> None:
        pop_menu(self.menu, [move.menu_entry() for move in self._desk.moves(self.row.actions)], at)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._show_menu(event.globalPos())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.row.figure:
            self.chip.activate()

    def paintEvent(self, event: QPaintEvent) -> None:
        c, name = colours(), say(self.row.name)
        room = (self.ticks if self.row.pips else self.chip if self.row.figure else self.menu).x() - 6
        split = min(max(self.width() * 0.29, drawing.text_width(name, "body") + 12), room * 0.7)
        with drawing.painter_on(self) as painter:
            drawing.write(painter, QRectF(0, 0, split - 8, ROW_HEIGHT), name, "body", c.text)
            drawing.write(painter, QRectF(split, 0, room - split, ROW_HEIGHT), say(self.row.detail), "small", c.muted)
            if self.row.warning:
                drawing.icon(painter, 0, ROW_HEIGHT + 4, "triangle-alert", c.danger, 13)
                drawing.write(
                    painter, QRectF(18, ROW_HEIGHT - 5, self.width() - 18, 18), say(self.row.warning), "small", c.danger
                )
            painter.fillRect(0, self.height() - 1, self.width() - 6, 1, c.line)


class TrackLine(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.track = Track("", 0, 0)
        self.ticks = Ticks(desk, self)
        self.setFixedHeight(36)

    def present(self, track: Track) -> None:
        if track != self.track:
            self.track = track
            self.ticks.present(track)
            self.ticks.move(self.width() - self.ticks.width(), 7)
            self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.ticks.move(self.width() - self.ticks.width(), 7)

    def paintEvent(self, event: QPaintEvent) -> None:
        c, track, room = colours(), self.track, self.ticks.x() - 4
        with drawing.painter_on(self) as painter:
            drawing.write(painter, QRectF(0, 1, room, 18), say(track.label), "body", c.text)
            ink = c.danger if track.filled and track.harmful else c.muted
            drawing.write(painter, QRectF(0, 18, room, 16), say(track.word), "small", ink)


class BarLine(QWidget):
    def __init__(self, desk: Desk, roomy: bool) -> None:
        super().__init__()
        self._desk, self._roomy = desk, roomy
        self.gauge = Gauge()
        self.button = Button(kind="quiet")
        self.button.light(True)
        self.menu = Button(on_click=self._show_menu, kind="quiet", icon="ellipsis")
        column(self.gauge, row(None, self.button, self.menu, gap=0), gap=3 * roomy, on=self)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def present(self, bar: Bar) -> None:
        if bar == self.gauge.bar:
            return
        self.gauge.present(bar)
        self.menu.describe(say(Text("Options for {name}", name=bar.label)))
        first = next((move for move in self._desk.moves(bar.actions) if move.place == "bar" and self._roomy), None)
        self.button.setVisible(first is not None)
        if first:
            self.button.present(say(first.label))
            self.button.on_click = first.run
        self.update()

    def _show_menu(self) -> None:
        pop_menu(self.menu, [move.menu_entry() for move in self._desk.moves(self.gauge.bar.actions)])

    def paintEvent(self, event: QPaintEvent) -> None:
        room = (self.button if self.button.isVisible() else self.menu).x() - 2
        with drawing.painter_on(self) as painter:
            drawing.write(
                painter, QRectF(0, self.menu.y(), room, 26), say(self.gauge.bar.detail), "small", colours().muted
            )
