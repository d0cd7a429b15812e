"""Buttons that show their key, and check boxes whose label wraps. Both paint users' text as plain text."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Literal, NamedTuple

from PySide6.QtCore import QPoint, QRect, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QAbstractButton, QApplication, QCheckBox, QSizePolicy, QWidget

from paravent.desktop.kit import drawing
from paravent.desktop.kit.keys import is_enter, key_label
from paravent.desktop.kit.layout import set_tip
from paravent.desktop.kit.theme import CONTROL_HEIGHT, Look, blend, colours, font, metrics

Kind = Literal["plain", "primary", "flat", "quiet", "tab", "slot"]
_PADDING: dict[Kind, int] = {"plain": 11, "primary": 12, "flat": 8, "quiet": 6, "tab": 12, "slot": 12}
_ROLES: dict[Kind, str] = {"primary": "strong", "tab": "strong", "quiet": "small", "slot": "small"}


class _Face(NamedTuple):
    label: str
    key: str
    kind: Kind
    glyph: str
    drops: bool
    lit: bool
    enabled: bool
    hover: bool
    has_focus: bool


def _key_width(key: str) -> int:
    return drawing.text_width(key, "small") + 7 if key else 0


@lru_cache(maxsize=128)
def _picture(face: _Face, width: int, height: int, ratio: float, _look: int) -> QPixmap:
    """The same few buttons are painted again at almost every command."""
    return drawing.picture_of(QSizeF(width, height), ratio, partial(_draw, face, QRectF(0, 0, width, height)))


def _draw(face: _Face, rect: QRectF, painter: QPainter) -> None:
    c = colours()
    ink, soft = c.text, c.muted
    if face.kind == "primary" and face.enabled:
        drawing.box(painter, rect, blend(c.accent, c.text, 0.12 * face.hover))
        ink = soft = c.on_fill
    elif face.kind in ("plain", "primary"):
        drawing.box(painter, rect, c.tint if face.lit else c.card, c.accent if face.hover or face.lit else c.line)
    elif face.kind == "tab":
        ink = c.text if face.lit or face.hover else c.muted
        if face.lit:
            painter.fillRect(QRectF(12, rect.height() - 2, rect.width() - 24, 2), c.accent)
    else:
        ink = c.accent if face.lit else c.text if face.hover or face.kind == "flat" else c.muted
        if face.hover or face.lit:
            drawing.box(painter, rect, c.tint)
        if face.kind == "slot":
            drawing.box(painter, rect, None, c.outline, dashed=True)
    if face.has_focus:
        drawing.box(painter, rect, None, c.text if face.kind == "primary" else c.accent, width=2)
    if not face.enabled:
        ink = soft = c.outline
    rect.adjust(_PADDING[face.kind], 0, -_PADDING[face.kind], 0)
    middle = rect.center().y()
    if face.glyph:
        left = rect.left() if face.label else rect.center().x() - 8
        drawing.icon(painter, left, middle, face.glyph, c.accent if face.lit else ink)
        rect.adjust(22, 0, 0, 0)
    if face.drops:
        drawing.icon(painter, rect.right() - 14, middle, "chevron-down", soft, 14)
        rect.adjust(0, 0, -18, 0)
    if face.key:
        drawing.write(painter, rect, face.key, "small", soft, drawing.RIGHT)
    drawing.write(
        painter, rect.adjusted(0, 0, -_key_width(face.key), 0), face.label, _ROLES.get(face.kind, "body"), ink
    )


class Button(QAbstractButton):
    def __init__(
        self,
        label: str = "",
        on_click: Callable[[], object] | None = None,
        *,
        kind: Kind = "plain",
        key: str = "",
        icon: str = "",
        name: str = "",
        drops: bool = False,
        parent: QWidget | None = None,
    ) -> None:
        super().__init__(parent)
        self.label, self.key, self.kind, self.glyph, self.drops = "", "", kind, icon, drops
        self.lit = False
        self.takes_enter = True
        self.on_click = on_click
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.clicked.connect(self._clicked)
        self.present(label, key)
        if name:
            self.describe(name)

    def _clicked(self) -> None:
        if self.on_click:
            self.on_click()
        if QApplication.activePopupWidget():  # A menu has taken the mouse, and Qt would never say that it has left.
            self.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False)
            self.update()

    def present(self, label: str, key: str = "", kind: Kind | None = None) -> None:
        if (label, key, kind or self.kind) != (self.label, self.key, self.kind):
            self.label, self.key, self.kind = label, key, kind or self.kind
            self.setAccessibleName(label)
            self.updateGeometry()
            self.update()

    def describe(self, name: str) -> None:
        self.setAccessibleName(name)
        set_tip(self, name)

    def light(self, lit: bool) -> None:
        if lit != self.lit:
            self.lit = lit
            self.update()

    def sizeHint(self) -> QSize:
        width = (
            drawing.text_width(self.label, _ROLES.get(self.kind, "body"))
            + _key_width(key_label(self.key))
            + 2 * _PADDING[self.kind]
            + 1
        )
        width += (22 if self.label else 16) * bool(self.glyph) + 18 * self.drops
        return QSize(width, {"tab": 44, "quiet": 26}.get(self.kind, CONTROL_HEIGHT))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint().boundedTo(QSize(56, 99))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.takes_enter and is_enter(event) and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        enabled = self.isEnabled()
        state = self.lit, enabled, enabled and (self.underMouse() or self.isDown()), self.hasFocus()
        face = _Face(self.label, key_label(self.key), self.kind, self.glyph, self.drops, *state)
        with QPainter(self) as painter:
            painter.drawPixmap(
                0, 0, _picture(face, self.width(), self.height(), self.devicePixelRatioF(), Look.version)
            )


class Check(QCheckBox):
    _INDENT = 22
    _FLAGS = Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignTop

    def __init__(self, label: str, checked: bool = False) -> None:
        super().__init__()
        self.label = label
        self.setAccessibleName(label)
        self.setChecked(checked)
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def heightForWidth(self, width: int) -> int:
        return metrics("body").boundingRect(QRect(0, 0, width - self._INDENT, 0), self._FLAGS, self.label).height() + 6

    def hitButton(self, pos: QPoint) -> bool:
        return self.rect().contains(pos)

    def paintEvent(self, event: QPaintEvent) -> None:
        c, on = colours(), self.isChecked()
        with drawing.painter_on(self) as painter:
            edge = c.text if self.hasFocus() else c.accent if on else c.outline
            drawing.box(painter, QRectF(0, 3, 16, 16), c.accent if on else c.card, edge, 4, 1 + self.hasFocus())
            if on:
                drawing.icon(painter, 2, 11, "check", c.on_fill, 12)
            painter.setFont(font("body"))
            painter.setPen(c.text)
            painter.drawText(self.rect().adjusted(self._INDENT, 3, 0, 0), self._FLAGS, self.label)
