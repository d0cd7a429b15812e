from contextlib import suppress
from random import Random

import pytest

from paravent.rules.core import engine
from paravent.rules.core.play.commands import command
from paravent.rules.core.play.forms import Action
from paravent.rules.core.public.view import public_view
from paravent.rules.core.state.records import dumps, plain
from paravent.rules.core.systems.registry import load_entity
from paravent.rules.core.words.errors import Refused
from tests.play import documents, offered, random_answer, say, submitted


@pytest.mark.parametrize("seed", range(8))
def test_random_play(game, seed):
    random, world, rules, played = Random(seed), game.world, game.rules, 0
    for number, weapon in enumerate(("revolver", None, "knife", "throwing_knife", "bow")):
        game.person(f"P{number}", number < 2, {"martial_arts": 90 * (number % 2)}, weapon, luck=40, constitution=200)
    game.prepare(1, 2, 3, 4, 5)

    def pick(field, value):
        if random.random() < 0.75 and (value not in (None, "") or field.hint or field.choices):
            return value
        if field.kind == "many":
            return [choice.value for choice in field.choices if random.random() < 0.4]
        if field.choices:
            return random.choice(field.choices).value
        return random.random() < 0.5 if field.kind == "flag" else str(random.randint(0, 6))

    for _ in range(300):
        selected = [id for id in range(1, 6) if random.random() < 0.2]
        actions = [each for each in rules.fight.actions(world, game.encounter, selected) if not each.why_not]
        if not world.fight or random.random() < 0.02:
            actions = [
                Action("", command("encounter.end" if world.fight else "encounter.start", encounter=game.encounter))
            ]
        elif random.random() < 0.2:
            sheet = rules.sheet(world, random.randint(1, 5))
            actions = [*offered(random.choice(sheet.main + sheet.side)), *rules.learning_actions(world)]
        action, before = random.choice(actions), documents(world)
        with suppress(Refused):
            if isinstance(action, Action):
                sent = action.command or submitted(action.form(world, *action.args), pick)
            else:
                sent = action.using(value=random.choice((1, 60)))
            change = engine.run(world, sent, lambda question: random_answer(question, random))
            assert documents(world) == before
            world.apply(change.after)
            played += 1
        assert sorted(game.turn.order) == [1, 2, 3, 4, 5]
        assert all(rules.fight.standing(world, game.encounter, id) for id in game.turn.order)
        public_view(world)
    assert played > 150
    for entity in map(world.find, world.summaries()):
        assert dumps(load_entity(entity.kind, plain(entity))) == dumps(entity)


def test_a_hidden_combatant_leaves_no_trace(game):
    game.duel()
    lurker, seen = game.person("Lurker", False, weapon="pistol"), public_view(game.world)
    game.do("encounter.add", "10", encounter=game.encounter, character=lurker, hidden=True)
    assert (game.turn.actor, public_view(game.world)) == (lurker, seen)
    game.hit("90", actor=lurker, target=1, stand_in=False)
    assert public_view(game.world) == seen
    assert game.last.offers


def test_a_tied_combatant_leaves_in_its_turn(game):
    game.duel()
    game.do("encounter.remove", encounter=game.encounter, combatants=[game.turn.actor])
    assert (game.turn.actor, game.round) == (2, 1)


def test_a_condition_ends_on_time_after_its_source_has_left(game):
    game.duel()
    game.afflict(2, "blinded", until_turn_of=1)
    game.do("encounter.remove", encounter=game.encounter, combatants=[1])
    assert game.conditions(2) == ["blinded"]
    game.play("pass", actor=2)
    assert game.conditions(2) == []


def test_a_phase_up_is_offered_to_an_adept_who_can_use_it(game):
    game.duel(foe={"skills": {"martial_arts": 10}})
    cy = game.person("Cy", skills={"martial_arts": 40})
    game.do("encounter.add", "94", encounter=game.encounter, character=cy)
    action = next(each for each in game.rules.fight.actions(game.world, game.encounter, [2]) if each.key == "U")
    assert (action.command.args["actor"], action.why_not) == (cy, None)


def test_a_fighter_too_slow_to_attack_is_marked_for_that_round(game):
    game.duel(dexterity=40)
    assert (game.status(1), game.status(2)) == ("Too slow to attack this round", "")
    game.play("pass", actor=2)
    game.play("pass", actor=1)
    assert game.status(1) == ""


def test_martial_arts_have_a_column_only_if_somebody_knows_them(game):
    def titles():
        return [say(each.title) for each in game.rules.fight.columns_for(game.world, game.encounter) if each.width]

    game.duel()
    assert titles() == ["DEX", "Hit points", "In hand"]
    game.play("set_score", character=2, skill="martial_arts", value=30)
    assert titles() == ["DEX", "Hit points", "Martial arts", "In hand"]


def test_players_read_short_figures(game):
    tracks = game.rules.fight.public_standing(game.world, game.person("Ann")).tracks
    assert [(say(each.label), say(each.reading)) for each in tracks] == [("HP", "10 / 10"), ("SAN", "50")]


def test_the_first_reason_of_a_loss_says_what_armour_took(game):
    game.duel()
    game.endow(2, {"on": "armour", "amount": 2})
    game.hit("40", "90", "1", stand_in=False)
    (loss,) = (event for event in game.last.events if "loses 0" in say(event.text))
    assert say(loss.reasons[0]).startswith("0 = Damage 1 − ")
