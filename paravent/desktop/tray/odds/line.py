"""The odds of the attack at hand, on the board itself."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QTimer
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from paravent.desktop.desk.desk import Desk
from paravent.desktop.i18n import say
from paravent.desktop.kit import drawing
from paravent.desktop.kit.theme import colours
from paravent.rules.core.odds.foresight import outlook_of
from paravent.rules.core.play.forms import Action
from paravent.rules.core.play.outlook import share_text
from paravent.rules.core.words.text import Text, joined

_KEY = "Shift+A"
_PAUSE_MS = 80
_WORTH_TELLING = 0.001


class OddsLine(QWidget):
    """Worked out once the keys have paused, so that no command waits for it."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self.words = desk, ""
        self._attack: Action | None = None
        self._timer = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._timer.timeout.connect(self._work_out)
        self.setFixedHeight(16)
        self.setAccessibleName(say(Text("Odds of the attack")))

    def present(self, actions: Sequence[Action]) -> None:
        self._attack = next((each for each in actions if each.key == _KEY), None)
        self.setVisible(self._attack is not None)
        self._write("")
        self._timer.start()

    def _work_out(self) -> None:
        attack, desk = self._attack, self._desk
        outlook = attack and self.isVisible() and not desk.session.pending and outlook_of(desk.world, attack)
        if attack and outlook and outlook.shares:
            harm = [each for each in outlook.spread[1:] if each.chance >= _WORTH_TELLING]
            figures = joined(map(share_text, (outlook.shares[0], *harm)))
            self._write(say(Text("{field}: {cause}", field=attack.label, cause=figures)))

    def _write(self, words: str) -> None:
        if words != self.words:
            self.words = words
            self.setAccessibleDescription(words)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with drawing.painter_on(self) as painter:
            drawing.write(painter, QRectF(self.rect()).adjusted(6, 0, 0, 0), self.words, "small", colours().muted)
