"""Writing a file without ever destroying the one that was there, and wording what the disk says."""

import errno
import os
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from paravent.rules.core.errors import Refused
from paravent.rules.core.text import Label, Text

_CAUSES = {
    errno.ENOENT: Text("no such file or folder"),
    errno.ENOTDIR: Text("no such file or folder"),
    errno.EACCES: Text("permission denied"),
    errno.EPERM: Text("permission denied"),
    errno.EROFS: Text("it is read-only"),
    errno.ENOSPC: Text("the disk is full"),
    errno.EISDIR: Text("this is a folder, not a file"),
}
IN_USE: Counter[tuple[int, int]] = Counter()
"""The campaigns that this process has open, by device and inode."""


def is_open(path: Path) -> bool:
    """In this process, as a campaign. Such a file must not be read by any other means: see `connection.opened`."""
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
def replacing(path: Path, inputs: Iterable[Path] = ()) -> Iterator[Path]:
    """Gives a scratch file beside `path`, which takes its place only once whole. It may not be one of `inputs`."""
    scratch = None
    try:
        if path.is_dir():
            raise file_error(path, _CAUSES[errno.EISDIR])
        if path.exists() and any(source.exists() and path.samefile(source) for source in inputs):
            raise file_error(path, Text("this would overwrite the file being read"))
        handle, name = tempfile.mkstemp(dir=path.parent, prefix=".paravent-", suffix=".part")
        os.close(handle)
        scratch = Path(name)
        scratch.unlink()  # Made again by the writer, with the user's usual permissions rather than private ones.
        yield scratch
        with scratch.open("rb+") as written:
            os.fsync(written.fileno())
        scratch.replace(path)
    except OSError as error:
        raise file_error(path, error) from None
    finally:
        if scratch:
            with suppress(OSError):
                scratch.unlink()


def write_whole(path: Path, data: bytes, inputs: Iterable[Path] = ()) -> None:
    with replacing(path, inputs) as scratch:
        scratch.write_bytes(data)
