"""How each kind of page looks, and how it begins."""

from paravent.rules.core.state.pages import Genre
from paravent.rules.core.words.text import Text

ICONS: dict[Genre, str] = {
    "scene": "clapperboard",
    "place": "map-pin",
    "clue": "fingerprint-pattern",
    "handout": "mail",
    "table": "dices",
    "note": "file-text",
}

HINTS: dict[Genre, Text] = {
    "scene": Text(
        "What happens here? Type [[ to link an encounter, a character, a handout or a test, and dice as 2D6+3."
        " In play, one click starts, shows or rolls it."
    ),
    "place": Text("What do they see on arriving? Type [[ to link who lives here. “Loot” keeps what can be found."),
    "clue": Text("What do the players learn? Mark it as found when they do: the overview lists those still hidden."),
    "handout": Text(
        "A letter, a poster or a picture, to show or to print. Players see neither its title nor its secret passages."
    ),
    "table": Text("One result a line, as a list. A result may hold dice, or a link to another table."),
    "note": Text("Write anything. Type [[ to link a page, a character, an encounter, a belonging or a rule."),
}

FIRST_RESULTS = Text("Nothing happens"), Text("1D4 travellers"), Text("Replace these lines, and add your own")
