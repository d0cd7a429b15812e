"""Reading the notes of a folder, and nothing outside it."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from paravent.database.exchange import json_files
from paravent.database.exchange.vault import front_matter
from paravent.database.exchange.vault.links import NOTES, PICTURES, without_ending
from paravent.database.file.files import file_error
from paravent.database.file.limits import DEEPEST_FOLDER, MEGABYTE, MOST_FILES, MOST_NOTE_BYTES, MOST_PAGES
from paravent.rules.core.state.pages import MOST_LETTERS
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Label, Text

TOO_LONG = Text("a page holds {most} letters at most; split it, or leave it out", most=MOST_LETTERS)
_LINKED = Text("symbolic links are not followed")
_OTHER = Text("neither a Markdown file (.md) nor a PNG, JPEG, WebP, GIF or BMP picture")
_BLANKS = b"\xef\xbb\xbf\xff\xfe\0 \t\r\n"


class Note(NamedTuple):
    front: front_matter.Front
    text: str
    remarks: list[Text]


@dataclass
class Folder:
    """Its files go by their paths within it, joined by `/`."""

    top: Path
    is_whole: bool
    """Otherwise only some of its files were asked for."""
    notes: dict[str, Path] = field(default_factory=dict)
    pictures: dict[str, Path] = field(default_factory=dict)
    passed: list[tuple[str, Label]] = field(default_factory=list)

    def add(self, path: str, file: Path) -> None:
        path = path.encode("utf-8", "replace").decode()  # A name on disk need not be valid Unicode.
        if path.lower().endswith(".excalidraw.md"):
            self.pass_over(path, Text("this is an Excalidraw drawing"))
        elif path.lower().endswith(NOTES + PICTURES) and file.is_file():
            (self.notes if path.lower().endswith(NOTES) else self.pictures)[path] = file
        else:
            self.pass_over(path, _OTHER)

    def pass_over(self, path: str, cause: Label) -> None:
        self.passed.append((path.encode("utf-8", "replace").decode(), cause))

    def look_for(self, paths: Sequence[str]) -> None:
        """A picture that a lone note asks for. Its whole folder may be a home, which is not to be searched."""
        for path in (each for each in paths if each.lower().endswith(PICTURES)):
            with suppress(OSError, ValueError):  # No file can have such a name.
                if is_inside(file := self.top / path, self.top) and file.is_file():
                    self.pictures[path] = file


def is_inside(file: Path, top: Path) -> bool:
    """Without a symbolic link or one of Windows's junctions on the way. `top` is a real path."""
    return file.is_relative_to(top) and Path(os.path.realpath(file)) == file


def bare_cause(refusal: Refused) -> Label:
    """Without the file's name, which a line already gives."""
    cause = refusal.reason.arguments.get("cause")
    return cause if "file" in refusal.reason.arguments and isinstance(cause, Text | str) else refusal.reason


def in_order(path: str) -> list[list[tuple[str, int]]]:
    """Scene 2 comes before scene 10."""
    parts = (re.findall(r"(\D*)(\d{0,9})", part.casefold()) for part in without_ending(path).split("/"))
    return [[(words, int(digits or -1)) for words, digits in part] for part in parts]


def _walk(folder: Folder, within: Path, depth: int = 0) -> Iterator[None]:
    """Pauses at each entry, for it to be counted. What is hidden, as `.obsidian` is, holds settings."""
    if depth > DEEPEST_FOLDER:
        raise file_error(folder.top, Text("its folders are more than {most} deep", most=DEEPEST_FOLDER))
    with os.scandir(within) as entries:
        for entry in entries:
            yield
            if entry.name.startswith(".") or entry.name in ("__MACOSX", "Thumbs.db", "desktop.ini"):
                continue
            path = (file := Path(entry.path)).relative_to(folder.top).as_posix()
            try:
                if entry.is_symlink() or (entry.is_dir() and not is_inside(file, folder.top)):
                    folder.pass_over(path, _LINKED)
                elif entry.is_dir():
                    yield from _walk(folder, file, depth + 1)
                else:
                    folder.add(path, file)
            except OSError as error:
                folder.pass_over(path, bare_cause(file_error(file, error)))


def list_folders(paths: Sequence[Path]) -> list[Folder]:
    """No file is opened yet, so that too much is refused at once."""
    folders: dict[tuple[Path, bool], Folder] = {}
    entries = notes = size = 0
    for path in paths:
        try:
            path.stat()
            top = Path(os.path.realpath(path if (is_whole := path.is_dir()) else path.parent))
            folder = folders.setdefault((top, is_whole), Folder(top, is_whole))
            known = set(folder.notes) if is_whole else set(folder.notes.keys() & {path.name})
            if not is_whole:
                folder.add(path.name, path)
            for _ in _walk(folder, top) if is_whole else ():
                if (entries := entries + 1) > MOST_FILES:
                    raise file_error(path, Text("more than {most} files; import a smaller folder", most=MOST_FILES))
            for file in (file for name, file in folder.notes.items() if name not in known):
                notes, size = notes + 1, size + (own := file.stat().st_size)
                if own > 4 * (MOST_LETTERS + front_matter.LONGEST):
                    raise file_error(file, TOO_LONG)
        except OSError as error:
            raise file_error(path, error) from None
        if notes > MOST_PAGES or size > MOST_NOTE_BYTES:
            cause = Text("more than {most} pages or {size} MB of text; import less at once", most=MOST_PAGES)
            raise file_error(path, cause.using(size=MOST_NOTE_BYTES // MEGABYTE))
    return list(folders.values())


def decoded(file: Path, encoding: str = "") -> json_files.Decoded:
    """A note may well be empty."""
    try:
        data = json_files.read_bytes(file) if file.stat().st_size else b""
    except OSError as error:
        raise file_error(file, error) from None
    if not data.strip(_BLANKS):
        found = json_files.Decoded(data.decode("ascii", "ignore").replace("\0", ""), "", [])
    else:
        found = json_files.decode(file, data, encoding)
    return found._replace(text=found.text.replace("\r\n", "\n").replace("\r", "\n"))


def as_note(file: Path, found: json_files.Decoded) -> Note:
    front, text = front_matter.split(found.text)
    if len(text) > MOST_LETTERS:
        raise file_error(file, TOO_LONG)
    if len(front.text) > front_matter.LONGEST:
        raise file_error(file, Text("its front matter is longer than {most} letters", most=front_matter.LONGEST))
    unsound = [Text("its front matter is not sound YAML, and is kept as it is")] * (not front.is_sound)
    return Note(front, text, [*found.remarks, *unsound])


def place_of(path: str) -> tuple[str, str]:
    """The folder and the name that a file has in the binder."""
    file = PurePosixPath(path)
    name = file.stem if path.lower().endswith(NOTES) else file.name
    return "/".join(filter(None, (" ".join(each.split()) for each in file.parts[:-1]))), " ".join(name.split()) or "?"
