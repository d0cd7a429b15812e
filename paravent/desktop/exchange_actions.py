"""Importing and exporting characters, from the window."""

from typing import TYPE_CHECKING

from paravent.database.connection import SUFFIX
from paravent.desktop.file_actions import say_saved
from paravent.desktop.file_dialogs import CHARACTERS, ask_to_open, ask_to_save, documents_folder
from paravent.rules.core.text import Text

if TYPE_CHECKING:
    from paravent.desktop.window import Window


def import_characters(window: "Window") -> None:
    from paravent.database.exchange import import_files

    if paths := ask_to_open(
        window, Text("Import characters"), documents_folder(), CHARACTERS, f"*.json *.txt *{SUFFIX}"
    ):
        window.desk.welcome(lambda: import_files(window.desk.session, paths))


def paste_characters(window: "Window") -> None:
    from paravent.desktop.text_dialogs import PasteDialog

    PasteDialog(window, window.desk).open()


def export_characters(window: "Window", only_current: bool = False) -> None:
    from paravent.database.exchange import export_characters as export

    desk = window.desk
    one = desk.character if only_current else None
    if path := ask_to_save(window, Text("Export characters"), (one or desk.world.campaign).name, CHARACTERS, ".json"):
        export(desk.session, path, [one.id] if one else None)
        say_saved(window, path)
