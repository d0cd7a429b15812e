"""Sheets and logs as plain text: the third way of drawing the blocks, after the window and the printer."""

from collections.abc import Iterable, Iterator
from typing import Any, assert_never
from unicodedata import normalize

from paravent.desktop.cli.output import say
from paravent.desktop.i18n import current_language
from paravent.rules.core.campaign.character_rules import FIELD_NAMES
from paravent.rules.core.holdings.views import full_sheet
from paravent.rules.core.paper.holdings import is_bare, is_holding
from paravent.rules.core.state.entities import Character
from paravent.rules.core.state.events import Event
from paravent.rules.core.state.world import State
from paravent.rules.core.systems.blocks import (
    BarList,
    Block,
    BodyFigure,
    Figure,
    FigureGrid,
    Ladder,
    Meter,
    Number,
    PassageList,
    Pips,
    Row,
    RowList,
    ScoreGrid,
    Track,
    TrackList,
)
from paravent.rules.core.systems.registry import find_system
from paravent.rules.core.words.explained import Explained
from paravent.rules.core.words.text import Label, Text, joined

Line = tuple[Label, Label, Label]
"""A label, its value, and the reasons for it."""


def sheet_lines(state: State, character: Character, warnings: list[Text]) -> Iterator[str]:
    rules = find_system(character.system)
    yield character.name
    yield "=" * min(len(character.name), 80)
    yield say(joined([rules.name if rules else character.system, character.concept, character.player, character.group]))
    if rules:
        sheet = full_sheet(state, character.id)
        yield ""
        yield from _aligned(map(_figure, sheet.headline))
        for block in (*sheet.main, *sheet.side):
            if not (isinstance(block, RowList) and is_holding(block) and is_bare(block)):
                yield from _section(block.title, _aligned(_block(block)))
    yield from _section(FIELD_NAMES["notes"], (f"  {line}" for line in character.notes.splitlines()))
    yield from _section(FIELD_NAMES["gm_notes"], (f"  {line}" for line in character.gm_notes.splitlines()))
    yield from _section(Text("Warnings"), (f"  ! {say(warning)}" for warning in warnings))


def _section(title: Label, lines: Iterable[str]) -> list[str]:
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


def _score(score: Pips | Number) -> Line:
    if isinstance(score, Pips):
        return score.label, joined([score.value, score.word]), _why(score.why)
    return score.label, joined([score.written]), joined([score.detail, _why(score.why)])


def _row(row: Row) -> Line:
    _, figure, why = _figure(row.figure) if row.figure else ("", "", "")
    tick = ("[x]" if row.tick.value else "[ ]") if row.tick else ""
    value, remarks = figure, [row.detail, why]
    if isinstance(row.pips, Pips):
        # The reasons name the attributes already: a detail that only lists them would say it twice.
        remarks = [row.pips.word or str(row.pips.value), why or row.detail]
    elif isinstance(row.pips, Ladder):
        value = f"D{row.pips.value}" if row.pips.value else "—"
        remarks = remarks if say(figure) == value else [figure, *remarks]
    elif row.pips:
        value, remarks = joined([row.pips.written]), [row.pips.detail, figure, row.detail, why or _why(row.pips.why)]
    return row.name, joined([tick, value], " "), joined(filter(say, remarks))


def _gauge(gauge: Track | Meter) -> Line:
    if isinstance(gauge, Track):
        return gauge.label, f"{gauge.filled} / {gauge.total}", joined([gauge.word, _why(gauge.why)])
    marks = (words if str(abs(at)) in say(words) else joined([at, words], " ") for at, words in gauge.marks)
    value = gauge.text or joined([gauge.value, gauge.total], " / ")
    return gauge.label, value, joined([gauge.word, *marks, _why(gauge.why)])


def _block(block: Block) -> Iterator[Line]:
    match block:
        case ScoreGrid():
            yield from map(_score, block.scores)
        case RowList():
            yield from map(_row, block.ordered(current_language()))
        case FigureGrid():
            yield from map(_figure, block.figures)
        case TrackList():
            yield from map(_gauge, block.tracks)
        case BarList():
            for bar in block.bars:
                yield bar.label, f"{bar.value} / {bar.total}", joined([bar.detail, _why(bar.why)])
        case BodyFigure():
            yield from ((part.label, part.caption, part.harm) for part in block.parts)
        case PassageList():
            for passage in block.passages:
                for index, line in enumerate(say(passage.text).splitlines()):
                    yield "" if index else passage.label, line, ""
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
