"""One roll: the best die, doubles, explosions, and the five outcomes."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

from paravent.rules.core.entities import Id, Side
from paravent.rules.core.events import Die, Event
from paravent.rules.core.explained import Explained, explained
from paravent.rules.core.outlook import Outlook
from paravent.rules.core.questions import Answer, Option, Question
from paravent.rules.core.table import Table
from paravent.rules.core.text import Label, Text, joined
from paravent.rules.step.attributes import attribute_label, talent_label
from paravent.rules.step.character import StepCharacter
from paravent.rules.step.encounter import condition_label
from paravent.rules.step.ladder import die_text
from paravent.rules.step.likely import DEGREE, Explode, Likely
from paravent.rules.step.odds import trial_odds
from paravent.rules.step.supplied import supplied
from paravent.rules.step.switches import DOUBLE_ONE, RUINOUS_ONE

NORMAL = 4
HARD_TO_BEAT = 9
"""What whoever rolls first in an opposition hopes for."""
DIFFICULTIES = {
    2: Text("Easy"),
    3: Text("Fairly simple"),
    4: Text("Average##difficulty"),
    5: Text("Fairly hard"),
    6: Text("Hard"),
    7: Text("Very hard"),
    8: Text("Heroic"),
    9: Text("Extreme"),
    10: Text("Unfeasible"),
}
EDGES = {
    1: Text("Minor advantage"),
    2: Text("Significant advantage"),
    3: Text("Major advantage"),
    4: Text("Maximum advantage"),
}
Stakes = Callable[[Likely], Outlook | None]
"""What hangs on a roll, given its chances."""
Outcome = Literal["critical_failure", "failure", "half_success", "success", "success_with_degrees"]


@dataclass(frozen=True)
class Attempt:
    """Dice about to be rolled: the attribute's, then the talent's if there is one."""

    title: Text
    dice: tuple[tuple[Label, int], ...]
    sheet: StepCharacter | None = None
    modifiers: Explained = Explained()  # noqa: RUF009
    context: tuple[Text, ...] = ()
    needed: int = HARD_TO_BEAT
    explode: Explode = "ask"
    any_talent: bool = False
    """The rules leave the talent open, so the tray offers to change it."""
    among_others: bool = False
    """Several roll in turn, so a form that asks for the first dice must say whose they are."""

    def plus(self, label: Label, value: int) -> "Attempt":
        return replace(self, modifiers=self.modifiers.plus(label, value))

    def with_edge(self, value: int) -> "Attempt":
        return self.plus(EDGES.get(value, Text("Circumstances")), value)

    def noting(self, *context: Text) -> "Attempt":
        return replace(self, context=(*self.context, *context))

    def against(self, difficulty: int) -> "Attempt":
        return replace(self, needed=difficulty).noting(difficulty_text(difficulty))

    @cached_property
    def sizes(self) -> list[int]:
        return [sides for _, sides in self.dice]

    @cached_property
    def bonus(self) -> int:
        return self.modifiers.value

    def likely(self, table: Table) -> Likely:
        switches = table.is_on(RUINOUS_ONE), table.is_on(DOUBLE_ONE)
        return Likely(tuple(self.sizes), self.needed, self.bonus, self.explode, *switches)

    @property
    def subject(self) -> Id | None:
        return self.sheet.id if self.sheet else None

    @property
    def dice_text(self) -> Text:
        return joined((joined([label, die_text(sides)], " ") for label, sides in self.dice), " + ")


class Rolled(NamedTuple):
    result: int
    critical: bool
    double: bool
    dice: tuple[Die, ...]
    """In the order thrown."""

    def likely(self, needed: int = 0) -> Likely:
        return Likely((), needed, self.result - 2, worth=(1 if self.critical else 2,))

    @property
    def standing(self) -> tuple[bool, int]:
        """In an opposition a critical failure loses to anything else."""
        return not self.critical, self.result

    def succeeds(self, difficulty: int) -> bool:
        return not self.critical and self.result >= difficulty

    def degrees(self, difficulty: int) -> int:
        return (self.result - difficulty) // DEGREE if self.succeeds(difficulty) else 0

    def outcome(self, difficulty: int) -> Outcome:
        if not self.succeeds(difficulty):
            return "critical_failure" if self.critical else "failure"
        if self.result == difficulty:
            return "half_success"
        return "success_with_degrees" if self.degrees(difficulty) else "success"

    def verdict(self, difficulty: int) -> Text:
        return {
            "critical_failure": Text("critical failure"),
            "failure": Text("failure"),
            "half_success": Text("half success"),
            "success": Text("success"),
            "success_with_degrees": Text("success with {degrees}", degrees=degrees_text(self.degrees(difficulty))),
        }[self.outcome(difficulty)]


def degrees_text(count: int) -> Text:
    return Text("{count} {count:degree|degrees}", count=count)


def difficulty_text(difficulty: int) -> Text:
    return Text("Difficulty {value}", value=difficulty)


def dice_of(sheet: StepCharacter, attribute: str, talent: str) -> tuple[tuple[Label, int], ...]:
    first = (attribute_label(attribute), sheet.attribute(attribute))
    return (first, (talent_label(talent), sides)) if (sides := sheet.talent(talent)) else (first,)


def attempt_of(table: Table, sheet: StepCharacter, attribute: str, talent: str, title: Text) -> Attempt:
    attempt = Attempt(title.using(who=sheet.who), dice_of(sheet, attribute, talent), sheet)
    place = table.fight.find(sheet.id) if table.fight else None
    for held in place.conditions if place else ():
        attempt = attempt.plus(condition_label(held.name), held.modifier)
    return attempt


def keeps_footing(table: Table, sheet: StepCharacter, attribute: str, title: Text) -> bool:
    attempt = replace(attempt_of(table, sheet, attribute, supplied(table).footing_talent, title), any_talent=True)
    return roll(table, attempt.against(NORMAL)).succeeds(NORMAL)


def roll(table: Table, attempt: Attempt, stakes: Stakes = trial_odds) -> Rolled:
    """Rolls, offers each explosion, and logs the roll with its reasons."""
    attempt, answer = _throw(table, attempt, stakes)
    faces = answer.faces
    double = len(faces) == 2 and faces[0] == faces[1]
    worth, again = faces[:], list[tuple[int, int]]()
    for die, sides in enumerate(attempt.sizes):
        if worth[die] == sides:
            _explode(table, attempt, stakes, die, faces, worth, again)
    best = max(worth)
    critical = best == 1 and not (faces == [1, 1] and table.is_on(DOUBLE_ONE))
    result = 1 if critical else best + double + attempt.bonus
    if not table.watched:
        return Rolled(result, critical, double, ())
    rolled = Rolled(result, critical, double, _shown(attempt.sizes, worth, [*enumerate(faces), *again]))
    table.foresee(lambda: stakes(attempt.likely(table)._replace(worth=(best,), double=double and not critical)))
    _log(table, attempt, answer, worth, again, rolled)
    return rolled


def _log(
    table: Table, attempt: Attempt, answer: Answer, worth: list[int], again: list[tuple[int, int]], rolled: Rolled
) -> None:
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
        result=Text("Critical failure") if rolled.critical else _result_text(rolled.result),
        subject=attempt.subject,
        public_from="figures",
    )


def _side(table: Table, attempt: Attempt) -> Side:
    return table.side_of(attempt.sheet.id) if attempt.sheet else "party"


def _result_text(value: int) -> Text:
    return Text("Result {value}", value=value)


def _shown(sizes: list[int], worth: list[int], thrown: list[tuple[int, int]]) -> tuple[Die, ...]:
    best = max(worth)
    return tuple(
        Die(face, sizes[die], "bad" if face == 1 else "hit" if worth[die] == best > 1 else "miss")
        for die, face in thrown
    )


def _question(table: Table, attempt: Attempt) -> Question:
    terms = [Text("{label} {value:+}", label=label, value=value) for label, value in attempt.modifiers.terms]
    others = attempt.any_talent and attempt.sheet and any(each.die for each in attempt.sheet.talents)
    whose = [attempt.sheet.who] if attempt.among_others and attempt.sheet else []
    return Question(
        topic="test",
        title=attempt.title,
        side=_side(table, attempt),
        reasons=[joined([*whose, attempt.dice_text, *terms]), *attempt.context],
        options=[Option("talent", Text("Another talent"), "T")] if others else [],
    )


def _throw(table: Table, attempt: Attempt, stakes: Stakes) -> tuple[Attempt, Answer]:
    if table.watched:
        table.foresee(lambda: stakes(attempt.likely(table)))
    answer = table.throw(attempt.sizes[:], lambda: _question(table, attempt))
    if not (answer.option and (sheet := attempt.sheet)):
        return attempt, answer
    table.foresee(lambda: None)  # It depends on which talent.
    talents = [each.name for each in sheet.talents if each.die]
    dice = {f"talent:{name}": (talent_label(name), sheet.talent(name)) for name in talents}
    options = [Option(id, joined([label, die_text(sides)], " ")) for id, (label, sides) in dice.items()]
    options.append(Option("none", Text("No talent")))
    picked = table.choose(replace(_question(table, attempt), topic="talent", options=options, default="none")).option
    second = (dice[picked],) if picked in dice else ()
    return _throw(table, replace(attempt, dice=(attempt.dice[0], *second), any_talent=False), stakes)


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
        shown = list(_shown(attempt.sizes, worth, [*enumerate(faces), *again]))
        result = _result_text(max(worth) + extra)
        table.show(Event(text=attempt.title, dice=shown, result=result, subject=attempt.subject, public_from="figures"))
        return Question(
            topic="explode",
            title=attempt.title,
            side=_side(table, attempt),
            reasons=[*attempt.context, risk if fallback > 1 else Text("A 1 is a critical failure")],
            shown=shown,
            result=result,
            options=[
                Option("explode", Text("Explode the {die}", die=die_text(sides)), "E", rolls=True),
                Option("keep", Text("Keep"), "K"),
            ],
        )

    last, secured = sides, fallback > 1 and fallback + extra >= attempt.needed
    while last == sides and attempt.explode != "never":
        usual = "explode" if secured or max(worth) + extra < attempt.needed else "keep"
        if attempt.explode == "ask" and table.decide(usual, ask).option != "explode":
            return
        table.foresee(lambda: stakes(attempt.likely(table)._replace(worth=tuple(worth), double=double, again=die)))
        thrown = table.throw(
            [sides], lambda: Question(topic="exploded", title=attempt.title, side=_side(table, attempt))
        )
        last = thrown.faces[0]
        again.append((die, last))
        worth[die] = worth[die] + last if last > 1 else 1
        if last == 1 and ruinous:
            worth[:] = [1] * len(worth)
