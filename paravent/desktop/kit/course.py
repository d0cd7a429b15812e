"""A chase as a track of places, drawn alike for the GM and for the players."""

from collections import defaultdict
from collections.abc import Callable

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPixmap

from paravent.desktop.i18n import say
from paravent.desktop.kit import drawing
from paravent.desktop.kit.theme import Colours
from paravent.rules.core.public.view import SeenCourse, SeenRunner

HEIGHT = 168
"""At scale 1."""
_ROWS, _ROW_HEIGHT, _LEAST_COLUMN = 4, 28, 140


def paint_course(
    painter: QPainter, rect: QRectF, course: SeenCourse, picture: Callable[[str], QPixmap | None], c: Colours
) -> None:
    scale = rect.height() / HEIGHT
    painter.save()
    painter.translate(rect.topLeft())
    painter.scale(scale, scale)
    width, count = rect.width() / scale, max(len(course.places), 1)
    drawing.write(painter, QRectF(2, 0, width, 22), say(course.caption), "title", c.text)
    standing: dict[int, list[SeenRunner]] = defaultdict(list)
    for runner in course.runners:
        standing[min(max(runner.place, 0), count - 1)].append(runner)
    # An empty place gives up room to those where names must be read.
    weights = [2.2 if standing[at] else 1.5 if at == course.goal else 1 for at in range(count)]
    left = 0.0
    for at, label in enumerate(course.places):
        place = QRectF(left, 28, (width + 4) * weights[at] / sum(weights) - 4, HEIGHT - 28)
        left, goal = place.right() + 4, at == course.goal
        drawing.box(painter, place, c.tint if goal else c.card, c.accent if goal else c.line, dashed=goal)
        foot = QRectF(place.left() + 3, place.bottom() - 22, place.width() - 6, 20)
        drawing.write(painter, foot, say(label), "small", c.accent if goal else c.muted, drawing.CENTRE)
        _paint_runners(painter, place.adjusted(4, 6, -4, -22), standing[at], picture, c)
    painter.restore()


def _paint_runners(
    painter: QPainter, rect: QRectF, runners: list[SeenRunner], picture: Callable[[str], QPixmap | None], c: Colours
) -> None:
    if len(runners) == 1:
        (runner,), middle = runners, rect.center().x()
        face = QRectF(middle - 23, rect.top() + 10, 46, 46)
        drawing.face(painter, face, say(runner.name), runner.friendly, picture(runner.portrait))
        line = QRectF(rect.left(), face.bottom() + 6, rect.width(), 18)
        drawing.write_name(painter, line, say(runner.name), "strong", c.text, drawing.CENTRE)
        drawing.write(painter, line.translated(0, 18), say(runner.detail), "small", c.muted, drawing.CENTRE)
        return
    columns = max(1, int(rect.width() // _LEAST_COLUMN)) if len(runners) > _ROWS else 1
    cells = [
        QRectF(rect.left() + across * (wide := rect.width() / columns), rect.top() + down * _ROW_HEIGHT, wide, 16)
        for across in range(columns)
        for down in range(_ROWS)
    ]
    named = runners if len(runners) <= len(cells) else runners[: len(cells) - 1]
    for cell, runner in zip(cells, named, strict=False):
        name = say(runner.name)
        drawing.face(painter, QRectF(cell.x(), cell.y() + 2, 24, 24), name, runner.friendly, picture(runner.portrait))
        line = cell.adjusted(28, 0, -2, 0).translated(0, 0 if runner.detail else 6)
        drawing.write_name(painter, line, name, "chip", c.text)
        drawing.write(painter, line.translated(0, 13), say(runner.detail), (11, 400), c.muted)
    if others := len(runners) - len(named):
        drawing.write(painter, cells[-1].translated(0, 6), f"+{others}", "chip", c.muted, drawing.CENTRE)
