"""Using features."""

import pytest

from paravent.rules.core.holdings.views import full_sheet
from paravent.rules.core.public.view import public_view
from paravent.rules.core.words.errors import Refused
from tests.play import say
from tests.rules.core.holdings.cast import (
    ANA,
    BOB,
    FIGHT,
    TROLL,
    end_round,
    feature,
    on,
    stamina,
    told,
)


def test_a_power_is_paid_tested_rolled_and_counted(fight):
    feature(fight, TROLL, "Breath", cost="1", roll="Heart", formula="2d6", deed="damage", uses=1, per="fight")
    fight.do("feature.use", "7 7 7", "3 4", character=TROLL, name="Breath", targets=[ANA, BOB])
    assert [stamina(fight, id) for id in (ANA, BOB, TROLL)] == [3, 3, 9]
    with pytest.raises(Refused, match="no use left in this fight"):
        fight.do("feature.use", character=TROLL, name="Breath", targets=[ANA])
    fight.do("encounter.end", encounter=FIGHT)
    fight.do("feature.use", "1 1 1", character=TROLL, name="Breath", targets=[ANA])
    assert [stamina(fight, id) for id in (ANA, TROLL)] == [3, 8]


def test_daily_uses_come_back_the_next_day_and_the_gm_may_overrule(game):
    feature(game, ANA, "Prayer", uses=1)
    game.do("feature.use", character=ANA, name="Prayer")
    game.do("feature.use", character=ANA, name="Prayer", force=True)
    assert "no use left today" in told(game)
    game.do("clock.advance", hours=16)
    game.do("feature.use", character=ANA, name="Prayer")
    assert "Uses left 1 → 0" in told(game)


def test_a_blessing_gives_its_effects_to_its_targets_for_some_rounds(fight):
    feature(fight, ANA, "Blessing", on("score:heart", 1), lasts="rounds", duration=1)
    fight.do("feature.use", character=ANA, name="Blessing", targets=[BOB])
    assert [stamina(fight, id) for id in (ANA, BOB)] == [10, 11]
    end_round(fight)
    assert stamina(fight, BOB) == 10


def test_regeneration_comes_each_round(fight):
    feature(fight, TROLL, "Regeneration", each_round="+2")
    fight.do("fight.damage", combatants=[TROLL], points=5)
    end_round(fight)
    assert stamina(fight, TROLL) == 7
    assert "Troll: Regeneration" in told(fight)


def test_a_secret_feature_is_used_out_of_sight(fight):
    feature(fight, TROLL, "Evil eye", formula="1d6", secret=True)
    before = public_view(fight.world)
    fight.do("feature.use", "4", character=TROLL, name="Evil eye")
    assert public_view(fight.world) == before


def test_bad_dice_are_named(game):
    with pytest.raises(Refused, match="formula: “plenty” cannot be read as dice"):
        feature(game, ANA, "Odd", formula="plenty")


def test_deleting_another_encounter_gives_no_use_back(fight):
    feature(fight, ANA, "Rage", uses=1, per="fight")
    fight.do("feature.use", character=ANA, name="Rage")
    fight.do("encounter.create", system="middle", name="Cave")
    fight.do("encounter.delete", encounter=max(fight.world.summaries()))
    assert fight.sheet(ANA).features[0].used == 1


def test_a_potion_heals_whoever_drinks_it(game):
    feature(game, TROLL, "Bite", formula="6", deed="damage")
    game.do("feature.use", character=TROLL, name="Bite", targets=[BOB])
    hurt = stamina(game, BOB)
    game.do("belonging.set", character=ANA, name="Potion", heals="1d4+1", quantity=2)
    game.do("belonging.use", "3", character=ANA, name="Potion", on=BOB)
    assert (stamina(game, BOB) - hurt, game.sheet(ANA).belongings[0].quantity) == (4, 1)


def test_a_text_loses_its_full_stop_only_before_further_details(fight):
    feature(fight, TROLL, "Hide", on("armour", 1), text="Thick as bark.")
    feature(fight, TROLL, "Smell", text="Strong.")
    sheet = full_sheet(fight.world, TROLL)
    found = {row.name: say(row.detail) for block in (*sheet.main, *sheet.side) for row in getattr(block, "rows", ())}
    assert found["Hide"].startswith("Thick as bark · ")
    assert found["Smell"] == "Strong."
