import pytest
from pypdf import PdfReader

from paravent.desktop.desk import campaigns
from paravent.desktop.i18n import say
from paravent.desktop.kit.reasons import HOVER_DELAY_MS, Bubble
from paravent.desktop.kit.tab_order import tab_stops
from paravent.desktop.sheet.scores import LadderView, ScoreEdit, TickBox
from paravent.rules.core.systems.registry import system, system_ids


def start(gm, id, name):
    gm.press("Ctrl+B").type(name).press("Tab", "Tab").type(say(system(id).name)[:2]).press("Shift+Tab")
    return gm


def test_the_budget_follows_the_sheet_and_warns_without_stopping(gm):
    start(gm.open(), "pool", "Tom").press("Enter")
    assert gm.budgets == ["Points: 300 to spend"]
    gm.press("6", "Tab", "6", "Tab")
    assert (gm.budgets, gm.warnings) == (["Points: All spent"], "")
    gm.press("4", "Enter")
    assert gm.warnings == "⚠ Points: 40 too many"
    gm.click("Points*").submit(value=800)
    assert (gm.budgets, gm.warnings) == (["Points: 10 to spend"], "")
    gm.press("Ctrl+Z", "Ctrl+Z")
    assert gm.budgets == ["Points: All spent"]


def test_an_empty_campaign_has_buttons_for_the_guide_and_the_library(gm):
    assert gm.open().click("Guided creation").side.accessibleName() == "Guided creation"
    assert gm.press("Esc").click("Library").side.accessibleName() == "Library"


def test_a_skill_s_box_puts_it_in_the_occupation_and_earns_no_improvement(gm):
    start(gm.open(), "percentile", "Ada").press("Enter", "PgDown")
    gm.click(gm.controls(gm.side.blocks, TickBox)[0])
    assert [(each.name, each.occupational, each.ticked) for each in gm.character("Ada").skills] == [
        ("accounting", True, False)
    ]
    assert gm.click(gm.controls(gm.side.blocks, TickBox)[0]).character("Ada").skills == []


def test_a_form_has_the_room_of_the_budgets_that_its_step_does_not_spend(gm):
    def in_sight():
        return [say(bar.budget.label) for bar in gm.side.purse.bars.shown if bar.isVisible()]

    start(gm.open(), "percentile", "Ada").press("Enter", "PgDown").click("Occupation…")
    assert in_sight() == ["Occupation", "Interests"]
    gm.press("Esc", "PgDown").click("Add a weapon")
    assert not gm.side.purse.isVisible()
    gm.press("Esc")
    assert in_sight() == ["Characteristics", "Occupation", "Interests"]


def test_it_is_left_at_any_step_and_resumed_after_a_restart(gm):
    start(gm.open(), "budget", "Zoé").press("Enter").replace("15").side.close()
    gm.settle()
    assert gm.side is None
    assert gm.character("Zoé").values.agility == 15
    gm.press("Ctrl+Shift+B", "PgDown", "PgDown", "Esc").reopen().press("Ctrl+Shift+B")
    assert say(gm.side.steps[gm.side.at - 1].title) == "Gear"
    assert gm.budgets == ["Characteristics: 5 to spend"]


def test_leaving_the_first_step_keeps_a_name_and_makes_nobody_without_one(gm):
    assert gm.open().press("Ctrl+B", "Down", "Esc").listed == []
    assert gm.press("Ctrl+B").type("Ana").press("Esc").listed == ["Party", "Ana"]


def test_a_guided_character_can_stay_out_of_the_party(gm):
    gm.open().press("Ctrl+B").type("Spy").press("Tab", "Tab", "Tab", "Space", "Esc")
    assert not gm.character("Spy").party


def test_an_archetype_can_be_taken_later_and_undone(gm):
    start(gm.open(), "pool", "Tom").press("Enter", "PgUp", "Down", "Enter")
    assert (gm.character("Tom").concept, gm.character("Tom").values.logic) == ("Country doctor", 5)
    assert gm.press("Ctrl+Z").character("Tom").values.logic == 3
    gm.press("Ctrl+Z")
    assert gm.side.character is None


def test_characteristics_are_rolled_in_the_guides_own_tray(gm):
    start(gm.open(), "percentile", "Ada").press("Enter").click("Roll the characteristics").answer("6 6 5")
    gm.press("Shift+Enter")
    assert gm.character("Ada").values.strength == 85
    assert not gm.tray.isVisible()


@pytest.mark.parametrize("id", system_ids())
def test_from_nothing_to_a_printed_party_and_three_encounters(gm, id, tmp_path, qtbot):
    names = ["Ana", "Bob", "Cléo", "Dan"]
    start(gm.open(), id, names[0]).press("Down", "Enter")
    for rank, name in enumerate(names[1:], 2):
        assert gm.warnings == ""
        gm.press("Ctrl+B").type(name).press(*["Down"] * rank, "Enter")
    while gm.side:
        gm.press("PgDown")
    for title, foes in (("Road", "4 minion"), ("Inn", "2 elite"), ("Keep", "boss")):
        gm.press("Ctrl+E").answer(title).press("Ctrl+L").answer(foes).press("Esc")
    assert [len(gm.world.encounter(each.id).combatants) for each in gm.world.listed("encounter")] == [8, 6, 5]
    dialog = gm.press("Ctrl+P").front
    dialog.choices.what["party"].setFocus()
    gm.press("Space")
    qtbot.waitUntil(dialog.save_button.isEnabled, timeout=30_000)
    with gm.choosing(tmp_path / "party.pdf"):
        dialog.save_button.setFocus()
        gm.press("Space")
        qtbot.waitUntil((tmp_path / "party.pdf").exists, timeout=30_000)
    printed = " ".join(page.extract_text() for page in PdfReader(tmp_path / "party.pdf").pages)
    assert all(name in printed for name in names)
    assert gm.keys < 150  # At two seconds a key, five minutes.


def test_opening_another_campaign_or_quitting_keeps_what_was_typed(gm):
    first = gm.open().path
    gm.press("Ctrl+B").type("Ana").window.open_campaign(campaigns.new_sample())
    assert gm.settle().side is None
    gm.open(first).press("Ctrl+B").type("Bob").reopen()
    assert gm.listed == ["Party", "Ana", "Bob"]


def test_no_reasons_cover_a_step_on_arrival(gm, qtbot):
    start(gm.open(), "budget", "Zoé").press("Down", "Enter", "PgDown")
    qtbot.wait(2 * HOVER_DELAY_MS)
    assert gm.controls(kind=Bubble) == []
    gm.press("Tab")
    qtbot.waitUntil(lambda: gm.controls(kind=Bubble) != [])


@pytest.mark.parametrize("id", system_ids())
def test_tab_goes_from_value_to_value_and_back(gm, id):
    start(gm.open(), id, "Tom").press("Enter")
    for _ in range(2):
        values = [each for each in tab_stops(gm.side.blocks) if isinstance(each, ScoreEdit | LadderView)][:4]
        for value in values:
            assert gm.side.focusWidget() is value
            gm.press("Tab")
        if values and gm.side.at == 1:
            assert gm.press("Shift+Tab").side.focusWidget() is values[-1]
        assert values or gm.side.at > 1
        gm.press("PgDown")
