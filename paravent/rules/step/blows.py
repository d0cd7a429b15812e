"""From a won attack to lost hit points: tactics, and the damage die, rolled or fixed."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import NamedTuple

from paravent.rules.core.encounter_rules import offer_to_reveal
from paravent.rules.core.events import Die
from paravent.rules.core.explained import Explained, explained
from paravent.rules.core.questions import Answer, Option, Question
from paravent.rules.core.table import Table
from paravent.rules.core.text import Text, joined
from paravent.rules.step.attack_odds import Blow, damage_odds, harmless_odds
from paravent.rules.step.dice import Attempt
from paravent.rules.step.encounter import condition_label
from paravent.rules.step.fighter import Fighter
from paravent.rules.step.harm import suffer
from paravent.rules.step.ladder import die_text
from paravent.rules.step.switches import FIXED_DAMAGE

SURPRISE = 2
_SURPRISE = Text("Surprise")


class Tactic(NamedTuple):
    label: Text
    test: int = 0
    damage: int = 0
    pierces: bool = False


PLAIN, CALLED = Tactic(Text("No tactic")), Tactic(Text("Called attack"), -2, pierces=True)


_UNWATCHED = nullcontext()


def unseen_if_hidden(table: Table, attacker: Fighter, *others: Fighter) -> AbstractContextManager[None]:
    """Even a visible combatant's dice would give away a hidden one that it fights."""
    return _unseen(table, attacker, *others) if table.watched else _UNWATCHED


@contextmanager
def _unseen(table: Table, attacker: Fighter, *others: Fighter) -> Iterator[None]:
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
    table: Table, winner: Fighter, victims: list[Fighter], blow: Blow, *, may_hold: bool = False
) -> Explained | None:
    """None without a damage die, or when somebody surrounded keeps the round's one wound for another opponent."""
    table.foresee(damage_odds, blow)
    if not (sides := blow.spoils.die):
        return None
    always_fixed = table.is_on(FIXED_DAMAGE)

    def title() -> Text:
        return Text("{who} deals damage to {target}", who=winner.who, target=joined((v.who for v in victims), ", "))

    def ask() -> Question:
        options = [Option("fixed", Text("Fixed damage: {value}", value=sides // 2), "F")]
        options += [Option("hold", Text("Keep the blow for another"), "K")] * may_hold
        reasons = [] if always_fixed else [Text("Damage {die}", die=die_text(sides))]
        return Question(topic="damage", title=title(), side=winner.place.side, reasons=reasons, options=options)

    if always_fixed:
        answer = table.decide("fixed", ask) if may_hold else Answer(option="fixed")
    else:
        answer = table.throw([sides], ask)
    if answer.option == "hold":
        table.foresee(harmless_odds, blow)
        return None
    if answer.option:
        table.foresee(damage_odds, blow, fixed=True)
        return explained((Text("Half a {die}", die=die_text(sides)), sides // 2))
    face = answer.faces[0]
    if table.watched:
        result = Text("Damage {die}", die=face)
        table.note(title(), dice=[Die(face, sides)], result=result, subject=winner.id, public_from="figures")
    return table.steady(("damage", sides, face), _rolled, sides, face)


def _rolled(sides: int, face: int) -> Explained:
    return explained((Text("{die} rolled", die=die_text(sides)), face))


def land(table: Table, victim: Fighter, damage: Explained, pierces: bool) -> None:
    if pierces and table.watched and victim.sheet.protection.value:
        damage = damage.noting(Text("Protection ignored"))
    suffer(table, victim.sheet, damage, armoured=not pierces)


def damage_bonus(tactic: Tactic, surprise: bool) -> int:
    return tactic.damage + SURPRISE * surprise


def with_bonuses(damage: Explained, tactic: Tactic, surprise: bool) -> Explained:
    return damage.plus(tactic.label, tactic.damage).plus(_SURPRISE, SURPRISE * surprise)
