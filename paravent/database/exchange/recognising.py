"""Any file that holds characters, recognised by its content and read whole into memory."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from paravent.database.exchange import compendium, house_records, json_files
from paravent.database.exchange.character_file import is_foreign, read_characters, without_bad_portrait
from paravent.database.exchange.roster_reader import NotARoster, read_roster
from paravent.database.exchange.source import NOBODY, Source, stem
from paravent.database.file.files import WORKBOOKS, file_error
from paravent.database.file.identity import is_open
from paravent.database.file.limits import LONGEST_TEXT, MOST_DIGITS
from paravent.database.store import Store
from paravent.rules.core.state.entities import Campaign, Id, Register
from paravent.rules.core.state.records import BadValue, clone
from paravent.rules.core.state.world import Amended, World
from paravent.rules.core.systems.registry import system, system_ids
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Text, joined

_ENDLESS_NUMBER = re.compile(rf"(?<!\d)\d{{{MOST_DIGITS + 1}}}")
_TABLES = (".csv", ".tsv", *WORKBOOKS)
_SQLITE = b"SQLite format 3\0"


def read_text(text: str, path: Path | None = None) -> Source:
    """A character file, a roster, or whatever a system can read. Raises `BadValue`."""
    source, text = Source(path), json_files.unfenced(text)
    name = stem(path) if path else "?"
    is_json = json_files.looks_like_json(text)
    try:
        raw = (compendium.documents if compendium.is_compendium(text) else json_files.parse)(text) if is_json else text
    except BadValue:
        if not (path and path.suffix.lower() in _TABLES):  # A title may start with a bracket.
            raise
        is_json, raw = False, text
    cause = Text("this is neither a character file, a roster nor a stat block")
    if not is_json:
        try:
            read_roster(text, source)
            return source
        except NotARoster as error:
            cause = error.cause if path and path.suffix.lower() in _TABLES else cause
        if len(text) > LONGEST_TEXT:
            raise BadValue(json_files.TOO_LONG)
    if is_foreign(raw) and _ENDLESS_NUMBER.search(text):
        raise BadValue(Text("it holds a number of more than {most} digits", most=MOST_DIGITS))
    if is_foreign(raw) and (found := _offer(raw)):
        objects = [each for each, _ in found]
        source.characters = read_characters(
            objects if objects[1:] else objects[0], name, source.pictures, source.remarks, source.given
        )
        for character, (_, warnings) in zip(source.characters, found, strict=True):
            source.reading[character.id] = warnings
        source.text = None if is_json else text
    elif is_json:
        source.for_players = house_records.is_for_players(raw)
        source.switches, source.registers = house_records.take_from(raw)
        source.characters = read_characters(raw, name, source.pictures, source.remarks, source.given)
        for number, register in enumerate(source.registers, len(source.characters) + 1):
            register.id = Id(number)
    else:
        raise BadValue(cause)
    if not source.characters:
        raise BadValue(NOBODY)
    return source


def _offer(document: Any) -> list[tuple[dict[str, Any], list[Text]]]:
    for id in system_ids():
        try:
            found = system(id).read_foreign(document)
        except Refused as error:
            raise BadValue(error.reason) from None
        if found:
            return [without_bad_portrait({"system": id} | each, warnings) for each, warnings in found]
    return []


def _read_pdf(path: Path, data: bytes) -> Source | None:
    if not data[:1024].lstrip(b"\xef\xbb\xbf\0 \t\r\n").startswith(b"%PDF-"):
        return None
    from paravent.database.exchange.filled_sheets import read_sheets  # Importing pypdf is slow.

    return read_sheets(path, data)


def _read_workbook(path: Path, data: bytes, sheet: str) -> Source | None:
    if not data.startswith((json_files.ZIP, json_files.OLE)):
        return None
    from paravent.database.exchange.workbooks.reading import read_workbook

    return read_workbook(path, data, sheet)


Reader = Callable[[Path, bytes], Source | None]
READERS: list[Reader] = [_read_pdf]
"""Tried in order before JSON. A reader gives None for content that is not of its format, and raises `BadValue`."""


def read_source(path: Path, encoding: str = "", sheet: str = "", *, to_export: bool = False) -> Source:
    if is_campaign(path):
        with Store(path) as store:
            return campaign_source(store, store.load()[0], to_export=to_export)
    data, remarks = json_files.read_bytes(path), list[Text]()
    try:
        readers: list[Reader] = [*READERS, partial(_read_workbook, sheet=sheet)]
        if found := next(filter(None, (read(path, data) for read in readers)), None):
            return found
        text, encoding, remarks = json_files.decode(path, data, encoding)
        source = read_text(text, path)
    except BadValue as error:
        if remarks:  # The wrong encoding also spoils the headings.
            raise json_files.UnsureEncoding(path, joined([error.reason, *remarks])) from None
        raise file_error(path, error.reason) from None
    source.encoding, source.remarks = encoding, [*remarks, *source.remarks]
    return source


def is_campaign(path: Path) -> bool:
    if is_open(path):
        return True
    try:
        if not path.is_file():  # A pipe can be read only once.
            return False
        with path.open("rb") as file:
            start = file.read(len(_SQLITE))
    except OSError as error:
        raise file_error(path, error) from None
    return bool(start) and _SQLITE.startswith(start)


def campaign_source(store: Store, world: World, ids: Sequence[Id] | None = None, *, to_export: bool = False) -> Source:
    """By default every character but the copies that belong to encounters."""
    source, own = Source.spooled(store.path) if to_export else Source(store.path), world.campaign
    source.switches, source.campaign_name = dict(own.switches), own.name
    source.common = Campaign(currency=own.currency, inventions=clone(own.inventions), first_day=own.first_day)
    source.for_players = own.extra.get(house_records.FOR_PLAYERS) is True
    source.remarks += filter(None, [store.missing_pictures])
    if ids is None:
        source.common.belongings, source.common.money = clone(own.belongings), own.money
        source.place_names = [each.name for each in world.listed("place")]
    for id in [summary.id for summary in world.listed("character")] if ids is None else dict.fromkeys(ids):
        try:
            character = clone(Amended(world, {id: world.peek(id)}).character(id))
        except Refused as error:
            source.damaged.append(error.reason)
            continue
        character.owner = None
        if (
            character.portrait
            and character.portrait not in source.pictures
            and (picture := store.picture(character.portrait))
        ):
            source.pictures[character.portrait] = picture
        source.characters.append(character)
    for summary in world.listed("register"):
        try:
            source.registers.append(world.read(summary.id, Register))
        except Refused as error:
            source.damaged.append(error.reason)
    return source
