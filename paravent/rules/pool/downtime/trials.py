"""Tests asked for by the GM: simple, extended, opposed or as a team, from a sheet or from bare numbers."""

from dataclasses import replace
from typing import Annotated, Any

from paravent.rules.core.play.commands import rule
from paravent.rules.core.play.forms import OFFER_KEY, Action
from paravent.rules.core.play.questions import MOST_DICE
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.items import ON_ATTACK, Modifier
from paravent.rules.core.state.records import Between
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.explained import explained
from paravent.rules.core.words.text import Label, Text, dice_text, joined
from paravent.rules.pool.fight.action_points import act
from paravent.rules.pool.fight.actions import weapon_named
from paravent.rules.pool.model.attributes import Attribute
from paravent.rules.pool.model.crowd import Champion
from paravent.rules.pool.model.encounter import MOST_PREPARATIONS, Preparations
from paravent.rules.pool.model.fighter import TEAM_PENALTY, Fighter, Pool, modified, strength_warning
from paravent.rules.pool.model.gear import Cost
from paravent.rules.pool.model.matter import Size
from paravent.rules.pool.model.numbers import numbers
from paravent.rules.pool.rolls.approach import Approach, answer_to, approach_of
from paravent.rules.pool.rolls.attempts import Attempt, hits_text
from paravent.rules.pool.rolls.contests import (
    MOST_ROLLS,
    Verdict,
    against_threshold,
    judge_opposed,
    opposed_teams,
    roll_opposed,
)

Hits = Annotated[int, Between(0, 9999)]
Dice = Annotated[int, Between(-MOST_DICE, MOST_DICE)]
Rerolls = Annotated[int, Between(0, 20)]


def bare_dice(dice: int, rerolls: int = 0) -> Pool:
    return Pool(explained((Text("Dice"), dice)), explained().plus(Text("Skill"), rerolls), base=dice)


@rule("pool.test")
def test(
    table: Table,
    character: Id,
    skill: str = "",
    first: Attribute | None = None,
    second: Attribute | None = None,
    weapon: str = "",
    threshold: Hits | None = None,
    floor: Hits | None = None,
    limit: Annotated[int, Between(0, MOST_ROLLS)] = 1,
    opponent: Id | None = None,
    opponent_skill: str = "",
    against: Dice | None = None,
    helpers: list[Id] | None = None,
    team_penalty: Modifier = TEAM_PENALTY,
    modifier: Modifier = 0,
    extra_dice: Modifier = 0,
    bonus: Modifier = 0,
    bonus_needs: Hits = 0,
    preparations: Preparations = 0,
    retries: Annotated[int, Between(0, 99)] = 0,
    cost: Cost = 0,
    secret: bool = False,
    force: bool = False,
    times: Size = 1,
    champion: Champion = 0,
    action: str = "",
    opponent_action: str | None = None,
    opponent_first: Attribute | None = None,
    opponent_second: Attribute | None = None,
    opponent_modifier: Modifier = 0,
    opponent_helpers: list[Id] | None = None,
) -> None:
    """A `limit` of 0 is none. An opponent given nothing to roll answers the action, or rolls the same skill."""
    leader = Fighter.at(table, character)
    threshold = numbers(table).difficulties.normal if threshold is None else threshold
    ours = approach_of(leader, action, skill, first, second)
    table.title = Text("{who}: {what}", who=leader.who, what=ours.label)
    table.secret = secret or table.any_hidden(character, opponent, *(helpers or ()), *(opponent_helpers or ()))
    context = [Text("Retry {count}: one degree lower each time", count=retries)] if retries else []
    wielded = weapon_named(leader.sheet, weapon) if weapon else None
    too_weak = wielded is not None and leader.sheet.too_weak_for(wielded)
    if wielded and too_weak:
        context.append(strength_warning(wielded))
    if cost:
        context.append(act(table, character, cost, force))
        preparations, leader.place.prepared = min(preparations + leader.place.prepared, MOST_PREPARATIONS), 0
    members, rivals = _side(table, character, helpers), list[Attempt]()
    if opponent is not None:
        others = _side(table, opponent, opponent_helpers)
        if {each.id for each in members} & {each.id for each in others}:
            raise Refused(Text("Pick somebody else as the target."))
        theirs = _answer(others[0], ours, opponent_action, opponent_skill, opponent_first, opponent_second)
        rivals = [_opposition(each, theirs, leader, opponent_modifier, bool(others[1:])) for each in others]
        if times > 1 or ("strength" in ours.pair and others[0].sheet.body):
            rivals[0].times = others[0].sheet.scale
        table.title = Text("{test}, against {opponent}", test=table.title, opponent=others[0].who)
        faced = Text("Against {who}: {what:lower}, {dice}", who=others[0].who, what=theirs.label)
        dice, rerolls = dice_text(max(0, rivals[0].pool.dice.value)), rivals[0].pool.rerolls.value
        again = Text("{count} {count:reroll|rerolls}", count=rerolls)
        context.insert(0, faced.using(dice=joined([dice, again], ", ") if rerolls > 0 else dice))
    elif against is not None:
        rivals = [Attempt("opposition", Text("The opposition"), modified(bare_dice(against), opponent_modifier))]
    else:
        context.insert(0, Text("Threshold {threshold}", threshold=threshold))
    team = []
    for member in members:
        pool = ours.pool(member, retries + (too_weak and member is leader))
        pool = modified(pool, modifier).plus(Text("Circumstances"), extra_dice)
        if wielded and member is leader:
            pool = pool.plus_all(leader.effects(ON_ATTACK, weapon=wielded))
        pool = pool.plus(Text("Teamwork"), -team_penalty if members[1:] else 0).prepared(preparations)
        if rivals and rivals[0].fighter:
            pool = pool.plus_all(rivals[0].fighter.hindrance(ours.skill))
        table.forbid(pool.barred, force)
        title = Text("{who}: {what}", who=member.who, what=ours.label)
        team.append(Attempt("test", title, pool.championed(champion), member, tuple(context)))
    team[0] = replace(team[0], bonus=bonus, bonus_needs=bonus_needs, times=times)
    if rivals:
        verdict = opposed_teams(table, team, rivals)
    else:
        floor = min(1, threshold) if floor is None and limit != 1 else floor
        verdict = against_threshold(table, team, threshold, floor, limit or None)
    _announce(table, joined([member.who for member in members], ", "), verdict, character)
    if not verdict.success:
        retry = table.command.using(retries=retries + 1, preparations=0)
        table.offers.append(Action(Text("Retry, one degree lower"), retry, key=OFFER_KEY))


def _side(table: Table, leader: Id, helpers: list[Id] | None) -> list[Fighter]:
    return [Fighter.at(table, id) for id in dict.fromkeys([leader, *(helpers or ())])]


def _answer(
    other: Fighter, ours: Approach, action: str | None, skill: str, first: Attribute | None, second: Attribute | None
) -> Approach:
    action = ("" if skill else answer_to(ours.action)) if action is None else action
    if action or skill or ours.skill:
        return approach_of(other, action, skill if action else skill or ours.skill, first, second)
    return approach_of(other, first=first or ours.pair[0], second=second or ours.pair[1])


def _opposition(other: Fighter, theirs: Approach, leader: Fighter, modifier: int, in_team: bool) -> Attempt:
    title, pool = Text("{who}: {what}", who=other.who, what=theirs.label), modified(theirs.pool(other), modifier)
    if pool.barred:
        return Attempt("opposition", title, bare_dice(0), other, (pool.barred,), lucky=False)
    pool = pool.plus(Text("Teamwork"), -TEAM_PENALTY * in_team).plus_all(leader.hindrance(theirs.skill))
    return Attempt("opposition", title, pool, other)


def _announce(table: Table, who: Label, verdict: Verdict, subject: Id | None = None) -> None:
    if verdict.success:
        outcome = Text("success with a complication") if verdict.complication else Text("success")
    else:
        outcome = Text("critical failure") if verdict.critical else Text("failure")
    sums = Text("{hits} against {needed}: margin {margin}", hits=hits_text(verdict.hits), margin=verdict.margin)
    reasons = [sums.using(needed=verdict.hits - verdict.margin), *verdict.why]
    if verdict.tie:
        reasons.append(Text("Tie broken: margin 0"))
    line, upshot = (
        Text("{who}: {what}", who=who, what=outcome),
        Text("{outcome}, margin {margin:+}", outcome=outcome, margin=verdict.margin) if verdict.margin else outcome,
    )
    # A critical failure has just had its own line.
    table.note(line, *reasons, subject=subject, public_from="figures", upshot=None if verdict.critical else upshot)


def quick_roll(
    table: Table,
    dice: Dice,
    rerolls: Rerolls = 0,
    threshold: Hits | None = None,
    against: Dice | None = None,
    against_rerolls: Rerolls = 0,
) -> dict[str, Any]:
    if (threshold is None) == (against is None):
        raise Refused(Text("Give either threshold or against."))
    attempt = Attempt("test", Text("Test"), bare_dice(dice, rerolls))
    details: dict[str, Any] = {}
    if threshold is None:
        other = Attempt("opposition", Text("The opposition"), bare_dice(against or 0, against_rerolls))
        mine, theirs = roll_opposed(table, attempt, other)
        verdict = judge_opposed(table, attempt, mine, other, theirs)
        details = {"against_dice": list(theirs.faces), "against_hits": theirs.hits, "tie": verdict.tie}
    else:
        verdict = against_threshold(table, [attempt], threshold)
        details = {"threshold": threshold}
    _announce(table, Text("Test"), verdict)
    return {
        "success": verdict.success,
        "dice": [die.face for die in table.events[0].dice],
        "hits": verdict.hits,
        "margin": verdict.margin,
        "complication": verdict.complication,
        "critical_failure": verdict.critical,
        **details,
    }
