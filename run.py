"""Installs Paravent into .venv if need be, then does as asked. `./run` is the same, for a Unix shell.

run.py [ARGUMENTS]           runs the paravent command
run.py test [ARGS]           runs the tests, on all cores
run.py lowest [ARGS]         runs them on the lowest versions that pyproject.toml allows
run.py check                 runs ruff, mypy and import-linter
run.py build                 builds the self-contained app into dist/
run.py smoke                 builds it, then tries it, a wheel and an install from git
run.py package [--install]   builds it, tries it, and makes its installer, which --install tries on this machine

An old Python must be able to read this file, to be told that it is too old.
"""

from __future__ import annotations

import os
import shutil
import signal
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
OLDEST_PYTHON = (3, 11)
QT_LIBRARIES = (
    *("libegl1", "libgl1", "libxkbcommon0", "libdbus-1-3", "libfontconfig1", "libglib2.0-0", "libxkbcommon-x11-0"),
    *("libxcb-cursor0", "libxcb-icccm4", "libxcb-keysyms1", "libxcb-shape0", "libxcb-xkb1", "libxcb-image0"),
    "libxcb-render-util0",
)
"""Qt's wheels link against these, which a bare Debian or Ubuntu lacks."""


def program(name: str, venv: Path = VENV) -> Path:
    return venv / "Scripts" / f"{name}.exe" if os.name == "nt" else venv / "bin" / name


def call(*words: str | Path) -> None:
    subprocess.run(words, cwd=ROOT, check=True)


def prepare(*words: str | Path) -> None:
    """Standard output is kept for what was asked."""
    subprocess.run(words, stdout=sys.stderr, check=True)


def become(*words: str | Path) -> None:
    if os.name != "nt":
        os.execv(words[0], words)
    # On Windows, exec would hand the console back at once. Ctrl+C reaches the program, which decides.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(words))


def install_system_packages(*packages: str) -> None:
    if sys.platform != "linux" or not shutil.which("apt-get"):
        return
    if missing := [package for package in packages if not is_installed(package)]:
        print("Installing system packages:", *missing, file=sys.stderr)
        apt = [*(["sudo"] if os.geteuid() else []), "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
        try:
            prepare(*apt, "update")
            prepare(*apt, "install", "-y", *missing)
        except (OSError, subprocess.CalledProcessError):
            print("Could not install them. If Paravent does not start, install them by hand.", file=sys.stderr)


def is_installed(package: str) -> bool:
    asked = ["dpkg-query", "--show", "--showformat", "${Status}", package, f"{package}t64"]
    return b"ok installed" in subprocess.run(asked, capture_output=True, check=False).stdout


def install(extra: str = "", venv: Path = VENV) -> None:
    stamp, constraints = venv / f".installed-{extra or 'app'}", ROOT / "constraints.txt"
    changed = max(path.stat().st_mtime for path in (ROOT / "pyproject.toml", constraints))
    if stamp.exists() and stamp.stat().st_mtime > changed:
        return
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Paravent needs Python 3.11 or later. Start run.py with one, or name it: PYTHON=python3.11 ./run")
    install_system_packages(*QT_LIBRARIES)
    if not program("pip", venv).exists():
        if not find_spec("ensurepip"):
            install_system_packages("python3-venv")
        prepare(sys.executable, "-m", "venv", venv)
    print(f"Installing Paravent into {venv}", file=sys.stderr)
    pip_install(venv, "-c", constraints, "-e", f"{ROOT}[{extra}]" if extra else ROOT)
    prepare(program("python", venv), "-m", "compileall", "-q", ROOT / "paravent")
    stamp.touch()


def pip_install(venv: Path, *what: str | Path) -> None:
    prepare(program("python", venv), "-m", "pip", "install", "-q", *what)


def test(arguments: list[str], venv: Path = VENV) -> None:
    install("dev", venv)
    os.chdir(ROOT)
    become(program("pytest", venv), "-n", "auto", "--dist", "worksteal", *arguments)


def lowest(arguments: list[str]) -> None:
    install("dev", venv := ROOT / "build/lowest")
    pip_install(venv, *floors())
    test(arguments, venv)


def floors() -> list[str]:
    import tomllib

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return [each.replace(">=", "==") for each in project["dependencies"]]


def check(_: list[str]) -> None:
    install("dev")
    call(program("ruff"), "check", ".")
    call(program("ruff"), "format", "--check", ".")
    call(program("mypy"))
    call(program("lint-imports"))


def build(_: list[str]) -> None:
    install("package")
    install_system_packages("binutils", "libwayland-client0", "libwayland-cursor0")
    python = program("python").resolve()
    if python.parent == Path("/usr/bin"):  # A distribution's own Python keeps its shared library in another package.
        install_system_packages(f"lib{python.name}")
    call(program("pyinstaller"), "--noconfirm", "--log-level", "WARN", "build.spec")


def smoke(arguments: list[str]) -> None:
    from concurrent.futures import ThreadPoolExecutor

    install("package")
    if not shutil.which("git"):
        install_system_packages("git")
    with ThreadPoolExecutor(1) as other_core:  # The build keeps one busy.
        installs = [other_core.submit(call, program("python"), "-m", "bundle.smoke", way) for way in ("wheel", "git")]
        build(arguments)
    for each in installs:
        each.result()
    try_on_a_display("app")


def package(arguments: list[str]) -> None:
    build(arguments)
    try_on_a_display("app")
    call(program("python"), "-m", "bundle.installers", "dist")
    if "--install" in arguments:
        try_on_a_display("installer")


def try_on_a_display(what: str) -> None:
    """On Linux it is a virtual one, as a server has no other."""
    install_system_packages("xvfb", "xauth")
    display = ["xvfb-run", "--auto-servernum"] if shutil.which("xvfb-run") else []
    call(*display, program("python"), "-m", "bundle.smoke", what, "dist")


COMMANDS = {command.__name__: command for command in (test, lowest, check, build, smoke, package)}


def main(words: list[str]) -> None:
    try:
        if words and words[0] in COMMANDS:
            COMMANDS[words[0]](words[1:])
        else:
            install()
            become(program("paravent"), *words)
    except subprocess.CalledProcessError as failure:  # It has said why.
        sys.exit(failure.returncode)
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main(sys.argv[1:])
