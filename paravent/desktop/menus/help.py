"""The Help menu."""

from paravent import __version__
from paravent.desktop.desk import Desk
from paravent.desktop.menus.bar import Menus
from paravent.rules.core.text import Text


def add_to(bar: Menus) -> None:
    window, menu = bar.owner, bar.menu("help", Text("Help"))
    bar.add(menu, "keys", Text("Keys"), lambda: window.workspace.show_keys(), "F1")
    bar.add(menu, "about", Text("About Paravent"), lambda: _about(window.desk))


def _about(desk: Desk) -> None:
    credits = Text("Fonts: Inter and Noto Serif (SIL Open Font License). Icons: Lucide (ISC licence).")
    desk.noticed.emit(f"Paravent {__version__}", [str(desk.session.store.path), credits])
