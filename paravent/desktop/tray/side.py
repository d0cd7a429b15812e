"""The right of the window: the tray, the log, and who decides for each side."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from paravent.database.session import Update
from paravent.desktop.desk.desk import Desk
from paravent.desktop.i18n import say
from paravent.desktop.kit.buttons import Button
from paravent.desktop.kit.keys import key_words
from paravent.desktop.kit.layout import Panel, heading, row, scrolling, set_tip
from paravent.desktop.tray.log import Log
from paravent.desktop.tray.tray import Tray
from paravent.rules.core.campaign.campaign_rules import DECIDER_NAMES, SIDE_NAMES
from paravent.rules.core.play.commands import command
from paravent.rules.core.state.entities import Side
from paravent.rules.core.words.text import Text

WIDTH = 348
_LEFT, _RIGHT = 14, 4
_LEAST_LOG = 36
_BAR = Qt.ScrollBarPolicy


class TraySide(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(Qt.Edge.LeftEdge)
        self._desk = desk
        self.setFixedWidth(WIDTH)
        self.tray, self.log = Tray(desk), Log(desk)
        self.tray.setFixedWidth(WIDTH - 2 * _LEFT)
        self._area = scrolling(self.tray)
        self._area.setWidgetResizable(False)
        self.tray.installEventFilter(self)
        self.deciders = {side: Button(on_click=partial(self._switch, side), kind="quiet") for side in SIDE_NAMES}
        advice = Text("“Ask me” stops at each roll and choice of that side. “Decide for me” rolls and picks by itself.")
        for button in self.deciders.values():
            set_tip(button, say(advice))
        self._heading, self._footer = heading(say(Text("Log"))), QWidget()
        row(*self.deciders.values(), None, gap=0, on=self._footer)
        self.correct = Button(on_click=desk.correct, kind="quiet", icon="pencil")
        set_tip(
            self.correct, say(Text("Change the dice, the modifier or anything else ({key}).", key=key_words("Ctrl+R")))
        )
        for part in (self._area, self._heading, self.correct, self.log, self._footer):
            part.setParent(self)
        self._show_deciders()
        self._offer_correction()

    def _switch(self, side: Side) -> None:
        asks = self._desk.world.campaign.deciders.get(side, "ask") == "ask"
        self._desk.run(command("campaign.decider", side=side, decider="auto" if asks else "ask"))

    def _show_deciders(self) -> None:
        for side, button in self.deciders.items():
            decider = DECIDER_NAMES[self._desk.world.campaign.deciders.get(side, "ask")]
            button.present(say(Text("{side}: {decider:lower}", side=SIDE_NAMES[side], decider=decider)))

    def refresh(self, update: Update) -> None:
        self.tray.refresh(update)
        self.log.refresh(update)
        self._show_deciders()
        self._offer_correction()

    def _offer_correction(self) -> None:
        words = Text("Change this roll…") if self._desk.session.pending else Text("Correct the last action…")
        if self.correct.label != say(words):
            self.correct.present(say(words))
            self.correct.adjustSize()
        self._place_correction()

    def _place_correction(self) -> None:
        self.correct.move(WIDTH - _RIGHT - 6 - self.correct.width(), self._heading.y() + 8 - self.correct.height() // 2)
        has_one = bool(self._desk.session.pending) or self.log.count() > 0
        self.correct.setVisible(has_one and not self._heading.isHidden() and not self.tray.form)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self._fit()
        return False

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        """The tray takes the height that it needs, and scrolls only once it has taken the whole side.

        Placed by hand: the tray changes height at almost every command, and a layout would redo the whole window's.
        """
        width, room = WIDTH - _LEFT - _RIGHT, self.height() - _LEFT - _RIGHT
        needed = self.tray.fit(room)
        # Left to itself, the bar would come and go between the next two lines.
        self._area.setVerticalScrollBarPolicy(_BAR.ScrollBarAsNeeded if needed > room else _BAR.ScrollBarAlwaysOff)
        self.tray.resize(self.tray.width(), needed)
        self._area.setGeometry(_LEFT, _LEFT, width, min(needed, room))
        self._heading.setGeometry(_LEFT, self._area.geometry().bottom() + 9, width, 16)
        self._footer.setGeometry(_LEFT, self.height() - 34, width, 26)
        top = self._heading.geometry().bottom() + 7
        left = self._footer.y() - 6 - top
        self.log.setGeometry(_LEFT, top, width, max(left, _LEAST_LOG))
        for part in (self._heading, self.log):
            part.setVisible(left >= _LEAST_LOG)
        self._place_correction()
        self._footer.setVisible(self._area.geometry().bottom() < self._footer.y())
