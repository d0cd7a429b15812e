import sys
from pathlib import Path

import pytest
from pypdf import PdfReader

from paravent.api import Session, command, new_campaign
from paravent.database.scripts.sample import create_sample, create_system_sample
from paravent.desktop.cli import main
from paravent.printing.books.sheets import SheetBook


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    create_sample(Path("sample.paravent"), "en")
    Path("li.json").write_text('{"system": "step", "name": "Li 龍"}', encoding="utf-8")
    Path("out.pdf").write_text("mine")

    def run(*words, code=0):
        assert main(["print", *words, "-o", "out.pdf"]) == code
        return capsys.readouterr()

    return run


def titles():
    return [each.title for each in PdfReader("out.pdf").outline]


def test_cards_are_for_foes_unless_somebody_is_named(run):
    run("sample.paravent", "--ledger", "--party")
    party = titles()
    assert "written to out.pdf" in run("sample.paravent", "--cards").out
    assert titles() and not set(titles()) & set(party)
    run("sample.paravent", "--cards", "--only", party[0].upper())
    assert titles() == party[:1]


def test_encounters_come_from_a_campaign_whatever_its_name(run):
    Path("sample.paravent").rename("sample.bak")
    run("sample.bak", "--encounters")
    assert all("ORDER OF PLAY" in page.extract_text() for page in PdfReader("out.pdf").pages) and titles()


def test_a_screen_for_each_system_in_the_files_or_for_one(run):
    run("sample.paravent", "li.json", "--screen")
    assert {"D6 pool", "Step dice"} <= set(titles()) and len(set(titles())) == len(titles())
    run("--tables", "budget", "--lang", "fr")
    assert titles() == ["Budget de dés"]


def test_letters_that_print_as_boxes_are_warned_of(run):
    assert "Li 龍: the fonts lack 龍" in run("li.json").err


@pytest.mark.parametrize(
    ("words", "code", "cause"),
    [
        (["li.json", "--encounters"], 1, "no encounter to print"),
        (["li.json", "--cards", "--ledger"], 2, "--cards and --ledger cannot go together"),
        (["--blank", "pool", "--cards"], 2, "cannot go together"),
        (["li.json", "--only", "Lo"], 1, "Nothing to print is called “Lo”"),
        (["--tables", "chess"], 1, "chess"),
    ],
)
def test_a_refusal_leaves_the_file_that_was_there(run, words, code, cause):
    assert cause in run(*words, code=code).err
    assert Path("out.pdf").read_text() == "mine"


def test_a_terminal_shows_progress_and_stopping_writes_nothing(run, monkeypatch):
    def add(book, handout):
        yield
        raise KeyboardInterrupt

    monkeypatch.setattr(SheetBook, "add", add)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert run("sample.paravent", code=130).err.startswith("1 / ")
    assert Path("out.pdf").read_text() == "mine"


@pytest.mark.parametrize("words", [["sample.paravent", "--party"], ["--blank", "scale"]])
def test_sheets_can_be_forms(run, words):
    run(*words)
    assert not PdfReader("out.pdf").get_fields()
    run(*words, "--fillable")
    assert len(PdfReader("out.pdf").get_fields()) > 10


def test_foes_that_only_an_encounter_holds_have_one_card_each(run):
    create_system_sample(Path("recruits.paravent"), "en", "step")
    run("recruits.paravent", "--cards", "--party")
    party = titles()
    run("recruits.paravent", "--cards")
    assert titles() == ["Livia Castellane", "Bored sentry 1", "Attack dog", "Private guard 1"]
    assert not set(titles()) & set(party)
    run("recruits.paravent", "--cards", "--only", "Attack dog 1")
    assert titles() == ["Attack dog"]


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_fillable_sheet_keeps_its_background_in_one_piece(run, paper):
    create_system_sample(Path("party.paravent"), "en", "percentile")
    for who in (["--blank", "percentile"], ["party.paravent", "--party"]):
        run(*who, "--fillable", "--paper", paper)
        assert {page.extract_text().count("BACKGROUND") for page in PdfReader("out.pdf").pages} == {1}


def test_pages_are_the_handouts_unless_they_are_for_the_gm(run):
    def text(*words):
        run("tide.paravent", "--pages", *words)
        return " ".join(page.extract_text() for page in PdfReader("out.pdf").pages)

    new_campaign(Path("tide.paravent"), "Tide")
    assert "there is no page to print" in run("tide.paravent", "--pages", code=1).err
    with Session(Path("tide.paravent")) as session:
        for name, kind, folder in (("Quay", "scene", "One"), ("Forgery", "handout", "One"), ("Ash", "clue", "")):
            session.run(command("page.create", name=name, kind=kind, folder=folder, text=f"A {kind}. %%Lies.%%"))
    assert text().split() == text("--only", "one").split() == ["A", "handout."]
    assert text("--only", "ash").split() == ["A", "clue."]
    assert text("--gm").count("Lies.") == 3 and titles() == ["Quay", "Forgery", "Ash"]
    assert text("--gm", "--only", "Quay").count("Lies.") == 1
    assert "“Quay” is not a handout" in run("tide.paravent", "--pages", "--only", "Quay", code=1).err
    assert "Forgery" in run("tide.paravent", "--pages", "--only", "Forgeri", code=1).err
    assert "takes one campaign" in run("li.json", "--pages", code=2).err
