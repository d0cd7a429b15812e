"""One entry of each kind of block: a score, a track, a bar, a passage."""

from functools import cached_property

from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtGui import QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from paravent.desktop.desk.desk import Desk
from paravent.desktop.i18n import say
from paravent.desktop.kit import drawing
from paravent.desktop.kit.buttons import Button
from paravent.desktop.kit.inputs import NotesEdit
from paravent.desktop.kit.layout import column, label, pop_menu, row, set_tip, show_only, tell
from paravent.desktop.kit.theme import colours
from paravent.desktop.sheet.cells import FigureView, Gauge, Ticks
from paravent.desktop.sheet.scores import ScoreEdit
from paravent.rules.core.systems.blocks import Bar, Figure, Number, Passage, Pips, Track
from paravent.rules.core.words.text import Text


class ScoreCard(QWidget):
    """Pips go under the number. A plain number has its small print there instead, which rolls it."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.score: Pips | Number = Number("", 0)
        self.number = ScoreEdit(desk, "page", self)
        self._under: QWidget | None = None
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(76)

    @cached_property
    def ticks(self) -> Ticks:
        ticks = Ticks(self._desk, self)
        ticks.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        return ticks

    @cached_property
    def chip(self) -> FigureView:
        chip = FigureView(self._desk, "chip", self)
        chip.narrowest = 0
        return chip

    def present(self, score: Pips | Number) -> None:
        if score == self.score:
            return
        self.score = score
        self.number.show_score(score)
        self._under = None
        if isinstance(score, Pips):
            self.ticks.present(score)
            self._under = self.ticks
        elif score.action or score.detail:
            self.chip.present(Figure(score.label, score.detail or Text("Roll"), score.why, score.action))
            self.chip.resize(self.chip.sizeHint())
            self._under = self.chip
        show_only(self, self.number, self._under)
        set_tip(self, say(score.warning or ""))
        self._arrange()
        self.update()

    def _arrange(self) -> None:
        under = self._under
        beside = under is None or self.width() >= under.width() + 66
        self.number.setGeometry(5, 34 if beside else 22, 54, 27)
        if under:
            under.move(QPoint(self.width() - under.width() - 8, 37) if beside else QPoint(7, 49))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        c, warned = colours(), self.score.warning is not None
        with drawing.painter_on(self) as painter:
            drawing.box(painter, QRectF(self.rect()), c.card, c.danger if warned else c.line, 10)
            drawing.write(painter, QRectF(10, 6, self.width() - 14, 18), say(self.score.label), "small", c.muted)
            if isinstance(self.score, Pips) and self.score.word:  # What effects make of the typed figure.
                spot = QRectF(0, 26 if self.number.y() < 34 else 16, self.width() - 8 - 18 * warned, 20)
                drawing.write(painter, spot, say(self.score.word), "chip", c.accent, drawing.RIGHT)
            if warned:
                drawing.icon(painter, self.width() - 22, 30, "triangle-alert", c.danger, 14)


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
        detail = say(self.gauge.bar.detail)
        while " · " in detail and drawing.text_width(detail, "small") > room:  # Whole parts go, rather than letters.
            detail = detail.rpartition(" · ")[0]
        with drawing.painter_on(self) as painter:
            drawing.write(painter, QRectF(0, self.menu.y(), room, 26), detail, "small", colours().muted)


class PassageLine(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.passage = Passage("", "")
        self.caption, self.fixed = label(role="small", tone="muted", wrap=True), label(wrap=True)
        self.edit = NotesEdit("")
        self.edit.setFixedHeight(56)
        self.edit.save = self._save
        desk.flush_wanted.connect(self.edit.flush)
        column(self.caption, self.fixed, self.edit, gap=2, on=self)

    def _save(self, typed: str) -> None:
        if self.passage.set:
            self._desk.run(self.passage.set.using(value=typed))

    def present(self, passage: Passage) -> None:
        self.passage = passage
        tell(self.caption, say(passage.label))
        tell(self.fixed, "" if passage.set else say(passage.text))
        self.edit.setVisible(passage.set is not None)
        self.edit.setAccessibleName(say(passage.label))
        self.edit.present(passage.set, say(passage.text))
