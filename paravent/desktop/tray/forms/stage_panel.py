"""A form whose fields go to a correction instead of a command."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from paravent.desktop.desk.desk import Desk, Move
from paravent.desktop.i18n import say
from paravent.desktop.kit.layout import column, tell
from paravent.desktop.tray.forms.fields_panel import FieldsPanel
from paravent.desktop.tray.panel import lines
from paravent.desktop.tray.parts import paragraph
from paravent.rules.core.play.forms import Form
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Label, Text


class Words(NamedTuple):
    """What a stage says as its fields change."""

    above: Sequence[Label] = ()
    among: Sequence[Label] = ()
    """Small print, which scrolls with the fields."""
    below: Label = ""


class Stage(NamedTuple):
    form: Form
    look: Callable[["StagePanel"], Words]
    proceed: Callable[["StagePanel"], None] | None
    others: Sequence[tuple[Text, Callable[["StagePanel"], None]]] = ()
    """More buttons."""


class StagePanel(FieldsPanel):
    def __init__(self, desk: Desk, stage: Stage, parent: QWidget) -> None:
        super().__init__(desk, parent)
        self.stage, self.lead = stage, paragraph()
        column(self.title, self.lead, self._area, self.objection, self.error, self.buttons, self.hint, gap=6, on=self)
        self.present(stage.form)

    def _preview(self) -> None:
        words, problem = Words(), None
        try:
            words = self.stage.look(self)
        except Refused as refusal:
            problem = self._objected(refusal)
        self._arrange()
        tell(self.lead, lines(words.above))
        tell(self.reasons, lines(words.among))
        self._offer()
        if problem:
            self.complain(problem)
        else:
            tell(self.objection, say(words.below))

    def _offer(self) -> None:
        def pressing(act: Callable[[StagePanel], None]) -> Callable[[], None]:
            return lambda: self.attempt(act)

        moves = [Move(words, pressing(act), place="bar") for words, act in self.stage.others]
        moves += [Move(Text("Cancel"), self.closed.emit, place="bar"), Move(Text("Cancel"), self.closed.emit, "Esc")]
        proceed = self.stage.proceed
        self.offer(moves + self._letter_moves(), Move(self.form.submit, pressing(proceed)) if proceed else None)
        tell(self.hint, say(self.form.note))
        self.complain(None)

    def attempt(self, act: Callable[["StagePanel"], None]) -> None:
        try:
            act(self)
        except Refused as refusal:
            self.complain(self._worded(refusal))
