"""The menu bar, which each menu's own module fills."""

from collections.abc import Callable
from typing import Any

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QMenuBar

from paravent.desktop.i18n import say
from paravent.desktop.kit.keys import sequences
from paravent.desktop.kit.layout import menu_text
from paravent.desktop.preferences import Theme, View
from paravent.desktop.safety.watch import GuardedHost
from paravent.desktop.workspace.workspace import Workspace
from paravent.rules.core.play.commands import command
from paravent.rules.core.play.forms import Form
from paravent.rules.core.words.text import Label

# Or else macOS moves entries to its own menu by their wording.
_ROLES = {"quit": QAction.MenuRole.QuitRole, "about": QAction.MenuRole.AboutRole}


class MenuHost(GuardedHost):
    """What the menus ask of the GM's window."""

    workspace: Workspace
    theme: Theme

    def prefer(self, setting: str, value: str) -> None:
        raise NotImplementedError

    def toggle_players(self) -> None:
        raise NotImplementedError

    def toggle_blank(self) -> None:
        raise NotImplementedError

    def next_monitor(self) -> None:
        raise NotImplementedError

    def show_view(self, view: View) -> None:
        self.desk.show(view)
        self.workspace.take_keyboard()


class Menus(QMenuBar):
    """`named` and `menus` let the top bar and the search box reach the same entries."""

    def __init__(self, owner: MenuHost) -> None:
        super().__init__()
        self.owner = owner
        self.named: dict[str, QAction] = {}
        self.menus: dict[str, QMenu] = {}

    def menu(self, name: str, title: Label, under: QMenu | None = None) -> QMenu:
        self.menus[name] = (under or self).addMenu(say(title))
        self.menus[name].menuAction().setMenuRole(QAction.MenuRole.NoRole)
        return self.menus[name]

    def add(self, menu: QMenu, name: str, label: Label, run: Callable[[], object], *keys: str) -> QAction:
        action = menu.addAction(menu_text(say(label)), lambda: self.owner.attempt(run))
        action.setShortcuts(sequences(*keys))
        action.setMenuRole(_ROLES.get(name, QAction.MenuRole.NoRole))
        action.setData(say(label))
        if name:
            self.named[name] = action
        return action

    def opening(self, build: Callable[..., Form]) -> Callable[[], None]:
        return lambda: self.owner.desk.open(build)

    def running(self, name: str, **args: Any) -> Callable[[], object]:
        return lambda: self.owner.desk.run(command(name, **args), finish=True)
