"""The chances of a D100 and of a handful of dice, in closed form."""

from functools import lru_cache
from itertools import accumulate
from math import prod

from paravent.rules.percentile.formula import Formula
from paravent.rules.percentile.levels import SUCCESSES, Level
from paravent.rules.percentile.rolls import Roll, Rolled

Ways = tuple[tuple[Level, bool, float], ...]
"""A level, whether the total reached the mishap (a jam, or 00 in a chase), and the chance of both."""


def at_most(total: int, extra: int) -> float:
    """The tens dice share one units die: under `total`, some units have one more tens than the others."""
    tens, units = divmod(max(0, min(100, total)), 10)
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
