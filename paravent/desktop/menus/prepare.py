"""The Prepare menu: new characters and encounters."""

from paravent.desktop.desk import Desk
from paravent.desktop.menus.bar import Menus
from paravent.desktop.moves import character_moves, new_character, new_encounter
from paravent.rules.core.text import Text


def add_to(bar: Menus) -> None:
    window, menu = bar.owner, bar.menu("prepare", Text("Prepare##menu"))
    bar.add(menu, "character", Text("New character"), lambda: new_character(window.desk).run(), "Ctrl+N")
    bar.add(menu, "duplicate", Text("Duplicate this character"), lambda: _duplicate(window.desk), "Ctrl+D")
    bar.add(menu, "encounter", Text("New encounter"), lambda: new_encounter(window.desk).run(), "Ctrl+E")


def _duplicate(desk: Desk) -> None:
    if who := desk.character:
        character_moves(desk, who)[0].run()
