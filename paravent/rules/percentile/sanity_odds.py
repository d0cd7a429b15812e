"""What a loss of sanity can do to a mind, and the odds of it."""

from collections import defaultdict
from collections.abc import Iterable
from math import ceil

from paravent.rules.core.distributions import mean
from paravent.rules.core.outlook import SUCCESS, Outlook, Share
from paravent.rules.core.text import Text
from paravent.rules.percentile.character import Investigator, Madness
from paravent.rules.percentile.fighter import Fighter
from paravent.rules.percentile.formula import Formula
from paravent.rules.percentile.levels import Level
from paravent.rules.percentile.likely import passing, totals, ways
from paravent.rules.percentile.odds import by_extra_dice
from paravent.rules.percentile.rolls import Roll

SHOCK = 5
_EFFECTS = {
    "unshaken": Text("No loss##sanity"),
    "shaken": Text("Loss##sanity"),
    "temporary": Text("Temporary madness"),
    "indefinite": Text("Indefinite madness"),
    "permanent": Text("Permanent madness"),
}


def loss_at(level: Level, passed: Formula, failed: Formula) -> Formula:
    return passed if level >= Level.REGULAR else Formula(flat=failed.maximum) if level is Level.FUMBLE else failed


def _thresholds(sheet: Investigator) -> list[tuple[int, Madness]]:
    """The least loss that threatens each madness, the worst first."""
    sanity = sheet.sanity or 0
    found: list[tuple[int, Madness]] = [(sanity, "permanent")]
    found.append((ceil((sanity + sheet.lost_today) / 5) - sheet.lost_today, "indefinite"))
    return [*found, (SHOCK, "temporary")] if sheet.madness == "none" else found


def threatened(sheet: Investigator, points: int) -> Madness:
    """By a loss about to be taken. Temporary madness still takes an Intelligence roll."""
    return next((madness for least, madness in _thresholds(sheet) if points >= least), "none")


def _odds(fighter: Fighter, losses: Iterable[tuple[Formula, float]]) -> Outlook:
    sanity = fighter.sheet.sanity or 0
    chances = [0.0] * (sanity + 1)
    for formula, weight in losses:
        for points, chance in totals(formula, sanity):
            chances[points] += weight * chance
    found, above = dict.fromkeys(_EFFECTS, 0.0), sanity + 1
    for least, effect in (*_thresholds(fighter.sheet), (1, "shaken")):
        least = min(above, max(1, least))
        found[effect], above = sum(chances[least:above]), least
    spared = found["temporary"] * (1 - passing(fighter.trial("intelligence")))
    found.update(unshaken=chances[0], shaken=found["shaken"] + spared, temporary=found["temporary"] - spared)
    spread = [Share(id, label, found[id]) for id, label in _EFFECTS.items()]
    shares = (Share("mad", Text("Madness##odds"), sum(share.chance for share in spread[2:])),)
    policy = Text("{name} loses {points} on average.", name=fighter.sheet.name, points=round(mean(chances), 1))
    return Outlook(shares, policy, spread)


def loss_odds(fighter: Fighter, formula: Formula) -> Outlook | None:
    return _odds(fighter, [(formula, 1.0)]) if formula.dice else None


def sanity_odds(fighter: Fighter, passed: Formula, failed: Formula, roll: Roll) -> Outlook:
    losses: dict[Formula, float] = defaultdict(float)
    for level, _, chance in ways(roll):
        losses[loss_at(level, passed, failed)] += chance
    outlook = _odds(fighter, losses.items())
    shares = (Share("success", SUCCESS, passing(roll)), *outlook.shares)
    return outlook._replace(shares=shares, curve=by_extra_dice(SUCCESS, roll, passing))
