"""Foes and investigators of a harbour town between the wars."""

from paravent.rules.core.campaign.bestiary import (
    BITE,
    CLAWS,
    Bestiary,
    Entry,
    Fields,
    Role,
    Sample,
    archetype,
    catalogued,
    foe,
    in_order,
    pairs,
)
from paravent.rules.core.words.text import Text
from paravent.rules.percentile.model.characteristics import INITIALS
from paravent.rules.percentile.model.gear import WEAPONS
from paravent.rules.percentile.parts import useful


def _person(scores: str, skills: str, *weapons: str | Fields, **more: object) -> Fields:
    """STR, CON, SIZ, DEX, APP, INT, POW, EDU; then stated skills."""
    return {"values": in_order(INITIALS, scores), "skills": pairs(skills), "weapons": weapons, **more}


def _creature(scores: str, skills: str, attack: Text, damage: str, hide: int = 0, sanity_loss: str = "") -> Fields:
    """STR, CON, SIZ, DEX, INT, POW."""
    values = in_order((name for name in INITIALS if name not in ("appearance", "education")), scores)
    return {
        "values": {**values, "appearance": None, "education": None, "luck": None, "age": None},
        "skills": pairs(skills),
        "weapons": [{"name": attack, "damage": damage, "natural": True}],
        "armour": [{"name": Text("Thick hide"), "points": hide}] if hide else [],
        "has_sanity": False,
        "sanity_loss": sanity_loss,
    }


def _investigator(scores: str, occupation: str, interests: str, *weapons: str, source: str = "education") -> Fields:
    """Skills are given as the points spent on them."""
    skills = [{"name": name, "occupation": points, "occupational": True} for name, points in pairs(occupation).items()]
    skills += [{"name": name, "interest": points} for name, points in pairs(interests).items()]
    return {"values": in_order(INITIALS, scores), "skills": skills, "weapons": weapons, "occupation_from": source}


def _able(*features: Fields) -> Fields:
    return {"features": features}


def _armour(name: Text, points: int) -> Entry:
    return Entry("armour", name, "", (), {"armour": [{"name": name, "points": points}]})


_COAT, _PLATES = Text("Leather coat"), Text("Steel-plated waistcoat")
_FOES = (
    foe(
        Text("Dockside bruiser"),
        Text("Collects debts that nobody remembers owing"),
        "human minion melee town",
        _person("70 60 70 45 35 40 40 30", "brawl=50 intimidate=50", "club"),
    ),
    foe(
        Text("Candle bearer"),
        Text("A novice of the Low Tide, eager to be noticed"),
        "human minion melee",
        _person("50 50 55 50 45 45 35 45", "brawl=35 stealth=40 occult=25", "knife"),
    ),
    foe(
        Text("Grave robber"),
        Text("Sells to the faculty, and lately to someone else"),
        "human minion melee stealth",
        _person("60 55 60 50 35 50 45 30", "brawl=40 stealth=55 listen=50", "club"),
    ),
    foe(
        Text("Bought constable"),
        Text("Arrives too soon, and asks no questions"),
        "human ranged town",
        _person("60 60 65 50 45 50 45 50", "brawl=50 handgun=45 law=30", "revolver", "club"),
    ),
    foe(
        Text("Marsh gamekeeper"),
        Text("Keeps people out for their own good"),
        "human ranged wild",
        _person("55 65 60 55 40 50 55 35", "rifle=50 track=60 brawl=35", "shotgun", "knife"),
    ),
    foe(
        Text("Asylum orderly"),
        Text("Nobody leaves before the doctor says so"),
        "human melee town",
        _person("75 70 75 50 40 45 50 40", "brawl=60 first_aid=45 listen=45", "club"),
    ),
    foe(
        Text("Gloved killer"),
        Text("Sends flowers the day before"),
        "human elite ranged town stealth",
        _person("55 60 55 80 60 65 60 55", "handgun=70 brawl=55 dodge=55 stealth=70", "pistol", "knife"),
    ),
    foe(
        Text("Deacon of the Low Tide"),
        Text("Has heard what the mud says, and agrees"),
        "human boss magic",
        _person(
            "55 70 60 65 70 80 90 80",
            "sword=65 dodge=50 persuade=75 occult=80 mythos=25",
            "sword",
            "revolver",
            armour=[{"name": _COAT, "points": 1}],
            features=[useful.ability(useful.UNDERTOW)],
            sanity_lost=50,
        ),
    ),
    foe(
        Text("Knacker’s hound"),
        Text("Fed on things best left unnamed"),
        "beast minion melee town",
        _creature("50 55 35 70 15 35", "brawl=50 listen=75 track=70", BITE, "1D6"),
    ),
    foe(
        Text("Bilge rats"),
        Text("Forty bodies with one idea"),
        "beast minion melee",
        _creature("35 50 35 75 10 30", "brawl=45 dodge=45 swim=70", BITE, "1D4+1", 0, "0/1"),
    ),
    foe(
        Text("Returned sailor"),
        Text("Lost at sea in March, home for supper in May"),
        "undead melee",
        _creature("75 80 65 35 20 10", "brawl=40 swim=80", Text("Sodden hands"), "1D6", 1, "0/1D6")
        | _able(useful.SODDEN),
    ),
    foe(
        Text("Wax lodger"),
        Text("Pays on time, and keeps away from the stove"),
        "monster melee town",
        _creature("70 60 60 50 55 45", "brawl=50 disguise=70", Text("Smothering palm"), "1D6", 2, "1/1D6")
        | _able(useful.WAXEN),
    ),
    foe(
        Text("Chimney crawler"),
        Text("Too many elbows, all of them black with soot"),
        "monster melee town stealth",
        _creature("55 50 45 90 40 50", "brawl=55 climb=90 stealth=80", CLAWS, "1D6+1", 0, "1/1D6")
        | _able(useful.SOOTY),
    ),
    foe(
        Text("Mudflat wader"),
        Text("Taken for a marker post until it bends"),
        "monster elite melee wild",
        _creature("90 70 100 60 35 60", "brawl=55 stealth=60", Text("Beak"), "1D8", 0, "1/1D8")
        | _able(useful.ability(useful.SHIFTING_HIDE)),
    ),
    foe(
        Text("Choir in the cistern"),
        Text("Sings with the voice of all it has drowned"),
        "monster boss melee magic",
        _creature("130 120 150 50 70 100", "brawl=65 listen=90", Text("Coils"), "1D8", 4, "1D4/2D8")
        | _able(useful.DIRGE, useful.ability(useful.MENDING)),
    ),
)
_ARCHETYPES = (
    archetype(
        Text("Insurance investigator"),
        Text("Does not believe in accidents"),
        "ranged town",
        _investigator(
            "55 55 60 60 45 65 55 65",
            "spot_hidden=45 psychology=45 handgun=40 law=35 accounting=35 fast_talk=35 credit_rating=25",
            "brawl=25 dodge=20 stealth=30 locksmith=30 drive=25",
            "revolver",
        ),
    ),
    archetype(
        Text("Town archivist"),
        Text("Has noticed which years are missing"),
        "town",
        _investigator(
            "40 45 50 50 50 80 65 80",
            "library_use=60 history=65 occult=55 appraise=40 law=35 spot_hidden=35 credit_rating=30",
            "persuade=40 listen=35 dodge=25 archaeology=40 brawl=20",
            "knife",
        ),
    ),
    archetype(
        Text("Field nurse"),
        Text("Has seen worse, or so she thought"),
        "care",
        _investigator(
            "45 60 50 60 55 60 65 65",
            "first_aid=50 medicine=60 psychology=45 listen=35 drive=25 persuade=25 credit_rating=20",
            "handgun=30 dodge=25 spot_hidden=30 psychoanalysis=35",
            "pistol",
        ),
    ),
    archetype(
        Text("Trawler skipper"),
        Text("No longer fishes beyond the second buoy"),
        "melee wild",
        _investigator(
            "75 70 70 55 40 50 55 45",
            "navigate=45 brawl=45 swim=35 mechanical_repair=35 natural_world=30 spot_hidden=30 credit_rating=20",
            "rifle=30 intimidate=35 dodge=20 throw=15",
            "club",
            "shotgun",
            source="strength",
        ),
    ),
)
_QUICK: dict[Role, tuple[str, str, str]] = {
    "brute": ("60 50 65 35 35 35 40 30", "strength constitution size dexterity", "club"),
    "skirmisher": ("40 40 45 60 45 50 45 40", "dexterity strength constitution size", "knife"),
    "marksman": ("40 40 50 55 45 50 45 45", "dexterity constitution", "revolver"),
    "guard": ("50 55 60 40 45 45 45 40", "constitution strength", "club"),
    "leader": ("45 50 55 50 60 60 55 60", "constitution dexterity power", "pistol"),
    "mystic": ("35 40 45 45 50 60 65 65", "power intelligence constitution", "knife"),
    "beast": ("45 45 40 55 50 15 35 50", "strength constitution size", ""),
}
"""The scores of the weakest, the characteristics that grow with strength, and the weapon."""


class PercentileBestiary(Bestiary):
    ready = (
        *_FOES,
        *_ARCHETYPES,
        *catalogued("weapons", WEAPONS, but=["unarmed"], is_ranged=lambda arm: "kind" in arm),
        _armour(_COAT, 1),
        _armour(Text("Trench helmet"), 2),
        _armour(_PLATES, 4),
        *useful.USEFUL,
    )
    passing = (
        "damage magic_spent sanity_lost lost_today madness fatigue major_wound unconscious collapsed "
        "fainted dying dead ledger regained_today sanity_base mad_minutes bout bout_rounds unnamed next_therapy "
        "wounds treated rested"
    )
    sample = Sample(
        Text("The Low Tide"),
        ("Aristide Kerneur", "Léonie Vasseur", "Marthe Delorme", "Yann Le Goff"),
        (
            (Text("Warehouse nine"), "dockside_bruiser=2 candle_bearer=2"),
            (Text("Under the old pump house"), "deacon_of_the_low_tide=0 returned_sailor=2 choir_in_the_cistern=1"),
        ),
    )

    def quick_fields(self, role: Role, strength: int) -> Fields:
        scores, growing, weapon = _QUICK[role]
        values, skill = {name: int(score) for name, score in in_order(INITIALS, scores).items()}, 30 + 15 * strength
        values |= {name: values[name] + 10 * strength for name in growing.split()}
        if role == "beast":
            line = " ".join(str(score) for name, score in values.items() if name not in ("appearance", "education"))
            return _creature(line, f"brawl={skill} listen={skill}", BITE, "1D8" if strength > 1 else "1D6", strength)
        best = {"skirmisher": "dodge", "marksman": "handgun", "leader": "handgun", "mystic": "occult"}.get(
            role, "brawl"
        )
        skills = {"brawl": skill - 10 * (role in ("marksman", "mystic")), best: skill + 5}
        skills |= {"handgun": skill - 20} if role == "mystic" and strength else {}
        weapon = "revolver" if role == "mystic" and strength else weapon
        armour = [{"name": _PLATES if strength > 1 else _COAT, "points": 1 + strength}] if role == "guard" else []
        return {"values": values, "skills": skills, "weapons": [weapon], "armour": armour}
