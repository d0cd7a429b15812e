"""An attack from declaration to wound, and held actions, which can cut in before one."""

from dataclasses import replace
from typing import NamedTuple

from paravent.rules.core.battle_map import gap_between
from paravent.rules.core.commands import rule
from paravent.rules.core.encounter_rules import offer_to_reveal
from paravent.rules.core.entities import Id, Modifier
from paravent.rules.core.errors import Refused
from paravent.rules.core.explained import Explained, Term
from paravent.rules.core.questions import Option, Question
from paravent.rules.core.table import Table
from paravent.rules.core.text import Text
from paravent.rules.pool.action_points import act, can_react, enter, points_text, react, running
from paravent.rules.pool.actions import held_label, initiative_test, weapon_named
from paravent.rules.pool.character import PoolCharacter
from paravent.rules.pool.contests import is_critical, judge_opposed, opposed
from paravent.rules.pool.crowd import WITHIN_REACH, Champion
from paravent.rules.pool.dice import Attempt, Rolled, dice_text, hits_text, pool_reasons, roll
from paravent.rules.pool.fighter import Fighter, Pool, condition_label
from paravent.rules.pool.gear import SWITCH_PENALTY, Weapon, gear_label
from paravent.rules.pool.harm import resist
from paravent.rules.pool.matter import Size
from paravent.rules.pool.modifiers import modified
from paravent.rules.pool.wounds import DAMAGE_NAMES, Damage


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
    _check_blow(attacker, target, blow)
    _interruption(table, attacker, victim)
    if attacker.sheet.is_out:
        table.note(Text("{who} falls before striking", who=attacker.who))
    else:
        strike(table, attacker, victim, blow, paid)


def _check_blow(attacker: Fighter, target: Id | None, blow: Blow) -> None:
    """Refuses before any die is rolled: a refusal later on would throw the dice away."""
    if target in (None, attacker.id):
        raise Refused(Text("Pick somebody else as the target."))
    if not blow.force and (barred := attacker.weapon_pool(blow.weapon).barred):
        raise Refused(barred)
    gap = gap_between(attacker.state, attacker.id, target or 0, blow.distance)
    if gap and blow.weapon.melee and gap.out_of_reach and not blow.force:
        raise Refused(gap.out_of_reach)


def strike(table: Table, attacker: Fighter, victim: Fighter, blow: Blow, paid: Text) -> None:
    assert attacker.place and victim.place
    pool = _attack_pool(attacker, victim, blow)
    if pool.barred and not blow.force:  # Wounded between the declaration and the blow.
        table.note(pool.barred)
        return
    was_secret, table.secret = table.secret, table.secret or attacker.place.hidden or victim.place.hidden
    offer_to_reveal(table, attacker.id)
    title = Text("{attacker} attacks {target}", attacker=attacker.who, target=victim.who)
    if pool.barred:
        table.overrule(pool.barred)
    attacker.place.target, attacker.place.weapon, attacker.place.prepared = victim.id, blow.weapon.name, 0
    reasons = [Text("{blow} · {paid}", blow=blow.text, paid=paid)]
    if gap := gap_between(table, attacker.id, victim.id, blow.distance):
        reasons.append(gap.reason)
        if blow.weapon.melee and gap.out_of_reach:
            table.overrule(gap.out_of_reach)
    attempt = Attempt("attack", title, pool, attacker, tuple(reasons))
    if net := _net_hits(table, attempt, roll(table, attempt), victim, blow):
        violence = Explained(net.terms + blow.bonus.terms)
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


def _net_hits(table: Table, attempt: Attempt, rolled: Rolled, victim: Fighter, blow: Blow) -> Explained | None:
    """None for a miss. An attack with no hit misses by itself, so the target is spared a reaction."""
    if not rolled.hits:
        is_critical(table, attempt, rolled)
        return None
    net = Explained((Term(Text("Hits"), rolled.hits),))
    defence = _defence(table, victim, rolled, blow.defence_modifier)
    if isinstance(defence, Text):
        return net.noting(defence)
    parried = roll(table, defence)
    verdict = judge_opposed(table, attempt, rolled, defence, parried)
    net = net.plus(Text("Defence"), -parried.hits)
    return (net.noting(Text("Tie broken: margin 0")) if verdict.tie else net) if verdict.success else None


def _defence(table: Table, victim: Fighter, attack: Rolled, modifier: int) -> Attempt | Text:
    """The roll that the target chooses to make, or why it makes none."""
    assert victim.place
    if not can_react(victim):
        return Text("No defence: cannot react")
    ways = {"dodge": (Text("Dodge"), Text("{who} dodges"), "D", victim.skill_pool("defence"))}
    if victim.sheet.skill("parry").level:
        parry = victim.pool(victim.sheet.skill("parry").attributes, victim.best_skill("parry", "defence").level)
        ways["parry"] = (Text("Parry##verb"), Text("{who} parries"), "P", parry)
    ways = {id: way for id, way in ways.items() if not way[3].barred}
    if not ways:
        return Text("No defence: cannot react")
    pools = {id: modified(way[3], modifier) for id, way in ways.items()}
    best = max(pools, key=lambda id: pools[id].dice.value * (1 - (2 / 3) ** (1 + pools[id].rerolls.value)))
    options = [
        Option(id, Text("{label}, {dice}", label=label, dice=dice_text(max(pools[id].dice.value, 0))), key, rolls=True)
        for id, (label, _, key, _) in ways.items()
    ]
    if victim.sheet.luck_left:
        options.append(Option("luck", Text("Luck: {dice:+} {dice:die|dice}", dice=victim.sheet.values.luck), "L"))
    reasons = [
        Text("A reaction costs 1 of {points}", points=points_text(victim.place.points)),
        *pool_reasons(pools[best]),
    ]
    if victim.place.held:
        reasons.append(Text("Reacting loses the held action"))
    choice = table.choose(
        Question(
            topic="defend",
            title=Text("{who} faces {hits}", who=victim.who, hits=hits_text(attack.hits)),
            side=victim.place.side,
            reasons=reasons,
            options=[*options, Option("none", Text("No defence"), "Z")],
            default=best if pools[best].dice.value > 0 else "none",
        )
    ).option
    if choice == "none":
        return Text("No defence: declined")
    way = best if choice == "luck" else choice
    attempt = Attempt("defence", ways[way][1].using(who=victim.who), pools[way], victim, (react(table, victim),))
    return replace(attempt, luck_first=choice == "luck")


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
        _check_blow(holder, target, Blow(weapon_named(holder.sheet, place.held.weapon), force=force))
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
