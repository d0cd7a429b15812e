"""The window's care of its file: backups, locks, failing disks and damage."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from threading import Event

import pytest

from paravent.database.file.locks import Lock
from paravent.database.safety import shared_pictures, soundness
from paravent.database.safety.backups import back_up, backups_of
from paravent.database.safety.shelves import folder_of
from paravent.database.session import Session
from paravent.database.store import digest
from paravent.database.upkeep.checking import examine
from paravent.desktop.cli import main
from paravent.desktop.desk.campaigns import first_session
from paravent.desktop.preferences import Preferences
from paravent.desktop.safety import upkeep_dialogs
from paravent.rules.core.play.commands import command
from paravent.rules.core.words.errors import Refused
from tests.desktop.scenes import fight, table
from tests.harm import no_room, spoil_document, spoil_page

posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows lets nobody remove an open file")


def banner(gm):
    shown = gm.settle().window.alerts.banner
    return f"{shown.title.text()}\n{shown.details.text()}" if shown.isVisible() else ""


def next_round(gm):
    gm.window.guard.make_round()
    return gm.settle()


def backup_time(gm, qtbot):
    guard = gm.window.guard
    guard.backup_due = 0
    qtbot.waitUntil(lambda: guard.make_round() or not guard.keeper.is_busy, timeout=30_000)
    return backups_of(gm.session.store.path)


def test_backups_come_by_themselves_and_only_when_something_changed(gm, qtbot):
    guard = fight(gm).window.guard
    assert backups_of(gm.path) == []
    guard.backup_due = 0
    gm.window.keep_watch()
    qtbot.waitUntil(lambda: bool(backups_of(gm.path)) and not guard.keeper.is_busy, timeout=30_000)
    assert not next_round(gm.press("N")).window.guard.keeper.is_busy
    assert [each.commands for each in backup_time(gm, qtbot)] == [1, 0]
    assert len(backup_time(gm, qtbot)) == 2
    gm.press("N").window.close()
    guard.back_up_on_leaving()
    assert (backups_of(gm.path)[0].commands, banner(gm)) == (2, "")


def test_commands_do_not_wait_for_a_backup(gm, qtbot, monkeypatch):
    reached, released, sound = Event(), Event(), soundness.has_sound_pages
    monkeypatch.setattr(soundness, "has_sound_pages", lambda db: reached.set() or (released.wait(30) and sound(db)))
    fight(gm).window.guard.backup_due = 0
    assert next_round(gm) and reached.wait(30)
    assert (gm.press("N").actor, gm.window.guard.keeper.is_busy) == ("Ana", True)
    released.set()
    assert backup_time(gm, qtbot)[-1].commands == 0


def test_restoring_first_stops_a_backup_that_could_thin_the_one_chosen(gm, monkeypatch):
    guard, busy = table(gm).window.guard, []
    gm.command("backups").click("Back up now")
    monkeypatch.setattr(upkeep_dialogs, "restored", lambda path, _: busy.append(guard.keeper.is_busy) or path)
    guard.keeper.start()
    gm.click("Restore as a copy")
    assert busy == [False]


def test_a_backup_is_restored_from_its_list_as_a_copy(gm):
    table(gm).command("backups").click("Back up now").press("Esc").edit("Player", "Max")
    gm.command("backups").click("Back up now").press("Down", "Enter")
    assert (gm.title, gm.character("Tom").player) == ("Backup restored as a copy", "")
    assert gm.session.store.path != gm.path
    with Session(gm.path) as original:
        assert original.world.character(1).player == "Max"


def test_a_moved_campaign_is_looked_for_and_its_backups_follow(gm, qtbot, tmp_path):
    fight(gm).press("N")
    old, backup = gm.path, back_up(gm.path)
    gm.open()
    moved = old.rename(tmp_path / "moved.paravent")
    assert not gm.window.open_campaign(old) and "is no longer in" in banner(gm)
    with gm.choosing(moved):
        gm.press("F9", "N")
    assert backup_time(gm, qtbot)[1].path == folder_of(moved) / backup.path.name


def test_a_deleted_campaign_is_restored_from_another_one(gm):
    back_up(old := table(gm).path)
    gm.open()
    old.unlink()
    gm.command("backups").press("Shift+Tab", "Down", "Enter")
    assert (gm.title, "Tom" in gm.listed) == ("Backup restored as a copy", True)


def test_a_backup_is_never_played_where_it_lies(gm):
    backup = back_up(fight(gm).path)
    before = backup.path.read_bytes()
    with gm.choosing(backup.path):
        assert gm.press("Ctrl+O").title == "Backup restored as a copy"
    assert (gm.press("N").actor, backup.path.read_bytes()) == ("Ana", before)
    with first_session(backup.path, Preferences(), insist=False)[0] as session:
        assert session.store.path.parent == gm.path.parent


def test_a_backup_whose_picture_is_lost_opens_and_names_it_until_the_gm_does_without(gm, monkeypatch):
    monkeypatch.setattr(shared_pictures, "WORTH_SHARING", 1)
    key = digest(face := b"a face")
    table(gm).session.run(command("character.set", character=1, field="portrait", value=key), pictures={key: face})
    backup, name = back_up(gm.path), gm.session.world.character(1).name
    (backup.path.parent / "pictures" / key).unlink()
    gm.session.store.mirror.close()
    backup.path.with_name("mirror").unlink()
    with gm.choosing(backup.path):
        assert "Pictures are missing" in banner(gm.press("Ctrl+O")) and f"“pictures”: {name}" in banner(gm)
    assert (banner(gm.press("F9")), examine(gm.session.store.path)[0]) == ("", [])


def test_a_backup_that_fails_is_told_and_can_be_tried_again(gm, qtbot):
    folder = folder_of(table(gm).path)
    folder.parent.mkdir()
    folder.write_text("in the way")
    assert backup_time(gm, qtbot) == [] and "The last backup failed" in banner(gm)
    folder.unlink()
    assert (banner(gm.press("F9")), len(backups_of(gm.path))) == ("", 1)


def test_a_campaign_that_does_not_open_offers_its_backup_and_is_left_alone(gm):
    broken = table(gm).path
    back_up(broken)
    gm.open()
    broken.write_bytes(remains := broken.read_bytes()[:5000])
    with pytest.raises(Refused):
        first_session(broken, Preferences.read())
    session, problem = first_session(broken, Preferences.read(), insist=False)
    session.close()
    with gm.choosing(problem.path):
        assert "truncated" in banner(gm.press("Ctrl+O")) and "Last good backup" in banner(gm)
    assert ("Tom" in gm.press("F9").listed, banner(gm), broken.read_bytes()) == (True, "", remains)


def test_damaged_pages_found_by_a_backup_stop_all_writing(gm, qtbot, tmp_path):
    fight(gm).quit()
    good = back_up(gm.path)
    spoil_page(gm.path, "pictures")
    damaged = gm.path.read_bytes()
    assert backup_time(gm.reopen(), qtbot) == [good] and "nothing more is written" in banner(gm)
    assert "damaged" in gm.press("N").error
    with gm.choosing(tmp_path / "repaired"):
        assert (gm.press("F9", "N").actor, banner(gm)) == ("Ana", "")
    assert (gm.path.read_bytes(), examine(tmp_path / "repaired.paravent")[0]) == (damaged, [])


def test_repaired_copies_stand_in_for_backups_until_a_damaged_character_is_deleted(gm, qtbot):
    table(gm).quit()
    spoil_document(gm.path, 2)
    assert [each.repaired for each in backup_time(gm.reopen(), qtbot)] == [True]
    assert "“Ana” is damaged" in banner(gm) and "repaired copies are kept" in banner(gm)
    listing = gm.window.workspace.sidebar.list
    listing.customContextMenuRequested.emit(listing.visualRect(listing.model().index(1, 0)).center())
    assert "Ana" not in gm.choose("Delete").listed
    assert (backup_time(gm, qtbot)[0].repaired, banner(gm)) == (False, "")
    assert "Ana" in gm.press("Ctrl+Z").listed


def test_damaged_settings_are_told_and_the_banner_can_be_closed(gm):
    fight(gm).quit()
    spoil_document(gm.path, 0)
    assert "settings were damaged" in banner(gm.reopen())
    assert (banner(gm.press("Shift+F9")), gm.press("N").actor) == ("", "Ana")


def test_a_full_disk_shows_until_a_command_is_saved_again(gm):
    fight(gm).press("N")
    with no_room():
        gm.press("N")
    assert (gm.actor, banner(gm).startswith("Cannot save: the disk")) == ("Ana", True)
    assert (gm.press("N").actor, banner(gm)) == ("Thug 1", "")


def test_notes_that_a_read_only_disk_refused_follow_the_campaign_elsewhere(gm, tmp_path):
    table(gm).window.keep_watch()
    gm.session.store.rows("PRAGMA query_only=ON")
    gm.click("Notes").type("Tall")
    assert not gm.window.close() and "Cannot save: it is read-only" in banner(gm)
    with gm.choosing(tmp_path / "elsewhere"):
        assert (gm.press("F9").title, banner(gm)) == ("Play goes on in a new file", "")
    assert (gm.reopen().character("Tom").notes, gm.path.name) == ("Tall", "elsewhere.paravent")


@posix
def test_a_disk_that_goes_is_noticed_before_any_command_and_the_fight_moves(gm, tmp_path):
    (stick := tmp_path / "stick").mkdir()
    fight(gm).quit()
    gm.open(Path(shutil.copy(gm.path, stick))).press("N")
    shutil.rmtree(stick)
    assert "its disk is gone" in banner(next_round(gm))
    with gm.choosing(tmp_path / "elsewhere"):
        assert gm.press("F9", "N").actor == "Thug 1"
    assert gm.reopen().press("Ctrl+Z", "Ctrl+Z").actor == "Tom"


@posix
def test_a_campaign_deleted_in_play_outlives_a_gm_who_just_leaves(gm):
    deleted = fight(gm).press("N").path
    deleted.unlink()
    assert "A backup has just been made" in banner(next_round(gm))
    assert not gm.open().window.open_campaign(deleted)
    assert gm.press("Shift+F9").actor == "Ana"


def test_a_second_window_only_reads_follows_the_first_and_takes_over(gm):
    fight(gm).quit()
    first = Lock(gm.path)
    assert first.take()
    assert "Read-only" in banner(gm.reopen()) and "another window" in gm.press("N").error
    assert not first.is_called() and gm.press("F9") and first.answer()
    with Session(gm.path) as other:
        other.run(command("pool.pass", actor=1))
    assert next_round(gm).actor == "Ana"
    first.release()
    assert (banner(next_round(gm)), gm.press("N").actor, first.take()) == ("", "Thug 1", False)


def test_launching_again_raises_the_first_window_and_ends(gm, qtbot):
    table(gm).window.keep_watch()
    gm.window.showMinimized()
    line = [sys.executable, "-m", "paravent", str(gm.path)]
    with subprocess.Popen(line, cwd=Path(__file__).parents[3], env=os.environ) as second:
        try:
            qtbot.waitUntil(lambda: second.poll() is not None, timeout=120_000)
        finally:
            second.kill()
    assert (second.returncode, gm.window.isMinimized()) == (0, False)


def test_an_import_from_the_command_line_shows_up_and_trimming_is_refused(gm, tmp_path, capsys):
    (path := tmp_path / "zed.json").write_text(json.dumps({"system": "pool", "name": "Zed"}))
    table(gm).edit("Player", "Max")
    assert (main(["import", str(gm.path), str(path)]), main(["trim", str(gm.path)])) == (0, 1)
    assert "another window" in capsys.readouterr().err and "Zed" in next_round(gm).listed
    gm.quit()
    assert [each.name for each in gm.path.parent.glob(f"{gm.path.name}*")] == [gm.path.name]


def test_trimming_from_the_window_keeps_the_log(gm):
    log = fight(gm).press("N", "N").log
    gm.command("trim").press("End", "Enter")
    assert (gm.title, gm.session.undo_title, gm.log) == ("Campaign trimmed", None, log)
    assert "undo history: 2 → 0" in gm.tray_text and backups_of(gm.path)[0].commands == 2
    assert gm.press("N", "Ctrl+Z", "Ctrl+Z").actor == "Thug 1"
