"""Shares sections out between pages: two columns on the first, then whatever is left across the full width."""

from collections.abc import Sequence
from functools import partial

from paravent.printing.drawing.pen import Pen
from paravent.printing.drawing.style import GUTTER
from paravent.printing.layout.prose import Prose
from paravent.printing.layout.sections import ROW_HEIGHT, Item, Piece, Section, Strip, Voice, height_of
from paravent.rules.core.words.text import Text

SIDE_SHARE = 0.335
SECTION_GAP = 9.0
TALLEST_UNBROKEN = 70.0
SEAM = 4.0
"""Left empty above and below the place where a page cuts an item."""


class Column:
    def __init__(self, left: float, width: float, height: float) -> None:
        self.left = left
        self.width = width
        self.height = height
        self.pieces: list[Piece] = []

    @property
    def room(self) -> float:
        """For one more section."""
        return self.height - sum(piece.height + SECTION_GAP for piece in self.pieces)

    def take(self, section: Section) -> Section | None:
        """Places the items that fit whole, and gives back the others."""
        piece, items, room = Piece(section, self.width), _items(section), self.room
        for item in items:
            strips = item(section.inner(self.width))
            if piece.height + height_of(strips) > room + 0.01:
                break
            piece.add(strips)
        if piece.rows:
            self.pieces.append(piece)
        if len(piece.rows) == len(items):
            return None
        piece.ends = False
        return section._replace(items=items[len(piece.rows) :], continued=section.continued or bool(piece.rows))

    def take_all(self, sections: Sequence[Section]) -> list[Section]:
        for index, section in enumerate(sections):
            if rest := self.take(section):
                return [rest, *sections[index + 1 :]]
        return []

    def add_spare_rows(self, *, fill: bool) -> None:
        """As many as were wished for; or, to `fill`, down to the very foot, so that both columns end level."""
        takers = {
            piece: piece.section.spare(piece.section.inner(self.width))
            for piece in self.pieces
            if piece.ends and piece.section.spare and piece.section.spare_rows
        }
        added: dict[Piece, list[list[Strip]]] = {piece: [] for piece in takers}
        left = self.room + SECTION_GAP
        while takers:
            piece = min(takers, key=lambda piece: len(added[piece]) / piece.section.spare_rows)
            if height_of(takers[piece]) > left or (not fill and len(added[piece]) >= piece.section.spare_rows):
                break
            added[piece].append(takers[piece])
            left -= height_of(takers[piece])
        count = sum(map(len, added.values()))
        slack = Strip(left / count / 2 if fill and count else 0)
        for piece, rows in added.items():
            for strips in rows:
                piece.add([slack, *strips, slack])

    def draw(self, pen: Pen, x: float, y: float, voice: Voice) -> None:
        for piece in self.pieces:
            piece.draw(pen, x + self.left, y, voice)
            y += piece.height + SECTION_GAP


Page = list[Column]


def has_optional(pages: Sequence[Page]) -> bool:
    return any(piece.section.optional for page in pages for column in page for piece in column.pieces)


def _items(section: Section) -> Sequence[Item]:
    return section.items or ([section.spare] if section.spare and section.spare_rows else [])


def paginate(
    main: Sequence[Section],
    side: Sequence[Section],
    texts: Sequence[Prose],
    width: float,
    first_height: float,
    later_height: float,
    loose: Sequence[Section] = (),
) -> list[Page]:
    """What the main column cannot hold goes on in the side one, if that saves a page. `loose` go where they fit."""
    laid_out = partial(_paginate, main, side, texts, width, first_height, later_height)
    pages = laid_out(loose, spill=False)
    if len(pages) == 2:
        pages = min(pages, laid_out(loose, spill=True), key=len)
    if len(pages) > 1 and (least := next((section for section in loose if section.optional), None)):
        needed = [section for section in loose if section is not least]
        return min(pages, paginate(main, side, texts, width, first_height, later_height, needed), key=len)
    return pages


def _paginate(
    main: Sequence[Section],
    side: Sequence[Section],
    texts: Sequence[Prose],
    width: float,
    first_height: float,
    later_height: float,
    loose: Sequence[Section],
    *,
    spill: bool,
) -> list[Page]:
    narrow = width * SIDE_SHARE
    left, right = Column(0, width - narrow - GUTTER, first_height), Column(width - narrow, narrow, first_height)
    rest = left.take_all(main)
    spill = spill and all(section.pliable for section in rest)
    rest = right.take_all([*side, *rest]) if spill else rest + right.take_all(side)
    owed = sum(_height(prose.section(), narrow) + SECTION_GAP for prose in texts if prose.text)
    # The longest chooses first, and the order is put right afterwards.
    ranks = {section.title: rank for rank, section in enumerate(loose, 1)}
    tallest_first = sorted(loose, key=lambda section: -_height(section, narrow))
    unplaced = [each for section in tallest_first for each in _float(section, left, right, owed)]
    rest += sorted(unplaced, key=lambda section: ranks[section.title])
    for column in (left, right):
        column.pieces.sort(key=lambda piece: ranks.get(piece.section.title, 0))
    for prose in texts:
        rest += _place(prose, [right] if rest else [right, left])
    if not any(piece.section.spare for piece in right.pieces):
        right.take(Prose(Text("Jottings")).section())
    if left.room > first_height / 2 and not any(piece.section.spare_rows for piece in left.pieces):
        left.take(Prose(Text("Jottings")).section())  # A small system leaves most of its page.
    for column in (left, right):
        column.pieces.sort(key=lambda piece: piece.section.closing)
        column.add_spare_rows(fill=True)
    return [[left, right], *([column] for column in run_on(rest, width, later_height))]


def _height(section: Section, width: float) -> float:
    return Piece(section, width).height + sum(height_of(item(section.inner(width))) for item in _items(section))


def _float(section: Section, left: Column, right: Column, owed: float) -> list[Section]:
    """Whole where it leaves the most lines to write on; else across both columns; else from the first one on.

    `owed` is what the texts to come need of the right column.
    """

    def left_over(column: Column) -> float:
        return column.room - _height(section, column.width) - owed * (column is right)

    def comfort(column: Column) -> float:
        return left_over(column) - ROW_HEIGHT * sum(piece.section.spare_rows for piece in column.pieces)

    if roomy := [column for column in (left, right) if left_over(column) >= 0]:
        max(roomy, key=comfort).take(section)
        return []
    if _height(section, right.width) <= right.room:  # The texts may do with the left column.
        right.take(section)
        return []
    rest = left.take_all([section]) if left.room >= TALLEST_UNBROKEN else [section]
    return right.take_all(rest) if rest and _height(rest[0], right.width) <= right.room - owed else rest


def _place(prose: Prose, columns: Sequence[Column]) -> list[Section]:
    """Whole in the first column that can hold it. Failing that, it starts in the first and runs on."""
    splits = [(column, *prose.split(column.width, column.room)) for column in columns]
    column, head, tail = next((split for split in splits if split[2] is None), splits[0])
    if head:
        column.take(head.section())
        column.pieces[-1].ends = tail is None
    return [tail.section()] if tail else []


def run_on(sections: Sequence[Section], width: float, height: float, first: float | None = None) -> list[Column]:
    """One column after another. `first` is the height of the first, if it is shorter."""
    columns = [Column(0, width, first or height)]
    for section in sections:
        piece = Piece(section, width)
        for item in section.items:  # Spare rows alone are not worth another page.
            strips = item(section.inner(width))
            while height_of(strips) > (room := columns[-1].room - piece.height):
                if height_of(strips) > TALLEST_UNBROKEN and room > TALLEST_UNBROKEN / 2:
                    strips = _cut(strips, room, piece)
                if piece.rows:
                    piece.ends = False
                    columns[-1].pieces.append(piece)
                    piece = Piece(section._replace(continued=True), width)
                elif not columns[-1].pieces:
                    break  # One strip taller than a page: no further page would do better.
                columns.append(Column(0, width, height))
            piece.add(strips)
        if piece.rows:
            columns[-1].pieces.append(piece)
    for column in columns:
        column.add_spare_rows(fill=False)
    return [column for column in columns if column.pieces]


def _cut(strips: list[Strip], room: float, piece: Piece) -> list[Strip]:
    """Gives `piece` the strips that fit, keeping at least two for the next page."""
    count, used = 0, SEAM
    while count < len(strips) - 2 and (used := used + strips[count].height) <= room:
        count += 1
    if count < 2:
        return strips
    piece.add([*strips[:count], Strip(SEAM)])
    return [Strip(SEAM), *strips[count:]]
