"""The first launch: which game does one play?"""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QDialog, QSizePolicy

from paravent.database.file.connection import SUFFIX
from paravent.database.scripts.adventure import Adventure, adventure
from paravent.database.session import Session
from paravent.database.store import create_campaign
from paravent.desktop.desk import campaigns
from paravent.desktop.desk.file_dialogs import CAMPAIGNS, ask_to_open
from paravent.desktop.i18n import current_language, say, use_language
from paravent.desktop.kit import dice, drawing
from paravent.desktop.kit.buttons import Button
from paravent.desktop.kit.keys import is_enter
from paravent.desktop.kit.layout import column, label, row
from paravent.desktop.kit.theme import DEFAULT_ACCENT, Look, apply_theme, colours_for
from paravent.desktop.preferences import Preferences, Theme
from paravent.desktop.shell.window import wants_dark
from paravent.desktop.start import qt_app
from paravent.desktop.start.finder import open_when_asked
from paravent.resources import LANGUAGES
from paravent.rules import BUILT_IN
from paravent.rules.core.state.entities import Campaign
from paravent.rules.core.systems.registry import system, usual_system
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Text

SIZE = QSize(1120, 560)
_BAND, _DIE, _INSET = 92, 40, 14
_TITLE = (16, 700, True)


class GameCard(QAbstractButton):
    """A system in its own colour, and the adventure that comes with it."""

    def __init__(self, system_id: str) -> None:
        super().__init__()
        self.system = system(system_id)
        self.told: Adventure | None = None
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(164, 360)

    def translate(self) -> None:
        self.told = told = adventure(self.system.id, current_language().code)
        self.setAccessibleName(say(self.system.name))
        self.setAccessibleDescription(f"{told.game} {told.title}. {told.pitch}" if told else "")
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event):
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if (told := self.told) is None:
            return
        c, rect, room = colours_for(Look.dark, self.system.accent), QRectF(self.rect()), self.width() - 2 * _INSET
        is_lit = self.underMouse() or self.hasFocus()
        with drawing.painter_on(self) as painter:
            drawing.box(painter, rect, c.card, radius=12)
            painter.setClipRect(QRectF(0, 0, rect.width(), _BAND))
            drawing.box(painter, rect, c.accent if is_lit else c.tint, radius=12)
            painter.setClipping(False)
            drawing.box(painter, rect, None, c.accent if is_lit else c.line, 12, 1 + is_lit)
            fill, ink = (c.on_fill, c.accent) if is_lit else (c.accent, c.on_fill)
            left = (rect.width() - len(told.dice) * (_DIE + 6) + 6) / 2
            for at, (sides, face) in enumerate(told.dice):
                place = QRectF(left + at * (_DIE + 6), (_BAND - _DIE) / 2, _DIE, _DIE)
                dice.shape(painter, place, sides, str(face), fill, None, ink)

            def write(words: str, face: drawing.Face, tone: str, top: float, step: int, most: int) -> float:
                for line in drawing.wrapped(words, face, room, most):
                    drawing.write(painter, QRectF(_INSET, top, room, step), line, face, getattr(c, tone))
                    top += step
                return top

            write(told.game, "body", "text", write(self.accessibleName(), "score", "accent", _BAND + 12, 28, 1), 18, 4)
            painter.fillRect(QRectF(_INSET, _BAND + 114, room, 1), c.line)
            below = write(told.title, _TITLE, "text", _BAND + 124, 21, 2) + 4
            write(told.pitch, "body", "muted", below, 18, int(rect.height() - below - 6) // 18)


class Welcome(QDialog):
    """Accepted once there is a `campaign` to open."""

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self.preferences = preferences
        self.campaign: Path | None = None
        self.setWindowTitle("Paravent")
        self.question, self.advice = label(role="name"), label(tone="muted", wrap=True)
        self.error = label(tone="error", wrap=True)
        self.cards = [GameCard(id) for id in sorted(BUILT_IN, key=lambda id: id != usual_system().id)]
        for card in self.cards:
            make = partial(campaigns.new_adventure, card.system.id, preferences)
            card.clicked.connect(partial(self._go_on, make))
        self.empty = Button(on_click=partial(self._go_on, _empty_campaign), icon="plus")
        self.other = Button(on_click=partial(self._go_on, self._chosen_file))
        self.languages = {
            code: Button(name, partial(self._speak, code), kind="flat") for code, name in LANGUAGES.items()
        }
        top = column(row(self.question, None, *self.languages.values(), gap=2), self.advice, gap=4)
        bottom = row(self.empty, self.other, self.error)
        bottom.setStretch(2, 1)
        column(top, row(*self.cards, gap=12), bottom, gap=20, margins=28, on=self).setStretch(1, 1)
        self.resize(SIZE.boundedTo(self.screen().availableSize()))
        self._translate()
        open_when_asked(self, lambda path: self._go_on(partial(_that_opens, path)))
        self.setFocus()  # No game is lit before the GM points at one.

    def _speak(self, code: str) -> None:
        self.preferences.language = code
        use_language(code)
        self._translate()

    def _translate(self) -> None:
        self.question.setText(say(Text("Which game do you play?")))
        advice = Text("Each opens a short adventure, ready to run. The Prepare menu will offer the others.")
        self.advice.setText(say(advice))
        self.empty.present(say(Text("Start an empty campaign")))
        self.other.present(say(Text("Open a campaign file…")))
        self.error.clear()
        for code, button in self.languages.items():
            button.light(code == current_language().code)
        for card in self.cards:
            card.translate()

    def _chosen_file(self) -> Path | None:
        for path in ask_to_open(self, Text("Open a campaign"), campaigns.campaigns_folder(), CAMPAIGNS, f"*{SUFFIX}"):
            return _that_opens(path)
        return None

    def _go_on(self, make: Callable[[], Path | None]) -> None:
        if self.campaign:  # The second click of a double one.
            return
        try:
            self.campaign = make()
        except Refused as refusal:
            self.error.setText(say(refusal.reason))
        if self.campaign:
            self.accept()


def _that_opens(path: Path) -> Path:
    """A bad file is refused while one can still choose."""
    with Session(playable := campaigns.playable(path)):
        return playable


def _empty_campaign() -> Path:
    path = campaigns.unused_path(name := say(Text("New campaign")))
    create_campaign(path, [Campaign(name=name)])
    return path


def ask_which_game(preferences: Preferences, theme: Theme) -> Path | None:
    """None if the GM closes the window instead."""
    qt_app.application()
    apply_theme(wants_dark(theme), DEFAULT_ACCENT)
    welcome = Welcome(preferences)
    welcome.exec()
    return welcome.campaign
