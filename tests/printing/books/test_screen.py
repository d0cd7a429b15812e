import pytest

from paravent.resources import language
from paravent.rules.core.paper.printouts import screen_handout
from paravent.rules.core.state.entities import Campaign
from paravent.rules.core.state.world import World
from paravent.rules.core.systems.registry import system, system_ids


def squeezed(text):
    return "".join(text.split())


@pytest.mark.parametrize("system_id", system_ids())
@pytest.mark.parametrize(("lang", "paper"), [("en", "a4"), ("fr", "letter")])
def test_every_row_of_every_table_is_on_two_landscape_pages_at_most(bound, system_id, lang, paper):
    world = World([Campaign(switches={each.id: lang == "fr" for each in system(system_id).switches})])
    pdf, say = bound("screen", world, system_id, lang=lang, paper=paper), language(lang).say
    box, text = pdf.reader.pages[0].mediabox, squeezed(pdf.text)
    assert len(pdf.pages) <= 2 and box.width > box.height and "□" not in text
    for table in screen_handout(world, system_id).tables:
        assert squeezed(say(table.title).upper()) in text and squeezed(say(table.note)) in text
        assert all(word in text for row in table.rows for cell in row for word in say(cell).split())
    if lang == "fr":
        pdf.assert_tidy()


def test_type_grows_rather_than_leave_the_last_page_bare(bound):
    last = bound("screen", World([Campaign()]), "step", lang="fr").image(1, 0.5)
    assert last.crop((last.width * 0.4, last.height * 0.3, last.width, last.height * 0.9)).getextrema()[0] < 200


def test_a_supplied_value_that_is_empty_has_no_row():
    tables = screen_handout(World([Campaign()]), "percentile").tables
    (supplied,) = (table for table in tables if language("en").say(table.title) == "Supplied values")
    assert supplied.rows and all(language("en").say(value) for _, value in supplied.rows)
