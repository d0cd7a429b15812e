"""Experience: awards, purchases priced by priority, and the ledger. The prices are supplied."""

from math import ceil, floor
from typing import Annotated

from paravent.rules.core.campaign.names import names_of
from paravent.rules.core.effects.targets import inventions, remember_skills
from paravent.rules.core.kit.ledger import write
from paravent.rules.core.party.members import forbid_the_dead, present
from paravent.rules.core.play.commands import command, rule
from paravent.rules.core.play.forms import FORCE, Action, Field, Form, choices
from paravent.rules.core.play.outlook import Outlook, Share, percent
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.effect_index import score_bonus
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.items import ON_SKILL
from paravent.rules.core.state.records import Between
from paravent.rules.core.state.world import State
from paravent.rules.core.systems.blocks import Block, Figure, FigureGrid, LedgerLine, Row, RowList
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Text, joined
from paravent.rules.scale.downtime.editing import change
from paravent.rules.scale.model.character import LedgerEntry, ScaleCharacter
from paravent.rules.scale.model.fighter import Fighter
from paravent.rules.scale.model.measures import MOST_POINTS, supplied, written
from paravent.rules.scale.model.supplied import HARD_FACTOR
from paravent.rules.scale.model.traits import CHARACTERISTICS, DOMAIN_OF, NO_HALVES, SKILLS, TALENTS, VALUES, label_of
from paravent.rules.scale.rolls.odds import USUAL_DIFFICULTY, difficulty_odds, reaching

EXPERIENCE = Text("Experience##scale")


def next_step(who: Fighter, key: str) -> tuple[float, float, int, Text]:
    """The score now, the next one, its price and how that is worked out."""
    prices, sheet = supplied(who.state), who.sheet
    now = who.typed(key)
    if key in DOMAIN_OF:
        priority = int(who.typed(f"priority_{DOMAIN_OF[key]}"))
        why = Text("{factor} × {score} ÷ priority {priority}", factor=prices.step_cost, score=now + 0.5)
        return now, now + 0.5, ceil(prices.step_cost * (now + 0.5) / priority), why.using(priority=priority)
    factor, score = prices.point_cost * (HARD_FACTOR.of(who.state) if sheet.skill(key).hard else 1), floor(now) + 1
    return now, score, factor * score, Text("{factor} × {score}", factor=factor, score=score)


def _counted(who: Fighter, key: str, after: float) -> tuple[float, float]:
    """The score now and after a purchase, as tests count them."""
    then, effects = max(0, after + score_bonus(who.sheet, key)), who.effects(ON_SKILL + key).value
    return who.score(key) + effects, (floor(then) if who.state.is_on(NO_HALVES) else then) + effects


def _purchase_odds(now: float, then: float) -> Outlook:
    before = Share("now", Text("Without it"), reaching(now, USUAL_DIFFICULTY))
    policy = Text("For a test at difficulty {difficulty}.", difficulty=USUAL_DIFFICULTY)
    return difficulty_odds(then, USUAL_DIFFICULTY)._replace(rather=(before,), policy=policy)


def _points(count: int) -> Text:
    return Text("{count} XP##scale", count=count)


def _step(key: str, before: float, after: float) -> Text:
    return Text("{name} {before} → {after}", name=label_of(key), before=written(before), after=written(after))


@rule("scale.award")
def award(table: Table, characters: list[Id], amount: Annotated[int, Between(-9999, 9999)], reason: str = "") -> None:
    table.title = Text("{who}: {what}", who=names_of(table, characters), what=_points(amount))
    for id in table.skipping_damaged(characters):
        sheet = table.edit(id, ScaleCharacter)
        sheet.experience += amount
        write(table, sheet.ledger, LedgerEntry(experience=amount, reason=reason.strip()))
        table.note(Text("{who}: {what}", who=sheet.who, what=joined([_points(amount), reason.strip()])))


@rule("scale.buy")
def buy(table: Table, character: Id, key: str, force: bool = False) -> None:
    sheet, who = table.edit(character, ScaleCharacter), Fighter.seen(table, character)
    if not key.strip() or sheet.power(key) or (key in VALUES and key not in (*CHARACTERISTICS, *TALENTS)):
        raise Refused(Text("“{value}” is neither a talent nor a skill.", value=key))
    before, after, cost, why = next_step(who, key)
    if after > MOST_POINTS:
        raise Refused(Text("{value} is not between {low} and {high}", value=after, low=0, high=MOST_POINTS))
    table.title = Text("{who}: {what}", who=sheet.who, what=_step(key, before, after))
    forbid_the_dead(table, character, force)
    if cost > sheet.experience:
        short = Text("{who} has {has} and needs {cost}.", who=sheet.who, has=_points(sheet.experience), cost=cost)
        table.forbid(short, force)
    table.foresee(_purchase_odds, *_counted(who, key, after))
    sheet.experience -= cost
    known = who.warnings()
    change(table, sheet, key, after, cost)
    remember_skills(table, sheet)
    price = Text("{total} = {terms}", total=_points(cost), terms=why)
    table.note(table.title, price, *(warning for warning in who.warnings() if warning not in known))


def award_form(state: State, character: Id | None = None) -> Form:
    people = [each for each in state.listed("character", "scale") if each.party or each.id == character]
    picked = [each.id for each in present(state, "scale")] if character is None else [character]
    fields = (
        Field("amount", EXPERIENCE, "number", signed=True),
        Field("reason", Text("What"), "text", "", hint=Text("Optional"), public=True),
        Field("characters", Text("Who"), "many", picked, choices((each.id, each.name) for each in people)),
    )
    return Form(Text("Award experience##scale"), command("scale.award"), fields, Text("Apply"), "amount")


def buy_form(state: State, id: Id) -> Form:
    sheet = state.read(id, ScaleCharacter)
    keys = dict.fromkeys([*CHARACTERISTICS, *TALENTS, *(skill.name for skill in sheet.skills), *SKILLS])
    keys |= dict.fromkeys(each.name for each in inventions(state, "scale", "skill"))
    field = Field(
        "key", Text("What"), "suggest", "dexterity", choices((key, label_of(key)) for key in keys), public=True
    )
    return Form(sheet.name, command("scale.buy", character=id), (field, FORCE), Text("Buy##scale"))


def summary(state: State, id: Id) -> Block:
    sheet = state.read(id, ScaleCharacter)
    spent = -sum(entry.experience for entry in sheet.ledger if entry.subject)
    give = Action(Text("Award experience##scale"), form=award_form, args=(id,))
    spend = Action(Text("Buy##scale"), form=buy_form, args=(id,))
    left = Figure(Text("To spend##scale"), _points(sheet.experience), action=give)
    return FigureGrid(EXPERIENCE, (left, Figure(Text("Spent##scale"), _points(spent), action=spend)), 2)


def shop(state: State, id: Id) -> list[Block]:
    who = Fighter.seen(state, id)

    def row(key: str) -> Row:
        before, after, cost, why = next_step(who, key)
        buying = Action(_points(cost), command("scale.buy", character=id, key=key))
        odds = [percent(reaching(score, USUAL_DIFFICULTY)) for score in _counted(who, key, after)]
        gain = Text("{given} → {found}", given=odds[0], found=odds[1]) if odds[0] != odds[1] else ""
        is_plain = key in DOMAIN_OF or cost == after  # The heading gives the price, or the new score is the price.
        return Row(_step(key, before, after), joined([gain, "" if is_plain else why]), button=buying)

    abilities = [*TALENTS, *(skill.name for skill in who.sheet.skills)]
    scores = Text("Characteristics, at the supplied price: {factor} × new score ÷ priority")
    other = Action(Text("Something else"), form=buy_form, args=(id,))
    return [
        RowList(scores.using(factor=supplied(state).step_cost), tuple(map(row, CHARACTERISTICS)), columns=2),
        RowList(
            Text("Talents and skills, at supplied prices"),
            tuple(map(row, abilities)),
            (other,),
            columns=2,
            alphabetical=True,
        ),
    ]


def ledger(state: State, id: Id) -> list[LedgerLine]:
    lines = []
    for entry in state.read(id, ScaleCharacter).ledger:
        text = _step(entry.subject, entry.before, entry.after) if entry.subject else joined([EXPERIENCE, entry.reason])
        cost = (
            Text("{count:+} XP##scale", count=entry.experience) if entry.experience else Text("Set on the sheet##scale")
        )
        lines.append(LedgerLine(entry.minutes, text, cost, bool(entry.subject and entry.experience)))
    return lines
