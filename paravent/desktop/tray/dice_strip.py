"""Dice on the tray. When a reroll is offered they are picked by a click, or with the arrows and Space."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QFrame, QSizePolicy

from paravent.desktop.i18n import say
from paravent.desktop.kit import drawing
from paravent.desktop.kit.aloud import announce
from paravent.desktop.kit.dice import draw_die
from paravent.desktop.kit.theme import Look, colours
from paravent.rules.core.state.events import Die
from paravent.rules.core.words.text import Text

_GAP = 4
_MOST_DRAWN = 240


class DiceStrip(QFrame):
    picks_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.dice: Sequence[Die] = ()
        self.picks: set[int] | None = None
        self._cursor = 0
        self.setAccessibleName(say(Text("Dice")))
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def present(self, dice: Sequence[Die], picks: Sequence[int] | None = None) -> None:
        resized = len(dice) != len(self.dice)
        self.dice, self.picks, self._cursor = dice[:_MOST_DRAWN], None if picks is None else set(picks), 0
        self.setAccessibleDescription(" ".join(str(die.face) for die in dice))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus if picks is None else Qt.FocusPolicy.TabFocus)
        self.setVisible(bool(dice))
        if resized:
            self.updateGeometry()
        self.update()

    def _step(self, width: int) -> tuple[int, float]:
        count = len(self.dice)
        across = 8 if count <= 8 else min(count, 10) if count <= 30 else 15
        return across, (width + _GAP) / across

    def heightForWidth(self, width: int) -> int:
        across, step = self._step(width)
        return round(-(-len(self.dice) // across) * step)

    def die_rect(self, position: int) -> QRectF:
        across, step = self._step(self.width())
        line, place = divmod(position, across)
        return QRectF(place * step, line * step, step - _GAP, step - _GAP)

    def _toggle(self, position: int) -> None:
        if self.picks is not None:
            self.picks ^= {position}
            self.picks_changed.emit()
            self.update()

    def _announce_die(self) -> None:
        face, is_picked = self.dice[self._cursor].face, self._cursor in (self.picks or ())
        announce(self, say(Text("{face}, picked", face=face) if is_picked else face))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for position in range(len(self.dice)):
            if self.die_rect(position).contains(event.position()):
                self._toggle(position)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self._cursor = (self._cursor + (1 if event.key() == Qt.Key.Key_Right else -1)) % len(self.dice)
            self._announce_die()
            self.update()
        elif event.key() == Qt.Key.Key_Space:
            self._toggle(self._cursor)
            self._announce_die()
        else:
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        c = colours()
        with drawing.painter_on(self) as painter:
            for position, die in enumerate(self.dice):
                draw_die(painter, self.die_rect(position), die, Look.dark, position in (self.picks or ()))
            if self.hasFocus():
                under = self.die_rect(self._cursor)
                drawing.box(
                    painter, QRectF(under.left() + 4, under.bottom() + 1, under.width() - 8, 3), c.text, radius=1
                )
