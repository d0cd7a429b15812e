"""The rolls made from a sheet: with a weapon, a characteristic or a school."""

from typing import Annotated

from paravent.rules.budget.fight import upshots
from paravent.rules.budget.fight.attacks import margin_text, verdict
from paravent.rules.budget.fight.odds import roll_odds
from paravent.rules.budget.magic.limits import casting_bonus
from paravent.rules.budget.model.characteristics import characteristic_label
from paravent.rules.budget.model.encounter import Stance
from paravent.rules.budget.model.fighter import Fighter
from paravent.rules.budget.model.gear import NEGATIVE
from paravent.rules.budget.model.numbers import CASTING_TARGET, MELEE_TARGET, term_of
from paravent.rules.budget.model.schools import SCHOOLS, School
from paravent.rules.budget.model.settings import DISTANCE, TEST_DICE, TEST_TARGET, known_characteristic
from paravent.rules.budget.rolls.dice import needs, shown, throw, wanted_text, with_dice
from paravent.rules.budget.rolls.targets import MODIFIER, STANCE, attack_bonus, ranged_target
from paravent.rules.core.party.members import Verdict
from paravent.rules.core.play.commands import command, rule
from paravent.rules.core.play.forms import SECRET, Field, Form
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.items import Modifier
from paravent.rules.core.state.records import Between
from paravent.rules.core.state.world import State
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.explained import Explained, explained
from paravent.rules.core.words.text import Label, Text, joined, lowered

_SECRET = SECRET._replace(half=True)


@rule("budget.test")
def try_weapon(
    table: Table,
    character: Id,
    dice: Annotated[int, Between(1, 1000)],
    weapon: str = "",
    target: int | None = None,
    distance: float = 20,
    stance: Stance = "still",
    modifier: Modifier = 0,
    secret: bool = False,
) -> None:
    """A roll at nobody on the board: it spends neither dice nor bullets."""
    fighter = Fighter.seen(table, character)
    arm = fighter.sheet.in_hand(weapon)
    if distance < 0:
        raise Refused(NEGATIVE)
    if target is not None or arm.melee:
        goal = explained((Text("Set by hand"), target) if target is not None else term_of(table, MELEE_TARGET))
    else:
        goal = ranged_target(table, stance, distance, arm.laser, arm.scope, burst=False)
    bonus = attack_bonus(fighter, arm, modifier)
    table.secret = secret
    table.title, reasons = Text("{who}: {what}", who=fighter.who, what=arm.label), needs(dice, goal, bonus)
    table.foresee(roll_odds, dice, bonus.value, goal.value)
    faces = throw(table, "attack", table.title, character, dice, reasons, goal=goal.value - bonus.value)
    total = with_dice(sum(faces), bonus)
    margin = total.value - goal.value
    why = (reasons[0], total.equation(), margin_text(margin))
    table.note(table.title, *why, dice=shown(faces), result=verdict(margin), subject=character, public_from="figures")
    upshots.conclude(table, lowered(verdict(margin)))


@rule("budget.test_characteristic")
def roll_characteristic(
    table: Table,
    character: Id,
    characteristic: str,
    target: int | None = None,
    modifier: Modifier = 0,
    secret: bool = False,
) -> None:
    """The party's roll for all, for one."""
    fighter, name = Fighter.seen(table, character), known_characteristic(table, characteristic)
    table.secret, table.title = secret, Text("{who}: {what}", who=fighter.who, what=characteristic_label(name))
    try_characteristic(table, fighter, name, TEST_TARGET.of(table) if target is None else target, modifier)


def try_characteristic(table: Table, fighter: Fighter, name: str, target: int, modifier: int = 0) -> Verdict:
    count = TEST_DICE.of(table)
    base = fighter.why_score(name).plus_all(fighter.modifiers).plus(Text("Circumstances"), modifier)
    ruling = Text("Supplied: the score + {count}D6 must reach {target}", count=count, target=target)
    return _trial(table, fighter, characteristic_label(name), count, base, target, ruling)


def try_school(table: Table, fighter: Fighter, school: School, modifier: int = 0) -> Verdict:
    """As for a spell of level 0, with a round's dice."""
    base, target = casting_bonus(fighter, school).plus(Text("Circumstances"), modifier), CASTING_TARGET[0].of(table)
    ruling = Text("To reach: {value}", value=target)
    return _trial(table, fighter, SCHOOLS[school], max(1, fighter.dice), base, target, ruling)


def _trial(
    table: Table, fighter: Fighter, what: Label, count: int, base: Explained, target: int, ruling: Text
) -> Verdict:
    title = Text("{who}: {what}", who=fighter.who, what=what)
    table.foresee(roll_odds, count, base.value, target)
    reasons = [ruling, wanted_text(count, target, base), *base.notes]
    faces = throw(table, "test", title, fighter.id, count, reasons, goal=target - base.value)
    total = with_dice(sum(faces), base)
    margin = total.value - target
    upshot = Text("success") if margin >= 0 else Text("failure")
    result = joined([upshot, total.value])
    why = (ruling, total.equation(), *base.notes, margin_text(margin))
    table.note(title, *why, dice=shown(faces), result=result, subject=fighter.id, public_from="figures", upshot=upshot)
    return Verdict(result, margin >= 0)


def roll_form(state: State, id: Id, name: str) -> Form:
    fighter = Fighter.seen(state, id)
    weapon = fighter.sheet.in_hand(name)
    ranged = (
        Field("distance", Text("Distance, m"), "number", DISTANCE.of(state), half=True),
        STANCE._replace(value="still", choices=STANCE.choices[1:]),
    )
    fields = (
        Field("dice", Text("Dice##budget"), "number", max(1, fighter.dice), half=True),
        Field("target", Text("Number to reach"), "number", hint=Text("Automatic##budget"), half=True),
        *(() if weapon.melee else ranged),
        MODIFIER,
        _SECRET,
    )
    title = Text("{who}: {what}", who=fighter.sheet.name, what=weapon.label)
    return Form(title, command("budget.test", character=id, weapon=name), fields, Text("Roll"))


def characteristic_form(state: State, id: Id, name: str) -> Form:
    target = Field("target", Text("Number to reach"), "number", TEST_TARGET.of(state), half=True)
    title = Text("{who}: {what}", who=state.character(id).name, what=characteristic_label(name))
    run = command("budget.test_characteristic", character=id, characteristic=name)
    return Form(title, run, (target, MODIFIER, _SECRET._replace(half=False)), Text("Roll"))
