"""Wording what the operating system says of a file."""

import errno
import os
import sys
from pathlib import Path

from paravent.rules.core.words.text import Label, Text

WINDOWS = sys.platform == "win32"
FOLDER = Text("this is a folder, not a file")
FULL = Text("the disk is full")
BAD_NAME = Text("Windows does not allow this name")
_MISSING = Text("no such file or folder")
_DENIED = Text("permission denied")
_READ_ONLY = Text("it is read-only")
_HELD = Text("it is probably open in another program, such as Excel or a PDF reader; close it there and try again")
_TOO_LONG = Text("its path is too long; choose a shorter name, or another folder")
_CAUSES = {
    errno.ENOENT: _MISSING,
    errno.ENOTDIR: _MISSING,
    errno.EACCES: _DENIED,
    errno.EPERM: _DENIED,
    errno.EROFS: _READ_ONLY,
    errno.ENOSPC: FULL,
    errno.EDQUOT: FULL,
    errno.EFBIG: FULL,
    errno.EIO: Text("the disk reports an error"),
    errno.EISDIR: FOLDER,
    errno.EBUSY: _HELD,
    errno.ETXTBSY: _HELD,
    errno.ENAMETOOLONG: _TOO_LONG,
}
_LONGEST_PATH = 259
"""On Windows, unless its settings allow more."""


def cause_of(path: Path, error: OSError) -> Label:
    return (WINDOWS and _on_windows(path, error)) or _CAUSES.get(error.errno or 0) or error.strerror or str(error)


def _on_windows(path: Path, error: OSError) -> Text | None:
    """It has one error for several causes, and another for several more."""
    failed = str(error.filename2 or error.filename or path)
    if error.errno in (errno.ENOENT, errno.EINVAL) and len(os.path.abspath(failed)) > _LONGEST_PATH:  # noqa: PTH100
        return _TOO_LONG
    if error.errno == errno.EINVAL and {"*", "?"} & set(path.name):
        return _MISSING
    if error.errno != errno.EACCES or Path(failed) != path:
        return None
    if os.path.isdir(path):  # noqa: PTH112
        return FOLDER if _can_be_listed(path) else None
    if error.filename2 and os.path.lexists(path) and not os.access(path, os.W_OK):
        return _READ_ONLY
    return _HELD if os.path.lexists(path) else None


def _can_be_listed(folder: Path) -> bool:
    try:
        os.scandir(folder).close()
    except OSError:
        return False
    return True
