"""Sheets and logs as plain text: the third way of drawing the blocks, after the window and the printer."""

from collections.abc import Iterable, Iterator
from typing import Any, assert_never
from unicodedata import normalize

from paravent.desktop.i18n import say
from paravent.rules.core.blocks import BarList, Block, Figure, FigureGrid, Row, RowList, ScoreGrid, TrackList
from paravent.rules.core.character_rules import FIELD_NAMES
from paravent.rules.core.entities import Character
from paravent.rules.core.events import Event
from paravent.rules.core.explained import Explained
from paravent.rules.core.registry import find_system
from paravent.rules.core.text import Label, Text, joined
from paravent.rules.core.world import State

Line = tuple[Label, Label, Label]
"""A label, its value, and the reasons for it."""


def sheet_lines(state: State, character: Character, warnings: list[Text]) -> Iterator[str]:
    rules = find_system(character.system)
    yield character.name
    yield "=" * min(len(character.name), 80)
    yield say(joined([rules.name if rules else character.system, character.concept, character.player, character.group]))
    if rules:
        sheet = rules.sheet(state, character.id)
        yield ""
        yield from _aligned(map(_figure, sheet.headline))
        for block in (*sheet.main, *sheet.side):
            yield from _section(block.title, _aligned(_block(block)))
    yield from _section(FIELD_NAMES["notes"], (f"  {line}" for line in character.notes.splitlines()))
    yield from _section(FIELD_NAMES["gm_notes"], (f"  {line}" for line in character.gm_notes.splitlines()))
    yield from _section(Text("Warnings"), (f"  ! {say(warning)}" for warning in warnings))


def _section(title: Text, lines: Iterable[str]) -> list[str]:
    body = list(lines)
    return ["", say(title), *body] if body else []


def _aligned(lines: Iterable[Line]) -> Iterator[str]:
    rows = [[normalize("NFC", say(cell)) for cell in line] for line in lines]
    widths = [min(max((len(row[column]) for row in rows), default=0), 32) for column in (0, 1)]
    for label, value, reasons in rows:
        yield f"  {label:{widths[0]}}  {value:{widths[1]}}  {reasons}"


def _why(why: Explained | None) -> Label:
    return joined([why.sum_text() if why.terms else "", *why.notes]) if why else ""


def _figure(figure: Figure) -> Line:
    return figure.label, figure.text, _why(figure.why)


def _row(row: Row) -> Iterator[Line]:
    degree = (row.pips.word or str(row.pips.value)) if row.pips else ""
    _, value, why = _figure(row.figure) if row.figure else ("", "", "")
    # The reasons name the attributes already: a detail that only lists them would say it twice.
    yield row.name, value, joined([degree, "" if degree and why else row.detail, why])


def _block(block: Block) -> Iterator[Line]:
    match block:
        case ScoreGrid():
            yield from ((score.label, joined([score.value, score.word]), _why(score.why)) for score in block.scores)
        case RowList():
            for row in block.rows:
                yield from _row(row)
        case FigureGrid():
            yield from map(_figure, block.figures)
        case TrackList():
            for track in block.tracks:
                yield track.label, f"{track.filled} / {track.total}", joined([track.word, _why(track.why)])
        case BarList():
            for bar in block.bars:
                yield bar.label, f"{bar.value} / {bar.total}", joined([bar.detail, _why(bar.why)])
        case _:
            assert_never(block)


def event_lines(events: Iterable[Event]) -> Iterator[str]:
    for event in events:
        faces = " ".join(str(die.face) for die in event.dice)
        yield say(joined([event.text, faces and f"[{faces}]", event.result or ""], "  "))
        yield from (f"    {say(reason)}" for reason in event.reasons)


def event_object(event: Event) -> dict[str, Any]:
    return {
        "text": say(event.text),
        "dice": [die.face for die in event.dice],
        "result": event.result and say(event.result),
        "reasons": [say(reason) for reason in event.reasons],
    }
