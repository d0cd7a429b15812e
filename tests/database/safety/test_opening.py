"""What a crash leaves beside a campaign is applied to the file that it was written for, and to no other."""

import errno
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from paravent.database.file import writer
from paravent.database.safety.backups import back_up
from paravent.database.safety.opening import settle_journals
from paravent.database.safety.shelves import untold_loss
from paravent.database.session import Session
from paravent.database.upkeep.checking import examine
from paravent.rules.core.play.commands import command
from paravent.rules.core.words.errors import Refused
from tests.harm import forbidden, no_temporary_folder, put_in_place_of
from tests.play import sql

LOG = Path(__file__).parents[2] / "fixtures" / "format-1-five-systems.wal"


def notes(text):
    return command("character.set", character=21, field="notes", value=text)


def found_in(path):
    with Session(path) as session:
        return session.position, session.world.character(21).notes, examine(path)[0]


def crash_the_first_release(five):
    """It had advanced the clock, then typed “Before the crash”."""
    sql(five, "PRAGMA journal_mode=WAL")
    shutil.copyfile(LOG, f"{five}-wal")


def other_computer(five, tmp_path, commands):
    other = shutil.copyfile(five, tmp_path / "other.paravent")
    with Session(other) as session:
        for _ in range(commands - 1):
            session.run(command("clock.advance", days=1))
        session.run(notes("Theirs"))
    return other


def test_a_campaign_on_which_the_first_release_crashed_opens_whole(five):
    crash_the_first_release(five)
    assert (found_in(five), untold_loss(five)) == ((50, "Before the crash", []), None)
    assert (list(five.parent.iterdir()), sql(five, "PRAGMA journal_mode")) == ([five], [("delete",)])


@pytest.mark.parametrize("mode", ["delete", "wal"])
@pytest.mark.parametrize("commands", [1, 2, 6])
def test_a_log_is_not_replayed_into_another_copy_and_becomes_a_backup(five, tmp_path, commands, mode):
    back_up(five)
    sql(other := other_computer(five, tmp_path, commands), f"PRAGMA journal_mode={mode}")
    crash_the_first_release(five)
    put_in_place_of(five, other)
    assert (found_in(five), list(five.parent.iterdir())) == ((48 + commands, "Theirs", []), [five])
    assert found_in(untold_loss(five).path) == (50, "Before the crash", [])


def test_a_log_is_not_replayed_into_a_copy_that_only_differs_by_its_open_roll(five, tmp_path):
    other = shutil.copyfile(five, tmp_path / "other.paravent")
    sql(other, "UPDATE head SET revision = revision + 1, pending = NULL")
    sql(other, "PRAGMA journal_mode=WAL")
    crash_the_first_release(five)
    put_in_place_of(five, other)
    assert found_in(five)[0] == 48


def test_a_log_that_continues_no_backup_is_kept_as_it_is(five, tmp_path):
    other = other_computer(five, tmp_path, 2)
    crash_the_first_release(five)
    put_in_place_of(five, other)
    assert (examine(five)[0], five.read_bytes()) == ([], other.read_bytes())
    assert untold_loss(five).read_bytes() == LOG.read_bytes()


def test_a_log_that_arrives_beside_an_open_campaign_is_not_replayed(five):
    with Session(five) as session:
        session.run(notes("Mine"))
        shutil.copyfile(LOG, f"{five}-wal")
        session.run(command("clock.advance", hours=1))
    assert found_in(five) == (50, "Mine", [])


@pytest.fixture
def half_written(five, tmp_path, monkeypatch):
    """A campaign and its rollback journal, in the middle of the command after “Mine”."""
    crashed, run = tmp_path / "crashed.paravent", writer.run

    def run_and_copy(db, batch):
        db.execute("PRAGMA cache_size=1")  # So that pages reach the file before the commit.
        run(db, batch)
        shutil.copyfile(five, crashed)
        Path(f"{crashed}-journal").hardlink_to(f"{five}-journal")  # Which gets what the commit adds to it.

    shutil.copyfile(five, tmp_path / "before.paravent")
    with Session(five) as session:
        session.run(notes("Mine"))
        with monkeypatch.context() as patch:
            patch.setattr(writer, "run", run_and_copy)
            session.run(notes("x" * 100_000))
    return crashed


def test_a_rollback_journal_mends_its_own_file(half_written):
    assert b"x" * 1000 in half_written.read_bytes()
    assert (found_in(half_written), untold_loss(half_written)) == ((49, "Mine", []), None)


def test_a_rollback_journal_takes_back_a_command_whose_pages_were_all_written(half_written, five):
    put_in_place_of(half_written, five)
    assert found_in(half_written) == (49, "Mine", [])


@pytest.mark.parametrize("commands", [1, 2, 3])
@pytest.mark.parametrize("parted", ["before", "after"])
def test_a_rollback_journal_is_not_applied_to_another_copy(half_written, five, tmp_path, commands, parted):
    other = other_computer(five if parted == "after" else tmp_path / "before.paravent", tmp_path, commands)
    put_in_place_of(half_written, other)
    assert (found_in(half_written)[1:], half_written.read_bytes()) == (("Theirs", []), other.read_bytes())


def test_a_campaign_that_the_first_release_still_has_open_is_shared_with_it(five):
    with closing(sqlite3.connect(five, isolation_level=None)) as first:
        first.executescript("PRAGMA journal_mode=WAL; UPDATE head SET revision = revision + 1")
        with Session(five) as session:
            session.run(notes("Mine"))
        assert first.execute("SELECT position FROM head").fetchall() == [(49,)]
    assert (found_in(five), untold_loss(five)) == ((49, "Mine", []), None)


def read_where_forbidden(path):
    """It can be read and backed up, but not played, and its folder stays as it is."""
    before = {file: file.read_bytes() for file in path.parent.glob(f"{path.name}*")}
    with forbidden(path.parent), Session(path) as session:
        with pytest.raises(Refused, match="read-only"):
            session.run(notes("Later"))
        found = session.position, session.world.character(21).notes
        assert back_up(path).commands == session.position
    assert {file: file.read_bytes() for file in path.parent.glob(f"{path.name}*")} == before
    return found


@pytest.mark.parametrize(("with_its_log", "position"), [(True, 50), (False, 48)])
def test_a_copy_made_while_the_first_release_had_it_open_opens_from_a_read_only_folder(five, with_its_log, position):
    crash_the_first_release(five) if with_its_log else sql(five, "PRAGMA journal_mode=WAL")
    assert read_where_forbidden(five)[0] == position


def test_so_does_a_copy_made_in_the_middle_of_a_command(half_written):
    assert read_where_forbidden(half_written) == (49, "Mine")


def test_a_read_only_folder_keeps_the_journal_of_another_copy_unapplied(half_written, five, tmp_path):
    put_in_place_of(half_written, other_computer(five, tmp_path, 2))
    assert read_where_forbidden(half_written) == (52, "Theirs")


def test_a_journal_that_cannot_be_tried_for_lack_of_room_is_not_applied(half_written, five, tmp_path):
    put_in_place_of(half_written, other := other_computer(five, tmp_path, 2))
    with no_temporary_folder(), pytest.raises(Refused, match="no room"):
        Session(half_written)
    assert half_written.read_bytes() == other.read_bytes()


@pytest.mark.parametrize("looks", [0, 1])
def test_a_journal_that_windows_is_deleting_stops_nothing(five, monkeypatch, looks):
    """Until its last handle closes, it is neither there nor missing."""
    (journal := Path(f"{five.resolve()}-journal")).touch()
    left = iter(range(looks))

    def look(file, *more, real=os.stat, **options):
        if str(file) == str(journal) and next(left, None) is None:
            raise PermissionError(errno.EACCES, "Access is denied")
        return real(file, *more, **options)

    with monkeypatch.context() as patch:
        for name in ("stat", "lstat"):
            patch.setattr(os, name, look)
        settle_journals(five)
    assert found_in(five)[0] == 48
