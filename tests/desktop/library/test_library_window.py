import json
from io import BytesIO

import pytest
from PIL import Image
from PySide6.QtCore import QTimer

from paravent.database.file.files import data_folder
from paravent.database.file.identity import is_open
from paravent.database.scripts.replay import export_script, play
from paravent.database.scripts.script import read_script
from paravent.database.store import digest
from paravent.desktop.sheet.cells import Ticks
from paravent.rules.core.play.commands import command
from paravent.rules.core.systems.registry import system_ids


def test_search_ignores_case_and_accents_and_shows_the_sheet(gm):
    gm.open(language="fr").press("Ctrl+L").type("PELERIN gele")
    assert gm.found == ["Pèlerin gelé"]
    assert "Poigne glacée" in gm.preview
    assert "Volonté 6" in gm.preview
    gm.replace("bete")
    assert gm.found == ["Mâtin de ferme", "Ours réveillé", "Vieux solitaire"]
    gm.replace("zzz").press("Enter", "F2", "Down")
    assert gm.found == gm.listed == []
    assert not (data_folder() / "library").exists()


def test_a_tag_and_a_shelf_narrow_the_list(gm):
    gm.open().press("Ctrl+L", "Tab")
    gm.control("Tag").setFocus()
    gm.type("undead")
    assert gm.found == ["Frozen pilgrim"]
    gm.press("Ctrl+Tab", "Ctrl+Tab")
    assert gm.found == []


def test_one_key_adds_copies_to_the_encounter_as_one_undo(gm):
    gm.open().create_encounter("Ford", "pool").press("Ctrl+L").type("3 boar").press("Enter")
    assert gm.names == ["Old boar 1", "Old boar 2", "Old boar 3"]
    assert gm.status == "✓ Add 3 × Old boar"
    assert gm.world.listed("character") == []
    gm.type("mastiff").press("Shift+Enter")
    assert [each.name for each in gm.world.listed("character")] == ["Yard mastiff"]
    gm.press("Ctrl+Z", "Ctrl+Z")
    assert gm.world.encounter(gm.world.listed("encounter")[0].id).combatants == []
    gm.press("Ctrl+Y", "Esc").reopen()
    assert len(gm.world.encounter(gm.world.listed("encounter")[0].id).combatants) == 3


def test_a_bad_number_of_copies_is_named(gm):
    gm.open().press("Ctrl+L").type("900 boar").press("Enter")
    assert gm.status == "⚠ Copies: 900 is not between 1 and 500"
    assert gm.listed == []


def test_gear_goes_to_the_current_character_once(gm):
    gm.open().press("Ctrl+L").type("axe").press("Enter")
    assert "first pick a character" in gm.status
    gm.press("Esc").create_character("Tom", "pool").press("Ctrl+L").type("axe").press("Enter", "Enter")
    assert gm.status == "⚠ Tom already has “Axe”."
    assert [(each.name, each.bonus) for each in gm.character("Tom").weapons] == [("axe", 6)]
    gm.press("Ctrl+Z")
    assert gm.character("Tom").weapons == []


def test_a_quick_foe_takes_a_role_a_strength_and_a_name(gm):
    gm.open().create_encounter("Yard", "step").press("Ctrl+Shift+L", "Down", "Down").type("2 Sniper").press("Right")
    assert "Agility D10" in gm.preview
    gm.press("Enter")
    assert gm.names == ["Sniper 1", "Sniper 2"]
    assert gm.character("Sniper 2").talent("shooting") == 8


def test_a_nameless_quick_foe_does_not_tell_the_players_its_strength(gm):
    gm.open().create_encounter("Yard", "step").press("Ctrl+Shift+L", "Down", "Right", "Right", "Enter", "Esc")
    assert gm.names == ["Skirmisher"]
    shown = repr(gm.press("B").window.public_view())
    assert "Skirmisher" in shown
    assert "fearsome" not in shown.lower()


def test_a_preview_that_was_due_does_not_reopen_the_file_of_a_closed_library(gm):
    side = gm.open("sample").command("Anselme").command("Keep this character").side
    side._preview_due.start()
    side.close()
    for timer in filter(QTimer.isActive, side.findChildren(QTimer)):
        timer.timeout.emit()
    assert not is_open(side.library.path)


def test_a_template_is_shared_edited_and_never_changes_its_characters(gm):
    gm.open("sample").command("Anselme").command("Keep this character")
    assert gm.found == ["Anselme Roque"]
    gm.press("Ctrl+T").submit(tags="Douane, vétéran, douane", kind="foe").press("Esc")
    gm.open("empty").press("Ctrl+L").type("VETERAN").press("Enter")
    assert (gm.character("Anselme Roque").wounds, gm.character("Anselme Roque").party) == ([], False)
    gm.press("F2").replace("<b>Sergeant & Co").press("Enter")
    gm.control("Strength*", kind=Ticks).setFocus()
    gm.press("2", "Esc")
    assert gm.found == ["<b>Sergeant & Co"]
    assert gm.side.browser.current.tags == ("Douane", "vétéran")
    assert "Strength 2" in gm.preview
    assert gm.character("Anselme Roque").values.strength == 5
    gm.press("Ctrl+D")
    assert gm.found == ["<b>Sergeant & Co", "<b>Sergeant & Co 2"]
    gm.press("Ctrl+Del", "Ctrl+Del")
    assert gm.found == []
    gm.reopen().press("Ctrl+L").type("sergeant").press("Ctrl+F", "Ctrl+Z")
    assert gm.found == ["<b>Sergeant & Co"]


def test_what_is_being_typed_in_a_template_survives_a_change_of_campaign(gm):
    gm.open().press("Ctrl+L").type("boar").press("F2").replace("Sow")
    gm.window.prefer("theme", "dark")
    gm.settle()
    assert gm.side is None
    assert gm.press("Ctrl+L").type("sow").found == ["Sow"]


@pytest.mark.parametrize("system", system_ids())
def test_a_weapon_of_ones_own_is_made_given_and_kept_from_a_sheet(gm, system):
    gm.open().create_character("Tom", system).press("Ctrl+L", "Ctrl+N").choose("New weapon").submit(name="Zweihänder")
    assert gm.found == ["Zweihänder"]
    assert gm.preview
    gm.press("Enter")
    assert [each.name for each in gm.character("Tom").weapons] == ["Zweihänder"]
    gm.press("Ctrl+N").choose("From Tom: Zwei")
    assert gm.found == ["Zweihänder"] * 2


def test_the_boards_form_offers_the_librarys_foes(gm):
    gm.open().create_encounter("Ford", "budget").press("J").submit(character="Pit dog (library)", copies=2, hidden=True)
    assert gm.names == ["Pit dog 1", "Pit dog 2"]
    assert all(each.hidden for each in gm.world.encounter(gm.world.listed("encounter")[0].id).combatants)


def test_a_damaged_library_is_named_and_left_alone(gm):
    path = data_folder() / "library" / "templates.paravent"
    path.parent.mkdir(parents=True)
    path.write_bytes(b"not a database" * 100)
    gm.open().press("Ctrl+L")
    assert "templates.paravent" in gm.status
    gm.type("boar").press("F2")
    assert "templates.paravent" in gm.status
    assert gm.press("Enter").character("Old boar")
    assert path.read_bytes() == b"not a database" * 100


def test_each_system_has_a_sample_campaign(gm):
    gm.open().command("Try a system").type("step").press("Enter")
    assert gm.world.systems() == ["step"]
    assert gm.listed[:3] == ["Party", "Basile Crane", "Dani Ferro"]
    assert (gm.window.desk.place.view, gm.window.desk.page.name) == ("binder", "Cargo for Nowhere")
    assert gm.command("Try a system").type("pool").press("Enter").window.desk.page.name == "The Winter Mail"


def test_ready_entries_follow_the_house_rules(gm):
    gm.open().create_character("Tom", "pool")
    gm.session.run(command("campaign.house_rules", of="pool", values={"weapons.rifle.bonus": 9}))
    gm.press("Ctrl+L").answer("rifle", "deserter")
    assert [gm.character(name).weapons[0].bonus for name in ("Tom", "Deserter")] == [9, 9]


def test_what_came_from_the_library_replays_without_it(gm, tmp_path):
    gm.open().create_character("Tom", "pool").create_encounter("Ford", "pool").press("Ctrl+L")
    gm.answer("2 boar", "axe", "guide").press("Esc")
    gm.session.run(command("encounter.recruit", encounter=2, character=1, copies=1))
    export_script(gm.session, tmp_path / "script.json")
    replayed = play(read_script(json.loads((tmp_path / "script.json").read_bytes()), "")).world
    assert sorted(each.name for each in replayed.summaries().values()) == sorted(
        each.name for each in gm.world.summaries().values()
    )


def test_a_portrait_follows_its_template_into_another_campaign(gm):
    Image.new("RGB", (8, 8), "teal").save(file := BytesIO(), "PNG")
    picture = file.getvalue()
    gm.open().create_character("Tom", "pool")
    set_portrait = command("character.set", character=1, field="portrait", value=digest(picture))
    gm.session.run(set_portrait, pictures={digest(picture): picture})
    gm.command("Keep this character").open("empty").press("Ctrl+L").answer("tom")
    assert gm.session.store.picture(gm.character("Tom").portrait) == picture


@pytest.mark.parametrize("left", [b"not a database" * 100, None], ids=["damaged", "lost"])
def test_templates_come_back_from_their_backup(gm, left):
    gm.open().press("Ctrl+L").type("boar").press("F2").replace("Sow").press("Enter").side.close()
    path = data_folder() / "library" / "templates.paravent"
    path.write_bytes(left) if left else path.unlink()
    gm.settle().press("Ctrl+L").click("Restore your templates")
    assert gm.found == ["Sow"]
    assert gm.press("Enter").character("Sow")
    assert [each.read_bytes() for each in path.parent.glob("*damaged*")] == [left] * bool(left)


def test_the_boards_form_says_when_it_leaves_templates_out(gm, monkeypatch):
    monkeypatch.setattr("paravent.desktop.library.uses.MOST_OFFERED", 1)
    gm.open().create_encounter("Ford", "pool").press("Ctrl+L").type("boar").press("Ctrl+D", "Ctrl+D", "Esc", "J")
    assert "Only the first 1 of your own foes" in gm.tray_text


def test_a_role_in_a_quick_foes_name_picks_it_unless_another_was_picked(gm):
    gm.open().create_character("Tom", "pool").press("Ctrl+Shift+L").answer("Dock guard")
    gm.press("Down").answer("Elite marksman")
    assert [gm.character(name).weapons[0].name for name in ("Dock guard", "Elite marksman")] == ["spear", "sword"]


def test_the_players_screen_answers_its_keys_while_the_library_is_in_front(gm):
    preferences = gm.open().press("Ctrl+L", "F5", "F6").window.preferences
    assert gm.side.isActiveWindow()
    assert (preferences.players_open, preferences.players_blanked) == (True, True)


def test_the_tag_filter_is_not_cut_in_french(gm):
    tags = gm.open(language="fr").press("Ctrl+L").side.browser.tags
    assert tags.width() >= tags.fontMetrics().horizontalAdvance(tags.currentText()) + 36


def test_a_belonging_is_kept_from_a_sheet_and_given_to_another_or_to_the_bag(gm):
    gm.open().create_character("Tom", "pool")
    slippers = {
        "name": "Felt slippers",
        "note": "Grandmother’s",
        "effects": [{"on": "roll", "amount": 1, "when": "indoors"}],
    }
    gm.window.desk.run(command("belonging.set", character=gm.character("Tom").id, **slippers))
    gm.press("Ctrl+L", "Ctrl+N").choose("From Tom: Felt slippers")
    assert gm.found == ["Felt slippers"]
    assert "All rolls +1 (indoors)" in gm.preview
    gm.press("Shift+Enter", "Shift+Enter", "Esc").create_character("Ada", "pool").press("Ctrl+L").type("felt").press(
        "Enter"
    )
    assert gm.character("Ada").belongings == gm.character("Tom").belongings
    assert [(each.name, each.quantity) for each in gm.world.campaign.belongings] == [("Felt slippers", 2)]


@pytest.mark.parametrize("kind", ["belonging", "feature", "condition"])
def test_a_blank_thing_is_named_in_its_own_form_and_given(gm, kind):
    gm.open().create_character("Tom", "step").press("Ctrl+L", "Ctrl+N").choose(f"New {kind}").submit(name="Moonsick")
    assert gm.found == ["Moonsick"]
    gm.press("Enter")
    assert [each.name for each in getattr(gm.character("Tom"), f"{kind}s")] == ["Moonsick"]
