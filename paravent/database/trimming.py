"""What takes up room in a campaign, and how to give it back."""

import re
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from paravent.database.backups import back_up
from paravent.database.connection import opened, rows, transaction, worded_errors
from paravent.database.history import inflate
from paravent.database.limits import LARGEST_STEP, MEGABYTE
from paravent.database.store import Store
from paravent.rules.core.text import Text

USUALLY_KEPT = 1000
_DIGEST = re.compile(rb"[0-9a-f]{64}")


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


def usage(ask: Callable[..., list[Any]]) -> Usage:
    """`ask` gives the rows of a query."""
    ((total,),) = ask("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
    sizes = "total(length(changes) + length(play) + length(title)), total(length(events))"
    (steps,) = ask(f"SELECT total(title != ''), {sizes} FROM steps", most=LARGEST_STEP)
    (pictures,) = ask("SELECT count(*), total(length(data)) FROM pictures")
    return Usage(*map(int, (total, *steps, *pictures)))


def trim(path: Path, keep: int = USUALLY_KEPT, drop_log: bool = False) -> tuple[Usage, Usage]:
    """Leaves `keep` commands to undo, all those to redo, and the pictures that anything left names.

    It cannot be undone, so a backup is taken first. Gives the usage before and after.
    """
    Store(path).close()  # Refuses what is not a campaign before a folder is made for its backups, and upgrades it.
    back_up(path)
    with opened(path) as db, worded_errors(path):
        before = usage(partial(rows, db))
        with transaction(db):
            ((position,),) = rows(db, "SELECT position FROM head")
            old = (position - keep, drop_log)
            db.execute("DELETE FROM steps WHERE number <= ? AND (? OR events IS NULL)", old)
            db.execute("UPDATE steps SET title='', play='', changes=x'' WHERE number <= ? AND title != ''", old[:1])
            db.executemany("DELETE FROM pictures WHERE digest=?", [(key.decode(),) for key in _unused_pictures(db)])
            db.execute("UPDATE head SET revision = revision + 1")
        with suppress(sqlite3.OperationalError):  # Without room to shrink the file, its free pages will be reused.
            db.execute("VACUUM")
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        return before, usage(partial(rows, db))


def _unused_pictures(db: sqlite3.Connection) -> set[bytes]:
    """Found by their digests in the stored text, so that a field unknown to this release keeps its picture."""
    unused = {key for (key,) in rows(db, "SELECT CAST(digest AS BLOB) FROM pictures")}
    for table, column in (("entities", "document"), ("head", "pending"), ("steps", "events"), ("steps", "changes")):
        for (stored,) in db.execute(f"SELECT CAST({column} AS BLOB) FROM {table} WHERE length({column}) > 0"):
            if not unused:
                return unused
            unused.difference_update(_DIGEST.findall(inflate(stored) if column == "changes" else stored))
    return unused
