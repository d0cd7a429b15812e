"""Two campaigns that differ only by their secrets give players the very same screen, files and posts."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import product
from random import Random
from typing import get_args

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from paravent.database.session import Session
from paravent.database.store import create_campaign
from paravent.desktop.players.stage import Stage
from paravent.printing import job
from paravent.printing.maps.book import MapBook
from paravent.resources import language
from paravent.rules.budget.model.schools import School
from paravent.rules.core import engine
from paravent.rules.core.effects.targets import COMMON_TARGETS, effect_rules
from paravent.rules.core.paper.printouts import handout, ledger_handout
from paravent.rules.core.play.chance import Chance
from paravent.rules.core.play.commands import Command, command
from paravent.rules.core.play.table import Table
from paravent.rules.core.public import forum
from paravent.rules.core.public.view import public_map, public_view
from paravent.rules.core.state.items import can_be_against
from paravent.rules.core.state.records import dumps
from paravent.rules.core.systems.registry import system, system_ids
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Text
from paravent.testing.random_play import offered, random_answer, submitted
from tests.posts import public_rounds
from tests.proofs.cast import ADA, FIGHT, ORC, ORC_1, ORC_2, START, TOM, everything, fighting, on, played
from tests.proofs.effort import assert_same, tries
from tests.proofs.evening import sent
from tests.proofs.secret_fight import LURKER, SPY, with_secrets

pytestmark = pytest.mark.parametrize("name", system_ids())
seeds = st.integers(1, 2**32)
FRENCH = language("fr")


def board_command(state, random, name):
    if not state.fight:
        return START
    if random.random() < 0.15:
        sheet = system(name).sheet(state, random.choice(state.fight.combatants).id)
        return sent(state, random.choice(list(offered(sheet))), random)
    selected = [place.id for place in state.fight.combatants if random.random() < 0.3]
    actions = [each for each in system(name).fight.actions(state, FIGHT, selected) if not each.why_not]
    usual = [each for each in actions if each.key in ("A", "N")]
    return sent(state, random.choice(usual if usual and random.random() < 0.6 else actions), random)


def posts(state, events):
    rounds = public_rounds(state, FIGHT, events)
    return [forum.post(*each, style, FRENCH) for each in rounds.items() for style in forum.STYLES.values()]


def pixels(view):
    stage = Stage(lambda _: None)
    stage.resize(960, 540)
    stage.present(view)
    return stage.grab().toImage()


def pdfs(state):
    for kind in ("sheet", "form", "ledger"):
        book = job.book_type(kind)(FRENCH)
        list(job.fill(book, job.subjects(kind, state, [TOM]), []))
        yield book.finish()
    book = MapBook(public_map(state, FIGHT), "", FRENCH)
    list(book.add(None))
    yield book.finish()


def screen(session):
    return waiting(session.world, session.pending) if session.pending else public_view(session.world)


def waiting(state, pending):
    return public_view(state, pending.spotlight, called=pending.called)


def questions(state, move, seed=1):
    """The command, stopped at each of its questions in turn."""
    answers = engine.run(state, move, Chance(seed).decide).answers
    return [engine.run(state, move, engine.Players(state, None, answers[:count])) for count in range(len(answers))]


@tries(1, shrink=False)
@given(seed=seeds)
def test_the_same_fight_with_other_secrets_shows_prints_and_posts_the_same(qapp, tmp_path_factory, name, seed):
    folder, random = tmp_path_factory.mktemp("secrets"), Random(seed)
    for word in ("Aardvark", "Zz"):
        create_campaign(folder / f"{word}.paravent", everything(with_secrets(name, seed, word)))
    with Session(folder / "Aardvark.paravent", seed) as one, Session(folder / "Zz.paravent", seed) as other:
        for _ in range(60):
            with suppress(Refused):
                if one.pending:
                    move = partial(Session.answer, answer=random_answer(one.pending.question, random))
                else:
                    move = partial(Session.run, command=board_command(one.world, random, name))
                    if "Aardvark" in dumps(move.keywords):
                        continue
                move(one)
                move(other)
            assert_same(screen(one), screen(other))
        assert one.position > 5
        assert_same(posts(one.world, one.events()), posts(other.world, other.events()))
        assert pixels(screen(one)) == pixels(screen(other)) != pixels(screen(one)._replace(cards=()))
        assert list(pdfs(one.world)) == list(pdfs(other.world))


def shown(state, events):
    papers = [(handout(state, id), ledger_handout(state, id)) for id in (TOM, ADA)]
    return public_view(state), papers, posts(state, events)


def secret_command(state, random, name):
    """Something that players must not notice at all."""
    if not state.fight:
        raise Refused(Text("No fight is running."))
    rules, spot = system(name), [random.uniform(18, 24), random.uniform(0, 20)]
    own = [each for each in rules.fight.actions(state, FIGHT, [SPY]) if not each.why_not]
    own = [each for each in own if SPY in (*each.args, *(each.command.args.values() if each.command else ()))]
    sheet = list(offered(rules.sheet(state, SPY)))
    choice = random.random()
    if choice < 0.6:
        found = sent(state, random.choice(own if own and choice < 0.45 else sheet), random)
        if SPY in (found.args.get(key) for key in ("actor", "character", "combatant")):
            return found
    return random.choice(
        [
            on("map.move", places=[[SPY, random.uniform(0, 24), spot[1]]], free=random.random() < 0.5),
            on("map.move", places=[[LURKER if state.fight.combatant(LURKER).hidden else SPY, *spot]], free=True),
            on("map.resize_tokens", SPY, size=random.uniform(1, 9)),
            on("encounter.add", character=ORC, copies=2, hidden=True),
            on("condition.add", SPY, name=random.choice(list(rules.fight.conditions) or ["Wet"]), rounds=1),
            on("condition.add", ADA, ORC_2, name="Doomed", secret=True, until_turn_of=SPY),
            command("party.roll", secret=True),
        ]
    )


def befallen(state, rolled):
    """What happens to those in sight is no secret, whoever caused it: a wound, a turn lost, a chase begun or ended."""
    fight = state.encounter(FIGHT)
    seen = [replace(each, conditions=[c for c in each.conditions if not c.secret]) for each in fight.combatants]
    seen = [(state.character(each.id), each if rolled else each.conditions) for each in seen if not each.hidden]
    given_the_turn = [sheet.id for sheet, _ in seen if sheet.id == getattr(fight, "favoured", None)]
    return seen, given_the_turn, bool(system(fight.system).fight.course(state, FIGHT))


@tries(2, shrink=False)
@given(seed=seeds)
def test_what_is_done_in_secret_shows_nothing_at_any_point_of_a_fight(name, seed):
    world, random, events, tried = with_secrets(name, seed, "Secret"), Random(seed), [], 0
    answer = partial(random_answer, random=random)
    for _ in range(30):
        with suppress(Refused):
            change = engine.run(world, board_command(world, random, name), answer)
            world.apply(change.after)
            events += change.events
        with suppress(Refused):
            secret = secret_command(world, random, name)
            change = engine.run(world, secret, answer)
            after = world.after(change.after)
            if befallen(after, change.answers) == befallen(world, change.answers):
                assert_same(shown(world, events), shown(after, events + change.events), secret)
                for count in range(len(change.answers)):
                    asking = engine.run(world, secret, engine.Players(world, None, change.answers[:count]))
                    assert_same(public_view(world), waiting(world, asking), secret, count)
                tried += 1
    assume(tried)


@tries(1, shrink=False)
@given(seed=seeds)
def test_a_foe_s_figures_show_only_through_its_word_and_its_place_in_the_order(name, seed):
    world, random, rules, tried = with_secrets(name, seed, "Secret"), Random(seed), system(name), 0

    def disclosed(state):
        seen = rules.fight.public_standing(state, ORC_2)
        order = [(card.name, card.acting, card.next) for card in public_view(state).cards]
        return seen.word, seen.out, order, state.fight.round, state.fight.combatant(ORC_2).conditions

    for _ in range(25):
        sheet = rules.sheet(world, random.choice([ORC_1, ORC_2]))
        edit = random.choice([each for each in offered(sheet) if isinstance(each, Command)])
        with suppress(Refused):
            after = played(world, edit := sent(world, edit, random))
            if disclosed(after) == disclosed(world):
                before, now = public_view(world), public_view(after)
                assert_same(before._replace(line=None), now._replace(line=None), edit)
                assert now.line == before.line or not re.search(r"(?<!Orc )\d", FRENCH.say(now.line or ""))
                tried += 1
            world = after
    assume(tried)


def test_a_member_of_the_party_who_leaves_under_an_alias_is_not_named_afterwards(name):
    world = played(fighting(name), on("encounter.disclose", ADA, alias="Mask"))
    table = Table(world, engine.never_answer)
    table.note(Text("{who} passes", who=world.character(ADA).who), subject=ADA, public_from="alias")
    world = world.after(table.changes()[1])
    assert "Mask" in repr(public_view(world).line) and "Mask" in posts(world, table.events)[0]
    world = played(world, on("encounter.remove", ADA))
    assert "Ada" not in repr([public_view(world), posts(world, table.events)])


def evening(world, name, steps):
    """Each state of a fight played at random, with its log so far."""
    random, events = Random(1), []
    for _ in range(steps):
        with suppress(Refused):
            change = engine.run(world, board_command(world, random, name), partial(random_answer, random=random))
            world, events = world.after(change.after), events + change.events
            if world.fight:
                yield world, events


def board_forms(state, name):
    for action in system(name).fight.actions(state, FIGHT, [TOM]):
        if action.form and not action.why_not:
            with suppress(Refused):
                yield action.key, action.form(state, *action.args)


def told(state, events):
    return repr([public_view(state), posts(state, events)])


def test_no_secret_condition_changes_anything_that_is_public(name):
    for world, events in list(evening(fighting(name), name, 12))[::4]:
        before = shown(world, events)
        for condition, id in product(system(name).fight.conditions, (TOM, ORC_1)):
            if all(held.name != condition for held in world.fight.combatant(id).conditions):
                change = engine.run(world, on("condition.add", id, name=condition, secret=True), engine.never_answer)
                after = world.after(change.after)
                assert_same(before, shown(after, events + change.events), condition, id)
                assert_same(before, shown(played(after, on("condition.remove", id, name=condition)), events), condition)


def secret_holding(state, random, id):
    """A feature, a belonging or a condition that is secret, or a secret effect on something that players know."""
    sheet, rules = state.character(id), effect_rules(state.character(id).system)
    targets = random.sample(list(rules.targets(state, sheet)), 6) + random.sample(list(COMMON_TARGETS), 3)
    effects = [
        {"on": each, "amount": random.choice([-1, 1, 2]), "against": can_be_against(each) and random.random() < 0.3}
        for each in targets
    ]
    secretly = [each | {"secret": True} for each in effects]
    new = {"character": id, "name": f"Hex {random.random()}", "secret": True, "effects": effects}
    return random.choice(
        [
            command("feature.set", **new),
            command("belonging.set", **new),
            command("condition.give", **new, days=3),
            command("belonging.set", character=id, name="Locket", replaces="Locket", effects=secretly),
        ]
    )


@tries(2, shrink=False)
@given(seed=seeds)
def test_no_secret_effect_changes_a_word_or_a_figure_that_players_see(name, seed):
    random, bearers = Random(seed), (TOM, ORC_1)
    start = played(
        fighting(name, seed % 16),
        on("encounter.disclose", ORC_1, shown="figures"),
        *(command("belonging.set", character=id, name="Locket") for id in bearers),
    )
    for world, events in list(evening(start, name, 12))[::2]:
        secret = secret_holding(world, random, id := random.choice(bearers))
        change = engine.run(world, secret, engine.never_answer)
        after, rules = world.after(change.after), system(name).fight
        if rules.standing(after, FIGHT, id).out == rules.standing(world, FIGHT, id).out:  # A fall is in plain sight.
            assert_same(shown(world, events), shown(after, events + change.events), secret)


def test_a_roll_that_a_secret_effect_bends_is_not_shown(name):
    def rolled(secret):
        effects = [{"on": "roll", "amount": 1}]
        world = played(
            fighting(name), command("feature.set", character=TOM, name="Hex", secret=secret, effects=effects)
        )
        rules, table = effect_rules(name), Table(world, Chance(1).decide)
        rules.test(table, TOM, next(iter(rules.tests(world, world.character(TOM)))), 0)
        assert not secret or any(event.concealed for event in table.events)
        # A verdict without dice may take the place of the roll before.
        return public_view(world.after(table.changes()[1])).roll not in (None, public_view(world).roll)

    assert (rolled(secret=False), rolled(secret=True)) == (True, False)


def end_of_turn(state, name):
    [action] = (each for each in system(name).fight.actions(state, FIGHT, []) if each.key == "N")
    return sent(state, action, Random(1))


@pytest.mark.parametrize("level", ["alias", "word", "figures"])
def test_the_weapon_of_a_foe_under_an_alias_is_never_named(name, level):
    def aardvark(field, value):
        return next((each.value for each in field.choices if "Aardvark" in str(each.label)), value)

    world = played(fighting(name), on("map.remove"), on("encounter.disclose", ORC_1, ORC_2, shown=level, alias="Shape"))
    weapon, events, answer = replace(world.character(ORC_1).weapons[0], name="Aardvark"), [], Chance(1).decide
    world = world.after({id: replace(world.character(id), weapons=[weapon]) for id in (ORC_1, ORC_2)})
    rules, attacks = system(name).fight, False
    for _ in range(16):
        move = end_of_turn(world, name)
        if attacks := not attacks and rules.turn(world, FIGHT).actor in (ORC_1, ORC_2):
            for key, form in board_forms(world, name):
                move = submitted(form, aardvark) if key == "A" else move
                with suppress(Refused):
                    change = engine.run(world, submitted(form, aardvark), answer)
                    assert "Aardvark" not in told(world.after(change.after), change.events), form.command
        with suppress(Refused):
            change = engine.run(world, move, answer)
            world, events = world.after(change.after), events + change.events
        assert "Aardvark" not in told(world, events)
    assert "Aardvark" in dumps(events) and "Shape" in told(world, events)


def test_typed_words_reach_players_only_where_the_form_says_so_and_a_foe_s_never_unasked(name):
    tried = set()
    world = played(fighting(name), on("encounter.disclose", ORC_1, ORC_2, shown="figures"))
    for state, _ in evening(world, name, 30):
        for _, form in board_forms(state, name):
            actor = form.command.args.get("actor")
            by_a_foe = actor in (ORC_1, ORC_2)
            for field in form.fields:
                if field.kind != "text" or (case := (form.command.name, field.name, by_a_foe)) in tried:
                    continue
                values = {each.name: each.value for each in form.fields} | {field.name: "Aardvark"}
                after, events, heard, answer = state, [], "", Chance(1).decide
                with suppress(Refused):
                    move = form.filled(values)
                    for _ in range(6):  # What is declared comes out later in the round.
                        change = engine.run(after, move, answer)
                        tried.add(case)
                        after, events = after.after(change.after), events + change.events
                        heard += told(after, events)
                        move = end_of_turn(after, name)
                assert "Aardvark" not in heard or (form.shows(field, values) and not by_a_foe), case
    assert any(by_a_foe for *_, by_a_foe in tried) or name == "scale"  # Whose actions take no words.


def test_the_round_never_goes_back_when_one_of_the_hidden_is_revealed(name):
    world = played(fighting(name), on("encounter.add", character=ORC, copies=4, hidden=True))
    rules, ahead = system(name).fight, 0
    world = played(world, on("encounter.disclose", rules.turn(world, FIGHT).order[-1], hidden=True))
    hidden = [each.id for each in world.fight.combatants if each.hidden]
    for _ in range(30):
        shown = public_view(world).round
        ahead += shown > world.fight.round
        assert public_view(played(world, on("encounter.disclose", *hidden, hidden=False))).round >= shown
        world = played(world, end_of_turn(world, name))
        assert public_view(world).round >= shown
    assert ahead


def opposed(name, one, other):
    return {
        "pool": command("pool.test", character=one, skill="stealth", opponent=other),
        "percentile": command("percentile.test", character=one, skill="stealth", opponent=other),
        "step": command("step.opposition", characters=[one], rivals=[other], attribute="strength"),
        "budget": command("budget.oppose", caster=one, target=other, school=get_args(School)[0]),
        "scale": command("scale.test", character=one, ability="athletics", rival=other),
    }[name]


@pytest.mark.parametrize("pair", [(SPY, TOM), (TOM, SPY)])
def test_an_opposed_test_with_one_of_the_hidden_shows_neither_roll(name, pair):
    world = with_secrets(name, 0, "Secret")
    assert public_view(played(world, opposed(name, *pair))).roll == public_view(world).roll
    if name != "budget":  # Whose tests of power are never shown.
        assert public_view(played(world, opposed(name, TOM, ADA))).roll != public_view(world).roll


def calls(state, move):
    """Whom the players' screen asks for dice."""
    return {waiting(state, pending).call for pending in questions(state, move)} - {None}


def test_only_those_shown_with_figures_are_asked_for_their_dice(name):
    world = with_secrets(name, 0, "Secret")
    assert {call.name for call in calls(world, opposed(name, TOM, ADA))} <= {"Tom", "Ada"}
    assert "Ada" in {call.name for call in calls(world, opposed(name, ADA, ORC_2))} or name == "budget"
    assert {call.name for foe in (ORC_1, ORC_2) for call in calls(world, opposed(name, foe, ADA))} <= {"Ada"}
    assert not calls(world, opposed(name, SPY, ADA)) | calls(world, opposed(name, ADA, SPY))


def test_nobody_is_asked_for_a_secret_roll_nor_for_one_that_a_secret_bends(name):
    world = fighting(name)
    assert calls(world, command("party.roll"))
    assert not calls(world, command("party.roll", secret=True))
    hex = {"name": "Hex", "secret": True, "effects": [{"on": "roll", "amount": 1}]}
    bent = played(world, *(command("feature.set", character=id, **hex) for id in (TOM, ADA)))
    assert not calls(bent, command("party.roll"))
    for action in offered(system(name).sheet(world, TOM)):
        with suppress(Refused):
            form = getattr(action, "form", None) and action.form(world, *action.args)
            if form and any(field.name == "secret" for field in form.fields):
                assert not calls(world, form.filled().using(secret=True)), form.command


def test_the_victim_of_one_of_the_hidden_is_not_asked_for_dice_in_public(name):
    world = played(fighting(name), on("map.remove"), on("encounter.disclose", ORC_1, ORC_2, hidden=True))
    rules, attacks, asked = system(name).fight, False, 0
    for seed in range(24):
        move = end_of_turn(world, name)
        if attacks := not attacks and rules.turn(world, FIGHT).actor in (ORC_1, ORC_2):
            offers = rules.actions(world, FIGHT, [TOM])
            move = next((each.command for each in offers if each.key == "Shift+A" and not each.why_not), move)
        with suppress(Refused):
            for pending in questions(world, move, seed):
                if pending.question.who == TOM and "initiative" not in pending.question.topic:
                    assert not waiting(world, pending).call, (move, pending.question)
                    asked += 1
            world = played(world, move, seed=seed)
    assert asked
