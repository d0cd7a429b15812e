"""Dice that belong to no rule: any formula, and one of the party at random."""

import re
from typing import Any, NamedTuple

from paravent.rules.core.effects.targets import effect_rules
from paravent.rules.core.party.members import present
from paravent.rules.core.play.commands import command, rule
from paravent.rules.core.play.forms import SECRET, Field, Form
from paravent.rules.core.play.questions import Question
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.entities import CAMPAIGN
from paravent.rules.core.state.events import Die
from paravent.rules.core.state.world import State
from paravent.rules.core.systems.registry import find_system
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.formula import MOST_DICE, Formula, parse, unreadable
from paravent.rules.core.words.text import Text, joined

SOMEONE = Text("One of the party at random")
_TIMES = re.compile(r"\s*(?:\(([^()]+)\)|([^()+−–-]+?))\s*[x×*]\s*([1-9]\d{0,3})\s*", re.IGNORECASE)
_LOOKS_LIKE_DICE = re.compile(r"[\s(+-]*\d*\s?d\s?[\d%][\d\sd%+−–()x×*-]*", re.IGNORECASE)
_OVERSIZED = re.compile(r"\d{5}|d\s?\d{4}|\d{3}\s?d", re.IGNORECASE)
_LONGEST, _MOST_TERMS = 400, 20


class Free(NamedTuple):
    formula: Formula
    times: int = 1

    @property
    def text(self) -> str:
        words = self.formula.text.replace("-", "−")
        if self.times == 1:
            return words
        return f"({words})×{self.times}" if re.search("[+−]", words) else f"{words}×{self.times}"


class Thrown(NamedTuple):
    total: int
    dice: list[Die]
    """Empty when only their total was typed."""
    sum: Text


def looks_like_dice(typed: str) -> bool:
    """Even if they cannot be rolled, so that the GM is told why."""
    return bool(_LOOKS_LIKE_DICE.fullmatch(typed[:_LONGEST]))


def read(typed: str) -> Free:
    """As in `2D6+3`, `d%`, `3D6×5` or `(2D6+6)×5`."""
    words, times = re.sub(r"(?i)d%", "D100", typed[:_LONGEST]), 1
    if multiplied := _TIMES.fullmatch(words):
        words, times = multiplied[1] or multiplied[2], int(multiplied[3])
    # Without its space, `2D6 3` would be two dice of 63 sides.
    formula = None if re.search(r"\d\s+\d", words) or len(typed) > _LONGEST else parse(words)
    if formula and formula.dice:
        return Free(formula, times)
    count = sum(int(each or 1) for each in re.findall(r"(?i)(\d*)d", words))
    if looks_like_dice(typed) and (count > MOST_DICE or _OVERSIZED.search(words)):
        limits = Text("A formula takes at most {dice} dice of 999 sides, and adds 9999 at most.", dice=MOST_DICE)
        raise Refused(limits)
    raise Refused(unreadable(typed[:60]))


def throw(table: Table, free: Free, title: Text) -> Thrown:
    """These are the GM's dice: the app rolls them unless the foes' side is set to ask."""
    formula = free.formula
    question = Question(topic="dice", title=title, side="foes", roll=formula.sides, summed=min(formula.dice) > 0)
    answer = table.roll(question)
    added = formula.signed_total(answer.addends)
    terms = [face if sides > 0 else -face for face, sides in zip(answer.addends, formula.dice, strict=False)]
    terms += [formula.flat] if formula.flat else []
    spelt = " ".join(f"{'−' if each < 0 else '+'} {abs(each)}" for each in terms).removeprefix("+ ")
    if free.times > 1:
        spelt = f"({spelt}) × {free.times}" if terms[1:] else f"{spelt} × {free.times}"
    dice = [Die(face, sides) for face, sides in zip(answer.faces, formula.sides, strict=False)]
    total = added * free.times
    steps = [free.text, *([spelt] if 1 < len(terms) <= _MOST_TERMS or (free.times > 1 and not terms[1:]) else [])]
    return Thrown(total, dice, joined([*steps, total], " = "))


def _log(table: Table, formula: str, secret: bool) -> Thrown:
    free = read(formula)
    table.secret = secret
    table.title = (Text("Secret roll: {dice}") if secret else Text("Roll: {dice}")).using(dice=free.text)
    thrown = throw(table, free, table.title)
    result = joined([thrown.total])
    table.note(table.title, thrown.sum, dice=thrown.dice, result=result, subject=CAMPAIGN, public_from="alias")
    return thrown


@rule("dice.roll")
def roll(table: Table, formula: str, secret: bool = False) -> None:
    _log(table, formula, secret)


def bare_roll(table: Table, formula: str) -> dict[str, Any]:
    """For the command line."""
    thrown = _log(table, formula, False)
    return {"formula": read(formula).text, "total": thrown.total, "dice": [each.face for each in thrown.dice]}


def dice_form(state: State, formula: str = "", secret: bool = False) -> Form:
    """The tray adds the field for real dice."""
    fields = (
        Field("formula", Text("Dice to roll"), "text", formula, hint=Text("2D6+1…")),
        SECRET._replace(value=secret),
    )
    return Form(Text("Free dice"), command("dice.roll"), fields, Text("Roll"), "" if formula else "formula")


@rule("dice.someone")
def someone(table: Table, secret: bool = False) -> None:
    """Among the living who are here tonight."""
    table.title, table.secret = SOMEONE, secret
    sheets = [table.character(id) for id in table.skipping_damaged(each.id for each in present(table))]
    sheets = [each for each in sheets if find_system(each.system)]
    sheets = [each for each in sheets if not effect_rules(each.system).is_dead(table, each.id)]
    if not sheets:
        raise Refused(Text("There is nobody to roll for."))
    numbered = joined((f"{number}\u00a0{each.name}" for number, each in enumerate(sheets, 1)), ", ")
    question = Question(topic="someone", title=SOMEONE, side="foes", reasons=[numbered], roll=[len(sheets)])
    face = table.roll(question).faces[0] if sheets[1:] else 1
    chosen, dice = sheets[face - 1], [Die(face, len(sheets))] if sheets[1:] else []
    # Players' screens swap names in a sentence, never in a result: one who is hidden or masked is not shown.
    with table.secretly(bool((fight := table.fight) and (place := fight.find(chosen.id)) and place.is_masked)):
        table.note(SOMEONE, numbered, dice=dice, result=joined([chosen.who]), subject=chosen.id, public_from="word")
