"""The two shortcuts of a forecast: it skips what only tells, and works out once what a fight leaves alone.

A rule marks such functions and never asks which kind of table it is on.
"""

from collections.abc import Callable, Hashable
from functools import wraps
from itertools import repeat
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar, cast

from paravent.rules.core.play.table import Table

P = ParamSpec("P")
T = TypeVar("T")
W = TypeVar("W", bound=Callable[..., object])
_BEARING = repeat("bearing")


def narrates(tell: Callable[Concatenate[Table, P], object]) -> Callable[Concatenate[Table, P], None]:
    """Marks a function that only writes in the log or foresees odds. It must change nothing."""

    @wraps(tell)
    def if_watched(table: Table, /, *args: P.args, **more: P.kwargs) -> None:
        if table.watched:
            tell(table, *args, **more)

    return if_watched


def steady(work: W) -> W:
    """Marks a function of a seat or a state whose result is never changed, and may be shared between fights.

    Of a seat, it may read the conditions, what is marked `IN_PLAY`, and whatever no fight changes. The rest comes as
    positional arguments: seats, items, a `Situation`, or plain values.
    """

    @wraps(work)
    def remembered(*args: Any) -> object:
        if (memory := args[0].memory) is None:
            return work(*args)
        key = (work, *map(getattr, args, _BEARING, args))
        try:
            return memory[key]
        except KeyError:
            found = memory[key] = work(*args)
            return found

    return cast(W, remembered)


def lasting(work: W) -> W:
    """As `steady`, for a function of one seat and plain values that reads nothing which a fight changes."""

    @wraps(work)
    def remembered(seat: Any, *args: Hashable) -> object:
        if (known := seat.known) is None:
            return work(seat, *args)
        try:
            return known[work, args]
        except KeyError:
            found = known[work, args] = work(seat, *args)
            return found

    return cast(W, remembered)


class lasting_property(Generic[T]):
    """A `lasting` figure that is read so often that a forecast keeps it on the seat, until the seat is refreshed."""

    def __init__(self, work: Callable[[Any], T]) -> None:
        self._work, self._name = work, work.__name__

    def __get__(self, seat: Any, _owner: type | None = None) -> T:
        if seat is None:
            return cast(T, self)
        found = self._work(seat)
        if seat.known is not None:
            setattr(seat, self._name, found)
            seat.kept += (self._name,)
        return found


class Situation:
    """The base of a dataclass that gathers arguments for `steady` functions."""

    @property
    def bearing(self) -> Hashable:
        values = vars(self).values()
        return tuple(map(getattr, values, _BEARING, values))
