"""Importing and exporting characters and pages, from the window."""

import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from paravent.database.file.connection import SUFFIX
from paravent.database.file.files import WORKBOOKS
from paravent.desktop.desk.file_dialogs import CHARACTERS, ask_for_folder, ask_to_open, ask_to_save, documents_folder
from paravent.desktop.desk.host import Host
from paravent.desktop.i18n import current_language, say
from paravent.desktop.kit.layout import tell
from paravent.rules.core.state.entities import Character
from paravent.rules.core.words.text import Text

_ROSTERS = {".xlsx": Text("Workbooks"), ".csv": Text("CSV rosters")}
_READING = Text("Reading the campaign…")


def import_characters(window: Host) -> None:
    suffixes = (".json", ".csv", ".tsv", *WORKBOOKS, ".pdf", ".txt", ".md", ".db", SUFFIX)
    pattern = " ".join(f"*{suffix}" for suffix in suffixes)
    if paths := ask_to_open(window, Text("Import characters"), documents_folder(), CHARACTERS, pattern):
        preview_import(window, paths)


def import_pages(window: Host, whole_folder: bool = False) -> None:
    from paravent.desktop.exchange.pages_in import preview_pages

    title = Text("Import pages")
    if whole_folder:
        paths = [folder] if (folder := ask_for_folder(window, title)) else []
    else:
        paths = ask_to_open(window, title, documents_folder(), Text("Markdown files"), "*.md *.markdown")
    if paths:
        preview_pages(window, window.desk, paths)


def import_maps(window: Host) -> None:
    from paravent.database.exchange.universal_vtt import SUFFIXES

    pattern, title = " ".join(f"*{suffix}" for suffix in SUFFIXES), Text("Import a Universal VTT map")
    _take_maps(window, ask_to_open(window, title, documents_folder(), Text("Universal VTT maps"), pattern))


def _take_maps(window: Host, paths: Sequence[Path]) -> None:
    from paravent.desktop.map.picture_import import import_place

    for path in paths:
        if not import_place(window.desk, path):
            return


def export_pages(window: Host) -> None:
    from paravent.desktop.exchange import pages_out

    pages_out.export_pages(window)


def take_dropped(window: Host, paths: Sequence[Path]) -> None:
    """A Markdown file is a page, unless the GM says that it is a stat block."""
    from paravent.database.exchange.universal_vtt import is_vtt
    from paravent.database.exchange.vault.links import NOTES

    if maps := list(filter(is_vtt, paths)):
        _take_maps(window, maps)
        if not (paths := [each for each in paths if each not in maps]):
            return
    has_folder = any(map(os.path.isdir, paths))
    if not has_folder and not all(path.suffix.lower() in NOTES for path in paths):
        preview_import(window, paths)
        return
    from paravent.desktop.exchange.pages_in import preview_pages

    as_characters = None if has_folder else partial(window.attempt, partial(preview_import, window, paths))
    preview_pages(window, window.desk, paths, as_characters)


def preview_import(window: Host, paths: Sequence[Path], sheets: dict[Path, str] | None = None) -> None:
    from paravent.database.exchange.arrivals import Plan
    from paravent.database.exchange.json_files import UnsureEncoding
    from paravent.database.exchange.transfers import read_all
    from paravent.database.exchange.workbooks.reading import SeveralSheets
    from paravent.desktop.desk.waiting import awaited, patiently
    from paravent.desktop.exchange.import_dialog import ImportDialog
    from paravent.desktop.exchange.mending import MendingDialog
    from paravent.desktop.exchange.sheet_choice import SheetDialog

    desk, unsure, problem = window.desk, set[Path](), ""

    def read(encoding: str = "") -> Plan | None:
        reading = partial(read_all, paths, desk.session.store.path, dict.fromkeys(unsure, encoding), sheets)
        try:
            sources = awaited(window, Text("Reading the files…"), reading)
        except UnsureEncoding as refusal:
            unsure.add(refusal.path)
            raise
        unsure.update(source.path for source in sources or () if source.path and source.encoding)
        return patiently(window, desk.session, _READING, lambda: Plan(desk.world, sources)) if sources else None

    try:
        plan = read()
    except SeveralSheets as several:
        path = several.path

        def with_sheet(name: str) -> None:
            window.attempt(partial(preview_import, window, paths, (sheets or {}) | {path: name}))

        SheetDialog(window, path, several.rows, with_sheet).open()
        return
    except UnsureEncoding as refusal:
        plan, problem = Plan(desk.world, []), say(refusal.reason)
    if plan:
        is_campaign = len(paths) == 1 and paths[0].suffix.lower() == SUFFIX
        opening = partial(window.attempt, partial(window.open_campaign, paths[0])) if is_campaign else None
        reread, is_text = read if unsure else None, any(each.text is not None for each in plan.sources)
        dialog = (
            MendingDialog(window, desk, plan, reread) if is_text else ImportDialog(window, desk, plan, opening, reread)
        )
        tell(dialog.error, problem)
        dialog.open()


def paste_characters(window: Host) -> None:
    from paravent.desktop.exchange.text_dialogs import PasteDialog

    PasteDialog(window, window.desk).open()


def export_characters(window: Host, only_current: bool = False, suffix: str = ".json") -> None:
    from paravent.database.exchange.source import Source
    from paravent.database.exchange.transfers import characters_of, players_copy, write_source
    from paravent.desktop.desk.waiting import patiently
    from paravent.desktop.exchange.export_dialog import ExportDialog, what_is_copied

    desk = window.desk
    one, kinds = desk.character if only_current else None, _ROSTERS if suffix in _ROSTERS else {suffix: CHARACTERS}
    name, title = (one or desk.world.campaign).name, Text("Export characters")

    def read() -> tuple[Source, Sequence[Character], tuple[Text, Text]]:
        source = characters_of(desk.session, [one.id] if one else None)
        public = source.holding(each for each in source.characters if each.party or one)
        return source, public, what_is_copied(source.characters, public)

    source, public, (whole, printed) = patiently(window, desk.session, _READING, read)

    def write(path: Path, for_players: bool) -> list[Text]:
        return write_source(players_copy(source, public) if for_players else source, path, current_language())

    def export(for_players: bool) -> None:
        suggested = say(Text("{name} (players)", name=name)) if for_players else name
        if path := ask_to_save(window, title, suggested, kinds[suffix], suffix, kinds):
            left_behind = patiently(window, desk.session, Text("Exporting…"), partial(write, path, for_players))
            desk.noticed.emit(Text("Saved"), [str(path), *([] if one else left_behind)])

    ExportDialog(
        window, title, whole, printed, bool(public), lambda players: window.attempt(partial(export, players))
    ).open()
