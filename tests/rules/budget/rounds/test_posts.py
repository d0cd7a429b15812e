"""Play by forum: a round's post, a player on the other side, and the clans' days."""

import pytest

from paravent.database.session import Session
from paravent.rules.budget.downtime.clans import clans
from paravent.rules.core.play.commands import command
from paravent.rules.core.play.questions import Answer
from paravent.rules.core.public.forum import STYLES, fight_topic, post
from paravent.rules.core.public.markup import written
from paravent.rules.core.words.text import ENGLISH
from tests.play import say
from tests.posts import public_rounds
from tests.rules.budget.table import BUDGET, Budget


class Logged(Budget):
    def __init__(self):
        super().__init__()
        self.events = []

    def do(self, *script, **args):
        self.events += super().do(*script, **args).events
        return self.last

    def posted(self, number=1):
        return post(number, public_rounds(self.world, self.encounter, self.events)[number], STYLES["plain"], ENGLISH)


@pytest.fixture
def game():
    game = Logged()
    game.ugu, game.fri = game.character("Ugu", "rifle", agility=12), game.foe("Fri", "machine_gun", agility=12)
    game.fight(game.ugu, game.fri)
    return game


def play_a_round(game):
    game.do("budget.move", actor=game.ugu, metres=5, heading="closer")
    game.do("budget.attack", actor=game.ugu, target=game.fri, dice="2")
    game.do("budget.aim", actor=game.ugu)
    game.do("budget.attack", actor=game.fri, target=game.ugu, burst=True, bullets=3, modifier=5, together=True)
    game.do("budget.resolve", "5 5", "1 1", "6 6", "4 4", "1 1", Answer(option="apply", number=30), "1 2")


def test_a_post_goes_by_phase_and_ends_with_how_things_stand(game):
    play_a_round(game)
    assert game.posted().splitlines() == [
        "Round 1",
        "",
        "Declarations",
        "• Ugu declares: Walking (5 m) towards Fri",
        "• Ugu declares: 1 shot (2 dice) at Fri",
        "• Ugu declares: Aiming 1",
        "",
        "Moves",
        "• Ugu walks 5 m towards Fri",
        "",
        "Bursts",
        "• Fri fires a burst at Ugu (Machine gun, 3 bullets)",
        "    ◦ Bullet 1 (5 5): hit · Bullet 2 (1 1): miss · Bullet 3 (6 6): hit",
        "    ◦ Location 1 (4 4): arms · Location 3 (1 1): organ or artery",
        "    ◦ Ugu loses 30 %, now at 70 % · Ugu is bleeding · Ugu: lightly wounded · Ugu is hit and loses the aim",
        "",
        "Shots and spells",
        "• Ugu shoots at Fri (Rifle) · 1 2 · Miss, 9 vs 16",
        "",
        "End of the round",
        "• Ugu bleeds and loses 5 %, now at 65 %",
        "",
        "How things stand",
        "• Ugu: lightly wounded · Health 65 % · 4 dice · Bleeding · Rifle 9/10",
        "• Fri: in top form",
        "• Ugu is 15 m from Fri",
    ]


def test_an_old_round_keeps_its_own_figures(game):
    play_a_round(game)
    before = game.posted()
    game.do("budget.damage", targets=[game.ugu], amount=40)
    assert "Health 25 %" in game.posted(2)
    game.do("encounter.end", encounter=game.encounter)
    assert (game.posted(), "Health 25 %" in game.posted(2)) == (before, True)


def test_a_post_tells_the_round_as_corrected(game, tmp_path):
    with Session(game.save(tmp_path / "forum.paravent"), 1) as session:
        session.run(command("budget.damage", targets=[game.ugu], amount=30))
        session.run(command("budget.resolve"))
        session.correct(2, amount=10)
        issue = fight_topic(session.world, game.encounter, session.log).issues[0]
        told = written(issue.title, issue.parts(), STYLES["plain"], ENGLISH)
    assert (told.startswith("Round 1"), "Ugu loses 10 %" in told, "Health 90 %" in told) == (True, True, True)


def test_the_closing_lines_keep_secrets(game):
    game.add(game.foe("Lurker"), hidden=True)
    game.afflict(game.ugu, "Cursed", secret=True)
    game.afflict(game.fri, "prone")
    game.do("encounter.disclose", encounter=game.encounter, combatants=[game.fri], shown="figures", alias="Mask")
    game.do("budget.aim", actor=game.ugu)
    game.do("budget.resolve")
    assert "• Mask: in top form · Health 100 % · 4 dice · Prone" in game.posted()
    assert not any(word in game.posted() for word in ("Lurker", "Cursed", "Fri", "Machine"))
    game.do("encounter.disclose", encounter=game.encounter, combatants=[game.fri], shown="word")
    assert "Prone" not in game.posted()


def test_a_distance_does_not_tell_whom_a_foe_aims_at(game):
    game.do("budget.aim", actor=game.ugu)
    game.add(game.foe("Bo"))
    game.do("budget.attack", actor=game.fri, target=game.ugu, distance=33)
    assert "33" not in game.posted()


def test_on_a_map_distances_are_those_that_players_see(game):
    where = {"encounter": game.encounter}
    game.do("map.create", **where)
    game.do("map.move", places=[[game.ugu, 2, 2], [game.fri, 12, 2]], free=True, **where)
    game.add(game.foe("Bo"), hidden=True)
    game.do("budget.aim", actor=game.ugu)
    game.do("map.move", places=[[game.fri, 7, 2]], **where)
    assert game.posted().endswith("• Ugu is 10 m from Fri")
    game.do("budget.resolve")
    assert game.posted().endswith("• Ugu is 5 m from Fri")
    game.do("map.set", shown=False, **where)
    game.do("budget.aim", actor=game.ugu)
    assert "m from" not in game.posted(2)


def test_a_hidden_fighter_s_phase_is_not_told(game):
    lurker = game.add(game.foe("Lurker", "sword"), hidden=True)
    game.do("budget.attack", "6 6 6", "4 4", actor=lurker, target=game.ugu, at_once=True)
    assert ("Melee" in game.posted(), "Ugu loses" in game.posted()) == (False, True)


def test_a_withdrawn_declaration_is_not_posted(game):
    game.do("budget.move", actor=game.ugu, metres=4)
    game.do("budget.resolve_fighter", combatant=game.ugu)
    game.do("budget.attack", actor=game.ugu, target=game.fri, dice="2")
    game.do("budget.give_turn", combatant=game.ugu, afresh=True)
    assert [say(each.text) for each in game.world.campaign.spotlight] == ["Ugu declares again"]
    game.do("budget.parry", actor=game.ugu, dice="2")
    declared = [line for line in game.posted().splitlines() if "declares" in line]
    assert declared == ["• Ugu declares: Walking (4 m)", "• Ugu declares: Parry 2"]


def test_a_player_in_a_rival_clan_is_asked_and_shown(game):
    rival = game.foe("Zoe", "pistol")
    game.do("character.set", character=rival, field="player", value="Sam")
    game.add(rival)
    assert (game.place(rival).side, game.place(rival).disclosure) == ("foes", "figures")
    game.do("budget.attack", "4 4 4", "4 4", actor=rival, target=game.fri, at_once=True)
    assert {question.side for question in game.asked} == {"party"}
    assert all(words in game.posted() for words in ("Zoe declares: 1 shot", "Hit, 15 vs 14", "Pistol 11/12"))
    copy = game.add(rival, copies=1)
    game.do("budget.attack", "1 1 1", actor=copy, target=game.fri, at_once=True)
    assert (game.asked[0].side, game.place(copy).disclosure) == ("foes", "word")


def test_clan_days_are_posted_without_what_the_gm_did_by_hand():
    game = Budget()
    game.do("clock.set", day=3)
    for name in ("Wolves", "Crows"):
        game.do("budget.found_clan", name=name)
    assert [topic.issues for topic in BUDGET.topics(game.world)] == [[], [], []]
    game.do("clock.advance", "4", "4", "2", "6 6", "3", days=2)
    wolves = clans(game.world)[0]
    game.do("budget.set_member", clan=wolves.id, name="The mole")
    everybody, crows, _ = BUDGET.topics(game.world)
    assert [say(issue.title) for issue in crows.issues] == ["Day 5", "Day 4 – Day 5", "Day 4"]
    today, both = (written(each.title, each.parts(), STYLES["plain"], ENGLISH) for each in everybody.issues[:2])
    arrival = f"{wolves.members[0].name} joins Wolves · 6 6 · Level 3"
    assert today == f"Day 5\n\nCrows\n• Nothing happens\n\nWolves\n• {arrival}"
    assert both.endswith(f"Crows\n• 2 quiet days\n\nWolves\n• Day 5 · {arrival}\n• 1 quiet day")
