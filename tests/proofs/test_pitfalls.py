"""Faults that users of similar programs have met, tried in every system. `docs/maintaining/tests.md` lists them all."""

import re
import shutil
from io import BytesIO
from itertools import islice, takewhile
from pathlib import Path

import pytest
from pypdf import PdfReader

from paravent.database.session import Session
from paravent.database.store import create_campaign
from paravent.printing.books.sheets import sheets_pdf
from paravent.resources import language
from paravent.rules.core import engine
from paravent.rules.core.paper.printouts import handout
from paravent.rules.core.play.chance import Chance
from paravent.rules.core.play.commands import command
from paravent.rules.core.play.forms import OFFER_KEY
from paravent.rules.core.play.questions import Answer
from paravent.rules.core.public.view import public_view
from paravent.rules.core.systems.registry import system, system_ids
from tests.play import documents, sql
from tests.posts import public_rounds
from tests.proofs.cast import ADA, FIGHT, ORC, ORC_1, ORC_2, START, TOM, everything, fighting, named, on, played

everywhere = pytest.mark.parametrize("name", system_ids())
NAMES = "Иван Œuvre-Łęcka", "<b>Tom & Co"


def saved(world, folder):
    create_campaign(folder / "test.paravent", everything(world))
    return Session(folder / "test.paravent", seed=1)


def turn(world):
    return system(world.fight.system).fight.turn(world, FIGHT)


def passing(world):
    """What the key for "next" does."""
    return next(each.command for each in system(world.fight.system).fight.actions(world, FIGHT, []) if each.key == "N")


def turns(world):
    """The fight as each turn begins, when everybody passes."""
    while True:
        yield world
        world = played(world, passing(world))


def actors_of_the_round(world):
    same_round = takewhile(lambda now: now.fight.round == world.fight.round, turns(world))
    return list(dict.fromkeys(turn(now).actor for now in same_round))


def test_an_old_file_is_the_same_once_it_has_been_written_to(tmp_path):
    path = Path(shutil.copy(Path(__file__).parents[1] / "fixtures" / "format-1-five-systems.paravent", tmp_path))
    with Session(path) as session:
        session.cancel()
        before, log = documents(session.world), session.events()
        for each in session.world.listed("character"):
            for name in ("Somebody else", each.name):
                session.run(named(each.id, name))
    with Session(path) as session:
        assert (documents(session.world), session.events()[: len(log)]) == (before, log)


PURCHASES = {
    "pool": [command("pool.set_attribute", character=TOM, attribute="logic", value=6)],
    "percentile": [
        command("percentile.tick", character=TOM, skill="swim", value=True),
        command("percentile.develop", characters=[TOM]),
    ],
    "step": [
        command("step.award", characters=[TOM], amount=99),
        command("step.buy", character=TOM, kind="asset", name="Luck"),
    ],
    "budget": [
        command("budget.award", characters=[TOM], points=99),
        command("budget.buy", character=TOM, characteristic="strength"),
    ],
    "scale": [
        command("scale.award", characters=[TOM], amount=99),
        command("scale.buy", character=TOM, key="athletics"),
    ],
}


@everywhere
def test_an_undone_purchase_gives_back_its_price_its_level_and_its_ledger_line(tmp_path, name):
    *earning, purchase = PURCHASES[name]
    with saved(played(fighting(name), on("encounter.end"), *earning), tmp_path) as session:

        def books():
            rules, state = system(name), session.world
            return rules.sheet(state, TOM), rules.learning(state, TOM), rules.ledger(state, TOM)

        before = books()
        session.run(purchase, finish=True)
        assert books()[0] != before[0] and len(books()[2]) > len(before[2])
        session.undo()
        assert books() == before


@everywhere
def test_a_damaged_sheet_is_named_and_the_fight_goes_on_without_it(tmp_path, name):
    saved(fighting(name), tmp_path).close()
    sql(tmp_path / "test.paravent", "UPDATE entities SET document = '{' WHERE id = ?", ADA)
    with Session(tmp_path / "test.paravent", seed=1) as session:
        for _ in range(6):
            session.run(passing(session.world), finish=True)
        assert sorted(turn(session.world).order) == [TOM, ORC_1, ORC_2]
        assert "Ada" in language("en").say(session.world.damaged[ADA])
    assert sql(tmp_path / "test.paravent", "SELECT document FROM entities WHERE id = ?", ADA) == [("{",)]


def pages(sheet, code="en"):
    return [page.extract_text() for page in PdfReader(BytesIO(sheets_pdf([sheet], language(code)))).pages]


@everywhere
def test_a_french_sheet_has_the_figures_of_the_english_one(name):
    sheet = handout(fighting(name), TOM)
    sheet = sheet._replace(sheet=sheet.sheet._replace(reminders=()))  # Sentences may spell a number out.
    english, french = ("".join(pages(sheet, code)) for code in ("en", "fr"))
    assert english != french
    assert sorted(re.findall(r"\d+", french)) == sorted(re.findall(r"\d+", english))


@everywhere
def test_odd_names_and_long_notes_are_printed_whole(name):
    words = [f"word{number}" for number in range(1500)]
    notes = command("character.set", character=TOM, field="notes", value=" ".join([NAMES[1], *words]))
    printed = pages(handout(played(fighting(name), named(TOM, NAMES[0]), notes), TOM))
    assert len(printed) > 1 and all(each in "".join(printed) for each in NAMES)
    assert re.findall(r"word\d+", " ".join(printed)) == words


def with_a_lurker(name):
    world = played(fighting(name), on("encounter.end"), on("encounter.disclose", ORC_1, hidden=True))
    change = engine.run(world, START, Chance(2).decide)
    return world.after(change.after), change.events


@everywhere
def test_a_hidden_combatant_s_initiative_is_not_in_the_public_log(name):
    world, events = with_a_lurker(name)
    about_it = [each for each in events if each.subject == ORC_1 or ORC_1 in (who.id for who in each.text.people())]
    assert not any(each.public for each in about_it)
    assert "Orc 2" not in repr([public_rounds(world, FIGHT, events), public_view(world)])
    assert len(public_view(world).cards) == 3


@everywhere
def test_a_hidden_combatant_s_turn_changes_nothing_for_players(name):
    hidden = [now for now in islice(turns(with_a_lurker(name)[0]), 20) if turn(now).actor == ORC_1]
    assert hidden
    for now in hidden:
        assert public_view(played(now, passing(now))) == public_view(now)


@everywhere
def test_a_hidden_attacker_is_one_key_from_being_revealed(name):
    world, chance, offers = with_a_lurker(name)[0], Chance(1), []
    world = played(world, on("map.remove"))
    world = next(now for now in turns(world) if turn(now).actor == ORC_1)
    attack = next(each for each in system(name).fight.actions(world, FIGHT, [TOM]) if each.key == "A")
    run, round = attack.form(world, *attack.args).filled(), world.fight.round
    while not offers and world.fight.round == round:  # Where blows are declared first, they fall later in the round.
        change = engine.run(world, run, chance.decide)
        world, offers = world.after(change.after), [each for each in change.offers if each.key == OFFER_KEY]
        run = passing(world)
    assert len(public_view(world).cards) == 3
    assert len(public_view(played(world, offers[0].command)).cards) == 4


@everywhere
def test_a_condition_outlives_its_source_ends_on_time_and_comes_back_with_undo(tmp_path, name):
    world = played(fighting(name), passing(fighting(name)))
    source = turn(world).actor
    bearer = ADA if source == TOM else TOM
    world = played(world, on("condition.add", bearer, name="Marked", until_turn_of=source))
    with saved(world, tmp_path) as session:
        session.run(on("encounter.remove", source), finish=True)
        for _ in range(30):
            if not session.world.fight.combatant(bearer).conditions:
                break
            session.run(passing(session.world), finish=True)
        assert not session.world.fight.combatant(bearer).conditions
        assert session.position > 1 and session.world.fight.round in (2, 3)
        session.undo()
        assert [each.name for each in session.world.fight.combatant(bearer).conditions] == ["Marked"]


def four_alike(name):
    """Copies of one foe, who throw the same dice."""
    world = played(fighting(name), on("encounter.end"), on("encounter.remove", TOM, ADA))
    world = played(world, on("encounter.add", character=ORC, copies=2, side="party"))
    change = engine.run(world, START, lambda asked: Answer(faces=[2] * len(asked.roll), option=asked.default))
    return world.after(change.after)


@everywhere
def test_a_full_tie_is_broken_the_same_way_every_time(tmp_path, name):
    world = four_alike(name)
    order = turn(world).order
    assert order.index(ORC_1) < order.index(ORC_2)
    with saved(played(world, named(ORC_1, "Zed"), named(ORC_2, "Abel")), tmp_path) as session:
        assert turn(session.world).order == order == turn(four_alike(name)).order


@everywhere
@pytest.mark.parametrize("rank", range(4))
def test_removing_one_of_the_tied_in_its_turn_skips_nobody(name, rank):
    order = actors_of_the_round(world := four_alike(name))
    now = next(now for now in turns(world) if turn(now).actor == order[rank])
    after = played(now, on("encounter.remove", order[rank]))
    if rank < 3:
        assert after.fight.round == 1 and actors_of_the_round(after)[: 3 - rank] == order[rank + 1 :]
    else:
        assert turn(after).actor == order[0]
