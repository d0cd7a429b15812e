"""What is typed in the tray is read whole, on any keyboard, and real dice stay real."""

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent

from paravent.desktop.cli.roll import quick_roll
from paravent.desktop.kit import keys
from paravent.desktop.kit.inputs import LineEdit
from paravent.rules.core.play.commands import command
from tests.desktop.gm import PLAIN, SHIFT
from tests.desktop.scenes import fight, table
from tests.rules.step.play import duel

TOP_ROWS = {"French PC": "&é\"'(-è_çà", "Mac and Belgian": "&é\"'(§è!çà", "Caps Lock": "&É\"'(-È_ÇÀ"}


@pytest.fixture
def listening(gm):
    """Ida's D100 is awaited, against her strength of 50."""
    gm.open().create_character("Ida", "percentile", party=True)
    gm.window.desk.run(command("percentile.test", character=1, skill="strength"))
    return gm.settle()


@pytest.fixture
def shot(gm):
    """Ugu's 5D6 are awaited."""
    gm.open().create_character("Fri", "budget", party=False).create_character("Ugu", "budget", party=True)
    gm.edit("Agility*", 17).click("Add a weapon").submit(name="Rifle").create_encounter("Stones", "budget")
    gm.window.desk.run(command("encounter.add", encounter=gm.world.listed("encounter")[0].id, character=1))
    gm.settle().press("B").pick("Fri").press("A").submit(distance=5, dice="5")
    while not gm.session.pending:
        gm.press("N")
    return gm


@pytest.mark.parametrize("row", TOP_ROWS.values(), ids=TOP_ROWS)
def test_the_top_row_types_digits(listening, row):
    assert listening.type(row).tray.question.dice.text() == "1234567890"


def test_the_eight_of_a_mac_is_not_dropped(listening):
    assert "Read as D100: 98" in listening.type("ç!").tray_text
    assert listening.press("Enter").dice == [98]


@pytest.mark.parametrize("typed", ["9=", "9.", "9o", "9)"])
def test_a_slip_is_refused_and_stays_to_be_corrected(listening, typed):
    assert "Cannot be read as D100" in listening.type(typed).tray_text
    assert typed in listening.press("Enter").error


@pytest.mark.parametrize(("typed", "reading"), [("!", "8 hits"), ("é!", "2 hits, with a complication")])
def test_an_exclamation_mark_is_a_complication_only_after_hits(gm, typed, reading):
    assert table(gm).click("Rowing: 8 dice").type(typed).tray_text.endswith(f"Read as {reading}")


@pytest.mark.parametrize(
    ("sign", "scan_code", "held", "digit"),
    [("-", 5, PLAIN, "6"), ("-", 10, PLAIN, ""), ("!", 0, SHIFT, ""), ("!", 7, PLAIN, "8"), ("!", 51, PLAIN, "")],
)
def test_a_sign_from_another_key_is_no_digit(sign, scan_code, held, digit, monkeypatch):
    monkeypatch.setattr(keys, "_ON_MAC", False)
    event = QKeyEvent(QEvent.Type.KeyPress, Qt.Key(ord(sign)), held, keys._TOP_ROW[0] + scan_code, 0, 0, sign)
    assert keys.digit_typed(event) == digit


def test_a_hyphen_is_a_minus_only_at_the_start_of_a_signed_number(qtbot):
    qtbot.addWidget(field := LineEdit("", digits=True, signed=True))
    qtbot.keyClicks(field, "-&-!")
    assert field.text() == "-168"


def test_a_lone_number_is_the_total_and_a_head_shot_lands_on_the_head(shot):
    assert shot.tray.question.dice.placeholderText() == "Type your 5D6, or their total"
    assert "Read as a total of 27 on 5D6" in shot.type("27").tray_text
    shot.press("Enter").answer("12").replace("9").press("Shift+Enter")
    assert "Dice 27" in shot.reopen().log
    assert [(wound.location, wound.loss) for wound in shot.character("Fri").wounds] == [("head", 9)]


def test_an_impossible_total_is_refused(shot):
    assert shot.answer("31").error == "These dice add up to between 5 and 30, not 31."


def test_a_typed_roll_is_pushed_with_real_dice_and_its_success_is_shown(listening):
    gm = listening.answer("80").press("P")
    assert (gm.title, gm.session.pending.question.roll) == ("Ida: Strength (pushed)", [100])
    assert gm.answer("40").dice == [40]
    assert "Ida: Strength (pushed) · Regular success" in gm.tray_text


def test_a_success_bought_with_luck_is_shown(listening):
    assert listening.answer("55").press("L").dice == [50]
    assert "Regular success" in listening.tray_text


@pytest.mark.parametrize("key", ["R", "Enter"])
def test_typed_dice_are_rerolled_at_the_table(gm, key):
    table(gm).click("Blades: 8 dice ↺1").answer("5 5 5 5 5 5 1 2")
    assert gm.tray.question.dice.placeholderText() == "Type your 2D6, or just the hits"
    assert gm.press(key).session.pending.question.roll == [6, 6]


def test_finishing_takes_the_dice_typed_for_a_reroll(gm):
    table(gm).click("Blades: 8 dice ↺1").answer("5 5 5 5 5 5 1 2")
    assert gm.type("3 4").press("Shift+Enter").dice == [5, 5, 5, 5, 5, 5, 3, 4]


def test_a_typed_die_explodes_at_the_table(gm, tmp_path):
    gm.open(duel().save(tmp_path / "duel.paravent")).press("F4", "A")
    gm.answer("20").press("E")
    assert gm.session.pending.question.topic == "exploded"


def test_the_command_line_takes_a_total():
    details, _ = quick_roll("budget", ["dice=5", "target=17"], "=17", None)
    assert (details["total"], details["success"], details["dice"]) == (17, True, [])


def test_typed_faces_stand_apart_and_the_hint_does_not(gm):
    dice = fight(gm).press("A").type("4 1 5").tray.form.dice
    assert dice.font().wordSpacing() > 0
    assert gm.press("Esc", "A").tray.form.dice.font().wordSpacing() == 0
    assert gm.press("Esc", "T").editor("threshold").control.lineEdit().font().wordSpacing() == 0


def test_too_few_dice_are_refused_in_one_line(gm):
    assert fight(gm).press("A").answer("4 1 5").error and gm.tray.form.hint.isHidden()
    assert gm.replace("5 1 1 2 2 3 3 4").tray.form.hint.isVisible()
    assert gm.answer("", "4 1").error and gm.tray.question.hint.isHidden()
