"""Scores, tracks and free text, with a field wherever the sheet lets a value be set."""

import re
from functools import partial
from math import ceil
from typing import cast

from paravent.printing.blocks.gauges import BOX, BOX_PITCH, track_list
from paravent.printing.blocks.tables import SCORE_GAP, SCORE_HEIGHT
from paravent.printing.drawing.pen import Pen
from paravent.printing.drawing.style import BODY, CAPTION, DETAIL, INK, NUMBER, POOL, STRONG
from paravent.printing.drawing.typeset import printable, wrap
from paravent.printing.fillable.widgets import INSET, LEADING, Box, Entry, FormPen
from paravent.printing.layout.prose import NARROW, WIDEST_LABEL, passage_list
from paravent.printing.layout.sections import ROW_HEIGHT, Cell, Item, Section, Strip, Voice, text_row
from paravent.rules.core.paper import sheet_fields
from paravent.rules.core.systems.blocks import UNKNOWN, Meter, Number, PassageList, Pips, ScoreGrid, Track, TrackList
from paravent.rules.core.words.text import Label, Text

TYPED = BODY._replace(size=8)
MOST_BOXES, BLANK_RESERVE = 30, 6
_MOST_LINES = 40


def form(pen: Pen) -> FormPen:
    return cast(FormPen, pen)


def written(score: Pips | Number, voice: Voice) -> str:
    text = score.written if isinstance(score, Number) else str(score.value)
    return "" if text == UNKNOWN else voice.value(text)


def score_grid(block: ScoreGrid, voice: Voice) -> Section:
    """Pips are left out: they could not follow what is typed."""
    columns, scores = block.columns, block.scores
    rows = ceil(len(scores) / columns)

    def item(width: float) -> list[Strip]:
        pitch = (width + SCORE_GAP) / columns

        def draw(pen: Pen, x: float, y: float) -> None:
            for index, score in enumerate(scores):
                row, column = divmod(index, columns)
                tall = row == rows - 2 and index + columns >= len(scores)
                height = 2 * SCORE_HEIGHT + SCORE_GAP if tall else SCORE_HEIGHT
                box = Box(x + column * pitch, y + row * (SCORE_HEIGHT + SCORE_GAP), pitch - SCORE_GAP, height)
                _card(form(pen), box, score, voice)

        return [Strip(rows * (SCORE_HEIGHT + SCORE_GAP) - SCORE_GAP, draw)]

    return Section(block.title, [item], framed=False)


def _card(pen: FormPen, card: Box, score: Pips | Number, voice: Voice) -> None:
    label, room = voice.say(score.label), card.width - 10
    detail = voice.value(score.detail) if isinstance(score, Number) else ""
    pen.frame(card.x, card.y, card.width, card.height)
    pen.text(card.x + 5, card.y + 9, label, DETAIL._replace(colour=INK), within=room)
    box = Box(card.x + 4, card.y + 15, card.width - 8 - (room * 0.45 if detail else 0), card.height - 19)
    pen.text(card.x + card.width - 4, card.y + card.height - 9.4, detail, DETAIL, "right", room * 0.42)
    if score.set:
        style = NUMBER._replace(size=24 if card.height > SCORE_HEIGHT else 15)
        pen.entry(box, Entry(sheet_fields.key_of(score.set), label, written(score, voice), style, centred=True))
    else:
        pen.text(box.x + box.width / 2, box.y + box.height / 2, written(score, voice), NUMBER, "centre", box.width)


def tracks(block: TrackList, voice: Voice) -> Section:
    plain = track_list(block, voice)
    items = [
        partial(_track, each, voice) if each.set else item for each, item in zip(block.tracks, plain.items, strict=True)
    ]
    return plain._replace(items=items)


def _track(track: Track | Meter, voice: Voice, width: float) -> list[Strip]:
    key, label = sheet_fields.key_of(track.set) if track.set else "", voice.say(track.label)
    if isinstance(track, Track) and 0 < track.total <= MOST_BOXES and track.filled <= track.total:
        total = max(track.total, BLANK_RESERVE) if voice.blank and not track.harmful else track.total
        return _boxes(track._replace(total=total), key, voice, width)
    value = track.filled if isinstance(track, Track) else track.value
    unit = "%" if isinstance(track, Meter) and "%" in voice.say(track.text) else f"/ {voice.value(track.total)}"

    def beside(pen: Pen, x: float, middle: float) -> None:
        pen.frame(x + width - 77, middle - 8.5, 52, 17, 3)
        entry = Entry(key, label, voice.value(str(value)), STRONG._replace(size=10), centred=True)
        form(pen).entry(Box(x + width - 75.5, middle - 7, 49, 14), entry)
        pen.text(x + width - 22, middle, unit.strip(), POOL, within=22)

    marks = ((voice.say(at), voice.say(words)) for at, words in track.marks if unit == "%" or not voice.blank)
    caption = "  ·  ".join(words if at.lstrip("−") in words else f"{at}\u00a0{words}" for at, words in marks)
    captions = [*text_row([Cell(caption, CAPTION, 0, width)], inset=0), Strip(1.5)] if caption else []
    return [*text_row([Cell(label, STRONG, 0, width - 81)], beside, 6.5), *captions]


def _boxes(track: Track, key: str, voice: Voice, width: float) -> list[Strip]:
    per_row, marks, label = int(width * 0.58 // BOX_PITCH), dict(track.marks), voice.say(track.label)
    left, pitch = width - per_row * BOX_PITCH + BOX_PITCH - BOX, BOX_PITCH + 8 * bool(marks)

    def draw(pen: Pen, x: float, y: float) -> None:
        pen.text(x, y + 11.2, label, STRONG, within=left - 4)
        for index in range(track.total):
            row, column = divmod(index, per_row)
            box_left, top, on = x + left + column * BOX_PITCH, y + 5 + row * pitch, index < track.filled
            name = f"{key}{sheet_fields.BOX}{index + 1}"
            form(pen).tick(box_left, top, BOX, name, f"{label} {index + 1}", on and not voice.blank)
            caption = voice.say(marks.get(index + 1, ""))
            pen.text(box_left + BOX / 2, top + BOX + 5, caption, CAPTION, "centre", BOX_PITCH - 1)

    return [Strip(7.5 + ceil(track.total / per_row) * pitch - bool(marks), draw)]


def _parts(text: str) -> list[str]:
    """A field cannot run over two pages, so a long text takes several. Joined, they are the text again."""
    parts = []
    for long in re.findall(r".{1,1200}(?:\s+|\Z)|.{1,1200}", text, re.DOTALL):
        lines = long.splitlines(keepends=True)
        parts += ["".join(lines[start : start + _MOST_LINES]) for start in range(0, len(lines), _MOST_LINES)]
    return parts or [""]


def _paragraphs(key: str, label: str, text: str, least: int, *, captioned: bool) -> list[Item]:
    def item(number: int, part: str, width: float) -> list[Strip]:
        left = min(width * 0.31, WIDEST_LABEL) if captioned and width >= NARROW else 0
        caption = label if captioned and number == 1 else ""
        above = 9 if caption and not left else 0  # A narrow column has no room for it beside the field.
        count = len(wrap(printable(part), TYPED, width - left - 2 * INSET))
        height = max(least, count + bool(count)) * LEADING + 2

        def draw(pen: Pen, x: float, y: float) -> None:
            pen.text(x, y + (6 if above else 8), caption, DETAIL, within=left - 4 if left else width)
            name = key if number == 1 else f"{key}{sheet_fields.CONTINUED}{number}"
            box = Box(x + left, y + above + 2.5, width - left, height)
            form(pen).entry(box, Entry(name, label, part, TYPED, lines=True))

        return [Strip(above + height + 5, draw)]

    return [partial(item, number, part) for number, part in enumerate(_parts(text), 1)]


def passages(block: PassageList, voice: Voice) -> Section:
    plain, items = passage_list(block, voice), list[Item]()
    for passage, item in zip(block.passages, plain.items, strict=True):
        text: Label = "" if voice.blank else passage.text
        if passage.set and isinstance(text, str):
            items += _paragraphs(sheet_fields.key_of(passage.set), voice.say(passage.label), text, 1, captioned=True)
        else:
            items.append(item)
    return plain._replace(items=items)


def notes(text: str, voice: Voice) -> Section:
    """Its last field takes the room that is left in the column."""
    title = Text("Notes")
    more = Strip(ROW_HEIGHT, lambda pen, x, y: form(pen).stretch(y + ROW_HEIGHT - 2.5))
    items = _paragraphs("notes", voice.say(title), text, 2, captioned=False)
    return Section(title, items, spare=lambda _: [more], spare_rows=3, pliable=True, closing=True)
