"""Cold start: a new process up to its first complete frame, against a bare Qt window that imports SQLAlchemy."""

import compileall
import subprocess
import sys
from pathlib import Path
from statistics import median
from time import perf_counter

import paravent

RUNS = 15
BARE = """
import sys
import sqlalchemy
from PySide6.QtWidgets import QApplication, QMainWindow
app = QApplication([])
window = QMainWindow()
window.resize(1366, 768)
window.show()
app.processEvents()
window.grab().save(sys.argv[1])
"""


def start_times(campaign: Path) -> dict[str, float]:
    """Median milliseconds. The programs take turns, so that a busy moment slows them all alike."""
    compileall.compile_dir(Path(paravent.__file__).parent, quiet=1)
    picture = str(campaign.with_suffix(".png"))
    programs = {"bare": ["-c", BARE, picture]}
    for view in ("sheet", "learning", "board"):
        programs[view] = ["-m", "paravent", str(campaign), "--screenshot", picture, "--view", view]
    times: dict[str, list[float]] = {name: [] for name in programs}
    for _ in range(RUNS + 1):
        for name, arguments in programs.items():
            started = perf_counter()
            subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
            times[name].append(1000 * (perf_counter() - started))
    return {name: median(runs[1:]) for name, runs in times.items()}
