"""Where each campaign's backups lie in the data folder, and whose they are.

A shelf is a folder named after the campaign's path, with that path noted beside it.
"""

import os
import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path
from typing import NamedTuple

from paravent.database.file.connection import SUFFIX
from paravent.database.file.files import data_folder, path_key, put_in_place, write_whole
from paravent.rules.core.words.errors import Refused

STAMP = "%Y%m%d-%H%M%S"
PICTURES, NO_PICTURES = "pictures", "-no-pictures"
MIRROR = "mirror"
_UNTOLD = "untold"
_NAME = re.compile(rf"(\d{{8}}-\d{{6}})-(\d+)(-upgrade|-repaired)?({NO_PICTURES})?(-branch)?\{SUFFIX}")


class Backup(NamedTuple):
    taken: datetime
    commands: int
    path: Path
    size: int
    before_upgrade: bool
    """Such a backup is what an earlier release can still open, so it is never thinned."""
    repaired: bool = False
    """Part of the campaign was damaged: this is what could be made of it."""
    branch: bool = False
    """It holds play that the campaign lost when a copy took its place, so it is never thinned."""
    shares_pictures: bool = False
    """They are in the folder beside it, and do not count in its size."""


class Shelf(NamedTuple):
    folder: Path
    campaign: Path
    """Where it was when it was last backed up."""

    @property
    def is_orphan(self) -> bool:
        """Its campaign has been moved or deleted, or its disk is not there."""
        return self.folder != folder_of(self.campaign) or not os.path.exists(self.campaign)  # noqa: PTH110


def _root() -> Path:
    return data_folder() / "backups"


def _note(folder: Path) -> Path:
    return folder.with_suffix(".path")


def folder_of(campaign: Path) -> Path:
    return _root() / path_key(campaign)


def picture_folders() -> list[Path]:
    return list(_root().glob(f"*/{PICTURES}"))


def backups_in(folder: Path) -> list[Backup]:
    """Newest first."""
    found = []
    with suppress(OSError):
        for path in folder.iterdir():
            if match := _NAME.fullmatch(path.name):
                with suppress(OSError, ValueError):
                    taken = datetime.strptime(match[1], STAMP).replace(tzinfo=UTC)
                    kinds = match[3] == "-upgrade", match[3] == "-repaired", bool(match[5]), bool(match[4])
                    found.append(Backup(taken, int(match[2]), path, path.stat().st_size, *kinds))
    return sorted(found, reverse=True)


def shelve(scratch: Path, position: int, kind: str, now: datetime | None = None) -> Backup:
    """Makes a file that lies on a shelf its newest backup."""
    folder = scratch.parent
    # Whatever the clock says, the latest must sort last, or it would be the first to be thinned.
    taken = max([now or datetime.now(UTC), *(each.taken + timedelta(seconds=1) for each in backups_in(folder)[:1])])
    put_in_place(scratch, folder / f"{taken:{STAMP}}-{position:d}{kind}{SUFFIX}")
    return backups_in(folder)[0]


def note_loss(kept: Path) -> None:
    """Until the GM has been told, which may be several launches later."""
    kept.with_name(_UNTOLD).write_text(kept.name, encoding="utf-8")


def untold_loss(campaign: Path) -> Backup | Path | None:
    """The backup of a lost branch, or else a journal that was written for another copy."""
    folder = folder_of(campaign)
    with suppress(OSError, ValueError):
        if (kept := folder / (folder / _UNTOLD).read_text(encoding="utf-8")).is_file():
            return next((each for each in backups_in(folder) if each.path == kept), kept)
    return None


def mark_loss_told(campaign: Path) -> None:
    with suppress(OSError):
        (folder_of(campaign) / _UNTOLD).unlink()


def _shelf(folder: Path) -> Shelf:
    with suppress(OSError, ValueError):
        if (noted := Path(os.fsdecode(_note(folder).read_bytes()))).is_absolute() and "\0" not in str(noted):
            return Shelf(folder, noted)
    return Shelf(folder, data_folder() / f"{folder.name.rpartition('-')[0]}{SUFFIX}")


def shelves() -> list[Shelf]:
    """Those that hold a backup, the latest first."""
    found = [(backups[0], folder) for folder in _root().glob("*") if (backups := backups_in(folder))]
    return [_shelf(folder) for _, folder in sorted(found, reverse=True)]


def shelved(path: Path) -> tuple[Shelf, Backup] | None:
    """What `path` is, if it is one of the backups."""
    real = Path(os.path.realpath(path))
    if not _NAME.fullmatch(real.name) or real.parent.parent != _root().resolve():
        return None
    return next(((_shelf(real.parent), each) for each in backups_in(real.parent) if each.path == real), None)


def _move(folder: Path, to: Path) -> None:
    folder.rename(to)
    with suppress(OSError):
        _note(folder).replace(_note(to))


def make_shelf(campaign: Path, out_of: Path) -> Path:
    """`out_of` is its folder, or the one that it had before it was moved."""
    folder = folder_of(campaign)
    if out_of != folder:
        with suppress(OSError):  # They stay where they are, and are still listed under the old name.
            if folder.exists():
                folder.rmdir()
            _move(out_of, folder)
    folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    if _shelf(folder).campaign != (real := campaign.resolve()) or not _note(folder).exists():
        with suppress(Refused):  # The backups matter more.
            write_whole(_note(folder), os.fsencode(real))
    return folder


def set_aside(campaign: Path) -> None:
    """For a new campaign that takes the name of a former one, whose backups it must neither offer nor thin."""
    with suppress(OSError):
        if (folder := folder_of(campaign)).is_dir():
            names = (folder.with_name(f"{folder.name}_{number}") for number in count(1))
            _move(folder, next(name for name in names if not name.exists()))
