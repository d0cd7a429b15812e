"""An attack from declaration to wound, and held actions, which can cut in before one."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from paravent.rules.core.battle_map import gap_between
from paravent.rules.core.commands import rule
from paravent.rules.core.encounter_rules import offer_to_reveal
from paravent.rules.core.entities import Id, Modifier
from paravent.rules.core.errors import Refused
from paravent.rules.core.explained import Explained, Term
from paravent.rules.core.outlook import Outlook
from paravent.rules.core.questions import Option, Question
from paravent.rules.core.table import Table
from paravent.rules.core.text import Text
from paravent.rules.pool.action_points import act, enter, running
from paravent.rules.pool.actions import held_label, initiative_test, weapon_named
from paravent.rules.pool.attack_odds import attack_odds
from paravent.rules.pool.attempts import Attempt, expected
from paravent.rules.pool.character import PoolCharacter
from paravent.rules.pool.contests import is_critical, judge_opposed, opposed, tie_chance
from paravent.rules.pool.crowd import WITHIN_REACH, Champion
from paravent.rules.pool.defence import choose_defence, usual_defence
from paravent.rules.pool.dice import roll
from paravent.rules.pool.fighter import Fighter, Pool, condition_label
from paravent.rules.pool.gear import SWITCH_PENALTY, Weapon, gear_label
from paravent.rules.pool.harm import resist
from paravent.rules.pool.likely import Likely
from paravent.rules.pool.matter import Size
from paravent.rules.pool.modifiers import modified
from paravent.rules.pool.wounds import DAMAGE_NAMES, Damage

Landing = Callable[[Likely, Likely | None, float], Outlook]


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

    @property
    def damage(self) -> Damage:
        """Only physical and stun damage switch, each into the other."""
        if not self.switched or self.weapon.damage == "mental":
            return self.weapon.damage
        return "stun" if self.weapon.damage == "physical" else "physical"

    @property
    def bonus(self) -> Explained:
        bonus = Explained((Term(gear_label(self.weapon), self.weapon.bonus),)).plus(Text("Charge"), self.charge)
        return bonus.plus(Text("Switched damage"), -SWITCH_PENALTY * (self.damage != self.weapon.damage))

    @property
    def text(self) -> Text:
        line = Text("{weapon} {bonus:+} {damage:lower}", weapon=gear_label(self.weapon), bonus=self.bonus.value)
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
    (attacker, place), (victim, _) = enter(table, actor), enter(table, target)
    table.title = Text("{attacker} attacks {target}", attacker=attacker.who, target=victim.who)
    blow = Blow(weapon_named(attacker.sheet, weapon), switched, modifier, defence_modifier, force, engaged, champion)
    blow = blow._replace(charge=place.speed // 10 if charge else 0, distance=distance)
    paid = act(table, actor, blow.weapon.cost, force, "attack")
    _check_blow(table, attacker, target, blow)
    _interruption(table, attacker, victim)
    if attacker.sheet.is_out:
        table.note(Text("{who} falls before striking", who=attacker.who))
    else:
        strike(table, attacker, victim, blow, paid)


def _check_blow(table: Table, attacker: Fighter, target: Id | None, blow: Blow) -> None:
    """Refuses before any die is rolled: a refusal later on would throw the dice away."""
    if target in (None, attacker.id):
        raise Refused(Text("Pick somebody else as the target."))
    if not blow.force and (barred := armed_pool(table, attacker, blow.weapon).barred):
        raise Refused(barred)
    gap = gap_between(attacker.state, attacker.id, target or 0, blow.distance)
    if gap and blow.weapon.melee and gap.out_of_reach and not blow.force:
        raise Refused(gap.out_of_reach)


def armed_pool(table: Table, fighter: Fighter, weapon: Weapon) -> Pool:
    return table.steady(("weapon", fighter.shape, weapon.name), fighter.weapon_pool, weapon)


def strike(table: Table, attacker: Fighter, victim: Fighter, blow: Blow, paid: Text) -> None:
    assert attacker.place and victim.place
    exposed = victim.place and victim.place.afflictions
    key = ("attack", attacker.shape, victim.id, exposed, attacker.place.prepared, blow.weapon.name, blow[1:])
    pool = table.steady(key, _attack_pool, attacker, victim, blow)
    if pool.barred and not blow.force:  # Wounded between the declaration and the blow.
        table.note(pool.barred)
        return
    was_secret, table.secret = table.secret, table.secret or attacker.place.hidden or victim.place.hidden
    offer_to_reveal(table, attacker.id)
    title = Text("{attacker} attacks {target}", attacker=attacker.who, target=victim.who)
    if pool.barred:
        table.overrule(pool.barred)
    attacker.place.target, attacker.place.weapon, attacker.place.prepared = victim.id, blow.weapon.name, 0
    reasons = [Text("{blow} · {paid}", blow=blow.text, paid=paid)] if table.watched else []
    if gap := gap_between(table, attacker.id, victim.id, blow.distance):
        reasons.append(gap.reason)
        if blow.weapon.melee and gap.out_of_reach:
            table.overrule(gap.out_of_reach)
    attempt, bonus = Attempt("attack", title, pool, attacker, tuple(reasons)), blow.bonus
    landing = partial(attack_odds, table, victim, blow.damage, bonus.value, _weight(attacker.sheet, victim.sheet, blow))
    if net := _net_hits(table, attempt, victim, blow, landing):
        violence = Explained(net.terms + bonus.terms)
        if table.watched:
            hit = Text("{attacker} hits {target}", attacker=attacker.who, target=victim.who)
            total = Text("Violence {violence}", violence=violence.value)
            table.note(hit, violence.equation(total), *net.notes, subject=attacker.id, public_from="alias")
        resist(table, victim, violence.value, blow.damage, times=_weight(attacker.sheet, victim.sheet, blow))
    else:
        miss = Text("{attacker} misses {target}", attacker=attacker.who, target=victim.who)
        table.note(miss, subject=attacker.id, public_from="alias")
    table.secret = was_secret


def _weight(attacker: PoolCharacter, victim: PoolCharacter, blow: Blow) -> int:
    """How many times the blow lands: only so many of a group can reach a small target."""
    if not attacker.crowd:
        return attacker.scale
    return 1 if blow.champion else min(attacker.scale, blow.engaged or WITHIN_REACH * victim.scale)


def _attack_pool(attacker: Fighter, victim: Fighter, blow: Blow) -> Pool:
    assert attacker.place
    pool = modified(attacker.weapon_pool(blow.weapon), blow.modifier).prepared(attacker.place.prepared)
    pool = pool.championed(blow.champion)
    for condition in victim.conditions:
        pool = pool.plus(Text("Target {condition:lower}", condition=condition_label(condition)), condition.exposure)
    return (
        pool
        if victim.sheet.is_armed or not victim.sheet.is_alive
        else pool.plus(Text("Target unarmed"), blow.weapon.edge)
    )


def _net_hits(table: Table, attempt: Attempt, victim: Fighter, blow: Blow, landing: Landing) -> Explained | None:
    """None for a miss. An attack with no hit misses by itself, so the target is spared a reaction."""

    def odds(mine: Likely, theirs: Likely | None, pool: Pool | None) -> Outlook:
        return landing(mine, theirs, tie_chance(table, attempt.pool, pool) if pool else 0.0)

    def against_the_usual_defence(mine: Likely) -> Outlook:
        usual = usual_defence(table, victim, blow.defence_modifier)
        return odds(mine, usual and expected(table, Attempt("", attempt.title, usual)), usual)

    rolled = roll(table, attempt, against_the_usual_defence)
    if not rolled.hits:
        is_critical(table, attempt, rolled)
        return None
    net = Explained((Term(Text("Hits"), rolled.hits),))
    defence = choose_defence(table, victim, rolled, blow.defence_modifier)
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
    assert victim.place
    if victim.place.held and _can_release(victim):
        question = Question(
            topic="interrupt",
            title=Text("{who} holds: {what}", who=victim.who, what=held_label(victim.sheet, victim.place.held)),
            side=victim.place.side,
            reasons=[Text("{attacker} attacks {target}", attacker=attacker.who, target=victim.who)],
            options=[Option("wait", Text("Keep holding"), "K"), Option("interrupt", Text("Act first"), "R")],
            default="interrupt" if victim.place.held.weapon else "wait",
        )
        if table.choose(question).option == "interrupt":
            _release(table, victim, attacker.id)


def _can_release(holder: Fighter) -> bool:
    """Since the action was held, the weapon may have left the sheet, or a wound may forbid it."""
    if not (holder.place and holder.place.held) or holder.sheet.is_out:
        return False
    name = holder.place.held.weapon
    return not name or any(each.name == name and not holder.weapon_pool(each).barred for each in holder.sheet.arsenal)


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
    holder, place = enter(table, actor)
    table.title = Text("{who} uses the held action", who=holder.who)
    other = None if rival in (None, actor) else enter(table, Id(rival or 0))[0]
    for fighter in (holder, other):
        if fighter and not (fighter.place and fighter.place.held and not fighter.sheet.is_out):
            raise Refused(Text("{who} holds no action.", who=fighter.who))
    if place.held and place.held.weapon:
        _check_blow(table, holder, target, Blow(weapon_named(holder.sheet, place.held.weapon), force=force))
        running(table).combatant(target or 0)
    if other and _can_release(other):
        table.secret = any(each.place and each.place.hidden for each in (holder, other))
        race = (initiative_test(each, Text("{who} tries to act first", who=each.who)) for each in (holder, other))
        first = holder if opposed(table, *race).success else other
        table.note(Text("{who} acts first", who=first.who))
        table.secret = False
        if first is other:
            _release(table, other, actor)
    if not holder.sheet.is_out:
        _release(table, holder, target, modifier=modifier, switched=switched, force=force)


def _release(
    table: Table, holder: Fighter, target: Id | None, *, modifier: int = 0, switched: bool = False, force: bool = False
) -> None:
    assert holder.place
    held, holder.place.held = holder.place.held, None
    if held is None:
        return
    table.note(Text("{who} uses the held action: {what}", who=holder.who, what=held_label(holder.sheet, held)))
    if held.weapon and target is not None:
        blow = Blow(weapon_named(holder.sheet, held.weapon), switched, modifier, force=force)
        strike(table, holder, enter(table, target)[0], blow, Text("Already paid for"))
