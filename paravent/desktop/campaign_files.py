"""Finding, creating, copying and exchanging campaigns on behalf of the window."""

import re
from itertools import count
from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget

from paravent.database.files import file_error
from paravent.database.schema import SUFFIX
from paravent.desktop.i18n import current_language, say
from paravent.desktop.preferences import data_folder
from paravent.rules.core.text import Label, Text

CAMPAIGNS, CHARACTERS, SCRIPTS = Text("Campaigns"), Text("Character files"), Text("Replay scripts")
_RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


def file_stem(name: str) -> str:
    """A name made safe for a file on any desktop."""
    words = "".join(letter if letter.isprintable() and letter not in '<>:"/\\|?*' else " " for letter in name).split()
    stem = " ".join(words)[:60].strip(" .") or "Paravent"
    return f"_{stem}" if _RESERVED.fullmatch(stem) else stem


def campaigns_folder() -> Path:
    folder = data_folder()
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise file_error(folder, error) from None
    return folder


def unused_path(name: str) -> Path:
    folder, stem = campaigns_folder(), file_stem(name)
    paths = (folder / f"{stem}{f' {number}' if number > 1 else ''}{SUFFIX}" for number in count(1))
    return next(path for path in paths if not path.exists())


def new_sample() -> Path:
    from paravent.database.sample import create_sample

    path = unused_path(say(Text("Sample campaign")))
    create_sample(path, current_language().code)
    return path


def documents_folder() -> Path:
    folder = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))
    return folder if folder.is_dir() else Path.home()


def ask_to_open(parent: QWidget, title: Text, folder: Path, kind: Text, pattern: str) -> list[Path]:
    names, _ = QFileDialog.getOpenFileNames(parent, say(title), str(folder), f"{say(kind)} ({pattern});;* (*)")
    return [Path(name) for name in names]


def ask_to_save(parent: QWidget, title: Text, name: str, kind: Label, suffix: str) -> Path | None:
    suggested = documents_folder() / f"{file_stem(name)}{suffix}"
    chosen, _ = QFileDialog.getSaveFileName(parent, say(title), str(suggested), f"{say(kind)} (*{suffix})")
    if not chosen or Path(chosen).suffix.lower() == suffix:
        return Path(chosen) if chosen else None
    path = Path(chosen + suffix)
    if path.exists():  # The dialog only asked about the name as typed.
        raise file_error(path, Text("this file already exists"))
    return path
