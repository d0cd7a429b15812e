"""A fight, a chase and the fight again, by keyboard."""

import json

from paravent.desktop.cli import main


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
    assert gm.character("Thug 1").damage == 3
    gm.press("E", "Enter", "Enter")
    assert gm.world.fight.chase
    gm.reopen().press("F4")
    for _ in range(2):
        gm.press("A").answer("1")
        gm.press("A").answer("90", "90", "2")
    assert "Thug 1 catches Ann" in gm.log
    ann = gm.character("Ann")
    assert (gm.world.fight.chase, gm.actor, ann.fatigue, ann.weapons[0].loaded) == (None, "Ann", 4, 5)
    assert gm.character("Thug 1").damage == 3
    gm.press("Ctrl+Z")
    assert gm.world.fight.chase
