"""The card that lists the keys."""

import re
from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QWidget

from paravent.desktop.desk.desk import Move
from paravent.desktop.desk.finder import Overlay
from paravent.desktop.desk.page import Page
from paravent.desktop.i18n import say
from paravent.desktop.kit.keys import SCROLLING, key_label, naming_held_keys, on_mac
from paravent.desktop.kit.layout import column, heading, label, row, scrolling
from paravent.rules.core.words.text import Label, Text

Keys = Sequence[tuple[str, Label]]
IN_TRAY: Keys = (
    ("Enter", Text("Take the highlighted answer")),
    ("5 6 2 1", Text("Real dice")),
    ("3, 3!", Text("Where hits are counted: their number, with “!” for a complication")),
    ("← →", Text("Reach a die; Space picks it")),
    ("Shift+Enter", Text("Finish for me")),
    ("Ctrl+Z", Text("Take back one answer")),
    ("Ctrl+R", Text("Change this roll…")),
    ("Ctrl+G", Text("Chart the odds")),
    ("Y", Text("Take what is offered next")),
    ("Esc", Text("Cancel")),
)
WRITING: Keys = (
    ("[[", Text("Link to a page, a character, an encounter or a rule")),
    ("Ctrl+Enter", Text("Follow the link at the cursor")),
    ("Ctrl+B", Text("Bold")),
    ("Ctrl+I", Text("Italics")),
    ("Esc", Text("Leave the text")),
)

_MARGIN, _OR = 18, " · "


def _keyed(moves: Sequence[Move]) -> Keys:
    return [(move.key, move.label) for move in moves if move.key]


def _of_menus(entries: Sequence[QAction]) -> tuple[Keys, Keys]:
    """The F keys, each with its twin for keyboards where they need fn, or on a Mac the twin alone; then the others."""
    twins, others = [], []
    for entry in entries:
        keys = [key.toString() for key in entry.shortcuts()[:2]]
        if any(re.search(r"F\d", key) for key in keys):
            twins.append((keys[0] if on_mac() else _OR.join(keys), entry.data()))
        else:
            others.append((keys[0], entry.data()))
    return twins, others


def _columns(page: Page, anywhere: Sequence[QAction]) -> list[list[tuple[Label, Keys]]]:
    here = _keyed(page.moves) or [("Tab", Text("Reach any number, and see its reasons"))]
    if page.desk.place.view == "board":
        here = [("↑ ↓", naming_held_keys(Text("Pick the target; with {shift}, several"))), *here]
    twins, others = _of_menus(anywhere)
    columns: list[list[tuple[Label, Keys]]] = [
        [(Text("In this view"), here), (Text("While writing"), WRITING if page.desk.place.view == "binder" else ())],
        [(Text("In the tray"), IN_TRAY), (Text("Map"), getattr(page, "map_keys", ()))],  # Only the board has a map.
        [(Text("Anywhere"), others)],
    ]
    shortest = min(columns, key=lambda sections: sum(len(keys) for _, keys in sections))
    shortest.append((Text("Views and screens"), twins))
    return columns


class KeyCard(Overlay):
    def __init__(self, parent: QWidget, page: Page, anywhere: Sequence[QAction]) -> None:
        super().__init__(parent, 1160, top=12)
        self.setAccessibleName(say(Text("Keys")))
        body = QWidget()
        columns = row(gap=24, on=body)
        for sections in _columns(page, anywhere):
            lines = column(gap=3)
            for title, keys in (section for section in sections if section[1]):
                lines.addSpacing(14 if lines.count() else 0)
                lines.addWidget(heading(say(title)))
                for key, meaning in keys:
                    cap = label(_OR.join(map(key_label, key.split(_OR))), "chip")
                    cap.setFixedWidth(110 if any(_OR in each for each, _ in keys) else 84)
                    cap.setAlignment(Qt.AlignmentFlag.AlignTop)
                    lines.addLayout(row(cap, label(say(meaning), wrap=True)))
            lines.addStretch()
            columns.addLayout(lines, 1)
        self.area = scrolling(body)
        name = label(say(Text("Keys")), "page")
        column(name, self.area, gap=8, margins=_MARGIN, on=self.card)
        self.show()
        room = parent.height() - name.sizeHint().height() - 2 * _MARGIN - 44
        self.area.setFixedHeight(min(body.heightForWidth(self.area.width()), room))
        self.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in SCROLLING:
            self.area.keyPressEvent(event)
            event.accept()
        else:
            super().keyPressEvent(event)
