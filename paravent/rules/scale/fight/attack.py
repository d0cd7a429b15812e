"""An attack. The rule text has none: this one is supplied, as an opposed test."""

from paravent.rules.core.campaign.combatant_rules import offer_to_reveal
from paravent.rules.core.kit.blows import check_line, no_spares, open_attack, rolled_armour, spares, take_spares
from paravent.rules.core.play.commands import rule
from paravent.rules.core.play.outlook import Outlook
from paravent.rules.core.play.steady import lasting, narrates
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.battle_map import gap_between
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.events import Die
from paravent.rules.core.state.items import Modifier
from paravent.rules.core.state.records import BadValue
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.explained import Explained, explained
from paravent.rules.core.words.text import Text
from paravent.rules.scale.fight import turns
from paravent.rules.scale.fight.blow import Blow, blow_of
from paravent.rules.scale.fight.energy import Amount, lose
from paravent.rules.scale.model.character import ScaleCharacter, Weapon
from paravent.rules.scale.model.fighter import Fighter
from paravent.rules.scale.model.measures import quantity, supplied
from paravent.rules.scale.model.traits import GRID
from paravent.rules.scale.rolls.odds import Margins, attack_odds, margins
from paravent.rules.scale.rolls.trials import Rating, against, effect_targets, oppose, roll, total_text

_NO_DICE = Explained()


@rule("scale.attack")
def attack(
    table: Table,
    actor: Id,
    target: Id,
    weapon: str = "fist",
    modifier: Modifier = 0,
    loss: Amount | None = None,
    force: bool = False,
    distance: float | None = None,
    defence_modifier: Modifier = 0,
) -> None:
    """An opposed roll, whose margin adds to the loss."""
    who, victim = Fighter.enter(table, actor), Fighter.enter(table, target)
    arm = _weapon_named(who, weapon)
    open_attack(table, who, arm, [victim], *effect_targets(who, arm.ability))
    table.title = Text("{who} attacks {target}", who=who.who, target=victim.who)
    if arm.domain == "physical":
        check_line(table, who, victim, force, covered=True)
    gap = gap_between(table, actor, target, distance)
    if gap and arm.talent in ("melee", "brawling"):
        table.forbid(gap.out_of_reach, force)
    elif arm.ability == "throwing":
        table.forbid(beyond_a_throw(who, 0, gap.metres if gap else distance), force)
    turns.act(table, actor, force)
    if who.sheet.belongings:
        table.forbid(no_spares(who.sheet, arm), force)
        take_spares(table, actor, arm, 1)
    who.place.target, who.place.weapon = target, weapon
    blow = blow_of(who, arm, victim, modifier, not victim.is_out, defence_modifier)
    strike(table, who, arm, victim, blow, loss, *([gap.reason] if gap else []))


def beyond_a_throw(who: Fighter, weight: float, metres: float | None) -> Text | None:
    if metres is not None and metres < 0:
        raise BadValue(Text("A distance cannot be negative.##map"))
    if metres is None or metres <= round(most := supplied(who.state).real("distance", who.throw(weight)), 1):
        return None
    line = Text("Too far: {distance} away, and {who} throws this {most} at most.", who=who.who)
    return line.using(distance=quantity("distance", metres), most=quantity("distance", most))


def strike(
    table: Table, who: Fighter, arm: Weapon, victim: Fighter, blow: Blow, loss: int | None, *context: Text
) -> None:
    """Both rolls, then the loss, unless the GM typed one. The turn is already paid for."""
    mine, theirs = blow.attack, blow.defence
    reasons = [against(theirs) if theirs else Text("No defence##scale"), *context]
    _foresee(table, blow, victim, arm, loss, None)
    total, dice = roll(table, "attack", table.title, who.id, mine, *reasons)

    def foresee(defence: Rating | None) -> None:
        _foresee(table, blow if defence is theirs else blow._replace(defence=defence), victim, arm, loss, total)

    if theirs:
        with table.secretly(who.place.hidden):
            margin = total - oppose(table, victim.id, GRID[arm.domain].action, theirs, total, foresee)
    else:
        foresee(None)
        margin = total
    _tell_attack(table, who, mine, total, dice, margin > 0, reasons)
    if margin > 0 and loss:
        lose(table, victim.id, arm.domain, loss, Text("Overruled by the GM"))
    elif margin > 0:
        rolled = _NO_DICE
        why: list[Text] = []
        if blow.meets_dice:
            table.foresee(_odds, blow, victim, arm, None, {margin: 1.0})
            rolled = rolled_armour(table, victim)
        _explain_loss(table, why, who, arm, victim, margin, blow, rolled)
        lose(table, victim.id, arm.domain, blow.loss(margin, rolled.value), *why)
    if who.fight:
        offer_to_reveal(table, who.id)


@narrates
def _foresee(table: Table, blow: Blow, victim: Fighter, arm: Weapon, typed: int | None, total: float | None) -> None:
    """`total` is the attacker's, once its die is down."""
    lead = (blow.attack.score if total is None else total) - (blow.defence.score if blow.defence else 0)
    left = margins(lead, total is None, bool(blow.defence)) if total is None or blow.defence else None
    table.foresee(lambda: _odds(blow, victim, arm, typed, left) if left else None)


def _odds(blow: Blow, victim: Fighter, arm: Weapon, typed: int | None, found: Margins) -> Outlook:
    rolled = blow.rolled_chances(victim).items()

    def losses(margin: float) -> list[tuple[int, float]]:
        return [(typed or blow.loss(margin, armour), chance) for armour, chance in rolled]

    return attack_odds(found, victim, arm.domain, losses)


@narrates
def _tell_attack(
    table: Table, who: Fighter, mine: Rating, total: float, dice: list[Die], hit: bool, reasons: list[Text]
) -> None:
    verdict = Text("Hit##scale") if hit else Text("Miss##scale")
    table.note(
        table.title,
        mine.plus_die,
        total_text(total),
        *reasons,
        dice=dice,
        result=verdict,
        subject=who.id,
        public_from="alias",
        upshot=None if hit else Text("missed##upshot"),
    )


def spent_weapons(sheet: ScaleCharacter) -> tuple[str, ...]:
    """Those whose ammunition is counted, and gone."""
    return tuple(arm.name for arm in sheet.arsenal if spares(sheet, arm) == 0) if sheet.belongings else ()


@lasting
def _weapon_named(who: Fighter, name: str) -> Weapon:
    if (arm := next((each for each in who.sheet.arsenal if each.name == name), None)) is None:
        raise Refused(Text("“{value}” is not one of: {words}", value=name, words=[e.name for e in who.sheet.arsenal]))
    return arm


@narrates
def _explain_loss(
    table: Table,
    why: list[Text],
    who: Fighter,
    arm: Weapon,
    victim: Fighter,
    margin: float,
    blow: Blow,
    rolled: Explained,
) -> None:
    power, resistance = who.power_of(arm)[1], victim.terms(GRID[arm.domain].resistance)
    hit = Text("margin {margin} + {weapon} {bonus}") if arm.bonus else Text("margin {margin}")
    hit, total = hit.using(margin=margin, weapon=arm.label, bonus=arm.bonus), blow.impact(margin)
    if blow.is_linear:
        why.append(
            Text(
                "Loss {total} = {blow} + {power} − {resistance}",
                total=total,
                blow=hit,
                power=power,
                resistance=resistance,
            )
        )
    else:
        factor = Text("× {number}", number=round(2 ** (abs(blow.lead) / 2), 2))
        factor = factor if blow.lead >= 0 else Text("÷ {number}", **factor.arguments)
        why.append(
            Text("{power} against {resistance}: loss {factor}", power=power, resistance=resistance, factor=factor)
        )
        why.append(Text("Loss {total} = ({blow}) {factor}, rounded down", total=total, blow=hit, factor=factor))
    whole = explained((Text("Blow##scale"), total)).plus_all(blow.damage)
    if (armour := blow.armour.plus_all(rolled)).terms:
        worn = Text("{label} ({value})", label=Text("Armour"), value=armour.sum_text())
        whole = explained(*whole.terms, (worn, -max(0, armour.value)))
    if whole.terms[1:]:
        why.append(whole.equation())
    if whole.value < blow.least:
        why.append(Text("A hit takes {least} at least", least=blow.least))
