"""What a hit does: damage, extreme successes, aim, and the martial arts that change a blow."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import replace
from functools import partial

from paravent.rules.core.kit.seat import tell
from paravent.rules.core.kit.typed_damage import points_text
from paravent.rules.core.play.questions import Answer, Option, Question
from paravent.rules.core.play.steady import narrates
from paravent.rules.core.play.table import Table
from paravent.rules.core.words.explained import explained
from paravent.rules.core.words.formula import Formula, unreadable
from paravent.rules.core.words.text import Text, change_text
from paravent.rules.percentile.fight import martial_arts
from paravent.rules.percentile.fight.blow import DAMAGE, EMPOWER, Blow
from paravent.rules.percentile.fight.harm import fall, take_blow
from paravent.rules.percentile.fight.wounds import HARMLESS, blow_odds, effects_odds, gamble_odds
from paravent.rules.percentile.model.fighter import Fighter, Trial
from paravent.rules.percentile.model.levels import Level
from paravent.rules.percentile.model.supplied import HARD_SPECIAL
from paravent.rules.percentile.rolls.dice import Spending, opposed, spelt_out, spend, spendings
from paravent.rules.percentile.rolls.odds import Odds, no_odds
from paravent.rules.percentile.rolls.rolled import FORCE

LETHAL, KNOCK_OUT = Text("Lethal blow"), Text("Knock out")
_DEAL = Option("deal", Text("Deal the damage"))


@narrates
def _foresee(table: Table, blow: Blow, victims: Sequence[Fighter]) -> None:
    """On a copy of the sheet: a blow without dice has landed by the time its odds are worked out."""
    if victims:
        victim = Fighter(table, copy(victims[0].sheet), victims[0].place, victims[0].fight)
        table.foresee(blow_odds, table, blow, victim, len(victims) - 1)
    else:
        table.foresee(no_odds)


def _gamble(table: Table, won: Blow, lost: Blow | None, victims: Sequence[Fighter]) -> Odds:
    return partial(gamble_odds, table, won, lost, victims[0], len(victims) - 1)


def _ask(table: Table, blow: Blow, victims: Sequence[Fighter], options: Callable[[], list[Option]]) -> Answer:
    """The damage dice, or the option taken in their place."""
    _foresee(table, blow, victims)
    if sides := blow.sides():
        return table.throw(sides, lambda: blow.question(options(), victims))
    answer = table.decide(_DEAL.id, lambda: blow.question([_DEAL, *others], victims) if (others := options()) else None)
    if answer.option != _DEAL.id:
        return answer
    _foresee(table, blow, victims)
    return Answer()


def _damage(table: Table, blow: Blow, faces: Sequence[int]) -> tuple[int, list[Text]]:
    formula, own = blow.with_half(faces)
    reasons: list[Text] = []
    if blow.weapon.dice is None:
        why = [*blow.reasons(), unreadable(blow.weapon.damage)]
        typed = replace(
            blow.question([_DEAL]), topic="unread", roll=[], reasons=why, number=0, caption=DAMAGE, default=_DEAL.id
        )
        formula = formula.plus(Formula(flat=table.choose(typed).number or 0))
        table.foresee(no_odds)
    _explain(table, reasons, blow, formula, own)
    return formula.total(own) * (2 if blow.doubled else 1), reasons


@narrates
def _explain(table: Table, reasons: list[Text], blow: Blow, formula: Formula, faces: Sequence[int]) -> None:
    reasons += (
        blow.reasons() + [spelt_out(formula, faces)] * bool(faces) + [Text("Lethal blow: doubled")] * blow.doubled
    )


def roll_damage(table: Table, blow: Blow) -> tuple[int, list[Text]]:
    return _damage(table, blow, _ask(table, blow, (), list).addends)


def land(table: Table, blow: Blow, victims: Sequence[Fighter]) -> bool:
    """The striker may improve the blow before its dice are rolled. False when the striker chose only to parry."""
    used: set[str] = set()
    while option := (answer := _ask(table, blow, victims, lambda: _uses(blow, used))).option:
        if option == "parry":
            table.foresee(effects_odds, HARMLESS)
            return False
        if not _use(table, blow, victims, option, used):
            tell(table, blow.striker, Text("{who} deals no damage"), upshot=points_text(0))
            return True
    points, reasons = _damage(table, blow, answer.addends)
    for victim, share in _shares(table, blow.striker, victims, points):
        if blow.stunning:
            _knock_out(table, blow.striker, victim, share, reasons)
        else:
            take_blow(table, blow.guard_of(victim), share, *reasons)
    return True


def _extremes(blow: Blow) -> dict[str, Spending]:
    return {way.option.id: way for way in spendings(blow.rolled, [Level.EXTREME])} if blow.rolled else {}


def _uses(blow: Blow, used: set[str]) -> list[Option]:
    options = [] if used else [way.option for way in _extremes(blow).values()]
    options += [Option("parry", Text("Only parry"), "P")] * blow.may_parry
    if blow.striker.martial and not blow.bare and blow.weapon.kind == "melee":
        options += [Option("lethal", LETHAL, "E")] * (blow.rolled is not None)
        options.append(Option("knock_out", KNOCK_OUT, "O"))
        options += [Option("empower", EMPOWER, "M")] * (blow.striker.sheet.magic >= 2)
    return [option for option in options if option.id not in used]


def _use(table: Table, blow: Blow, victims: Sequence[Fighter], option: str, used: set[str]) -> bool:
    """False when a failed test of martial arts spoils the blow."""
    blow.may_parry = False
    if blow.rolled and (way := _extremes(blow).get(option)):
        blow.rolled = spend(table, blow.rolled, way)
    elif option == "empower":
        used.add(option)
        _empower(table, blow, victims)
    else:
        used.update(("lethal", "knock_out"))
        return (_lethal if option == "lethal" else _stun)(table, blow, victims)
    return True


def _lethal(table: Table, blow: Blow, victims: Sequence[Fighter]) -> bool:
    needs = Level.HARD if table.is_on(HARD_SPECIAL) else Level.EXTREME
    armour = max(sum(points * chance for points, chance in blow.guard_of(each).armours()) for each in victims)
    pierces = armour > max(0, blow.formula().maximum // 2)
    odds = _gamble(table, replace(blow, piercing=pierces, doubled=not pierces), None, victims)
    if not martial_arts.martial_test(table, blow.striker, LETHAL, needs, odds):
        return False
    if armour:
        options = [Option("double", Text("Double the damage"), "D"), Option("pierce", Text("Ignore the armour"), "I")]
        best = "pierce" if pierces else "double"
        question = Question(
            topic="lethal", title=LETHAL, side=blow.striker.side, who=blow.striker.id, options=options, default=best
        )
        blow.piercing = table.choose(question).option == "pierce"
    blow.doubled = not blow.piercing
    return True


def _stun(table: Table, blow: Blow, victims: Sequence[Fighter]) -> bool:
    odds = _gamble(table, replace(blow, stunning=True), None, victims)
    blow.stunning = martial_arts.martial_test(table, blow.striker, KNOCK_OUT, odds=odds)
    return blow.stunning


def _empower(table: Table, blow: Blow, victims: Sequence[Fighter]) -> None:
    striker, before = blow.striker, blow.striker.sheet.magic
    question = Question(
        topic="empower",
        title=Text("Magic points to spend, 2 for each point of damage"),
        side=striker.side,
        who=striker.id,
        options=[Option("spend", Text("Spend##points"))],
        default="spend",
        number=2,
        caption=Text("Magic points"),
        lowest=2,
        highest=before,
    )
    points = (table.choose(question).number or 0) // 2
    striker.sheet.magic_spent += 2 * points
    line = Text(
        "{who}: {what:lower}", who=striker.who, what=change_text(Text("Magic points"), before, striker.sheet.magic)
    )
    table.note(line, subject=striker.id, public_from="figures")
    odds = _gamble(table, replace(blow, extra=points), blow, victims)
    blow.extra = points if martial_arts.martial_test(table, striker, EMPOWER, odds=odds) else 0


def _shares(table: Table, striker: Fighter, victims: Sequence[Fighter], points: int) -> list[tuple[Fighter, int]]:
    shares = []
    for position, victim in enumerate(victims[:-1]):
        question = Question(
            topic="share",
            title=Text("Share of {points} damage for {target}", points=points, target=victim.who),
            side=striker.side,
            who=striker.id,
            options=[_DEAL],
            default="deal",
            number=-(-points // (len(victims) - position)),
            highest=points,
            caption=DAMAGE,
        )
        shares.append((victim, min(points, table.choose(question).number or 0)))
        points -= shares[-1][1]
        table.foresee(no_odds)
    return [*shares, (victims[-1], points)]


def overcomes(table: Table, striker: Fighter, victim: Fighter, points: int, key: str, reasons: list[Text]) -> bool:
    """Five times the damage against a characteristic. No hit point is lost."""
    force = explained((Text("Damage × 5"), FORCE * points))
    title = Text("{who}: force of the blow", who=striker.who)
    trial = Trial(title, force, striker, context=tuple(reasons), lucky=False)
    return points > 0 and opposed(table, trial, victim.trial(key)._replace(ensues=True))


def _knock_out(table: Table, striker: Fighter, victim: Fighter, points: int, reasons: list[Text]) -> None:
    if overcomes(table, striker, victim, points, "constitution", reasons):
        victim.sheet.count_wound()
        victim.sheet.unconscious = True
        fall(table, victim, KNOCK_OUT)
    else:
        tell(table, victim, Text("{who} stays up"), upshot=Text("stays up"))
