"""A form, which shows what its command would do before the GM commits to it."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QKeyEvent
from PySide6.QtWidgets import QWidget

from paravent.desktop.desk.desk import Desk, Move
from paravent.desktop.i18n import say
from paravent.desktop.kit.buttons import Button
from paravent.desktop.kit.layout import column, row, settle_layouts, tell
from paravent.desktop.tray.forms.fields_panel import FieldsPanel
from paravent.desktop.tray.odds.view import OddsView
from paravent.desktop.tray.panel import RealDice, lines
from paravent.desktop.tray.roll_call import RollCall
from paravent.rules.core.engine import Pending, circumstances
from paravent.rules.core.odds.foresight import foresight
from paravent.rules.core.play.commands import Command
from paravent.rules.core.play.forms import Form
from paravent.rules.core.play.questions import Answer, Question
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Text, abridged

_PREVIEWED_EVENTS, _PREVIEWED_LINES = 3, 12


class FormPanel(FieldsPanel):
    def __init__(self, desk: Desk, parent: QWidget) -> None:
        super().__init__(desk, parent)
        self._roll: Question | None = None
        self.cross = Button(on_click=self.closed.emit, kind="quiet", icon="x", name=say(Text("Cancel")))
        """Stands in for the button when the roll's options take its room."""
        self.cross.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.cross.setFixedHeight(20)
        self.call, self.odds = RollCall(), OddsView(desk)
        self.odds.due.timeout.connect(self._foresee)
        self.dice = RealDice()
        self.dice.textEdited.connect(self._offer)
        below = self.call, self.dice, self.objection, self.error, self.buttons, self.hint, self.odds
        column(row(self.title, self.cross, gap=0), self._area, *below, gap=6, on=self)

    def present(self, form: Form) -> None:
        self.dice.setText("")
        super().present(form)
        (self.odds.outdate if self._roll else self.odds.withdraw)()

    def handle(self, event: QKeyEvent) -> bool:
        inside = self.isAncestorOf(self.window().focusWidget() or self)  # Elsewhere, digits pick the map's tools.
        return super().handle(event) or (inside and self.dice.take_digit(event))

    def command(self) -> Command:
        return self.ticks.given_to(self.form.filled(self.values))

    def _preview(self) -> None:
        self._roll = self.called = problem = outcome = None
        reasons: list[Text] = []
        self.ticks.present(self.desk.world, circumstances(self.desk.world, self.form.filled(self.values)))
        try:
            outcome = self.desk.session.preview(self.command())
        except Refused as refusal:
            problem = self._objected(refusal) if self._is_filled_in() else None
        else:
            reasons = [text for event in outcome.events[:_PREVIEWED_EVENTS] for text in (event.text, *event.reasons)]
            reasons = abridged(reasons, _PREVIEWED_LINES)
        if isinstance(outcome, Pending):
            self._roll = outcome.question if outcome.question.roll else None
            self.called = outcome.called if self._is_in_the_open(outcome.question) else None
            reasons += [] if self._roll else [outcome.question.title]
        self.odds.due.start()
        self._arrange()
        for editor in self.editors.values():
            if editor.public_mark:
                editor.public_mark.setVisible(self.form.shows(editor.field, self.values))
        tell(self.reasons, lines([each for each in reasons if say(each) != self.title.text()]))
        self.call.present(self.desk.world, self._roll, self._about(self._roll) if self._roll else ())
        self.desk.called.emit()
        self.dice.setVisible(self._roll is not None)
        self.dice.expect(self._roll)
        self._offer()
        if self._touched:
            self.complain(problem)
        else:  # The GM has made no mistake yet: what the rules object to is only news.
            tell(self.objection, say(problem or ""))

    def _is_in_the_open(self, question: Question) -> bool:
        """A fighter's own roll, in a form that the GM cannot be about to make secret."""
        is_own = bool(question.roll) and self.form.command.args.get("actor") == question.who
        return is_own and "secret" not in self.values

    def hideEvent(self, event: QHideEvent) -> None:
        self.desk.called.emit()

    def _about(self, roll: Question) -> list[Text]:
        """A roll that is not the form's own says what it is for."""
        is_own = say(roll.title).startswith(self.title.text()) and not self._is_for_several()
        return roll.reasons if is_own else [roll.title, *roll.reasons]

    def _foresee(self) -> None:
        if self.isVisible():
            self.odds.present(self.form.title, foresight(self.desk.world, self.command()), self._roll)
            settle_layouts()

    def _is_filled_in(self) -> bool:
        """Until it says what and whom, a refusal tells nothing."""
        fields = self.form.applying(self.values)
        needed = (each for each in fields if each.kind != "choice" and (each is fields[0] or each.aimed))
        return all(self.values[each.name] not in (None, "", []) for each in needed)

    def _is_for_several(self) -> bool:
        """Then the roll on show is only the first, and must say whose it is."""
        return any(each.kind == "many" and len(self.values[each.name] or ()) > 1 for each in self.form.fields)

    def _offer(self) -> None:
        options = self._roll.options if self._roll else []
        moves = [Move(each.label, partial(self.submit, each.id), each.key, place="bar") for each in options]
        moves.append(Move(Text("Cancel"), self.closed.emit, "Esc", place="menu" if options else "bar"))
        self.cross.setVisible(bool(options))
        moves.append(Move(Text("Finish for me"), partial(self.submit, finish=True), "Shift+Enter"))
        self.offer(moves + self._letter_moves(), Move(self.form.submit, self.submit))
        tell(self.hint, self.dice.reading(self._roll) or say(self.form.note))
        self.complain(None)

    def submit(self, option: str = "", finish: bool = False) -> None:
        typed = self.dice.text().strip()
        dice = typed if self._roll and (typed or not option) else None
        self.submitting = True
        try:
            self.desk.attempt(
                self.command(), answers=[Answer(option=option)] if option else [], dice=dice, finish=finish
            )
        except Refused as refusal:
            self.complain(self._worded(refusal))
            tell(self.hint, say(self.form.note))  # The reading of the dice would only repeat it.
        else:
            self.closed.emit()
        finally:
            self.submitting = False

    def take_keyboard(self) -> None:
        if self._roll and self.form.focus not in self.editors:
            self.dice.setFocus(Qt.FocusReason.TabFocusReason)
        else:
            super().take_keyboard()
