"""Melee: one opposition, whose winner wounds the loser, whoever started it."""

from dataclasses import dataclass, replace
from typing import Literal

from paravent.rules.core.questions import Option, Question
from paravent.rules.core.table import Table
from paravent.rules.core.text import Text, joined
from paravent.rules.step.advantages import Spoils, apply_advantages, spend_degrees, wound_or_advantage
from paravent.rules.step.blows import (
    CALLED,
    PLAIN,
    SURPRISE,
    Tactic,
    facing,
    land,
    roll_damage,
    unseen_if_hidden,
    with_bonuses,
)
from paravent.rules.step.dice import Attempt, Rolled, attempt_of, degrees_text, roll
from paravent.rules.step.fighter import Fighter
from paravent.rules.step.gear import Weapon, gear_label
from paravent.rules.step.ladder import FACES

MeleeTactic = Literal["none", "brutal", "charge", "called", "defensive"]
DEFENSIVE = Tactic(Text("Defensive stance"), 2)
TACTICS: dict[MeleeTactic, Tactic] = {
    "none": PLAIN,
    "brutal": Tactic(Text("Brutal attack"), -2, 2),
    "charge": Tactic(Text("Charge"), -1, 2),
    "called": CALLED,
    "defensive": DEFENSIVE,
}


@dataclass
class Duellist:
    fighter: Fighter
    weapon: Weapon
    tactic: Tactic = PLAIN
    modifier: int = 0
    higher: bool = False
    allies: int | None = None
    """None counts those on the board."""
    surprise: Literal["none", "bonus", "free"] = "none"
    harmless: Text | None = None
    """Why winning would not wound."""
    parries_only: bool = False
    """Winning gives no advantage either."""
    distance: Text | None = None


def melee(table: Table, attacker: Duellist, defender: Duellist, *, opportunity: bool = False) -> None:
    """The attacker's action is already paid for. An opportunity attack costs neither side anything."""
    one, other = attacker.fighter, defender.fighter
    with unseen_if_hidden(table, one, other):
        one.clear("cover")
        one.clear("disengaged")
        if not opportunity or not one.opponents:
            one.place.foe = other.id
        if not other.opponents or other.place.foe not in [each.id for each in other.opponents]:
            other.place.foe = one.id
        one.place.aiming = other.place.aiming = False
        _commit_defender(defender, opportunity)
        for side in (attacker, defender):
            _check_stance(side)
        title = Text("{who} takes a free swing at {target}") if opportunity else Text("{who} attacks {target}##step")
        first = roll(table, _attempt(table, attacker, defender, title.using(target=other.who)))
        if other.is_out:
            _strike_helpless(table, attacker, defender, first, opportunity)
            return
        reply = _attempt(table, defender, attacker, Text("{who} fights back against {target}", target=one.who))
        reply = replace(reply, needed=first.result + 1).noting(Text("To beat: {value}", value=first.result))
        _judge(table, (attacker, first), (defender, roll(table, reply)), opportunity)


def _commit_defender(defender: Duellist, opportunity: bool) -> None:
    fighter = defender.fighter
    if opportunity:
        defender.harmless, defender.parries_only = Text("Opportunity attack: can only parry"), True
        defender.tactic = PLAIN
    elif not fighter.no_major:
        fighter.place.major = "melee"
    elif fighter.place.major != "melee":
        defender.harmless, defender.tactic = Text("No major action left: cannot wound"), PLAIN
    elif fighter.place.has_wounded:
        defender.harmless, defender.tactic = Text("Has already wounded somebody this round"), PLAIN


def _check_stance(side: Duellist) -> None:
    fighter = side.fighter
    if fighter.condition("defensive"):
        side.tactic = DEFENSIVE
    elif side.tactic is DEFENSIVE:
        fighter.give("defensive", 1)
    if fighter.condition("stunned"):
        side.harmless, side.parries_only = Text("Stunned: cannot wound"), True
    elif side.tactic is DEFENSIVE:
        side.harmless = Text("Defensive stance: no damage")


def _attempt(table: Table, side: Duellist, other: Duellist, title: Text) -> Attempt:
    me, foe, weapon = side.fighter, other.fighter, side.weapon
    allies = side.allies
    if allies is None:
        allies = sum(each.side == me.place.side and each.id != me.id for each in foe.opponents)
    reach = 0 if weapon.reach <= other.weapon.reach else 1 if other.weapon.reach else 2
    higher = side.higher or bool(foe.condition("prone") and not me.condition("prone"))
    attempt = (
        attempt_of(table, me.sheet, weapon.attribute, weapon.talent, title)
        .with_edge(side.modifier)
        .plus(side.tactic.label, side.tactic.test)
        .plus(Text("Allies##step"), allies)
        .plus(Text("Longer reach"), reach)
        .plus(Text("Higher position"), int(higher))
        .plus(Text("Surprise"), SURPRISE * (side.surprise == "bonus"))
    )
    armed = joined([gear_label(weapon), weapon.damage.upper()], " ")
    return facing(attempt, foe).noting(joined([armed, side.harmless or "", side.distance or ""]))


def _spoils(side: Duellist) -> Spoils:
    return Spoils(0 if side.harmless else FACES[side.weapon.damage], side.tactic.pierces)


def _strike_helpless(table: Table, attacker: Duellist, victim: Duellist, rolled: Rolled, free: bool) -> None:
    """Somebody out of the fight rolls nothing, and counts as a critical failure."""
    _judge(table, (attacker, rolled), (victim, Rolled(1, True, False, ())), free)


def _judge(table: Table, first: tuple[Duellist, Rolled], second: tuple[Duellist, Rolled], free: bool) -> None:
    (winner, best), (loser, worst) = sorted((first, second), key=lambda pair: pair[1].standing, reverse=True)
    one, other = winner.fighter, loser.fighter
    scores = Text("{result} against {difficulty}##step", result=best.result, difficulty=worst.result)
    if best.critical:
        line = Text("{who} and {other} both fumble: nothing happens", who=one.who, other=other.who)
        table.note(line, subject=one.id, public_from="alias")
    elif best.standing == worst.standing:
        _tie(table, winner, loser, scores, free)
    else:
        degrees = 0 if winner.parries_only else best.degrees(worst.result)
        line = Text("{who} holds off {other}") if winner.harmless else Text("{who} gets the better of {other}")
        reasons = joined([scores, degrees_text(degrees), winner.harmless or ""])
        table.note(line.using(who=one.who, other=other.who), reasons, subject=one.id, public_from="alias")
        _collect(table, winner, other, spend_degrees(table, one, other, degrees, _spoils(winner)), free)


def _tie(table: Table, first: Duellist, second: Duellist, scores: Text, free: bool) -> None:
    one, other = first.fighter, second.fighter
    has_lead = "lead" in (one.sheet.rank, other.sheet.rank) or "player" not in (one.sheet.rank, other.sheet.rank)
    question = Question(
        topic="tie",
        title=Text("{who} and {other} are tied", who=one.who, other=other.who),
        side="party" if "party" in (one.place.side, other.place.side) else "foes",
        reasons=[scores, Text("The GM decides") if has_lead else Text("Against a minor role, let the player choose")],
        options=[Option("nothing", Text("Nothing happens##tie"), "N"), Option("both", Text("Both win"), "B")],
        default="nothing",
    )
    both = table.choose(question).option == "both"
    outcome = Text("Both win") if both else Text("Nothing happens##tie")
    line = Text("{who}: {what:lower}", who=question.title, what=outcome)
    table.note(line, scores, subject=one.id, public_from="alias")
    # Both choose before either blow lands, since they strike at the same moment.
    pairs = [(side, foe) for side, foe in ((first, other), (second, one)) if both and not side.parries_only]
    taken = [wound_or_advantage(table, side.fighter, foe, _spoils(side)) for side, foe in pairs]
    for (side, foe), spoils in zip(pairs, taken, strict=True):
        _collect(table, side, foe, spoils, free)


def _collect(table: Table, winner: Duellist, victim: Fighter, spoils: Spoils, free: bool) -> None:
    fighter = winner.fighter
    more_to_come = not free and any(each.id != victim.id and not each.major for each in fighter.opponents)
    if spoils.die and (damage := roll_damage(table, fighter, [victim], spoils.die, may_hold=more_to_come)) is not None:
        fighter.place.has_wounded |= not free
        land(table, victim, with_bonuses(damage, winner.tactic, winner.surprise != "none"), spoils.pierces)
    apply_advantages(table, fighter, victim, spoils)


def provoke(table: Table, victim: Fighter, why: Text) -> None:
    """Each opponent who could wound is offered an opportunity attack."""
    for place in victim.opponents:
        attacker = Fighter.at(table, place.id)
        idle = attacker.condition("stunned") or attacker.condition("defensive")
        if idle or victim.is_out or place not in victim.opponents:
            continue
        question = Question(
            topic="opportunity",
            title=Text("{who} may attack {target} for free", who=attacker.who, target=victim.who),
            side=place.side,
            reasons=[why],
            options=[Option("attack", Text("Attack"), "A"), Option("decline", Text("Let it pass"), "N")],
            default="attack",
        )
        if table.choose(question).option == "attack":
            sides = (Duellist(each, each.melee_weapon) for each in (attacker, victim))
            melee(table, *sides, opportunity=True)
