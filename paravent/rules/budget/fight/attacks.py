"""Shots, bursts and blows as they resolve."""

from collections.abc import Callable
from typing import Any, Literal

from paravent.rules.budget.fight import upshots
from paravent.rules.budget.fight.guard import waiting_parries
from paravent.rules.budget.fight.hits import Blow, Hit, strike_each, strike_together
from paravent.rules.budget.fight.losses import Force, force_of
from paravent.rules.budget.fight.odds import Mark, attack_odds, bullets_of, dice_a_roll, mark_of, roll_odds
from paravent.rules.budget.fight.parries import is_parried
from paravent.rules.budget.model.encounter import Act, Dice, Kind, Reach, Stance
from paravent.rules.budget.model.fighter import Fighter
from paravent.rules.budget.model.gear import NEGATIVE, Scope, Weapon
from paravent.rules.budget.rolls.dice import goal_text, needs, shown, throw, with_dice
from paravent.rules.budget.rolls.targets import armed_targets, ranged_target, stance_between, too_near
from paravent.rules.core.kit.blows import spares, take_spares
from paravent.rules.core.play.questions import Question
from paravent.rules.core.play.steady import narrates, steady
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.disclosure import asked_of
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.items import Modifier
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.explained import Explained, explained
from paravent.rules.core.words.text import Label, Text, joined, lowered


def verdict(margin: int) -> Text:
    return Text("Hit##budget") if margin >= 0 else Text("Miss##budget")


def told(result: Text, total: Explained, target: int, roller: Fighter) -> Text:
    """With the figures where players may have them, so that a forum post can be checked."""
    if not roller.is_open:
        return result
    return Text("{result}, {total} vs {target}", result=result, total=total.value, target=target)


def margin_text(margin: int) -> Text:
    return Text("{label} {value:+}", label=Text("Margin##budget"), value=margin)


def attack_reasons(attacker: Fighter, victim: Fighter, weapon: Weapon, act: Act) -> list[Text]:
    return _reasons(mark_of(attacker, victim, weapon, act), act)


def _reasons(mark: Mark, act: Act) -> list[Text]:
    return needs(dice_a_roll(act), mark.target, mark.bonus, mark.factor > 1)


def attack_title(attacker: Fighter, victim: Fighter, act: Act) -> Text:
    titles = {
        "blow": Text("{who} strikes {target}"),
        "shot": Text("{who} shoots at {target}"),
        "burst": Text("{who} fires a burst at {target}"),
    }
    return titles[act.kind].using(who=attacker.who, target=victim.who)


@narrates
def _tell_volley(table: Table, attacker: Fighter, victim: Fighter, weapon: Weapon, act: Act, fired: int) -> None:
    details = joined(["" if attacker.place.is_masked else weapon.label, bullets_text(fired)], ", ")
    line = Text("{label} ({value})", label=attack_title(attacker, victim, act), value=details)
    table.note(line, subject=attacker.id, public_from="alias" if attacker.tells("strength") else None)


def bullets_text(count: int) -> Text:
    return Text("{count} {count:bullet|bullets}", count=count)


def _fire(table: Table, attacker: Fighter, victim: Fighter, weapon: Weapon, act: Act) -> int:
    """Spends the bullets, and gives how many can hit."""
    wanted, fired, held = bullets_of(attacker, weapon, act, attacker.loaded(weapon))
    if fired > 1:
        _tell_volley(table, attacker, victim, weapon, act, fired)
    if weapon.counts_bullets:
        loaded = Fighter.at(table, attacker.id).sheet.in_hand(weapon.name)
        loaded.fired = min(loaded.magazine, loaded.fired + fired)
    else:
        take_spares(table, attacker.id, weapon, fired)
    if fired < wanted:
        short = Text("{weapon}: only {count} {count:bullet|bullets} left", weapon=weapon.label, count=fired)
        table.note(Text("{who}: {what}", who=attacker.who, what=short), subject=attacker.id, public_from="figures")
    if held < fired:
        wide = Text("{who}: {what}", who=attacker.who, what=stray_text(fired - held))
        table.note(wide, subject=attacker.id, public_from=attacker.tells("strength"))
    return held


def stray_text(count: int) -> Text:
    return Text("{count} {count:bullet goes|bullets go} wide, past the shooter’s STR", count=count)


def _figures(attacker: Fighter, victim: Fighter, weapon: Weapon, act: Act) -> tuple[Mark, Force]:
    """What the act leaves open is settled from the board as it now stands."""
    if act.kind == "blow":
        return _blow(
            attacker, victim, weapon, act.modifier, act.reach, act.foes or armed_targets(attacker), act.doubled
        )
    return _shot(
        attacker, victim, weapon, act.modifier, act.kind, act.metres, act.stance or stance_between(attacker, victim)
    )


@steady
def _blow(
    attacker: Fighter,
    victim: Fighter,
    weapon: Weapon,
    modifier: int,
    reach: Reach | None,
    foes: int,
    doubled: bool | None,
) -> tuple[Mark, Force]:
    act = Act(kind="blow", modifier=modifier, reach=reach, foes=foes, doubled=doubled)
    return mark_of(attacker, victim, weapon, act), force_of(attacker, victim, weapon)


@steady
def _shot(
    attacker: Fighter, victim: Fighter, weapon: Weapon, modifier: int, kind: Kind, metres: float, stance: Stance
) -> tuple[Mark, Force]:
    act = Act(kind=kind, modifier=modifier, metres=metres, stance=stance)
    return mark_of(attacker, victim, weapon, act), force_of(attacker, victim, weapon)


def attack(table: Table, attacker: Fighter, victim: Fighter, weapon: Weapon, act: Act) -> None:
    """Every bullet is rolled before any is located."""
    mark, force = _figures(attacker, victim, weapon, act)
    rolls = 1 if act.kind == "blow" else _fire(table, attacker, victim, weapon, act)
    dice, needed = [6] * dice_a_roll(act), mark.needed
    hits: list[Hit] = []

    def question() -> Question:
        rank = Text("bullet {number} of {count}", number=number, count=rolls) if rolls > 1 else ""
        may_be_parried = mark.parriable and waiting_parries(victim)
        return Question(
            topic="attack",
            title=_roll_title(attacker, victim, weapon, act, rank),
            side=asked_of(table, attacker.id),
            who=attacker.id,
            reasons=_reasons(mark, act),
            summed=True,
            goal=goal_text(len(dice), -(-needed // mark.factor)),
            alike=rolls - number + 1 if act.together and not may_be_parried else 1,
        )

    health, on_target = victim.sheet.health, False
    for number in range(1, rolls + 1):
        _foresee(table, attacker, victim, weapon, mark, act, rolls - number + 1, hits)
        faces = table.throw(dice, question).addends
        rolled, bullet = mark.factor * sum(faces), number if rolls > 1 else 0
        _tell_roll(table, attacker, mark, question, faces, bullet)
        on_target = on_target or rolled >= needed
        if rolled >= needed and not (mark.parriable and is_parried(table, victim, attacker.id, rolled)):
            hits.append(Hit(rolled - needed, bullet, (attacker.id, rolls - number)))
    if hits:
        blow = Blow(attacker, Fighter.at(table, victim.id), weapon, force)
        (strike_together if act.together and hits[1:] else strike_each)(table, blow, hits)
    _tell_upshot(table, victim, health, rolls, len(hits), on_target)


@narrates
def _tell_upshot(table: Table, victim: Fighter, health: int, rolls: int, hits: int, on_target: bool) -> None:
    if hits:
        count = Text("{count} {count:hit|hits} out of {rolls}", count=hits, rolls=rolls) if rolls > 1 else ""
        upshots.conclude_health(table, victim.id, health, count)
    elif rolls:
        upshots.conclude(table, upshots.PARRIED if on_target else upshots.MISSED)


def _roll_title(attacker: Fighter, victim: Fighter, weapon: Weapon, act: Act, rank: Label) -> Text:
    details = joined([weapon.label, rank], ", ")
    return Text("{label} ({value})", label=attack_title(attacker, victim, act), value=details)


@narrates
def _foresee(
    table: Table,
    attacker: Fighter,
    victim: Fighter,
    weapon: Weapon,
    mark: Mark,
    act: Act,
    left: int,
    hits: list[Hit],
) -> None:
    table.foresee(attack_odds, attacker, victim, weapon, mark, [mark.volley(act, left)], [hit.margin for hit in hits])


@narrates
def _tell_roll(
    table: Table,
    attacker: Fighter,
    mark: Mark,
    ask: Callable[[], Question],
    faces: list[int],
    bullet: int,
) -> None:
    asked, total = ask(), with_dice(mark.factor * sum(faces), mark.bonus)
    margin = total.value - mark.target.value
    why = [asked.reasons[0], *mark.target.notes] if bullet < 2 else []
    why.append(Text("{label} ({value})", label=total.equation(), value=margin_text(margin)))
    result = told(verdict(margin), total, mark.target.value, attacker)
    table.note(asked.title, *why, dice=shown(faces), result=result, subject=attacker.id, public_from="alias")
    if bullet:
        upshots.call_it(table, Text("Bullet {number}", number=bullet))


def reload(table: Table, id: Id, name: str) -> None:
    fighter = Fighter.at(table, id)
    weapon = fighter.sheet.in_hand(name)
    missing = weapon.magazine - weapon.loaded
    added = min(missing, weapon.spare or 0)
    weapon.spare = weapon.spare and weapon.spare - added
    if weapon.spare is None or spares(fighter.sheet, weapon) is not None:
        added += take_spares(table, id, weapon, missing - added)
    weapon.fired = missing - added
    count = Text("{who}: {what}", who=weapon.label, what=f"{weapon.loaded}/{weapon.magazine}")
    table.note(Text("{who} reloads##budget", who=fighter.who), count, subject=id, public_from="alias")


def quick_roll(
    table: Table,
    dice: Dice,
    precision: Modifier = 0,
    target: int | None = None,
    stance: Stance | None = None,
    distance: float | None = None,
    sight: Literal["laser", "scope", "long_scope"] | None = None,
    laser: bool = False,
    burst: bool = False,
) -> dict[str, Any]:
    """`laser` adds a laser sight to a scope."""
    situated = stance is not None or distance is not None or sight is not None or laser or burst
    if (target is not None) == situated:
        raise Refused(Text("Give either target, or stance with distance, sight and burst."))
    if distance is not None and distance < 0:
        raise Refused(NEGATIVE)
    if useless := too_near(table, sight, distance):
        raise Refused(useless)
    if target is None:
        scope: Scope = "none" if sight is None or sight == "laser" else sight
        goal = ranged_target(table, stance or "still", distance, laser or sight == "laser", scope, burst)
    else:
        goal = explained((Text("Set by hand"), target))
    bonus = Explained().plus(Text("PR##budget"), precision)
    reasons = needs(dice, goal, bonus)
    table.foresee(roll_odds, dice, precision, goal.value)
    faces = throw(table, "attack", Text("Test"), "party", dice, reasons) if dice else []
    total = with_dice(sum(faces), bonus)
    margin = total.value - goal.value
    success = margin >= 0 and dice > 0
    result = verdict(0 if success else -1)
    table.note(Text("Test"), reasons[0], total.equation(), margin_text(margin), dice=shown(faces), result=result)
    upshots.conclude(table, lowered(result))
    return {"success": success, "dice": faces, "total": total.value, "target": goal.value, "margin": margin}
