"""The blocks that a pencil ticks: tracks, meters and progress bars."""

import re
from functools import partial
from itertools import cycle
from math import ceil

from paravent.printing.drawing.pen import Pen
from paravent.printing.drawing.style import BODY, CAPTION, DETAIL, MUTED, OUTLINE, POOL, SHADE, STRONG
from paravent.printing.drawing.typeset import width_of
from paravent.printing.layout.sections import Cell, Section, Strip, Voice, height_of, text_row
from paravent.rules.core.systems.blocks import Bar, BarList, Meter, Track, TrackList
from paravent.rules.core.words.text import Text, joined

BOX, BOX_PITCH = 12.5, 15.0
MOST_BOX_ROWS = 5
BLANK_RESERVE = 6
TICKS_PER_ROW, TICKS_PER_GROUP, MOST_TICKS = 20, 5, 60
WIDEST_TICKS = 170.0
WELL_WIDTH, WELL_HEIGHT, TOTAL_WIDTH = 52.0, 17.0, 25.0


def track_list(block: TrackList, voice: Voice) -> Section:
    items = [
        partial(_meter, track, voice) if isinstance(track, Meter) else partial(_track, track, voice)
        for track in block.tracks
    ]
    return Section(block.title, items)


def _meter(meter: Meter, voice: Voice, width: float) -> list[Strip]:
    """The figure stands in grey at one end of its box, to be struck out and followed by the next."""
    left = width - WELL_WIDTH - TOTAL_WIDTH
    word = "" if meter.value == meter.total and not meter.alarming else voice.value(meter.word)
    label = text_row([Cell(voice.say(meter.label), STRONG, 0, left - 4)], inset=0)
    label += text_row([Cell(word, CAPTION, 0, left - 4)], inset=0) if word else []
    height = max(WELL_HEIGHT, height_of(label))

    def draw(pen: Pen, x: float, y: float) -> None:
        top, middle = y + 3.5 + (height - height_of(label)) / 2, y + 3.5 + height / 2
        for line in label:
            line.draw(pen, x, top)
            top += line.height
        well = WELL_WIDTH + (TOTAL_WIDTH if meter.text else 0)
        pen.frame(x + left, middle - WELL_HEIGHT / 2, well, WELL_HEIGHT, 3)
        figure = voice.value(meter.text or meter.value)
        pen.text(x + left + 4, middle, figure, BODY._replace(colour=MUTED), within=well - 8)
        if not meter.text:
            total = f"/ {voice.value(meter.total)}".strip()
            pen.text(x + left + WELL_WIDTH + 3, middle, total, POOL, within=TOTAL_WIDTH - 3)

    marks = [mark_caption(meter, at, voice.say(words), voice) for at, words in meter.marks]
    captions = text_row([Cell("  ·  ".join(marks), CAPTION, 0, width)], inset=0) if marks else []
    return [Strip(height + (4.5 if marks else 7), draw), *captions, Strip(1.5 if marks else 0)]


def mark_caption(meter: Meter, at: int, caption: str, voice: Voice) -> str:
    """Thresholds follow the character, so a blank sheet leaves them open: all but nought, and percentages."""
    number = "___" if voice.blank and at and not meter.text else voice.say(at)
    caption, named = re.subn(rf"[−-]?(?<!\d){abs(at)}(?!\d)", number, caption)
    return caption if named else f"{number}\u00a0{caption}".strip()


def _track(track: Track, voice: Voice, width: float) -> list[Strip]:
    if voice.blank:  # The size of a reserve is itself a value of the character.
        track = track._replace(filled=0, total=track.total if track.harmful else max(track.total, BLANK_RESERVE))
    per_row = int(width * 0.58 // BOX_PITCH)
    left = width - per_row * BOX_PITCH + BOX_PITCH - BOX
    # "Unhurt" would be wrong from the first pencil mark, so the word is printed only with printed ticks.
    word = voice.say(track.word) if track.filled or not track.total else ""
    marks = {box: voice.say(caption) for box, caption in track.marks}
    boxed = 0 < track.total <= per_row * MOST_BOX_ROWS
    pitch = BOX_PITCH + (8 if marks else 0)
    rows = ceil(track.total / per_row) if boxed else 1
    label = text_row([Cell(voice.say(track.label), STRONG, 0, left - 4)], inset=0)
    label += text_row([Cell(word, CAPTION, 0, left - 4)], inset=0) if word else []

    def draw(pen: Pen, x: float, y: float) -> None:
        top = y + 6
        for line in label:
            line.draw(pen, x, top)
            top += line.height
        if not boxed:
            total = f"/ {voice.say(track.total)}"
            end = x + width - width_of(total, POOL) - 3
            pen.text(x + width, y + 11.2, total, POOL, "right")
            pen.text(x + left, y + 11.2, voice.say(track.filled) if track.filled else "", POOL)
            pen.rule(x + left, y + 16, end - x - left, OUTLINE)
            return
        for index in range(track.total):
            row, column = divmod(index, per_row)
            box_left, box_top = x + left + column * BOX_PITCH, y + 5 + row * pitch
            pen.box(box_left, box_top, BOX, crossed=index < track.filled)
            pen.text(box_left + BOX / 2, box_top + BOX + 5, marks.get(index + 1, ""), CAPTION, "centre", BOX_PITCH - 1)

    return [Strip(max(7.5 + rows * pitch - bool(marks), 9 + height_of(label)), draw)]


def bar_list(block: BarList, voice: Voice) -> Section:
    bars = () if voice.blank else block.bars
    free = block.free_slots + len(block.bars) - len(bars)
    return Section(block.title, [*(partial(_bar, bar, voice) for bar in bars), *[_free_slot] * free])


def tick_worth(total: int) -> int:
    """The least round number that keeps a bar within three rows of boxes."""
    worth, factors = 1, cycle((2, 2.5, 2))
    while worth * MOST_TICKS < total:
        worth = round(worth * next(factors))
    return worth


def _bar(bar: Bar, voice: Voice, width: float) -> list[Strip]:
    score, worth = f"{voice.say(bar.value)} / {voice.say(bar.total)}", tick_worth(bar.total)
    taken = min(width_of(score, POOL), width / 2)

    def beside(pen: Pen, x: float, middle: float) -> None:
        pen.text(x + width, middle + 0.2, score, POOL, "right", taken)

    strips = [Strip(3), *text_row([Cell(voice.say(bar.label), STRONG, 0, width - taken - 5)], beside, 0)]
    if detail := voice.say(joined([bar.detail, Text("1 box = {count}", count=worth) if worth > 1 else ""])):
        strips += text_row([Cell(detail, DETAIL._replace(size=CAPTION.size), 0, width)], inset=0)
    boxes = ceil(bar.total / worth)
    return [*strips, _ticks(boxes if bar.value >= bar.total else bar.value // worth, boxes, width)]


def _free_slot(width: float) -> list[Strip]:
    def draw(pen: Pen, x: float, y: float) -> None:
        pen.rule(x, y + 15, width - 48, OUTLINE)
        pen.rule(x + width - 42, y + 15, 17, OUTLINE)
        pen.text(x + width - 21, y + 11.5, "/", DETAIL, "centre")
        pen.rule(x + width - 17, y + 15, 17, OUTLINE)

    return [Strip(18.5, draw), _ticks(0, 2 * TICKS_PER_ROW, width)]


def _ticks(filled: int, total: int, width: float) -> Strip:
    between = 3.0
    side = (min(width, WIDEST_TICKS) - between * (TICKS_PER_ROW // TICKS_PER_GROUP - 1)) / TICKS_PER_ROW

    def draw(pen: Pen, x: float, y: float) -> None:
        for index in range(total):
            row, column = divmod(index, TICKS_PER_ROW)
            left = x + column * side + column // TICKS_PER_GROUP * between
            pen.box(left, y + 1 + row * (side + 2), side, fill=SHADE if index < filled else None)

    return Strip(ceil(total / TICKS_PER_ROW) * (side + 2) + 4, draw)
