"""Rolling a pool: hits, complications, rerolls, and luck before and after."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from paravent.rules.core.entities import Side
from paravent.rules.core.events import Die, Event
from paravent.rules.core.questions import Answer, Option, Question
from paravent.rules.core.table import Table
from paravent.rules.core.text import Text, Who
from paravent.rules.pool.fighter import Fighter, Pool
from paravent.rules.pool.switches import LAST_DIE

LOWEST_HIT = 5
HANDFUL = 20
GIVE_UP = Option("give_up", Text("Give up"), "G")


class GaveUp(Exception):
    pass


@dataclass(frozen=True)
class Attempt:
    """A pool about to be rolled. Without a fighter it is bare dice, with no luck to spend."""

    topic: str
    title: Text
    pool: Pool
    fighter: Fighter | None = None
    context: tuple[Text, ...] = ()
    lucky: bool = True
    luck_first: bool = False
    """Luck was already promised before the roll, so it is not asked."""
    luck_offered: bool = True
    bonus: int = 0
    bonus_needs: int = 0
    extra_options: tuple[Option, ...] = ()
    times: int = 1
    """The size that multiplies the hits."""
    divided: int = 1
    traded: int = 0
    """Hits bought at three dice each. Like `divided`, a shortcut for real dice."""

    @property
    def who(self) -> Who | Text:
        return self.fighter.who if self.fighter else self.title

    @property
    def luck_left(self) -> int:
        return self.fighter.sheet.luck_left if self.fighter and self.lucky else 0


class Rolled(NamedTuple):
    hits: int = 0
    complication: bool = False
    faces: tuple[int, ...] = ()
    no_dice: bool = False
    """There was nothing to roll, which fails whatever is needed."""

    @staticmethod
    def showing(faces: list[int]) -> "Rolled":
        return Rolled(sum(face >= LOWEST_HIT for face in faces), 2 * faces.count(1) > len(faces), tuple(faces))

    @property
    def dice(self) -> list[Die]:
        return [Die(face, 6, "hit" if face >= LOWEST_HIT else "bad" if face == 1 else "miss") for face in self.faces]

    @property
    def result(self) -> Text:
        hits = hits_text(self.hits)
        return Text("{hits}, complication", hits=hits) if self.complication else hits


def hits_text(count: int) -> Text:
    return Text("{count} {count:hit|hits}", count=count)


def dice_text(count: int) -> Text:
    return Text("{count} {count:die|dice}", count=count)


def pool_reasons(pool: Pool) -> list[Text]:
    reasons = [pool.dice.equation(dice_text(pool.dice.value)), *pool.dice.notes]
    if rerolls := pool.rerolls.value:
        total, (first, *others) = Text("{count} {count:reroll|rerolls}", count=rerolls), pool.rerolls.terms
        alone = Text("{subject} ({level:lower})", subject=total, level=first.label)
        reasons.append(pool.rerolls.equation(total) if others else alone)
    return reasons


def chance_of(hits: int, dice: int, rerolls: int) -> float:
    """Of at least that many hits, rerolling every miss."""
    miss = (2 / 3) ** (1 + rerolls)
    ways, fewer = 1, 0.0
    for count in range(min(hits, dice + 1)):
        fewer += ways * (1 - miss) ** count * miss ** (dice - count)
        ways = ways * (dice - count) // (count + 1)
    return max(0.0, 1 - fewer) if dice > 0 else 0.0


def side_rolling(table: Table, attempt: Attempt) -> Side:
    return table.side_of(attempt.fighter.id) if attempt.fighter else "foes"


def spend_luck(attempt: Attempt) -> int:
    """Spends one point, and gives the full attribute."""
    assert attempt.fighter
    attempt.fighter.sheet.luck_spent += 1
    return attempt.fighter.sheet.values.luck


def roll(table: Table, attempt: Attempt) -> Rolled:
    """Rolls, offers the rerolls, and logs the roll with its reasons."""
    attempt, answer = _first_throw(table, attempt)
    reasons = [*attempt.context, *pool_reasons(attempt.pool)]
    if answer is None:
        rolled = Rolled(no_dice=True)
        reasons.append(Text("No dice to roll"))
    elif answer.hits is not None:
        rolled = Rolled(answer.hits, answer.complication)
        reasons.append(Text("Hits counted at the table"))
    else:
        if answer.typed:
            reasons.append(Text("Real dice"))
        rolled = _rerolled(table, attempt, Rolled.showing(answer.faces), reasons)
    if answer is not None and (times := attempt.times * attempt.divided) + attempt.traded > 1:
        hits = (rolled.hits + attempt.traded) * times
        line = Text("({hits} + {fixed} fixed) × {times}") if attempt.traded else Text("{hits} × {times}")
        reasons.append(line.using(hits=hits_text(rolled.hits), fixed=attempt.traded, times=times))
        rolled = rolled._replace(hits=hits)
    if attempt.bonus and answer is not None:
        if rolled.hits >= attempt.bonus_needs:
            reasons.append(Text("{hits} {bonus:+} fixed", hits=hits_text(rolled.hits), bonus=attempt.bonus))
            rolled = rolled._replace(hits=max(0, rolled.hits + attempt.bonus))
        else:
            reasons.append(Text("The fixed bonus needs {hits}", hits=hits_text(attempt.bonus_needs)))
    subject = attempt.fighter.id if attempt.fighter else None
    table.note(attempt.title, *reasons, dice=rolled.dice, result=rolled.result, subject=subject, public_from="figures")
    return rolled


def _first_throw(table: Table, attempt: Attempt) -> tuple[Attempt, Answer | None]:
    """The attempt with any luck added, and its dice: None when there are none to roll."""
    if attempt.luck_first and attempt.luck_left:
        attempt = replace(attempt, pool=attempt.pool.plus(Text("Luck spent"), spend_luck(attempt)))
    count = max(attempt.pool.dice.value, 1 if table.is_on(LAST_DIE) else 0)
    options = list(attempt.extra_options)
    if attempt.fighter and attempt.luck_left and attempt.luck_offered and not attempt.luck_first:
        luck = attempt.fighter.sheet.values.luck
        if attempt.pool.dice.value + luck > 0:
            options.insert(0, Option("luck", Text("Luck: {dice:+} {dice:die|dice}", dice=luck), "L", rolls=True))
    shortcuts = _shortcuts(attempt, count) if count > HANDFUL else {}
    options += [option for option, _ in shortcuts.values()]
    question = Question(
        topic=attempt.topic,
        title=attempt.title,
        side=side_rolling(table, attempt),
        reasons=[*attempt.context, *pool_reasons(attempt.pool)],
        roll=[6] * count,
        tally=True,
        options=options,
    )
    if count:
        answer = table.roll(question)
    elif options:
        fail = Option("fail", Text("Fail without a roll"))
        answer = table.choose(replace(question, options=[fail, *options], default=fail.id))
    else:
        return attempt, None
    if answer.option == GIVE_UP.id:
        raise GaveUp
    if answer.option == "luck":
        return _first_throw(table, replace(attempt, luck_first=True))
    if answer.option in shortcuts:
        return _first_throw(table, shortcuts[answer.option][1])
    return attempt, answer if count else None


def _shortcuts(attempt: Attempt, count: int) -> dict[str, tuple[Option, Attempt]]:
    """Two ways to roll a big pool with a handful of real dice."""
    by, traded = -(-count // HANDFUL), -((HANDFUL - count) // 3)
    kept, settled = round(count / by), replace(attempt, luck_first=False, luck_offered=False)
    label = Text("{dice} × {times}", dice=dice_text(kept), times=by)
    fewer = attempt.pool.plus(Text("Set aside"), kept - count)
    found = {"divide": (Option("divide", label, "D", rolls=True), replace(settled, pool=fewer, divided=by))}
    if not attempt.pool.rerolls.value:
        label = Text("{dice} + {fixed} fixed", dice=dice_text(count - 3 * traded), fixed=traded)
        fewer = attempt.pool.plus(Text("Set aside"), -3 * traded)
        found["trade"] = (Option("trade", label, "T", True), replace(settled, pool=fewer, traded=traded, lucky=False))
    return found


def _rerolled(table: Table, attempt: Attempt, rolled: Rolled, reasons: list[Text]) -> Rolled:
    left, before = attempt.pool.rerolls.value, list(reasons)
    side, subject = side_rolling(table, attempt), attempt.fighter.id if attempt.fighter else None
    while rolled.hits < len(rolled.faces) and (left or attempt.luck_left):
        table.show(
            Event(text=attempt.title, dice=rolled.dice, result=rolled.result, subject=subject, public_from="figures")
        )
        again = Option("reroll", Text("Reroll"), "R", True) if left else Option("luck", Text("Luck: reroll"), "L", True)
        stock = Text("{left} {left:reroll|rerolls} left", left=left)
        choice = table.choose(
            Question(
                topic="reroll",
                title=attempt.title,
                side=side,
                reasons=before,
                shown=rolled.dice,
                result=Text(
                    "{result} · {stock} · {luck} luck", result=rolled.result, stock=stock, luck=attempt.luck_left
                ),
                picks=[position for position, face in enumerate(rolled.faces) if face < LOWEST_HIT],
                options=[again, Option("keep", Text("Keep"), "K")],
                default="reroll" if left else "keep",
            )
        )
        picks = set(choice.picks or ())
        if choice.option == "keep" or not picks:
            break
        if left:
            left -= 1
        else:
            spend_luck(attempt)
        line = (
            Text("Showed {faces}; {count} rerolled")
            if again.id == "reroll"
            else Text("Showed {faces}; {count} rerolled with luck")
        )
        reasons.append(line.using(count=len(picks), faces=" ".join(map(str, rolled.faces))))
        thrown = table.roll(
            Question(topic="rerolled", title=attempt.title, side=side, roll=[6] * len(picks), tally=True)
        )
        if thrown.hits is not None:
            kept = sum(face >= LOWEST_HIT for position, face in enumerate(rolled.faces) if position not in picks)
            reasons.append(Text("Hits counted at the table"))
            return Rolled(kept + thrown.hits, thrown.complication)
        new = iter(thrown.faces)
        rolled = Rolled.showing([next(new) if at in picks else face for at, face in enumerate(rolled.faces)])
    return rolled
