import pypdfium2 as pdfium
import pytest

from paravent.printing.blocks.gauges import tick_worth
from paravent.rules.core.systems.blocks import Bar, BarList, Sheet, Track, TrackList
from paravent.rules.core.words.text import Text

TITLE = Text("Notes")


@pytest.fixture
def alone(character, printed):
    """Prints one block and nothing else."""
    return lambda block: printed(character(notes="")._replace(sheet=Sheet((), (), (block,))))


def squares(pdf):
    """Whether each small square of the page is shaded."""
    image, shaded = pdf.image(scale=4), []
    with pdfium.PdfDocument(pdf.data) as document:
        page = document[0]
        for path in page.get_objects([pdfium.raw.FPDF_PAGEOBJ_PATH]):
            left, bottom, right, top = path.get_bounds()
            if 7 < right - left < 16 and abs(right - left - top + bottom) < 0.1:
                shaded.append(image.getpixel((2 * (left + right), 4 * page.get_height() - 2 * (top + bottom))) < 220)
    return shaded


def test_a_bar_has_a_box_for_each_point(alone):
    assert squares(alone(BarList(TITLE, (Bar("Poetry", 14, 40),)))) == [True] * 14 + [False] * 26


def test_a_long_bar_says_what_a_box_is_worth(alone):
    pdf = alone(BarList(TITLE, (Bar("Strength", 1234, 4000),)))
    assert squares(pdf) == [True] * 12 + [False] * 28
    assert "1234 / 4000" in pdf.text and "1 box = 100" in pdf.text


def test_a_box_is_worth_a_round_number():
    assert [tick_worth(total) for total in (0, 60, 61, 121, 301, 601)] == [1, 1, 2, 5, 10, 20]


def test_a_track_has_empty_boxes_and_no_word_that_a_pencil_would_belie(alone):
    pdf = alone(TrackList(TITLE, (Track("Health", 0, 8, "Unhurt", marks=((7, "−9"),)),)))
    assert squares(pdf) == [False] * 8
    assert "−9" in pdf.text and "Unhurt" not in pdf.text


def test_wounds_already_taken_are_crossed(alone):
    pdf = alone(TrackList(TITLE, (Track("Health", 2, 6, "Wounded"),)))
    assert "Wounded" in pdf.text
    assert [crossed for crossed in squares(pdf) if not crossed] == [False] * 4


def test_a_huge_track_is_written_rather_than_ticked(alone):
    pdf = alone(TrackList(TITLE, (Track("Spent", 0, 400),)))
    assert not squares(pdf) and "/ 400" in pdf.text
