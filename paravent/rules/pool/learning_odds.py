"""How long a subject should take."""

from functools import lru_cache

from paravent.rules.core.questions import MOST_DICE
from paravent.rules.pool.likely import likely


@lru_cache(maxsize=512)
def rolls_to_expect(missing: int, dice: int, rerolls: int) -> float | None:
    """On average, to gather that many hits. None without a die to roll."""
    if dice <= 0:
        return None
    idle, *gains = likely(min(dice, MOST_DICE), rerolls).chances
    rolls = [0.0]
    for _ in range(missing):
        rolls.append(
            (1 + sum(chance * left for chance, left in zip(gains, reversed(rolls), strict=False))) / (1 - idle)
        )
    return rolls[-1]
