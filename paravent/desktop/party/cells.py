"""The cells of the party's table. Each explains itself on hover or focus."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy

from paravent.desktop.desk.desk import Desk
from paravent.desktop.i18n import capitalised, say, titled
from paravent.desktop.kit import drawing
from paravent.desktop.kit.dice import draw_die
from paravent.desktop.kit.keys import is_enter
from paravent.desktop.kit.reasons import Explaining
from paravent.desktop.kit.theme import Look, colours, font
from paravent.rules.core.state.night import Mention
from paravent.rules.core.systems.blocks import Figure, Meter, Track
from paravent.rules.core.words.explained import Explained
from paravent.rules.core.words.text import Label, joined

Shown = Figure | Track | Meter | Mention | None
ROW, METER_ROW, RESULT_ROW, LONG_RESULT_ROW = 23, 29, 62, 78
_TWO_LINES = 26
_DIE = 18


class Cell(Explaining):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._name = desk, ""
        self.shown: Shown = None
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def present(self, name: str, label: Label, shown: Shown) -> None:
        self.shown = shown
        words, why = _reading(shown)
        if isinstance(shown, Mention):
            self.setMinimumHeight(LONG_RESULT_ROW if len(say(words)) > _TWO_LINES else RESULT_ROW)
        else:
            self.setMinimumHeight(METER_ROW if isinstance(shown, Meter) else ROW)
        self.set_reasons(titled(joined([name, label]), words), why)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if shown else Qt.FocusPolicy.NoFocus)
        rolls = isinstance(shown, Figure) and shown.action
        self.setCursor(Qt.CursorShape.PointingHandCursor if rolls else Qt.CursorShape.ArrowCursor)
        self.update()

    def activate(self) -> None:
        if isinstance(self.shown, Figure) and self.shown.action:
            self._explain(False)
            self._desk.perform(self.shown.action)
        else:
            super().activate()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.activate()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event) and isinstance(self.shown, Figure) and self.shown.action:
            self.activate()
        else:
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        c, rect, shown = colours(), QRectF(self.rect()), self.shown
        with drawing.painter_on(self) as painter:
            if shown and (self.hasFocus() or self.underMouse()):
                drawing.box(painter, rect, c.tint, c.accent if self.hasFocus() else None, 6)
            rect.adjust(8, 0, -8, 0)
            if isinstance(shown, Track) and shown.total * drawing.BOX_STEP <= rect.width() + 8:
                drawing.boxes(painter, rect.left(), rect.center().y(), shown.filled, shown.total, c, shown.harmful)
            elif isinstance(shown, Meter):
                drawing.write(painter, rect.adjusted(0, 0, 0, -7), say(shown.reading), "chip", _alarm(shown.alarming))
                drawing.meter(painter, QRectF(rect.left(), rect.bottom() - 8, min(rect.width(), 110), 4), shown, c)
            elif isinstance(shown, Mention):
                _draw_result(painter, QRectF(self.rect()).adjusted(2, 2, -2, -2), shown)
            else:
                rolls = isinstance(shown, Figure) and shown.action
                ink = c.accent if rolls else c.text if shown else c.outline
                drawing.write(painter, rect, say(_reading(shown)[0]), "strong" if shown else "body", ink)


def _alarm(alarming: bool) -> QColor:
    return colours().danger if alarming else colours().text


def _reading(shown: Shown) -> tuple[Label, Explained | None]:
    if isinstance(shown, Mention):
        return shown.text, Explained(notes=tuple(joined([each]) for each in shown.details))
    if isinstance(shown, Track):
        return shown.word or f"{shown.filled} / {shown.total}", shown.why
    if isinstance(shown, Meter):
        return shown.reading, shown.why
    return (shown.text, shown.why) if shown else ("–", None)


def _draw_result(painter: QPainter, rect: QRectF, result: Mention) -> None:
    """A success is framed and ticked, so that colour is not the only sign of it."""
    c, words = colours(), say(result.text)
    drawing.box(painter, rect, c.tint if result.success else c.panel, c.accent if result.success else c.line)
    rect = rect.adjusted(6, 6, -6, -2)
    fitting = int((rect.width() + 2) // (_DIE + 2))
    dice = sorted(result.dice, key=lambda die: die.look != "hit") if len(result.dice) > fitting else result.dice
    for at, die in enumerate(dice[: fitting - (len(dice) > fitting)]):
        draw_die(painter, QRectF(rect.left() + at * (_DIE + 2), rect.top(), _DIE, _DIE), die, Look.dark)
    if len(dice) > fitting:
        rest = QRectF(rect.left() + (fitting - 1) * (_DIE + 2), rect.top(), _DIE + 8, _DIE)
        drawing.write(painter, rest, f"+{len(dice) - fitting + 1}", "small", c.muted)
    mark = {True: "✓ ", False: "✗ ", None: ""}[result.success]
    painter.setFont(font("chip"))
    painter.setPen(c.accent if result.success else c.text if result.success is False else c.muted)
    painter.drawText(rect.adjusted(0, _DIE + 2, 0, 0), Qt.TextFlag.TextWordWrap, mark + capitalised(words))
