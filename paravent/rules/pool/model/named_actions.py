"""The actions that the rules name, each with its skill and its pair of attributes."""

from typing import NamedTuple

from paravent.rules.core.words.errors import Refused, with_suggestion
from paravent.rules.core.words.text import Text
from paravent.rules.pool.model.attributes import Pair


class NamedAction(NamedTuple):
    label: Text
    skill: str
    pair: Pair
    other_skill: str = ""
    """Rolled instead by whoever is better at it."""
    met_by: str = ""
    """The action that an opponent answers with, when it is not the same."""


ACTIONS: dict[str, NamedAction] = {
    "run_far": NamedAction(Text("Run a long way"), "running", ("constitution", "strength")),
    "sprint": NamedAction(Text("Sprint##action"), "running", ("strength", "agility")),
    "jump": NamedAction(Text("Leap##action"), "acrobatics", ("strength", "agility")),
    "avoid_obstacle": NamedAction(Text("Avoid an obstacle"), "acrobatics", ("agility", "reaction")),
    "lift": NamedAction(Text("Lift a weight"), "might", ("strength", "strength")),
    "carry": NamedAction(Text("Carry a heavy load"), "might", ("strength", "constitution")),
    "climb": NamedAction(Text("Climb a wall"), "climbing", ("strength", "constitution")),
    "watch": NamedAction(Text("Keep watch"), "observe", ("reaction", "intuition"), met_by="sneak"),
    "sneak": NamedAction(Text("Sneak"), "stealth", ("agility", "intuition"), met_by="watch"),
    "spot_tail": NamedAction(Text("Spot a tail"), "stealth", ("reaction", "intuition"), met_by="sneak"),
    "hide": NamedAction(Text("Hide##action"), "stealth", ("reaction", "intuition"), met_by="watch"),
    "read_language": NamedAction(Text("Read a foreign language"), "language", ("intuition", "logic")),
    "memorise": NamedAction(Text("Memorise"), "learning", ("logic", "willpower")),
    "program": NamedAction(Text("Program"), "computing", ("logic", "logic")),
    "seduce": NamedAction(Text("Seduce"), "influence", ("charisma", "intuition"), met_by="resist_seduction"),
    "resist_seduction": NamedAction(Text("Resist seduction"), "influence", ("willpower", "willpower"), met_by="seduce"),
    "convince": NamedAction(Text("Convince"), "influence", ("charisma", "logic"), met_by="resist_threat"),
    "explain": NamedAction(Text("Explain"), "teaching", ("charisma", "logic")),
    "fast_talk": NamedAction(Text("Fast-talk"), "influence", ("charisma", "intuition"), met_by="resist_fast_talk"),
    "resist_fast_talk": NamedAction(
        Text("Resist fast talk"), "influence", ("willpower", "willpower"), met_by="fast_talk"
    ),
    "command": NamedAction(Text("Command or threaten"), "influence", ("charisma", "charisma"), met_by="resist_threat"),
    "lead": NamedAction(Text("Guide a group"), "influence", ("charisma", "logic")),
    "resist_threat": NamedAction(Text("Resist a threat"), "influence", ("willpower", "logic"), met_by="command"),
    "knife": NamedAction(Text("Strike with a knife"), "brawl", ("agility", "strength"), "blades", "dodge"),
    "rapier": NamedAction(Text("Strike with a rapier"), "blades", ("agility", "reaction"), met_by="dodge"),
    "bat": NamedAction(Text("Strike with a bat"), "brawl", ("agility", "strength"), "clubs", "dodge"),
    "spear": NamedAction(Text("Strike with a spear"), "polearms", ("agility", "strength"), met_by="dodge"),
    "pistol": NamedAction(Text("Fire a pistol"), "firearms", ("reaction", "agility"), met_by="dodge"),
    "automatic_rifle": NamedAction(
        Text("Fire an automatic rifle"), "firearms", ("reaction", "strength"), "artillery", "dodge"
    ),
    "fire_blind": NamedAction(Text("Fire blind"), "firearms", ("reaction", "intuition"), met_by="dodge"),
    "machine_gun": NamedAction(Text("Fire a machine gun"), "artillery", ("reaction", "strength"), met_by="dodge"),
    "bow": NamedAction(Text("Shoot a bow"), "archery", ("reaction", "intuition"), met_by="dodge"),
    "dodge": NamedAction(Text("Dodge"), "defence", ("agility", "reaction")),
    "block": NamedAction(Text("Parry with a shield"), "defence", ("reaction", "strength"), "parry"),
    "drive": NamedAction(Text("Drive a car"), "driving", ("reaction", "reaction")),
    "fly": NamedAction(Text("Fly a plane"), "piloting", ("reaction", "logic")),
    "sail": NamedAction(Text("Sail with a crew"), "piloting", ("charisma", "logic")),
    "chess": NamedAction(Text("Play chess"), "games", ("logic", "logic"), "strategy"),
    "poker_bluff": NamedAction(Text("Play poker, bluffing"), "games", ("charisma", "luck")),
    "poker_count": NamedAction(Text("Play poker, counting"), "games", ("logic", "luck")),
    "poker_hunch": NamedAction(Text("Play poker, on a hunch"), "games", ("intuition", "luck")),
    "roulette": NamedAction(Text("Play roulette"), "games", ("luck", "luck")),
}
USUALLY_MET_BY = {"influence": "resist_seduction", "stealth": "watch", "observe": "sneak"}
"""What a form proposes against a skill, while no action is named."""


def named_action(key: str) -> NamedAction:
    if key not in ACTIONS:
        raise Refused(with_suggestion(Text("No action is called “{name}”", name=key), key, ACTIONS))
    return ACTIONS[key]
