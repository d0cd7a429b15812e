import json
from threading import Event

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QLabel

from paravent.database.exchange.recognising import read_source
from paravent.database.scripts.sample import create_sample
from paravent.desktop.exchange.actions import export_characters
from paravent.desktop.exchange.dropping import DropZone
from paravent.desktop.exchange.import_dialog import ImportDialog
from paravent.rules.core.play.commands import command
from tests.database.forms import Player, printed
from tests.database.workbooks import two_rosters
from tests.desktop.scenes import table

SHIFT = Qt.KeyboardModifier.ShiftModifier


def drag(gm, *paths, drop=True):
    data, spot = QMimeData(), QPointF(gm.window.rect().center())
    data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    how = (Qt.DropAction.CopyAction | Qt.DropAction.MoveAction, data, Qt.MouseButton.LeftButton, SHIFT)
    event = QDragEnterEvent(spot.toPoint(), *how)
    QApplication.sendEvent(gm.window.windowHandle(), event)
    if drop and event.isAccepted():
        QApplication.sendEvent(gm.window.windowHandle(), event := QDropEvent(spot, *how))
    gm.settle()
    return event


def shown(dialog):
    return [each.text() for each in dialog.details.widget().findChildren(QLabel)]


def test_a_dropped_roster_is_previewed_then_imported_as_chosen_in_one_undo(gm, tmp_path):
    listed = table(gm).listed
    (tmp_path / "crew.csv").write_text("Nom;Système;Logique\nTom;pool;6\nAda;pool;2\nBo;pool;2\n", "cp1252")
    assert drag(gm, tmp_path / "crew.csv").dropAction() == Qt.DropAction.CopyAction
    dialog = gm.front
    assert isinstance(dialog, ImportDialog) and gm.listed == listed
    at = shown(dialog).index("Logic")
    assert shown(dialog)[at + 1 : at + 3] == ["3", "6"]
    gm.press("Down", "Right")
    assert dialog.totals.text() == "1 to add · 1 to update · 1 skipped"
    gm.press("Enter")
    assert gm.character("Tom").values.logic == 6
    assert "Bo" in gm.listed and "Ada" not in gm.listed
    assert gm.press("Ctrl+Z").listed == listed and gm.character("Tom").values.logic == 3


def test_a_sheet_that_comes_back_shows_its_differences_and_is_logged(gm, tmp_path):
    id = table(gm).character("Tom").id
    path = Player(printed(gm.session.world, id)).write({"1:concept": "Écuyer"}).save(tmp_path / "tom.pdf")
    with gm.choosing(path):
        assert shown(gm.press("Ctrl+I").front)[-3:] == ["Concept", "—", "Écuyer"]
        assert gm.press("Esc").character("Tom").concept == ""
        gm.press("Ctrl+I", "Enter")
    assert "Tom is updated from a file" in gm.log
    assert gm.reopen().character("Tom").concept == "Écuyer"


def test_pictures_are_left_to_others_and_a_bad_file_is_named(gm, tmp_path):
    table(gm).window.prefer("theme", "dark")
    (zone,) = gm.window.findChildren(DropZone)
    drag(gm, tmp_path / "map.png", drop=False)
    assert not zone.isVisible()
    drag(gm, tmp_path / "gone.json", drop=False)
    assert zone.isVisible()
    drag(gm, tmp_path / "gone.json")
    assert not zone.isVisible() and "gone.json" in gm.error


def test_pasting_a_namesake_asks_what_to_do(gm):
    QApplication.clipboard().setText(json.dumps({"system": "pool", "name": "Tom", "player": "<b>Ann"}))
    table(gm).press("Ctrl+Shift+V", "Ctrl+Enter")
    assert gm.listed.count("Tom") == 1 and gm.character("Tom").player == "<b>Ann"


def test_a_roster_is_exported_from_the_menu(gm, tmp_path):
    with table(gm).choosing(tmp_path / "all.csv"):
        gm.command("export a roster").click("Export the GM’s copy…")
    assert "Tom" in [each.name for each in read_source(tmp_path / "all.csv").characters]


def test_a_players_copy_has_the_party_without_its_secrets(gm, tmp_path):
    table(gm).session.run(command("character.set", character=gm.character("Tom").id, field="gm_notes", value="Spy"))
    with gm.choosing(tmp_path / "party.json"):
        dialog = gm.command("export all characters").front
        assert any("GM notes (1)" in each.text() for each in dialog.findChildren(QLabel))
        gm.click("Export a players’ copy…")
    copied = read_source(tmp_path / "party.json").characters
    assert {(each.party, each.gm_notes) for each in copied} == {(True, "")}
    assert "Tom" in [each.name for each in copied] and gm.character("Tom").gm_notes == "Spy"


def in_party(gm, *names):
    return [name for name in names if gm.character(name).party]


def test_only_those_with_a_player_join_the_party_unless_the_gm_ticks_them(gm, tmp_path):
    (tmp_path / "town.csv").write_text("name,system,player\nIda,pool,Max\nSpy,pool,\nMayor,pool,\n")
    drag(table(gm), tmp_path / "town.csv")
    assert gm.front.joining.text().endswith("shows: Ida")
    assert gm.press("Down", "Down", "Space").front.joining.text().endswith("shows: Ida, Mayor")
    assert in_party(gm.press("Enter").reopen(), "Ida", "Spy", "Mayor") == ["Ida", "Mayor"]


def test_an_update_leaves_the_party_as_it_is_unless_the_gm_says_otherwise(gm, tmp_path):
    (tmp_path / "tom.csv").write_text("name,system,logic\nTom,pool,6\n")
    drag(table(gm), tmp_path / "tom.csv")
    assert gm.front.joining.text() == "Nobody joins the party."
    assert gm.press("Enter").character("Tom").party
    gm.press("Ctrl+Z")
    drag(gm, tmp_path / "tom.csv")
    assert not gm.press("Space", "Enter").character("Tom").party


def test_a_new_character_or_a_duplicate_does_not_follow_the_open_sheet_into_the_party(gm):
    gm.open().press("Ctrl+N").submit(name="Tom").press("Ctrl+N").submit(name="Spy")
    gm.create_character("Ida", "pool").press("Ctrl+D")
    assert in_party(gm, "Tom", "Spy", "Ida", "Ida 2") == ["Tom", "Ida"]


@pytest.mark.parametrize("stray", [b"\xe9", b"\x92"])
def test_the_preview_offers_another_encoding(gm, tmp_path, stray):
    (tmp_path / "crew.csv").write_bytes("name;system\nHélène;pool\nRen".encode() + stray + b";pool\n")
    drag(table(gm), tmp_path / "crew.csv")
    dialog = gm.front
    assert "in the preview" in dialog.remarks.text() + dialog.error.text()
    dialog.encodings.setFocus()
    gm.press("Home")
    assert "not UTF-8, first at line 3" in dialog.remarks.text()
    assert "Hélène" in gm.press("Enter").listed


def test_the_preview_asks_for_an_encoding_when_the_first_reading_fails(gm, tmp_path):
    (tmp_path / "crew.csv").write_bytes("Nom;Système\nHélène;pool\nRen".encode() + b"\xe9;pool\n")
    drag(table(gm), tmp_path / "crew.csv")
    dialog = gm.front
    assert dialog.error.text() and dialog.encodings.placeholderText() == "Pick one…"
    dialog.encodings.setFocus()
    gm.press("Down")
    assert dialog.encodings.currentText() == "UTF-8" and "Hélène" in gm.click("Import").listed


def test_a_wrong_encoding_empties_the_preview_until_the_right_one_is_picked(gm, tmp_path):
    (tmp_path / "crew.csv").write_text("Nom;Système\nHélène;pool\nFrançois;pool\nJérôme;pool\n", "cp1252")
    drag(table(gm), tmp_path / "crew.csv")
    dialog = gm.front
    assert dialog.encodings.currentText() == "Windows-1252" and "read as Windows-1252" in dialog.remarks.text()
    dialog.encodings.setFocus()
    gm.press("Up")
    assert (dialog.people.count(), dialog.confirm.isEnabled()) == (0, False) and "not UTF-8" in dialog.error.text()
    assert "Jérôme" in gm.press("Down").click("Import").listed


def test_a_slow_reading_leaves_the_window_alive_and_can_be_given_up(gm, tmp_path, monkeypatch):
    release = Event()
    monkeypatch.setattr("paravent.desktop.desk.waiting.PATIENCE", 0)
    monkeypatch.setattr("paravent.database.exchange.transfers.read_all", lambda *_: release.wait(20))
    watch = QTimer(interval=10)
    watch.timeout.connect(lambda: (dialog := QApplication.activeModalWidget()) and dialog.reject())
    with table(gm).choosing(tmp_path / "slow.pdf"):
        watch.start()
        gm.press("Ctrl+I")
    watch.stop()
    release.set()
    assert not gm.window.findChildren(ImportDialog) and not gm.error


def test_a_dropped_campaign_gives_its_characters_or_is_opened(gm, tmp_path):
    create_sample(tmp_path / "other.paravent", "en")
    drag(table(gm), tmp_path / "other.paravent")
    assert gm.front.people.count() > 3
    gm.click("Open this campaign instead")
    assert gm.session.store.path.name == "other.paravent"


def test_a_dropped_workbook_asks_for_its_sheet_and_a_roster_leaves_as_either_kind(gm, tmp_path):
    drag(table(gm), two_rosters(tmp_path))
    assert gm.front.sheets.currentText() == "Héros (1 row)"
    gm.press("Down").click("See the preview")
    assert {"Bo", "Cy"} <= set(gm.click("Import").listed) and "Ada" not in gm.listed
    for typed, written in (("crew", "crew.xlsx"), ("crew.csv", "crew.csv")):
        with gm.choosing(tmp_path / typed):
            export_characters(gm.window, suffix=".xlsx")
            gm.settle()
            gm.click("Export the GM’s copy…")
        assert "Cy" in [each.name for each in read_source(tmp_path / written).characters]
