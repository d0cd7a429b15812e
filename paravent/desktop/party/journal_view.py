"""The journal: the nights down the side, and one of them with all that it holds."""

from collections.abc import Sequence

from PySide6.QtCore import QDate, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QListWidget, QWidget

from paravent.desktop.desk.desk import Desk, Move
from paravent.desktop.i18n import say
from paravent.desktop.kit.inputs import InlineEdit
from paravent.desktop.kit.layout import AT_LEFT, Card, Recycled, added, column, heading, label, row, tell
from paravent.desktop.kit.theme import PAD
from paravent.desktop.party.night_cards import Attendance, Mattered, Previously, about
from paravent.desktop.writing.editor import TextEditor
from paravent.rules.core.party import journal
from paravent.rules.core.play.commands import command
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.night import Mention, Night
from paravent.rules.core.words.clock import time_text
from paravent.rules.core.words.text import Text, joined


def night_title(number: int) -> str:
    return say(Text("Night {number}", number=number))


class _Nights(QListWidget):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text().isalpha():  # Letters are the view's keys.
            event.ignore()
        else:
            super().keyPressEvent(event)


class _Entry(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.name, self.text = label(role="strong", wrap=True), label(wrap=True)
        for each in (self.name, self.text):
            each.setAlignment(AT_LEFT | Qt.AlignmentFlag.AlignTop)
        line = row(self.name, self.text, gap=PAD, on=self)
        line.setStretch(0, 1)
        line.setStretch(1, 3)


class _Listing(Card):
    def __init__(self, title: Text, nothing: Text) -> None:
        super().__init__()
        self.nothing, lines = label(say(nothing), tone="muted", wrap=True), column(gap=8)
        self.entries = Recycled(lambda _: added(lines, _Entry()))
        column(heading(say(title)), self.nothing, lines, margins=PAD, on=self)

    def present(self, entries: Sequence[tuple[str, Sequence[str]]]) -> None:
        self.nothing.setVisible(not entries)
        for entry, (name, lines) in self.entries.take(entries):
            entry.name.setText(name)
            entry.text.setText("\n".join(lines))


class JournalView(QWidget):
    chosen = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._night = desk, Night()
        self._chosen: Id | None = None
        """None follows the open night."""
        self._ids: list[Id] = []
        self.nights = _Nights()
        self.nights.setAccessibleName(say(Text("Game nights")))
        self.nights.setFixedWidth(180)
        self.nights.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.nights.currentRowChanged.connect(self._choose)
        self.name = InlineEdit(say(Text("Title of the night")), "title")
        self.date = InlineEdit(say(Text("Date of the night")), hint=say(Text("Date##journal")))
        self.date.setFixedWidth(120)
        self.date.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.span = label(role="small", tone="muted", wrap=True)
        self.span.setIndent(6)
        self.notes = TextEditor(
            desk, say(Text("Notes of the night")), say(Text("Your notes. Players never see them.")), True
        )
        self.notes.setFixedHeight(140)
        for field, edit in (("name", self.name), ("date", self.date), ("notes", self.notes)):
            edit.save = lambda value, field=field: self._save(field, value)  # type: ignore[misc]
        for line in (self.name, self.date):
            desk.flush_wanted.connect(line.flush)
        self.attendance, self.previously, self.mattered = Attendance(desk), Previously(desk), Mattered(desk)
        self.fights = _Listing(Text("Fights##house"), Text("No fight."))
        self.awards = _Listing(Text("Awards and progress"), Text("Nothing earned or bought."))
        top = column(row(self.name, self.date), self.span, gap=0)
        parts = (self.attendance, self.previously, self.notes, self.mattered, self.fights, self.awards)
        row(self.nights, column(top, *parts, None, gap=10), gap=PAD, on=self)

    def _save(self, field: str, value: str) -> None:
        self._desk.run(about(self._night, "journal.set", field=field, value=value))

    def _choose(self, at: int) -> None:
        self.turn_to(self._ids[at] if at >= 0 else None)

    def turn_to(self, night: Id | None) -> None:
        is_open = night == journal.open_night(self._desk.world).id
        self._desk.flush_wanted.emit()
        self._chosen = None if is_open else night
        self.chosen.emit()

    def _start(self) -> None:
        self._desk.flush_wanted.emit()
        plan, today = journal.planned_night(self._desk.world), QDate.currentDate().toString(Qt.DateFormat.ISODate)
        self._chosen = None
        self._desk.run(command("journal.start", date=plan.date if plan and plan.date else today))

    def _prepare(self) -> None:
        self._desk.flush_wanted.emit()
        if not journal.planned_night(self._desk.world):
            self._desk.run(command("journal.prepare"))
        if plan := journal.planned_night(self._desk.world):
            self.turn_to(plan.id)

    def moves(self) -> list[Move]:
        night, delete = self._night, command("journal.delete", night=self._night.id)
        deleting = [Move(Text("Delete this night"), lambda: self._desk.run(delete), place="menu")]
        start = Text("Start this night") if night.planned else Text("Start a game night")
        return [
            Move(Text("Notes of the night"), self.notes.setFocus, "E", place=""),
            *self.previously.moves(),
            *deleting * (night.planned or night.last_minutes is not None),
            Move(Text("Prepare the next night"), self._prepare, "X", place="" if night.planned else "bar"),
            Move(start, self._start, "N", place="main"),
        ]

    def present(self) -> None:
        world = self._desk.world
        begun, plan = journal.nights(world), journal.planned_night(world)
        titled = [(night_title(number), night) for number, night in enumerate(begun, 1)][::-1]
        titled[:0] = [(say(Text("Next night")), plan)] if plan else []
        self._ids = [night.id for _, night in titled]
        at = self._ids.index(self._chosen if self._chosen in self._ids else begun[-1].id)
        self._list([say(joined([title, night.name or night.date])) for title, night in titled], at)
        title, stored = titled[at]
        if not self._night.id and stored is begun[-1]:
            self.notes.present(self._night.id, stored.notes)  # Saving them may have given the night its number.
        night = self._night = stored if stored.planned else journal.told(world, stored)
        self.name.setPlaceholderText(title)
        self.name.present(night.name)
        self.date.present(night.date)
        self.notes.present(night.id, night.notes)
        tell(self.span, say(_span(night)))
        self.attendance.present(night)
        self.previously.present(night, has_a_past=stored is not begun[0])
        self.mattered.present(night)
        self.fights.present([(each.name, [say(each.text), *map(say, each.details)]) for each in night.fights])
        self.awards.present(_by_character(night.awards))
        for past in (self.mattered, self.fights, self.awards):
            past.setVisible(not night.planned)

    def _list(self, titles: list[str], at: int) -> None:
        self.nights.blockSignals(True)
        if titles != [self.nights.item(each).text() for each in range(self.nights.count())]:
            self.nights.clear()
            self.nights.addItems(titles)
        self.nights.setCurrentRow(at)
        self.nights.blockSignals(False)


def _span(night: Night) -> Text:
    if night.planned:
        return Text("Not started: what you play still goes to the night before.")
    start = time_text(night.minutes) if night.minutes else Text("At the start")
    end = Text("under way##journal") if night.last_minutes is None else time_text(night.last_minutes)
    return Text("{before} → {after}", before=start, after=end)


def _by_character(awards: Sequence[Mention]) -> list[tuple[str, list[str]]]:
    found: dict[tuple[Id, str], list[str]] = {}
    for each in awards:
        found.setdefault((each.subject, each.name), []).append(say(joined([each.text, *each.details])))
    return [(name, lines) for (_, name), lines in found.items()]
