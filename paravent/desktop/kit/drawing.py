"""The shapes that every view paints: cards, text, chips, pips, boxes, dice, faces and icons."""

from collections.abc import Callable
from functools import lru_cache
from zlib import crc32

from PySide6.QtCore import QByteArray, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPaintDevice, QPainter, QPen, QPixmap, QStaticText

from paravent.desktop.kit.theme import RADIUS, Colours, font, sized
from paravent.resources import ICONS
from paravent.rules.core.systems.blocks import Meter

Face = str | tuple[int, int] | tuple[int, int, bool]
"""A role of the type scale, or the arguments of `sized`."""
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
_UNLIMITED = 1 << 30
PIP, PIP_STEP = 9, 12
BOX, BOX_STEP = 13, 16

_FRIENDS = ("#7a58b5", "#a66d1f", "#3a74b4", "#2f8455", "#a94f8a", "#2b7f91", "#77792a", "#5661c0")
_FOE = "#8e4644"


def painter_on(device: QPaintDevice) -> QPainter:
    painter = QPainter(device)
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
    return painter


def picture_of(size: QSizeF, ratio: float, draw: Callable[[QPainter], None], ground: QColor | None = None) -> QPixmap:
    """Draws once into a picture as sharp as the screen, to be copied at each repaint."""
    pixmap = QPixmap((size * ratio).toSize())
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(ground or Qt.GlobalColor.transparent)
    if not pixmap.isNull():
        with painter_on(pixmap) as painter:
            draw(painter)
    return pixmap


def box(
    painter: QPainter,
    rect: QRectF,
    fill: QColor | None,
    edge: QColor | None = None,
    radius: float = RADIUS,
    width: float = 1,
    dashed: bool = False,
) -> None:
    painter.setBrush(fill or Qt.BrushStyle.NoBrush)
    style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
    painter.setPen(QPen(edge, width, style) if edge else Qt.PenStyle.NoPen)
    inset = width / 2 if edge else 0
    painter.drawRoundedRect(rect.adjusted(inset, inset, -inset, -inset), radius, radius)


@lru_cache(maxsize=2048)
def _laid_out(words: str, face: Face, room: int) -> tuple[QStaticText, QFont, int, int]:
    """Shaping a line costs several times more than drawing it, and most lines are drawn again and again."""
    typeface = font(face) if isinstance(face, str) else sized(*face)
    measure, words = QFontMetrics(typeface), words.replace("\n", " ")
    if (width := measure.horizontalAdvance(words)) > room:
        words = measure.elidedText(words, Qt.TextElideMode.ElideRight, room)
        width = measure.horizontalAdvance(words)
    line = QStaticText(words)
    line.setTextFormat(Qt.TextFormat.PlainText)
    return line, typeface, width, measure.height()


def text_width(words: str, face: Face) -> int:
    return _laid_out(words, face, _UNLIMITED)[2]


def write(painter: QPainter, rect: QRectF, words: str, face: Face, colour: QColor, align: float = LEFT) -> int:
    """One line, cut with an ellipsis if need be. Gives the width used."""
    if not words:
        return 0
    left, top, room, tall = rect.x(), rect.y(), rect.width(), rect.height()
    line, typeface, width, height = _laid_out(words, face, _UNLIMITED)
    if width > room:
        line, typeface, width, height = _laid_out(words, face, max(0, int(room)))
    painter.setFont(typeface)
    painter.setPen(colour)
    painter.drawStaticText(round(left + (room - width) * align), round(top + (tall - height) / 2), line)
    return width


def write_name(painter: QPainter, rect: QRectF, name: str, face: Face, colour: QColor, align: float = LEFT) -> int:
    """A name that is cut keeps its number, which is all that tells namesakes apart."""
    stem, _, number = name.rpartition(" ")
    if not (stem and number.isdigit()) or text_width(name, face) <= rect.width():
        return write(painter, rect, name, face, colour, align)
    used = write(painter, rect.adjusted(0, 0, -text_width(number, face) - 4, 0), stem, face, colour) + 2
    return used + write(painter, rect.adjusted(used, 0, 0, 0), number, face, colour)


def wrapped(words: str, face: Face, room: int, most: int) -> list[str]:
    """The last line keeps all that is left, for `write` to cut."""
    lines = [""]
    for word in words.replace("\n", " ").split(" "):
        if lines[-1] and len(lines) < most and text_width(f"{lines[-1]} {word}", face) > room:
            lines.append(word)
        else:
            lines[-1] = f"{lines[-1]} {word}" if lines[-1] else word
    return lines


def chip_width(words: str) -> int:
    return text_width(words, "small") + 16


def chip(painter: QPainter, left: float, middle: float, words: str, fill: QColor, ink: QColor, room: float) -> float:
    rect = QRectF(left, middle - 9, min(chip_width(words), room), 18)
    box(painter, rect, fill, radius=9)
    write(painter, rect.adjusted(7, 0, -7, 0), words, "small", ink, CENTRE)
    return rect.width()


def pips(painter: QPainter, left: float, middle: float, value: int, total: int, c: Colours) -> None:
    """Past the total, the last pip becomes a plus; below zero, they count the debt."""
    ink = c.danger if value < 0 else c.accent
    for position in range(total):
        rect = QRectF(left + position * PIP_STEP, middle - PIP / 2, PIP, PIP)
        if position == total - 1 and abs(value) > total:
            write(painter, rect.adjusted(-2, -2, 2, 0), "+", "chip", ink, CENTRE)
        elif position < value:
            box(painter, rect, ink, radius=PIP / 2)
        else:
            box(painter, rect, None, ink if position < -value else c.outline, PIP / 2, 0.8)


def boxes(
    painter: QPainter, left: float, middle: float, filled: int, total: int, c: Colours, harmful: bool, size: float = BOX
) -> None:
    for position in range(total):
        rect = QRectF(left + position * size * BOX_STEP / BOX, middle - size / 2, size, size)
        if position >= filled:
            box(painter, rect, None, c.outline, size / 4, max(1, size / 14))
            continue
        box(painter, rect, c.danger if harmful else c.muted, radius=size / 4)
        cross = rect.adjusted(size * 0.3, size * 0.3, -size * 0.3, -size * 0.3)
        painter.setPen(QPen(c.card, size / 9, c=Qt.PenCapStyle.RoundCap))
        painter.drawLine(cross.topLeft(), cross.bottomRight())
        painter.drawLine(cross.topRight(), cross.bottomLeft())


def meter(painter: QPainter, rect: QRectF, shown: Meter, c: Colours) -> None:
    """A bar, notched at each mark."""
    box(painter, rect, c.line, radius=rect.height() / 2)
    if (share := min(1, shown.value / max(shown.total, 1))) > 0:
        filled = QRectF(rect.left(), rect.top(), max(rect.height(), rect.width() * share), rect.height())
        box(painter, filled, c.danger if shown.alarming else c.accent, radius=rect.height() / 2)
    for at, _ in shown.marks:
        if 0 < at < shown.total:
            painter.fillRect(
                QRectF(rect.left() + rect.width() * at / shown.total - 1, rect.top(), 2, rect.height()), c.card
            )


def face(painter: QPainter, rect: QRectF, name: str, friendly: bool, portrait: QPixmap | None) -> None:
    """A portrait, or an initial on a colour that depends on the name shown and nothing else."""
    if portrait:
        side = min(portrait.width(), portrait.height())
        square = portrait.copy((portrait.width() - side) // 2, (portrait.height() - side) // 4, side, side)
        pixels = max(1, round(rect.width() * painter.deviceTransform().m11()))
        sharp = square.scaled(pixels, pixels, mode=Qt.TransformationMode.SmoothTransformation)
        scale = rect.width() / pixels
        painter.save()
        painter.translate(rect.topLeft())
        painter.scale(scale, scale)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(sharp)
        painter.drawEllipse(QRectF(0, 0, pixels, pixels))
        painter.restore()
        return
    ground = _FRIENDS[crc32(name.encode(errors="replace")) % len(_FRIENDS)] if friendly else _FOE
    box(painter, rect, QColor(ground), radius=rect.width() / 2)
    initial = next((letter.upper() for letter in name if letter.isalnum()), "?")
    write(painter, rect, initial, (int(rect.width() * 0.44), 600), QColor("white"), CENTRE)


@lru_cache(maxsize=128)
def icon_picture(name: str, colour: str, size: int, ratio: float) -> QPixmap:
    from PySide6.QtSvg import QSvgRenderer

    renderer = QSvgRenderer(QByteArray((ICONS / f"{name}.svg").read_bytes().replace(b"currentColor", colour.encode())))
    return picture_of(QSizeF(size, size), ratio, lambda painter: renderer.render(painter, QRectF(0, 0, size, size)))


def icon(painter: QPainter, left: float, middle: float, name: str, colour: QColor, size: int = 16) -> None:
    pixmap = icon_picture(name, colour.name(), size, painter.device().devicePixelRatioF())
    painter.drawPixmap(QPointF(round(left), round(middle - size / 2)), pixmap)
