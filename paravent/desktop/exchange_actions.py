"""Importing and exporting characters, from the window."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from paravent.database.connection import SUFFIX
from paravent.desktop.file_dialogs import CHARACTERS, ask_to_open, ask_to_save, documents_folder
from paravent.desktop.i18n import current_language
from paravent.rules.core.text import Text

if TYPE_CHECKING:
    from paravent.desktop.window import Window


def import_characters(window: "Window") -> None:
    pattern = f"*.json *.csv *.tsv *.pdf *.txt *{SUFFIX}"
    if paths := ask_to_open(window, Text("Import characters"), documents_folder(), CHARACTERS, pattern):
        preview_import(window, paths)


def preview_import(window: "Window", paths: Sequence[Path]) -> None:
    from paravent.database.arrivals import Plan
    from paravent.database.exchange import read_all
    from paravent.desktop.import_dialog import ImportDialog
    from paravent.desktop.waiting import awaited

    desk = window.desk
    sources = awaited(window, Text("Reading the files…"), partial(read_all, paths, desk.session.store.path))
    if sources is None:
        return
    plan = Plan(desk.world, sources)
    is_campaign = len(paths) == 1 and paths[0].suffix.lower() == SUFFIX
    opening = partial(window.attempt, partial(window.open_campaign, paths[0])) if is_campaign else None
    ImportDialog(window, desk, plan, opening).open()


def paste_characters(window: "Window") -> None:
    from paravent.desktop.text_dialogs import PasteDialog

    PasteDialog(window, window.desk).open()


def export_characters(window: "Window", only_current: bool = False, suffix: str = ".json") -> None:
    from paravent.database.exchange import export_characters as export

    desk = window.desk
    one, kind = desk.character if only_current else None, Text("Rosters") if suffix == ".csv" else CHARACTERS
    if path := ask_to_save(window, Text("Export characters"), (one or desk.world.campaign).name, kind, suffix):
        left_behind = export(desk.session, path, [one.id] if one else None, current_language())
        desk.noticed.emit(Text("Saved"), [str(path), *([] if one else left_behind)])
