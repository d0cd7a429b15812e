"""A step of a chase: an obstacle, then the players' rolls against it."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated

from paravent.rules.core.kit.seat import tell
from paravent.rules.core.play.commands import rule
from paravent.rules.core.play.questions import Question
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.events import Die
from paravent.rules.core.state.records import Between
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.explained import explained
from paravent.rules.core.words.formula import Formula, required
from paravent.rules.core.words.text import Text, change_text, lowered
from paravent.rules.percentile.chase.ending import chasing, close, judge
from paravent.rules.percentile.chase.odds import route_odds, run_odds
from paravent.rules.percentile.fight import harm, phases
from paravent.rules.percentile.fight.blow import DAMAGE
from paravent.rules.percentile.fight.runners import (
    Pack,
    gap_between,
    hindered,
    level_against,
    trials_for,
    why_not_risk,
)
from paravent.rules.percentile.model.fighter import Fighter, Trial
from paravent.rules.percentile.model.levels import MOST_EXTRA_DICE, NEEDS, Difficulty, ExtraDice, Level
from paravent.rules.percentile.model.obstacles import (
    DEAD_END,
    ROUGHEST_ROAD,
    RUNNING,
    SPRINTING,
    obstacle_at,
    result_to_pass,
)
from paravent.rules.percentile.rolls.dice import improve, record, roll_formula, throw
from paravent.rules.percentile.rolls.odds import Odds
from paravent.rules.percentile.rolls.rolled import Rolled
from paravent.rules.percentile.rolls.trials import CIRCUMSTANCES

SPRINT = Text("Sprint##chase")


def why_not_route(pack: Pack, modifier: int) -> Text | None:
    if not (pack.quarries and pack.pursuers):
        return Text("A chase takes somebody who flees and somebody else who follows.")
    if modifier > 0 and any(each.place.driving for each in pack.quarries):
        return Text("A vehicle cannot take a harder route.")
    return next(filter(None, (why_not_risk(each, modifier) for each in (*pack.quarries, *pack.rollers))), None)


@rule("percentile.obstacle")
def draw_obstacle(table: Table, modifier: Annotated[int, Between(-5, 5)] = 0, force: bool = False) -> None:
    _, chase, pack = chasing(table)
    table.title = Text("Draw the obstacle")
    if not force and chase.obstacle is not None and all(pack) and all(each.place.done for each in pack.rollers):
        table.overrule(Text("The chase goes on without waiting for the others’ turns"))
        phases.next_round(table)
        _, chase, pack = chasing(table)
    table.forbid(why_not_route(pack, modifier), force and all(pack))
    table.forbid(
        None if result_to_pass(table, chase) is None else Text("This round’s obstacle is already drawn."), force
    )
    leader = pack.quarries[0]
    title = Text("{who} picks a route", who=leader.who)
    route = [Text("D10 {modifier:+}", modifier=modifier)]
    question = Question(topic="obstacle", title=title, side=leader.side, who=leader.id, reasons=route, roll=[10])
    table.foresee(route_odds, table, pack, modifier)
    face = table.roll(question).faces[0]
    result = face + modifier
    if result > (roughest := ROUGHEST_ROAD.of(table)) and any(each.place.driving for each in pack.quarries):
        result = roughest
        route.append(Text("For a vehicle, results above {most} count as {most}", most=roughest))
    chase.obstacle, chase.modifier, obstacle = result, modifier, obstacle_at(table, result)
    table.note(
        title,
        *route,
        obstacle.example,
        dice=[Die(face, 10)],
        result=obstacle.label,
        subject=leader.id,
        public_from="alias",
        upshot=lowered(obstacle.label),
    )
    if obstacle is DEAD_END:
        judge(table, *pack.quarries)


def why_not_run(runner: Fighter, trial: Trial | None = None, sprint: bool = False) -> Text | None:
    if runner.is_out or runner.sheet.collapsed:
        return runner.why_not_move()
    if runner.place.done:
        return Text("{who} has already acted this round.", who=runner.who)
    if sprint and runner.place.driving:
        return Text("A vehicle does not sprint.")
    if sprint and runner.sheet.is_exhausted:
        return Text("{who} is too exhausted to sprint.", who=runner.who)
    if sprint and trial and trial.dice.value - 1 < -MOST_EXTRA_DICE:
        return Text("{who} would risk more than two penalty dice: {what:lower}.", who=runner.who, what=SPRINT)
    return None


def _runner(table: Table, actor: Id, title: Text) -> tuple[Fighter, int, list[Fighter], bool]:
    """With the obstacle and the opponents. A lone runner keeps a gap with each; one of several, with the nearest."""
    runner = Fighter.enter(table, actor)
    _, chase, pack = chasing(table)
    table.title = title.using(who=runner.who)
    if not (runner.place.role and pack.opponents(runner)):
        raise Refused(Text("A chase takes somebody who flees and somebody else who follows."))
    if (result := result_to_pass(table, chase)) is None:
        raise Refused(Text("Draw the obstacle first."))
    alone = len(pack.quarries if runner.place.role == "quarry" else pack.pursuers) == 1
    opponents = pack.opponents(runner)
    # Everybody sees one of several move, so the opponent who decides how far must be one that they know of.
    return runner, result, opponents if alone else [min(opponents, key=_is_hidden)], alone


def _is_hidden(fighter: Fighter) -> bool:
    return fighter.place.hidden


@rule("percentile.run")
def run(
    table: Table,
    actor: Id,
    skill: str = "",
    sprint: bool = False,
    bonus: ExtraDice = 0,
    difficulty: Difficulty | None = None,
    force: bool = False,
) -> None:
    """`difficulty` replaces what the opponents' scores would set."""
    runner, result, opponents, alone = _runner(table, actor, Text("{who} runs##percentile"))
    place, trials = runner.place, trials_for(runner, result)
    if (trial := next((each for each in trials if skill in ("", each.key)), None)) is None:
        raise Refused(Text("“{value}” is not one of: {words}", value=skill, words=[each.key for each in trials]))
    trial = hindered(trial, opponents).plus(CIRCUMSTANCES, bonus)
    table.forbid(why_not_run(runner, trial, sprint), force)
    needs = [NEEDS[difficulty] if difficulty else level_against(table, trial, each, result) for each in opponents]
    # What players read of the roll must not depend on an opponent that they cannot see.
    seen = [level for level, each in zip(needs, opponents, strict=True) if not each.place.hidden] or [Level.REGULAR]
    context = [Text("The opponent’s score sets the difficulty (supplied)")] * (
        not difficulty and max(needs) > Level.REGULAR
    )
    trial = trial.plus(SPRINT, -sprint)._replace(needs=seen[0], context=tuple(context))
    first = second = _roll(table, trial, needs, partial(run_odds, max(seen)))
    lost = first.total == 100
    if not lost and (missed := [level for level in needs if first.level < level]):
        again = trial._replace(title=Text("{who}: is the failure confirmed?", who=runner.who), needs=min(missed))
        table.secret = first.level >= max(seen)
        if table.secret:  # Luck spent, or a chase lost, on a roll that nobody saw would betray it as well.
            again = again._replace(lucky=False, context=(*context, Text("Against a hidden opponent: roll it yourself")))
        else:
            again = again._replace(needs=min(level for level in seen if first.level < level))
        second = _roll(table, again, missed, partial(run_odds, max(seen), first))
        lost, table.secret = second.total == 100 and not table.secret, False
    place.done, banked = True, place.banked
    for opponent, level in zip(opponents, needs, strict=True):
        gain = 1 if first.level >= level else 0 if second.level >= level else -1
        reasons = [Text("Failure confirmed")] * (gain < 0) + [Text("{label} {value:+}", label=SPRINT, value=1)] * sprint
        if gain > 0 and place.driving != opponent.place.driving:
            gain, place.banked = (2, False) if place.driving else (int(banked), not banked)
            reasons.append(Text("A vehicle gains 2 places on a runner, who needs two successes to gain 1"))
        if not lost:
            _shift(table, runner, opponent, gain + sprint, alone, reasons)
    if obstacle_at(table, result).key == "locked" and trial.key == "athletics" and not first.success:
        points, spelt = roll_formula(table, runner, "damage", DAMAGE, runner.sheet.damage_bonus)
        harm.suffer(table, runner, explained((DAMAGE, max(1, points))), Text("Hurt forcing the way"), spelt)
    if not place.driving:
        effort = required(SPRINTING.of(table)) if sprint else Formula()
        harm.tire(table, runner, required(RUNNING.of(table)).plus(effort))
    if lost:
        tell(table, runner, Text("00: the chase is lost for {who}"))
    judge(table, *[runner] * (lost or runner.is_out))


def _roll(table: Table, trial: Trial, needs: list[Level], odds: Odds) -> Rolled:
    return improve(table, record(table, throw(table, trial, odds=odds)), needs, odds=odds)


def _shift(table: Table, runner: Fighter, opponent: Fighter, gain: int, alone: bool, reasons: list[Text]) -> None:
    before = gap_between(runner, opponent)
    if alone:
        opponent.place.position -= gain
    else:
        runner.place.position += gain
    line = Text("Gap between {who} and {target}: {before} → {after}", target=opponent.who, before=before)
    after = max(0, gap_between(runner, opponent))
    upshot = lowered(change_text(Text("Gap##chase"), before, after))
    upshot = Text("gap still {gap}", gap=after) if before == after else upshot
    is_said = any((each.subject, each.upshot) == (runner.id, upshot) for each in table.events)  # Of the same pack.
    tell(table, runner, line.using(after=after), *reasons, upshot=None if is_said else upshot)


@rule("percentile.rest")
def catch_breath(table: Table, actor: Id) -> None:
    """It counts as a confirmed failure."""
    runner, _, opponents, alone = _runner(table, actor, Text("{who} rests##percentile"))
    harm.rest(table, runner)
    runner.place.done = True
    for opponent in opponents:
        _shift(table, runner, opponent, -1, alone, [Text("Failure confirmed")])
    judge(table)


def after_attack(table: Table, attacker: Fighter, targets: Sequence[Fighter]) -> None:
    """A runner has one shot, which takes its turn and costs a place (supplied). Whoever is down stops."""
    table.secret, pack = False, chasing(table)[2]
    if attacker.place.role and not attacker.is_out:
        attacker.place.done = True
        for opponent in pack.opponents(attacker)[:1]:
            _shift(table, attacker, opponent, -1, False, [Text("Shooting on the run costs a place (supplied)")])
    judge(table, *(each for each in (attacker, *targets) if each.place.role and each.is_out))


@rule("percentile.give_up")
def give_up(table: Table, actor: Id) -> None:
    runner = Fighter.enter(table, actor)
    chasing(table)
    table.title = Text("{who} stops running", who=runner.who)
    judge(table, runner)


@rule("percentile.set_gap")
def set_gap(table: Table, actor: Id, value: Annotated[int, Between(0, 30)]) -> None:
    runner, (_, _, pack) = Fighter.enter(table, actor), chasing(table)
    if not runner.place.role or (gap := pack.gap(runner)) is None:
        raise Refused(Text("A chase takes somebody who flees and somebody else who follows."))
    runner.place.position += (value - gap) * (1 if runner.place.role == "quarry" else -1)
    table.set_by_hand(runner.who, change_text(Text("Gap##chase"), gap, value))
    judge(table)


@rule("percentile.end_chase")
def end_chase(table: Table) -> None:
    """Everybody who was running is back in the fight."""
    table.title = Text("End the chase")
    close(table, phases.others_wait(table, chasing(table)[0]))
