"""A whole sheet in little room, to check against the text that it was read from."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QGridLayout

from paravent.desktop.i18n import say
from paravent.desktop.kit.layout import column, heading, label
from paravent.desktop.kit.theme import PAD
from paravent.rules.core.holdings.views import paper_sheet
from paravent.rules.core.paper.differences import COMMON_NAMES, NOTHING, reading
from paravent.rules.core.state.entities import Character
from paravent.rules.core.state.world import State
from paravent.rules.core.systems.blocks import Block, FigureGrid, Number, Row, RowList, ScoreGrid, TrackList
from paravent.rules.core.words.text import Label, Text, clipped, joined

_MOST_ENTRIES, _LONGEST, _SHORT = 150, 600, 12
Entry = tuple[Label, Label]


def sheet_preview(state: State, character: Character) -> QBoxLayout:
    sheet, lines = paper_sheet(state, character.id, gm_copy=True), column(gap=4)
    main = [(block.title, list(_entries(block))) for block in sheet.main]
    side = [entry for block in sheet.side if not isinstance(block, RowList) for entry in _entries(block)]
    lists = [(block.title, list(_entries(block))) for block in sheet.side if isinstance(block, RowList)]
    once: dict[Label, Label] = {}  # A reserve comes again as its maximum.
    for name, value in [*side, *((each.label, each.text) for each in sheet.headline)]:
        once.setdefault(name, value)
    figures = list(once.items())
    for title, entries in [*main[:1], (Text("Derived values##percentile"), figures), *main[1:], *lists]:
        if entries:
            lines.addSpacing(6)
            lines.addWidget(heading(say(title)))
            lines.addLayout(_grid(entries))
    for key in ("notes", "gm_notes"):
        if words := getattr(character, key):
            lines.addSpacing(6)
            lines.addWidget(heading(say(COMMON_NAMES[key])))
            lines.addWidget(label(clipped(words, _LONGEST), "small", wrap=True))
    return lines


def _entries(block: Block) -> Iterator[Entry]:
    match block:
        case ScoreGrid():
            for score in block.scores:
                yield score.label, NOTHING if isinstance(score, Number) and not score.value else reading(score)
        case TrackList():
            yield from ((track.label, reading(track)) for track in block.tracks)
        case FigureGrid():
            yield from ((figure.label, figure.text) for figure in block.figures)
        case RowList():
            yield from ((row.name, _row(row)) for row in block.rows)


def _row(row: Row) -> Label:
    score = row.figure.text if row.figure and (row.detail or not row.pips) else reading(row.pips) if row.pips else ""
    return joined([score, row.detail])


def _grid(entries: Sequence[Entry]) -> QGridLayout:
    """Short entries stand side by side."""
    said = [(say(name), clipped(say(value), _LONGEST)) for name, value in entries[:_MOST_ENTRIES]]
    across = 1 if any(len(value) > _SHORT for _, value in said) else 3
    grid = QGridLayout()
    grid.setHorizontalSpacing(PAD // 2)
    grid.setVerticalSpacing(3)
    for at in range(2 * across):
        grid.setColumnStretch(at, (2, 5)[at] if across == 1 else (7, 4)[at % 2])
    for rank, (name, value) in enumerate(said):
        for at, cell in enumerate((label(name, "small", wrap=True), label(value, "chip", wrap=True))):
            cell.setAlignment(Qt.AlignmentFlag.AlignTop)
            grid.addWidget(cell, rank // across, 2 * (rank % across) + at)
    if (more := len(entries) - _MOST_ENTRIES) > 0:
        grid.addWidget(label(say(Text("And {count} more", count=more)), tone="muted"), _MOST_ENTRIES, 0)
    return grid
