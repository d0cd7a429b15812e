"""Sentences kept as data, so that a stored log reads in whichever language is chosen later.

A template is its own English wording. `{n}` inserts an argument, `{n:+}` signs it, `{n:die|dice}` picks a plural and
`{x:lower}` drops a capital. What follows `##` tells homonyms apart and is never shown. A plain `str` is the user's own
text: it is neither translated nor interpreted.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias, TypeVar

_DIGITS = re.compile("[0-9]+")
PLACEHOLDER = re.compile(r"\{(\w+)(?::([^{}]*))?\}")
_ELIDED = (" de ", " que ")
_VOWELS = frozenset("aeiouàâéèêîïôœAEIOUÀÂÉÈÊÎÏÔŒ")

LEFTWARD_LETTERS = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
"""Those of Arabic, Hebrew and their like."""
_LEFTWARD = f"[{LEFTWARD_LETTERS}]"


class Who(NamedTuple):
    """A character named in a sentence. The players' screen swaps the name for what players may know."""

    id: int
    name: str


Argument: TypeAlias = "str | int | float | Text | Who | list[Argument]"


class Text:
    __slots__ = ("arguments", "template")

    def __init__(self, template: str, /, **arguments: Argument) -> None:
        self.template = template
        self.arguments = arguments

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Text) and self.template == other.template and self.arguments == other.arguments

    def __hash__(self) -> int:
        if not self.arguments:
            return hash(self.template)
        return hash((self.template, sum(value for value in self.arguments.values() if isinstance(value, int))))

    def __repr__(self) -> str:
        return f"Text({ENGLISH.say(self)!r})"

    def using(self, **arguments: Argument) -> "Text":
        twin = object.__new__(Text)
        twin.template, twin.arguments = self.template, self.arguments | arguments
        return twin

    def people(self) -> Iterator[Who]:
        waiting: list[Argument] = list(self.arguments.values())
        while waiting:
            argument = waiting.pop()
            if isinstance(argument, Who):
                yield argument
            elif isinstance(argument, Text):
                waiting.extend(argument.arguments.values())
            elif isinstance(argument, list):
                waiting.extend(argument)

    def renamed(self, name_of: Callable[[Who], "Label"]) -> "Text":
        def swap(argument: Argument) -> Argument:
            if isinstance(argument, Who):
                return name_of(argument)
            if isinstance(argument, list):
                return [swap(part) for part in argument]
            return argument.renamed(name_of) if isinstance(argument, Text) else argument

        return Text(self.template, **{key: swap(value) for key, value in self.arguments.items()})

    def to_json(self) -> dict[str, Any]:
        return {"text": self.template, "with": {key: _encode(value) for key, value in self.arguments.items()}}

    @staticmethod
    def from_json(raw: Mapping[str, Any]) -> "Text":
        return Text(str(raw["text"]), **{key: _decode(value) for key, value in raw["with"].items()})


Label: TypeAlias = Text | str
L = TypeVar("L", bound=Label)


def _encode(argument: Argument) -> Any:
    if isinstance(argument, Who):
        return {"who": argument.id, "name": argument.name}
    if isinstance(argument, list):
        return [_encode(part) for part in argument]
    return argument.to_json() if isinstance(argument, Text) else argument


def _decode(raw: Any) -> Argument:
    if isinstance(raw, dict):
        return Who(int(raw["who"]), str(raw["name"])) if "who" in raw else Text.from_json(raw)
    if isinstance(raw, list):
        return [_decode(part) for part in raw]
    return raw if isinstance(raw, int | float) else str(raw)


def _is_empty(part: Argument) -> bool:
    return part == "" or (isinstance(part, Text) and part.arguments.get("parts") == [])


def joined(parts: Iterable[Argument], separator: str = " · ") -> Text:
    return Text("{parts}", parts=[part for part in parts if not _is_empty(part)], separator=separator)


def leading(prose: str, *more: Argument) -> Text:
    """Somebody's own sentence, then details: its full stop would come just before a dot."""
    is_followed = not all(map(_is_empty, more)) and not prose.endswith("..")
    return joined([prose.removesuffix(".") if is_followed else prose, *more])


def has_leftward(text: str) -> bool:
    return not text.isascii() and re.search(_LEFTWARD, text) is not None


def fold(text: str) -> str:
    """The form in which two spellings are compared: no case, no accents, no ligatures."""
    text = text.strip().casefold()
    if text.isascii():
        return text
    plain = unicodedata.normalize("NFKD", text.replace("œ", "oe").replace("æ", "ae").replace("’", "'"))
    return "".join(letter for letter in plain if not unicodedata.combining(letter))


@lru_cache(maxsize=32768)
def sort_key(name: str) -> str:
    """Alphabetical order: É with E, in any case, and “Orc 2” before “Orc 10”."""
    return _DIGITS.sub(lambda digits: digits[0].zfill(12), fold(name))


@lru_cache(maxsize=4096)
def _pieces(template: str) -> list[str]:
    return PLACEHOLDER.split(template.partition("##")[0])


def _elide(words: list[str], at: int) -> None:
    """French writes “d’Ana”, not “de Ana”. Before an H or a Y it depends on the name, so nothing is done."""
    following = "".join(words[at + 1 :])[:2]
    if following[:1] in _VOWELS and following[1:].isalpha():
        words[at] = f"{words[at][:-2]}’"


class Language:
    def __init__(self, code: str, catalogue: Mapping[str, str]) -> None:
        self.code = code
        self.catalogue = catalogue

    def say(self, label: Argument) -> str:
        if isinstance(label, str):
            return label
        words: list[str] = []
        self._write(label, "", words, None)
        return "".join(words)

    def spans(self, label: Argument) -> list[tuple[str, bool]]:
        """The sentence in pieces, each marked true when it is a character's name."""
        words: list[str] = []
        names: set[int] = set()
        self._write(label, "", words, names)
        return [(piece, position in names) for position, piece in enumerate(words)]

    def _write(self, label: Argument, style: str, words: list[str], names: set[int] | None) -> None:
        if isinstance(label, str):
            words.append(label)
        elif isinstance(label, Text):
            if style == "lower":
                said = self.say(label)
                is_acronym = said[1:2].isupper()
                words.append(said if is_acronym else said[:1].lower() + said[1:])
            else:
                self._write_sentence(label, words, names)
        elif isinstance(label, Who):
            if names is not None:
                names.add(len(words))
            words.append(label.name)
        elif isinstance(label, list):
            self._write_sentence(joined(label, ", "), words, names)
        else:
            words.append(self._number(label, style))

    def _write_sentence(self, text: Text, words: list[str], names: set[int] | None) -> None:
        pieces = _pieces(self.catalogue.get(text.template, text.template))
        words.append(pieces[0])
        for start in range(1, len(pieces), 3):
            argument, before = text.arguments.get(pieces[start], ""), len(words) - 1
            if isinstance(argument, list):
                for position, part in enumerate(argument):
                    if position:
                        words.append(str(text.arguments.get("separator", ", ")))
                    self._write(part, "", words, names)
            else:
                self._write(argument, pieces[start + 1] or "", words, names)
            if self.code == "fr" and words[before].endswith(_ELIDED):
                _elide(words, before)
            words.append(pieces[start + 2])

    def _number(self, number: float, style: str) -> str:
        french = self.code == "fr"
        if "|" in style:
            one, _, many = style.partition("|")
            return one if (abs(number) < 2 if french else abs(number) == 1) else many
        digits = f"{number:{'+' if style == '+' else ''}{'g' if isinstance(number, float) else 'd'}}"
        return (digits.replace(".", ",") if french else digits).replace("-", "−")


ENGLISH = Language("en", {})


def lowered(words: Label) -> Text:
    """Without its capital, as an upshot is."""
    return Text("{words:lower}", words=words)


def dice_text(count: int) -> Text:
    return Text("{count} {count:die|dice}", count=count)


def change_text(label: Label, before: Argument, after: Argument) -> Text:
    return Text("{label} {before} → {after}", label=label, before=before, after=after)


def abridged(lines: Sequence[L], most: int) -> list[L | Text]:
    more = len(lines) - most
    return [*lines[:most], Text("And {count} more", count=more)] if more > 0 else list(lines)


def first_few(names: Sequence[str], most: int) -> list[Argument]:
    """To list in a sentence. An ellipsis stands for the others."""
    return [*names[:most], "…"] if len(names) > most else [*names]


def clipped(words: str, most: int) -> str:
    """An ellipsis follows the last letter kept."""
    return words[:most] + "…" if len(words) > most else words
