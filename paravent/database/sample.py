"""The campaign that a first launch opens."""

import json
from pathlib import Path
from typing import Any

from paravent.database.store import create_campaign
from paravent.resources import FOLDER
from paravent.rules.core import engine
from paravent.rules.core.commands import Command, command
from paravent.rules.core.entities import Campaign
from paravent.rules.core.questions import read_dice
from paravent.rules.core.registry import system
from paravent.rules.core.world import World


def create_sample(path: Path, language: str) -> None:
    def translated(fields: dict[str, Any]) -> Any:
        return fields.get(language, fields["en"]) if "en" in fields else fields

    script = json.loads((FOLDER / "sample.json").read_bytes(), object_hook=translated)
    world = World([Campaign(**script["campaign"])])

    def play(step: Command, dice: list[str]) -> None:
        change = engine.run(world, step, lambda question: read_dice(question, dice.pop(0)))
        assert isinstance(change, engine.Change)
        world.apply(change.after)

    characters = [{"party": True, **system(raw["system"]).tidy(raw, {})} for raw in script["characters"]]
    play(command("character.import", characters=characters), [])
    for step in script["steps"]:
        ids = {summary.name: id for id, summary in world.summaries().items()}
        args = step.get("args", {})
        args |= {key: ids[args[key]] for key in ("character", "encounter") if key in args}
        play(Command(step["command"], args), step.get("dice", []))
    create_campaign(path, filter(None, map(world.find, world.summaries())))
