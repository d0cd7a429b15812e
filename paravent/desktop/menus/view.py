"""The View menu."""

from functools import partial

from paravent.desktop.menus.bar import Menus
from paravent.desktop.workspace.views import VIEWS
from paravent.resources import LANGUAGES
from paravent.rules.core.words.text import Label, Text


def _prefer(bar: Menus, setting: str, value: str) -> None:
    from paravent.desktop.menus.side_windows import reopening_side_windows

    with reopening_side_windows(bar.owner):
        bar.owner.prefer(setting, value)


def add_to(bar: Menus) -> None:
    window, menu = bar.owner, bar.menu("view", Text("View"))

    def show_party(key: str) -> None:
        window.workspace.show_party(key)

    for number, view in enumerate((view for view in VIEWS if VIEWS[view].key), 1):
        bar.add(
            menu, view, "", partial(window.show_view, view), VIEWS[view].key, f"Ctrl+{number}"
        )  # The top bar names it.
    menu.addSeparator()
    for key, tab in (("V", Text("Roll for all")), ("J", Text("Journal")), ("P", Text("Progress##party"))):
        bar.add(menu, f"party {key}", tab, partial(show_party, key))
    menu.addSeparator()
    themes = {"desktop": Text("Theme of the desktop"), "light": Text("Light theme"), "dark": Text("Dark theme")}
    languages: dict[str, Label] = {"": Text("Language of the desktop"), **LANGUAGES}
    for setting, options, chosen in (
        ("theme", themes, window.theme),
        ("language", languages, window.preferences.language),
    ):
        for value, label in options.items():
            action = bar.add(menu, f"{setting} {value}", label, partial(_prefer, bar, setting, value))
            action.setCheckable(True)
            action.setChecked(value == chosen)
        menu.addSeparator()
