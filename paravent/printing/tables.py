"""The blocks that hold figures: score grids, row lists and figure grids."""

from collections.abc import Sequence
from functools import partial

from paravent.printing.pen import PIP_PITCH, Pen
from paravent.printing.sections import Cell, Section, Strip, Voice, text_row
from paravent.printing.style import BODY, CAPTION, DETAIL, INK, NUMBER, POOL, SMALL, STRONG
from paravent.printing.typeset import width_of
from paravent.rules.core.blocks import Figure, FigureGrid, Pips, Row, RowList, ScoreGrid

SCORE_HEIGHT, SCORE_GAP = 37.0, 4.0
PILL_WIDTH, PILL_HEIGHT = 54.0, 11.6
WORD_WIDTH = 36.0
MOST_PIPS = 10
GAP, FIGURE_GAP = 6.0, 16.0


def score_grid(block: ScoreGrid, voice: Voice) -> Section:
    columns, count = block.columns, len(block.scores)
    starts = list(range(0, count, columns))
    if count % columns and len(starts) > 1:
        starts.pop()  # A short last row is drawn with the one above, whose last cards stretch down over the hole.
    bands = [block.scores[start:end] for start, end in zip(starts, [*starts[1:], count], strict=False)]
    items = [partial(_score_band, band, columns, SCORE_GAP if index else 0, voice) for index, band in enumerate(bands)]
    return Section(block.title, items, framed=False)


def _score_band(scores: Sequence[Pips], columns: int, above: float, voice: Voice, width: float) -> list[Strip]:
    pitch = (width + SCORE_GAP) / columns
    height = SCORE_HEIGHT if len(scores) <= columns else 2 * SCORE_HEIGHT + SCORE_GAP

    def draw(pen: Pen, x: float, y: float) -> None:
        for index, score in enumerate(scores):
            row, column = divmod(index, columns)
            alone = row == 0 and index + columns >= len(scores)
            top = y + above + row * (SCORE_HEIGHT + SCORE_GAP)
            _score(pen, x + column * pitch, top, pitch - SCORE_GAP, height if alone else SCORE_HEIGHT, score, voice)

    return [Strip(above + height, draw)]


def _score(pen: Pen, x: float, y: float, width: float, height: float, score: Pips, voice: Voice) -> None:
    pen.frame(x, y, width, height)
    room, number = width - 10, voice.value(score.value)
    dotted = score.total <= MOST_PIPS and (voice.blank or 0 <= score.value <= score.total)
    value, dots = 0 if voice.blank else score.value, score.total * PIP_PITCH
    label = DETAIL._replace(colour=INK)
    if height > SCORE_HEIGHT:
        centre = x + width / 2
        pen.text(centre, y + 9, voice.say(score.label), label, "centre", room)
        pen.text(centre, y + height / 2, number, NUMBER._replace(size=24), "centre", room)
        if dotted and dots <= room:
            pen.pips(centre + dots / 2 - 0.8, y + height - 12.5, value, score.total)
        return
    pen.text(x + 5, y + 9, voice.say(score.label), label, within=room)
    pen.text(x + 5, y + 24.5, number, NUMBER, within=room)
    if dotted and dots + width_of(number, NUMBER) <= room:
        pen.pips(x + width - 4.5, y + 24.5, value, score.total)


def row_list(block: RowList, voice: Voice) -> Section:
    pips = max([block.spare_pips, *(row.pips.total for row in block.rows if row.pips)])
    rows = [] if voice.blank else [partial(_row, row, pips, voice) for row in block.rows]
    empty = Row("", pips=Pips("", 0, block.spare_pips) if block.spare_pips else None, figure=Figure("", ""))
    return Section(block.title, rows, spare=partial(_row, empty, pips, voice), spare_rows=block.spare_rows)


def _row(row: Row, most_pips: int, voice: Voice, width: float) -> list[Strip]:
    pill = width - PILL_WIDTH
    dots = min(most_pips, MOST_PIPS) * PIP_PITCH
    end = pill - GAP - (dots + WORD_WIDTH + GAP if most_pips else 0)
    split = width * 0.31
    name, detail = voice.say(row.name), voice.say(row.detail)

    def beside(pen: Pen, x: float, middle: float) -> None:
        if row.pips:
            right = x + pill - GAP
            pen.text(right - dots - 2, middle + 0.4, voice.say(row.pips.word), CAPTION, "right", WORD_WIDTH)
            if row.pips.total <= MOST_PIPS and 0 <= row.pips.value <= row.pips.total:
                pen.pips(right, middle, row.pips.value, row.pips.total)
            else:
                pen.text(right, middle, voice.say(row.pips.value), POOL, "right", dots)
        if row.figure:
            pen.frame(x + pill, middle - PILL_HEIGHT / 2, PILL_WIDTH, PILL_HEIGHT, PILL_HEIGHT / 2)
            pen.text(x + pill + PILL_WIDTH / 2, middle, voice.say(row.figure.text), POOL, "centre", PILL_WIDTH - 7)

    if detail and width_of(name, STRONG) > 2 * split:  # In its narrow column, such a name would be a tower.
        strips = text_row([Cell(name, STRONG, 0, end)], beside) + _footnote(detail, 0, width)
    else:
        cells = [Cell(name, STRONG, 0, split - GAP if detail else end), Cell(detail, DETAIL, split, end - split)]
        strips = text_row(cells, beside)
    if row.warning:
        strips += _footnote(f"⚠ {voice.say(row.warning)}", split, width)
    return strips


def _footnote(text: str, left: float, width: float) -> list[Strip]:
    """Tucked under the line above, in the margin that it leaves."""
    style = SMALL._replace(colour=DETAIL.colour)
    lines = text_row([Cell(text, style, left, width - left)], inset=0)
    return [Strip(line.height, partial(_raised, line)) for line in lines]


def _raised(strip: Strip, pen: Pen, x: float, y: float) -> None:
    strip.draw(pen, x, y - 2)


def figure_grid(block: FigureGrid, voice: Voice) -> Section:
    rows = (block.figures[start : start + block.columns] for start in range(0, len(block.figures), block.columns))
    return Section(block.title, [partial(_figure_row, row, block.columns, voice) for row in rows])


def _figure_row(figures: Sequence[Figure], columns: int, voice: Voice, width: float) -> list[Strip]:
    pitch = (width + FIGURE_GAP) / columns
    cell = pitch - FIGURE_GAP
    texts = [voice.value(figure.text) for figure in figures]
    taken = [min(width_of(text, POOL), cell / 2) if text else min(cell / 4, PILL_WIDTH) for text in texts]

    def beside(pen: Pen, x: float, middle: float) -> None:
        for index, text in enumerate(texts):
            right = x + index * pitch + cell
            pen.text(right, middle + 0.2, text, POOL, "right", cell / 2)
            if voice.blank:
                pen.frame(right - taken[index], middle - PILL_HEIGHT / 2, taken[index], PILL_HEIGHT, PILL_HEIGHT / 2)

    labels = [
        Cell(voice.say(figure.label), BODY, index * pitch, cell - taken[index] - 3)
        for index, figure in enumerate(figures)
    ]
    return text_row(labels, beside)
