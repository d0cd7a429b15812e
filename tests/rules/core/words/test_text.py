import pytest

from paravent.resources import language
from paravent.rules.core.state.records import plain
from paravent.rules.core.words.text import ENGLISH, Text, Who, clipped, first_few, fold, joined


@pytest.mark.parametrize(
    ("count", "english", "french"), [(0, "0 dice", "0 dé"), (1, "1 die", "1 dé"), (-2, "−2 dice", "−2 dés")]
)
def test_plurals_follow_the_language(count, english, french):
    text = Text("{count} {count:die|dice}", count=count)
    assert (ENGLISH.say(text), language("fr").say(text)) == (english, french)


@pytest.mark.parametrize("name", ["Иван Œuvre-Łęcka", "<b>Tom & Co", "{count}##x", "Strength"])
def test_the_users_words_are_said_letter_for_letter(name):
    assert language("fr").say(Text("{a}/{b:lower}", a=Who(1, name), b=name)) == f"{name}/{name}"


@pytest.mark.parametrize(("label", "lowered"), [("Light wound", "light wound"), ("GM notes", "GM notes")])
def test_lowering_spares_an_acronym(label, lowered):
    assert ENGLISH.say(Text("{x:lower}", x=Text(label))) == lowered


def test_names_are_found_and_swapped_at_any_depth_after_storage():
    text = Text.from_json(plain(Text("{a} hit", a=joined([Who(1, "Tom"), Text("{b}", b=Who(2, "Orc"))], ", "))))
    assert sorted(text.people()) == [(1, "Tom"), (2, "Orc")]
    assert ENGLISH.say(text.renamed(lambda who: f"#{who.id}")) == "#1, #2 hit"


def test_folding():
    assert fold(" Œil d’Éloïse ") == "oeil d'eloise"


@pytest.mark.parametrize(
    ("name", "said"), [("Ana", "d’Ana"), ("Élise", "d’Élise"), ("Tom", "de Tom"), ("Yann", "de Yann"), ("A", "de A")]
)
def test_french_elides_before_a_vowel(name, said):
    assert language("fr").say(Text("Sheet of {name}", name=name)) == f"Fiche {said}"
    spans = language("fr").spans(Text("Sheet of {name}", name=Who(1, name)))
    assert [piece for piece, is_name in spans if is_name] == [name]


def test_an_ellipsis_comes_only_when_something_is_left_out():
    assert [first_few(list(names), 2) for names in ("ab", "abc")] == [["a", "b"], ["a", "b", "…"]]
    assert [clipped(words, 2) for words in ("ab", "abc")] == ["ab", "ab…"]
