import csv
import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paravent.database.exchange.recognising import read_source, read_text
from paravent.database.exchange.roster_writer import roster
from paravent.rules.core.state.records import plain
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import ENGLISH
from tests.database.cast import cast

TABLE = [["NOM", "Système", "Force", "dextérité", "Joueur"], ["Bérénice, l’aînée", "scale", "4,5", "3+", "Loïc"]]


def saved(rows, separator=";", end="\r\n"):
    file = io.StringIO()
    csv.writer(file, delimiter=separator, lineterminator=end).writerows(rows)
    return file.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        saved(TABLE).encode("cp1252"),
        saved(TABLE, end="\r").encode("mac_roman"),
        saved(TABLE).replace("’", "'").encode("cp850"),
        saved(TABLE, ",").encode("utf-8-sig"),
        saved(TABLE, "\t").encode("utf-16"),
        ("sep=;\n" + saved(TABLE)).encode(),
        saved([["[Brouillon] Ma table, saison 2"], [], *(["", *row, ""] for row in TABLE), [""] * 7]).encode(),
        saved(
            [TABLE[0], ["", "", "(PA)", "(PA)"], ["Les héros"], TABLE[1], TABLE[0], ["Total", "", "4,5", "3,5", ""]]
        ).encode(),
        saved(
            [
                [cell for cell in row if cell not in ("Système", "scale")] + [more]
                for row, more in zip(TABLE, ("Aura", ""), strict=True)
            ]
        ).encode(),
    ],
    ids=["windows", "mac", "dos", "comma", "unicode-text", "hint", "title", "asides", "no-system"],
)
def test_a_roster_reads_however_it_was_saved(tmp_path, content):
    (tmp_path / "table.csv").write_bytes(content)
    (read,) = read_source(tmp_path / "table.csv").characters
    assert (read.name.replace("'", "’"), read.player, read.system) == ("Bérénice, l’aînée", "Loïc", "scale")
    assert (read.values.strength, read.values.dexterity) == (4.5, 3.5)


def test_systems_share_a_table_and_lists_have_short_forms():
    pool, percentile, step, budget = read_text(
        "name,system,Force,STR,Trouver objet caché,Compétences,Armes,PJ,party,health\n"
        'A,Réserve de D6,5,,,Armes blanches: expert; Fauconnerie: 2,"épée, Fronde",,non,\n'
        'B,percentile,,6.5E+01,70 %,"Écouter 45, Nager 30",,,VRAI,\n'
        "C,STEP,D10,,,,,,,\n"
        "D,budget,14.0,,,,,,,80\n"
    ).characters
    assert (pool.values.strength, pool.skill("blades").degree, pool.party) == (5, "expert", False)
    assert [each.name for each in pool.weapons] == ["sword", "Fronde"]
    assert [percentile.score(key) for key in ("strength", "spot_hidden", "listen")] == [65, 70, 45]
    assert (step.attribute("strength"), budget.values.strength, budget.health) == (10, 14, 80)


def test_an_unknown_column_is_kept_with_a_suggestion():
    source = read_text("name;system;strenght\nA;pool;4")
    assert "strength" in ENGLISH.say(source.warnings()[0])
    assert source.characters[0].values.extra == {"strenght": 4}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name;system;Force\nA;pool;3\n\nB;pool;NaN", "line 4: B: values.strength: “NaN” is not a whole number"),
        ("name;system;Force\nA;scale;inf", "line 2: A: values.strength"),
        ("name;system;Force\nA;pool;" + "9" * 5000, "is not a whole number"),
        ("name;system;Force;strength\nA;pool;3;4", "strength: this column is given twice"),
        ("name,system,Force\nA,scale,3,5", "more cells than the header"),
        ('name;system\n"A;pool\nB;pool', "line 2: a quotation mark is never closed"),
        ("name;system\nA;chess", "Unknown system “chess”"),
        ("name;Force\nA;3", "say which system"),
        ("name;system\n", "no character"),
        ("a;b\n1;2", "no row names the columns"),
        ("name;system;notes\nA;pool;" + "x" * 1_000_001, "longer than 1000000 letters"),
        ("name;system\n" + "A;pool\n" * 20_001, "more than 20000 characters"),
        ("name;system\nA;pool" + ";" * 20_001, "more than 20000 columns"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_roster_is_refused_with_its_line_and_cause(tmp_path, text, cause):
    (tmp_path / "bad.csv").write_text(text, "utf-8")
    with pytest.raises(Refused) as refusal:
        read_source(tmp_path / "bad.csv")
    assert cause in str(refusal.value)


@pytest.mark.parametrize("french", [False, True])
def test_all_five_systems_come_back_from_a_roster(french):
    characters = cast().characters
    text = b"".join(roster(characters, french=french)).decode("utf-8-sig")
    assert plain(read_text(text).characters) == plain(characters)
    assert (";4,5;" if french else ",4.5,") in text
    assert "blades: expert; Fauconnerie: confirmed" in text


WORDS = st.lists(st.sampled_from([*"=+-@'\",;\t\n aé1[]{}#", "null", '="x"', "Total", "name"]), max_size=6).map("".join)


@settings(max_examples=80, derandomize=True, deadline=None, database=None)
@given(WORDS, WORDS, WORDS, st.booleans())
def test_no_cell_is_a_formula_and_each_comes_back_as_it_was(name, words, key, french):
    texts = {"name": name, "player": words.strip(), "notes": words, "gm_notes": key, "weapons": [{"name": words + "w"}]}
    characters = read_text(json.dumps({"system": "pool", "values": {f"k{key}k": f"x{words}x"}, **texts})).characters
    text = b"".join(roster(characters, french=french)).decode("utf-8-sig")
    for cell in (cell for row in csv.reader(io.StringIO(text), delimiter=";" if french else ",") for cell in row):
        assert not cell.lstrip().startswith(("=", "+", "-", "@")) or cell[1:].replace(",", "").isdigit()
    assert plain(read_text(text).characters) == plain(characters)


def only(text):
    source = read_text(text)
    (character,) = source.characters
    return character


def test_initials_glosses_and_common_words_head_columns():
    hero = only("Prénom;Nom;Système;FOR;CHA;Const.;Agilité (1-6);Notes MJ;PNJ\nAnne;Vial;pool;4;2;5;6;Traître;x")
    scores = hero.values
    assert (scores.strength, scores.charisma, scores.constitution, scores.agility, scores.luck) == (4, 2, 5, 6, 3)
    assert (hero.name, hero.gm_notes, hero.party, scores.extra) == ("Anne Vial", "Traître", False, {})
    sleuth = only("Nom;TAI;PV;SAN;Occupation;Langue (Latin);Écouter (20 %)\nLi;60;12;48;Reporter;40;55")
    assert (sleuth.stated.hit_points, sleuth.stated.sanity, sleuth.concept) == (12, 48, "Reporter")
    assert [(each.name, each.speciality, each.score) for each in sleuth.skills] == [
        ("language", "Latin", 40),
        ("listen", "", 55),
    ]
    gunner = only("Nom;Système;Armure;Santé\nLi;budget;Veste en Kevlar;80 %")
    assert ([each.name for each in gunner.armour], gunner.wounds[0].loss) == (["kevlar"], 20)


def test_a_guess_gives_way_to_the_real_column_and_survives_an_export():
    hero = only("name,system,FOR,strength,armour,Armor\nLi,pool,1,5,,plate")
    assert (hero.values.strength, hero.values.extra) == (5, {"FOR": 1, "Armor": "plate"})
    assert plain(only(b"".join(roster([hero])).decode("utf-8-sig"))) == plain(hero)


@pytest.mark.parametrize(
    ("system", "column", "cell", "field", "expected"),
    [
        (
            "pool",
            "skills",
            "Conduite (confirmé), Falconry expert",
            "degree",
            {"driving": "confirmed", "Falconry": "expert"},
        ),
        ("pool", "skills", "Blades 3, Archery", "degree", {"blades": "expert", "archery": "beginner"}),
        ("percentile", "skills", "Listen 45%, Swim (30 %)", "score", {"listen": 45, "swim": 30}),
        ("percentile", "weapons", "Colt 45, Knife 1D4+1", "damage", {"Colt 45": "1D3", "knife": "1D4+1"}),
    ],
)
def test_lists_are_read_as_people_type_them(system, column, cell, field, expected):
    items = plain(only(f"name;system;{column}\nLi;{system};{cell}"))[column]
    assert {item["name"]: item[field] for item in items} == expected


def test_characters_may_stand_in_columns():
    table = "Ma table;;\nNom;Ada;Bo\nSystème;pool;\nForce;4;{}\nAgilité;2;5\nVolonté;2;5\nChance;1;1"
    found = read_text(table.format(1)).characters
    assert [(each.name, each.values.strength, each.values.agility) for each in found] == [("Ada", 4, 2), ("Bo", 1, 5)]
    assert len(read_text(table.format(1).replace("\n", "\n;")).characters) == 2
    assert only("Name\tGhoul\nSTR\t80\tCON\t65\tSIZ\t60\nDEX\t65\tINT\t60\tPOW\t65\nHP\t12").values.size == 60
    with pytest.raises(Refused) as refusal:
        read_text(table.format("fort"))
    assert ENGLISH.say(refusal.value.reason).startswith("column 3: Bo: values.strength")


@pytest.mark.parametrize("text", ["007", "1/2", "12:30", "50%", "1e5", "'007"])
def test_text_that_a_spreadsheet_would_rewrite_is_guarded(text):
    hero = only(json.dumps({"system": "pool", "name": text}))
    written = b"".join(roster([hero])).decode("utf-8-sig")
    assert written.splitlines()[1].startswith(f"'{text},") and only(written).name == text
