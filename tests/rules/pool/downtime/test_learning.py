import pytest

from paravent.rules.core.words.clock import WEEK
from paravent.rules.core.words.errors import Refused
from paravent.rules.pool.views.learning_view import study_bars
from tests.play import POOL, Game, say

TOM = 1


def student(subject, stored=0, **traits):
    game = Game()
    sheet = {"system": "pool", "name": "Tom", "party": True, "values": {"luck": 0, "willpower": 4}, **traits}
    game.do("character.import", characters=[{"progress": {subject: stored}} | sheet])
    game.do("pool.study", character=TOM, subject=subject)
    return game


@pytest.mark.parametrize(("switches", "stored"), [((), 17), (("running_totals",), 7)])
def test_strength_doubled_at_the_cost_of_poetry(switches, stored):
    game = student("strength", 34, skills=[{"name": "poetry", "degree": "confirmed"}])
    game.switch(*switches)
    game.do("pool.learn", "=3")
    assert game.sheet(TOM).values.strength == 3
    game.do("pool.double", character=TOM, subject="strength", donor="poetry")
    sheet = game.sheet(TOM)
    assert (sheet.values.strength, sheet.skill("poetry").degree) == (4, "beginner")
    assert sheet.progress == {"skill:poetry": stored}
    assert [study.subject for study in sheet.studies] == ["strength"]
    assert [say(line.text) for line in POOL.ledger(game.world, TOM) if line.milestone] == [
        "Poetry confirmed → beginner",
        "Strength 3 → 4",
    ]
    game.do("pool.study", character=TOM, subject="poetry")
    bar = POOL.learning(game.world, TOM).bars[1]
    assert (bar.value, bar.total) == (17, 20)


@pytest.mark.parametrize(("stored", "logic", "left"), [(5, 3, 2), (1, 2, 28)])
def test_a_donor_gives_its_stored_hits_first(stored, logic, left):
    game = student("strength", progress={"logic": stored})
    game.do("pool.learn", "=3")
    game.do("pool.double", character=TOM, subject="strength", donor="logic")
    assert (game.sheet(TOM).values.logic, game.sheet(TOM).progress) == (logic, {"strength": 6, "logic": left})


def test_a_roll_is_doubled_once_from_a_donor_that_can_pay():
    game = student("strength")
    game.do("pool.learn", "=3")
    for donor, reason in (("strength", "another subject"), ("poetry", "only 0 hits"), ("brawl", "only 0 hits")):
        with pytest.raises(Refused, match=reason):
            game.do("pool.double", character=TOM, subject="strength", donor=donor)
    game.do("pool.double", character=TOM, subject="strength", donor="logic")
    with pytest.raises(Refused, match="no fresh roll"):
        game.do("pool.double", character=TOM, subject="strength", donor="logic")


def test_a_fourth_subject_is_refused_until_a_slot_is_freed():
    game = student("strength", 12)
    for subject in ("blades", "Heraldry"):
        game.do("pool.study", character=TOM, subject=subject)
    with pytest.raises(Refused, match="already learning three subjects"):
        game.do("pool.study", character=TOM, subject="logic")
    game.do("pool.stop_study", character=TOM, subject="strength")
    game.do("pool.study", character=TOM, subject="logic")
    assert game.sheet(TOM).progress == {"strength": 12}


@pytest.mark.parametrize(("switches", "degree", "left"), [((), "beginner", 15), (("running_totals",), "confirmed", 5)])
def test_surplus_hits_carry_over(switches, degree, left):
    game = student("skill:blades", 9)
    game.switch(*switches)
    game.do("pool.learn", "=6", "=5", "=5", weeks=3)
    assert (game.sheet(TOM).skill("blades").degree, game.sheet(TOM).progress) == (degree, {"skill:blades": left})


def test_mastery_frees_the_slot():
    game = student("skill:blades", 59, skills=[{"name": "blades", "degree": "expert"}])
    game.do("pool.learn", "=1", weeks=2)
    assert (game.sheet(TOM).skill("blades").degree, game.sheet(TOM).studies) == ("master", [])


def test_the_roll_is_willpower_and_the_chosen_attribute_with_learnings_rerolls():
    game = student("strength", skills=[{"name": "learning", "degree": "confirmed"}])
    game.do("pool.set_attribute", character=TOM, attribute="logic", value=1)
    game.do("pool.study", character=TOM, subject="strength", attribute="logic")
    game.do("pool.learn", "1 1 1 1 5", "6 1 1 1")
    assert game.sheet(TOM).progress == {"strength": 2}


def test_the_week_rolls_the_whole_party_and_dates_the_ledger():
    game = student("strength")
    ada, orc, start = game.character("Ada"), game.foe("Orc"), game.world.campaign.minutes
    for id in (ada, orc):
        game.do("pool.study", character=id, subject="logic")
    game.do("pool.learn", "=1", "=2")
    game.do("pool.learn", "=1", "=2", occasion="adventure")
    assert [game.sheet(id).progress for id in (TOM, ada, orc)] == [{"strength": 2}, {"logic": 4}, {}]
    assert [(entry.cause, entry.minutes - start) for entry in game.sheet(TOM).ledger] == [
        ("week", WEEK),
        ("adventure", WEEK),
    ]


def test_the_dead_learn_nothing():
    game = student("logic")
    game.wound(TOM, health=6)
    with pytest.raises(Refused, match="Nobody is learning"):
        game.do("pool.learn")


def test_a_study_imported_under_a_bare_name_can_be_stopped():
    game = student("strength", studies=[{"subject": "blades"}])
    game.do("pool.stop_study", character=TOM, subject="blades")
    assert [study.subject for study in game.sheet(TOM).studies] == ["strength"]


def test_the_dead_are_not_offered_to_double_their_last_roll():
    def can_double():
        (bar,) = study_bars(game.fighter(TOM)).bars
        return any(say(action.label).startswith("Double") for action in bar.actions)

    game = student("logic")
    game.do("pool.learn", "=3")
    assert can_double()
    game.wound(TOM, health=6)
    assert not can_double()
