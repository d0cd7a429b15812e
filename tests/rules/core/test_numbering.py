from paravent.rules.core.public import public_view
from tests.play import Game, say


def test_namesakes_keep_their_public_numbers_when_one_leaves():
    game = Game()
    orc = game.foe("Orc")
    game.prepare()
    first, _, _ = (game.add(orc, copies=1) for _ in range(3))
    unseen = game.add(orc, copies=1, hidden=True)
    game.start()
    game.do("encounter.remove", encounter=game.encounter, combatants=[first, unseen])
    game.add(orc, copies=1)
    assert [say(card.name) for card in public_view(game.world).cards] == ["Orc 2", "Orc 3", "Orc 4"]
