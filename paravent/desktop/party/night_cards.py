"""The parts of a night in the journal: who is there, the "previously", and what mattered."""

from functools import partial
from typing import cast

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QSizePolicy, QWidget

from paravent.desktop.desk.desk import Desk, Move
from paravent.desktop.desk.host import Host
from paravent.desktop.i18n import current_language, say
from paravent.desktop.kit.buttons import Button, Check
from paravent.desktop.kit.drawing import text_width
from paravent.desktop.kit.layout import AT_LEFT, Card, Flow, Recycled, added, column, heading, label, row, tell
from paravent.desktop.kit.theme import PAD
from paravent.desktop.paper.actions import offer_to_print_text
from paravent.desktop.writing.editor import TextEditor
from paravent.rules.core.binder.previously import PREVIOUSLY, Line, lines, previously
from paravent.rules.core.play.commands import Command, command
from paravent.rules.core.public.seen_page import NOTHING_TO_SEE, seen_text
from paravent.rules.core.state.entities import Id, Summary
from paravent.rules.core.state.night import Night
from paravent.rules.core.words.text import Text, joined

_MOST_MEMBERS, _MOST_LINES = 48, 200


def about(night: Night, name: str, **args: object) -> Command:
    return command(name, night=night.id or None, **args)


class _Member(Check):
    def __init__(self) -> None:
        super().__init__("")
        self.id = Id(0)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(min(260, 30 + text_width(self.label, "body")), 22)

    def present(self, who: Summary, is_there: bool) -> None:
        self.id, self.label = who.id, who.name
        self.setAccessibleName(say(Text("{who} is there for the night", who=who.name)))
        self.setChecked(is_there)
        self.updateGeometry()
        self.update()


class Attendance(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._night, flow = desk, Night(), Flow(10)
        self.members = Recycled(lambda _: added(flow, self._member()))
        self.effect = label(role="small", tone="muted", wrap=True)
        column(heading(say(Text("Present##journal"))), flow, self.effect, gap=4, margins=(6, 0, 0, 0), on=self)

    def _member(self) -> _Member:
        made = _Member()
        made.clicked.connect(lambda: self._mark(made))
        return made

    def _mark(self, member: _Member) -> None:
        self._desk.run(about(self._night, "journal.absent", character=member.id, absent=not member.isChecked()))

    def present(self, night: Night) -> None:
        self._night, party = night, self._desk.world.party()[:_MOST_MEMBERS]
        is_over = night.last_minutes is not None
        self.setVisible(bool(party) and (bool(night.absent) or not is_over))
        for member, who in self.members.take(party):
            member.present(who, who.id not in night.absent)
        effect = Text("Rolls for all, new encounters and awards pass over the absent, for this night only.")
        tell(self.effect, say(effect) if night.absent and not is_over else "")


class Previously(Card):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._night = desk, Night()
        self.editor = TextEditor(desk, say(PREVIOUSLY))
        self.editor.setFixedHeight(300)
        self.editor.save = lambda words: desk.run(about(self._night, "journal.set", field="previously", value=words))
        self.again = Button(say(Text("Draft it again")), self._redraft, kind="flat")
        self.printer = Button(say(Text("Print…")), self._print, kind="flat", icon="printer")
        self.showing = Button("", self._show, icon="monitor")
        self.advice = label(role="small", tone="muted", wrap=True)
        top = row(heading(say(PREVIOUSLY)), None, self.again, self.printer, self.showing, gap=6)
        column(top, self.editor, self.advice, gap=6, margins=PAD, on=self)

    @property
    def _is_shown(self) -> bool:
        return self._desk.world.campaign.handout == self._night.id

    def _words(self) -> str:
        self.editor.flush()
        return previously(self._desk.world, self._night, current_language())

    def _show(self) -> None:
        words = self._words()
        self._desk.run(command("page.hide") if self._is_shown else about(self._night, "journal.show", text=words))

    def _print(self) -> None:
        if seen := seen_text(self._desk.world, self._words()):
            offer_to_print_text(cast(Host, self.window()), seen, PREVIOUSLY)
        else:
            self._desk.refused.emit(NOTHING_TO_SEE.using(name=PREVIOUSLY))

    def _redraft(self) -> None:
        self.editor.flush()
        self._desk.run(about(self._night, "journal.redraft"))

    def moves(self) -> list[Move]:
        show = Text("Stop showing") if self._is_shown else Text("Show {name}", name=PREVIOUSLY)
        return [Move(show, self._show, "S", place="")] * (not self.isHidden())

    def present(self, night: Night, has_a_past: bool) -> None:
        self._night, is_edited = night, night.previously is not None
        self.setVisible(is_edited or (has_a_past and night.last_minutes is None))
        if self.isHidden():
            return
        self.editor.present(night.id, previously(self._desk.world, night, current_language()))
        self.again.setVisible(is_edited)
        self.showing.present(say(Text("Stop showing") if self._is_shown else Text("Show to the players")))
        self.showing.light(self._is_shown)
        drafted = "" if is_edited else Text("Drafted from the night before: make it yours.")
        secrets = Text("Secret passages are neither shown nor printed.")
        self.advice.setText(say(joined([drafted, secrets], " ")))


class _Line(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.title, self.public = label(role="strong", wrap=True), label(wrap=True)
        self.secret = label(tone="muted", wrap=True)
        self.strike = Button(kind="flat", icon="x")
        self.strike.setFixedSize(26, 20)
        self.title.setAlignment(AT_LEFT | Qt.AlignmentFlag.AlignTop)
        line = row(self.title, column(self.public, self.secret, None, gap=0), gap=PAD, on=self)
        line.addWidget(self.strike, alignment=Qt.AlignmentFlag.AlignTop)
        line.setStretch(0, 1)
        line.setStretch(1, 3)

    def present(self, line: Line) -> None:
        self.title.setText(say(line.title))
        tell(self.public, say(line.public))
        tell(self.secret, say(line.secret and Text("For you alone: {what}", what=line.secret)))
        told = Text("{who}: {what}", who=line.title, what=line.public or line.secret)
        self.strike.describe(say(Text("Strike out “{line}”", line=told)))


class Mattered(Card):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, rows = desk, column(gap=8)
        nothing = Text(
            "Scenes, clues, handouts, serious wounds, madness, deaths and loot come here as you play. "
            "Prepare or start the next night to get its “previously”."
        )
        self.nothing, self.more = label(say(nothing), tone="muted", wrap=True), label(tone="muted")
        self.lines = Recycled(lambda _: added(rows, _Line()))
        column(heading(say(Text("What mattered"))), self.nothing, rows, self.more, margins=PAD, on=self)

    def present(self, night: Night) -> None:
        told = lines(night)
        self.nothing.setVisible(not told)
        for shown, line in self.lines.take(told[:_MOST_LINES]):
            shown.present(line)
            striking = about(night, "journal.strike", happenings=list(line.happenings))
            shown.strike.on_click = partial(self._desk.run, striking)
        left = len(told) - _MOST_LINES
        tell(self.more, say(Text("And {count} more", count=left)) if left > 0 else "")
