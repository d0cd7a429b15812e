"""The board on paper: the system's own columns, as boxes to tick and figures to strike out."""

from collections.abc import Sequence
from functools import partial
from itertools import accumulate

from paravent.printing.blocks.stat_block import entry, run_in
from paravent.printing.drawing.pen import Pen
from paravent.printing.drawing.style import ACCENT, BODY, CAPTION, MUTED, POOL
from paravent.printing.layout.sections import LEADING, Cell, Section, Strip, Voice, height_of, stacked, text_row
from paravent.rules.core.paper.printouts import EncounterHandout, Entrant
from paravent.rules.core.systems.blocks import Figure, Meter, Pips, Track
from paravent.rules.core.words.text import Text, joined

NAME_SHARE, NOTES_SHARE = 0.23, 0.17
GAP, WELL, BOX, BOX_PITCH, SIDE_MARK = 6.0, 15.0, 9.5, 11.0, 9.0
FIGURE = BODY._replace(size=7.5, colour=MUTED)
PENALTY = CAPTION._replace(size=5)

Place = tuple[float, float]
"""A column's left edge and its width."""


def tracker(handout: EncounterHandout, voice: Voice) -> Section:
    shares = [column.width / sum(each.width for each in handout.columns) for column in handout.columns]
    titles = [Text("Who"), *(column.title for column in handout.columns), Text("Notes")]

    def places(width: float) -> list[Place]:
        parts = [NAME_SHARE, *(share * (1 - NAME_SHARE - NOTES_SHARE) for share in shares), NOTES_SHARE]
        widths = [part * (width + GAP) for part in parts]
        return [(left, each - GAP) for left, each in zip(accumulate([0.0, *widths]), widths, strict=False)]

    def header(width: float) -> list[Strip]:
        def draw(pen: Pen, x: float, y: float) -> None:
            for title, (left, room) in zip(titles, places(width), strict=True):
                pen.text(x + left, y + 6.5, voice.say(title), CAPTION, within=room)

        return [Strip(13, draw)]

    def line(entrant: Entrant | None, width: float) -> list[Strip]:
        return [*_line(entrant, voice, places(width)), *(_reminders(entrant, voice, width) if entrant else ())]

    # The last line is for whoever turns up.
    return Section(Text("Order of play"), [partial(line, each) for each in (*handout.entrants, None)], header=header)


def _reminders(entrant: Entrant, voice: Voice, width: float) -> list[Strip]:
    entries = [entry(voice, name, detail=detail) for name, detail in entrant.reminders]
    lines = run_in("", entries, width - SIDE_MARK)[1:]

    def indented(line: Strip, pen: Pen, x: float, y: float) -> None:
        line.draw(pen, x + SIDE_MARK, y - 1)

    return [*(Strip(line.height, partial(indented, line)) for line in lines), *[Strip(2)] * bool(lines)]


def _line(entrant: Entrant | None, voice: Voice, places: Sequence[Place]) -> list[Strip]:
    if entrant is None:
        return [Strip(WELL + 5)]
    (_, name_room), *middle, (notes_left, notes_room) = places
    name = text_row([Cell(voice.say(entrant.handout.name), POOL, SIDE_MARK, name_room - SIDE_MARK)], inset=0)
    if cover := voice.say(entrant.cover):
        name += text_row([Cell(cover, CAPTION, SIDE_MARK, name_room - SIDE_MARK)], inset=0)
    state = voice.say(joined([entrant.standing.status, entrant.conditions]))
    notes = text_row([Cell(state, CAPTION, notes_left, notes_room)], inset=0)

    def figures(pen: Pen, x: float, y: float) -> None:
        # A diamond for a foe, a dot for a friend.
        if entrant.friendly:
            pen.pips(x + 5, y + 10, 0, 1)
        else:
            pen.shape([(x + 2.6, y + 7), (x + 5.6, y + 10), (x + 2.6, y + 13), (x - 0.4, y + 10)], ACCENT, ACCENT)
        for cell, (left, room) in zip(entrant.standing.cells, middle, strict=False):
            gauge(pen, x + left, y + 10, room, cell, voice)

    count = max(len(name), len(notes))
    if count <= 2:
        height = max(WELL + 5, 3 + max(height_of(name), height_of(notes)))

        def draw(pen: Pen, x: float, y: float) -> None:
            figures(pen, x, y + (height - WELL - 5) / 2)
            for lines in (name, notes):
                stacked(lines).draw(pen, x, y + (height - height_of(lines)) / 2)

        return [Strip(height, draw)]

    def text(index: int, pen: Pen, x: float, y: float) -> None:
        stacked(name[index : index + 1]).draw(pen, x, y)
        stacked(notes[index : index + 1]).draw(pen, x, y)

    return [Strip(4.7, figures), *(Strip(LEADING, partial(text, each)) for each in range(count)), Strip(3)]


def gauge(pen: Pen, x: float, middle: float, room: float, cell: Pips | Track | Meter | Figure, voice: Voice) -> None:
    if isinstance(cell, Track) and 0 < cell.total * BOX_PITCH <= room + GAP / 2:
        for index in range(cell.total):
            pen.box(x + index * BOX_PITCH, middle - BOX / 2, BOX, crossed=index < cell.filled)
            if index >= cell.filled:
                penalty = voice.say(dict(cell.marks).get(index + 1, ""))
                pen.text(x + index * BOX_PITCH + BOX / 2, middle, penalty, PENALTY, "centre", BOX - 2.5)
        return
    if isinstance(cell, Track):
        figure = f"{cell.filled} / {cell.total}"
    else:
        figure = voice.say(
            cell.reading if isinstance(cell, Meter) else cell.value if isinstance(cell, Pips) else cell.text
        )
    pen.frame(x, middle - WELL / 2, room, WELL, 3)
    pen.text(x + 3, middle, figure.strip("–"), FIGURE, within=room - 6)
