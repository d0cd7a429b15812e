"""Scores that are not pips: a typed number, a die on its ladder, a reserve, a single box."""

from PySide6.QtCore import QRectF, QSignalBlocker, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPaintEvent, QPen, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractSlider, QFrame, QWidget

from paravent.desktop.desk.desk import Desk
from paravent.desktop.i18n import current_language, say, titled
from paravent.desktop.kit import dice, drawing
from paravent.desktop.kit.buttons import Check
from paravent.desktop.kit.inputs import InlineEdit
from paravent.desktop.kit.layout import set_tip
from paravent.desktop.kit.reasons import Explains, reasons_text
from paravent.desktop.kit.tab_order import move_focus
from paravent.desktop.kit.theme import colours
from paravent.desktop.sheet.cells import Ticks
from paravent.rules.core.systems.blocks import UNKNOWN, Ladder, Meter, Number, Pips, Tick
from paravent.rules.core.words.explained import Explained
from paravent.rules.core.words.text import Text, joined

_RUNG = 23


class ScoreEdit(InlineEdit):
    def __init__(self, desk: Desk, role: str, parent: QWidget, signed: bool = False) -> None:
        super().__init__("", role, digits=True, signed=signed)
        self.setParent(parent)
        self._desk = desk
        self.score: Pips | Number | Meter = Number("", 0)
        self.save = self._save
        self._is_in_a_run = False
        desk.flush_wanted.connect(self.flush)

    def _save(self, typed: str) -> None:
        if self.score.set:
            self._desk.run(self.score.set.using(value=typed))

    def show_score(self, score: Pips | Number | Meter) -> None:
        self.score = score
        self.setAccessibleName(say(score.label))
        self.setReadOnly(score.set is None)
        advice = Text("Type +20 or -5 to change it by so much, or else the new amount.")
        set_tip(self, say(advice) if self._is_stock else reasons_text(score.why))
        written = score.written if isinstance(score, Number) else str(score.value)
        self.setPlaceholderText(UNKNOWN if written == UNKNOWN else "")
        written = written.removeprefix(UNKNOWN)
        self.present(written.replace(".", ",") if self._is_stock and current_language().code == "fr" else written)

    @property
    def _is_stock(self) -> bool:
        return isinstance(self.score, Number) and self.score.is_stock

    def is_sign(self, typed: str) -> bool:
        return (self._is_stock and typed == "-" and self.before_cursor in ("", "=")) or super().is_sign(typed)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._is_stock and event.text() in ("+", "-", "=") and not self.isModified():
            self.selectAll()  # Wherever a click left the cursor, a sign starts a change.
        super().keyPressEvent(event)

    def focusNextPrevChild(self, next: bool) -> bool:
        """Once a figure is typed, Tab goes from value to value: on a chip, the next figure would be lost."""
        if not (next and (self.isModified() or self._is_in_a_run)):
            return super().focusNextPrevChild(next)
        moved = move_focus(self.window(), next, beside_a_value)
        if isinstance(reached := self.window().focusWidget(), ScoreEdit):
            reached._is_in_a_run = True
        return moved

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._is_in_a_run = False
        super().focusOutEvent(event)

    def stepped(self, up: bool) -> str:
        return ("+1" if up else "-1") if self._is_stock else super().stepped(up)


class LadderView(Explains, QAbstractSlider):
    """A click picks a die and the arrows step it. To a screen reader it is a slider over the rungs."""

    def __init__(self, desk: Desk, parent: QWidget) -> None:
        super().__init__(parent)
        self._desk = desk
        self.ladder = Ladder("", 0, ())
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setOrientation(Qt.Orientation.Horizontal)
        self.valueChanged.connect(self._set)

    def present(self, ladder: Ladder) -> None:
        self.ladder = ladder
        self._show_stored()
        self.setFixedSize(len(ladder.steps) * _RUNG + 3, 26)
        self.set_reasons(titled(ladder.label, f"D{ladder.value}" if ladder.value else "–"), None)
        self.update()

    def _set(self, rung: int) -> None:
        ladder = self.ladder
        if ladder.set and 0 <= rung < len(ladder.steps) and ladder.steps[rung] != ladder.value:
            self._desk.run(ladder.set.using(value=ladder.steps[rung]))
        self._show_stored()  # It may have been refused.

    def _show_stored(self) -> None:
        with QSignalBlocker(self):
            self.setRange(0, len(self.ladder.steps) - 1)
            self.setValue(sum(step < self.ladder.value for step in self.ladder.steps))

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # The wheel scrolls the sheet.

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._set(int(event.position().x() - 1) // _RUNG)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        steps, value = self.ladder.steps, self.ladder.value
        if event.key() == Qt.Key.Key_Right:
            self._set(sum(step <= value for step in steps))
        elif event.key() == Qt.Key.Key_Left:
            self._set(sum(step < value for step in steps) - 1)
        else:
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        c = colours()
        with drawing.painter_on(self) as painter:
            if self.hasFocus():
                drawing.box(painter, QRectF(self.rect()), c.tint, c.accent, 6)
            for rung, sides in enumerate(self.ladder.steps):
                rect, words = QRectF(2 + rung * _RUNG, 2, 22, 22), str(sides or "–")
                if sides == self.ladder.value:
                    dice.shape(painter, rect, sides, words, c.accent, None, c.on_fill)
                else:
                    dice.shape(painter, rect.adjusted(1, 1, -1, -1), sides, words, None, QPen(c.outline, 0.8), c.muted)


class TickBox(Check):
    def __init__(self, desk: Desk, parent: QWidget) -> None:
        super().__init__("")
        self.setParent(parent)
        self._desk = desk
        self.tick = Tick("", False)
        self.setFixedSize(18, 22)

    def present(self, tick: Tick) -> None:
        self.tick = tick
        self.setChecked(tick.value)
        self.setAccessibleName(say(tick.label))
        set_tip(self, say(tick.label))

    def nextCheckState(self) -> None:
        if self.tick.set:
            self._desk.run(self.tick.set.using(value=not self.tick.value))


class MeterLine(Explains, QFrame):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.meter = Meter("", 0, 0)
        self.number = ScoreEdit(desk, "title", self, signed=True)
        self.number.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.setFixedHeight(55)

    def present(self, meter: Meter) -> None:
        if meter != self.meter:
            self.meter = meter
            self.number.show_score(meter._replace(why=None))
            marks = (Text("{who}: {what}", who=label, what=value) for value, label in meter.marks)
            self.set_reasons(titled(meter.label, say(meter.reading)), (meter.why or Explained()).noting(*marks))
            self._arrange()
            self.update()

    def _total(self) -> str:
        """What follows the value: its total, or its unit."""
        reading, value = say(self.meter.reading), say(self.meter.value)
        return reading.removeprefix(value).strip() if reading.startswith(value) else f"/ {self.meter.total}"

    def _arrange(self) -> None:
        width = max(50, drawing.text_width(str(self.meter.value), "title") + 18)
        self.number.setGeometry(self.width() - drawing.text_width(self._total(), "small") - width - 4, 1, width, 24)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        c, meter, width = colours(), self.meter, self.width() - 3
        with drawing.painter_on(self) as painter:
            ink = c.accent if self.hasFocus() else c.text
            drawing.write(painter, QRectF(0, 3, self.number.x(), 20), say(meter.label), "body", ink)
            drawing.write(painter, QRectF(0, 4, width, 20), self._total(), "small", c.muted, drawing.RIGHT)
            drawing.meter(painter, QRectF(0, 27, width, 6), meter, c)
            under = meter.word or joined(Text("{label} {value}", label=label, value=at) for at, label in meter.marks)
            drawing.write(
                painter, QRectF(0, 35, width, 16), say(under), "small", c.danger if meter.alarming else c.muted
            )


def beside_a_value(control: QWidget) -> bool:
    """It only goes with a value of its row or card: the chip that rolls it, its box, its menu."""
    values, holder = (ScoreEdit, LadderView, Ticks), control.parentWidget()
    others = holder.children() if holder and not isinstance(control, values) else []
    return any(isinstance(each, values) and each.isVisible() for each in others)
