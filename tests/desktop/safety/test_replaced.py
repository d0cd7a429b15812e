"""A sync client, or the GM, puts another copy in the campaign's place."""

import shutil
import sys
from datetime import UTC, datetime, timedelta

import pytest

from paravent.database.safety.backups import back_up, backups_of
from paravent.database.session import Session
from paravent.database.upkeep.trimming import trim
from paravent.desktop.cli import main
from paravent.rules.core.play.commands import command
from tests.desktop.safety.test_guard import banner, next_round
from tests.desktop.scenes import table
from tests.harm import put_in_place_of, spoil_page

TOLD = "replaced by a copy that lacks some of your play"
_RENAMES = pytest.mark.skipif(sys.platform == "win32", reason="Windows lets nobody rename over an open file")
WAYS = [pytest.param("renamed", marks=_RENAMES), "overwritten"]


def copy_of(gm, *players, undone=0):
    other = gm.folder / "other.paravent"
    gm.session.store.save_copy(other) if gm.window else shutil.copyfile(gm.path, other)
    with Session(other) as session:
        for _ in range(undone):
            session.undo()
        for player in players:
            session.run(command("character.set", character=1, field="player", value=player))
    return other


def diverged(gm):
    """By one command each. No backup has this side's, as after a crash."""
    other = copy_of(table(gm), "Theirs")
    gm.edit("Player", "Mine")
    return other


def player(gm):
    return gm.character("Tom").player


def test_a_closed_campaign_that_was_replaced_offers_the_version_that_it_lost(gm):
    other = diverged(gm)
    gm.quit()
    put_in_place_of(campaign := gm.path, other)
    assert TOLD in banner(gm.reopen()) and TOLD in banner(gm.reopen()) and player(gm) == "Theirs"
    gm.click("Open my version")
    assert (player(gm), banner(gm), campaign.read_bytes()) == ("Mine", "", other.read_bytes())
    assert (player(gm.press("Ctrl+Z")), banner(gm.open(campaign))) == ("", "")


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(("choice", "expected"), [("Open my version", "Mine"), ("Open the other copy", "Theirs")])
def test_an_open_campaign_that_is_replaced_offers_both_versions(gm, way, choice, expected):
    other = diverged(gm)
    put_in_place_of(campaign := gm.path, other, way)
    assert TOLD in banner(next_round(gm))
    assert (player(gm.click(choice)), banner(gm), campaign.read_bytes()) == (expected, "", other.read_bytes())
    assert player(gm.edit("Player", "Later").reopen()) == "Later"
    assert sum(each.branch for each in backups_of(campaign)) == 1


@pytest.mark.parametrize("way", WAYS)
def test_a_command_is_not_written_into_a_copy_that_has_just_arrived(gm, way):
    other = diverged(gm)
    put_in_place_of(gm.path, other, way)
    assert "replaced" in gm.press("Ctrl+Z").error
    assert TOLD in banner(next_round(gm)) and gm.path.read_bytes() == other.read_bytes()


@pytest.mark.parametrize("way", [*WAYS, "closed"])
@pytest.mark.parametrize("undone", [0, 1])
def test_a_copy_that_has_only_gone_further_is_followed_without_a_word(gm, way, undone):
    other = copy_of(table(gm).edit("Player", "Mine"), "Theirs", undone=undone)
    trim(other, keep=0)
    if way == "closed":
        gm.quit()
    put_in_place_of(gm.path, other, way)
    assert (player(gm.reopen() if way == "closed" else next_round(gm)), banner(gm)) == ("Theirs", "")
    assert (player(gm.edit("Player", "Later").reopen()), banner(gm)) == ("Later", "")


def test_an_older_copy_is_told_too(gm):
    older = copy_of(table(gm))
    gm.edit("Player", "Mine").quit()
    put_in_place_of(gm.path, older)
    assert TOLD in banner(gm.reopen()) and player(gm.click("Open my version")) == "Mine"


def test_the_lost_version_outlasts_thinning_and_is_named_by_the_check(gm, capsys):
    other = diverged(gm)
    gm.quit()
    put_in_place_of(gm.path, other)
    assert main(["check", str(gm.path)]) == 0 and TOLD in capsys.readouterr().out
    assert banner(gm.reopen().click("Close")) == banner(gm.reopen()) == ""
    for minute in range(9):
        gm.session.run(command("clock.advance", hours=1))
        back_up(gm.path, now=datetime.now(UTC) + timedelta(minutes=minute))
    (lost,) = (each for each in backups_of(gm.path) if each.branch)
    with Session(lost.path) as session:
        assert session.world.character(1).player == "Mine" and len(backups_of(gm.path)) < 10


def test_without_a_usable_mirror_the_last_backup_is_the_lost_version(gm):
    other = diverged(gm)
    gm.quit()
    spoil_page(back_up(gm.path).path.with_name("mirror"), "entities")
    put_in_place_of(gm.path, other)
    assert player(gm.reopen().click("Open my version")) == "Mine"


def test_a_mirror_that_a_power_cut_spoiled_is_made_again(gm):
    table(gm).edit("Player", "First").quit()
    back_up(gm.path).path.with_name("mirror").write_bytes(bytes(5000))
    other = copy_of(gm, "Theirs")
    gm.reopen().edit("Player", "Mine").quit()
    put_in_place_of(gm.path, other)
    assert player(gm.reopen().click("Open my version")) == "Mine"


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(("choice", "expected"), [("Open my version", "Mine"), ("Open the other copy", "Theirs")])
def test_the_choice_of_versions_outlasts_a_warning_about_waiting_notes(gm, way, choice, expected):
    other = diverged(gm)
    put_in_place_of(gm.path, other, way)
    next_round(gm).click("Notes").type("Tall")
    files = set(gm.path.parent.glob("*.paravent"))
    assert "notes are not saved" in gm.click(choice).error and set(gm.path.parent.glob("*.paravent")) == files
    assert player(gm.click(choice)) == expected
