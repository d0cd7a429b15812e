"""Judging rolls: against a threshold, over several rolls, or against somebody else."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from paravent.rules.core.explained import explained
from paravent.rules.core.questions import Option, Question
from paravent.rules.core.table import Table
from paravent.rules.core.text import Text
from paravent.rules.pool.action_points import FALL, lose
from paravent.rules.pool.dice import GIVE_UP, Attempt, GaveUp, Rolled, roll, side_rolling, spend_luck
from paravent.rules.pool.fighter import Pool

MOST_ROLLS = 100


class Verdict(NamedTuple):
    success: bool
    margin: int
    hits: int
    complication: bool = False
    critical: bool = False
    tie: bool = False
    why: tuple[Text, ...] = ()


def is_critical(table: Table, attempt: Attempt, rolled: Rolled) -> bool:
    """For a roll that fell under its floor: a complication makes it critical, unless luck steps in."""
    if not rolled.complication:
        return False
    if attempt.luck_left:
        side = side_rolling(table, attempt)
        choice = table.choose(
            Question(
                topic="critical",
                title=Text("Critical failure for {who}", who=attempt.who),
                side=side,
                reasons=[Text("A luck point makes it a plain failure ({luck} left)", luck=attempt.luck_left)],
                shown=rolled.dice,
                options=[Option("luck", Text("Spend luck"), "L"), Option("accept", Text("Accept"), "K")],
                default="luck" if side == "party" else "accept",
            )
        )
        if choice.option == "luck":
            spend_luck(attempt)
            table.note(Text("{who} spends luck: the failure is not critical", who=attempt.who))
            return False
    lost = lose(attempt.fighter, FALL) if attempt.fighter else []
    table.note(Text("Critical failure for {who}", who=attempt.who), *lost)
    return True


def against_threshold(
    table: Table, team: Sequence[Attempt], threshold: int, floor: int | None = None, limit: int | None = 1
) -> Verdict:
    """The team's hits add up, roll after roll, to the threshold. A roll under the floor ruins the whole action."""
    floor = threshold if floor is None else floor
    total, complication, extended = 0, False, limit != 1
    for number in range(1, (limit or MOST_ROLLS) + 1):
        progress = Text("Roll {number}: {total} of {threshold} so far", number=number, total=total, threshold=threshold)
        try:
            rolls = [roll(table, _continued(attempt, progress, number) if extended else attempt) for attempt in team]
        except GaveUp:
            return Verdict(False, total - threshold, total, complication, why=(Text("Given up"),))
        hits = sum(rolled.hits for rolled in rolls)
        total += hits
        complication = complication or any(rolled.complication for rolled in rolls)
        if hits < floor or all(rolled.no_dice for rolled in rolls):
            criticals = [is_critical(table, attempt, rolled) for attempt, rolled in zip(team, rolls, strict=True)]
            why = (Text("Under the floor of {floor}", floor=floor),) if hits < floor != threshold else ()
            return Verdict(False, total - threshold, total, complication, any(criticals), why=why)
        if total >= threshold:
            took = (Text("After {count} {count:roll|rolls}", count=number),) if extended else ()
            return Verdict(True, total - threshold, total, complication, why=took)
    why = (Text("Limit of {count} rolls reached", count=limit or MOST_ROLLS),) if extended else ()
    return Verdict(False, total - threshold, total, complication, why=why)


def _continued(attempt: Attempt, progress: Text, number: int) -> Attempt:
    return replace(attempt, context=(*attempt.context, progress), extra_options=(GIVE_UP,) if number > 1 else ())


def judge_opposed(table: Table, first: Attempt, mine: Rolled, second: Attempt, theirs: Rolled) -> Verdict:
    """From the first side's point of view. Each side's threshold is the other's hits."""
    margin = mine.hits - theirs.hits
    if margin == 0 and (mine.no_dice or theirs.no_dice):
        return Verdict(not mine.no_dice, 0, mine.hits, mine.complication)
    if margin == 0:
        return Verdict(_wins_tie(table, first, second), 0, mine.hits, mine.complication, tie=True)
    critical = is_critical(table, *((first, mine) if margin < 0 else (second, theirs)))
    return Verdict(margin > 0, margin, mine.hits, mine.complication, critical and margin < 0)


def opposed(table: Table, first: Attempt, second: Attempt) -> Verdict:
    mine = roll(table, first)
    return judge_opposed(table, first, mine, second, roll(table, second))


def _wins_tie(table: Table, first: Attempt, second: Attempt) -> bool:
    """Both roll their bare attributes until one leads. With no dice on either side, nothing moves: the second wins."""
    mine = theirs = 0
    while mine == theirs and max(first.pool.base, second.pool.base) > 0:
        mine, theirs = (roll(table, _bare(attempt)).hits for attempt in (first, second))
    return mine > theirs


def _bare(attempt: Attempt) -> Attempt:
    pool = Pool(explained((Text("Attributes alone"), attempt.pool.base)))
    return Attempt("tie", Text("{who} rolls to break the tie", who=attempt.who), pool, attempt.fighter, lucky=False)
