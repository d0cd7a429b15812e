"""The party side by side: what a system shows of each member, and how all of them take one test."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, Literal, NamedTuple

from paravent.rules.core.play.commands import RULES, Command, checked_arguments
from paravent.rules.core.play.forms import Action, Field, Form, choices
from paravent.rules.core.play.outlook import FAILURE, SUCCESS
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.entities import Character, Id, Summary
from paravent.rules.core.state.events import Die, Event
from paravent.rules.core.state.night import PLANNED, Night
from paravent.rules.core.state.world import State
from paravent.rules.core.systems.blocks import (
    Figure,
    FigureGrid,
    LedgerLine,
    Meter,
    Number,
    Pips,
    RowList,
    ScoreGrid,
    Sheet,
    Track,
    TrackList,
)
from paravent.rules.core.systems.parts import Part, part
from paravent.rules.core.systems.registry import find_system
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.explained import Explained, explained
from paravent.rules.core.words.text import ENGLISH, Label, Text, joined

TO_SPEND, EARNED, SPENT = Text("XP to spend"), Text("XP earned"), Text("XP spent")
_CHOSEN = Explained(notes=(Text("As written on the sheet"),))
_MOST_SCORES = 14
MOST_FIGURE = 99


class Overview(NamedTuple):
    health: tuple[Track | Meter, ...]
    scores: tuple[Figure, ...]
    experience: tuple[Figure, ...]


class Gain(NamedTuple):
    """One step of a character's progress."""

    minutes: int
    earned: int
    spent: int = 0


class Ordeal(NamedTuple):
    """A roll that a page may ask of all and that is no plain test, as in `[[test: Sanity 1/1D6]]`."""

    label: Text
    usual: str
    form: Callable[[State, Sequence[Id], str], Form]
    """Given the members, and the figure that follows its name, if any."""
    aliases: tuple[str, ...] = ()


class Affliction(NamedTuple):
    """A state that the story remembers."""

    kind: Literal["wound", "madness", "death"]
    text: Label


DEATH = Affliction("death", Text("Dead"))


class Verdict(NamedTuple):
    text: Label
    success: bool | None = None


def absent(state: State) -> Sequence[Id]:
    """Those whose players are not there tonight."""
    last = next((each for each in reversed(state.listed("night")) if each.status != PLANNED), None)
    night = state.sound(last.id) if last else None
    return night.absent if isinstance(night, Night) and night.last_minutes is None else ()


def is_dead(state: State, id: Id) -> bool:
    """Read from the sheet, so that nothing stored can disagree with it. False for one that cannot be read."""
    sheet = state.sound(id)
    if not isinstance(sheet, Character) or (rules := find_system(sheet.system)) is None:
        return False
    return DEATH in part(rules, Party).afflictions(state, id)


def forbid_the_dead(table: Table, id: Id, force: bool = False) -> None:
    """For what only the living do, such as learning."""
    table.forbid(Text("{who} is no longer alive.", who=table.character(id).who) if is_dead(table, id) else None, force)


def living(state: State, system: str | None = None) -> list[Summary]:
    """The party, without its dead."""
    return [each for each in state.party(system) if not is_dead(state, each.id)]


def present(state: State, system: str | None = None) -> list[Summary]:
    """Those whom an act of the whole party takes in: the living who are not absent tonight."""
    away = absent(state)
    return [each for each in living(state, system) if each.id not in away]


def reached(*steps: tuple[object, Affliction]) -> list[Affliction]:
    """Of states that get worse and worse, all up to the last that holds."""
    worst = max((at for at, (holds, _) in enumerate(steps, 1) if holds), default=0)
    return [each for _, each in steps[:worst]]


def show_result(table: Table, title: Text, id: Id, verdict: Verdict, dice: Sequence[Die]) -> None:
    """One character's part in a roll that several make. Players see it beside those of the others."""
    who, result = joined([table.character(id).who]), joined([verdict.text])
    table.show(
        Event(
            text=who,
            dice=list(dice),
            result=result,
            success=verdict.success,
            among=title,
            subject=id,
            public_from="figures",
        )
    )


class Party(Part):
    """By default, all is read from the sheet's blocks and the ledger."""

    module = "party"
    key_scores: ClassVar[tuple[Label, ...]] = ()
    """The labels, on the sheet, of what follows its first block. None given stands for the headline."""
    unit: ClassVar[Text] = Text("Milestones")
    """What `gains` counts."""
    figure: ClassVar[str] = ""
    """The one of `trial_fields` that takes any number up to `MOST_FIGURE`, beside those that it offers."""
    ordeals: ClassVar[tuple[Ordeal, ...]] = ()
    short_names: ClassVar[Mapping[str, Text]] = {}
    """What else a page may call a choice of the first of `trial_fields`."""

    def overview(self, state: State, id: Id) -> Overview:
        sheet = self.system.sheet(state, id)
        blocks = (block for block in (*sheet.main, *sheet.side) if isinstance(block, TrackList))
        health = (each for block in blocks for each in block.tracks if isinstance(each, Meter) or each.harmful)
        known = {figure.label: figure for figure in reversed(list(figures_of(sheet)))}
        first = [each.label for each in figures_of(Sheet((), sheet.main[:1], ()))][:_MOST_SCORES]
        wanted = [*first, *(self.key_scores or (each.label for each in sheet.headline))]
        scores = (known[label] for label in dict.fromkeys(wanted) if label in known and self.is_key(label))
        return Overview(
            tuple(each._replace(why=each.why or _why_health(each)) for each in health),
            tuple(each._replace(why=each.why or _CHOSEN) for each in scores),
            tuple(self.experience(state, id)),
        )

    def is_key(self, label: Label) -> bool:
        return True

    def experience(self, state: State, id: Id) -> Sequence[Figure]:
        """What is earned and not yet turned into anything."""
        return ()

    def purse(self, state: State, id: Id, left: int) -> Sequence[Figure]:
        """`experience`, for a system that awards points and sells things for them."""
        gains = self.gains(state, id)
        earned, spent = sum(each.earned for each in gains), sum(each.spent for each in gains)
        why = explained((Text("At the start"), left - earned + spent)).plus(EARNED, earned).plus(SPENT, -spent)
        return [Figure(TO_SPEND, Text("{parts}", parts=[left]), why)]

    def gains(self, state: State, id: Id) -> list[Gain]:
        lines = self.system.ledger(state, id)
        return [Gain(line.minutes, 1) for line in lines if line.minutes is not None and line.milestone]

    def is_award(self, line: LedgerLine) -> bool:
        """Whether the journal tells a line of the ledger: corrections to a sheet are not part of the story."""
        return line.detail != Text("Set by hand")

    def afflictions(self, state: State, id: Id) -> Sequence[Affliction]:
        """Those that a character is under, mildest first. The journal tells each as it appears.

        So a worse one comes with the milder ones, or healing would look like a wound.
        """
        standing = self.system.fight.public_standing(state, id)
        return [DEATH if standing.word == DEATH.text else Affliction("wound", standing.word)] * standing.out

    def trial_fields(self, state: State, members: Sequence[Id]) -> Sequence[Field]:
        """Choices that set the test up. The first says what is tested. With none, there is no roll for all."""
        tests = {name: label for id in members for name, (label, _) in self._tests(state, id).items()}
        return [Field("test", Text("Test"), "choice", next(iter(tests)), choices(tests))] if tests else []

    def named_tests(self, state: State, id: Id) -> Sequence[Action]:
        """Tests that the rules name and the sheet does not list, for the search box."""
        return ()

    def unable(self, state: State, id: Id, asked: Mapping[str, Any]) -> Label:
        """Why a member does not roll, if so."""
        standing = self.system.fight.public_standing(state, id)
        return standing.word if standing.out else ""

    def trial(self, table: Table, id: Id, asked: Mapping[str, Any]) -> Verdict:
        if (found := self._tests(table, id).get(asked["test"])) is None:
            return Verdict(Text("Not on the sheet"))
        start = len(table.events)
        self.play(table, found[1].name, **found[1].args)
        result = next((event.result for event in reversed(table.events[start:]) if event.result), "")
        return Verdict(result, {SUCCESS: True, FAILURE: False}.get(result) if isinstance(result, Text) else None)

    def play(self, table: Table, name: str, /, **args: Any) -> bool:
        """Runs one of the system's commands within this one. True if it offered a next move, which is dropped."""
        secret, offers = table.secret, len(table.offers)
        args |= {"secret": secret} if "secret" in RULES[name].__annotations__ else {}
        RULES[name](table, **checked_arguments(RULES[name], args))
        table.secret, offered = secret, len(table.offers) > offers
        del table.offers[offers:]
        return offered

    def _tests(self, state: State, id: Id) -> dict[str, tuple[Label, Command]]:
        """The figures of the sheet that a click rolls."""
        rolled = ((each.label, _command(state, each.action)) for each in figures_of(self.system.sheet(state, id)))
        return {ENGLISH.say(label): (label, run) for label, run in rolled if run and run.name.endswith(".test")}


def _command(state: State, action: Action | None) -> Command | None:
    if action is None or action.form is None:
        return action.command if action else None
    try:
        form = action.form(state, *action.args)
    except Refused:
        return None
    sent = (each for each in form.fields if each.name[0] != "_" and each.when is None and each.value is not None)
    return form.command.using(**{each.name: each.value for each in sent})


def _score(score: Pips | Number) -> Figure:
    if isinstance(score, Pips):
        return Figure(score.label, score.actual or str(score.value), score.why, warning=score.warning)
    return Figure(score.label, score.actual or score.written, score.why, score.action, score.warning)


def figures_of(sheet: Sheet) -> Iterator[Figure]:
    yield from sheet.headline
    for block in (*sheet.main, *sheet.side):
        if isinstance(block, ScoreGrid):
            yield from map(_score, block.scores)
        elif isinstance(block, FigureGrid):
            yield from block.figures
        elif isinstance(block, RowList):
            for row in block.rows:
                if row.figure:
                    text = row.pips.actual or row.pips.written if isinstance(row.pips, Number) else row.figure.text
                    yield row.figure._replace(label=row.name, text=text)


def _why_health(track: Track | Meter) -> Explained:
    if isinstance(track, Track):
        return explained((Text("Boxes ticked"), track.filled))
    return explained((Text("Maximum##party"), track.total)).plus(Text("Missing##party"), track.value - track.total)
