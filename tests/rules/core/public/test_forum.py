import pytest

from paravent.database.store import LogEntry
from paravent.resources import language
from paravent.rules.core.public.forum import STYLES, post, read_round
from paravent.rules.core.state.events import Event
from paravent.rules.core.systems.posts import Entry, Part
from paravent.rules.core.systems.system import FIGHT_BEGINS
from paravent.rules.core.words.text import ENGLISH, Text
from tests.play import Game
from tests.posts import public_rounds


class Logged(Game):
    def __init__(self):
        super().__init__()
        self.events = []

    def do(self, *script, **args):
        change = super().do(*script, **args)
        self.events += change.events
        return change

    def posted(self, number, style="plain", words=ENGLISH):
        return post(number, public_rounds(self.world, self.encounter, self.events)[number], STYLES[style], words)


@pytest.fixture
def game():
    game = Logged()
    game.tom, game.orc = game.character("Tom", reaction=4), game.foe("Orc")
    game.prepare(game.tom)
    game.add(game.orc, alias="Shadow")
    game.spy = game.add(game.foe("Spy"), hidden=True)
    game.start()
    game.do("pool.attack", "2 2 3 3 4 4", actor=game.tom, target=game.orc)
    return game


def test_a_round_holds_what_players_saw_under_the_names_they_know(game):
    game.do("pool.attack", "0", actor=game.spy, target=game.tom)
    game.do("pool.attack", "0", actor=game.orc, target=game.tom)
    lines = ["Round 1", "• Tom attacks Shadow · 2 2 3 3 4 4 · 0 hits", "• Tom misses Shadow", "• Shadow misses Tom"]
    story, standing = game.posted(1).split("\n\nHow things stand\n")
    assert story.splitlines() == lines
    assert [line.split(":")[0] for line in standing.splitlines()] == ["• Tom", "• Shadow"]
    assert game.posted(1, words=language("fr")).startswith("Tour 1\n• Tom attaque Shadow")


def test_revealing_somebody_does_not_publish_its_past_and_hiding_withdraws_it(game):
    game.do("pool.attack", "0", actor=game.spy, target=game.tom)
    game.do("encounter.disclose", encounter=game.encounter, combatants=[game.spy], hidden=False)
    assert "Spy" not in game.posted(1).split("How things stand")[0]
    game.do("encounter.disclose", encounter=game.encounter, combatants=[game.orc], hidden=True)
    assert public_rounds(game.world, game.encounter, game.events) == {}


def test_an_ended_fight_can_still_be_posted(game):
    before = game.posted(1)
    game.do("encounter.end", encounter=game.encounter)
    assert game.posted(1) == before.split("\n\nHow things stand")[0]


@pytest.mark.parametrize(
    ("style", "expected"),
    [
        ("bbcode", "[b]Round 2[/b]\n[list]\n[*]［url=x］*Tom*［/url］ ＜b＞ # two passes\n[/list]"),
        ("markdown", "**Round 2**\n\n- \\[url\\=x\\]\\*Tom\\*\\[\\/url\\] \\<b\\> \\# two passes"),
        ("plain", "Round 2\n• [url=x]*Tom*[/url] <b> # two passes"),
    ],
)
def test_a_name_never_becomes_markup(style, expected):
    line = Text("{who} passes", who="[url=x]*Tom*[/url] <b>\n# two")
    assert post(2, [Part("", [Entry(line)])], STYLES[style], ENGLISH) == expected


@pytest.mark.parametrize(
    ("style", "expected"),
    [
        ("bbcode", "[b]Round 1[/b]\n\n[u]［Wolves］[/u]\n[list]\n[*]Shot\n[list]\n[*]［b］\n[/list]\n[/list]"),
        ("markdown", "**Round 1**\n\n*\\[Wolves\\]*\n\n- Shot\n    - \\[b\\]"),
    ],
)
def test_headings_and_details_are_escaped_too(style, expected):
    assert post(1, [Part("[Wolves]", [Entry("Shot", ["[b]"])])], STYLES[style], ENGLISH) == expected


class LongLog:
    """An encounter played twice, the second time for 1,000 rounds of 20 steps, with a pause in it."""

    def __init__(self):
        def run(rounds, word):
            yield Event(text=FIGHT_BEGINS.using(name=word), fight=4)
            for round in range(1, rounds + 1):
                yield from (Event(text=Text(word), fight=4, round=round) for _ in range(20))
                yield from (Event(text=Text("aside"), fight=9, round=1) for _ in range(50 * (round == 501)))

        self.steps = [LogEntry(at, [each]) for at, each in enumerate((*run(5, "old"), *run(1000, "new")), 1)]
        self.read = 0

    def __call__(self, count, before):
        end = len(self.steps) if before is None else max(0, before - 1)
        found = self.steps[max(0, end - count) : end][::-1]
        self.read += len(found)
        return found


def test_one_round_is_read_without_the_rest_of_the_log():
    log = LongLog()
    for number, most in ((1000, 40), (999, 60), (500, 800), (3, 900), (1, 900)):
        log.read = 0
        assert read_round(log, 4, number) == [Event(text=Text("new"), fight=4, round=number)] * 20
        assert log.read <= most
