"""Printing the map of an encounter or a place."""

from PySide6.QtWidgets import QWidget

from paravent.database.session import Session
from paravent.desktop.i18n import current_language, say
from paravent.desktop.kit.buttons import Check
from paravent.desktop.kit.inputs import Combo
from paravent.desktop.kit.layout import column, heading, label
from paravent.desktop.paper.pdf_dialog import PaperChoices, PdfDialog
from paravent.desktop.preferences import Preferences
from paravent.printing.drawing.style import Paper
from paravent.printing.job import Progress
from paravent.printing.maps.book import MapBook
from paravent.rules.core.map.sites import site_of
from paravent.rules.core.public.seen_map import true_map
from paravent.rules.core.public.view import public_map
from paravent.rules.core.state.entities import Id
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Text

TABLE_SCALES = (25.0, 20.0, 16.7, 12.5, 10.0, 5.0)
"""Millimetres a metre. 16.7 gives the usual inch to a square of 1.5 m."""


class MapChoices(PaperChoices):
    def __init__(self, paper: Paper) -> None:
        super().__init__(paper)
        self.size_choice = Combo(say(Text("Size##map")))
        tiled = (Text("Tiles: {millimetres} mm a metre", millimetres=each) for each in TABLE_SCALES)
        self.size_choice.addItems([say(Text("One page")), *map(say, tiled)])
        self.tokens, self.secrets = Check(say(Text("With the tokens")), True), Check(say(Text("GM’s copy")))
        for option in (self.tokens, self.secrets):
            option.clicked.connect(self.changed)
        self.size_choice.activated.connect(self._sized)
        to_scale = Text("Print tiles at 100 %, then cut along their frames.")
        secrets = Text("Adds what is under fog, hidden tokens and true names.")
        column(
            column(heading(say(Text("Size##map"))), self.size_choice, _hint(to_scale), self.tokens, gap=6),
            self.paper_column(),
            column(heading(say(Text("Secrets"))), self.secrets, _hint(secrets), gap=6),
            gap=14,
            on=self,
        )

    def _sized(self) -> None:
        self.tokens.setChecked(self.millimetres is None)  # Miniatures take their place on tiles.
        self.changed.emit()

    @property
    def millimetres(self) -> float | None:
        return (None, *TABLE_SCALES)[self.size_choice.currentIndex()]


def _hint(text: Text) -> QWidget:
    return label(say(text), "small", "muted", wrap=True)


class MapPrintDialog(PdfDialog):
    def __init__(self, parent: QWidget, session: Session, preferences: Preferences, encounter: Id) -> None:
        self._encounter, self.options = encounter, MapChoices(preferences.paper)
        super().__init__(parent, session, preferences, self.options, Text("Print the map"))

    def _drawing(self) -> Progress:
        world, options = self._session.world, self.options
        name, secrets = site_of(world, self._encounter).name, options.secrets.isChecked()
        if (seen := (true_map if secrets else public_map)(world, self._encounter)) is None:
            raise Refused(Text("“{encounter}” has no map.", encounter=name))
        # An encounter's name is one of its secrets.
        title = Text("GM’s copy of {name}", name=name) if secrets else Text("Map")
        seen = seen if options.tokens.isChecked() else seen._replace(tokens=())
        book = MapBook(seen, title, current_language(), options.paper, options.millimetres)
        for done, _ in enumerate(book.add(self._session.store.picture(seen.backdrop.picture)), 1):
            yield done, len(book.tiles)
        self._show(title, book.finish())
