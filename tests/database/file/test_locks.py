"""Two programs on one campaign."""

import json
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from threading import Event, Thread

import pytest

from paravent.database.file import locks
from paravent.database.file.locks import Lock, raise_window
from paravent.database.safety.backups import back_up
from paravent.database.session import Session
from paravent.database.upkeep.checking import examine
from paravent.rules.core.play.commands import command
from paravent.rules.core.words.errors import Refused
from tests.play import empty_campaign

IMPORTER = """
import sys
from paravent.desktop.cli import main

sys.stdout = None  # Nobody reads until the end, and a pipe holds only 4 kB on Windows.
print("added", sum(main(["import", *sys.argv[1:]]) == 0 for _ in range(25)), file=sys.__stdout__)
"""


def test_a_lock_is_one_however_the_path_is_spelled_and_leaves_nothing_beside_the_campaign(five):
    first, second = Lock(five), Lock(five.parent / ".." / "table" / five.name)
    assert (first.take(), second.is_taken(), second.take(), first.is_taken()) == (True, True, False, False)
    first.release()
    assert (second.take(), list(five.parent.iterdir())) == (True, [five])
    second.release()


def test_a_window_that_does_not_answer_is_not_waited_for(five, monkeypatch):
    monkeypatch.setattr(locks, "ANSWER_SECONDS", 0.05)
    frozen = Lock(five)
    assert (raise_window(five), frozen.take(), raise_window(five), frozen.is_called()) == (False, True, False, False)
    frozen.release()


def test_a_copy_does_not_replace_a_campaign_that_a_window_has_only_read(five):
    window = Lock(other := empty_campaign(five.with_name("other.paravent")))
    window.take()
    with Session(five) as session, pytest.raises(Refused, match="another window"):
        session.store.save_copy(other)
    window.release()


def test_imports_racing_with_play_are_each_there_or_refused(tmp_path):
    path, hours = empty_campaign(tmp_path / "a.paravent"), 0
    (zed := tmp_path / "zed.json").write_text(json.dumps({"system": "pool", "name": "Zed"}))
    line = [sys.executable, "-c", IMPORTER, str(path), str(zed)]
    with (
        subprocess.Popen(line, cwd=Path(__file__).parents[3], stdout=subprocess.PIPE, text=True) as importer,
        Session(path) as session,
    ):
        while importer.poll() is None:
            with suppress(Refused):
                session.run(command("clock.advance", hours=1))
                hours += 1
            with suppress(subprocess.TimeoutExpired):
                importer.wait(0.005 * 3 ** (hours % 4))
        session.catch_up()
        added = int(importer.stdout.read().split()[-1])
        assert (len(session.world.listed("character")), session.world.campaign.minutes) == (added, 60 * (8 + hours))
    assert added and hours and examine(path)[0] == []


def test_a_first_command_is_never_refused_because_of_a_backup(five):
    def back_up_again_and_again():
        while not done.is_set():
            taken.append(back_up(five))

    done, taken = Event(), []
    with Session(five):  # As a window would have it.
        (thread := Thread(target=back_up_again_and_again)).start()
        try:
            for _ in range(15):
                with Session(five) as session:
                    session.run(command("clock.advance", hours=1))
        finally:
            done.set()
            thread.join()
    assert (session.position, examine(taken[-1].path)[0]) == (63, [])
