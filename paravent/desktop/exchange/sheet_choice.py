"""Which sheet of a workbook to import, when several could be rosters."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from paravent.desktop.i18n import say
from paravent.desktop.kit.buttons import Button
from paravent.desktop.kit.inputs import Combo
from paravent.desktop.kit.layout import column, label, row
from paravent.desktop.kit.theme import MARGIN
from paravent.desktop.kit.windows import Dialog, enter_clicks
from paravent.rules.core.words.text import Text


class SheetDialog(Dialog):
    def __init__(self, parent: QWidget, path: Path, rows: dict[str, int], read: Callable[[str], object]) -> None:
        super().__init__(parent, Text("Choose a sheet"))
        self._read = read
        self.sheets = Combo(say(Text("Sheet##workbook")))
        for name, count in rows.items():
            self.sheets.addItem(say(Text("{name} ({count} {count:row|rows})", name=name, count=count)), name)
        advice = Text("{file} has several sheets of characters. Import them one at a time.", file=path.name)
        go_on = Button(say(Text("See the preview")), self._choose, kind="primary", key="Enter")
        enter_clicks(go_on, self.sheets)
        buttons = row(None, Button(say(Text("Cancel")), self.reject, key="Esc"), go_on)
        title, advising = label(self.windowTitle(), "page"), label(say(advice), tone="muted", wrap=True)
        column(title, advising, self.sheets, buttons, gap=14, margins=MARGIN, on=self)
        self.setFixedWidth(480)
        self.sheets.setFocus()

    def _choose(self) -> None:
        self.accept_then(partial(self._read, self.sheets.currentData()))
