"""Every result of a roll for all, side by side."""

from math import ceil

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from paravent.desktop.i18n import capitalised, say
from paravent.desktop.kit import drawing
from paravent.desktop.kit.dice import draw_die
from paravent.desktop.kit.theme import Colours
from paravent.desktop.players.cards import fitted
from paravent.rules.core.public.view import PublicView, SeenResult

_TITLE, _TILE, _GAP = 52, 134, 10
_SUCCESS, _FAILURE = QColor("#5fd08a"), QColor("#ff8a7c")


def _rows(count: int) -> int:
    return min(ceil(count / 4), 3 + (count > 15))


def results_height(count: int) -> float:
    """In pixels at 1366×768."""
    return _TITLE + min(_rows(count), 2.2) * (_TILE + _GAP) if count else 0


def tiles(count: int, area: QRectF, unit: float) -> list[QRectF]:
    """Under the title, in rows that are centred."""
    down, gap = _rows(count), _GAP * unit
    across = ceil(count / down)
    width, height = min((area.width() + gap) / across, 440 * unit), (area.height() - _TITLE * unit) / down
    return [
        QRectF(
            area.center().x() + (at % across - min(across, count - at // across * across) / 2) * width + gap / 2,
            area.top() + _TITLE * unit + at // across * height,
            width - gap,
            height - gap,
        )
        for at in range(count)
    ]


def paint_results(painter: QPainter, area: QRectF, view: PublicView, unit: float, c: Colours) -> None:
    title = QRectF(area.left(), area.top(), area.width(), (_TITLE - 6) * unit)
    fitted(painter, title, say(view.results_title), 32 * unit, 600, c.text, drawing.CENTRE)
    places = tiles(len(view.results), area, unit)
    widest = max(drawing.text_width(_verdict(each), (100, 700)) for each in view.results)
    pixels = max(min(places[0].height() * 0.28, 90 * places[0].width() / max(widest, 1)), 17 * unit)
    for result, tile in zip(view.results, places, strict=True):
        _paint_result(painter, tile, result, pixels, c)


def _verdict(result: SeenResult) -> str:
    return capitalised(say(result.result))


def _paint_result(painter: QPainter, tile: QRectF, result: SeenResult, pixels: float, c: Colours) -> None:
    """A success is filled in as well as green: colour is not the only signal."""
    unit, ink = tile.height() / _TILE, {True: _SUCCESS, False: _FAILURE, None: c.text}[result.success]
    edge = c.line if result.success is None else ink
    drawing.box(painter, tile, _SUCCESS.darker(420) if result.success else c.card, edge, 12 * unit, 2 * unit)
    line = QRectF(tile.left() + 8 * unit, tile.top() + 5 * unit, tile.width() - 16 * unit, 40 * unit)
    fitted(painter, line, say(result.name), 32 * unit, 600, c.text, drawing.CENTRE)
    fitted(painter, line.translated(0, 41 * unit), _verdict(result), pixels, 700, ink, drawing.CENTRE)
    step = min(42 * unit, line.width() / max(len(result.dice), 1))
    left, top = line.center().x() - (len(result.dice) - 0.1) * step / 2, tile.bottom() - 26 * unit - step * 0.45
    for position, die in enumerate(result.dice):
        draw_die(painter, QRectF(left + position * step, top, step * 0.9, step * 0.9), die, dark=True)
