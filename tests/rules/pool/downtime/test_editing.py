import pytest

from paravent.rules.core.words.errors import Refused
from paravent.rules.pool.views.sheet import sheet_blocks
from tests.play import POOL, Game, say


def test_odd_values_warn_and_are_kept():
    game = Game()
    tom = game.character("Tom", strength=9, luck=3)
    game.do("pool.set_budget", character=tom, budget=800)
    assert [say(warning) for warning in POOL.warnings(game.world, tom)] == [
        "Strength 9 is outside the human range of 1 to 6",
        "40 points over the budget",
    ]


def test_a_word_is_not_a_score():
    game = Game()
    with pytest.raises(Refused, match="“strong” is not a whole number"):
        game.character("Tom", strength="strong")


def test_a_renamed_skill_keeps_its_weapons_study_and_ledger():
    game = Game()
    tom = game.character("Tom", luck=3, skills={"Whips": "beginner"})
    game.do("pool.set_weapon", character=tom, name="Lash", skill="Whips")
    game.do("pool.study", character=tom, subject="Whips")
    game.do("pool.learn", "=2")
    game.do("pool.set_skill", character=tom, name="Chains", replaces="Whips")
    sheet = game.sheet(tom)
    assert (sheet.weapons[0].skill, sheet.progress) == ("Chains", {"skill:Chains": 2})
    assert {each.subject for each in sheet.studies + sheet.ledger} == {"skill:Chains"}


@pytest.mark.parametrize(("kind", "name"), [("skill", "blades"), ("weapon", "axe"), ("armour", "armour")])
def test_a_sheet_lists_each_thing_once(kind, name):
    game = Game()
    tom = game.character("Tom")
    game.do(f"pool.set_{kind}", character=tom, name=name)
    with pytest.raises(Refused, match="already has"):
        game.do(f"pool.set_{kind}", character=tom, name=name)
    game.do(f"pool.remove_{kind}", character=tom, name=name)
    assert game.sheet(tom).skills + game.sheet(tom).weapons + game.sheet(tom).armour == []


def test_editing_bare_hands_changes_nobody_elses():
    game = Game()
    tom, ada = game.character("Tom"), game.character("Ada")
    game.do("pool.set_weapon", character=tom, name="unarmed", replaces="unarmed", bonus=3)
    assert [[weapon.bonus for weapon in game.sheet(id).arsenal] for id in (tom, ada)] == [[3], [1]]


def test_only_the_best_armour_worn_counts():
    game = Game()
    tom = game.character("Tom", armour="light_armour")
    game.do("pool.set_armour", character=tom, name="armour")
    game.do("pool.set_armour", character=tom, name="heavy_armour", worn=False)
    assert game.sheet(tom).protection.bonus == 2


def test_a_weapon_says_when_its_skill_is_missing():
    game = Game()
    tom = game.character("Tom")
    game.do("pool.set_weapon", character=tom, name="sword")

    def details():
        return say(sheet_blocks(game.world, tom, False).main[2].rows[0].detail)

    assert details().endswith("unskilled")
    game.do("pool.set_skill", character=tom, name="blades")
    assert "unskilled" not in details()
