"""The odds of blows, shots and bursts, from the roll to the health that they leave."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from paravent.rules.budget.encounter import Act
from paravent.rules.budget.fighter import Fighter
from paravent.rules.budget.gear import Weapon
from paravent.rules.budget.guard import Guard, guard_of
from paravent.rules.budget.losses import force_of, impact_on
from paravent.rules.budget.odds import AS_PROPOSED, TO_REACH, fall_share, targets_around, wound_shares
from paravent.rules.budget.settings import DODGE_SHOTS
from paravent.rules.budget.targets import attack_bonus, blow_target, is_doubled, shot_target
from paravent.rules.budget.volleys import TooMany, Volley, healths_after, hits
from paravent.rules.core.explained import Explained
from paravent.rules.core.outlook import HIT, Curve, Outlook, Share
from paravent.rules.core.text import Label, Text

MISS = Text("Miss##odds")


class Mark(NamedTuple):
    """What each roll of an attack is up against."""

    target: Explained
    bonus: Explained
    factor: int
    needed: int
    parriable: bool

    def volley(self, act: Act, rolls: int) -> Volley:
        return Volley(dice_a_roll(act), self.needed, rolls, self.factor, self.parriable)


def mark_of(attacker: Fighter, victim: Fighter, weapon: Weapon, act: Act) -> Mark:
    melee = act.kind == "blow"
    target = (blow_target if melee else shot_target)(attacker, victim, weapon, act)
    bonus = attack_bonus(attacker, weapon.precision, act)
    factor = 2 if melee and is_doubled(victim, weapon, act) else 1
    return Mark(target, bonus, factor, target.value - bonus.value, melee or attacker.state.is_on(DODGE_SHOTS))


def dice_a_roll(act: Act) -> int:
    return -(-act.dice // 2) if act.kind == "burst" else act.dice


def bullets_of(attacker: Fighter, weapon: Weapon, act: Act, loaded: int) -> tuple[int, int, int]:
    """How many the act calls for, how many leave the gun, and how many of those can hit."""
    fired = wanted = act.bullets if act.kind == "burst" else weapon.per_pull
    if weapon.counts_bullets and not act.forced:
        fired = min(wanted, loaded)
    return wanted, fired, min(fired, max(0, attacker.score("strength"))) if act.kind == "burst" else fired


def volleys_of(attacker: Fighter, weapon: Weapon, mark: Mark, acts: Sequence[Act], loaded: int) -> list[Volley]:
    volleys = []
    for act in acts:
        _, fired, held = (0, 0, 1) if act.kind == "blow" else bullets_of(attacker, weapon, act, loaded)
        loaded = max(0, loaded - fired)
        volleys.append(mark.volley(act, held))
    return volleys


def attack_odds(
    attacker: Fighter,
    victim: Fighter,
    weapon: Weapon,
    mark: Mark,
    volleys: Sequence[Volley],
    landed: Sequence[int] = (),
) -> Outlook | None:
    """`landed` holds the margins of the bullets that have hit already."""
    guard, impact = guard_of(victim), impact_on(victim, force_of(attacker, victim, weapon))
    try:
        healths = healths_after(victim.sheet.health, volleys, guard, impact, landed)
    except TooMany:
        return _without_wounds(volleys, guard, bool(landed))
    hit, first, goal = min(1.0, sum(healths)), volleys[0], mark.target.value
    shares = [Share("hit", HIT, hit)]
    if (landed or first.rolls > 1) and not volleys[1:]:
        shares.append(Share("each", Text("Each bullet"), first.chance))

    def by_target() -> Curve:
        steps = targets_around(first.dice, mark.bonus.value, goal, mark.factor)
        moved = ([each._replace(needed=step - mark.bonus.value) for each in volleys] for step in steps)
        try:
            found = [healths_after(victim.sheet.health, each, guard, impact, landed) for each in moved]
        except TooMany:
            steps, found = [goal], [healths]
        falls = [fall_share(each) for each in found]
        lines = [(shares[0].label, [sum(each) for each in found]), (falls[0].label, [each.chance for each in falls])]
        return Curve(TO_REACH, list(map(str, steps)), lines, steps.index(goal))

    parried = mark.parriable and guard.parries
    policy = Text("Declared parries count. {policy}", policy=AS_PROPOSED) if parried else AS_PROPOSED
    spread = (Share("miss", MISS, 1 - hit), *wound_shares(healths))
    return Outlook((*shares, fall_share(healths)), policy, spread, curve=by_target, details={"target": goal})


def _without_wounds(volleys: Sequence[Volley], guard: Guard, landed: bool) -> Outlook | None:
    with suppress(TooMany):
        hit = Share("hit", HIT, 1.0 if landed else hits(volleys, guard).any)
        return Outlook((hit,), Text("Too many parries to work out the wounds."))
    return None


def hit_row(id: str, label: Label, victim: Fighter, volleys: Sequence[Volley]) -> Share:
    found = hits(volleys, guard_of(victim))
    if sum(volley.rolls for volley in volleys) > 1 and found.mean >= 0.05:
        label = Text("{label} · ≈ {count} {count:hit|hits}##budget", label=label, count=round(found.mean, 1))
    return Share(id, label, found.any)
