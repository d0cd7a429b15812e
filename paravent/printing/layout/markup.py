"""Sets what a text reads as: headings, paragraphs, lists, quotations, tables and pictures."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby, islice

from paravent.printing.drawing.direction import reads_leftward
from paravent.printing.drawing.pen import Align, Pen
from paravent.printing.drawing.pictures import Pictures
from paravent.printing.drawing.style import BOLD, BOOK, BOOK_ITALIC, HEADING, INK, OUTLINE, SERIF, SHADE, Style
from paravent.printing.drawing.typeset import width_of
from paravent.printing.layout.galley import Line, also, gap, shifted, total_height
from paravent.printing.layout.spans import (
    Folios,
    Span,
    Spans,
    draw_spans,
    in_fonts,
    line_ends,
    spans_of,
    text_of,
    wrapped,
)
from paravent.printing.layout.text_table import table_lines
from paravent.rules.core.prose.pieces import Piece, Runs, words_of
from paravent.rules.core.words.text import Text

DEEPEST, SECRET = 5, Text("Secret")


@dataclass(frozen=True)
class Compositor:
    body: Style
    leading: float
    spacing: float
    """Between two paragraphs."""
    headings: tuple[float, ...] = (1.15, 1.05, 1)
    """Their sizes by rank, against the body's."""
    centres_titles: bool = False
    secret: str = ""
    """The word over a secret passage."""
    pictures: Pictures | None = None
    tallest_picture: float = 0
    spans: Callable[[Runs, Style], list[Span]] = spans_of
    folios: Folios = lambda _: None

    def lines(self, pieces: Sequence[Piece], width: float, lead: Spans = ()) -> list[Line]:
        """`lead` opens the first paragraph, or stands above whatever else comes first."""
        lines: list[Line] = []
        if lead and not (pieces and _can_be_led(pieces[0])):
            lines, lead = [line._replace(glued=True) for line in self.paragraph(lead, width)], ()
        for at, (secret, alike) in enumerate(groupby(pieces, lambda piece: piece.secret)):
            lines += [gap(self.spacing, glued=lines[-1].glued)] if at and lines else []
            lines += self._secret(list(alike), width) if secret else self._passage(list(alike), width, lead)
            lead = ()
        return lines

    def split(self, pieces: Sequence[Piece], width: float, room: float) -> tuple[list[Piece], list[Piece]]:
        """What fits, and the rest, which may then be set wider. Its words must be `printable` already."""

        def overflows(head: Sequence[Piece]) -> bool:
            return total_height(self.lines(head, width)) > room + 0.01

        most = min(len(pieces), int(room / self.leading) + 2)
        count = bisect_left(range(1, most + 1), True, key=lambda count: overflows(pieces[:count]))
        head, tail = list(pieces[:count]), list(pieces[count:])
        if tail and (piece := tail[0]).kind in ("paragraph", "code"):
            narrowed = width - self._indent(piece) - self.body.size * piece.secret
            ends = [end for _, end in islice(line_ends(self.spans(piece.runs, self._style(piece)), narrowed), 200)]
            if lines := bisect_left(ends[:-1], True, key=lambda end: overflows([*head, _cut(piece, end)[0]])):
                first, tail[0] = _cut(piece, ends[lines - 1])
                head.append(first)
        while tail and head and head[-1].kind == "heading":
            tail.insert(0, head.pop())
        return head, tail

    def paragraph(self, spans: Spans, width: float, scale: float = 1, *, align: Align = "left") -> list[Line]:
        """Neither its first line nor its last is left alone on a page."""
        height, rows, leftward = self.leading * scale, wrapped(spans, width), reads_leftward(text_of(spans))
        share = {"left": bool(leftward and rows[1:]), "centre": 0.5, "right": 1}[align]
        baseline = (height + self.body.cap_height * scale) / 2

        def draw(row: Spans, pen: Pen, x: float, y: float) -> None:
            left = (width - sum(span.width for span in row)) * share if share else 0
            draw_spans(pen, x + left, y + baseline, row, self.folios, leftward=leftward)

        count = len(rows)
        return [Line(height, partial(draw, row), count > 1 and at in (0, count - 2)) for at, row in enumerate(rows)]

    def _indent(self, piece: Piece) -> float:
        return self.body.size * (1.7 * min(piece.depth, DEEPEST) + 1.3 * piece.quoted)

    def _style(self, piece: Piece) -> Style:
        if piece.kind == "heading":
            size = self.body.size * self.headings[min(piece.level, len(self.headings)) - 1]
            return self.body._replace(font=SERIF if self.body.font == BOOK else BOLD, size=size)
        return self.body._replace(font=BOOK_ITALIC) if piece.quoted and self.body.font == BOOK else self.body

    def _secret(self, pieces: Sequence[Piece], width: float) -> list[Line]:
        inset, style = self.body.size, HEADING._replace(size=max(self.body.size * 0.62, 5.5), colour=INK)

        def marked(line: Line) -> Line:
            return also(shifted(line, inset), lambda pen, x, y: pen.upright(x + 1, y, line.height, INK, dashed=True))

        title = marked(Line(style.size * 1.6, lambda pen, x, y: pen.text(x, y + 4, self.secret.upper(), style), True))
        lines = self._passage(pieces, width - inset)
        return [title, *(marked(line)._replace(reprise=[title, *map(marked, line.reprise)]) for line in lines)]

    def _passage(self, pieces: Sequence[Piece], width: float, lead: Spans = ()) -> list[Line]:
        lines: list[Line] = []
        for at, piece in enumerate(pieces):
            own = self._piece(piece, width, () if at else lead)
            if own and lines:
                space = gap(self._space(pieces[at - 1], piece), glued=lines[-1].glued)
                lines.append(self._quoted(space) if piece.quoted and pieces[at - 1].quoted else space)
            lines += map(self._quoted, own) if piece.quoted else own
        return lines

    def _space(self, before: Piece, piece: Piece) -> float:
        if piece.kind == "heading":
            return max(self.spacing, self.leading * 0.7) if self.spacing else 0
        if before.kind == "heading":
            return self.spacing * (1.6 if self.centres_titles and before.level == 1 else 0.3)
        return self.spacing * (0.2 if piece.marker and before.depth else 1)

    def _quoted(self, line: Line) -> Line:
        return also(line, lambda pen, x, y: pen.upright(x + 2, y, line.height, SHADE, 1.4))

    def _piece(self, piece: Piece, width: float, lead: Spans) -> list[Line]:
        if piece.kind == "rule":
            return [Line(self.leading, partial(self._rule, width))]
        if piece.kind == "picture":
            return self._picture(piece.picture, width)
        if piece.kind == "table":
            style = self.body._replace(size=self.body.size * 0.92)
            rows = [[self.spans(cell, style) for cell in row] for row in piece.rows[1:]]
            head = [self.spans(tuple(run._replace(bold=True) for run in cell), style) for cell in piece.rows[0]]
            return table_lines(head, rows, width, self.body.size, partial(self.paragraph, scale=0.92))
        style, left = self._style(piece), min(self._indent(piece), width / 2)
        spans = [*lead, *self.spans(piece.runs, style)]
        leftward = reads_leftward(text_of(spans))
        left = max(left, min(width_of(piece.marker, self.body) + self.body.size * 0.45, width / 2) * bool(piece.marker))
        align: Align = "centre" if self.centres_titles and piece.level == 1 else "right" if leftward else "left"
        lines = self.paragraph(spans, width - left, style.size / self.body.size, align=align)
        if piece.kind == "heading":
            lines = [line._replace(glued=True) for line in lines]
        if lines and piece.marker:
            lines[0] = also(lines[0], self._marker(piece.marker, width - left if leftward else None))
        if lines and piece.runs and piece.kind == "heading":
            lines[0] = lines[0]._replace(anchor=words_of(piece.runs))
        return [shifted(line, left) for line in lines] if left and not leftward else lines

    def _marker(self, marker: str, past: float | None) -> Callable[[Pen, float, float], None]:
        """It hangs to the left of where it is drawn or, for a leftward line, to the right of `past`."""
        size, baseline = self.body.size, (self.leading + self.body.cap_height) / 2
        if marker in ("☐", "☑"):
            side, left = size * 0.75, -size * 1.3 if past is None else past + size * 0.55
            return lambda pen, x, y: pen.box(x + left, y + baseline - side, side, crossed=marker == "☑")
        spans, space = list(in_fonts(Span(marker, self.body))), size * (0.7 if marker == "•" else 0.45)
        left = -sum(span.width for span in spans) - space if past is None else past + space
        return lambda pen, x, y: draw_spans(pen, x + left, y + baseline, spans, leftward=past is not None)

    def _rule(self, width: float, pen: Pen, x: float, y: float) -> None:
        middle, centre, size = y + self.leading / 2, x + width / 2, self.body.size / 5
        for left in (centre - width / 6, centre + 3 * size):
            pen.rule(left, middle, width / 6 - 3 * size, OUTLINE)
        pen.diamond(centre, middle, size, OUTLINE)

    def _picture(self, digest: str, width: float) -> list[Line]:
        """A small one is not blown up past a point to the pixel."""
        if not (pictures := self.pictures) or not (size := pictures.size(digest)):
            return []
        scale = min(width / size[0], self.tallest_picture / size[1], 1)
        wide, tall = size[0] * scale, size[1] * scale
        left = (width - wide) / 2
        return [Line(tall + 4, lambda pen, x, y: pen.picture(x + left, y + 2, wide, tall, pictures.image(digest)))]


def _can_be_led(piece: Piece) -> bool:
    return piece == Piece("paragraph", piece.runs) and not reads_leftward(words_of(piece.runs))


def _cut(piece: Piece, letters: int) -> tuple[Piece, Piece]:
    head, tail = [], []
    for run in piece.runs:
        at, letters = max(letters, 0), letters - len(run.words)
        head += [run._replace(words=run.words[:at])] * bool(at)
        tail += [run._replace(words=run.words[at:])] * bool(run.words[at:])
    return piece._replace(runs=tuple(head)), piece._replace(runs=tuple(tail), marker="")
