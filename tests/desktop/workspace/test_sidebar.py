from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from paravent.rules.core.play.commands import command
from paravent.rules.pool.views.thing_sheet import body_form
from tests.desktop.scenes import table


def shown(gm):
    return gm.control("Name").text()


def test_characters_are_listed_by_group_and_moved_between_them(gm):
    assert table(gm).listed == ["Party", "Ana", "Tom", "Encounters", "Alley", "Gang", "Thug"]
    gm.click("Character options").choose("Move to a group").submit(party=False, group="Crew")
    assert gm.listed == ["Party", "Ana", "Encounters", "Alley", "Crew", "Tom", "Gang", "Thug"]


def test_encounters_come_before_places_in_french_too(gm):
    listed = gm.open("sample", language="fr").listed
    assert listed.index("Rencontres") < listed.index("Lieux")


def test_search_goes_by_name_player_or_group_whatever_the_accents(gm):
    assert table(gm).press("Ctrl+F").type("CAMÏ").listed == ["Party", "Ana"]
    assert gm.replace("zz").listed == ["No match"]
    assert shown(gm.replace("gang").press("Enter")) == "Thug"
    assert len(gm.press("Ctrl+F", "Esc").listed) == 7


def test_the_arrows_walk_the_list_over_its_headings(gm):
    assert shown(table(gm).press("Ctrl+F", "Down", "Down")) == "Tom"
    assert gm.press("Down").control("Name of the encounter").text() == "Alley"
    assert shown(gm.press("Down")) == "Thug"


def test_a_duplicate_is_independent(gm):
    twin = shown(table(gm).press("Ctrl+D").edit("Strength", 1))
    assert [gm.character(name).values.strength for name in ("Tom", twin)] == [4, 1]
    assert twin in gm.listed


def test_deleting_asks_nothing_and_undo_brings_everything_back(gm):
    table(gm).click("Character options").choose("Delete")
    assert gm.reasons == "Ctrl+Z brings it back."
    assert "Tom" not in gm.listed + gm.press("F4").names
    assert "Tom" in gm.reopen().press("Ctrl+Z").names


def test_a_narrow_window_folds_the_list_behind_a_button(gm):
    sidebar = table(gm, size=(1000, 640)).window.workspace.sidebar
    assert not sidebar.isVisible()
    gm.click("Characters and encounters").click("Search").answer("ana")
    assert (shown(gm), sidebar.isVisible()) == ("Ana", False)


def test_home_and_end_reach_both_ends_of_the_list(gm):
    gm.open("sample").press("Ctrl+F", "Down", "End")
    assert gm.window.desk.character.name == gm.listed[-1]
    assert gm.press("Home").window.desk.character.name == gm.listed[1]


def test_the_dead_are_marked_in_the_list_and_the_party_view(gm):
    def marks():
        rows = gm.window.workspace.sidebar.model
        return [rows.index(at).data(Qt.ItemDataRole.AccessibleTextRole) for at in (1, 2)]

    table(gm, ("pool.set_track", {"character": "Tom", "track": "health", "value": 10}))
    assert marks() == ["Ana", "Tom (dead)"]
    labels = [each.text() for each in gm.press("F7").controls(gm.page, QLabel)]
    assert {"† Tom", "Dead", "Ana"} <= set(labels)
    assert [each.name for each in gm.press("R").world.find(gm.world.listed("night")[-1].id).roll] == ["Ana"]


def test_the_list_is_drawn_again_when_somebody_dies(gm):
    side = table(gm).window.workspace.sidebar
    alive = gm.screenshot(widget=side.list)
    gm.window.desk.run(command("pool.set_track", character=gm.character("Ana").id, track="health", value=10))
    assert gm.settle().screenshot(widget=side.list) != alive
    assert gm.press("Ctrl+Z").screenshot(widget=side.list) == alive


def test_a_new_creature_opens_its_sheet(gm):
    table(gm).window.desk.open(body_form)
    assert shown(gm.settle().submit(name="Troll", kind="creature")) == "Troll"
