import errno
import os
import sys
from contextlib import ExitStack, suppress
from pathlib import Path
from types import SimpleNamespace

import pytest

from paravent.database.exchange.recognising import read_source
from paravent.database.file import causes, files
from paravent.database.file.connection import Database
from paravent.database.file.files import file_error, replacing, write_whole
from paravent.database.session import Session
from paravent.rules.core.words.errors import Refused
from tests.harm import forbidden, held
from tests.play import say


def test_a_write_that_fails_halfway_leaves_the_old_file_alone(tmp_path):
    path = tmp_path / "sheet.pdf"
    write_whole(path, b"old")
    with pytest.raises(Refused, match=r"sheet\.pdf: the disk is full"), replacing(path) as scratch:
        scratch.write_bytes(b"ne")
        raise OSError(errno.ENOSPC, "No space")
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (b"old", [path])
    write_whole(path, b"new")
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (b"new", [path])


@pytest.mark.parametrize(
    ("name", "reason"), [(".", "this is a folder"), ("gone/out", "no such file"), ("input", "file being read")]
)
def test_a_bad_destination_is_refused(tmp_path, name, reason):
    source = tmp_path / "input"
    source.write_bytes(b"kept")
    with pytest.raises(Refused, match=reason):
        write_whole(tmp_path / name, b"new", [source])
    assert (source.read_bytes(), list(tmp_path.iterdir())) == (b"kept", [source])


def test_a_new_file_does_not_replace_one_that_appeared_meanwhile(tmp_path):
    path = tmp_path / "a.paravent"
    with pytest.raises(Refused, match="already exists"), replacing(path, fresh=True) as scratch:
        scratch.write_bytes(b"mine")
        path.write_bytes(b"theirs")
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (b"theirs", [path])


def test_a_file_keeps_its_permissions_when_replaced(tmp_path):
    (path := tmp_path / "secrets.json").touch(0o600)
    mode = path.stat().st_mode
    write_whole(path, b"new")
    assert path.stat().st_mode == mode


def test_no_output_replaces_an_open_campaign(five):
    with Session(five), pytest.raises(Refused, match="is open"):
        write_whole(five, b"%PDF")


def test_a_folder_without_permission_is_refused_at_once_and_no_program_is_blamed(tmp_path, monkeypatch):
    monkeypatch.setattr(causes, "WINDOWS", True)
    (path := tmp_path / "crew.csv").touch()
    with forbidden(tmp_path), pytest.raises(Refused, match=r"crew\.csv: permission denied"):
        write_whole(path, b"new")


@pytest.mark.parametrize("act", [read_source, Session, lambda path: write_whole(path, b"new")])
def test_a_file_that_another_program_holds_says_what_to_do(tmp_path, monkeypatch, act):
    monkeypatch.setattr(files.time, "sleep", lambda _: None)
    (path := tmp_path / "crew.csv").write_bytes(b"old")
    with held(path), pytest.raises(Refused, match=r"crew\.csv: .*another program, such as Excel.*close it"):
        act(path)
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (b"old", [path])


def test_a_file_that_an_antivirus_holds_for_a_moment_is_waited_for(tmp_path, monkeypatch):
    (path := tmp_path / "crew.csv").write_bytes(b"old")
    with ExitStack() as holding:
        holding.enter_context(held(path))
        monkeypatch.setattr(files.time, "sleep", lambda _: holding.close())
        write_whole(path, b"new")
    assert path.read_bytes() == b"new"


@pytest.mark.parametrize("name", ["CON.json", "nul", "Act 1: the inn.pdf", "crew.csv.", "why?.pdf"])
def test_a_name_that_windows_would_take_for_another_is_refused(tmp_path, monkeypatch, name):
    monkeypatch.setattr(causes, "WINDOWS", True)
    with pytest.raises(Refused, match="does not allow this name"):
        write_whole(tmp_path / name, b"new")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("name", "code", "said"),
    [
        ("", errno.EACCES, "this is a folder"),
        ("*.csv", errno.EINVAL, "no such file"),
        ("deep/" * 52 + "crew.csv", errno.ENOENT, "too long"),
        ("new.csv", errno.EACCES, "permission denied"),
    ],
    ids=["folder", "wildcard", "long", "forbidden"],
)
def test_the_vague_errors_of_windows_are_told_apart(tmp_path, monkeypatch, name, code, said):
    monkeypatch.setattr(causes, "WINDOWS", True)
    assert said in say(file_error(tmp_path / name, OSError(code, "", str(tmp_path / name))).reason)


def test_a_read_only_file_is_said_to_be_so_and_leaves_nothing_behind(tmp_path, monkeypatch):
    (path := tmp_path / "crew.csv").touch(0o444)
    monkeypatch.setattr(files.time, "sleep", lambda _: None)
    monkeypatch.setattr(os, "access", lambda file, _: bool(Path(file).stat().st_mode & 0o200))  # Even for root.
    with held(path), pytest.raises(Refused, match="read-only"):
        write_whole(path, b"new")
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("is_a_share", [False, True])
def test_on_macos_a_file_is_flushed_past_the_drives_cache_if_it_can_be(tmp_path, monkeypatch, is_a_share):
    calls = []

    def control(handle, order):
        calls.append(order)
        if is_a_share:
            raise OSError(errno.ENOTSUP, "")

    monkeypatch.setattr(files, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=control, F_FULLFSYNC="full"))
    monkeypatch.setattr(os, "fsync", lambda _: calls.append("plain"))
    write_whole(tmp_path / "crew.csv", b"new")
    assert calls[0] == "full" and ("plain" in calls) == is_a_share


def test_so_is_a_campaign(five):
    with Database(five) as db:
        assert db.value("PRAGMA fullfsync") == 1


@pytest.mark.parametrize(("code", "left"), [(errno.EINVAL, b"new"), (errno.EIO, b"old")])
def test_a_disk_that_cannot_flush_is_written_to_but_not_one_that_fails_to(tmp_path, monkeypatch, code, left):
    def failing(_):
        raise OSError(code, "")

    (path := tmp_path / "crew.csv").write_bytes(b"old")
    monkeypatch.setattr(files, "sys", SimpleNamespace(platform="linux"))
    monkeypatch.setattr(os, "fsync", failing)
    with suppress(Refused):
        write_whole(path, b"new")
    assert path.read_bytes() == left
