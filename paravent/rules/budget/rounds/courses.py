"""What a fighter could do with its dice against one enemy, and which promises the greatest loss."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from paravent.rules.budget.fight.guard import OPEN
from paravent.rules.budget.fight.losses import fixed_force, force_of, impact_on
from paravent.rules.budget.fight.odds import mark_of, volleys_of
from paravent.rules.budget.fight.volleys import mean_loss
from paravent.rules.budget.magic.effects import bolt, bolt_volley, hold_chance
from paravent.rules.budget.magic.limits import casting_figures, problems
from paravent.rules.budget.model.body import FULL
from paravent.rules.budget.model.encounter import Act, Kind, Spell, Stance
from paravent.rules.budget.model.fighter import Fighter
from paravent.rules.budget.model.gear import Weapon
from paravent.rules.budget.model.schools import BOLTS
from paravent.rules.budget.model.settings import AIM_ADDS_UP
from paravent.rules.budget.rolls.dice import MOST_SHARES, evenly
from paravent.rules.budget.rolls.targets import stance_between
from paravent.rules.budget.rounds.attack_declaring import bullets_ready
from paravent.rules.budget.rounds.round_end import aim_worth
from paravent.rules.core.play.steady import steady
from paravent.rules.core.state.entities import Id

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
            spell = Spell(school="damage", level=level, targets=[target], resisted=True)
            return [Act(kind=kind, dice=split[0], metres=metres, spell=spell)]
        acts = [
            Act(kind=kind, dice=dice, target=target, weapon=weapon, metres=metres, bullets=bullets) for dice in split
        ]
        return [Act(kind="reload", dice=1, weapon=weapon), *acts] if reloads else acts


Rated = tuple[float, Course]


def within(distance: float, reach: int) -> float:
    return min(distance, float(reach)) if reach else distance


def _plenty(fighter: Fighter, weapon: Weapon) -> int:
    return max(weapon.rate, weapon.per_pull * max(1, fighter.dice))


def _rounds_left(fighter: Fighter, weapon: Weapon) -> tuple[int, bool]:
    """The bullets that it can count on, as far as one round would use them, and whether that takes a reload."""
    plenty = _plenty(fighter, weapon)
    if ready := bullets_ready(fighter, weapon):
        return min(ready, plenty), False
    spare = 0 if any(act.kind == "reload" for act in fighter.plan) else fighter.spare(weapon)
    return min(weapon.magazine, plenty, plenty if spare is None else spare), True


class Means(NamedTuple):
    """What the round so far leaves a fighter."""

    dice: int
    is_hurt: bool
    declared: frozenset[Kind]
    stance: Stance
    bullets: tuple[tuple[str, tuple[int, bool]], ...]
    """For each gun whose bullets are counted."""


def best_course(fighter: Fighter, victim: Fighter, distance: float) -> Course | None:
    if not (free := fighter.free) or fighter.is_inert:
        return None
    sheet, declared = fighter.sheet, frozenset([act.kind for act in fighter.place.plan])
    bullets = tuple(
        [(gun.name, _rounds_left(fighter, gun)) for gun in sheet.weapons if fighter.loaded(gun) is not None]
    )
    means = Means(free, sheet.health < FULL, declared, stance_between(fighter, victim), bullets)
    return _best_course(fighter, victim, distance, means)


@steady
def _best_course(fighter: Fighter, victim: Fighter, distance: float, means: Means) -> Course | None:
    """It aims when that promises more for each round spent, unless it is hurt: the next hit would spoil its aim."""
    free, each = means.dice, fighter.dice

    def best(dice: int) -> Rated:
        return max(
            _courses(fighter, victim, distance, means._replace(dice=dice)),
            key=lambda rated: (rated[0], rated[1].reloads),
        )

    worth, course = best(free)
    aimed, rounds = each + aim_worth(fighter, free), max(1.0, free / max(each, 1))
    if aimed > free and rounds < _LONGEST_AIM and worth < FULL and not (worth and means.is_hurt):
        building_up = not worth and fighter.state.is_on(AIM_ADDS_UP)
        if building_up or best(aimed)[0] * rounds > worth * (rounds + 1):
            return Course("aim", (free,))
    return course if worth or course.reloads else None


def _courses(fighter: Fighter, victim: Fighter, distance: float, means: Means) -> Iterator[Rated]:
    seen = not victim.has("unseen")
    for weapon in fighter.sheet.arsenal:
        if weapon.melee or seen:
            yield from _with_weapon(fighter, victim, weapon, distance, means)
    for level in range(fighter.sheet.schools.damage + 1 if "spell" not in means.declared else 0):
        course = Course("spell", (means.dice,), metres=within(distance, BOLTS[level].range), level=level)
        act = replace(course.acts(victim.id)[0], stance=means.stance)
        if (spell := act.spell) and not any(problems(fighter, act, spell, [spell])):
            target, bonus = casting_figures(fighter, act, spell)
            volley = bolt_volley(fighter, victim, act, spell, target.value - bonus.value)
            loss = mean_loss(volley, OPEN, impact_on(victim, fixed_force(fighter, victim, bolt(spell))))
            yield loss * hold_chance(fighter, victim, "damage"), course


def _with_weapon(fighter: Fighter, victim: Fighter, weapon: Weapon, distance: float, means: Means) -> Iterator[Rated]:
    bullets, reloads = dict(means.bullets).get(weapon.name, (_plenty(fighter, weapon), False))
    if not bullets:
        return
    dice, metres = means.dice - reloads, 0.0 if weapon.melee else within(distance, weapon.range)
    plain = Course("blow" if weapon.melee else "shot", (), weapon.name, metres, reloads=reloads)
    if not dice:
        yield 0.0, plain
        return
    most = min(dice, MOST_SHARES, -(-bullets // weapon.per_pull))
    counts = sorted({min(most, max(1, dice // share)) for share in range(1, 9)} | {1})
    families = [[plain._replace(split=tuple(evenly(dice, count))) for count in counts]]
    if (
        "burst" not in means.declared
        and not weapon.melee
        and (burst := min(weapon.rate, bullets, fighter.score("strength"))) > 0
    ):
        families.append([plain._replace(kind="burst", split=(dice,), bullets=burst)])
    impact = impact_on(victim, force_of(fighter, victim, weapon))
    for courses in families:
        mark = mark_of(fighter, victim, weapon, Act(kind=courses[0].kind, metres=metres, stance=means.stance, foes=1))
        for course in courses:
            volleys = volleys_of(fighter, weapon, mark, course.acts(victim.id)[reloads:], bullets)
            yield sum(min(FULL, each.rolls * mean_loss(each, OPEN, impact)) for each in volleys), course
