"""Wounds, dying, care and fatigue."""

from functools import partial
from typing import Literal

from paravent.rules.core.commands import rule
from paravent.rules.core.encounter_rules import names_of
from paravent.rules.core.entities import Id
from paravent.rules.core.errors import Refused
from paravent.rules.core.explained import Explained, explained
from paravent.rules.core.phrases import change_text
from paravent.rules.core.table import Table
from paravent.rules.core.text import Text
from paravent.rules.percentile.characteristics import Score
from paravent.rules.percentile.dice import attempt, roll_formula
from paravent.rules.percentile.encounter import Fight
from paravent.rules.percentile.fighter import Fighter
from paravent.rules.percentile.formula import Formula, required
from paravent.rules.percentile.trials import plain_trial
from paravent.rules.percentile.wound_odds import damage_odds
from paravent.rules.percentile.wounds import deadly_from, floored, is_major

DAMAGE = Text("Damage")
REST = 2
Care = Literal["first_aid", "medicine"]


def _becomes(table: Table, victim: Fighter, word: Text, *reasons: Text) -> None:
    if table.watched:
        line = Text("{who}: {condition:lower}", who=victim.who, condition=word)
        table.note(line, *reasons, subject=victim.id, public_from="word")


def suffer(table: Table, victim: Fighter, damage: Explained, *reasons: Text) -> None:
    """One blow, with any armour already among its terms."""
    points, before = max(0, damage.value), victim.sheet.hit_points
    reasons += (damage.equation(str(points)),) if len(damage.terms) > 1 else ()
    line = Text("{who} loses {count} hit {count:point|points}", who=victim.who, count=points)
    reasons += (change_text(Text("Hit points"), before, max(0, before - points)),)
    table.note(line, *reasons, subject=victim.id, public_from="figures")
    wound(table, victim, points)


def wound(table: Table, victim: Fighter, points: int) -> None:
    """What follows from a blow that is already in the log."""
    sheet, most = victim.sheet, victim.sheet.max_hit_points
    sheet.damage = min(most, sheet.damage + max(0, points))
    if points <= 0 or sheet.dead:
        return
    if points >= deadly_from(table, most):
        sheet.dead, sheet.dying = True, False
        fall(
            table,
            victim,
            Text("{points} in one blow, for {most} hit {most:point|points} at most", points=points, most=most),
        )
        return
    if is_major(points, most):
        sheet.major_wound = True
        _becomes(table, victim, Text("Major wound##percentile"), Text("Half the hit points or more in one blow"))
        victim.place.conditions = floored(table, victim.place)
        awake = victim.trial("constitution", Text("{who} fights to stay conscious", who=victim.who))
        if sheet.hit_points and not sheet.is_out and not attempt(table, awake).success:
            sheet.unconscious = True
            fall(table, victim)
    if not sheet.hit_points:
        sheet.unconscious, sheet.dying = True, sheet.major_wound
        fall(table, victim, Text("No hit point left"))


def fall(table: Table, victim: Fighter, *reasons: Text) -> None:
    _becomes(table, victim, victim.sheet.state_word, *reasons)
    victim.place.aim = 0
    if victim.fight:
        let_go(victim.fight, victim.id)


def let_go(fight: Fight, id: Id) -> None:
    for place in fight.combatants:
        if place.grip and place.grip.holder == id:
            place.grip = None


def disengage(fight: Fight, id: Id) -> None:
    let_go(fight, id)
    for place in fight.combatants:
        if place.id == id:
            place.engaged, place.grip, place.distance = [], None, None
        elif id in place.engaged:
            place.engaged.remove(id)


@rule("percentile.cling")
def cling_to_life(table: Table, character: Id) -> None:
    """The roll of each round spent dying."""
    victim = Fighter.at(table, character)
    title = Text("{who} clings to life", who=victim.who)
    if table.command.name == "percentile.cling":
        table.title = title
    if victim.sheet.dying and not attempt(table, victim.trial("constitution", title)).success:
        victim.sheet.dead, victim.sheet.dying = True, False
        fall(table, victim)


@rule("percentile.damage")
def direct_damage(table: Table, targets: list[Id], amount: str, armour: bool = False) -> None:
    """`amount` is a number, or dice rolled for each target."""
    formula = required(amount)
    title = Text("{dice} damage to {names}", dice=formula.text)
    title = title if formula.dice else Text("{amount} damage to {names}", amount=formula.flat)
    table.title = title.using(names=names_of(table, targets))
    for id in dict.fromkeys(targets):
        victim = Fighter.at(table, id)
        odds = partial(damage_odds, table, victim, victim.sheet.protection * armour)
        points, spelt = roll_formula(table, victim, "damage", DAMAGE, formula, odds)
        damage = explained((DAMAGE, points)).plus(Text("Armour"), -victim.sheet.protection * armour)
        suffer(table, victim, damage, *[spelt] * bool(formula.dice))


def mend(table: Table, patient: Fighter, points: int, *reasons: Text) -> None:
    sheet, before = patient.sheet, patient.sheet.hit_points
    sheet.damage = max(0, min(sheet.damage, sheet.max_hit_points) - points)
    sheet.dying = sheet.unconscious = False
    sheet.major_wound = sheet.major_wound and sheet.damage > 0
    reasons += (change_text(Text("Hit points"), before, sheet.hit_points),)
    table.note(Text("{who} is healed", who=patient.who), *reasons, subject=patient.id, public_from="word")


@rule("percentile.heal")
def heal(table: Table, targets: list[Id], amount: Score) -> None:
    table.title = Text("Heal {names}", names=names_of(table, targets))
    for id in dict.fromkeys(targets):
        patient = Fighter.at(table, id)
        if amount and why_not_treat(patient) is None:
            mend(table, patient, amount)
    if not table.events:
        raise Refused(Text("There is nothing to heal."))


def why_not_treat(patient: Fighter) -> Text | None:
    sheet = patient.sheet
    hurt = not sheet.dead and (sheet.damage or sheet.unconscious or sheet.dying)
    return None if hurt else Text("There is nothing to heal.")


@rule("percentile.treat")
def treat(table: Table, healer: Id, patient: Id, care: Care = "first_aid") -> None:
    carer, hurt = Fighter.at(table, healer), Fighter.at(table, patient)
    table.title = Text("{who} treats {target}", who=carer.who, target=hurt.who)
    if carer.sheet.is_out:
        raise Refused(Text("{who} cannot do this: {state:lower}.", who=carer.who, state=carer.sheet.state_word))
    if reason := why_not_treat(hurt):
        raise Refused(reason)
    if attempt(table, plain_trial(carer, care)._replace(title=table.title)).success:
        formula = Formula((3,)) if care == "medicine" else Formula(flat=1)
        points, spelt = roll_formula(table, carer, "care", Text("Medicine"), formula)
        mend(table, hurt, points, *[spelt] * bool(formula.dice))


def tire(table: Table, runner: Fighter, formula: Formula) -> None:
    sheet, before = runner.sheet, runner.sheet.fatigue
    points, spelt = roll_formula(table, runner, "fatigue", Text("Fatigue"), formula)
    sheet.fatigue = min(9999, before + points)
    line = Text("{who} is exhausted##percentile") if sheet.is_exhausted else Text("{who} tires")
    reasons = (spelt, change_text(Text("Fatigue"), before, sheet.fatigue))
    table.note(line.using(who=runner.who), *reasons, subject=runner.id, public_from="figures")
    if sheet.fatigue > 2 * sheet.hit_points and not sheet.collapsed:
        sheet.collapsed = True
        _becomes(table, runner, Text("Collapsed"), Text("Fatigue is above twice the hit points"))
        # With the penalty for fatigue, this roll could never succeed.
        awake = runner.trial("constitution", Text("{who} fights to stay conscious", who=runner.who))
        if not attempt(table, awake._replace(score=sheet.terms("constitution"))).success:
            sheet.fainted = True
            fall(table, runner)


def rest(table: Table, runner: Fighter, points: int = REST, *reasons: Text) -> None:
    sheet, before = runner.sheet, runner.sheet.fatigue
    sheet.fatigue = max(0, before - points)
    if not sheet.is_exhausted:
        sheet.collapsed = sheet.fainted = False
    line, reason = Text("{who} rests##percentile", who=runner.who), change_text(Text("Fatigue"), before, sheet.fatigue)
    table.note(line, *reasons, reason, subject=runner.id, public_from="word")
