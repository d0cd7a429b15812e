"""What shows over the window, beside some words of an editor."""

from PySide6.QtCore import QRect
from PySide6.QtWidgets import QWidget

from paravent.desktop.kit.layout import float_over


class Floating(QWidget):
    """It lies on the window, since a small notes box would cut it."""

    def __init__(self, editor: QWidget) -> None:
        super().__init__(editor)
        self._editor = editor
        editor.destroyed.connect(self.deleteLater)
        self.hide()

    def appear(self, beside: QRect) -> None:
        """`beside` is in the window's coordinates."""
        window = self._editor.window()
        if self.parentWidget() is not window:
            self.setParent(window)
        float_over(window, self, beside.left(), beside.top(), beside.bottom())
