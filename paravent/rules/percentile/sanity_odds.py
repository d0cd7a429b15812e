"""What a loss of sanity can do to a mind, and the odds of it."""

from collections.abc import Iterable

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


def threatened(sheet: Investigator, points: int) -> Madness:
    """By a loss about to be taken. Temporary madness still takes an Intelligence roll."""
    sanity = sheet.sanity or 0
    if points >= sanity:
        return "permanent"
    if 5 * (sheet.lost_today + points) >= sanity + sheet.lost_today:
        return "indefinite"
    return "temporary" if points >= SHOCK and sheet.madness == "none" else "none"


def _odds(fighter: Fighter, losses: Iterable[tuple[Formula, float]]) -> Outlook:
    found, mean, grasp = dict.fromkeys(_EFFECTS, 0.0), 0.0, passing(fighter.trial("intelligence"))
    for formula, weight in losses:
        for points, chance in totals(formula, fighter.sheet.sanity or 0):
            madness = threatened(fighter.sheet, points) if points else "none"
            mad = 0 if madness == "none" else grasp if madness == "temporary" else 1
            found["shaken" if points else "unshaken"] += weight * chance * (1 - mad)
            if mad:
                found[madness] += weight * chance * mad
            mean += weight * chance * points
    spread = [Share(id, label, found[id]) for id, label in _EFFECTS.items()]
    shares = (Share("mad", Text("Madness##odds"), sum(share.chance for share in spread[2:])),)
    return Outlook(shares, Text("Sanity lost on average: {points}.", points=round(mean, 1)), spread)


def loss_odds(fighter: Fighter, formula: Formula) -> Outlook | None:
    return _odds(fighter, [(formula, 1.0)]) if formula.dice else None


def sanity_odds(fighter: Fighter, passed: Formula, failed: Formula, roll: Roll) -> Outlook:
    outlook = _odds(fighter, [(loss_at(level, passed, failed), chance) for level, _, chance in ways(roll)])
    shares = (Share("success", SUCCESS, passing(roll)), *outlook.shares)
    return outlook._replace(shares=shares, curve=by_extra_dice(SUCCESS, roll, passing))
