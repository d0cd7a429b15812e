import pytest

from paravent.desktop.i18n import alphabetical, say, use_language
from paravent.desktop.tray.forms.ordering import in_order
from paravent.rules.core.play.forms import Field, choices
from paravent.rules.core.systems.registry import system_ids
from tests.desktop.scenes import table
from tests.desktop.tray.test_every_form import forms
from tests.proofs.cast import ADA, ORC, ORC_1, ORC_2, TOM, fighting, named, played


def labels(state, field):
    return [say(choice.label) for choice in in_order(state, field).choices]


def test_accents_case_and_numbers_sort_as_in_a_directory():
    names = ["dague", "Écu", "Épée", "escalade", "Œil", "Orc 2", "Orc 10", "Zoé"]
    assert sorted(names, key=alphabetical) == names != sorted(names)


def test_people_stand_after_nobody_with_the_party_first_and_then_the_other_fighters():
    state = played(fighting("pool"), named(ORC, "Élie"), named(ORC_1, "Fred"), named(ORC_2, "abel"))
    people = [(id, state.character(id).name) for id in (TOM, ORC_1, ORC, ADA, ORC_2)]
    field = Field("rival", "", "choice", None, choices([(None, "Nobody"), *people]))
    assert labels(state, field) == ["Nobody", "Ada", "Tom", "abel", "Fred", "Élie"]


def test_a_ladder_keeps_its_order_even_when_its_figures_could_be_people():
    field = Field("bonus", "", "choice", 1, choices({2: "Two", 1: "One", 3: "Three"}))
    assert labels(fighting("pool"), field) == ["Two", "One", "Three"]


@pytest.mark.parametrize("name", system_ids())
def test_every_long_list_of_names_is_in_french_order(name):
    use_language("fr")
    fields = [field for form in forms(fighting(name), name) for field in form.fields if field.kind == "choice"]
    long = [each for each in fields if len(each.choices) > 13]
    for field in long:
        names = [choice.label for choice in in_order(fighting(name), field).choices if choice.value]
        assert names == sorted(names, key=alphabetical), field.name
    assert long


def test_the_side_list_is_in_order(gm):
    people = [{"name": "Zoé"}, {"name": "Émile"}, {"name": "david"}, {"name": "Fanny"}]
    assert table(gm, people=people).listed[:5] == ["Party", "david", "Émile", "Fanny", "Zoé"]
