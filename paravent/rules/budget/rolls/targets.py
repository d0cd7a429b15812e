"""The number to reach, at range and in melee."""

from paravent.rules.budget.model.encounter import Act, Reach, Stance
from paravent.rules.budget.model.fighter import Fighter
from paravent.rules.budget.model.gear import Scope, Weapon
from paravent.rules.budget.model.numbers import (
    BARE_FISTS,
    BURST_CHANGE,
    FARTHER,
    FURTHER_TARGET,
    INERT_TARGET,
    LASER_CHANGE,
    LONG_SCOPE_FROM,
    MELEE_TARGET,
    NEARER,
    REACHES,
    SCOPE_DIVISOR,
    SCOPES,
    STANCES,
    TWO_TARGETS,
    term_of,
)
from paravent.rules.budget.model.schools import metres
from paravent.rules.budget.model.settings import FREE_BURST, Settings, settings
from paravent.rules.budget.rolls.dice import negated
from paravent.rules.core.campaign.common_forms import character_choices, combatant_choices
from paravent.rules.core.kit.blows import defence_effects
from paravent.rules.core.play.forms import Choice, Field, choices
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.items import ON_ATTACK
from paravent.rules.core.state.world import State
from paravent.rules.core.words.explained import Explained, explained
from paravent.rules.core.words.text import Label, Text

WALK = 6
_NO_BAND = Text("At {distance}, the distance changes nothing.")
REACH_NAMES: dict[Reach, Label] = {
    "longer": REACHES["longer"].label,
    "same": Text("Similar weapon"),
    "shorter": REACHES["shorter"].label,
}


def too_near(state: State, scope: str | None, distance: float | None) -> Text | None:
    if scope == "long_scope" and distance is not None and distance < (least := LONG_SCOPE_FROM.of(state)):
        return Text("The long-range scope cannot be used under {distance}.", distance=metres(least))
    return None


def distance_band(state: State, distance: float) -> int:
    nearer = (step for step in NEARER if distance < step.metres.of(state))
    farther = (step for step in reversed(FARTHER) if distance > step.metres.of(state))
    step = next(nearer, None) or next(farther, None)
    return step.change.of(state) if step else 0


def ranged_target(
    state: State, stance: Stance, distance: float | None, laser: bool, scope: Scope, burst: bool
) -> Explained:
    target = explained(term_of(state, STANCES[stance]))
    if useless := too_near(state, scope, distance):
        target, scope = target.noting(useless), "none"
    if distance is not None:
        band = distance_band(state, distance)
        band = -(-band // SCOPE_DIVISOR.of(state)) if band > 0 and scope != "none" else band
        label = Text("Distance ({distance})", distance=metres(distance))
        target = target.plus(label, band) if band else target.noting(_NO_BAND.using(distance=metres(distance)))
    is_harder = burst and not state.is_on(FREE_BURST)
    for setting in (LASER_CHANGE if laser else None, SCOPES.get(scope), BURST_CHANGE if is_harder else None):
        target = target.plus(*term_of(state, setting)) if setting else target
    return target


def stance_between(shooter: Fighter, victim: Fighter) -> Stance:
    moved, theirs = shooter.moved, victim.moved
    moved = theirs if theirs > moved and not victim.is_inert else moved
    if moved > WALK:
        return "running"
    is_hidden = victim.has("cover") or victim.is_sheltered_from(shooter)
    return "hidden" if is_hidden else "walking" if moved else "still"


def shot_target(shooter: Fighter, victim: Fighter, weapon: Weapon, act: Act) -> Explained:
    stance = act.stance or stance_between(shooter, victim)
    target = ranged_target(shooter.state, stance, act.metres, weapon.laser, weapon.scope, act.kind == "burst")
    return target.plus_all(_protection(shooter, victim, weapon))


def _protection(attacker: Fighter, victim: Fighter, weapon: Weapon) -> Explained:
    """What effects add to the number to reach. Like a shield, a defence is no use to the inert."""
    exposure = negated(victim.exposure())
    return exposure if victim.is_inert else exposure.plus_all(defence_effects(attacker, weapon, victim))


def reach_of(theirs: Weapon, mine: Weapon, gaps: Settings) -> Reach:
    if theirs.is_fists or mine.is_fists:
        return "same" if theirs.is_fists and mine.is_fists else "shorter" if theirs.is_fists else "longer"
    for one, other, gap in ((theirs.length, mine.length, gaps.longer), (theirs.weight, mine.weight, gaps.heavier)):
        if min(one, other) > 0 and 100 * max(one, other) >= (100 + gap) * min(one, other):
            return "longer" if one > other else "shorter"
    return "same"


def armed_targets(attacker: Fighter) -> int:
    """A lone target counts as one, armed or not."""
    if len(attacker.plan) < 2:
        return 1
    ids = {act.target for act in attacker.plan if act.kind == "blow" and act.target is not None}
    if len(ids) < 2:
        return 1
    victims = (Fighter.seen(attacker.state, id) for id in ids if attacker.state.sound(id))
    return sum(not victim.is_inert and not victim.weapon.is_fists for victim in victims)


def blow_target(attacker: Fighter, victim: Fighter, weapon: Weapon, act: Act) -> Explained:
    state = attacker.state
    if victim.is_inert:
        target = explained(term_of(state, INERT_TARGET))
    else:
        foes = act.foes or armed_targets(attacker)
        several = (
            Text("{count} armed targets", count=foes),
            TWO_TARGETS.of(state) + FURTHER_TARGET.of(state) * (foes - 2),
        )
        target = explained(several if foes > 1 else term_of(state, MELEE_TARGET))
        if act.reach is None and weapon.is_fists and victim.weapon.melee and not victim.weapon.is_fists:
            target = target.plus(*term_of(state, BARE_FISTS))
        else:
            gaps = settings(state)
            if reach := REACHES.get(act.reach or reach_of(victim.weapon, weapon, gaps)):
                target = target.plus(*term_of(state, reach))
            is_twin = (weapon.length, weapon.weight) == (victim.weapon.length, victim.weapon.weight)
            if act.reach is None and not (is_twin or weapon.is_fists or victim.weapon.is_fists):
                alike = Text("Supplied: weapons differ from +{longer} % in length or +{heavier} % in weight.")
                target = target.noting(alike.using(longer=gaps.longer, heavier=gaps.heavier))
        if shield := victim.sheet.shield:
            target = target.plus(shield.label, shield.bonus)
    target = target.plus_all(_protection(attacker, victim, weapon))
    doubled = is_doubled(victim, weapon, act)
    return target.noting(Text("Nothing to parry with: the dice count double")) if doubled else target


def is_doubled(victim: Fighter, weapon: Weapon, act: Act) -> bool:
    """Bare hands parry bare hands, not a weapon."""
    if act.doubled is not None:
        return act.doubled
    empty_handed = victim.weapon.is_fists and victim.sheet.shield is None
    return victim.is_inert or victim.has("off_guard") or (empty_handed and not weapon.is_fists)


def attack_bonus(attacker: Fighter, weapon: Weapon, modifier: int = 0) -> Explained:
    bonus = Explained().plus(Text("PR##budget"), weapon.precision).plus_all(attacker.modifiers)
    return bonus.plus_all(attacker.effects(ON_ATTACK, weapon=weapon)).plus(Text("Circumstances"), modifier)


AUTOMATIC = Text("Automatic##budget")
AT_ONCE = Field("at_once", Text("Resolve this fighter at once"), "flag", False, advanced=True)
MODIFIER = Field("modifier", Text("Circumstances"), "number", hint="0", half=True, signed=True)
DISTANCE = Field("distance", Text("Distance, m"), "number", hint=Text("As before"), half=True)
STANCE = Field(
    "stance",
    Text("Situation##budget"),
    "choice",
    None,
    choices([(None, AUTOMATIC), *((stance, each.label) for stance, each in STANCES.items())]),
    half=True,
)


def yes_or_no(name: str, label: Text) -> Field:
    offered = choices([(None, AUTOMATIC), (True, Text("Yes##budget")), (False, Text("No##budget"))])
    return Field(name, label, "choice", None, offered, advanced=True, half=True)


def company(state: State, id: Id) -> tuple[Choice, ...]:
    """Those in its fight, or else everybody of this system, the party first."""
    if (fight := state.fight) and fight.find(id):
        return combatant_choices(state, fight.id)
    return character_choices(state, "budget")
