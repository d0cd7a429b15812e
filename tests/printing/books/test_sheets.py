import re
from collections import Counter
from io import BytesIO

import pytest
from PIL import Image, ImageStat

from paravent.printing.books.sheets import blank_handout
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Text

everywhere = pytest.mark.parametrize(
    ("lang", "paper"), [(lang, paper) for lang in ("en", "fr") for paper in ("a4", "letter")]
)


@everywhere
def test_an_ordinary_character_takes_one_tidy_page(character, printed, lang, paper):
    pdf = printed(character(gm_copy=True, gm_notes="Her brother leads the wreckers."), lang=lang, paper=paper)
    (page,) = pdf.reader.pages
    assert [round(side) for side in page.mediabox[2:]] == {"a4": [595, 842], "letter": [612, 792]}[paper]
    pdf.assert_tidy()


def test_the_sheet_holds_what_a_player_needs(character, printed):
    sheet = character()
    text = " ".join(printed(sheet).text.split())
    for wanted in (
        "Maëlle Kervadec",
        "Harbour pilot with debts",
        "Played by Camille",
        "9 Initiative",
        "Reaction 5",
        "Blades Agility + Strength Expert 7 dice ↺2",
        "Knife +1 physical · 2 AP 7 dice ↺2",
        "⚠ Needs Strength 4",
        "Health −1 −2 −4 ×",
        "Strength 3 → 4 14 / 40",
        "each 5 or 6 is a hit",
        sheet.notes,
    ):
        assert wanted in text


def test_french_has_the_same_figures_as_english(character, printed):
    # The reminders are sentences, in which a translator may spell a number out.
    sheet = character()
    sheet = sheet._replace(sheet=sheet.sheet._replace(reminders=()))
    english, french = (printed(sheet, lang=lang).text for lang in ("en", "fr"))
    assert "COMPÉTENCES" in french and "dice" not in french
    assert sorted(re.findall(r"[−+↺]?\d+", french)) == sorted(re.findall(r"[−+↺]?\d+", english))


def test_gm_notes_leave_no_trace_on_the_players_copy(character, printed):
    assert printed(character(gm_notes="A traitor. " * 900)).data == printed(character()).data


def test_every_page_of_the_gms_copy_says_so(character, printed):
    pdf = printed(character(gm_copy=True, gm_notes="traitor " * 2000))
    assert len(pdf.pages) > 1 and all("GM’S COPY" in page for page in pdf.pages)
    assert pdf.text.count("traitor") == 2000


def test_every_font_is_embedded(character, printed):
    fonts = printed(character()).reader.pages[0]["/Resources"]["/Font"].values()
    assert fonts and all("/FontFile2" in font.get_object()["/FontDescriptor"] for font in fonts)


def test_little_ink(character, printed):
    assert ImageStat.Stat(printed(character()).image()).mean[0] > 255 * 0.92


@pytest.mark.parametrize("words", ["Иван Œuvre-Łęcka", "<b>Tom & Co", "{name} (50 %) \\n", "Ωμέγα → ↺"])
def test_users_text_is_printed_letter_for_letter(character, printed, words):
    pdf = printed(character(name=words, player=words, concept=words, notes=words, skills=[{"name": words}]))
    assert " ".join(pdf.text.split()).count(words) == 5
    assert pdf.reader.metadata.title == words


def test_odd_letters_do_no_harm(character, printed):
    odd = "E\u0301lo\x00i\u0308se\x1b\u202e\t漢🎲\ud800"
    pdf = printed(character()._replace(name=odd, notes=f"{odd}\r\nnext"))
    assert pdf.text.count("Éloïse □□□") == 2
    pdf.assert_tidy()


@everywhere
def test_a_blank_sheet_has_labels_and_no_values(character, printed, lang, paper):
    pdf = printed(blank_handout("pool"), blank=True, lang=lang, paper=paper)
    assert len(pdf.pages) == 1
    pdf.assert_tidy()
    for sheet in (blank_handout("pool"), character(gm_copy=True, gm_notes="traitor")):
        bare = sheet._replace(sheet=sheet.sheet._replace(reminders=()))
        text = printed(bare, blank=True, lang=lang, paper=paper).text
        assert "Constitution" in text and "Maëlle" not in text and "traitor" not in text
        assert Counter(re.findall(r"\S*\d\S*", text)) == {"−1": 3, "−2": 3, "−4": 3, "D6": 1}


def test_a_blank_sheet_of_an_unknown_system_is_refused():
    with pytest.raises(Refused, match="Unknown system"):
        blank_handout("nothing")


def test_each_character_starts_a_page_and_progress_counts_them(character, printed):
    seen = []
    pdf = printed(character(name="Ana", notes="word " * 400), character(name="Zed"), progress=seen.append)
    assert seen == [1, 2]
    assert [("Ana" in page, "Zed" in page) for page in pdf.pages] == [(True, False), (True, False), (False, True)]
    assert [(mark.title, pdf.reader.get_destination_page_number(mark)) for mark in pdf.reader.outline] == [
        ("Ana", 0),
        ("Zed", 2),
    ]


def test_nobody_to_print_is_refused(printed):
    with pytest.raises(Refused, match="no character"):
        printed()


def picture(mode, colour):
    file = BytesIO()
    Image.new(mode, (300, 200), colour).save(file, "PNG")
    return file.getvalue()


@pytest.mark.parametrize(("mode", "colour", "grey"), [("RGB", "black", 0), ("RGBA", (0, 0, 0, 0), 255), ("L", 90, 90)])
def test_a_portrait_replaces_the_initials(character, printed, mode, colour, grey):
    pdf = printed(character(portrait="face"), picture={"face": picture(mode, colour)}.get)
    assert "MK" not in pdf.text
    assert pdf.image(scale=1).getpixel((63, 63)) == pytest.approx(grey, abs=3)


@pytest.mark.parametrize(
    "data", [None, b"", b"not a picture", picture("RGB", "red")[:120], Refused(Text("Notes"))], ids=range(5)
)
def test_a_damaged_picture_falls_back_to_initials(character, printed, data):
    def fetch(_):
        if isinstance(data, Refused):
            raise data
        return data

    assert printed(character(portrait="face"), picture=fetch).data == printed(character()).data
    assert "MK" in printed(character()).text
