import pytest

from paravent.rules.core.systems.registry import system_ids
from paravent.rules.percentile.model.gear import Weapon
from tests.printing.fights import ambush


@pytest.mark.parametrize("system_id", system_ids())
@pytest.mark.parametrize(("lang", "paper"), [("en", "a4"), ("fr", "letter")])
def test_at_least_four_foes_share_a_tidy_page(bound, system_id, lang, paper):
    game = ambush(system_id, kinds=4, copies=0, lang=lang)
    pdf = bound("cards", game.world, game.foes, lang=lang, paper=paper)
    (page,) = pdf.pages
    assert all(game.sheet(id).name in page for id in game.foes)
    pdf.assert_tidy()


def test_a_card_gives_ready_rolls_and_keeps_gm_notes_for_the_gms_copy(bound):
    game = ambush("pool", kinds=0)
    id = game.foe("<b>Thug", skills={"blades": "expert"}, weapon="sword", agility=4, strength=4)
    game.sheet(id).gm_notes = "a turncoat"
    text = bound("cards", game.world, [id]).text
    assert "<b>Thug" in text and "Sword 8 dice ↺2 (+4" in " ".join(text.split()) and "turncoat" not in text
    assert "turncoat" in bound("cards", game.world, [id], gm_copy=True).text


def test_every_foe_is_printed_once_and_in_order(bound):
    game = ambush("step", kinds=15, copies=0)
    pdf = bound("cards", game.world, game.foes)
    assert [each.title for each in pdf.reader.outline] == [game.sheet(id).name for id in game.foes]
    assert len(pdf.pages) <= 3


def test_long_notes_go_on_to_further_cards(bound):
    game = ambush("pool", kinds=1, copies=0, name="W" * 200, notes="and so on " * 400 + "THE END")
    pdf = bound("cards", game.world, game.foes)
    assert "END" in pdf.text and "(continued)" in pdf.text and pdf.text.count("W") >= 200
    pdf.assert_tidy()


def test_a_gun_shows_its_chance_and_damage_rather_than_its_ammunition(bound):
    game = ambush("percentile", kinds=1, copies=0, weapons=[Weapon.known("revolver")])
    assert "Revolver 20 (10/4) (1D10" in " ".join(bound("cards", game.world, game.foes).text.split())


def test_a_foe_just_too_tall_for_its_card_is_set_smaller_to_save_a_page(bound):
    game = ambush("step", kinds=8, copies=0)
    for lines in range(12):
        game.sheet(game.foes[0]).notes = "\n\n".join(["More."] * lines + ["END"])
        pdf, scales = bound("cards", game.world, game.foes), set()
        pdf.reader.pages[0].extract_text(visitor_text=lambda text, matrix, *_, seen=scales: seen.add(matrix[0]))
        if 0.9 in scales:
            break
    assert scales == {0.9, 1} and len(pdf.pages) == 1 and "END" in pdf.text
    pdf.assert_tidy()
