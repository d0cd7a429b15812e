"""The party side by side, system by system, with the roll for all."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from paravent.desktop.desk.desk import Desk, Move
from paravent.desktop.i18n import alphabetical, say
from paravent.desktop.kit.buttons import Button, Check
from paravent.desktop.kit.drawing import text_width
from paravent.desktop.kit.inputs import Combo
from paravent.desktop.kit.layout import Recycled, added, column, heading, label, row, set_tip, tell
from paravent.desktop.party.team_table import COLUMN_WIDTH, LABEL_WIDTH, Member, TeamTable
from paravent.desktop.tray.forms.tick_boxes import TickBoxes
from paravent.rules.core.engine import circumstances
from paravent.rules.core.holdings.views import lasting_conditions
from paravent.rules.core.party import journal
from paravent.rules.core.party.members import DEATH, Ordeal, Party, absent, is_dead
from paravent.rules.core.play.commands import Command, command
from paravent.rules.core.play.forms import Choice, Field
from paravent.rules.core.state.effect_index import waits_for_ticks
from paravent.rules.core.state.entities import Id
from paravent.rules.core.systems.parts import part
from paravent.rules.core.systems.registry import system
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Text

MEMBERS_AT_ONCE = 24


class _Question(QWidget):
    """How one system's members are tested. What was picked stays picked."""

    picked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.of = ""
        self._picked: dict[str, dict[str, Any]] = {}
        self._fields: Sequence[Field] = ()
        self.title = heading()
        self.title.setFixedWidth(LABEL_WIDTH + 12)
        self.title.setWordWrap(True)
        line = row(self.title, gap=6, on=self)
        self.combos = Recycled(lambda at: added(line, self._combo(at)))
        self._offered: dict[int, Sequence[Choice]] = {}

    def _combo(self, at: int) -> Combo:
        combo = Combo("")
        combo.activated.connect(lambda index: self._pick(at, index))
        return combo

    def _pick(self, at: int, index: int) -> None:
        self._picked.setdefault(self.of, {})[self._fields[at].name] = self._offered[at][index].value
        self.picked.emit()

    @property
    def asked(self) -> dict[str, Any]:
        shown = zip(self._fields, self.combos.shown, strict=True)
        return {field.name: self._offered[at][combo.currentIndex()].value for at, (field, combo) in enumerate(shown)}

    def present(self, of: str, fields: Sequence[Field], is_alone: bool) -> None:
        self.title.setText(say(Text("Roll for all") if is_alone else system(of).name))
        if (of, fields) == (self.of, self._fields):
            return
        self.of, self._fields = of, fields
        for at, (combo, field) in enumerate(self.combos.take(fields)):
            offered = field.choices if at else sorted(field.choices, key=lambda choice: alphabetical(choice.label))
            self._offered[at], values = offered, [choice.value for choice in offered]
            wanted = self._picked.get(of, {}).get(field.name)
            set_tip(combo, say(field.label))
            combo.setAccessibleName(f"{say(system(of).name)}, {say(field.label)}")
            combo.clear()
            combo.addItems([say(choice.label) for choice in offered])
            combo.setCurrentIndex(values.index(wanted if wanted in values else field.value))


class Overview(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._most, self._across = desk, MEMBERS_AT_ONCE, 5
        self._unticked: set[Id] = set()
        self._able: list[Id] = []
        self.secret = Check(say(Text("Hidden from players")))
        self.secret.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.secret.setFixedSize(30 + text_width(self.secret.label, "body"), 22)
        self.last, self.problems = label(tone="muted", wrap=True), label(tone="error", wrap=True)
        questions, tables = column(gap=4), column(gap=10)
        self.questions = Recycled(lambda _: added(questions, self._question()))
        self.tables = Recycled(lambda _: added(tables, TeamTable(desk, self._include)))
        self.more = Button(say(Text("Show more")), self._show_more)
        under = row(self.last, self.secret, margins=(0, 2, 0, 2))
        under.setStretch(0, 1)
        self.ticks = TickBoxes()
        column(questions, self.ticks, under, self.problems, tables, self.more, None, gap=6, on=self)

    def _question(self) -> _Question:
        question = _Question()
        question.picked.connect(self._offer_ticks)
        return question

    def _include(self, id: Id, included: bool) -> None:
        self._unticked = self._unticked - {id} if included else self._unticked | {id}
        if included and id in absent(self._desk.world):
            self._desk.run(command("journal.absent", character=id, absent=False))
        self._offer_ticks()

    def _show_more(self) -> None:
        self._most += MEMBERS_AT_ONCE
        self.present()

    @property
    def _rolling(self) -> list[Id]:
        away = absent(self._desk.world)
        return [id for id in self._able if id not in self._unticked and id not in away]

    def _command(self, rolling: list[Id]) -> Command:
        tests = {each.of: each.asked for each in self.questions.shown}
        return command("party.roll", tests=tests, characters=rolling, secret=self.secret.isChecked())

    def _offer_ticks(self) -> None:
        """Member by member, since a command only tells of those before its first roll."""
        world = self._desk.world
        concerned = (id for id in self._rolling if waits_for_ticks(world.character(id)))
        self.ticks.present(world, [each for id in concerned for each in circumstances(world, self._command([id]))])

    def _roll(self, finish: bool) -> None:
        self._desk.run(self.ticks.given_to(self._command(self._rolling)), finish=finish)

    def _open(self, of: str, ordeal: Ordeal) -> None:
        members = [id for id in self._rolling if self._desk.world.character(id).system == of]
        self._desk.open(ordeal.form, members, "")

    def moves(self) -> list[Move]:
        if not self.questions.shown:
            return []
        teams = ((each.of, part(system(each.of), Party)) for each in self.questions.shown)
        return [
            *(
                Move(each.label, partial(self._open, of, each), place="bar")
                for of, rules in teams
                for each in rules.ordeals
            ),
            Move(Text("Pick the test"), self.questions.shown[0].combos.shown[0].setFocus, "T", place=""),
            Move(Text("Hidden from players"), self.secret.toggle, "S", place=""),
            Move(Text("Roll one by one"), lambda: self._roll(False), "O", place="bar"),
            Move(Text("Roll for all"), lambda: self._roll(True), "R", place="main"),
        ]

    def present(self) -> None:
        world, teams, problems = self._desk.world, dict[str, list[Member]](), list[str]()
        night, party = journal.open_night(world), world.party()
        results = {each.subject: each for each in night.roll}
        for who in party[: self._most]:
            try:
                rules = system(who.system)
                overview, standing = (
                    part(rules, Party).overview(world, who.id),
                    rules.fight.public_standing(world, who.id),
                )
                dead = is_dead(world, who.id)
                word = DEATH.text if dead else Text("Absent tonight") if who.id in night.absent else standing.word
                member = Member(who, overview, word, results.get(who.id), lasting_conditions(world, who.id), dead)
                teams.setdefault(rules.id, []).append(member)
            except Refused as refusal:
                problems.append(f"⚠ {say(Text('{who}: {what}', who=who.name, what=refusal.reason))}")
        ids = {of: [each.who.id for each in team] for of, team in teams.items()}
        self._able = [each.who.id for team in teams.values() for each in team if not each.is_dead]
        asked = [(of, fields) for of in ids if (fields := part(system(of), Party).trial_fields(world, ids[of]))]
        for question, (of, fields) in self.questions.take(asked):
            question.present(of, fields, is_alone=len(teams) == 1)
        for table, band in self.tables.take([band for team in teams.values() for band in self._bands(team)]):
            table.present(band, {*self._unticked, *night.absent}, is_alone=len(teams) == 1)
        self._offer_ticks()
        passed = [each.success for each in night.roll if each.success is not None]
        tally = Text("{title} · {count} of {total} {count:succeeds|succeed}", count=sum(passed), total=len(passed))
        hint = Text("Pick a test: all who are ticked take it at once.")
        self.last.setText(say(tally.using(title=night.roll_title) if passed else night.roll_title or hint))
        tell(self.problems, "\n".join(problems))
        self.more.setVisible(len(party) > self._most)

    def _bands(self, team: list[Member]) -> list[list[Member]]:
        """As even as can be: six who do not fit make two threes."""
        size = -(-len(team) // -(-len(team) // self._across))
        return [team[start : start + size] for start in range(0, len(team), size)]

    def resizeEvent(self, event: QResizeEvent) -> None:
        if (across := max(1, (self.width() - LABEL_WIDTH - 18) // COLUMN_WIDTH)) != self._across:
            self._across = across
            self.present()
