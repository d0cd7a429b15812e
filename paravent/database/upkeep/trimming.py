"""What takes up room in a campaign, and how to give it back."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from contextvars import copy_context
from pathlib import Path
from typing import Any, NamedTuple

from sqlalchemy import Executable, bindparam, delete, func, select, update
from sqlalchemy.exc import OperationalError

from paravent.database.file.connection import Database, worded_errors
from paravent.database.file.history import inflate
from paravent.database.file.limits import MEGABYTE
from paravent.database.file.lineage import mark_of
from paravent.database.file.schema import DIGEST, entities, head, pictures, raw, steps
from paravent.database.file.stopping import last_chance_to_stop
from paravent.database.file.writer import Writer
from paravent.database.safety.backups import back_up
from paravent.database.safety.opening import opened
from paravent.database.store import Store
from paravent.rules.core.words.text import Text

USUALLY_KEPT = 1000


class Usage(NamedTuple):
    """Sizes are in bytes."""

    total: int
    steps: int
    """Those that can be undone or redone."""
    history: int
    log: int
    pictures: int
    picture_bytes: int


def size_text(size: int) -> Text:
    if size < MEGABYTE:
        return Text("{size} kB", size=-(-size // 1024))
    return Text("{size} MB", size=round(size / MEGABYTE, 1))


def usage(ask: Callable[[Executable | str], Sequence[Any]]) -> Usage:
    """`ask` gives the rows of a query."""
    total, size = func.total, func.length
    history = total(size(steps.c.changes) + size(steps.c.play) + size(steps.c.title))
    (of_steps,) = ask(select(total(steps.c.title != ""), history, total(size(steps.c.events))))
    (of_pictures,) = ask(select(func.count(), total(size(pictures.c.data))))
    return Usage(*map(int, (ask("PRAGMA page_count")[0][0] * ask("PRAGMA page_size")[0][0], *of_steps, *of_pictures)))


def trim(path: Path, keep: int = USUALLY_KEPT, drop_log: bool = False) -> tuple[Usage, Usage]:
    """Leaves `keep` commands to undo, all those to redo, and the pictures that anything left names.

    It cannot be undone, so a backup is taken first. Gives the usage before and after.
    """
    Store(path).close()  # Refuses what is not a campaign before a folder is made for its backups, and upgrades it.
    copy_context().run(back_up, path)  # Saving its files must not use up the last chance to stop.
    with opened(path) as db, worded_errors(path):
        before = usage(db.execute)
        last_chance_to_stop()
        with Writer(db).revising():
            old = steps.c.number <= mark_of(db).position - keep
            db.execute(delete(steps).where(old if drop_log else old & steps.c.events.is_(None)))
            db.execute(update(steps).where(old, steps.c.title != "").values(title="", play="", changes=b""))
            if unused := [{"key": key.decode()} for key in _unused_pictures(db)]:
                db.execute(delete(pictures).where(pictures.c.digest == bindparam("key")), unused)
        with suppress(OperationalError):  # Without room to shrink the file, its free pages will be reused.
            db.execute("VACUUM")
        return before, usage(db.execute)


def _unused_pictures(db: Database) -> set[bytes]:
    """Found by their digests in the stored text, so that a field unknown to this release keeps its picture."""
    unused = {key for (key,) in db.execute(select(raw(pictures.c.digest)))}
    for column in (entities.c.document, head.c.pending, steps.c.events, steps.c.changes):
        with db.connection.scalars(select(raw(column)).where(func.length(column) > 0)) as found:
            for stored in found:
                if not unused:
                    return unused
                unused.difference_update(DIGEST.findall(inflate(stored) if column is steps.c.changes else stored))
    return unused
