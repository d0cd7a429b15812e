"""The menus used in play: Rules, Clock and the players' screen."""

from functools import partial

from PySide6.QtCore import Qt

from paravent.database.store import digest
from paravent.desktop.desk.moves import campaign_moves
from paravent.desktop.menus.bar import MenuHost, Menus
from paravent.desktop.paper.actions import show_tables
from paravent.rules.core.campaign import common_forms
from paravent.rules.core.play.commands import command
from paravent.rules.core.words.text import Text


def add_to(bar: Menus) -> None:
    _add_rules(bar)
    _add_clock(bar)
    _add_players(bar)


def _add_rules(bar: Menus) -> None:
    menu = bar.menu("rules", Text("Rules"))
    desk = bar.owner.desk
    bar.add(menu, "rules", Text("House rules"), lambda: bar.owner.workspace.show_house_rules(), "F8", "Ctrl+7")
    bar.add(menu, "tables", Text("Rule tables"), lambda: show_tables(bar.owner), "Ctrl+Shift+R")
    menu.addSeparator()
    fixed = len(menu.actions())

    def fill() -> None:
        for action in menu.actions()[fixed:]:
            menu.removeAction(action)
        for move in campaign_moves(desk):
            bar.add(menu, "", move.label, move.run).setEnabled(move.why_not is None)

    menu.aboutToShow.connect(fill)


def _add_clock(bar: Menus) -> None:
    menu = bar.menu("clock", Text("Clock"))
    for label, span in (
        (Text("Ten minutes later"), {"minutes": 10}),
        (Text("An hour later"), {"hours": 1}),
        (Text("A day later"), {"days": 1}),
        (Text("A week later"), {"days": 7}),
    ):
        bar.add(menu, label.template, label, bar.running("clock.advance", **span))
    menu.addSeparator()
    bar.add(menu, "advance", Text("Advance the clock"), bar.opening(common_forms.advance_clock), "Ctrl+T")
    bar.add(menu, "set clock", Text("Set the clock"), bar.opening(common_forms.set_clock))
    bar.add(menu, "calendar", Text("Set the calendar"), bar.opening(common_forms.set_calendar))
    menu.addSeparator()
    bar.add(menu, "night", Text("Start a game night"), lambda: bar.owner.workspace.show_party("J", "N"))
    bar.add(menu, "next night", Text("Prepare the next night"), lambda: bar.owner.workspace.show_party("J", "X"))


def _add_players(bar: Menus) -> None:
    window, menu = bar.owner, bar.menu("players", Text("Players’ screen"))
    bar.add(menu, "players", Text("Show or hide the players’ screen"), window.toggle_players, "F5", "Ctrl+J")
    bar.add(menu, "blank", Text("Blank the players’ screen"), window.toggle_blank, "F6", "Ctrl+Shift+J")
    for name in ("players", "blank"):  # They cannot wait for the library or a forecast to be closed.
        bar.named[name].setShortcutContext(Qt.ShortcutContext.ApplicationShortcut)
    bar.add(menu, "monitor", Text("Move it to the next monitor"), window.next_monitor)
    bar.add(menu, "television", Text("Television laid flat…"), partial(_lay_flat, window))
    menu.addSeparator()
    showing = partial(bar.running, "campaign.backdrop")
    bar.add(menu, "show party", Text("Show the party, or the fight"), showing(backdrop="party"))
    bar.add(menu, "show title", Text("Show the title between fights"), showing(backdrop="title"))
    bar.add(menu, "show picture", Text("Show a picture…"), partial(_push_picture, window))


def _push_picture(window: MenuHost) -> None:
    from paravent.database.exchange.pictures import BACKDROP_SIZE, read_picture
    from paravent.desktop.desk.file_dialogs import ask_for_picture

    if path := ask_for_picture(window):
        picture = read_picture(path, BACKDROP_SIZE)
        key = digest(picture)
        window.desk.attempt(command("campaign.backdrop", backdrop="picture", picture=key), pictures={key: picture})


def _lay_flat(window: MenuHost) -> None:
    from paravent.desktop.map.television import TelevisionDialog

    TelevisionDialog(window).open()
