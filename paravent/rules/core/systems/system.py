"""What a game system provides. The window, the printer and the files know systems through this class alone."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from paravent.rules.core.play.commands import Rule
from paravent.rules.core.play.forms import Action
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.battle_map import BattleMap
from paravent.rules.core.state.entities import AnyEncounter, Character, Combatant, Id, Register
from paravent.rules.core.state.fog import Fog
from paravent.rules.core.state.plan import Explored, Plan
from paravent.rules.core.state.world import State, Switch
from paravent.rules.core.systems.blocks import (
    Block,
    Course,
    LedgerLine,
    PublicStanding,
    Row,
    RowList,
    Sheet,
    Standing,
    Turn,
)
from paravent.rules.core.systems.mended import Mended
from paravent.rules.core.systems.posts import Topic
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Label, Text

ROUND = Text("Round {round}")
FIGHT_BEGINS = Text("The fight begins: {name}")

MAP_REGISTERS: dict[str, type[Register]] = {"map": BattleMap, "fog": Fog, "plan": Plan, "explored": Explored}


class ConditionKind(NamedTuple):
    label: Text
    modifier: int = 0
    exposure: int = 0


class Column(NamedTuple):
    title: Text
    width: int
    """In boxes of 16 pixels. At 1366×768, the columns have about 28 between them."""
    beside_map: bool = False
    """The narrow list keeps it, as it does the first column and the wounds."""


UNUSED = Column(Text(""), 0)


class FightRules(ABC):
    """Turn order and health belong to the system."""

    encounter_type: ClassVar[type[AnyEncounter]]
    combatant_type: ClassVar[type[Combatant]]
    columns: ClassVar[tuple[Column, ...]]
    conditions: ClassVar[Mapping[str, ConditionKind]] = {
        "prone": ConditionKind(Text("Prone"), modifier=-1, exposure=1),
        "cover": ConditionKind(Text("Behind cover"), exposure=-2),
    }
    conditions_note: ClassVar[Text] = Text("Where the rules give no figure, these are supplied. Change them freely.")
    afflicts_in_secret: ClassVar[bool] = False
    """`afflict` changes nothing that players see, so it need not wait for a secret condition to be shown."""
    length: ClassVar[Text] = Text("{count} {count:round|rounds}##journal")
    round_title: ClassVar[Text] = ROUND
    """French rule texts do not all call a round the same."""
    last_line: ClassVar[Text] = Text("The fight ends after {count} {count:round|rounds}: {name}")

    def columns_for(self, state: State, encounter: Id) -> tuple[Column, ...]:
        """The board's. One that is of use to nobody there may be `UNUSED`."""
        return self.columns

    @abstractmethod
    def turn(self, state: State, encounter: Id) -> Turn: ...

    def whose_turn(self, state: State, encounter: Id) -> Id | None:
        """The actor of `turn`. A system may find it without ranking everybody."""
        return self.turn(state, encounter).actor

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

    def join(self, table: Table, encounter: Id, combatant: Id) -> None:  # noqa: B027
        """Somebody has arrived in an encounter that has started."""

    def copied(self, table: Table, copy: Id) -> None:  # noqa: B027
        """A copy of a character has been made for an encounter, and has yet to take its place."""

    def leave(self, table: Table, encounter: Id, combatant: Id) -> None:  # noqa: B027
        """Somebody is about to be taken out of an encounter."""

    def afflict(self, table: Table, encounter: Id, combatant: Id, condition: str) -> None:  # noqa: B027
        """Somebody has just been given a condition."""

    def course(self, state: State, encounter: Id) -> Course | None:
        """The chase under way, if any."""
        return None

    def end(self, table: Table, encounter: Id) -> None:  # noqa: B027
        """A fight has just ended."""

    def supplies(self, state: State, character: Id) -> Sequence[Label]:
        """What a forum post adds to the figures of `public_standing`, such as ammunition."""
        return ()

    def distances(self, state: State, encounter: Id, combatant: Id) -> Mapping[Id, float]:
        """Those that players may read, in metres, in a fight without a map."""
        return {}

    def condition_label(self, name: str) -> Label:
        return self.conditions[name].label if name in self.conditions else name


class Page(NamedTuple):
    """A view of the system's own, beside the sheet, the tracker and the board."""

    blocks: tuple[Block, ...]
    actions: tuple[Action, ...] = ()
    chronicle: tuple[LedgerLine, ...] = ()
    advice: Label = ""
    """What to do first, shown while there are no blocks."""


def no_quick_roll(table: Table) -> dict[str, Any]:
    raise Refused(Text("This system has no test without a sheet."))


class System(ABC):
    """It must give its `id`, `name`, `character_type`, `fight` and `sheet`. The rest has defaults."""

    id: ClassVar[str]
    name: ClassVar[Text]
    accent: ClassVar[tuple[str, str]] = ("#4a5d78", "#9db4d6")
    """Its colour on a light and on a dark background."""
    character_type: ClassVar[type[Character]]
    switches: ClassVar[tuple[Switch, ...]] = ()
    fight: ClassVar[FightRules]
    reference: ClassVar[tuple[tuple[Text, Text], ...]] = ()
    """Its rules in brief, as headings and paragraphs, for the search box."""
    quick_roll: ClassVar[Rule] = staticmethod(no_quick_roll)
    """`function(table, **keys)`: one test without a sheet. It returns the details, with `success` and `dice`."""
    vocabulary: ClassVar[Mapping[str, Text]] = {}
    """The keys that a character file may also spell as their label, in any language."""

    mended: ClassVar[Mapping[str, Mended]] = {}
    """By command."""

    registers: ClassVar[Mapping[str, type[Register]]] = {}
    """What it keeps for the campaign as a whole, by `topic`."""
    page_title: ClassVar[Text | None] = None
    """The name of its own view, if it has one."""
    learning_title: ClassVar[Text] = Text("Learning")

    def __init_subclass__(cls) -> None:
        """Maps are stored as registers, which a release without maps keeps as they are."""
        cls.registers = {**MAP_REGISTERS, **cls.registers}

    def page(self, state: State) -> Page:
        return Page(())

    def topics(self, state: State) -> Sequence[Topic]:
        """What can be posted to a forum, beside the rounds of its fights."""
        return ()

    def campaign_actions(self, state: State) -> Sequence[Action]:
        """For the Rules menu and the search box: party-wide rolls, settings."""
        return ()

    def due(self, state: State, before: int, after: int) -> Sequence[Text]:
        """What `time_passes` is about to do, and for whom: the GM reads it before advancing the clock."""
        return ()

    def time_passes(self, table: Table, before: int, after: int) -> None:  # noqa: B027
        """The clock has moved forward, in a campaign that has something of this system's."""

    def read_foreign(self, document: Any) -> list[tuple[dict[str, Any], list[Text]]] | None:
        """Reads another program's file, given as parsed JSON or as plain text. None when it is not of its formats.

        Gives each character as a character file would write it, with what the reader wants to warn of.
        """
        return None

    def tidy(self, raw: dict[str, Any], key_of: Mapping[str, str]) -> dict[str, Any]:
        """Expands the short forms of a character file. `key_of` gives the vocabulary's key for a folded label."""
        return raw

    def derived(self, state: State, character: Id) -> dict[str, int | float | str | None]:
        """For the command line's JSON."""
        return {}

    def warnings(self, state: State, character: Id) -> list[Text]:
        return []

    @abstractmethod
    def sheet(self, state: State, character: Id, *, paper: bool = False) -> Sheet:
        """On paper, figures leave out passing penalties, and nothing may depend on a fight or on a secret."""

    def learning(self, state: State, character: Id) -> Block:
        """Short, since the whole party's stand side by side."""
        return RowList("", (Row(Text("This system keeps no record of progress.")),))

    def learning_details(self, state: State, character: Id) -> Sequence[Block]:
        """Shown for one character at a time, above the ledger."""
        return ()

    def learning_actions(self, state: State) -> Sequence[Action]:
        return ()

    def ledger(self, state: State, character: Id) -> list[LedgerLine]:
        """Oldest first."""
        return []
