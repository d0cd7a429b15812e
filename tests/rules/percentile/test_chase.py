import pytest

from paravent.rules.core.errors import Refused


def chased(game, **how):
    game.duel(constitution=70)
    game.play("chase", encounter=game.encounter, quarries=[1], pursuers=[2], **how)


def test_the_table(game):
    chased(game)
    game.play("obstacle", "9", modifier=3)
    assert "Wall to climb" in repr(game.last.events[0].result)
    game.play("run", "10", "1", actor=1)
    game.play("obstacle", "10", modifier=5)
    assert "Bob catches Ann" in game.lines


@pytest.mark.parametrize(
    ("script", "how", "sprint", "gap"),
    [
        (("10", "2"), {}, False, 3),
        (("90", "10", "2"), {}, False, 2),
        (("90", "90", "2"), {}, False, 1),
        (("30", "pace regular", "2"), {}, False, 3),
        (("10", "2 2"), {}, True, 4),
        (("10",), {"driving": [1]}, False, 4),
        (("10", "2"), {"driving": [2]}, False, 2),
    ],
)
def test_gaps(game, script, how, sprint, gap):
    chased(game, **how)
    game.play("obstacle", "1")
    game.play("run", *script, actor=1, sprint=sprint)
    assert game.gap() == gap


@pytest.mark.parametrize("how", [{"encumbered": [1]}, {"driving": [1]}])
def test_refused_routes(game, how):
    chased(game, **how)
    with pytest.raises(Refused):
        game.play("obstacle", modifier=3)


def test_getting_away(game):
    chased(game, escape=3, gap=3)
    game.play("obstacle", "1")
    game.play("run", "10", "2", actor=1)
    assert game.place(1).fled


def test_fatigue(game):
    chased(game)
    game.play("set_reserve", character=1, reserve="fatigue", value=12)
    assert (game.sheet(1).is_exhausted, game.sheet(1).fatigue_penalty) == (True, 0)
    game.play("set_reserve", character=1, reserve="fatigue", value=16)
    assert game.sheet(1).fatigue_penalty == 40
    game.play("set_reserve", character=1, reserve="fatigue", value=24)
    game.play("obstacle", "1")
    game.play("run", "90", "90", "1", "10", actor=1)
    assert game.sheet(1).fatigue == 25
    assert game.fighter(1).why_not_act()


def test_each_pursuer_keeps_a_gap_and_appears_once(game):
    game.duel()
    game.do(
        "encounter.add", "94", encounter=game.encounter, character=(cy := game.person("Cy", False, {"athletics": 60}))
    )
    game.play("chase", encounter=game.encounter, quarries=[1], pursuers=[2, cy])
    game.play("obstacle", "1")
    game.play("run", "20", "20", "1", actor=1)
    assert (game.gap(2), game.gap(cy), game.turn.order) == (3, 1, (1, cy, 2))


def test_a_hundred_ends_the_chase(game):
    chased(game)
    game.play("obstacle", "1")
    game.play("run", "00", "1", actor=1)
    assert "Bob catches Ann" in game.lines
