"""What the tray's three faces share: a title, reasons, dice, a field for real dice, and buttons with keys."""

from collections.abc import Sequence
from string import ascii_uppercase

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QLabel, QWidget

from paravent.desktop.desk.desk import Desk, Move
from paravent.desktop.i18n import say, titled
from paravent.desktop.kit.aloud import announce, has_listener
from paravent.desktop.kit.inputs import LineEdit
from paravent.desktop.kit.keys import digit_typed, key_name
from paravent.desktop.kit.layout import tell
from paravent.desktop.tray.dice_strip import DiceStrip
from paravent.desktop.tray.parts import ButtonRows, paragraph
from paravent.rules.core.play.questions import Question, dice_names, each_roll, read_dice
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Argument, Text, joined


def bullets(texts: Sequence[Argument]) -> list[Text]:
    """Sentences that wrap would otherwise run into one another."""
    return [joined(["•" * (len(texts) > 1), each], " ") for each in texts]


def lines(texts: Sequence[Argument]) -> str:
    return "\n".join(filter(None, map(say, texts)))


class NumberField(LineEdit):
    """Letters are the tray's keys and the view's. Once something is typed, one that is no key of the tray is a slip."""

    def __init__(self, name: Text) -> None:
        super().__init__(say(name), digits=True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        panel = self.parentWidget()
        while panel and not isinstance(panel, TrayPanel):
            panel = panel.parentWidget()
        keys = [move.key for move in panel.moves] if isinstance(panel, TrayPanel) else []
        typing = self.isModified() and self.text()
        self.passes = [key for key in (*ascii_uppercase, "?") if key in keys or not typing]
        super().keyPressEvent(event)


class RealDice(NumberField):
    def __init__(self) -> None:
        super().__init__(Text("Real dice"))
        self.expect(None)

    def is_sign(self, typed: str) -> bool:
        """After a number of hits, `!` is a complication. Anywhere else it is the 8 of a Belgian or Mac keyboard."""
        return typed == "!" and self._tally and self.before_cursor[-1:].isdecimal()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self.text() and event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            event.ignore()  # With nothing typed, the arrows go to the dice on the tray.
        else:
            super().keyPressEvent(event)

    def take_digit(self, event: QKeyEvent) -> bool:
        """A digit or an `=` that no other control wanted starts the dice."""
        if taken := bool(digit_typed(event) or event.text() == "=") and self.isVisible():
            self.setFocus()
            self.keyPressEvent(event)
        return taken

    def expect(self, question: Question | None) -> None:
        """Names the dice, in the order in which they are typed."""
        self._tally = question is not None and question.tally
        if question is None or not question.roll:
            hint = Text("Type real dice")
        elif question.alike > 1:
            hint = Text("Type your {dice}, or all {count} rolls", dice=dice_names(question.roll), count=question.alike)
        elif question.tally:
            hint = Text("Type your {dice}, or just the hits", dice=dice_names(question.roll))
        elif question.takes_total:
            hint = Text("Type your {dice}, or their total", dice=dice_names(question.roll))
        else:
            hint = Text("Type your {dice}", dice=dice_names(question.roll))
        self.setPlaceholderText(say(hint))

    def reading(self, question: Question | None) -> str:
        """How what is typed will be read, or else what is expected."""
        if not (question and question.roll and self.text().strip()):
            return ""
        dice = dice_names(question.roll)
        try:
            answer, *ahead = [read_dice(question, each, totals=True) for each in each_roll(question, self.text())]
        except Refused:
            return say(Text("Cannot be read as {dice} yet", dice=dice))
        if ahead:
            rolls = ["+".join(map(str, each.addends)) for each in (answer, *ahead)]
            return say(Text("Read as {count} rolls: {rolls}", count=len(rolls), rolls=[*rolls]))
        if answer.total is not None:
            return say(Text("Read as a total of {total} on {dice}, before any bonus", total=answer.total, dice=dice))
        if answer.hits is None:
            return say(Text("Read as {dice}: {faces}", dice=dice, faces=", ".join(map(str, answer.faces))))
        if answer.complication:
            return say(Text("Read as {count} {count:hit|hits}, with a complication", count=answer.hits))
        return say(Text("Read as {count} {count:hit|hits}", count=answer.hits))


class TrayPanel(QFrame):
    def __init__(self, desk: Desk, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.desk = desk
        self.moves: list[Move] = []
        self.title = paragraph("title")
        self.reasons = paragraph("small", "muted")
        self.error = paragraph(tone="error")
        self.error.hide()
        self.setAccessibleName(say(Text("Dice tray")))
        self.buttons = ButtonRows()

    def offer(self, moves: Sequence[Move], primary: Move | None = None) -> None:
        """The primary move also answers to Enter. Moves placed in a menu have a key and no button."""
        self.moves = [*([primary, primary._replace(key="Enter")] if primary else []), *moves]
        shown = [*([primary] if primary else []), *(move for move in moves if move.place != "menu")]
        self.buttons.present(shown, primary)

    def complain(self, reason: Text | None) -> None:
        tell(self.error, f"⚠ {say(reason)}" if reason else "")

    def read_aloud(self) -> None:
        """Its words but for the small print, its dice, and what Enter would do."""
        if has_listener():
            shown = [each for each in self.findChildren(QWidget) if each.isVisibleTo(self)]
            labels = [each for each in shown if isinstance(each, QLabel) and each.property("role") != "muted"]
            dice = [
                titled(each.accessibleName(), each.accessibleDescription())
                for each in shown
                if isinstance(each, DiceStrip)
            ]
            default = [say(Text("Enter: {action}", action=move.label)) for move in self.moves if move.key == "Enter"]
            announce(self, *(each.text() for each in labels), *dice, *default)

    def take_keyboard(self) -> None:
        self.setFocus()

    def handle(self, event: QKeyEvent) -> bool:
        name = key_name(event)
        if move := next((move for move in self.moves if name and move.key == name), None):
            move.run()
        return move is not None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.setAccepted(self.handle(event))
