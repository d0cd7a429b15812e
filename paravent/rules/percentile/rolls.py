"""A D100 before and after it is rolled."""

from typing import TYPE_CHECKING, NamedTuple

from paravent.rules.core.events import Die
from paravent.rules.core.explained import Explained
from paravent.rules.core.text import Label, Text
from paravent.rules.percentile.levels import MOST_EXTRA_DICE, Level

if TYPE_CHECKING:
    from paravent.rules.percentile.fighter import Fighter

FORCE = 5
"""The score that each point of damage is worth, in a roll to disarm or knock out."""


class Trial(NamedTuple):
    """A D100 about to be rolled. Without a fighter it is a bare score, with nothing to spend."""

    title: Text
    score: Explained
    fighter: "Fighter | None" = None
    key: str = ""
    dice: Explained = Explained()
    needs: Level = Level.REGULAR
    context: tuple[Text, ...] = ()
    lucky: bool = True
    pushable: bool = False
    combat: bool = False
    """Martial arts can be spent on it."""
    on_foot: bool = False
    """Movement points can."""

    @property
    def extra_dice(self) -> int:
        return max(-MOST_EXTRA_DICE, min(MOST_EXTRA_DICE, self.dice.value))

    @property
    def trial(self) -> "Trial":
        """So that a roll reads alike before and after the dice."""
        return self

    def plus(self, label: Label, dice: int) -> "Trial":
        return self._replace(dice=self.dice.plus(label, dice)) if dice else self

    def reserves(self) -> tuple[tuple[str, Text, str, int], ...]:
        """What could be spent on it: each reserve's id, name, key and points."""
        if (fighter := self.fighter) is None or not self.lucky:
            return ()
        return (
            ("pace", Text("Movement##reserve"), "M", fighter.pace_points if self.on_foot else 0),
            ("martial", Text("Martial arts"), "A", fighter.martial if self.combat else 0),
            ("luck", Text("Luck"), "L", fighter.sheet.values["luck"]),
        )


class Rolled(NamedTuple):
    trial: Trial
    total: int
    """0 when a level stands in for the roll."""
    level: Level
    discarded: tuple[int, ...] = ()
    typed: bool = False

    @property
    def success(self) -> bool:
        return self.level >= self.trial.needs

    @property
    def dice(self) -> list[Die]:
        kept = Die(self.total, 100, "hit" if self.success else "bad" if self.level is Level.FUMBLE else "plain")
        return [kept, *(Die(total, 100, "miss") for total in self.discarded)] if self.total else []

    @property
    def result(self) -> Text:
        if self.success or self.level < Level.REGULAR:
            return self.level.label
        return Text("{level}: not enough", level=self.level.label)


Roll = Trial | Rolled
