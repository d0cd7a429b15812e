"""Remakes the pictures in this folder from the samples, with `paravent --screenshot` and `paravent print`."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw, ImageFont, ImageOps
from pypdfium2 import PdfDocument

from paravent.api import Session, command
from paravent.database.scripts.sample import create_sample, create_system_sample
from paravent.desktop.desk.campaigns import at_first_page
from paravent.desktop.preferences import Preferences
from paravent.rules.core.binder.outline import leaves
from paravent.rules.core.systems.registry import system

HERE = Path(__file__).parent
FONT = HERE.parents[1] / "paravent/resources/fonts/Inter-SemiBold.ttf"
TOUR = (
    ("binder", "Write the adventure", (222, 72, 1008, 596)),
    ("map", "Draw and explore its places", (229, 165, 1001, 680)),
    ("printouts", "Print sheets and foe cards", (0, 0, 1245, 880)),
    ("board", "Run the fights", (212, 68, 1366, 768)),
    ("players", "Show players what they may see", None),
    ("learning", "Track what characters learn", (222, 72, 1008, 596)),
)
"""The README's picture: a part of six others, each under its caption."""


def paravent(campaign: Path, *arguments: object) -> None:
    environment = os.environ | {"PARAVENT_HOME": str(campaign.parent)}
    subprocess.run([sys.executable, "-m", "paravent", *map(str, arguments)], check=True, env=environment)


def shoot(campaign: Path, view: str, theme: str = "light", name: str = "", language: str = "en") -> None:
    picture = HERE / f"{name or view}.png"
    paravent(campaign, campaign, "--screenshot", picture, "--view", view, "--theme", theme, "--lang", language)


def printouts(campaign: Path) -> None:
    pages = Image.new("RGB", (1860, 880), "#d8dade")
    for place, kind in enumerate(("--party", "--cards", "--encounters")):
        pdf = campaign.with_name(f"{place}.pdf")
        paravent(campaign, "print", campaign, kind, "-o", pdf, "--paper", "a4", "--lang", "en")
        page = PdfDocument(pdf.read_bytes())[0].render(scale=2).to_pil()
        pages.paste(ImageOps.contain(page, (600, 850), Image.Resampling.LANCZOS), (15 + 615 * place, 15))
    pages.quantize().save(HERE / "printouts.png")


def tour() -> None:
    tile, gap, caption = (600, 400), 20, 60
    across, down = tile[0] + gap, tile[1] + caption
    sheet = Image.new("RGB", (3 * across + gap, 2 * down + gap), "#d8dade")
    pen, font = ImageDraw.Draw(sheet), ImageFont.truetype(FONT, 29)
    for place, (name, words, part) in enumerate(TOUR):
        x, y = gap + place % 3 * across, caption + place // 3 * down
        picture = Image.open(HERE / f"{name}.png").convert("RGB").crop(part)
        ground = picture.getpixel((4, 4))
        sheet.paste(ImageOps.pad(picture, tile, Image.Resampling.LANCZOS, ground), (x, y))
        pen.text((x, y - 13), words, "#1c2029", font, anchor="ls")
    sheet.save(HERE / "tour.png", optimize=True)


def begin(campaign: Path) -> None:
    """The first scene is open, and the party has taken a test."""
    at_first_page(campaign, preferences := Preferences())
    with Session(campaign, seed=4) as session:
        session.run(command("party.roll", tests={"pool": {"skill": "observe"}}), finish=True)
        preferences.visit(campaign).page = leaves(session.world)[1].id
    preferences.write()


def play(campaign: Path, attacks: int) -> None:
    with Session(campaign, seed=4) as session:
        fight, rules = session.world.listed("encounter")[0].id, system("pool").fight
        session.run(command("encounter.start", encounter=fight), finish=True)
        for number in range(1, attacks + 1):
            actor, target = rules.turn(session.world, fight).actor, rules.target(session.world, fight)
            session.run(command("pool.attack", actor=actor, target=target), dice="", finish=number < attacks)


def explore(campaign: Path) -> None:
    """The party has walked in, and opens the gallery's door on some foes."""
    with Session(campaign, seed=4) as session:
        world = session.world
        place, foe = world.listed("place")[0].id, next(each.id for each in world.listed("character") if not each.party)
        for step in (
            command("place.add_foes", place=place, system="pool", character=foe, x=17.5, y=6.5, copies=2),
            command("place.add_foes", place=place, system="pool", character=foe, x=18.5, y=11.5),
            command("place.enter", place=place, x=8.5, y=6.5),
            command("map.door", encounter=place, door=5),
        ):
            session.run(step, finish=True)
    preferences = Preferences.read()
    preferences.visit(campaign).site = place
    preferences.write()


def welcome() -> None:
    """No flag shows it, since a screenshot must not wait for an answer."""
    from paravent.desktop.kit.theme import DEFAULT_ACCENT, apply_theme
    from paravent.desktop.start import qt_app
    from paravent.desktop.start.welcome import SIZE, Welcome

    qt_app.application(offscreen=True)
    apply_theme(False, DEFAULT_ACCENT)
    window = Welcome(Preferences())
    window.resize(SIZE)
    window.grab().save(str(HERE / "welcome.png"))


welcome()
with TemporaryDirectory() as folder:
    sample, mapped, french = (Path(folder) / f"{name}.paravent" for name in ("sample", "mapped", "exemple"))
    create_sample(sample, "en")
    os.environ["PARAVENT_HOME"] = folder
    begin(sample)
    for view in ("binder", "sheet", "learning", "party", "rules"):
        shoot(sample, view)
    printouts(sample)
    play(sample, attacks=5)
    shoot(sample, "board", "dark")
    shoot(sample, "players", "dark")
    create_sample(mapped, "en")
    explore(mapped)
    shoot(mapped, "board", "dark", "map")
    create_sample(french, "fr")
    play(french, attacks=5)
    shoot(french, "board", name="board-fr", language="fr")
    for id in ("percentile", "step", "budget", "scale"):
        create_system_sample(sample.with_stem(id), "en", id)
        shoot(sample.with_stem(id), "sheet", name=id)
tour()
