"""Making one roll: the best die, doubles and explosions."""

from collections.abc import Callable
from dataclasses import replace

from paravent.rules.core.party.members import Verdict, show_result
from paravent.rules.core.play.outlook import Outlook
from paravent.rules.core.play.questions import ADJUST, Answer, Option, Question, last_roll_of
from paravent.rules.core.play.steady import narrates
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.entities import Id, Side
from paravent.rules.core.state.events import Event
from paravent.rules.core.words.explained import Explained, explained
from paravent.rules.core.words.text import Text, joined
from paravent.rules.step.model.attributes import talent_label
from paravent.rules.step.model.character import StepCharacter
from paravent.rules.step.model.ladder import die_text
from paravent.rules.step.model.numbers import NORMAL
from paravent.rules.step.model.supplied import DOUBLE_ONE, RUINOUS_ONE, supplied
from paravent.rules.step.rolls.dice import Attempt, Rolled, attempt_of
from paravent.rules.step.rolls.likely import Likely
from paravent.rules.step.rolls.odds import trial_odds

Stakes = Callable[[Likely], Outlook | None]
"""What hangs on a roll, given its chances."""


def keeps_footing(table: Table, sheet: StepCharacter, attribute: str, title: Text) -> bool:
    attempt = replace(attempt_of(table, sheet, attribute, supplied(table).footing_talent, title), any_talent=True)
    difficulty = NORMAL.of(table)
    return roll(table, attempt.against(difficulty)).succeeds(difficulty)


def roll(table: Table, attempt: Attempt, stakes: Stakes = trial_odds) -> Rolled:
    """Rolls, offers each explosion, and logs the roll with its reasons."""
    attempt, answer = _throw(table, attempt, stakes)
    faces = answer.faces
    double = len(faces) == 2 and faces[0] == faces[1]
    worth = faces[:]
    again: list[tuple[int, int]] = []
    for die, sides in enumerate(attempt.sizes):
        if worth[die] == sides:
            _explode(table, attempt, stakes, die, faces, worth, again)
    best = max(worth)
    critical = best == 1 and not (faces == [1, 1] and table.is_on(DOUBLE_ONE))
    result = 1 if critical else best + double + attempt.bonus
    rolled = Rolled(result, critical, double, [*enumerate(faces), *again], attempt.sizes, worth)
    _log(table, attempt, stakes, answer, again, rolled)
    return rolled


@narrates
def _log(
    table: Table, attempt: Attempt, stakes: Stakes, answer: Answer, again: list[tuple[int, int]], rolled: Rolled
) -> None:
    worth, double = rolled.worth, rolled.double and not rolled.critical
    table.foresee(lambda: stakes(attempt.likely(table)._replace(worth=(max(worth),), double=double)))
    remarks, so_far = [Text("Real dice")] * answer.typed, answer.faces[:]
    for die, face in again:
        line = Text("{die} exploded: {before} + {face}") if face > 1 else Text("{die} exploded: a 1 wipes it out")
        remarks.append(line.using(die=die_text(attempt.sizes[die]), before=so_far[die], face=face))
        so_far[die] += face
    best = explained((Text("Best die"), max(worth))).plus(Text("Double##dice"), int(rolled.double))
    if rolled.critical:
        remarks.append(Text("The best die is a 1: no modifier helps"))
    elif len(terms := best.terms + attempt.modifiers.terms) > 1:
        remarks.append(Explained(terms).equation())
    table.note(
        attempt.title,
        attempt.dice_text,
        *attempt.context,
        *remarks,
        dice=rolled.dice,
        result=_outcome_text(rolled),
        subject=attempt.subject,
        public_from="figures",
    )


@narrates
def show_side(table: Table, id: Id | None, rolled: Rolled, wins: bool | None = None) -> None:
    """Keeps one roll of an opposition on the players' screen, beside the others."""
    if id is not None:
        show_result(table, Text("Opposition"), id, Verdict(_outcome_text(rolled), wins), rolled.dice)


def _outcome_text(rolled: Rolled) -> Text:
    return Text("Critical failure") if rolled.critical else _result_text(rolled.result)


def _side(table: Table, attempt: Attempt) -> Side:
    return table.side_of(attempt.sheet.id) if attempt.sheet else "party"


def _result_text(value: int) -> Text:
    return Text("Result {value}", value=value)


def _goal(attempt: Attempt) -> Text | None:
    return Text("needs {value}##goal", value=attempt.needed) if attempt.has_goal else None


def _question(table: Table, attempt: Attempt) -> Question:
    terms = [Text("{label} {value:+}", label=label, value=value) for label, value in attempt.modifiers.terms]
    others = attempt.any_talent and attempt.sheet and any(each.die for each in attempt.sheet.talents)
    question = Question(
        topic="test",
        title=attempt.title,
        side=_side(table, attempt),
        who=attempt.subject,
        reasons=[joined([attempt.dice_text, *terms]), *attempt.context],
        options=[Option("talent", Text("Another talent"), "T")] if others else [],
        goal=_goal(attempt),
    )
    return question.adjustable() if attempt.adjustable else question


def _throw(table: Table, attempt: Attempt, stakes: Stakes) -> tuple[Attempt, Answer]:
    table.foresee(lambda: stakes(attempt.likely(table)))
    answer = table.throw(attempt.sizes[:], lambda: _question(table, attempt))
    if answer.option == ADJUST.id:
        return _throw(table, replace(attempt.with_edge(answer.number or 0), adjustable=False), stakes)
    if not (answer.option and (sheet := attempt.sheet)):
        return attempt, answer
    table.foresee(lambda: None)  # It depends on which talent.
    talents = [each.name for each in sheet.talents if each.die]
    dice = {f"talent:{name}": (talent_label(name), sheet.talent(name)) for name in talents}
    options = [Option(id, joined([label, die_text(sides)], " ")) for id, (label, sides) in dice.items()]
    options.append(Option("none", Text("No talent")))
    picked = table.choose(replace(_question(table, attempt), topic="talent", options=options, default="none")).option
    return _throw(table, attempt.with_talent(table, picked.partition(":")[2]), stakes)


def _explode(
    table: Table,
    attempt: Attempt,
    stakes: Stakes,
    die: int,
    faces: list[int],
    worth: list[int],
    again: list[tuple[int, int]],
) -> None:
    """Changes `worth` and adds to `again`. By default a die explodes if the result falls short or is secured."""
    sides, double = attempt.sizes[die], faces[1:] == faces[:1]
    ruinous, extra = table.is_on(RUINOUS_ONE), double + attempt.bonus
    fallback = 1 if ruinous or len(worth) == 1 else worth[1 - die]

    def ask() -> Question:
        risk = Text("A 1 would leave {value}", value=fallback + extra)
        shown = list(Rolled(0, False, double, [*enumerate(faces), *again], attempt.sizes, worth).dice)
        result = _result_text(max(worth) + extra)
        table.show(Event(text=attempt.title, dice=shown, result=result, subject=attempt.subject, public_from="figures"))
        return Question(
            topic="explode",
            title=attempt.title,
            side=_side(table, attempt),
            who=attempt.subject,
            cause=last_roll_of(attempt.subject),
            reasons=[*attempt.context, risk if fallback > 1 else Text("A 1 is a critical failure")],
            shown=shown,
            result=result,
            options=[
                Option("explode", Text("Explode the {die}", die=die_text(sides)), "E", rolls=True),
                Option("keep", Text("Keep"), "K"),
            ],
        )

    def ask_the_die() -> Question:
        why = Text("The {die} explodes: this roll adds to its {value}, but a 1 wipes it out")
        reasons, side = [why.using(die=die_text(sides), value=worth[die])], _side(table, attempt)
        return Question(
            topic="exploded",
            title=attempt.title,
            side=side,
            who=attempt.subject,
            cause=last_roll_of(attempt.subject),
            reasons=reasons,
            goal=_goal(attempt),
        )

    last, secured = sides, fallback > 1 and fallback + extra >= attempt.needed
    while last == sides and attempt.explode != "never":
        usual = "explode" if secured or max(worth) + extra < attempt.needed else "keep"
        if attempt.explode == "ask" and table.decide(usual, ask).option != "explode":
            return
        table.foresee(lambda: stakes(attempt.likely(table)._replace(worth=tuple(worth), double=double, again=die)))
        last = table.throw([sides], ask_the_die).faces[0]
        again.append((die, last))
        worth[die] = worth[die] + last if last > 1 else 1
        if last == 1 and ruinous:
            worth[:] = [1] * len(worth)
