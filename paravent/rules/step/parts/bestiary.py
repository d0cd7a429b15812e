"""The cast of an action film."""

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
)
from paravent.rules.core.words.text import Text
from paravent.rules.step.model.attributes import ATTRIBUTES
from paravent.rules.step.model.character import Rank
from paravent.rules.step.model.gear import ARMOURS, WEAPONS
from paravent.rules.step.parts.props import PROPS


def _sheet(rank: Rank, dice: str, talents: str, *weapons: str | Fields, armour: str = "", **more: object) -> Fields:
    """Strength, Agility, Temperament, Spirit, Senses."""
    values = {**in_order(ATTRIBUTES, dice), "rank": rank}
    return {"values": values, "talents": pairs(talents), "weapons": weapons, "armour": armour.split(), **more}


def _hero(dice: str, talents: str, weapons: str, armour: str, asset: Text, flaw: Text) -> Fields:
    return _sheet("player", dice, talents, *weapons.split(), armour=armour, assets=[asset], flaws=[flaw])


def _natural(name: Text, die: int) -> Fields:
    return {"name": name, "damage": die, "talent": "brawl", "natural": True}


_BUILT_IN: Fields = {"armour": [{"name": "reinforced_clothes", "natural": True}]}
_FOES = (
    foe(
        Text("Bored sentry"),
        Text("Is sure that it was only a cat"),
        "human minion ranged",
        _sheet("extra", "6 6 4 4 4", "shooting=4", "pistol"),
    ),
    foe(
        Text("Alley tough"),
        Text("Brave in fours"),
        "human minion melee town",
        _sheet("extra", "6 6 4 4 6", "melee=4 brawl=4", "knife"),
    ),
    foe(
        Text("Nightclub bouncer"),
        Text("Your name is not on the list"),
        "human melee town",
        _sheet(
            "supporting", "10 6 6 4 6", "brawl=8 endurance=6", _natural(Text("Knuckleduster"), 6) | {"natural": False}
        ),
    ),
    foe(
        Text("Road pirate"),
        Text("Boards lorries at full speed"),
        "human minion ranged wild",
        _sheet("extra", "6 8 6 4 6", "shooting=4 athletics=6", "shotgun", armour="helmet"),
    ),
    foe(
        Text("Private guard"),
        Text("Calls it in before opening fire"),
        "human minion ranged town",
        _sheet("extra", "6 6 6 6 6", "shooting=6 observation=4", "pistol", armour="vest"),
    ),
    foe(
        Text("Jungle mercenary"),
        Text("Loyal until the end of the month"),
        "human ranged wild",
        _sheet("supporting", "8 8 6 6 6", "shooting=6 melee=6 stealth=4", "assault_rifle", "knife", armour="vest"),
    ),
    foe(
        Text("Rooftop sniper"),
        Text("A glint, then nothing for an hour"),
        "human elite ranged stealth",
        _sheet("supporting", "4 10 8 6 10", "shooting=10 stealth=8 observation=8", "hunting_rifle"),
    ),
    foe(
        Text("Riot trooper"),
        Text("Advances one step at a time"),
        "human elite melee town",
        _sheet(
            "supporting",
            "8 6 8 6 6",
            "melee=8 endurance=6",
            {"name": Text("Baton##weapon"), "damage": 6},
            armour="heavy_vest shield helmet",
        ),
    ),
    foe(
        Text("Circus knife thrower"),
        Text("Was sacked for no longer missing"),
        "human ranged",
        _sheet("supporting", "6 10 6 6 8", "throwing=10 athletics=8 melee=6", "throwing_knife", "knife"),
    ),
    foe(
        Text("Silent bodyguard"),
        Text("Has to be beaten twice"),
        "human boss melee",
        _sheet("lead", "12 8 10 8 6", "melee=10 brawl=10 endurance=8", "two_handed", armour="reinforced_clothes"),
    ),
    foe(
        Text("Arms heiress"),
        Text("Tries the merchandise herself"),
        "human boss ranged social",
        _sheet("lead", "6 10 10 10 8", "shooting=10 persuasion=10 melee=6", "submachine_gun", "sword", armour="vest"),
    ),
    foe(
        Text("Attack dog"),
        Text("Obeys one word, in a language you do not speak"),
        "beast minion melee",
        _sheet("extra", "6 8 6 4 10", "brawl=6 observation=8", _natural(BITE, 6)),
    ),
    foe(
        Text("Moat crocodile"),
        Text("Disposes of disappointing employees"),
        "beast elite melee wild",
        _sheet("supporting", "12 4 8 6 6", "brawl=8 stealth=8", _natural(BITE, 10)) | _BUILT_IN,
    ),
    foe(
        Text("Patrol drone"),
        Text("Counts to three, very quickly"),
        "machine minion ranged",
        _sheet("extra", "4 8 4 4 10", "shooting=6 observation=8", "pistol") | _BUILT_IN,
    ),
    foe(
        Text("Specimen Nine"),
        Text("The first eight were easier to keep"),
        "monster boss melee",
        _sheet("lead", "14 10 8 8 10", "brawl=10 athletics=10", _natural(CLAWS, 10)),
    ),
)
_ARCHETYPES = (
    archetype(
        Text("Stunt double"),
        Text("Has already fallen off this building"),
        "melee",
        _hero(
            "10 8 6 6 6",
            "brawl=8 athletics=8 melee=6 endurance=6",
            "sword",
            "reinforced_clothes",
            Text("Knows how to fall"),
            Text("Cannot refuse a dare"),
        ),
    ),
    archetype(
        Text("Suspended detective"),
        Text("Handed in the badge, not the case"),
        "ranged town",
        _hero(
            "6 8 8 6 8",
            "shooting=8 observation=8 persuasion=6 brawl=6",
            "pistol",
            "vest",
            Text("Friends on the force"),
            Text("Takes it personally"),
        ),
    ),
    archetype(
        Text("Reformed burglar"),
        Text("One last job, for the third time"),
        "stealth",
        _hero(
            "6 10 6 6 8",
            "stealth=10 athletics=6 throwing=6 melee=6",
            "throwing_knife knife",
            "",
            Text("Always finds a way out"),
            Text("Wanted in three countries"),
        ),
    ),
    archetype(
        Text("Bush doctor"),
        Text("Operates with whatever is in the glovebox"),
        "care wild",
        _hero(
            "6 6 8 10 6",
            "medicine=10 persuasion=6 shooting=6 endurance=6",
            "carbine",
            "",
            Text("Steady hands"),
            Text("Leaves nobody behind"),
        ),
    ),
)
_QUICK: dict[Role, tuple[str, str, str, str]] = {
    "brute": ("8 4 4 4 4", "strength spirit", "melee", "two_handed"),
    "skirmisher": ("4 6 4 4 6", "agility strength", "melee athletics", "knife"),
    "marksman": ("4 6 4 4 6", "agility senses", "shooting", "carbine"),
    "guard": ("6 4 6 4 4", "strength spirit", "melee endurance", "sword"),
    "leader": ("6 6 6 6 6", "agility temperament spirit", "shooting persuasion", "pistol"),
    "mystic": ("4 4 6 6 6", "spirit temperament", "persuasion", ""),
    "beast": ("6 6 4 4 8", "strength agility", "brawl", ""),
}
"""The dice of the weakest, the attributes that grow with strength, the talents and the weapon."""
_RANKS: tuple[Rank, ...] = ("extra", "extra", "supporting", "lead")


class StepBestiary(Bestiary):
    ready = (
        *_FOES,
        *_ARCHETYPES,
        *PROPS,
        *catalogued("weapons", WEAPONS, but=["fists"], is_ranged=lambda arm: "range" in arm),
        *catalogued("armour", ARMOURS),
    )
    passing = "damage raised ledger"
    sample = Sample(
        Text("Cargo for Nowhere"),
        ("Dani Ferro", "Nora Quist", "Basile Crane", "Imani Sow"),
        (
            (Text("The night depot"), "bored_sentry=3 attack_dog=1"),
            (Text("The yacht"), "arms_heiress=0 private_guard=3"),
        ),
    )

    def quick_fields(self, role: Role, strength: int) -> Fields:
        dice, growing, talents, weapon = _QUICK[role]
        die = 4 + 2 * strength
        gaze = {"name": Text("Hypnotic gaze"), "attribute": "spirit", "talent": "persuasion", "range": 10}
        arm = weapon or (_natural(BITE, die) if role == "beast" else {**gaze, "damage": die, "natural": True})
        guard = ("reinforced_clothes", "vest", "vest shield", "heavy_vest shield")[strength]
        armour = guard if role == "guard" else "reinforced_clothes" if strength >= 2 and weapon else ""
        sheet = _sheet(
            _RANKS[strength], dice, " ".join(f"{name}={die}" for name in talents.split()), arm, armour=armour
        )
        for name in growing.split():
            sheet["values"][name] = int(sheet["values"][name]) + 2 * strength
        return sheet
