"""A map on one page, or in tiles to lay on the table under miniatures."""

from collections.abc import Iterator
from math import ceil, floor
from typing import NamedTuple

from reportlab.lib.units import mm

from paravent.printing.drawing.style import (
    BOLD,
    DETAIL,
    INK,
    MARGIN,
    PAPERS,
    SMALL,
    STRONG,
    WHITE,
    Paper,
    Style,
)
from paravent.printing.drawing.typeset import abridged, one_line, width_of
from paravent.printing.layout.book import Book
from paravent.printing.maps.floor_plan import FloorPlan
from paravent.printing.maps.picture import MapPicture
from paravent.rules.core.public.seen_map import SeenMap, SeenToken, token_marks
from paravent.rules.core.state.fog import CELLS, Box
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Label, Language, Text, joined

MOST_TILES = 200
_BEYOND = 1.0
_FOOT, _LEAST_SQUARE, _LEAST_TOKEN, _KEY_LINE = 16.0, 5.0, 11.0, 10.0
_KEY_MARK, _KEY_GAP, _NARROWEST_KEY, _WIDEST_KEY, _MOST_KEY_ROWS = 20.0, 10.0, 130.0, 255.0, 12


class Tile(NamedTuple):
    box: Box
    scale: float
    """Points a metre."""
    caption: Label = ""


class MapBook(Book[bytes | None]):
    """`millimetres` a metre makes tiles; without it the map fills one page. The players' copy ends where fog begins."""

    title = Text("Map")

    def __init__(
        self, seen: SeenMap, title: Label, language: Language, paper: Paper = "a4", millimetres: float | None = None
    ) -> None:
        super().__init__(language, paper=paper)
        self._seen, self._title, self._say = seen, title, language.say
        veil = seen.backdrop.veil
        if (area := (0, 0, veil.width, veil.height) if seen.secrets else veil.revealed()) is None:
            raise Refused(Text("The whole map is under fog: players would get a blank page."))
        if seen.backdrop.plan.strokes:  # A wall stands on the very edge of what is known.
            area = area[0] - _BEYOND, area[1] - _BEYOND, area[2] + _BEYOND, area[3] + _BEYOND
            area = max(area[0], 0), max(area[1], 0), min(area[2], veil.width), min(area[3], veil.height)
        self._marks = token_marks(seen.tokens, lambda name: one_line(self._say(name)))
        keyed = () if millimetres else seen.tokens
        self._key = sorted(
            {self._key_line(token) for token in keyed}, key=lambda line: (line[0][0], len(line[0]), line)
        )
        layouts = [
            (size, self._tiled(area, size, millimetres * mm) if millimetres else self._whole(area, size))
            for size in (PAPERS[paper], PAPERS[paper][::-1])
        ]
        size, self.tiles = min(layouts, key=lambda each: (len(each[1]), -each[1][0].scale))
        if len(self.tiles) > MOST_TILES:
            raise Refused(Text("That would take over {most} pages. Choose a smaller scale.", most=MOST_TILES))
        self._size = size
        self._canvas.setPageSize(size)
        self._ink = self._pen(INK)

    def _key_line(self, token: SeenToken) -> tuple[str, str]:
        name = one_line(self._say(token.face.name))
        return self._marks[token.face], one_line(self._say(joined([name, Text("Hidden") if token.face.hidden else ""])))

    def _key_columns(self, size: tuple[float, float]) -> int:
        """As wide as the longest name, unless a crowd needs more of them."""
        room, longest = size[0] - 2 * MARGIN, max((width_of(name, SMALL) for _, name in self._key), default=0)
        wished = int(room / min(_KEY_MARK + longest + _KEY_GAP, _WIDEST_KEY))
        return min(max(wished, ceil(len(self._key) / _MOST_KEY_ROWS)), int(room / _NARROWEST_KEY))

    def _key_rows(self, size: tuple[float, float]) -> int:
        """A crowd's key is cut short rather than leave no room for the map."""
        return min(_MOST_KEY_ROWS, ceil(len(self._key) / self._key_columns(size)))

    def _whole(self, area: Box, size: tuple[float, float]) -> list[Tile]:
        width, height = size[0] - 2 * MARGIN, size[1] - 2 * MARGIN - _FOOT - _KEY_LINE * self._key_rows(size)
        return [Tile(area, min(width / (area[2] - area[0]), height / (area[3] - area[1])))]

    def _tiled(self, area: Box, size: tuple[float, float], scale: float) -> list[Tile]:
        """Tiles hold whole squares, so that the cuts fall on lines of the grid."""
        room = (size[0] - 2 * MARGIN) / scale, (size[1] - 2 * MARGIN - _FOOT) / scale
        square = self._seen.backdrop.square if 0 < self._seen.backdrop.square <= min(room) else 0
        across, down = (floor(each / square) * square for each in room) if square else room
        left, top = (floor(each / square) * square for each in area[:2]) if square else area[:2]
        columns, rows = ceil(round((area[2] - left) / across, 4)), ceil(round((area[3] - top) / down, 4))
        if columns * rows > MOST_TILES:
            return [Tile(area, scale)] * (MOST_TILES + 1)
        place = Text("Row {row} of {rows}, column {column} of {columns}", rows=rows, columns=columns)
        return [
            Tile((x, y, min(x + across, area[2]), min(y + down, area[3])), scale, place.using(row=row, column=column))
            for row, y in enumerate((top + down * step for step in range(rows)), 1)
            for column, x in enumerate((left + across * step for step in range(columns)), 1)
        ]

    def add(self, handout: bytes | None) -> Iterator[None]:
        """Takes the map's picture, if it has one."""
        image = MapPicture.read(handout, self._seen.backdrop.veil, self._seen.secrets)
        self._bookmark(one_line(self._say(self._title)))
        for tile in self.tiles:
            self._page(tile, image)
            yield

    def _page(self, tile: Tile, image: MapPicture | None) -> None:
        canvas, (left, top, right, bottom) = self._canvas, tile.box
        width, height = (right - left) * tile.scale, (bottom - top) * tile.scale
        x = MARGIN if tile.caption else (self._size[0] - width) / 2
        frame = x, self._size[1] - MARGIN - height, width, height
        canvas.saveState()
        edge = canvas.beginPath()
        edge.rect(*frame)
        canvas.clipPath(edge, stroke=0)
        if image:
            canvas.drawImage(image.part(tile.box, tile.scale), *frame)
        self._grid(tile, x)
        self._fog(tile, x)
        plan = FloorPlan(
            canvas, self._ink, self._size[1], (x - left * tile.scale, MARGIN - top * tile.scale), tile.scale
        )
        plan.lines(self._seen.backdrop.plan)
        plan.words(self._seen.backdrop.plan)
        for token in self._seen.tokens:
            self._token(token, x + (token.x - left) * tile.scale, MARGIN + (token.y - top) * tile.scale, tile.scale)
        canvas.restoreState()
        self._ink.frame(x, MARGIN, width, height, 0)
        self._foot(tile, MARGIN + height + _FOOT - 5)
        canvas.showPage()

    def _grid(self, tile: Tile, x: float) -> None:
        (left, top, right, bottom), square = tile.box, self._seen.backdrop.square
        if not square:
            return
        is_drawn = self._seen.backdrop.plan.strokes and not self._seen.backdrop.picture
        ink = "#cdd1d6" if is_drawn else "#9aa0a8"
        while square * tile.scale < _LEAST_SQUARE:
            square *= 5
        width, height = (right - left) * tile.scale, (bottom - top) * tile.scale
        for line in range(ceil(left / square), floor(right / square) + 1):
            at = x + (line * square - left) * tile.scale
            self._ink.line([(at, MARGIN), (at, MARGIN + height)], ink)
        for line in range(ceil(top / square), floor(bottom / square) + 1):
            self._ink.rule(x, MARGIN + (line * square - top) * tile.scale, width, ink)

    def _fog(self, tile: Tile, x: float) -> None:
        """A shade on the GM's copy. Bare paper on the players', which saves ink."""
        canvas, veil = self._canvas, self._seen.backdrop.veil
        if self._seen.secrets and self._seen.backdrop.dim:  # A plan is not shaded for what is yet to be explored.
            return
        across, down = veil.width * tile.scale / CELLS, veil.height * tile.scale / CELLS
        origin, path = (
            (x - tile.box[0] * tile.scale, self._size[1] - MARGIN + tile.box[1] * tile.scale),
            canvas.beginPath(),
        )
        for left, top, right, bottom in veil.patches():
            path.rect(
                origin[0] + left * across, origin[1] - bottom * down, (right - left) * across, (bottom - top) * down
            )
        if not veil.is_clear:
            canvas.saveState()
            canvas.setFillColor(INK if self._seen.secrets else WHITE, alpha=0.22 if self._seen.secrets else 1)
            canvas.drawPath(path, stroke=0, fill=1, fillMode=1)
            canvas.restoreState()

    def _token(self, token: SeenToken, x: float, y: float, scale: float) -> None:
        """Friends are white and round, foes dark and cornered. The hidden are dashed, and the fallen struck out."""
        canvas, face, side = self._canvas, token.face, max(_LEAST_TOKEN, token.size * scale * 0.9)
        left, bottom, dark = x - side / 2, self._size[1] - y - side / 2, not (face.friendly or face.hidden or face.out)
        canvas.saveState()
        canvas.setStrokeColor(WHITE if dark else INK)
        canvas.setFillColor(INK if dark else WHITE)
        canvas.setLineWidth(0.8)
        if face.hidden:
            canvas.setDash(2, 1.5)
        canvas.roundRect(left, bottom, side, side, side * (0.5 if face.friendly else 0.22), fill=1)
        if face.out:
            canvas.line(left + side * 0.15, bottom + side * 0.15, left + side * 0.85, bottom + side * 0.85)
        canvas.restoreState()
        style = Style(BOLD, side * 0.44, WHITE if dark else INK)
        self._ink.text(x, y, self._key_line(token)[0], style, "centre", side * 0.82)

    def _foot(self, tile: Tile, y: float) -> None:
        pen, room = self._ink, self._size[0] - 2 * MARGIN
        metres = max(each for each in (0.5, 1, 2, 5, 10, 20, 50, 100, 200, 500) if each * tile.scale <= 90 or each < 1)
        bar, square = metres * tile.scale, self._seen.backdrop.square
        pen.rule(MARGIN + room - bar, y, bar, INK, 2)
        pen.text(MARGIN + room - bar - 5, y, self._say(Text("{n}\u00a0{unit}", n=metres, unit="m")), SMALL, "right")
        details = [tile.caption, Text("Squares of {metres} m", metres=square) if square else ""]
        pen.text(MARGIN + room * 0.4, y, one_line(self._say(joined(details))), DETAIL, within=room * 0.6 - bar - 40)
        pen.text(MARGIN, y, abridged(one_line(self._say(self._title)), STRONG, room * 0.38), STRONG)
        rows, columns = self._key_rows(self._size), self._key_columns(self._size)
        key, pitch = self._key, room / columns
        if len(key) > rows * columns:
            rest = self._say(Text("And {count} more", count=len(key) - rows * columns + 1))
            key = [*key[: rows * columns - 1], ("", rest)]
        for position, (mark, name) in enumerate(key):
            left, middle = MARGIN + position // rows * pitch, y + 3 + _KEY_LINE * (1 + position % rows)
            pen.text(left, middle, mark, SMALL._replace(font=BOLD), within=17)
            pen.text(left + _KEY_MARK, middle, abridged(name, SMALL, pitch - _KEY_MARK - _KEY_GAP), SMALL)
