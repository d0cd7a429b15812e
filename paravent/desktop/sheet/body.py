"""A figure that shows where somebody is hurt, and what protects each part."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from paravent.desktop.i18n import say
from paravent.desktop.kit import drawing
from paravent.desktop.kit.layout import set_tip
from paravent.desktop.kit.theme import blend, colours
from paravent.rules.core.systems.blocks import BodyFigure, BodyPart
from paravent.rules.core.words.text import joined

_FIGURE_WIDTH, _FIGURE_HEIGHT, _LINE = 84, 186, 33
# Rounded strokes, as two ends and a thickness, on a figure whose spine is at x = 0. Limbs are mirrored.
_STROKES = {
    "legs": (8, 100, 11, 164, 13),
    "feet": (11, 177, 17, 178, 8),
    "arms": (21, 41, 30, 88, 10),
    "hands": (32, 100, 32, 102, 9),
    "torso": (0, 48, 0, 80, 31),
    "organs": (0, 60, 0, 68, 13),
    "head": (0, 14, 0, 17, 23),
}


class Body(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.parts: tuple[BodyPart, ...] = ()

    def present(self, figure: BodyFigure) -> None:
        self.parts = figure.parts
        spoken = say(joined((joined([part.label, part.caption, part.harm]) for part in self.parts), "\n"))
        self.setAccessibleName(say(figure.title))
        set_tip(self, spoken)
        self.setFixedHeight(max(_FIGURE_HEIGHT, _LINE * len(self.parts)))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        c, known = colours(), {part.part: part for part in self.parts}
        with drawing.painter_on(self) as painter:
            room, step = self.width() - _FIGURE_WIDTH - 4, self.height() / max(len(self.parts), 1)
            for position, part in enumerate(self.parts):
                line = QRectF(
                    _FIGURE_WIDTH + 4, (position + 0.5) * step - (16 if part.harm or part.caption else 8), room, 16
                )
                used = drawing.write(painter, line, say(part.label), "body", c.text)
                if part.harm:
                    drawing.write(
                        painter, line.adjusted(used + 6, 0, 0, 0), say(part.harm), "chip", c.danger, drawing.RIGHT
                    )
                drawing.write(painter, line.translated(0, 15), say(part.caption), (11, 400), c.muted)
            painter.translate(_FIGURE_WIDTH / 2 - 2, (self.height() - _FIGURE_HEIGHT) / 2)
            for name in _STROKES:
                # Hands go with arms and feet with legs, in a system that does not tell them apart.
                stand_in = {"hands": "arms", "feet": "legs"}.get(name)
                found = next((known[key] for key in known if key == name), None)
                found = found or next((known[key] for key in known if key == stand_in), None)
                if found or name != "organs":
                    _paint_part(painter, name, found)


def _paint_part(painter: QPainter, name: str, part: BodyPart | None) -> None:
    c, (x1, y1, x2, y2, thickness) = colours(), _STROKES[name]
    fill = c.danger if part and part.harm else blend(c.line, c.outline, 0.5 * (name == "organs"))
    edge = c.accent if part and part.armoured else c.card
    for colour, width in ((edge, thickness + 4), (fill, thickness)):
        painter.setPen(QPen(colour, width, c=Qt.PenCapStyle.RoundCap))
        for side in (-1, 1) if x1 else (1,):
            painter.drawLine(QPointF(side * x1, y1), QPointF(side * x2, y2))
