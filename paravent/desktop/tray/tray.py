"""The dice tray. It shows a form, the open question, or else what has just happened. It is never modal."""

from collections.abc import Sequence
from functools import cached_property, partial
from typing import TypeVar

from PySide6.QtCore import Signal

from paravent.database.session import Update
from paravent.desktop.desk.desk import Desk, Move
from paravent.desktop.i18n import say
from paravent.desktop.kit.keys import key_words
from paravent.desktop.kit.layout import Card, added, column, settle_layouts, tell
from paravent.desktop.tray.dice_strip import DiceStrip
from paravent.desktop.tray.forms.fields_panel import FieldsPanel
from paravent.desktop.tray.forms.form_panel import FormPanel
from paravent.desktop.tray.forms.stage_panel import Stage, StagePanel
from paravent.desktop.tray.free_dice import FreeDice
from paravent.desktop.tray.panel import TrayPanel, lines
from paravent.desktop.tray.parts import paragraph, rearranging
from paravent.desktop.tray.question_panel import QuestionPanel
from paravent.desktop.tray.recap import recap
from paravent.rules.core.engine import Change
from paravent.rules.core.play.forms import OFFER_KEY, Form
from paravent.rules.core.words.text import Label, Text

_MARGIN = 14
P = TypeVar("P", bound=FieldsPanel)


class OutcomePanel(TrayPanel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.strip = DiceStrip()
        self.outcome, self.verdict = paragraph(), paragraph("strong")
        self.free = FreeDice(desk)
        told = self.title, self.strip, self.outcome, self.verdict, self.reasons
        column(*told, self.buttons, self.error, self.free, on=self)

    def notice(self, title: Label, details: Sequence[Label] = (), advice: Label = "") -> None:
        with rearranging(self):
            self.title.setText(say(title))
            self.strip.present(())
            tell(self.outcome, lines(details))
            tell(self.reasons, say(advice))
            self.verdict.hide()
            self.offer([])
            self.complain(None)

    def welcome(self) -> None:
        advice = Text("Rolls and questions appear here. Click a skill to roll it, or press ? for the keys.")
        self.notice(Text("Dice tray"), advice=advice)

    def report(self, change: Change) -> None:
        title, (told, dice, verdict) = say(change.title), recap(change)
        told = [line for line in map(say, told) if line != title]
        deleted = None in change.after.values() and not any(event.dice for event in change.events)
        way_back = [Text("{key} brings it back.", key=key_words("Ctrl+Z"))] if deleted else []
        with rearranging(self):
            self.title.setText(title)
            self.strip.present(dice)
            is_bare = change.command.name in ("dice.roll", "dice.someone")  # The result is all that there is to read.
            tell(self.outcome, "" if is_bare else lines(told))
            tell(self.verdict, lines(told) if is_bare else say(verdict.text) if verdict else "")
            tell(self.reasons, lines(verdict.reasons[:1] if verdict else way_back))
            self.offer(self.desk.moves(change.offers))
            self.complain(None)


class Tray(Card):
    released = Signal()
    """It no longer needs the keyboard."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.outcome, self.question = OutcomePanel(desk), QuestionPanel(desk)
        self.form: FieldsPanel | None = None
        self._column = column(self.outcome, self.question, gap=0, margins=_MARGIN, on=self)
        self.setAccessibleName(say(Text("Dice tray")))
        self.outcome.welcome()
        self.outcome.free.left.connect(self.released)
        desk.form_wanted.connect(self.open_form)
        desk.correction_wanted.connect(self._correct)
        desk.undone.connect(self._offer_back)
        desk.leaving.connect(self._leave_form)
        desk.leaving.connect(partial(self.outcome.complain, None))
        desk.refused.connect(self._complain)
        desk.noticed.connect(self._notice)
        self.refresh(None)

    @property
    def panel(self) -> TrayPanel:
        return self.form or (self.question if self._desk.session.pending else self.outcome)

    @property
    def is_busy(self) -> bool:
        return self.panel is not self.outcome

    def refresh(self, update: Update | None) -> None:
        pending = self._desk.session.pending
        asked = pending is not None and pending.question != self.question.question
        if pending and (asked or (update and update.cause == "asked")):
            self.question.present(pending.question)
        if update and update.change:
            self.outcome.report(update.change)
        elif update and update.cause != "asked":
            self.outcome.welcome()
        if self.form and not self.form.submitting:
            if update and update.cause == "done" and not isinstance(self.form, StagePanel):
                self.form.preview()
                return
            self._drop_form()
        if not self.form:
            self._show_panel(grab=asked or bool(update and update.cause != "done"))
        if update and (pending or (update.change and not update.change.merge_key)):  # Not for each word of a note.
            (self.question if pending else self.outcome).read_aloud()

    def fit(self, room: int) -> int:
        """Its height. A form that is too tall scrolls its fields, so that its buttons stay in view."""
        if self.form:
            self.form.fit(self.width() - 2 * _MARGIN, room - 2 * _MARGIN)
        return self.heightForWidth(self.width())

    def open_form(self, form: Form) -> None:
        self._drop_form()
        self._form_panel.present(form)
        self._put_up(self._form_panel)

    @cached_property
    def _form_panel(self) -> FormPanel:
        return self._adopted(FormPanel(self._desk, self))

    def _adopted(self, panel: P) -> P:
        panel.hide()
        panel.closed.connect(self.close_form)
        return added(self._column, panel)

    def _open_stage(self, stage: Stage) -> StagePanel:
        self._drop_form()
        self._put_up(panel := self._adopted(StagePanel(self._desk, stage, self)))
        return panel

    def _put_up(self, panel: FieldsPanel) -> None:
        self.form = panel
        self._show_panel(grab=True)
        panel.read_aloud()
        settle_layouts()

    def _correct(self, step: int, strike: bool, rank: int) -> None:
        from paravent.desktop.desk.waiting import patiently
        from paravent.desktop.tray.forms.correcting import Correction, Retake

        desk, session = self._desk, self._desk.session
        with desk.reporting():
            if not step and (pending := session.pending):
                Retake(desk, self._open_stage, pending.title, pending.command, pending.answers)
            else:
                past = patiently(self, session, Text("Reading the history…"), lambda: session.past(step or None))
                Correction(desk, self._open_stage, past, strike, rank)

    def _offer_back(self) -> None:
        def retake() -> None:
            from paravent.desktop.tray.forms.correcting import Retake

            with self._desk.reporting():
                if told:
                    Retake(self._desk, self._open_stage, told.title, told.play.command, told.play.answers)

        told = None
        with self._desk.reporting():
            told = self._desk.session.last_undone()
        if told and told.is_logged:
            self.outcome.offer([Move(Text("Change it and play it again…"), retake, OFFER_KEY, place="bar")])
            settle_layouts()

    def close_form(self) -> None:
        self._drop_form()
        self._show_panel(grab=True)
        settle_layouts()

    def _leave_form(self) -> None:
        """A form belongs to what was on screen when it opened. During a correction, the GM may look at any sheet."""
        if self.form and not self.form.submitting and not isinstance(self.form, StagePanel):
            self.close_form()

    def _drop_form(self) -> None:
        if form := self.form:
            self.form = None
            self._hide(form)
            if isinstance(form, StagePanel):
                form.deleteLater()
            self._desk.form_closed.emit()

    def _hide(self, panel: TrayPanel) -> None:
        focused = self.window().focusWidget()  # Not the application's: a side window may be in front.
        if focused and (focused is panel or panel.isAncestorOf(focused)):
            self.released.emit()
        panel.hide()

    def _show_panel(self, grab: bool) -> None:
        current = self.panel
        with rearranging(self):
            current.show()
            if grab and self.is_busy:
                current.take_keyboard()
            for panel in (self.outcome, self.question):
                if panel is not current and not panel.isHidden():
                    self._hide(panel)

    def _complain(self, reason: Text) -> None:
        self.panel.complain(None)  # So that the same refusal is read aloud again.
        self.panel.complain(reason)

    def _notice(self, title: Label, details: Sequence[Label]) -> None:
        self.outcome.notice(title, details)
        self.outcome.read_aloud()
        if self.form:
            self.close_form()
        settle_layouts()
