from paravent.rules.core.party.journal import nights, told
from tests.play import say, skirmish


def test_the_journal_keeps_a_fight_that_is_deleted_the_same_night():
    game = skirmish()
    game.do("journal.start")
    game.do("encounter.end", encounter=4)
    assert len(told(game.world, nights(game.world)[-1]).fights) == 1
    game.do("encounter.delete", encounter=4)
    assert [say(each.text) for each in told(game.world, nights(game.world)[-1]).fights] == ["1 round"]


def test_a_first_fight_keeps_its_wounds_though_the_journal_was_never_opened():
    game = skirmish()
    game.wound(1, health=4)
    game.do("encounter.end", encounter=4)
    (before,) = told(game.world, nights(game.world)[-1]).fights
    game.do("pool.set_track", character=1, track="health", value=0)
    assert told(game.world, nights(game.world)[-1]).fights == [before]
