"""Prints sheets, cards, encounter sheets, ledgers, screens, handouts and the binder."""

from PySide6.QtWidgets import QWidget

from paravent.database.session import Session
from paravent.desktop.i18n import current_language, say
from paravent.desktop.kit.layout import column, heading, label
from paravent.desktop.paper.pdf_dialog import PaperChoices, PdfDialog
from paravent.desktop.paper.print_choices import Order, PrintChoices
from paravent.desktop.preferences import Preferences
from paravent.printing.job import Progress, book_type, fill
from paravent.rules.core.public.seen_page import SeenText
from paravent.rules.core.state.entities import Id
from paravent.rules.core.words.text import Label, Text

MOST_WARNINGS = 2


class OrderDialog(PdfDialog):
    def _order(self) -> Order:
        raise NotImplementedError

    def _drawing(self) -> Progress:
        order, picture, warnings = self._order(), self._session.store.picture, list[Text]()
        book = book_type(order.kind)(current_language(), picture=picture, paper=self.choices.paper, blank=order.blank)
        yield from fill(book, order.subjects, warnings)
        self._show(order.name, book.finish())
        if len(warnings) > MOST_WARNINGS:
            warnings[MOST_WARNINGS:] = [Text("And {count} more.##warnings", count=len(warnings) - MOST_WARNINGS)]
        self._complain("\n".join(map(say, warnings)))


class PrintDialog(OrderDialog):
    choices: PrintChoices

    def __init__(
        self,
        parent: QWidget,
        session: Session,
        preferences: Preferences,
        current: Id | None,
        system_id: str,
        *,
        encounter: Id | None = None,
        page: Id | None = None,
        wish: str = "character",
    ) -> None:
        choices = PrintChoices(session.world, current, system_id, encounter, preferences.paper, page)
        choices.choose(wish)
        super().__init__(parent, session, preferences, choices, Text("Print"))

    def _order(self) -> Order:
        return self.choices.order()


class PrintTextDialog(OrderDialog):
    """For a text that players may read, and that is not a page of the binder."""

    def __init__(
        self, parent: QWidget, session: Session, preferences: Preferences, text: SeenText, name: Label
    ) -> None:
        self._text, self._title = text, name
        choices = PaperChoices(preferences.paper)
        what = column(heading(say(Text("What to print"))), label(say(name), wrap=True), gap=6)
        column(what, choices.paper_column(), gap=14, on=choices)
        super().__init__(parent, session, preferences, choices, Text("Print"))

    def _order(self) -> Order:
        return Order(self._title, "handout", [(self._title, lambda: self._text)])
