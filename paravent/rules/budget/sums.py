"""The exact chances of a total of six-sided dice."""

from functools import lru_cache
from itertools import accumulate


@lru_cache(maxsize=128)
def _ways(count: int) -> list[int]:
    """From the lowest total up. The derivative of ((1 − x⁶) ÷ (1 − x))ⁿ gives each from three before it."""
    ways, span = [0] * 6 + [1], 5 * count
    for k in range(span // 2):
        following = (count + k) * ways[-1] + (k - 5 - 6 * count) * ways[-6] + (span - k + 6) * ways[-7]
        ways.append(following // (k + 1))
    rising = ways[6:]
    return rising + rising[: (span + 1) // 2][::-1]


@lru_cache(maxsize=128)
def totals(count: int) -> tuple[tuple[int, float], ...]:
    throws = 6**count
    return tuple([(total, ways / throws) for total, ways in enumerate(_ways(count), count)])


@lru_cache(maxsize=128)
def _ways_up_to(count: int) -> list[int]:
    return list(accumulate(_ways(count)))


def reaching(count: int, total: int) -> float:
    """The chance of that total or more."""
    if total > 6 * count:
        return 0.0
    ways = _ways_up_to(count)
    return ways[min(6 * count - total, 5 * count)] / ways[-1]
