"""The blocks that sheets, the learning tracker and the board are made of. Qt and ReportLab each draw every one once.

A command in a block lacks its `value` argument: the window supplies what the GM clicked or typed.
"""

from typing import NamedTuple

from paravent.rules.core.commands import Command
from paravent.rules.core.entities import Id
from paravent.rules.core.explained import Explained
from paravent.rules.core.forms import Action
from paravent.rules.core.text import Label, Text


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


class Row(NamedTuple):
    name: Label
    detail: Label = ""
    pips: Pips | None = None
    figure: Figure | None = None
    warning: Text | None = None
    actions: tuple[Action, ...] = ()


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
    scores: tuple[Pips, ...]
    columns: int = 4


class RowList(NamedTuple):
    title: Text
    rows: tuple[Row, ...]
    add: tuple[Action, ...] = ()
    spare_rows: int = 0
    """Empty lines left on paper."""
    spare_pips: int = 0


class FigureGrid(NamedTuple):
    title: Text
    figures: tuple[Figure, ...]
    columns: int = 3


class TrackList(NamedTuple):
    title: Text
    tracks: tuple[Track, ...]


class BarList(NamedTuple):
    title: Text
    bars: tuple[Bar, ...]
    free_slots: int = 0
    add: Action | None = None


Block = ScoreGrid | RowList | FigureGrid | TrackList | BarList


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


class Standing(NamedTuple):
    """A combatant's line on the GM's board: a cell for each of the system's columns."""

    cells: tuple[Pips | Track, ...]
    status: Label = ""
    out: bool = False


class PublicStanding(NamedTuple):
    """What a system lets players see of a character: `word` from "health as a word" up, the rest with figures."""

    word: Label
    figures: Label = ""
    tracks: tuple[Track, ...] = ()
    out: bool = False
