"""A GM whose keys go to the library or the guide while one is open."""

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from paravent.desktop.library.side_window import SideWindow
from tests.desktop.gm import GM


class Preparer(GM):
    @property
    def side(self):
        return SideWindow.of(self.window.workspace)

    @property
    def front(self):
        return QApplication.activePopupWidget() or QApplication.activeModalWidget() or self.side or self.window

    @property
    def tray(self):
        holder = self.side and (getattr(self.side, "editor", self.side))
        return (holder or self.window.workspace).tray

    def open(self, *args, **options):
        """A menu ignores a click at the spot where the pointer was as it opened, as an earlier test may leave it."""
        super().open(*args, **options)
        QTest.mouseMove(self.window.windowHandle(), QPoint(1, 1))
        return self

    @property
    def preview(self):
        self.side.present()
        return self.side.preview.figures.accessibleDescription()

    found = property(lambda self: [each.name for each in self.side.browser.list.rows.entries])
    status = property(lambda self: (self.side.error if self.side.error.isVisible() else self.side.status).text())
    budgets = property(lambda self: [bar.accessibleName() for bar in self.side.purse.bars.shown])
    warnings = property(lambda self: self.side.purse.warnings.text())
