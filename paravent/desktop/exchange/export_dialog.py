"""Who an export is for, asked with what each copy would hold."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from paravent.desktop.i18n import say
from paravent.desktop.kit.buttons import Button
from paravent.desktop.kit.layout import Card, column, label, row
from paravent.desktop.kit.theme import MARGIN, PAD
from paravent.desktop.kit.windows import Dialog
from paravent.rules.core.prose.secrets import secret_ranges
from paravent.rules.core.state.entities import Character
from paravent.rules.core.words.text import Text


def what_is_copied(everybody: Sequence[Character], public: Sequence[Character]) -> tuple[Text, Text]:
    """For the GM, and for players."""
    whole = Text(
        "{count} {count:character|characters} in full, with your secrets: "
        "GM notes ({noted}), groups, ledgers, secret ticks and secret effects. Do not hand it to players.",
        count=len(everybody),
        noted=sum(bool(each.gm_notes.strip() or secret_ranges(each.notes)) for each in everybody),
    )
    printed = Text("{count} {count:character|characters}, with only what a player’s printed sheet shows.")
    if len(public) < len(everybody):
        printed = Text("Only the party ({count}), with only what a player’s printed sheet shows.")
    return whole, printed.using(count=len(public))


class ExportDialog(Dialog):
    def __init__(
        self, parent: QWidget, name: Text, whole: Text, public: Text, has_public: bool, write: Callable[[bool], object]
    ) -> None:
        super().__init__(parent, name)
        mine = Button(say(Text("Export the GM’s copy…")), partial(self.accept_then, partial(write, False)))
        theirs = Button(say(Text("Export a players’ copy…")), partial(self.accept_then, partial(write, True)))
        theirs.setEnabled(has_public)
        cards = row(gap=PAD)
        for title, words, button in (
            (Text("For you"), whole, mine),
            (Text("For your players"), public, theirs),
        ):
            cards.addWidget(card := Card(), 1)
            column(label(say(title), "title"), label(say(words), wrap=True), None, button, margins=PAD + 2, on=card)
        cancel = Button(say(Text("Cancel")), self.reject, key="Esc")
        column(label(self.windowTitle(), "page"), cards, row(None, cancel), gap=14, margins=MARGIN, on=self)
        self.setFixedWidth(680)
        mine.setFocus()
