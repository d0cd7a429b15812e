"""The ledger: a dated list, on the sheet, of where every level came from."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, ClassVar, TypeVar

from paravent.rules.core.state.records import LARGEST, Between, Record
from paravent.rules.core.state.world import State
from paravent.rules.core.systems.blocks import LedgerLine
from paravent.rules.core.words.text import Label, Text, joined

BY_HAND = Text("Set by hand")


@dataclass(kw_only=True, repr=False)
class Entry(Record):
    is_final: ClassVar[bool] = True

    minutes: Annotated[int, Between(0, LARGEST)] = 0


E = TypeVar("E", bound=Entry)


def write(state: State, ledger: list[E], entry: E, minutes: int | None = None) -> None:
    """Dated now, unless told."""
    entry.minutes = state.campaign.minutes if minutes is None else minutes
    ledger.append(entry)


def first_values(changes: Iterable[tuple[str, int]]) -> dict[str, int]:
    """Given each entry's subject and former value, oldest first: what each subject started at."""
    return dict(reversed(list(changes)))


def opening_line(scores: Iterable[tuple[Label, Label | int]]) -> LedgerLine:
    start = (Text("{label} {value:lower}", label=label, value=value) for label, value in scores)
    return LedgerLine(None, Text("At the start"), joined(start, ", "))
