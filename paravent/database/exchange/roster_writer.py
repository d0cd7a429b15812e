"""Characters as a roster, which a spreadsheet opens without running anything."""

from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import MISSING, fields
from typing import Any

from paravent.database.exchange.character_file import read_character
from paravent.database.exchange.roster_cells import (
    FREE_TEXT,
    NULL,
    Place,
    guarded,
    guessed_place,
    is_shared,
    known_place,
    place_of,
    usual,
    value_of,
)
from paravent.database.exchange.roster_lines import check_extent, check_width
from paravent.database.exchange.spool import SpooledList
from paravent.rules.core.effects.files import MAIN_FIELDS, for_a_file
from paravent.rules.core.paper.exchange import Exchange
from paravent.rules.core.state.entities import Character
from paravent.rules.core.state.records import Record, dumps, plain
from paravent.rules.core.systems.parts import part
from paravent.rules.core.systems.registry import find_system
from paravent.rules.core.words.errors import Refused

_FIRST = ("name", "system", "player", "concept", "party", "group")
_LEFT_OUT = ("id", "owner", "portrait")


def roster(characters: Iterable[Character], *, french: bool = False) -> Iterator[bytes]:
    """A line at a time. Raises `BadValue` for what could not be read again."""
    separator, line_ends, separators = ";" if french else ",", 0, 0
    yield BOM_UTF8  # Without it, Excel takes UTF-8 for Windows-1252.
    for cells in _table(characters, french):
        line = separator.join(_quoted(guarded(cell), separator) for cell in cells) + "\r\n"
        line_ends, separators = line_ends + sum(map(line.count, "\r\n")), separators + line.count(separator)
        check_width(cells)
        check_extent(line_ends, separators)
        yield line.replace("\0", "").encode("utf-8", "replace")


def roster_workbook(characters: Iterable[Character], sheet_name: str) -> bytes:
    """Raises `BadValue` for what could not be read again."""
    from paravent.database.exchange.workbooks.opening import surveyed
    from paravent.database.exchange.workbooks.writing import workbook

    data = workbook(_table(characters, False), sheet_name, (*_FIRST, *FREE_TEXT))
    surveyed(data)
    return data


def _table(characters: Iterable[Character], french: bool) -> Iterator[list[str]]:
    rows = SpooledList(dict(_cells(for_a_file(character), french)) for character in characters)
    middle = dict.fromkeys(title for row in rows for title in row if title not in (*_FIRST, *FREE_TEXT))
    yield (titles := [*_FIRST, *middle, *FREE_TEXT])
    yield from ([row.get(title, "") for title in titles] for row in rows)


def _quoted(cell: str, separator: str) -> str:
    """Also around the separators that a spreadsheet may be told to split on as well, and around outer spaces."""
    is_number = cell.lstrip("-").replace(",", "", 1).isdigit() and separator not in cell
    plainly = is_number or (cell == cell.strip() and not any(mark in cell for mark in ',;\t"\r\n'))
    return cell if plainly else '"{}"'.format(cell.replace('"', '""'))


def _cells(character: Character, french: bool) -> Iterator[tuple[str, str]]:
    """Scores always have their columns; other fields only when they hold something."""
    document, id = plain(character), character.system
    yield from ((key, _cell(document.pop(key), french)) for key in (*_FIRST, *FREE_TEXT))
    for key in _LEFT_OUT:
        del document[key]
    if not find_system(id):
        yield from ((key, _cell(value, french)) for key, value in document.items())
        return
    for field, default in usual(id).items():
        if field not in document or field == "extra":
            continue
        value, held = document[field], getattr(character, field)
        if field == "values" and isinstance(held, Record):
            for key, score in value.items():
                if score is not None or getattr(default, key, None) is not None:
                    yield _title((field, key), id), _cell(score, french)
        elif held != default:
            yield field, _short(character, field, value) or _cell(value, french)
    if character.extra:
        yield "extra", dumps(character.extra)


def _title(place: Place, system_id: str) -> str:
    key = place[1]
    is_plain = known_place(key, system_id) or not guessed_place(key, system_id)
    return key if is_plain and place_of(key, system_id) == place else ".".join(place)


def _cell(value: Any, french: bool) -> str:
    if isinstance(value, float):
        return repr(value).removesuffix(".0").replace(".", "," if french else ".")
    return value if isinstance(value, str) else NULL if value is None else dumps(value)


def _short(character: Character, field: str, items: Any) -> str:
    """A list as a person would type it, if that reads back as the very same; else it is written as JSON."""
    rules = find_system(character.system)
    if not rules or not isinstance(items, list) or not all(isinstance(each, dict) and "name" in each for each in items):
        return ""
    main = part(rules, Exchange).main_fields.get(field)
    scored = (f"{each['name']}: {_cell(each[main], False)}" if main else "" for each in items)
    forms = ["; ".join(scored) if main else "", "; ".join(each["name"] for each in items)]
    if is_shared(field, rules.id):
        brief = [_brief(each) for each in getattr(character, field)]
        typed = (": ".join(str(each[key]) for key in ("name", MAIN_FIELDS[field]) if key in each) for each in brief)
        forms = ["; ".join(typed), dumps(brief)]
    for text in filter(None, forms):
        with suppress(Refused):
            raw = {"system": rules.id, field: value_of(text, (field, ""), rules.id)}
            if getattr(read_character(raw, "", {}, [])[0], field) == getattr(character, field):
                return text
    return ""


def _brief(record: Any) -> dict[str, Any]:
    """Without the fields that have their default."""
    usual = {
        each.name: each.default if each.default_factory is MISSING else each.default_factory()
        for each in fields(record)
    }
    found = {key: value for key, value in plain(record).items() if key not in usual or value != usual[key]}
    return found | {"effects": list(map(_brief, record.effects))} if getattr(record, "effects", None) else found
