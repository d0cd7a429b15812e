import pytest
from PIL import Image
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from paravent.desktop.desk.campaigns import unused_path
from paravent.desktop.i18n import say
from paravent.rules.core.play.commands import command
from paravent.rules.core.state.battle_map import layout_of
from tests.desktop.gm import PLAIN
from tests.maps import ANA, ENCOUNTER, Field
from tests.places import HOUSE

LEFT = Qt.MouseButton.LeftButton


class Hand:
    """The GM's mouse on the map. Points are in metres."""

    def __init__(self, gm):
        self.gm = gm

    def open(self, name="pool", weapon=None, apart=10, size=(40, 24), values=None, **preferred):
        """Ana, at (10, 10), is about to act, and Bob is her target. There is no grid to snap to."""
        game = Field(name, weapon, apart, **values or {}).on_map("set", width=size[0], height=size[1], square=0)
        self.gm.open(game.save(unused_path("Yard")), **preferred)
        return self

    def run(self, name, **args):
        self.gm.session.run(command(name, encounter=ENCOUNTER, **args), finish=True)
        self.gm.settle()
        return self

    def _at(self, point):
        return self.gm.window.windowHandle(), self.view.mapTo(self.gm.window, self.view.camera.pixel(*point).toPoint())

    def hold(self, start, *path, held=PLAIN):
        window, at = self._at(start)
        QTest.mousePress(window, LEFT, held, at, 500)  # The delay keeps two presses from making a double click.
        for point in path:
            QTest.mouseMove(*self._at(point))
        self.gm.settle()
        return self

    def release(self, point, held=PLAIN):
        window, at = self._at(point)
        QTest.mouseRelease(window, LEFT, held, at)
        self.gm.settle()
        return self

    def drag(self, start, *path, held=PLAIN):
        return self.hold(start, *path, held=held).release((start, *path)[-1], held)

    def click(self, *points, button=LEFT, held=PLAIN):
        for point in points:
            QTest.mouseMove(*self._at(point))
            window, at = self._at(point)
            QTest.mouseClick(window, button, held, at, 500)
            self.gm.settle()
        return self

    def menu(self, point, entry):
        self.click(point, button=Qt.MouseButton.RightButton).gm.choose(entry)
        return self

    def visit(self, house, **preferred):
        self.gm.open(house.save(unused_path("House")), **preferred).window.desk.go(None, HOUSE)
        self.gm.settle()
        return self

    def drop(self, path):
        data, page, copy = QMimeData(), self.gm.page, Qt.DropAction.CopyAction
        data.setUrls([QUrl.fromLocalFile(str(path))])
        QApplication.sendEvent(page, QDragEnterEvent(page.rect().center(), copy, data, LEFT, PLAIN))
        QApplication.sendEvent(page, QDropEvent(QPointF(page.rect().center()), copy, data, LEFT, PLAIN))
        self.gm.settle()
        return self

    def picture(self, name="map.png", size=(800, 480), secret=None):
        """Green, but for its right quarter."""
        image = Image.new("RGB", size, "darkgreen")
        image.paste(secret or "darkgreen", (size[0] * 3 // 4, 0, *size))
        image.save(path := self.gm.folder / name)
        return path

    def spot(self, id=ANA):
        token = self.view.board.token(id)
        return pytest.approx((token.x, token.y), abs=1.01 / self.view.camera.scale)

    def players_see(self):
        self.gm.window.show_players()
        return self.gm.settle().screenshot(widget=self.gm.window.players)

    shapes = property(lambda self: layout_of(self.gm.world, self.view.board).shapes)
    seen = property(lambda self: [say(each.face.name) for each in self.gm.window.public_view().map.tokens])
    view = property(lambda self: self.gm.page.map.view)


@pytest.fixture
def hand(gm):
    return Hand(gm)
