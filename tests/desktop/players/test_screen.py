import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtGui import QColor, QImage

from paravent.desktop.i18n import say
from paravent.rules.core.public.view import PublicView
from tests.desktop.scenes import fight, table


@pytest.fixture
def seen(gm, qtbot):
    """What the players' window holds and its pixels, once it has caught up by itself."""

    def look():
        players = gm.window.players
        qtbot.waitUntil(lambda: players.blanked or players.view == gm.window.public_view())
        return players.view, gm.screenshot(widget=players)

    return look


def add_a_lurker(gm):
    gm.press("J").submit(character="Thug", hidden=True)


def let_the_lurker_lead_and_act(gm):
    gm.pick("Thug 3").press("I").submit(value=20).press("M", "N")


def hurt_the_lurker(gm):
    gm.pick("Thug 3").press("D").answer(2).press("C", "Enter")


def give_a_secret_condition(gm):
    gm.pick("Tom").press("C").submit(name="Poisoned", secret=True)


def write_notes(gm):
    gm.click("Notes").click("GM notes").type("Trap").press("F2").click("GM notes").type("Spy").press("F4")


def change_what_an_alias_covers(gm):
    gm.pick("Thug 2").press("F").edit("Name", "The mayor").edit("Strength", 6).click("Health: Unhurt").press("F4")


def remove_the_lurker(gm):
    gm.pick("Thug 3").press("Del")


SECRETS = (
    add_a_lurker,
    let_the_lurker_lead_and_act,
    hurt_the_lurker,
    give_a_secret_condition,
    write_notes,
    change_what_an_alias_covers,
    remove_the_lurker,
)


def test_changing_only_secrets_changes_neither_the_view_nor_a_pixel(gm, seen):
    fight(gm).pick("Thug 2").press("Shift+V").submit(shown="alias", alias="Hooded figure")
    gm.press("F5", "A").answer(0)
    view, pixels = seen()
    assert [say(card.name) for card in view.cards] == ["Ana", "Tom", "Thug", "Hooded figure"]
    assert view.roll
    for change in SECRETS:
        position = gm.session.position
        change(gm)
        assert gm.session.position > position, change.__name__
        assert seen() == (view, pixels), change.__name__

    gm.pick("Tom").press("C").submit(name="Blinded")
    public_view, public_pixels = seen()
    assert public_view != view
    assert public_pixels != pixels


def test_a_hidden_attack_shows_nothing_while_its_question_is_open(gm, seen):
    fight(gm).pick("Thug 1").press("V", "N", "N", "F5")
    before = seen()
    assert gm.press("A").answer("5 5 5 1 2 3").title == "Tom faces 3 hits"
    assert seen() == before


def test_players_see_their_dice_while_they_choose_what_to_reroll(gm, seen):
    fight(gm).press("F5", "A").answer("5 6 1 2 3 4 1 2")
    assert [die.face for die in seen()[0].roll.dice] == [5, 6, 1, 2, 3, 4, 1, 2]


def test_one_key_blanks_it_and_a_restart_keeps_it_blank(gm, seen):
    fight(gm).press("F5")
    lit = seen()
    black = lit[1].copy()
    black.fill(QColor("black"))
    gm.press("F6")
    assert seen() == (PublicView(), black)
    assert gm.reopen().window.players.isVisible()
    assert seen() == (PublicView(), black)
    gm.click("Screen blanked")
    assert seen() == lit
    assert not gm.press("F5").window.players.isVisible()
    assert gm.reopen().window.players is None


def test_between_fights_it_shows_the_party_the_title_or_a_picture(gm, seen, tmp_path):
    table(gm).press("F5")
    assert [card.name for card in seen()[0].cards] == ["Tom", "Ana"]
    gm.command("show the title")
    assert seen()[0] == PublicView("Test")
    picture = QImage(160, 90, QImage.Format.Format_RGB32)
    picture.fill(QColor("red"))
    picture.save(str(tmp_path / "map.png"))
    with gm.choosing(tmp_path / "map.png"):
        gm.command("show a picture")
    pixels = seen()[1]
    assert pixels.pixelColor(pixels.rect().center()).red() > 240


ON_TWO_MONITORS = """
import json, sys
from pathlib import Path
from PySide6.QtCore import Qt
from paravent.desktop.start.qt_app import application
from tests.desktop.gm import GM

app = application()
gm = GM(Path.cwd()).open("sample").press("F4", "B")
players = gm.press("F5").window.players
facts = {
    "monitors": [gm.window.screen().name(), players.screen().name()],
    "full screen": players.isFullScreen() and players.geometry() == players.screen().geometry(),
    "refuses focus": bool(players.windowFlags() & Qt.WindowType.WindowDoesNotAcceptFocus),
    "shown without activating": players.testAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating),
    "leaves no window behind": not gm.press("F5").window.players.internalWinId(),
    "comes back": [gm.press("F5") and players.screen().name(), players.isFullScreen()],
    "after a restart": gm.reopen().window.players.screen().name(),
}
gm.window.next_monitor()
facts["put up again"] = gm.settle().window.players.screen().name()
gm.window.move(1930, 40)
gm.settle().settle()
facts["once the GM moves over"] = [gm.window.screen().name(), gm.window.players.screen().name()]
gm.quit()
print(json.dumps(facts))
"""


def test_two_monitors_then_one(gm, tmp_path):
    """In a process of its own, since Qt learns of monitors once."""
    screens = [
        {"name": "A", "x": 0, "y": 0, "width": 1920, "height": 1080},
        {"name": "B", "x": 1920, "y": 0, "width": 1600, "height": 900},
    ]
    (tmp_path / "screens.json").write_text(json.dumps({"screens": screens}))
    environment = os.environ | {
        "QT_QPA_PLATFORM": "offscreen:configfile=screens.json",
        "PYTHONPATH": str(Path(__file__).parents[3]),
    }
    run = subprocess.run(
        [sys.executable, "-c", ON_TWO_MONITORS], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert run.returncode == 0, run.stderr
    # Offscreen, every new window gets the keyboard: what can be checked is that this one declines it and never asks.
    assert "requestActivate" not in run.stderr
    assert "Traceback" not in run.stderr
    assert json.loads(run.stdout) == {
        "monitors": ["A", "B"],
        "full screen": True,
        "refuses focus": True,
        "shown without activating": True,
        "leaves no window behind": True,
        "comes back": ["B", True],
        "after a restart": "B",
        "put up again": "B",
        "once the GM moves over": ["B", "A"],
    }

    window = gm.open(size=None).window  # Last seen on B, which this process does not have.
    assert window.preferences.geometry
    assert window.screen().geometry().contains(window.geometry().topLeft())
    assert not window.players.isFullScreen()
    assert window.screen().geometry().contains(window.players.geometry())


def test_it_says_who_must_roll_which_dice_and_shows_the_party_s_luck(gm, seen):
    fight(gm, players_open=True)
    view, idle = seen()
    assert [[(say(name), left) for name, left in card.reserves] for card in view.cards[1:3]] == [[("Luck", 3)], []]
    gm.press("A")
    view, calling = seen()
    assert view.call == ("Tom", "8D6") and calling != idle
    gm.press("Esc")
    assert seen()[1] == idle
    gm.press("T")  # The GM may be about to hide this one.
    assert seen()[0].call is None
    gm.press("Esc", "A").answer("6 6 2 2 2 2 2 2")
    assert seen()[0].call == ("Tom", "")
