"""Typed records to and from JSON.

Hand-written, as it reads the plain dataclasses that plug-ins subclass, checks the arguments of commands by the same
hints, and refuses with a `Text`.
"""

import json
import re
from collections.abc import Callable, Hashable, Iterator
from dataclasses import MISSING, dataclass, field, fields, is_dataclass
from functools import cache
from math import isfinite
from operator import attrgetter
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    ClassVar,
    Literal,
    NamedTuple,
    NewType,
    TypeVar,
    Union,
    cast,
    get_args,
    get_origin,
    get_type_hints,
)

from paravent.rules.core.words.errors import Refused, with_suggestion
from paravent.rules.core.words.text import Text, fold

T = TypeVar("T")
Reader = Callable[[Any], Any]

LARGEST = 1_000_000_000
LATER = {"later": True}
"""The metadata of a field that the exports of an earlier release lack."""
ADDED = {"later": True, "lenient": True}
"""As `LATER`, for a key that users may have had as an unknown field. In another shape, it stays one."""
Money = NewType("Money", float)
"""Written without a point when it is whole."""
DEEPEST = 40
TOO_DEEP, NOT_FINITE = Text("it is nested too deeply"), Text("this is not a finite number")
GIVEN_TWICE = Text("this key is given twice")
_SCALARS = frozenset((str, int, bool, float, NoneType))
_NESTED: dict[type, tuple[str, ...]] = {}
_WHOLE = re.compile(r"([+-]?\d{1,18})(?:[.,]0{0,2})?")
_DECIMAL = re.compile(r"[+-]?(\d{1,18}\.?\d*|\.\d+)")
_YES, _NO = {"true", "yes", "oui", "vrai", "1"}, {"false", "no", "non", "faux", "0"}


class Between(NamedTuple):
    """Hard limits of a number, as in `Annotated[int, Between(0, 9)]`. Odd but playable values only warn."""

    low: int
    high: int


IN_PLAY = "in play"
"""Marks a field, or a property's result, that a fight changes and figures depend on: `Annotated[int, IN_PLAY]`."""


@dataclass(kw_only=True, repr=False)
class Record:
    extra: dict[str, Any] = field(default_factory=dict)
    """Fields that this release does not know. They are written back as they came."""
    is_final: ClassVar[bool] = False
    """Never changed once stored, so that copies of its owner can share it."""

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        cls.__doc__ = cls.__doc__ or cls.__name__  # Or `dataclass` words its signature for one, at every start.

    def __repr__(self) -> str:
        return f"{type(self).__name__}({dumps(self)})"


class BadValue(Refused):
    def __init__(self, cause: Text, path: str = "") -> None:
        super().__init__(Text("{field}: {cause}", field=path, cause=cause) if path else cause)
        self.cause, self.path = cause, path

    def under(self, step: str | int) -> "BadValue":
        head = f"[{step + 1}]" if isinstance(step, int) else step
        return BadValue(self.cause, head + ("." if self.path and self.path[0] != "[" else "") + self.path)


def load(kind: type[T], raw: Any) -> T:
    return cast(T, reader(cast(Any, kind))(raw))


def dumps(value: Any) -> str:
    return _ENCODER.encode(value)


def plain(value: Any) -> Any:
    return json.loads(dumps(value))


def clone(value: T) -> T:
    """A deep copy of records, lists and dicts, many times faster than `deepcopy`. All else is immutable, and shared."""
    if isinstance(value, Record):
        if value.is_final:
            return value
        twin = object.__new__(kind := type(value))
        # Not `.copy()`: Python reads attributes more slowly from a dict that shares its keys.
        twin.__dict__ = own = {**value.__dict__}
        for name in _NESTED.get(kind) or _nested(kind):
            if item := own[name]:
                own[name] = clone(item)
            elif item is not None:
                own[name] = type(item)()
        return twin
    if isinstance(value, list):
        return [item if type(item) in _SCALARS else clone(item) for item in value]  # type: ignore[return-value]
    if isinstance(value, dict):
        return cast(T, {key: item if type(item) in _SCALARS else clone(item) for key, item in value.items()})
    return value


def frozen(value: Any) -> Hashable:
    """As it is now, in a form that can be a key. Unknown fields do not count."""
    if type(value) in _SCALARS:
        return value  # type: ignore[no-any-return]
    if isinstance(value, list):
        return tuple(map(_freezer(type(value[0])), value)) if value else ()
    return _freezer(type(value))(value) if isinstance(value, Record) else dumps(value)


def _freezer_of(kind: type) -> Callable[[Any], Hashable]:
    if not issubclass(kind, Record):
        return frozen
    if telling := getattr(kind, "told_apart_by", ()):
        return attrgetter(*telling)
    own = attrgetter(*(item.name for item in fields(kind) if item.name != "extra"), "is_final")
    return own if _nested(kind) == ("extra",) else lambda record: tuple(map(frozen, own(record)))


_freezer: Callable[[Any], Callable[[Any], Hashable]] = cache(_freezer_of)


def type_hints(owner: Any) -> dict[str, Any]:
    """Of a record or a function, with the limits of numbers but no other mark."""

    def bare(hint: Any) -> Any:
        kind, *found = get_args(hint) if get_origin(hint) is Annotated else (hint,)
        return Annotated[kind, found[0]] if found and isinstance(found[0], tuple) else kind

    return {name: bare(hint) for name, hint in get_type_hints(owner, include_extras=True).items()}


field_hints: Callable[[Any], dict[str, Any]] = cache(type_hints)


def marks(kind: Any) -> dict[str, tuple[Any, ...]]:
    """What `Annotated` says of each field."""
    hints = get_type_hints(kind, include_extras=True)
    return {name: getattr(hint, "__metadata__", ()) for name, hint in hints.items()}


def is_scalar(hint: Any) -> bool:
    if get_origin(hint) in (Union, UnionType):
        return all(map(is_scalar, get_args(hint)))
    return get_origin(hint) in (Literal, Annotated) or getattr(hint, "__supertype__", hint) in _SCALARS


def _nested(kind: type[Record]) -> tuple[str, ...]:
    """The fields that may hold something to copy."""
    _NESTED[kind] = tuple(item.name for item in fields(kind) if not is_scalar(field_hints(kind)[item.name]))
    return _NESTED[kind]


def is_whole(raw: dict[str, Any], kind: type[Record]) -> bool:
    """It has every field, as an export writes it. Its names are then the user's own, not labels to look up."""
    return all(item.name in raw for item in fields(kind) if item.name != "extra" and not item.metadata)


def unknown_keys(value: Any, path: str = "") -> Iterator[Text]:
    """A warning for each field that was kept without being understood."""
    if isinstance(value, Record):
        known = [name for name in vars(value) if name != "extra"]
        for key, raw in value.extra.items():
            if key in known and (cause := _misfit(type(value), key, raw)):
                yield Text("“{key}” is kept but not used: {cause}", key=path + key, cause=cause)
            else:
                yield with_suggestion(Text("Unknown key “{key}” is kept but not used", key=path + key), key, known)
        for name in known:
            yield from unknown_keys(getattr(value, name), f"{path}{name}.")
    elif isinstance(value, list):
        for position, item in enumerate(value, 1):
            yield from unknown_keys(item, f"{path[:-1]}[{position}].")


def _misfit(kind: type[Record], name: str, raw: Any) -> Text | None:
    try:
        reader(field_hints(kind)[name])(raw)
    except BadValue as error:
        return error.reason
    return None


def _as_json(value: Any) -> Any:
    if isinstance(value, Text):
        return value.to_json()
    found = dict(vars(value))
    extra = found.pop("extra", None)
    if not extra:
        return found
    for name in extra.keys() & found.keys():  # Kept in another shape: it gives up its key once the field is in use.
        if found[name]:
            found[f"former_{name}"] = extra[name]
        else:
            del found[name]
    return {**extra, **found}


_ENCODER = json.JSONEncoder(default=_as_json, ensure_ascii=False, separators=(",", ":"), check_circular=False)


def _shown(raw: Any) -> str:
    words = raw if isinstance(raw, str) else json.dumps(raw, ensure_ascii=False, default=str)
    return words if len(words) <= 40 else words[:39] + "…"


def whole_number(raw: Any, low: int = -LARGEST, high: int = LARGEST) -> int:
    if type(raw) is int:
        number = raw
    elif isinstance(raw, float) and raw.is_integer():
        number = int(raw)
    elif isinstance(raw, str) and (match := _WHOLE.fullmatch(raw.strip().replace("−", "-"))):
        number = int(match[1])
    else:
        raise BadValue(Text("“{value}” is not a whole number", value=_shown(raw)))
    if not low <= number <= high:
        raise BadValue(Text("{value} is not between {low} and {high}", value=_shown(raw), low=low, high=high))
    return number


def decimal_number(raw: Any) -> float:
    """With a point or a comma, whatever the desktop's language."""
    words = str(raw).strip().replace("−", "-").replace(",", ".")
    if isinstance(raw, bool) or not (isinstance(raw, float) or _DECIMAL.fullmatch(words)) or not isfinite(float(words)):
        raise BadValue(Text("“{value}” is not a number", value=_shown(raw)))
    whole_number(int(float(words)))
    return float(words)


def money(raw: Any) -> Money:
    if isinstance(raw, str) and re.fullmatch(r"[+−-]?[1-9]\d{0,2}[.,]\d{3}", raw.strip()):
        raise BadValue(Text("“{value}” could be thousands or decimals: leave the separator out", value=raw))
    amount = round(decimal_number(raw), 2)
    return Money(int(amount) if amount.is_integer() else amount)


def _string(raw: Any) -> str:
    if isinstance(raw, str):
        return raw
    if type(raw) is int:
        return str(raw)
    raise BadValue(Text("“{value}” is not text", value=_shown(raw)))


def _flag(raw: Any) -> bool:
    if isinstance(raw, bool):
        return raw
    if (word := fold(str(raw))) in _YES | _NO:
        return word in _YES
    raise BadValue(Text("“{value}” is neither true nor false", value=_shown(raw)))


def _text(raw: Any) -> Text:
    try:
        return raw if isinstance(raw, Text) else Text.from_json(raw)
    except (KeyError, TypeError, ValueError, AttributeError):
        raise BadValue(Text("“{value}” is not text", value=_shown(raw))) from None


def _one_of(words: tuple[str, ...]) -> Reader:
    def read(raw: Any) -> str:
        if isinstance(raw, str) and (word := raw if raw in words else fold(raw)) in words:
            return word
        raise BadValue(Text("“{value}” is not one of: {words}", value=_shown(raw), words=list(words)))

    return read


def _at(step: str | int, read: Reader, raw: Any) -> Any:
    try:
        return read(raw)
    except BadValue as error:
        raise error.under(step) from None


def _items(raw: Any) -> list[Any]:
    if isinstance(raw, list | tuple):
        return list(raw)
    raise BadValue(Text("“{value}” is not a list", value=_shown(raw)))


def mapping(raw: Any) -> dict[str, Any]:
    if isinstance(raw, dict):
        return raw
    raise BadValue(Text("“{value}” is not a set of named fields", value=_shown(raw)))


def _fixed(readers: list[Reader]) -> Reader:
    def read(raw: Any) -> tuple[Any, ...]:
        if len(items := _items(raw)) != len(readers):
            raise BadValue(Text("expected a list of {count}, not of {found}", count=len(readers), found=len(items)))
        return tuple(_at(position, readers[position], item) for position, item in enumerate(items))

    return read


def _shallow(raw: Any, key: str, depth: int = 0) -> Any:
    """An unknown field has no type to bound it, and must still be copied and written."""
    if isinstance(raw, dict | list):
        if depth > DEEPEST:
            raise BadValue(TOO_DEEP, key)
        for item in raw.values() if isinstance(raw, dict) else raw:
            _shallow(item, key, depth + 1)
    return raw


def _record(kind: Any) -> Reader:
    hints = field_hints(kind)
    readers = {item.name: reader(hints[item.name]) for item in fields(kind) if item.name != "extra"}
    required = [item.name for item in fields(kind) if item.default is MISSING and item.default_factory is MISSING]
    lenient = {item.name for item in fields(kind) if item.metadata == ADDED}
    nullable = {name for name in readers if NoneType in get_args(hints[name])}
    as_is = {name: NoneType if name in nullable else hints[name] for name in readers}
    as_is = {name: hint for name, hint in as_is.items() if hint in (str, bool, NoneType)}

    def read(raw: Any) -> Any:
        if isinstance(raw, kind):
            return clone(raw)
        known: dict[str, Any] = {}
        extra: dict[str, Any] = {}
        for key, value in mapping(raw).items():
            if type(value) is as_is.get(key):
                known[key] = value
                continue
            name = key if key in readers or fold(key) in raw else fold(key)
            if name not in readers or name in known:
                extra[key] = _shallow(value, key)
            elif value is not None or name in nullable:
                try:
                    known[name] = readers[name](value)
                except BadValue as error:
                    if name not in lenient:
                        raise error.under(name) from None
                    extra[key] = _shallow(value, key)
        for name in required:
            if name not in known:
                raise BadValue(Text("this field is missing"), name)
        return kind(**known, extra=extra) if issubclass(kind, Record) else kind(**known)

    return read


@cache
def reader(hint: Any) -> Reader:
    """The function that checks and converts raw JSON for a type."""
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Annotated:
        low, high = parts[1]
        return lambda raw: raw if type(raw) is int and low <= raw <= high else whole_number(raw, low, high)
    if origin is Literal:
        return _one_of(parts)
    if origin in (Union, UnionType):
        if Text in parts and str in parts:
            return lambda raw: raw if isinstance(raw, str) else _text(raw)
        (inner,) = (reader(part) for part in parts if part is not NoneType)
        return lambda raw: None if raw is None else inner(raw)
    if origin is list:
        item = reader(parts[0])
        return lambda raw: [_at(position, item, value) for position, value in enumerate(_items(raw))]
    if origin is tuple:
        return _fixed([reader(part) for part in parts])
    if origin is dict:
        item = reader(parts[1])
        return lambda raw: {key: _at(key, item, value) for key, value in mapping(raw).items()}
    if is_dataclass(hint):
        return _record(hint)
    simple: dict[Any, Reader] = {
        int: whole_number,
        float: decimal_number,
        Money: money,
        str: _string,
        bool: _flag,
        Text: _text,
        Any: lambda raw: raw,
    }
    return simple.get(hint) or simple[hint.__supertype__]
