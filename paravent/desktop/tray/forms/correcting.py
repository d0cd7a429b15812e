"""A correction in the tray: the action as it was filled in, then any dice that it lacks, then what will differ."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain

from PySide6.QtCore import QTimer

from paravent.database.correction.past import Past
from paravent.database.correction.replaying import Replaying
from paravent.database.correction.revision import Revision
from paravent.desktop.desk.desk import Desk
from paravent.desktop.desk.waiting import read_at_length
from paravent.desktop.tray.forms.stage_panel import Stage, StagePanel, Words
from paravent.desktop.tray.panel import bullets
from paravent.rules.core import engine
from paravent.rules.core.correction.answer_fields import answer_fields, answer_rows, entered
from paravent.rules.core.correction.recalled import Asked, Recalled, as_asked
from paravent.rules.core.correction.reopening import changed, fields_of
from paravent.rules.core.engine import Pending, circumstances, never_answer
from paravent.rules.core.play.commands import Command, ticks_of, without_ticks
from paravent.rules.core.play.forms import Field, Form
from paravent.rules.core.play.headlines import Act, acts
from paravent.rules.core.play.questions import Answer, read_dice
from paravent.rules.core.play.table import Answerer, Circumstance
from paravent.rules.core.state.world import State
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Label, Text, abridged, joined

Show = Callable[[Stage], StagePanel]
_SENSELESS = Text("{count} later {count:action no longer makes|actions no longer make} sense: dropped unless kept.")
_TOGETHER = Text("All {count} lines that were played together are struck out. To change only one, correct it.")
_KEEP = Text("Keep “{title}” by overruling. {why}")
_NO_COMMAND = Command("")
_STEPS_AT_ONCE, _MOST_DIFFERENCES, _MOST_LINES = 40, 6, 30


class _Retaking(ABC):
    def __init__(
        self, desk: Desk, show: Show, state: State, title: Text, command: Command, asked: Sequence[Asked]
    ) -> None:
        self._desk, self._show, self._state, self._command, self._asked = desk, show, state, command, asked
        self._fields = read_at_length(desk.session, partial(fields_of, state, command))
        self._rows = answer_rows(asked, title)
        self._was: Sequence[Act] | None = None
        self._rank = 0
        self._boxes: tuple[Command, list[Circumstance]] | None = None

    def _open(self, title: Text, submit: Text, *others: tuple[Text, Callable[[StagePanel], None]]) -> None:
        fields = (*self._fields, *(field for row in self._rows for field in row))
        focus = next((each.name for each in fields if each.name in ("modifier", "bonus") and not each.advanced), "")
        panel = self._show(Stage(Form(title, _NO_COMMAND, fields, submit, focus), self._look, self._submit, others))
        panel.ticks.tick(self._ticked())
        self._was = None
        panel.preview()
        if self._rank and self._was and (row := self._row_of(self._was[min(self._rank, len(self._was) - 1)])):
            panel.go_to(row[0].name)

    def _row_of(self, act: Act) -> list[Field]:
        """The first dice of one action among several: by their title, or else by their roller."""
        rolls = [(each.question, row) for each, row in zip(self._asked, self._rows, strict=True) if each.question.roll]
        doer = [who.id for who in act.head.people()][:1]
        titled = (row for question, row in rolls if question.title == act.head)
        return next(chain(titled, (row for question, row in rolls if question.who in doer)), [])

    def _ticked(self) -> list[str]:
        given = ticks_of(self._command)
        offered = circumstances(self._state, self._command) if given else []
        return [each.key for each in offered if each.key in given or each.key.partition(":")[2] in given]

    def _filled(self, panel: StagePanel) -> tuple[Command, Recalled]:
        command = changed(self._command, self._fields, panel.values)
        if panel.ticks.boxes:
            command = panel.ticks.given_to(without_ticks(command))
        edits = {
            at: entered(row[0].name, *self._asked[at], panel.values)
            for at, row in enumerate(self._rows)
            if any(str(panel.values[field.name]) != str(field.value) for field in row)
        }
        return command, Recalled([each.answer for each in self._asked], edits)

    def _look(self, panel: StagePanel) -> Words:
        bare = changed(self._command, self._fields, panel.values)
        if self._boxes is None or self._boxes[0] != bare:  # Other dice, or another choice, offer the same boxes.
            self._boxes = bare, circumstances(self._state, bare)
        panel.ticks.present(self._state, self._boxes[1])
        command, recalled = self._filled(panel)
        outcome = engine.run(self._state, command, recalled.answerer(never_answer))
        if isinstance(outcome, Pending):
            return Words(below=Text("Still to come: {what}", what=outcome.question.title))
        now = acts(outcome.title, outcome.events)
        self._was = self._was or now
        told = [each.line for each in self._was]
        # Of a whole round, what has changed, or else the action that was clicked.
        shown = [each for each in now if each.line not in told] or now[self._rank : self._rank + 1]
        return Words(below=joined([each.line for each in shown[:3]], "\n"))

    def _submit(self, panel: StagePanel) -> None:
        self._start(*self._filled(panel))

    @abstractmethod
    def _start(self, command: Command, recalled: Recalled) -> None: ...

    @abstractmethod
    def _go_on(self, ask: Answerer) -> None: ...

    def _ask(self, pending: Pending) -> None:
        question = pending.question
        caption = Text("Real dice") if question.roll else Text("Choice##answer")
        fields = answer_fields("_answer", question, Answer(), caption)
        shown = " ".join(str(die.face) for die in question.shown)
        words = Words([question.title, shown, question.goal or question.result or ""], question.reasons)

        def answer(panel: StagePanel, finish: bool = False) -> None:
            given = entered("_answer", question, Answer(), panel.values)
            if isinstance(given, str) and not given:
                self._go_on(self._desk.session.asker(dice="", finish=finish))
            else:
                given = read_dice(question, given, totals=True) if isinstance(given, str) else given
                self._go_on(self._desk.session.asker([given], finish=finish))

        title = Text("Correcting: {title}", title=pending.title)
        form = Form(title, _NO_COMMAND, tuple(fields), Text("Roll") if question.roll else Text("Go on"))
        self._show(Stage(form, lambda _: words, answer, [(Text("Finish for me"), partial(answer, finish=True))]))


class Retake(_Retaking):
    """Of the roll that is open, or of an action just undone. It is played as any other, once its dice are placed."""

    def __init__(self, desk: Desk, show: Show, title: Text, command: Command, answers: Sequence[Answer]) -> None:
        super().__init__(desk, show, desk.world, title, command, as_asked(desk.world, command, answers))
        self._open(title, Text("Go on") if desk.session.pending else Text("Play it again"))

    def _start(self, command: Command, recalled: Recalled) -> None:
        self._new, self._recalled = command, recalled
        self._go_on(self._desk.session.asker())

    def _go_on(self, ask: Answerer) -> None:
        outcome = engine.run(self._state, self._new, self._recalled.answerer(ask))
        if isinstance(outcome, Pending) and not self._recalled.is_spent:
            self._ask(outcome)
        else:
            self._desk.session.retake(self._new, outcome.answers)


class Correction(_Retaking):
    """Of a step of the history. Nothing changes until it is accepted."""

    def __init__(self, desk: Desk, show: Show, past: Past, strike: bool, rank: int = 0) -> None:
        self._past, self._kept = past, set[int]()
        self._progress: StagePanel | None = None
        first, asked = past.first, [] if strike else past.asked()
        super().__init__(desk, show, past.start(), first.title, first.play.command, asked)
        self._rank = rank
        if strike:
            self._start(None, Recalled([]))
        else:
            submit = Text("See what changes") if len(past.steps) > 1 else Text("Correct")
            striking = Text("Strike out"), lambda _: self._start(None, Recalled([]))
            self._open(Text("Correcting: {title}", title=past.first.title), submit, striking)

    def _start(self, command: Command | None, recalled: Recalled) -> None:
        self._new, self._recalled = command, recalled
        self._replaying, self._progress = Replaying(self._past, command, recalled, self._kept), None
        self._go_on(self._desk.session.asker())

    def _go_on(self, ask: Answerer) -> None:
        outcome = self._replaying.advance(ask, _STEPS_AT_ONCE)
        if outcome is None:
            self._wait(ask)
        elif isinstance(outcome, Pending):
            self._progress = None
            self._ask(outcome)
        elif outcome.changes_nothing:
            raise Refused(Text("This changes nothing."))
        elif len(self._past.steps) == 1 and self._new:
            self._desk.session.accept(outcome)
        else:
            self._review(outcome)

    def _wait(self, ask: Answerer) -> None:
        """The replay goes on between two frames, and stops with its panel."""

        def look(_: StagePanel) -> Words:
            done, count = self._replaying.done, len(self._past.steps)
            return Words([Text("Playing again what followed: {done} of {count}", done=done, count=count)])

        def go_on() -> None:
            if not panel.isHidden():
                with self._desk.reporting():
                    self._go_on(ask)

        title = Text("Correcting: {title}", title=self._past.first.title)
        panel = self._progress or self._show(Stage(Form(title, _NO_COMMAND, (), title), look, None))
        self._progress = panel
        panel.preview()
        QTimer.singleShot(0, panel, go_on)

    def _review(self, revision: Revision) -> None:
        keepable = {f"_keep{each.step}": each for each in revision.senseless if each.can_be_kept}
        fields = tuple(
            Field(name, _KEEP.using(title=each.title, why=each.reason), "flag", each.is_kept)
            for name, each in keepable.items()
        )
        said: list[Label] = [*bullets(abridged(revision.differences, _MOST_DIFFERENCES))] or [Text("No sheet changes.")]
        first = self._past.first
        if self._new is None and (count := len(acts(first.title, first.events))) > 1:
            said.insert(0, _TOGETHER.using(count=count))
        if count := len(revision.senseless):
            said.append(_SENSELESS.using(count=count))
        lost = [each.line for each in revision.senseless if not each.can_be_kept]
        words = Words(said, bullets([*lost, *abridged(revision.lines, _MOST_LINES)]))

        def keep(steps: set[int]) -> None:
            self._kept = steps
            self._start(self._new, self._recalled)

        def look(panel: StagePanel) -> Words:
            ticked = {each.step for name, each in keepable.items() if panel.values[name]}
            if ticked != {each.step for each in keepable.values() if each.is_kept}:
                others = self._kept - {each.step for each in keepable.values()}
                QTimer.singleShot(0, panel, partial(panel.attempt, lambda _: keep(ticked | others)))
            return words

        everything = Text("Keep them all"), lambda _: keep({each.number for each in self._past.steps})
        offered = [everything] if sum(not each.is_kept for each in keepable.values()) > 1 else []
        form = Form(revision.title, _NO_COMMAND, fields, Text("Accept"), note=Text("Nothing changes until you accept."))
        self._show(Stage(form, look, lambda _: self._desk.session.accept(revision), offered))
