"""Actions and forms: how a system tells the window what the GM can do, without knowing Qt."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, Literal, NamedTuple

from paravent.rules.core.play.commands import Command
from paravent.rules.core.words.text import Label, Text


class Choice(NamedTuple):
    value: Any
    label: Label
    key: str = ""
    """A letter that picks it from a number field, so that `3s` means three of that kind."""
    fills: Mapping[str, Any] | None = None
    """Values that picking it gives to other fields. A `Text` is given in the language shown."""


class Field(NamedTuple):
    """One argument of a command, unless its name starts with `_`: then it only steers other fields.

    `choice` takes one of `choices`, `many` a list of them, and `suggest` one of them or free text. `effects` takes
    a list of effects, whose targets are the `choices`.
    A flag named `force` is offered when the rules refuse the command.
    """

    name: str
    label: Label
    kind: Literal["text", "number", "choice", "suggest", "many", "flag", "paragraph", "effects"]
    value: Any = None
    choices: tuple[Choice, ...] = ()
    hint: Label = ""
    """Shown in an empty field. A number with a hint may be left empty, and is then not sent."""
    when: tuple[str, tuple[Any, ...]] | None = None
    """Present only while that other field holds one of these values."""
    advanced: bool = False
    half: bool = False
    key: str = ""
    signed: bool = False
    aimed: bool = False
    """Follows the combatants picked on the board while the form is open."""
    public: bool = False
    """Players may read what is typed here, on their screen or on paper, unless the form has a flag that keeps it."""


class Form(NamedTuple):
    title: Label
    command: Command
    fields: tuple[Field, ...]
    submit: Text
    focus: str = ""
    """The field that takes the keyboard. By default the dice do if there is a roll, else the first field."""
    note: Label = ""

    def applying(self, values: Mapping[str, Any]) -> list[Field]:
        """The fields that are present, given what each one holds."""
        by_name = {field.name: field for field in self.fields}

        def applies(field: Field) -> bool:
            return field.when is None or (values[field.when[0]] in field.when[1] and applies(by_name[field.when[0]]))

        return list(filter(applies, self.fields))

    def shows(self, field: Field, values: Mapping[str, Any]) -> bool:
        """Whether players may read what is typed in that field."""
        return field.public and not (values.get("discreet") or values.get("secret"))

    def filled(self, values: Mapping[str, Any] | None = None) -> Command:
        """What it sends with these values, or else as it opens."""
        values, args = values or {field.name: field.value for field in self.fields}, {}
        for field in self.applying(values):
            left_empty = field.kind == "number" and values[field.name] in (None, "")
            if not field.name.startswith("_") and not (left_empty and field.hint):
                args[field.name] = "" if left_empty else values[field.name]
        return self.command.using(**args)


class Action(NamedTuple):
    """Runs `command`, or opens `form(state, *args)`."""

    label: Label
    command: Command | None = None
    form: Callable[..., Form] | None = None
    args: tuple[Any, ...] = ()
    key: str = ""
    why_not: Text | None = None
    place: Literal["bar", "main", "menu"] = "bar"
    unattended: bool = False
    """The app rolls and decides everything, whatever the sides are set to."""
    submenu: Label = ""
    """In the board's long menu, it is listed under this name."""


MOVEMENT, TURN_ORDER, PICKED = Text("Movement##submenu"), Text("Order of play##submenu"), Text("Those picked")
"""Submenus that several systems fill."""

OFFER_KEY = "Y"
"""Takes what a rule offers next. No view may use it, so that it never means two things."""
FORCE = Field("force", Text("Overrule the rules"), "flag", False, advanced=True)
SECRET = Field("secret", Text("Hidden from players"), "flag", False)


def in_submenu(name: Label, *actions: Action) -> list[Action]:
    return [each._replace(place="menu", submenu=name) for each in actions]


def choices(labels: Mapping[Any, Label] | Iterable[tuple[Any, Label]]) -> tuple[Choice, ...]:
    return tuple(Choice(value, label) for value, label in (labels.items() if isinstance(labels, Mapping) else labels))


def offered(value: object) -> Iterator[Action | Command]:
    """Every action and bare command in a sheet or a block."""
    if isinstance(value, Action | Command):
        yield value
    elif isinstance(value, tuple | list):
        for each in value:
            yield from offered(each)
