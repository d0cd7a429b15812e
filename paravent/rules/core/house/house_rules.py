"""House rules: each system lists what a campaign may change, and one command changes any of it."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cached_property, partial
from typing import Annotated, Any, ClassVar, NamedTuple

from paravent.rules.core.house.supplied import Book, Setting
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.entities import Character, Register
from paravent.rules.core.state.items import Modifier
from paravent.rules.core.state.records import LARGEST, BadValue, Between, Record, clone, field_hints
from paravent.rules.core.state.world import State, Switch
from paravent.rules.core.systems.parts import Part, part
from paravent.rules.core.systems.system import ConditionKind, System
from paravent.rules.core.words.errors import Refused, with_suggestion
from paravent.rules.core.words.text import Label, Text, first_few

FOLLOWS = Text("Sheets that still have the former figure take the new one. Figures typed on a sheet stay.")
_MOST_NAMES = 8
_Total = Annotated[int, Between(0, LARGEST)]


class Line(NamedTuple):
    label: Label
    settings: tuple[Setting[Any] | None, ...]
    """One for each of the section's columns. None leaves a cell empty."""


class Section(NamedTuple):
    title: Text
    lines: tuple[Line, ...]
    columns: tuple[Label, ...] = ()
    note: Label = ""
    alphabetical: bool = False


class Flip(Setting[bool]):
    """A switch, which the campaign itself holds."""

    def __init__(self, book: Book[Any], switch: Switch) -> None:
        super().__init__(book, switch.id, switch.label, False, bool)

    def of(self, state: State) -> bool:
        return state.campaign.switches.get(self.key, False)

    def store(self, table: Table, value: bool) -> None:
        table.edit_campaign().switches[self.key] = value


def listing(title: Text, *settings: Setting[Any], note: Label = "") -> Section:
    return Section(title, tuple(Line(setting.label, (setting,)) for setting in settings), note=note)


def value_text(state: State, setting: Setting[Any], value: Any) -> Label:
    if isinstance(value, bool):
        return Text("yes##setting") if value else Text("no##setting")
    named = (choice.label for choice in (setting.offered(state) if setting.offered else ()) if choice.value == value)
    return next(named, value if isinstance(value, str) else Text("{parts}", parts=[value]))


class Allowances(Part):
    """The side of guided creation that house rules change."""

    module = "creation"
    allowances: ClassVar[Mapping[str, tuple[Text, int]]] = {}
    """The budgets that the rule text leaves open, by key, with their usual totals."""


class HouseRules(Part):
    """Any system gets its switches and the figures of its conditions."""

    module = "house"

    @cached_property
    def book(self) -> Book[Any]:
        return Book(self.system.registers.get("supplied", Register)(system=self.system.id, topic="supplied"))

    def stated(self) -> Iterable[Section]:
        """Numbers that the rule text gives. Unlike `values`, they are never called supplied."""
        return ()

    def values(self) -> Iterable[Section]:
        return ()

    def catalogues(self) -> Iterable[Section]:
        return ()

    def verify(self, state: State) -> None:
        """Refuses values that contradict one another."""

    @cached_property
    def sections(self) -> list[Section]:
        switches = listing(Text("Rulings"), *(Flip(self.book, switch) for switch in self.system.switches))
        every = (switches, *self.values(), *self.stated(), self._budgets(), self._conditions(), *self.catalogues())
        return [each for each in every if each.lines]

    @cached_property
    def settings(self) -> dict[str, Setting[Any]]:
        lines = (line for section in self.sections for line in section.lines)
        return {setting.key: setting for line in lines for setting in line.settings if setting}

    def changed(self, state: State) -> list[Setting[Any]]:
        return [setting for setting in self.settings.values() if setting.of(state) != setting.default]

    def _budgets(self) -> Section:
        totals = (
            Setting(self.book, f"creation.{key}", Text("{label} at creation", label=label), usual, _Total)
            for key, (label, usual) in part(self.system, Allowances).allowances.items()
        )
        return listing(Text("Guided creation"), *totals)

    def _conditions(self) -> Section:
        columns = {"modifier": Text("Own rolls"), "exposure": Text("Attacks against")}

        def line(name: str, kind: ConditionKind) -> Line:
            cells = (
                Setting(
                    self.book,
                    f"conditions.{name}.{field}",
                    cell_label(kind.label, column),
                    getattr(kind, field),
                    Modifier,
                )
                for field, column in columns.items()
            )
            return Line(kind.label, tuple(cells))

        lines = tuple(line(name, kind) for name, kind in self.system.fight.conditions.items())
        note = Text("They apply to conditions given from now on.")
        return Section(Text("Conditions##house"), lines, tuple(columns.values()), note)

    def catalogue(
        self,
        title: Text,
        section: str,
        items: Iterable[tuple[Label, Record, Collection[str]]],
        columns: Mapping[str, Label],
        innate: Sequence[str] = (),
        **how: Mapping[str, Any],
    ) -> Section:
        """Items come with their supplied fields. Everybody has the `innate` ones. `how` sets up a column."""

        def cell(label: Label, item: Record, field: str) -> Setting[Any]:
            name, hint = vars(item)["name"], field_hints(type(item))[field]
            follow: Callable[[Any, Any, Any], None] = partial(_follow_item, section, item, field, name in innate)
            key, words = f"{section}.{name}.{field}", cell_label(label, columns[field])
            return Setting(self.book, key, words, getattr(item, field), hint, follow=follow, **how.get(field, {}))

        lines = tuple(
            Line(label, tuple(cell(label, item, field) if field in supplied else None for field in columns))
            for label, item, supplied in items
        )
        return Section(title, lines, tuple(columns.values()), FOLLOWS)


def cell_label(line: Label, column: Label) -> Text:
    return Text("{line}, {column:lower}", line=line, column=column)


def _follow_item(
    section: str, usual: Record, field: str, innate: bool, sheet: Character, before: Any, after: Any
) -> None:
    """An innate item is only written on the sheet while it differs from the usual one."""
    items, name = getattr(sheet, section), vars(usual)["name"]
    if innate and all(item.name != name for item in items) and (twin := _stand_in(sheet, usual)):
        items.append(twin)
    for item in items:
        if item.name == name and getattr(item, field) == before:
            setattr(item, field, after)
    if innate and usual in items:
        items.remove(usual)


def _stand_in(sheet: Any, usual: Record) -> Record | None:
    """None for a creature whose claws replace its fists."""
    return clone(usual) if usual in sheet.arsenal else None


def condition_kind(state: State, system: System, name: str) -> ConditionKind | None:
    """With the campaign's figures."""
    rules, kind = part(system, HouseRules), system.fight.conditions.get(name)
    if kind is None or not rules.book.read(state).extra:
        return kind
    modifier, exposure = (rules.settings[f"conditions.{name}.{field}"].of(state) for field in ("modifier", "exposure"))
    return kind._replace(modifier=modifier, exposure=exposure)


def adopt(state: State, system: System, sheet: Character) -> None:
    """Gives a sheet that was just made from the usual figures those of the campaign."""
    rules = part(system, HouseRules)
    for setting in rules.changed(state) if rules.book.read(state).extra else ():
        if setting.follow:
            setting.follow(sheet, setting.default, setting.of(state))


def amend(table: Table, system: System, values: Mapping[str, Any]) -> None:
    rules = part(system, HouseRules)
    table.title = Text("Change the house rules")
    for key, raw in values.items():
        if (setting := rules.settings.get(key)) is None:
            raise Refused(with_suggestion(Text("Unknown house rule “{key}”", key=key), key, rules.settings))
        before, after = setting.of(table), _checked(table, setting, raw)
        if after == before:
            continue
        setting.store(table, after)
        now, was = (value_text(table, setting, value) for value in (after, before))
        line = Text("{who}: {what}", who=setting.label, what=now)
        table.note(
            Text("House rule: {rule}", rule=line), Text("Was {value}", value=was), *_spread(table, setting, before)
        )
        if len(values) == 1:
            table.title = line
    rules.verify(table)


def _checked(state: State, setting: Setting[Any], raw: Any) -> Any:
    if raw is None:
        return setting.default
    try:
        value = setting.parse(raw)
    except Refused as refusal:
        cause = refusal.cause if isinstance(refusal, BadValue) else refusal.reason
        raise Refused(Text("{field}: {cause}", field=setting.label, cause=cause)) from None
    if setting.offered and not setting.free and value not in (known := [each.value for each in setting.offered(state)]):
        raise Refused(Text("“{value}” is not one of: {words}", value=value, words=known))
    return value


def _spread(table: Table, setting: Setting[Any], before: Any) -> list[Text]:
    """To every sheet of the system, the copies in encounters included."""
    if setting.follow is None:
        return []
    after, system, names = setting.of(table), setting.book.usual.system, list[str]()
    for summary in table.summaries().values():
        if (summary.kind, summary.system) == ("character", system) and (old := table.sound(summary.id)):
            sheet = clone(table.character(summary.id))
            setting.follow(sheet, before, after)
            if sheet != old:
                setting.follow(table.edit(summary.id, Character), before, after)
                names.append(sheet.name)
    shown = first_few(names, _MOST_NAMES)
    line = Text("{count} {count:sheet follows|sheets follow}: {names}", count=len(names), names=shown)
    return [line] if names else []
