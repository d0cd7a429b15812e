"""Saying why the window does not open, to a GM who started Paravent by a double click and has no terminal."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog

from paravent.desktop.i18n import say
from paravent.desktop.kit.buttons import Button
from paravent.desktop.kit.layout import column, label, row
from paravent.desktop.kit.theme import MARGIN
from paravent.rules.core.words.text import Text

WIDTH = 560


class StartRefused(QDialog):
    """Accepted if the GM would go on without the campaign asked for."""

    def __init__(self, reason: Text, campaign_name: str | None, title: Text | None = None) -> None:
        super().__init__()
        self.setWindowTitle("Paravent")
        title, ways = title or Text("Paravent cannot start"), [Button(say(Text("Close")), self.reject)]
        if campaign_name:
            title = Text("“{name}” cannot be opened", name=campaign_name)
            ways.append(Button(say(Text("Start without it")), self.accept, kind="primary", key="Enter"))
        self.heading, self.reason = label(say(title), "title", wrap=True), label(say(reason), wrap=True)
        self.reason.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        column(self.heading, self.reason, row(None, *ways), gap=14, margins=MARGIN, on=self)
        self.resize(WIDTH, self.heightForWidth(WIDTH))
        ways[-1].setFocus()
