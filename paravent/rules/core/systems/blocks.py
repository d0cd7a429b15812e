"""The blocks that sheets, the learning tracker and the board are made of. Qt and ReportLab each draw every one once.

A command in a block lacks its `value` argument: the window supplies what the GM clicked or typed.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from paravent.rules.core.play.commands import Command
from paravent.rules.core.play.forms import Action
from paravent.rules.core.state.entities import Id
from paravent.rules.core.words.explained import Explained
from paravent.rules.core.words.text import Label, Language, Text, sort_key

UNKNOWN = "—"
"""Written for a number that nobody gave."""


class Figure(NamedTuple):
    """A derived number."""

    label: Label
    text: Label
    why: Explained | None = None
    action: Action | None = None
    warning: Text | None = None


class Pips(NamedTuple):
    """A small number drawn as dots."""

    label: Label
    value: int
    total: int
    set: Command | None = None
    word: Label = ""
    warning: Text | None = None
    why: Explained | None = None
    actual: str = ""
    """The score in play, which effects may have moved from the typed one."""


class Track(NamedTuple):
    """Boxes to tick. `marks` has a caption for each box at which something changes, counted from 1."""

    label: Label
    filled: int
    total: int
    word: Label = ""
    set: Command | None = None
    why: Explained | None = None
    marks: tuple[tuple[int, Label], ...] = ()
    harmful: bool = True
    """Wounds are; points spent from a reserve are not."""


class Number(NamedTuple):
    """A score too large for pips, typed in place."""

    label: Label
    value: int
    set: Command | None = None
    detail: Label = ""
    """Small print beside it, such as its half and its fifth."""
    warning: Text | None = None
    why: Explained | None = None
    action: Action | None = None
    text: str = ""
    """How it is written, when that is not just `value`, as in "3+". The command gets what is typed."""
    is_stock: bool = False
    """Money or a quantity, where `+20` and `-5` are changes."""
    actual: str = ""
    """As for `Pips`."""

    @property
    def written(self) -> str:
        return self.text or str(self.value)


class Ladder(NamedTuple):
    """A die size among `steps`, drawn as the dice's shapes. A value of 0 is no die."""

    label: Label
    value: int
    steps: tuple[int, ...]
    set: Command | None = None
    warning: Text | None = None


class Meter(NamedTuple):
    """A reserve too large for boxes, such as hit points. It may be negative. `marks` are captioned thresholds."""

    label: Label
    value: int
    total: int
    word: Label = ""
    set: Command | None = None
    why: Explained | None = None
    marks: tuple[tuple[int, Label], ...] = ()
    alarming: bool = False
    text: Label = ""
    """Replaces "value / total", as for a percentage."""

    @property
    def reading(self) -> Label:
        return self.text or Text("{value} / {total}", value=self.value, total=self.total)


class Tick(NamedTuple):
    """One box, whose command takes true or false."""

    label: Label
    value: bool
    set: Command | None = None


class Row(NamedTuple):
    name: Label
    detail: Label = ""
    pips: Pips | Ladder | Number | None = None
    figure: Figure | None = None
    warning: Text | None = None
    actions: tuple[Action, ...] = ()
    tick: Tick | None = None
    button: Action | None = None
    """Stands where the figure would, as in a shop. When it has a `why_not`, that is shown with it."""


class Bar(NamedTuple):
    label: Label
    value: int
    total: int
    detail: Label = ""
    why: Explained | None = None
    actions: tuple[Action, ...] = ()
    recent: int = 0
    """The part of `value` that came from the last roll."""


class ScoreGrid(NamedTuple):
    title: Text
    scores: tuple[Pips | Number, ...]
    columns: int = 4


class RowList(NamedTuple):
    title: Label
    rows: tuple[Row, ...]
    add: tuple[Action, ...] = ()
    """Under the rows, each after a plus sign, unless its `place` is the menu: that one adds nothing."""
    spare_rows: int = 0
    """Empty lines left on paper."""
    spare_pips: int = 0
    columns: int = 1
    """For a long list of short rows."""
    alphabetical: bool = False

    def ordered(self, language: Language) -> Sequence[Row]:
        """As they are drawn: only the language knows the alphabetical order."""
        return sorted(self.rows, key=lambda row: sort_key(language.say(row.name))) if self.alphabetical else self.rows


class FigureGrid(NamedTuple):
    title: Text
    figures: tuple[Figure, ...]
    columns: int = 3
    alphabetical: bool = False

    def ordered(self, language: Language) -> Sequence[Figure]:
        by_name = sorted(self.figures, key=lambda figure: sort_key(language.say(figure.label)))
        return by_name if self.alphabetical else self.figures


class TrackList(NamedTuple):
    title: Text
    tracks: tuple[Track | Meter, ...]


class BarList(NamedTuple):
    title: Text
    bars: tuple[Bar, ...]
    free_slots: int = 0
    add: Action | None = None


class BodyPart(NamedTuple):
    part: Literal["head", "torso", "organs", "arms", "hands", "legs", "feet"]
    label: Label
    caption: Label = ""
    """How it is rolled, or what protects it."""
    harm: Label = ""
    """Its wounds. Empty when it has none."""
    armoured: bool = False


class BodyFigure(NamedTuple):
    title: Text
    parts: tuple[BodyPart, ...]


class Passage(NamedTuple):
    """Free text, typed in place, or only shown when it has no command."""

    label: Label
    text: Label
    set: Command | None = None


class PassageList(NamedTuple):
    title: Label
    passages: tuple[Passage, ...]


Block = ScoreGrid | RowList | FigureGrid | TrackList | BarList | BodyFigure | PassageList


class Sheet(NamedTuple):
    headline: tuple[Figure, ...]
    main: tuple[Block, ...]
    side: tuple[Block, ...]
    reminders: tuple[tuple[Text, Text], ...] = ()
    """The rules that a player needs, as headings and sentences, for the foot of the printed sheet."""


class LedgerLine(NamedTuple):
    minutes: int | None
    """None for what the character started with."""
    text: Text
    detail: Label = ""
    milestone: bool = False


class Turn(NamedTuple):
    order: tuple[Id, ...]
    actor: Id | None = None
    next: Id | None = None
    lanes: tuple[tuple[Label, int], ...] = ()
    """Titled runs of `order`, each with how many combatants it holds. A lane may be empty."""
    phase: Label = ""
    """Shown beside the round, on both screens."""


class Runner(NamedTuple):
    id: Id
    place: int
    """Counted from 0."""
    detail: Label = ""
    """For the GM alone."""


class Course(NamedTuple):
    """A chase, drawn as a track of places on both screens. All of it is public but the runners' details."""

    places: tuple[Label, ...]
    runners: tuple[Runner, ...]
    caption: Label = ""
    goal: int | None = None
    """The place to mark as the way out."""


class Standing(NamedTuple):
    """A combatant's line on the GM's board: a cell for each of the system's columns."""

    cells: tuple[Pips | Track | Meter | Figure, ...]
    status: Label = ""
    out: bool = False


class PublicStanding(NamedTuple):
    """What a system lets players see of a character: `word` from "health as a word" up, the rest with figures."""

    word: Label
    figures: Label = ""
    tracks: tuple[Track | Meter, ...] = ()
    out: bool = False
    reserves: tuple[tuple[Label, int], ...] = ()
    """What a player may spend, such as luck: two at most, with short names."""
