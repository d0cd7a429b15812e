"""What the three main views have in common."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QHelpEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from paravent.desktop.desk.desk import Desk, Move
from paravent.desktop.i18n import say
from paravent.desktop.kit.buttons import Button
from paravent.desktop.kit.layout import MenuEntry, Recycled, added, column, label, pop_menu, row, set_tip
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Label, Text

_GAP = 6


class Blank(Exception):
    """A view has nothing to show yet, and says how to begin."""

    def __init__(self, title: Label, advice: Label, moves: Sequence[Move] = ()) -> None:
        self.title, self.advice, self.moves = title, advice, moves


class MoveButton(Button):
    """Its tooltip gives the odds, worked out only then."""

    odds: Callable[[], list[Text]] = list

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self.isEnabled():
            set_tip(self, "\n".join(map(say, self.odds())))
        return super().event(event)


class MoveBar(QWidget):
    """A button for each frequent move, a menu for the rest, and the main one at the far end."""

    def __init__(self, spread: bool = True) -> None:
        super().__init__()
        self._spread = spread
        self._moves: Sequence[Move] = ()
        if spread:
            self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        first, last = row(gap=_GAP), row(gap=_GAP)
        self.buttons = Recycled(lambda _: added(first, MoveButton()))
        self.main = Recycled(lambda _: added(last, MoveButton(kind="primary")))
        self.more = Button(say(Text("More")), self._show_rest, drops=True)
        row(first, self.more, *([None] if spread else []), last, gap=_GAP, on=self)

    def present(self, moves: Sequence[Move]) -> None:
        looks_same = list(map(_looks, moves)) == list(map(_looks, self._moves))
        self._moves = ()  # Showing a button resizes the bar at once, while it is half filled.
        for place, buttons in (("bar", self.buttons), ("main", self.main)):
            for button, move in buttons.take([move for move in moves if move.place == place]):
                button.on_click, button.odds = move.run, move.odds
                if not looks_same:
                    button.present(say(move.label), move.key)
                    button.setEnabled(move.why_not is None)
                    set_tip(button, say(move.why_not or ""))
        self._moves = moves
        if not (looks_same and moves):
            self._fit()

    def _fit(self) -> None:
        """Buttons that do not fit go into the menu rather than be cut."""
        room = self.width() - sum(button.sizeHint().width() + _GAP for button in (self.more, *self.main.shown))
        for button in self.buttons.shown:
            room -= button.sizeHint().width() + _GAP
            button.setVisible(room >= 0 or not self._spread)
        self.more.setVisible(bool(self._rest()))

    def _rest(self) -> list[Move]:
        in_bar = zip(self.buttons.shown, (move for move in self._moves if move.place == "bar"), strict=True)
        cut = [move for button, move in in_bar if button.isHidden()]
        return [*cut, *(move for move in self._moves if move.place == "menu")]

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._moves:
            self._fit()

    def _show_rest(self) -> None:
        pop_menu(self.more, grouped(self._rest()))


def _looks(move: Move) -> object:
    return move.place == "menu" or (move.place, move.label, move.key, move.why_not)


def grouped(moves: Sequence[Move]) -> list[MenuEntry]:
    """Submenus come last. One that would hold a single entry is not worth the detour."""
    groups = {name: [move for move in moves if move.submenu == name] for name in (move.submenu for move in moves)}
    nested = {name: group for name, group in groups.items() if name and len(group) > 1}
    entries: list[MenuEntry] = [move.menu_entry() for move in moves if move.submenu not in nested]
    entries += [("", None)] * bool(nested)
    for name, group in nested.items():
        entries.append((say(name), [move.menu_entry() for move in group]))
    return entries


class Page(QFrame):
    """Shows `content`, or, when `present` raises, why there is nothing to show."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.moves: Sequence[Move] = ()
        self.content, self.blank = QWidget(), QWidget()
        self.blank_title, self.blank_advice = label(role="page", wrap=True), label(tone="muted", wrap=True)
        for line in (self.blank_title, self.blank_advice):
            line.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._blank_moves = MoveBar(spread=False)
        buttons = row(None, self._blank_moves, None)
        column(
            None, self.blank_title, self.blank_advice, buttons, None, gap=14, margins=(120, 0, 120, 80), on=self.blank
        )
        column(self.content, self.blank, gap=0, on=self)
        self.blank.hide()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName(say(Text("View")))

    def present(self) -> None:
        raise NotImplementedError

    def take_keyboard(self) -> None:
        self.setFocus()

    def refresh(self) -> None:
        try:
            self.present()
        except Refused as refusal:
            self._show_blank(Blank(Text("This cannot be shown"), refusal.reason))
        except Blank as blank:
            self._show_blank(blank)
        else:
            self.blank.hide()
            self.content.show()

    def _show_blank(self, blank: Blank) -> None:
        self.moves = blank.moves
        self.blank_title.setText(say(blank.title))
        self.blank_advice.setText(say(blank.advice))
        self._blank_moves.present(blank.moves)
        self.content.hide()
        self.blank.show()
