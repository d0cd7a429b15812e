import os
import shutil
from contextvars import copy_context
from itertools import count
from random import Random

import pytest

from paravent.database.exchange.recognising import read_source
from paravent.database.file.stopping import Stopped, stop_by
from paravent.database.safety import backups, shared_pictures
from paravent.database.safety.backups import back_up, backups_of, restore
from paravent.database.safety.shared_pictures import alone_on
from paravent.database.safety.shelves import MIRROR, folder_of
from paravent.database.session import Session
from paravent.database.store import Store, digest
from paravent.database.upkeep.checking import examine
from paravent.database.upkeep.rescue import rescue
from paravent.database.upkeep.trimming import trim
from paravent.rules.core.play.commands import command
from paravent.rules.core.words.text import Text
from tests.harm import forbidden, spoil_page
from tests.play import empty_campaign, say, sql

ANA, TOM, OTHER = (b"\xff\xd8\xff" + Random(seed).randbytes(600_000) for seed in range(3))


def paint(path, character, picture):
    with Session(path) as session:
        change = command("character.set", character=character, field="portrait", value=digest(picture))
        session.run(change, pictures={digest(picture): picture})


def held(path):
    return {data for (data,) in sql(path, "SELECT data FROM pictures")}


def shared(path):
    return {each.read_bytes() for each in (folder_of(path) / "pictures").iterdir()}


def restored(backup, beside):
    restore(backup, copy := beside.with_name(f"{len(list(beside.parent.iterdir()))}.paravent"))
    return copy


@pytest.fixture
def painted(tmp_path):
    (tmp_path / "table").mkdir()
    with Session(path := empty_campaign(tmp_path / "table" / "painted.paravent")) as session:
        for name in ("Ana", "Tom"):
            session.run(command("character.create", system="pool", name=name))
    paint(path, 1, ANA)
    paint(path, 2, TOM)
    return path


@pytest.fixture
def keeping_one(monkeypatch):
    monkeypatch.setattr(backups, "worth_keeping", lambda found: set(found[:1]))


def replace_tom(path):
    paint(path, 2, OTHER)
    sql(path, "DELETE FROM pictures WHERE digest = ?", digest(TOM))


def test_each_picture_is_stored_once_and_each_backup_restores_as_the_campaign_was(painted):
    first, before = back_up(painted), sql(painted, "SELECT * FROM steps")
    assert back_up(painted) == first
    paint(painted, 2, OTHER)
    second = back_up(painted)
    assert (shared(painted), held(first.path), held(second.path)) == ({ANA, TOM, OTHER}, set(), set())
    assert first.size < 100_000 and first.shares_pictures and "no-pictures" in first.path.name
    assert "“pictures”" in first.path.with_name("README.txt").read_text("utf-8")
    copy, catalogue = restored(first, painted), "SELECT name, sql FROM sqlite_master ORDER BY name"
    assert (held(copy), sql(copy, "SELECT * FROM steps"), examine(copy)[0]) == ({ANA, TOM}, before, [])
    assert sql(copy, catalogue) == sql(painted, catalogue)


def test_a_whole_backup_from_before_stays_as_it_is_and_restores(painted):
    folder_of(painted).mkdir(parents=True)
    old = shutil.copyfile(painted, folder_of(painted) / "20200101-120000-4.paravent")
    assert back_up(painted).path == old
    replace_tom(painted)
    back_up(painted)
    assert held(old) == held(restored(backups_of(painted)[1], painted)) == {ANA, TOM}


def test_a_backup_before_an_upgrade_is_whole(painted):
    assert held(back_up(painted, before_upgrade=True).path) == {ANA, TOM}


def test_a_trimmed_picture_goes_with_the_last_backup_that_needs_it(painted, keeping_one):
    paint(painted, 2, OTHER)
    trim(painted, keep=0)
    assert (held(painted), shared(painted)) == ({ANA, OTHER}, {ANA, TOM, OTHER})
    back_up(painted)
    assert shared(painted) == {ANA, OTHER}


@pytest.mark.parametrize("is_damaged", [False, True])
def test_a_backup_that_was_renamed_or_cannot_be_read_keeps_its_pictures(painted, keeping_one, is_damaged):
    kept = (first := back_up(painted).path).rename(first.with_stem("before the dragon"))
    if is_damaged:
        kept.write_bytes(kept.read_bytes()[:5000])
    replace_tom(painted)
    back_up(painted)
    assert shared(painted) == {ANA, TOM, OTHER}


def test_while_another_program_is_sharing_a_backup_is_whole_and_removes_no_picture(painted, keeping_one, monkeypatch):
    back_up(painted)
    replace_tom(painted)
    monkeypatch.setattr(shared_pictures, "PATIENCE_MS", 0)
    with alone_on(folder_of(painted)):
        assert (held(back_up(painted).path), shared(painted)) == ({ANA, OTHER}, {ANA, TOM})


class Killed(BaseException):
    pass


def test_a_backup_stopped_before_any_renaming_or_removal_leaves_all_backups_sound(painted, keeping_one, monkeypatch):
    back_up(painted)
    replace_tom(painted)
    start = shutil.copytree(shelf := folder_of(painted), painted.parent.with_name("start"))

    def mortal(act, lives):
        def acting(*arguments, **options):
            if next(lives) <= 0:
                raise Killed
            return act(*arguments, **options)

        return acting

    for moment in count():
        shutil.rmtree(shelf)
        shutil.copytree(start, shelf)
        try:
            with monkeypatch.context() as patch:
                lives = count(moment, -1)
                for name in ("replace", "unlink"):
                    patch.setattr(os, name, mortal(getattr(os, name), lives))
                back_up(painted)
            break
        except Killed:
            assert {tuple(examine(each.path)[0]) for each in backups_of(painted)} == {()}
    assert moment > 5 and shared(painted) == {ANA, OTHER}


@pytest.mark.parametrize("harm", [os.remove, lambda file: file.write_bytes(OTHER)])
def test_a_lost_picture_is_named_the_rest_restores_and_the_next_backup_mends_it(painted, harm):
    backup = back_up(painted)
    harm(folder_of(painted) / "pictures" / digest(TOM))
    copy = restored(backup, painted)
    told = "1 picture of this backup could not be read from its folder “pictures”: Tom"
    assert (held(copy), list(map(say, examine(copy)[0]))) == ({ANA}, [told])
    assert back_up(painted) == backup
    with Session(copy) as session:
        assert (session.store.missing_pictures, held(copy)) == (None, {ANA, TOM})


def test_a_backup_copied_out_is_read_untouched_and_made_whole_when_played(painted):
    copy = shutil.copyfile(back_up(painted).path, painted.with_name("copy.paravent"))
    before = copy.read_bytes()
    with Store(copy) as store:
        store.save_copy(saved := painted.with_name("saved.paravent"))
    assert (set(read_source(copy).pictures.values()), held(saved), copy.read_bytes()) == (
        {ANA, TOM},
        {ANA, TOM},
        before,
    )
    Session(copy).close()
    assert held(copy) == {ANA, TOM}


def test_on_another_computer_it_says_what_it_lacks_until_the_folder_is_beside_it(painted, monkeypatch, tmp_path):
    copy = shutil.copyfile(backup := back_up(painted).path, painted.with_name("copy.paravent"))
    monkeypatch.setenv("PARAVENT_HOME", str(tmp_path / "elsewhere"))
    with Session(copy) as session:
        assert say(session.store.missing_pictures).endswith("“pictures”: Ana, Tom")
    assert "2 pictures" in say(read_source(copy).remarks[0])
    shutil.copytree(backup.with_name("pictures"), copy.with_name("pictures"))
    Session(copy).close()
    assert (held(copy), examine(copy)[0]) == ({ANA, TOM}, [])


def test_the_pictures_follow_a_campaign_that_moves(painted):
    back_up(painted)
    replace_tom(moved := painted.rename(painted.with_name("moved.paravent")))
    back_up(moved)
    assert held(restored(backups_of(moved)[1], moved)) == {ANA, TOM}


def test_a_repair_takes_pictures_from_those_that_backups_share(painted):
    back_up(painted)
    spoil_page(painted, "pictures")
    with Session(painted) as session:
        assert rescue(session, repaired := painted.with_name("repaired.paravent")) == []
    assert held(repaired) == {ANA, TOM}


@pytest.mark.parametrize("name", [MIRROR, "20200101-120000-4.paravent"])
def test_pictures_lost_from_their_folder_are_restored_from_any_whole_copy_on_the_shelf(painted, name):
    backup = back_up(painted)
    shutil.copyfile(painted, backup.path.with_name(name))
    spoil_page(shutil.copyfile(painted, backup.path.with_name("20210101-120000-4.paravent")), "pictures")
    shutil.rmtree(backup.path.with_name("pictures"))
    assert (held(copy := restored(backup, painted)), examine(copy)[0]) == ({ANA, TOM}, [])


def test_the_backup_of_a_copy_that_is_not_whole_outlives_the_pictures_beside_that_copy(painted, monkeypatch, tmp_path):
    stick = shutil.copytree(back_up(painted).path.parent, tmp_path / "stick")
    monkeypatch.setenv("PARAVENT_HOME", str(tmp_path / "elsewhere"))
    backup = back_up(next(stick.glob("*.paravent")))
    shutil.rmtree(stick)
    assert held(restored(backup, painted)) == {ANA, TOM}


def test_a_backup_whose_pictures_cannot_be_shared_is_kept_whole(painted):
    with forbidden(folder_of(painted) / "pictures"):
        backup = back_up(painted)
    assert (backup.shares_pictures, held(backup.path)) == (False, {ANA, TOM})


def test_a_trim_can_still_be_given_up_once_its_backup_has_saved_pictures(painted):
    def check():
        if any(folder_of(painted).glob("pictures/[!.]*")):
            raise Stopped(Text("Stop"))

    with pytest.raises(Stopped):
        copy_context().run(lambda: stop_by(check) or trim(painted, keep=0, drop_log=True))
    assert sql(painted, "SELECT count(*) FROM steps") == [(4,)]
