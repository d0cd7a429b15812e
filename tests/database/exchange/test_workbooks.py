import json
from datetime import date
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from paravent.database.exchange.recognising import read_source, read_text
from paravent.database.exchange.transfers import write_source
from paravent.desktop.cli import main
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import ENGLISH
from tests.database.cast import cast
from tests.database.workbooks import saved, two_rosters
from tests.harm import no_temporary_folder

FIXTURES = Path(__file__).parents[2] / "fixtures"
HEADER = ["Nom", "Système", "Joueur", "FOR", "Écouter", "Notes"]


def remarks(source):
    return " / ".join(map(ENGLISH.say, source.remarks))


def as_the_fixtures(folder):
    def dressed(book, sheet):
        share = book.add_format({"num_format": "0.0 %"})
        sheet.merge_range("A1:F1", "Saison 2")
        sheet.merge_range("B4:B5", "percentile")
        sheet.merge_range("C4:C5", "Loïc")
        sheet.write("E4", 0.57, share)
        sheet.write("E5", 1, book.add_format({"num_format": 9}))
        sheet.write("E7", 30, book.add_format({"num_format": '0" %"'}))
        sheet.write_datetime("F4", date(2020, 4, 3), book.add_format({"num_format": "d-mmm"}))
        sheet.write_formula("D5", "=D4", None, 45)
        sheet.write_formula("F5", "=1/0", None, "#DIV/0!")

    rows = [[], [], HEADER, ["Éloïse", "", "", 45], ["Tom"], [], [1984, "percentile", "", 60]]
    return saved(folder / "roster.xlsx", {"Table": rows}, dressed)


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_a_workbook_reads_as_it_shows_and_its_doubtful_cells_are_named(tmp_path, kind):
    source = read_source(as_the_fixtures(tmp_path) if kind == "xlsx" else FIXTURES / f"roster.{kind}")
    read = [(each.name, each.player, each.values.strength, each.score("listen")) for each in source.characters]
    assert read == [("Éloïse", "Loïc", 45, 57), ("Tom", "Loïc", 45, 100), ("1984", "", 60, 30)]
    assert source.characters[0].notes == "2020-04-03" and len(source.remarks) == 3
    assert all(words in remarks(source) for words in ("a time in F4;", "an error in F5", "merged in C4:C5:"))


@pytest.mark.parametrize("upright", [False, True])
def test_a_sheet_gives_what_its_csv_gives(tmp_path, upright):
    rows = [["Nom", "Système", "Force", "party", "money"], ["Ada", "scale", 4.5, False, 0.1 + 0.2]]
    book = saved(tmp_path / "a.xlsx", {"A": list(zip(*rows, strict=True)) if upright else rows})
    same = read_text("Nom;Système;Force;party;money\nAda;scale;4,5;false;0,3")
    assert read_source(book).characters == same.characters


def test_headings_on_two_rows_are_read_but_a_merged_side_is_no_heading(tmp_path):
    def merged(book, sheet):
        for cells, words in (("A1:A2", "Nom"), ("B1:B2", "Système"), ("C1:D1", "Attributs"), ("E3:E4", "PJ")):
            sheet.merge_range(cells, words)

    rows = [["", "", "", "", "Groupe"], ["", "", "Force", "Logique"], ["Ada", "pool", 4, 5], ["Bo", "pool"]]
    ada, bo = read_source(saved(tmp_path / "a.xlsx", {"A": rows}, merged)).characters
    assert (ada.values.strength, ada.values.logic, ada.group, bo.group) == (4, 5, "PJ", "PJ")


@pytest.mark.parametrize("result", ["", 0])
def test_a_formula_that_was_never_computed_is_named(tmp_path, result):
    rows = {"A": [HEADER, ["Ada", "percentile"]]}
    book = saved(tmp_path / "a.xlsx", rows, lambda _, sheet: sheet.write_formula("D2", "=9*5", None, result))
    assert "no result yet in D2" in remarks(read_source(book))


def test_a_sheet_is_never_chosen_in_silence(tmp_path, capsys):
    book = two_rosters(tmp_path)
    with pytest.raises(Refused, match="--sheet: Héros, Bandits"):
        read_source(book)
    for asked, cause in (("Foes", "no sheet “Foes”, only Lisez-moi, Héros"), ("1", "“Lisez-moi”: no row names")):
        with pytest.raises(Refused, match=cause):
            read_source(book, sheet=asked)
    assert [each.name for each in read_source(book, sheet="heros").characters] == ["Ada"]
    campaign = str(tmp_path / "c.paravent")
    assert not main(["import", campaign, str(book), "--sheet", "3"])
    capsys.readouterr()
    for words in ([campaign], [str(book), "--sheet", "Bandits"]):
        assert not main(["sheet", *words, "--json"])
        assert [each["name"] for each in json.loads(capsys.readouterr().out)] == ["Bo", "Cy"]
    alone = saved(tmp_path / "b.xlsx", {"Notes": [["Mardi"]], "Modèle": [HEADER], "PJ": [HEADER, ["Ada", "pool"]]})
    assert remarks(read_source(alone)) == "the sheet “PJ” is read; there is no roster in Notes, Modèle"


def edited(path, part, old, new):
    with ZipFile(path) as source, ZipFile(result := BytesIO(), "w", ZIP_DEFLATED) as copy:
        for name in source.namelist():
            copy.writestr(name, source.read(name).replace(old, new, 1) if name == part else source.read(name))
    return result.getvalue()


def test_bombs_and_locked_or_damaged_files_are_refused_with_their_cause(tmp_path):
    xlsx, ods, xls = as_the_fixtures(tmp_path), FIXTURES / "roster.ods", (FIXTURES / "roster.xls").read_bytes()
    sheet = "xl/worksheets/sheet1.xml"
    for data, cause in [
        (edited(xlsx, sheet, b'r="D7"', b'r="XFD1048576"'), "reaches XFD1048576"),
        (edited(xlsx, sheet, b"<sheetData>", b"<sheetData>" + b" " * 17_000_000), "too large"),
        (edited(ods, "content.xml", b'rows-repeated="1"', b'rows-repeated="999999999"'), "reaches A999999999"),
        (edited(ods, "content.xml", b"Tom", b'<text:s text:c="999999999"/>'), "too large"),
        (edited(ods, "META-INF/manifest.xml", b"/>", b"/><manifest:encryption-data/>"), "password"),
        (xls[:512] + "EncryptedPackage".encode("utf-16-le"), "password"),
        (xls.replace(b"\xe1\x00\x02\x00\xb0\x04", b"\x2f\x00\x02\x00\x00\x00", 1), "password"),
        (edited(xlsx, sheet, b"</row>", b"</wor>"), "damaged"),
        *((whole[: len(whole) // 3], "damaged") for whole in (xlsx.read_bytes(), ods.read_bytes(), xls)),
    ]:
        (path := tmp_path / "bad.xlsx").write_bytes(data)
        with pytest.raises(Refused, match=rf"bad\.xlsx: .*{cause}"):
            read_source(path)


@pytest.mark.parametrize(
    "text",
    ["=1+1", "'=1+1", '="a"', "007", "3/4", "12", "<r>&</r>", "_x0041_x0042_\x01", " a\n", "😀 long " * 9000],
    ids=lambda text: text[:8],
)
def test_an_export_comes_back_whole_and_its_texts_are_only_text(tmp_path, text):
    source = cast(notes=text, player=text[:20].strip())
    write_source(source, path := tmp_path / "out.xlsx")
    back = read_source(path)
    assert back.characters == source.characters and not back.remarks
    assert b"<f>" not in ZipFile(path).read("xl/worksheets/sheet1.xml")


def test_a_players_workbook_holds_no_secret(tmp_path):
    write_source(cast(), tmp_path / "all.xlsx")
    assert not main(["export", str(tmp_path / "all.xlsx"), "-o", str(tmp_path / "players.xlsx"), "--players"])
    texts = [ZipFile(tmp_path / name).read("xl/worksheets/sheet1.xml") for name in ("all.xlsx", "players.xlsx")]
    assert [b"SECRET" in each for each in texts] == [True, False] and "Éloïse".encode() in texts[1]


def test_a_workbook_without_room_for_its_temporary_files_says_so(tmp_path):
    with pytest.raises(Refused, match="disk is probably full"), no_temporary_folder():
        write_source(cast(), tmp_path / "out.xlsx")
