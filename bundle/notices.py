"""Gathers the licence of everything that the frozen app contains."""

import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib.metadata import distribution, packages_distributions
from pathlib import Path

_LICENCE = re.compile("licen[cs]e|copying|notice", re.IGNORECASE)


def write_licences(root: Path, folder: Path, modules: Iterable[str], libraries: Iterable[str]) -> None:
    shutil.copytree(root / "bundle/licences", folder / "Qt")
    _copy(root / "LICENSE", folder / "Paravent.txt")
    for path in (root / "paravent/resources").glob("*/*LICENSE.txt"):
        _copy(path, folder / path.parent.name / path.name)
    _copy(python_licence(), folder / "Python.txt")
    lines = ["Paravent is under the MIT licence. This build also contains:", "", f"Python {platform.python_version()}"]
    owners = packages_distributions()
    names = {name for module in modules for name in owners.get(module.partition(".")[0], ())}
    lines += [_distribution(name, folder) for name in sorted(names - {"paravent"} | {"pyinstaller"}, key=str.lower)]
    for package in sorted(set(_debian_packages(libraries))):
        _copy(Path("/usr/share/doc", package, "copyright"), folder / "system" / f"{package}.txt")
        lines.append(f"{package}, from the distribution that made this build")
    if (folder / "system").exists():  # Debian's notices refer to these.
        shutil.copytree("/usr/share/common-licenses", folder / "system/common-licenses")
    (folder / "README.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")


def python_licence() -> Path:
    """conda names it otherwise on Windows, where a `LICENSE.txt` beside it would be conda's own."""
    prefix, library = Path(sys.base_prefix), Path(sysconfig.get_path("stdlib"))
    places = prefix / "LICENSE_PYTHON.txt", library / "LICENSE.txt", prefix / "LICENSE.txt"
    if found := next((path for path in places if path.exists()), None):
        return found
    raise FileNotFoundError(f"Python's licence is in none of {', '.join(map(str, places))}")


def _distribution(name: str, folder: Path) -> str:
    found = distribution(name)
    for file in found.files or ():
        # PySide6 is taken under the LGPL, whose text is in `Qt`: some of its wheels hold the commercial terms alone.
        if _LICENCE.search(str(file)) and file.suffix not in (".py", ".pyc") and "Qt-Commercial" not in file.name:
            _copy(Path(str(file.locate())), folder.joinpath(name, *file.parts[1:]))
    terms = (found.metadata.get("License-Expression") or found.metadata.get("License") or "see its folder").splitlines()
    return f"{name} {found.version}: {terms[0]}"


def _debian_packages(libraries: Iterable[str]) -> Iterator[str]:
    system = [f"*/{Path(path).name}" for path in libraries if re.match(r"(/usr)?/lib/[^/]+/lib[^/]+$", path)]
    if system and shutil.which("dpkg-query"):
        found = subprocess.run(["dpkg-query", "--search", *system], capture_output=True, text=True, check=False)
        packages = (line.partition(":")[0] for line in found.stdout.splitlines() if re.search(r": (/usr)?/lib/", line))
        yield from (package for package in packages if Path("/usr/share/doc", package, "copyright").exists())


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)
