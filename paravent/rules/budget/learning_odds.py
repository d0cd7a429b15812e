"""What a purchase would add."""

from paravent.rules.budget.character import BudgetCharacter
from paravent.rules.budget.fighter import AGILITY_A_DIE, METRES_A_SPEED
from paravent.rules.budget.schools import CASTING_TARGET, POWER_NEEDED, SCHOOLS, School, highest_level, school_level
from paravent.rules.budget.sums import reaching
from paravent.rules.budget.targets import MELEE_TARGET, STANCES
from paravent.rules.core.outlook import HIT, Outlook, Share, percent
from paravent.rules.core.text import Label, Text

_NOW = Text("Now##budget odds")


def _casting(agility: int, power: int, level: int) -> float:
    dice = max(0, agility // AGILITY_A_DIE)
    return reaching(dice, CASTING_TARGET[level] - power // 2) if dice and power >= POWER_NEEDED[level] else 0.0


def _hitting(sheet: BudgetCharacter, agility: int) -> float:
    weapon, dice = sheet.in_hand(""), max(0, agility // AGILITY_A_DIE)
    return reaching(dice, (MELEE_TARGET if weapon.melee else STANCES["still"][1]) - weapon.precision) if dice else 0.0


def purchase_odds(sheet: BudgetCharacter, characteristic: str, school: School | None, score: int) -> Outlook | None:
    """`score` is the one before the purchase."""
    agility, power = sheet.values.agility, sheet.values.power
    if characteristic == "agility":
        policy = Text("All the dice in one attack of the first weapon, on a still or equally armed target.")
        before, after = _hitting(sheet, score), _hitting(sheet, score + 1)
        return Outlook((Share("hit", HIT, after),), policy, rather=(Share("now", _NOW, before),))
    if school:
        level, label = score + 1, school_level(school, score + 1)
        rather = Share("now", school_level(school, score), _casting(agility, power, score))
        after = _casting(agility, max(power, POWER_NEEDED[level]), level)
    elif characteristic == "power" and score + 1 >= POWER_NEEDED[0]:
        best = max(SCHOOLS, key=lambda each: sheet.schools[each])
        level = min(sheet.schools[best], highest_level(score + 1) or 0)
        label, after = school_level(best, level), _casting(agility, score + 1, level)
        rather = Share("now", _NOW, _casting(agility, score, level))
    else:
        return None
    return Outlook((Share("success", label, after),), Text("All the dice in one spell."), rather=(rather,))


def gain_text(sheet: BudgetCharacter, characteristic: str) -> Label:
    """Of one more point, in a few words."""
    score = sheet.values[characteristic]
    outlook = purchase_odds(sheet, characteristic, None, score)
    if outlook and (before := outlook.rather[0].chance) < (after := outlook.shares[0]).chance:
        return Text(
            "{label} {before} → {after}", label=after.label, before=percent(before), after=percent(after.chance)
        )
    if characteristic == "agility":
        following = (max(0, score) // AGILITY_A_DIE + 1) * AGILITY_A_DIE
        return Text("One more die at {score}", score=following)
    if characteristic == "power":
        if score < POWER_NEEDED[0]:
            return Text("Magic from {score}", score=POWER_NEEDED[0])
        return Text("+1 to cast at {score}", score=score + 2 - score % 2)
    return {
        "strength": Text("+1 % a blow"),
        "resistance": Text("−1 % a hit taken"),
        "speed": Text("+{count} m a round", count=METRES_A_SPEED),
    }.get(characteristic, "")


def level_text(sheet: BudgetCharacter, level: int) -> Text:
    chance = _casting(sheet.values.agility, max(sheet.values.power, POWER_NEEDED[level]), level)
    return Text("Works {chance}", chance=percent(chance))
