import plistlib
import sys
from pathlib import Path

import pytest

from paravent.desktop.i18n import desktop_language


@pytest.mark.parametrize(("wanted", "spoken"), [("br:fr_FR:en", "fr"), ("en_GB:fr", "en"), ("de", "en")])
def test_the_first_known_language_wins(monkeypatch, wanted, spoken):
    monkeypatch.setenv("LANGUAGE", wanted)
    assert desktop_language() == spoken


def test_macos_keeps_its_languages_in_a_file(monkeypatch, tmp_path):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    assert desktop_language() == "en"
    (folder := tmp_path / "Library/Preferences").mkdir(parents=True)
    (folder / ".GlobalPreferences.plist").write_bytes(plistlib.dumps({"AppleLanguages": ["fr-CA", "en"]}))
    assert desktop_language() == "fr"
