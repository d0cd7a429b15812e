import pytest

from paravent.printing.drawing.style import BODY
from paravent.printing.drawing.typeset import wrap


@pytest.mark.parametrize("width", range(50, 160, 3))
def test_french_punctuation_stays_with_its_word(width):
    text = "Anne, dite « la Fouine » : où est-elle ? Partie !"
    lines = wrap(text, BODY, width)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert not any(line.startswith(tuple("»:?!")) or line.endswith("«") for line in lines)
