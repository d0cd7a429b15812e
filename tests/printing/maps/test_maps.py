from io import BytesIO

import pypdfium2 as pdfium
import pytest
from PIL import Image
from pypdf import PdfReader

from paravent.printing.maps.book import MapBook
from paravent.resources import language
from paravent.rules.core.public.seen_map import true_map
from paravent.rules.core.public.view import public_map
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import ENGLISH
from tests.maps import BOB, ENCOUNTER, Field
from tests.places import CELLAR, HOUSE, House


def cave(secret="red"):
    image, data = Image.new("RGB", (600, 400), "green"), BytesIO()
    image.paste(secret, (400, 0, 600, 200))
    image.save(data, "PNG")
    return data.getvalue()


def printed(game, view=public_map, picture=None, **how):
    book = MapBook(view(game.world, ENCOUNTER), "<b>Иван & Œ", language("en"), **how)
    list(book.add(picture))
    return book.finish()


def pages(pdf):
    return [page.extract_text() for page in PdfReader(BytesIO(pdf)).pages]


@pytest.fixture
def game():
    """30 by 20 m, with fog over the top right corner."""
    return Field("pool").on_map("set", width=30, height=20).on_map("fog", shape="box", points=[[20, 0], [30, 10]])


def test_the_players_file_holds_nothing_of_the_secrets(game):
    before = printed(game, picture=cave())
    game.add(BOB, copies=1, hidden=True)
    assert printed(game, picture=cave("blue")) == before
    assert "Bob" not in pages(printed(game.put(BOB, 25, 5)))[0]


def test_the_gms_page_shows_what_is_under_the_fog_and_keys_every_token(game):
    game.add(BOB, copies=1, hidden=True)
    pdf = printed(game, true_map, cave())
    (text,) = pages(pdf)
    assert all(words in text for words in ("<b>Иван & Œ", "Ana", "Bob 1 · Hidden", "Squares of 1 m"))
    image = pdfium.PdfDocument(pdf)[0].render().to_pil()
    red, green, _ = image.getpixel((image.width * 4 // 5, image.height // 4))
    assert red > 150 > green


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_tiles_cover_the_map_at_table_scale(game, paper):
    book = MapBook(true_map(game.world, ENCOUNTER), "", language("en"), paper, 25)
    assert sum((right - left) * (bottom - top) for (left, top, right, bottom), *_ in book.tiles) == 30 * 20
    pdf = printed(game, true_map, cave(), paper=paper, millimetres=25)
    picture = next(each for each in pdfium.PdfDocument(pdf)[0].get_objects() if isinstance(each, pdfium.PdfImage))
    left, _, right, _ = picture.get_bounds()
    assert (right - left) / 72 * 25.4 == pytest.approx(25 * book.tiles[0].box[2], abs=0.1)
    assert len(pages(pdf)) == len(book.tiles) > 5 and "Row 1 of" in pages(pdf)[0]


def test_too_many_tiles_and_a_map_all_in_fog_are_refused(game):
    with pytest.raises(Refused, match="smaller scale"):
        printed(game.on_map("set", width=5000, height=5000), millimetres=25)
    with pytest.raises(Refused, match="blank page"):
        printed(game.on_map("fog"))


def test_tokens_with_the_same_initials_are_told_apart(game):
    for id, name in enumerate(("Cave rat", "Church raider"), 1):
        game.do("character.set", character=id, field="name", value=name)
    words = pages(printed(game, true_map))[0].split()
    assert (words.count("Ca"), words.count("Ch"), words.count("CR")) == (2, 2, 0)


def test_a_place_prints_its_plan_with_the_gms_words_on_one_copy_only():
    house = House()
    house.draw("label", (5, 3), text="Hall <b>")
    house.draw("pin", (6, 6), text="Trap", secret=True)
    house.on_map("edit_shape", shape=CELLAR, text="Cellar")
    copies = []
    for seen in (true_map(house.world, HOUSE), house.seen):
        book = MapBook(seen, "", ENGLISH)
        list(book.add(None))
        words = PdfReader(BytesIO(book.finish())).pages[0].extract_text().splitlines()
        copies.append([each for each in ("Hall <b>", "[Trap]", "[Cellar]", "S") if each in words])
    assert copies == [["Hall <b>", "[Trap]", "[Cellar]", "S"], ["Hall <b>"]]


def test_the_key_gives_long_names_whole(game):
    game.sheet(BOB).name = "Distracted sentinel of the northern warehouse"
    game.add(BOB, copies=3, hidden=True)
    (text,) = pages(printed(game, true_map))
    assert "Distracted sentinel of the northern warehouse 3 · Hidden" in text and "…" not in text
