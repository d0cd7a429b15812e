"""A GM who copies an older file over a campaign, as a file manager does: into the same inode."""

import shutil

import pytest

from paravent.database.safety.backups import back_up
from paravent.database.session import Session
from paravent.database.upkeep.checking import examine
from paravent.database.upkeep.rescue import rescue
from paravent.rules.core.play.commands import command
from paravent.rules.core.words.errors import Refused

HOUR = command("clock.advance", hours=1)


def played(five):
    older = shutil.copyfile(five, five.with_name("older"))
    with Session(five) as last_week:
        last_week.run(command("character.set", character=21, field="notes", value="Tall"))
    session = Session(five)
    for _ in range(12):
        session.run(HOUR)
    return older, session


def test_nothing_is_written_into_a_file_copied_over_the_open_one(five):
    older, session = played(five)
    with session:
        back_up(five)
        shutil.copyfile(older, five)
        with pytest.raises(Refused, match="replaced"):
            session.run(HOUR)
        rescue(session, elsewhere := five.with_name("elsewhere.paravent"))
    assert (five.read_bytes(), examine(elsewhere)[0]) == (older.read_bytes(), [])
    with Session(elsewhere) as rescued:
        assert (rescued.world.campaign, rescued.world.character(21).notes) == (session.world.campaign, "Tall")
        assert all(rescued.store.title(number) for number in range(1, 62))


def test_another_program_that_writes_is_not_taken_for_a_replacement(five):
    with played(five)[1] as session:
        with Session(five) as other:
            other.run(HOUR)
        session.run(HOUR)
        assert session.position == 63
