"""How long a subject should take, and what its next level would add."""

from functools import lru_cache

from paravent.rules.core.outlook import percent
from paravent.rules.core.questions import MOST_DICE
from paravent.rules.core.text import Text
from paravent.rules.pool.attributes import Pair, pair_text
from paravent.rules.pool.fighter import Fighter
from paravent.rules.pool.levels import Subject
from paravent.rules.pool.likely import likely

_THRESHOLD = 3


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


def next_level_gain(fighter: Fighter, subject: Subject) -> Text:
    """An attribute is shown beside Willpower, and Willpower beside Logic."""
    if subject.attribute:
        pair: Pair = (subject.attribute, "logic" if subject.attribute == "willpower" else "willpower")
        pools = (now := fighter.pool(pair)), now.plus("", 1)
    else:
        pair = fighter.sheet.skill(subject.skill).attributes
        pools = fighter.pool(pair, subject.level), fighter.pool(pair, subject.level + 1)
    before, after = (
        percent(likely(min(pool.dice.value, MOST_DICE), pool.rerolls.value).at_least()(_THRESHOLD)) for pool in pools
    )
    told = Text("With the next level, {pair} at threshold {threshold}: {before} → {after}")
    return told.using(pair=pair_text(pair), threshold=_THRESHOLD, before=before, after=after)
