"""Asking which file to read or write, and taking those that are dropped."""

from collections.abc import Mapping
from pathlib import Path

from PySide6.QtCore import QMimeData, QStandardPaths, Qt
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QFileDialog, QWidget

from paravent.database.file.files import PICTURES, file_error, file_stem
from paravent.desktop.i18n import say
from paravent.rules.core.words.text import Label, Text

CAMPAIGNS, CHARACTERS, SCRIPTS = Text("Campaigns"), Text("Character files"), Text("Replay scripts")


def documents_folder() -> Path:
    folder = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))
    return folder if folder.is_dir() else Path.home()


def ask_to_open(parent: QWidget, title: Text, folder: Path, kind: Text, pattern: str) -> list[Path]:
    names, _ = QFileDialog.getOpenFileNames(parent, say(title), str(folder), f"{say(kind)} ({pattern});;* (*)")
    return [Path(name) for name in names]


def ask_to_save(
    parent: QWidget, title: Text, name: str, kind: Label, suffix: str, others: Mapping[str, Label] | None = None
) -> Path | None:
    """`others` are the kinds of file that may be chosen instead, by their suffix."""
    suggested = documents_folder() / f"{file_stem(name)}{suffix}"
    filters = {f"{say(words)} (*{ending})": ending for ending, words in {suffix: kind, **(others or {})}.items()}
    chosen, picked = QFileDialog.getSaveFileName(parent, say(title), str(suggested), ";;".join(filters))
    if not chosen or Path(chosen).suffix.lower() in filters.values():
        return Path(chosen) if chosen else None
    path = Path(chosen + filters.get(picked, suffix))
    if path.exists():  # The dialog only asked about the name as typed.
        raise file_error(path, Text("this file already exists"))
    return path


def ask_for_folder(parent: QWidget, title: Text) -> Path | None:
    chosen = QFileDialog.getExistingDirectory(parent, say(title), str(documents_folder()))
    return Path(chosen) if chosen else None


def ask_for_picture(parent: QWidget) -> Path | None:
    pattern = "{} ({})".format(say(Text("Pictures")), " ".join(f"*{suffix}" for suffix in PICTURES))
    name, _ = QFileDialog.getOpenFileName(parent, say(Text("Choose a picture")), "", pattern)
    return Path(name) if name else None


def files_in(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


def accept_as_copy(event: QDropEvent) -> None:
    """Told of a move, a file manager would delete the file."""
    event.setDropAction(Qt.DropAction.CopyAction)
    event.accept()
