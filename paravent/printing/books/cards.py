"""Foe cards, edge to edge so that one cut serves two, with marks to cut along."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from paravent.printing.blocks.gauges import mark_caption
from paravent.printing.blocks.stat_block import ASIDE, VALUE, run_in, stat_block
from paravent.printing.blocks.tracker import gauge
from paravent.printing.drawing.pen import Pen
from paravent.printing.drawing.style import ACCENT, DETAIL, HAIRLINE, INK, MARGIN, NAME
from paravent.printing.drawing.typeset import able, abridged, width_of
from paravent.printing.layout.book import Book
from paravent.printing.layout.sections import Cell, Strip, Voice, height_of, stacked, text_row
from paravent.rules.core.public.view import Handout
from paravent.rules.core.systems.blocks import Meter, Track, TrackList
from paravent.rules.core.words.text import Text

COLUMNS, ROW_COUNTS = 2, (4, 3, 2)
MARK, PADDING, NAME_HEIGHT = 9.0, 10.0, 19.0
TRACK_HEIGHT, LABEL_WIDTH = 18.0, 44.0


class Face(NamedTuple):
    name: str
    accent: str
    strips: list[Strip]
    continued: bool = False

    @property
    def height(self) -> float:
        return NAME_HEIGHT + height_of(self.strips) + 2 * PADDING


class CardBook(Book[Handout]):
    """A page has as many rows as its fullest card allows. A foe too long for the largest card goes on to the next."""

    title = Text("Foe cards")
    _waiting: tuple[Face, ...] = ()

    def add(self, handout: Handout) -> Iterator[None]:
        voice, width = self._voice, (self._width - 2 * MARK) / COLUMNS - 2 * PADDING
        name = voice.say(handout.name)
        too_long = width_of(name, able(name, NAME._replace(size=12))) > width
        captions = (name if too_long else "", voice.say(handout.concept))
        strips = [strip for text in captions if text for strip in text_row([Cell(text, DETAIL, 0, width)], inset=0)]
        strips += [*stat_block(handout, voice, width), Strip(3), *track_lines(handout, voice, width)]
        faces = [Face(name, handout.accent, [])]
        for strip in strips:
            if faces[-1].strips and faces[-1].height + strip.height > self._card_height(ROW_COUNTS[-1]):
                faces.append(Face(name, handout.accent, [], continued=True))
            faces[-1].strips.append(strip)
        self._waiting += tuple(faces)
        yield
        while len(self._waiting) >= COLUMNS * ROW_COUNTS[0]:
            self._page()
            yield

    def finish(self) -> bytes:
        while self._waiting:
            self._page()
        return super().finish()

    def _card_height(self, rows: int) -> float:
        return (self._height - 2 * MARK) / rows

    def _page(self) -> None:
        def fits(rows: int) -> bool:
            return all(face.height <= self._card_height(rows) for face in self._waiting[: COLUMNS * rows])

        rows = next(filter(fits, ROW_COUNTS), ROW_COUNTS[-1])
        faces, self._waiting = self._waiting[: COLUMNS * rows], self._waiting[COLUMNS * rows :]
        width, height, edge = (self._width - 2 * MARK) / COLUMNS, self._card_height(rows), MARGIN + MARK
        for index, face in enumerate(faces):
            row, column = divmod(index, COLUMNS)
            if not face.continued:
                self._bookmark(face.name)
            x, y = edge + column * width + PADDING, edge + row * height + PADDING
            _draw(face, self._pen(face.accent), x, y, width - 2 * PADDING, self._voice)
        pen, used = self._pen(INK), -(-len(faces) // COLUMNS)
        _cut_marks(
            pen,
            [edge + each * width for each in range(COLUMNS + 1)],
            [edge + each * height for each in range(used + 1)],
        )
        self._end_page(pen, self.title)


def track_lines(handout: Handout, voice: Voice, width: float) -> Iterator[Strip]:
    """Two abreast, then the thresholds of those that have no boxes to write them in."""
    tracks = [
        # A lone reserve's label, such as "Spent", means little away from its heading.
        track._replace(label=block.title) if len(block.tracks) == 1 and isinstance(track, Track) else track
        for block in (*handout.sheet.main, *handout.sheet.side)
        if isinstance(block, TrackList)
        for track in block.tracks
    ]
    pitch = (width + PADDING) / min(2, len(tracks) or 1)

    def draw(pair: list[Track | Meter], pen: Pen, x: float, y: float) -> None:
        for index, track in enumerate(pair):
            left = x + index * pitch
            pen.text(left, y + TRACK_HEIGHT / 2, voice.say(track.label), VALUE, within=LABEL_WIDTH - 3)
            gauge(pen, left + LABEL_WIDTH, y + TRACK_HEIGHT / 2, pitch - PADDING - LABEL_WIDTH, track, voice)

    for start in range(0, len(tracks), 2):
        yield Strip(TRACK_HEIGHT, partial(draw, tracks[start : start + 2]))
    for meter in tracks:
        if isinstance(meter, Meter):
            marks = ([(mark_caption(meter, at, voice.say(words), voice), ASIDE)] for at, words in meter.marks)
            yield from run_in(voice.say(meter.label) if tracks[1:] else "", marks, width)


def _draw(face: Face, pen: Pen, x: float, y: float, width: float, voice: Voice) -> None:
    style = able(face.name, NAME._replace(size=12))
    more = voice.say(Text("{title} (continued)", title="")) if face.continued else ""
    pen.text(x, y + 6, abridged(face.name, style, width - width_of(f"{more}  ", DETAIL) * face.continued), style)
    pen.text(x + width, y + 7.5, more, DETAIL, "right")
    pen.rule(x, y + NAME_HEIGHT - 3, width, ACCENT, 1.1)
    stacked(face.strips).draw(pen, x, y + NAME_HEIGHT)


def _cut_marks(pen: Pen, lefts: list[float], tops: list[float]) -> None:
    """Black outside the cards, for a ruler; faint between them, for scissors."""
    for x in lefts:
        pen.line([(x, tops[0]), (x, tops[-1])], HAIRLINE)
        for y, way in ((tops[0], -1), (tops[-1], 1)):
            pen.line([(x, y + 2 * way), (x, y + MARK * way)], INK)
    for y in tops:
        pen.line([(lefts[0], y), (lefts[-1], y)], HAIRLINE)
        for x, way in ((lefts[0], -1), (lefts[-1], 1)):
            pen.line([(x + 2 * way, y), (x + MARK * way, y)], INK)
