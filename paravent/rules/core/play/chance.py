"""The only source of randomness."""

from math import floor
from random import Random
from typing import Any

from paravent.rules.core.play.questions import Answer, Question


class Chance:
    def __init__(self, seed: int | None = None) -> None:
        self._random = Random(seed)

    def throw(self, dice: list[int]) -> list[int]:
        return [self._random.randint(1, sides) for sides in dice]

    def decide(self, question: Question) -> Answer:
        """Rolls the dice, or takes the sensible default."""
        if question.roll:
            return Answer(faces=self.throw(question.roll))
        return Answer(option=question.default, picks=question.picks, decided=True)


class QuickChance(Chance):
    """For forecasts. It draws a die several times faster, and so gives other faces than `Chance` for a seed."""

    thrown = 0

    def throw(self, dice: list[int]) -> list[int]:
        draw, faces = self._random.random, []
        self.thrown += len(dice)
        for sides in dice:
            faces.append(floor(draw() * sides) + 1)
        return faces

    def shuffle(self, items: list[Any]) -> None:
        self._random.shuffle(items)
