"""The launcher, and what the installers are made from. `run.py package --install` tries the real ones."""

import ast
import os
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

import run
from bundle import installers, notices
from paravent.database.file.connection import SUFFIX

ROOT = Path(__file__).parent.parent
PINNED = dict(re.findall(r"^(\S+)==(\S+)", (ROOT / "constraints.txt").read_text("utf-8").lower(), re.MULTILINE))


def numbers(version):
    return [int(each) for each in version.split(".")]


@pytest.fixture
def launcher(tmp_path, monkeypatch):
    """In a clone of its own. Gives what the launcher asked other programs to do."""
    asked = []
    for name in ("pyproject.toml", "constraints.txt"):
        (tmp_path / name).touch()
        os.utime(tmp_path / name, (1, 1))
    monkeypatch.setattr(run, "ROOT", tmp_path)
    monkeypatch.setattr(run, "install_system_packages", lambda *_: None)
    monkeypatch.setattr(run, "prepare", lambda *words: asked.append(words[2]))
    (tmp_path / "venv").mkdir()
    return asked


def test_the_launcher_installs_once_and_again_when_the_versions_change(launcher, tmp_path):
    for _ in range(2):
        run.install("dev", tmp_path / "venv")
    assert launcher == ["venv", "pip", "compileall"]
    os.utime(tmp_path / "constraints.txt", (2**31 - 1, 2**31 - 1))
    run.install("dev", tmp_path / "venv")
    assert launcher.count("pip") == 2


def test_an_old_python_is_told_so(launcher, tmp_path, monkeypatch):
    ast.parse((ROOT / "run.py").read_bytes(), feature_version=(3, 8))
    monkeypatch.setattr(run, "OLDEST_PYTHON", (99, 0))
    with pytest.raises(SystemExit, match="needs Python"):
        run.install("", tmp_path / "venv")
    assert launcher == []


def test_the_launcher_hands_over_words_and_status():
    program = "import sys; print(ascii(sys.argv[1:])); sys.exit(3)"
    line = [sys.executable, "-c", "import run, sys; run.become(*sys.argv[1:])", sys.executable, "-c", program]
    done = subprocess.run([*line, "Tom & Zoé", '"*"'], cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, done.stdout.strip()) == (3, ascii(["Tom & Zoé", '"*"']))


def test_every_dependency_has_a_floor_no_higher_than_its_pin():
    for floor in run.floors():
        name, version = floor.lower().split("==")
        assert numbers(version) <= numbers(PINNED.get(name) or PINNED[name.replace("-", "_")])


def test_qts_notices_are_those_of_the_pinned_version():
    major, minor, _ = numbers(PINNED["pyside6_essentials"])
    text = (ROOT / "bundle/licences/third-party.txt").read_text("utf-8")
    assert text.startswith(f"Third-party code in Qt {major}.{minor}\n")
    named = {name for line in re.findall(r"^Licence: (.*)", text, re.MULTILINE) for name in line.split(" AND ")}
    assert named and named <= set(re.findall(r"^=+ (.*) =+$", text, re.MULTILINE))


def test_pythons_licence_is_found_under_condas_name(tmp_path, monkeypatch):
    for name in ("LICENSE.txt", "LICENSE_PYTHON.txt"):
        (tmp_path / name).touch()
    monkeypatch.setattr(sys, "base_prefix", str(tmp_path))
    assert notices.python_licence() == tmp_path / "LICENSE_PYTHON.txt"


def test_each_system_is_told_that_campaigns_are_paravents():
    plist = installers.info_plist()
    [document], [kind] = plist["CFBundleDocumentTypes"], plist["UTExportedTypeDeclarations"]
    assert document["LSItemContentTypes"] == [kind["UTTypeIdentifier"]]
    assert kind["UTTypeTagSpecification"]["public.filename-extension"] == [SUFFIX[1:]]
    [mime] = ElementTree.parse(ROOT / "bundle/paravent-mime.xml").getroot()
    assert mime.find("{*}glob").get("pattern") == f"*{SUFFIX}"
    assert f"MimeType={mime.get('type')};" in (ROOT / "bundle/paravent.desktop").read_text("utf-8")
    assert f'WriteRegStr HKCU "${{CLASSES}}\\{SUFFIX}"' in (ROOT / "bundle/installer.nsi").read_text("utf-8")


def test_the_manual_gives_the_oldest_macos_that_the_app_accepts():
    oldest = installers.info_plist()["LSMinimumSystemVersion"]
    assert f"macOS {oldest}" in (ROOT / "docs/manual/install.md").read_text("utf-8")
