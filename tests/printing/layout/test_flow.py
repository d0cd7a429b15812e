import re

import pytest

from paravent.rules.pool.model.attributes import ATTRIBUTES


@pytest.mark.parametrize("count", [40, 75, 90, 130, 700, 2500])
def test_long_notes_continue_without_losing_a_word(character, printed, count):
    words = [f"w{number}" for number in range(count)]
    notes = " ".join(word + "\n\n" * (number % 45 == 44) for number, word in enumerate(words))
    pdf = printed(character(notes=notes), paper="letter")
    assert re.findall(r"\bw\d+", pdf.text) == words
    assert len(pdf.pages) > 1 or count < 700
    for number, page in enumerate(pdf.pages[1:], 2):
        assert page.startswith("Maëlle Kervadec") and "NOTES (CONTINUED)" in page
        assert f"Page {number} of {len(pdf.pages)}" in page
    pdf.assert_tidy()


def test_empty_lines_and_spare_rows_never_add_a_page(character, printed):
    assert len(printed(character(notes="one" + "\n" * 500 + "two\n\n\n")).pages) == 1
    for count in range(8, 30):
        pages = printed(character(skills=[{"name": f"s{number}"} for number in range(count)])).pages
        assert all("dice" in page for page in pages)


@pytest.mark.parametrize(("lang", "paper"), [("en", "a4"), ("fr", "letter")])
def test_eighty_skills_are_all_there_in_order(character, printed, lang, paper):
    names = [f"Lore{number}" for number in range(80)]
    pdf = printed(character(skills=[{"name": name} for name in names]), lang=lang, paper=paper)
    assert re.findall(r"Lore\d+", pdf.text) == names
    assert "sandbank" in pdf.text
    pdf.assert_tidy()


@pytest.mark.parametrize("length", [45, 300, 6000])
@pytest.mark.parametrize("field", ["name", "player", "concept", "notes", "gm_notes", "skills", "weapons", "studies"])
def test_an_unbroken_word_is_printed_whole(character, printed, field, length):
    word = "Ж" * length
    value = {"skills": [{"name": word}], "weapons": [{"name": word}], "studies": [{"subject": f"skill:{word}"}]}
    pdf = printed(character(gm_copy=True, **{field: value.get(field, word)}))
    count = pdf.text.count("Ж")
    # The masthead and the running header repeat the start of what they cannot hold.
    assert count >= length if field in ("name", "player", "concept") else count == length
    pdf.assert_tidy()


@pytest.mark.parametrize("score", [0, 7, 12, 30, 31, 400])
def test_extreme_values_stay_on_one_tidy_page(character, printed, score):
    pdf = printed(character(values=dict.fromkeys(ATTRIBUTES, score), luck_spent=0, budget=999_999), lang="fr")
    assert f"Constitution {score}" in " ".join(pdf.text.split())
    assert len(pdf.pages) == 1
    pdf.assert_tidy()
