"""Buttons that show their key, and check boxes whose label wraps. Both paint users' text as plain text."""

from collections.abc import Callable
from typing import Literal

from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QCheckBox, QSizePolicy, QWidget

from paravent.desktop.kit import drawing
from paravent.desktop.kit.keys import is_enter, key_label
from paravent.desktop.kit.layout import set_tip
from paravent.desktop.kit.theme import CONTROL_HEIGHT, blend, colours, font, metrics

Kind = Literal["plain", "primary", "flat", "quiet", "tab", "slot"]
_PADDING: dict[Kind, int] = {"plain": 11, "primary": 12, "flat": 8, "quiet": 6, "tab": 12, "slot": 12}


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

    @property
    def _role(self) -> str:
        return {"primary": "strong", "tab": "strong", "quiet": "small", "slot": "small"}.get(self.kind, "body")

    def _key_width(self) -> int:
        return drawing.text_width(key_label(self.key), "small") + 7 if self.key else 0

    def sizeHint(self) -> QSize:
        width = drawing.text_width(self.label, self._role) + self._key_width() + 2 * _PADDING[self.kind] + 1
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
        c, rect, active = colours(), QRectF(self.rect()), self.isEnabled()
        hover = active and (self.underMouse() or self.isDown())
        ink, soft = c.text, c.muted
        with drawing.painter_on(self) as painter:
            if self.kind == "primary" and active:
                drawing.box(painter, rect, blend(c.accent, c.text, 0.12 * hover))
                ink = soft = c.on_fill
            elif self.kind in ("plain", "primary"):
                drawing.box(painter, rect, c.tint if self.lit else c.card, c.accent if hover or self.lit else c.line)
            elif self.kind == "tab":
                ink = c.text if self.lit or hover else c.muted
                if self.lit:
                    painter.fillRect(QRectF(12, rect.height() - 2, rect.width() - 24, 2), c.accent)
            else:
                ink = c.accent if self.lit else c.text if hover or self.kind == "flat" else c.muted
                if hover or self.lit:
                    drawing.box(painter, rect, c.tint)
                if self.kind == "slot":
                    drawing.box(painter, rect, None, c.outline, dashed=True)
            if self.hasFocus():
                drawing.box(painter, rect, None, c.text if self.kind == "primary" else c.accent, width=2)
            if not active:
                ink = soft = c.outline
            rect.adjust(_PADDING[self.kind], 0, -_PADDING[self.kind], 0)
            middle = rect.center().y()
            if self.glyph:
                left = rect.left() if self.label else rect.center().x() - 8
                drawing.icon(painter, left, middle, self.glyph, c.accent if self.lit else ink)
                rect.adjust(22, 0, 0, 0)
            if self.drops:
                drawing.icon(painter, rect.right() - 14, middle, "chevron-down", soft, 14)
                rect.adjust(0, 0, -18, 0)
            if self.key:
                drawing.write(painter, rect, key_label(self.key), "small", soft, drawing.RIGHT)
            drawing.write(painter, rect.adjusted(0, 0, -self._key_width(), 0), self.label, self._role, ink)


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
