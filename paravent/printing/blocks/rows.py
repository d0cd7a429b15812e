"""Lists of skills, gear and the like: a name, small print, a score and a figure, lined up down the list."""

from collections.abc import Sequence
from functools import partial
from math import ceil
from typing import NamedTuple

from paravent.printing.blocks.dice import DIE_PITCH, draw_ladder, steps_of
from paravent.printing.blocks.tables import MOST_PIPS, PILL_HEIGHT, PILL_WIDTH
from paravent.printing.drawing.pen import PIP_PITCH, Pen
from paravent.printing.drawing.style import BODY, CAPTION, DETAIL, OUTLINE, POOL, SMALL, STRONG
from paravent.printing.drawing.typeset import width_of
from paravent.printing.layout.sections import ROW_HEIGHT, Cell, Section, Strip, Voice, abreast, height_of, text_row
from paravent.rules.core.systems.blocks import Figure, Ladder, Number, Pips, Row, RowList, Tick

GAP, COLUMN_GAP = 6.0, 11.0
WORD_WIDTH, NUMBER_WIDTH, TICK = 36.0, 19.0, 6.4
NARROW, LEAST_NAME, LEAST_PILL = 220.0, 52.0, 26.0
DENSE_INSET, TALLEST_CELL = 0.9, 60.0
DENSE = BODY._replace(size=7.5)


class Shape(NamedTuple):
    """The widths that the rows of a list share."""

    tick: float
    score: float
    small: float
    """The part of `score` that is small print: a degree's name, a half and a fifth."""
    figure: float
    dense: bool


def row_list(block: RowList, voice: Voice) -> Section:
    rows = block.ordered(voice.language)
    if voice.blank:
        # A list in columns, or one without spare lines, is the same for everybody: its names are worth printing.
        fixed = block.columns > 1 or not block.spare_rows
        rows = tuple(_emptied(row) for row in rows if fixed and not isinstance(row.name, str))
    empty, columns = _empty_row(block), max(block.columns, 1)
    shape, count = _shape([*block.rows, empty], voice, dense=columns > 1), ceil(len(rows) / columns)
    padded = [*rows, *[empty] * (count * columns - len(rows) if block.spare_rows else 0)]
    lines = [partial(_line, padded[index::count], columns, shape, voice) for index in range(count)]
    spare = partial(_line, [empty] * columns, columns, shape, voice)
    wished = ceil(block.spare_rows / columns) or int(voice.blank and not rows)
    return Section(block.title, lines, spare=spare, spare_rows=wished)


def _emptied(row: Row) -> Row:
    score = row.pips._replace(word="") if isinstance(row.pips, Pips) else row.pips
    tick = row.tick and row.tick._replace(value=False)
    return row._replace(pips=score and score._replace(value=0), tick=tick, warning=None)


def _empty_row(block: RowList) -> Row:
    scores = [row.pips for row in block.rows if isinstance(row.pips, Ladder | Number)]
    score = Pips("", 0, block.spare_pips) if block.spare_pips else scores[-1]._replace(value=0) if scores else None
    figure = Figure("", "") if block.spare_pips or any(row.figure for row in block.rows) else None
    return Row("", pips=score, figure=figure, tick=Tick("", False) if any(row.tick for row in block.rows) else None)


def _shape(rows: Sequence[Row], voice: Voice, *, dense: bool) -> Shape:
    scores, smalls = [0.0], [0.0]
    for score in (row.pips for row in rows):
        if isinstance(score, Pips):
            scores.append(min(score.total, MOST_PIPS) * PIP_PITCH)
            smalls.append(WORD_WIDTH if voice.say(score.word) else 0)
        elif isinstance(score, Ladder):
            scores.append(len(steps_of(score)) * DIE_PITCH)
        elif score:
            scores.append(NUMBER_WIDTH)
            smalls.append(min(width_of(voice.say(score.detail), CAPTION) + 3, 48) if score.detail else 0)
    figures = [width_of(voice.say(row.figure.text), POOL) + 10 for row in rows if row.figure]
    tick = TICK + 3.6 if any(row.tick for row in rows) else 0
    return Shape(tick, max(scores) + max(smalls), max(smalls), max(figures, default=0), dense)


def _line(rows: Sequence[Row], columns: int, shape: Shape, voice: Voice, width: float) -> list[Strip]:
    pitch = (width + COLUMN_GAP) / columns
    cells = [_row(row, shape, voice, pitch - COLUMN_GAP) for row in rows]
    if columns == 1 or max(map(height_of, cells)) > TALLEST_CELL:
        return [strip for row in rows for strip in _row(row, shape, voice, width)]
    return [abreast(cells, pitch)]


def _row(row: Row, shape: Shape, voice: Voice, width: float) -> list[Strip]:
    narrow = width < NARROW or shape.dense
    voice = voice if row.name else voice._replace(blank=True)  # A line to fill in.
    pill = shape.figure and min(max(shape.figure, LEAST_PILL if narrow else PILL_WIDTH), width * 0.36)
    right = width - (pill + GAP if pill else 0)
    end = right - (shape.score + (3 if shape.dense else GAP) if shape.score else 0)
    below = bool(shape.score) and end - shape.tick < LEAST_NAME
    if below or not row.pips:
        end = right if row.figure or row.pips or not narrow else width

    def beside(pen: Pen, x: float, middle: float) -> None:
        if row.tick:
            pen.box(x, middle - TICK / 2, TICK, crossed=row.tick.value)
        if row.pips and not below:
            _score(pen, x + right, middle, row.pips, shape, voice)
        if row.figure:
            height = 9.6 if shape.dense else PILL_HEIGHT
            pen.frame(x + width - pill, middle - height / 2, pill, height, height / 2)
            style = POOL._replace(size=7) if shape.dense else POOL
            pen.text(x + width - pill / 2, middle, voice.value(row.figure.text), style, "centre", pill - 7)

    name, detail, left = voice.say(row.name), voice.say(row.detail), shape.tick
    laddered = isinstance(row.pips, Ladder)
    style, inset = (DENSE, None if laddered else DENSE_INSET) if shape.dense else (STRONG, None)
    split, small = left + width_of(name, style) + 4, CAPTION
    if narrow or end < width * 0.55:
        fits = split + width_of(detail, small) <= end
    else:  # In its narrow column, a very long name would be a tower.
        split, small = width * 0.31, DETAIL
        fits = width_of(name, style) <= 2 * split
    if detail and fits:
        cells = [Cell(name, style, left, split - left - (GAP if small is DETAIL else 0))]
        strips = text_row([*cells, Cell(detail, small, split, end - split)], beside, inset)
    else:
        strips = text_row([Cell(name, style, left, end - left)], beside, inset)
        strips += _footnote(detail, left, width, raised=not (shape.dense or laddered)) if detail else []
    if below and (score := row.pips):
        strips.append(Strip(ROW_HEIGHT, lambda pen, x, y: _score(pen, x + width, y + 7, score, shape, voice)))
    if row.warning:
        indent = width * 0.31 if small is DETAIL else left
        strips += _footnote(f"⚠ {voice.say(row.warning)}", indent, width, raised=not (shape.dense or laddered))
    return strips


def _score(pen: Pen, right: float, middle: float, score: Pips | Ladder | Number, shape: Shape, voice: Voice) -> None:
    main = shape.score - shape.small
    if isinstance(score, Ladder):
        draw_ladder(pen, right - main, middle, score)
    elif isinstance(score, Number):
        edge = right - shape.small
        pen.text(edge, middle, voice.value(score.written), POOL, "right", NUMBER_WIDTH)
        pen.text(right, middle + 0.5, voice.value(score.detail), CAPTION, "right", shape.small - 3)
        if voice.blank:
            pen.frame(edge - NUMBER_WIDTH, middle - 4.6, NUMBER_WIDTH, 9.2, 2)
            if shape.small:
                pen.rule(edge + 4, middle + 4.4, shape.small - 4, OUTLINE)
    else:
        pen.text(right - main - 2, middle + 0.4, voice.say(score.word), CAPTION, "right", WORD_WIDTH)
        if score.total <= MOST_PIPS and 0 <= score.value <= score.total:
            pen.pips(right, middle, score.value, score.total)
        else:
            pen.text(right, middle, voice.value(score.value), POOL, "right", main)


def _footnote(text: str, left: float, width: float, *, raised: bool) -> list[Strip]:
    """`raised` tucks it under the line above, in the margin that it leaves."""
    style = SMALL._replace(colour=DETAIL.colour)
    lines = text_row([Cell(text, style, left, width - left)], inset=0)
    return [Strip(line.height, partial(_raised, line)) for line in lines] if raised else lines


def _raised(strip: Strip, pen: Pen, x: float, y: float) -> None:
    strip.draw(pen, x, y - 2)
