"""Installs what `installers.py` made, as a GM would, then removes it. It changes the machine that it runs on.

Each system's function gives the command that a double click on a file stands for.
"""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

Command = list[str | Path]


def eventually(holds: Callable[[], object], seconds: float = 120) -> bool:
    deadline = time.monotonic() + seconds
    while not holds():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.2)
    return True


@contextmanager
def on_windows(installers: Path) -> Iterator[Command]:
    folder = Path(os.environ["LOCALAPPDATA"], "Programs/Paravent")
    _call(next(installers.glob("*-setup.exe")), "/S")
    try:
        yield [sys.executable, "-c", "import os, sys; os.startfile(sys.argv[1])"]
    finally:
        # Refused while the app is still closing. The uninstaller goes on from a copy of itself, and returns at once.
        eventually(lambda: _can_write(folder / "Paravent.exe"))
        _call(folder / "Uninstall.exe", "/S")
    if not eventually(lambda: not folder.exists()):
        raise OSError(f"uninstalling left {folder}")


@contextmanager
def on_macos(installers: Path) -> Iterator[Command]:
    app, disk = Path("/Applications/Paravent.app"), installers / "mounted"
    _call("hdiutil", "attach", "-nobrowse", "-mountpoint", disk, next(installers.glob("*.dmg")))
    try:
        _call("ditto", disk / app.name, app)
    finally:
        _call("hdiutil", "detach", "-force", disk)
    try:
        # The Finder does this as the app is dropped.
        services = "/System/Library/Frameworks/CoreServices.framework/Frameworks/LaunchServices.framework"
        _call(f"{services}/Support/lsregister", "-f", app)
        yield ["/usr/bin/open"]
    finally:
        _call("rm", "-r", app)


@contextmanager
def on_debian(installers: Path) -> Iterator[Command]:
    apt = [*(["sudo"] if os.geteuid() else []), "apt-get", "-qq", "-y", "--no-install-recommends"]
    desktop = ("libglib2.0-bin", "desktop-file-utils", "shared-mime-info")  # What any desktop has, and a server lacks.
    _call(*apt, "install", *desktop, next(installers.glob("*.deb")))
    try:
        yield ["/usr/bin/env", "PATH=/usr/bin", "gio", "open"]
    finally:
        _call(*apt, "remove", "paravent")


def installed_from(installers: Path) -> AbstractContextManager[Command]:
    return {"win32": on_windows, "darwin": on_macos}.get(sys.platform, on_debian)(installers.resolve())


def _can_write(file: Path) -> bool:
    try:
        file.open("r+b").close()
    except PermissionError:
        return False
    return True


def _call(*words: str | Path) -> None:
    subprocess.run(words, check=True)
