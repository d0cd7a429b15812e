"""Foes and archetypes of a frontier among the stars, where minds and souls are fought over too."""

from paravent.rules.core.campaign.bestiary import (
    BITE,
    CLAWS,
    Bestiary,
    Fields,
    Role,
    Sample,
    archetype,
    catalogued,
    foe,
    in_order,
    pairs,
    useful,
)
from paravent.rules.core.words.clock import DAY, HOUR
from paravent.rules.core.words.text import Text
from paravent.rules.scale.model.traits import CHARACTERISTICS, GRID, INNATE, ON_RECOVERY, VALUES, WEAPONS, Domain

_HUMAN_CAP = 6
_CAP = 12
"""Of every species here but humans."""


def _sheet(scores: str, abilities: str, *weapons: str | Fields, species: Text | None = None) -> Fields:
    """Action, power and resistance: physical, then psychic, then mystic. Abilities include powers and priorities."""
    given = pairs(abilities)
    return {
        "values": in_order(CHARACTERISTICS, scores) | {key: score for key, score in given.items() if key in VALUES},
        "skills": {key: score for key, score in given.items() if key not in VALUES},
        "weapons": weapons,
        **({"species": species, "caps": _CAP} if species else {}),
    }


def _natural(name: Text, bonus: int) -> Fields:
    return {"name": name, "bonus": bonus, "ability": "brawling", "natural": True}


def _unseen(name: Text, bonus: int, domain: Domain) -> Fields:
    return {"name": name, "bonus": bonus, "ability": "mysticism", "domain": domain, "natural": True}


_ANIMAL, _ROBOT = Text("Animal##species"), Text("Robot##species")
_SPIRIT, _ALIEN = Text("Spirit##species"), Text("Alien##species")
_SPIKE = Text("Mind spike")
_FOES = (
    foe(
        Text("Airlock scavenger"),
        Text("Strips ships that are not quite abandoned"),
        "human minion melee",
        _sheet("3+ 3 3 3 2+ 3 2+ 2+ 3", "melee=3 stealth=4 technology=2", "knife"),
    ),
    foe(
        Text("Company marshal"),
        Text("Enforces the small print"),
        "human ranged town",
        _sheet("4+ 4 4+ 3+ 3+ 4 3 3 4", "shooting=5 brawling=4", {"name": "gun", "power": 5}),
    ),
    foe(
        Text("Ice miner on strike"),
        Text("Nine months unpaid, and holding a pick"),
        "human minion melee",
        _sheet("3 5 4+ 3 3+ 3 3 3 3", "melee=3 brawling=4", {"name": Text("Ice pick"), "bonus": 3}),
    ),
    foe(
        Text("Orbit corsair"),
        Text("Prefers a sabre: bullets let the air out"),
        "human melee",
        _sheet("5 4+ 4+ 3+ 3 3+ 3+ 3 3+", "melee=6 acrobatics=4 piloting=3", "sword"),
    ),
    foe(
        Text("Bounty tracker"),
        Text("Is on the same shuttle as you"),
        "human elite ranged stealth",
        _sheet("5+ 4 5 4+ 4 4 4 3 4", "shooting=6 stealth=6 melee=4", "gun", "knife"),
    ),
    foe(
        Text("Memory auditor"),
        Text("Finds what you forgot to declare"),
        "human elite magic town",
        _sheet("3 2+ 3 5+ 5+ 5 4 3+ 4", "mysticism=6 priority_psychic=3", _unseen(_SPIKE, 2, "psychic")),
    ),
    foe(
        Text("Prophet of the dead star"),
        Text("Its light still reaches him"),
        "human boss magic",
        _sheet(
            "4 3+ 5 5 5 5+ 6 6 6",
            "mysticism=7 melee=4 priority_mystic=4",
            _unseen(Text("Cold light"), 3, "mystic"),
            "knife",
        ),
    ),
    foe(
        Text("Duct weasel"),
        Text("Eats insulation, then electricians"),
        "beast minion melee stealth",
        _sheet("5 2 2 2 2 2 2 2 2", "brawling=4 stealth=6 priority_physical=2", _natural(BITE, 2), species=_ANIMAL),
    ),
    foe(
        Text("Dune strider"),
        Text("Outruns any rover over the first mile"),
        "beast melee wild",
        _sheet("5 5 4+ 2 3 3 2 2 3", "brawling=4 athletics=7 acceleration=2", _natural(CLAWS, 3), species=_ANIMAL),
    ),
    foe(
        Text("Customs drone"),
        Text("Everything is contraband since the update"),
        "machine minion ranged",
        _sheet("4 2 3 3 2 4 1 1 4", "shooting=2 anaerobiosis=10 priority_physical=2", "gun", species=_ROBOT),
    ),
    foe(
        Text("Runaway loader"),
        Text("Stacks whatever it catches"),
        "machine elite melee",
        _sheet(
            "4 7 6 3 3 6 3 3 6",
            "brawling=3 invulnerability=1 anaerobiosis=10",
            _natural(Text("Clamp"), 0),
            species=_ROBOT,
        ),
    ),
    foe(
        Text("Empty spacesuit"),
        Text("Its owner left; its shift is not over"),
        "undead melee",
        _sheet(
            "4 4+ 5+ 3 4 4+ 3 4 4+",
            "brawling=5 anaerobiosis=10",
            _natural(Text("Frosted gauntlet"), 1),
            species=_SPIRIT,
        ),
    ),
    foe(
        Text("Radio ghost"),
        Text("A distress call that answers back"),
        "undead magic",
        _sheet(
            "3 1 3 4+ 5 4 4 4 3",
            "mysticism=5 invulnerability=4",
            _unseen(Text("Static"), 1, "psychic"),
            species=_SPIRIT,
        ),
    ),
    foe(
        Text("Glass envoy"),
        Text("Negotiates, and cuts when it is bored"),
        "monster elite melee social",
        _sheet("7 4+ 4 6 5 5 5 4 4", "melee=6 linguistics=8 acceleration=1", "sword", species=_ALIEN),
    ),
    foe(
        Text("Hull leviathan"),
        Text("Opens ships as one opens oysters"),
        "monster boss melee wild",
        _sheet(
            "4 7+ 7 3 6 6 3 5 6",
            "brawling=5 invulnerability=1 anaerobiosis=12",
            _natural(BITE, 1),
            species=_ALIEN,
        ),
    ),
)
_ARCHETYPES = (
    archetype(
        Text("Boarding veteran"),
        Text("Sleeps with boots magnetised"),
        "melee",
        _sheet(
            "5 5+ 5+ 3 3+ 4 3 3 3+", "melee=6 brawling=5 athletics=5 throwing=3 shooting=4 technology=1", "sword", "gun"
        ),
    ),
    archetype(
        Text("Tramp pilot"),
        Text("Owns a third of a ship, on a good day"),
        "ranged",
        _sheet("5+ 3+ 4 4+ 3+ 3+ 4+ 3+ 3+", "piloting=6 shooting=5 navigation=3 stealth=3 brawling=3", "gun"),
    ),
    archetype(
        Text("Unlicensed telepath"),
        Text("Tries hard not to listen"),
        "magic social",
        _sheet(
            "3+ 2+ 3 5+ 5+ 5 4 3+ 3+",
            "mysticism=7 linguistics=5 stealth=5 melee=3 computing=4",
            _unseen(_SPIKE, 1, "psychic"),
            "knife",
        ),
    ),
    archetype(
        Text("Station shaman"),
        Text("Keeps the peace with what lives in the reactor"),
        "magic care",
        _sheet(
            "3 3 3+ 3+ 3+ 4 5 5+ 5",
            "mysticism=7 melee=4 linguistics=4 biology=4 technology=3",
            _unseen(Text("Banishing chant"), 1, "mystic"),
            "knife",
        ),
    ),
)
_HOLDINGS = (
    useful(
        "belonging",
        Text("Hull-plate vest"),
        Text("Cut from a wreck, and about as supple"),
        effects=[{"on": "armour", "amount": 3}, {"on": "skill:stealth", "amount": -1}],
    ),
    useful(
        "belonging",
        Text("Docker’s exoskeleton"),
        Text("Doubles what its wearer can lift"),
        effects=[{"on": "score:strength", "amount": 1}, {"on": "initiative", "amount": -2}],
    ),
    useful(
        "belonging",
        Text("Rebreather"),
        Text("The same breath, served again and again"),
        effects=[{"on": "score:anaerobiosis", "amount": 6}],
    ),
    useful(
        "belonging",
        Text("Mending patch"),
        Text("Itches while it works"),
        quantity=3,
        lasts="days",
        effects=[{"on": ON_RECOVERY, "amount": 3}],
    ),
    useful("belonging", Text("Low-velocity rounds"), Text("Approved for use indoors"), quantity=12, feeds="gun"),
    useful(
        "feature",
        Text("Born in orbit"),
        Text("Never learnt which way is down"),
        effects=[{"on": "roll", "amount": 2, "when": Text("when weightless")}],
    ),
    useful(
        "feature",
        Text("Self-repairing tissue"),
        Text("Wounds close while you watch"),
        each_round="+2",
    ),
    useful(
        "feature",
        Text("Borrowed seconds"),
        Text("Sees each blow just before it comes"),
        cost="4",
        cost_in="psychic",
        lasts="rounds",
        duration=3,
        effects=[{"on": "defence", "amount": 3}],
    ),
    useful(
        "feature",
        Text("Starlit hands"),
        Text("Mends a body with a little of one’s soul"),
        cost="3",
        cost_in="mystic",
        roll="skill:mysticism",
        formula="1D10",
        deed="heal",
        uses=3,
    ),
    useful(
        "feature",
        Text("Dread of the void"),
        Text("Keeps well away from portholes"),
        effects=[{"on": "roll", "amount": -2, "when": Text("in open space")}],
    ),
    useful("condition", Text("Exposed to vacuum"), Text("Until somebody shuts the hatch"), each_round="-1D6"),
    useful(
        "condition",
        Text("Irradiated"),
        Text("Three days of weakness and slow healing"),
        minutes=3 * DAY,
        effects=[{"on": "score:endurance", "amount": -1}],
    ),
    useful(
        "condition",
        Text("Cold-sleep sickness"),
        Text("The body wakes hours before the mind"),
        minutes=6 * HOUR,
        effects=[{"on": "roll", "amount": -1}, {"on": "initiative", "amount": -3}],
    ),
    useful(
        "condition",
        Text("Voices in the static"),
        Text("They wear the mind down in every fight"),
        each_round="-1",
        each_round_on="psychic",
    ),
)
_QUICK: dict[Role, tuple[str, str, str]] = {
    "brute": ("2+ 4 4 2 2+ 3+ 2 2 3+", "melee", "sword"),
    "skirmisher": ("4 3+ 3 3+ 2+ 3 3+ 2+ 3", "melee acrobatics", "knife"),
    "marksman": ("3+ 2+ 2+ 3 2+ 3 3 2+ 3", "shooting", "gun"),
    "guard": ("2+ 3+ 4 3 3 3+ 3 2+ 3+", "melee", "sword"),
    "leader": ("2+ 2+ 2+ 4 4 4 3+ 3+ 3+", "shooting melee", "gun"),
    "mystic": ("3+ 2+ 3+ 3+ 3+ 3 3+ 3+ 3", "mysticism", ""),
    "beast": ("4 4 3+ 2 2 3 2 2 3", "brawling athletics", ""),
}
"""The scores of the weakest, the abilities and the weapon."""
_GAIN = (0, 1.5, 2, 2.5)


class ScaleBestiary(Bestiary):
    ready = (
        *_FOES,
        *_ARCHETYPES,
        *_HOLDINGS,
        *catalogued("weapons", WEAPONS, but=INNATE, is_ranged=lambda arm: arm["ability"] == "shooting"),
    )
    passing = "physical psychic mystic blocked ledger"
    sample = Sample(
        Text("Last Stop Before the Void"),
        ("Orso Vane", "Kit Maraval", "Sélim Ardo", "Yuna Tal"),
        (
            (Text("The drifting freighter"), "airlock_scavenger=3 empty_spacesuit=1"),
            (Text("Customs inspection"), "company_marshal=2 customs_drone=2 memory_auditor=0"),
        ),
    )

    def quick_fields(self, role: Role, strength: int) -> Fields:
        scores, abilities, weapon = _QUICK[role]
        arm = weapon or (_natural(BITE, 2 + strength) if role == "beast" else _unseen(_SPIKE, 1 + strength, "psychic"))
        if role == "marksman" and strength > 1:  # Its Strength does nothing for its shots.
            arm = {"name": weapon, "power": 3 + strength}
        skilled = " ".join(f"{name}={(3, 5, 6, 8)[strength]}" for name in abilities.split())
        sheet = _sheet(scores, skilled, arm, species=_ANIMAL if role == "beast" else None)
        for name in GRID["psychic" if role == "mystic" else "physical"]:
            sheet["values"][name] = min(_HUMAN_CAP, float(sheet["values"][name].replace("+", ".5")) + _GAIN[strength])
        return sheet
