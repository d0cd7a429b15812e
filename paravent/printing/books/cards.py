"""Foe cards, edge to edge so that one cut serves two, with marks to cut along."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import NamedTuple

from paravent.printing.blocks.gauges import mark_caption
from paravent.printing.blocks.stat_block import ASIDE, VALUE, run_in, stat_block
from paravent.printing.blocks.tracker import gauge
from paravent.printing.drawing.pen import Pen
from paravent.printing.drawing.style import ACCENT, DETAIL, HAIRLINE, INK, MARGIN, NAME
from paravent.printing.drawing.typeset import able, abridged, width_of
from paravent.printing.layout.book import SCALES, Book
from paravent.printing.layout.sections import Cell, Strip, Voice, height_of, stacked, text_row
from paravent.rules.core.public.view import Handout
from paravent.rules.core.systems.blocks import Meter, Track, TrackList
from paravent.rules.core.words.text import Text

COLUMNS, ROW_COUNTS = 2, (4, 3, 2)
MARK, PADDING, NAME_HEIGHT = 9.0, 10.0, 19.0
TRACK_HEIGHT, NARROWEST_LABEL, WIDEST_LABEL = 18.0, 44.0, 62.0


class Face(NamedTuple):
    name: str
    accent: str
    strips: list[Strip]
    continued: bool = False
    scale: float = 1
    smaller: Callable[[], "Face"] | None = None
    """The same in smaller type, for a foe that has one card."""

    @property
    def height(self) -> float:
        return NAME_HEIGHT + height_of(self.strips) * self.scale + 2 * PADDING

    def within(self, height: float) -> "Face":
        """Smaller, if it is just too tall: one foe should not leave the others' cards half empty."""
        return self.smaller() if self.smaller and height < self.height < height / SCALES[-1] ** 2 else self


class CardBook(Book[Handout]):
    """A page has as many rows as its fullest card allows. A foe too long for the largest card goes on to the next."""

    title = Text("Foe cards")
    _waiting: tuple[Face, ...] = ()

    def add(self, handout: Handout) -> Iterator[None]:
        name = self._voice.say(handout.name)
        faces = [Face(name, handout.accent, [])]
        for strip in self._strips(handout, 1):
            if faces[-1].strips and faces[-1].height + strip.height > self._card_height(ROW_COUNTS[-1]):
                faces.append(Face(name, handout.accent, [], continued=True))
            faces[-1].strips.append(strip)
        if len(faces) == 1:
            smaller = cache(lambda: Face(name, handout.accent, self._strips(handout, SCALES[-1]), scale=SCALES[-1]))
            faces = [faces[0]._replace(smaller=smaller)]
        self._waiting += tuple(faces)
        yield
        while len(self._waiting) >= COLUMNS * ROW_COUNTS[0]:
            self._page()
            yield

    def finish(self) -> bytes:
        while self._waiting:
            self._page()
        return super().finish()

    def _strips(self, handout: Handout, scale: float) -> list[Strip]:
        voice, room = self._voice, (self._width - 2 * MARK) / COLUMNS - 2 * PADDING
        name, width = voice.say(handout.name), room / scale
        too_long = width_of(name, able(name, NAME._replace(size=12))) > room
        captions = (name if too_long else "", voice.say(handout.concept))
        strips = [strip for text in captions if text for strip in text_row([Cell(text, DETAIL, 0, width)], inset=0)]
        return [*strips, *stat_block(handout, voice, width), Strip(3), *track_lines(handout, voice, width)]

    def _card_height(self, rows: int) -> float:
        return (self._height - 2 * MARK) / rows

    def _page(self) -> None:
        def fits(rows: int) -> bool:
            height, faces = self._card_height(rows), self._waiting[: COLUMNS * rows]
            is_worth_it = len(self._waiting) > COLUMNS * (rows - 1)  # Taller cards would not hold them all.
            return all((face.within(height) if is_worth_it else face).height <= height for face in faces)

        rows = next(filter(fits, ROW_COUNTS), ROW_COUNTS[-1])
        faces, self._waiting = self._waiting[: COLUMNS * rows], self._waiting[COLUMNS * rows :]
        width, height, edge = (self._width - 2 * MARK) / COLUMNS, self._card_height(rows), MARGIN + MARK
        for index, face in enumerate(faces):
            row, column = divmod(index, COLUMNS)
            if not face.continued:
                self._bookmark(face.name)
            x, y = edge + column * width + PADDING, edge + row * height + PADDING
            _draw(face.within(height), self._pen(face.accent), x, y, width - 2 * PADDING, self._voice)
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
    longest = max((width_of(voice.say(track.label), VALUE) for track in tracks), default=0)
    # Boxes to tick keep their room; a well to write in can give up some.
    most = NARROWEST_LABEL if any(isinstance(track, Track) for track in tracks) else min(WIDEST_LABEL, pitch / 2)
    label_width = max(NARROWEST_LABEL, min(longest + 3, most))
    style = VALUE._replace(size=VALUE.size * min(max((label_width - 3) / (longest or 1), 0.8), 1))

    def draw(pair: list[Track | Meter], pen: Pen, x: float, y: float) -> None:
        for index, track in enumerate(pair):
            left = x + index * pitch
            pen.text(left, y + TRACK_HEIGHT / 2, voice.say(track.label), style, within=label_width - 3)
            gauge(pen, left + label_width, y + TRACK_HEIGHT / 2, pitch - PADDING - label_width, track, voice)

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
    with pen.scaled(x, y + NAME_HEIGHT, face.scale):
        stacked(face.strips).draw(pen, 0, 0)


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
