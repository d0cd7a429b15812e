import plistlib
import sys
from pathlib import Path

import pytest
from PySide6.QtGui import QTextLayout

from paravent.desktop.cli import output
from paravent.desktop.i18n import desktop_language, say
from paravent.desktop.kit.inputs import LineEdit
from paravent.desktop.kit.layout import label
from paravent.rules.core.words.text import Text, Who, joined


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


@pytest.mark.parametrize("name", ["ليلى", "עמר"])
def test_a_leftward_name_leaves_its_sentence_in_order(qapp, name):
    sentence = Text("{who}: {what}", who=Who(1, name), what="6 damage")
    layout = QTextLayout(said := say(sentence))
    layout.beginLayout()
    line = layout.createLine()
    layout.endLayout()
    places = [line.cursorToX(said.index(part) + 1)[0] for part in (name, "6", "damage")]
    assert places == sorted(places)
    assert (output.say(sentence), say(joined([name]))) == (f"{name}: 6 damage", name)


@pytest.mark.parametrize("make", [label, LineEdit])
def test_a_leftward_name_stays_at_the_left_of_its_column(qapp, make):
    (shown := make("")).resize(400, 30)
    empty = shown.grab().toImage()
    shown.setText("ليلى")
    picture = shown.grab().toImage()
    inked = [x for x in range(picture.width()) for y in range(30) if picture.pixel(x, y) != empty.pixel(x, y)]
    assert max(inked) < 200
