"""The blocks that hold figures: score grids and figure grids."""

from collections.abc import Sequence
from functools import partial

from paravent.printing.drawing.pen import PIP_PITCH, Pen
from paravent.printing.drawing.style import BODY, DETAIL, INK, NUMBER, OUTLINE, POOL
from paravent.printing.drawing.typeset import width_of
from paravent.printing.layout.sections import Cell, Section, Strip, Voice, text_row
from paravent.rules.core.systems.blocks import Figure, FigureGrid, Number, Pips, ScoreGrid

SCORE_HEIGHT, SCORE_GAP = 37.0, 4.0
PILL_WIDTH, PILL_HEIGHT = 54.0, 11.6
MOST_PIPS = 10
FIGURE_GAP = 16.0


def score_grid(block: ScoreGrid, voice: Voice) -> Section:
    columns, count = block.columns, len(block.scores)
    starts = list(range(0, count, columns))
    if count % columns and len(starts) > 1:
        starts.pop()  # A short last row is drawn with the one above, whose last cards stretch down over the hole.
    bands = [block.scores[start:end] for start, end in zip(starts, [*starts[1:], count], strict=False)]
    items = [partial(_score_band, band, columns, SCORE_GAP if index else 0, voice) for index, band in enumerate(bands)]
    return Section(block.title, items, framed=False)


def _score_band(scores: Sequence[Pips | Number], columns: int, above: float, voice: Voice, width: float) -> list[Strip]:
    pitch = (width + SCORE_GAP) / columns
    height = SCORE_HEIGHT if len(scores) <= columns else 2 * SCORE_HEIGHT + SCORE_GAP

    def draw(pen: Pen, x: float, y: float) -> None:
        for index, score in enumerate(scores):
            row, column = divmod(index, columns)
            alone = row == 0 and index + columns >= len(scores)
            top = y + above + row * (SCORE_HEIGHT + SCORE_GAP)
            card = (x + column * pitch, top, pitch - SCORE_GAP, height if alone else SCORE_HEIGHT)
            if isinstance(score, Number):
                _typed_score(pen, *card, score, voice)
            else:
                _score(pen, *card, score, voice)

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


def _typed_score(pen: Pen, x: float, y: float, width: float, height: float, score: Number, voice: Voice) -> None:
    pen.frame(x, y, width, height)
    room, number, detail = width - 10, voice.value(score.written), voice.say(score.detail)
    open_detail = voice.blank and any(map(str.isdigit, detail))  # Initials are the same for all; a half is not.
    detail = "" if open_detail else detail
    label = DETAIL._replace(colour=INK)
    if height > SCORE_HEIGHT:
        centre = x + width / 2
        pen.text(centre, y + 9, voice.say(score.label), label, "centre", room)
        pen.text(centre, y + height / 2, number, NUMBER._replace(size=24), "centre", room)
        pen.text(centre, y + height - 10, detail, DETAIL, "centre", room)
    else:
        taken = min(width_of(detail, DETAIL), room * 0.55)
        pen.text(x + 5, y + 9, voice.say(score.label), label, within=room)
        pen.text(x + 5, y + 24.5, number, NUMBER, within=room - taken - 2)
        pen.text(x + width - 5, y + 27.6, detail, DETAIL, "right", taken)
    if open_detail:
        pen.rule(x + width / 2, y + height - 6, width / 2 - 5, OUTLINE)


def figure_grid(block: FigureGrid, voice: Voice) -> Section:
    figures = block.ordered(voice.language)
    rows = (figures[start : start + block.columns] for start in range(0, len(figures), block.columns))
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
