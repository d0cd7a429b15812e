"""The binder as a folder of Markdown, from the window."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from threading import Event

from PySide6.QtWidgets import QWidget

from paravent.database.exchange.vault.contents import Binder, Line, binder_of
from paravent.database.exchange.vault.for_players import players_files
from paravent.database.exchange.vault.going import Outgoing, left_behind
from paravent.database.exchange.vault.writing import Shipment
from paravent.database.file.files import file_stem
from paravent.desktop.desk.file_dialogs import ask_for_folder
from paravent.desktop.desk.host import Host
from paravent.desktop.desk.waiting import awaited, patiently
from paravent.desktop.exchange.export_dialog import ExportDialog
from paravent.desktop.exchange.pages_in import FileList
from paravent.desktop.i18n import say
from paravent.desktop.kit.buttons import Button
from paravent.desktop.kit.layout import Card, column, label, row
from paravent.desktop.kit.theme import MARGIN
from paravent.desktop.kit.windows import Dialog
from paravent.rules.core.binder.outline import leaves
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Text

_TITLE = Text("Export the binder")
_WHOLE = Text(
    "{count} {count:page|pages} as Markdown files, with their pictures and all your secrets. Obsidian opens the folder."
)
_PUBLIC = Text("Only the handouts ({count}), shown or not, without their secrets. Their names are the files’ names.")


class ReplaceDialog(Dialog):
    def __init__(self, parent: QWidget, shipment: Shipment, write: Callable[[bool], object]) -> None:
        super().__init__(parent, _TITLE)
        count = len(shipment.different)
        asked = Text("Replace {count} {count:file|files}?", count=count)
        why = Text("These differ from the binder, in {folder}. Replacing them cannot be undone.")
        self.files, card = FileList(asked), Card()
        self.files.present([Line(path, "updated") for path in shipment.different])
        column(self.files, margins=6, on=card)
        cancel = Button(say(Text("Cancel")), self.reject, key="Esc")
        others = Button(say(Text("Write only the new files")), partial(self.accept_then, partial(write, False)))
        others.setEnabled(bool(shipment.new))
        everything = Button(say(Text("Replace##files")), partial(self.accept_then, partial(write, True)))
        buttons = row(None, cancel, others, everything)
        told = label(say(why.using(folder=str(shipment.folder))), wrap=True)
        column(label(say(asked), "page"), told, card, buttons, gap=10, margins=MARGIN, on=self).setStretch(2, 1)
        cancel.setFocus()
        self.resize(680, 420)


def export_pages(window: Host) -> None:
    world = window.desk.world
    if not (pages := len(leaves(world))):
        raise Refused(Text("The binder has no page to export."))
    handouts = len(leaves(world, "handout"))
    whole, public = _WHOLE.using(count=pages), _PUBLIC.using(count=handouts)
    ExportDialog(
        window, _TITLE, whole, public, bool(handouts), lambda players: window.attempt(partial(_export, window, players))
    ).open()


def _shipment(binder: Binder, folder: Path, name: str, for_players: bool) -> Shipment:
    """In a folder of its own, unless the one chosen is empty or already holds some of these files."""
    files = players_files(binder) if for_players else Outgoing(binder).files()
    with suppress(OSError):
        if any(folder.iterdir()) and not any((folder / path).exists() for path in files):
            folder /= file_stem(name)
    return Shipment(folder, files)


def _export(window: Host, for_players: bool) -> None:
    if not (folder := ask_for_folder(window, _TITLE)):
        return
    desk = window.desk
    reading, name = partial(binder_of, desk.world, desk.session.store), desk.world.campaign.name
    binder = patiently(window, desk.session, Text("Reading the campaign…"), reading)
    name = say(Text("{name} (players)", name=name[:45])) if for_players else name
    shipment = awaited(window, Text("Reading the files…"), partial(_shipment, binder, folder, name, for_players))
    if not shipment:
        return

    def write(overwrite: bool) -> None:
        given_up = Event()
        if awaited(window, Text("Writing the files…"), partial(shipment.write, overwrite, given_up.is_set)) is None:
            given_up.set()
            raise Refused(Text("The export was stopped: {folder} has only part of it.", folder=str(shipment.folder)))
        kept = Text("{count} {count:file|files} left unchanged", count=len(shipment.different))
        remarks = [*[kept] * bool(shipment.different and not overwrite), *binder.damaged]
        remarks += [] if for_players else left_behind(binder)
        desk.noticed.emit(Text("Saved"), [str(shipment.folder), shipment.totals(), *remarks])

    if shipment.different:
        ReplaceDialog(window, shipment, lambda overwrite: window.attempt(partial(write, overwrite))).open()
    else:
        write(False)
