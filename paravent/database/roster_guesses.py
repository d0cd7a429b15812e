"""What a heading means when it is neither a key nor a label: “FOR”, “Force (1-6)”, “Notes MJ”."""

import re
from functools import cache

from paravent.database.character_file import key_of, squeezed
from paravent.database.roster_cells import FIRST_NAME, NOT_PARTY, Place, heading, known_place

_OTHER_WORDS = {
    "gm_notes": "notes mj, note mj, note du mj, notes du gardien, notes secrètes, secret, secrets, gm note, dm notes",
    "notes": "note, remarque, remarques, commentaire, commentaires, comment, comments",
    "concept": "occupation, profession, métier",
    "armour": "armor, armure, armures",
    "weapons": "weapon, arme",
    "shields": "shield, bouclier, boucliers",
    "health": "santé",
    "hit_points": "hp, pv, pdv",
    "magic_points": "mp, pm",
    "sanity": "san",
    "will": "willpower",
    "xp": "experience, px",
    "experience": "xp, px",
}
_OWN = {"npc": NOT_PARTY, "pnj": NOT_PARTY, "firstname": FIRST_NAME, "prenom": FIRST_NAME}
_GLOSSED = re.compile(r"([^(\[]+)[(\[]([^)\]]*)[)\]]")


def guessed_place(cell: str, system_id: str) -> Place | None:
    word = heading(cell).removesuffix("?")
    if glossed := _GLOSSED.fullmatch(cell.strip()[:200]):
        place = known_place(glossed[1], system_id) or guessed_place(glossed[1], system_id)
        is_speciality = place and place[0] == "skills" and not any(map(str.isdigit, glossed[2]))
        return ("skills", cell.strip()) if is_speciality else place
    keys = (key for key, words in _OTHER_WORDS.items() if word in map(squeezed, words.split(", ")))
    places = (known_place(key, system_id) for key in keys)
    return _OWN.get(word) or next(filter(None, places), None) or _shortened(word, system_id)


def _shortened(word: str, system_id: str) -> Place | None:
    """The start of one score's key, or else of one score's label: “CHA” is Charisma, though Luck is “Chance”."""
    start = word.removesuffix(".")
    if len(start) < 3 or (len(start) > 4 and start == word):
        return None
    found = {place for spelling, place in _scores(system_id).items() if spelling.startswith(start)}
    found = {place for place in found if place[1].startswith(start)} or found
    return found.pop() if len(found) == 1 else None


@cache
def _scores(system_id: str) -> dict[str, Place]:
    places = {squeezed(word): known_place(word, system_id) for word in key_of(system_id)}
    return {word: place for word, place in places.items() if place and place[0] == "values" and place[1]}
