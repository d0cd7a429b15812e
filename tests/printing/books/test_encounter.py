import pytest

from paravent.rules.core.systems.registry import system_ids
from tests.printing.fights import ambush


def names(game):
    return [game.sheet(place.id).name for place in game.world.encounter(game.encounter).combatants]


@pytest.mark.parametrize("system_id", system_ids())
@pytest.mark.parametrize(("lang", "paper"), [("en", "a4"), ("fr", "letter")])
def test_an_ordinary_fight_takes_one_page_and_each_kind_of_foe_one_block(bound, system_id, lang, paper):
    game = ambush(system_id, lang=lang)
    pdf = bound("encounter", game.world, [game.encounter], lang=lang, paper=paper)
    (page,) = pdf.pages
    assert len(names(game)) == 8 and all("".join(name.split()) in "".join(page.split()) for name in names(game))
    assert page.replace("\xa0", " ").count("× 2") == 2
    pdf.assert_tidy()


def test_a_fight_that_barely_overflows_is_reduced_to_one_page(bound):
    game = ambush("scale", kinds=3, lang="fr")
    pdf = bound("encounter", game.world, [game.encounter], lang="fr", paper="letter")
    assert len(pdf.pages) == 1
    pdf.assert_tidy()


def test_a_large_fight_goes_on_under_the_same_column_titles(bound):
    game = ambush("pool", kinds=3, copies=15)
    pdf = bound("encounter", game.world, [game.encounter])
    assert all(name in pdf.text for name in names(game))
    assert all("The ford" in page and "GM’S COPY" in page for page in pdf.pages)
    assert "Consciousness" in pdf.pages[1]


def test_a_running_fight_is_printed_as_it_stands(bound):
    game = ambush("pool", kinds=1, copies=1)
    lurker = game.add(game.foes[0], hidden=True)
    game.start()
    game.afflict(lurker, "prone")
    game.world.encounter(game.encounter).round = 31
    text = bound("encounter", game.world, [game.encounter]).text
    assert "Hidden" in text and "Prone" in text and "50" in text
    places = [text.index(game.sheet(id).name) for id in game.turn.order]
    assert places == sorted(places)


def test_long_names_and_notes_are_kept_whole(bound):
    game = ambush("budget", copies=1, name="Ab " * 60, notes="so on " * 900 + "FINIS")
    pdf = bound("encounter", game.world, [game.encounter])
    assert pdf.text.count("FINIS") == 2
    pdf.assert_tidy()


def test_blocks_that_share_a_name_say_which_copies_they_are_for(bound):
    game = ambush("step", kinds=2, copies=2, name="Guard")
    text = bound("encounter", game.world, [game.encounter]).text
    assert "Guard 1, 2" in text and "Guard 3, 4" in text
