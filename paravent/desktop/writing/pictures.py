"""Bringing pictures into a text."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QMimeData
from PySide6.QtGui import QImage

from paravent.database.store import digest
from paravent.desktop.desk.desk import Desk
from paravent.desktop.desk.file_dialogs import files_in
from paravent.desktop.i18n import say
from paravent.rules.core.binder.page_rules import picture_name
from paravent.rules.core.play.commands import command
from paravent.rules.core.prose.links import spelt
from paravent.rules.core.words.text import Text


def holds_pictures(data: QMimeData) -> bool:
    """A word processor offers a picture of the words that were copied, and a browser the address of a picture."""
    words = data.text().strip()
    return bool(files_in(data)) or (data.hasImage() and (not words or (words.startswith("http") and " " not in words)))


def _kept(desk: Desk, name: str, picture: bytes) -> str:
    key = digest(picture)
    name = picture_name(desk.world, spelt(name), key)
    desk.attempt(command("picture.add", name=name, digest=key), pictures={key: picture})
    return name


def keep_file(desk: Desk, path: Path) -> str:
    """Gives the name by which a text shows it."""
    from paravent.database.exchange.pictures import BACKDROP_SIZE, read_picture

    return _kept(desk, path.name, read_picture(path, BACKDROP_SIZE))


def keep_copied(desk: Desk, image: QImage) -> str:
    from paravent.database.exchange.pictures import BACKDROP_SIZE, prepare_picture

    buffer = QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return _kept(desk, say(Text("Picture")) + ".png", prepare_picture(bytes(buffer.data().data()), BACKDROP_SIZE))
