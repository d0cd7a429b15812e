"""What stands between a blow and its wound, and the odds of each wound."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import product
from typing import NamedTuple

from paravent.rules.core.kit.blows import armour_chances
from paravent.rules.core.play.outlook import Outlook, Share
from paravent.rules.core.play.steady import steady
from paravent.rules.core.state.items import ON_ARMOUR
from paravent.rules.core.words.explained import Explained, Term
from paravent.rules.core.words.text import Label, Text
from paravent.rules.pool.model.fighter import Fighter, Pool
from paravent.rules.pool.model.gear import Weapon
from paravent.rules.pool.model.numbers import numbers
from paravent.rules.pool.model.skills import BEGINNER
from paravent.rules.pool.model.supplied import HIT_POINTS, ROLLED_STRUCTURES
from paravent.rules.pool.model.wounds import ON_RESISTANCE, TRACK_OF, USUAL_LADDER, Damage, Ladder, Severity
from paravent.rules.pool.rolls.likely import Likely
from paravent.rules.pool.rolls.odds import POLICY

_LEVELS = {
    Severity.LIGHT: Text("Light##wound odds"),
    Severity.MEDIUM: Text("Medium##wound odds"),
    Severity.SERIOUS: Text("Serious##wound odds"),
    Severity.FATAL: Text("Fatal##wound odds"),
}


class Guard(NamedTuple):
    pool: Pool | None = None
    """The resistance roll. A structure has none."""
    fixed: Explained = Explained()
    divisor: int = 1
    immune: bool = False
    tiny: int = 0
    """All its hit points, for what any blow destroys."""
    counts_points: bool = False
    """It has hit points rather than wound levels."""
    ladder: Ladder = USUAL_LADDER
    """The score that each wound takes."""
    armour: int | None = None
    """How much effects can take off its armour, negative when they take more. None when no armour counts."""
    rolled: tuple[tuple[int, float], ...] = ()
    """The chance of each total, for armour that is dice."""

    def with_armour(self, more: Explained) -> "Guard":
        if self.armour is None or not more.terms:
            return self
        stopped = Explained(tuple(Term(label, -value) for label, value in more.terms))
        return self._replace(fixed=self.fixed.plus_all(stopped), armour=self.armour + more.value)

    @property
    def stopped(self) -> Explained:
        """`fixed`, where effects leave no less than no armour."""
        return (
            self.fixed.plus(Text("No armour left to take off"), self.armour)
            if self.armour and self.armour < 0
            else self.fixed
        )


def ladder_of(victim: Fighter) -> Ladder:
    """Where points are lost as they are, no house rule stands between a score and its wound."""
    as_they_are = victim.sheet.body or victim.sheet.crowd or victim.state.is_on(HIT_POINTS)
    return USUAL_LADDER if as_they_are else numbers(victim.state).wounding


@steady
def guard_of(victim: Fighter, damage: Damage, armour: bool = True, skill: str = "") -> Guard:
    body, fixed, pool, track = victim.sheet.body, Explained(), None, TRACK_OF[damage]
    if body and body.is_structure and not victim.state.is_on(ROLLED_STRUCTURES):
        fixed = fixed.plus(Text("Fixed resistance"), -body.bonus.value)
    else:
        pool = victim.resistance(track)
        if body and body.is_structure:
            pool = Pool(victim.constitution_of(body)).plus_all(victim.effects(ON_RESISTANCE[track]))
        if skill and victim.sheet.skill(skill).level > BEGINNER:
            pool = pool._replace(rerolls=victim.skill_pool(skill).rerolls)
    guard = Guard(pool, fixed, counts_points=victim.sheet.crowd is not None, ladder=ladder_of(victim))
    if body:
        tiny = body.total if body.tiny and damage != "mental" else 0
        guard = Guard(pool, fixed, body.divisor, body.ignores(damage), tiny, counts_points=True)
    return _armoured(guard, victim, damage) if armour and damage != "mental" else guard


def _armoured(guard: Guard, victim: Fighter, damage: Damage) -> Guard:
    fixed, worn = guard.fixed, victim.sheet.protection
    if worn:
        fixed = fixed.plus(worn.label, -worn.bonus)
    if body := victim.sheet.body:
        against = body.against_stun if damage == "stun" else body.against_physical
        fixed = fixed.plus(Text("Against this damage"), -against)
    rolled = tuple(armour_chances(victim).items()) if victim.armour_dice() else ()
    guard = guard._replace(fixed=fixed, armour=max(worn.bonus, 0) if worn else 0, rolled=rolled)
    return guard.with_armour(victim.effects(ON_ARMOUR))


def guard_against(victim: Fighter, damage: Damage, attacker: Fighter, weapon: Weapon) -> Guard:
    """With the attacker's effects on armour and on resistance."""
    guard = guard_of(victim, damage)
    if not attacker.bears_effects:
        return guard
    if guard.pool:
        guard = guard._replace(pool=guard.pool.plus_all(attacker.imposes(ON_RESISTANCE[TRACK_OF[damage]])))
    return guard.with_armour(attacker.imposes(ON_ARMOUR, weapon=weapon))


def wound_spread(
    guard: Guard, violences: Mapping[int, float], resistance: Likely, divisor: int, times: int
) -> tuple[Share, ...]:
    """`violences` need not add up to 1: the rest is a miss, and is left out."""
    tail, excess = resistance.at_least(), max(0, -(guard.armour or 0))
    armours = [(guard.fixed.value - max(thrown, excess), odds) for thrown, odds in guard.rolled or [(0, 1.0)]]
    levels = [Severity.LIGHT] if guard.counts_points else list(_LEVELS)
    reached: dict[Severity, float] = defaultdict(float)
    for (violence, landing), (fixed, odds) in product(violences.items(), armours) if not guard.immune else ():
        chance = landing * odds
        for level in levels:
            spare = violence + fixed - divisor * -(-guard.ladder.of(level) // times)
            if violence > 0 and guard.tiny:
                reached[level] += chance
            elif spare >= 0:
                reached[level] += chance * (1 - tail(spare + 1) if guard.pool and violence > 0 else 1)
    bounds = [sum(violences.values()), *(reached[level] for level in levels), 0.0]
    names = [("unharmed", Text("No wound##odds"))]
    if guard.counts_points:
        names.append(("damaged", Text("Damage")))
    else:
        names += [(level.name.lower(), _LEVELS[level]) for level in levels]
    return tuple(Share(id, label, max(0.0, bounds[at] - bounds[at + 1])) for at, (id, label) in enumerate(names))


def resistance_odds(guard: Guard, violence: int, resistance: Likely, divisor: int, times: int) -> Outlook:
    spread = wound_spread(guard, {violence: 1.0}, resistance, divisor, times)
    why: Label = ""
    if not spread[0].chance:
        why = Text("Even {most} {most:hit|hits} would not stop it all.", most=resistance.hits[-1])
    elif not any(each.chance for each in spread[1:]):
        why = Text("It is stopped whatever these dice show.")
    return Outlook((Share("wound", Text("Wound##odds"), 1 - spread[0].chance),), POLICY, spread, why=why)
