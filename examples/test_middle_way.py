import middle_way
import pytest

from paravent.testing import CHECKS, Subject


@pytest.mark.parametrize("check", CHECKS)
def test_it_behaves_as_paravent_expects(check):
    check(Subject(middle_way, quick_rolls=[{"trait": 2}, {"trait": 0, "difficulty": 10}]))
