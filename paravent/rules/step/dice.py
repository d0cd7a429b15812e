"""One roll: the best die, doubles, explosions, and the five outcomes."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from paravent.rules.core.entities import Id, Side
from paravent.rules.core.events import Die, Event
from paravent.rules.core.explained import Explained, explained
from paravent.rules.core.questions import Answer, Option, Question
from paravent.rules.core.table import Table
from paravent.rules.core.text import Label, Text, joined
from paravent.rules.step.attributes import attribute_label, talent_label
from paravent.rules.step.character import StepCharacter
from paravent.rules.step.encounter import condition_label
from paravent.rules.step.ladder import die_text
from paravent.rules.step.supplied import supplied
from paravent.rules.step.switches import DOUBLE_ONE, RUINOUS_ONE

NORMAL, DEGREE = 4, 4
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
Explode = Literal["ask", "never", "always"]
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


def roll(table: Table, attempt: Attempt) -> Rolled:
    """Rolls, offers each explosion, and logs the roll with its reasons."""
    attempt, answer = _throw(table, attempt)
    faces, sizes = answer.faces, [sides for _, sides in attempt.dice]
    double = len(faces) == 2 and faces[0] == faces[1]
    worth, thrown, remarks = list(faces), list(enumerate(faces)), [Text("Real dice")] * answer.typed
    for die, sides in enumerate(sizes):
        last = worth[die]
        while last == sides and _explodes(table, attempt, die, worth, thrown, double):
            again = Question(topic="exploded", title=attempt.title, side=_side(table, attempt), roll=[sides])
            last = table.roll(again).faces[0]
            thrown.append((die, last))
            line = Text("{die} exploded: {before} + {face}") if last > 1 else Text("{die} exploded: a 1 wipes it out")
            remarks.append(line.using(die=die_text(sides), before=worth[die], face=last))
            worth[die] = worth[die] + last if last > 1 else 1
            if last == 1 and table.is_on(RUINOUS_ONE):
                worth = [1] * len(worth)
    critical = max(worth) == 1 and not (faces == [1, 1] and table.is_on(DOUBLE_ONE))
    total = _total(attempt, worth, double)
    if critical:
        remarks.append(Text("The best die is a 1: no modifier helps"))
    elif len(total.terms) > 1:
        remarks.append(total.equation())
    rolled = Rolled(1 if critical else total.value, critical, double, _shown(sizes, worth, thrown))
    result = Text("Critical failure") if critical else _result_text(total.value)
    table.note(
        attempt.title,
        attempt.dice_text,
        *attempt.context,
        *remarks,
        dice=rolled.dice,
        result=result,
        subject=attempt.subject,
        public_from="figures",
    )
    return rolled


def _side(table: Table, attempt: Attempt) -> Side:
    return table.side_of(attempt.sheet.id) if attempt.sheet else "party"


def _result_text(value: int) -> Text:
    return Text("Result {value}", value=value)


def _total(attempt: Attempt, worth: list[int], double: bool) -> Explained:
    best = explained((Text("Best die"), max(worth))).plus(Text("Double##dice"), int(double))
    return Explained(best.terms + attempt.modifiers.terms)


def _shown(sizes: list[int], worth: list[int], thrown: list[tuple[int, int]]) -> tuple[Die, ...]:
    best = max(worth)
    return tuple(
        Die(face, sizes[die], "bad" if face == 1 else "hit" if worth[die] == best > 1 else "miss")
        for die, face in thrown
    )


def _throw(table: Table, attempt: Attempt) -> tuple[Attempt, Answer]:
    terms = [Text("{label} {value:+}", label=label, value=value) for label, value in attempt.modifiers.terms]
    talents = [each.name for each in attempt.sheet.talents if each.die] if attempt.any_talent and attempt.sheet else []
    whose = [attempt.sheet.who] if attempt.among_others and attempt.sheet else []
    question = Question(
        topic="test",
        title=attempt.title,
        side=_side(table, attempt),
        reasons=[joined([*whose, attempt.dice_text, *terms]), *attempt.context],
        roll=[sides for _, sides in attempt.dice],
        options=[Option("talent", Text("Another talent"), "T")] if talents else [],
    )
    answer = table.roll(question)
    if not (answer.option and attempt.sheet):
        return attempt, answer
    dice = {f"talent:{name}": (talent_label(name), attempt.sheet.talent(name)) for name in talents}
    options = [Option(id, joined([label, die_text(sides)], " ")) for id, (label, sides) in dice.items()]
    options.append(Option("none", Text("No talent")))
    picked = table.choose(replace(question, topic="talent", roll=[], options=options, default="none")).option
    second = (dice[picked],) if picked in dice else ()
    return _throw(table, replace(attempt, dice=(attempt.dice[0], *second), any_talent=False))


def _explodes(
    table: Table, attempt: Attempt, die: int, worth: list[int], thrown: list[tuple[int, int]], double: bool
) -> bool:
    """Left to itself, a roller explodes when the result falls short, or when the other die secures it."""
    if attempt.explode != "ask":
        return attempt.explode == "always"
    sizes, now = [sides for _, sides in attempt.dice], _total(attempt, worth, double).value
    wiped = [1 if at == die or table.is_on(RUINOUS_ONE) else each for at, each in enumerate(worth)]
    at_worst = _total(attempt, wiped, double).value
    safe = max(wiped) > 1 and at_worst >= attempt.needed
    risk = Text("A 1 would leave {value}", value=at_worst) if max(wiped) > 1 else Text("A 1 is a critical failure")
    shown, result = list(_shown(sizes, worth, thrown)), _result_text(now)
    table.show(Event(text=attempt.title, dice=shown, result=result, subject=attempt.subject, public_from="figures"))
    question = Question(
        topic="explode",
        title=attempt.title,
        side=_side(table, attempt),
        reasons=[*attempt.context, risk],
        shown=shown,
        result=result,
        options=[
            Option("explode", Text("Explode the {die}", die=die_text(sizes[die])), "E", rolls=True),
            Option("keep", Text("Keep"), "K"),
        ],
        default="explode" if now < attempt.needed or safe else "keep",
    )
    return table.choose(question).option == "explode"
