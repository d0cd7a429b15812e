"""Commands and forms derived from the annotated fields of a record."""

from collections.abc import Callable, Mapping
from dataclasses import MISSING, fields
from functools import cache
from types import NoneType
from typing import Annotated, Any, Literal, NamedTuple, get_args, get_origin

from paravent.rules.core.play.forms import Choice, Field, choices
from paravent.rules.core.state.items import Asked, Item, Usable
from paravent.rules.core.state.records import field_hints, marks, type_hints


class Argument(NamedTuple):
    field: Field
    """As it stands in a form, with no value yet."""
    stored: str
    attribute: str
    hint: Any
    required: bool

    @property
    def may_be_none(self) -> bool:
        return NoneType in get_args(self.hint)


def _arguments(kind: Any) -> dict[str, Argument]:
    """In the order of the record's fields, but for those that all items share, which come last."""
    found, shared, marked = {}, field_hints(Usable if issubclass(kind, Usable) else Item), marks(kind)
    for item in sorted(fields(kind), key=lambda each: each.name in shared):
        for asked in (mark for mark in marked[item.name] if isinstance(mark, Asked)):
            attribute = asked.through or item.name
            hint = (
                type_hints(getattr(kind, attribute).fget)["return"] if asked.through else field_hints(kind)[attribute]
            )
            field = Field(attribute, asked.label, "text", choices=_offered(asked))._replace(**_look(hint, asked))
            required = item.default is MISSING and item.default_factory is MISSING
            found[field.name] = Argument(field, item.name, attribute, hint, required)
    return found


arguments: Callable[[Any], dict[str, Argument]] = cache(_arguments)


def _look(hint: Any, asked: Asked) -> dict[str, Any]:
    if NoneType in get_args(hint):
        hint = get_args(hint)[0]
    hint, low = (get_args(hint)[0], get_args(hint)[1].low) if get_origin(hint) is Annotated else (hint, 0)
    kinds = {bool: "flag", int: "number", float: "number", list: "many", Literal: "choice"}
    kind = kinds.get(get_origin(hint) or hint, "choice" if asked.offered else "text")
    return {"kind": kind, "signed": low < 0, **asked.look}


def _offered(asked: Asked) -> tuple[Choice, ...]:
    return choices(asked.offered) if isinstance(asked.offered, Mapping) else asked.offered
