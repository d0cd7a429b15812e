"""The chances of a D100 and of a handful of dice, and the odds of a test and of an opposed roll."""

from collections.abc import Callable
from functools import lru_cache
from itertools import accumulate
from math import prod

from paravent.rules.core.play.outlook import SUCCESS, Curve, Outlook, Share
from paravent.rules.core.words.formula import Formula
from paravent.rules.core.words.text import Label, Text
from paravent.rules.percentile.model.fighter import Trial
from paravent.rules.percentile.model.levels import (
    DIFFICULTY_NAMES,
    MOST_EXTRA_DICE,
    NEEDS,
    SHORT_NAMES,
    SUCCESSES,
    Level,
    extra_dice_text,
    fumbles_from,
)
from paravent.rules.percentile.rolls.rolled import Roll, Rolled

Ways = tuple[tuple[Level, bool, float], ...]
"""A level, whether the total reached the mishap (a jam, or 00 in a chase), and the chance of both."""


def at_most(total: int, extra: int) -> float:
    """The tens dice share one units die: under `total`, some units have one more tens than the others."""
    total = 0 if total < 0 else 100 if total > 100 else total
    if not extra:
        return total / 100
    tens, units = divmod(total, 10)
    few, more, dice = tens / 10, (tens + 1) / 10, 1 + abs(extra)
    if extra > 0:
        return 1 - (units * (1 - more) ** dice + (10 - units) * (1 - few) ** dice) / 10
    return (units * more**dice + (10 - units) * few**dice) / 10


@lru_cache(maxsize=1024)
def ways_of(score: int, extra: int, needs: Level = Level.REGULAR, mishap: int = 101) -> Ways:
    limits = {1, 95, 99, 100, mishap - 1, *[level.limit(score) for level in SUCCESSES]}
    found: dict[tuple[Level, bool], float] = {}
    below = 0.0
    for total in sorted(limits):
        if 0 < total <= 100:
            way, so_far = (Level.of(total, score, needs), total >= mishap), at_most(total, extra)
            found[way], below = found.get(way, 0) + so_far - below, so_far
    return tuple([(*way, chance) for way, chance in found.items()])


def ways(roll: Roll, mishap: int | None = None) -> Ways:
    if isinstance(roll, Rolled):
        return ((roll.level, roll.total >= (mishap or 101), 1.0),)
    return ways_of(roll.score.value, roll.extra_dice, roll.needs, mishap or 101)


def passing(roll: Roll) -> float:
    needs = roll.trial.needs
    return sum([chance for level, _, chance in ways(roll) if level >= needs])


def fumbling(roll: Roll) -> float:
    return sum([chance for level, _, chance in ways(roll) if level is Level.FUMBLE])


def beating(mine: Ways, theirs: Ways, takes_ties: bool) -> float:
    return sum([one * other for level, _, one in mine for reply, _, other in theirs if level + takes_ties > reply])


@lru_cache(maxsize=512)
def totals(formula: Formula, most: int) -> tuple[tuple[int, float], ...]:
    """Each total with its chance. None is under 0, and `most` stands for itself and all above."""
    lowest = formula.flat + sum([min(sides, 1) for sides in formula.dice])
    if lowest >= most or not most:
        return ((most, 1.0),)
    first, *others = [*map(abs, formula.dice)] or [1]
    counts = [1] * min(first, most - lowest)
    for sides in others:
        running = list(accumulate([*counts, *[0] * (sides - 1)][: most - lowest]))
        counts = [upper - lower for upper, lower in zip(running, [0] * sides + running, strict=False)]
    throws = prod(others, start=first)
    beyond = throws - sum(counts)
    if lowest < 0:
        counts, lowest = [sum(counts[: 1 - lowest]), *counts[1 - lowest :]], 0
    found = [(total, count / throws) for total, count in enumerate(counts, lowest)]
    return (*found, (most, beyond / throws)) if beyond else tuple(found)


Odds = Callable[[Roll], Outlook]
"""What is at stake in a roll: the odds of the whole action, before the roll or once it is known."""
FUMBLE = Level.FUMBLE.label
NOTHING_SPENT = Text("No points are spent.")
_EXTRA_DICE = range(-MOST_EXTRA_DICE, MOST_EXTRA_DICE + 1)


def no_odds(*_: object) -> None:
    """Keeps the odds of one roll from being shown beside another."""


def _with_dice(trial: Trial, count: int) -> Trial:
    return trial.plus("", count - trial.dice.value)


def by_extra_dice(label: Label, roll: Roll, chance: Callable[[Trial], float]) -> Callable[[], Curve] | None:
    """The chart of a roll that has no difficulty."""
    if not isinstance(roll, Trial):
        return None
    return lambda: Curve(
        Text("Penalty and bonus dice"),
        [Text("{number:+}", number=count) for count in _EXTRA_DICE],
        [(label, [chance(_with_dice(roll, count)) for count in _EXTRA_DICE])],
        _EXTRA_DICE.index(roll.extra_dice),
    )


def by_difficulty(trial: Trial) -> Curve:
    """As it stands, then with a die more and a die less."""
    levels, now = list(NEEDS.values()), trial.extra_dice
    lines = [
        (extra_dice_text(count), [passing(_with_dice(trial, count)._replace(needs=level)) for level in levels])
        for count in (now, now + 1, now - 1)
        if count in _EXTRA_DICE
    ]
    return Curve(Text("Difficulty##odds"), list(DIFFICULTY_NAMES.values()), lines, levels.index(trial.needs))


def second_chances(trial: Trial) -> list[Share]:
    """Of success, for somebody ready to spend a whole reserve, or to push."""
    score, success, found = trial.score.value, passing(trial), []
    limit, highest = trial.needs.limit(score), fumbles_from(score, trial.needs) - 1
    for reserve, name, _, left in trial.reserves():
        if left and 0 < limit < highest:
            label = Text("{reserve}, up to {points}", reserve=name, points=min(left, highest - limit))
            found.append(Share(reserve, label, at_most(min(highest, limit + left), trial.extra_dice)))
    if trial.pushable:
        found.append(Share("push", Text("Pushed if it fails"), success * (2 - success - fumbling(trial))))
    return found


def trial_odds(roll: Roll) -> Outlook:
    success = Share("success", SUCCESS, passing(roll))
    if not isinstance(roll, Trial):
        return Outlook((success,))
    levels = [0.0] * len(Level)
    for level, _, chance in ways(roll):
        levels[level or Level.FAILURE] += chance
    rather = second_chances(roll)
    return Outlook(
        (success, Share("critical_failure", FUMBLE, fumbling(roll))),
        Text("No points are spent, and the roll is not pushed.") if roll.pushable else NOTHING_SPENT,
        [Share(level.name.lower(), name, levels[level]) for level, name in SHORT_NAMES.items()],
        rather,
        lambda: by_difficulty(roll),
        {"target": roll.needs.limit(roll.score.value)},
    )


def opposed_odds(first: Roll, second: Roll) -> Outlook:
    """Always for the first, whoever is rolling."""
    ahead, fighter = first.trial.score.value > second.trial.score.value, first.trial.fighter
    label = Text("{name} wins##odds", name=fighter.sheet.name) if fighter else SUCCESS

    def winning(roll: Roll) -> float:
        return beating(ways(roll), ways(second), ahead)

    policy = Text("The higher level wins, then the higher score. No more points are spent.")
    return Outlook((Share("success", label, winning(first)),), policy, curve=by_extra_dice(label, first, winning))
