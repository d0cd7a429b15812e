"""Tests, attacks and throws. The first two are supplied: a score and a D10."""

from math import floor
from typing import Any, NamedTuple

from paravent.rules.core.battle_map import gap_between
from paravent.rules.core.commands import rule
from paravent.rules.core.encounter_rules import offer_to_reveal
from paravent.rules.core.entities import Id, Modifier, Side
from paravent.rules.core.errors import Refused
from paravent.rules.core.events import Die
from paravent.rules.core.questions import Question
from paravent.rules.core.records import decimal_number
from paravent.rules.core.table import Table
from paravent.rules.core.text import Text, joined
from paravent.rules.scale import turns
from paravent.rules.scale.energy import Amount, lose
from paravent.rules.scale.figures import Figures
from paravent.rules.scale.measures import in_points, read_points, supplied, written
from paravent.rules.scale.traits import GRID, label_of, weapon_label

SUCCESS, FAILURE = Text("Success##scale"), Text("Failure##scale")


class Rating(NamedTuple):
    score: float
    why: Text

    def plus(self, label: Text, value: int) -> "Rating":
        term = Text("{label} {value:+}", label=label, value=value)
        return Rating(self.score + value, joined([self.why, term])) if value else self


def rating(who: Figures, ability: str, in_speciality: bool = True) -> Rating:
    found = Rating(who.score(ability), who.terms(ability))
    if who.sheet.specialities.get(ability):
        found = found.plus(Text("Speciality##scale"), 1 if in_speciality else -1)
    return found


def _conditions(table: Table, id: Id, effect: str) -> int:
    place = table.fight.find(id) if table.fight else None
    return sum(getattr(held, effect) for held in place.conditions) if place else 0


def _in_play(table: Table, id: Id, ability: str, in_speciality: bool = True, modifier: int = 0) -> Rating:
    found = rating(Figures(table, id), ability, in_speciality).plus(Text("Circumstances"), modifier)
    return found.plus(Text("Conditions##scale"), _conditions(table, id, "modifier"))


def _roll(table: Table, topic: str, title: Text, side: Side, mine: Rating, *reasons: Text) -> tuple[float, list[Die]]:
    question = Question(topic=topic, title=title, side=side, reasons=[mine.why, *reasons], roll=[10])
    (face,) = table.roll(question).faces
    return mine.score + face, [Die(face, 10)]


def _total(total: float) -> Text:
    return Text("Total {total}##scale", total=written(total))


def _oppose(table: Table, id: Id, ability: str, in_speciality: bool = True) -> float:
    title = Text("{who}: {what}", who=table.character(id).who, what=label_of(ability))
    theirs = _in_play(table, id, ability, in_speciality)
    total, dice = _roll(table, "opposition", title, table.side_of(id), theirs)
    table.note(title, theirs.why, dice=dice, result=_total(total), subject=id, public_from="figures")
    return total


def _difficulty(difficulty: int) -> Text:
    return Text("Difficulty {difficulty}##scale", difficulty=difficulty)


def quick_roll(table: Table, score: str, difficulty: int) -> dict[str, Any]:
    points = read_points(score)
    mine = Rating(points, Text("{terms} + D10", terms=written(points)))
    total, dice = _roll(table, "test", Text("Test"), "party", mine)
    result = joined([_total(total), SUCCESS if total >= difficulty else FAILURE])
    table.note(Text("Test"), mine.why, _difficulty(difficulty), dice=dice, result=result)
    details = {"total": total, "difficulty": difficulty, "margin": total - difficulty}
    return {"success": total >= difficulty, "dice": [dice[0].face], **details}


@rule("scale.test")
def trial(
    table: Table,
    character: Id,
    ability: str,
    difficulty: int = 9,
    in_speciality: bool = True,
    modifier: Modifier = 0,
    rival: Id | None = None,
    rival_ability: str = "",
    rival_in_speciality: bool = True,
    secret: bool = False,
) -> None:
    table.title = title = Text("{who}: {what}", who=table.character(character).who, what=label_of(ability))
    table.secret, mine = secret, _in_play(table, character, ability, in_speciality, modifier)
    goal = [_difficulty(difficulty)] if rival is None else []
    total, dice = _roll(table, "test", title, table.side_of(character), mine, *goal)
    if rival is None:
        success = total >= difficulty
    else:
        success = total > _oppose(table, rival, rival_ability or ability, rival_in_speciality)
    verdict = SUCCESS if success else FAILURE
    table.note(title, mine.why, _total(total), *goal, dice=dice, result=verdict, subject=character, public_from="alias")


@rule("scale.attack")
def attack(
    table: Table,
    actor: Id,
    target: Id,
    weapon: str = "fist",
    modifier: Modifier = 0,
    loss: Amount | None = None,
    force: bool = False,
    distance: float | None = None,
) -> None:
    who, victim = Figures(table, actor), Figures(table, target)
    arm = next((each for each in who.sheet.arsenal if each.name == weapon), None)
    if arm is None:
        raise Refused(Text("“{value}” is not one of: {words}", value=weapon, words=[e.name for e in who.sheet.arsenal]))
    table.title = title = Text("{who} attacks {target}", who=who.sheet.who, target=victim.sheet.who)
    turns.running(table).combatant(target)
    gap = gap_between(table, actor, target, distance)
    if gap and arm.ability in ("melee", "brawling") and gap.out_of_reach:
        if not force:
            raise Refused(gap.out_of_reach)
        table.overrule(gap.out_of_reach)
    away = [gap.reason] if gap else []
    turns.act(table, actor, force)
    place, row = turns.seat(table, actor), GRID[arm.domain]
    place.target, place.weapon = target, weapon
    mine = _in_play(table, actor, arm.ability, arm.in_speciality, modifier)
    mine = mine.plus(Text("Target"), _conditions(table, target, "exposure"))
    against = (
        Text("No defence##scale") if victim.is_out else Text("Against {terms} + D10", terms=victim.terms(row.action))
    )
    total, dice = _roll(table, "attack", title, place.side, mine, against, *away)
    margin = total - (0 if victim.is_out else _oppose(table, target, row.action))
    verdict = Text("Hit##scale") if margin > 0 else Text("Miss##scale")
    reasons = mine.why, _total(total), against, *away
    table.note(title, *reasons, dice=dice, result=verdict, subject=actor, public_from="alias")
    if margin > 0:
        why = Text(
            "Margin {margin} + {power} + {weapon} {bonus} − {resistance}, at least 1",
            margin=margin,
            power=who.terms(row.power),
            weapon=weapon_label(weapon),
            bonus=arm.bonus,
            resistance=victim.terms(row.resistance),
        )
        worked_out = max(1, floor(margin + who.score(row.power) + arm.bonus - victim.resistance(arm.domain)))
        lose(table, target, arm.domain, loss or worked_out, Text("Overruled by the GM") if loss else why)
    offer_to_reveal(table, actor)


@rule("scale.throw")
def throw(table: Table, character: Id, weight: str, in_kilograms: bool = False) -> None:
    who, scale = Figures(table, character), supplied(table)
    points = scale.points("weight", decimal_number(weight)) if in_kilograms else read_points(weight)
    reach = who.throw(points)
    table.title = Text("{name}: {field:lower}", name=who.sheet.name, field=Text("Throw##scale"))
    line = Text("{who} throws {weight}: {distance} at {speed}", who=who.sheet.who, weight=scale.text("weight", points))
    why = Text("{terms} − weight {weight} = {reach}", terms=who.terms("strength"), weight=written(max(points, 0)))
    line = line.using(distance=scale.text("distance", reach), speed=scale.text("speed", reach))
    table.note(line, why.using(reach=in_points(reach)))
