"""The figures that the rules leave open, as Paravent supplies them and a campaign may change them."""

from dataclasses import dataclass
from typing import Annotated

from paravent.rules.core.commands import rule
from paravent.rules.core.entities import Modifier, Register
from paravent.rules.core.records import Between
from paravent.rules.core.supplied import Book
from paravent.rules.core.table import Table
from paravent.rules.core.text import Text

TITLE = Text("Supplied values##pool")
Span = Annotated[int, Between(1, 999)]
LABELS = {
    "night_hours": Text("Hours of rest that clear fatigue"),
    "group_days": Text("Days between a group’s recovery rolls"),
    "laughing": Text("Dice while laughing madly"),
    "hallucinating": Text("Dice while hallucinating"),
}


@dataclass(kw_only=True, repr=False)
class Supplied(Register):
    night_hours: Span = 8
    group_days: Span = 7
    laughing: Modifier = -4
    hallucinating: Modifier = -2


BOOK = Book(Supplied(system="pool", topic="supplied"))
supplied = BOOK.read


@rule("pool.set_supplied")
def set_supplied(
    table: Table,
    night_hours: Span | None = None,
    group_days: Span | None = None,
    laughing: Modifier | None = None,
    hallucinating: Modifier | None = None,
) -> None:
    """What is not given stays as it is."""
    table.title = TITLE
    for name, value in zip(LABELS, (night_hours, group_days, laughing, hallucinating), strict=True):
        if value not in (None, before := getattr(supplied(table), name)):
            setattr(BOOK.edit(table), name, value)
            table.note(Text("{who}: {what}", who=LABELS[name], what=value), Text("Was {value}", value=before))
