"""Commands: the only way to change a campaign. A command is data; its rule is a plain function."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from inspect import Parameter, signature
from typing import Any, TypeVar

from paravent.rules.core.state.records import BadValue, load, reader, type_hints
from paravent.rules.core.words.errors import with_suggestion
from paravent.rules.core.words.text import Text, fold

Rule = Callable[..., object]
R = TypeVar("R", bound=Rule)
Parameters = dict[str, tuple[Any, bool]]
"""Each argument after the table, with its type and whether it is required."""
RULES: dict[str, Rule] = {}
TICKS = "ticks"
"""An argument of every command: circumstances, each as its words, or as `id:words` for one character's alone."""


@dataclass(frozen=True)
class Command:
    name: str
    args: dict[str, Any] = field(default_factory=dict)

    def using(self, **args: Any) -> "Command":
        return Command(self.name, {**self.args, **args})


def command(name: str, /, **args: Any) -> Command:
    return Command(name, args)


def rule(name: str) -> Callable[[R], R]:
    """Registers `function(table, **args)` as a command. A system's commands are named `<system>.<verb>`."""

    def register(function: R) -> R:
        if name in RULES and _is_built_in(RULES[name]) and not _is_built_in(function):
            raise ValueError(f"the command {name} already exists")
        RULES[name] = function
        return function

    return register


SEQUELS: list[Rule] = []


def sequel(function: R) -> R:
    """Registers `function(table, before)` to run after the rule of every command. `before` is the state that it met."""
    SEQUELS.append(function)
    return function


def _is_built_in(function: Rule) -> bool:
    return function.__module__.startswith("paravent.")


def taking(expected: Parameters, function: R) -> R:
    """Gives a `function(table, **given)` the arguments that its signature does not list."""
    vars(function)["parameters"] = expected
    return function


@cache
def parameters(function: Rule) -> Parameters:
    if expected := getattr(function, "parameters", None):
        return dict(expected)
    hints = type_hints(function)
    _table, *others = signature(function).parameters.values()
    return {item.name: (hints[item.name], item.default is Parameter.empty) for item in others}


def checked_arguments(function: Rule, args: dict[str, Any]) -> dict[str, Any]:
    expected = parameters(function)
    checked = {}
    for name, raw in args.items():
        if name == TICKS and name not in expected:
            continue
        if name not in expected:
            raise BadValue(with_suggestion(Text("unknown key"), name, expected), name)
        try:
            checked[name] = reader(expected[name][0])(raw)
        except BadValue as error:
            raise error.under(name) from None
    for name, (_, required) in expected.items():
        if required and name not in checked:
            raise BadValue(Text("this field is missing"), name)
    return checked


def ticks_of(command: Command) -> list[str]:
    if TICKS not in command.args or (command.name in RULES and TICKS in parameters(RULES[command.name])):
        return []
    try:
        return [fold(each) for each in load(list[str], command.args[TICKS])]
    except BadValue as error:
        raise error.under(TICKS) from None


def without_ticks(command: Command) -> Command:
    return Command(command.name, {name: value for name, value in command.args.items() if name != TICKS})
