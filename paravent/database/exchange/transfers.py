"""Characters into a campaign, and out of it."""

from collections import ChainMap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

from paravent.database.exchange import house_records, json_files
from paravent.database.exchange.arrivals import Choice, Plan
from paravent.database.exchange.character_file import TOO_MANY, check_count, file_object
from paravent.database.exchange.recognising import campaign_source, is_campaign, read_source, read_text
from paravent.database.exchange.source import NOBODY, Source, stem
from paravent.database.exchange.vault.contents import Binder, Delivery, binder_of
from paravent.database.file.connection import SUFFIX
from paravent.database.file.files import WORKBOOKS, file_error, replacing
from paravent.database.file.identity import is_same_file
from paravent.database.file.limits import MOST_CHARACTERS
from paravent.database.session import Session
from paravent.database.store import Store, create_campaign
from paravent.rules.core.paper.standalone import PRINTED, standalone
from paravent.rules.core.state.battle_map import BattleMap, areas_of
from paravent.rules.core.state.effect_index import out_of_fights
from paravent.rules.core.state.entities import Campaign, Character, Id, Register
from paravent.rules.core.state.plan import Place
from paravent.rules.core.state.records import BadValue, clone
from paravent.rules.core.state.world import Instead, World
from paravent.rules.core.systems.registry import find_system
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import ENGLISH, Language, Text

_NOT_CAMPAIGNS = (".json", ".csv", ".pdf", ".txt", ".md", ".dd2vtt", ".df2vtt", ".uvtt", *WORKBOOKS)


def import_files(
    session: Session, paths: Sequence[Path], duplicates: Choice | None = None, sheet: str = ""
) -> list[Text]:
    """All or nothing, as one step of the history. Gives the warnings."""
    plan = Plan(session.world, read_all(paths, session.store.path, sheets=dict.fromkeys(paths, sheet)))
    plan.choose_unasked(duplicates)
    plan.carry_out(session)
    return plan.warnings()


def read_pasted(text: str, path: Path | None = None) -> Source:
    """Stat blocks, cells copied from a spreadsheet, or the content of any file that is text, edited or not."""
    try:
        if not text.strip():
            raise BadValue(NOBODY)
        return read_text(text.encode("utf-8", "replace").decode().lstrip("\ufeff").replace("\0", ""), path)
    except BadValue as error:
        if path:
            raise file_error(path, error.reason) from None
        raise Refused(Text("The pasted text cannot be read: {cause}", cause=error.reason)) from None


def import_text(session: Session, text: str) -> list[Text]:
    """As `import_files`, for what the GM has pasted."""
    plan = Plan(session.world, [read_pasted(text)])
    plan.choose_unasked(None)
    plan.carry_out(session)
    return plan.warnings()


def import_into(
    campaign: Path,
    paths: Sequence[Path],
    duplicates: Choice | None = None,
    *,
    dry: bool = False,
    encoding: str = "",
    join: bool = True,
    sheet: str = "",
) -> Plan:
    """As `import_files`, creating the campaign if need be. A `dry` run only makes the plan."""
    sources = read_all(paths, campaign, dict.fromkeys(paths, encoding), dict.fromkeys(paths, sheet))

    def planned(world: World) -> Plan:
        plan = Plan(world, sources)
        plan.choose_unasked(duplicates, join=join)
        return plan

    exists = check_destination(campaign)
    if dry and not exists:
        return planned(World())
    if dry:
        with Store(campaign) as store:
            return planned(store.load()[0])
    with receiving(campaign, exists) as session:
        plan = planned(session.world)
        plan.carry_out(session)
    return plan


def import_pages(campaign: Path, paths: Sequence[Path], *, dry: bool = False, encoding: str = "") -> Delivery:
    """Markdown files and folders, as one step of the history. The campaign is created if need be."""
    from paravent.database.exchange.vault.coming import plan_import  # Importing YAML is slow.

    if exists := check_destination(campaign):
        with Store(campaign) as store:
            binder = binder_of(store.load()[0])
    else:
        binder = Binder()
    delivery = plan_import(binder, paths, encoding)
    if not any(each.is_page and each.fate != "passed" for each in delivery.lines):
        unread = next(each for each in delivery.lines if each.is_page)
        raise file_error(Path(unread.path), unread.remarks[0])
    if not dry:
        with receiving(campaign, exists) as session:
            delivery.carry_out(session)
    return delivery


def check_destination(campaign: Path) -> bool:
    """Whether it exists. If not, its name must be one that a new campaign can have."""
    if not (exists := _exists(campaign)):
        check_campaign_name(campaign)
    return exists


@contextmanager
def receiving(campaign: Path, exists: bool) -> Iterator[Session]:
    """Opens the campaign of an import. One that is created for it is removed if the import fails."""
    if not exists:
        create_campaign(campaign, [Campaign(name=stem(campaign))])
    with nullcontext() if exists else removed_on_failure(campaign), Session(campaign) as session:
        yield session


def _exists(path: Path) -> bool:
    try:
        return path.exists()
    except OSError as error:
        raise file_error(path, error) from None


def check_campaign_name(path: Path) -> None:
    """Catches arguments given in the wrong order, before a database is written under a character file's name."""
    if path.suffix.lower() in _NOT_CAMPAIGNS:
        raise file_error(path, Text("a campaign’s name should end in {suffix}", suffix=SUFFIX))
    if _exists(path):
        raise file_error(path, Text("this file already exists"))


@contextmanager
def removed_on_failure(campaign: Path) -> Iterator[None]:
    try:
        yield
    except BaseException:
        for suffix in ("", "-wal", "-shm"):
            with suppress(OSError):
                Path(f"{campaign}{suffix}").unlink()
        raise


def read_all(
    paths: Sequence[Path],
    campaign: Path,
    encodings: Mapping[Path, str] | None = None,
    sheets: Mapping[Path, str] | None = None,
) -> list[Source]:
    sources: list[Source] = []
    for path in paths:
        if is_same_file(path, campaign):
            raise file_error(path, Text("a campaign cannot be imported into itself"))
        source = read_source(path, (encodings or {}).get(path, ""), (sheets or {}).get(path, ""))
        with_binder(source)
        if source.damaged or not (source.characters or source.binder.pages):
            raise file_error(path, source.damaged[0] if source.damaged else NOBODY)
        if is_campaign(path):
            source.clean_portraits()
        sources.append(source)
        if sum(len(each.characters) for each in sources) > MOST_CHARACTERS:
            raise file_error(path, TOO_MANY)
    return sources


def with_binder(source: Source) -> None:
    """Only for a campaign that travels whole: reading its sheets has no need of its pages."""
    if source.path and is_campaign(source.path):
        with Store(source.path) as store:
            source.binder = binder_of(store.load()[0], store, type(source.pictures)())
        source.damaged += source.binder.damaged


def with_places(source: Source) -> None:
    """As `with_binder`. Encounters do not travel, so neither do their foes' tokens."""
    if not (source.path and is_campaign(source.path)):
        return
    with Store(source.path) as store:
        world, kept = store.load()[0], {str(each.id) for each in source.characters if each.party}
        places = {each.id for each in world.listed("place")}
        for each in (each for each in world.summaries().values() if each.id in places or each.owner in places):
            if isinstance(entity := clone(world.sound(each.id)), Place):
                entity.encounters = []
            elif isinstance(entity, BattleMap):
                entity.tokens = {id: token for id, token in entity.tokens.items() if id in kept}
                entity.areas = [area for area in areas_of(world, entity) if area.fight is None and area.until is None]
                if entity.picture and (picture := store.picture(entity.picture)):
                    source.map_pictures[entity.picture] = picture
            source.places += filter(None, [entity])
        source.damaged += world.damaged.values()


def characters_of(session: Session, ids: Sequence[Id] | None = None) -> Source:
    source = campaign_source(session.store, session.world, ids, to_export=True)
    if source.damaged:
        raise file_error(session.store.path, source.damaged[0])
    return source


def export_characters(
    session: Session, path: Path, ids: Sequence[Id] | None = None, language: Language | None = None
) -> list[Text]:
    return write_source(characters_of(session, ids), path, language)


def players_copy(source: Source, characters: Iterable[Character]) -> Source:
    """Of these characters, what their printed sheets show, with the records and house rules that bear on them."""
    world, copy, registers = source.setting(), Source(source.path, pictures=source.pictures), dict[Id, Register]()
    copy.characters = source.holding([])
    copy.common.currency, copy.for_players = source.common.currency, True
    for character in characters:
        if find_system(character.system):
            alone = standalone(Instead(world, character), character.id)
            known = alone.character(character.id)
            copy.switches |= alone.campaign.switches
            registers |= {each.id: alone.read(each.id, Register) for each in alone.listed("register")}
        else:
            known = Character(**{key: getattr(character, key) for key in PRINTED})
        copy.characters.append(replace(known, party=character.party, portrait=character.portrait))
    copy.registers = house_records.needed(copy.characters, registers.values())
    copy.keep_only(copy.characters)
    return copy


def write_source(source: Source, path: Path, language: Language | None = None) -> list[Text]:
    """As a character file, a roster or a new campaign, by the extension of `path`. Says what that leaves behind.

    A roster is written as the spreadsheets of that language expect it.
    """
    suffix = path.suffix.lower()
    if suffix in (".csv", ".xlsx"):
        _write(path, source, _roster(source, suffix, language or ENGLISH))
        pictures = [Text("a roster holds no portrait; a .json file does")] * bool(source.pictures)
        return [*source.left_behind(all_records=True), *source.named(pictures)]
    characters = source.holding(out_of_fights(clone(each)) for each in source.characters)
    source = replace(source, characters=characters, remarks=[])
    source.clean_portraits()
    if suffix == ".json":
        _write(path, source, json_files.encode_list(_objects(source)))
        return [*source.left_behind(), *source.named(source.remarks)]
    if suffix == SUFFIX:
        check_campaign_name(path)
        content = source.registers, source.characters, source.binder, source.places
        next_id = max((entity.id for entity in chain(*content)), default=0) + 1
        mark = {house_records.FOR_PLAYERS: True} if source.for_players else {}
        campaign = replace(source.campaign(stem(path)), next_id=next_id, extra=mark)
        pictures_of_all = ChainMap(source.map_pictures, source.binder.files, source.pictures)
        create_campaign(path, chain([campaign], *content), pictures_of_all)
        return source.named(source.remarks)
    raise file_error(path, Text("characters are exported to .json, .csv, .xlsx or {suffix} files only", suffix=SUFFIX))


def _write(path: Path, source: Source, pieces: Iterable[bytes]) -> None:
    inputs = [source.path] if source.path else []
    with json_files.writing_what_reads(), replacing(path, inputs) as scratch, scratch.open("wb") as file:
        check_count(source.characters)
        for piece in pieces:
            file.write(piece)
            json_files.check_size(file.tell())


def _objects(source: Source) -> Iterator[dict[str, Any]]:
    """The first character of each system carries its records, so that the file stays a plain list of characters."""
    registers, seen = house_records.needed(source.characters, source.registers), set[str]()
    for character in source.characters:
        found = file_object(character, source.pictures.get)
        if character.system not in seen:
            house_records.put_in(found, registers, source.switches)
            seen.add(character.system)
        if source.for_players:  # Each, since a player may send back theirs alone.
            found.setdefault(house_records.KEY, {})[house_records.FOR_PLAYERS] = True
        yield found


def _roster(source: Source, suffix: str, language: Language) -> Iterator[bytes]:
    from paravent.database.exchange.roster_writer import roster, roster_workbook

    if suffix == ".csv":
        yield from roster(source.characters, french=language.code == "fr")
    else:
        yield roster_workbook(source.characters, language.say(Text("Characters")))
