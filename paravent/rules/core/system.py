"""What a game system provides. The window, the printer and the files know systems through this class alone."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from paravent.rules.core.blocks import Block, LedgerLine, PublicStanding, Sheet, Standing, Turn
from paravent.rules.core.commands import Rule
from paravent.rules.core.entities import AnyEncounter, Character, Combatant, Id
from paravent.rules.core.forms import Action
from paravent.rules.core.table import Table
from paravent.rules.core.text import Label, Text
from paravent.rules.core.world import State


class Switch(NamedTuple):
    """A ruling that a campaign can change. It is off by default."""

    id: str
    label: Text


class ConditionKind(NamedTuple):
    label: Text
    modifier: int = 0
    exposure: int = 0


class Column(NamedTuple):
    title: Text
    width: int
    """In pips or boxes."""


class FightRules(ABC):
    """Turn order and health belong to the system."""

    encounter_type: ClassVar[type[AnyEncounter]]
    combatant_type: ClassVar[type[Combatant]]
    columns: ClassVar[tuple[Column, ...]]
    conditions: ClassVar[Mapping[str, ConditionKind]]

    @abstractmethod
    def turn(self, state: State, encounter: Id) -> Turn: ...

    @abstractmethod
    def standing(self, state: State, encounter: Id, combatant: Id) -> Standing: ...

    @abstractmethod
    def public_standing(self, state: State, character: Id) -> PublicStanding: ...

    @abstractmethod
    def target(self, state: State, encounter: Id) -> Id | None:
        """Whom the one acting would attack, unless the GM picks somebody else."""

    @abstractmethod
    def actions(self, state: State, encounter: Id, selected: Sequence[Id]) -> Sequence[Action]: ...

    @abstractmethod
    def begin(self, table: Table) -> None:
        """The table's fight has just started."""

    @abstractmethod
    def settle(self, table: Table) -> None:
        """Runs after every command while a fight is on: ends rounds and conditions whose time has come."""

    @abstractmethod
    def join(self, table: Table, encounter: Id, combatant: Id) -> None:
        """Somebody has arrived in an encounter that has started."""

    @abstractmethod
    def leave(self, table: Table, encounter: Id, combatant: Id) -> None:
        """Somebody is about to be taken out of an encounter."""

    @abstractmethod
    def afflict(self, table: Table, encounter: Id, combatant: Id, condition: str) -> None:
        """Somebody has just been given a condition."""

    def condition_label(self, name: str) -> Label:
        return self.conditions[name].label if name in self.conditions else name


class System(ABC):
    id: ClassVar[str]
    name: ClassVar[Text]
    accent: ClassVar[tuple[str, str]]
    """Its colour on a light and on a dark background."""
    character_type: ClassVar[type[Character]]
    switches: ClassVar[tuple[Switch, ...]]
    fight: ClassVar[FightRules]
    reference: ClassVar[tuple[tuple[Text, Text], ...]]
    """Its rules in brief, as headings and paragraphs, for the search box."""
    quick_roll: ClassVar[Rule]
    """`function(table, **keys)`: one test without a sheet. It returns the details, with `success` and `dice`."""
    vocabulary: ClassVar[Mapping[str, Text]]
    """The keys that a character file may also spell as their label, in any language."""

    @abstractmethod
    def tidy(self, raw: dict[str, Any], key_of: Mapping[str, str]) -> dict[str, Any]:
        """Expands the short forms of a character file. `key_of` gives the vocabulary's key for a folded label."""

    @abstractmethod
    def derived(self, state: State, character: Id) -> dict[str, int | float | str | None]: ...

    @abstractmethod
    def warnings(self, state: State, character: Id) -> list[Text]: ...

    @abstractmethod
    def sheet(self, state: State, character: Id, *, paper: bool = False) -> Sheet:
        """On paper, figures leave out passing penalties, and nothing may depend on a fight or on a secret."""

    @abstractmethod
    def learning(self, state: State, character: Id) -> Block: ...

    @abstractmethod
    def learning_actions(self, state: State) -> Sequence[Action]: ...

    @abstractmethod
    def ledger(self, state: State, character: Id) -> list[LedgerLine]:
        """Oldest first."""
