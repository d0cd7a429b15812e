"""What a fighter could do with its dice against one enemy, and which promises the greatest loss."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from paravent.rules.budget.attack_declaring import bullets_ready
from paravent.rules.budget.attack_odds import mark_of, volleys_of
from paravent.rules.budget.body import FULL
from paravent.rules.budget.dice import MOST_SHARES, evenly
from paravent.rules.budget.encounter import Act, Kind, Spell
from paravent.rules.budget.fighter import Fighter
from paravent.rules.budget.gear import Weapon
from paravent.rules.budget.guard import OPEN
from paravent.rules.budget.losses import Force, force_of, impact_on
from paravent.rules.budget.rounds import aim_worth
from paravent.rules.budget.schools import BOLTS
from paravent.rules.budget.settings import AIM_ADDS_UP
from paravent.rules.budget.spell_limits import casting_figures, problems
from paravent.rules.budget.spell_odds import bolt_volley
from paravent.rules.budget.volleys import mean_loss
from paravent.rules.core.entities import Id

_LONGEST_AIM = 10
"""In rounds, where aiming adds up."""


class Course(NamedTuple):
    kind: Kind
    split: tuple[int, ...] = ()
    weapon: str = ""
    metres: float = 0.0
    bullets: int = 0
    level: int = 0
    reloads: bool = False

    def acts(self, target: Id) -> list[Act]:
        kind, split, weapon, metres, bullets, level, reloads = self
        if kind == "aim":
            return [Act(kind=kind, dice=split[0])]
        if kind == "spell":
            spell = Spell(school="damage", level=level, targets=[target])
            return [Act(kind=kind, dice=split[0], metres=metres, spell=spell)]
        acts = [
            Act(kind=kind, dice=dice, target=target, weapon=weapon, metres=metres, bullets=bullets) for dice in split
        ]
        return [Act(kind="reload", dice=1, weapon=weapon), *acts] if reloads else acts


Rated = tuple[float, Course]


def within(distance: float, reach: int) -> float:
    return min(distance, float(reach)) if reach else distance


def _rounds_left(fighter: Fighter, weapon: Weapon) -> tuple[int, bool]:
    """The bullets that it can count on, as far as one round would use them, and whether that takes a reload."""
    plenty = max(weapon.rate, weapon.per_pull * max(1, fighter.dice))
    if not weapon.counts_bullets:
        return plenty, False
    if ready := bullets_ready(fighter, weapon):
        return min(ready, plenty), False
    spare = 0 if any(act.kind == "reload" for act in fighter.plan) else weapon.spare
    return min(weapon.magazine, plenty, plenty if spare is None else spare), True


def circumstances(fighter: Fighter, victim: Fighter, distance: float) -> Hashable:
    """All that `best_course` reads and a fight can change."""
    sheet, place = fighter.sheet, fighter.seat
    guns = tuple([_rounds_left(fighter, weapon) for weapon in sheet.weapons if weapon.magazine])
    begun = (fighter.free, fighter.moved, *(act.kind for act in place.plan)) if place.plan else None
    runs = victim.moved if victim.plan else 0
    state = place.carried, sheet.exhausted_until, sheet.health < FULL
    return fighter.bearing, victim.bearing, distance, state, guns, begun, runs


def best_course(fighter: Fighter, victim: Fighter, distance: float) -> Course | None:
    """It aims when that promises more for each round spent, unless it is hurt: the next hit would spoil its aim."""
    free, each = fighter.free, fighter.dice
    if not free or fighter.is_inert:
        return None

    def best(dice: int) -> Rated:
        return max(_courses(fighter, victim, distance, dice), key=lambda rated: (rated[0], rated[1].reloads))

    worth, course = best(free)
    aimed, rounds = each + aim_worth(fighter, free), max(1.0, free / max(each, 1))
    if aimed > free and rounds < _LONGEST_AIM and worth < FULL and not (worth and fighter.sheet.health < FULL):
        building_up = not worth and fighter.state.is_on(AIM_ADDS_UP)
        if building_up or best(aimed)[0] * rounds > worth * (rounds + 1):
            return Course("aim", (free,))
    return course if worth or course.reloads else None


def _courses(fighter: Fighter, victim: Fighter, distance: float, dice: int) -> Iterator[Rated]:
    declared, seen = {act.kind for act in fighter.plan}, not victim.has("unseen")
    for weapon in fighter.sheet.arsenal:
        if weapon.melee or seen:
            yield from _with_weapon(fighter, victim, weapon, distance, dice, "burst" not in declared)
    for level in range(fighter.sheet.schools.damage + 1 if "spell" not in declared else 0):
        course = Course("spell", (dice,), metres=within(distance, BOLTS[level].range), level=level)
        (act,) = course.acts(victim.id)
        if (spell := act.spell) and not any(problems(fighter, act, spell, [spell])):
            target, bonus = casting_figures(fighter, act, spell)
            volley = bolt_volley(fighter, victim, act, spell, target.value - bonus.value)
            yield mean_loss(volley, OPEN, impact_on(victim, Force(BOLTS[level].power))), course


def _with_weapon(
    fighter: Fighter, victim: Fighter, weapon: Weapon, distance: float, dice: int, may_burst: bool
) -> Iterator[Rated]:
    bullets, reloads = _rounds_left(fighter, weapon)
    if not bullets:
        return
    dice, metres = dice - reloads, 0.0 if weapon.melee else within(distance, weapon.range)
    plain = Course("blow" if weapon.melee else "shot", (), weapon.name, metres, reloads=reloads)
    if not dice:
        yield 0.0, plain
        return
    most = min(dice, MOST_SHARES, -(-bullets // weapon.per_pull))
    counts = sorted({min(most, max(1, dice // share)) for share in range(1, 9)} | {1})
    families = [[plain._replace(split=tuple(evenly(dice, count))) for count in counts]]
    if may_burst and not weapon.melee and (burst := min(weapon.rate, bullets, fighter.score("strength"))) > 0:
        families.append([plain._replace(kind="burst", split=(dice,), bullets=burst)])
    impact = impact_on(victim, force_of(fighter, victim, weapon))
    for courses in families:
        mark = mark_of(fighter, victim, weapon, Act(kind=courses[0].kind, metres=metres, foes=1))
        for course in courses:
            volleys = volleys_of(fighter, weapon, mark, course.acts(victim.id)[reloads:], bullets)
            yield sum(min(FULL, each.rolls * mean_loss(each, OPEN, impact)) for each in volleys), course
