"""Specialities, species and measures."""

import pytest

from paravent.rules.core.play.headlines import acts
from paravent.rules.core.words.errors import Refused
from paravent.rules.scale import SYSTEM
from paravent.rules.scale.model.measures import quantity
from paravent.rules.scale.rolls.trials import in_play
from paravent.rules.scale.views.forms import attack_form, species_form
from tests.play import say, submitted
from tests.rules.scale.play import Evening


@pytest.mark.parametrize(
    ("name", "skill"),
    [("Moto", "driving"), ("deux roues", "driving"), ("Armes de poing", "shooting"), ("Boxing", "brawling")],
)
def test_a_speciality_written_as_a_skill_is_that_skill_specialised(name, skill):
    game = Evening()
    game.do("scale.set_ability", character=(ada := game.hero()), name=name, score="5")
    for ability in (name, skill):
        assert [in_play(game.who(ada), ability, within).score for within in (True, False)] == [6, 4]


def test_a_speciality_has_the_effects_of_its_skill_and_gives_way_to_a_better_score():
    game = Evening()
    game.do("scale.set_ability", character=(ada := game.hero()), name="Moto", score="5")
    game.do("belonging.set", character=ada, name="Gloves", effects=[{"on": "skill:driving", "amount": 1}])
    game.do("scale.set_ability", character=ada, name="driving", score="8")
    game.do("scale.set_ability", character=ada, name="Cooking", score="5")
    assert [in_play(game.who(ada), each).score for each in ("Moto", "driving", "Camion", "Cooking")] == [7, 9, 9, 5]


def titans():
    """Ada (1) and Bob (3) are titans, but Bob has a physical priority of his own. Cy (4) is human."""
    game = Evening()
    game.do("scale.set_species", character=game.hero(), name="Titan", cap="9", physical=5)
    game.do("scale.set_species", character=game.hero("Bob"), name="titan")
    game.do("scale.set", character=3, key="priority_physical", value="7")
    game.hero("Cy")
    return game


def figures(game):
    sheets = map(game.sheet, (1, 3, 4))
    return [(s.species, s.caps.get("aura"), s.values.priority_physical, s.values.priority_mystic) for s in sheets]


def test_editing_a_species_from_one_sheet_changes_all_of_them():
    (game := titans()).do("scale.set_species", character=1, name="Titan", cap="12", physical=6, mystic=4)
    assert figures(game) == [("Titan", 12, 6, 4), ("Titan", 12, 7, 4), ("", None, 3, 2)]
    assert game.lines == ["Titan: 2 sheets follow"]


def test_the_form_of_a_sheet_with_its_own_priority_changes_nothing_as_it_opens():
    game = titans()
    assert game.do("scale.set_species", **submitted(species_form(game.world, 3)).args).after == {}


def test_a_species_is_renamed_on_its_sheets():
    (game := titans()).do("scale.edit_species", species=2, name="Giant", physical=4)
    assert figures(game) == [("Giant", 9, 4, 2), ("Giant", 9, 7, 2), ("", None, 3, 2)]
    game.do("scale.set_species", character=4, name="Elf")
    with pytest.raises(Refused, match="already a species"):
        game.do("scale.edit_species", species=2, name="ELF")


@pytest.mark.parametrize(
    ("seconds", "words"),
    [
        (45.25, "45.2 s"),
        (59.9, "1 min"),
        (256, "4 min 16 s"),
        (3599.7, "1 h"),
        (16384, "4 h 33 min"),
        (262144, "3 days 1 h"),
        (2**21, "24 days"),
        (2**26, "2 years 2 months"),
        (2**31, "68 years"),
    ],
)
def test_a_time_reads_as_on_a_clock(seconds, words):
    assert say(quantity("time", seconds)).replace("\xa0", " ") == words


def rows(blocks):
    return {say(row.name): say(row.detail) for block in blocks for row in getattr(block, "rows", ())}


def told(game):
    return [say(act.line) for act in acts(game.last.title, game.last.events)]


def test_a_weapon_names_the_energy_that_it_takes_unless_that_is_plain():
    game = Evening()
    game.do("scale.set_weapon", character=(ada := game.hero()), name="Chant", bonus=1, domain="mystic")
    found = rows(SYSTEM.sheet(game.world, ada).main)
    assert (found["Chant"], found["Fist"]) == ("damage +1, Power 3+, mystic", "Power 3+")


def test_a_jump_is_given_to_the_centimetre():
    assert say(quantity("distance", 4.1667 / 8)) == "0.52\u00a0m"


def test_the_shop_works_out_only_the_prices_that_are_not_plain():
    game = Evening()
    game.do("scale.set_ability", character=(ada := game.hero()), name="Surgery", score="2", hard=True)
    found = rows(shop := SYSTEM.learning_details(game.world, ada))
    assert [name for name, detail in found.items() if "×" in detail] == ["Surgery 2 → 3"]
    assert "6 × new score ÷ priority" in say(shop[0].title)


def test_an_award_gives_its_amount_in_the_log():
    game = Evening()
    game.do("scale.award", characters=[game.hero(), game.hero("Bob")], amount=20)
    assert told(game) == ["Ada, Bob: 20 XP"]


@pytest.mark.parametrize(
    ("amount", "shield", "line"),
    [(6, 0, "6 damage to Ada"), (50, 0, "50 damage to Ada: dead"), (4, 2, "4 damage to Ada: no damage")],
)
def test_typed_damage_is_told_again_only_if_it_was_not_taken_in_full(amount, shield, line):
    game = Evening()
    game.hurt(game.hero(invulnerability=shield), amount)
    assert told(game) == [line]


def test_the_attack_form_keeps_in_sight_only_what_most_attacks_set():
    game = Evening()
    game.battle([game.hero(), game.hero("Bob")], "5", "3")
    fields = attack_form(game.world, 1, 2).fields
    assert [each.name for each in fields if not each.advanced][:3] == ["target", "weapon", "modifier"]
    assert next(each for each in fields if each.name == "loss").advanced
