"""Characters into a campaign, and out of it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from paravent.database import json_files
from paravent.database.character_file import file_object
from paravent.database.connection import SUFFIX
from paravent.database.files import file_error, write_whole
from paravent.database.session import Session
from paravent.database.sources import NOBODY, Source, campaign_source, read_source, read_text, stem
from paravent.database.store import create_campaign
from paravent.rules.core.commands import command
from paravent.rules.core.entities import Campaign, Id
from paravent.rules.core.errors import Refused
from paravent.rules.core.records import BadValue, plain
from paravent.rules.core.text import Text

_NOT_CAMPAIGNS = (".json", ".csv", ".pdf", ".txt")


def import_files(session: Session, paths: Sequence[Path]) -> list[Text]:
    """All or nothing, as one step of the history. Gives the warnings."""
    sources = _read_all(paths, session.store.path)
    _add(session, sources)
    return [warning for source in sources for warning in (*source.left_behind(), *source.warnings())]


def import_text(session: Session, text: str) -> list[Text]:
    """As `import_files`, for what the GM has pasted: stat blocks, or the content of any file that is text."""
    try:
        if not text.strip():
            raise BadValue(NOBODY)
        source = read_text(json_files.decode(text.encode("utf-8", "replace")))
    except BadValue as error:
        raise Refused(Text("The pasted text cannot be read: {cause}", cause=error.reason)) from None
    _add(session, [source])
    return source.warnings()


def import_into(campaign: Path, paths: Sequence[Path]) -> list[Source]:
    """As `import_files`, creating the campaign if need be."""
    sources = _read_all(paths, campaign)
    if _exists(campaign):
        with Session(campaign) as session:
            _add(session, sources)
    else:
        check_campaign_name(campaign)
        create_campaign(campaign, [Campaign(name=stem(campaign))])
        with removed_on_failure(campaign), Session(campaign) as session:
            _add(session, sources)
    return sources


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


def _read_all(paths: Sequence[Path], campaign: Path) -> list[Source]:
    sources = []
    for path in paths:
        with suppress(OSError):
            if path.samefile(campaign):
                raise file_error(path, Text("a campaign cannot be imported into itself"))
        source = read_source(path)
        if source.damaged or not source.characters:
            raise file_error(path, source.damaged[0] if source.damaged else NOBODY)
        sources.append(source)
    return sources


def _add(session: Session, sources: Sequence[Source]) -> None:
    characters = [plain(character) for source in sources for character in source.characters]
    pictures = {key: data for source in sources for key, data in source.pictures.items()}
    session.run(command("character.import", characters=characters), pictures=pictures)


def export_characters(session: Session, path: Path, ids: Sequence[Id] | None = None) -> None:
    """As a character file or as a new campaign, according to the extension of `path`."""
    source = campaign_source(session.store, session.world, ids)
    if source.damaged:
        raise file_error(session.store.path, source.damaged[0])
    write_source(source, path)


def write_source(source: Source, path: Path) -> None:
    suffix = path.suffix.lower()
    if suffix == ".json":
        objects = [file_object(character, source.pictures.get) for character in source.characters]
        write_whole(path, json_files.encode(objects), [source.path] if source.path else [])
    elif suffix == SUFFIX:
        check_campaign_name(path)
        content = [*source.registers, *source.characters]
        next_id = max((entity.id for entity in content), default=0) + 1
        campaign = Campaign(name=stem(path), switches=source.switches, next_id=next_id)
        create_campaign(path, [campaign, *content], source.pictures)
    else:
        raise file_error(path, Text("characters are exported to .json or {suffix} files only", suffix=SUFFIX))
