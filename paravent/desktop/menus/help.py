"""The Help menu."""

from paravent import __version__
from paravent.desktop.desk.desk import Desk
from paravent.desktop.menus.bar import Menus
from paravent.rules.core.words.text import Text


def add_to(bar: Menus) -> None:
    window, menu = bar.owner, bar.menu("help", Text("Help"))
    bar.add(menu, "manual", Text("Manual##help"), lambda: _show_manual(bar), "Shift+F1", "Ctrl+Shift+M")
    bar.add(menu, "keys", Text("Keys"), lambda: window.workspace.show_keys(), "F1", "Ctrl+Shift+K")
    bar.add(menu, "plugins", Text("Plug-ins…"), lambda: _show_plugins(bar))
    bar.add(menu, "about", Text("About Paravent"), lambda: _about(window.desk))


def _show_manual(bar: Menus) -> None:
    from paravent.desktop.menus.manual import open_manual

    open_manual(bar.owner)


def _show_plugins(bar: Menus) -> None:
    from paravent.desktop.menus.plugins_dialog import PluginsDialog

    PluginsDialog(bar.owner).open()


def _about(desk: Desk) -> None:
    credits = Text("Fonts: Inter and Noto Serif (SIL Open Font License). Icons: Lucide (ISC licence).")
    licence = Text("Free software under the MIT licence. It uses Qt and PySide6 under the GNU LGPL, version 3.")
    desk.noticed.emit(f"Paravent {__version__}", [str(desk.session.store.path), licence, credits])
