import pytest

from paravent.rules.core.errors import Refused
from paravent.rules.core.questions import Question, read_dice
from paravent.rules.core.text import Text


def read(count, typed):
    return read_dice(Question(topic="test", title=Text("Test"), roll=[6] * count, tally=True), typed)


@pytest.mark.parametrize("typed", ["5 6 2 1", "5621", " 5,6;2.1 "])
def test_faces(typed):
    assert read(4, typed).faces == [5, 6, 2, 1]


@pytest.mark.parametrize(
    ("count", "typed", "hits"), [(4, "2", 2), (4, "0", 0), (12, "11", 11), (1, "=1", 1), (1, "0", 0)]
)
def test_hits(count, typed, hits):
    assert (read(count, typed).hits, read(count, typed).complication) == (hits, False)


def test_a_lone_number_for_a_lone_die_is_its_face():
    assert read(1, "1").faces == [1]


def test_an_exclamation_mark_adds_a_complication():
    assert read(4, "1!").complication


@pytest.mark.parametrize("typed", ["", "!", "five", "-1", "5", "5 6 2", "5 6 2 7", "56211", "5 6 2 0", "²", "9" * 5000])
def test_anything_else_is_refused(typed):
    with pytest.raises(Refused):
        read(4, typed)
