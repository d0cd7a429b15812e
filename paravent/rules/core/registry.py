"""Finds systems. Each is a module with a `SYSTEM`: a package beside `core`, or a `paravent.systems` entry point."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

import paravent.rules
from paravent.rules.core.entities import Campaign, Character, Entity, ForeignEncounter, Register
from paravent.rules.core.errors import Refused
from paravent.rules.core.records import BadValue, load, mapping
from paravent.rules.core.system import System
from paravent.rules.core.text import Text


@cache
def _built_in() -> dict[str, str]:
    names = (module.name for module in iter_modules(paravent.rules.__path__))
    return {name: f"paravent.rules.{name}" for name in names if name != "core"}


@cache
def _modules() -> dict[str, str]:
    from importlib.metadata import entry_points  # Scanning installed packages is slow: not at start-up.

    return {point.name: point.module for point in entry_points(group="paravent.systems")} | _built_in()


def system_ids() -> list[str]:
    return sorted(_modules())


@cache
def find_system(id: str) -> System | None:
    module = id and (_built_in().get(id) or _modules().get(id))
    return import_module(module).SYSTEM if module else None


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
    found = find_system(str(mapping(raw).get("system")))
    if kind == "character":
        return load(found.character_type if found else Character, raw)
    if kind == "register":
        return load(found.registers.get(str(raw.get("topic")), Register) if found else Register, raw)
    if kind == "encounter":
        return load(found.fight.encounter_type if found else ForeignEncounter, raw)
    raise BadValue(Text("“{value}” is not one of: {words}", value=kind, words=["campaign", "character", "encounter"]))
