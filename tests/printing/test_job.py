import pytest

from paravent.resources import language
from tests.printing.fights import ambush


@pytest.mark.parametrize("kind", ["sheet", "cards", "encounter"])
def test_letters_that_the_fonts_lack_are_named_with_their_character(bound, kind):
    game, warnings = ambush("pool", kinds=1, copies=1, name="Li", notes="龍 and 龍 and 🐉"), []
    bound(kind, game.world, [game.encounter] if kind == "encounter" else game.foes, warnings=warnings)
    (warning,) = map(language("en").say, warnings)
    assert warning.startswith("Li") and warning.endswith(": the fonts lack 龍 🐉, printed as □.")


def test_nothing_is_said_of_what_prints_well_or_does_not_print(bound):
    game, warnings = ambush("pool", kinds=1, copies=0, name="Иван Œuvre-Łęcka e\u0301", gm_notes="龍"), []
    bound("sheet", game.world, game.foes, warnings=warnings)
    assert warnings == []
