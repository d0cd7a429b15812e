"""Remakes map.png: the sample's fight, on a river drawn here."""

import os
import subprocess
import sys
from io import BytesIO
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw

from paravent.database.sample import create_sample
from paravent.database.session import Session
from paravent.database.store import digest
from paravent.rules.core.commands import command


def river() -> bytes:
    image, random, data = Image.new("RGB", (1800, 1800), "#7d9a63"), Random(1), BytesIO()
    draw = ImageDraw.Draw(image)
    draw.polygon([(760, 0), (1000, 0), (1080, 1800), (800, 1800)], fill="#5b8fb5")
    draw.rectangle((0, 800, 1800, 1100), fill="#c2b189")
    draw.rectangle((700, 780, 1100, 1120), fill="#8f897e")
    draw.rectangle((1350, 200, 1700, 500), fill="#8b5a3c")
    for _ in range(30):
        x, y, size = (
            random.choice([0, 1120]) + random.randrange(520),
            random.randrange(1200, 1700),
            random.randrange(90, 170),
        )
        draw.ellipse((x, y, x + size, y + size), fill="#4b6e42")
    image.save(data, "PNG")
    return data.getvalue()


with TemporaryDirectory() as folder:
    sample, picture = Path(folder) / "sample.paravent", river()
    create_sample(sample, "en")
    with Session(sample, seed=4) as session:
        fight = session.world.encounter(session.world.listed("encounter")[0].id)
        spots = {
            "party": iter([(5.5, 9.5), (3.5, 8.5), (2.5, 10.5), (4.5, 5.5)]),
            "foes": iter([(13.5, 9.5), (9.5, 8.5), (10.5, 10.5), (12.5, 6.5), (14.5, 13.5)]),
        }
        for step in (
            command("map.picture", picture=digest(picture), aspect=1),
            command("map.set", width=18, square=1),
            command("map.move", places=[[each.id, *next(spots[each.side])] for each in fight.combatants]),
            command("map.fog", shape="box", points=[[12, 0], [18, 6]]),
            command("encounter.start"),
        ):
            session.run(step.using(encounter=fight.id), finish=True, pictures={digest(picture): picture})
    options = ["--screenshot", str(Path(__file__).with_name("map.png")), "--view", "board", "--theme", "dark"]
    environment = os.environ | {"PARAVENT_HOME": folder}
    subprocess.run(
        [sys.executable, "-m", "paravent", str(sample), *options, "--lang", "en"], check=True, env=environment
    )
