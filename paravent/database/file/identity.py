"""Telling files apart, even on a share whose inode numbers are all alike, or never twice the same."""

import os
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

Inode = tuple[int, int]
"""With its device."""
_IN_USE: Counter[Inode | str] = Counter()
"""The campaigns that this process has open."""


def real_name(path: Path) -> str:
    """The same however the path is spelled."""
    return os.path.normcase(os.path.realpath(path))


def inode_of(path: Path) -> Inode | None:
    """None if there is no such file, or if its number means nothing."""
    with suppress(OSError):
        first, second, folder = ((each.st_dev, each.st_ino) for each in map(os.stat, (path, path, path.parent)))
        if first[1] and first == second != folder:
            return first
    return None


def _identity(path: Path) -> Inode | str:
    return inode_of(path) or real_name(path)


def is_same_file(one: Path, other: Path) -> bool:
    return os.path.exists(one) and _identity(one) == _identity(other)  # noqa: PTH110


@contextmanager
def in_use(path: Path) -> Iterator[None]:
    """By name too, since a share may give a file another number meanwhile."""
    keys = {_identity(path), real_name(path)}
    _IN_USE.update(keys)
    try:
        yield
    finally:
        _IN_USE.subtract(keys)


def is_connected(path: Path) -> bool:
    """Whether this process has this very file open as a campaign, and not one that it has replaced."""
    return _IN_USE[_identity(path)] > 0


def is_open(path: Path) -> bool:
    """In this process, as a campaign. Such a file must not be read by any other means: see `opening.opened`."""
    return os.path.exists(path) and (_IN_USE[real_name(path)] > 0 or is_connected(path))  # noqa: PTH110
