from paravent.rules.core.campaign.bestiary import Bestiary
from paravent.rules.core.house.creation import Creation
from paravent.rules.core.systems.parts import part
from paravent.rules.percentile import SYSTEM
from tests.play import say


def test_rolled_characteristics_are_held_to_no_budget(game):
    rules, tom = part(SYSTEM, Creation), game.person("Tom", strength=90, size=90, power=90)

    def overspent():
        return any("too many" in say(each) for each in rules.warnings(game.world, tom, rules.steps(game.world, tom)))

    assert overspent()
    game.do("percentile.roll_values", *["=12"] * 9, character=tom)
    assert not overspent()


def test_nobody_in_the_bestiary_is_saner_than_they_can_be():
    bestiary = part(SYSTEM, Bestiary)
    sheets = map(bestiary.character, (*bestiary.listed("foe"), *bestiary.listed("archetype")))
    assert [sheet.name for sheet in sheets if (sheet.sanity or 0) > sheet.max_sanity] == []
