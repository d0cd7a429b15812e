"""Fillable sheets that come back: the character as printed, and what its player wrote."""

import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from paravent.database import house_records, json_files
from paravent.database.character_file import FORMAT, about, check_format
from paravent.database.pdf_fields import read_fields
from paravent.database.sources import Source, stem
from paravent.resources import LANGUAGES, language
from paravent.rules.core.entities import Campaign, Character, Id, Register
from paravent.rules.core.errors import Refused
from paravent.rules.core.filling import Filling, changed_fields
from paravent.rules.core.records import BadValue, clone, load, mapping, reader
from paravent.rules.core.registry import system
from paravent.rules.core.slots import RECORD
from paravent.rules.core.text import Text
from paravent.rules.core.world import State, World


@dataclass
class FilledSheet:
    character: Character
    """As printed, with the number that it had in its campaign."""
    blank: bool
    campaign: str
    switches: dict[str, bool]
    registers: list[Register]
    printed: dict[str, str]
    filled: dict[str, str]

    def as_printed(self, id: Id) -> World:
        entities = [clone(self.character), *map(clone, self.registers)]
        for number, entity in enumerate(entities, id):
            entity.id = Id(number)
        return World([Campaign(switches=self.switches), *entities])

    def applied_to(self, state: State | None, id: Id) -> tuple[Character, list[Register], list[Text]]:
        """That character, or else the printed one, with the player's changes; the registers made; what is left out."""
        as_printed = self.as_printed(id)
        filling = Filling(state or as_printed, as_printed, id, [language(code) for code in LANGUAGES])
        filling.play(self.printed, self.filled)
        before, after = filling.table.changes()
        created = [each for key, each in after.items() if isinstance(each, Register) and not before[key]]
        return clone(filling.table.character(id)), created, filling.remarks


def read_sheets(path: Path, data: bytes) -> Source:
    forms: dict[str, dict[str, str]] = defaultdict(dict)
    for name, value in read_fields(data).items():
        number, _, key = name.partition(":")
        forms[number][key] = unicodedata.normalize("NFC", value)
    numbers = sorted((number for number in forms if RECORD in forms[number]), key=lambda each: (len(each), each))
    if not numbers:
        raise BadValue(Text("this PDF is not one of Paravent’s fillable sheets, or it was printed instead of saved"))
    source, registers = Source(path), list[Register]()
    for rank, number in enumerate(numbers, 1):
        who: Text | str = Text("sheet {number}", number=rank)
        try:
            sheet = _sheet(forms[number])
            if sheet.blank and not changed_fields(sheet.printed, sheet.filled):
                continue
            id, who = Id(len(source.characters) + 1), sheet.filled.get("name", "")[:60].strip() or who
            character, created, remarks = sheet.applied_to(None, id)
        except Refused as error:
            raise BadValue(about(who, error.reason)) from None
        character.name = character.name or (f"{stem(path)} {rank}" if numbers[1:] else stem(path))
        source.characters.append(character)
        source.sheets[id] = sheet
        source.switches |= sheet.switches
        source.remarks += (about(character.name, remark) for remark in remarks)
        registers += [*map(clone, sheet.registers), *created]
    if not source.characters:
        raise BadValue(Text("nothing is written on this sheet; save it from the PDF reader after filling it in"))
    source.registers = house_records.distinct(registers)
    for id_number, register in enumerate(source.registers, len(source.characters) + 1):
        register.id = Id(id_number)
    return source


def _sheet(fields: dict[str, str]) -> FilledSheet:
    record: dict[str, Any] = mapping(json_files.parse(fields.pop(RECORD)))
    check_format(record.get("format"), FORMAT)
    document = mapping(record.get("character"))
    character = load(system(load(str, document.get("system"))).character_type, document)
    character.portrait, character.owner = "", None
    switches, registers = house_records.read_records(record)
    printed = reader(dict[str, str])(record.get("printed"))
    return FilledSheet(
        character,
        load(bool, record.get("blank")),
        load(str, record.get("campaign")),
        switches,
        registers,
        {key: unicodedata.normalize("NFC", text) for key, text in printed.items()},
        fields,
    )
