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
from paravent.rules.core.records import BadValue, decimal_number
from paravent.rules.core.table import Table
from paravent.rules.core.text import Text, joined
from paravent.rules.scale import turns
from paravent.rules.scale.character import Weapon
from paravent.rules.scale.energy import Amount, lose
from paravent.rules.scale.figures import Figures, figures
from paravent.rules.scale.measures import in_points, in_sum, read_points, supplied, written
from paravent.rules.scale.odds import attack_odds, difficulty_odds, margins, opposed_odds
from paravent.rules.scale.supplied import LEAST_LOSS
from paravent.rules.scale.traits import GRID, label_of, weapon_label

SUCCESS, FAILURE = Text("Success##scale"), Text("Failure##scale")
_CIRCUMSTANCES, _CONDITIONS, _TARGET = Text("Circumstances"), Text("Conditions##scale"), Text("Target")


class Rating(NamedTuple):
    score: float
    why: Text

    def plus(self, label: Text, value: int) -> "Rating":
        if not value:
            return self
        return Rating(self.score + value, joined([self.why, Text("{label} {value:+}", label=label, value=value)]))


def rating(who: Figures, ability: str, in_speciality: bool = True) -> Rating:
    found = Rating(who.score(ability), who.terms(ability))
    if who.sheet.specialities.get(ability):
        found = found.plus(Text("Speciality##scale"), 1 if in_speciality else -1)
    return found


def _conditions(table: Table, id: Id, effect: str) -> int:
    place = fight.find(id) if (fight := table.fight) else None
    return sum(getattr(held, effect) for held in place.conditions) if place and place.conditions else 0


def _in_play(table: Table, id: Id, ability: str, in_speciality: bool = True, modifier: int = 0) -> Rating:
    found = table.steady(("rating", id, ability, in_speciality), rating, figures(table, id), ability, in_speciality)
    return found.plus(_CIRCUMSTANCES, modifier).plus(_CONDITIONS, _conditions(table, id, "modifier"))


def _roll(table: Table, topic: str, title: Text, side: Side, mine: Rating, *reasons: Text) -> tuple[float, list[Die]]:
    (face,) = table.throw(
        [10], lambda: Question(topic=topic, title=title, side=side, reasons=[mine.why, *reasons])
    ).faces
    return mine.score + face, [Die(face, 10)] if table.watched else []


def _total(total: float) -> Text:
    return Text("Total {total}##scale", total=written(total))


def _oppose(table: Table, id: Id, ability: str, theirs: Rating) -> float:
    title = Text("{who}: {what}", who=table.character(id).who, what=label_of(ability))
    total, dice = _roll(table, "opposition", title, table.side_of(id), theirs)
    if table.watched:
        table.note(title, theirs.why, dice=dice, result=_total(total), subject=id, public_from="figures")
    return total


def _difficulty(difficulty: int) -> Text:
    return Text("Difficulty {difficulty}##scale", difficulty=difficulty)


def quick_roll(table: Table, score: str, difficulty: int) -> dict[str, Any]:
    try:
        points = read_points(score)
    except BadValue as error:
        raise error.under("score") from None
    mine = Rating(points, Text("{terms} + D10", terms=written(points)))
    table.foresee(difficulty_odds, points, difficulty)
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
    table.secret = secret or table.any_hidden(character, rival)
    mine = _in_play(table, character, ability, in_speciality, modifier)
    if rival is None:
        goal = [_difficulty(difficulty)]
        table.foresee(difficulty_odds, mine.score, difficulty)
        total, dice = _roll(table, "test", title, table.side_of(character), mine, *goal)
        success = total >= difficulty
    else:
        goal, theirs = [], _in_play(table, rival, rival_ability or ability, rival_in_speciality)
        table.foresee(lambda: opposed_odds(margins(mine.score - theirs.score, True, True)))
        total, dice = _roll(table, "test", title, table.side_of(character), mine)
        table.foresee(lambda: opposed_odds(margins(total - theirs.score, False, True)))
        success = total > _oppose(table, rival, rival_ability or ability, theirs)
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
    who, victim = figures(table, actor), figures(table, target)
    arm = table.steady(("weapon", actor, weapon), _weapon_named, who, weapon)
    table.title = title = Text("{who} attacks {target}", who=who.sheet.who, target=victim.sheet.who)
    turns.running(table).combatant(target)
    gap = gap_between(table, actor, target, distance)
    if gap and arm.ability in ("melee", "brawling"):
        table.forbid(gap.out_of_reach, force)
    away = [gap.reason] if gap else []
    turns.act(table, actor, force)
    place, row = turns.seat(table, actor), GRID[arm.domain]
    place.target, place.weapon = target, weapon
    mine = _in_play(table, actor, arm.ability, arm.in_speciality, modifier)
    mine = mine.plus(_TARGET, _conditions(table, target, "exposure"))
    theirs = None if victim.is_out else _in_play(table, target, row.action)
    defence, against = (
        theirs.score if theirs else 0,
        table.steady(("against", target, row, not theirs), _against, victim, row.action),
    )

    def loss_for(margin: float) -> int:
        return loss or usual_loss(who, arm, victim, margin)

    table.foresee(lambda: attack_odds(margins(mine.score - defence, True, bool(theirs)), victim, arm.domain, loss_for))
    total, dice = _roll(table, "attack", title, place.side, mine, against, *away)
    table.foresee(
        lambda: attack_odds(margins(total - defence, False, True), victim, arm.domain, loss_for) if theirs else None
    )
    was_secret, table.secret = table.secret, table.secret or place.hidden
    margin = total - (_oppose(table, target, row.action, theirs) if theirs else 0)
    table.secret = was_secret
    if table.watched:
        verdict = Text("Hit##scale") if margin > 0 else Text("Miss##scale")
        reasons = mine.why, _total(total), against, *away
        table.note(title, *reasons, dice=dice, result=verdict, subject=actor, public_from="alias")
    if margin > 0:
        why = [Text("Overruled by the GM") if loss else _loss_text(who, arm, victim, margin)] if table.watched else []
        lose(table, target, arm.domain, loss_for(margin), *why)
    offer_to_reveal(table, actor)


def _weapon_named(who: Figures, name: str) -> Weapon:
    if (arm := next((each for each in who.sheet.arsenal if each.name == name), None)) is None:
        raise Refused(Text("“{value}” is not one of: {words}", value=name, words=[e.name for e in who.sheet.arsenal]))
    return arm


def _against(victim: Figures, ability: str) -> Text:
    return Text("No defence##scale") if victim.is_out else Text("Against {terms} + D10", terms=victim.terms(ability))


def usual_loss(who: Figures, arm: Weapon, victim: Figures, margin: float) -> int:
    loss = floor(margin + who.score(GRID[arm.domain].power) + arm.bonus - victim.resistance(arm.domain))
    return max(LEAST_LOSS.of(who.state), loss)


def _loss_text(who: Figures, arm: Weapon, victim: Figures, margin: float) -> Text:
    return Text(
        "Margin {margin} + {power} + {weapon} {bonus} − {resistance}, at least {least}",
        least=LEAST_LOSS.of(who.state),
        margin=in_sum(margin),
        power=who.terms(GRID[arm.domain].power),
        weapon=weapon_label(arm.name),
        bonus=arm.bonus,
        resistance=victim.terms(GRID[arm.domain].resistance),
    )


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
