"""Tests and throws. A test is supplied: a score and a D10."""

from collections.abc import Callable, Sequence
from math import ceil
from typing import Any, NamedTuple

from paravent.rules.core.play.commands import rule
from paravent.rules.core.play.questions import ADJUST, Question
from paravent.rules.core.play.steady import lasting, narrates
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.events import Die
from paravent.rules.core.state.items import ON_ROLL, ON_SKILL, Modifier
from paravent.rules.core.state.records import BadValue
from paravent.rules.core.words.explained import Explained
from paravent.rules.core.words.text import Text, joined, lowered
from paravent.rules.scale.model import multipliers
from paravent.rules.scale.model.fighter import Fighter, followed_by
from paravent.rules.scale.model.measures import read_points, written
from paravent.rules.scale.model.specialities import broader
from paravent.rules.scale.model.traits import label_of
from paravent.rules.scale.rolls.odds import difficulty_odds, margins, opposed_odds

SUCCESS, FAILURE = Text("Success##scale"), Text("Failure##scale")
_CIRCUMSTANCES = Text("Circumstances")


class Rating(NamedTuple):
    score: float
    why: Text

    def plus(self, label: Text, value: int) -> "Rating":
        return self.plus_all(Explained().plus(label, value)) if value else self

    def plus_all(self, effects: Explained) -> "Rating":
        return Rating(self.score + effects.value, followed_by(self.why, effects)) if effects.terms else self

    @property
    def plus_die(self) -> Text:
        return Text("{terms} + D10", terms=self.why)


@lasting
def rating(who: Fighter, ability: str, in_speciality: bool = True) -> Rating:
    key = who.serving(ability)
    found = Rating(who.score(key), who.terms(key))
    if who.sheet.speciality(key):
        if in_speciality:
            return found.plus(Text("Speciality##scale"), multipliers.WITHIN.of(who.state))
        return found.plus(Text("Outside the speciality"), -multipliers.OUTSIDE.of(who.state))
    return found


@lasting
def effect_targets(who: Fighter, ability: str) -> tuple[str, ...]:
    """A speciality has the effects of its skill, and its own."""
    keys = (ability, who.serving(ability), broader(ability) or ability)
    return tuple(ON_SKILL + key for key in dict.fromkeys(keys))


def in_play(who: Fighter, ability: str, in_speciality: bool = True, modifier: int = 0) -> Rating:
    found = rating(who, ability, in_speciality).plus(_CIRCUMSTANCES, modifier)
    return found.plus_all(who.effects(*effect_targets(who, ability))).plus_all(who.modifiers)


def _question(
    table: Table, topic: str, title: Text, who: Id | None, mine: Rating, reasons: Sequence[Text], needed: float | None
) -> Question:
    face = None if needed is None else ceil(needed - mine.score)
    goal = Text("{face} or more##die", face=face) if face is not None and 1 < face <= 10 else None
    side = "party" if who is None else table.side_of(who)
    return Question(topic=topic, title=title, side=side, who=who, reasons=[mine.plus_die, *reasons], goal=goal)


def roll(
    table: Table, topic: str, title: Text, who: Id | None, mine: Rating, *reasons: Text, needed: int | None = None
) -> tuple[float, list[Die]]:
    """`needed` is the total to reach, where it is known."""
    (face,) = table.throw([10], lambda: _question(table, topic, title, who, mine, reasons, needed)).faces
    return mine.score + face, [Die(face, 10)]


def total_text(total: float) -> Text:
    return Text("Total {total}##scale", total=written(total))


def against(theirs: Rating) -> Text:
    return Text("Against {terms} + D10", terms=theirs.why)


def oppose(
    table: Table, id: Id, ability: str, theirs: Rating, to_hold: float, foresee: Callable[[Rating], object]
) -> float:
    """The second roll, which may be given circumstances as it is asked. A tie is enough for it."""
    title = Text("{who}: {what}", who=table.character(id).who, what=label_of(ability))

    def question() -> Question:
        faced = Text("The other side has {total}, and a tie holds it off", total=written(to_hold))
        return _question(table, "opposition", title, id, theirs, [faced], to_hold)

    foresee(theirs)
    answer = table.throw([10], lambda: question().adjustable())
    if answer.option == ADJUST.id:
        theirs = theirs.plus(_CIRCUMSTANCES, answer.number or 0)
        foresee(theirs)
        answer = table.throw([10], question)
    _tell_opposed(table, title, id, theirs, answer.faces[0])
    return theirs.score + answer.faces[0]


@narrates
def _tell_opposed(table: Table, title: Text, id: Id, theirs: Rating, face: int) -> None:
    total = total_text(theirs.score + face)
    table.note(title, theirs.plus_die, dice=[Die(face, 10)], result=total, subject=id, public_from="figures")


def _difficulty(difficulty: int) -> Text:
    return Text("Difficulty {difficulty}##scale", difficulty=difficulty)


def quick_roll(table: Table, score: str, difficulty: int) -> dict[str, Any]:
    try:
        points = read_points(score)
    except BadValue as error:
        raise error.under("score") from None
    mine = Rating(points, joined([written(points)]))
    table.foresee(difficulty_odds, points, difficulty)
    total, dice = roll(table, "test", Text("Test"), None, mine, needed=difficulty)
    result = joined([total_text(total), SUCCESS if total >= difficulty else FAILURE])
    table.note(Text("Test"), mine.plus_die, _difficulty(difficulty), dice=dice, result=result)
    details = {"total": total, "difficulty": difficulty, "margin": total - difficulty}
    return {"success": total >= difficulty, "dice": [dice[0].face], **details}


@rule("scale.test")
def trial(
    table: Table,
    character: Id,
    ability: str,
    difficulty: int = 9,
    in_speciality: bool = True,
    modifier: Modifier = 0,
    rival: Id | None = None,
    rival_ability: str = "",
    rival_in_speciality: bool = True,
    secret: bool = False,
    rival_modifier: Modifier = 0,
) -> None:
    table.title = title = Text("{who}: {what}", who=table.character(character).who, what=label_of(ability))
    table.secret = secret or table.any_hidden(character, rival)
    who = Fighter.seen(table, character)
    mine = in_play(who, ability, in_speciality, modifier)
    if rival is None:
        goal = [_difficulty(difficulty)]
        table.foresee(difficulty_odds, mine.score, difficulty)
        total, dice = roll(table, "test", title, character, mine, *goal, needed=difficulty)
        success = total >= difficulty
    else:
        table.title = Text("{test} against {rival}", test=title, rival=table.character(rival).who)
        goal, other, rival_ability = [], Fighter.seen(table, rival), rival_ability or ability
        mine = mine.plus_all(other.imposes(ON_ROLL, ON_SKILL + ability))
        theirs = in_play(other, rival_ability, rival_in_speciality, rival_modifier)
        theirs = theirs.plus_all(who.imposes(ON_ROLL, ON_SKILL + rival_ability))
        table.foresee(lambda: opposed_odds(margins(mine.score - theirs.score, True, True)))
        total, dice = roll(table, "test", title, character, mine, against(theirs))

        def foresee(held: Rating) -> None:
            table.foresee(lambda: opposed_odds(margins(total - held.score, False, True)))

        reply = oppose(table, rival, rival_ability, theirs, total, foresee)
        success, goal = total > reply, [Text("To beat: {value}", value=written(reply))]
    verdict = SUCCESS if success else FAILURE
    table.note(
        title,
        mine.plus_die,
        total_text(total),
        *goal,
        dice=dice,
        result=verdict,
        subject=character,
        public_from="alias",
        upshot=lowered(verdict),
    )
