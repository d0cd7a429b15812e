"""A floor plan on paper, in an architect's signs: thick walls, doors as leaves, windows as a double line."""

from collections.abc import Sequence
from math import dist

from reportlab.pdfgen.canvas import Canvas

from paravent.printing.drawing.pen import Pen
from paravent.printing.drawing.style import BOLD, INK, SMALL, WHITE, Style
from paravent.printing.drawing.typeset import abridged, one_line, width_of
from paravent.rules.core.geometry.lines import Point, between, box_around
from paravent.rules.core.public.seen_plan import SeenPlan, SeenStroke

_GREY = "#6b7280"
_WALL, _WORDS = 0.16, 0.3
"""Metres."""
_WIDEST_WORDS = 23
"""Ems."""


class FloorPlan:
    def __init__(self, canvas: Canvas, pen: Pen, top: float, origin: Point, scale: float) -> None:
        """`origin` is where the map's top left corner falls, in points from that of a page which is `top` high."""
        self._canvas, self._pen, self._top, self._origin, self._scale = canvas, pen, top, origin, scale
        self._thick = min(max(_WALL * scale, 1.2), 7.0)
        self._type_size = min(max(_WORDS * scale, SMALL.size), 11.0)

    def _at(self, point: Point) -> Point:
        return self._origin[0] + point[0] * self._scale, self._top - self._origin[1] - point[1] * self._scale

    def _path(self, points: Sequence[Point], width: float, ink: str = INK, fill: str = "", alpha: float = 1) -> None:
        canvas, path = self._canvas, self._canvas.beginPath()
        for at, point in enumerate(points):
            (path.lineTo if at else path.moveTo)(*self._at(point))
        if fill:
            path.close()
            canvas.setFillColor(fill, alpha=alpha)
        canvas.setStrokeColor(ink)
        canvas.setLineWidth(width)
        canvas.drawPath(path, stroke=1, fill=bool(fill))

    def _aside(self, stroke: SeenStroke, share: float, points: float) -> Point:
        """So far along it, and so many points to its side."""
        (x, y), step = between(stroke.start, stroke.end, share), points / self._scale / dist(stroke.start, stroke.end)
        return x - (stroke.end[1] - stroke.start[1]) * step, y + (stroke.end[0] - stroke.start[0]) * step

    def _leaf(self, stroke: SeenStroke, thick: float) -> None:
        corners = ((0, -thick), (1, -thick), (1, thick), (0, thick))
        self._path([self._aside(stroke, share, side / 2) for share, side in corners], 0.7, fill=WHITE)

    def lines(self, plan: SeenPlan) -> None:
        canvas = self._canvas
        canvas.saveState()
        for area in plan.areas:
            canvas.setDash([1, 2] if area.secret else [4, 2])
            self._path(area.outline, 0.8, _GREY, INK, 0.2 if area.opaque else 0.08)
        canvas.setDash([])
        canvas.setLineCap(2)
        for each in sorted(plan.strokes, key=lambda each: each.kind != "low"):
            if each.kind == "wall":
                self._path([each.start, each.end], self._thick)
            elif each.kind == "low":
                self._path([each.start, each.end], max(0.8, self._thick * 0.45), _GREY)
            elif each.kind == "window":
                self._leaf(each, self._thick)
                self._path([each.start, each.end], 0.5)
            elif each.kind == "door":
                self._leaf(each, self._thick * 1.7)
            elif each.kind == "open":
                tip = self._aside(each, 0.5, 0.866 * dist(each.start, each.end) * self._scale)
                self._leaf(SeenStroke("door", each.start, tip), self._thick * 0.7)
            else:
                self._leaf(each, self._thick * 1.7)
        canvas.restoreState()
        for each in plan.strokes:
            if each.kind == "secret":
                self._disc(between(each.start, each.end, 0.5), "S", dark=False)

    def _disc(self, point: Point, letter: str, dark: bool) -> None:
        canvas, (x, y) = self._canvas, self._at(point)
        canvas.saveState()
        canvas.setStrokeColor(INK)
        canvas.setFillColor(INK if dark else WHITE)
        canvas.setLineWidth(0.8)
        canvas.circle(x, y, 5 if letter else 2.6, fill=1)
        canvas.restoreState()
        self._pen.text(x, self._top - y, letter, Style(BOLD, 7, INK), "centre")

    def _write(self, point: Point, text: str, secret: bool, below: float = 0) -> None:
        """On a white plate, so that it reads over a picture. What is the GM's stands in brackets."""
        style = SMALL._replace(font=BOLD, size=self._type_size, colour=_GREY if secret else INK)
        if words := abridged(one_line(text), style, _WIDEST_WORDS * style.size):
            canvas, (x, y), words = self._canvas, self._at(point), f"[{words}]" if secret else words
            canvas.saveState()
            canvas.setFillColor(WHITE, alpha=0.85)
            width, height = width_of(words, style) + 5, style.size + 4
            canvas.roundRect(x - width / 2, y - below - height / 2, width, height, 2, 0, 1)
            canvas.restoreState()
            self._pen.text(x, self._top - y + below, words, style, "centre")

    def words(self, plan: SeenPlan) -> None:
        for area in plan.areas:
            left, top, right, bottom = box_around(area.outline)
            self._write(((left + right) / 2, (top + bottom) / 2), area.label, area.secret)
        for mark in plan.marks:
            if mark.pin:
                self._disc(mark.at, "", dark=not mark.secret)
            self._write(mark.at, mark.text, mark.secret, (self._type_size / 2 + 6) * mark.pin)
