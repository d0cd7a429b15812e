"""A system's tables and its rules in brief, for the GM screen and the reference window, read from the rules."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple, TypeVar

from paravent.rules.core.house.house_rules import HouseRules, condition_kind, value_text
from paravent.rules.core.house.supplied import Setting
from paravent.rules.core.state.world import State, Switch
from paravent.rules.core.systems.parts import Part, part
from paravent.rules.core.words.text import Argument, Label, Text, joined

Paragraphs = tuple[tuple[Text, Text], ...]


def house_ruled(state: State, paragraphs: Paragraphs, switches: Mapping[Text, Sequence[Switch]]) -> Paragraphs:
    """Each paragraph, followed by the campaign's rulings that overrule it. `switches` goes by heading."""

    def rulings(title: Text) -> list[Text]:
        on = filter(state.is_on, switches.get(title, ()))
        return [Text("House rule: {rule:lower}.", rule=switch.label) for switch in on]

    return tuple(
        (title, joined([text, *rulings(title)], " ") if rulings(title) else text) for title, text in paragraphs
    )


T = TypeVar("T")
NONE = "–"
SUPPLIED = Text("Supplied: the rules give no figure.")


class RuleTable(NamedTuple):
    title: Label
    columns: Sequence[Label]
    """Empty when the rows explain themselves."""
    rows: Sequence[Sequence[Argument]]
    note: Label = ""


class Tables(Part):
    module = "tables"

    def own(self, state: State) -> Iterable[RuleTable]:
        return ()

    def in_brief(self, state: State) -> Paragraphs:
        return self.system.reference

    def for_a_fight(self, state: State) -> Paragraphs:
        """What the foot of an encounter sheet recalls."""
        return self.in_brief(state)[:4]

    def all(self, state: State) -> list[RuleTable]:
        house = part(self.system, HouseRules)
        changed = [_setting(state, setting) for setting in house.changed(state)]
        lines = (line for section in house.values() for line in section.lines)
        own = list(self.own(state))
        told = {row[0] for table in own for row in table.rows if isinstance(row[0], Text)}
        usual = [_setting(state, each) for line in lines for each in line.settings if each and each.label not in told]
        kinds = (condition_kind(state, self.system, name) for name in self.system.fight.conditions)
        tables = (
            RuleTable(Text("House rules in force"), (), changed),
            *own,
            RuleTable(
                Text("Conditions"),
                ("", Text("Own rolls"), Text("Attacks on them")),
                [
                    (kind.label, signed(kind.modifier), signed(kind.exposure))
                    for kind in kinds
                    if kind and (kind.modifier or kind.exposure)
                ],
            ),
            RuleTable(Text("Supplied values##table"), (), [(label, value) for label, value in usual if value]),
        )
        brief = (RuleTable(title, (), (), text) for title, text in self.in_brief(state))
        return [*(table for table in tables if table.rows), *brief]


def _setting(state: State, setting: Setting[Any]) -> tuple[Label, Label]:
    return setting.label, value_text(state, setting, setting.of(state))


def signed(value: int) -> Label:
    return Text("{value:+}", value=value) if value else NONE


def span(low: int, high: int) -> Argument:
    return low if low == high else Text("{low}–{high}", low=low, high=high)


def bands(inputs: Iterable[int], result: Callable[[int], T], *, endless: bool = False) -> Iterator[tuple[Argument, T]]:
    """Asks a rule about every input, and gathers the neighbours that get the same answer."""
    runs = [(list(run), answer) for answer, run in groupby(inputs, result)]
    for run, answer in runs:
        yield f"{run[0]}+" if endless and run is runs[-1][0] else span(run[0], run[-1]), answer


def column_widths(wished: Sequence[float], room: float) -> list[float]:
    """Spare room is shared in proportion. When it is short, narrow columns keep their width and the wide ones wrap."""
    if room >= sum(wished):
        return [width * room / sum(wished) for width in wished]
    widths = list(wished)
    for done, index in enumerate(sorted(range(len(wished)), key=wished.__getitem__)):
        widths[index] = min(wished[index], room / (len(wished) - done))
        room -= widths[index]
    return widths
