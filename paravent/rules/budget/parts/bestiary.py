"""Foes and archetypes of a city where clans fight with guns and spells."""

from paravent.rules.budget.model.characteristics import CHARACTERISTICS
from paravent.rules.budget.model.gear import ARMOURS, SHIELDS, WEAPONS
from paravent.rules.core.campaign.bestiary import (
    BITE,
    CLAWS,
    Bestiary,
    Fields,
    Role,
    Sample,
    archetype,
    catalogued,
    effect_on,
    foe,
    in_order,
    pairs,
    useful,
)
from paravent.rules.core.words.clock import DAY, HOUR
from paravent.rules.core.words.text import Text


def _sheet(scores: str, *weapons: str | Fields, armour: str = "", shield: str = "", schools: str = "") -> Fields:
    """Agility, Strength, Resistance, Speed, Power."""
    gear = {"weapons": weapons, "armour": armour.split(), "shields": shield.split()}
    return {"values": in_order(CHARACTERISTICS, scores), "schools": pairs(schools), **gear}


def _natural(name: Text, precision: int, power: int) -> Fields:
    return {"name": name, "melee": True, "precision": precision, "power": power, "natural": True}


_FOES = (
    foe(
        Text("Corner lookout"),
        Text("Whistles once for the police, twice for you"),
        "human minion melee town",
        _sheet("9 8 8 12 6", "knife"),
    ),
    foe(
        Text("Clan recruit"),
        Text("Has something to prove before dawn"),
        "human minion ranged town",
        _sheet("9 10 9 10 8", "pistol", armour="leather"),
    ),
    foe(
        Text("Debt collector"),
        Text("Starts with the furniture"),
        "human melee town",
        _sheet("10 15 13 8 6", "club", armour="leather"),
    ),
    foe(
        Text("Scrapyard keeper"),
        Text("Two barrels and no warning"),
        "human ranged",
        _sheet("10 12 12 8 8", "shotgun", "club"),
    ),
    foe(
        Text("Convoy escort"),
        Text("Never asks what is in the van"),
        "human ranged",
        _sheet("12 12 12 10 8", "machine_gun", "knife", armour="kevlar"),
    ),
    foe(
        Text("Door breaker"),
        Text("First in, behind a shield"),
        "human elite melee town",
        _sheet("13 15 15 9 8", "club", "pistol", armour="kevlar helmet", shield="riot_shield"),
    ),
    foe(
        Text("Water-tower sniper"),
        Text("Has been up there since Tuesday"),
        "human elite ranged stealth",
        _sheet("16 10 10 10 9", "sniper_rifle", "pistol"),
    ),
    foe(
        Text("Sworn blade"),
        Text("Carries the clan’s answer in person"),
        "human elite melee",
        _sheet("18 13 12 14 10", "sword", armour="leather", shield="buckler"),
    ),
    foe(
        Text("Spark thrower"),
        Text("One spell, learnt last week"),
        "human minion magic",
        _sheet("10 8 9 10 14", "knife", schools="damage=1"),
    ),
    foe(
        Text("Morgue whisperer"),
        Text("Recruits on the night shift"),
        "human elite magic",
        _sheet("12 8 11 9 18", "pistol", schools="necromancy=3 damage=2 boost=1"),
    ),
    foe(
        Text("Clan matriarch"),
        Text("Has buried four rivals and raised two"),
        "human boss magic",
        _sheet(
            "16 10 14 10 22", "pistol", armour="kevlar", schools="damage=3 boost=3 influence=4 healing=2 necromancy=2"
        ),
    ),
    foe(
        Text("Pit dog"),
        Text("Goes for the gun arm"),
        "beast minion melee town",
        _sheet("12 9 9 16 3", _natural(BITE, 3, 30)),
    ),
    foe(
        Text("Borrowed corpse"),
        Text("Due back in its drawer by six"),
        "undead minion melee",
        _sheet("7 13 14 5 1", _natural(Text("Stiff fingers"), 2, 25)),
    ),
    foe(
        Text("Cathedral gargoyle"),
        Text("Summoned for a night, and stayed"),
        "monster elite melee town",
        _sheet("13 18 20 11 8", _natural(CLAWS, 4, 60)),
    ),
    foe(
        Text("Tarmac colossus"),
        Text("Still wears the white line"),
        "monster boss melee",
        _sheet("12 26 28 6 8", _natural(Text("Slab fist"), 4, 110)),
    ),
)
_ARCHETYPES = (
    archetype(
        Text("Clan gunhand"),
        Text("Counts the bullets, and everybody else’s"),
        "ranged",
        _sheet("16 12 13 12 7", "pistol", "rifle", armour="kevlar"),
    ),
    archetype(
        Text("Fencing teacher"),
        Text("Brings a sword to gunfights, and leaves alive"),
        "melee",
        _sheet("15 14 12 13 6", "sword", armour="leather", shield="buckler"),
    ),
    archetype(
        Text("Storm apprentice"),
        Text("Blows the fuses when annoyed"),
        "magic",
        _sheet("13 8 10 11 18", "knife", schools="damage=2 levitation=1 boost=1"),
    ),
    archetype(
        Text("Back-room healer"),
        Text("Every clan owes him a life"),
        "magic care",
        _sheet("12 9 12 10 17", "pistol", armour="leather", schools="healing=2 boost=2"),
    ),
)


_BELONGINGS = (
    useful(
        "belonging",
        Text("Adrenaline shot"),
        Text("Straight through the jeans"),
        effects=[effect_on("score:agility", 3), effect_on("score:speed", 2)],
        lasts="rounds",
        duration=6,
        quantity=2,
    ),
    useful(
        "belonging",
        Text("Night goggles"),
        Text("Army surplus, with one strap"),
        effects=[effect_on("attack", 3, when=Text("in the dark##budget"))],
    ),
    useful(
        "belonging",
        Text("Smoke canister"),
        Text("Orange, and stains for good"),
        effects=[effect_on("attack", -5, against=True)],
        lasts="rounds",
        duration=2,
    ),
    useful(
        "belonging",
        Text("Warding medal"),
        Text("Grows warm when somebody means harm"),
        effects=[effect_on("skill:influence", -3, against=True), effect_on("skill:boost", -3, against=True)],
    ),
    useful("belonging", Text("Box of pistol rounds"), Text("Reloading draws on it"), quantity=36, feeds="pistol"),
)
_FEATURES = (
    useful(
        "feature",
        Text("Hair trigger"),
        Text("Fires before the others have made up their minds"),
        effects=[effect_on("initiative", 1)],
    ),
    useful(
        "feature",
        Text("Concrete hide"),
        Text("Bullets chip it, some more than others"),
        effects=[{"on": "armour", "dice": "2D6"}],
    ),
    useful("feature", Text("Knitting flesh"), Text("Wounds close as you watch"), each_round="+3"),
    useful(
        "feature",
        Text("Blood price"),
        Text("Pays for a stronger spell from the veins"),
        cost="2D6",
        effects=[effect_on("score:power", 4)],
        lasts="rounds",
        duration=2,
    ),
    useful(
        "feature",
        Text("Street medic"),
        Text("Tape, vodka and a steady hand"),
        roll="score:agility",
        formula="2D6",
        deed="heal",
        uses=3,
    ),
)
_CONDITIONS = (
    useful(
        "condition",
        Text("Clothes on fire"),
        Text("Until somebody smothers the flames"),
        each_round="-2D6",
        effects=[effect_on("roll", -2)],
    ),
    useful(
        "condition",
        Text("Tear-gassed"),
        Text("Can hardly keep an eye open"),
        effects=[effect_on("attack", -4), effect_on("defence", -2)],
        minutes=10,
    ),
    useful(
        "condition",
        Text("Leg in plaster"),
        Text("Signed by half the clan"),
        effects=[effect_on("score:speed", -6), effect_on("defence", -3)],
        minutes=21 * DAY,
    ),
    useful(
        "condition",
        Text("Spell hangover"),
        Text("The morning after a great working"),
        effects=[effect_on("score:power", -3)],
        minutes=8 * HOUR,
    ),
)
_QUICK: dict[Role, tuple[str, str, str]] = {
    "brute": ("8 12 11 7 5", "strength resistance agility", "sword"),
    "skirmisher": ("10 8 7 12 6", "agility speed strength resistance", "knife"),
    "marksman": ("9 8 8 9 6", "agility resistance", "rifle"),
    "guard": ("8 10 11 8 6", "resistance agility strength", "spear"),
    "leader": ("10 10 10 10 9", "agility resistance speed", "pistol"),
    "mystic": ("9 7 7 9 14", "power agility", "knife"),
    "beast": ("10 10 9 14 3", "agility strength resistance", ""),
}
"""The scores of the weakest, the characteristics that grow with strength, and the weapon."""
_BETTER_ARMS = {"knife": "sword", "pistol": "rifle"}


class BudgetBestiary(Bestiary):
    ready = (
        *_FOES,
        *_ARCHETYPES,
        *_BELONGINGS,
        *_FEATURES,
        *_CONDITIONS,
        *catalogued("weapons", WEAPONS, but=["fists"], is_ranged=lambda arm: "range" in arm),
        *catalogued("armour", ARMOURS),
        *catalogued("shields", SHIELDS),
    )
    passing = "wounds bleeding died_at healed_at exhausted_until effects clan clan_level ledger"
    sample = Sample(
        Text("The Truce of the Ring Road"),
        ("Sacha Brun", "Inès Valmont", "Lou Tanaka", "Omar Belkacem"),
        (
            (Text("The scrapyard"), "scrapyard_keeper=1 pit_dog=2"),
            (Text("Night shift at the morgue"), "morgue_whisperer=0 borrowed_corpse=4 cathedral_gargoyle=1"),
        ),
    )

    def quick_fields(self, role: Role, strength: int) -> Fields:
        scores, growing, weapon = _QUICK[role]
        weapon = _BETTER_ARMS.get(weapon, weapon) if strength >= 2 and role != "mystic" else weapon
        guard = ("leather", "kevlar", "kevlar", "kevlar helmet")[strength]
        sheet = _sheet(
            scores,
            weapon or _natural(BITE, 4 + strength, 35 + 15 * strength),
            armour=guard if role == "guard" else "leather" if strength >= 2 and weapon else "",
            shield="riot_shield" if role == "guard" and strength >= 2 else "",
            schools=f"damage={max(1, strength)} boost={strength}" if role == "mystic" else "",
        )
        for name in growing.split():
            sheet["values"][name] = int(sheet["values"][name]) + 3 * strength
        return sheet
