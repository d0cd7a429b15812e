"""The only source of randomness."""

from random import Random

from paravent.rules.core.questions import Answer, Question


class Chance:
    def __init__(self, seed: int | None = None) -> None:
        self._random = Random(seed)

    def decide(self, question: Question) -> Answer:
        """Rolls the dice, or takes the sensible default."""
        if question.roll:
            return Answer(faces=[self._random.randint(1, sides) for sides in question.roll])
        return Answer(option=question.default, picks=question.picks)
