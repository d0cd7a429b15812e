import json

import pytest

from paravent.database.session import Session
from tests.desktop.scenes import fight, table, wounds


def test_a_new_campaign_then_back_to_the_recent_one(gm, tmp_path):
    with table(gm).choosing(tmp_path / "Salt"):
        gm.press("Ctrl+Shift+N")
    assert (gm.window.windowTitle(), gm.listed) == ("Salt — Paravent", [])
    gm.submit(name="Zed", system="pool").click("Salt").choose("Open recent").choose(str(gm.path))
    assert "Tom" in gm.listed
    with gm.choosing(tmp_path / "Salt.paravent"):
        assert gm.press("Ctrl+O").listed == ["Party", "Zed"]


def test_a_new_campaign_proposes_the_system_that_was_being_played(gm, tmp_path):
    with gm.open().create_character("Ana", "step").choosing(tmp_path / "Salt"):
        gm.press("Ctrl+Shift+N")
    assert gm.submit(name="Zed").character("Zed").system == "step"


def test_a_new_campaign_never_replaces_a_file(gm, tmp_path):
    (path := tmp_path / "old.paravent").write_text("Precious")
    with table(gm).choosing(path):
        assert "old.paravent" in gm.press("Ctrl+Shift+N").error
    assert path.read_text() == "Precious"


def test_a_copy_holds_even_what_was_being_typed_and_stays_apart(gm, tmp_path):
    with table(gm).click("Player").type("Lou").choosing(tmp_path / "copy"):
        assert gm.press("Ctrl+Shift+S").title == "Saved"
    tom = gm.edit("Player", "Max").character("Tom")
    with Session(tmp_path / "copy.paravent") as copy:
        assert (copy.world.character(tom.id).player, tom.player) == ("Lou", "Max")


def test_an_exported_character_is_imported_elsewhere_as_one_undo(gm, tmp_path):
    with table(gm).choosing(tmp_path / "tom.json"):
        gm.command("export this").click("Export the GM’s copy…").open().press("Ctrl+I", "Enter")
    assert gm.listed == ["Party", "Tom"]
    assert gm.control("Sword: 8 dice ↺1")
    assert gm.press("Ctrl+Z").listed == []


@pytest.mark.parametrize(("keys", "name"), [("Ctrl+O", "bad.paravent"), ("Ctrl+I", "bad.json")])
def test_a_bad_file_is_named_and_changes_nothing(gm, tmp_path, keys, name):
    listed, path = table(gm).listed, tmp_path / name
    unknown_system = json.dumps({"system": "chess", "name": "Rook"}).encode()
    for content in (None, b"", b"\x89PNG junk", gm.path.read_bytes()[:5000], unknown_system):
        if content is not None:
            path.write_bytes(content)
        with gm.command("about").choosing(path):
            assert name in gm.press(keys).error
        assert (gm.listed, gm.session.undo_title) == (listed, None)
        assert (path.read_bytes() if path.exists() else None) == content


def test_a_cancelled_dialog_does_nothing(gm):
    with table(gm).choosing():
        gm.press("Ctrl+O", "Ctrl+I", "Ctrl+Shift+N", "Ctrl+Shift+S")
    assert (gm.title, gm.error, gm.session.store.path) == ("Dice tray", "", gm.path)


def test_a_full_disk_is_told_at_once_and_the_command_can_be_retried(gm):
    database = table(gm).session.store._db
    database.execute("PRAGMA max_page_count=1")  # Which means: no more than now.
    gm.click("Notes").control("Notes").insertPlainText("x " * 20_000)
    assert "the disk is full" in gm.press("Tab").error
    assert (gm.character("Tom").notes, gm.session.undo_title) == ("", None)
    database.execute("PRAGMA max_page_count=100000")
    assert len(gm.reopen().character("Tom").notes) >= 39_999


def test_a_form_stays_open_when_the_disk_refuses_its_command(gm):
    database = fight(gm).session.store._db
    database.execute("PRAGMA query_only=ON")
    assert gm.press("D").answer(3).error
    assert (wounds(gm, "Thug 1"), gm.log) == ((0, 0, 0), "")
    database.execute("PRAGMA query_only=OFF")
    assert wounds(gm.press("Enter"), "Thug 1") == (2, 0, 1)
