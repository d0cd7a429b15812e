"""Foes and archetypes of a mountain country, in the days of black powder."""

from paravent.rules.core.campaign.bestiary import (
    BITE,
    CLAWS,
    Bestiary,
    Fields,
    Role,
    archetype,
    catalogued,
    effect_on,
    foe,
    in_order,
    pairs,
    useful,
)
from paravent.rules.core.words.clock import DAY
from paravent.rules.core.words.text import Text
from paravent.rules.pool.model.attributes import ATTRIBUTES, HUMAN_BEST
from paravent.rules.pool.model.gear import ARMOURS, WEAPONS
from paravent.rules.pool.model.skills import MASTER
from paravent.rules.pool.parts.creation import STARTING_POINTS


def _sheet(scores: str, skills: str, *weapons: str | Fields, armour: str = "", **more: object) -> Fields:
    """Strength, Agility, Constitution, Reaction, Charisma, Logic, Willpower, Intuition, Luck; then degrees from 1."""
    values = in_order(ATTRIBUTES, scores)
    return {"values": values, "skills": pairs(skills), "weapons": weapons, "armour": armour.split(), **more}


def _natural(name: Text, bonus: int, damage: str = "physical") -> Fields:
    return {"name": name, "bonus": bonus, "damage": damage, "natural": True}


def _hide(armour: str) -> Fields:
    return {"armour": [{"name": armour, "natural": True}]}


def _dread(name: Text, bonus: int) -> Fields:
    rolled = {"skill": "influence", "attributes": ("charisma", "willpower")}
    return {"name": name, "bonus": bonus, "damage": "mental", "melee": False, "natural": True, **rolled}


_CURSE = Text("Evil eye")
_FOES = (
    foe(
        Text("Cutpurse"),
        Text("Works the market in pairs, and runs when seen"),
        "human minion melee town stealth",
        _sheet("2 4 2 3 2 2 2 3 2", "blades=1 stealth=2 running=2", "knife"),
    ),
    foe(
        Text("Tavern brawler"),
        Text("Takes every glance for an insult"),
        "human minion melee town",
        _sheet("4 2 4 2 2 1 2 2 1", "brawl=2", "truncheon"),
    ),
    foe(
        Text("Highway robber"),
        Text("Fells a tree across the road, then waits"),
        "human minion melee wild",
        _sheet("3 3 3 3 2 2 2 3 1", "blades=1 firearms=1 stealth=2", "machete", "pistol"),
    ),
    foe(
        Text("Chamois poacher"),
        Text("Knows every ledge above the path"),
        "human ranged wild stealth",
        _sheet("2 3 3 4 2 2 2 4 1", "archery=2 stealth=2 climbing=2", "bow", "knife"),
    ),
    foe(
        Text("Gate watchman"),
        Text("Blows his horn before he lowers his spear"),
        "human melee town",
        _sheet("3 3 4 3 2 2 3 3 1", "polearms=2 parry=1 observe=2", "spear", armour="armour"),
    ),
    foe(
        Text("Salt smuggler"),
        Text("Drops the load only as a last resort"),
        "human melee wild",
        _sheet("4 3 4 3 3 2 3 3 2", "clubs=2 climbing=2 firearms=1", "bat", "pistol"),
    ),
    foe(
        Text("Deserter"),
        Text("Kept the rifle and eleven cartridges"),
        "human ranged wild",
        _sheet("3 3 3 4 2 2 2 3 1", "firearms=2 blades=1", "rifle", "knife", armour="light_armour"),
    ),
    foe(
        Text("Duellist for hire"),
        Text("Paid by the scar, never by the corpse"),
        "human elite melee town",
        _sheet("3 5 3 5 4 3 3 4 3", "blades=3 defence=3 parry=2", "rapier", armour="light_armour"),
    ),
    foe(
        Text("Quarry foreman"),
        Text("Settles wages with a sledgehammer"),
        "human elite melee",
        _sheet("6 4 5 3 3 2 4 4 1", "clubs=3 defence=2 brawl=3 might=3", "hammer", armour="light_armour"),
    ),
    foe(
        Text("Robber baron"),
        Text("Owns the only bridge, and the judge"),
        "human boss melee",
        _sheet(
            "5 4 6 4 5 3 5 4 3", "blades=3 parry=3 leadership=3 firearms=2", "sword", "pistol", armour="heavy_armour"
        ),
    ),
    foe(
        Text("Hedge witch"),
        Text("Milk turns and courage fails as she passes"),
        "human elite magic wild",
        _sheet("2 2 2 3 5 4 5 5 4", "influence=3 medicine=2", _dread(_CURSE, 3), "knife"),
    ),
    foe(
        Text("Yard mastiff"),
        Text("Its chain is longer than it looks"),
        "beast minion melee town",
        _sheet("3 3 3 3 1 1 3 3 1", "brawl=2 observe=2", _natural(BITE, 2)),
    ),
    foe(
        Text("Old boar"),
        Text("A boar that charges first and never turns"),
        "beast melee wild",
        _sheet("5 3 5 3 1 1 5 3 1", "brawl=2 running=2", _natural(Text("Tusks"), 3)) | _hide("light_armour"),
    ),
    foe(
        Text("Woken bear"),
        Text("Three months without a meal"),
        "beast elite melee wild",
        _sheet("6 3 6 3 1 1 4 3 1", "brawl=3", _natural(CLAWS, 4)) | _hide("armour"),
    ),
    foe(
        Text("Frozen pilgrim"),
        Text("Still walks to the shrine, and wants company"),
        "undead melee wild",
        _sheet("5 3 6 3 1 1 6 3 1", "brawl=2", _natural(Text("Icy grip"), 3, "stun")),
    ),
    foe(
        Text("Scree ogre"),
        Text("Sleeps as a boulder until the thaw"),
        "monster boss melee wild",
        _sheet("7 3 7 3 1 1 4 4 1", "clubs=2 brawl=2", "bat", armour="armour", body={"kind": "creature", "size": 2}),
    ),
)
_ARCHETYPES = (
    archetype(
        Text("Discharged soldier"),
        Text("Stands in front, out of habit"),
        "melee",
        _sheet(
            "4 4 4 3 2 2 4 3 2",
            "blades=3 parry=2 firearms=2 brawl=2 leadership=2",
            "sword",
            "pistol",
            armour="armour",
            budget=STARTING_POINTS,
        ),
    ),
    archetype(
        Text("Mountain guide"),
        Text("Sees the ambush an hour before it"),
        "ranged wild stealth",
        _sheet(
            "3 4 3 4 2 2 3 4 3",
            "archery=3 observe=3 climbing=2 stealth=2 first_aid=2",
            "bow",
            "knife",
            armour="light_armour",
            budget=STARTING_POINTS,
        ),
    ),
    archetype(
        Text("Country doctor"),
        Text("Paid in eggs and in secrets"),
        "care",
        _sheet(
            "2 3 3 3 3 5 3 4 2",
            "medicine=3 first_aid=2 psychology=2 firearms=2 driving=1",
            "pistol",
            "knife",
            budget=STARTING_POINTS,
        ),
    ),
    archetype(
        Text("Fairground swindler"),
        Text("Has sold this very bridge twice"),
        "social town",
        _sheet(
            "3 4 2 3 5 3 2 3 4",
            "influence=3 blades=2 games=2 defence=2 stealth=2",
            "rapier",
            "knife",
            budget=STARTING_POINTS,
        ),
    ),
)


_USEFUL = (
    useful(
        "belonging",
        Text("Rope and grapnel"),
        Text("Twenty metres of tarred hemp"),
        effects=[effect_on("skill:climbing", 2)],
    ),
    useful(
        "belonging",
        Text("Surgeon’s roll"),
        Text("Needles, lint and a small saw"),
        effects=[effect_on("skill:medicine", 2), effect_on("skill:first_aid", 2)],
    ),
    useful(
        "belonging",
        Text("Brass spyglass"),
        Text("Dented, but the lenses are sound"),
        effects=[effect_on("skill:observe", 2, when=Text("from afar##pool"))],
    ),
    useful(
        "belonging",
        Text("Gentian brandy"),
        Text("Steadies the heart, if not the hand"),
        quantity=3,
        lasts="hours",
        effects=[effect_on("resist_mental", 2), effect_on("score:agility", -1)],
    ),
    useful(
        "belonging", Text("Powder and ball"), Text("One charge goes with each pistol shot"), quantity=12, feeds="pistol"
    ),
    useful(
        "feature",
        Text("Born on the slopes"),
        Text("Walks a ledge as others do a street"),
        effects=[effect_on("skill:climbing", 1), effect_on("skill:acrobatics", 1)],
    ),
    useful(
        "feature",
        Text("Sleeps with one eye open"),
        Text("Is up before the latch has lifted"),
        effects=[effect_on("initiative", 1)],
    ),
    useful(
        "feature",
        Text("Dread of the void"),
        Text("Cannot help looking down"),
        effects=[effect_on("roll", -2, when=Text("above a drop"))],
    ),
    useful(
        "feature",
        Text("Old soldier’s grit"),
        Text("Shakes off a knock, and goes on"),
        cost="2",
        cost_in="action_points",
        uses=1,
        per="fight",
        lasts="rounds",
        duration=2,
        each_round="+1",
        each_round_on="consciousness",
    ),
    useful(
        "feature",
        Text("Hide of scree"),
        Text("A blade may find a crack, or only stone"),
        effects=[{"on": "armour", "dice": "1D3"}],
    ),
    useful(
        "condition",
        Text("Chilled to the bone"),
        Text("Until a fire and dry clothes"),
        effects=[effect_on("score:agility", -1), effect_on("score:reaction", -1)],
    ),
    useful(
        "condition",
        Text("Mountain sickness"),
        Text("Two days of headache and short breath"),
        minutes=2 * DAY,
        modifier=-1,
        effects=[effect_on("resist_stun", -2)],
    ),
    useful(
        "condition",
        Text("Snow-blind"),
        Text("A day with eyes full of sand"),
        minutes=DAY,
        effects=[effect_on("attack", -2), effect_on("skill:observe", -4)],
    ),
    useful(
        "condition",
        Text("Choked by smoke"),
        Text("Until dragged into the open air"),
        modifier=-1,
        each_round="-1",
        each_round_on="consciousness",
    ),
)
_QUICK: dict[Role, tuple[str, str, str]] = {
    "brute": ("4 3 4 2 1 1 2 3 1", "strength constitution agility reaction", "clubs defence"),
    "skirmisher": ("2 3 2 3 2 2 2 2 1", "agility reaction intuition", "blades defence"),
    "marksman": ("2 3 2 3 2 2 2 2 1", "reaction agility", "firearms"),
    "guard": ("3 2 3 2 2 2 2 2 1", "constitution strength reaction", "polearms parry"),
    "leader": ("4 3 2 2 3 2 3 3 2", "agility reaction constitution charisma willpower", "blades parry leadership"),
    "mystic": ("2 2 2 3 4 3 3 3 2", "charisma willpower intuition", "influence defence"),
    "beast": ("3 3 3 3 1 1 2 3 1", "strength agility constitution reaction", "brawl defence"),
}
"""The scores of the weakest, the attributes that grow with strength, and the skills."""


class PoolBestiary(Bestiary):
    ready = (
        *_FOES,
        *_ARCHETYPES,
        *_USEFUL,
        *catalogued("weapons", WEAPONS, but=["unarmed"], is_ranged=lambda arm: not arm.get("melee", True)),
        *catalogued("armour", ARMOURS),
    )
    passing = "wounds luck_spent ledger progress sequelae sequelae_due madness fatigue active recovery"

    def quick_fields(self, role: Role, strength: int) -> Fields:
        scores, growing, skills = _QUICK[role]
        weapons: dict[Role, str | Fields] = {
            "brute": "hammer" if strength >= 2 else "bat",
            "skirmisher": "machete",
            "marksman": "rifle" if strength >= 2 else "pistol",
            "guard": "spear",
            "leader": "sword",
            "mystic": _dread(_CURSE, 2 + strength),
            "beast": _natural(BITE, 2 + strength),
        }
        guard = ("light_armour", "armour", "armour", "heavy_armour")[strength]
        armour = guard if role == "guard" else "light_armour" if strength >= 2 and role != "beast" else ""
        degrees = " ".join(f"{skill}={min(MASTER, 1 + strength)}" for skill in skills.split())
        sheet = _sheet(scores, degrees, weapons[role], armour=armour)
        for name in growing.split():
            sheet["values"][name] = min(HUMAN_BEST, int(sheet["values"][name]) + strength)
        return sheet
