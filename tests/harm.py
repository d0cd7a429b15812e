"""Damage and failing disks, inside a test's own files and process."""

import errno
import os
import shutil
import signal
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from paravent.database.file import causes
from tests.play import sql


def spoil_document(path, id, document="{oops"):
    sql(path, "UPDATE entities SET document = CAST(? AS TEXT) WHERE id = ?", document, id)


def rewrite_document(path, id, document):
    """As a program that knows no checksum does."""
    spoil_document(path, id, document)
    sql(path, "UPDATE entities SET checksum = NULL WHERE id = ?", id)


def spoil_page(path, table):
    """Overwrites the last leaf of a table, or its only page."""
    ((page,),), ((size,),) = (
        sql(path, "SELECT rootpage FROM sqlite_master WHERE name = ?", table),
        sql(path, "PRAGMA page_size"),
    )
    data = bytearray(path.read_bytes())
    while data[start := (page - 1) * size] == 5:  # An interior page, which names its right-most child.
        page = int.from_bytes(data[start + 8 : start + 12])
    data[start : start + size] = b"\xaa" * size
    path.write_bytes(data)


@contextmanager
def no_room(size=1):
    """No file may grow past `size` bytes: the system itself refuses, as on a full disk."""
    resource = pytest.importorskip("resource")
    before, handler = resource.getrlimit(resource.RLIMIT_FSIZE), signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        with patch.object(sys, "dont_write_bytecode", True):  # A module imported meanwhile would be cached cut short.
            yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
        signal.signal(signal.SIGXFSZ, handler)


def put_in_place_of(path, copy, way="renamed"):
    """As a sync client does, or as a file manager does: into the same inode."""
    if way == "renamed":
        Path(shutil.copyfile(copy, f"{path}.part")).replace(path)
    else:
        shutil.copyfile(copy, path)


@contextmanager
def forbidden(folder):
    """No file can be made in it, though it passes for writable, as on Windows. Permissions would not stop root."""
    refused, real = [], os.open

    def opening(path, flags, *more, **options):
        if flags & os.O_CREAT and Path(path).parent == folder:
            refused.append(path)
            assert len(refused) < 20, "It would try for ever."
            raise PermissionError(errno.EACCES, "Permission denied", str(path))
        return real(path, flags, *more, **options)

    with patch.object(os, "open", opening), patch.object(tempfile, "_os", SimpleNamespace(**vars(os) | {"name": "nt"})):
        yield


@contextmanager
def no_temporary_folder():
    """As on a full disk, where Python finds none that takes a file."""
    with patch.object(tempfile, "tempdir", None), patch.object(tempfile, "_candidate_tempdir_list", list):
        yield


@contextmanager
def held(path):
    """As Excel holds a file. Elsewhere than on Windows, with the errors that Windows gives."""
    if sys.platform == "win32":
        import _winapi

        handle = _winapi.CreateFile(str(path), _winapi.GENERIC_READ, 0, 0, _winapi.OPEN_EXISTING, 0, 0)
        try:
            yield
        finally:
            _winapi.CloseHandle(handle)
        return

    def refusing(act, *, renames):
        def acting(file, *more, **options):
            if Path(more[0] if renames else file) == path:
                raise PermissionError(errno.EACCES, "Access is denied", str(file), None, str(path) if renames else None)
            return act(file, *more, **options)

        return acting

    with (
        patch.object(causes, "WINDOWS", True),
        patch.object(Path, "open", refusing(Path.open, renames=False)),
        patch.object(Path, "replace", refusing(Path.replace, renames=True)),
    ):
        yield
