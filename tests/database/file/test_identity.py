"""Shares whose inode numbers mean nothing."""

import os
import shutil
import sys
from itertools import count

import pytest

from paravent.database.exchange.transfers import export_characters, import_files
from paravent.database.file.files import write_whole
from paravent.database.file.identity import is_open
from paravent.database.session import Session
from paravent.rules.core.play.commands import command
from paravent.rules.core.words.errors import Refused
from tests.harm import put_in_place_of

HOUR = command("clock.advance", hours=1)
NUMBERS = {
    "zero": lambda status: 0,
    "all alike": lambda status: 7,
    "never the same": lambda status, numbers=count(1): next(numbers),  # noqa: B008
    "new at each write": lambda status: hash((status.st_ino, status.st_mtime_ns)),
}


@pytest.fixture(params=NUMBERS)
def share(request, monkeypatch):
    def renumbered(*arguments, real=os.stat, **options):
        kind, (fields, named) = (status := real(*arguments, **options)).__reduce__()
        return kind((fields[0], NUMBERS[request.param](status), *fields[2:]), named)

    monkeypatch.setattr(os, "stat", renumbered)


def test_a_campaign_is_played_exported_over_a_file_and_imported_into(five, share):
    (roster := five.with_name("crew.json")).write_text("old")
    with Session(five) as session:
        for _ in range(3):
            session.run(HOUR)
        session.undo()
        export_characters(session, roster, [21])
        import_files(session, [roster], "add")
        session.catch_up()
        assert (session.position, session.store.health.is_in_place()) == (51, True)


def test_the_open_campaign_is_still_known_under_any_spelling(five, share):
    with Session(five) as session:
        session.run(HOUR)
        with pytest.raises(Refused, match="is open"):
            write_whole(five.parent / ".." / "table" / five.name, b"%PDF")
        with pytest.raises(Refused, match="into itself"):
            import_files(session, [five])
    assert not is_open(five)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows lets nobody rename over an open file")
def test_an_older_copy_that_takes_its_place_is_still_noticed(five, share):
    older = shutil.copyfile(five, five.with_name("older"))
    with Session(five) as session:
        session.run(HOUR)
        put_in_place_of(five, older)
        with pytest.raises(Refused, match="replaced"):
            session.run(HOUR)
    assert five.read_bytes() == older.read_bytes()
