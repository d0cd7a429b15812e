"""Finds systems. Each is a module with a `SYSTEM`: a package beside `core`, an entry point, or a plug-in handed in."""

from collections.abc import Iterable
from functools import cache, partial
from importlib import import_module
from pkgutil import iter_modules
from typing import Any, cast

import paravent.rules
from paravent.rules.core.entities import Campaign, Character, Entity, ForeignEncounter, Register
from paravent.rules.core.errors import Refused
from paravent.rules.core.night import Night
from paravent.rules.core.plugins import Candidate, Plugin, examine
from paravent.rules.core.records import BadValue, load, mapping
from paravent.rules.core.system import System
from paravent.rules.core.text import Text

ENTRY_POINTS = "paravent.systems"
_plugins: dict[str, Plugin] = {}


@cache
def _built_in() -> dict[str, str]:
    names = (module.name for module in iter_modules(paravent.rules.__path__))
    return {name: f"paravent.rules.{name}" for name in names if name != "core"}


def add_plugins(candidates: Iterable[Candidate]) -> None:
    """The first to claim an id keeps it. A candidate that was already examined is left alone."""
    for candidate in candidates:
        if candidate.name not in _plugins:
            _plugins[candidate.name] = Plugin(candidate.name)  # It may call the registry while it is imported.
            _plugins[candidate.name] = examine(candidate, {*_built_in(), *_added()})
            find_system.cache_clear()


def add_entry_points() -> None:
    add_plugins(_entry_points())


@cache
def _entry_points() -> list[Candidate]:
    from importlib.metadata import entry_points  # Scanning installed packages is slow: not at start-up.

    points = sorted(entry_points(group=ENTRY_POINTS), key=lambda point: (point.name, point.value))
    return [Candidate(f"{point.name} ({point.module})", partial(import_module, point.module)) for point in points]


def plugins() -> list[Plugin]:
    """Those examined so far, whether they loaded or not."""
    return list(_plugins.values())


def _added() -> dict[str, System]:
    return {plugin.system.id: plugin.system for plugin in _plugins.values() if plugin.system}


def system_ids() -> list[str]:
    add_entry_points()
    return sorted({*_built_in(), *_added()})


@cache
def find_system(id: str) -> System | None:
    if id in _built_in():
        return cast(System, import_module(_built_in()[id]).SYSTEM)
    if id and id not in _added():
        add_entry_points()
    return _added().get(id)


def usual_system() -> System:
    return system(paravent.rules.USUAL_SYSTEM)


def system(id: str) -> System:
    if (found := find_system(id)) is None:
        raise Refused(Text("Unknown system “{id}”. Known systems: {known}.", id=id, known=list(system_ids())))
    return found


def load_entity(kind: str, raw: Any) -> Entity:
    """An entity of a system that is not installed keeps that system's fields as unknown ones."""
    if kind == "campaign":
        return load(Campaign, raw)
    if kind == "night":
        return load(Night, raw)
    found = find_system(str(mapping(raw).get("system")))
    if kind == "character":
        return load(found.character_type if found else Character, raw)
    if kind == "register":
        return load(found.registers.get(str(raw.get("topic")), Register) if found else Register, raw)
    if kind == "encounter":
        return load(found.fight.encounter_type if found else ForeignEncounter, raw)
    raise BadValue(Text("“{value}” is not one of: {words}", value=kind, words=["campaign", "character", "encounter"]))
