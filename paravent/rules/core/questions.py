"""What a rule asks of the table, and what it gets back."""

import re
from dataclasses import dataclass, field

from paravent.rules.core.entities import Side
from paravent.rules.core.errors import Refused
from paravent.rules.core.events import Die
from paravent.rules.core.records import Record, whole_number
from paravent.rules.core.text import Text

MOST_DICE = 1000


@dataclass(frozen=True)
class Option:
    id: str
    label: Text
    key: str = ""
    rolls: bool = False
    """A roll follows at once, so the same keystroke can answer it."""
    why_not: Text | None = None
    """Shown with the option, which stays open: picking it is the GM's overruling, for the rule to log."""


@dataclass(kw_only=True, repr=False)
class Question(Record):
    topic: str
    title: Text
    side: Side = "party"
    reasons: list[Text] = field(default_factory=list)
    roll: list[int] = field(default_factory=list)
    """The sides of each die to roll. Empty when this is only a choice."""
    tally: bool = False
    """A count of hits may stand in for the faces."""
    at_once: bool = False
    """The app rolls it without asking, whatever its side is set to: it only completes a roll that the app made."""
    options: list[Option] = field(default_factory=list)
    default: str = ""
    shown: list[Die] = field(default_factory=list)
    result: Text | None = None
    picks: list[int] | None = None
    """When dice among `shown` can be picked: the ones picked at first."""
    number: int | None = None
    """A figure proposed for the GM to accept or edit, from `lowest` to `highest`. It comes with the option chosen."""
    lowest: int = 0
    highest: int = 9999

    @property
    def signature(self) -> str:
        """Tells whether a stored answer still fits, after a sheet was edited in the middle of a roll."""
        return f"{self.topic}:{len(self.roll)}"


@dataclass(kw_only=True, repr=False)
class Answer(Record):
    option: str = ""
    picks: list[int] | None = None
    faces: list[int] = field(default_factory=list)
    hits: int | None = None
    complication: bool = False
    """With `hits`, whose faces are unknown."""
    number: int | None = None
    typed: bool = False
    to: str = ""
    """The signature of the question answered."""


def check(question: Question, answer: Answer) -> None:
    count = len(question.roll)
    if answer.number is not None:
        whole_number(answer.number, question.lowest, question.highest)
    if answer.option or not count:
        offered = [option.id for option in question.options]
        if answer.option not in offered:
            raise Refused(Text("“{value}” is not one of: {words}", value=answer.option, words=list(offered)))
        if any(not 0 <= pick < len(question.shown) for pick in answer.picks or ()):
            raise Refused(Text("A picked die is not on the table."))
    elif answer.hits is not None and question.tally:
        if not 0 <= answer.hits <= count:
            raise Refused(
                Text("{count} {count:die|dice} cannot give {hits} {hits:hit|hits}.", count=count, hits=answer.hits)
            )
    elif len(answer.faces) != count:
        raise Refused(Text("This roll takes {count} {count:die|dice}, not {n}.", count=count, n=len(answer.faces)))
    else:
        for face, sides in zip(answer.faces, question.roll, strict=True):
            if not 1 <= face <= sides:
                raise Refused(Text("A D{sides} cannot show {face}.", sides=sides, face=face))


def read_dice(question: Question, typed: str) -> Answer:
    """Real dice as a GM types them: `5 6 2 1`, `5621`, or the hits alone: `2`, `=2`, and `2!` with a complication."""
    words = [word for word in re.split(r"[\s,;.]+", typed.strip().strip("=!")) if word]
    if not words or not all(word.isascii() and word.isdigit() and len(word) <= MOST_DICE for word in words):
        raise Refused(Text("“{typed}” is neither dice nor a number of hits.", typed=typed))
    words = ["100" if word == "00" and 100 in question.roll else word for word in words]
    count, says_hits = len(question.roll), "=" in typed or "!" in typed
    if len(words) == 1 and 1 < count == len(words[0]) and max(question.roll) < 10 and not says_hits:
        words = list(words[0])
    numbers = [int(word) for word in words]
    if question.tally and len(numbers) == 1 and (says_hits or count > 1 or numbers == [0]) and len(words[0]) < 4:
        answer = Answer(hits=numbers[0], complication="!" in typed, typed=True)
    elif len(words) == 1 and count > 1 and max(question.roll) < 10:
        answer = Answer(faces=[int(digit) for digit in words[0]], typed=True)
    else:
        answer = Answer(faces=numbers, typed=True)
    check(question, answer)
    return answer
