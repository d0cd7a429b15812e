"""Printing and the rule tables, from the window."""

from functools import partial

from PySide6.QtWidgets import QDialog

from paravent.desktop.desk.host import Host
from paravent.rules.core.public.seen_page import SeenText
from paravent.rules.core.state.entities import Id
from paravent.rules.core.words.text import Label


def offer_to_print(window: Host, wish: str = "", system_id: str = "") -> None:
    """To wish for "page" gives the open one: a handout or a clue as players may have it, any other as the GM’s."""
    from paravent.desktop.paper.print_dialog import PrintDialog

    desk = window.desk
    if not wish and desk.place.view == "board" and desk.explored:
        offer_to_print_map(window, desk.explored.id)
        return
    current, encounter = desk.character, desk.encounter
    dialog = PrintDialog(
        window,
        desk.session,
        window.preferences,
        current and current.id,
        system_id or desk.system.id,
        encounter=encounter and encounter.id,
        page=desk.page and desk.page.id,
        wish=wish or {"board": "encounter", "learning": "ledger", "binder": "page"}.get(desk.place.view, "character"),
    )
    _open(dialog)


def offer_to_print_map(window: Host, site: Id) -> None:
    from paravent.desktop.paper.map_dialog import MapPrintDialog

    _open(MapPrintDialog(window, window.desk.session, window.preferences, site))


def offer_to_print_text(window: Host, text: SeenText, name: Label) -> None:
    """As a handout. `name` is for its file and for the dialog, and is not printed."""
    from paravent.desktop.paper.print_dialog import PrintTextDialog

    _open(PrintTextDialog(window, window.desk.session, window.preferences, text, name))


def _open(dialog: QDialog) -> None:
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()


def show_tables(window: Host, lit: tuple[str, list[str]] | None = None) -> None:
    from paravent.desktop.paper.reference_window import ReferenceWindow

    desk = window.desk
    tables = next((each for each in window.findChildren(ReferenceWindow) if each.isVisible()), None)
    if tables is None:
        tables = ReferenceWindow(window, desk.session, partial(offer_to_print, window, "screen"))
        desk.destroyed.connect(tables.reject)  # With its campaign, or its language.
    tables.look_up(desk.system.id, lit)
