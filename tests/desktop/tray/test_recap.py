from paravent.desktop.tray.panel import lines
from paravent.desktop.tray.recap import recap
from paravent.rules.core.engine import Change
from paravent.rules.core.play.commands import command
from paravent.rules.core.state.events import Event
from paravent.rules.core.words.text import Text
from tests.desktop.scenes import fight, table
from tests.rules.step.play import StepGame


def investigators(gm, *names):
    for name in names:
        gm.create_character(name, "percentile", party=True)
    return [gm.character(name).id for name in names]


def test_a_roll_for_all_names_every_member_of_a_mixed_party(gm):
    investigators(table(gm), "Ida")
    gm.press("F7", "R")
    assert [line.partition(":")[0] for line in gm.tray.outcome.outcome.text().splitlines()] == ["Tom", "Ana", "Ida"]
    assert "brings it back" not in gm.press("R").tray_text


def test_a_lone_roll_shows_its_die_whatever_the_command_is_called(gm):
    investigators(gm.open(), "Ida")
    gm.click("Sanity check*").press("Tab").answer("12")
    assert (gm.title, gm.dice) == ("Sanity check", [12])
    assert "Ida: Sanity · Hard success" in gm.tray_text


def test_a_check_for_several_says_whose_dice_it_wants_then_how_each_fared(gm):
    investigators(gm.open(), "Ida", "Max")
    gm.command("sanity check")
    assert gm.reasons.startswith("Ida: Sanity")
    gm.click("Real dice").answer("40", "90", "2")
    assert gm.tray.outcome.outcome.text().splitlines() == [
        "Ida: Sanity · Regular success",
        "Max: Sanity · Failure",
        "Max loses 2 sanity",
    ]


def test_lines_left_out_are_counted():
    events = [Event(text=Text("Round {round} begins", round=n)) for n in range(1, 14)]
    told = lines(recap(Change(command("x"), [], Text("Chase"), {}, {}, events)).lines).splitlines()
    assert (told[:2], told[-1]) == (["3 earlier lines in the log", "Round 4 begins"], "Round 13 begins")


def test_a_whole_round_is_told_by_what_came_of_each_action():
    def blow(number):
        head = Event(text=Text("Round {round} begins", round=number), starts=True)
        return [head, *[Event(text=Text("Armour"))] * 5, Event(text=Text("Damage"), upshot=Text("Miss"))]

    told = lines(recap(Change(command("x"), [], Text("Chase"), {}, {}, [*blow(1), *blow(2)])).lines)
    assert told.splitlines() == ["• Round 1 begins: Miss", "• Round 2 begins: Miss"]


def test_a_ticked_box_says_what_the_track_became(gm):
    table(gm).window.desk.run(command("pool.set_track", character=gm.character("Tom").id, track="health", value=2))
    assert gm.title.startswith("Tom: Health 0 → 2: ")
    assert gm.window.workspace.side.log.item(0).text() == gm.title


def test_the_title_is_not_said_twice(gm):
    fight(gm).pick("Thug 1").press("C").submit(name="Prone")
    assert gm.tray_text.lower().count("thug 1: prone") == 1


def test_days_of_rest_say_how_each_track_ends(gm):
    table(gm, ("pool.set_track", {"character": "Tom", "track": "health", "value": 1}))
    gm.window.desk.run(command("clock.advance", days=30))
    _clock, recovery = gm.tray.outcome.outcome.text().splitlines()
    assert recovery.endswith(": unhurt")


def test_an_exchange_of_blows_shows_the_attackers_dice_and_ends_on_its_harm(gm, tmp_path):
    game = StepGame()
    game.fight(game.character("Ana", strength=8, weapon="sword"), game.foe("Thug"))
    game.do("campaign.decider", side="foes", decider="ask")
    gm.open(game.save(tmp_path / "duel.paravent"), language="en").press("F4", "A").answer("5", "4", "3")
    assert (gm.dice, gm.tray.outcome.verdict.text()) == ([5], "Thug loses 3 HP")
