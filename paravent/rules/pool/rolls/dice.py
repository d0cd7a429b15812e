"""Rolling a pool: hits, complications, rerolls, and luck before and after."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from paravent.rules.core.play.outlook import Outlook
from paravent.rules.core.play.questions import MOST_DICE, Answer, Option, Question, last_roll_of
from paravent.rules.core.play.steady import narrates
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.entities import Side
from paravent.rules.core.state.events import Event
from paravent.rules.core.words.text import Text, dice_text, joined
from paravent.rules.pool.rolls.attempts import Attempt, Rolled, dice_count, hits_text, likely_counted, pool_reasons
from paravent.rules.pool.rolls.likely import LOWEST_HIT, Likely, likely
from paravent.rules.pool.rolls.odds import any_hits

HANDFUL = 20
GIVE_UP = Option("give_up", Text("Give up"), "G")
_REROLLS = {
    "reroll": Text("Showed {faces}; {count} rerolled"),
    "luck": Text("Showed {faces}; {count} rerolled with luck"),
}
Stakes = Callable[[Likely], Outlook | None]


class GaveUp(Exception):
    pass


def side_rolling(table: Table, attempt: Attempt) -> Side:
    return table.side_of(attempt.fighter.id) if attempt.fighter else "foes"


def spend_luck(attempt: Attempt) -> int:
    """Spends one point, and gives the full attribute."""
    assert attempt.fighter
    attempt.fighter.sheet.luck_spent += 1
    return attempt.fighter.sheet.score("luck")


def roll(table: Table, attempt: Attempt, stakes: Stakes = any_hits) -> Rolled:
    """Rolls, offers the rerolls, and logs the roll with its reasons. `stakes` says what its hits would bring about."""
    attempt, answer = _first_throw(table, attempt, stakes)
    story: list[Text] = []
    if answer is None:
        natural = Rolled(no_dice=True)
    elif answer.hits is not None:
        natural = Rolled(answer.hits, answer.complication)
    else:
        natural = _rerolled(table, attempt, answer, story, stakes)
    rolled = natural if natural.no_dice or attempt.is_plain else natural._replace(hits=attempt.counted(natural.hits))
    _tell_roll(table, attempt, stakes, answer, story, natural.hits, rolled)
    return rolled


@narrates
def _tell_roll(
    table: Table, attempt: Attempt, stakes: Stakes, answer: Answer | None, story: list[Text], hits: int, rolled: Rolled
) -> None:
    table.foresee(stakes, rolled.likely)
    reasons = [*_reasons(attempt, answer), *story, *(_counting(attempt, hits) if answer else ())]
    subject = attempt.roller
    table.note(attempt.title, *reasons, dice=rolled.dice, result=rolled.result, subject=subject, public_from="figures")


def _reasons(attempt: Attempt, answer: Answer | None) -> Iterator[Text]:
    yield from (*attempt.context, *pool_reasons(attempt.pool))
    if answer is None:
        yield Text("No dice to roll")
    elif answer.hits is not None:
        yield Text("Hits counted at the table")
    elif answer.typed:
        yield Text("Real dice")


def _counting(attempt: Attempt, hits: int) -> Iterator[Text]:
    if (times := attempt.times * attempt.divided) + attempt.traded > 1:
        line = Text("({hits} + {fixed} fixed) × {times}") if attempt.traded else Text("{hits} × {times}")
        yield line.using(hits=hits_text(hits), fixed=attempt.traded, times=times)
    if attempt.bonus and attempt.multiplied(hits) >= attempt.bonus_needs:
        yield Text("{hits} {bonus:+} fixed", hits=hits_text(attempt.multiplied(hits)), bonus=attempt.bonus)
    elif attempt.bonus:
        yield Text("The fixed bonus needs {hits}", hits=hits_text(attempt.bonus_needs))


def _first_throw(table: Table, attempt: Attempt, stakes: Stakes) -> tuple[Attempt, Answer | None]:
    """The attempt with any luck added, and its dice: None when there are none to roll."""
    if attempt.luck_first and attempt.luck_left:
        attempt = replace(attempt, pool=attempt.pool.plus(Text("Luck spent"), spend_luck(attempt)))
    count = dice_count(table, attempt.pool)
    if count <= MOST_DICE:
        table.foresee(_odds_of, attempt, stakes, count, attempt.pool.rerolls.value)
    if count:
        answer = table.throw([6] * count, lambda: _first_question(table, attempt, count))
    elif (question := _first_question(table, attempt, count)).options:
        fail = Option("fail", Text("Fail without a roll"))
        answer = table.choose(replace(question, options=[fail, *question.options], default=fail.id))
    else:
        return attempt, None
    if not answer.option or answer.option == "fail":
        return attempt, answer if count else None
    if answer.option == GIVE_UP.id:
        raise GaveUp
    if answer.option == "luck":
        return _first_throw(table, replace(attempt, luck_first=True), stakes)
    return _first_throw(table, _shortcuts(attempt, count)[answer.option][1], stakes)


def _first_question(table: Table, attempt: Attempt, count: int) -> Question:
    options = list(attempt.extra_options)
    if attempt.fighter and attempt.luck_left and attempt.luck_offered and not attempt.luck_first:
        luck = attempt.fighter.sheet.score("luck")
        if attempt.pool.dice.value + luck > 0:
            options.insert(0, Option("luck", Text("Luck: {dice:+} {dice:die|dice}", dice=luck), "L", rolls=True))
    if count > HANDFUL:
        options += [option for option, _ in _shortcuts(attempt, count).values()]
    return Question(
        topic=attempt.topic,
        title=attempt.title,
        side=side_rolling(table, attempt),
        who=attempt.roller,
        reasons=[*attempt.context, *pool_reasons(attempt.pool)],
        goal=attempt.goal,
        tally=True,
        lowest_hit=LOWEST_HIT,
        options=options,
    )


def _shortcuts(attempt: Attempt, count: int) -> dict[str, tuple[Option, Attempt]]:
    """Two ways to roll a big pool with a handful of real dice."""
    by, traded = -(-count // HANDFUL), -((HANDFUL - count) // 3)
    kept, settled = round(count / by), replace(attempt, luck_first=False, luck_offered=False)
    label = Text("{dice} × {times}", dice=dice_text(kept), times=by)
    fewer = attempt.pool.plus(Text("Set aside"), kept - count)
    found = {"divide": (Option("divide", label, "D", rolls=True), replace(settled, pool=fewer, divided=by))}
    if not attempt.pool.rerolls.value:
        label = Text("{dice} + {fixed} fixed", dice=dice_text(count - 3 * traded), fixed=traded)
        fewer = attempt.pool.plus(Text("Set aside"), -3 * traded)
        found["trade"] = (Option("trade", label, "T", True), replace(settled, pool=fewer, traded=traded, lucky=False))
    return found


def _rerolled(table: Table, attempt: Attempt, first: Answer, story: list[Text], stakes: Stakes) -> Rolled:
    rolled, left = Rolled.showing(first.faces), attempt.pool.rerolls.value
    while rolled.hits < len(faces := rolled.faces) and (left or attempt.luck_left):
        misses = [at for at, face in enumerate(faces) if face < LOWEST_HIT]
        asked = partial(_reroll_question, table, attempt, first, rolled, left)
        choice = table.decide("reroll" if left else "keep", asked, misses)
        if choice.option == "keep" or not choice.picks:
            break
        picks = sorted(set(choice.picks))
        if left:
            left -= 1
        else:
            spend_luck(attempt)
        table.foresee(_odds_again, attempt, stakes, faces, picks, left)
        _tell_reroll(table, story, choice.option, len(picks), faces)
        thrown = table.throw([6] * len(picks), partial(_rerolling, table, attempt))
        if thrown.hits is not None:
            story.append(Text("Hits counted at the table"))
            return Rolled(Rolled.showing(_kept(faces, picks)).hits + thrown.hits, thrown.complication)
        shown = list(faces)
        for at, face in zip(picks, thrown.faces, strict=True):
            shown[at] = face
        rolled = Rolled.showing(shown)
    return rolled


def _kept(faces: Sequence[int], picks: Sequence[int]) -> tuple[int, ...]:
    picked = set(picks)
    return tuple([face for at, face in enumerate(faces) if at not in picked])


def _odds_again(attempt: Attempt, stakes: Stakes, faces: Sequence[int], picks: list[int], left: int) -> Outlook | None:
    return _odds_of(attempt, stakes, len(picks), left, _kept(faces, picks))


def _rerolling(table: Table, attempt: Attempt) -> Question:
    side = side_rolling(table, attempt)
    return Question(
        topic="rerolled",
        title=attempt.title,
        side=side,
        who=attempt.roller,
        cause=last_roll_of(attempt.roller),
        tally=True,
        lowest_hit=LOWEST_HIT,
    )


@narrates
def _tell_reroll(table: Table, story: list[Text], how: str, count: int, faces: Sequence[int]) -> None:
    story.append(_REROLLS[how].using(count=count, faces=" ".join(map(str, faces))))


def _odds_of(attempt: Attempt, stakes: Stakes, count: int, rerolls: int, kept: tuple[int, ...] = ()) -> Outlook | None:
    return stakes(likely_counted(attempt, likely(count, rerolls, kept)))


def _reroll_question(table: Table, attempt: Attempt, first: Answer, rolled: Rolled, left: int) -> Question:
    """The players see the dice while the choice is made."""
    subject = attempt.roller
    table.show(
        Event(text=attempt.title, dice=rolled.dice, result=rolled.result, subject=subject, public_from="figures")
    )
    again = Option("reroll", Text("Reroll"), "R", True) if left else Option("luck", Text("Luck: reroll"), "L", True)
    stock = Text("{left} {left:reroll|rerolls} left", left=left) if left else ""
    luck = Text("{count} luck left", count=attempt.luck_left) if attempt.luck_left else ""
    return Question(
        topic="reroll",
        title=attempt.title,
        side=side_rolling(table, attempt),
        who=attempt.roller,
        cause=last_roll_of(attempt.roller),
        reasons=list(_reasons(attempt, first)),
        shown=rolled.dice,
        result=joined([rolled.result, stock, luck]),
        options=[again, Option("keep", Text("Keep"), "K")],
    )
