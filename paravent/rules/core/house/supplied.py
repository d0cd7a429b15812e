"""Where a campaign keeps the values that Paravent supplies, and how a rule reads one.

A system's values sit in one register: as a field when the register's class has one, or else by key in its `extra`.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, Generic, TypeVar

from paravent.rules.core.play.forms import Choice
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.entities import Character, Id, Register
from paravent.rules.core.state.records import Record, clone, field_hints, reader
from paravent.rules.core.state.world import Amended, State
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Label

R = TypeVar("R", bound=Register)
Fitted = TypeVar("Fitted", bound=Record)
V = TypeVar("V")


class Book(Generic[R]):
    """One system's register of supplied values. `usual` stands for it until something is changed."""

    def __init__(self, usual: R) -> None:
        self.usual = usual

    def _stored_id(self, state: State) -> Id | None:
        found = (state.sound(each.id) for each in state.registers(self.usual.system, self.usual.topic))
        return next((each.id for each in found if isinstance(each, type(self.usual))), None)

    def read(self, state: State) -> R:
        """A forecast finds it once."""
        if (memory := state.memory) is None:
            return self.find(state)
        if self not in memory:
            memory[self] = self.find(state)
        return memory[self]  # type: ignore[no-any-return]

    def find(self, state: State) -> R:
        """Rules ask at every roll, so the search is left to the world under the table, which remembers it."""
        world = state
        while isinstance(world, Amended):
            world = world._base
        if (id := world.remembered(self._stored_id)) is not None:
            found: Any = state.find(id)
            return found or self.usual
        for number in range(world.campaign.next_id, state.campaign.next_id) if world is not state else ():
            found = state.sound(Id(number))
            if isinstance(found, Register) and (found.system, found.topic) == (self.usual.system, self.usual.topic):
                return state.read(found.id, type(self.usual))
        return self.usual

    def edit(self, table: Table) -> R:
        kept = self.read(table)
        return table.add(clone(kept)) if kept is self.usual else table.edit(kept.id, type(kept))

    def field(self, key: str, label: Label, **how: Any) -> "Setting[Any]":
        """The setting for a field of the register's class."""
        return Setting(self, key, label, getattr(self.usual, key), field_hints(type(self.usual))[key], **how)

    def fitted(self, state: State, section: str, item: Fitted) -> Fitted:
        """A new item from a catalogue, given the campaign's figures. `section` is the sheet's list that it goes in."""
        if changed := self.read(state).extra:
            stem = f"{section}.{vars(item)['name']}."
            for field, hint in field_hints(type(item)).items():
                if stem + field in changed:
                    with suppress(Refused):
                        setattr(item, field, reader(hint)(changed[stem + field]))
        return item


class Setting(Generic[V]):
    """One supplied value. `hint` is its type, as a command's argument would be annotated.

    `check` refuses what the type alone would accept. `offered` lists the choices; with `free`, other words will do.
    `follow(sheet, before, after)` is for a value that sheets keep a copy of: it updates that copy.
    """

    def __init__(
        self,
        book: Book[Any],
        key: str,
        label: Label,
        default: V,
        hint: Any,
        *,
        check: Callable[[V], object] | None = None,
        offered: Callable[[State], Sequence[Choice]] | None = None,
        free: bool = False,
        follow: Callable[[Any, V, V], None] | None = None,
    ) -> None:
        self.book, self.key, self.label, self.default, self.hint = book, key, label, default, hint
        self.check, self.offered, self.free = check, offered, free
        self.follow: Callable[[Character, V, V], None] | None = follow
        self._is_field = key in vars(book.usual)

    def parse(self, raw: Any) -> V:
        value: V = reader(self.hint)(raw.strip() if isinstance(raw, str) else raw)
        if self.check:
            self.check(value)
        return value

    def of(self, state: State) -> V:
        """What a damaged file holds in its place counts as the default."""
        register = self.book.read(state)
        if self._is_field:
            value: V = getattr(register, self.key)
            return value
        if self.key in register.extra:
            with suppress(Refused):
                return self.parse(register.extra[self.key])
        return self.default

    def store(self, table: Table, value: V) -> None:
        register = self.book.edit(table)
        if self._is_field:
            setattr(register, self.key, value)
        elif value == self.default:
            register.extra.pop(self.key, None)
        else:
            register.extra[self.key] = value
