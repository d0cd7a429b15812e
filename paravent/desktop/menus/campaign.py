"""The Campaign menu."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from paravent.database.file.connection import SUFFIX
from paravent.database.store import create_campaign
from paravent.desktop.desk import campaigns
from paravent.desktop.desk.file_dialogs import CAMPAIGNS, SCRIPTS, ask_to_save
from paravent.desktop.exchange import actions
from paravent.desktop.i18n import say
from paravent.desktop.menus.bar import MenuHost, Menus
from paravent.desktop.paper.actions import offer_to_print
from paravent.rules.core.campaign import common_forms
from paravent.rules.core.state.entities import Campaign
from paravent.rules.core.words.text import Text


def add_to(bar: Menus) -> None:
    window, menu = bar.owner, bar.menu("campaign", Text("Campaign"))
    bar.add(menu, "new", Text("New campaign…"), partial(_new_campaign, window), "Ctrl+Shift+N")
    bar.add(menu, "open", Text("Open…"), window.choose_campaign, "Ctrl+O")
    recent = bar.menu("recent", Text("Open recent"), menu)
    for place in window.preferences.recent[1:]:
        bar.add(recent, "", place.path, partial(window.open_campaign, Path(place.path)))
    recent.setEnabled(not recent.isEmpty())
    bar.add(menu, "copy", Text("Save a copy…"), partial(_save_copy, window), "Ctrl+Shift+S")
    bar.add(menu, "elsewhere", Text("Continue in another file…"), partial(_continue_elsewhere, window))
    bar.add(menu, "backups", Text("Backups…"), partial(_show_backups, window))
    bar.add(menu, "trim", Text("Trim the campaign…"), partial(_trim_campaign, window))
    menu.addSeparator()
    bar.add(menu, "rename", Text("Rename the campaign"), bar.opening(common_forms.rename_campaign))
    menu.addSeparator()
    bar.add(menu, "import", Text("Import characters…"), partial(actions.import_characters, window), "Ctrl+I")
    bar.add(menu, "paste", Text("Paste a stat block…"), partial(actions.paste_characters, window), "Ctrl+Shift+V")
    others = bar.menu("imports", Text("Import pages or a map"), menu)
    vault = Text("Import a folder or an Obsidian vault…")
    bar.add(others, "import folder", vault, partial(actions.import_pages, window, True))
    bar.add(others, "import pages", Text("Import Markdown files…"), partial(actions.import_pages, window))
    bar.add(others, "import map", Text("Import a Universal VTT map…"), partial(actions.import_maps, window))
    out = bar.menu("exports", Text("Export"), menu)
    bar.add(out, "export", Text("Export all characters…"), partial(actions.export_characters, window))
    bar.add(out, "export one", Text("Export this character…"), partial(actions.export_characters, window, True))
    as_roster = partial(actions.export_characters, window, suffix=".xlsx")
    bar.add(out, "export roster", Text("Export a roster for a spreadsheet…"), as_roster)
    bar.add(out, "export pages", Text("Export the binder as Markdown…"), partial(actions.export_pages, window))
    bar.add(out, "replay", Text("Export a replay script…"), partial(_export_replay, window))
    menu.addSeparator()
    bar.add(menu, "print", Text("Print…"), partial(offer_to_print, window), "Ctrl+P")
    more = bar.menu("paper", Text("Print for the GM"), menu)
    for wish, title in (
        ("cards", Text("Print foe cards…")),
        ("encounter", Text("Print an encounter sheet…")),
        ("ledger", Text("Print a learning ledger…")),
        ("screen", Text("Print the GM screen…")),
        ("binder", Text("Print the binder…")),
    ):
        bar.add(more, f"print_{wish}", title, partial(offer_to_print, window, wish))
    menu.addSeparator()
    bar.add(menu, "quit", Text("Quit"), window.close, "Ctrl+Q")


def _new_campaign(window: MenuHost) -> None:
    if not window.desk.may_leave():
        return
    suggested = campaigns.unused_path(say(Text("New campaign")))
    chosen, _ = QFileDialog.getSaveFileName(
        window,
        say(Text("New campaign")),
        str(suggested),
        f"{say(CAMPAIGNS)} (*{SUFFIX})",
        options=QFileDialog.Option.DontConfirmOverwrite,
    )
    if chosen:
        path = Path(chosen if chosen.lower().endswith(SUFFIX) else chosen + SUFFIX)
        create_campaign(path, [Campaign(name=path.stem)])
        played = window.desk.system.id
        if window.open_campaign(path):
            window.desk.open(common_forms.new_character, played)


def _save_copy(window: MenuHost) -> None:
    from paravent.desktop.desk.waiting import patiently

    session = window.desk.session
    if path := ask_to_save(window, Text("Save a copy"), window.desk.world.campaign.name, CAMPAIGNS, SUFFIX):
        patiently(window, session, Text("Copying the campaign…"), partial(session.store.save_copy, path))
        window.desk.noticed.emit(Text("Saved"), [str(path)])


def _continue_elsewhere(window: MenuHost) -> None:
    from paravent.desktop.safety.upkeep_dialogs import continue_elsewhere

    continue_elsewhere(window)


def _show_backups(window: MenuHost) -> None:
    from paravent.desktop.safety.upkeep_dialogs import BackupsDialog

    BackupsDialog(window).open()


def _trim_campaign(window: MenuHost) -> None:
    from paravent.desktop.safety.upkeep_dialogs import TrimDialog

    TrimDialog(window).open()


def _export_replay(window: MenuHost) -> None:
    from paravent.database.scripts.replay import export_script
    from paravent.desktop.desk.waiting import patiently

    session = window.desk.session
    if path := ask_to_save(window, Text("Export a replay script"), window.desk.world.campaign.name, SCRIPTS, ".json"):
        patiently(window, session, Text("Exporting…"), partial(export_script, session, path))
        window.desk.noticed.emit(Text("Saved"), [str(path), Text("It holds all your secrets: keep it from players.")])
