"""What Windows leaves to the program: wildcards, the encoding of a pipe, and having no console."""

import errno
import io
import json
import multiprocessing
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from paravent.desktop.cli import main
from paravent.desktop.cli.arguments import parse
from paravent.desktop.start import app, qt_app
from tests.harm import held


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("[old] crew").mkdir()
    for name in ("b.csv", "A.csv", "~$b.csv", "[old] crew/c.csv"):
        Path(name).write_text(f"Name,System\nŁódź {Path(name).stem},pool\n", "utf-8")


def test_redirected_text_is_utf8_whatever_the_code_page(monkeypatch):
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    for name in ("stdout", "stderr"):
        monkeypatch.setattr(sys, name, io.TextIOWrapper(io.BytesIO(), "cp1252"))
    assert (main(["sheet", "b.csv"]), main(["sheet", "Łódź.csv"])) == (0, 1)
    assert all("Łódź" in each.buffer.getvalue().decode() for each in (sys.stdout, sys.stderr))


@pytest.mark.parametrize("more", [[], ["--json"]])
def test_a_closed_pipe_is_known_by_the_name_that_windows_gives_it(monkeypatch, capsys, more):
    def write(_):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(sys, "stdout", SimpleNamespace(encoding="utf-8", write=write, flush=lambda: None))
    assert (main(["sheet", "b.csv", *more]), capsys.readouterr().err) == (141, "")


def test_wildcards_give_files_in_order(capsys):
    assert main(["sheet", "*.csv", "[old] crew/?.csv", "--json"]) == 0
    assert [each["name"] for each in json.loads(capsys.readouterr().out)] == ["Łódź A", "Łódź b", "Łódź c"]
    assert main(["sheet", "*.xlsx"]) == 1 and "*.xlsx: no such file" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("print *.csv -o out.pdf", "A.csv b.csv"),
        ("forecast *.csv", "A.csv b.csv"),
        ("import *.csv *.csv", "*.csv A.csv b.csv"),
        ("search a.paravent *.csv", "a.paravent *.csv"),
        ("roll *", "*"),
    ],
)
def test_only_files_to_read_are_matched(line, words):
    assert parse(line.split()).words == words.split()


@pytest.mark.parametrize("line", ["sheet b.csv", "export A.csv -o b.csv"])
def test_a_file_that_excel_holds_says_so(capsys, line):
    with held(Path("b.csv")):
        assert main(["--lang", "fr", *line.split()]) == 1
    assert "Excel" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("line", "status", "said"),
    [
        ("A.csv b.csv", 2, "one argument too many"),
        ("--size big", 2, "not a size"),
        ("--screenshot out.jpg", 1, "should end in .png"),
        ("export gone.paravent -o out.csv", 1, "no such file"),
        ("gone.paravent", 1, "no such file"),
    ],
)
def test_without_a_console_an_error_is_shown_once(qapp, monkeypatch, line, status, said):
    monkeypatch.setattr(sys, "stderr", None)
    monkeypatch.setattr(qt_app, "has_viewer", lambda: True)
    shown = []

    def answer():
        if dialog := QApplication.activeModalWidget():
            shown.append(dialog.reason.text())
            dialog.reject()

    (timer := QTimer(interval=0, timeout=answer)).start()
    try:
        assert main(line.split()) == status
    finally:
        timer.stop()
    assert len(shown) == 1 and said in shown[0]


def test_several_campaigns_get_a_window_each(monkeypatch):
    opened = []

    def here(target, args):
        return SimpleNamespace(start=lambda: target(*args))

    monkeypatch.setattr(multiprocessing.get_context("spawn"), "Process", here)
    monkeypatch.setattr(app, "open_window", lambda path, theme, **_: opened.append((path.name, theme)) or 0)
    assert main(["a.paravent", "b.paravent", "./a.paravent", "--theme", "dark"]) == 0
    assert sorted(opened) == [("a.paravent", "dark"), ("b.paravent", "dark")]
    assert main(["a.paravent", "b.paravent", "--screenshot", "out.png"]) == 2
