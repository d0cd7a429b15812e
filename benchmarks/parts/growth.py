"""Commands after a long history."""

from pathlib import Path
from statistics import median

from benchmarks.campaigns import large_campaign
from benchmarks.commands import Evening
from benchmarks.report import report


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
