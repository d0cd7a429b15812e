"""A question from the rules, with its sensible default on Enter."""

from contextlib import suppress
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from paravent.desktop.desk.desk import Desk, Move
from paravent.desktop.i18n import say
from paravent.desktop.kit.buttons import Button
from paravent.desktop.kit.keys import key_words
from paravent.desktop.kit.layout import column, row, settle_layouts, tell
from paravent.desktop.tray.dice_strip import DiceStrip
from paravent.desktop.tray.figure_field import FigureField
from paravent.desktop.tray.odds.view import OddsView
from paravent.desktop.tray.panel import RealDice, TrayPanel, lines
from paravent.desktop.tray.parts import paragraph, rearranging
from paravent.desktop.tray.roll_call import RollCall
from paravent.rules.core.engine import Pending
from paravent.rules.core.odds.foresight import foresight
from paravent.rules.core.play.questions import ADJUST, Answer, Option, Question
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Text


class QuestionPanel(TrayPanel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.question = Question(topic="", title=Text(""))
        self.strip = DiceStrip()
        self.strip.picks_changed.connect(self._offer_options)
        self.strip.picks_changed.connect(self._foresee)
        self.result = paragraph("strong")
        self.call, self.odds = RollCall(), OddsView(desk)
        self.odds.due.timeout.connect(self._foresee_unless_closed)
        self.dice = RealDice()
        self.dice.textEdited.connect(self._offer_options)
        self.figure = FigureField()
        self.figure.changed.connect(self._offer_options)
        self.figure.changed.connect(self._foresee)
        self.barred = paragraph("small", "muted")
        self.hint = paragraph("small", "muted")
        self.finish = Button(say(Text("Finish for me")), kind="quiet", key="Shift+Enter")
        cancel = Button(say(Text("Cancel")), self._cancel, kind="quiet", key="Esc")
        for button in (self.finish, cancel):
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            button.setFixedHeight(20)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        column(
            self.title,
            self.reasons,
            self.strip,
            self.result,
            self.figure,
            self.call,
            self.dice,
            self.error,
            self.buttons,
            self.barred,
            self.hint,
            row(self.finish, cancel, None, gap=4),
            self.odds,
            on=self,
        )

    def present(self, question: Question) -> None:
        with rearranging(self):
            self._show(question)
        if self.window().isVisible():
            self.odds.outdate()
            self.odds.due.start()
        else:
            self._foresee()

    def _show(self, question: Question) -> None:
        self.question = question
        self.title.setText(say(question.title))
        tell(self.reasons, "" if question.roll else lines(question.reasons))
        tell(self.result, say(question.result or ""))
        self.strip.present(question.shown, question.picks)
        self.dice.clear()
        self.dice.setVisible(bool(question.roll) or any(option.rolls for option in question.options))
        self.figure.present(question)
        barred = (Text("{who}: {what}", who=each.label, what=each.why_not) for each in question.options if each.why_not)
        tell(self.barred, "\n".join(f"⚠ {say(line)}" for line in barred))
        self._offer_options()

    def _foresee_unless_closed(self) -> None:
        if self.window().isVisible():
            self._foresee()
            settle_layouts()

    def _foresee(self) -> None:
        if pending := self.desk.session.pending:
            picks, number = None if self.strip.picks is None else sorted(self.strip.picks), self._number_so_far()
            seen = foresight(
                self.desk.world, pending.command, pending.answers, picks, question=pending.question, number=number
            )
            self.odds.present(self.question.title, seen, self.question)

    def _number_so_far(self) -> int | None:
        with suppress(Refused):
            return self.figure.read()
        return None

    def take_keyboard(self) -> None:
        """A modifier is the exception, so the dice come first."""
        fields = (self.dice, self.figure) if self.figure.is_modifier else (self.figure, self.dice)
        next((field for field in fields if not field.isHidden()), self).setFocus()

    def _default(self, typed: bool) -> Option | None:
        """Typed dice mean the option that rolls them."""
        if self.question.roll:
            return ADJUST if ADJUST in self.question.options and self._number_so_far() != 0 else None
        options = sorted(self.question.options, key=lambda option: option.id != self.question.default)
        return next((option for option in options if option.rolls or not typed), options[0])

    def _choice(self, option: Option) -> Answer:
        picks = None if self.strip.picks is None else sorted(self.strip.picks)
        return Answer(option=option.id, picks=picks, number=self._number_so_far())

    def _coming_roll(self) -> Question | None:
        """The roll that typed dice would answer: this one, or the one that Enter leads to."""
        option, pending = self._default(typed=True), self.desk.session.pending
        if self.question.roll and option is None:
            return self.question
        if option and option.rolls and pending:
            with suppress(Refused):
                outcome = self.desk.session.preview(pending.command, [*pending.answers, self._choice(option)])
                return outcome.question if isinstance(outcome, Pending) else None
        return None

    def _shows_real_dice(self) -> bool:
        """They are then thrown again at the table too, so the tray asks before the app rolls."""
        pending = self.desk.session.pending
        rolls = [answer for answer in pending.answers if not answer.option] if pending else []
        return bool(self.question.shown and rolls and rolls[-1].typed)

    def _offer_options(self) -> None:
        question, default, picks = self.question, self._default(bool(self.dice.text())), self.strip.picks
        self.complain(None)

        def move(option: Option) -> Move:
            label = option.label
            if option.rolls and picks is not None:
                label = Text("{label} {value}", label=label, value=len(picks))
            label = Text("⚠ {label}", label=label) if option.why_not else label
            return Move(label, partial(self._answer, option), option.key, place="bar")

        coming = self._coming_roll()
        self.dice.expect(coming)
        called = coming if question.roll or self.figure.is_modifier else None  # It follows the modifier.
        self.call.present(self.desk.world, called, (coming or question).reasons if question.roll else ())
        roll = Move(Text("Use these") if self.dice.text() else Text("Roll"), partial(self._answer, default))
        others = [move(option) for option in question.options if option not in (default, ADJUST)]
        finish = Move(Text("Finish for me"), partial(self._answer, default, finish=True), "Shift+Enter")
        self.finish.on_click = finish.run
        others += [Move(Text("Cancel"), self._cancel, "Esc"), finish]
        self.offer(others, move(default) if default and default != ADJUST else roll)
        keys = [Text("← → and Space, or a click, pick the dice")] if picks is not None else []
        tell(self.hint, self.dice.reading(coming) or lines(keys))

    def _answer(self, option: Option | None, finish: bool = False) -> None:
        typed = self.dice.text().strip()
        with self.desk.reporting():
            if option is None:
                self.desk.session.answer(dice=typed, finish=finish, totals=True)
                return
            answer = self._choice(option)
            answer.number = self.figure.read()
            waits = option != ADJUST and (self.question.roll or self._shows_real_dice())
            rolls_now = option.rolls and answer.picks != [] and (typed or not waits)
            self.desk.session.answer(answer, dice=typed if rolls_now else None, finish=finish, totals=True)

    def complain(self, reason: Text | None) -> None:
        super().complain(reason)
        if reason:
            self.hint.hide()  # The reading of the dice would only repeat it.

    def _cancel(self) -> None:
        with self.desk.reporting():
            pending = self.desk.session.pending
            self.desk.session.cancel()
            self.desk.noticed.emit(
                Text("Cancelled"),
                [
                    pending.title if pending else "",
                    Text("{key} brings it back, with the same dice.", key=key_words("Ctrl+Y")),
                ],
            )

    def handle(self, event: QKeyEvent) -> bool:
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right) and self.strip.picks is not None:
            self.strip.setFocus()
            return True
        return super().handle(event) or self.figure.handle(event) or self.dice.take_digit(event)
