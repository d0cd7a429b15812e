"""A character at the table, with its place in the running fight if it has one."""

from typing import ClassVar, Generic, Self, TypeVar, cast

from paravent.rules.core.entities import Character, Combatant, Encounter, Id
from paravent.rules.core.table import Table
from paravent.rules.core.text import Who
from paravent.rules.core.world import State

C = TypeVar("C", bound=Character)
P = TypeVar("P", bound=Combatant)


class Seat(Generic[C, P]):
    """`rested` leaves out passing effects, as a printed sheet must."""

    character_type: ClassVar[type[Character]]

    def __init__(self, state: State, sheet: C, place: P | None = None, rested: bool = False) -> None:
        self.state = state
        self.sheet = sheet
        self.place = place
        self.rested = rested

    @classmethod
    def seen(cls, state: State, id: Id) -> Self:
        """To read only."""
        fight = state.fight
        return cls(state, cast(C, state.read(id, cls.character_type)), fight.find(id) if fight else None)

    @classmethod
    def at(cls, table: Table, id: Id) -> Self:
        """To change."""
        if table.watched:
            return cls._editable(table, id)
        if (key := (cls, id, table.campaign.fight)) not in table.scratch:
            table.scratch[key] = cls._editable(table, id)
        return cast(Self, table.scratch[key])

    @classmethod
    def _editable(cls, table: Table, id: Id) -> Self:
        table.edit(id, cls.character_type)
        if (fight := table.fight) and fight.find(id):
            table.edit(fight.id, Encounter)
        return cls.seen(table, id)

    @property
    def id(self) -> Id:
        return self.sheet.id

    @property
    def who(self) -> Who:
        return self.sheet.who
