"""Wounds, dying, care and fatigue."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated

from paravent.rules.core.campaign.condition_rules import take_off
from paravent.rules.core.kit.seat import tell_state
from paravent.rules.core.kit.typed_damage import NOTHING_TO_HEAL, TypedDamage, TypedHealing, points_text
from paravent.rules.core.play.commands import rule
from paravent.rules.core.play.steady import narrates
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.items import Asked
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.explained import Explained, Term
from paravent.rules.core.words.formula import Formula, required
from paravent.rules.core.words.text import Text, change_text
from paravent.rules.percentile.fight.armour import Guard
from paravent.rules.percentile.fight.blow import DAMAGE
from paravent.rules.percentile.fight.wounds import damage_odds, deadly_from, floored, is_major
from paravent.rules.percentile.model.character import Care
from paravent.rules.percentile.model.characteristics import Score
from paravent.rules.percentile.model.encounter import Fight
from paravent.rules.percentile.model.fighter import Fighter
from paravent.rules.percentile.model.skills import label_of
from paravent.rules.percentile.rolls.dice import attempt, roll_formula, settle_by
from paravent.rules.percentile.rolls.trials import plain_trial

REST = 2


@narrates
def _tell_loss(table: Table, victim: Fighter, damage: Explained, reasons: tuple[Text, ...]) -> None:
    points, before = max(0, damage.value), victim.sheet.hit_points
    if len(damage.terms) > 1:  # First, as the tray shows no other.
        reasons = (damage.equation(str(points)), *reasons)
    line = Text("{who} loses {count} hit {count:point|points}", who=victim.who, count=points)
    reasons += (change_text(Text("Hit points"), before, max(0, before - points)),)
    table.note(line, *reasons, subject=victim.id, public_from="figures", upshot=points_text(-points))


def take_blow(table: Table, guard: Guard, points: int, *reasons: Text) -> None:
    if guard.is_rolled:
        table.foresee(damage_odds, table, guard, Formula(flat=points))
    suffer(table, guard.victim, guard.applied(table, Explained((Term(DAMAGE, points),))), *reasons)


def suffer(table: Table, victim: Fighter, damage: Explained, *reasons: Text) -> None:
    """One blow, with any armour already among its terms."""
    _tell_loss(table, victim, damage, reasons)
    sheet, most, points = victim.sheet, victim.sheet.max_hit_points, max(0, damage.value)
    if points:
        sheet.count_wound()
    sheet.damage = min(most, sheet.damage + points)
    if not points or sheet.dead:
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
        tell_state(table, victim, Text("Major wound##percentile"), Text("Half the hit points or more in one blow"))
        knock_down(table, victim)
        awake = victim.trial("constitution", Text("{who} fights to stay conscious", who=victim.who))
        if sheet.hit_points and not sheet.is_out and not attempt(table, awake._replace(ensues=True)).success:
            sheet.unconscious = True
            fall(table, victim)
    if not sheet.hit_points:
        sheet.unconscious, sheet.dying = True, sheet.major_wound
        fall(table, victim, Text("No hit point left"))


def knock_down(table: Table, victim: Fighter) -> None:
    if any(held.name == "prone" and held.secret for held in victim.sheet.conditions):
        take_off(table, victim.id, "prone")
    victim.place.conditions = floored(table, victim)


def fall(table: Table, victim: Fighter, *reasons: Text) -> None:
    tell_state(table, victim, victim.sheet.state_word, *reasons)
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


@dataclass(kw_only=True, repr=False)
class Hurt(TypedDamage):
    amount: Annotated[str, Asked(Text("Points or dice"))]
    """Dice are rolled for each target."""
    armour: Annotated[bool, Asked(Text("Count armour"))] = False

    def title(self, names: Text) -> Text:
        if (formula := required(self.amount)).dice:
            return Text("{dice} damage to {names}", dice=formula.text, names=names)
        return Text("{amount} damage to {names}", amount=formula.flat, names=names)

    def apply(self, table: Table, target: Fighter) -> None:
        formula, guard = required(self.amount), Guard.worn(target) if self.armour else Guard(target)
        points, spelt = roll_formula(table, target, "damage", DAMAGE, formula, partial(damage_odds, table, guard))
        take_blow(table, guard, points, *[spelt] * bool(formula.dice))


@dataclass(kw_only=True, repr=False)
class Heal(TypedHealing):
    amount: Annotated[Score, Asked(Text("Hit points"))]

    def apply(self, table: Table, target: Fighter) -> None:
        if self.amount and why_not_treat(target) is None:
            mend(table, target, self.amount)


Hurt.register("percentile.damage", Fighter)
Heal.register("percentile.heal", Fighter)


def mend(
    table: Table, patient: Fighter, points: int, *reasons: Text, closes: bool = False, by_rest: bool = False
) -> None:
    """A major wound ends at half the hit points, or when it `closes`."""
    sheet, before = patient.sheet, patient.sheet.hit_points
    sheet.damage = max(0, min(sheet.damage, sheet.max_hit_points) - points)
    sheet.dying = sheet.unconscious = False
    reasons += (change_text(Text("Hit points"), before, sheet.hit_points),)
    if sheet.major_wound and (closes or 2 * sheet.hit_points >= sheet.max_hit_points):
        sheet.major_wound, reasons = False, (*reasons, Text("The major wound has closed"))
    if not sheet.damage:
        sheet.wounds, sheet.treated = 0, []
    table.note(
        (Text("{who} recovers with rest") if by_rest else Text("{who} is healed")).using(who=patient.who),
        *reasons,
        subject=patient.id,
        public_from="word",
        upshot=points_text(sheet.hit_points - before) if sheet.hit_points > before else Text("comes round##upshot"),
    )


def why_not_treat(patient: Fighter) -> Text | None:
    return None if patient.sheet.needs_care else NOTHING_TO_HEAL


@rule("percentile.treat")
def treat(table: Table, healer: Id, patient: Id, care: Care = "first_aid", force: bool = False) -> None:
    carer, hurt = Fighter.at(table, healer), Fighter.at(table, patient)
    table.title = Text("{who} treats {target}", who=carer.who, target=hurt.who)
    if carer.sheet.is_out:
        raise Refused(Text("{who} cannot do this: {state:lower}.", who=carer.who, state=carer.sheet.state_word))
    if reason := why_not_treat(hurt):
        raise Refused(reason)
    if not (hurt.sheet.may_take(care) or hurt.sheet.dying):
        line = Text("Each wound of {who} has already had this care: {care:lower}.", who=hurt.who, care=label_of(care))
        table.forbid(line, force)
    if settle_by(table, carer.jolted(plain_trial(carer, care))._replace(title=table.title)).success:
        formula = Formula((3,)) if care == "medicine" else Formula(flat=1)
        points, spelt = roll_formula(table, carer, "care", Text("Medicine"), formula)
        hurt.sheet.treated.append(care)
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
        tell_state(table, runner, Text("Collapsed"), Text("Fatigue is above twice the hit points"))
        # With the penalty for fatigue, this roll could never succeed.
        awake = runner.trial("constitution", Text("{who} fights to stay conscious", who=runner.who))
        if not attempt(table, awake._replace(score=runner.score("constitution"))).success:
            sheet.fainted = True
            fall(table, runner)


def rest(table: Table, runner: Fighter, points: int = REST, *reasons: Text) -> None:
    sheet, before = runner.sheet, runner.sheet.fatigue
    sheet.fatigue = max(0, before - points)
    if not sheet.is_exhausted:
        sheet.collapsed = sheet.fainted = False
    line, reason = Text("{who} rests##percentile", who=runner.who), change_text(Text("Fatigue"), before, sheet.fatigue)
    table.note(line, *reasons, reason, subject=runner.id, public_from="word")
