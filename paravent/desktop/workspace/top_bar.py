"""The strip under the menus: the campaign, the views, the clock, undo, print and the players' screen."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QMenu, QWidget

from paravent.desktop.desk.desk import Desk
from paravent.desktop.i18n import say
from paravent.desktop.kit.buttons import Button
from paravent.desktop.kit.keys import key_words
from paravent.desktop.kit.layout import Panel, menu_text, row, set_tip
from paravent.desktop.preferences import View
from paravent.desktop.workspace import sidebar
from paravent.desktop.workspace.views import VIEWS
from paravent.rules.core.words.clock import time_text
from paravent.rules.core.words.text import Text

_ICONS_BELOW = 1100
"""In a narrower window, buttons give up their words to the tabs."""


class TopBar(Panel):
    def __init__(self, desk: Desk, actions: Mapping[str, QAction], menus: Mapping[str, QMenu]) -> None:
        super().__init__(Qt.Edge.BottomEdge)
        self._desk, self._actions = desk, actions

        def dropping(name: str, icon: str = "") -> Button:
            button = Button(kind="flat", icon=icon, drops=True)
            button.on_click = lambda: menus[name].popup(button.mapToGlobal(button.rect().bottomLeft()))
            return button

        self.campaign, self.clock = dropping("campaign"), dropping("clock", "clock")
        self.tabs = {view: Button("", partial(desk.show, view), kind="tab") for view in VIEWS if VIEWS[view].key}
        find_key = key_words(self._key_of("find"))
        self.finder = Button(
            on_click=actions["find"].trigger, kind="flat", icon="search", name=f"{say(Text('Find'))} ({find_key})"
        )
        self.undo = Button(on_click=desk.undo, kind="flat", icon="undo-2")
        self.redo = Button(on_click=desk.redo, kind="flat", icon="redo-2")
        self.print = Button(say(Text("Print")), actions["print"].trigger, kind="flat", icon="printer")
        self.players = Button(say(Text("Players’ screen")), actions["players"].trigger, icon="monitor")
        self.narrow, self._blanked = False, False
        self.list = Button(kind="flat", icon="panel-left", name=say(Text("Characters and encounters")))
        self.list.hide()
        corner = self._corner = QWidget()
        corner.setFixedWidth(sidebar.WIDTH - 6)
        row(self.campaign, None, on=corner)
        right = row(self.clock, self.finder, self.undo, self.redo, self.print, self.players, gap=6)
        row(self.list, corner, *self.tabs.values(), None, right, gap=0, margins=(10, 0, 14, 0), on=self)

    def _key_of(self, entry: str) -> str:
        return self._actions[entry].shortcut().toString()

    def set_narrow(self, narrow: bool) -> None:
        self.narrow = narrow
        self.list.setVisible(narrow)
        self._corner.setVisible(not narrow)

    def refresh(self) -> None:
        campaign = self._desk.world.campaign
        self.campaign.present(campaign.name)
        self.clock.present(say(time_text(campaign.minutes)))
        rules = self._desk.system
        for view, tab in self.tabs.items():
            self._name_view(view, say(VIEWS[view].title(rules) or ""))
            tab.light(view == self._desk.place.view)

    def _name_view(self, view: View, title: str) -> None:
        """Its tab, its menu entry and the list of keys call it what the system on screen does."""
        if (action := self._actions[view]).data() != title:
            action.setData(title)
            action.setText(menu_text(title))
        self.tabs[view].present(title)
        for control in (action, self.tabs[view]):
            control.setVisible(bool(title))

    def show_players(self, up: bool, blanked: bool) -> None:
        self.players.glyph = "monitor-off" if blanked else "monitor"
        self._blanked = blanked
        self._word_buttons()
        self.players.on_click = self._actions["blank" if blanked else "players"].trigger
        self.players.light(up)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._word_buttons()

    def _word_buttons(self) -> None:
        title, entry = (Text("Screen blanked"), "blank") if self._blanked else (Text("Players’ screen"), "players")
        screen = title, self._key_of(entry)
        has_room = self.width() >= _ICONS_BELOW
        for button, (words, key) in ((self.print, (Text("Print"), "")), (self.players, screen)):
            button.present(say(words) * has_room, key * has_room)
            button.setAccessibleName(say(words))
            set_tip(button, "" if has_room else say(words))
