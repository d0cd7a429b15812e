"""What an import will change, shown before it does."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QGridLayout, QLabel, QWidget

from paravent.database.exchange.arrivals import Arrival, Choice, Plan
from paravent.database.exchange.character_file import about
from paravent.database.exchange.json_files import ENCODINGS
from paravent.desktop.desk.desk import Desk
from paravent.desktop.desk.waiting import patiently
from paravent.desktop.exchange.arrival_list import CHOICES, ArrivalList
from paravent.desktop.i18n import say
from paravent.desktop.kit.buttons import Button, Check
from paravent.desktop.kit.inputs import Combo
from paravent.desktop.kit.layout import Card, column, heading, label, row, scrolling, tell
from paravent.desktop.kit.theme import MARGIN, PAD
from paravent.desktop.kit.windows import Dialog, enter_clicks
from paravent.rules.core.paper.differences import outline
from paravent.rules.core.state.world import World
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Label, Text, abridged, joined

_MOST_LINES, _MOST_REMARKS, _MOST_FILES = 150, 3, 6


def _carry_out(parent: QWidget, desk: Desk, plan: Plan) -> None:
    """Then goes to the first character concerned."""

    def save() -> list[Text]:
        plan.carry_out(desk.session)
        return plan.warnings()

    def bring_in() -> list[Text]:
        warnings = patiently(parent, desk.session, Text("Importing…"), save)
        if not plan.chosen("add") and (twin := next((each.twin for each in plan.chosen("update")), None)):
            desk.go("sheet", twin.id)
        return warnings

    desk.welcome(bring_in)


def encoding_box(taken: str) -> Combo:
    box = Combo(say(Text("Encoding")))
    box.setMinimumContentsLength(14)
    box.setPlaceholderText(say(Text("Pick one…")))  # While none has read the file.
    for encoding, name in ENCODINGS.items():
        box.addItem(name, encoding)
    box.setCurrentIndex(box.findData(taken))
    return box


def file_names(paths: Sequence[Path]) -> str:
    return ", ".join(path.name for path in paths[:_MOST_FILES]) + "…" * (len(paths) > _MOST_FILES)


def import_header(title: str, files: QLabel, encodings: Combo | None) -> QBoxLayout:
    top = row(column(label(title, "page"), files, gap=2))
    top.setStretch(0, 1)
    if encodings is not None:
        top.addWidget(label(say(Text("Encoding")), tone="muted"))
        top.addWidget(encodings)
    return top


class ImportDialog(Dialog):
    """`reread` gives the plan again, with another encoding for the files that are not Unicode."""

    title, key, room = Text("Import characters"), "Enter", (1040, 620)

    def __init__(
        self,
        parent: QWidget,
        desk: Desk,
        plan: Plan,
        open_instead: Callable[[], object] | None = None,
        reread: Callable[[str], Plan | None] | None = None,
    ) -> None:
        super().__init__(parent, self.title)
        self._desk = desk
        self.people, self.details = ArrivalList(plan), scrolling(QWidget())
        self.details.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.details.setAccessibleName(say(Text("What will change")))
        self.remarks = label(role="small", tone="muted", wrap=True)
        self.totals, self.joining, self.files = label(role="strong"), label(wrap=True), label(tone="muted", wrap=True)
        self.confirm = Button(say(Text("Import")), partial(self.attempt, self._import), kind="primary", key=self.key)
        buttons = row(self.totals, None)
        if open_instead:
            buttons.addWidget(Button(say(Text("Open this campaign instead")), partial(self.reject_then, open_instead)))
        buttons.addWidget(Button(say(Text("Cancel")), self.reject))
        buttons.addWidget(self.confirm)
        card = Card()
        column(self.details, margins=2, on=card)
        if reread:
            self.encodings = encoding_box(next((source.encoding for source in plan.sources if source.encoding), ""))
            self.encodings.currentIndexChanged.connect(lambda _: self._read_again(reread))
        top = import_header(self.windowTitle(), self.files, self.encodings if reread else None)
        self._bar = column()
        page = column(top, self._bar, gap=10, margins=MARGIN, on=self)
        page.addLayout(self._panes(card), 1)
        if count := len(plan.pages().pages):
            self.with_pages = Check(say(Text("With {count} {count:page|pages} of the binder", count=count)), True)
            self.with_pages.toggled.connect(lambda on: setattr(self._plan, "takes_pages", on))
            page.addWidget(self.with_pages)
        page.addLayout(column(self.joining, self.remarks, self.error, buttons, gap=10))
        enter_clicks(self.confirm, self.people)
        self.people.currentRowChanged.connect(self._show_details)
        self.people.chosen.connect(self._show_totals)
        self._present(plan)
        self.people.setFocus()
        self.resize(min(self.room[0], parent.width() - 40), min(self.room[1], parent.height() - 40))

    def _panes(self, card: QWidget) -> QBoxLayout:
        panes = row(gap=PAD)
        panes.addWidget(self.people, 12)
        panes.addWidget(card, 8)
        return panes

    def _present(self, plan: Plan) -> None:
        self._plan, self._worlds = plan, {id(source): source.world() for source in plan.sources}
        tell(self.files, file_names([source.path for source in plan.sources if source.path]))
        if (old := self._bar.takeAt(0)) and (bar := old.widget()):
            bar.hide()
            bar.deleteLater()
        self._bar.addWidget(self._for_all(plan))
        self.confirm.setEnabled(bool(plan.arrivals) or any(each.binder.pages for each in plan.sources))
        self.people.present(plan)
        self.people.setCurrentRow(next((at for at, each in enumerate(plan.arrivals) if each.changes), 0))
        self._show_totals()

    def _read_again(self, reread: Callable[[str], Plan | None]) -> None:
        plan, problem = None, ""
        try:
            plan = reread(self.encodings.currentData())
        except Refused as refusal:
            problem = say(refusal.reason)
        plan = plan or Plan(self._desk.world, [])
        plan.takes_pages = self._plan.takes_pages
        self._present(plan)
        tell(self.error, problem)

    def _for_all(self, plan: Plan) -> QWidget:
        bar, keys = QWidget(), Text("↑ ↓ pick a character, ← → choose what to do, Space: in the party or not")
        line = row(label(say(keys), "small", "muted", wrap=True), on=bar)
        line.setStretch(0, 1)
        if len(plan.arrivals) > 1:
            line.addWidget(label(say(Text("Join the party:")), "small", "muted"))
            for party, words in ((True, Text("All##join")), (False, Text("None##join"))):
                name = say(joined([Text("Join the party:"), words], " "))
                line.addWidget(Button(say(words), partial(self._join_all, party), kind="quiet", name=name))
        if sum(bool(each.twin or each.repeated) for each in plan.arrivals) > 1:
            line.addWidget(label(say(Text("All duplicates:")), "small", "muted"))
            for choice, words in CHOICES.items():
                name = say(joined([Text("All duplicates:"), words], " "))
                line.addWidget(Button(say(words), partial(self._choose_all, choice), kind="quiet", name=name))
        return bar

    def _choose_all(self, choice: Choice) -> None:
        self._plan.choose_for_duplicates(choice)
        self.people.refresh()
        self._show_totals()

    def _join_all(self, party: bool) -> None:
        """Of those already there, nobody leaves the party or enters it unnamed."""
        for arrival in self._plan.arrivals:
            if arrival.choice == "add" or (arrival.joins and not party):
                self._plan.set_party(arrival, party)
        self.people.refresh()
        self._show_totals()

    def _show_totals(self) -> None:
        plan, records = self._plan, self._plan.records()
        counts = (Text("{count} to add"), Text("{count} to update"), Text("{count} skipped"))
        said = [each.using(count=n) for each, key in zip(counts, CHOICES, strict=True) if (n := len(plan.chosen(key)))]
        self.totals.setText(say(joined(said)))
        tell(self.joining, say(plan.joining() or Text("Nobody joins the party.")) if plan.arrivals else "")
        unsure = sorted(plan.sources, key=lambda source: not source.encoding)
        remarks = [about(each.path.name, said) if each.path else said for each in unsure for said in each.remarks]
        records_coming = [Text("Also comes in: {names}", names=[*records.names[:12]])] * bool(records.names)
        remarks = [*remarks[:1], *records_coming, *records.declined, *remarks[1:]]
        tell(self.remarks, "\n".join(map(say, abridged(remarks, _MOST_REMARKS))))
        self._show_details()

    def _show_details(self) -> None:
        if not self.people.count():
            self.details.setWidget(blank := QWidget())
            blank.setAutoFillBackground(False)
            return
        arrival = self._plan.arrivals[max(self.people.currentRow(), 0)]
        content, world = QWidget(), self._worlds[id(arrival.source)]
        lines = column(label(arrival.character.name, "title", wrap=True), margins=PAD + 2, on=content)
        lines.addWidget(label(say(_outcome(arrival)), "small", "muted", wrap=True))
        self._describe(arrival, world, lines)
        lines.addStretch(1)
        self.details.setWidget(content)
        content.setAutoFillBackground(False)

    def _describe(self, arrival: Arrival, world: World, lines: QBoxLayout) -> None:
        if arrival.twin and arrival.choice != "add":
            titles = ("", Text("In the campaign"), Text("In the file"))
            lines.addLayout(_table(arrival.changes, titles if arrival.changes else ()))
            warnings = arrival.remarks
        else:
            lines.addLayout(_table(outline(world, arrival.character), ()))
            warnings = arrival.source.warnings_of(world, arrival.character)
        for warning in warnings[:_MOST_LINES]:
            lines.addWidget(label(f"⚠ {say(warning)}", "small", "error", wrap=True))

    def _import(self) -> None:
        _carry_out(self, self._desk, self._plan)
        self.accept()


def _outcome(arrival: Arrival) -> Text:
    if arrival.choice == "skip":
        return Text("Nothing will change.")
    if arrival.choice == "update":
        return Text("Nothing will change.") if arrival.same else Text("Only this will change; the rest is kept.")
    return Text("Will be added beside its namesake.") if arrival.twin else Text("Will be added.")


def _table(lines: Sequence[Sequence[Label]], titles: Sequence[Label]) -> QGridLayout:
    grid = QGridLayout()
    grid.setContentsMargins(0, 6, 0, 6)
    grid.setHorizontalSpacing(PAD)
    grid.setVerticalSpacing(7)
    for at, title in enumerate(titles):
        grid.addWidget(heading(say(title)), 0, at)
    for rank, cells in enumerate(lines[:_MOST_LINES], 1):
        for at, words in enumerate(cells):
            last = at == len(cells) - 1
            cell = label(say(words), "strong" if last else "body", "muted" if at and not last else "", wrap=True)
            cell.setAlignment(Qt.AlignmentFlag.AlignTop)
            grid.addWidget(cell, rank, at)
            grid.setColumnStretch(at, 3 if at else 2)
    if (more := len(lines) - _MOST_LINES) > 0:
        grid.addWidget(label(say(Text("And {count} more", count=more)), tone="muted"), _MOST_LINES + 1, 0)
    return grid
