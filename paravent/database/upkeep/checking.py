"""The whole examination of a campaign, as `paravent check` makes it."""

from pathlib import Path

from paravent.database.file.connection import worded_errors
from paravent.database.file.files import scratch_folder
from paravent.database.safety.backups import snapshot
from paravent.database.safety.migrations import upgrade
from paravent.database.safety.shared_pictures import missing
from paravent.database.safety.soundness import all_problems
from paravent.database.upkeep.trimming import Usage, usage
from paravent.rules.core.words.text import Text


def examine(path: Path) -> tuple[list[Text], Usage | None]:
    """On a copy, so that a window can play on meanwhile and an older format is not upgraded by being looked at."""
    with scratch_folder() as folder, snapshot(path, folder / "copy") as copy, worded_errors(path):
        if copy.is_outdated:
            upgrade(path, copy, backup=False)
        problems = all_problems(copy) or list(filter(None, [missing(copy, path)]))
        return problems, None if problems else usage(copy.execute)
