"""A long night: 10,000 commands by key in one window, with backups running, then the history's size and a trim.

Memory is the whole process's, so run this part alone to read it.
"""

import os
import resource
import sys
from collections.abc import Callable
from math import inf
from pathlib import Path
from statistics import median, quantiles
from time import sleep

from PySide6.QtTest import QTest

from benchmarks.campaigns import COMBATANTS, large_campaign
from benchmarks.commands import Evening
from benchmarks.report import report
from paravent.database.file.limits import MEGABYTE
from paravent.database.upkeep.checking import examine
from paravent.database.upkeep.trimming import trim
from paravent.desktop.safety.backup_keeper import BackupKeeper
from paravent.rules.core.play.commands import command

COMMANDS = int(os.environ.get("NIGHT_COMMANDS", 10_000))
TENTH, TURNS = COMMANDS // 10, max(COMMANDS // 500, 5)


def _resident_megabytes() -> float:
    if (statm := Path("/proc/self/statm")).exists():
        return int(statm.read_text().split()[1]) * resource.getpagesize() / MEGABYTE
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (MEGABYTE if sys.platform == "darwin" else 1024)


def _play(evening: Evening, commands: int) -> list[float]:
    evening.times.clear()
    idle = 0
    while (done := len(evening.all_times())) < commands:
        evening.play_turn()
        idle = idle + 1 if len(evening.all_times()) == done else 0
        assert idle < 10, "the fight has come to a stop"
    return evening.all_times()


def _next_fight(evening: Evening) -> None:
    """Or else nobody would be left standing by the middle of the night."""
    session, world = evening.session, evening.session.world
    old, foe = world.fight, next(each for each in world.listed("character") if not each.party)
    session.run(command("encounter.end", encounter=old.id), finish=True)
    session.run(command("encounter.create", system=old.system, name="Next", with_party=False))
    new = world.listed("encounter")[-1].id
    for side in ("party", "foes"):
        session.run(command("encounter.add", encounter=new, character=foe.id, copies=COMBATANTS // 2, side=side))
    session.run(command("encounter.start", encounter=new), finish=True)
    evening.window.desk.go("board", new)
    evening.window.workspace.take_keyboard()


def _side_by_side(one: Evening, other: Evening, turns: int, before_one: Callable[[], object]) -> list[list[float]]:
    """Turn about, so that whatever else the computer is doing weighs on both."""
    for evening in (one, other):
        evening.times.clear()
    for _ in range(turns):
        before_one()
        for evening in (one, other):
            evening.come_forward()
            evening.play_turn()
            evening.window.guard.keeper.stop()
    return [one.all_times(), other.all_times()]


def measure(folder: Path) -> None:
    evening = Evening(path := large_campaign(folder / "night.paravent"))
    evening.window.keep_watch()
    guard, played, memory = evening.window.guard, 0, []
    for _ in range(10):
        _next_fight(evening)
        played += len(_play(evening, TENTH))
        guard.backup_due = 0  # Ten backups, however fast the night goes.
        guard.make_round()
        while guard.keeper.is_busy:
            QTest.qWait(1)
            sleep(0.05)
        memory.append(_resident_megabytes())
    night = f"After {played:,} commands in one window"
    report(f"{night}: memory, against after a tenth of them", memory[-1], memory[0], "MB", 1.2)
    guard.keeper.stop()
    guard.backup_due = inf
    fresh, twin = (Evening(large_campaign(folder / f"{name}.paravent")) for name in ("fresh", "twin"))
    for each in (evening, fresh, twin):
        _next_fight(each)
    late, early = _side_by_side(evening, fresh, TURNS, lambda: None)
    report(f"{night}: median command, against a fresh window", median(late), median(early), "ms", 1.5)
    report(f"{night}: 95th percentile, likewise", *(quantiles(each, n=20)[-1] for each in (late, early)), "ms", 1.5)
    for _ in range(TURNS):
        twin.come_forward()
        twin.play_turn()

    def start_a_first_backup() -> None:
        # A new keeper has no memory of what is sound: everything is read again.
        fresh.window.guard.keeper = BackupKeeper(fresh.session.store.path)
        fresh.window.guard.keeper.start()

    during, without = _side_by_side(fresh, twin, TURNS, start_a_first_backup)
    report("Median command while a backup is taken, against without", median(during), median(without), "ms", 1.25)
    for each in (evening, fresh, twin):
        each.window.close()
    assert examine(path)[0] == []
    before, after = trim(path, keep=TENTH // 2)
    report(f"{night}: history and log, per step", (before.history + before.log) / before.steps / 1024, 16, "kB", 1)
    trimmed = f"{night}: trimmed from {before.steps:,} steps to {after.steps:,}"
    report(f"{trimmed}, the undo history", after.history / MEGABYTE, before.history / MEGABYTE, "MB", 0.5)
    if played >= 2000:  # After a shorter night, most of the file is its 1,000 sheets, which no trim removes.
        report(f"{trimmed}, the file", after.total / MEGABYTE, before.total / MEGABYTE, "MB", 0.5)
