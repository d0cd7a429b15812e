"""The characters that one file holds, whatever its kind."""

from collections.abc import Iterable, MutableMapping, MutableSequence, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from paravent.database.exchange import house_records
from paravent.database.exchange.character_file import PORTRAIT_LEFT_OUT, Given, about, add_portrait
from paravent.database.exchange.spool import SpooledDict, SpooledList
from paravent.database.exchange.vault.contents import Binder
from paravent.database.file.files import file_error
from paravent.resources import LANGUAGES, language
from paravent.rules.core.effects.files import MAIN_FIELDS
from paravent.rules.core.kit.items import BAG
from paravent.rules.core.paper.filling import Filling
from paravent.rules.core.state.entities import Campaign, Character, Entity, Id, Register
from paravent.rules.core.state.records import clone, unknown_keys
from paravent.rules.core.state.world import State, World
from paravent.rules.core.systems.registry import find_system
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Label, Text

NOBODY = Text("there is no character in it")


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
    currency: str = ""

    def as_printed(self, id: Id) -> World:
        entities = [clone(self.character), *map(clone, self.registers)]
        for number, entity in enumerate(entities, id):
            entity.id = Id(number)
        return World([Campaign(switches=self.switches, currency=self.currency), *entities])

    def applied_to(self, state: State | None, id: Id) -> tuple[Character, list[Register], list[Text]]:
        """That character, or else the printed one, with the player's changes; the registers made; what is left out."""
        as_printed = self.as_printed(id)
        filling = Filling(state or as_printed, as_printed, id, [language(code) for code in LANGUAGES])
        filling.play(self.printed, self.filled)
        before, after = filling.table.changes()
        created = [each for key, each in after.items() if isinstance(each, Register) and not before[key]]
        return clone(filling.table.character(id)), created, filling.remarks


@dataclass
class Source:
    path: Path | None
    """None for pasted text."""
    characters: MutableSequence[Character] = field(default_factory=list)
    pictures: MutableMapping[str, bytes] = field(default_factory=dict)
    switches: dict[str, bool] = field(default_factory=dict)
    registers: list[Register] = field(default_factory=list)
    """They and the characters keep their numbers, by which each may name the other."""
    remarks: list[Text] = field(default_factory=list)
    """What the reader had to say that the sheets themselves do not show."""
    reading: dict[Id, list[Text]] = field(default_factory=dict)
    """What the reader of another program's format warns of, for each character."""
    text: str | None = None
    """The plain text that those warnings point at, which a preview lets the GM mend."""
    damaged: list[Text] = field(default_factory=list)
    """Why some of a campaign's characters are missing from `characters`."""
    campaign_name: str = ""
    given: dict[Id, Given] = field(default_factory=dict)
    """What the file says of each character, which is all that an update changes. A campaign says everything."""
    sheets: dict[Id, FilledSheet] = field(default_factory=dict)
    """For a PDF, the form that each character was read from."""
    encoding: str = ""
    """The one taken for a text that is not sound Unicode, or the one asked for."""

    common: Campaign = field(default_factory=Campaign)
    """Of a campaign, its unit of money, the party's bag, and its own conditions, skills and tactics."""
    for_players: bool = False
    """It is a players' copy, whose blanks say nothing."""
    binder: Binder = field(default_factory=Binder)
    """A campaign's pages, once `with_binder` has fetched them."""
    places: list[Entity] = field(default_factory=list)
    """Its places with all that they own, once `with_places` has fetched them."""
    map_pictures: MutableMapping[str, bytes] = field(default_factory=dict)
    place_names: list[str] = field(default_factory=list)

    @classmethod
    def spooled(cls, path: Path) -> "Source":
        """For an export: its characters and pictures wait on the disk."""
        return cls(path, SpooledList(), SpooledDict(), map_pictures=SpooledDict())

    def holding(self, characters: Iterable[Character]) -> MutableSequence[Character]:
        """Those, in memory or on the disk as its own are."""
        return SpooledList(characters) if isinstance(self.characters, SpooledList) else list(characters)

    def campaign(self, name: str) -> Campaign:
        return replace(self.common, name=name, switches=self.switches)

    def world(self) -> World:
        """These characters alone, under the house rules of the campaign that they come from."""
        return World([self.campaign(self.campaign_name), *self.registers, *self.characters])

    def setting(self) -> World:
        """As `world`, without the characters."""
        return World([self.campaign(self.campaign_name), *self.registers])

    def keep_only(self, characters: Iterable[Character]) -> None:
        self.characters = self.holding(characters)
        portraits, stored, self.pictures = (
            {each.portrait for each in self.characters},
            self.pictures,
            type(self.pictures)(),
        )
        self.pictures.update((key, stored[key]) for key in stored if key in portraits)

    def clean_portraits(self) -> None:
        """Those of an old campaign may still say where they were taken, or be damaged."""
        stored, self.pictures = self.pictures, type(self.pictures)()
        for at, character in ((at, each) for at, each in enumerate(self.characters) if each.portrait in stored):
            try:
                character.portrait = add_portrait(stored[character.portrait], self.pictures)
            except Refused as error:
                character.portrait = ""
                self.remarks.append(about(character.name, PORTRAIT_LEFT_OUT.using(cause=error.reason)))
            self.characters[at] = character

    def warnings(self) -> list[Text]:
        world = self.world()
        found = [about(each.name, warning) for each in self.characters for warning in self.warnings_of(world, each)]
        return self.named([*self.remarks, *found])

    def warnings_of(self, world: World, character: Character) -> list[Text]:
        misfits = {key: raw for key, raw in character.extra.items() if key in ("money", *MAIN_FIELDS)}
        unread = unknown_keys(Character(system=character.system, extra=misfits))  # A plug-in may warn of nothing.
        return list(dict.fromkeys([*self.reading.get(character.id, ()), *warnings_of(world, character), *unread]))

    def left_behind(self, *, all_records: bool = False) -> list[Text]:
        """For when the characters travel without their campaign. A roster takes no record along."""
        taken = set() if all_records else {each.id for each in house_records.needed(self.characters, self.registers)}
        names: list[Label] = [each.name or each.topic for each in self.registers if each.id not in taken]
        names += [BAG] * bool(self.common.belongings or self.common.money)
        names += [each.name for each in self.common.inventions if each.kind != "skill"]
        names += self.place_names
        remark = Text(
            "only characters are taken; this stays in the campaign: {names}", names=list(dict.fromkeys(names))
        )
        return self.named([remark] if names else [])

    def named(self, remarks: Sequence[Text]) -> list[Text]:
        return [file_error(self.path, remark).reason if self.path else remark for remark in remarks]


def stem(path: Path) -> str:
    """The file's name as a default for what it holds. A name on disk need not be valid Unicode."""
    return " ".join(path.stem.encode("utf-8", "replace").decode().split()) or "?"


def warnings_of(world: World, character: Character) -> list[Text]:
    if rules := find_system(character.system):
        return rules.warnings(world, character.id)
    return [Text("The system “{id}” is not installed", id=character.system)]
