"""Runs a command's rule on a scratch table, and works out what changed or what must be asked."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from paravent.rules.core.play.chance import Chance
from paravent.rules.core.play.commands import RULES, SEQUELS, Command, Rule, checked_arguments, without_ticks
from paravent.rules.core.play.forms import Action
from paravent.rules.core.play.questions import Answer, Question, check, each_roll, read_dice, signed
from paravent.rules.core.play.table import Answerer, Circumstance, Numbering, Table, UnderWay
from paravent.rules.core.public.seen_fight import keep_round_shown
from paravent.rules.core.state.effect_index import forget_effects
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.events import Event
from paravent.rules.core.state.records import LATER, Record
from paravent.rules.core.state.world import Changes, State, Watched
from paravent.rules.core.systems.registry import find_system
from paravent.rules.core.words.errors import Refused, with_suggestion
from paravent.rules.core.words.text import Text, fold


class Change(NamedTuple):
    command: Command
    answers: list[Answer]
    title: Text
    before: Changes
    after: Changes
    events: list[Event]
    offers: Sequence[Action] = ()
    merge_key: str = ""
    read: Collection[Id] | None = None
    """The entities that the rule looked at. None if it may depend on any."""
    numbers: Sequence[Id] = ()


@dataclass(kw_only=True, repr=False)
class Pending(Record):
    """A command stopped at a question. Running it again with one more answer takes it further."""

    command: Command
    answers: list[Answer]
    title: Text
    question: Question
    events: list[Event] = field(default_factory=list)
    spotlight: list[Event] = field(default_factory=list)
    under_way: UnderWay | None = field(default=None, metadata=LATER)
    announced: bool = field(default=False, metadata=LATER)

    @property
    def called(self) -> Question | None:
        """The question, if players may know that it is asked."""
        return self.question if self.announced else None


class Unanswered(Exception):
    def __init__(self, question: Question) -> None:
        self.question = question
        self.announced = False


def never_answer(question: Question) -> Answer:
    raise Unanswered(question)


class Players:
    """Answers as an evening does: first what was already answered, then each side as the GM set it.

    `dice` settles the next question if it is a roll: typed dice, or "" for the app's. `finish` asks nothing more.
    Without `chance`, nothing new is answered. `totals` is as for `read_dice`.
    """

    def __init__(
        self,
        state: State,
        chance: Chance | None,
        given: Sequence[Answer] = (),
        dice: str | None = None,
        finish: bool = False,
        totals: bool = False,
    ) -> None:
        self._deciders = state.campaign.deciders
        self._chance = chance
        self._given = list(reversed(given))
        self._dice, self._totals = dice, totals
        self._finish = finish
        self._ahead: list[str] = []

    def __call__(self, question: Question) -> Answer:
        if self._given:
            answer = self._given.pop()
            if not answer.to or _still_fits(question, answer):
                return answer
            self._given.clear()
            self._dice = None
        if question.at_once and question.roll and self._chance:
            return self._chance.decide(question)  # Any dice that the GM typed are for the next roll that is asked.
        dice, self._dice = self._dice, None
        if self._ahead:
            dice = self._ahead.pop(0)
        elif dice is not None and question.alike > 1:
            dice, *self._ahead = each_roll(question, dice)
        if dice and question.roll:
            return read_dice(question, dice, self._totals)
        told_to_roll = dice is not None and bool(question.roll)
        if self._chance and (told_to_roll or self._finish or self._deciders.get(question.side) == "auto"):
            return self._chance.decide(question)
        raise Unanswered(question)


def _still_fits(question: Question, answer: Answer) -> bool:
    offered = not answer.option or any(option.id == answer.option for option in question.options)
    return offered and answer.to == question.signature and answer.who in (None, question.who)


def find_rule(name: str) -> Rule:
    if name not in RULES:
        find_system(name.partition(".")[0])
    if name not in RULES:
        raise Refused(with_suggestion(Text("Unknown command “{name}”", name=name), name, RULES))
    return RULES[name]


def run(state: State, command: Command, answerer: Answerer, numbering: Numbering | None = None) -> Change | Pending:
    """Never changes `state`. Raises `Refused` when the rule or an answer says no."""
    answers: list[Answer] = []

    def recorded(question: Question) -> Answer:
        try:
            answer = answerer(question)
        except Unanswered as stop:
            stop.announced = table.may_announce(question)  # Here, while the rule's secrecy still holds.
            raise
        check(question, answer)
        answers.append(signed(answer, question))
        return answer

    function = find_rule(command.name)
    state = Watched(state)
    table = Table(state, recorded, command)
    table.numbering = numbering
    try:
        function(table, **checked_arguments(function, command.args))
        _check_ticks(table)
        _forget_effects(table)
        if (fight := table.fight) and (rules := find_system(fight.system)):
            with table.ticking(()):
                rules.fight.settle(table)
            _forget_effects(table)
        for follow in SEQUELS:
            follow(table, state)
    except Unanswered as stop:
        return Pending(
            command=command,
            answers=answers,
            title=table.title,
            question=stop.question,
            events=table.events,
            spotlight=table.campaign.spotlight,
            under_way=table.under_way,
            announced=stop.announced,
        )
    keep_round_shown(state, table)
    before, after = table.changes()
    done = Change(command, answers, table.title, before, after, table.events, table.offers, table.merge_key)
    return done._replace(read=state.seen, numbers=table.numbers)


def _forget_effects(table: Table) -> None:
    for entity in table.touched():
        forget_effects(entity)


def _check_ticks(table: Table) -> None:
    """A misspelt circumstance would otherwise count for nothing, in silence."""
    known = [word for each in table.circumstances.values() for word in (fold(each.words), each.key)]
    for tick in table.ticks:
        if tick not in known:
            raise Refused(with_suggestion(Text("No effect of this roll waits for “{words}”", words=tick), tick, known))


def circumstances(state: State, command: Command) -> list[Circumstance]:
    """The boxes that a command offers to tick: those that its rule meets before its first question."""
    bare = without_ticks(command)
    table = Table(state, never_answer, bare)
    with suppress(Refused, Unanswered):
        function = find_rule(command.name)
        function(table, **checked_arguments(function, bare.args))
    return list(table.circumstances.values())
