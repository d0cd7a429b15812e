"""Rolling a D100: extra tens dice, ticks, spending points on the result, pushing, and opposed rolls."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from paravent.rules.core.play.outlook import Outlook
from paravent.rules.core.play.questions import Option, Question, last_roll_of
from paravent.rules.core.play.steady import narrates
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.entities import Id, Side
from paravent.rules.core.words.formula import Formula
from paravent.rules.core.words.text import Text, joined, lowered
from paravent.rules.percentile.model.characteristics import CHARACTERISTICS
from paravent.rules.percentile.model.fighter import Fighter, Trial
from paravent.rules.percentile.model.levels import SHORT_NAMES, SUCCESSES, Level, extra_dice_text, fractions
from paravent.rules.percentile.model.skills import NEVER_TICKED, label_of
from paravent.rules.percentile.rolls.odds import Odds, no_odds, opposed_odds, trial_odds
from paravent.rules.percentile.rolls.rolled import Roll, Rolled

_UNTICKED = frozenset(("", "sanity", *NEVER_TICKED, *CHARACTERISTICS))


class Spending(NamedTuple):
    reserve: str
    cost: int
    level: Level
    option: Option
    reason: Text


def side_of(fighter: Fighter | None) -> Side:
    return fighter.side if fighter else "foes"


def id_of(fighter: Fighter | None) -> Id | None:
    return fighter.id if fighter else None


def reasons_for(trial: Trial) -> list[Text]:
    score = max(0, trial.score.value)
    figures = Text("{label} ({value})", label=score, value=fractions(score))
    terms = trial.score.terms
    plain = Text("{label} {value}", label=terms[0].label, value=figures)
    reasons = [*trial.context, trial.score.equation(figures) if len(terms) > 1 else plain]
    if trial.dice.terms:
        reasons += [_why_extra_dice(trial), *trial.dice.notes]
    if not score:
        reasons.append(Text("At a score of 0, only 01 succeeds"))
    if trial.needs > Level.REGULAR:
        limit = trial.needs.limit(score)
        reasons.append(Text("Needs {limit} or less ({level:lower})", limit=limit, level=trial.needs.label))
    return reasons


def _why_extra_dice(trial: Trial) -> Text:
    dice, terms = extra_dice_text(trial.extra_dice), trial.dice.terms
    if len(terms) == 1 and terms[0].value == trial.extra_dice:
        return Text("{who}: {what:lower}", who=terms[0].label, what=dice)
    line = Text("{dice} in all: {terms}") if trial.dice.value == trial.extra_dice else Text("{dice}, the most: {terms}")
    return line.using(
        dice=dice, terms=[Text("{label:lower} {value:+}", label=label, value=value) for label, value in terms]
    )


def _question(trial: Trial, others: Sequence[Trial]) -> Question:
    options = [
        Option(other.key, Text("{label} {value}", label=label_of(other.key), value=other.score.value), key, True)
        for other, key in zip(others, "AZER", strict=False)
    ]
    side, who, reasons = side_of(trial.fighter), id_of(trial.fighter), reasons_for(trial)
    goal = Text("{limit} or less", limit=max(1, min(99, trial.needs.limit(trial.score.value))))
    return Question(
        topic=f"d100 {trial.key}",
        title=trial.title,
        side=side,
        who=who,
        cause=last_roll_of(who) if trial.ensues else None,
        reasons=reasons,
        options=options,
        goal=goal,
        at_once=trial.unasked,
    )


def _tens_question(trial: Trial) -> Question:
    title, side, who = extra_dice_text(trial.extra_dice), side_of(trial.fighter), id_of(trial.fighter)
    return Question(topic="tens", title=title, side=side, who=who, cause=last_roll_of(who), at_once=True)


def throw(table: Table, trial: Trial, *others: Trial, odds: Odds = trial_odds) -> Rolled:
    """Rolls without logging, since the other side may have to choose blind. `others` may be rolled in its place."""
    extra = trial.extra_dice if trial.dice.terms else 0
    table.foresee(odds, trial)
    answer = table.throw([100], lambda: _question(trial, others))
    if answer.option:
        return throw(table, next(other for other in others if other.key == answer.option), odds=odds)
    kept = answer.faces[0]
    discarded: list[int] = []
    if extra and not answer.typed:  # Real dice are typed as the total that was kept.
        tens = table.throw([10] * abs(extra), lambda: _tens_question(trial)).faces
        kept, *discarded = sorted([kept, *[face % 10 * 10 + kept % 10 or 100 for face in tens]], reverse=extra < 0)
    return Rolled(trial, kept, Level.of(kept, trial.score.value, trial.needs), tuple(discarded), answer.typed)


def record(table: Table, rolled: Rolled) -> Rolled:
    """Logs a roll, and ticks the skill that it earns."""
    trial, fighter = rolled.trial, rolled.trial.fighter
    ticks = False
    if fighter and trial.key not in _UNTICKED and fighter.sheet.owner is None and _teaches(rolled):
        skill = fighter.sheet.own_skill(trial.key)
        ticks, skill.ticked = not skill.ticked, True
        skill.hushed = table.secret and (ticks or skill.hushed)
    _tell_roll(table, rolled, ticks)
    return rolled


@narrates
def _tell_roll(table: Table, rolled: Rolled, ticks: bool) -> None:
    trial = rolled.trial
    reasons = [*reasons_for(trial), *[Text("Real dice")] * rolled.typed]
    reasons += [Text("{skill} is ticked", skill=label_of(trial.key))] * ticks
    subject = id_of(trial.fighter)
    table.note(trial.title, *reasons, dice=rolled.dice, result=rolled.result, subject=subject, public_from="figures")


def _teaches(rolled: Rolled) -> bool:
    return rolled.success and rolled.total > 0 and rolled.trial.dice.value <= 0


def spendings(rolled: Rolled, levels: Iterable[Level]) -> list[Spending]:
    """The ways to buy each of those levels, point for point."""
    trial = rolled.trial
    if not rolled.total or rolled.level is Level.FUMBLE:
        return []
    reserves = trial.reserves()
    found = []
    for rank, level in enumerate(sorted({level for level in levels if rolled.level < level <= Level.EXTREME})):
        limit = level.limit(trial.score.value)
        cost = rolled.total - limit
        for reserve, name, key, left in reserves:
            if limit and 0 < cost <= left:
                label = Text("{reserve} −{cost}: {level:lower}", reserve=name, cost=cost, level=level.label)
                short = label.using(level=SHORT_NAMES[level])
                option = Option(f"{reserve} {level.name.lower()}", short, "" if rank else key)
                found.append(Spending(reserve, cost, level, option, label))
    return found


def spend(table: Table, rolled: Rolled, spending: Spending) -> Rolled:
    fighter, cost = rolled.trial.fighter, spending.cost
    assert fighter
    if spending.reserve == "luck":
        fighter.sheet.values.luck = left = fighter.sheet.values["luck"] - cost
    elif spending.reserve == "martial":
        fighter.place.martial_spent += cost
        left = fighter.martial
    else:
        fighter.place.pace_spent += cost
        left = fighter.pace_points
    bought = rolled._replace(total=rolled.total - cost, level=spending.level, discarded=())
    reasons = (spending.reason, Text("Points left: {left}", left=left))
    table.note(
        rolled.trial.title, *reasons, dice=bought.dice, result=bought.result, subject=fighter.id, public_from="figures"
    )
    return bought


def improve(
    table: Table, rolled: Rolled, levels: Sequence[Level], against: Level | None = None, *, odds: Odds = trial_odds
) -> Rolled:
    """Offers to buy one of those levels, or to push a failure."""
    choice = table.decide("keep", lambda: _improving(rolled, levels, against)).option
    if choice == "push":
        title = Text("{title} (pushed)", title=rolled.trial.title)
        again = rolled.trial._replace(title=title, lucky=False, pushable=False)
        if not (pushed := record(table, throw(table, again, odds=odds))).success:
            table.note(Text("The pushed roll fails: the GM chooses a dire consequence"))
        return pushed
    if choice != "keep":
        rolled = spend(table, rolled, next(way for way in spendings(rolled, levels) if way.option.id == choice))
    table.foresee(odds, rolled)
    return rolled


def _improving(rolled: Rolled, levels: Sequence[Level], against: Level | None) -> Question | None:
    trial, options = rolled.trial, [way.option for way in spendings(rolled, levels)]
    if trial.pushable and not rolled.success and rolled.level is not Level.FUMBLE:
        # It takes no dice itself: the next player's roll, typed too early, would push this one.
        options.append(Option("push", Text("Push the roll"), "P"))
    if not options:
        return None
    return Question(
        topic="improve",
        title=trial.title,
        side=side_of(trial.fighter),
        who=id_of(trial.fighter),
        reasons=reasons_for(trial) + ([] if against is None else [Text("Against: {level:lower}", level=against.label)]),
        shown=rolled.dice,
        result=rolled.result,
        options=[Option("keep", Text("Keep"), "K"), *options],
    )


def attempt(table: Table, trial: Trial, *others: Trial, odds: Odds = trial_odds) -> Rolled:
    rolled = record(table, throw(table, trial, *others, odds=odds))
    if rolled.success:
        return rolled
    return improve(table, rolled, [level for level in SUCCESSES if level >= trial.needs], odds=odds)


def settle_by(table: Table, trial: Trial) -> Rolled:
    """As `attempt`, for a roll that is the whole of an action."""
    rolled = attempt(table, trial)
    sum_up(table, rolled)
    return rolled


@narrates
def sum_up(table: Table, rolled: Rolled) -> None:
    """The roll that was logged last is what came of the action."""
    next(event for event in reversed(table.events) if event.result).upshot = lowered(rolled.result)


def contest(
    table: Table,
    first: Rolled,
    second: Rolled,
    first_takes_ties: bool,
    floor: Level,
    odds: Callable[[Roll, Roll], Outlook],
) -> tuple[Rolled, Rolled]:
    """Lets whoever is behind buy the level that wins, for as long as the lead changes. Nothing wins under `floor`."""
    rolls, asked = [first, second], set()

    def odds_at(turn: int, roll: Roll) -> Outlook:
        return odds(rolls[0], roll) if turn else odds(roll, rolls[1])

    for _ in SUCCESSES:
        for turn in (0, 1):
            mine, theirs = rolls[turn], rolls[1 - turn]
            wanted = max(floor, theirs.level + (first_takes_ties == bool(turn)))
            if mine.level < wanted <= Level.EXTREME and (turn, wanted) not in asked:
                asked.add((turn, wanted))
                needed = SUCCESSES[max(wanted - Level.REGULAR, 0)]
                rolls[turn] = improve(table, mine, [needed], theirs.level, odds=partial(odds_at, turn))
        if rolls[0] is first and rolls[1] is second:
            break
    return rolls[0], rolls[1]


def opposed(table: Table, first: Trial, second: Trial) -> bool:
    """The higher level wins, then the higher score, then the second, who resists."""
    ahead = first.score.value > second.score.value
    one = record(table, throw(table, first, odds=lambda roll: opposed_odds(roll, second)))
    other = record(table, throw(table, second, odds=partial(opposed_odds, one)))
    one, other = contest(table, one, other, ahead, Level.FUMBLE, opposed_odds)
    return one.level > other.level or (one.level == other.level and ahead)


def dice_question(topic: str, title: Text, roller: Fighter, formula: Formula, reasons: Sequence[Text] = ()) -> Question:
    why, summed = [*reasons, joined([formula.text])], all(sides > 0 for sides in formula.dice)
    return Question(
        topic=topic, title=title, side=roller.side, who=roller.id, reasons=why, roll=formula.sides, summed=summed
    )


def spelt_out(formula: Formula, faces: Sequence[int]) -> Text:
    terms = f"{formula.text} ({', '.join(map(str, faces))})" if faces else formula.text
    return Text("{total} = {terms}", total=formula.total(faces), terms=terms)


def roll_formula(
    table: Table,
    fighter: Fighter,
    topic: str,
    what: Text,
    formula: Formula,
    odds: Callable[[Formula], Outlook | None] = no_odds,
    unasked: bool = False,
) -> tuple[int, Text]:
    """With the sum spelt out."""

    def question() -> Question:
        title = Text("{who}: {what:lower}", who=fighter.who, what=what)
        return replace(dice_question(topic, title, fighter, formula), at_once=unasked)

    faces = []
    if formula.dice:
        table.foresee(odds, formula)
        faces = table.throw(formula.sides, question).addends
    return formula.total(faces), spelt_out(formula, faces)
