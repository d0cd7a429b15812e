"""The map in the GM's window, with the real mouse and keys."""

import json
from threading import Event

import pytest
from pypdf import PdfReader
from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QPixmap, QWheelEvent
from PySide6.QtWidgets import QApplication, QLabel, QProgressBar

from paravent.database.scripts.replay import export_script, play
from paravent.database.scripts.script import read_script
from paravent.desktop.i18n import say
from paravent.desktop.kit import drawing
from paravent.desktop.kit.reasons import Bubble
from paravent.desktop.map.painting import marks, tokens
from paravent.rules.core.public.seen_map import distinct_marks
from paravent.rules.core.systems.registry import system_ids
from tests.desktop import scenes
from tests.desktop.gm import PLAIN, SHIFT
from tests.maps import ANA, BOB, GUNS
from tests.play import documents, sql


@pytest.mark.parametrize(
    ("name", "apart", "values", "before", "after"),
    [
        ("step", 12, {}, "Difficulty 4", "Difficulty 3"),
        ("percentile", 8, {"dexterity": 65}, "20", "40"),
        ("budget", 22, {"agility": 17}, "To reach: 14", "To reach: 16 = Walking 18 − Distance (18"),
    ],
)
def test_dragging_a_shooter_across_a_range_band_changes_the_target_number(gm, hand, name, apart, values, before, after):
    hand.open(name, GUNS[name], apart, values=values)
    far = gm.press("A").fill(**{"stand_in": False} if name == "percentile" else {}).tray_text
    assert before in far and after not in far and f"Distance: {apart} m on the map" in far
    gm.press("Esc")
    hand.drag((10, 10), (12, 10), (14, 10))
    near = gm.press("A").fill(**{"stand_in": False} if name == "percentile" else {}).tray_text
    assert after in near and f"Distance: {apart - 4} m on the map" in near
    assert "Distance: 30 m, as typed" in gm.fill(distance=30).tray_text


def test_a_drag_shows_its_cost_keeps_the_target_and_is_one_step(gm, hand):
    before, position = documents(hand.open().gm.world), gm.session.position
    hand.hold((10, 10), (11, 10), (12.5, 10))
    assert [say(line).replace("\xa0", " ") for line in hand.view.gesture.reading()[0]] == [
        "2.5 m of 3 m",
        "1 action point",
        "7.5 m from Bob",
    ]
    hand.release((12.5, 10))
    assert hand.spot() == (12.5, 10) and gm.picked == ["Bob"] and gm.session.position == position + 1
    assert "1 action point (20 → 19)" in gm.log
    gm.reopen()
    assert hand.spot() == (12.5, 10)
    assert documents(gm.press("Ctrl+Z").world) == before and hand.spot() == (10, 10)


def test_a_move_too_far_can_be_overruled_and_shift_makes_it_free(gm, hand):
    hand.open("step").drag((10, 10), (20, 20), (39, 20))
    assert "25 m at most" in gm.objection and hand.spot() == (10, 10)
    gm.submit(force=True)
    assert hand.spot() == (39, 20) and "Overruled by the GM" in gm.log
    gm.press("Ctrl+Z")
    hand.drag((10, 10), (20, 20), (39, 20), held=SHIFT)
    assert hand.spot() == (39, 20) and not gm.world.fight.combatant(ANA).minor_spent


def test_the_keyboard_moves_measures_and_gives_the_board_back(gm, hand):
    hand.open()
    gm.press("1", "Right", "Right", "Down", "Enter")
    assert hand.spot() == (12, 11) and gm.page.roster.hasFocus()
    gm.type("&").press("Left", "Esc")
    assert hand.spot() == (12, 11)
    gm.press("8", "Up", "Enter")
    assert hand.spot(BOB) == (20, 9)
    gm.press("3", "Enter", *["Left"] * 9, "Enter", "Esc")
    assert sorted(gm.picked) == ["Ana", "Bob"] and hand.view.tool == "move" and gm.page.roster.hasFocus()


def test_a_click_targets_even_with_a_form_open_and_several_move_together(gm, hand):
    hand.open("pool", "bow").run("encounter.add", character=BOB, copies=1)
    third = gm.character("Bob 1").id
    hand.run("map.move", places=[[third, 10, 16]])
    gm.press("A")
    hand.drag((10, 16))
    assert gm.picked == ["Bob 1"] and "6 m on the map" in gm.tray_text
    gm.press("Esc")
    hand.drag((20, 10), held=SHIFT).drag((20, 10), (22, 10), (25, 12))
    assert hand.spot(BOB) == (25, 12) and hand.spot(third) == (15, 18)


def test_the_circle_picks_the_targets_of_an_area_attack(gm, hand):
    hand.open()
    gm.click("Area of effect*")
    assert hand.drag((16, 10), (18, 10), (21, 10)).gm.picked == ["Bob"]
    assert len(hand.drag((16, 10), (18, 10), (23, 10)).gm.picked) == 2


def test_the_wheel_zooms_about_the_pointer_and_a_drag_pans(gm, hand):
    view, at = hand.open().view, QPointF(100, 200)
    point, scale = view.camera.metres(at), view.camera.scale
    turn = QWheelEvent(
        at, at, QPoint(), QPoint(0, 360), Qt.MouseButton.NoButton, PLAIN, Qt.ScrollPhase.NoScrollPhase, False
    )
    QApplication.sendEvent(view, turn)
    assert view.camera.scale > 1.5 * scale and view.camera.metres(at) == pytest.approx(point)
    left = view.camera.left
    assert hand.hold((14, 14), (12, 14)).view.camera.left == pytest.approx(left + 2, abs=0.1)
    assert hand.release((14, 14)).gm.press("0").page.map.view.camera.scale == scale


@pytest.mark.parametrize("suffix", ["png", "jpg", "webp", "avif"])
def test_a_dropped_picture_is_scaled_by_a_line_and_stored_once(gm, hand, suffix):
    scenes.fight(gm)
    assert gm.page.map is None
    hand.drop(hand.picture(f"cave.{suffix}")).drag((5, 3), (10, 3), (15, 3))
    gm.submit(metres="20")
    assert (hand.view.board.width, hand.view.board.height) == pytest.approx((60, 36), abs=0.4)
    assert sql(gm.path, "SELECT count(*) FROM pictures") == [(1,)]
    gm.reopen()
    assert gm.screenshot(widget=hand.view).pixelColor(hand.view.camera.pixel(30, 2).toPoint()).green() in range(95, 106)


def test_a_huge_picture_is_scaled_down_and_a_bad_one_refused(gm, hand):
    scenes.fight(gm)
    (bad := gm.folder / "notes.png").write_text("no picture")
    assert "notes.png" in hand.drop(bad).gm.error and gm.world.fight.map is None
    hand.drop(hand.picture(size=(9000, 90)))
    assert hand.view._terrain._source(hand.view.backdrop, 9000).width() == 8000


def test_a_slow_picture_shows_its_progress_and_stops_when_cancelled(gm, hand, monkeypatch):
    stopped = Event()

    def endless(path, longest, report):
        try:
            while True:
                report(0.4)
                stopped.wait(0.005)
        finally:
            stopped.set()

    def cancel():
        if (dialog := QApplication.activeModalWidget()) and dialog.findChild(QProgressBar).value() == 40:
            dialog.reject()

    monkeypatch.setattr("paravent.desktop.desk.waiting.PATIENCE", 0)
    monkeypatch.setattr("paravent.desktop.map.picture_import.read_picture", endless)
    scenes.fight(gm)
    watch = QTimer(interval=10, timeout=cancel)
    watch.start()
    hand.drop(hand.picture())
    watch.stop()
    assert stopped.wait(20) and gm.world.fight.map is None and not gm.error


def test_the_map_key_adds_a_grid_then_swaps_it_with_the_full_list(gm, hand):
    scenes.fight(gm).press("Shift+L")
    assert len(hand.view.tokens) == 4 and hand.view.width() > 500 and gm.page.roster.isVisible()
    assert not gm.press("Shift+L").page.map.isVisible() and gm.page.roster.width() > 700
    assert gm.press("Shift+L", "Ctrl+Z").world.fight.map is None and not gm.page.map.isVisible()


def test_an_exported_replay_rebuilds_the_map(gm, hand):
    hand.open().drag((10, 10), (11, 10), (12, 10))
    gm.press("5")
    hand.drag((25, 5), (30, 10), (35, 20))
    export_script(gm.session, path := gm.folder / "evening.json")
    assert documents(play(read_script(json.loads(path.read_bytes()), "")).world) == documents(gm.world)


def test_the_map_is_saved_as_a_pdf_without_its_secrets_unless_asked(gm, hand, qtbot):
    hand.open().run("encounter.disclose", combatants=[BOB], hidden=True).gm.command("Print the map")
    dialog, texts = gm.front, []
    for name in ("players.pdf", "gm.pdf"):
        qtbot.waitUntil(dialog.save_button.isEnabled)
        with gm.choosing(path := gm.folder / name):
            gm.click(dialog.save_button).click("GM’s copy")
        texts.append(PdfReader(path).pages[0].extract_text())
    assert [("Ana" in text, "Bob" in text, "Yard" in text) for text in texts] == [(True, False, False), (True,) * 3]


def test_one_key_closes_in_on_the_target_or_says_why_not(gm, hand):
    hand.open("step", apart=4).gm.type(">")
    assert hand.spot() == (13, 10) and gm.world.fight.combatant(ANA).minor_spent
    assert "already within reach" in gm.type(">").error


def test_the_six_of_a_french_keyboard_lifts_fog_and_the_minus_zooms_out(gm, hand):
    scale = hand.open().view.camera.scale
    QApplication.sendEvent(gm.page.roster, QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Minus, PLAIN, 15, 0, 0, "-"))
    assert (hand.view.tool, hand.view.camera.scale) == ("lift", scale)
    assert gm.type("-").page.map.view.camera.scale < scale


@pytest.mark.parametrize("name", GUNS)
def test_no_key_does_two_things_beside_a_map(gm, hand, name):
    hand.open(name, GUNS[name])
    keys = [move.key for move in (*gm.page.moves, *gm.page.map.moves) if move.key]
    keys += [key.toString() for action in gm.window.menus.named.values() for key in action.shortcuts()]
    assert {"Shift+L", "Ctrl+L", ">"} <= set(keys) and sorted(keys) == sorted(set(keys))


def test_the_card_of_keys_lists_the_maps_while_it_is_shown(gm, hand):
    def listed():
        words = [each.text() for each in gm.type("?").controls(gm.control("Keys"), QLabel)]
        gm.press("Esc")
        return [each in words for each in ("Paint fog", "Close in on the target")]

    hand.open()
    assert listed() == [True, True]
    gm.press("Shift+L")
    assert listed() == [False, False]


@pytest.mark.parametrize(("name", "harm"), [("pool", "Wounded, −2"), ("percentile", "8 / 10")])
def test_wounds_show_in_the_short_list_beside_the_map(gm, hand, monkeypatch, name, harm):
    written, write = [], drawing.write
    monkeypatch.setattr(drawing, "write", lambda *args: written.append(args[2]) or write(*args))
    hand.open(name)
    gm.press("D").answer("2").pick("Bob").screenshot()
    assert harm in written


def test_the_range_is_written_clear_of_whoever_stands_halfway(hand, monkeypatch):
    view, spots = hand.open(apart=20).view, []
    view.tokens[0] = view.tokens[BOB]._replace(x=20)
    monkeypatch.setattr(marks, "plate", lambda painter, camera, at, lines: spots.append(at))
    view.grab()
    assert abs(spots[0].x() - view.camera.pixel(20, 10).x()) > 30


def test_tokens_with_the_same_initials_are_told_apart():
    names = ["Candle bearer 1", "Choir boy 1", "Candle bearer 2", "Bram", "Bruno", "Ada", "Ada"]
    assert list(distinct_marks(names).values()) == ["Ca1", "Ch1", "Ca2", "Ba", "Bu", "A"]


@pytest.mark.parametrize("name", system_ids())
def test_beside_the_map_a_combatant_is_explained_on_hover_and_picked_by_a_click(hand, name):
    gm = hand.open(name).gm
    roster = gm.page.roster
    line = roster.visualRect(roster.model().index(gm.names.index("Ana")))
    at = line.center().x(), line.bottom() - 20
    assert Bubble.of(gm.hover(roster.viewport(), at).window).title == "Ana"
    assert gm.click(roster.viewport(), at).picked == ["Ana"]


def test_closing_in_offers_to_run_in_the_pool(hand):
    gm = hand.open("pool", apart=12).gm.type(">").type(">")
    assert (" runs at " in gm.title, "Run" in gm.offered) == (True, True)


def test_the_menu_is_short_and_the_hint_names_the_tool(hand):
    gm = hand.open().gm.click("Map options")
    entries = [each.text().partition("\t")[0] for each in QApplication.activePopupWidget().actions() if each.text()]
    assert entries == ["Close in on the target", "Print the map…", "Fog", "Players’ screen", "Picture and size"]
    gm.choose("Fog").choose("Cover the map")
    assert hand.view.painted.revealed() is None
    assert gm.click("Ruler*").page.map.hint.text() == "Ruler · Drag to measure."


def test_a_hovered_token_gives_its_range_and_captions_are_never_cut(hand, monkeypatch):
    written = []
    hand.open(players_open=True).run("map.set", shown=True)
    monkeypatch.setattr(marks, "plate", lambda painter, camera, at, lines: written.append([*map(say, lines)]))
    hand.view.pointer = 20, 10
    hand.view.grab()
    assert written == [["Bob", "10\xa0m"]]
    monkeypatch.setattr(drawing, "write", lambda painter, rect, words, *_: written.append(words))
    picture = QPixmap(90, 90)
    for word in ("En pleine forme", "Incommensurablement"):
        written.clear()
        with drawing.painter_on(picture) as painter:
            tokens._caption(painter, QRectF(20, 20, 48, 48), word)
        assert written == (["En pleine", "forme"] if " " in word else [])
