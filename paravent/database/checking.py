"""The whole examination of a campaign, as `paravent check` makes it."""

from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from paravent.database.backups import snapshot
from paravent.database.connection import is_outdated, rows, worded_errors
from paravent.database.migrations import upgrade
from paravent.database.soundness import Inspector, half_saved
from paravent.database.trimming import Usage, usage
from paravent.rules.core.text import Text

MOST_PROBLEMS = 50


def examine(path: Path) -> tuple[list[Text], Usage | None]:
    """On a copy, so that a window can play on meanwhile and an older format is not upgraded by being looked at."""
    with TemporaryDirectory() as folder, snapshot(path, Path(folder, "copy")) as copy, worded_errors(path):
        if is_outdated(copy):
            upgrade(path, copy, backup=False)
        problems = list(islice(Inspector(thorough=True).problems(copy), MOST_PROBLEMS)) or list(half_saved(copy))
        return problems, None if problems else usage(partial(rows, copy))
