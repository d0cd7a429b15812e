from paravent.desktop.kit.inputs import InlineEdit
from paravent.rules.pool.model.supplied import supplied
from paravent.rules.step.model import supplied as step
from tests.desktop.scenes import TOM, table

REST = "Hours of rest that clear fatigue"


def test_a_value_is_edited_refused_reset_and_undone(gm):
    table(gm).press("F8").edit(REST, "6").reopen()
    assert (supplied(gm.world).night_hours, gm.page.summary.text()) == (6, "1 change")
    assert gm.control(REST).accessibleDescription() == "Changed. Default: 8"
    gm.edit(REST, "0")
    assert "0 is not between 1 and 999" in gm.error
    assert gm.control(REST).text() == "6"
    gm.click(f"Reset: {REST}")
    assert supplied(gm.world).night_hours == 8
    assert gm.press("Ctrl+Z").control(REST).text() == "6"


def test_the_sheet_follows_and_reset_all_is_one_step(gm):
    table(gm, people=({**TOM, "weapons": ["pistol"]},)).press("F8").click("A pool of no dice still rolls one")
    gm.press("F").type("PISTOL")
    assert [each.accessibleName() for each in gm.controls(gm.page, InlineEdit)] == ["Pistol, fixed bonus"]
    gm.click("Pistol, fixed bonus").press("Up")
    assert (gm.character("Tom").weapons[0].bonus, gm.world.campaign.switches) == (5, {"pool.last_die": True})
    gm.click("Reset all")
    assert (gm.character("Tom").weapons[0].bonus, gm.page.summary.text()) == (4, "Everything is as supplied")
    assert gm.press("Ctrl+Z").page.summary.text() == "2 changes"


def test_lists_take_a_choice_or_ones_own_words(gm):
    gm.open().create_character("Maud", "step").press("F8")
    gm.control("Initiative").setFocus()
    gm.press("End").edit("Staying up: talent", "Grit")
    assert (step.supplied(gm.world).initiative, step.supplied(gm.world).stay_up_talent) == ("senses", "Grit")
    gm.click("Only what was changed")
    assert not gm.controls(gm.page, InlineEdit)
    assert not any(tab.isVisible() for tab in gm.page.tabs.values())
    gm.create_character("Zed", "scale").press("F8")
    assert {id for id, tab in gm.page.tabs.items() if tab.isVisible()} == {"step", "scale"}
    assert gm.click(gm.page.tabs["step"]).page.summary.text() == "2 changes"
    assert gm.click("Doubling scale").click("Only what was changed").page.nothing.isVisible()


def test_what_is_being_typed_is_kept_on_leaving_and_the_page_follows_the_sheet(gm):
    table(gm).press("F8").click(REST).replace("5").press("F2")
    assert supplied(gm.world).night_hours == 5
    gm.create_character("Maud", "step").press("F8")
    assert gm.control("Staying up: difficulty").text() == "4"


def test_the_cards_below_the_first_screenful_arrive_by_themselves(gm, qtbot):
    gm.open().create_character("Maud", "percentile").press("F8")
    qtbot.waitUntil(lambda: "Listen" in [each.accessibleName() for each in gm.controls(gm.page, InlineEdit)])
    assert gm.edit("Listen", "35").character("Maud").score("listen") == 35
    gm.press("F2").create_character("Tom", "budget").press("F8")
    assert not gm.control("Aiming adds up over several rounds").visibleRegion().isEmpty()
