"""What the page flow handles: titled sections, made of items that can be set at any width."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from paravent.printing.drawing.pen import Pen
from paravent.printing.drawing.style import HEADING, PAD, Style
from paravent.printing.drawing.typeset import directed, one_line, wrap
from paravent.rules.core.words.text import Argument, Label, Language, Text

TITLE_HEIGHT = 12.0
ROW_HEIGHT = 16.0
LEADING = 10.5

Draw = Callable[[Pen, float, float], None]


class Strip(NamedTuple):
    """The least that stays on one page. `draw` is given its top left corner."""

    height: float
    draw: Draw = lambda pen, x, y: None


Item = Callable[[float], list[Strip]]


class Voice(NamedTuple):
    """How a sheet is worded."""

    language: Language
    blank: bool = False

    def say(self, label: Argument) -> str:
        return one_line(self.language.say(label))

    def value(self, label: Argument) -> str:
        """What a blank sheet leaves to the pencil."""
        return "" if self.blank else self.say(label)


class Section(NamedTuple):
    title: Label
    items: Sequence[Item]
    framed: bool = True
    dashed: bool = False
    spare: Item | None = None
    """An empty row, repeated to use up the room left in a column."""
    spare_rows: int = 0
    """How many are wished for, which is also this section's share of that room."""
    continued: bool = False
    pliable: bool = False
    """It reads as well in the narrow column."""
    header: Item | None = None
    """Column titles, repeated wherever the section goes on."""
    optional: bool = False
    """It is not worth a page."""
    closing: bool = False
    """It stays at the foot of its column."""

    def inner(self, width: float) -> float:
        return width - 2 * PAD if self.framed else width


class Piece:
    """The part of a section that is on one page."""

    def __init__(self, section: Section, width: float) -> None:
        self.section = section
        self.width = width
        self.rows: list[list[Strip]] = []
        self.header = section.header(section.inner(width)) if section.header else []
        self.height = TITLE_HEIGHT + height_of(self.header)
        self.ends = True

    def add(self, strips: list[Strip]) -> None:
        self.rows.append(strips)
        self.height += height_of(strips)

    def draw(self, pen: Pen, x: float, y: float, voice: Voice) -> None:
        section = self.section
        title = Text("{title} (continued)", title=section.title) if section.continued else section.title
        pen.text(x, y + 4.5, voice.say(title).upper(), HEADING, within=self.width)
        y += TITLE_HEIGHT
        if section.framed:
            pen.frame(x, y, self.width, self.height - TITLE_HEIGHT, dashed=section.dashed)
            x += PAD
        for index, strips in enumerate([self.header, *self.rows] if self.header else self.rows):
            if index and section.framed:
                pen.rule(x, y, section.inner(self.width))
            for strip in strips:
                strip.draw(pen, x, y)
                y += strip.height


class Cell(NamedTuple):
    text: str
    style: Style
    left: float
    width: float


def height_of(strips: Sequence[Strip]) -> float:
    return sum(strip.height for strip in strips)


def abreast(cells: Sequence[Sequence[Strip]], pitch: float) -> Strip:
    def draw(pen: Pen, x: float, y: float) -> None:
        for index, cell in enumerate(cells):
            top = y
            for strip in cell:
                strip.draw(pen, x + index * pitch, top)
                top += strip.height

    return Strip(max(map(height_of, cells)), draw)


def stacked(strips: Sequence[Strip]) -> Strip:
    def draw(pen: Pen, x: float, y: float) -> None:
        for strip in strips:
            strip.draw(pen, x, y)
            y += strip.height

    return Strip(height_of(strips), draw)


def text_row(cells: Sequence[Cell], beside: Draw | None = None, inset: float | None = None) -> list[Strip]:
    """Cells side by side, a strip to each line. `beside` is given the left edge and the middle of the first line."""
    margin = (ROW_HEIGHT - LEADING) / 2 if inset is None else inset
    wrapped = [wrap(cell.text, cell.style, cell.width) for cell in cells]
    count = max([1, *map(len, wrapped)])
    if count > 1:
        cells = [cell._replace(style=directed(cell.text, cell.style)) for cell in cells]

    def draw(index: int, pen: Pen, x: float, y: float) -> None:
        middle = y + LEADING / 2 + (0 if index else margin)
        for cell, lines in zip(cells, wrapped, strict=True):
            if index < len(lines):
                # Smaller text sits on the first cell's baseline.
                drop = (cells[0].style.cap_height - cell.style.cap_height) / 2
                if lines[1:]:
                    pen.line_of(x + cell.left, middle + drop, lines[index], cell.style, cell.width)
                else:
                    pen.text(x + cell.left, middle + drop, lines[index], cell.style)
        if beside and not index:
            beside(pen, x, middle)

    return [
        Strip(LEADING + margin * ((index == 0) + (index == count - 1)), partial(draw, index)) for index in range(count)
    ]
