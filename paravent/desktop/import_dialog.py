"""What an import will change, shown before it does."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QGridLayout, QWidget

from paravent.database.arrivals import Arrival, Choice, Plan
from paravent.desktop.arrival_list import CHOICES, ArrivalList
from paravent.desktop.desk import Desk
from paravent.desktop.i18n import say
from paravent.desktop.kit.buttons import Button
from paravent.desktop.kit.layout import Card, column, heading, label, row, scrolling, tell
from paravent.desktop.kit.theme import MARGIN, PAD
from paravent.rules.core.differences import outline
from paravent.rules.core.errors import Refused
from paravent.rules.core.text import Label, Text, joined

_MOST_LINES, _MOST_REMARKS = 150, 3


def carry_out(desk: Desk, plan: Plan) -> None:
    """Then goes to the first character concerned."""

    def bring_in() -> list[Text]:
        plan.carry_out(desk.session)
        if not plan.chosen("add") and (twin := next((each.twin for each in plan.chosen("update")), None)):
            desk.go("sheet", twin.id)
        return plan.warnings()

    desk.welcome(bring_in)


class ImportDialog(QDialog):
    def __init__(
        self, parent: QWidget, desk: Desk, plan: Plan, open_instead: Callable[[], object] | None = None
    ) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(say(Text("Import characters")))
        self._desk, self._plan = desk, plan
        self._worlds = {id(source): source.world() for source in plan.sources}
        self.people, self.details = ArrivalList(plan.arrivals), scrolling(QWidget())
        self.details.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.details.setAccessibleName(say(Text("What will change")))
        self.remarks, self.error = label(role="small", tone="muted", wrap=True), label(tone="error", wrap=True)
        self.totals = label(role="strong")
        self.error.hide()
        self.confirm = Button(say(Text("Import")), self.submit, kind="primary", key="Enter")
        buttons = row(self.totals, None)
        if open_instead:
            buttons.addWidget(Button(say(Text("Open this campaign instead")), partial(self._leave, open_instead)))
        buttons.addWidget(Button(say(Text("Cancel")), self.reject))
        buttons.addWidget(self.confirm)
        card, panes = Card(), row(gap=PAD)
        column(self.details, margins=2, on=card)
        panes.addWidget(self.people, 11)
        panes.addWidget(card, 9)
        files = ", ".join(source.path.name for source in plan.sources[:6] if source.path) + "…" * (
            len(plan.sources) > 6
        )
        title = column(label(self.windowTitle(), "page"), label(files, tone="muted", wrap=True), gap=2)
        page = column(title, self._for_all(), gap=10, margins=MARGIN, on=self)
        page.addLayout(panes, 1)
        page.addLayout(column(self.remarks, self.error, buttons, gap=10))
        for key in ("Return", "Enter"):
            QShortcut(QKeySequence(key), self.people, context=Qt.ShortcutContext.WidgetShortcut).activated.connect(
                self.submit
            )
        self.people.currentRowChanged.connect(self._show_details)
        self.people.chosen.connect(self._show_totals)
        self.people.setCurrentRow(next((at for at, each in enumerate(plan.arrivals) if each.changes), 0))
        self._show_totals()
        self.people.setFocus()
        self.resize(min(1040, parent.width() - 40), min(620, parent.height() - 40))

    def _for_all(self) -> QWidget:
        bar = QWidget()
        line = row(label(say(Text("↑ ↓ pick a character, ← → choose what to do")), "small", "muted"), None, on=bar)
        if sum(bool(each.twin or each.repeated) for each in self._plan.arrivals) > 1:
            line.addWidget(label(say(Text("All duplicates:")), "small", "muted"))
            for choice, words in CHOICES.items():
                name = say(joined([Text("All duplicates:"), words], " "))
                line.addWidget(Button(say(words), partial(self._choose_all, choice), kind="quiet", name=name))
        return bar

    def _choose_all(self, choice: Choice) -> None:
        self._plan.choose_for_duplicates(choice)
        self.people.refresh()
        self._show_totals()

    def _show_totals(self) -> None:
        plan, records = self._plan, self._plan.records()
        counts = (Text("{count} to add"), Text("{count} to update"), Text("{count} skipped"))
        said = [each.using(count=n) for each, key in zip(counts, CHOICES, strict=True) if (n := len(plan.chosen(key)))]
        self.totals.setText(say(joined(said)))
        remarks = [Text("Also comes in: {names}", names=[*records.names[:12]])] * bool(records.names)
        remarks += records.declined
        remarks += [remark for source in plan.sources for remark in source.remarks]
        more = [Text("And {count} more", count=len(remarks) - _MOST_REMARKS)] * (len(remarks) > _MOST_REMARKS)
        tell(self.remarks, "\n".join(map(say, [*remarks[:_MOST_REMARKS], *more])))
        self._show_details()

    def _show_details(self) -> None:
        arrival = self._plan.arrivals[max(self.people.currentRow(), 0)]
        content, world = QWidget(), self._worlds[id(arrival.source)]
        lines = column(label(arrival.character.name, "title", wrap=True), margins=PAD + 2, on=content)
        lines.addWidget(label(say(_outcome(arrival)), "small", "muted", wrap=True))
        if arrival.twin and arrival.choice != "add":
            titles = ("", Text("In the campaign"), Text("In the file"))
            lines.addLayout(_table(arrival.changes, titles if arrival.changes else ()))
            warnings = arrival.remarks
        else:
            lines.addLayout(_table(outline(world, arrival.character), ()))
            warnings = arrival.source.warnings_of(world, arrival.character)
        for warning in warnings[:_MOST_LINES]:
            lines.addWidget(label(f"⚠ {say(warning)}", "small", "error", wrap=True))
        lines.addStretch(1)
        self.details.setWidget(content)
        content.setAutoFillBackground(False)

    def _leave(self, then: Callable[[], object]) -> None:
        self.reject()
        then()

    def submit(self) -> None:
        try:
            carry_out(self._desk, self._plan)
        except Refused as refusal:
            tell(self.error, say(refusal.reason))
        else:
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
