"""The odds of a plain roll, of a POW test, and of the wound that a hit leaves."""

from collections.abc import Sequence
from math import isqrt

from paravent.rules.budget.body import FULL, LIGHT, MODERATE, SERIOUS, UNCONSCIOUS, Location
from paravent.rules.budget.fighter import Fighter
from paravent.rules.budget.guard import OPEN
from paravent.rules.budget.losses import Force, impact_on
from paravent.rules.budget.sums import reaching
from paravent.rules.budget.volleys import healths_after
from paravent.rules.core.outlook import SUCCESS, Curve, Outlook, Share
from paravent.rules.core.text import Text

TO_REACH, FALLS = Text("Number to reach"), Text("Goes down##budget")
AS_PROPOSED = Text("Losses as proposed, before any bleeding.")
_COLUMNS = 13
_LEVELS = (
    ("scratched", Text("Scratch##budget odds"), LIGHT + 1, FULL),
    ("light", Text("Light##wound odds"), MODERATE + 1, LIGHT),
    ("moderate", Text("Moderate##budget odds"), SERIOUS + 1, MODERATE),
    ("serious", Text("Serious##wound odds"), UNCONSCIOUS + 1, SERIOUS),
    ("unconscious", Text("Out cold##budget odds"), 1, UNCONSCIOUS),
    ("dead", Text("Dead##budget odds"), 0, 0),
)


def no_odds() -> None:
    """After a choice that closes a matter, so that it does not show the odds of the next."""


def held_back(id: str, label: Text) -> Outlook:
    return Outlook((Share(id, label, 0.0),), Text("By holding back."))


def targets_around(dice: int, bonus: int, here: int, factor: int = 1) -> list[int]:
    """Numbers to reach, from the nearly certain to the nearly impossible."""
    stride, middle = factor * max(1, isqrt(4 * dice // 5)), bonus + factor * 7 * dice // 2
    steps = (middle + stride * (column - _COLUMNS // 2) for column in range(_COLUMNS))
    return sorted({here, *(step for step in steps if factor * dice <= step - bonus <= 6 * factor * dice + 1)})


def roll_odds(dice: int, bonus: int, target: int, label: Text = SUCCESS) -> Outlook:
    """Without a die, nothing succeeds."""

    def chance(goal: int) -> float:
        return reaching(dice, goal - bonus) if dice else 0.0

    def by_target() -> Curve:
        steps = targets_around(dice, bonus, target)
        return Curve(TO_REACH, list(map(str, steps)), [(label, list(map(chance, steps)))], steps.index(target))

    policy = Text("{mean} on average, for {target} to reach.", mean=3.5 * dice + bonus, target=target)
    return Outlook((Share("success", label, chance(target)),), policy, curve=by_target, details={"target": target})


def power_chance(lead: int, rolled: bool = False) -> float:
    """That the caster ends ahead. Once `rolled`, its own die is in `lead`."""
    # One die less another falls as two dice less 7 do.
    return reaching(1, 8 - lead) if rolled else reaching(2, 8 - lead)


def power_odds(lead: int, rolled: bool) -> Outlook:
    label = Text("The caster wins")

    def by_lead() -> Curve:
        steps = sorted({lead, *range(-6, 8)})
        chances = [power_chance(step, rolled) for step in steps]
        return Curve(Text("Lead of the caster"), list(map(str, steps)), [(label, chances)], steps.index(lead))

    ahead = power_chance(lead, rolled)
    tie = Share("tie", Text("Tie##odds"), power_chance(lead + 1, rolled) - ahead)
    return Outlook((Share("success", label, ahead), tie), Text("A tie goes to the target."), curve=by_lead)


def wound_shares(healths: Sequence[float]) -> list[Share]:
    """Where a hit leaves its victim. The last of `healths` is the health that it has now."""
    *lower, same = healths
    levels = [Share(id, label, sum(lower[low : high + 1])) for id, label, low, high in _LEVELS]
    return [Share("unhurt", Text("No wound##odds"), same), *levels]


def fall_share(healths: Sequence[float]) -> Share:
    return Share("falls", FALLS, sum(healths[: UNCONSCIOUS + 1]) if len(healths) > UNCONSCIOUS + 1 else 0.0)


def wound_odds(victim: Fighter, force: Force, margin: int, location: Location | None) -> Outlook:
    """Of one hit that has landed."""
    healths = healths_after(victim.sheet.health, (), OPEN, impact_on(victim, force, location), [margin])
    shares = (Share("wound", Text("Wound##odds"), sum(healths[:-1])), fall_share(healths))
    return Outlook(shares, AS_PROPOSED, wound_shares(healths))
