"""What is about to be rolled: by whom, with which dice, to reach what, and why."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from paravent.desktop.i18n import say
from paravent.desktop.kit.layout import column, tell
from paravent.desktop.tray.panel import lines
from paravent.desktop.tray.parts import paragraph
from paravent.rules.core.play.questions import Question, dice_names
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.world import State
from paravent.rules.core.words.text import Label, Text, joined


class RollCall(QWidget):
    """It always names the roller: the first roll of an action may be its target's, or the next round's."""

    def __init__(self) -> None:
        super().__init__()
        self.heading, self.reasons = paragraph("title", "accent"), paragraph("small")
        column(self.heading, self.reasons, gap=2, on=self)
        self.hide()

    def present(self, state: State, roll: Question | None, reasons: Sequence[Label] = ()) -> None:
        self.setVisible(roll is not None)
        if roll:
            roller, dice = state.summaries().get(Id(roll.who)) if roll.who else None, dice_names(roll.roll)
            call = Text("{who} rolls {dice}", who=roller.name, dice=dice) if roller else Text("Roll {dice}", dice=dice)
            goal = say(roll.goal or "").replace(" ", "\u00a0")  # It goes to the next line whole.
            self.heading.setText(say(joined([call, goal])))
            tell(self.reasons, lines([each for each in reasons if say(each) not in (dice, f"1{dice}")]))
