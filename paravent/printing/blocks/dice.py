"""Die sizes, drawn as the outlines of the dice."""

from math import cos, pi, sin

from paravent.printing.drawing.pen import Pen, Point
from paravent.printing.drawing.style import ACCENT, BOLD, MUTED, OUTLINE, REGULAR, WHITE, Style
from paravent.rules.core.systems.blocks import Ladder

DIE_PITCH, RADIUS = 13.6, 6.2


def _regular(corners: int, drop: float = 0) -> list[Point]:
    return [(sin(2 * pi * each / corners), drop - cos(2 * pi * each / corners)) for each in range(corners)]


SHAPES: dict[int, list[Point]] = {
    4: [(0, -1), (1, 0.82), (-1, 0.82)],
    6: [(-0.8, -0.8), (0.8, -0.8), (0.8, 0.8), (-0.8, 0.8)],
    8: _regular(4),
    10: [(0, -1.04), (1, 0.2), (0, 0.96), (-1, 0.2)],
    12: _regular(5, 0.06),
    20: _regular(6),
}
ROUND = _regular(20)


def steps_of(ladder: Ladder) -> list[int]:
    """With the GM's own size, when it is not among those of the rules."""
    return sorted({*ladder.steps, ladder.value} - {0})


def draw_ladder(pen: Pen, left: float, middle: float, ladder: Ladder) -> None:
    for index, sides in enumerate(steps_of(ladder)):
        centre, held = left + (index + 0.5) * DIE_PITCH, sides == ladder.value
        outline = [(centre + x * RADIUS, middle + y * RADIUS) for x, y in SHAPES.get(sides, ROUND)]
        pen.shape(outline, ACCENT if held else OUTLINE, ACCENT if held else None)
        style = Style(BOLD, 5.6, WHITE) if held else Style(REGULAR, 5.6, MUTED)
        pen.text(centre, middle + (1.4 if sides == 4 else 0.2), str(sides), style, "centre", 7.5)
