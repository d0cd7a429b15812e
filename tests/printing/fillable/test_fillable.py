from io import BytesIO
from itertools import combinations

import pytest
from PIL import ImageChops
from pypdf import PdfReader

from tests.database.cast import CAST, cast
from tests.database.forms import Player, blank, printed


@pytest.mark.parametrize("system", CAST)
def test_a_form_takes_one_page_and_its_fields_are_labelled_and_apart(system):
    for pdf in (printed(cast(system).world(), 1, code="fr"), blank(system)):
        (page,) = PdfReader(BytesIO(pdf), strict=True).pages
        shown = [each for each in (each.get_object() for each in page["/Annots"]) if each["/F"] == 4]
        assert all(each.get("/Parent", each)["/TU"] for each in shown)
        boxes = [each["/Rect"] for each in shown]
        assert all(0 < a < c < page.mediabox.width and 0 < b < d < page.mediabox.height for a, b, c, d in boxes)
        for one, other in combinations(boxes, 2):
            assert (
                min(min(one[2], other[2]) - max(one[0], other[0]), min(one[3], other[3]) - max(one[1], other[1])) < 0.1
            )
        assert b"JavaScript" not in pdf


def test_a_reader_shows_what_is_printed_and_what_is_typed():
    def name_box(player):
        page, _, box = player.fields["1:name"][0]
        top = page.get_height()
        return page.render().to_pil().crop((box.left, top - box.top, box.right, top - box.bottom)).convert("L")

    empty = name_box(Player(blank("pool")))
    for player in (Player(printed(cast("pool").world(), 1)), Player(blank("pool")).write({"1:name": "Zoé"})):
        assert ImageChops.difference(name_box(player), empty).getextrema()[1] > 100


@pytest.mark.parametrize("system", CAST)
def test_no_field_is_a_list_to_type_in_which_firefox_only_lets_one_pick_from(system):
    fields = PdfReader(BytesIO(blank(system))).get_fields()
    assert not [name for name, field in fields.items() if field.get("/Ff", 0) & 1 << 18]
    assert {field["/FT"] for name, field in fields.items() if ":new:" in name and name.endswith(":name")} == {"/Tx"}


def test_a_spare_line_lists_the_catalogue_in_its_tooltip():
    tip = PdfReader(BytesIO(blank("pool", code="fr"))).get_fields()["1:new:set_skill:1:name"]["/TU"]
    assert tip.startswith("Compétence") and "Acrobatie, Apprentissage, Armes à feu" in tip
