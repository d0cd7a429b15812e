"""Uses a packaged Paravent as a GM would, from an empty folder and with no Python on the path.

python -m bundle.smoke app dist          the frozen app, and its real window: it needs a display
python -m bundle.smoke installer dist    its installer, on this very machine, and a double click on a campaign
python -m bundle.smoke wheel             a wheel, installed in a new environment
python -m bundle.smoke git               the last commit, installed there from a local git URL
"""

import base64
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import venv
from contextlib import suppress
from pathlib import Path

from bundle.installing import Command, eventually, installed_from
from paravent.database.file.locks import raise_window
from tests.printing.fonts import font_file, tables

ROOT = Path(__file__).resolve().parent.parent
LARGEST_APP_MB = 180
EXAMPLE = ROOT / "examples/middle_way.py"
FIXTURES = ROOT / "tests/fixtures"
STANDARD_LIBRARY = b"import fractions, statistics, tomllib, xml.dom.minidom\n"
WITNESS = """
import os, pathlib
(pathlib.Path(os.environ["PARAVENT_HOME"]) / f"{os.getpid()}.process").touch()
"""
"""Added to a plug-in, it tells which processes a double click started."""


def check(holds: object, what: str) -> None:
    print("ok  " if holds else "FAIL", what, flush=True)
    if not holds:
        sys.exit(1)


def play(program: Path, folder: Path) -> None:
    home = folder / "données du MJ"
    kept = {name: os.environ[name] for name in ("SYSTEMROOT", "TEMP", "HOME", "USERPROFILE") if name in os.environ}
    environment = kept | {"PATH": str(folder), "PARAVENT_HOME": str(home), "LANGUAGE": "en", "PYTHONUTF8": "1"}
    environment["PARAVENT_FONTS"] = str(folder)

    def run(*words: str | Path) -> subprocess.CompletedProcess[bytes]:
        done = subprocess.run([program, *words], cwd=folder, env=environment, capture_output=True, timeout=180)
        if done.returncode or b"Traceback" in done.stderr:
            check(False, f"{words}: {done.stderr.decode(errors='replace')}")
        return done

    run("--screenshot", "window.png")
    check((folder / "window.png").stat().st_size > 20_000, "opens the sample")
    [sample] = home.glob("*.paravent")
    run("print", sample, "-o", "sheets.pdf", "--lang", "fr")
    check(b"/FontFile2" in (folder / "sheets.pdf").read_bytes(), "prints it, with its fonts")
    (folder / "bars.otf").write_bytes(font_file(tables(dict.fromkeys("אב", 700))))
    (folder / "hebrew.json").write_text(json.dumps({"system": "pool", "name": "אב"}), encoding="utf-8")
    run("print", "hebrew.json", "-o", "hebrew.pdf")
    check(b"/Type3" in (folder / "hebrew.pdf").read_bytes(), "borrows letters from the computer's fonts")

    run("export", sample, "-o", "party.xlsx")
    check(json.loads(run("sheet", "party.xlsx", "--json").stdout), "writes a workbook and reads it back")
    for name in ("roster.xls", "roster.ods"):
        check(len(json.loads(run("sheet", FIXTURES / name, "--json").stdout)) == 3, f"reads {name}")
    for name in ("sideways.heic", "red.avif"):
        face = {"system": "pool", "portrait": base64.b64encode((FIXTURES / name).read_bytes()).decode()}
        (folder / "face.json").write_text(json.dumps(face), encoding="utf-8")
        check(run("sheet", "face.json").stdout, f"reads {name}")

    (home / "plugins").mkdir(exist_ok=True)
    (home / "plugins" / EXAMPLE.name).write_bytes(EXAMPLE.read_bytes() + STANDARD_LIBRARY)
    (home / "plugins/torn.py").write_text("SYSTEM = (", encoding="utf-8")
    rolled = run("roll", "middle", "trait=3", "--dice", "9 2 5", "--json")
    check(json.loads(rolled.stdout)["total"] == 8, "loads the example plug-in")
    check(b"torn.py" in rolled.stderr, "names and skips a broken one")
    check(b"du milieu" in run("roll", "middle", "trait=3", "--lang", "fr").stdout, "speaks the plug-in's French")

    for name, score in (("strong", 5), ("weak", 2)):
        character = {"format": 1, "system": "middle", "name": name, "brawn": score, "grace": score}
        (folder / f"{name}.json").write_text(json.dumps(character), encoding="utf-8")
    told = json.loads(run("forecast", "strong.json", "weak.json", "--fights", "200", "--workers", "2", "--json").stdout)
    check(told["fights"] == 200 and told["wins"][0] > told["wins"][1], "forecasts it in worker processes")


def open_window(command: Command, folder: Path) -> None:
    """On the system's own display. Only a window that is running, and has this campaign, answers a call for it."""
    (home := folder / "à la table").joinpath("plugins").mkdir(parents=True)
    (home / "plugins" / EXAMPLE.name).write_bytes(EXAMPLE.read_bytes() + WITNESS.encode())
    campaign = Path(shutil.copy(FIXTURES / "format-1-five-systems.paravent", folder / "Marée basse.paravent"))
    os.environ["PARAVENT_HOME"] = str(home)
    os.environ.pop("QT_QPA_PLATFORM", None)
    with subprocess.Popen([*command, campaign]) as started:
        try:
            is_settled = eventually(lambda: started.poll() or raise_window(campaign))
            check(is_settled and not started.poll(), "shows a campaign in a real window")
        finally:
            started.terminate()
            for witness in home.glob("*.process"):
                with suppress(OSError):  # Gone already.
                    os.kill(int(witness.stem), signal.SIGTERM)
    check(not list(home.glob("*.paravent")), "opens nothing else")


def check_licences(app: Path) -> None:
    files = {path.name: path for path in next(app.rglob("licences")).resolve().rglob("*")}
    check({"LGPL-3.0.txt", "Paravent.txt", "Python.txt"} <= set(files), "carries its licences")
    check("third-party.txt" in files and b"HarfBuzz" in files["third-party.txt"].read_bytes(), "and Qt's notices")
    check(not any("Commercial" in name for name in files), "and no commercial licence")
    check("LICENSES_bundled.txt" in files, "and those of its HEIC decoder")


def check_texts(folder: Path) -> None:
    """The manual with its pictures, and the samples' adventures."""
    resources = next(folder.rglob("resources/samples")).parent
    for source, name in ((ROOT / "docs", "manual"), (ROOT / "paravent/resources/samples", "samples")):
        wanted = [path.relative_to(source) for path in source.rglob("*") if path.suffix in (".md", ".png", ".json")]
        check(wanted and all((resources / name / path).is_file() for path in wanted), f"carries its {name}")


def frozen(dist: Path, folder: Path) -> Path:
    """Its command line. It is moved elsewhere first, as an unpacked archive would be."""
    name, program, windowed = {
        "win32": ("paravent", "paravent-cli.exe", "Paravent.exe"),
        "darwin": ("Paravent.app", "Contents/MacOS/paravent", "Contents/MacOS/paravent"),
    }.get(sys.platform, ("paravent", "paravent", "paravent"))
    app = Path(shutil.copytree(dist / name, folder / "jeux de rôle" / name, symlinks=True))
    files = [path for path in app.rglob("*") if path.is_file() and not path.is_symlink()]
    size = sum(path.stat().st_size for path in files) / 1e6
    check(size < LARGEST_APP_MB, f"weighs {size:.0f} MB unpacked")
    check_licences(app)
    check(EXAMPLE.name in {path.name for path in files}, "carries the example plug-in")
    check_texts(app)
    open_window([app / windowed], folder)
    return app / program


def installed(source: str, folder: Path) -> Path:
    pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    if source == "wheel":
        subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", folder, ROOT], check=True)
        target = str(next(folder.glob("paravent-*.whl")))
    else:
        target = f"git+{ROOT.as_uri()}"
    venv.create(folder / "venv", symlinks=sys.platform != "win32")
    scripts = folder / "venv" / ("Scripts" if sys.platform == "win32" else "bin")
    install = ["--python", str(folder / "venv"), "install", "--no-compile", "-c", str(ROOT / "constraints.txt")]
    subprocess.run([*pip, *install, target], check=True, cwd=folder)
    check_texts(folder / "venv")
    return scripts / "paravent"


def main(kind: str, dist: str = "dist") -> None:
    print(f"== {kind}", flush=True)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name).resolve()
        if kind == "installer":
            with installed_from(Path(dist, "installers")) as double_click:
                open_window(double_click, folder)
        else:
            (folder / "table").mkdir()
            play(frozen(Path(dist), folder) if kind == "app" else installed(kind, folder), folder / "table")


if __name__ == "__main__":
    if sys.argv[1:2] not in (["app"], ["installer"], ["wheel"], ["git"]):
        sys.exit(__doc__)
    main(*sys.argv[1:])
