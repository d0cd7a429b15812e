import subprocess
import sys

import pytest

from paravent.database.file.identity import is_open
from paravent.database.session import Session
from paravent.rules.core.play.commands import command
from paravent.rules.core.words.errors import Refused
from tests.play import empty_campaign, sql


def cut(size):
    return lambda path: path.write_bytes(path.read_bytes()[:size])


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda path: path.unlink(), "no such file"),
        (cut(0), "the file is empty"),
        (cut(10), "truncated"),
        (cut(5000), "truncated"),
        (cut(-1), "truncated"),
        (lambda path: path.write_text("Dear diary"), "not a Paravent campaign"),
        (lambda path: sql(path, "PRAGMA application_id=0"), "not a Paravent campaign"),
        (lambda path: sql(path, "PRAGMA user_version=2"), r"newer Paravent \(format 2\)"),
        (lambda path: sql(path, "DROP TABLE head"), "damaged"),
        (lambda path: sql(path, "DELETE FROM head"), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:100].ljust(path.stat().st_size, b"x")), "damaged"),
    ],
)
def test_a_bad_file_is_refused_untouched(tmp_path, spoil, reason):
    path = empty_campaign(tmp_path / "a.paravent")
    spoil(path)
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    with pytest.raises(Refused, match=reason):
        Session(path)
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


def test_a_folder_is_refused(tmp_path):
    with pytest.raises(Refused):
        Session(tmp_path)


def test_any_name_opens(tmp_path):
    with Session(empty_campaign(tmp_path / "Été #1 à 100%25.paravent")) as session:
        assert session.world.campaign.name == "Test"


def test_opening_a_campaign_twice_does_not_unlock_it_for_other_programs(tmp_path):
    path = empty_campaign(tmp_path / "a.paravent")
    script = (
        "import sqlite3, sys\n"
        "db = sqlite3.connect(sys.argv[1])\n"
        "print(db.execute('SELECT name FROM entities').fetchone()[0])\n"
        "db.close()"
    )
    with Session(path) as session:
        for name in ("First", "Second"):
            session.run(command("campaign.rename", name=name))
            Session(path).close()
            assert is_open(path)
            assert subprocess.check_output([sys.executable, "-c", script, path], text=True).strip() == name
    assert not is_open(path)
