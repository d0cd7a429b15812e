import pytest
from PySide6.QtWidgets import QLabel

from paravent.rules.core.play.commands import command
from paravent.rules.core.state.pages import GENRES
from tests.desktop.binder.outline import page, paths, pick


def test_an_empty_binder_teaches_and_a_first_scene_is_named_then_written(gm):
    gm.open().click("Binder").click("Write a first scene").type("Inn").press("Enter").type("Rain")
    assert (page(gm.reopen(), "Inn").genre, page(gm, "Inn").text) == ("scene", "Rain")


def test_each_kind_starts_with_a_hint_of_its_own_and_a_table_can_be_rolled_at_once(gm):
    hints = set()
    for kind in GENRES.values():
        (gm if hints else gm.open()).click("New page").choose(kind.template.partition("##")[0])
        hints.add(gm.control("Text of the page").hint)
    assert len(hints - {""}) == len(paths(gm)) == 6
    pick(gm, "Random table").click("Roll on the table")
    if gm.session.pending:
        gm.answer("2")
    assert "Random table" in gm.log and not gm.error


def test_buttons_follow_the_kind_and_marks_come_off_again(written):
    gm = written.click("Kind of page*").choose("Scene").click("Scene played")
    assert page(gm, "Ideas").done and gm.control("Scene played").lit
    assert not page(gm.press("Shift+M"), "Ideas").done
    pick(gm, "Letter")
    assert [each.label for each in gm.page.pane.buttons.shown] == ["Show to the players", "Print"]


@pytest.mark.parametrize("view", ["F2", "F4", "F7", "F10"])
def test_what_players_see_is_marked_in_every_view_and_one_click_takes_it_off(written, view):
    gm, strip = pick(written, "Letter").click("Show to the players").press(view), written.window.workspace.showing
    assert strip.what.label == "Ready for the players: the page “Letter”"
    assert gm.click("Open their screen").window.public_view().page
    assert strip.what.label == "Players see the page “Letter”"
    gm.click(strip.stop)
    assert not gm.window.public_view().page and not strip.isVisible()


def test_the_overview_lists_what_is_still_hidden_and_ticks_it(written):
    def lists():
        return [[leaf.name for leaf in gm.control(name).rows.entries] for name in ("Still hidden", "Found or shown")]

    gm = pick(written, "Overview")
    assert lists() == [["Letter", "Mud"], []]
    gm.click(gm.control("Still hidden").viewport(), (15, 50))
    assert lists() == [["Letter"], ["Mud"]]
    gm.click(gm.control("Found or shown").viewport(), (100, 15))
    assert gm.control("Title of the page").text() == "Mud"
    assert pick(gm, "Overview").control("Still hidden")


def test_loot_is_given_one_thing_or_all_at_once(written):
    gm = written.click("Loot")
    for name in ("Key", "Rope"):
        gm.click("Add a belonging").submit(name=name)
    gm.window.desk.run(command("money.set", character=page(gm, "Ideas").id, value="12"))
    gm.settle().click("Key: Give…").submit(to="Tom")
    assert "Key" in [each.name for each in gm.character("Tom").belongings]
    bag = gm.click("Give it all…").submit().world.campaign
    assert ([each.name for each in bag.belongings], bag.money, page(gm, "Ideas").belongings) == (["Rope"], 12, [])


def test_pages_sheets_and_encounters_tell_where_they_are_mentioned(written, qtbot):
    def mentioned(line):
        qtbot.waitUntil(line.isVisible)
        return [each.label for each in line.buttons.shown]

    gm, fight = written, written.world.listed("encounter")[0].name
    gm.window.desk.run(command("page.set", page=page(gm, "Ideas").id, field="text", value=f"[[{fight}]]"))
    assert mentioned(gm.press("F4").click("Notes").page.mentioned) == ["Ideas"]
    assert mentioned(line := pick(gm, "Tom").page.mentioned) == ["Inn"]
    assert mentioned(gm.click(line.buttons.shown[0]).page.pane.mentioned) == ["Mud"]
    assert not pick(gm, "Ada").page.mentioned.isVisible()


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_page_stays_beside_the_board_and_all_fits(written, language):
    gm = pick(written, "Letter").press("Shift+B").open(written.path, language=language)
    space = gm.window.workspace
    assert space.beside.pane.title.text() == "Letter" and gm.page.roster.isVisible()
    assert gm.window.width() == 1366 and gm.page.width() >= gm.page.minimumSizeHint().width()
    gm.click(space.beside.pane.editor).press("Ctrl+End").type("!")
    pick(gm.click(space.top_bar.list), "Inn")
    assert page(gm, "Letter").text.endswith("!")
    assert space.beside.pane.title.text() == "Inn" and space.beside.isVisible() and not space.sidebar.isVisible()
    assert not gm.press("Shift+B").window.workspace.beside.isVisible() and space.sidebar.isVisible()


def test_deleting_the_page_beside_the_board_gives_the_list_back(written):
    gm, space = written.click("Beside the board"), written.window.workspace
    assert space.sidebar.isVisible() != space.beside.isVisible()
    gm.press("Ctrl+Z")
    assert space.sidebar.isVisible() and not space.beside.isVisible()


def test_the_card_of_keys_lists_the_pages(written):
    words = [each.text() for each in pick(written, "Mud").press("?").controls(written.control("Keys"), QLabel)]
    assert {"Clue found", "Show to the players", "Beside the board", "[[", "F10 · Ctrl+6"} <= set(words)


def test_a_narrow_window_keeps_its_room_for_the_board(written):
    gm = written.click("Beside the board")
    gm.window.resize(1000, 600)
    assert not gm.settle().window.workspace.beside.isVisible()
    assert "too narrow" in gm.press("Shift+B").error
    assert gm.command("Mud").window.desk.place.view == "binder"
