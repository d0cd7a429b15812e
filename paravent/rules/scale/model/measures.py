"""Points and what they stand for. Each point doubles; a "+" is half a point."""

from dataclasses import dataclass
from math import floor, log2, log10
from typing import Annotated, Any, Literal

from paravent.rules.core.house.supplied import Book
from paravent.rules.core.play.commands import rule
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.entities import Register
from paravent.rules.core.state.records import BadValue, Between, decimal_number
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Text, joined

Measure = Literal["time", "distance", "weight", "speed"]
Unit = Literal["points", "s", "min", "h", "days", "m", "km", "kg", "t", "km/h", "m/s"]
Setting = Annotated[int, Between(1, 999)]
MOST_POINTS = 99
MEASURES: dict[Measure, Text] = {
    "time": Text("Time##span"),
    "distance": Text("Distance"),
    "weight": Text("Weight"),
    "speed": Text("Speed"),
}
UNITS: dict[Unit, tuple[Measure, float]] = {
    "s": ("time", 1),
    "min": ("time", 60),
    "h": ("time", 3600),
    "days": ("time", 86400),
    "m": ("distance", 1),
    "km": ("distance", 1000),
    "kg": ("weight", 1),
    "t": ("weight", 1000),
    "km/h": ("speed", 1),
    "m/s": ("speed", 3.6),
}
_SECONDS, _MINUTES, _HOURS = (Text("{n}\u00a0{unit}", unit=unit) for unit in ("s", "min", "h"))
_DAYS, _MONTHS, _YEARS = Text("{n} days##span"), Text("{n} {n:month|months}##span"), Text("{n} years##span")
_YEAR = 365.25


@dataclass(kw_only=True, repr=False)
class Supplied(Register):
    """The values that the rules leave out."""

    seconds: float = 4.0
    metres: float = 3.0
    kilograms: float = 6.25
    easy: Setting = 6
    average: Setting = 9
    hard: Setting = 12
    heroic: Setting = 15
    step_cost: Setting = 6
    point_cost: Setting = 1

    def __post_init__(self) -> None:
        if min(self.seconds, self.metres, self.kilograms) < 0.001:
            raise BadValue(Text("A measure must be above zero."))

    def real(self, measure: Measure, points: float) -> float:
        """In seconds, metres, kilograms or km/h."""
        speed = 3.6 * self.metres / self.seconds
        zero = {"time": self.seconds, "distance": self.metres, "weight": self.kilograms, "speed": speed}
        return float(zero[measure] * 2.0**points)

    def points(self, measure: Measure, amount: float) -> float:
        """To the nearest half step."""
        if amount <= 0:
            raise Refused(Text("A measure must be above zero."))
        return round(2 * (log2(amount) - log2(self.real(measure, 0)))) / 2

    def text(self, measure: Measure, points: float) -> Text:
        return quantity(measure, self.real(measure, points))


BOOK = Book(Supplied(system="scale", topic="supplied"))
supplied, _USUAL = BOOK.read, BOOK.usual


def read_points(raw: Any) -> float:
    """`3+`, `3.5` or `3,5`."""
    words = str(raw).strip()
    points = decimal_number(words.removesuffix("+")) + 0.5 * words.endswith("+")
    if points * 2 % 1:
        raise BadValue(Text("“{value}” is not a score such as 3 or 3+", value=words))
    if abs(points) > MOST_POINTS:
        raise BadValue(Text("{value} is not between {low} and {high}", value=words, low=-MOST_POINTS, high=MOST_POINTS))
    return points


def written(points: float) -> str:
    return f"{floor(points)}{'+' if points % 1 else ''}".replace("-", "−")


def in_sum(points: float) -> str:
    """Brackets keep a half step's sign apart from the sum's."""
    return f"({written(points)})" if points % 1 else written(points)


def in_points(points: float) -> Text:
    return Text("{score} {count:pt|pts}##scale", score=written(points), count=points)


def with_die(points: float) -> Text:
    if points < 0:
        return Text("D10 − {malus}", malus=written(-points))
    return Text("D10 + {bonus}", bonus=written(points))


def _duration(seconds: float) -> Text:
    """In its two largest units, as in "4 h 33 min". From ten days or years, the smaller one is left out."""
    minutes, hours, days = round(seconds / 60), round(seconds / 3600), round(seconds / 86400)
    if round(seconds) < 3600:
        parts = list(zip(divmod(round(seconds), 60), (_MINUTES, _SECONDS), strict=True))
    elif minutes < 48 * 60:
        parts = list(zip(divmod(minutes, 60), (_HOURS, _MINUTES), strict=True))
    elif hours < 10 * 24:
        parts = list(zip(divmod(hours, 24), (_DAYS, _HOURS), strict=True))
    elif days < 2 * _YEAR:
        parts = [(days, _DAYS)]
    elif (months := round(12 * days / _YEAR)) < 10 * 12:
        parts = list(zip(divmod(months, 12), (_YEARS, _MONTHS), strict=True))
    else:
        parts = [(round(days / _YEAR), _YEARS)]
    return joined((unit.using(n=count) for count, unit in parts if count), " ")


def quantity(measure: Measure, amount: float) -> Text:
    def short(number: float) -> float:
        """Three figures, or two after a nought: nobody jumps to the millimetre."""
        if number >= 100 or not number:
            return round(number)
        return float(round(number, (1 if abs(number) < 1 else 2) - floor(log10(abs(number)))))

    if measure == "time" and round(amount) >= 60:
        return _duration(amount)
    fitting = [(size, unit) for unit, (of, size) in UNITS.items() if of == measure and unit not in ("days", "m/s")]
    size, unit = max((each for each in fitting if each[0] <= amount), default=fitting[0])
    return Text("{n}\u00a0{unit}", n=short(amount / size), unit=unit)


@rule("scale.convert")
def convert(table: Table, amount: str, unit: Unit = "points") -> None:
    table.title, scale = Text("Converter"), supplied(table)
    if unit == "points":
        points = read_points(amount)
        given, found = in_points(points), joined(scale.text(measure, points) for measure in MEASURES)
    else:
        measure, size = UNITS[unit]
        real = decimal_number(amount) * size
        points = scale.points(measure, real)
        given = quantity(measure, real)
        found, step = in_points(points), scale.text(measure, points)
        if step != given:
            found = Text("{points}, the nearest step ({measure})", points=found, measure=step)
    table.note(Text("{given} → {found}", given=given, found=found))


@rule("scale.set_supplied")
def set_supplied(
    table: Table,
    seconds: float = _USUAL.seconds,
    metres: float = _USUAL.metres,
    kilograms: float = _USUAL.kilograms,
    easy: Setting = _USUAL.easy,
    average: Setting = _USUAL.average,
    hard: Setting = _USUAL.hard,
    heroic: Setting = _USUAL.heroic,
    step_cost: Setting = _USUAL.step_cost,
    point_cost: Setting = _USUAL.point_cost,
) -> None:
    table.title = Text("Supplied values##scale")
    own = BOOK.edit(table)
    own.seconds, own.metres, own.kilograms = seconds, metres, kilograms
    own.easy, own.average, own.hard, own.heroic = easy, average, hard, heroic
    own.step_cost, own.point_cost = step_cost, point_cost
    own.__post_init__()
    table.note(Text("The supplied values of the doubling scale change"))
