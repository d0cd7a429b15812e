import pytest

from paravent.rules.core.systems.registry import system_ids
from tests.play import Game
from tests.printing.fights import ambush


@pytest.mark.parametrize("system_id", system_ids())
def test_each_character_starts_a_page(bound, system_id):
    game = ambush(system_id, kinds=0, lang="fr")
    pdf = bound("ledger", game.world, [1, 2], lang="fr", paper="letter")
    assert [game.sheet(id).name in page for id, page in enumerate(pdf.pages, 1)] == [True, True]
    pdf.assert_tidy()


def test_a_year_of_learning_is_all_there_without_secrets(bound):
    game = Game()
    id = game.character("Ana")
    game.sheet(id).gm_notes = "werewolf"
    game.do("pool.study", character=id, subject="strength")
    for _ in range(52):
        game.do("pool.learn", "5 5 1 2 3 4")
        game.sheet(id).values.strength = 3
    pdf = bound("ledger", game.world, [id], gm_copy=True)
    assert len(pdf.pages) == 2 and "What changed" in pdf.pages[1] and "werewolf" not in pdf.text
    assert pdf.text.count("Weekly roll · +2 hits") == 52 and "Day 365" in pdf.text
