"""What the log tells: the story of a round for a forum, and which figures are supplied."""

from paravent.rules.core.public.forum import STANDING
from tests.play import say
from tests.posts import public_rounds
from tests.rules.budget.table import Budget, duel


def story(game, *changes):
    events = [event for change in changes for event in change.events]
    parts = public_rounds(game.world, game.encounter, events)[1]
    entries = [entry for part in parts if part.heading != STANDING for entry in part.entries]
    return [line for entry in entries for each in (entry.line, *entry.details) for line in [say(each)]]


def test_a_post_tells_the_round():
    game, ugu, fri = duel("rifle", "sword", agility=12)
    game.do("budget.attack", actor=ugu, target=fri, dice="2", distance=15)
    game.do("budget.other", actor=ugu, what="palms the key", discreet=True)
    game.do("budget.other", actor=fri, what="bars the door", discreet=False)
    game.do("budget.set_bleeding", targets=[ugu], value=5)
    assert story(game, game.do("budget.resolve", "3 4", "1 1")) == [
        "Ugu shoots at Fri (Rifle) · 3 4 · Hit, 13 vs 12",
        "Location (1 1): organ or artery",
        "Fri is bleeding · Fri: lightly wounded",
        "Fri: bars the door",
        "Ugu bleeds and loses 5 %, now at 95 %",
        "Ugu: scratched",
        "Fri loses blood",
        "Fri: moderately wounded",
    ]


def test_a_wound_from_nowhere_is_told_without_its_author():
    game, ugu, _ = duel()
    lurker = game.add(game.foe("Lurker", "pistol"), hidden=True)
    told = story(game, game.do("budget.attack", "4 4 4", "4 4", actor=lurker, target=ugu, at_once=True))
    assert told[0].startswith("Ugu loses")
    assert not any(word in "".join(told) for word in ("Lurker", "Pistol"))


def test_only_the_party_s_spells_are_spelt_out():
    game = Budget()
    me, foe = game.character("Mage", power=12), game.foe("Witch", power=12)
    game.fight(me, foe)
    spell = {"school": "influence", "what": "Fear", "at_once": True}
    mine = game.do("budget.cast", "6 6 6", "6", "1", actor=me, targets=[foe], **spell)
    theirs = game.do("budget.cast", "6 6 6", "1", "6", actor=foe, targets=[me], **spell)
    assert story(game, mine, theirs) == [
        "Mage declares: Influence 0 (3 dice) on Witch",
        "Mage casts a spell on Witch (Fear, Influence 0) · 6 6 6 · It works, 24 vs 13",
        "The spell takes hold of Witch",
        "Witch casts a spell on Mage · 6 6 6 · It works",
        "Mage resists the spell",
    ]


def test_a_burst_stops_asking_once_its_target_is_dead():
    game, ugu, fri = duel("machine_gun")
    game.do("budget.damage", targets=[fri], amount=80)
    burst = {"burst": True, "bullets": 2, "distance": 2, "at_once": True}
    game.do("budget.attack", "6 6", "6 6", "6 6", actor=ugu, target=fri, **burst)
    location, loss = game.asked[2:]
    assert "Head 12" in say(location.reasons[0])
    assert "Health now 20 % · usual loss there 70 to 100 %" in map(say, loss.reasons)


def test_supplied_figures_say_so_and_can_be_changed():
    game, ugu, fri = duel("sword", "spear", agility=30, power=12)
    game.afflict(ugu, "dazed", modifier=-2)
    game.do("budget.attack", actor=ugu, target=fri, dice="1")
    assert (game.to_reach, "Dazed (supplied) 2" in "".join(game.reasons)) == (18, True)
    game.do("budget.settings", longer=500, heavier=500, boost_rounds=2)
    game.do("budget.attack", actor=ugu, target=fri, dice="1")
    assert game.to_reach == 15
    assert "Supplied: weapons differ from +500 % in length or +500 % in weight." in game.reasons
    game.do("budget.cast", actor=ugu, school="boost", characteristic="speed")
    assert "Supplied: it lasts 2 rounds." in game.reasons
    game, ugu, fri = duel()
    game.do("budget.attack", actor=ugu, target=fri)
    assert "No distance given: 20 m is supplied." in game.reasons


def test_an_alias_keeps_its_name_and_its_weapon():
    game, ugu, fri = duel()
    game.do("encounter.disclose", encounter=game.encounter, combatants=[fri], shown="alias", alias="A shadow")
    told = story(game, game.do("budget.attack", "1 1 1", actor=fri, target=ugu, at_once=True))
    assert told == ["A shadow shoots at Ugu · 1 1 1 · Miss"]


def test_a_wound_is_told_once_by_its_new_word_or_else_as_a_wound():
    game, _, fri = duel("rifle")
    for told in ("Fri: scratched", "Fri is wounded"):
        game.do("budget.damage", targets=[fri], amount=5)
        assert [say(event.text) for event in game.last.events if event.public] == [told]
