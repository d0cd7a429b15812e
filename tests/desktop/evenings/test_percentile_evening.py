"""A fight, a chase and the fight again, by keyboard."""

import json

from PySide6.QtWidgets import QApplication

from paravent.database.scripts.replay import export_script
from paravent.desktop.cli import main
from paravent.resources import language
from paravent.rules.core.play.commands import command
from tests.play import say


def test_fight_chase_fight(gm, tmp_path):
    people = [
        {"system": "percentile", "name": "Ann", "values": {"dexterity": 70, "luck": 0}, "weapons": ["revolver"]},
        {"system": "percentile", "name": "Thug", "party": False, "values": {"constitution": 90}},
    ]
    (tmp_path / "people.json").write_text(json.dumps(people))
    main(["import", str(tmp_path / "docks.paravent"), str(tmp_path / "people.json")])
    gm.open(tmp_path / "docks.paravent").create_encounter("Docks", "percentile")
    gm.press("J", "Enter", "B").answer("60")
    assert gm.actor == "Ann"
    gm.press("A").answer("3")  # The initiative roll stands in, so the first dice are the damage.
    assert gm.character("Thug").damage == 3
    gm.press("E", "Enter", "Enter")
    assert gm.world.fight.chase
    gm.reopen().press("F4")
    for _ in range(2):
        gm.press("A").answer("1")
        gm.press("A").answer("90", "90", "2")
    assert "Thug catches Ann" in gm.log
    ann = gm.character("Ann")
    assert (gm.world.fight.chase, gm.actor, ann.fatigue, ann.weapons[0].loaded) == (None, "Ann", 4, 5)
    assert gm.character("Thug").damage == 3
    gm.press("Ctrl+Z")
    assert gm.world.fight.chase


def test_a_pasted_stat_block_fights_and_the_evening_replays(gm, tmp_path, capsys):
    block = "Smuggler, age 30\nSTR 60 CON 50 SIZ 70 DEX 55 INT 50 POW 45 HP 12\nBrawl 45% (22/9), damage 1D3 + DB"
    QApplication.clipboard().setText(block)
    gm.open().create_character("Ann", "percentile").press("Ctrl+Shift+V", "Ctrl+Enter")
    assert gm.character("Smuggler").max_hit_points == 12
    gm.create_encounter("Docks", "percentile").press("J", "Enter", "B", "Shift+Enter")
    for _ in range(3):
        gm.press("Shift+A", "Shift+Enter", "N", "Shift+Enter")
    gm.press("K", "Enter", "N", "Shift+Enter", "N", "Shift+Enter")
    assert "attacks" in gm.log
    export_script(gm.session, tmp_path / "evening.json")
    assert main(["replay", str(tmp_path / "evening.json"), "--json", "--lang", "en"]) == 0
    replayed = [line["text"] for line in json.loads(capsys.readouterr().out)["log"]]
    assert sorted(replayed) == sorted(say(event.text) for event in gm.session.events())


def test_an_occupation_is_picked_in_one_form_and_named_in_french(gm):
    gm.open(language="fr").create_character("Ann", "percentile").press("F2").click("Occupation…")
    skills = [language("fr").say(each.label) for each in gm.editor("skills").field.choices]
    assert skills.index("Écouter") < skills.index("Grimper") < skills.index("Sauter")
    gm.submit(occupation="poacher")
    ann = gm.character("Ann")
    assert (ann.concept, ann.occupation_from, ann.skill("track").occupational) == ("Braconnier", "dexterity", True)


def test_a_loss_typed_on_the_sheet_maddens_and_the_clock_ends_it(gm):
    gm.open().create_character("Ann", "percentile").press("F2").edit("Sanity", "44").answer("10")
    assert (gm.character("Ann").madness, gm.character("Ann").bout_rounds > 0) == ("temporary", True)
    gm.session.run(command("clock.advance", hours=10))
    assert gm.character("Ann").madness == "none"


def test_the_next_player_s_roll_typed_too_early_pushes_nothing(gm):
    gm.open().create_character("Ann", "percentile").create_character("Bob", "percentile")
    gm.command("test: Listen").answer("31", "12")
    assert "pushed" not in gm.log and gm.title.startswith("Bob")
    gm.answer("90").press("P").answer("12")
    assert "(pushed)" in gm.log and not gm.session.pending


def test_a_fight_that_is_over_is_duplicated_with_its_foes_on_their_feet(gm):
    gm.open().create_character("Ann", "percentile").create_encounter("Docks", "percentile")
    thug = {"system": "percentile", "name": "Thug", "party": False}
    gm.session.run(command("character.import", characters=[thug]))
    gm.session.run(command("encounter.add", encounter=2, character=gm.character("Thug").id, copies=2))
    gm.command("Docks").press("B", "Shift+Enter").pick("Thug 1").press("D").answer("30").press("Shift+E")
    gm.command("Duplicate the encounter")
    played, fresh = (gm.world.encounter(each.id).combatants[1].id for each in gm.world.listed("encounter"))
    assert (gm.world.character(played).dead, gm.world.character(fresh).hit_points) == (True, 10)
    assert not gm.world.character(fresh).dead
