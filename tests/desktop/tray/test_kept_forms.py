"""A form's widgets serve again, and nothing of the form before shows in the next."""

import pytest

from paravent.desktop.tray.tray import Tray
from paravent.rules.core.play.commands import command
from paravent.rules.core.play.forms import Choice, Field, Form
from paravent.rules.core.systems.registry import system_ids
from paravent.rules.core.words.text import Text
from tests.desktop.scenes import fight, seated
from tests.desktop.tray.test_calm import usual_forms


def told(panel):
    return {
        "command": panel.command(),
        "fields": [(name, each.get(), each.field) for name, each in panel.editors.items() if not each.isHidden()],
        "words": [each.text() for each in (panel.title, panel.reasons, panel.error, panel.hint) if not each.isHidden()],
        "buttons": [(each.label, each.key) for each in panel.buttons.shown],
        "dice": panel.dice.text(),
        "folded": not panel.unfold.isHidden(),
    }


def scribble_on(panel):
    if not panel.unfold.isHidden():
        panel.unfold.click()
    for name, editor in list(panel.editors.items()):
        others = [each.value for each in editor.field.choices]
        scribbles = {"flag": not editor.get(), "choice": others and others[-1], "many": others, "effects": []}
        panel.put(name, scribbles.get(editor.field.kind, "77"))
    panel.ticks.tick(list(panel.ticks.boxes))
    panel.dice.setText("1 2")
    panel.preview()


@pytest.mark.parametrize("name", system_ids())
def test_a_form_opens_as_in_a_new_tray_whatever_was_typed_in_those_before(gm, name):
    seated(gm, name)
    for what in usual_forms(gm, name):
        if not what.endswith("opposed"):
            form, fresh = gm.tray.form.form, Tray(gm.window.desk)
            fresh.open_form(form)
            for _ in range(2):
                assert told(gm.tray.form) == told(fresh.form), what
                scribble_on(gm.tray.form)
                gm.tray.open_form(form)
            fresh.deleteLater()
            gm.settle()


def test_the_same_form_again_makes_no_widget(gm):
    fields = dict(fight(gm).press("A").tray.form.editors)
    assert gm.press("Esc", "D", "Esc", "N", "A").tray.form.editors == fields
    assert gm.tray.form.form.command.args["actor"] == gm.character("Ana").id


def test_a_list_of_suggestions_closes_with_its_form(gm):
    popup = fight(gm).press("C").type("pr").editor("name").suggestions.popup()
    assert popup.isVisible()
    gm.tray.close_form()
    assert not popup.isVisible()


def test_words_that_a_choice_fills_in_are_stored_without_the_screens_marks_of_direction(gm):
    ledger = Choice("ledger", "Ledger", fills={"name": Text("Ledger of {name}", name="שרה")})
    fields = (
        Field("name", Text("Name"), "text", ""),
        Field("model", Text("Name"), "choice", "", (Choice("", "None"), ledger)),
    )
    gm.open().tray.open_form(Form(Text("Rename"), command("campaign.rename"), fields, Text("Rename")))
    gm.tray.form.put("model", "ledger")
    assert gm.tray.form.command().args["name"] == "Ledger of שרה"
