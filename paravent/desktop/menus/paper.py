"""The entries of the Campaign menu that print."""

from functools import partial
from typing import TYPE_CHECKING

from paravent.desktop.menus.bar import Menus
from paravent.rules.core.text import Text

if TYPE_CHECKING:
    from paravent.desktop.window import Window


def add_to(bar: Menus) -> None:
    window, menu = bar.owner, bar.menus["campaign"]
    bar.add(menu, "print", Text("Print…"), partial(_print, window), "Ctrl+P")


def _print(window: "Window") -> None:
    from paravent.desktop.print_dialog import PrintDialog

    desk = window.desk
    current = desk.character
    dialog = PrintDialog(window, desk.session, window.preferences, current and current.id, desk.system.id)
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()
