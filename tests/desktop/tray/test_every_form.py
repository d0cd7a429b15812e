"""Every form that a system offers, as it opens in the tray."""

from itertools import combinations

import pytest
from PySide6.QtWidgets import QLabel

from paravent.desktop.tray.forms.editors import ManyEditor
from paravent.rules.core.campaign import common_forms, map_forms
from paravent.rules.core.campaign.condition_rules import conditions_of
from paravent.rules.core.holdings.condition_form import condition_form
from paravent.rules.core.holdings.handing import loot_form
from paravent.rules.core.holdings.own_lists import invention_lists
from paravent.rules.core.holdings.views import full_sheet
from paravent.rules.core.house.creation import Creation
from paravent.rules.core.play.forms import Action
from paravent.rules.core.systems.parts import part
from paravent.rules.core.systems.registry import system, system_ids
from paravent.rules.core.words.errors import Refused
from paravent.testing.random_play import offered
from tests.desktop.scenes import seated
from tests.proofs.cast import FIGHT, ORC_1, TOM, fighting

pytestmark = pytest.mark.parametrize("name", system_ids())


def forms(state, name):
    """One of each kind."""
    rules = system(name)
    views = [
        *(rules.fight.actions(state, FIGHT, picked) for picked in ([ORC_1], [TOM], [])),
        *(view(state, TOM) for view in (full_sheet, rules.learning, rules.learning_details)),
        invention_lists(state, name),
        part(rules, Creation).steps(state, TOM),
        *(view(state) for view in (rules.learning_actions, rules.campaign_actions, rules.page)),
    ]
    ways = [(each.form, *each.args) for each in offered(views) if isinstance(each, Action) and not each.why_not]
    ways += [(condition_form, FIGHT, picked) for picked in ([TOM], [])]
    ways += [(common_forms.disclosure, FIGHT, [TOM]), (common_forms.add_combatant, FIGHT), (map_forms.settings, FIGHT)]
    ways += [(common_forms.new_character, name), (common_forms.new_encounter, name), (common_forms.move_to_group, TOM)]
    ways += [(common_forms.advance_clock,), (common_forms.set_clock,), (common_forms.rename_campaign,)]
    ways += [(loot_form, [ORC_1])]
    found = {}
    for build, *args in (way for way in ways if way[0]):
        try:
            form = build(state, *args)
        except Refused:
            continue
        found.setdefault((form.command.name, *((each.name, bool(each.value)) for each in form.fields[:1])), form)
        found.setdefault((build, len(args)), form)
    return {id(form): form for form in found.values()}.values()


def squashed(panel):
    shown = [each for each in panel.editors.values() if each.isVisible()]
    cut = [each for each in shown if each.height() < each.minimumSizeHint().height()]
    cut += [each for each in shown if not each.parentWidget().rect().contains(each.geometry())]
    cut += [one for one, other in combinations(shown, 2) if one.geometry().intersects(other.geometry())]
    captions = [caption for each in shown for caption in each.findChildren(QLabel) if caption.isVisible()]
    clipped = [each.text() for each in captions if not each.wordWrap() and each.sizeHint().width() > each.width()]
    return [*(each.field.name for each in cut), *clipped]


def test_every_form_opens_whole_and_without_an_error_and_unfolds_whole(gm, name):
    desk, faults = seated(gm, name, language="fr").window.desk, []
    for form in forms(gm.world, name):
        desk.form_wanted.emit(form)
        panel = gm.settle().tray.form
        found = [gm.error, *squashed(panel)]
        if panel.unfold.isVisible():
            found += squashed(gm.click(panel.unfold).tray.form)
        for editor in gm.controls(panel, ManyEditor):
            editor.setFocus()
            found += squashed(gm.press("Space").tray.form)
            if editor.listing.visibleRegion().boundingRect() != editor.listing.rect():
                found.append(f"the list of {editor.field.name}")
        faults += [(form.command.name, each) for each in found if each]
    assert not faults, "\n".join(map(str, faults))


def test_a_made_up_condition_has_no_figures_but_those_typed(gm, name):
    seated(gm, name).pick("Tom").press("C")
    for known in system(name).fight.conditions:
        gm.editor("name").set(known)
        gm.fill(name="Zz")
        assert (gm.editor("modifier").get(), gm.editor("exposure").get()) == ("0", "0")
    gm.press("Esc", "C").submit(exposure=1, name="Cursed")
    (cursed,) = conditions_of(gm.world, TOM)
    assert (cursed.name, cursed.modifier, cursed.exposure) == ("Cursed", 0, 1)


def test_a_form_that_adds_gear_does_not_open_with_the_figures_of_a_known_piece(name):
    for form in forms(fighting(name), name):
        for field in (each for each in form.fields if each.kind == "suggest" and form.command.name != "condition.add"):
            if field.value and any(each.fills and each.value == field.value for each in field.choices):
                assert field.value in form.command.args.values(), form.command.name
