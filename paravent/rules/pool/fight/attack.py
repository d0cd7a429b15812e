"""An attack from declaration to wound, and held actions, which can cut in before one."""

from typing import NamedTuple

from paravent.rules.core.kit.blows import check_line, damage_effects, no_spares, open_attack, take_spares
from paravent.rules.core.kit.seat import unseen_if_hidden
from paravent.rules.core.play.commands import rule
from paravent.rules.core.play.outlook import Outlook
from paravent.rules.core.play.questions import Option, Question
from paravent.rules.core.play.steady import narrates
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.battle_map import Gap, gap_between
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.items import ON_ROLL, ON_SKILL, Modifier
from paravent.rules.core.state.world import State
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.explained import Explained, Term
from paravent.rules.core.words.text import Text
from paravent.rules.pool.fight.action_points import act
from paravent.rules.pool.fight.actions import held_label, initiative_test, weapon_named
from paravent.rules.pool.fight.attack_odds import attack_odds
from paravent.rules.pool.fight.chase import REACH
from paravent.rules.pool.fight.defence import Threat, choose_defence, driver_defending, usual_defence
from paravent.rules.pool.fight.guard import guard_against
from paravent.rules.pool.fight.harm import resist
from paravent.rules.pool.model.character import PoolCharacter
from paravent.rules.pool.model.crowd import WITHIN_REACH, Champion
from paravent.rules.pool.model.fighter import Fighter, Pool, modified, skill_targets
from paravent.rules.pool.model.gear import SWITCH_PENALTY, Weapon
from paravent.rules.pool.model.matter import Size
from paravent.rules.pool.model.skills import DEFENCES
from paravent.rules.pool.model.supplied import GROUP_DAMAGE
from paravent.rules.pool.model.wounds import DAMAGE_NAMES, ON_RESISTANCE, TRACK_OF, Damage
from paravent.rules.pool.rolls.attempts import Attempt, expected
from paravent.rules.pool.rolls.contests import is_critical, judge_opposed, opposed, tie_chance
from paravent.rules.pool.rolls.dice import roll
from paravent.rules.pool.rolls.likely import Likely


class Blow(NamedTuple):
    weapon: Weapon
    switched: bool = False
    modifier: int = 0
    defence_modifier: int = 0
    force: bool = False
    engaged: int | None = None
    champion: int = 0
    charge: int = 0
    distance: float | None = None
    """Typed in place of the map's."""
    effects: Explained = Explained()
    """On its damage."""

    @property
    def damage(self) -> Damage:
        """Only physical and stun damage switch, each into the other."""
        if not self.switched or self.weapon.damage == "mental":
            return self.weapon.damage
        return "stun" if self.weapon.damage == "physical" else "physical"

    @property
    def bonus(self) -> Explained:
        bonus = Explained((Term(self.weapon.label, self.weapon.bonus),)).plus(Text("Charge"), self.charge)
        bonus = bonus.plus(Text("Switched damage"), -SWITCH_PENALTY * (self.damage != self.weapon.damage))
        return bonus.plus_all(self.effects)

    @property
    def text(self) -> Text:
        line = Text("{weapon} {bonus:+} {damage:lower}", weapon=self.weapon.label, bonus=self.bonus.value)
        return line.using(damage=DAMAGE_NAMES[self.damage])


@rule("pool.attack")
def attack(
    table: Table,
    actor: Id,
    target: Id,
    weapon: str = "",
    modifier: Modifier = 0,
    defence_modifier: Modifier = 0,
    switched: bool = False,
    force: bool = False,
    engaged: Size | None = None,
    champion: Champion = 0,
    charge: bool = False,
    distance: float | None = None,
) -> None:
    attacker, victim = Fighter.enter(table, actor), Fighter.enter(table, target)
    table.title = Text("{attacker} attacks {target}", attacker=attacker.who, target=victim.who)
    arm, momentum = weapon_named(attacker.sheet, weapon), attacker.place.speed // 10 if charge else 0
    blow = Blow(arm, switched, modifier, defence_modifier, force, engaged, champion, momentum, distance)
    _open(table, attacker, victim, blow)
    paid = act(table, actor, blow.weapon.cost, force, "attack")
    _check_blow(attacker, target, blow)
    _interruption(table, attacker, victim)
    if attacker.sheet.is_out:
        table.note(Text("{who} falls before striking", who=attacker.who), subject=actor, upshot=Text("cut short"))
    else:
        strike(table, attacker, victim, blow, paid)


def _open(table: Table, attacker: Fighter, victim: Fighter, blow: Blow) -> None:
    open_attack(table, attacker, blow.weapon, [victim])
    check_line(table, attacker, victim, blow.force, covered=True)
    _offer_skills(table, attacker, victim, blow)


@narrates
def _offer_skills(table: Table, attacker: Fighter, victim: Fighter, blow: Blow) -> None:
    striking = skill_targets(attacker.weapon_skill(blow.weapon).name)
    meeting = (*(ON_SKILL + name for name in DEFENCES), ON_RESISTANCE[TRACK_OF[blow.damage]])
    attacker.offer_ticks(striking)
    victim.offer_ticks(striking, against=True)
    victim.offer_ticks(meeting)
    attacker.offer_ticks((ON_ROLL, *meeting), against=True)


def _check_blow(attacker: Fighter, target: Id | None, blow: Blow) -> None:
    """Refuses before any die is rolled: a refusal later on would throw the dice away."""
    if target in (None, attacker.id):
        raise Refused(Text("Pick somebody else as the target."))
    if not blow.force and (barred := why_not_strike(attacker, blow.weapon)):
        raise Refused(barred)
    gap = _gap(attacker, target or 0, blow)
    if gap and blow.weapon.melee and gap.out_of_reach and not blow.force:
        raise Refused(gap.out_of_reach)


def _gap(attacker: Fighter, target: int, blow: Blow) -> Gap | None:
    """A chase has left the map behind."""
    if (mine := attacker.place.runner) and (theirs := attacker.encounter.combatant(target).runner):
        return _ChaseGap(abs(mine.metres - theirs.metres), REACH)
    return gap_between(attacker.state, attacker.id, target, blow.distance)


class _ChaseGap(Gap):
    @property
    def reason(self) -> Text:
        return Text("Distance: {metres} m in the chase", metres=self.metres)


def why_not_strike(attacker: Fighter, weapon: Weapon) -> Text | None:
    return attacker.weapon_pool(weapon).barred or no_spares(attacker.sheet, weapon)


def strike(table: Table, attacker: Fighter, victim: Fighter, blow: Blow, paid: Text) -> None:
    """Net hits and the weapon's bonus make a violence, which the victim resists."""
    pool = _attack_pool(attacker, victim, blow)
    if pool.barred and not blow.force:  # Wounded between the declaration and the blow.
        table.note(pool.barred)
        return
    attacker.place.target, attacker.place.weapon, attacker.place.prepared = victim.id, blow.weapon.name, 0
    attempt = Attempt(
        "attack", Text("{attacker} attacks {target}", attacker=attacker.who, target=victim.who), pool, attacker
    )
    attempt.times, times = _weight(table, attacker.sheet, victim.sheet, blow)
    with unseen_if_hidden(table, attacker, victim, *filter(None, [driver_defending(victim)])):
        if attacker.bears_effects or victim.bears_effects:
            blow = blow._replace(effects=damage_effects(attacker, blow.weapon, victim))
        _announce(table, attempt, attacker, victim, blow, paid)
        if attacker.sheet.belongings:
            take_spares(table, attacker.id, blow.weapon, 1)
        net = _net_hits(table, attempt, attacker, victim, blow, times)
        violence = net and net.plus_all(blow.bonus)
        _tell_outcome(table, attacker, victim, violence)
        if violence:
            guard = guard_against(victim, blow.damage, attacker, blow.weapon)
            resist(table, victim, violence.value, blow.damage, times=times, guard=guard)


@narrates
def _announce(table: Table, attempt: Attempt, attacker: Fighter, victim: Fighter, blow: Blow, paid: Text) -> None:
    if forced := why_not_strike(attacker, blow.weapon):
        table.overrule(forced)
    attempt.context = (Text("{blow} · {paid}", blow=blow.text, paid=paid),)
    if gap := _gap(attacker, victim.id, blow):
        attempt.context += (gap.reason,)
        if blow.weapon.melee and gap.out_of_reach:
            table.overrule(gap.out_of_reach)


@narrates
def _tell_outcome(table: Table, attacker: Fighter, victim: Fighter, violence: Explained | None) -> None:
    line = Text("{attacker} hits {target}") if violence else Text("{attacker} misses {target}")
    reasons = (
        (violence.equation(Text("Violence {violence}", violence=violence.value)), *violence.notes) if violence else ()
    )
    line, upshot = line.using(attacker=attacker.who, target=victim.who), None if violence else Text("missed")
    table.note(line, *reasons, subject=attacker.id, public_from="alias", upshot=upshot)


def _weight(state: State, attacker: PoolCharacter, victim: PoolCharacter, blow: Blow) -> tuple[int, int]:
    """What multiplies the hits, and what the final damage. Only so many of a group can reach a small target."""
    if not attacker.crowd:
        return 1, attacker.scale
    engaged = 1 if blow.champion else min(attacker.scale, blow.engaged or WITHIN_REACH * victim.scale)
    return (1, engaged) if victim.crowd or state.is_on(GROUP_DAMAGE) else (engaged, 1)


def _attack_pool(attacker: Fighter, victim: Fighter, blow: Blow) -> Pool:
    pool = modified(attacker.weapon_pool(blow.weapon), blow.modifier)
    pool = pool.prepared(attacker.place.prepared).championed(blow.champion).plus_all(victim.exposure())
    pool = pool.plus_all(victim.shelter_from(attacker))
    if victim.bears_effects:
        pool = pool.plus_all(victim.imposes(ON_SKILL + attacker.weapon_skill(blow.weapon).name))
    if blow.weapon.edge and victim.sheet.is_alive and not victim.sheet.is_armed:
        return pool.plus(Text("Target unarmed"), blow.weapon.edge)
    return pool


def _net_hits(
    table: Table, attempt: Attempt, attacker: Fighter, victim: Fighter, blow: Blow, times: int
) -> Explained | None:
    """None for a miss. An attack with no hit misses by itself, so the target is spared a reaction."""
    threat = Threat(attacker, blow.weapon, blow.defence_modifier)

    def odds(mine: Likely, theirs: Likely | None, pool: Pool | None) -> Outlook:
        tie = tie_chance(table, attempt.pool, pool) if pool else 0.0
        guard = guard_against(victim, blow.damage, attacker, blow.weapon)
        return attack_odds(table, guard, blow.bonus.value, times, mine, theirs, tie)

    def against_the_usual_defence(mine: Likely) -> Outlook:
        usual = usual_defence(victim, threat)
        return odds(mine, usual and expected(table, Attempt("", attempt.title, usual)), usual)

    rolled = roll(table, attempt, against_the_usual_defence)
    if not rolled.hits:
        is_critical(table, attempt, rolled)
        return None
    net = Explained((Term(Text("Hits"), rolled.hits),))
    defence = choose_defence(table, victim, rolled, threat)
    if isinstance(defence, Text):
        table.foresee(odds, rolled.likely, None, None)
        return net.noting(defence)
    parried = roll(table, defence, lambda theirs: odds(rolled.likely, theirs, defence.pool))
    verdict = judge_opposed(table, attempt, rolled, defence, parried)
    net = net.plus(Text("Defence"), -parried.hits)
    return (net.noting(Text("Tie broken: margin 0")) if verdict.tie else net) if verdict.success else None


def _interruption(table: Table, attacker: Fighter, victim: Fighter) -> None:
    """A target that holds an action would lose it by reacting, so it may use it first.

    Other holders are not asked at every blow: the GM releases their action before confirming the attack.
    """
    if victim.place.held and _can_release(victim):
        question = Question(
            topic="interrupt",
            title=Text("{who} holds: {what}", who=victim.who, what=held_label(victim.sheet, victim.place.held)),
            side=victim.place.side,
            who=victim.id,
            reasons=[Text("{attacker} attacks {target}", attacker=attacker.who, target=victim.who)],
            options=[Option("wait", Text("Keep holding"), "K"), Option("interrupt", Text("Act first"), "R")],
            default="interrupt" if victim.place.held.weapon else "wait",
        )
        if table.choose(question).option == "interrupt":
            _release(table, victim, attacker.id)


def _can_release(holder: Fighter) -> bool:
    """Since the action was held, the weapon may have left the sheet, run dry, or a wound may forbid it."""
    if not holder.place.held or holder.sheet.is_out:
        return False
    name = holder.place.held.weapon
    return not name or any(each.name == name and not why_not_strike(holder, each) for each in holder.sheet.arsenal)


@rule("pool.release")
def release(
    table: Table,
    actor: Id,
    target: Id | None = None,
    rival: Id | None = None,
    modifier: Modifier = 0,
    switched: bool = False,
    force: bool = False,
) -> None:
    """Against a rival who also holds an action and wants to go first, an opposed initiative test decides."""
    holder = Fighter.enter(table, actor)
    table.title = Text("{who} uses the held action", who=holder.who)
    other = None if rival in (None, actor) else Fighter.enter(table, Id(rival or 0))
    for fighter in (holder, other):
        if fighter and not (fighter.place.held and not fighter.sheet.is_out):
            raise Refused(Text("{who} holds no action.", who=fighter.who))
    if (held := holder.place.held) and held.weapon:
        blow = Blow(weapon_named(holder.sheet, held.weapon), switched, force=force)
        _check_blow(holder, target, blow)
        _open(table, holder, Fighter.enter(table, Id(target or 0)), blow)
    if other and _can_release(other):
        with table.secretly(holder.place.hidden or other.place.hidden):
            race = (initiative_test(each, Text("{who} tries to act first", who=each.who)) for each in (holder, other))
            first = holder if opposed(table, *race).success else other
            table.note(Text("{who} acts first", who=first.who))
        if first is other:
            _release(table, other, actor)
    if not holder.sheet.is_out:
        _release(table, holder, target, modifier=modifier, switched=switched, force=force)


def _release(
    table: Table, holder: Fighter, target: Id | None, *, modifier: int = 0, switched: bool = False, force: bool = False
) -> None:
    held, holder.place.held = holder.place.held, None
    if held is None:
        return
    table.note(Text("{who} uses the held action: {what}", who=holder.who, what=held_label(holder.sheet, held)))
    if held.weapon and target is not None:
        blow = Blow(weapon_named(holder.sheet, held.weapon), switched, modifier, force=force)
        strike(table, holder, Fighter.enter(table, target), blow, Text("Already paid for"))
