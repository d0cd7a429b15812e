"""The pictures that a shelf's backups share, each stored once, under its digest, in a folder beside them.

A backup lists those that it lacks. A picture is on the disk before any backup lists it, and stays until none does.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from hashlib import sha256
from pathlib import Path

from filelock import FileLock
from sqlalchemy import delete, func, insert, select

from paravent.database.file.connection import PATIENCE_MS, SUFFIX, Database, worded_errors
from paravent.database.file.files import data_folder, write_whole
from paravent.database.file.limits import MEGABYTE, MOST_BYTES
from paravent.database.file.schema import DIGEST, entities, pictures, raw, shared_pictures
from paravent.database.safety.opening import opened
from paravent.database.safety.shelves import MIRROR, PICTURES, backups_in, picture_folders
from paravent.resources import LANGUAGES, language
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Text, first_few

WORTH_SHARING = MEGABYTE
"""A backup with less than this of pictures stays whole."""
EXPLANATION = Text(
    "Backups named “no-pictures” share the folder “pictures”. Open one in Paravent to get a whole campaign file. "
    "To take one to another computer, copy that folder along with it."
)
_OURS = re.compile(r"[0-9a-f]{64}|\.paravent-.*")
_MOST_NAMED = 8


@contextmanager
def alone_on(shelf: Path) -> Iterator[bool]:
    """Whether no other program is sharing, removing or restoring this shelf's pictures, nor can start to."""
    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(data_folder() / "locks" / f"{shelf.name}.pictures", PATIENCE_MS / 1000))
            is_alone = True
        except (OSError, NotImplementedError):
            is_alone = False
        yield is_alone


def share(whole: Path, lighter: Path, pause: Callable[[], object]) -> bool:
    """Uses up a sound copy on a shelf to write a `lighter` one, unless there is little to gain. Needs `alone_on`."""
    with worded_errors(whole.parent), Database(whole) as db:
        if db.value(select(func.total(func.length(pictures.c.data)))) < WORTH_SHARING:
            return False
        try:
            _store(db, whole.parent, pause)
        except (Refused, OSError):  # As on a full disk. The copy is already there, and better whole than lost.
            return False
        for setting in ("journal_mode=OFF", "secure_delete=OFF"):
            db.execute(f"PRAGMA {setting}")
        shared_pictures.create(db.connection, checkfirst=True)
        db.execute(insert(shared_pictures).prefix_with("OR IGNORE").from_select(["digest"], select(pictures.c.digest)))
        db.execute(delete(pictures))
        db.copy_to(lighter)
    return True


def _store(db: Database, shelf: Path, pause: Callable[[], object]) -> None:
    (folder := shelf / PICTURES).mkdir(exist_ok=True)
    if not (note := shelf / "README.txt").exists():
        write_whole(note, "".join(f"{language(code).say(EXPLANATION)}\n\n" for code in LANGUAGES).encode())
    for (key,) in db.execute(select(pictures.c.digest)):
        pause()
        if _read(folder, key) is None:  # This also mends one that was damaged.
            write_whole(folder / key, _held(db, key))


def _held(db: Database, key: str) -> bytes:
    return db.value(select(raw(pictures.c.data)).where(pictures.c.digest == key), most=MOST_BYTES) or b""


def remove_unneeded(shelf: Path) -> None:
    """Needs `alone_on`. Nothing goes if a backup cannot be read, or is being renamed: it might need anything."""
    with suppress(Refused, OSError):
        unneeded = {each.name for each in (shelf / PICTURES).iterdir() if _OURS.fullmatch(each.name)}
        for backup in (backups := _campaigns_on(shelf)):
            with opened(backup) as db, worded_errors(backup):
                unneeded -= lacking(db)
        for name in unneeded if backups == _campaigns_on(shelf) else ():
            (shelf / PICTURES / name).unlink()


def _campaigns_on(shelf: Path) -> set[Path]:
    """Under any name, since the GM may have renamed one to keep it."""
    return {each for each in shelf.iterdir() if each.suffix == SUFFIX}


def lacking(db: Database) -> set[str]:
    """The digests of the pictures that a file lists and does not hold."""
    if not db.execute(f"PRAGMA table_info({shared_pictures.name})"):
        return set()
    listed = select(raw(shared_pictures.c.digest)).where(shared_pictures.c.digest.not_in(select(pictures.c.digest)))
    return {key.decode() for (key,) in db.execute(listed) if DIGEST.fullmatch(key or b"")}


def _read(folder: Path, key: str) -> bytes | None:
    with suppress(OSError):
        if (file := folder / key).is_file() and file.stat().st_size <= MOST_BYTES:
            return data if sha256(data := file.read_bytes()).hexdigest() == key else None
    return None


def find(key: str, backup: Path) -> bytes | None:
    """Beside the backup or else, as it may have been copied out, on any shelf of this computer."""
    beside = _read(backup.parent / PICTURES, key)
    return beside or next(filter(None, (_read(folder, key) for folder in picture_folders())), None)


def take_back(db: Database, backup: Path) -> None:
    """Makes a copy of that backup whole. What cannot be found stays listed, to be named and looked for again."""
    _fill(db, lambda key: find(key, backup))


def borrow(db: Database, shelf: Path) -> None:
    """What the shared folder has lost may still be in the shelf's mirror, or in a backup that is whole."""
    for file in (shelf / MIRROR, *(each.path for each in backups_in(shelf) if not each.shares_pictures)):
        if lacking(db):
            with suppress(Refused), opened(file) as other:
                _fill(db, partial(_lent, file, other))


def _lent(file: Path, db: Database, key: str) -> bytes | None:
    with suppress(Refused), worded_errors(file):
        return data if sha256(data := _held(db, key)).hexdigest() == key else None
    return None


def _fill(db: Database, read: Callable[[str], bytes | None]) -> None:
    if keys := lacking(db):
        with db.transaction():
            for key in sorted(keys):
                if data := read(key):
                    db.execute(insert(pictures).prefix_with("OR IGNORE"), {"digest": key, "data": data})
            db.execute(delete(shared_pictures).where(shared_pictures.c.digest.in_(select(pictures.c.digest))))
            if not lacking(db):
                do_without(db)


def do_without(db: Database) -> None:
    shared_pictures.drop(db.connection, checkfirst=True)


def missing(db: Database, path: Path) -> Text | None:
    """Names the pictures that the file at `path` lacks and that are nowhere to be found."""
    if not (keys := {key.encode() for key in lacking(db) if not find(key, path)}):
        return None
    names = list(dict.fromkeys(_users(db, keys)))
    return Text(
        "{count} {count:picture|pictures} of this backup could not be read from its folder “pictures”: {names}",
        count=len(keys),
        names=first_few(names, _MOST_NAMED) if names else Text("the undo history"),
    )


def _users(db: Database, keys: set[bytes]) -> Iterable[str]:
    """A map goes by the name of its encounter or place."""
    owner = entities.alias()
    name = func.coalesce(func.nullif(entities.c.name, ""), owner.c.name, "?")
    query = select(raw(name), raw(entities.c.document)).outerjoin(owner, entities.c.owner == owner.c.id)
    with db.connection.execute(query) as rows:
        return [name.decode(errors="replace") for name, document in rows if keys.intersection(DIGEST.findall(document))]
