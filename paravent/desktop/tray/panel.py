"""What the tray's three faces share: a title, reasons, dice, a field for real dice, and buttons with keys."""

from collections.abc import Sequence
from itertools import groupby
from string import ascii_uppercase

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from paravent.desktop.desk import Desk, Move
from paravent.desktop.i18n import say
from paravent.desktop.kit.buttons import Button
from paravent.desktop.kit.inputs import LineEdit
from paravent.desktop.kit.keys import UNSHIFTED_DIGITS, key_name
from paravent.desktop.kit.layout import Flow, Recycled, added, label, tell
from paravent.rules.core.errors import Refused
from paravent.rules.core.questions import Question, read_dice
from paravent.rules.core.text import Argument, Text


def lines(texts: Sequence[Argument]) -> str:
    return "\n".join(filter(None, map(say, texts)))


def _dice_names(roll: Sequence[int]) -> str:
    runs = ((len(list(alike)), sides) for sides, alike in groupby(roll))
    return " ".join(f"{count if count > 1 else ''}D{sides}" for count, sides in runs)


class RealDice(LineEdit):
    def __init__(self) -> None:
        super().__init__(say(Text("Real dice")), digits=True)
        self.passes = (*ascii_uppercase, "?")
        self.expect(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self.text() and event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            event.ignore()  # With nothing typed, the arrows go to the dice on the tray.
        else:
            super().keyPressEvent(event)

    def take_digit(self, event: QKeyEvent) -> bool:
        """A digit that no other control wanted is the first die."""
        digit = UNSHIFTED_DIGITS.get(event.text(), event.text())
        if taken := digit.isdecimal() and self.isVisible():
            self.setFocus()
            self.insert(digit)
        return taken

    def expect(self, question: Question | None) -> None:
        """Names the dice, in the order in which they are typed."""
        if question is None or not question.roll:
            hint = Text("or type real dice")
        elif question.tally:
            hint = Text("or type your {dice}, or just the hits", dice=_dice_names(question.roll))
        else:
            hint = Text("or type your {dice}", dice=_dice_names(question.roll))
        self.setPlaceholderText(say(hint))

    def reading(self, question: Question | None) -> str:
        """A lone number is ambiguous, so say how it will be read."""
        try:
            answer = read_dice(question, self.text()) if question and question.roll and self.text() else None
        except Refused:
            return ""
        if answer is None:
            return ""
        if answer.hits is None:
            return say(Text("Read as {count} {count:die|dice}", count=len(answer.faces)))
        return say(Text("Read as {count} {count:hit|hits}", count=answer.hits))


class TrayPanel(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.moves: list[Move] = []
        self.title = label(role="title", wrap=True)
        self.reasons = label(role="small", tone="muted", wrap=True)
        self.error = label(tone="error", wrap=True)
        self.error.hide()
        self.flow = Flow()
        self.buttons = Recycled(lambda _: added(self.flow, Button()))

    def offer(self, moves: Sequence[Move], primary: Move | None = None) -> None:
        """The primary move also answers to Enter. Moves placed in a menu have a key and no button."""
        self.moves = [*([primary, primary._replace(key="Enter")] if primary else []), *moves]
        shown = [*([primary] if primary else []), *(move for move in moves if move.place != "menu")]
        for button, move in self.buttons.take(shown):
            first = move is primary
            button.present(say(move.label), "Enter" if first else move.key, "primary" if first else "plain")
            button.on_click = move.run

    def complain(self, reason: Text | None) -> None:
        tell(self.error, f"⚠ {say(reason)}" if reason else "")

    def take_keyboard(self) -> None:
        self.setFocus()

    def handle(self, event: QKeyEvent) -> bool:
        name = key_name(event)
        if move := next((move for move in self.moves if name and move.key == name), None):
            move.run()
        return move is not None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.setAccepted(self.handle(event))
