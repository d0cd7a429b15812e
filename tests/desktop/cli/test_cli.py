import json
import os
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest
from pypdf import PdfReader

from paravent import __version__
from paravent.database.scripts.sample import create_sample
from paravent.database.session import Session
from paravent.desktop.cli import main
from paravent.desktop.i18n import current_language
from paravent.desktop.preferences import Preferences
from paravent.rules.core.play.commands import command
from paravent.rules.core.systems import blocks
from paravent.rules.core.systems.registry import system
from tests.database.cast import CAST, member

ROOT = Path(__file__).parents[3]
ZOE = {"system": "pool", "name": "Zoé Œ", "values": {"reaction": 5}, "notes": "Tall", "gm_notes": "Werewolf"}


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("zoe.json").write_text(json.dumps(ZOE))
    Path("bad.json").write_text(json.dumps(ZOE | {"values": {"luck": "lots"}}))
    create_sample(Path("sample.paravent"), "en")

    def run(line, code=0):
        assert main(line.split()) == code
        return capsys.readouterr()

    return run


def python(*arguments, encoding="ascii", **options):
    environment = os.environ | {"PYTHONPATH": str(ROOT), "PYTHONIOENCODING": encoding}
    return subprocess.run([sys.executable, *arguments], env=environment, stderr=subprocess.PIPE, **options)


def pdf_text(name):
    return " ".join(page.extract_text() for page in PdfReader(name).pages)


def test_sheet_as_json_and_as_text(run):
    (sheet,) = json.loads(run("sheet --json zoe.json").out)
    assert list(sheet) == ["name", "system", "values", "derived", "warnings"]
    assert (sheet["values"]["strength"], sheet["derived"]["initiative"], sheet["warnings"]) == (3, 8, [])
    assert "Réaction 5 + Intuition 3" in run("--lang fr sheet zoe.json").out
    assert len(json.loads(run("sheet sample.paravent zoe.json --party --json").out)) == 5


def test_a_sheet_as_text_is_the_gms_and_has_its_notes_whole(run):
    Path("noted.json").write_text(json.dumps(json.loads(Path("zoe.json").read_bytes()) | {"notes": "A %%spy%%"}))
    assert "A %%spy%%" in run("sheet noted.json").out


def test_the_documented_character_reads_without_a_warning(run):
    page = (ROOT / "docs/reference/character-file.md").read_text("utf-8")
    Path("doc.json").write_text(re.search(r"```json\n(.*?)```", page, re.S)[1], "utf-8")
    (sheet,) = json.loads(run("sheet doc.json --json").out)
    assert (sheet["values"]["agility"], sheet["warnings"]) == (5, [])


def test_a_campaign_is_read_under_its_own_house_rules(run):
    def points():
        return json.loads(run("sheet sample.paravent --json").out)[0]["derived"]["points"]

    usual = points()
    with Session(Path("sample.paravent")) as session:
        session.run(command("campaign.switches", on=["pool.running_totals"]))
    assert points() < usual


def test_a_damaged_character_is_named_and_the_rest_is_shown(run):
    with closing(sqlite3.connect("sample.paravent")) as db, db:
        db.execute("UPDATE entities SET document = '{' WHERE id = 2")
    out, err = run("sheet sample.paravent --json")
    assert len(json.loads(out)) == 7
    assert "Anselme Roque" in err
    run("import new.paravent sample.paravent", 1)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("dice=6 threshold=2 --dice 1,1,1,2,5,6", {"success": True, "margin": 0, "complication": False}),
        ("dice=6 threshold=2 --dice 1,1,1,1,5,3", {"success": False, "critical_failure": True}),
        ("dice=3 rerolls=2 threshold=2 --dice 1,5,2", {"dice": [1, 5, 2]}),
        ("dice=3 rerolls=2 threshold=2 --dice 1,5,2,6,3", {"dice": [6, 5, 3]}),
        ("dice=3 rerolls=2 threshold=2 --dice 1,5,2,6,3,5", {"dice": [6, 5, 5]}),
        ("dice=1 against=1 --dice 5,6,2,5", {"success": False, "tie": True, "against_dice": [6]}),
        ("dice=0 threshold=1", {"success": False, "dice": []}),
    ],
)
def test_roll_uses_real_dice_in_order(run, line, expected):
    result = json.loads(run(f"roll pool --json {line}").out)
    assert {key: result[key] for key in expected} == expected


def test_the_app_rolls_and_rerolls_an_opponent_whose_dice_are_not_given(run):
    line = "roll pool dice=2 rerolls=1 against=5 against_rerolls=20 --dice 1,2 --seed 1 --json"
    result = json.loads(run(line).out)
    assert (result["dice"], result["against_hits"]) == ([1, 2], 5)
    assert json.loads(run(line).out) == result


def test_print_keeps_gm_notes_for_the_gm(run):
    run("print zoe.json -o player.pdf --paper letter")
    run("print zoe.json -o gm.pdf --gm")
    run("print --blank pool -o blank.pdf --lang fr")
    assert "Tall" in pdf_text("player.pdf") and "Werewolf" not in pdf_text("player.pdf")
    assert "Werewolf" in pdf_text("gm.pdf")
    assert PdfReader("player.pdf").pages[0].mediabox.width == 612
    assert "agilité" in pdf_text("blank.pdf").lower()


def test_import_creates_the_campaign_and_export_gives_it_back(run):
    assert "1 character added" in run("import new.paravent zoe.json").out
    run("import new.paravent zoe.json")
    run("export new.paravent -o out.json")
    assert run("sheet out.json").out == run("sheet zoe.json zoe.json").out


def names(run, line):
    out, err = run(f"sheet --json {line}")
    return [each["name"] for each in json.loads(out)], err


@pytest.mark.parametrize(("encoding", "named"), [("cp1252", "Windows-1252"), ("mac_roman", "Mac Roman")])
def test_a_code_page_is_named_in_a_warning_unless_it_was_asked_for(run, encoding, named):
    Path("crew.csv").write_text("Nom;Système\nHélène;pool\nFrançois;pool\nJérôme;pool\n", encoding)
    found, warning = names(run, "crew.csv")
    assert found == ["Hélène", "François", "Jérôme"]
    assert f"crew.csv: not Unicode, so read as {named}" in warning and "--encoding" in warning
    assert names(run, f"crew.csv --encoding {encoding}") == (found, "")


@pytest.mark.parametrize("stray", [b"\xe9", b"\x92", b"\x81"])
def test_one_stray_byte_never_spoils_the_other_names_in_silence(run, capsys, stray):
    Path("crew.csv").write_bytes("name;system\nHélène;pool\nRen".encode() + stray + b";pool\n")
    main(["import", "guessed.paravent", "crew.csv"])
    assert "--encoding" in capsys.readouterr().err
    assert "not utf-8, first at line 3" in run("import new.paravent crew.csv --encoding utf-8").err
    assert names(run, "new.paravent")[0] == ["Hélène", "Ren\ufffd"]


def test_a_script_is_read_in_the_encoding_asked_for(run):
    Path("script.json").write_text('{"characters": [{"system": "pool", "name": "Zoé"}], "steps": []}', "cp850")
    assert "not Unicode" in run("replay script.json").err
    assert json.loads(run("replay script.json --json --encoding cp850").out)["characters"][0]["name"] == "Zoé"


def test_import_says_who_joins_the_party_and_can_keep_npcs_out(run):
    Path("crew.csv").write_text("name,system,party\nAna,pool,yes\nSpy,pool,\nWolf,pool,no\n")
    out = run("import all.paravent crew.csv").out
    assert "players’ screen shows: Ana, Spy\n" in out and "--npcs" in out
    assert "players’ screen shows: Ana\n" in run("import new.paravent crew.csv --npcs").out
    assert names(run, "new.paravent --party")[0] == ["Ana"]


@pytest.mark.parametrize("name", ["out.json", "out.csv", "out.paravent"])
def test_an_export_says_that_it_holds_secrets_and_a_players_copy_holds_none(run, name):
    party = [member(id) for id in CAST]
    Path("cast.json").write_text(json.dumps([*party, member("pool", name="SECRET foe", party=False)]))
    run("import cast.paravent cast.json")
    assert "GM’s notes on 6 characters; --players" in run(f"export cast.paravent -o gm-{name}").err
    assert b"SECRET" in Path(f"gm-{name}").read_bytes()
    assert "GM’s notes" not in run(f"export cast.paravent -o {name} --players").err
    assert b"SECRET" not in Path(name).read_bytes()
    theirs, ours = (json.loads(run(f"sheet {each} --party --json").out) for each in (name, "cast.paravent"))
    assert [each | {"warnings": []} for each in theirs] == [each | {"warnings": []} for each in ours]


def test_replay_shows_the_log_and_saves_it(run):
    step = {"command": "pool.test", "args": {"character": "Zoé Œ", "skill": "observe"}, "dice": "55511234"}
    Path("script.json").write_text(json.dumps({"characters": [ZOE], "steps": [step]}))
    assert "[5 5 5 1 1 2 3 4]  3 hits" in run("replay script.json").out
    log = json.loads(run("replay script.json --json --save played.paravent").out)["log"]
    with Session(Path("played.paravent")) as session:
        assert len(session.events()) == len(log) == 2


@pytest.mark.parametrize(
    ("line", "code", "message"),
    [
        ("sheet zoe.json nope.json --json", 1, "nope.json: no such file"),
        ("sheet .", 1, "a folder"),
        ("import new.paravent zoe.json bad.json", 1, "bad.json: Zoé Œ: values.luck: “lots” is not a whole number"),
        ("import new.json zoe.json", 1, "should end in .paravent"),
        ("import zoe.json sample.paravent", 1, "not a Paravent campaign"),
        ("import nowhere/new.paravent zoe.json", 1, "no such file or folder"),
        ("export zoe.json -o zoe.json", 1, "would overwrite"),
        ("export sample.paravent -o out.ods", 1, ".json, .csv, .xlsx or .paravent"),
        ("print zoe.json -o sample.paravent", 1, "should end in .pdf"),
        ("print zoe.json bad.json -o out.pdf", 1, "values.luck"),
        ("print --blank tarot -o out.pdf", 1, "Known systems"),
        ("replay zoe.json --save new.paravent", 1, "not a replay script"),
        ("roll tarot dice=1", 1, "Known systems"),
        ("roll pool dice=many threshold=1", 1, "dice: “many” is not a whole number"),
        ("roll pool dice=3 treshold=1", 1, "did you mean “threshold”"),
        ("roll pool 3", 1, "key=value"),
        ("roll pool dice=3 threshold=1 --dice 1,2", 1, "expected 3 dice, not 2"),
        ("roll pool dice=3 threshold=1 --dice 1,2,3,4", 1, "expected 3 dice, not 4"),
        ("roll pool dice=3 rerolls=1 threshold=1 --dice 1,2,5,4", 1, "expected 5 dice, not 4"),
        ("roll pool dice=1 threshold=1 --dice 7", 1, "cannot show 7"),
        ("roll pool dice=1 threshold=1 --seed x", 1, "--seed: “x”"),
        ("shet zoe.json", 2, "did you mean “sheet”"),
        ("sheet zoe.json --jsno", 2, "did you mean “--json”"),
        ("sheet --lang fr", 2, "Il manque un argument"),
        ("sheet zoe.json --lang de", 2, "--lang: “de”"),
        ("print zoe.json", 2, "--output is missing"),
        ("print zoe.json -o", 2, "needs a value"),
        ("sheet zoe.json --json=1", 2, "--json takes no value"),
        ("sheet zoe.json --json=1 --lang fr", 2, "--json ne prend pas de valeur"),
        ("sheet zoe.json --jso", 2, "did you mean “--json”"),
        ("sheet zoe.json --gm", 2, "--gm is not an option of this command"),
        ("print zoe.json -o a.pdf --output=b.pdf", 2, "--output is given twice"),
        ("sheet -- --json", 1, "--json: no such file"),
        ("sheet zoe.json --encoding base64", 2, "“base64” is not an encoding"),
        ("a.paravent b.json", 2, "one argument too many"),
        ("--size big", 2, "--size: “big”"),
        ("sample.paravent --screenshot sample.paravent", 1, "should end in .png"),
    ],
)
def test_bad_input_gives_one_line_and_writes_nothing(run, line, code, message):
    before = {path: path.read_bytes() for path in Path().iterdir()}
    out, err = run(line, code)
    assert (out, err.count("\n")) == ("", 1)
    assert message in err
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_the_window_gets_its_options_and_the_preferred_language(run, monkeypatch):
    calls = []

    def open_window(campaign, **options):
        calls.append((campaign, options, current_language().code))
        return 3

    monkeypatch.setitem(sys.modules, "paravent.desktop.start.app", SimpleNamespace(open_window=open_window))
    Preferences(language="fr").write()
    run("sample.paravent --screenshot a.png --view board --size 800x600 --theme=dark", 3)
    run("--lang en", 3)
    options = {"screenshot": Path("a.png"), "view": "board", "size": (800, 600), "theme": "dark"}
    assert calls == [(Path("sample.paravent"), options, "fr"), (None, dict.fromkeys(options), "en")]


def test_help_and_version(run):
    assert run("--version").out == f"paravent {__version__}\n"
    assert "paravent replay SCRIPT" in run("-h").out
    assert "Le format du papier" in run("print --help --lang fr").out


def test_a_file_cannot_drive_the_terminal(run):
    Path("odd.json").write_text(json.dumps(ZOE | {"notes": "\x1b[2JZoé"}))
    assert "\x1b" not in run("sheet odd.json").out


@pytest.mark.parametrize(("encoding", "name"), [("ascii", "Zoé Œ".encode()), ("latin-1", b"Zo\xe9 ?")])
def test_json_is_utf8_and_text_survives_any_terminal(run, encoding, name):
    def sheet(*more):
        return python("-m", "paravent", "sheet", "zoe.json", *more, encoding=encoding, stdout=subprocess.PIPE).stdout

    assert '"Zoé Œ"' in sheet("--json").decode("utf-8")
    assert sheet().startswith(name)


def test_qt_is_not_loaded_without_a_window(run):
    script = "from paravent.desktop.cli import *; sys.exit(main() or 'PySide6' in sys.modules)"
    assert python("-c", script, "print", "sample.paravent", "-o", "out.pdf").returncode == 0


def test_a_closed_pipe_is_silent(run):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        result = python("-m", "paravent", "sheet", "zoe.json", stdout=pipe)
    assert (result.returncode, result.stderr) == (141, b"")


def test_every_kind_of_block_has_a_text_form(run, monkeypatch):
    rows = (
        blocks.Row("Swim", pips=blocks.Number("", 45, detail="22/9"), tick=blocks.Tick("", True)),
        blocks.Row("Might", pips=blocks.Ladder("", 8, (4, 6, 8))),
    )
    main = (
        blocks.RowList("Skills", rows, alphabetical=True),
        blocks.TrackList("State", (blocks.Meter("Stamina", -2, 13, marks=((7, "grave"),)),)),
        blocks.BodyFigure("Body", (blocks.BodyPart("arms", "Arms", "5, 8", "cut"),)),
        blocks.PassageList("Past", (blocks.Passage("Kin", "An aunt\nA dog"),)),
    )
    monkeypatch.setattr(type(system("pool")), "sheet", lambda *_: blocks.Sheet((), main, ()))
    expected = "Might D8 Swim [x] 45 22/9 State Stamina −2 / 13 7 grave Body Arms 5, 8 cut Past Kin An aunt A dog"
    assert expected in " ".join(run("sheet zoe.json").out.split())
