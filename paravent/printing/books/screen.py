"""The GM screen: a system's tables on landscape panels."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate

from paravent.printing.drawing.style import CAPTION, DETAIL, GUTTER, INK, MARGIN, REGULAR, SEMIBOLD, Style
from paravent.printing.drawing.typeset import width_of
from paravent.printing.layout import furniture
from paravent.printing.layout.book import SCALES, Book
from paravent.printing.layout.flow import Column
from paravent.printing.layout.sections import Cell, Item, Section, Strip, Voice, text_row
from paravent.rules.core.house.gm_tables import RuleTable, column_widths
from paravent.rules.core.paper.printouts import ScreenHandout
from paravent.rules.core.words.text import Text

COLUMNS = 3
ENLARGED = 1.1
"""It is read at arm's length: type grows rather than leave the last page bare."""
CELL, KEY = Style(REGULAR, 7.8), Style(SEMIBOLD, 7.8)
CELL_GAP, INSET = 7.0, 0.9
TABLE_SCALES = (1, 0.98, 0.96, 0.93, 0.9, 0.87, 0.84)
"""Of the type, in a table that would otherwise wrap."""


class ScreenBook(Book[ScreenHandout]):
    title = Text("GM screen")
    landscape = True

    def add(self, handout: ScreenHandout) -> Iterator[None]:
        voice = self._voice
        scale, pages = self._fitted(handout)
        pen, name = self._pen(handout.accent), voice.say(handout.name)
        self._bookmark(name)
        for number, page in enumerate(pages, 1):
            furniture.running_header(pen, MARGIN, MARGIN, self._width, name, voice, gm_copy=False, kind=self.title)
            with pen.scaled(MARGIN, MARGIN + furniture.RUNNING_HEIGHT, scale):
                for index, column in enumerate(page):
                    column.draw(pen, index * (column.width + GUTTER), 0, voice)
            self._end_page(pen, handout.name, number, len(pages))
            yield

    def _fitted(self, handout: ScreenHandout) -> tuple[float, list[list[Column]]]:
        """The largest type that takes no more pages than the smallest, and cuts no more tables."""
        tightest = self._pages(handout, SCALES[-1])
        for scale in (ENLARGED, *SCALES[:-1]):
            pages = self._pages(handout, scale)
            if len(pages) <= len(tightest) and _cuts(pages) <= _cuts(tightest):
                return scale, pages
        return SCALES[-1], tightest

    def _pages(self, handout: ScreenHandout, scale: float) -> list[list[Column]]:
        width = (self._width / scale + GUTTER) / COLUMNS - GUTTER
        sections = [table_section(table, self._voice, width) for table in handout.tables]
        columns = _packed(sections, width, (self._height - furniture.RUNNING_HEIGHT) / scale)
        return [columns[start : start + COLUMNS] for start in range(0, len(columns), COLUMNS)]


def _cuts(pages: Sequence[Sequence[Column]]) -> int:
    return sum(piece.section.continued for page in pages for column in page for piece in column.pieces)


def _packed(sections: Sequence[Section], width: float, height: float) -> list[Column]:
    """Each table goes whole into the first column with room for it. Only one taller than a page is cut."""
    columns = [Column(0, width, height)]
    for section in sections:
        if home := next((each for each in columns if Column(0, width, each.room).take(section) is None), None):
            home.take(section)
            continue
        rest: Section | None = section
        while rest:
            columns += [Column(0, width, height)] if columns[-1].pieces else []
            rest = columns[-1].take(rest)
            if not columns[-1].pieces:  # A single row taller than a page.
                columns[-1].height *= 2
    return columns


def table_section(table: RuleTable, voice: Voice, width: float) -> Section:
    """`width` is that of the column which it is meant for."""
    titles = [voice.say(title) for title in table.columns]
    rows = [[voice.say(cell) for cell in row] for row in table.rows]
    styles = [KEY, *[CELL] * (len(rows[0]) - 1)] if rows else []
    inner = Section("", ()).inner(width) + CELL_GAP
    # A title wraps between its words before it squeezes a column.
    words = [max(width_of(word, CAPTION) for word in title.split(" ")) for title in titles] or [0.0] * len(styles)
    widest = _widest(rows, styles)
    for scale in TABLE_SCALES:
        wished = [CELL_GAP + max(cell * scale, word) for cell, word in zip(widest, words, strict=True)]
        if sum(wished) <= inner:
            break
    styles = [style._replace(size=style.size * scale) for style in styles]
    whole = [max(each, CELL_GAP + width_of(title, CAPTION)) for each, title in zip(wished, titles, strict=False)]
    wished = whole if titles and sum(whole) <= inner else wished
    widths = column_widths(wished, inner) if wished else []
    items: list[Item] = [partial(_row, row, styles, widths) for row in rows]
    if note := voice.say(table.note):
        style = DETAIL._replace(size=6.8) if rows else CELL._replace(size=7.4, colour=INK)
        items.append(lambda room: text_row([Cell(note, style, 0, room)], inset=INSET if rows else 3))
    header = partial(_row, titles, [CAPTION] * len(titles), widths) if any(titles) else None
    return Section(table.title, items, header=header)


def _widest(rows: Sequence[Sequence[str]], styles: Sequence[Style]) -> list[float]:
    return [max(1, *(width_of(row[index], style) for row in rows)) for index, style in enumerate(styles)]


def _row(texts: Sequence[str], styles: Sequence[Style], widths: Sequence[float], _: float) -> list[Strip]:
    cells = zip(texts, styles, accumulate([0.0, *widths]), widths, strict=False)
    return text_row([Cell(text, style, left, width - CELL_GAP) for text, style, left, width in cells], inset=INSET)
