import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from paravent.rules.core.play.commands import command
from paravent.rules.core.play.forms import Field, Form
from paravent.rules.core.words.text import ENGLISH, Text
from paravent.rules.pool.downtime.editing import WEAPON_LIST
from paravent.rules.pool.model.supplied import HIT_POINTS
from tests.desktop.scenes import fight, table, wounds


@pytest.fixture
def rowing(gm):
    """The form of Tom's test, with 8 dice and no reroll."""
    return table(gm).click("Rowing: 8 dice")


def roll(gm, *dice):
    return gm.click("Real dice").answer(*dice)


def test_a_form_shows_its_pool_before_anything_is_rolled(rowing):
    gm = rowing.fill(modifier=-2, extra_dice=1, preparations=1)
    assert "7 dice = " in gm.reasons
    assert "1 reroll" in gm.reasons
    assert (gm.press("Esc").tray.form, gm.session.undo_title) == (None, None)


@pytest.mark.parametrize(
    ("hits", "verdict", "sums"),
    [
        ("3", "Tom: success", "3 hits against 2: margin 1"),
        ("2!", "Tom: success with a complication", "2 hits against 2: margin 0"),
        ("1", "Tom: failure", "1 hit against 2: margin −1"),
    ],
)
def test_a_simple_test(rowing, hits, verdict, sums):
    assert rowing.answer(hits).tray_text.splitlines()[-2:] == [verdict, sums]


def test_a_threshold_and_a_fixed_bonus(rowing):
    assert roll(rowing.fill(threshold=5, bonus=2), 3).reasons == "5 hits against 5: margin 0"


def test_an_opposed_test_asks_each_player_and_breaks_a_tie(rowing):
    gm = roll(rowing.fill(opponent="Ana"), 2)
    assert gm.title == "Ana: Rowing"
    assert gm.answer(2).title == "Tom rolls to break the tie"
    assert "Tom: success" in gm.answer(3, 1).tray_text
    assert "Tie broken: margin 0" in gm.log


def test_an_extended_test_adds_up_its_rolls(rowing):
    gm = roll(rowing.fill(_kind="extended", threshold=7), 3, 2)
    assert "Roll 3: 5 of 7 so far" in gm.reasons
    assert gm.answer(3).reasons == "8 hits against 7: margin 1"


def test_an_extended_test_can_be_given_up(rowing):
    gm = roll(rowing.fill(_kind="extended", threshold=7), 3).press("G")
    assert "Tom: failure" in gm.tray_text
    assert "Given up" in gm.log


def test_teamwork_adds_up_everybody_s_hits(rowing):
    gm = roll(rowing.fill(helpers=["Ana"], threshold=4), 3)
    assert "4 dice = " in gm.reasons
    assert "− Teamwork 2" in gm.reasons
    assert gm.answer(1).tray_text.splitlines()[-2:] == ["Tom, Ana: success", "4 hits against 4: margin 0"]


def test_a_failure_offers_a_retry_one_degree_lower(gm):
    assert "1 reroll" in table(gm).click("Blades: 8 dice ↺1").reasons
    gm.answer(0).press("Y")
    assert "Retry 1" in gm.reasons
    assert "reroll" not in gm.reasons


@pytest.mark.parametrize("typed", ["5 6", "1 2 3 4 5 6 7 1", "5,5;#"])
def test_dice_that_do_not_fit_are_refused_and_stay_to_be_corrected(rowing, typed):
    gm = rowing.answer(typed)
    assert gm.error
    assert (gm.control("Real dice").text(), gm.session.undo_title) == (typed, None)


def test_a_word_where_a_number_belongs_names_the_field(gm):
    fight(gm).press("D", "Enter")
    assert gm.error == "Score: type a number"
    gm.answer("ten")
    assert gm.error.startswith("Score: “ten”")
    assert gm.session.undo_title is None


def test_a_form_follows_the_target_picked_with_the_arrows(gm):
    fight(gm).press("A", "Down").answer(0)
    assert gm.title == "Tom attacks Thug 2"
    gm.pick("Thug 1").press("D").type(1).press("Down", "Enter")
    assert [wounds(gm, name)[0] for name in ("Thug 1", "Thug 2")] == [0, 1]


def test_a_form_closes_when_the_view_or_the_character_changes(rowing):
    gm = rowing.press("F4")
    assert gm.tray.form is None
    assert gm.press("F2").click("Add a skill").command("Ana").tray.form is None


def test_the_board_s_letters_are_text_inside_a_form(gm):
    fight(gm).press("O").answer("Bang and nod")
    assert (gm.title, gm.names[0]) == ("Tom: Bang and nod", "Ana")


def test_a_suggestion_is_one_enter_away_and_fills_the_other_fields(gm):
    table(gm).click("Add a weapon").type("pis").press("Enter")
    assert (gm.editor("name").get(), gm.editor("bonus").get()) == ("pistol", "4")
    assert gm.press("Enter").control("Pistol: *")


def test_the_words_as_typed_stay_on_offer_under_the_suggestions(gm):
    table(gm).click("Add a weapon").type("Pis")
    model = QApplication.activePopupWidget().model()
    assert [model.index(row, 0).data() for row in range(model.rowCount())] == ["Pistol", "Pis"]
    assert gm.press("Down", "Enter", "Enter").control("Pis: *")


def test_a_house_rule_is_ticked_and_applies(gm):
    fight(gm).command("house rules").click(ENGLISH.say(HIT_POINTS.label))
    gm.press("F4", "D").answer(3)
    assert wounds(gm, "Thug 1")[0] == 3


def test_several_are_ticked_in_one_field(gm):
    fight(gm).press("C").submit(name="prone", combatants=["Ana", "Thug 2"])
    assert [name for name in gm.names if "Prone" in gm.line(name)] == ["Ana", "Thug 2"]


def test_a_list_that_is_open_follows_the_board(gm):
    fight(gm).press("C").fill(combatants=["Ana"]).pick("Thug 2")
    listing = gm.editor("combatants").listing
    items = map(listing.item, range(listing.count()))
    assert [each.text() for each in items if each.checkState() == Qt.CheckState.Checked] == ["Thug 2"]


def test_other_words_take_back_what_a_suggestion_filled(gm):
    blank = table(gm).click("Add a weapon").tray.form.command()
    gm.fill(name="Pistol").fill(cost=7).fill(name="Whip")
    assert gm.tray.form.command() == blank.using(name="Whip", cost="7")


def test_a_renamed_weapon_keeps_its_own_figures(gm):
    desk, tom = table(gm).window.desk, gm.character("Tom")
    desk.open(WEAPON_LIST.form, tom.id, "sword")
    gm.settle().submit(name="Excalibur")
    assert [(each.name, each.bonus) for each in gm.character("Tom").weapons] == [("Excalibur", tom.weapons[0].bonus)]


def test_a_form_that_names_nobody_yet_objects_to_nothing(gm):
    gm.open().create_character("Ana", "step").command("Opposition")
    assert (gm.title, gm.error, gm.objection) == ("Opposition", "", "")


def test_a_form_says_which_words_players_may_read(gm):
    def marked():
        marks = {name: editor.public_mark for name, editor in gm.tray.form.editors.items()}
        return [name for name, mark in marks.items() if mark and mark.isVisible()]

    assert fight(gm).press("O").actor == "Tom" and marked() == ["what"]
    assert gm.fill(discreet=True) and marked() == []
    assert gm.press("Esc", "N", "N", "O").actor == "Thug 1" and marked() == []
    assert gm.fill(discreet=False) and marked() == ["what"]


def test_a_box_beside_a_field_is_level_with_it_and_not_with_its_caption(gm):
    fields = Field("name", Text("Name"), "text", "", half=True), Field("party", Text("Party"), "flag", False, half=True)
    gm.open().tray.open_form(Form(Text("Test"), command("character.create", system="pool"), fields, Text("Apply")))
    name, box = gm.settle().tray.form.editors.values()
    assert box.geometry().bottom() == name.geometry().bottom()
