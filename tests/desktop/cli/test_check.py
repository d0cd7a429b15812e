import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.kills import START
from paravent.database.safety.backups import back_up
from paravent.desktop.cli import main
from tests.harm import no_room, spoil_document


@pytest.fixture
def path(tmp_path):
    return Path(shutil.copyfile(START, tmp_path / "a.paravent"))


def test_a_sound_campaign_passes_with_its_sizes_and_backups(path, capsys):
    backup = back_up(path)
    assert main(["check", str(path)]) == 0
    said = capsys.readouterr().out
    assert all(words in said for words in ("no damage found", "Undo history (49 commands)", str(backup.path)))
    assert path.read_bytes() == START.read_bytes()


def test_every_problem_is_listed_and_the_first_is_the_error(path, capsys):
    for id in (1, 2):
        spoil_document(path, id)
    assert main(["check", str(path), "--json"]) == 1
    out, err = capsys.readouterr()
    found = json.loads(out)
    assert (found["ok"], len(found["problems"]), found["backups"], err.count("\n")) == (False, 2, [], 1)
    assert "a.paravent: “Éloïse budget” is damaged" in err


def test_a_campaign_that_is_gone_still_has_its_backups_listed(path, capsys):
    backup = back_up(path)
    path.unlink()
    assert main(["check", str(path), "--lang", "fr"]) == 1
    out, err = capsys.readouterr()
    assert str(backup.path) in out and "introuvable" in err


def test_trim_says_what_it_gained_and_refuses_a_bad_count(path, capsys):
    assert (main(["trim", str(path), "--keep", "-1"]), path.read_bytes()) == (1, START.read_bytes())
    assert main(["trim", str(path), "--keep", "5"]) == 0
    out, err = capsys.readouterr()
    assert "undo history: 49 → 6" in out and "--keep" in err


@pytest.mark.parametrize(
    "words",
    [
        ["print", "--party", "-o", "out.pdf"],
        ["export", "-o", "out.json"],
        ["export", "-o", "out.csv"],
    ],
)
def test_an_output_that_finds_no_room_leaves_the_old_one_and_none_replaces_its_input(path, words, capsys):
    *words, name = words
    (out := path.with_name(name)).write_bytes(b"old")
    with no_room(100):
        assert main([*words, str(out), str(path)]) == 1
    assert (out.read_bytes(), "disk is full" in capsys.readouterr().err) == (b"old", True)
    path.replace(out)
    assert (main([*words, str(out), str(out)]), out.read_bytes()) == (1, START.read_bytes())
    assert not list(out.parent.glob(".paravent-*"))


WATCHED = """
import sys
from paravent.desktop.cli import main

campaign, folder = sys.argv[1:]
seen = []
sys.addaudithook(lambda event, _: event.startswith(("socket.", "urllib.", "os.system")) and seen.append(event))
for words in (
    ["check", campaign],
    ["print", campaign, "--party", "-o", folder + "/a.pdf"],
    ["export", campaign, "-o", folder + "/a.json"],
    ["import", campaign, folder + "/a.json"],
    [campaign, "--screenshot", folder + "/a.png"],
):
    assert main(words) == 0, words
opened = set(seen) - {"socket.gethostname"}  # How `platform` reads the computer's own name, on Windows.
assert not opened and "PySide6.QtNetwork" not in sys.modules, opened
"""


def test_nothing_opens_a_socket(path, tmp_path):
    line = [sys.executable, "-c", WATCHED, str(path), str(tmp_path)]
    run = subprocess.run(line, cwd=Path(__file__).parents[3], env=os.environ, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
