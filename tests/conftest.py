import os

import pytest

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from paravent.desktop.i18n import use_language


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    """No test reads or writes the real data folder, or depends on the desktop's language."""
    monkeypatch.setenv("PARAVENT_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LANGUAGE", "en")
    use_language("en")
