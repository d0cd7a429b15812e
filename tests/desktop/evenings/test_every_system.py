"""What must hold for any system, from an empty campaign and with nothing but its defaults."""

from io import BytesIO

import pytest
from pypdf import PdfReader

from paravent.printing.books.sheets import blank_handout, sheets_pdf
from paravent.resources import language
from paravent.rules.core.paper.printouts import handout
from paravent.rules.core.play.commands import command
from paravent.rules.core.systems.registry import system_ids
from tests.play import documents

pytestmark = pytest.mark.parametrize("system", system_ids())


def start_duel(gm, system, **preferred):
    gm.open(**preferred).create_character("Ana", system).create_character("Brute", system, party=False)
    gm.create_encounter("Duel", system).press("J", "Enter", "B")
    if gm.session.pending:
        gm.press("Shift+Enter")
    return gm


def test_a_fight_is_played_undone_and_found_again(gm, system):
    start_duel(gm, system, language="fr")
    before, position = documents(gm.world), gm.session.position
    for key in "ANANAN":
        gm.press(key)
        for _ in range(2):
            gm.press(*["Shift+Enter"] * gm.tray.is_busy)
        gm.press("Esc")
    after = documents(gm.world)
    assert after != before and "Brute" in gm.log and "Ana" in gm.log
    assert documents(gm.reopen().world) == after
    while gm.session.position > position:
        gm.press("Ctrl+Z")
    assert documents(gm.world) == before


def test_a_form_that_has_room_shows_all_its_fields(gm, system):
    start_duel(gm, system, language="fr", size=(1366, 1080)).press("A")
    for editor in (each for each in gm.tray.form.editors.values() if each.isVisible()):
        assert editor.visibleRegion().boundingRect() == editor.rect(), editor.name


def test_a_hidden_arrival_and_gm_notes_change_no_pixel_of_the_players_screen(gm, system):
    start_duel(gm, system, players_open=True)

    def pixels():
        gm.window.show_players()
        return gm.screenshot(widget=gm.window.players)

    before, brute = pixels(), gm.character("Brute").id
    gm.session.run(command("character.set", character=gm.character("Ana").id, field="gm_notes", value="Traitor"))
    arrival = command("encounter.add", encounter=gm.world.fight.id, character=brute, copies=2)
    gm.session.run(arrival.using(hidden=True), finish=True)
    assert pixels() == before
    gm.session.run(arrival, finish=True)
    assert pixels() != before


@pytest.mark.parametrize(("code", "paper"), [("fr", "letter"), ("en", "a4")])
def test_a_new_sheet_and_a_blank_one_each_print_on_one_page(gm, system, code, paper):
    gm.open().create_character("<b>Иван & Œ", system)
    filled = sheets_pdf([handout(gm.world, gm.world.party()[0].id)], language(code), paper=paper)
    blank = sheets_pdf([blank_handout(system)], language(code), paper=paper, blank=True)
    (page,), (_,) = PdfReader(BytesIO(filled)).pages, PdfReader(BytesIO(blank)).pages
    assert "<b>Иван & Œ" in page.extract_text()
