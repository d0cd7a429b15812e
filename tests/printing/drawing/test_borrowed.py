import subprocess
import sys
from itertools import groupby

import pypdfium2 as pdfium
import pytest

from paravent.printing.books.handouts import HandoutBook
from paravent.printing.drawing import borrowed, system_fonts, typeset
from paravent.printing.drawing.style import BODY, BOOK, REGULAR, advances
from paravent.printing.maps.book import MapBook
from paravent.resources import FONTS, language
from paravent.rules.core.public.seen_map import true_map
from paravent.rules.core.public.seen_page import seen_text
from paravent.rules.core.state.world import World
from tests.database.cast import cast
from tests.database.forms import Player
from tests.database.forms import printed as fillable
from tests.printing.conftest import Printed
from tests.printing.fights import ambush
from tests.printing.fonts import ADVANCE, font_file, tables

ALONE, LAST, FIRST, BETWEEN = 300, 400, 500, 600
BEH = {"ب": ALONE, "\ufe8f": ALONE, "\ufe90": LAST, "\ufe91": FIRST, "\ufe92": BETWEEN}
IDEOGRAMS = [chr(0x4E00 + at) for at in range(300)]
LETTERS = {**dict.fromkeys([*"אבגדה山田たろう。「」김𠮷", *IDEOGRAMS], 700), **BEH}


def forget():
    for module in (typeset, system_fonts, borrowed):
        for each in vars(module).values():
            if hasattr(each, "cache_clear") and each is not advances:
                each.cache_clear()


@pytest.fixture(autouse=True)
def install(tmp_path):
    """Makes these files the computer's only fonts. There is one to start with."""

    def put(**files):
        for name, data in files.items():
            (tmp_path / "fonts/Été").mkdir(parents=True, exist_ok=True)
            (tmp_path / "fonts/Été" / name.replace("_", ".")).write_bytes(data)
        forget()

    put(bars_otf=font_file(tables(LETTERS)))
    yield put
    forget()


def handout(markdown):
    book = HandoutBook(language("fr"))
    list(book.add(seen_text(World(), markdown)))
    return Printed(book.finish())


def signs(pdf):
    """Line by line and from left to right, as a reader draws them: each with its left, its right and its height."""
    with pdfium.PdfDocument(pdf.data) as document:
        text, found = document[0].get_textpage(), []
        for at in range(text.count_chars()):
            x, y = pdfium.raw.c_double(), pdfium.raw.c_double()
            pdfium.raw.FPDFText_GetCharOrigin(text, at, x, y)
            left, bottom, right, top = text.get_charbox(at)
            if (letter := chr(pdfium.raw.FPDFText_GetUnicode(text, at))).strip():
                found.append((-round(y.value), left, letter, right, top - bottom))
    lines = groupby(sorted(found), lambda sign: sign[0])
    return [[(letter, left, right, height) for _, left, letter, right, height in line] for _, line in lines]


def seen(pdf):
    return ["".join(sign[0] for sign in line) for line in signs(pdf)]


def heights(markdown, size=15):
    by_place = {left: height for _, left, _, height in signs(handout(markdown))[0]}
    return [round(height / size * 1000, -2) for height in by_place.values()]


@pytest.mark.parametrize("kind", ["sheet", "cards", "encounter", "ledger"])
def test_a_name_prints_and_can_be_searched_for(bound, kind):
    game, warnings = ambush("pool", kinds=1, copies=1, name="山田 𠮷たろう 김", notes="Voir 田山."), []
    pdf = bound(kind, game.world, [game.encounter] if kind == "encounter" else game.foes, warnings=warnings)
    assert "山田 𠮷たろう 김" in pdf.text and "□" not in pdf.text and not warnings
    pdf.assert_tidy()


def test_only_what_no_font_has_is_warned_of(bound):
    game, warnings = ambush("pool", kinds=1, copies=0, name="山龍"), []
    assert "山□" in bound("sheet", game.world, game.foes, warnings=warnings).text
    (warning,) = map(language("en").say, warnings)
    assert warning.endswith(": the fonts lack 龍, printed as □.")


def test_a_field_shows_them_and_holds_them():
    world = cast("pool").world()
    world.character(1).name = "山田 אבג"
    player = Player(fillable(world, 1))
    page, _, box = player.fields["1:name"][0]
    middle = page.get_height() - (box.top + box.bottom) / 2
    row = page.render().to_pil().convert("L").crop((box.left, middle, box.right, middle + 1)).tobytes()
    assert sum(dark for dark, _ in groupby(row, lambda grey: grey < 100)) == 5
    assert player.read("1:name") == "山田 אבג"


def test_a_map_names_its_tokens_with_them():
    game = ambush("pool", kinds=1, copies=1, name="山田")
    game.do("map.create", encounter=game.encounter)
    book = MapBook(true_map(game.world, game.encounter), "たろう", language("fr"))
    list(book.add(None))
    text = Printed(book.finish()).text
    assert "山田" in text and "たろう" in text and "□" not in text


def test_arabic_is_joined_from_the_right():
    assert heights("ببب ب") == [ALONE, LAST, BETWEEN, FIRST]
    assert heights("ب\u200cبب") == [LAST, FIRST, ALONE]


@pytest.mark.parametrize(
    ("typed", "from_the_left"),
    [
        ("Voici אבג דה, qui entre.", "Voici הד גבא, qui entre."),
        ("אבג attaque le garde.", "גבא attaque le garde."),
        ("Il doit à אבג 12 écus.", "Il doit à גבא 12 écus."),
        ("Le garde אבג 2", "Le garde 2 גבא"),
        ("Voici **אב** גד et lui", "Voici דג בא et lui"),
        ("אבג Jo 12 דה!", "!הד Jo 12 גבא"),
        ("1. אבג", "גבא .1"),
    ],
)
def test_a_line_is_in_the_order_that_its_reader_expects(typed, from_the_left):
    assert seen(handout(typed)) == [from_the_left.replace(" ", "")]


def test_brackets_face_what_they_hold():
    def ink(markdown):
        return handout(markdown).image().tobytes()

    assert ink("Voici אב (גדה) ici") == ink("Voici (山田た) ろう ici")


def test_a_leftward_paragraph_wraps_from_its_start_and_keeps_to_the_right():
    lines = signs(handout("אא " + "בבבב " * 20 + "גג."))
    assert len(lines) > 2 and lines[0][-1][0] == "א" and [sign[0] for sign in lines[-1][:2]] == [".", "ג"]
    assert len({round(line[-1][2]) for line in lines}) == 1


def test_they_are_measured_as_they_are_drawn():
    (line,) = signs(handout("I山田אבI"))
    style = BODY._replace(font=BOOK, size=15)
    assert line[-1][1] - line[0][1] == pytest.approx(typeset.width_of("I山田אב", style), abs=0.05)
    assert typeset.width_of("山田", style._replace(tracking=3)) == 2 * 15 * ADVANCE / 1000


def test_japanese_wraps_between_signs_but_not_before_a_stop_nor_within_a_name():
    style = BODY._replace(size=10)
    assert typeset.wrap("たろうたろ。山田た「ろう」山", style, 40) == ["たろうた", "ろ。山田た", "「ろう」山"]
    assert typeset.wrap("Chez 山田たろう ici", style, 56) == ["Chez", "山田たろう ici"]


def test_more_signs_than_one_pdf_font_holds():
    assert "".join(seen(handout("".join(IDEOGRAMS)))) == "".join(IDEOGRAMS)


def test_a_collection_lends_the_weight_that_matches(install):
    install(pair_TTC=font_file(tables({"龍": 300}), tables({"龍": 600}, weight=700)))
    assert heights("龍 **龍**") == [300, 600]


def test_one_font_lends_a_whole_word_if_it_can(install):
    install(a_otf=font_file(tables({"龍": 300})), b_otf=font_file(tables({"龍": 500, "门": 500})))
    assert heights("龍 龍门 龍山") == [300, 500, 500, 300, 700]


def test_truetype_outlines_are_borrowed_too(install):
    install(serif_ttf=(FONTS / f"{BOOK}.ttf").read_bytes())
    letter = min(each for each in advances(BOOK).keys() - advances(REGULAR).keys() if each.isupper())
    pdf = handout(letter)
    assert seen(pdf) == [letter] and pdf.image().tobytes() != handout("□").image().tobytes()


@pytest.mark.parametrize(
    "font",
    [
        font_file(tables({"龍": 500}, rights=0x2)),
        font_file(tables({"龍": 500}, rights=0x100)),
        font_file(tables({"龍": 500}, rights=0x200)),
        font_file(tables({"龍": 500}, family=".LastResort")),
        font_file(tables({"龍": 0})),
        font_file(tables({"龍": 500}))[:150],
        b"",
    ],
    ids=["restricted", "whole only", "bitmaps only", "placeholder", "no outline", "cut short", "empty"],
)
def test_a_font_that_cannot_serve_is_passed_over(install, font):
    install(a_otf=font)
    assert seen(handout("龍山")) == ["□山"]
    install(z_otf=font_file(tables({"龍": 200}, rights=0x4)))
    assert heights("龍") == [200]


def test_equal_printouts_are_equal_files():
    first = handout("山田 ببب").data
    forget()
    handout("たろう אב")
    assert handout("山田 ببب").data == first


def test_our_own_alphabets_load_nothing_for_the_others():
    script = """
import sys
from paravent.printing.books.sheets import blank_handout, sheets_pdf
from paravent.resources import language
sheets_pdf([blank_handout("pool")._replace(name="Иван Œuvre-Łęcka\\u200c e\\u0301\\ufe0f")], language("fr"))
sys.exit(any(name in sys.modules for name in ("bidi", "uharfbuzz")))
"""
    subprocess.run([sys.executable, "-c", script], check=True)
