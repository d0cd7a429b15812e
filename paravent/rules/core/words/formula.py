"""Dice written as text: `1D6+1D4-2`."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Text

MOST_DICE = 100
_TERM = re.compile(r"([+-])(?:(\d{0,3})D([1-9]\d{0,2})|(\d{1,4}))(?=[+-]|$)")


class Formula(NamedTuple):
    dice: tuple[int, ...] = ()
    """The sides of each die, negative for one that is taken away."""
    flat: int = 0

    def plus(self, other: "Formula") -> "Formula":
        return Formula(self.dice + other.dice, self.flat + other.flat)

    @property
    def sides(self) -> list[int]:
        return list(map(abs, self.dice))

    def total(self, faces: Sequence[int]) -> int:
        total = self.signed_total(faces)
        return total if total > 0 else 0

    def signed_total(self, faces: Sequence[int]) -> int:
        total = self.flat
        for at, face in enumerate(faces):
            total += face if self.dice[at] > 0 else -face
        return total

    def chances(self) -> dict[int, float]:
        """Of each `total`."""
        found = {self.flat: 1.0}
        for sides in self.dice:
            before, found = found, defaultdict(float)
            for (total, chance), face in product(before.items(), range(1, abs(sides) + 1)):
                found[total + (face if sides > 0 else -face)] += chance / abs(sides)
        floor = sum(chance for total, chance in found.items() if total <= 0)
        return ({0: floor} if floor else {}) | {total: chance for total, chance in found.items() if total > 0}

    @property
    def maximum(self) -> int:
        return self.flat + sum(max(sides, -1) for sides in self.dice)

    @property
    def halved(self) -> "Formula":
        return Formula(tuple(int(sides / 2) or sides for sides in self.dice), int(self.flat / 2))

    @property
    def signed(self) -> str:
        terms = [f"{self.dice.count(d) * (1 if d > 0 else -1):+}D{abs(d)}" for d in dict.fromkeys(self.dice)]
        return "".join(terms) + (f"{self.flat:+}" if self.flat else "") or "0"

    @property
    def text(self) -> str:
        return self.signed.removeprefix("+")


@lru_cache(maxsize=512)
def parse(text: str) -> Formula | None:
    """None when it is not dice."""
    words = "".join(text.upper().split()).replace("−", "-").replace("–", "-")
    words = words if words[:1] in ("+", "-") else "+" + words
    dice: list[int] = []
    flat = at = 0
    while at < len(words):
        if not (term := _TERM.match(words, at)):
            return None
        if term[3]:
            dice += [int(term[1] + term[3])] * int(term[2] or 1)
        else:
            flat += int(term[1] + term[4])
        at = term.end()
    return Formula(tuple(dice), flat) if len(dice) <= MOST_DICE and abs(flat) <= 9999 else None


def unreadable(text: str) -> Text:
    return Text("“{typed}” cannot be read as dice, such as 1D6+2.", typed=text)


def required(text: str) -> Formula:
    if (formula := parse(text)) is None:
        raise Refused(unreadable(text))
    return formula
