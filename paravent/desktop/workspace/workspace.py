"""Everything under the menu bar, for one campaign in one language."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Literal

from PySide6.QtGui import QAction, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QMenu, QWidget

from paravent.database.session import Update
from paravent.desktop.binder.showing_strip import ShowingStrip
from paravent.desktop.desk.desk import Move
from paravent.desktop.desk.host import Host
from paravent.desktop.desk.moves import campaign_moves
from paravent.desktop.desk.page import Page
from paravent.desktop.kit.keys import key_name
from paravent.desktop.kit.layout import added, column, row, settle_layouts
from paravent.desktop.kit.tab_order import move_focus
from paravent.desktop.preferences import View
from paravent.desktop.tray.side import TraySide
from paravent.desktop.workspace.sidebar import Sidebar
from paravent.desktop.workspace.top_bar import TopBar
from paravent.desktop.workspace.views import VIEWS
from paravent.rules.core.state.entities import Id

if TYPE_CHECKING:
    from paravent.desktop.binder.beside import Beside

NARROW, ROOM_FOR_BOTH = 1240, 1640


class Workspace(QWidget):
    def __init__(self, window: Host, actions: Mapping[str, QAction], menus: Mapping[str, QMenu]) -> None:
        super().__init__(window)
        self._window = window
        desk = self.desk = window.desk
        desk.setParent(self)
        self.entries = actions
        self.pages: dict[View | Literal["place"], Page] = {}
        self._shown: Page | None = None
        self._waiting: object = None
        self.top_bar, self.sidebar, self.side = TopBar(desk, actions, menus), Sidebar(desk), TraySide(desk)
        self.tray = self.side.tray
        self._middle = row(gap=0)
        self.beside: Beside | None = None
        self.showing = ShowingStrip(desk, actions)
        middle = column(self.showing, self._middle, gap=0)
        column(self.top_bar, row(self.sidebar, middle, self.side, gap=0), gap=0, on=self)
        desk.moved.connect(self.refresh)
        desk.forecast_wanted.connect(self._open_forecast)
        self.sidebar.left.connect(self._left_list)
        self.top_bar.list.on_click = self.toggle_list
        self.tray.released.connect(self._return_keyboard)
        self.refresh()

    @property
    def page(self) -> Page:
        return self.page_for(self.desk.place.view)

    def page_for(self, view: View) -> Page:
        if view == "board" and self.desk.explored:
            return self._place_page()
        if view not in self.pages:
            self.pages[view] = added(self._middle, VIEWS[view].make(self.desk))
            self.pages[view].hide()
        return self.pages[view]

    def _place_page(self) -> Page:
        if "place" not in self.pages:
            from paravent.desktop.board.place_page import PlacePage

            self.pages["place"] = added(self._middle, PlacePage(self.desk))
            self.pages["place"].hide()
        return self.pages["place"]

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_width()

    def _share_width(self) -> None:
        """A narrow window, or a page beside the board, folds the list away behind a button."""
        self.desk.has_room_beside = self.width() >= NARROW
        is_beside = self.desk.has_page_beside
        if is_beside and self.beside is None:
            from paravent.desktop.binder.beside import Beside

            self.beside = Beside(self.desk)
            self._middle.insertWidget(0, self.beside)
        narrow = self.width() < (ROOM_FOR_BOTH if is_beside else NARROW)
        if narrow != self.top_bar.narrow:
            self.top_bar.set_narrow(narrow)
            self.sidebar.setVisible(not narrow)
        if self.beside:
            if is_beside:
                self.beside.pane.present()
            # The list, once asked for, takes the page's place until something is picked.
            self.beside.setVisible(is_beside and (self.sidebar.isHidden() or not narrow))

    def _show_list(self, wanted: bool) -> None:
        self.sidebar.setVisible(wanted)
        self._share_width()

    def show_players(self, up: bool, blanked: bool) -> None:
        self.top_bar.show_players(up, blanked)
        self.showing.show_players(up, blanked)

    def focusNextPrevChild(self, next: bool) -> bool:
        return move_focus(self, next)

    def show_party(self, *keys: str) -> None:
        """On the tab that has the first key, where the others are then pressed."""
        self.desk.go("party")
        for key in keys:
            next((move.run for move in self.page.moves if move.key == key), self.take_keyboard)()

    def show_house_rules(self, wanted: str = "") -> None:
        """Those of the system that is on screen, and that hold the words."""
        from paravent.desktop.house.house_page import HousePage

        if isinstance(page := self.page_for("rules"), HousePage):
            if page.system is not self.desk.system and (wanted or self.desk.place.view != "rules"):
                page.show_system(self.desk.system)
            page.look_for(wanted)
        self.desk.go("rules")
        self.take_keyboard()

    def _open_forecast(self, encounter: Id) -> None:
        from paravent.desktop.forecast.move import open_forecast

        open_forecast(self.desk, self.page_for("board"), encounter)

    def toggle_list(self) -> None:
        self._show_list(self.sidebar.isHidden())

    def search_list(self) -> None:
        self._show_list(True)
        self.sidebar.search.setFocus()
        self.sidebar.search.selectAll()

    def _left_list(self) -> None:
        self.take_keyboard()
        self._show_list(not self.top_bar.narrow)

    def _return_keyboard(self) -> None:
        self.page.take_keyboard()

    def take_keyboard(self) -> None:
        (self.tray.panel if self.tray.is_busy else self.page).take_keyboard()

    def refresh(self, update: Update | None = None) -> None:
        if self._concerns_views(update):
            self._refresh_views()
        if update:
            self.side.refresh(update)
            more_follows = self.tray.form or update.cause in ("undone", "redone")  # The form closes, or a notice comes.
            if not more_follows:
                settle_layouts()

    def _concerns_views(self, update: Update | None) -> bool:
        """Most answers, and dice that change nothing, concern only the tray and the log."""
        pending = self.desk.session.pending
        was, self._waiting = self._waiting, pending and [pending.under_way]
        return update is None or update.cause == "reloaded" or bool(update.changes) or self._waiting != was

    def _refresh_views(self) -> None:
        if not VIEWS[self.desk.place.view].title(self.desk.system):
            self.desk.place.view = "sheet"
        page = self.page
        page.refresh()
        if page is not self._shown:
            self._shown = page
            page.show()
            if not self.sidebar.list.hasFocus():
                self.take_keyboard()
            for other in self.pages.values():
                other.setVisible(other is page)
        if self.isVisible():  # Until then its width is not known.
            self._share_width()
        self.showing.refresh()
        self.top_bar.refresh()
        self.sidebar.refresh()

    def handle(self, event: QKeyEvent) -> bool:
        """A key that no control wanted goes to the tray first, then to the view."""
        name = key_name(event)
        if self.tray.panel.handle(event):
            return True
        if name == "?":
            self.entries["keys"].trigger()
            return True
        if name == "Esc":
            self.page.take_keyboard()
            return True
        move = next((move for move in self.page.moves if name and move.key == name), None)
        if move is None or (self.tray.form and self.tray.isAncestorOf(self.focusWidget() or self)):
            return False
        if move.why_not:
            self.desk.refused.emit(move.why_not)
        else:
            move.run()
        return True

    def _standing_moves(self) -> Sequence[Move]:
        return [
            Move(action.data(), action.trigger, action.shortcut().toString())
            for action in self.entries.values()
            if action.isEnabled()
        ]

    def find_anything(self) -> None:
        from paravent.desktop.desk.finder import Finder, Further
        from paravent.desktop.desk.searching import Searcher
        from paravent.desktop.workspace.findable import everything, of_hit, typed_rolls

        moves = list(self.page.moves)
        for view in reversed(VIEWS):  # The board's moves are likelier than the learning's.
            if VIEWS[view].found_anywhere and view != self.desk.place.view:
                (page := self.page_for(view)).refresh()
                moves += [move._replace(run=partial(self._run_in, view, move), key="") for move in page.moves]
        moves += [*campaign_moves(self.desk), *self._standing_moves()]
        desk, show_bag = self.desk, partial(self.show_party, "B")
        found = everything(self._window, moves, self.show_house_rules, show_bag)
        Finder(self, found, Further(partial(typed_rolls, desk), Searcher(desk, self), partial(of_hit, desk, show_bag)))

    def _run_in(self, view: View, move: Move) -> None:
        self.desk.go(view)
        move.run()

    def show_keys(self) -> None:
        from paravent.desktop.workspace.key_card import KeyCard

        KeyCard(self, self.page, [entry for entry in self.entries.values() if entry.isEnabled() and entry.shortcuts()])
