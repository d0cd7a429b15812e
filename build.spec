# The self-contained app: `./run build`, or `pyinstaller --noconfirm build.spec`. See docs/maintaining/packaging.md.
import shutil
import sys
from pathlib import Path

root, work = Path(SPECPATH), Path(workpath)
sys.path.insert(0, str(root))

from bundle import contents
from bundle.icon import draw_icon
from bundle.installers import info_plist
from bundle.notices import write_licences
from paravent import __version__

resources = root / "paravent/resources"
icon = draw_icon(work / "paravent.png")
data = [path for path in resources.rglob("*") if path.is_file() and path.suffix not in (".py", ".pyc")]
manual = list(contents.manual(root / "docs", work / "manual"))
# Run from its own folder, the script would make `paravent/` a place to import from.
script = shutil.copy2(root / "paravent/__main__.py", work / "start.py")

found = Analysis(
    [str(script)],
    pathex=[str(root)],
    hiddenimports=contents.modules(root),
    excludes=contents.EXCLUDED,
    datas=[(str(path), str(path.parent.relative_to(root))) for path in data] + manual,
)
binaries, datas = contents.pruned(found.binaries, found.datas)
licences = work / "licences"
shutil.rmtree(licences, ignore_errors=True)
write_licences(root, licences, [entry[0] for entry in found.pure], [entry[1] for entry in binaries])
example = root / "examples/middle_way.py"
archive = PYZ(found.pure)


def program(name, console):
    picture = None if sys.platform == "linux" else str(icon)
    return EXE(archive, found.scripts, exclude_binaries=True, name=name, console=console, icon=picture, upx=False)


if sys.platform == "win32":  # A Windows program has a console or has none, and file names ignore case.
    programs = [program("Paravent", console=False), program("paravent-cli", console=True)]
else:
    programs = [program("paravent", console=sys.platform != "darwin")]
if sys.platform == "darwin":  # Nothing may be added to a bundle once it is signed.
    files = [path for path in licences.rglob("*") if path.is_file()]
    datas += [(f"examples/{example.name}", str(example), "DATA")]
    datas += [(str(path.relative_to(work)), str(path), "DATA") for path in files]
folder = COLLECT(*programs, list(contents.stripped(binaries, work)), datas, name="paravent", upx=False)

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Paravent.app",
        icon=str(icon),
        bundle_identifier="org.paravent.Paravent",
        version=__version__,
        info_plist=info_plist(),
    )
else:
    shutil.copytree(licences, Path(folder.name, "licences"))
    Path(folder.name, "examples").mkdir()
    shutil.copy(example, Path(folder.name, "examples"))
if sys.platform == "linux":
    for path in (icon, *(root / "bundle" / name for name in ("paravent.desktop", "paravent-mime.xml", "add-to-menu.sh"))):
        shutil.copy(path, folder.name)
