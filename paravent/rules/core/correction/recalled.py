"""The answers of an action, handed back to the questions that they answered."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from paravent.rules.core import engine
from paravent.rules.core.play.chance import Chance
from paravent.rules.core.play.commands import Command
from paravent.rules.core.play.questions import INITIATIVE_TOPIC, Answer, Cause, Question, check, read_dice, signed
from paravent.rules.core.play.scripted import Scripted
from paravent.rules.core.play.table import Answerer
from paravent.rules.core.state.events import Die
from paravent.rules.core.state.records import BadValue
from paravent.rules.core.state.world import State
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Text, joined

Edits = Mapping[int, Answer | str]
"""By an answer's rank: another choice, or other dice as typed. With nothing typed, it is to be rolled."""


class Asked(NamedTuple):
    question: Question
    answer: Answer


@dataclass(eq=False)
class _Stored:
    answer: Answer
    lead: "_Stored | None" = None
    """The roll that it followed from."""
    edit: Answer | str | None = None

    def suits(self, question: Question, lead: "_Stored | None") -> bool:
        if _topic(self.answer) != question.topic:
            return False
        option = (self.edit if isinstance(self.edit, Answer) else self.answer).option
        is_offered = any(each.id == option for each in question.options) if option else bool(question.roll)
        is_anothers = lead and self.lead and lead is not self.lead
        return is_offered and not is_anothers


class _Leads:
    """Each one's rolls so far, but for those that only follow from another."""

    def __init__(self) -> None:
        self.of = defaultdict[int | None, list[_Stored]](list)

    def find(self, cause: Cause | None) -> _Stored | None:
        rolls = self.of[cause[0]] if cause else []
        return rolls[-1 - cause[1]] if cause and 0 <= cause[1] < len(rolls) else None


def _linked(answers: Sequence[Answer]) -> list[_Stored]:
    found, leads = list[_Stored](), _Leads()
    for answer in answers:
        found.append(_Stored(answer, leads.find(answer.cause)))
        if not answer.option and not answer.cause:
            leads.of[answer.who].append(found[-1])
    return found


class Recalled:
    """An answer goes only to a question on its topic, put to the same character, and with the same cause.

    Those that find none are dropped.
    """

    def __init__(self, answers: Sequence[Answer], edits: Edits | None = None) -> None:
        self._stored = _linked(answers)
        for at, edit in (edits or {}).items():
            self._stored[at].edit = edit
        self._stored = [each for each in self._stored if not (each.answer.option and each.edit == "")]
        self.is_spent = not answers
        """The last run has used them all."""

    def borrow_initiative(self, answers: Sequence[Answer]) -> None:
        """From the command that had ended this round, in case this one now does."""
        if not any(is_initiative(each.answer) for each in self._stored):
            self._stored += [each for each in _linked(answers) if is_initiative((each.lead or each).answer)]

    def answerer(self, ask: Answerer, script: Scripted | None = None) -> Answerer:
        """For one run of the rule. What `ask` answers is kept for the next run, and `script` goes before all."""
        waiting, leads = list(self._stored), _Leads()
        self.is_spent = not waiting

        def answer(question: Question) -> Answer:
            lead = leads.find(question.cause)
            stored = _find(question, waiting, lead) or (
                None if leads.of[question.who] else _main_roll(question, waiting)
            )
            if script and script.next_is_the_apps and question.roll and stored and stored.answer.typed:
                stored.edit = ""
            found = script.take(question) if script else None
            if stored:
                found = found or _recall(stored, question, ask)
                waiting.remove(stored)
                self.is_spent = not waiting
            else:
                found = found or _checked(question, ask)
                self._stored.append(stored := _Stored(signed(found, question), lead))
            if not found.option and not question.cause:
                leads.of[question.who].append(stored)
            return found

        return answer


def _find(question: Question, waiting: list[_Stored], lead: _Stored | None) -> _Stored | None:
    theirs = (each for each in waiting if each.answer.who in (None, question.who))
    return next((each for each in theirs if each.suits(question, lead)), None)


def _main_roll(question: Question, waiting: list[_Stored]) -> _Stored | None:
    """A topic may end with the skill rolled. Somebody's first roll stands when the GM changes the skill."""
    rolls = (each for each in waiting if each.answer.who in (None, question.who) and not each.answer.option)
    main = next(rolls, None)
    if not main or not question.roll or question.cause or main.answer.cause:
        return None
    return main if _topic(main.answer).split()[:1] == question.topic.split()[:1] else None


def _recall(stored: _Stored, question: Question, ask: Answerer) -> Answer:
    old, edit = stored.answer, stored.edit
    if isinstance(edit, Answer):
        return edit
    if old.option:
        return _choice(old, question)
    if not old.sides:  # The first release did not store them.
        old = replace(old, sides=question.roll if old.to == question.signature else [])
    if edit is not None:
        old = _retyped(edit, question, old) if edit else Answer()
    answer = _refitted(old, question, ask)
    if _lacking(old.sides, question.roll) or not old.faces:  # Whatever was asked must not be asked again.
        stored.answer, stored.edit = signed(answer, question), None
    return answer


def is_initiative(answer: Answer) -> bool:
    return _topic(answer) == INITIATIVE_TOPIC


def _topic(answer: Answer) -> str:
    return answer.to.rpartition(":")[0]


def _checked(question: Question, ask: Answerer) -> Answer:
    check(question, answer := ask(question))
    return answer


def _choice(old: Answer, question: Question) -> Answer:
    if old.decided and not question.roll:
        return Answer(option=question.default, picks=question.picks, decided=True)
    if old.as_proposed:
        return Answer(option=old.option, picks=question.picks, number=question.number)
    picks = None if old.picks is None else [pick for pick in old.picks if pick < len(question.shown)]
    number = None if old.number is None else min(max(old.number, question.lowest), question.highest)
    return Answer(option=old.option, picks=picks, number=number)


def _retyped(words: str, question: Question, old: Answer) -> Answer:
    """As many dice as the roll takes now, or as it took."""
    try:
        return signed(read_dice(question, words, totals=True), question)
    except Refused as refusal:
        with suppress(Refused):
            former = replace(question, roll=old.sides or question.roll)
            return signed(read_dice(former, words, totals=True), former)
        raise BadValue(refusal.reason) from None


def _lacking(had: Sequence[int], needed: Sequence[int]) -> list[int]:
    spare, lacking = list(had), []
    for sides in needed:
        if sides in spare:
            spare.remove(sides)
        else:
            lacking.append(sides)
    return lacking


def _refitted(old: Answer, question: Question, ask: Answerer) -> Answer:
    """A roll that has shrunk loses its last dice. One that has grown asks for the others."""
    lacking = _lacking(old.sides, question.roll)
    can_stand = old.faces or (
        not _lacking(question.roll, old.sides) and (question.summed if old.hits is None else question.tally)
    )
    if lacking == question.roll or not can_stand or (lacking and old.hits is not None and not question.lowest_hit):
        return _checked(question, ask)
    more = _checked(_for_more(question, old, lacking), ask).faces if lacking else []
    if old.hits is not None:
        return replace(old, hits=old.hits + sum(face >= (question.lowest_hit or 0) for face in more))
    if old.total is not None:
        return replace(old, total=old.total + sum(more))
    spare = list(zip([*old.sides, *lacking], [*old.faces, *more], strict=True))
    faces = [spare.pop([each for each, _ in spare].index(sides))[1] for sides in question.roll]
    return replace(old, faces=faces)


def _for_more(question: Question, old: Answer, lacking: list[int]) -> Question:
    more = Text("{count} more {count:die|dice} to roll: the others stand.", count=len(lacking))
    return replace(
        question,
        title=joined([question.title, Text("extra dice")]),
        reasons=[more, *question.reasons],
        roll=lacking,
        shown=[Die(face, sides) for face, sides in zip(old.faces, old.sides, strict=False)],
        options=[],
        tally=False,
        summed=False,
    )


def as_asked(state: State, command: Command, answers: Sequence[Answer]) -> list[Asked]:
    """Each answer with its question, found by playing the command again. Refused if today's rules refuse it.

    An answer of the first release learns here whose roll it was.
    """
    found, made_up, chance = list[Asked](), list[Question](), Chance(0)

    def make_up(question: Question) -> Answer:
        made_up.append(question)
        return chance.decide(question)

    recall = Recalled(answers).answerer(make_up)

    def noted(question: Question) -> Answer:
        made_up.clear()
        answer = recall(question)
        if not made_up:
            found.append(Asked(question, signed(answer, question)))
        return answer

    engine.run(state, command, noted)
    return found
