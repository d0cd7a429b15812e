"""Shots, bursts and blows as they resolve, and the parries that meet them."""

from typing import Any, Literal

from paravent.rules.budget.dice import needs, shown, throw, with_dice
from paravent.rules.budget.encounter import Act, Dice, Stance
from paravent.rules.budget.fighter import Fighter
from paravent.rules.budget.gear import Scope, Weapon, gear_label
from paravent.rules.budget.harm import strike
from paravent.rules.budget.settings import DODGE_SHOTS
from paravent.rules.budget.targets import (
    LONG_SCOPE_FROM,
    TOO_NEAR,
    attack_bonus,
    blow_target,
    is_doubled,
    ranged_target,
    shot_target,
)
from paravent.rules.core.disclosure import disclosure_of
from paravent.rules.core.entities import Id, Modifier
from paravent.rules.core.errors import Refused
from paravent.rules.core.events import Disclosure
from paravent.rules.core.explained import Explained, explained
from paravent.rules.core.table import Table
from paravent.rules.core.text import Text, joined

NEGATIVE = Text("A distance or a weight cannot be negative.")


def verdict(margin: int) -> Text:
    return Text("Hit##budget") if margin >= 0 else Text("Miss##budget")


def told(result: Text, total: Explained, target: int, roller: Fighter, other: Fighter | None = None) -> Text:
    """With the figures where players may have them, so that a forum post can be checked."""
    if not roller.is_open or (other is not None and other.has_secrets):
        return result
    return Text("{result}, {total} vs {target}", result=result, total=total.value, target=target)


def margin_text(margin: int) -> Text:
    return Text("{label} {value:+}", label=Text("Margin##budget"), value=margin)


def dice_a_roll(act: Act) -> int:
    return -(-act.dice // 2) if act.kind == "burst" else act.dice


def attack_reasons(attacker: Fighter, victim: Fighter, weapon: Weapon, act: Act) -> list[Text]:
    target = (blow_target if act.kind == "blow" else shot_target)(attacker, victim, weapon, act)
    doubled = act.kind == "blow" and is_doubled(victim, weapon, act)
    return needs(dice_a_roll(act), target, attack_bonus(attacker, weapon.precision, act), doubled)


def attack_title(attacker: Fighter, victim: Fighter, act: Act) -> Text:
    titles = {
        "blow": Text("{who} strikes {target}"),
        "shot": Text("{who} shoots at {target}"),
        "burst": Text("{who} fires a burst at {target}"),
    }
    return titles[act.kind].using(who=attacker.who, target=victim.who)


def _fire(table: Table, attacker: Fighter, weapon: Weapon, act: Act) -> int:
    """Spends the bullets, and gives how many can hit."""
    fired = wanted = act.bullets if act.kind == "burst" else weapon.per_pull
    if weapon.counts_bullets:
        fired = wanted if act.forced else min(wanted, weapon.loaded)
        loaded = Fighter.at(table, attacker.id).sheet.in_hand(weapon.name)
        loaded.fired = min(loaded.magazine, loaded.fired + fired)
    if fired < wanted:
        short = Text("{weapon}: only {count} {count:bullet|bullets} left", weapon=gear_label(weapon), count=fired)
        table.note(Text("{who}: {what}", who=attacker.who, what=short), subject=attacker.id, public_from="figures")
    held = min(fired, max(0, attacker.score("strength"))) if act.kind == "burst" else fired
    if held < fired:
        wide = Text("{who}: {what}", who=attacker.who, what=stray_text(fired - held))
        table.note(wide, subject=attacker.id, public_from="figures")
    return held


def stray_text(count: int) -> Text:
    return Text("{count} {count:bullet goes|bullets go} wide, past the shooter’s STR", count=count)


def attack(table: Table, attacker: Fighter, victim: Fighter, weapon: Weapon, act: Act) -> None:
    """Every bullet is rolled before any is located."""
    melee = act.kind == "blow"
    target = (blow_target if melee else shot_target)(attacker, victim, weapon, act)
    bonus, reasons = attack_bonus(attacker, weapon.precision, act), attack_reasons(attacker, victim, weapon, act)
    factor = 2 if melee and is_doubled(victim, weapon, act) else 1
    rolls, margins = 1 if melee else _fire(table, attacker, weapon, act), []
    # A weapon's name could say who is behind an alias.
    known: Disclosure = "alias" if disclosure_of(table, attacker.id) == "alias" else "word"
    for number in range(1, rolls + 1):
        title = attack_title(attacker, victim, act)
        details = [gear_label(weapon) if known == "word" else "", f"{number}/{rolls}" if rolls > 1 else ""]
        title = Text("{label} ({value})", label=title, value=joined(details, ", ")) if any(details) else title
        faces = throw(table, "attack", title, table.side_of(attacker.id), dice_a_roll(act), reasons)
        total = with_dice(factor * sum(faces), bonus)
        margin = total.value - target.value
        why = [reasons[0], *target.notes] if number == 1 else []
        why.append(Text("{label} ({value})", label=total.equation(), value=margin_text(margin)))
        result = told(verdict(margin), total, target.value, attacker, victim)
        table.note(title, *why, dice=shown(faces), result=result, subject=attacker.id, public_from=known)
        if margin >= 0 and not is_parried(table, victim.id, factor * sum(faces), melee):
            margins.append(margin)
    for margin in margins:
        strike(table, attacker, victim.id, weapon, margin)
        if not Fighter.seen(table, victim.id).sheet.health:
            break


def is_parried(table: Table, id: Id, attack_dice: int, melee: bool) -> bool:
    """Each declared parry meets one hit. One that could not win is kept for the next."""
    defender = Fighter.seen(table, id)
    if not (melee or table.is_on(DODGE_SHOTS)) or defender.is_inert:
        return False
    penalties = Explained(tuple(term for term in defender.modifiers.terms if term.value < 0))
    left = defender.total - defender.spent
    for position, act in enumerate(defender.plan):
        count = act.dice if act.forced else min(act.dice, left)
        bonus = penalties.plus(Text("Circumstances"), min(0, act.modifier))
        if act.kind != "parry" or act.done or count <= 0 or 6 * count + bonus.value <= attack_dice:
            continue
        Fighter.at(table, id).plan[position].done = True
        title = Text("{who} parries or dodges", who=defender.who)
        beat = Text("Must beat the attacker’s dice: {value}", value=attack_dice)
        faces = throw(table, "parry", title, table.side_of(id), count, [beat])
        total = with_dice(sum(faces), bonus)
        result = Text("Avoided##budget") if total.value > attack_dice else Text("Not avoided")
        table.note(title, beat, total.equation(), dice=shown(faces), result=result, subject=id, public_from="alias")
        return total.value > attack_dice
    return False


def reload(table: Table, id: Id, name: str) -> None:
    fighter = Fighter.at(table, id)
    weapon = fighter.sheet.in_hand(name)
    missing = weapon.magazine - weapon.loaded
    added = missing if weapon.spare is None else min(missing, weapon.spare)
    weapon.fired = missing - added
    weapon.spare = None if weapon.spare is None else weapon.spare - added
    count = Text("{who}: {what}", who=gear_label(weapon), what=f"{weapon.loaded}/{weapon.magazine}")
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
    if sight == "long_scope" and distance is not None and distance < LONG_SCOPE_FROM:
        raise Refused(TOO_NEAR)
    if target is None:
        scope: Scope = "none" if sight is None or sight == "laser" else sight
        goal = ranged_target(table, stance or "still", distance, laser or sight == "laser", scope, burst)
    else:
        goal = explained((Text("Set by hand"), target))
    bonus = Explained().plus(Text("PR##budget"), precision)
    reasons = needs(dice, goal, bonus)
    faces = throw(table, "attack", Text("Test"), "party", dice, reasons) if dice else []
    total = with_dice(sum(faces), bonus)
    margin = total.value - goal.value
    success = margin >= 0 and dice > 0
    result = verdict(0 if success else -1)
    table.note(Text("Test"), reasons[0], total.equation(), margin_text(margin), dice=shown(faces), result=result)
    return {"success": success, "dice": faces, "total": total.value, "target": goal.value, "margin": margin}
