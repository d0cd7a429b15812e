import re
from io import BytesIO

import pytest
from PIL import Image

from paravent.printing import job
from paravent.resources import language
from paravent.rules.core.binder.outline import leaves
from paravent.rules.core.play.commands import command
from paravent.rules.core.systems.registry import system_ids
from paravent.rules.core.words.errors import Refused
from tests.printing.conftest import Printed
from tests.proofs.cast import fighting, played

FILLER = "The tide comes in before the bell, and nobody sails after it. " * 12
AWKWARD = {
    "word": "W" * 900,
    "rows": "| Day | Ship |\n|-|-|\n" + "".join(f"| {day} | Gull{day}x |\n" for day in range(120)),
    "columns": "".join("".join(f"|{cell}{at}" for at in range(40)) + "|\n" for cell in "h") + "|-" * 40 + "|\n|a|b|",
    "cell": f"| a | b |\n|-|-|\n| {FILLER * 9} | c |",
    "depth": "".join(f"{'  ' * depth}- deep\n" for depth in range(9)) + "\n123456789. far",
    "titles": "# Title\n" * 70 + f"# {FILLER}",
    "pictures": "![[tall.png]]\n\nwords\n\n![[wide.png]] ![[broken.png]] ![[lost.png]]",
    "lone picture": "![[wide.png]]",
}


def picture(digest):
    if digest == "broken":
        return b"not a picture"
    size, colour = ((5000, 300), "grey") if digest == "wide" else ((300, 5000), "teal")
    Image.new("RGB", size, colour).save(data := BytesIO(), "JPEG")
    return data.getvalue()


def written(*pages, system="pool", kind="handout"):
    pictures = (command("picture.add", name=f"{each}.png", digest=each) for each in ("wide", "tall", "broken"))
    created = (command("page.create", name=name, kind=kind, folder="Act", text=text) for name, text in pages)
    return played(fighting(system), *pictures, *created)


def bound(kind, world, paper="a4", warnings=None):
    book, ids = job.book_type(kind)(language("en"), paper=paper, picture=picture), [each.id for each in leaves(world)]
    subjects = job.binder_subjects(world, ids) if kind == "binder" else job.subjects(kind, world, ids)
    list(job.fill(book, subjects, [] if warnings is None else warnings))
    return Printed(book.finish())


def flat(text):
    return " ".join(text.split())


@pytest.mark.parametrize(("kind", "paper"), [("handout", "a4"), ("binder", "letter")])
@pytest.mark.parametrize("case", AWKWARD)
def test_nothing_is_clipped_or_lost(kind, paper, case):
    pdf = bound(kind, written(("Page", AWKWARD[case])), paper)
    pdf.assert_tidy()
    text, wanted = "".join(pdf.text.split()), re.findall(r"\w+", re.sub(r"!\[\[.*?\]\]", "", AWKWARD[case]))
    assert [each for each in {*wanted} if text.count(each) < wanted.count(each)] == [] or text.count("W") == 900
    if case == "rows":
        assert len(pdf.pages) > 2 and all("Day Ship" in flat(page) for page in pdf.pages)
    assert sum(len(page.images) for page in pdf.reader.pages) == {"pictures": 2, "lone picture": 1}.get(case, 0)


def test_a_handout_has_its_words_and_nothing_of_the_gm_s():
    warnings = []
    text = "# Dear <b>Ada</b>\n- [ ] Ask [[Orc|a friend]] &amp; run %%He lies.%%"
    pdf = bound("handout", written(("Forgery", text), ("Unwritten", "%%Later.%%")), warnings=warnings)
    assert flat(pdf.text) == "Dear <b>Ada</b> Ask a friend & run"
    assert not pdf.reader.outline and b"Forgery" not in pdf.data and "/Annots" not in pdf.reader.pages[0]
    assert ["Unwritten" in language("en").say(each) for each in warnings] == [True]
    with pytest.raises(Refused, match="damaged"):
        bound("handout", written(("Map", "![[broken.png]]")))


@pytest.mark.parametrize("system", system_ids())
def test_contents_and_links_give_the_pages_where_things_are(system):
    quay = "See [[Tower]], [[Tower#Cellar|below]], [[Ambush]], [[Ada]], [[Nowhere]]. %%Paid.%%\n\n> [!secret]\n> Lies."
    world = written(
        ("Quay", quay + f"\n\n{FILLER}" * 7), ("Tower", f"{FILLER}\n\n" * 7 + "## Cellar\nDamp."), system=system
    )
    world = played(world, command("belonging.set", character=leaves(world)[0].id, name="Rusty key", quantity=2))
    pdf = bound("binder", world)
    pdf.assert_tidy()
    pages = [flat(each) for each in pdf.pages]
    where = {each.title: pdf.reader.get_destination_page_number(each) + 1 for each in pdf.reader.outline}
    assert list(where) == ["Quay", "Tower", "Ambush", "Ada"]
    assert all(name in pages[number - 1] and f"{name} {number}" in pages[0] for name, number in where.items())
    cellar = next(number for number, page in enumerate(pages, 1) if "Damp." in page)
    assert 2 < where["Tower"] < cellar
    for words, number in (("below", cellar), *list(where.items())[1:]):
        assert f"{words} (p. {number})" in pages[1]
    assert "Nowhere. Paid. SECRET Lies." in pages[1] and "Rusty key ×2" in flat(pdf.text)
    assert "Orc × 2" in pages[where["Ambush"] - 1] and f"Page 2 of {len(pages)}" in pages[1]
