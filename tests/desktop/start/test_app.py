"""The program as it is launched."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from paravent.database.file.files import data_folder
from paravent.database.session import Session
from paravent.desktop.cli import main
from paravent.desktop.desk.campaigns import first_session
from paravent.desktop.preferences import Preferences
from paravent.desktop.shell.window import Window
from paravent.desktop.start import app, qt_app
from tests.desktop.scenes import fight

FIRST_LAUNCH = """
import sys
from PySide6.QtCore import QTimer
from paravent.desktop.start import qt_app
from paravent.desktop.cli import main

def show_then_quit(window, *args, show=qt_app.show, **options):
    show(window, *args, **options)
    QTimer.singleShot(0, lambda: (print(window.windowTitle(), len(window.desk.world.party())), window.close()))

qt_app.show = show_then_quit
sys.exit(main([]))
"""


def test_a_first_launch_opens_the_sample_and_quits_cleanly():
    run = subprocess.run(
        [sys.executable, "-c", FIRST_LAUNCH],
        cwd=Path(__file__).parents[3],
        env=os.environ | {"QT_QPA_PLATFORM": "offscreen", "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )
    assert (run.returncode, run.stdout) == (0, "The Winter Mail — Paravent 4\n")
    assert "Traceback" not in run.stderr
    assert [Path(place.path).name for place in Preferences.read().recent] == ["Sample campaign.paravent"]


def test_a_screenshot_of_each_view_leaves_the_preferences_alone(gm, tmp_path):
    fight(gm).quit()
    preferences, pictures = (data_folder() / "preferences.json").read_bytes(), []
    for view in ("sheet", "learning", "board", "players"):
        path = tmp_path / f"{view}.png"
        assert main([str(gm.path), "--screenshot", str(path), "--view", view, "--size", "1280x720"]) == 0
        picture = QImage(str(path))
        assert picture.size().toTuple() == (1280, 720)
        assert len({picture.pixel(x, y) for x in range(0, 1280, 8) for y in range(0, 720, 8)}) > 20
        assert picture not in pictures
        pictures.append(picture)
    assert (data_folder() / "preferences.json").read_bytes() == preferences


@pytest.mark.parametrize("key", [Qt.Key.Key_Escape, Qt.Key.Key_Return])
def test_a_double_click_on_a_file_that_does_not_open_says_why(key, qtbot, tmp_path, monkeypatch):
    (path := tmp_path / "Tom & Co.paravent").write_bytes(b"")
    monkeypatch.setattr(sys, "stderr", None)
    monkeypatch.setattr(qt_app, "has_viewer", lambda: True)
    monkeypatch.setattr(app, "_run", lambda campaign, *rest, run=app._run: run(campaign, *rest) if campaign else 0)
    said = []

    def answer():
        dialog = QApplication.activeModalWidget()
        said.extend([dialog.heading.text(), dialog.reason.text()])
        qtbot.keyClick(dialog.focusWidget(), key)

    QTimer.singleShot(0, answer)
    assert main([str(path)]) == (1 if key == Qt.Key.Key_Escape else 0)
    assert said == ["“Tom & Co” cannot be opened", f"{path}: the file is empty"]


def test_when_the_last_campaign_is_gone_the_one_before_opens_and_says_why(gm):
    before = gm.open().path
    fight(gm).quit()
    gm.path.unlink()
    session, problem = first_session(None, Preferences.read())
    with session:
        assert session.store.path == before
    assert gm.path.name in str(problem)


def test_a_theme_asked_for_at_launch_is_not_kept(gm):
    gm.open().quit()
    window = Window(Session(gm.path), Preferences.read(), theme="dark")
    assert window.menus.named["theme dark"].isChecked()
    assert Preferences.read().theme == "desktop"
    window.prefer("theme", "light")
    assert (window.theme, Preferences.read().theme) == ("light", "light")
    window.close()
    window.deleteLater()
