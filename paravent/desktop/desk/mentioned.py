"""“Mentioned in”: the texts that link to what is on screen."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QSizePolicy, QWidget

from paravent.desktop.desk.desk import Desk, Move
from paravent.desktop.desk.searching import pause_left
from paravent.desktop.i18n import current_language, say
from paravent.desktop.kit.buttons import Button
from paravent.desktop.kit.layout import Recycled, added, label, pop_menu, row, set_tip
from paravent.rules.core.state.entities import Id
from paravent.rules.core.words.text import Text

_PAUSE_MS, _SLICE = 150, 30_000
"""Texts are read after the view is drawn, so many letters at a time, between the GM's keys."""
_MOST_BUTTONS, _MOST = 3, 40


class MentionedIn(QWidget):
    """Hidden while there is none."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._id: Id | None = None
        self._rest: list[Move] = []
        self._due = QTimer(self, singleShot=True)
        self._due.timeout.connect(self._look)
        names = row(gap=4)
        self.buttons = Recycled(lambda _: added(names, Button(kind="quiet")))
        self.more = Button(say(Text("More")), self._show_rest, kind="quiet", drops=True)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        row(
            label(say(Text("Mentioned in")), "small", "muted"),
            names,
            self.more,
            None,
            gap=4,
            margins=(6, 0, 0, 0),
            on=self,
        )
        self.hide()

    def present(self, id: Id | None) -> None:
        if id != self._id:
            self._id = id
            self.hide()
        if id:
            self._due.start(_PAUSE_MS)

    def _look(self) -> None:
        from paravent.rules.core.binder.mentions import mentions
        from paravent.rules.core.binder.search import index_of

        parent = self.parentWidget()
        if not (self._id and self._desk.session.listeners and parent and parent.isVisible()):
            return  # The campaign or the view was left meanwhile.
        world, language = self._desk.world, current_language()
        with self._desk.reporting():
            pause = pause_left()
            if not index_of(world, language).catch_up(world, 0 if pause else _SLICE):
                self._due.start(pause or 1)
                return
            found = mentions(world, self._id, language, _MOST)
            # A night without a title would go by its date alone.
            nights = {
                each.id: say(Text("Game night") if each.status else Text("Night {number}", number=number))
                for number, each in enumerate(world.listed("night"), 1)
                if not each.name
            }
            names = [nights.get(each.id, each.name) for each in found]
            moves = [
                Move(name, partial(self._desk.point_at, each.id, each.words))
                for name, each in zip(names, found, strict=True)
            ]
            for button, at in self.buttons.take(range(min(len(found), _MOST_BUTTONS))):
                button.present(names[at])
                button.light(True)
                set_tip(button, found[at].excerpt)
                button.on_click = moves[at].run
            self._rest = moves[_MOST_BUTTONS:]
            self.more.setVisible(bool(self._rest))
            self.setVisible(bool(found))

    def _show_rest(self) -> None:
        pop_menu(self.more, [move.menu_entry() for move in self._rest])
