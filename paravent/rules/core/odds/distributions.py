"""Chances of whole numbers from 0 up, as tuples indexed by the number."""

from collections.abc import Sequence
from functools import lru_cache
from operator import mul

Chances = Sequence[float]


@lru_cache(maxsize=512)
def binomial(count: int, chance: float) -> tuple[float, ...]:
    """Built outwards from the likeliest number, so that a thousand dice neither overflow nor vanish."""
    if chance <= 0 or chance >= 1:
        return tuple(float(number == (count if chance >= 1 else 0)) for number in range(count + 1))
    ratio, peak = chance / (1 - chance), min(count, int((count + 1) * chance))
    weights = [1.0] * (count + 1)
    for number in range(peak, count):
        weights[number + 1] = weights[number] * ratio * (count - number) / (number + 1)
    for number in range(peak, 0, -1):
        weights[number - 1] = weights[number] / ratio * number / (count - number + 1)
    total = sum(weights)
    return tuple([weight / total for weight in weights])


def added(first: Chances, second: Chances) -> list[float]:
    """Of the sum of two independent numbers."""
    short, long = sorted((first, second), key=len)
    total = [0.0] * (len(first) + len(second) - 1)
    for number, chance in enumerate(short):
        if chance:
            end = number + len(long)
            total[number:end] = [so_far + chance * other for so_far, other in zip(total[number:end], long, strict=True)]
    return total


def mean(chances: Chances) -> float:
    return sum(map(mul, range(len(chances)), chances), 0.0)
