"""Remakes the pictures in this folder: plays the start of the sample's fight, then calls `--screenshot`."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from paravent.database.sample import create_sample
from paravent.database.session import Session
from paravent.rules.core.commands import command
from paravent.rules.core.registry import system

HERE = Path(__file__).parent


def shoot(campaign: Path, view: str, theme: str, language: str = "en") -> None:
    name = view if language == "en" else f"{view}-{language}"
    options = ["--screenshot", str(HERE / f"{name}.png"), "--view", view, "--theme", theme, "--lang", language]
    environment = os.environ | {"PARAVENT_HOME": str(campaign.parent)}
    subprocess.run([sys.executable, "-m", "paravent", str(campaign), *options], check=True, env=environment)


def play(campaign: Path, attacks: int) -> None:
    with Session(campaign, seed=4) as session:
        fight, rules = session.world.listed("encounter")[0].id, system("pool").fight
        session.run(command("encounter.start", encounter=fight), finish=True)
        for number in range(1, attacks + 1):
            actor, target = rules.turn(session.world, fight).actor, rules.target(session.world, fight)
            session.run(command("pool.attack", actor=actor, target=target), dice="", finish=number < attacks)


with TemporaryDirectory() as folder:
    sample = Path(folder) / "sample.paravent"
    create_sample(sample, "en")
    shoot(sample, "sheet", "light")
    shoot(sample, "learning", "light")
    play(sample, attacks=5)
    shoot(sample, "board", "dark")
    shoot(sample, "players", "dark")
    french = Path(folder) / "exemple.paravent"
    create_sample(french, "fr")
    play(french, attacks=5)
    shoot(french, "board", "light", "fr")
