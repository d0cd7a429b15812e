"""A body seen from the front, with a line for the wounds of each part."""

from functools import partial

from paravent.printing.drawing.pen import Pen, Point
from paravent.printing.drawing.style import CAPTION, INK, OUTLINE, POOL, SMALL, WASH, WHITE
from paravent.printing.drawing.typeset import width_of
from paravent.printing.layout.sections import Cell, Section, Strip, Voice, height_of, text_row
from paravent.rules.core.systems.blocks import BodyFigure, BodyPart

WIDTH, HEIGHT, LEADER = 50.0, 132.0, 9.0
LEAST_ROW, TALLEST = 21.0, 320.0

# The right half, from the spine. Limbs are drawn twice; the others are joined to their mirror image.
_LIMBS: dict[str, list[Point]] = {
    "arms": [(13.4, 22), (18, 24), (20.6, 44), (23.4, 65), (19, 66), (15, 46), (13.4, 36)],
    "hands": [(19, 67.2), (23.8, 66.2), (25, 73), (23, 78), (19.4, 75)],
    "legs": [(0.8, 70), (11.6, 63), (12, 80), (10.4, 96), (10.4, 106), (8.2, 123), (3.4, 123), (2.2, 100)],
    "feet": [(3.2, 124.2), (8.4, 124.2), (13.6, 129.6), (13.6, 132), (2.8, 132)],
}
_TRUNK: dict[str, list[Point]] = {
    "head": [(5, 0), (7.6, 7), (6.4, 14), (2.6, 19)],
    "torso": [(3, 19.8), (12.2, 21.6), (12.2, 36), (9.4, 50), (11.4, 61.6), (1.5, 68.6)],
    "organs": [(4.6, 30), (6.2, 37), (4.6, 48), (1.5, 51)],
}
_ANCHORS: dict[str, Point] = {
    "head": (4, 9),
    "torso": (8.5, 26.5),
    "organs": (2, 41),
    "arms": (19.6, 55),
    "hands": (22.4, 72),
    "legs": (7, 99),
    "feet": (8.4, 129),
}


def body_figure(block: BodyFigure, voice: Voice) -> Section:
    return Section(block.title, [partial(_body, block, voice)] if block.parts else [])


def _body(block: BodyFigure, voice: Voice, width: float) -> list[Strip]:
    parts = sorted(block.parts, key=lambda part: _ANCHORS[part.part][1])
    armoured: set[str] = {part.part for part in parts if part.armoured and not voice.blank}
    left = WIDTH + LEADER
    rows = [_part(part, voice, width - left) for part in parts]
    heights = [max(LEAST_ROW, (HEIGHT + 12) / len(rows), height_of(row) + 3) for row in rows]
    if sum(heights) > TALLEST:  # Lines of their own can run on to another page.
        figure = Strip(HEIGHT + 12, lambda pen, x, y: _silhouette(pen, x + width / 2, y + 6, armoured))
        return [figure, *(strip for part in parts for strip in _part(part, voice, width))]

    def draw(pen: Pen, x: float, y: float) -> None:
        spine, crown = x + WIDTH / 2, y + (sum(heights) - HEIGHT) / 2
        _silhouette(pen, spine, crown, armoured)
        for index, (part, row, height) in enumerate(zip(parts, rows, heights, strict=True)):
            if index:
                pen.rule(x + left, y, width - left)
            across, down = _ANCHORS[part.part]
            elbow = (x + WIDTH + 1, crown + down)
            pen.line([(spine + across, crown + down), elbow, (x + left - 2, y + 7.5)], OUTLINE)
            top = y + 2
            for strip in row:
                strip.draw(pen, x + left, top)
                top += strip.height
            y += height

    return [Strip(sum(heights), draw)]


def _part(part: BodyPart, voice: Voice, width: float) -> list[Strip]:
    label, caption, harm = voice.say(part.label), voice.say(part.caption), voice.value(part.harm)
    taken = width_of(label, POOL) + 4
    if taken + width_of(caption, CAPTION) <= width:
        strips = text_row([Cell(label, POOL, 0, width), Cell(caption, CAPTION, taken, width - taken)], inset=0)
    else:
        strips = text_row([Cell(label, POOL, 0, width)], inset=0) + text_row(
            [Cell(caption, CAPTION, 0, width)], inset=0
        )
    return strips + text_row([Cell(harm, SMALL, 0, width)], inset=0)


def _silhouette(pen: Pen, spine: float, crown: float, armoured: set[str]) -> None:
    outlines = [(name, [*half, *((-x, y) for x, y in reversed(half))]) for name, half in _TRUNK.items()]
    outlines += [(name, [(side * x, y) for x, y in limb]) for name, limb in _LIMBS.items() for side in (1, -1)]
    for name, outline in outlines:
        points, soft = [(spine + x, crown + y) for x, y in outline], 0.5 if name in ("head", "organs") else 0.3
        pen.shape(points, INK if name in armoured else OUTLINE, WASH if name in armoured else WHITE, soft)
