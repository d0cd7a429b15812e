"""Writing a file without ever destroying the one that was there, and wording what the disk says."""

import errno
import os
import re
import stat
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import Self

from paravent.database.file.stopping import last_chance_to_stop
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Label, Text

_CAUSES = {
    errno.ENOENT: Text("no such file or folder"),
    errno.ENOTDIR: Text("no such file or folder"),
    errno.EACCES: Text("permission denied"),
    errno.EPERM: Text("permission denied"),
    errno.EROFS: Text("it is read-only"),
    errno.ENOSPC: Text("the disk is full"),
    errno.EDQUOT: Text("the disk is full"),
    errno.EFBIG: Text("the disk is full"),
    errno.EIO: Text("the disk reports an error"),
    errno.EISDIR: Text("this is a folder, not a file"),
}
_RESERVED = re.compile(r"(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³]|conin\$|conout\$) *(\..*)?", re.IGNORECASE)
_FORBIDDEN = re.compile(r'[<>:"/\\|?*\0-\x1f]')
_EXISTS = Text("this file already exists")
OPEN_OR_CRASHED = Text("this campaign is open, or was not closed properly")
IN_USE: Counter[tuple[int, int]] = Counter()
"""The campaigns that this process has open, by device and inode."""

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".avif", ".heic", ".heif", ".gif", ".bmp")


def data_folder() -> Path:
    """`PARAVENT_HOME`, or the user's data folder."""
    if home := os.environ.get("PARAVENT_HOME"):
        return Path(home)
    from platformdirs import user_data_path

    return user_data_path("Paravent", appauthor=False)


def path_key(path: Path) -> str:
    """A name for what the data folder keeps about a campaign, the same however its path is spelled."""
    real = os.path.normcase(os.path.realpath(path))
    readable = "".join(letter if letter.isalnum() else "-" for letter in Path(real).stem[:40])
    return f"{readable}-{sha256(os.fsencode(real)).hexdigest()[:12]}"


def is_portable(name: str) -> bool:
    """Whether Windows allows it, for a file or a folder."""
    return not (_FORBIDDEN.search(name) or _RESERVED.fullmatch(name) or name.endswith((" ", ".")))


def file_stem(name: str) -> str:
    """A name made safe for a file on any desktop."""
    words = "".join(letter if letter.isprintable() else " " for letter in _FORBIDDEN.sub(" ", name)).split()
    stem = " ".join(words)[:60].strip(" .") or "Paravent"
    return f"_{stem}" if _RESERVED.fullmatch(stem) else stem


def is_open(path: Path) -> bool:
    """In this process, as a campaign. Such a file must not be read by any other means: see `opening.opened`."""
    try:
        status = path.stat()
    except OSError:
        return False
    return IN_USE[status.st_dev, status.st_ino] > 0


def file_error(path: Path, cause: Label | OSError) -> Refused:
    if isinstance(cause, OSError):
        cause = _CAUSES.get(cause.errno or 0) or cause.strerror or str(cause)
    return Refused(Text("{file}: {cause}", file=str(path), cause=cause))


@contextmanager
def scratch_file(folder: Path) -> Iterator[Path]:
    """An unused name in `folder`. Whatever is left under it is removed."""
    handle, name = tempfile.mkstemp(dir=folder, prefix=".paravent-", suffix=".part")
    os.close(handle)
    scratch = Path(name)
    try:
        scratch.unlink()  # Made again by the writer, with the user's usual permissions rather than private ones.
        yield scratch
    finally:
        with suppress(OSError):
            scratch.unlink()


@contextmanager
def replacing(path: Path, inputs: Iterable[Path] = (), *, fresh: bool = False) -> Iterator[Path]:
    """Gives a scratch file beside `path`, which takes its place only once whole.

    It may not be one of `inputs` or an open campaign; if `fresh`, it may not exist at all.
    """
    try:
        if path.is_dir():
            raise file_error(path, _CAUSES[errno.EISDIR])
        if fresh and path.exists():
            raise file_error(path, _EXISTS)
        if path.exists() and any(source.exists() and path.samefile(source) for source in inputs):
            raise file_error(path, Text("this would overwrite the file being read"))
        if is_open(path):
            raise file_error(path, OPEN_OR_CRASHED)
        with scratch_file(path.parent) as scratch:
            yield scratch
            last_chance_to_stop()
            put_in_place(scratch, path, fresh)
    except OSError as error:
        raise file_error(path, error) from None


def put_in_place(scratch: Path, path: Path, fresh: bool = False) -> None:
    with scratch.open("rb+") as written:
        os.fsync(written.fileno())
    with suppress(OSError):  # A file that was private stays so.
        scratch.chmod(stat.S_IMODE(path.stat().st_mode))
    if not (fresh and _linked(scratch, path)):
        scratch.replace(path)
    with suppress(OSError):  # So that the new name outlasts a power cut. Windows cannot open a folder, and need not.
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _linked(scratch: Path, path: Path) -> bool:
    """Unlike renaming, linking fails if another program has taken the name meanwhile. Not every disk can do it."""
    try:
        os.link(scratch, path)
    except OSError:
        if os.path.lexists(path):
            raise file_error(path, _EXISTS) from None
        return False
    return True


def write_whole(path: Path, data: bytes, inputs: Iterable[Path] = ()) -> None:
    with replacing(path, inputs) as scratch:
        scratch.write_bytes(data)


class Closing:
    """Closed at the end of a `with`."""

    def close(self) -> None:
        raise NotImplementedError

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
