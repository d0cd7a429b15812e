"""The campaign that a first launch opens: a replay script, so that its ledgers cannot disagree with its sheets."""

import json
from pathlib import Path
from typing import Any

from paravent.database.replay import play
from paravent.database.script import read_script
from paravent.database.store import create_campaign
from paravent.resources import FOLDER


def create_sample(path: Path, language: str) -> None:
    def translated(fields: dict[str, Any]) -> Any:
        return fields.get(language, fields["en"]) if "en" in fields else fields

    raw = json.loads((FOLDER / "sample.json").read_bytes(), object_hook=translated)
    world = play(read_script(raw, "")).world
    create_campaign(path, filter(None, map(world.find, world.summaries())))
