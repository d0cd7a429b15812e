"""Money, belongings, features and conditions, in every file that characters travel in."""

import json
from io import BytesIO
from itertools import islice

import pytest
from pypdf import PdfReader

from paravent.api import Session, command, new_campaign
from paravent.database.exchange.arrivals import Plan
from paravent.database.exchange.recognising import read_source, read_text
from paravent.database.exchange.transfers import (
    characters_of,
    export_characters,
    import_files,
    import_text,
    players_copy,
    write_source,
)
from paravent.database.library import Library
from paravent.printing import job
from paravent.printing.books.sheets import sheets_pdf
from paravent.resources import language
from paravent.rules.core.effects.targets import effect_rules
from paravent.rules.core.paper.printouts import handout
from paravent.rules.core.state.records import plain
from paravent.rules.core.state.world import World
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import ENGLISH
from tests.database.cast import CAST, member
from tests.database.forms import Player, printed
from tests.examples import plug_in

__all__ = ["plug_in"]
SUFFIXES = (".json", ".csv", ".paravent")
HELD = ("money", "belongings", "features", "conditions", "weapons")


@pytest.fixture(params=[*CAST, "middle"])
def system(request, plug_in):
    if request.param == "middle":
        plug_in()
    return request.param


@pytest.fixture
def session(tmp_path):
    new_campaign(tmp_path / "c.paravent", "Jeudi")
    with Session(tmp_path / "c.paravent") as opened:
        yield opened


def laden(system, secrets=True):
    """The secrets bear on every figure of the sheet."""
    targets = ["roll", "attack", "defence", "damage", "armour", "initiative"]
    targets += [f"score:{key}" for key in effect_rules(system).scores(World())]
    targets += [f"skill:{key}" for key in islice(effect_rules(system).skills(World()), 3)]
    curse = [{"on": "attack", "amount": -3, "secret": True}] * secrets
    sheet = member(system) if system in CAST else {"system": system, "name": "Éloïse", "gm_notes": "SECRET werewolf"}
    if system in CAST:
        sheet["weapons"] = [{"name": "Épée noire", "effects": [*curse, {"on": "damage", "amount": 1}]}]
    ring = {"name": "SECRET ring", "secret": True, "effects": [{"on": on, "amount": 2} for on in targets]}
    return sheet | {
        "money": 350.5,
        "belongings": [
            {"name": "Bougie", "quantity": 6},
            *[ring] * secrets,
            {"name": "Amulette", "note": "en os; gravée", "effects": [{"on": "defence", "amount": 1}, *curse]},
        ],
        "features": [*[{"name": "SECRET curse", "secret": True}] * secrets, {"name": "Brave", "text": "Tient bon"}],
        "conditions": [
            {"name": "Bras cassé", "minutes": 4320, "effects": [{"on": "attack", "amount": -2}]},
            *[{"name": "SECRET poison", "secret": True, "each_round": "-1"}] * secrets,
        ],
    }


def enrol(session, sheet):
    import_text(session, json.dumps(sheet))
    return session.world.listed("character")[-1].id


def held(character):
    return {key: value for key, value in plain(character).items() if key in HELD}


def for_players(session, path):
    source = characters_of(session)
    write_source(players_copy(source, source.characters), path, language("fr"))
    return path


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_they_come_back_whole(session, tmp_path, system, suffix):
    id = enrol(session, laden(system))
    export_characters(session, path := tmp_path / f"out{suffix}", language=language("fr"))
    assert held(read_source(path).characters[0]) == held(session.world.character(id))
    assert [each.same for each in Plan(session.world, [read_source(path)]).arrivals] == [True]


def test_a_template_keeps_them_but_for_passing_conditions(session, tmp_path, system):
    sheet = session.world.character(enrol(session, laden(system)))
    library = Library(tmp_path / "library.paravent", language("en"))
    id = library.keep(sheet, "archetype")
    (template,) = (each for each in library.templates(system) if each.own == id)
    assert held(library.sheet(template, session.world)) == held(sheet) | {"conditions": held(sheet)["conditions"][1:]}
    library.close()


def test_what_players_get_is_the_same_with_or_without_secrets(tmp_path, system):
    def handed(secrets):
        (folder := tmp_path / str(secrets)).mkdir()
        new_campaign(folder / "c.paravent", "Jeudi")
        with Session(folder / "c.paravent") as session:
            id = enrol(session, laden(system, secrets))
            files = [for_players(session, folder / f"out{suffix}") for suffix in SUFFIXES]
            paper = PdfReader(BytesIO(sheets_pdf([handout(session.world, id)], language("fr"))))
            form = PdfReader(BytesIO(printed(session.world, id)))
        return (
            [path.read_text("utf-8") for path in files[:2]],
            plain(read_source(files[2]).characters),
            [page.get_contents().get_data() for page in (*paper.pages, *form.pages)],
            {name: field.get("/V") for name, field in form.get_fields().items()},
        )

    found = handed(True)
    assert found == handed(False) and "SECRET" not in str(found) and "Amulette" in found[0][1]


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_players_copy_that_comes_back_wipes_nothing(session, tmp_path, system, suffix):
    id = enrol(session, laden(system))
    before, path = plain(session.world.character(id)), for_players(session, tmp_path / f"out{suffix}")
    session.run(command("belonging.set_quantity", character=id, name="Bougie", value="1"))
    session.run(command("money.set", character=id, value="0"))
    import_files(session, [path], "update")
    assert plain(session.world.character(id)) == before


def test_an_update_overrules_a_file_that_drops_or_names_a_secret(session):
    id = enrol(session, laden("pool"))
    before = held(session.world.character(id))
    update = {"system": "pool", "name": member("pool")["name"], "belongings": ["secret RING", "Corde"], "features": []}
    plan = Plan(session.world, [read_text(json.dumps(update))])
    assert {ENGLISH.say(each.label) for each in plan.arrivals[0].changes} == {"Bougie", "Corde", "Brave"}
    plan.carry_out(session)
    after = held(session.world.character(id))
    assert [each for each in after["belongings"] if each["name"] != "Corde"] == before["belongings"][1:]
    assert after["features"] == before["features"][:1]
    assert sum("holds a secret, and stays" in ENGLISH.say(each) for each in plan.warnings()) == 2


def test_a_fillable_sheet_reads_back_money_and_belongings(session, tmp_path, system):
    id = enrol(session, laden(system))
    before, pdf = held(session.world.character(id)), printed(session.world, id, code="fr")
    player = Player(pdf)
    assert player.read("1:money") == "350,50"
    entries = {"money": "-20", "set_quantity_belonging:Bougie": "4", "item_belonging:Amulette": "Talisman"}
    entries |= {"new:set_belonging:1:name": "Corde", "new:set_belonging:1:quantity": "2"}
    path = player.write({f"1:{key}": value for key, value in entries.items()}).save(tmp_path / "back.pdf")
    for _ in range(2):
        import_files(session, [path])
        after = held(session.world.character(id))
        candle, ring, amulet = before["belongings"]
        changed = [candle | {"quantity": 4}, ring, amulet | {"name": "Talisman"}, after["belongings"][3]]
        assert after == before | {"money": 330.5, "belongings": changed}
        assert (changed[3]["name"], changed[3]["quantity"]) == ("Corde", 2)
    stranger = read_source(path).characters[0]
    assert [each.name for each in (*stranger.features, *stranger.conditions)] == ["Brave", "Bras cassé"]


def test_a_fillable_sheet_reads_back_features_and_conditions(session, tmp_path, system):
    id = enrol(session, laden(system))
    before = held(session.world.character(id))

    def sent_back(entries):
        player = Player(printed(session.world, id)).write({f"1:{key}": text for key, text in entries.items()})
        for path in [player.save(tmp_path / "back.pdf")] * 2:
            import_files(session, [path])
        return session.world.character(id)

    entries = {"item_feature:Brave": "", "new:set_feature:1:name": "Têtue", "new:set_feature:1:text": "Ne cède pas"}
    entries |= {"new:give_condition:1:name": "Fièvre", "new:give_condition:1:days": "2"}
    sheet = sent_back(entries | {"end_condition:Bras cassé": "Bras en écharpe"})
    assert [(each.name, each.text) for each in sheet.features] == [("SECRET curse", ""), ("Têtue", "Ne cède pas")]
    conditions = {each["name"]: each for each in held(sheet)["conditions"]}
    assert conditions["Bras en écharpe"] == before["conditions"][0] | {"name": "Bras en écharpe"}
    assert len(conditions) == 3 and conditions["Fièvre"]["minutes"] == 2880
    sheet = sent_back({"end_condition:Fièvre": "", "item_belonging:Amulette": ""})
    assert {each.name for each in sheet.conditions} == {"Bras en écharpe", "SECRET poison"}
    assert held(sheet)["belongings"] == before["belongings"], "the amulet has a secret effect"


@pytest.mark.parametrize("kind", ["cards", "encounter"])
def test_a_stat_block_shows_them_and_secrets_on_the_gms_copy_alone(session, system, kind):
    id = enrol(session, laden(system) | {"party": False})
    session.run(command("encounter.create", system=system, name="Crypte"))
    fight = session.world.listed("encounter")[-1].id
    session.run(command("encounter.add", encounter=fight, character=id))
    for gm_copy in (False, True):
        book = job.book_type(kind)(language("fr"))
        list(job.fill(book, job.subjects(kind, session.world, [id if kind == "cards" else fight], gm_copy=gm_copy), []))
        text = " ".join(" ".join(page.extract_text() for page in PdfReader(BytesIO(book.finish())).pages).split())
        assert all(words in text for words in ("Brave", "Bras cassé", "Bougie", "350,50"))
        assert ("SECRET curse" in text, "SECRET poison" in text) == (gm_copy, gm_copy)


@pytest.mark.parametrize("section", ["belongings", "features", "conditions", "weapons"])
@pytest.mark.parametrize(("key", "word"), [("on", "luck"), ("on", "skill:stelth"), ("amount", "two")])
def test_a_bad_effect_is_named_even_in_an_export_and_nothing_changes(session, tmp_path, system, section, key, word):
    id = enrol(session, laden(system))
    before = plain(session.world.character(id))
    export_characters(session, path := tmp_path / "out.json")
    (sheet,) = json.loads(path.read_bytes())
    section = section if section in sheet else "belongings"
    sheet[section][0] |= {"name": "Hex", "effects": [{"on": "roll", "amount": 1, key: word}]}
    path.write_text(json.dumps(sheet | {"money": 1}))
    with pytest.raises(Refused, match=rf"Éloïse.*Hex: {section}\[1\].effects\[1\].{key}: .*“{word}”"):
        import_files(session, [path], "update")
    assert plain(session.world.character(id)) == before


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_an_effect_on_a_skill_of_the_campaign_travels(session, tmp_path, suffix):
    enrol(session, member("pool"))
    id = enrol(session, {"system": "pool", "name": "Zoé"})
    effects = [{"on": "skill:Fauconnerie", "amount": 1}]
    session.run(command("belonging.set", character=id, name="Gant", effects=effects))
    export_characters(session, path := tmp_path / f"out{suffix}", [id])
    assert held(read_source(path).characters[0]) == held(session.world.character(id))


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_another_shape_is_kept_and_replaces_nothing(session, tmp_path, system, suffix):
    odd = {"money": "1,200", "belongings": "a rope", "features": {"eyes": "grey"}, "conditions": 3}
    id = enrol(session, {"system": system, "name": "Zoé", **odd})
    export_characters(session, path := tmp_path / f"out{suffix}")
    assert read_source(path).characters[0].extra == odd == session.world.character(id).extra
    assert "thousands or decimals" in " ".join(map(ENGLISH.say, read_source(path).warnings()))
    session.undo()
    id = enrol(session, laden(system) | {"name": "Zoé"})
    before = held(session.world.character(id))
    import_files(session, [path], "update")
    assert held(session.world.character(id)) | {"weapons": []} == before | {"weapons": []}


def test_a_new_campaign_takes_the_unit_the_bag_and_the_own_lists(session, tmp_path):
    enrol(session, laden("pool"))
    session.run(command("campaign.currency", unit="écus"))
    session.run(command("belonging.set", character=0, name="SECRET map", secret=True))
    session.run(command("invention.set", system="pool", name="SECRET feint"))
    export_characters(session, tmp_path / "gm.paravent")
    whole, own = read_source(tmp_path / "gm.paravent").world().campaign, session.world.campaign
    assert (whole.currency, whole.belongings, whole.inventions) == ("écus", own.belongings, own.inventions)
    path = for_players(session, tmp_path / "players.paravent")
    assert read_source(path).common.currency == "écus" and b"SECRET" not in path.read_bytes()
    assert "The party’s bag" in ENGLISH.say(export_characters(session, tmp_path / "gm.json")[0])


def row(titles, cells, system="pool"):
    return read_text(f"Nom;Système;{titles}\nZoé;{system};{cells}\n").characters[0]


def test_a_roster_lists_them_as_people_type(session, tmp_path, system):
    cells = '12,5;"Bougie: 6; Colt 45; Torche x3; Corde: 10 m";Brave: tient bon, toujours;Bras cassé: 90, Fièvre'
    zoe = row("Argent;Inventaire;Particularités;États", cells, system)
    things = [("Bougie", 6, ""), ("Colt 45", 1, ""), ("Torche", 3, ""), ("Corde", 1, "10 m")]
    assert (zoe.money, [(each.name, each.quantity, each.note) for each in zoe.belongings]) == (12.5, things)
    assert [(each.name, each.text) for each in zoe.features] == [("Brave", "tient bon, toujours")]
    assert [(each.name, each.minutes) for each in zoe.conditions] == [("Bras cassé", 90), ("Fièvre", None)]
    del zoe.belongings[2:]
    export_characters(session, path := tmp_path / "out.csv", [enrol(session, plain(zoe))])
    assert '"Bougie: 6; Colt 45"' in path.read_text("utf-8")


def test_a_column_for_one_belonging_leaves_the_others(session):
    id = enrol(session, laden("pool") | {"name": "Zoé"})
    Plan(session.world, [read_text("name;system;belongings.Bougie\nZoé;pool;2\n")]).carry_out(session)
    assert [each.quantity for each in session.world.character(id).belongings] == [2, 1, 1]


@pytest.mark.parametrize("cell", ["1200,5", "1\u202f200,50\u00a0€", "$1,200.50", "１２００,５", "1.200,50 €"])
def test_money_may_have_a_currency_format(cell):
    assert row("money", cell).money == 1200.5 == -row("money", f"({cell})").money


def test_keys_may_be_french():
    zoe = read_text('{"system": "step", "Argent": 3, "Possessions": ["Corde"], "États": ["Fièvre"]}').characters[0]
    assert (zoe.money, zoe.belongings[0].name, zoe.conditions[0].name, zoe.extra) == (3, "Corde", "Fièvre", {})
