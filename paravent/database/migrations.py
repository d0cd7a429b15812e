"""Bringing a campaign written by an earlier release to today's format."""

import json
import sqlite3
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from paravent.database import connection
from paravent.database.backups import back_up
from paravent.database.connection import DAMAGED, format_of, transaction, worded_errors
from paravent.database.files import file_error
from paravent.database.history import inflate
from paravent.database.kept import UNREADABLE, decoded

Json = dict[str, Any]


class Migration(NamedTuple):
    """From one format to the next. It works on plain JSON, as records only know today's format."""

    statements: tuple[str, ...] = ()
    document: Callable[[str, Json], Json] = lambda kind, raw: raw
    """Given every entity, and every state of it that undo or redo can bring back."""
    command: Callable[[Json], Json] = lambda raw: raw
    """Given the command of every step, and that of the open roll."""


MIGRATIONS: dict[int, Migration] = {}
"""By the format that each one reads. Format 1 is still the latest."""


def upgrade(path: Path, db: sqlite3.Connection, *, backup: bool = True) -> None:
    """After a backup, and in one transaction: however it ends, the file is wholly in one format."""
    with worded_errors(path):
        if any(number not in MIGRATIONS for number in range(max(format_of(db), 0), connection.FORMAT)):
            raise file_error(path, DAMAGED)
        if backup:
            back_up(path, before_upgrade=True)
        with transaction(db):
            for number in range(format_of(db), connection.FORMAT):  # Again: another program may have been quicker.
                _migrate(db, MIGRATIONS[number])
                db.execute(f"PRAGMA user_version={number + 1:d}")
            db.execute("UPDATE head SET revision = revision + 1")


def _migrate(db: sqlite3.Connection, migration: Migration) -> None:
    def document(stored: bytes, kind: str) -> str:
        return _encoded(migration.document(kind, decoded(stored)))

    def changes(stored: bytes, _: str) -> bytes:
        rows = json.loads(inflate(stored))
        for row in rows:
            row |= {side: row[side] and migration.document(row["kind"], row[side]) for side in ("before", "after")}
        return zlib.compress(_encoded(rows).encode(), 1)

    def play(stored: bytes, _: str) -> str:
        raw = decoded(stored)
        holder = raw["pending"] if "stops" in raw else raw
        holder["command"] = migration.command(holder["command"])
        return _encoded(raw)

    for statement in migration.statements:
        db.execute(statement)
    _rewrite(db, "entities", "document", document, "kind")
    _rewrite(db, "steps", "changes", changes)
    _rewrite(db, "steps", "play", play)
    _rewrite(db, "head", "pending", play)


def _rewrite(
    db: sqlite3.Connection, table: str, column: str, convert: Callable[[bytes, str], str | bytes], kind: str = "''"
) -> None:
    """One row in memory at a time. What is damaged stays as it is."""
    for (row,) in db.execute(f"SELECT rowid FROM {table} WHERE {column} IS NOT NULL").fetchall():
        found = db.execute(f"SELECT CAST({column} AS BLOB), {kind} FROM {table} WHERE rowid=?", (row,)).fetchone()
        with suppress(*UNREADABLE):
            db.execute(f"UPDATE {table} SET {column}=? WHERE rowid=?", (convert(*found), row))


def _encoded(raw: Any) -> str:
    return json.dumps(raw, ensure_ascii=False, separators=(",", ":"))
