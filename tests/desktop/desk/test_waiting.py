"""What grows with the campaign is either not read, or read on another thread."""

import gc
import threading
from dataclasses import replace

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QWidget
from shiboken6 import delete

from paravent.database import lending
from paravent.database import session as sessions
from paravent.database.file.connection import Database
from paravent.database.session import Session
from paravent.database.store import Store, create_campaign
from paravent.desktop.desk import waiting
from paravent.desktop.kit import threads
from paravent.rules.core.binder import destinations
from paravent.rules.core.play.chance import Chance
from paravent.rules.core.play.commands import RULES, command
from paravent.rules.core.public.forum import read_round
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.pages import BinderPage
from paravent.rules.core.state.world import World
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Text
from paravent.rules.pool.downtime.care import rest_form
from paravent.testing.random_play import do, skirmish

CROWD, FOE, FIGHT = 60, Id(3), Id(4)


def crowded(path, system="pool"):
    """A skirmish among bystanders and pages."""
    world = skirmish(system)
    foe, first = world.character(FOE), world.campaign.next_id
    crowd = [replace(foe, id=first + at, name=f"Extra {at}") for at in range(CROWD)]
    pages = [BinderPage(id=first + CROWD + at, name=f"Page {at}", rank=at, text="[[Orc]]") for at in range(CROWD)]
    world.campaign.next_id += 2 * CROWD
    create_campaign(path, [*map(world.find, world.summaries()), *crowd, *pages])
    return path


@pytest.fixture
def rows(monkeypatch):
    """How many rows each query gave to this thread."""
    counts, execute = [], Database.execute

    def counted(*arguments, **options):
        found = execute(*arguments, **options)
        counts.append(len(found) * (threading.current_thread() is threading.main_thread()))
        return found

    monkeypatch.setattr(Database, "execute", counted)
    return counts


@pytest.fixture
def large(gm, tmp_path, monkeypatch):
    monkeypatch.setattr(lending, "FETCHED_AT_ONCE", 10)
    monkeypatch.setattr(waiting, "PATIENCE", None)
    monkeypatch.setattr("paravent.desktop.desk.mentioned._PAUSE_MS", 10**6)
    return gm.open(crowded(tmp_path / "large.paravent"))


@pytest.fixture
def cancelling(monkeypatch):
    """The work waits at its first query until the GM has pressed Cancel."""
    pressed, check = threading.Event(), waiting.Progress.__call__
    monkeypatch.setattr(waiting, "PATIENCE", 0)
    monkeypatch.setattr(waiting.Progress, "__call__", lambda *given: pressed.wait(20) and check(*given))

    def press():
        if isinstance(dialog := QApplication.activeModalWidget(), waiting._Waiting):
            dialog.reject()
            pressed.set()

    watch = QTimer(interval=5)
    watch.timeout.connect(press)
    watch.start()
    yield
    watch.stop()


def test_a_post_about_an_old_fight_reads_nothing_of_what_followed(tmp_path, rows):
    with Session(crowded(tmp_path / "old.paravent"), seed=1) as session:
        session.run(command("encounter.end", encounter=FIGHT), finish=True)
        expected = read_round(session.log, FIGHT, 1)
        for _ in range(40):
            session.run(command("clock.advance", minutes=1), finish=True)
        rows.clear()
        assert read_round(session.fight_log(FIGHT), FIGHT, 1) == expected != []
        assert sum(rows) < 5


def test_moving_many_pages_lists_the_names_only_twice(monkeypatch):
    pages = [BinderPage(id=Id(at), name=f"P{at}", folder="Act", text=f"[[Act/P{at % 20 + 1}]]") for at in range(1, 21)]
    world, listed, directory = World(pages), [], destinations._directory
    monkeypatch.setattr(destinations, "_directory", lambda state: listed.append(state) or directory(state))
    do(world, command("page.rename_folder", folder="Act", name="Scene"), Chance(1))
    assert (world.find(Id(1)).text, len(listed)) == ("[[P2]]", 2)


def test_a_command_that_reads_much_goes_on_elsewhere_with_the_same_dice(tmp_path, monkeypatch):
    def rolls_then_reads(table):
        RULES["dice.roll"](table, "10D100")
        for id in table.summaries():
            table.find(id)
        RULES["dice.roll"](table, "10D100")

    monkeypatch.setitem(RULES, "test.read", rolls_then_reads)
    monkeypatch.setattr(lending, "FETCHED_AT_ONCE", 10)
    waits = []
    with Session(crowded(tmp_path / "a.paravent"), 1) as plain, Session(crowded(tmp_path / "b.paravent"), 1) as other:
        other.wait_for = lambda work: waits.append(work) or work()
        one, two = (each.run(command("test.read"), finish=True) for each in (plain, other))
    assert (len(waits), len(two.answers), two.answers) == (1, 2, one.answers)


def test_a_renaming_and_a_form_leave_the_reading_to_another_thread(large, rows):
    large.window.desk.open(rest_form)
    assert len(large.tray.form.form.fields[0].choices) > CROWD
    large.window.desk.run(command("character.set", character=FOE, field="name", value="Troll"))
    assert {large.world.find(each.id).text for each in large.world.listed("page")} == {"[[Troll]]"}
    assert sum(map(bool, rows)) < CROWD


@pytest.mark.parametrize(("entry", "name"), [("copy", "a.paravent"), ("replay", "a.json"), ("export", "a.json")])
def test_files_are_written_without_the_window_reading_anything(large, tmp_path, rows, entry, name):
    with large.choosing(tmp_path / name):
        large.window.menus.named[entry].trigger()
        if entry == "export":
            large.settle().click("Export the GM’s copy…")
    assert b"Extra 59" in (tmp_path / name).read_bytes()
    assert sum(rows) < 10


def test_cancel_leaves_no_file_and_no_step(large, tmp_path, cancelling):
    with large.choosing(tmp_path / "a.json"):
        large.window.menus.named["replay"].trigger()
    assert large.settle().error == "Stopped: nothing has changed." and not list(tmp_path.glob("*a.json*"))
    large.window.desk.run(command("character.set", character=FOE, field="name", value="Troll"))
    assert (large.session.position, large.world.character(FOE).name, large.session.unsaved) == (0, "Orc", {})
    assert not large.session.is_lent


def test_a_lent_session_tells_its_owner_afterwards_and_takes_no_command_from_it(tmp_path):
    with Session(crowded(tmp_path / "a.paravent")) as session:
        told = []
        session.listeners.append(lambda _: told.append(threading.current_thread()))
        with session.lent():
            worker = threading.Thread(target=session.run, args=(command("campaign.rename", name="Theirs"),))
            worker.start()
            worker.join()
            with pytest.raises(Refused, match="Wait for the work"):
                session.run(command("campaign.rename", name="Mine"))
            assert not told and session.world.campaign.name != "Theirs"
        assert (told, session.world.campaign.name, session.position) == ([threading.main_thread()], "Theirs", 1)


def test_the_whole_log_is_the_same_page_by_page(tmp_path, monkeypatch):
    monkeypatch.setattr(sessions, "_LOG_PAGE", 2)
    with Session(crowded(tmp_path / "a.paravent"), seed=1) as session:
        for sides in range(2, 9):
            session.run(command("dice.roll", formula=f"1D{sides}"), finish=True)
        session.correct(6, formula="3D6")
        assert list(session.whole_log()) == session.log(-1)
        assert [each.step for each in session.whole_log() if each.is_retold] == [2]


def test_a_step_that_changes_much_is_saved_and_undone_by_another_thread(large, monkeypatch):
    writers, write = [], Store.write
    monkeypatch.setattr(Store, "write", lambda *given: writers.append(threading.current_thread()) or write(*given))
    large.window.desk.run(command("character.set", character=FOE, field="name", value="Troll"))
    assert large.press("Ctrl+Z").world.find(large.world.listed("page")[-1].id).text == "[[Orc]]"
    assert len(writers) == 2 and threading.main_thread() not in writers


def test_work_is_seen_out_when_its_dialog_goes_with_its_parent(large, monkeypatch):
    monkeypatch.setattr(waiting, "PATIENCE", 0)
    parent, gone = QWidget(), threading.Event()
    QTimer.singleShot(0, lambda: (delete(parent), gone.set()))
    assert waiting.patiently(parent, large.session, Text("Importing…"), lambda: gone.wait(20)) is True


@pytest.fixture
def no_other_thread(monkeypatch):
    monkeypatch.setattr(threads, "_running", set())


def test_work_that_was_given_up_sets_off_no_collection_while_it_runs_out(qtbot, cancelling, no_other_thread):
    may_end = threading.Event()
    assert waiting.awaited(None, Text("Importing…"), lambda: may_end.wait(20)) is None
    was_collecting = gc.isenabled()
    may_end.set()
    qtbot.waitUntil(gc.isenabled)
    assert not was_collecting


def test_nor_does_work_that_outlasts_a_backup(large, no_other_thread, monkeypatch):
    keeper, stopped = large.window.guard.keeper, threading.Event()
    monkeypatch.setattr(waiting, "PATIENCE", 0)
    keeper.start()
    QTimer.singleShot(0, lambda: (keeper.stop(), stopped.set()))
    assert waiting.awaited(None, Text("Importing…"), lambda: stopped.wait(20) and not gc.isenabled())
    assert gc.isenabled()


def test_a_lent_session_is_neither_lent_again_nor_closed(large):
    with large.session.lent():
        with pytest.raises(Refused, match="Wait for the work"):
            waiting.patiently(None, large.session, Text("Importing…"), list)
        assert large.session.is_lent and not large.window.close()
    assert large.world.character(FOE).name == "Orc"
