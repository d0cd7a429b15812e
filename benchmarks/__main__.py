"""Prints each measure as a ratio, with its target, as a Markdown table."""

import json
import os
import platform
import resource
import sys
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from benchmarks.campaigns import large_campaign, large_fight
from benchmarks.commands import Evening
from benchmarks.start import start_times
from paravent.rules.core.registry import system_ids

FRAME_MS, MOST_MEGABYTES, TURNS = 16, 250, 100
MONITORS = [
    {"name": "GM", "x": 0, "y": 0, "width": 1920, "height": 1080},
    {"name": "Table", "x": 1920, "y": 0, "width": 1920, "height": 1080},
]


def report(measure: str, value: float, against: float, unit: str, target: float) -> None:
    verdict = "met" if value / against <= target else "**missed**"
    print(f"| {measure} | {value:.1f} {unit} | {against:.1f} {unit} | {value / against:.2f} | {target} | {verdict} |")


def start(folder: Path) -> None:
    times = start_times(large_campaign(folder / "start.paravent"))
    bare = times.pop("bare")
    for view, time in times.items():
        report(f"Cold start, {view} view, against a bare window", time, bare, "ms", 1.5)


def commands(folder: Path) -> None:
    evening = Evening(large_campaign(folder / "commands.paravent"))
    for _ in range(TURNS):
        evening.play_turn()
    evening.edit_and_learn(TURNS)
    for name, times in {"all commands": evening.all_times(), **evening.times}.items():
        report(f"95th percentile, {name} ({len(times)})", quantiles(times, n=20)[-1], FRAME_MS, "ms", 1)
    report(
        "95th percentile, the players’ screen afterwards", quantiles(evening.players_times, n=20)[-1], FRAME_MS, "ms", 1
    )
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
    report("Peak resident memory", peak, MOST_MEGABYTES, "MB", 1)
    evening.window.close()


def systems(folder: Path) -> None:
    for id in system_ids():
        evening = Evening(large_fight(folder / f"{id}.paravent", id))
        for _ in range(2 * TURNS):
            evening.play_turn()
        times = evening.all_times()
        report(f"95th percentile, the board of `{id}` ({len(times)})", quantiles(times, n=20)[-1], FRAME_MS, "ms", 1)
        evening.window.close()


def growth(folder: Path) -> None:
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


def main() -> None:
    parts = {"start": start, "commands": commands, "systems": systems, "growth": growth}
    print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
    print("| Measure | Paravent | Against | Ratio | Target | |\n|---|--:|--:|--:|--:|---|")
    with TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "monitors.json").write_text(json.dumps({"screens": MONITORS}))
        os.environ["QT_QPA_PLATFORM"] = f"offscreen:configfile={folder / 'monitors.json'}"
        os.environ["PARAVENT_HOME"] = name
        for part in sys.argv[1:] or parts:
            parts[part](folder)


main()
