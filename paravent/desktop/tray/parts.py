"""The tray changes at every command. These parts spare it most of Qt's measuring."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from paravent.desktop.desk.desk import Move
from paravent.desktop.i18n import say
from paravent.desktop.kit.buttons import Button
from paravent.desktop.kit.layout import Recycled, flowed, label

_GAP = 6


class _Paragraph(QLabel):
    """Its width is given. For these two hints, Qt would wrap the text half a dozen times."""

    def sizeHint(self) -> QSize:
        return QSize(0, 0)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)


def paragraph(role: str = "body", tone: str = "") -> QLabel:
    return label(role=role, tone=tone, wrap=True, kind=_Paragraph)


@contextmanager
def rearranging(*widgets: QWidget) -> Iterator[None]:
    """Qt lays a visible widget out anew each time that one of its parts is shown. Within this, it waits."""
    held = [layout for widget in widgets if (layout := widget.layout()) and layout.isEnabled()]
    for layout in held:
        layout.setEnabled(False)
    try:
        yield
    finally:
        for layout in held:
            layout.setEnabled(True)


class ButtonRows(QWidget):
    """Left to right, then on to the next line."""

    def __init__(self) -> None:
        super().__init__()
        self._buttons = Recycled(lambda _: Button(parent=self))
        self._sizes: list[QSize] = []
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.hide()

    @property
    def shown(self) -> list[Button]:
        return self._buttons.shown

    def present(self, moves: Sequence[Move], primary: Move | None) -> None:
        for button, move in self._buttons.take(moves):
            first = move is primary
            button.present(say(move.label), "Enter" if first else move.key, "primary" if first else "plain")
            button.on_click = move.run
        if (sizes := [button.sizeHint() for button in self.shown]) != self._sizes:
            self._sizes = sizes
            self._place()
            self.updateGeometry()
        self.setVisible(bool(moves))

    def _places(self, width: int) -> list[QRect]:
        return flowed(self._sizes, width, _GAP)

    def heightForWidth(self, width: int) -> int:
        return max((place.bottom() + 1 for place in self._places(width)), default=0)

    def _place(self) -> None:
        for button, place in zip(self.shown, self._places(self.width()), strict=True):
            button.setGeometry(place)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place()
