import pytest

from paravent.rules.core.paper.sheet_fields import key_of
from paravent.rules.percentile.downtime.sheet_forms import skill_choices
from tests.play import say


def spent(game):
    return [figure.text for figure in game.rules.sheet(game.world, 1).headline]


def test_typed_scores_spend_the_budgets(game):
    game.person("Ann", education=60, dexterity=70, intelligence=40)
    game.play("set_budget", character=1, source="dexterity")
    game.play("set_skill", character=1, name="law", occupational=True)
    game.play("set_score", character=1, skill="law", value=65)
    game.play("set_score", character=1, skill="swim", value=70)
    assert spent(game) == ["60 / 260", "50 / 80"]
    game.play("set_score", character=1, skill="jump", value=60)
    assert [say(each) for each in game.rules.warnings(game.world, 1)] == ["Interests: 90 points spent of 80."]


def test_a_slip_under_the_base_neither_keeps_points_nor_makes_the_skill_free(game):
    game.person("Ann")
    for value, points in ((50, 30), (5, 0), (55, 35)):
        game.play("set_score", character=1, skill="swim", value=value)
        assert (game.sheet(1).score("swim"), spent(game)[1]) == (value, f"{points} / 100")


def test_lowering_a_skill_paid_from_both_budgets(game):
    game.person("Ann")
    game.play("set_skill", character=1, name="swim", occupation=10, interest=20)
    game.play("set_score", character=1, skill="swim", value=35)
    assert (game.sheet(1).score("swim"), spent(game)) == (35, ["0 / 200", "15 / 100"])


def test_a_named_own_language_replaces_the_nameless_one(game):
    game.person("Ann")
    game.play("set_skill", character=1, name="own_language", speciality="English")
    game.play("group_test", "10", characters=[1], skill="own_language")
    printed = [say(row.name) for row in game.rules.sheet(game.world, 1, paper=True).main[2].rows]
    offered = [say(choice.label) for choice in skill_choices(game.sheet(1))]
    for names in (printed, offered):
        assert [name for name in names if "Own" in name] == ["Own language (English)"]
    shown = [(say(row.name), row.detail) for row in game.rules.sheet(game.world, 1).main[2].rows]
    assert ("Own language", "English") in shown


@pytest.mark.parametrize(
    ("rolls", "winner"), [(("20", "40"), "Ann"), (("40", "40"), "Bob"), (("40", "90"), "Ann"), (("90", "90"), "Bob")]
)
def test_an_opposed_roll_goes_to_the_level_then_the_score(game, rolls, winner):
    game.person("Ann", skills={"stealth": 50})
    game.person("Bob", False, {"listen": 60})
    game.play("test", *rolls, character=1, skill="stealth", opponent=2, against="listen")
    assert game.lines[-1] == f"{winner} wins the opposed roll"


def test_a_group_test_rolls_for_each_and_may_be_secret(game):
    ids = [game.person(name, skills={"listen": 50}) for name in ("Ann", "Bob")]
    game.play("group_test", "25", "26", characters=ids, skill="listen", difficulty="hard", secret=True)
    assert [game.sheet(id).skill("listen").ticked for id in ids] == [True, False]
    assert not any(event.public for event in game.last.events)


def test_luck_has_a_pencil_box_and_filled_in_fields_keep_their_names(game):
    game.person("Ann", luck=45)
    tracks = {say(each.label): each for each in game.rules.sheet(game.world, 1, paper=True).side[0].tracks}
    assert (tracks["Luck"].value, key_of(tracks["Luck"].set)) == (45, "set_value:luck")
    assert (key_of(tracks["Sanity"].set), tracks["Sanity"].set.args["correction"]) == ("set_reserve:sanity", True)


def test_new_characteristics_do_not_pass_for_a_test_and_are_not_offered_in_play(game):
    def buttons():
        return {say(row.name): say(row.button.label) for row in game.rules.sheet(game.world, 1).side[1].rows}

    game.person("Ann")
    assert buttons()["Random characteristics"] == "Replace all"
    game.play("set_value", character=1, name="size", value=60)
    assert "Random characteristics" not in buttons()
    game.play("set_value", character=1, name="size", value=50)
    game.play("sanity", "10")
    assert "Random characteristics" not in buttons()


def test_the_budgets_leave_the_sheet_once_they_are_spent(game):
    game.person("Ann")
    game.play("set_skill", character=1, name="swim", occupation=200, interest=99)
    assert spent(game) == ["200 / 200", "99 / 100"]
    game.play("set_skill", character=1, name="law", interest=1)
    assert spent(game) == []


def test_a_creature_s_sheet_has_only_what_it_can_use_and_asks_for_its_sanity_check(game):
    thing = {"system": "percentile", "name": "Thing", "party": False, "sanity_loss": "1/1D8"}
    game.do("character.import", characters=[thing])
    ann, sheet = game.person("Ann"), game.rules.sheet(game.world, 1)
    assert not any(row.tick for row in sheet.main[2].rows)
    assert "Point blank" not in [say(each.label) for each in sheet.side[2].figures]
    seeing = sheet.headline[0].action
    assert seeing.form(game.world, *seeing.args).filled().args == {"loss": "1/1D8", "characters": [ann]}
    game.play("set_weapon", character=1, name="revolver")
    sheet = game.rules.sheet(game.world, 1)
    assert "Point blank" in [say(each.label) for each in sheet.side[2].figures]
    assert say(sheet.main[1].rows[0].detail).endswith("15 m · holds 6")
