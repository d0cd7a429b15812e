"""Commands after a long history, and how long the window goes unanswering in a campaign of many years."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from pathlib import Path
from statistics import median
from time import perf_counter
from unittest.mock import patch

from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from benchmarks.campaigns import large_campaign
from benchmarks.commands import Evening
from benchmarks.report import report
from benchmarks.years import old_campaign, young_campaign
from paravent.desktop.desk.waiting import PATIENCE
from paravent.desktop.kit.buttons import Button
from paravent.desktop.shell.window import Window
from paravent.rules.core.play.commands import command


def _longest_silence(act: Callable[[], object]) -> float:
    """Milliseconds between two beats of a timer on the window's thread."""
    beats, heart = [perf_counter()], QTimer(interval=5)
    heart.timeout.connect(lambda: beats.append(perf_counter()))
    heart.start()
    act()
    QTest.qWait(50)
    heart.stop()
    return 1000 * max(after - before for before, after in pairwise([*beats, perf_counter()]))


def _errands(window: Window, folder: Path) -> Iterator[tuple[str, Callable[[], object]]]:
    desk, entries = window.desk, window.menus.named

    def through(entry: str, button: str, to: str) -> None:
        with patch.multiple(
            QFileDialog,
            getSaveFileName=lambda *_: (str(folder / to), ""),
            getExistingDirectory=lambda *_: str(folder / to),
        ):
            entries[entry].trigger()
            if button:
                dialog = QApplication.activeModalWidget()
                next(each for each in dialog.findChildren(Button) if each.accessibleName() == button).click()

    def run(name: str, /, **arguments: object) -> Callable[[], object]:
        return partial(desk.attempt, command(name, **arguments))

    desk.run(command("campaign.rename", name="Years"))
    yield "renaming a character", run("character.set", character=desk.world.party()[0].id, field="name", value="Zed")
    desk.go(id=next(each.id for each in desk.world.listed("encounter") if each.status == "ended"))
    yield "a post about the oldest fight", partial(through, "forum", "Copy", "")
    yield "copying the whole log", entries["log"].trigger
    yield "saving a copy", partial(through, "copy", "", "copy.paravent")
    yield "exporting all characters", partial(through, "export", "Export the GM’s copy…", "all.json")
    (folder / "vault").mkdir()
    yield "exporting the binder", partial(through, "export pages", "Export the GM’s copy…", "vault")
    for page in (folder / "vault").rglob("*.md"):
        page.write_text(page.read_text("utf-8") + "\nMore.", "utf-8")
    yield "importing it again, changed", partial(through, "import folder", "Import", "vault")
    yield "undoing that", desk.undo


def _silences(campaign: Path) -> dict[str, float]:
    (folder := campaign.with_suffix("")).mkdir()
    window = Evening(campaign).window
    window.set_players_open(False)
    window.activateWindow()
    found = {name: _longest_silence(act) for name, act in _errands(window, folder)}
    window.close()
    return found


def measure_silences(folder: Path) -> None:
    """Work has `PATIENCE` to end before its progress bar comes up, so that much is allowed on top of the sample's."""
    small, large = (
        _silences(young_campaign(folder / "young.paravent")),
        _silences(old_campaign(folder / "old.paravent")),
    )
    for name, silence in large.items():
        against = small[name] + 1000 * PATIENCE
        report(f"Longest silence of the window, {name}, against the sample’s and 300 ms", silence, against, "ms", 1.5)


def measure(folder: Path) -> None:
    young, old = (Evening(large_campaign(folder / f"{count}.paravent", count)) for count in (100, 10_000))
    for _ in range(20):
        for evening in (young, old):
            evening.come_forward()
            evening.play_turn()
    report(
        "Median command after 10,000, against after 100",
        *(median(each.all_times()) for each in (old, young)),
        "ms",
        1.5,
    )
    for evening in (young, old):
        evening.window.close()
    measure_silences(folder)
