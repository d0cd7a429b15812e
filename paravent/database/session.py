"""An open campaign: the one entry point that owns transactions, undo and notification."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from threading import get_ident
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from paravent.database.correction.story import Told, story
from paravent.database.file.files import file_error
from paravent.database.file.history import Head, OpenRoll, Play, Step, only_adds_text
from paravent.database.file.kept import Kept, deletion
from paravent.database.file.limits import MOST_ENTITIES
from paravent.database.file.retelling import LogEntry
from paravent.database.file.vetting import check_change, check_command
from paravent.database.lending import WAIT, Lendable
from paravent.database.store import OVERTAKEN, Pictures, Store
from paravent.rules.core import common_commands, engine  # noqa: F401
from paravent.rules.core.correction.recalled import Recalled
from paravent.rules.core.engine import Change, Pending, Players
from paravent.rules.core.play.chance import Chance
from paravent.rules.core.play.commands import Command
from paravent.rules.core.play.questions import Answer, Question
from paravent.rules.core.play.scripted import Scripted, given_answers
from paravent.rules.core.play.table import Answerer
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.events import Event
from paravent.rules.core.state.world import Changes
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Text

if TYPE_CHECKING:  # Starting does not load corrections.
    from paravent.database.correction.past import Past
    from paravent.database.correction.revision import Revision

_BUSY = Text("Finish or cancel the roll in the tray first.")
_LOG_PAGE = 500


class Update(NamedTuple):
    """What listeners are told, once it is safely on disk."""

    cause: Literal["done", "asked", "undone", "redone", "reloaded"]
    changes: Changes
    change: Change | None = None


class Session(Lendable):
    """Methods that change something raise `Refused` if the rules or the disk say no, and then nothing has changed."""

    def __init__(self, path: Path, seed: int | None = None) -> None:
        self.store = Store(path)
        self.listeners: list[Callable[[Update], None]] = []
        self._chance = Chance(seed)
        self._merging: tuple[str, Changes] = ("", {})
        self.unsaved: dict[str, Command] = {}
        """The texts that the window could not save and will try again, by merge key."""
        self.failed: Play | None = None
        """The last command whose rule met a fault in the program, with the dice that led there."""
        try:
            self.store.take_back_pictures()
            self.world, self._head = self.store.load()
        except BaseException:
            self.store.close()
            raise
        self.opened_at = self.position

    def close(self) -> None:
        self.store.close()

    def move_to(self, path: Path) -> None:
        """Goes on in a copy of this campaign. Listeners are not told."""
        store = Store(path)
        old, self.store = self.store, store
        self.reload()
        old.close()

    def reload(self) -> None:
        """Forgets what memory holds. Listeners are not told."""
        listing = self.world.listing
        self.world, self._head = self.store.load()
        self.world.listing += listing
        self._merging = ("", {})

    @property
    def head(self) -> Head:
        return self._head

    @property
    def position(self) -> int:
        return self._head.position

    @property
    def pending(self) -> Pending | None:
        """The command that waits for an answer."""
        roll = self._head.roll
        return roll.pending if roll and roll.at >= 0 else None

    def log(self, count: int = 100, before: int | None = None) -> list[LogEntry]:
        """Newest first."""
        return self.store.log(self.position if before is None else before - 1, count)

    def fight_log(self, encounter: Id) -> Callable[[int, int | None], list[LogEntry]]:
        """As `log`, from where that encounter was last played."""
        end = min(self.store.last_of_fight(encounter), self.position) + 1
        return lambda count, before: self.log(count, end if before is None else before)

    def whole_log(self) -> Iterator[LogEntry]:
        """Newest first, read a page at a time."""
        before = None
        while page := self.log(_LOG_PAGE, before):
            yield from page
            before = page[-1].step

    def events(self) -> list[Event]:
        """The whole log, oldest first."""
        return [event for entry in reversed(self.log(-1)) for event in entry.events]

    def catch_up(self) -> None:
        """Picks up what another program, such as a command-line import, has written."""
        if self._loan and self._loan.lender == get_ident():
            raise Refused(WAIT)
        if self.store.changed_elsewhere():
            if self._loan:
                raise file_error(self.store.path, OVERTAKEN)
            self.reload()
            self._tell(Update("reloaded", {}))

    def preview(self, command: Command, answers: Sequence[Answer] = ()) -> Change | Pending:
        """What a command would do, up to the first roll or question after `answers`. Nothing is saved."""
        return self._play(command, Players(self.world, None, answers))

    def _play(self, command: Command, players: Answerer) -> Change | Pending:
        check_command(command)
        if (id := self._damaged_to_delete(command)) is not None:
            return deletion(self.store, self.world, command, id)
        given: list[Answer] = []

        def recorded(question: Question) -> Answer:
            given.append(players(question))
            return given[-1]

        def played() -> Change | Pending:
            """Started again, it gets the same answers: no die is thrown twice."""
            again = iter(list(given))
            return engine.run(self.world, command, lambda question: next(again, None) or recorded(question))

        try:
            return self.unhurried(played)
        except Exception as error:
            if not isinstance(error, Refused):
                self.failed = Play(command=command, answers=given)
            raise

    def _damaged_to_delete(self, command: Command) -> Id | None:
        kind, _, verb = command.name.partition(".")
        id = command.args.get(kind) if verb == "delete" else None
        summary = self.world.summaries().get(Id(id)) if isinstance(id, int) else None
        return summary.id if summary and summary.kind == kind and not self.world.sound(summary.id) else None

    def run(
        self,
        command: Command,
        *,
        answers: Sequence[Answer] = (),
        dice: str | None = None,
        finish: bool = False,
        totals: bool = False,
        pictures: Pictures | None = None,
    ) -> Change | Pending:
        """`dice` settles the first roll after `answers`: real dice as typed, or "" for the app's.

        With `totals`, as in the tray, a lone number is the total of dice that are added up.
        """
        self.catch_up()
        if pending := self.pending:
            return self._run_aside(command, pending, pictures)
        outcome = self._play(command, Players(self.world, self._chance, answers, dice, finish, totals))
        return self._advance(outcome, [], pictures)

    def answer(
        self, answer: Answer | None = None, *, dice: str | None = None, finish: bool = False, totals: bool = False
    ) -> Change | Pending:
        """Answers the open question with an option, with `dice`, or with an option and the roll that follows it."""
        self.catch_up()
        roll, pending = self._head.roll, self.pending
        if roll is None or pending is None:
            raise Refused(Text("No question is open."))
        given = [*pending.answers, *([answer] if answer else [])]
        outcome = self._play(pending.command, Players(self.world, self._chance, given, dice, finish, totals))
        return self._advance(outcome, roll.stops[: roll.at + 1])

    def cancel(self) -> None:
        """Drops the command that waits. Redo brings it back with its dice."""
        self.catch_up()
        if (roll := self._head.roll) and self.pending:
            self._write("undone", Head(self.position, replace(roll, at=-1, position=self.position)))

    def past(self, step: int | None = None) -> "Past":
        """What correcting that step starts from, or else the last action in the log."""
        return self._past(lambda _, told: told.is_logged if step is None else told.number == step)

    def _past(self, is_first: Callable[[int, Told], bool]) -> "Past":
        from paravent.database.correction.past import Past

        self.catch_up()
        if self.pending:
            raise Refused(_BUSY)
        return Past(self.store, self.world, self.position, is_first)

    def last_undone(self) -> Told | None:
        """The action that redo would bring back, unless it is a correction."""
        told = next(story(self.store, self.position + 1, page=1), None) if self.redo_title else None
        return told if told and told.number > self.position else None

    def asker(self, given: Sequence[Answer] = (), dice: str | None = None, finish: bool = False) -> Answerer:
        """For the questions that a correction adds: each side is asked, or not, as it is set now."""
        return Players(self.world, self._chance, given, dice, finish, totals=True)

    def correct(self, back: int, answers: Any = None, **arguments: Any) -> "Revision":
        """Plays an earlier command again, and what depends on it. The app rolls what neither has dice for.

        `back` is 1 for the last command. A later command that the rules now refuse is dropped, and the log says so.
        """
        from paravent.database.correction.replaying import Replaying
        from paravent.database.correction.revision import Revision

        past = self._past(lambda at, _: at == back)
        command, ask = past.first.play.command.using(**arguments), self.asker(finish=True)
        recalled = Recalled([each.answer for each in past.asked()])
        if answers is not None:
            check_command(command)
            start = past.start()
            past.lend_initiative(recalled, past.first, start)
            script = Scripted(given_answers(list(answers) if isinstance(answers, tuple) else answers))
            recalled = Recalled(engine.run(start, command, recalled.answerer(ask, script)).answers)
            script.check_all_used()
        revision = Replaying(past, command, recalled).advance(ask)
        assert isinstance(revision, Revision)
        self.accept(revision)
        return revision

    def accept(self, revision: "Revision") -> None:
        """One step of the history, like any other."""
        self.catch_up()
        if revision.past.revision != self.store.revision:
            raise Refused(Text("The campaign has changed since this correction was prepared: start it again."))
        if not revision.changes_nothing:
            change, step = revision.as_step()
            head = Head(self.position + 1, None)
            self._save(head, change.after, step)
            self._merging = ("", {})
            self._apply(head, Update("done", change.after, change))

    def retake(self, command: Command, answers: Sequence[Answer]) -> Change | Pending:
        """Runs a command in place of the one that waits, if any."""
        self.catch_up()
        return self._advance(self._play(command, Players(self.world, self._chance, answers)), [])

    def _advance(
        self, outcome: Change | Pending, stops: list[int], pictures: Pictures | None = None
    ) -> Change | Pending:
        if isinstance(outcome, Change):
            self._commit(outcome, None, pictures)
        else:
            stops = [*(stop for stop in stops if stop < len(outcome.answers)), len(outcome.answers)]
            roll = OpenRoll(
                pending=outcome, answers=outcome.answers, stops=stops, at=len(stops) - 1, position=self.position
            )
            self._write("asked", Head(self.position, replace(roll, last_step=self.position)))
        return outcome

    def _run_aside(self, command: Command, pending: Pending, pictures: Pictures | None) -> Change:
        """While a question is open, commands that ask nothing still work: a sheet can be corrected mid-roll."""
        outcome = self.preview(command)
        if isinstance(outcome, Pending):
            raise Refused(_BUSY)
        self._commit(outcome, self._head.roll, pictures)
        self._once_back(partial(self._finish_if_settled, pending))
        return outcome

    def _finish_if_settled(self, pending: Pending) -> None:
        """An edit may have left nothing to ask, as when it takes away the last reroll: the dice thrown stand."""
        if self.pending is None and pending.answers:
            with suppress(Refused):
                finished = engine.run(self.world, pending.command, Players(self.world, None, pending.answers))
                if isinstance(finished, Change):
                    self._commit(finished, self._head.roll, None)

    def _commit(self, change: Change, roll: OpenRoll | None, pictures: Pictures | None) -> None:
        if not change.after and not change.events:
            if roll != self._head.roll:
                self._write("done", Head(self.position, roll))
            return
        check_change(change)
        if len(self.world.summaries()) + sum(not entity for entity in change.before.values()) > MOST_ENTITIES:
            raise Refused(Text("A campaign holds {most} characters and encounters at most.", most=MOST_ENTITIES))
        key = change.merge_key if change.merge_key and only_adds_text(change.before, change.after) else ""
        merged = bool(key) and key == self._merging[0]
        before = self._merging[1] if merged else change.before
        step = Step(change.title, Play.of(change), change.events, before, change.after)
        position = self.position + (not merged)
        roll = roll and replace(roll.upset_by(position, self._asked_again(roll, change.after)), last_step=position)
        head = Head(position, roll)
        self._save(head, change.after, step, pictures)
        self._merging = (key, before)
        self._once_back(partial(self._apply, head, Update("done", change.after, change)))

    def _asked_again(self, roll: OpenRoll, changes: Changes | None = None) -> OpenRoll | None:
        """The roll at its current stop, once `changes` are made. None if it no longer makes sense."""
        if roll.at < 0:
            return roll
        state = self.world.after({id: None if isinstance(each, Kept) else each for id, each in (changes or {}).items()})
        try:
            outcome = engine.run(state, roll.pending.command, Players(state, None, roll.answers[: roll.stops[roll.at]]))
        except Refused:
            return None
        if isinstance(outcome, Change):
            return None
        if len(outcome.answers) == roll.stops[roll.at]:
            return replace(roll, pending=outcome)
        stops = [*(stop for stop in roll.stops if stop < len(outcome.answers)), len(outcome.answers)]
        return replace(roll, pending=outcome, answers=outcome.answers, stops=stops, at=len(stops) - 1)

    def _roll_is_latest(self) -> OpenRoll | None:
        roll = self._head.roll
        return roll if roll and roll.position == self.position else None

    @property
    def undo_title(self) -> Text | None:
        roll = self._roll_is_latest()
        return roll.pending.title if roll and roll.at >= 0 else self.store.title(self.position)

    @property
    def redo_title(self) -> Text | None:
        roll = self._roll_is_latest()
        if roll and roll.at + 1 < len(roll.stops):
            return roll.pending.title
        started = self._head.roll
        ended = started and started.last_step == self.position
        return None if ended else self.store.title(self.position + 1)

    def undo(self) -> Text | None:
        """Takes back the last answer of an open roll, or else the last command. Gives its title."""
        self.catch_up()
        if title := self.undo_title:
            roll = self._roll_is_latest()
            if roll and roll.at >= 0:
                self._write("undone", Head(self.position, self._asked_again(replace(roll, at=roll.at - 1))))
            else:
                self._travel("undone", self.position - 1, self._stored(self.position, "before"))
        return title

    def redo(self) -> Text | None:
        """Never rolls again."""
        self.catch_up()
        if title := self.redo_title:
            roll = self._roll_is_latest()
            if roll and roll.at + 1 < len(roll.stops):
                self._write("redone", Head(self.position, self._asked_again(replace(roll, at=roll.at + 1))))
            else:
                self._travel("redone", self.position + 1, self._stored(self.position + 1, "after"))
        return title

    def _travel(self, cause: Literal["undone", "redone"], position: int, changes: Changes) -> None:
        roll = self._head.roll
        if roll and cause == "undone":
            roll = self._asked_again(roll.before(self.position), changes)
        elif roll:
            roll = roll.upset_by(position, self._asked_again(roll, changes))
        self._write(cause, Head(position, roll), changes)

    def _write(
        self, cause: Literal["done", "asked", "undone", "redone"], head: Head, changes: Changes | None = None
    ) -> None:
        self._save(head, changes or {})
        self._merging = ("", {})
        self._once_back(partial(self._apply, head, Update(cause, changes or {})))

    def _stored(self, number: int, side: Literal["before", "after"]) -> Changes:
        return self.unhurried(partial(self.store.changes, number, side))

    def _apply(self, head: Head, update: Update) -> None:
        self._head = head
        if any(isinstance(entity, Kept) for entity in update.changes.values()):
            self.reload()
            update = Update("reloaded", {})
        self.world.apply(update.changes)
        self._tell(update)

    def _tell(self, update: Update) -> None:
        for listener in list(self.listeners):
            listener(update)
