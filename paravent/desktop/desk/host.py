"""What a menu entry or a dialog may ask of the GM's window."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QMainWindow, QWidget

from paravent.database.file.connection import SUFFIX
from paravent.desktop.desk.campaigns import campaigns_folder
from paravent.desktop.desk.desk import Desk, Move
from paravent.desktop.desk.file_dialogs import CAMPAIGNS, ask_to_open
from paravent.desktop.preferences import Preferences
from paravent.rules.core.words.text import Text


class Host(QMainWindow):
    """It outlives its desk, which is made anew for each campaign, language and theme."""

    desk: Desk
    preferences: Preferences

    def open_campaign(self, asked: Path) -> bool:
        """If it cannot be opened, the GM is told why and the open one stays."""
        raise NotImplementedError

    def players_map(self) -> QWidget | None:
        raise NotImplementedError

    def save_preferences(self) -> None:
        raise NotImplementedError

    def choose(self, entry: str) -> None:
        """Runs the menu entry of that name."""
        raise NotImplementedError

    def choose_campaign(self) -> None:
        for path in ask_to_open(self, Text("Open a campaign"), campaigns_folder(), CAMPAIGNS, f"*{SUFFIX}")[:1]:
            self.open_campaign(path)

    def tell_restored(self, path: Path) -> None:
        self.desk.noticed.emit(Text("Backup restored as a copy"), [str(path), Text("The original is as it was.")])

    def attempt(self, run: Callable[[], object]) -> None:
        """Runs a menu entry: what is being typed is saved first, and a refusal goes to the tray."""
        self.desk.flush_wanted.emit()
        with self.desk.reporting():
            run()


def menu_move(widget: QWidget, label: Text, entry: str) -> Move:
    """A view's button for an entry of the menus."""

    def run() -> None:
        if isinstance(window := widget.window(), Host):
            window.choose(entry)

    return Move(label, run, place="bar")
