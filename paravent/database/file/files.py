"""Writing a file without ever destroying the one that was there."""

import errno
import os
import re
import shutil
import stat
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import Self

from paravent.database.file import causes
from paravent.database.file.identity import is_open, is_same_file, real_name
from paravent.database.file.stopping import last_chance_to_stop
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Label, Text

_RESERVED = re.compile(r"(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³]|conin\$|conout\$) *(\..*)?", re.IGNORECASE)
_FORBIDDEN = re.compile(r'[<>:"/\\|?*\0-\x1f]')
_EXISTS = Text("this file already exists")
OPEN_OR_CRASHED = Text("this campaign is open, or was not closed properly")
_NOT_SUPPORTED = (errno.EINVAL, errno.ENOTSUP, errno.ENOSYS)
_WAITS = (0.01, 0.03, 0.1, 0.3)
"""In seconds, for an antivirus or an indexer to let go of a file."""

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
    real = real_name(path)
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


def file_error(path: Path, cause: Label | OSError) -> Refused:
    words = causes.cause_of(path, cause) if isinstance(cause, OSError) else cause
    return Refused(Text("{file}: {cause}", file=str(path), cause=words))


@contextmanager
def scratch_file(folder: Path) -> Iterator[Path]:
    """An empty file in `folder`. Whatever is left under its name is removed.

    Not by `tempfile`, which makes it private and, on Windows, tries a forbidden folder two billion times.
    """
    scratch = folder / f".paravent-{os.urandom(6).hex()}.part"
    scratch.touch(exist_ok=False)
    try:
        yield scratch
    finally:
        with suppress(OSError):
            scratch.unlink()


def temporary_place() -> Path:
    """The system's folder for temporary files. Python looks for one that takes a file, so a full disk leaves none."""
    try:
        return Path(tempfile.gettempdir())
    except FileNotFoundError:
        raise Refused(Text("There is no room for a temporary file: the disk is probably full.")) from None


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A private one, among the system's temporary files."""
    place = temporary_place()
    try:
        (folder := place / f"paravent-{os.urandom(6).hex()}").mkdir(mode=0o700)
    except OSError as error:
        raise file_error(place, error) from None
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def is_writable(path: Path) -> bool:
    """And its folder too, which only trying can tell on Windows. A full disk is not a lack of permission."""
    try:
        with scratch_file(path.resolve().parent):
            return os.access(path, os.W_OK)
    except OSError as error:
        return error.errno not in (errno.EACCES, errno.EPERM, errno.EROFS)


@contextmanager
def replacing(path: Path, inputs: Iterable[Path] = (), *, fresh: bool = False) -> Iterator[Path]:
    """Gives a scratch file beside `path`, which takes its place only once whole.

    It may not be one of `inputs` or an open campaign; if `fresh`, it may not exist at all.
    """
    try:
        if causes.WINDOWS and not is_portable(path.name) and not os.path.isdir(path):  # noqa: PTH112
            raise file_error(path, causes.BAD_NAME)  # It would write to a device, a hidden stream or another name.
        if path.is_dir():
            raise file_error(path, causes.FOLDER)
        if fresh and path.exists():
            raise file_error(path, _EXISTS)
        if any(is_same_file(path, source) for source in inputs):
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
        _flush(written.fileno())
    with suppress(OSError):  # A file that was private stays so. Windows could not remove one that is read-only.
        scratch.chmod(stat.S_IMODE(path.stat().st_mode) | stat.S_IWUSR)
    if not (fresh and _linked(scratch, path)):
        _rename(scratch, path)
    with suppress(OSError):  # So that the new name outlasts a power cut. Windows cannot open a folder, and need not.
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            _flush(folder)
        finally:
            os.close(folder)


def _flush(handle: int) -> None:
    """Down to the disk, if it can: on macOS, `fsync` stops at the drive's cache, and some shares know neither call."""
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
            return
    try:
        os.fsync(handle)
    except OSError as error:
        if error.errno not in _NOT_SUPPORTED:
            raise


def _rename(scratch: Path, path: Path) -> None:
    """Windows refuses while any program has either file open."""
    for seconds in _WAITS if causes.WINDOWS else ():
        with suppress(PermissionError):
            scratch.replace(path)
            return
        time.sleep(seconds)
    scratch.replace(path)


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
