"""Experience: awards, purchases, and the ledger."""

from collections.abc import Sequence
from typing import NamedTuple

from paravent.rules.budget.magic.limits import has_magic
from paravent.rules.budget.model.character import BudgetCharacter, LedgerEntry
from paravent.rules.budget.model.characteristics import characteristic_label
from paravent.rules.budget.model.fighter import AGILITY_A_DIE, METRES_A_SPEED, Fighter
from paravent.rules.budget.model.numbers import (
    CASTING_TARGET,
    MELEE_TARGET,
    POWER_NEEDED,
    STANCES,
    highest_level,
    needs_power,
)
from paravent.rules.budget.model.schools import SCHOOLS, TOP, School, allows, school_level
from paravent.rules.budget.model.settings import characteristics, known_characteristic, settings
from paravent.rules.budget.rolls.dice import reaching
from paravent.rules.core.campaign.names import names_of
from paravent.rules.core.kit.ledger import BY_HAND, first_values, opening_line, write
from paravent.rules.core.party.members import forbid_the_dead, present
from paravent.rules.core.play.commands import command, rule
from paravent.rules.core.play.forms import FORCE, Action, Field, Form, choices
from paravent.rules.core.play.outlook import HIT, Outlook, Share, percent
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.world import State
from paravent.rules.core.systems.blocks import Block, Figure, FigureGrid, LedgerLine, Row, RowList
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.explained import Explained, explained
from paravent.rules.core.words.text import Label, Text, change_text, joined

_NOW = Text("Now##budget odds")


def _casting(state: State, agility: int, power: int, level: int) -> float:
    dice = max(0, agility // AGILITY_A_DIE)
    return (
        reaching(dice, CASTING_TARGET[level].of(state) - power // 2)
        if dice and power >= POWER_NEEDED[level].of(state)
        else 0.0
    )


def _hitting(state: State, sheet: BudgetCharacter, agility: int) -> float:
    weapon, dice = sheet.in_hand(""), max(0, agility // AGILITY_A_DIE)
    return (
        reaching(dice, (MELEE_TARGET if weapon.melee else STANCES["still"]).of(state) - weapon.precision)
        if dice
        else 0.0
    )


def purchase_odds(
    state: State, sheet: BudgetCharacter, characteristic: str, school: School | None, score: int
) -> Outlook | None:
    """`score` is the one before the purchase."""
    agility, power = sheet.values.agility, sheet.values.power
    if characteristic == "agility":
        policy = Text("All the dice in one attack of the first weapon, on a still or equally armed target.")
        before, after = _hitting(state, sheet, score), _hitting(state, sheet, score + 1)
        return Outlook((Share("hit", HIT, after),), policy, rather=(Share("now", _NOW, before),))
    if school:
        level, label = score + 1, school_level(school, score + 1)
        rather = Share("now", school_level(school, score), _casting(state, agility, power, score))
        after = _casting(state, agility, max(power, POWER_NEEDED[level].of(state)), level)
    elif characteristic == "power" and score + 1 >= POWER_NEEDED[0].of(state):
        best = max(SCHOOLS, key=lambda each: sheet.schools[each])
        level = min(sheet.schools[best], highest_level(state, score + 1) or 0)
        label, after = school_level(best, level), _casting(state, agility, score + 1, level)
        rather = Share("now", _NOW, _casting(state, agility, score, level))
    else:
        return None
    return Outlook((Share("success", label, after),), Text("All the dice in one spell."), rather=(rather,))


def gain_text(state: State, sheet: BudgetCharacter, characteristic: str) -> Label:
    """Of one more point, in a few words."""
    score = sheet.values[characteristic]
    outlook = purchase_odds(state, sheet, characteristic, None, score)
    if outlook and (before := outlook.rather[0].chance) < (after := outlook.shares[0]).chance:
        return Text(
            "{label} {before} → {after}", label=after.label, before=percent(before), after=percent(after.chance)
        )
    if characteristic == "agility":
        following = (max(0, score) // AGILITY_A_DIE + 1) * AGILITY_A_DIE
        return Text("One more die at {score}", score=following)
    if characteristic == "power":
        if score < POWER_NEEDED[0].of(state):
            return Text("Magic from {score}", score=POWER_NEEDED[0].of(state))
        return Text("+1 to cast at {score}", score=score + 2 - score % 2)
    return {
        "strength": Text("+1 % a blow"),
        "resistance": Text("−1 % a hit taken"),
        "speed": Text("+{count} m a round", count=METRES_A_SPEED),
    }.get(characteristic, "")


def _works_text(state: State, sheet: BudgetCharacter, level: int) -> Text:
    chance = _casting(state, sheet.values.agility, max(sheet.values.power, POWER_NEEDED[level].of(state)), level)
    return Text("Works {chance}", chance=percent(chance))


EXPERIENCE = Text("Experience")


class Offer(NamedTuple):
    label: Text
    before: int
    cost: int
    why_not: Text | None


def points_text(points: int) -> Text:
    return Text("{count} XP##budget", count=points)


def offer(state: State, sheet: BudgetCharacter, characteristic: str, school: School | None) -> Offer:
    """Only lasting Power counts towards a level."""
    before, why_not = sheet.schools[school] if school else sheet.values[characteristic], None
    prices = settings(state)
    cost = max(0, before + 1) * (prices.level_cost if school else prices.point_cost)
    if before >= (TOP if school else 999):
        raise Refused(Text("It cannot go any higher."))
    if school and sheet.values.power < POWER_NEEDED[before + 1].of(state):
        why_not = needs_power(state, before + 1)
    elif cost > sheet.experience:
        why_not = Text("{points} short", points=points_text(cost - sheet.experience))
    label = SCHOOLS[school] if school else characteristic_label(characteristic)
    return Offer(change_text(label, before, before + 1), before, cost, why_not)


def set_score(table: Table, sheet: BudgetCharacter, entry: LedgerEntry) -> None:
    if entry.school:
        setattr(sheet.schools, entry.school, entry.after)
    else:
        sheet.values[entry.characteristic] = entry.after
    sheet.experience += entry.points
    # Until play has left a trace, edits are the making of the character.
    if entry.before != entry.after and (sheet.ledger or entry.cause != "edit"):
        write(table, sheet.ledger, entry)


@rule("budget.buy")
def buy(
    table: Table, character: Id, characteristic: str = "", school: School | None = None, force: bool = False
) -> None:
    sheet = table.edit(character, BudgetCharacter)
    characteristic = "" if school else known_characteristic(table, characteristic)
    deal = offer(table, sheet, characteristic, school)
    table.title = Text("{who}: {what}", who=sheet.who, what=deal.label)
    forbid_the_dead(table, character, force)
    table.forbid(deal.why_not, force)
    table.foresee(purchase_odds, table, sheet, characteristic, school, deal.before)
    entry = LedgerEntry(cause="purchase", points=-deal.cost, characteristic=characteristic, school=school)
    entry.before, entry.after = deal.before, deal.before + 1
    set_score(table, sheet, entry)
    table.note(table.title, points_text(-deal.cost), Text("{points} to spend", points=points_text(sheet.experience)))


@rule("budget.award")
def award(table: Table, characters: list[Id], points: int, reason: str = "") -> None:
    gain = Text("{count:+} XP##budget", count=points)
    table.title = Text("{who}: {what}", who=names_of(table, characters), what=gain)
    if not points:
        raise Refused(Text("Give a number of points."))
    for id in table.skipping_damaged(characters):
        sheet = table.edit(id, BudgetCharacter)
        if abs(sheet.experience + points) > 10**8:
            raise Refused(Text("It cannot go any higher."))
        sheet.experience += points
        write(table, sheet.ledger, LedgerEntry(points=points, reason=reason.strip()))
        line = Text("{who}: {what}", who=sheet.who, what=gain)
        table.note(line, *([joined([reason.strip()])] if reason.strip() else []))


def award_form(state: State, only: Id | None = None) -> Form:
    listed = sorted(state.listed("character", "budget"), key=lambda summary: not summary.party)
    everybody = choices((summary.id, summary.name) for summary in listed)
    party = [summary.id for summary in present(state, "budget")]
    fields = (
        Field("points", Text("Points"), "number", signed=True),
        Field("reason", Text("For what"), "text", "", hint=Text("Optional"), public=True),
        *([Field("characters", Text("Who"), "many", party, everybody)] if only is None else []),
    )
    run = command("budget.award") if only is None else command("budget.award", characters=[only])
    return Form(Text("Award experience##budget"), run, fields, Text("Apply"), "points")


def _purchase_form(state: State, id: Id, characteristic: str, school: School | None) -> Form:
    deal = offer(state, state.read(id, BudgetCharacter), characteristic, school)
    run = command("budget.buy", character=id, characteristic=characteristic, school=school)
    return Form(deal.label, run, (FORCE._replace(advanced=False),), Text("Buy##budget"))


def balance(sheet: BudgetCharacter) -> Explained:
    earned = sum(entry.points for entry in sheet.ledger if entry.cause == "award")
    spent = sum(entry.points for entry in sheet.ledger if entry.cause == "purchase")
    start = explained((Text("At the start"), sheet.experience - earned - spent))
    return start.plus(Text("Earned##budget"), earned).plus(Text("Spent##budget"), spent)


def summary_block(state: State, id: Id) -> Block:
    sheet = state.read(id, BudgetCharacter)
    spent = -sum(entry.points for entry in sheet.ledger if entry.cause == "purchase")
    give = Action(Text("Award experience##budget"), form=award_form, args=(id,))
    figures = (
        Figure(Text("To spend##budget"), points_text(sheet.experience), balance(sheet), give),
        Figure(Text("Spent##budget"), points_text(spent)),
    )
    return FigureGrid(EXPERIENCE, figures, columns=2)


def shop(state: State, id: Id) -> Sequence[Block]:
    sheet = state.read(id, BudgetCharacter)

    def row(characteristic: str, school: School | None) -> Row:
        deal = offer(state, sheet, characteristic, school)
        run = command("budget.buy", character=id, characteristic=characteristic, school=school)
        overrule = Action(Text("Buy anyway…##budget"), form=_purchase_form, args=(id, characteristic, school))
        return Row(
            deal.label,
            joined([_works_text(state, sheet, deal.before + 1), allows(school, deal.before + 1)])
            if school
            else gain_text(state, sheet, characteristic),
            button=Action(points_text(deal.cost), run, why_not=deal.why_not),
            actions=(overrule,) if deal.why_not else (),
        )

    points = tuple(row(name, None) for name in characteristics(state) if sheet.values[name] < 999)
    levels = tuple(row("", school) for school in SCHOOLS if sheet.schools[school] < TOP)
    scores = RowList(Text("Characteristics, at supplied prices"), points, columns=2)
    magic = RowList(Text("Magic, at supplied prices"), levels, columns=2)
    return (scores, magic) if has_magic(Fighter.seen(state, id)) else (scores,)


def actions() -> Sequence[Action]:
    return (Action(Text("Award experience##budget"), form=award_form, key="E", place="main"),)


def ledger(state: State, id: Id) -> list[LedgerLine]:
    sheet = state.read(id, BudgetCharacter)
    first = first_values((entry.school or entry.characteristic, entry.before) for entry in sheet.ledger)
    scores = [(characteristic_label(name), first.get(name, sheet.values[name])) for name in characteristics(state)]
    scores += [
        (label, level) for school, label in SCHOOLS.items() if (level := first.get(school, sheet.schools[school]))
    ]
    return [opening_line(scores), *map(_line, sheet.ledger)]


def _line(entry: LedgerEntry) -> LedgerLine:
    points = Text("{count:+} XP##budget", count=entry.points)
    if entry.cause == "award":
        return LedgerLine(entry.minutes, points, entry.reason)
    label = SCHOOLS[entry.school] if entry.school else characteristic_label(entry.characteristic)
    detail = {"purchase": points, "edit": BY_HAND, "revival": Text("Brought back to life")}[entry.cause]
    return LedgerLine(entry.minutes, change_text(label, entry.before, entry.after), detail, milestone=True)
