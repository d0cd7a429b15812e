"""A character's face. On the sheet, a click or a dropped file changes it."""

from pathlib import Path

from PySide6.QtCore import QRectF
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QPaintEvent

from paravent.database.store import digest
from paravent.desktop.desk.desk import Desk
from paravent.desktop.desk.file_dialogs import accept_as_copy, ask_for_picture, files_in
from paravent.desktop.i18n import say
from paravent.desktop.kit import drawing
from paravent.desktop.kit.buttons import Button
from paravent.desktop.kit.layout import pop_menu
from paravent.desktop.kit.theme import colours
from paravent.rules.core.play.commands import command
from paravent.rules.core.state.entities import Summary
from paravent.rules.core.words.text import Text


class Face(Button):
    def __init__(self, desk: Desk, size: int) -> None:
        super().__init__()
        self.desk = desk
        self.who: Summary | None = None
        self.setFixedSize(size, size)

    def show_character(self, who: Summary) -> None:
        if who != self.who:
            self.who = who
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if who := self.who:
            with drawing.painter_on(self) as painter:
                rect = QRectF(self.rect())
                drawing.face(painter, rect, who.name, who.party, self.desk.picture(who.portrait))
                if self.hasFocus() or self.underMouse():
                    drawing.box(painter, rect, None, colours().accent, rect.width() / 2, 2)


class Portrait(Face):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, 64)
        self.describe(say(Text("Change the portrait")))
        self.on_click = self._offer
        self.setAcceptDrops(True)

    def _offer(self) -> None:
        if self.who and self.who.portrait:
            pop_menu(
                self, [(say(Text("Choose a picture")), self._choose), (say(Text("Remove")), lambda: self._set(b""))]
            )
        else:
            self._choose()

    def _choose(self) -> None:
        if path := ask_for_picture(self):
            self.load(path)

    def load(self, path: Path) -> None:
        from paravent.database.exchange.pictures import PORTRAIT_SIZE, read_picture

        with self.desk.reporting():
            self._set(read_picture(path, PORTRAIT_SIZE))

    def _set(self, picture: bytes) -> None:
        if self.who:
            key = digest(picture) if picture else ""
            change = command("character.set", character=self.who.id, field="portrait", value=key)
            self.desk.run(change, pictures={key: picture} if picture else None)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if files_in(event.mimeData()):
            accept_as_copy(event)

    def dropEvent(self, event: QDropEvent) -> None:
        self.load(files_in(event.mimeData())[0])
