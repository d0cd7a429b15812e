"""From a won attack to lost hit points: tactics, and the damage die, rolled or fixed."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from paravent.rules.core.encounter_rules import offer_to_reveal
from paravent.rules.core.events import Die
from paravent.rules.core.explained import Explained, explained
from paravent.rules.core.questions import Option, Question
from paravent.rules.core.table import Table
from paravent.rules.core.text import Text, joined
from paravent.rules.step.dice import Attempt
from paravent.rules.step.encounter import condition_label
from paravent.rules.step.fighter import Fighter
from paravent.rules.step.harm import suffer
from paravent.rules.step.ladder import die_text
from paravent.rules.step.switches import FIXED_DAMAGE

SURPRISE = 2


class Tactic(NamedTuple):
    label: Text
    test: int = 0
    damage: int = 0
    pierces: bool = False


PLAIN, CALLED = Tactic(Text("No tactic")), Tactic(Text("Called attack"), -2, pierces=True)


@contextmanager
def unseen_if_hidden(table: Table, attacker: Fighter, *others: Fighter) -> Iterator[None]:
    """Even a visible combatant's dice would give away a hidden one that it fights."""
    was_secret = table.secret
    table.secret = was_secret or any(each.place.hidden for each in (attacker, *others))
    if not table.offers:
        offer_to_reveal(table, attacker.id)
    yield
    table.secret = was_secret


def facing(attempt: Attempt, victim: Fighter) -> Attempt:
    """With what the victim's conditions give or take. Cover is left to the difficulty of a shot."""
    for held in victim.place.conditions:
        if held.name != "cover":
            label = Text("Target {condition:lower}", condition=condition_label(held.name))
            attempt = attempt.plus(label, held.exposure)
    return attempt


def roll_damage(
    table: Table, winner: Fighter, victims: list[Fighter], sides: int, *, may_hold: bool = False
) -> Explained | None:
    """None when somebody surrounded keeps the round's one wound for another opponent."""
    fixed = explained((Text("Half a {die}", die=die_text(sides)), sides // 2))
    title = Text("{who} deals damage to {target}", who=winner.who, target=joined((each.who for each in victims), ", "))
    always_fixed = table.is_on(FIXED_DAMAGE)
    options = [Option("fixed", Text("Fixed damage: {value}", value=fixed.value), "F")]
    if may_hold:
        options.append(Option("hold", Text("Keep the blow for another"), "K"))
    elif always_fixed:
        return fixed
    question = Question(topic="damage", title=title, side=winner.place.side, options=options)
    if always_fixed:
        question.default = "fixed"
        answer = table.choose(question)
    else:
        question.roll, question.reasons = [sides], [Text("Damage {die}", die=die_text(sides))]
        answer = table.roll(question)
    if answer.option:
        return fixed if answer.option == "fixed" else None
    face = answer.faces[0]
    result = Text("Damage {die}", die=face)
    table.note(title, dice=[Die(face, sides)], result=result, subject=winner.id, public_from="figures")
    return explained((Text("{die} rolled", die=die_text(sides)), face))


def land(table: Table, victim: Fighter, damage: Explained, pierces: bool) -> None:
    if pierces and victim.sheet.protection.value:
        damage = damage.noting(Text("Protection ignored"))
    suffer(table, victim.sheet, damage, armoured=not pierces)


def with_bonuses(damage: Explained, tactic: Tactic, surprise: bool) -> Explained:
    return damage.plus(tactic.label, tactic.damage).plus(Text("Surprise"), SURPRISE * surprise)
