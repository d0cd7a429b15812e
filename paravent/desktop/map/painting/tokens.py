"""Tokens. Each is drawn once at its size, then copied: a drag repaints a hundred of them at every frame."""

from collections.abc import Callable, Collection
from functools import partial
from math import inf

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap

from paravent.desktop.i18n import current_language, say
from paravent.desktop.kit import drawing
from paravent.desktop.map.painting.camera import Camera
from paravent.rules.core.public.seen_map import Face, SeenToken, mark_number, token_marks

FRIEND, FOE = QColor("#2f6fb5"), QColor("#a23f39")
DARK, LIGHT, AMBER = QColor("#14171c"), QColor("#ffffff"), QColor("#f0b83e")
_HEALTHY, _HURT = QColor("#5fd08a"), QColor("#ff7a6b")
_SMALLEST, _LARGEST, _WORDED_FROM = 18, 256, 34
_ROOM = 1.7
"""A token's picture is this much wider than the token, for its halo and its caption."""
_Drawn = dict[tuple[bool, float], tuple[int, QPixmap]]
"""By whether it is picked and its size: the diameter that it was drawn at, and its picture."""


def diameter(token: SeenToken, camera: Camera) -> int:
    """By steps, so that zooming seldom draws them anew."""
    exact = max(_SMALLEST, token.size * camera.scale * 0.94)
    step = 2 if exact < 40 else 4 if exact < 100 else 8
    return int(exact // step * step)


class Sprites:
    def __init__(self, portrait: Callable[[str], QPixmap | None], most_resized: float = inf) -> None:
        """Past `most_resized` in a frame of a zoom, the others are stretched until the next."""
        self._portrait, self._most_resized = portrait, most_resized
        self._drawn: dict[Face, tuple[str, _Drawn]] = {}
        self._drawn_for: object = None
        self._faces: list[Face] = []
        self._cast: list[tuple[str, _Drawn]] = []
        """For each of the faces, its mark and its pictures."""

    def _recast(self, tokens: Collection[SeenToken], ratio: float) -> None:
        """Only when the faces change: marking and hashing a hundred is not free."""
        faces, drawn_for = [token.face for token in tokens], (ratio, current_language())
        if (faces, drawn_for) == (self._faces, self._drawn_for):
            return
        if drawn_for != self._drawn_for:
            self._drawn = {}
        if self._drawn.keys() != set(faces):  # Or else a token was only picked up, or put down.
            known = {(face, mark): drawn for face, (mark, drawn) in self._drawn.items()}
            self._drawn = {face: (mark, known.get((face, mark), {})) for face, mark in token_marks(tokens, say).items()}
        self._faces, self._drawn_for, self._cast = faces, drawn_for, [self._drawn[face] for face in faces]

    def paint(
        self, painter: QPainter, tokens: Collection[SeenToken], camera: Camera, picked: Collection[SeenToken] = ()
    ) -> bool:
        """False when another frame would be sharper."""
        ratio, resized = painter.device().devicePixelRatioF(), 0
        self._recast(tokens, ratio)
        marked = {id(token) for token in picked}
        width, height, left, top, scale = camera
        diameters = {size: diameter(token, camera) for size, token in {each.size: each for each in tokens}.items()}
        for token, (mark, known) in zip(tokens, self._cast, strict=True):
            across = diameters[token.size]
            half, x, y = round(across * _ROOM / 2), round((token.x - left) * scale), round((token.y - top) * scale)
            if not (-half < x < width + half and -half < y < height + half):
                continue
            key, wanted = (id(token) in marked, token.size), min(across, _LARGEST)
            sprite = known.get(key)
            resized += (is_stale := sprite is not None and sprite[0] != wanted)
            if sprite is None or (is_stale and resized <= self._most_resized):
                sprite = known[key] = wanted, self._sprite(token.face, mark, wanted, key[0], ratio)
            if sprite[0] == across:
                painter.drawPixmap(x - half, y - half, sprite[1])
            else:
                painter.drawPixmap(x - half, y - half, 2 * half, 2 * half, sprite[1])
        return resized <= self._most_resized

    def _sprite(self, face: Face, mark: str, across: int, picked: bool, ratio: float) -> QPixmap:
        side = 2 * round(across * _ROOM / 2)
        disc = QRectF((side - across) / 2, (side - across) / 2, across, across)
        portrait = self._portrait(face.portrait)
        draw = partial(_paint_token, disc=disc, face=face, mark=mark, picked=picked, portrait=portrait)
        return drawing.picture_of(QSizeF(side, side), ratio, draw)


def _grown(rect: QRectF, by: float) -> QRectF:
    return rect.adjusted(-by, -by, by, by)


def _paint_token(
    painter: QPainter, disc: QRectF, face: Face, mark: str, picked: bool, portrait: QPixmap | None
) -> None:
    """Friends are round and foes have corners: colour is not the only signal."""
    across, side = disc.width(), FRIEND if face.friendly else FOE
    corner, rim = across * (0.5 if face.friendly else 0.26), max(1.5, across / 13)
    halos = [LIGHT] * picked + [AMBER] * face.acting
    for position, colour in enumerate(halos):
        halo = max(3.2, across / 9) * (len(halos) - position) ** 0.7
        drawing.box(painter, _grown(disc, halo), colour, DARK, corner + halo)
    painter.setOpacity(0.5 if face.out else 0.72 if face.hidden else 1)
    edge = LIGHT if face.hidden else DARK
    drawing.box(painter, disc, side, edge, corner, 1.6 if face.hidden else 1, dashed=face.hidden)
    if portrait:
        drawing.face(painter, _grown(disc, -rim), "", face.friendly, portrait)
    if not portrait:
        pixels = int(across * (0.46 if len(mark) < 3 else 0.36 if len(mark) < 4 else 0.28))
        drawing.write(painter, _grown(disc, 4), mark, (pixels, 700), LIGHT, drawing.CENTRE)
    elif number := mark_number(mark):
        _badge(painter, disc.topLeft(), across, number, side, LIGHT)
    painter.setOpacity(1)
    if face.out:
        cross = _grown(disc, -across * 0.16)
        painter.setPen(QPen(DARK, rim, c=Qt.PenCapStyle.RoundCap))
        painter.drawLine(cross.bottomLeft(), cross.topRight())
    elif face.health is not None and face.health < 1:
        bar = QRectF(disc.left() + across * 0.1, disc.bottom() - rim * 2, across * 0.8, rim * 2 + 1)
        drawing.box(painter, bar, DARK, radius=rim)
        left = QRectF(bar.left() + 1, bar.top() + 1, (bar.width() - 2) * face.health, bar.height() - 2)
        drawing.box(painter, left, _HEALTHY if face.health > 0.5 else _HURT, radius=rim - 1)
    if face.conditions:
        count = len(face.conditions)
        _badge(painter, disc.topRight(), across, say(face.conditions[0])[:1] if count == 1 else str(count), AMBER, DARK)
    if across >= _WORDED_FROM and face.health is None and not face.out:
        _caption(painter, disc, say(face.word))


def _caption(painter: QPainter, disc: QRectF, word: str) -> None:
    """On as many lines as keep it clear of the next token. One that cannot be read whole is left out."""
    pixels, room = max(9, int(disc.width() * 0.2)), int(disc.width() * 1.15)
    lines = drawing.wrapped(word, (pixels, 600), room, 2)
    width = max((drawing.text_width(line, (pixels, 600)) for line in lines), default=0)
    if not word or " ".join(lines) != word or width > room:
        return
    height = pixels * 1.1
    plate = QRectF(0, 0, width + 4, height * len(lines) + 1)
    plate.moveCenter(QPointF(disc.center().x(), disc.bottom()))
    drawing.box(painter, plate, DARK, radius=pixels * 0.4)
    for position, line in enumerate(lines):
        spot = QRectF(plate.left() - 2, plate.top() + position * height, width + 8, height)
        drawing.write(painter, spot, line, (pixels, 600), LIGHT, drawing.CENTRE)


def _badge(painter: QPainter, corner: QPointF, across: float, words: str, fill: QColor, ink: QColor) -> None:
    size = max(10.0, across * 0.36)
    rect = QRectF(corner.x() - size / 2, corner.y() - size * 0.2, size, size)
    rect.translate(size * (0.3 if ink is LIGHT else -0.3), 0)
    drawing.box(painter, rect, fill, DARK, size / 2)
    drawing.write(painter, _grown(rect, 4), words, (int(size * (0.7 if len(words) < 2 else 0.55)), 700), ink, 0.5)
