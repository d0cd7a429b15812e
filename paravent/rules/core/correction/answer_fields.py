"""An answer as fields of a form: its dice as they would be typed, or its choice with its figure and its picks."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from paravent.rules.core.correction.recalled import Asked
from paravent.rules.core.play.forms import Field, choices
from paravent.rules.core.play.questions import Answer, Question, dice_names
from paravent.rules.core.state.records import whole_number
from paravent.rules.core.words.text import Label, Text, joined


def _typed(answer: Answer) -> str:
    if answer.hits is not None:
        return f"={answer.hits}{'!' * answer.complication}"
    return " ".join(map(str, answer.faces)) if answer.total is None else f"={answer.total}"


def _is_a_figure(question: Question) -> bool:
    """It leaves nothing else to choose."""
    return question.number is not None and len(question.options) == 1 and not question.roll and question.picks is None


def answer_fields(key: str, question: Question, answer: Answer, caption: Text) -> list[Field]:
    """Their names start with `key`. An empty answer gives the fields of a question still open."""
    if question.roll and not answer.option:
        hint = Text("{dice}, or empty to roll", dice=dice_names(question.roll))
        return [Field(key, caption, "number", _typed(answer), hint=hint)]
    number, signed = question.number if answer.number is None else answer.number, question.lowest < 0
    if _is_a_figure(question):
        return [Field(key, caption, "number", number, signed=signed, advanced=answer.decided)]
    options = [(each.id, each.label) for each in question.options]
    options += [("", Text("Roll"))] * bool(question.roll)
    fields = [Field(key, caption, "choice", answer.option or question.default, choices(options))]
    if question.number is not None:
        figure = question.caption or Text("Proposed figure")
        fields.append(Field(f"{key}_number", figure, "number", number, signed=signed))
    if question.picks is not None:
        dice = choices((at, str(die.face)) for at, die in enumerate(question.shown))
        rolling = (key, tuple(each.id for each in question.options if each.rolls))
        picks = question.picks if answer.picks is None else answer.picks
        fields.append(Field(f"{key}_picks", Text("Dice picked"), "many", picks, dice, when=rolling))
    usual = (key, f"{key}_number") if question.number else (key,)
    return [it._replace(advanced=answer.decided or (answer.as_proposed and it.name not in usual)) for it in fields]


def _rolling_option(asked: Asked) -> Label:
    """The choice that calls for the next dice, such as a reroll."""
    question, answer = asked
    return next((each.label for each in question.options if each.id == answer.option and each.rolls), "")


def answer_rows(asked: Sequence[Asked], title: Text) -> list[list[Field]]:
    """The choices that the app made are under *More options*. A title is not said twice running."""
    rows, said = [], title
    for at, (question, answer) in enumerate(asked):
        dice = Text("{parts}", parts=[dice_names(question.roll)]) if question.roll and not answer.option else None
        if question.title != said:
            caption = joined([question.title, dice or ""])
        elif at and dice and (option := _rolling_option(asked[at - 1])):
            caption = joined([option, dice])
        elif at:
            caption = Text("Then {dice}", dice=dice) if dice else Text("Then##answer")
        else:
            caption = Text("Dice thrown: {dice}", dice=dice) if dice else Text("Choice##answer")
        rows.append(answer_fields(f"_answer{at}", question, answer, caption))
        said = said if answer.decided else question.title
    return rows


def entered(key: str, question: Question, answer: Answer, values: Mapping[str, Any]) -> Answer | str:
    """What those fields hold: a choice, or else dice as typed. Nothing at all asks for a roll."""
    if _is_a_figure(question):
        figure = whole_number(values[key], question.lowest, question.highest)
        return Answer(option=question.options[0].id, number=figure)
    if (question.roll and not answer.option) or not values[key]:
        return str(values[key] or "")
    found = Answer(option=values[key], picks=values.get(f"{key}_picks"))
    if question.number is None:
        return found
    return replace(found, number=whole_number(values[f"{key}_number"], question.lowest, question.highest))
