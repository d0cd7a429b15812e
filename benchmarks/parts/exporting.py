"""The peak memory of `paravent export` for 2,000 characters with portraits, against 200."""

import subprocess
import sys
from dataclasses import replace
from itertools import cycle
from pathlib import Path

from benchmarks.report import report
from benchmarks.years import portrait
from paravent.database.exchange.recognising import read_source
from paravent.database.scripts.sample import create_sample
from paravent.database.store import create_campaign, digest
from paravent.rules.core.state.entities import Campaign, Character, Id

SIZES, TARGET = (200, 2000), 1.2
PEAK = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, capture_output=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / (1024**2 if sys.platform == "darwin" else 1024))
"""
"""Run from a small process, since a child starts with its parent's peak."""


def _campaign(path: Path, models: list[Character], size: int) -> Path:
    pictures = {digest(picture): picture for picture in map(portrait, range(size))}
    characters = [
        replace(model, id=Id(number), name=f"Extra {number}", portrait=key, party=True)
        for number, (key, model) in enumerate(zip(pictures, cycle(models)), 1)
    ]
    create_campaign(path, [Campaign(name="Crowd", next_id=size + 1), *characters], pictures)
    return path


def _peak(campaign: Path, suffix: str, *options: str) -> float:
    line = ["-m", "paravent", "export", str(campaign), "-o", str(campaign.with_name(f"{campaign.stem}-out{suffix}"))]
    return float(subprocess.check_output([sys.executable, "-c", PEAK, sys.executable, *line, *options]))


def measure(folder: Path) -> None:
    (folder := folder / "exporting").mkdir()
    create_sample(folder / "sample.paravent", "en")
    models = list(read_source(folder / "sample.paravent").characters)
    campaigns = [_campaign(folder / f"{size}.paravent", models, size) for size in SIZES]
    for suffix in (".json", ".csv", ".xlsx", ".paravent"):
        small, large = (_peak(campaign, suffix) for campaign in campaigns)
        report(f"Peak memory, exporting 2,000 characters to `{suffix}`, against 200", large, small, "MB", TARGET)
    small, large = (_peak(campaign, "-players.json", "--players") for campaign in campaigns)
    report("Peak memory, a players’ copy of 2,000 characters, against 200", large, small, "MB", TARGET)
