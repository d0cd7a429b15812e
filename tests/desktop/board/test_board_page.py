from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent

from paravent.desktop.board.rows import ROW_GAP, ROW_HEIGHT, column_lefts
from paravent.desktop.kit.drawing import BOX_STEP
from paravent.desktop.kit.reasons import Bubble
from paravent.desktop.map.controls import MapView
from tests.desktop.scenes import fight, points, seated, table, wounds


def spot(gm, name, x=100):
    return gm.page.roster.viewport(), (int(x), gm.names.index(name) * (ROW_HEIGHT + ROW_GAP) + ROW_HEIGHT // 2)


def test_an_empty_board_teaches_the_first_steps(gm):
    gm.open().press("F4")
    assert gm.page.blank_title.text() == "No encounter yet"
    gm.create_encounter("Alley", "pool")
    assert gm.page.advice.isVisible()
    assert gm.press("B").error == "Add a combatant before starting the fight."
    assert gm.press("J").editor("character").field.choices, "the library has foes"
    gm.press("Esc")


def test_a_line_reads_well_aloud(gm):
    assert fight(gm).line("Ana") == "Ana, Action points 7, Health Unhurt, Consciousness Clear-headed, Mind Steady"


def test_the_name_and_notes_of_an_encounter_are_edited_in_place(gm):
    table(gm).press("F4").edit("Name of the encounter", "Dead end").click("GM notes").type("Bad ambush")
    gm.reopen()
    assert "Dead end" in gm.listed
    assert gm.control("GM notes").toPlainText() == "Bad ambush"
    assert gm.page.phase.text() == "Prepared"


def test_a_paused_fight_resumes_another_day_where_it_was(gm):
    fight(gm).press("M", "N")
    before = points(gm), gm.actor
    gm.press("Shift+P").reopen()
    assert (gm.page.phase.text(), gm.actor) == ("Round 1 · Paused", None)
    gm.click("Resume")
    assert (points(gm), gm.actor) == before


def test_combatants_join_and_leave_mid_fight(gm):
    fight(gm).press("J").submit(character="Thug")
    assert points(gm)[-1] == ("Thug 3", 6)
    gm.pick("Tom").press("Del")
    assert (gm.names, gm.actor) == (["Ana", "Thug 1", "Thug 2", "Thug 3"], "Ana")
    assert "Tom" in gm.listed
    assert gm.press("Ctrl+Z").actor == "Tom"


def test_surprise_is_marked_beforehand_and_rolled_at_the_start(gm):
    table(gm).press("F4").pick("Tom").press("S")
    assert "Surprised" in gm.line("Tom")
    gm.press("B").answer(2)
    assert points(gm)[-1] == ("Tom", 4)


def test_a_held_attack_is_released_on_whoever_acts(gm):
    fight(gm).press("W", "Enter")
    assert "Holds: attack (sword)" in gm.line("Tom")
    assert dict(points(gm))["Tom"] == 5
    gm.press("N", "R").answer(0)
    assert "Tom misses Thug 1" in gm.log
    assert "Holds" not in gm.line("Tom")
    assert dict(points(gm))["Tom"] == 5


def test_a_holder_who_is_attacked_may_act_first(gm):
    fight(gm).press("W", "Enter", "N", "Shift+A")
    assert gm.offered[:2] == ["Act first", "Keep holding"]
    assert gm.press("Enter").title == "Tom attacks Thug 1"


def test_preparing_gives_the_next_attack_a_reroll(gm):
    fight(gm).press("P", "Enter")
    assert "Prepared ×1" in gm.line("Tom")
    assert "2 rerolls" in gm.press("N", "A").reasons


def test_a_condition_changes_rolls_and_ends_on_time(gm):
    fight(gm).press("C").submit(name="Distracted", lasts="rounds", rounds=2)
    assert "Distracted · 2" in gm.line("Thug 1")
    assert "10 dice = Agility 4 + Strength 4 + Target distracted 2" in gm.press("A").reasons
    gm.press("Esc", *"NNNN")
    assert "Distracted · 1" in gm.line("Thug 1")
    assert "Distracted" not in gm.press(*"NNNN").line("Thug 1")


def test_a_condition_of_one_s_own_is_ended_by_a_key(gm):
    fight(gm).pick("Tom").press("C").submit(name="Cursed", modifier=-2)
    assert "6 dice = Agility 4 + Strength 4 − Cursed 2" in gm.press("A").reasons
    assert "Cursed" not in gm.press("Esc", "X").line("Tom")


def test_a_hidden_attacker_is_revealed_by_one_key(gm):
    fight(gm).pick("Thug 1").press("V", "N", "N", "A", "Shift+Enter")
    assert "Hidden" in gm.line("Thug 1")
    assert gm.offered == ["Reveal Thug 1"]
    assert "Hidden" not in gm.press("Y").line("Thug 1")


def test_the_gm_overrules_the_order_the_points_and_a_refusal(gm):
    fight(gm).pick("Ana").press("I").submit(value=1).press("G")
    assert gm.actor == "Ana"
    assert (gm.press("A").objection, gm.error) == ("Ana has 1 action point and needs 2.", "")
    assert (gm.press("Enter").objection, gm.error) == ("", "Ana has 1 action point and needs 2.")
    gm.fill(force=True).click("Real dice").answer(0)
    assert dict(points(gm))["Ana"] == -1
    assert gm.log.count("Overruled") == 3


def test_the_board_waits_while_a_roll_is_open(gm):
    fight(gm).press("A", "Enter", "N")
    assert (gm.error, gm.actor) == ("Finish or cancel the roll in the tray first.", "Tom")
    assert not gm.control("Pass").isEnabled()


def test_the_target_moves_on_when_it_falls(gm):
    fight(gm).press("D").answer(6)
    assert (gm.picked, gm.names[-1]) == (["Thug 2"], "Thug 1")


def test_a_first_click_picks_and_only_a_second_ticks_a_box(gm):
    roster = fight(gm).page.roster
    second_box = spot(gm, "Ana", column_lefts(roster.columns, roster.viewport().width())[1] + 1.5 * BOX_STEP)
    gm.click(*second_box)
    assert (gm.picked, wounds(gm, "Ana")) == (["Ana"], (0, 0, 0))
    gm.click(*second_box)
    assert wounds(gm, "Ana") == (2, 0, 0)


def test_control_click_adds_a_target_and_the_menu_acts_on_all(gm):
    fight(gm).click(*spot(gm, "Ana"), held=Qt.KeyboardModifier.ControlModifier)
    gm.click(gm.control("More", gm.page.bar)).choose("Hide")
    assert [name for name in gm.names if "Hidden" in gm.line(name)] == ["Ana", "Thug 1"]


def test_the_title_takes_the_room_that_the_window_gives_it(gm):
    gm.open().create_encounter("The long night at the toll bridge over the river", "pool")
    narrow = gm.page.title.width()
    gm.window.resize(1600, 768)
    assert gm.settle().page.title.width() > narrow


def test_the_arrows_still_pick_after_a_click_on_a_button(gm):
    assert fight(gm).pick("Thug 1").click("Notes").press("Down").picked == ["Thug 2"]


def test_a_menu_at_the_foot_of_the_screen_opens_above_its_button(gm):
    more = fight(gm).page.bar.more
    gm.window.move(0, more.screen().availableGeometry().bottom() - gm.window.height())
    assert gm.settle().click(more).front.geometry().bottom() < more.mapToGlobal(more.rect().topLeft()).y()


def test_a_refusal_stays_behind_with_its_view(gm):
    assert table(gm).press("F3", "W").error
    assert not gm.press("F4").error


def test_keys_do_not_reach_the_map_of_a_deleted_encounter(gm):
    seated(gm, "pool").press("F4").pick("Tom")
    view = gm.control("Map", kind=MapView)
    gm.click("More").choose("Delete the encounter").page.setFocus()
    gm.press("1")
    assert (gm.page.blank_title.text(), view.gesture) == ("No encounter yet", None)


def test_after_the_fight_the_fallen_have_no_points_and_surprise_is_folded(gm):
    fight(gm).pick("Thug 1").press("D").answer("30").press("Shift+E")
    assert ("Thug 1", 0) in points(gm)
    assert "Surprise" not in [each.label for each in gm.page.bar.buttons.shown]


def test_no_bubble_for_an_empty_cell_nor_after_the_wheel(gm, qtbot):
    roster, bubble = seated(gm, "budget").press("F4", "Shift+L").page.roster, Bubble.of(gm.window)
    lefts, level = column_lefts(roster.columns, roster.viewport().width()), ROW_HEIGHT
    gm.hover(roster.viewport(), (int(lefts[0]) + 9, level))
    qtbot.waitUntil(bubble.isVisible)
    plain = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase, False
    roster.wheelEvent(QWheelEvent(QPointF(), QPointF(), QPoint(), QPoint(0, -120), *plain))
    assert not bubble.isVisible()
    gm.hover(roster.viewport(), (int(lefts[1]) + 9, level))
    assert not bubble.title.startswith("Declared")
