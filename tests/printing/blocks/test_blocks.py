"""Sheets made of every kind of block, whichever system they might come from."""

import pytest

from paravent.rules.core.play.forms import Action
from paravent.rules.core.systems.blocks import (
    BodyFigure,
    BodyPart,
    Figure,
    Ladder,
    Meter,
    Number,
    Passage,
    PassageList,
    Row,
    RowList,
    ScoreGrid,
    Sheet,
    Tick,
    TrackList,
)
from paravent.rules.core.words.text import Text

DICE = (4, 6, 8, 10, 12)
PARTS = ("head", "torso", "organs", "arms", "hands", "legs", "feet")


def number(label, value):
    return Number(label, value, detail=f"{value // 2} / {value // 5}")


def investigator(word="Craft"):
    skills = tuple(
        Row(Text(f"{word} {index:02}"), pips=number("", 30 + index), tick=Tick("", index == 3)) for index in range(50)
    )
    meters = (
        Meter("Stamina", -2, 13, word, marks=((7, "grave"), (0, "down"))),
        Meter("Faith", 40, 100, text="40 %"),
    )
    return (
        ScoreGrid(Text("Scores"), tuple(number(f"S{index}", 85 + index) for index in range(9)), 5),
        RowList("Skills", skills, spare_rows=4, columns=2),
        RowList("Arms", (Row("Sabre", f"1D8 · {word}", figure=Figure("", "45 / 22 / 9")),), spare_rows=2),
    ), (TrackList(Text("State"), meters), PassageList("Past", (Passage("Kin", f"An aunt\n{word}"), Passage("Vow", ""))))


def warrior(word="Bruised"):
    long = Ladder("", 14, (2, 4, 6, 8, 10, 12, 14, 16, 20))
    parts = tuple(BodyPart(part, part.title(), "1–2", word * (part == "arms"), part == "torso") for part in PARTS)
    return (
        RowList("Gifts", (Row(Text("Might"), word, Ladder("", 8, DICE), Figure("", "D8")),)),
        RowList("Talents", (Row("Fishing", word, long, Figure("", "D8 + D14")),), spare_rows=2),
        RowList("Shop", (Row("Rope", "3 coins", button=Action(Text("Purchase"), why_not=Text("Too dear"))),)),
    ), (BodyFigure(Text("Body"), parts), RowList("Totem", (Row("Heron", word, long),)))


@pytest.fixture
def sheet(character):
    return lambda blocks: character(notes="")._replace(sheet=character().sheet._replace(main=blocks[0], side=blocks[1]))


@pytest.mark.parametrize("blank", [False, True])
@pytest.mark.parametrize("blocks", [investigator, warrior])
def test_every_block_fits_one_tidy_page(sheet, printed, blocks, blank):
    pdf = printed(sheet(blocks()), paper="letter", blank=blank)
    assert len(pdf.pages) == 1
    pdf.assert_tidy()


def test_a_filled_sheet_has_its_figures(sheet, printed):
    text = printed(sheet(investigator())).text
    for words in ("Craft 49", "79", "39 / 15", "42 / 17", "−2", "/ 13", "grave", "40 %", "An aunt", "Vow"):
        assert words in text


def test_a_blank_sheet_keeps_the_names_that_everybody_has_and_no_value(sheet, printed):
    text = printed(sheet(investigator()), sheet(warrior("")), blank=True).text
    assert all(words in text for words in ("Craft 49", "Stamina", "grave", "Kin", "Might", "Hands"))
    assert not any(words in text for words in ("79", "42 / 17", "/ 13", "40 %", "aunt", "Sabre", "Fishing", "D8"))


def test_buttons_stay_in_the_window(sheet, printed):
    text = printed(sheet(warrior())).text
    assert "Rope" in text and "Purchase" not in text and "Too dear" not in text


def test_the_die_held_is_the_only_one_inked(character, printed):
    def ink(value):
        block = RowList("Gifts", (Row("Might", pips=Ladder("", value, DICE)),))
        return sum(printed(character(notes="")._replace(sheet=Sheet((), (block,), ()))).image().histogram()[:160])

    assert 200 < ink(6) - ink(0) < 500


@pytest.mark.parametrize(("blocks", "words", "count"), [(investigator, 12, 53), (warrior, 900, 4)])
def test_long_texts_run_on_whole(sheet, printed, blocks, words, count):
    pdf = printed(sheet(blocks("lorem " * words + "END")))
    assert pdf.text.count("END") == count
    pdf.assert_tidy()


def test_an_alphabetical_list_reads_down_each_column(character, printed):
    block = RowList("Skills", tuple(map(Row, ("Zinc", "Écume", "Fer", "Acier"))), columns=2, alphabetical=True)
    text = printed(character(notes="")._replace(sheet=Sheet((), (block,), ()))).text
    assert sorted(("Zinc", "Écume", "Fer", "Acier"), key=text.index) == ["Acier", "Fer", "Écume", "Zinc"]


@pytest.mark.parametrize(("blank", "expected"), [(False, "peril 7"), (True, "peril ___")])
def test_a_mark_that_names_its_own_figure_has_it_once(character, printed, blank, expected):
    block = TrackList(Text("State"), (Meter("Stamina", 14, 14, marks=((7, "peril 7"),)),))
    assert expected in printed(character(notes="")._replace(sheet=Sheet((), (), (block,))), blank=blank).text.split(
        "\n"
    )


def test_passages_go_on_in_the_side_column_to_save_a_page(sheet, printed):
    main, side = investigator()
    pdf = printed(sheet(((*main, PassageList("Story", (Passage("Year", "At sea"),) * 12)), side)))
    assert len(pdf.pages) == 1 and pdf.text.count("At sea") == 12 and "CONTINUED" in pdf.text
    pdf.assert_tidy()
