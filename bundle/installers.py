"""Turns the built app into something to double-click, in `dist/installers`.

python -m bundle.installers dist
"""

import platform
import plistlib
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from PIL import Image

from bundle.icon import draw_icon
from paravent import __version__
from paravent.desktop.start.qt_libraries import ALWAYS

HERE = Path(__file__).resolve().parent
LEFT_TO_DEBIAN = ("libcups2", "libfreetype6", "libstdc++6", *(each.debian for each in ALWAYS.values()))
"""What `contents.py` leaves to the desktop, and Qt cannot do without."""


def info_plist() -> dict[str, object]:
    """What macOS reads of the app: among it, that campaigns are its own."""
    return plistlib.loads((HERE / "Info.plist").read_bytes())


def for_windows(dist: Path, work: Path, out: Path) -> None:
    if not shutil.which("makensis"):
        sys.exit("The installer is made by NSIS: install it, and put its makensis on the PATH.")
    Image.open(draw_icon(work / "paravent.png")).save(icon := work / "paravent.ico")
    target = out / f"Paravent-{__version__}-windows-x64-setup.exe"
    told = {"APP": dist / "paravent", "ICON": icon, "TARGET": target, "VERSION": __version__}
    _call("makensis", "-V2", "-WX", *(f"-D{name}={value}" for name, value in told.items()), HERE / "installer.nsi")


def for_macos(dist: Path, work: Path, out: Path) -> None:
    _call("ditto", dist / "Paravent.app", work / "Paravent.app")  # Which keeps its links and its signature.
    (work / "Applications").symlink_to("/Applications")
    processor = "apple-silicon" if platform.machine() == "arm64" else "intel"
    target = out / f"Paravent-{__version__}-macos-{processor}.dmg"
    _call("hdiutil", "create", "-volname", "Paravent", "-srcfolder", work, "-fs", "HFS+", "-format", "UDZO", target)


def for_linux(dist: Path, work: Path, out: Path) -> None:
    """An archive for any distribution, and on Debian's family a package."""
    name = f"Paravent-{__version__}-linux-{platform.machine()}"
    with tarfile.open(out / f"{name}.tar.gz", "w:gz", compresslevel=6) as archive:
        archive.add(dist / "paravent", "paravent")
    if shutil.which("dpkg-deb"):
        lay_out_debian(dist / "paravent", root := work / "package")
        _call("dpkg-deb", "--root-owner-group", "-Zgzip", "-z6", "--build", root, out / f"{name}.deb")


def lay_out_debian(app: Path, root: Path) -> None:
    inside = Path(shutil.copytree(app, root / "opt/paravent", symlinks=True))
    (inside / "add-to-menu.sh").unlink()
    for name, place in (
        ("paravent.desktop", "applications/paravent.desktop"),
        ("paravent-mime.xml", "mime/packages/paravent.xml"),
        ("paravent.png", "icons/hicolor/512x512/apps/paravent.png"),
    ):
        (target := root / "usr/share" / place).parent.mkdir(parents=True)
        (inside / name).rename(target)
    (root / "usr/bin").mkdir()
    (root / "usr/bin/paravent").symlink_to("/opt/paravent/paravent")
    size = sum(path.lstat().st_size for path in root.rglob("*"))
    control = {
        "Package": "paravent",
        "Version": __version__,
        "Architecture": subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip(),
        "Maintainer": "The Paravent contributors",
        "Installed-Size": size // 1024,
        "Depends": ", ".join([f"libc6 (>= {platform.libc_ver()[1]})", *LEFT_TO_DEBIAN]),
        "Section": "games",
        "Priority": "optional",
        "Description": "Campaign manager for game masters\n Characters, fights, printouts and a players' screen.",
    }
    (root / "DEBIAN").mkdir(0o755)
    (root / "DEBIAN/control").write_text("".join(f"{key}: {value}\n" for key, value in control.items()), "utf-8")


def _call(*words: str | Path) -> None:
    subprocess.run(words, check=True)


def main(dist: Path, system: str = sys.platform) -> None:
    shutil.rmtree(out := dist / "installers", ignore_errors=True)
    out.mkdir()
    with tempfile.TemporaryDirectory() as work:
        {"win32": for_windows, "darwin": for_macos}.get(system, for_linux)(dist, Path(work), out)
    for path in sorted(out.iterdir()):
        print(f"{path} ({path.stat().st_size / 1e6:.0f} MB)")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]).resolve())
