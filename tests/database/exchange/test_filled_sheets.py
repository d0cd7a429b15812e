import json
from io import BytesIO
from pathlib import Path

import pytest
from pypdf import PdfReader, PdfWriter

from paravent.api import Session, command, new_campaign
from paravent.database.exchange.recognising import read_source, read_text
from paravent.database.exchange.transfers import import_files, import_text
from paravent.printing.books.sheets import sheets_pdf
from paravent.resources import language
from paravent.rules.core.paper.printouts import handout
from paravent.rules.core.state.records import plain
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import ENGLISH
from tests.database.cast import CAST, cast, member
from tests.database.forms import Player, blank, printed

ACCENTED = "Zoé d’Œuvre – Łęcka, Иван"
EDITS = {
    "pool": (
        {
            "set_attribute:strength": "6",
            "set_degree:Fauconnerie": "Maître",
            "item_weapon:Fronde": "",
            "new:set_skill:1:name": "Discrétion",
            "new:set_skill:1:degree": "Expert",
            "new:set_weapon:1:name": "Gourdin clouté",
            "new:set_weapon:1:bonus": "+3",
        },
        lambda c: (
            (c.values.strength, c.skill("Fauconnerie").degree, c.skill("stealth").degree) == (6, "master", "expert")
            and [(each.name, each.bonus) for each in c.weapons] == [("sword", 4), ("Gourdin clouté", 3)]
        ),
    ),
    "percentile": (
        {
            "set_value:constitution": "90",
            "set_score:listen": "55 %",
            "set_reserve:hit_points": "11",
            "set_background:beliefs": "Rien n’est écrit",
            "new:set_skill:1:name": "Cuisine",
            "new:set_skill:1:interest": "30",
        },
        lambda c: (
            (c.max_hit_points, c.hit_points, c.score("listen"), c.skill("Cuisine").interest) == (14, 11, 55, 30)
            and c.background["beliefs"] == "Rien n’est écrit"
        ),
    ),
    "step": (
        {
            "item:talents:Cuisine": "Pâtisserie",
            "set_current": "9",
            "new:set_trait:flaws:1:name": "Têtue",
            "new:set_talent:1:name": "Tir",
            "new:set_talent:1:value": "D10",
        },
        lambda c: (c.talent("Pâtisserie"), c.talent("shooting"), c.current, c.flaws[0].name) == (4, 10, 9, "Têtue"),
    ),
    "budget": (
        {
            "set_characteristic:speed": "15",
            "set_school:healing": "1",
            "set_health": "60",
            "new:set_shield:1:name": "Écu",
        },
        lambda c: (c.values.speed, c.schools["healing"], c.health, len(c.shields)) == (15, 1, 60, 1),
    ),
    "scale": (
        {"set:will": "4,5", "set:aura": "5+", "new:set_ability:1:name": "Rhétorique", "new:set_ability:1:score": "2+"},
        lambda c: (c.values.will, c.values.aura, c.skill("Rhétorique").score) == (4.5, 5.5, 2.5),
    ),
}


@pytest.fixture
def session(tmp_path):
    new_campaign(tmp_path / "c.paravent", "Jeudi")
    with Session(tmp_path / "c.paravent") as opened:
        yield opened


def enrolled(session, system, **more):
    import_text(session, json.dumps(member(system, **more)))
    return session.world.listed("character")[-1].id


def first_sheet(entries):
    return {f"1:{key}": text for key, text in entries.items()}


@pytest.mark.parametrize("system", CAST)
def test_a_filled_sheet_updates_its_character_as_one_undo_and_only_once(session, tmp_path, system):
    id, (entries, holds) = enrolled(session, system), EDITS[system]
    before, player = plain(session.world.character(id)), Player(printed(session.world, id, code="fr"))
    assert player.read("1:concept") == "Passeuse – d’« œuvres »"
    path = player.write(first_sheet({**entries, "name": ACCENTED, "notes": "Dû\n12 €"})).save(tmp_path / "back.pdf")
    assert holds(read_source(path).characters[0])
    import_files(session, [path])
    after = session.world.character(id)
    assert holds(after) and len(session.world.listed("character")) == 1
    assert (after.name, after.notes, after.gm_notes) == (ACCENTED, "Dû\n12 €", "SECRET werewolf")
    assert (after.group, after.extra) == ("SECRET circle", {"motive": "SECRET greed"})
    assert f"→ {ACCENTED}" in ENGLISH.say(session.events()[-1].reasons[0])
    import_files(session, [path])
    assert plain(session.world.character(id)) == plain(after)
    session.undo()
    assert plain(session.world.character(id)) == before


def test_a_sheet_of_the_first_release_is_read_with_its_lists_to_type_in(tmp_path):
    player = Player((Path(__file__).parents[2] / "fixtures/format-1-blank-sheet.pdf").read_bytes())
    player.write({"1:name": "Zoé", "1:new:set_weapon:1:name": "Sword", "1:new:set_skill:12:name": "Falconry"})
    (read,) = read_source(player.save(tmp_path / "old.pdf")).characters
    assert (read.name, read.weapons[0].name, read.skills[-1].name) == ("Zoé", "sword", "Falconry")


def test_a_name_of_the_catalogue_is_recognised_as_a_player_types_it(tmp_path):
    player = Player(blank("pool", code="fr")).write({"1:name": "Zoé", "1:new:set_weapon:1:name": "epee"})
    (weapon,) = read_source(player.save(tmp_path / "new.pdf")).characters[0].weapons
    assert (weapon.name, weapon.bonus) == ("sword", 4)


def test_boxes_and_dice_are_clicked(tmp_path):
    source = cast("pool", "percentile", "step")
    player = Player(printed(source.world(), 1, 2, 3))
    player.click("1:set_track:health#1").click("1:set_track:mind#1").click("1:set_track:mind#2")
    player.click("2:tick:listen").click("3:set_attribute:strength", 4)
    pool, percentile, step = read_source(player.save(tmp_path / "three.pdf")).characters
    assert (pool.lost("health"), pool.lost("mind")) == (0, 2)
    assert percentile.skill("listen").ticked
    assert step.attribute("strength") == 12


def test_what_the_gm_changed_since_stays_unless_the_player_changed_it_too(session, tmp_path):
    id = enrolled(session, "pool")
    player = Player(printed(session.world, id))
    for attribute in ("strength", "logic"):
        session.run(command("pool.set_attribute", character=id, attribute=attribute, value=1))
    session.run(command("character.set", character=id, field="name", value="Renamed"))
    session.run(command("pool.remove_weapon", character=id, name="Fronde"))
    player.write({"1:set_attribute:logic": "5", "1:item_weapon:Fronde": "Sling"})
    import_files(session, [player.save(tmp_path / "back.pdf")])
    sheet = session.world.character(id)
    assert (sheet.name, sheet.values.strength, sheet.values.logic, len(sheet.weapons)) == ("Renamed", 1, 5, 1)


def test_a_score_that_the_gm_removed_since_is_only_a_remark(session, tmp_path):
    id = enrolled(session, "scale")
    path = (
        Player(printed(session.world, id)).write({"1:set:Héraldique": "4", "1:set:will": "5"}).save(tmp_path / "a.pdf")
    )
    session.run(command("scale.set_ability", character=id, name="Héraldique"))
    assert any("Héraldique" in ENGLISH.say(each) for each in import_files(session, [path]))
    assert session.world.character(id).values.will == 5


def test_the_right_namesake_is_updated(session, tmp_path):
    ids = [enrolled(session, "pool"), enrolled(session, "pool")]
    path = Player(printed(session.world, ids[1])).write({"1:set_attribute:luck": "1"}).save(tmp_path / "a.pdf")
    import_files(session, [path])
    assert [session.world.character(id).values.luck for id in ids] == [3, 1]


def test_blank_sheets_make_new_characters_and_untouched_ones_nobody(session, tmp_path):
    player = Player(blank(*CAST, "pool", code="fr"))
    with pytest.raises(Refused, match="nothing is written"):
        read_source(player.save(tmp_path / "empty.pdf"))
    player.write({f"{number}:name": f"{ACCENTED} {number}" for number in range(1, 6)})
    player.write({"1:new:set_weapon:1:name": "Épée", "2:set_value:power": "80", "4:new:join_clan:1:clan": "Hiboux"})
    import_files(session, [player.save(tmp_path / "new.pdf")])
    made = [session.world.character(each.id) for each in session.world.listed("character")]
    assert [(each.system, each.party) for each in made] == [(system, True) for system in CAST]
    assert (made[0].name, made[0].weapons[0].bonus, made[1].sanity) == (f"{ACCENTED} 1", 4, 80)
    assert made[3].clan == "Hiboux"


@pytest.mark.parametrize("system", CAST)
def test_secrets_change_nothing_in_the_file_and_an_untouched_sheet_nothing_in_the_campaign(session, tmp_path, system):
    pdf = printed(cast(system).world(), 1)
    other = json.dumps(member(system, gm_notes="Other", group="", party=True)).replace("SECRET", "HIDDEN")
    assert printed(read_text(other).world(), 1) == pdf
    fields = PdfReader(BytesIO(printed(cast(system).world(), 1, gm_copy=True))).get_fields()
    assert "SECRET" not in repr([field.get("/V") for field in fields.values()])
    enrolled(session, system)
    position = session.position
    import_files(session, [Player(pdf).save(tmp_path / "same.pdf")])
    assert session.position == position


def test_long_notes_take_several_fields_and_come_back_whole(tmp_path):
    notes = "\n".join(f"Ligne {number} : « déjà vu », et rien de plus." for number in range(200))
    player = Player(printed(cast("pool", notes=notes).world(), 1))
    second = player.read("1:notes+2")
    path = player.write({"1:notes+2": second.replace("déjà", "jamais", 1)}).save(tmp_path / "long.pdf")
    assert len(player.pages) > 2
    assert read_source(path).characters[0].notes == notes.replace(second, second.replace("déjà", "jamais", 1))


def test_a_campaigns_own_attributes_are_fields_and_travel(session, tmp_path):
    id = enrolled(session, "step")
    session.run(command("step.list_attributes", kept=["strength"], added="Foi v1.2"))
    path = Player(printed(session.world, id)).click("1:set_attribute:Foi v1%2e2", 3).save(tmp_path / "a.pdf")
    source = read_source(path)
    assert source.characters[0].attribute("Foi v1.2") == 10
    assert source.characters[0].attribute_names(source.world()) == ["strength", "Foi v1.2"]


def test_a_file_rebuilt_from_its_pages_alone_still_reads(tmp_path):
    filled = PdfWriter(clone_from=BytesIO(printed(cast("pool").world(), 1)))
    filled.update_page_form_field_values(None, {"1:set_attribute:luck": "5", "1:player": "Éric"})
    rebuilt = PdfWriter()
    rebuilt.add_page(filled.pages[0])
    rebuilt.write(tmp_path / "pages.pdf")
    (read,) = read_source(tmp_path / "pages.pdf").characters
    assert (read.values.luck, read.player) == (5, "Éric")


def test_a_wrong_entry_and_a_plain_sheet_are_refused_by_name(tmp_path):
    world = cast("pool").world()
    path = Player(printed(world, 1)).write({"1:set_attribute:logic": "fort"}).save(tmp_path / "bad.pdf")
    with pytest.raises(Refused, match=r"bad\.pdf: Éloïse.*: Logic: “fort” is not a whole number"):
        read_source(path)
    path.write_bytes(sheets_pdf([handout(world, 1)], language("en")))
    with pytest.raises(Refused, match="not one of Paravent’s fillable sheets"):
        read_source(path)


def test_what_only_explains_a_figure_stays_out_of_the_file():
    award = {"experience": 5, "ledger": [{"points": 5, "reason": "SECRET bribe"}]}
    assert b"SECRET" not in printed(cast("budget", **award).world(), 1)


def test_a_filled_sheet_changes_the_score_of_a_power_and_keeps_its_effects(session, tmp_path):
    id = enrolled(session, "scale", powers={"Flight": {"score": 2, "effects": [{"on": "defence", "amount": 1}]}})
    player = Player(printed(session.world, id))
    import_files(session, [player.write(first_sheet({"set:Flight": "3+"})).save(tmp_path / "back.pdf")])
    assert [(each.score, len(each.effects)) for each in session.world.character(id).powers] == [(3.5, 1)]
