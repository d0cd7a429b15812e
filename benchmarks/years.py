"""A campaign that has been played for years."""

from dataclasses import replace
from io import BytesIO
from itertools import chain, cycle, islice
from pathlib import Path
from random import Random

from PIL import Image

from benchmarks.parts.binder import PAGES, pages
from paravent.database.file.connection import Database
from paravent.database.file.history import Head, Play, pack
from paravent.database.file.lineage import Mark
from paravent.database.file.reading import StepRow
from paravent.database.file.writer import Writer
from paravent.database.scripts.sample import create_sample
from paravent.database.session import Session
from paravent.database.store import create_campaign, digest
from paravent.rules.core import engine
from paravent.rules.core.play.chance import Chance
from paravent.rules.core.play.commands import command
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.records import dumps
from paravent.rules.core.state.world import World
from paravent.rules.core.systems.registry import system

STEPS, CHARACTERS, PORTRAITS, ENCOUNTERS, NIGHTS = 20_000, 3000, 500, 300, 100


def portrait(seed: int) -> bytes:
    """Noise, which weighs about 60 kB."""
    Image.frombytes("L", (300, 300), Random(seed).randbytes(300 * 300)).save(file := BytesIO(), "JPEG", quality=85)
    return file.getvalue()


class _Years:
    def __init__(self, world: World) -> None:
        self.world, self.steps, self._chance = world, list[StepRow](), Chance(1)

    def run(self, name: str, /, **arguments: object) -> None:
        done = engine.run(self.world, command(name, **arguments), self._chance.decide)
        title, play, events = (dumps(part).encode() for part in (done.title, Play.of(done), done.events))
        self.steps.append(StepRow(title, play, events if done.events else None, pack(done.before, done.after)))
        self.world.apply(done.after)

    def fight(self, name: str, foe: Id, turns: int) -> None:
        self.run("encounter.create", system="pool", name=name)
        id = self.world.listed("encounter")[-1].id
        self.run("encounter.add", encounter=id, character=foe, copies=2)
        self.run("encounter.start", encounter=id)
        for _ in range(turns):
            self.run("pool.pass", actor=system("pool").fight.turn(self.world, id).actor)
        self.run("encounter.end", encounter=id)


def young_campaign(path: Path) -> Path:
    """The sample, after its first fight."""
    create_sample(path, "en")
    with Session(path, seed=1) as session:
        fight = session.world.listed("encounter")[0].id
        session.run(command("encounter.start", encounter=fight), finish=True)
        session.run(command("pool.pass", actor=system("pool").fight.turn(session.world, fight).actor), finish=True)
        session.run(command("encounter.end", encounter=fight), finish=True)
    return path


def old_campaign(path: Path) -> Path:
    """The sample, grown. To be quick, the middle of its history is the second fight over and over: it only reads."""
    create_sample(sample := path.with_stem("seed"), "en")
    with Session(sample) as session:
        years = _Years(world := World(filter(None, map(session.world.find, session.world.summaries()))))
    foe = next(world.character(each.id) for each in world.listed("character") if not each.party)
    marks = []
    for number in range(ENCOUNTERS):
        marks.append(len(years.steps))
        if number % (ENCOUNTERS // NIGHTS) == 2:
            years.run("journal.start", date=f"{2000 + number // 12}-{1 + number % 12:02}-01")
        years.fight(f"Skirmish {number}", foe.id, 40 if number < 2 else 0)
    repeated = islice(cycle(years.steps[marks[1] : marks[2]]), STEPS - len(years.steps))
    history = chain(years.steps[: marks[1]], repeated, years.steps[marks[1] :])

    pictures = {digest(picture): picture for picture in map(portrait, range(PORTRAITS))}
    first = world.campaign.next_id
    crowd = (
        replace(foe, id=Id(first + at), name=f"Extra {at}", group=f"Village {at // 40}", portrait=key)
        for at, key in zip(range(CHARACTERS), cycle(pictures))
    )
    world.campaign.next_id += CHARACTERS + PAGES
    create_campaign(path, chain(map(world.find, world.summaries()), crowd, pages(first + CHARACTERS)), pictures)
    with Database(path) as db:
        Writer(db).inherit(Mark(revision=STEPS), [], Head(STEPS, None), enumerate(history, 1), [])
    return path
