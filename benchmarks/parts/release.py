"""A forecast's fight, against the same in the first release."""

from pathlib import Path
from statistics import median

from benchmarks.first_release import both_trees, printed_by
from benchmarks.report import report
from paravent.rules.core.systems.registry import system_ids

FIGHTS, TURNS = 400, 5
_PROGRAM = """
import sys, time
from pathlib import Path
from benchmarks.parts.forecast import Forecaster, four_against_four
forecaster = Forecaster(four_against_four(Path(sys.argv[1]), sys.argv[2]))
started = time.process_time()
forecaster.play(1, range({fights}))
print(time.process_time() - started)
"""


def _cost(tree: Path, campaign: Path, system_id: str) -> float:
    """Of one fight, in milliseconds of processor time."""
    return 1000 * float(printed_by(_PROGRAM.format(fights=FIGHTS), tree, campaign, system_id)) / FIGHTS


def measure(folder: Path) -> None:
    for id in system_ids():
        turns = [[_cost(tree, folder / "release.paravent", id) for tree in both_trees(folder)] for _ in range(TURNS)]
        today, then = map(median, zip(*turns, strict=True))
        report(f"A forecast’s fight of `{id}`, against the first release", today, then, "ms", 1.15)
