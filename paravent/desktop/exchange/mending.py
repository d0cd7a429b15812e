"""The import of a text: its source beside the sheet, which follows as the GM mends it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QBoxLayout, QWidget

from paravent.database.exchange.arrivals import Arrival, Plan
from paravent.database.exchange.source import Source
from paravent.database.exchange.transfers import read_pasted
from paravent.desktop.desk.desk import Desk
from paravent.desktop.exchange.arrival_list import ROW_HEIGHT
from paravent.desktop.exchange.import_dialog import ImportDialog
from paravent.desktop.exchange.sheet_preview import sheet_preview
from paravent.desktop.exchange.source_editor import SourceEditor
from paravent.desktop.i18n import say
from paravent.desktop.kit.buttons import Button, Check
from paravent.desktop.kit.layout import column, label, row, settle_layouts, tell
from paravent.desktop.kit.theme import PAD
from paravent.desktop.kit.windows import ctrl_enter_clicks
from paravent.rules.core.state.world import World
from paravent.rules.core.words.doubts import Doubt, Offer
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Text, clipped

_MOST_WARNINGS, _LONGEST_WARNING, _ROWS_IN_SIGHT = 30, 240, 2.5


class MendingDialog(ImportDialog):
    """The files are never written to."""

    key, room = "Ctrl+Enter", (1240, 720)

    def __init__(
        self, parent: QWidget, desk: Desk, plan: Plan, reread: Callable[[str], Plan | None] | None = None
    ) -> None:
        self._shown: Source | None = None
        self._refusals: dict[int, Refused] = {}
        """By the rank of a source that cannot be read as it now stands."""
        self._taken: set[tuple[str, Text]] = set()
        """The offers that are ticked, with whose they are."""
        super().__init__(parent, desk, plan, None, reread)
        ctrl_enter_clicks(self.confirm, self)
        self.text.edited.connect(self._read_edited)
        self.people.currentRowChanged.connect(self._find_in_text)

    def _panes(self, card: QWidget) -> QBoxLayout:
        self.text = SourceEditor()
        legend = Text(
            "Tinted: not placed, and kept in the GM’s notes. Underlined: doubtful. "
            "Mend the text, and the sheet follows."
        )
        panes = row(gap=PAD)
        panes.addLayout(column(self.text, label(say(legend), "small", "muted", wrap=True), gap=4), 1)
        panes.addLayout(column(self.people, card), 1)
        return panes

    def _present(self, plan: Plan) -> None:
        self.people.setFixedHeight(int(ROW_HEIGHT * min(max(1, len(plan.arrivals)), _ROWS_IN_SIGHT)) + PAD)
        super()._present(plan)
        self.confirm.setEnabled(True)  # The text may have changed since, and a refusal says what is wrong.

    def _show_details(self) -> None:
        """A text that cannot be read stays in sight until it is mended."""
        plan, at = self._plan, max(self.people.currentRow(), 0)
        unread = [plan.sources[rank] for rank in self._refusals if rank < len(plan.sources)]
        source = next(
            iter(unread or [each.source for each in plan.arrivals[at : at + 1]] or plan.sources), Source(None)
        )
        if source is not self._shown:
            self._shown = source
            self.text.show_text(source.text or "")
            self.text.setEnabled(source.text is not None)
        doubts = (each for warnings in source.reading.values() for each in warnings if isinstance(each, Doubt))
        self.text.mark(source.text or "", doubts)
        super()._show_details()

    def _describe(self, arrival: Arrival, world: World, lines: QBoxLayout) -> None:
        character, source = arrival.character, arrival.source
        if character.concept:
            lines.insertWidget(1, label(character.concept, wrap=True))
        for warning in source.reading.get(character.id, [])[:_MOST_WARNINGS]:
            lines.addLayout(self._warning(warning))
            if isinstance(warning, Doubt) and (offer := warning.offer):
                box = Check(say(offer.label), (character.name, offer.label) in self._taken)
                box.toggled.connect(partial(self._take, character.name, offer))
                lines.addWidget(box)
        if arrival.twin and arrival.choice != "add":
            super()._describe(arrival, world, lines)
            return
        lines.addLayout(sheet_preview(world, character))
        others = [
            each for each in source.warnings_of(world, character) if each not in source.reading.get(character.id, ())
        ]
        for warning in others[:_MOST_WARNINGS]:
            lines.addWidget(label(say(warning), "small", "muted", wrap=True))

    def _warning(self, warning: Text) -> QBoxLayout:
        words = clipped(say(warning), _LONGEST_WARNING)
        only_offers = isinstance(warning, Doubt) and warning.offer and not warning.passages
        sign, tone = ("", "muted") if only_offers else ("⚠ ", "error")
        line = row(label(sign + words, "small", tone, wrap=True))
        line.setStretch(0, 1)
        if isinstance(warning, Doubt) and warning.passages:
            line.addWidget(Button(say(Text("Find##passage")), partial(self.text.go_to, warning), kind="quiet"))
        return line

    def _take(self, name: str, offer: Offer, on: bool) -> None:
        (self._taken.add if on else self._taken.discard)((name, offer.label))

    def _find_in_text(self, at: int) -> None:
        if at >= 0 and not self.text.hasFocus():
            self.text.bring_into_view(self._plan.arrivals[at].character.name)

    def _read_edited(self) -> None:
        """What was chosen for each character stays, by its name."""
        old, text, at = self._plan, self.text.toPlainText(), self.people.currentRow()
        if (rank := next((rank for rank, each in enumerate(old.sources) if each is self._shown), None)) is None:
            return
        path = old.sources[rank].path
        self._refusals.pop(rank, None)
        try:
            source = read_pasted(text, path)
        except Refused as refusal:
            source, self._refusals[rank] = Source(path), refusal
        source.text, self._shown = text if source.text is None else source.text, source
        plan = Plan(self._desk.world, [*old.sources[:rank], source, *old.sources[rank + 1 :]])
        plan.takes_pages, before = old.takes_pages, {each.character.name: each for each in old.arrivals}
        for arrival in plan.arrivals:
            if was := before.get(arrival.character.name):
                if was.party_chosen:
                    plan.set_party(arrival, was.in_party)
                if was.choices == arrival.choices and not (was.same or arrival.same):
                    arrival.choice = was.choice
        place = self.details.verticalScrollBar().value()
        self._present(plan)
        self.people.setCurrentRow(max(0, min(at, len(plan.arrivals) - 1)))
        settle_layouts()
        self.details.verticalScrollBar().setValue(place)
        tell(self.error, say(self._refusals[rank].reason) if rank in self._refusals and text.strip() else "")

    def _import(self) -> None:
        self.text.flush()
        for refusal in self._refusals.values():
            raise refusal
        for arrival in self._plan.arrivals:
            character, source = arrival.character, arrival.source
            for warning in source.reading.get(character.id, ()):
                if (
                    isinstance(warning, Doubt)
                    and warning.offer
                    and (character.name, warning.offer.label) in self._taken
                ):
                    vars(character).update(warning.offer.fields)
                    source.given[character.id] |= dict.fromkeys(warning.offer.fields)
        super()._import()
