"""A strip across the window, for what the GM must know until it is dealt with."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPaintEvent, QShortcut
from PySide6.QtWidgets import QWidget

from paravent.desktop.kit import drawing
from paravent.desktop.kit.aloud import announce
from paravent.desktop.kit.buttons import Button
from paravent.desktop.kit.keys import sequences, usual_key
from paravent.desktop.kit.layout import Recycled, added, column, label, row, tell
from paravent.desktop.kit.theme import blend, colours

KEYS = (("F9", "Ctrl+8"), ("Shift+F9", "Ctrl+9"), ("Ctrl+F9", "Ctrl+0"))


class Offer(NamedTuple):
    words: str
    run: Callable[[], object]


class Banner(QWidget):
    """It never takes the keyboard from the game: each of its buttons has a key that works from anywhere."""

    def __init__(self) -> None:
        super().__init__()
        self.grave = False
        self.title, self.details = label(role="strong", wrap=True), label(role="small", wrap=True)
        self._offers = row()
        self.buttons = Recycled(self._button)
        words = column(self.title, self.details, gap=1)
        row(words, self._offers, gap=16, margins=(46, 9, 12, 10), on=self).setStretch(0, 1)

    def _button(self, position: int) -> Button:
        button = added(self._offers, Button())
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        shortcut = QShortcut(button)
        shortcut.setKeys(sequences(*KEYS[position]))
        shortcut.activated.connect(button.click)
        return button

    def present(self, title: str, details: str, offers: Sequence[Offer], grave: bool) -> None:
        self.grave = grave
        if self.isHidden() or title != self.title.text():
            announce(self, title, details)
        self.title.setText(title)
        tell(self.details, details)
        self.setAccessibleName(title)
        self.setAccessibleDescription(details)
        for keys, (button, offer) in zip(KEYS, self.buttons.take(offers), strict=False):
            button.present(offer.words, usual_key(*keys), "primary" if keys == KEYS[0] else "plain")
            button.on_click = offer.run
        self.show()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        c = colours()
        ink = c.danger if self.grave else c.accent
        with drawing.painter_on(self) as painter:
            painter.fillRect(self.rect(), blend(c.panel, ink, 0.13))
            painter.fillRect(QRect(0, self.height() - 1, self.width(), 1), blend(c.panel, ink, 0.45))
            drawing.icon(painter, 17, self.height() / 2, "triangle-alert", ink, 18)
