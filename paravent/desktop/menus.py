"""The menu bar."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

from paravent import __version__
from paravent.desktop import file_actions
from paravent.desktop.i18n import say
from paravent.desktop.kit.layout import menu_text
from paravent.desktop.moves import campaign_moves, character_moves, new_character, new_encounter
from paravent.desktop.top_bar import VIEW_NAMES
from paravent.resources import LANGUAGES
from paravent.rules.core import common_forms
from paravent.rules.core.commands import command
from paravent.rules.core.forms import Form
from paravent.rules.core.text import Label, Text

if TYPE_CHECKING:
    from paravent.desktop.window import Window


class Menus(QMenuBar):
    """`named` and `menus` let the top bar and the search box reach the same entries."""

    def __init__(self, window: "Window") -> None:
        super().__init__()
        self._window = window
        self.named: dict[str, QAction] = {}
        self.menus: dict[str, QMenu] = {}
        self._campaign_menu()
        self._edit_menu()
        self._view_menu()
        self._rules_menu()
        self._clock_menu()
        self._players_menu()
        menu = self._menu("help", Text("Help"))
        self._add(menu, "keys", Text("Keys"), lambda: window.workspace.show_keys(), "F1")
        self._add(menu, "about", Text("About Paravent"), self._about)

    def _menu(self, name: str, title: Label, under: QMenu | None = None) -> QMenu:
        self.menus[name] = (under or self).addMenu(say(title))
        return self.menus[name]

    def _add(self, menu: QMenu, name: str, label: Label, run: Callable[[], object], *keys: str) -> QAction:
        action = menu.addAction(menu_text(say(label)), lambda: self._window.attempt(run))
        action.setShortcuts([QKeySequence(key) for key in keys])
        action.setData(say(label))
        if name:
            self.named[name] = action
        return action

    def _form(self, build: Callable[..., Form]) -> Callable[[], None]:
        return lambda: self._window.desk.open(build)

    def _command(self, name: str, **args: Any) -> Callable[[], object]:
        return lambda: self._window.desk.run(command(name, **args), finish=True)

    def _campaign_menu(self) -> None:
        window, menu = self._window, self._menu("campaign", Text("Campaign"))
        self._add(menu, "new", Text("New campaign…"), partial(file_actions.new_campaign, window), "Ctrl+Shift+N")
        self._add(menu, "open", Text("Open…"), partial(file_actions.open_campaign, window), "Ctrl+O")
        recent = self._menu("recent", Text("Open recent"), menu)
        for place in window.preferences.recent[1:]:
            self._add(recent, "", place.path, partial(window.open_campaign, Path(place.path)))
        recent.setEnabled(not recent.isEmpty())
        self._add(menu, "sample", Text("Open a new sample campaign"), partial(file_actions.open_sample, window))
        self._add(menu, "copy", Text("Save a copy…"), partial(file_actions.save_copy, window), "Ctrl+Shift+S")
        menu.addSeparator()
        self._add(menu, "rename", Text("Rename the campaign"), self._form(common_forms.rename_campaign))
        menu.addSeparator()
        self._add(menu, "import", Text("Import characters…"), partial(file_actions.import_characters, window), "Ctrl+I")
        self._add(
            menu, "paste", Text("Paste a stat block…"), partial(file_actions.paste_characters, window), "Ctrl+Shift+V"
        )
        self._add(menu, "export", Text("Export all characters…"), partial(file_actions.export_characters, window))
        self._add(
            menu, "export one", Text("Export this character…"), partial(file_actions.export_characters, window, True)
        )
        self._add(menu, "replay", Text("Export a replay script…"), partial(file_actions.export_replay, window))
        menu.addSeparator()
        self._add(menu, "print", Text("Print…"), partial(file_actions.print_sheets, window), "Ctrl+P")
        self._add(menu, "quit", Text("Quit"), window.close, "Ctrl+Q")

    def _edit_menu(self) -> None:
        window, menu = self._window, self._menu("edit", Text("Edit##menu"))
        self._add(menu, "undo", Text("Undo"), lambda: window.desk.undo(), "Ctrl+Z")
        self._add(menu, "redo", Text("Redo"), lambda: window.desk.redo(), "Ctrl+Shift+Z", "Ctrl+Y")
        menu.addSeparator()
        self._add(menu, "character", Text("New character"), lambda: new_character(window.desk).run(), "Ctrl+N")
        self._add(menu, "duplicate", Text("Duplicate this character"), self._duplicate, "Ctrl+D")
        self._add(menu, "encounter", Text("New encounter"), lambda: new_encounter(window.desk).run(), "Ctrl+E")
        menu.addSeparator()
        self._add(menu, "find", Text("Find anything"), lambda: window.workspace.find_anything(), "Ctrl+K")
        self._add(menu, "search", Text("Search the list"), lambda: window.workspace.search_list(), "Ctrl+F")
        self._add(
            menu,
            "forum",
            Text("Copy a round for a forum…"),
            partial(file_actions.copy_for_forum, window),
            "Ctrl+Shift+C",
        )
        self._add(menu, "log", Text("Copy the whole log"), lambda: window.workspace.side.log.copy())

    def _duplicate(self) -> None:
        if who := self._window.desk.character:
            character_moves(self._window.desk, who)[0].run()

    def _view_menu(self) -> None:
        window, menu = self._window, self._menu("view", Text("View"))
        for number, (view, name) in enumerate(VIEW_NAMES.items(), 1):
            self._add(menu, view, name, partial(window.show_view, view), f"F{number + 1}", f"Ctrl+{number}")
        menu.addSeparator()
        themes = {"desktop": Text("Theme of the desktop"), "light": Text("Light theme"), "dark": Text("Dark theme")}
        languages: dict[str, Label] = {"": Text("Language of the desktop"), **LANGUAGES}
        for setting, options in (("theme", themes), ("language", languages)):
            for value, label in options.items():
                action = self._add(menu, f"{setting} {value}", label, partial(window.prefer, setting, value))
                action.setCheckable(True)
                action.setChecked(getattr(window.preferences, setting) == value)
            menu.addSeparator()

    def _rules_menu(self) -> None:
        menu = self._menu("rules", Text("Rules"))
        desk = self._window.desk
        self._add(menu, "rules", Text("House rules"), lambda: desk.open(common_forms.house_rules, desk.system.id))
        menu.addSeparator()
        fixed = len(menu.actions())

        def fill() -> None:
            for action in menu.actions()[fixed:]:
                menu.removeAction(action)
            for move in campaign_moves(desk):
                self._add(menu, "", move.label, move.run).setEnabled(move.why_not is None)

        menu.aboutToShow.connect(fill)

    def _clock_menu(self) -> None:
        menu = self._menu("clock", Text("Clock"))
        for label, span in (
            (Text("Ten minutes later"), {"minutes": 10}),
            (Text("An hour later"), {"hours": 1}),
            (Text("A day later"), {"days": 1}),
            (Text("A week later"), {"days": 7}),
        ):
            self._add(menu, label.template, label, self._command("clock.advance", **span))
        menu.addSeparator()
        self._add(menu, "advance", Text("Advance the clock"), self._form(common_forms.advance_clock), "Ctrl+T")
        self._add(menu, "set clock", Text("Set the clock"), self._form(common_forms.set_clock))

    def _players_menu(self) -> None:
        window, menu = self._window, self._menu("players", Text("Players’ screen"))
        self._add(menu, "players", Text("Show or hide the players’ screen"), window.toggle_players, "F5")
        self._add(menu, "blank", Text("Blank the players’ screen"), window.toggle_blank, "F6")
        self._add(menu, "monitor", Text("Move it to the next monitor"), window.next_monitor)
        menu.addSeparator()
        self._add(
            menu,
            "show party",
            Text("Show the party, or the fight"),
            self._command("campaign.backdrop", backdrop="party"),
        )
        self._add(
            menu,
            "show title",
            Text("Show the title between fights"),
            self._command("campaign.backdrop", backdrop="title"),
        )
        self._add(menu, "show picture", Text("Show a picture…"), partial(file_actions.push_picture, window))

    def _about(self) -> None:
        credits = Text("Fonts: Inter and Noto Serif (SIL Open Font License). Icons: Lucide (ISC licence).")
        self._window.desk.noticed.emit(f"Paravent {__version__}", [str(self._window.desk.session.store.path), credits])
