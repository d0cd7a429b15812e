"""The character sheet, as blocks."""

from collections.abc import Iterator
from functools import reduce
from typing import cast

from paravent.rules.core.kit.items import EDIT, REMOVE
from paravent.rules.core.play.commands import command
from paravent.rules.core.play.forms import Action
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.items import ON_ARMOUR, ON_ATTACK, ON_DAMAGE, ON_DEFENCE, ON_ROLL
from paravent.rules.core.state.world import State
from paravent.rules.core.systems.blocks import Block, Figure, Meter, Number, Row, RowList, ScoreGrid, Sheet, TrackList
from paravent.rules.core.words.explained import Explained, Term
from paravent.rules.core.words.formula import Formula
from paravent.rules.core.words.text import Label, Text, joined, lowered
from paravent.rules.scale.downtime.powers import POWER_LIST
from paravent.rules.scale.downtime.recovery import recovery_terms, recovery_text
from paravent.rules.scale.fight.energy import Hurt, blocked_reason, loss_text, until_text
from paravent.rules.scale.model import multipliers
from paravent.rules.scale.model.character import Power, ScaleCharacter
from paravent.rules.scale.model.fighter import BREATH, JUMPING, RUNNING, SWIMMING, Fighter, followed_by
from paravent.rules.scale.model.measures import Measure, in_points, in_sum, quantity, supplied, with_die, written
from paravent.rules.scale.model.specialities import broader
from paravent.rules.scale.model.traits import DOMAINS, GRID, INNATE, LINEAR, POWERS, TALENTS, Domain, label_of
from paravent.rules.scale.rolls.trials import Rating, effect_targets, in_play, rating
from paravent.rules.scale.views import forms
from paravent.rules.scale.views.reference import recovery_title, reference


def because(*notes: Text) -> Explained:
    """Terms would have to be whole numbers."""
    return Explained(notes=notes)


def _formula(terms: Text, operation: Label) -> Text:
    return Text("({terms}) {operation}", terms=terms, operation=operation)


def energy_meter(who: Fighter, domain: Domain) -> Meter:
    sheet, energy, total = who.sheet, who.energy(domain), who.maximum(domain)
    blocked = blocked_reason(sheet, domain)
    why = because(
        _formula(who.terms(*GRID[domain]), who.naming(f"priority_{domain}", joined([f"× {who.priority(domain)}"]))),
        Text("Stunned by a loss above {limit}", limit=who.limit(domain)),
        Text("Unconscious below 0, dead below {floor}", floor=who.last_breath(domain)),
        *blocked,
    )
    marks: tuple[tuple[int, Label], ...] = ((total - sheet.blocked_points(domain), ""),) if blocked else ()
    setting = command("scale.set_energy", character=sheet.id, domain=domain)
    return Meter(DOMAINS[domain], energy, total, blocked[0] if blocked else "", setting, why, marks, 4 * energy < total)


def _score(who: Fighter, key: str) -> Number:
    """The typed score, and beside it what effects make of it."""
    score, setting, checks = who.typed(key), command("scale.set", character=who.id, key=key), who.checks(key)
    number = Number(label_of(key), int(score), setting, warning=joined(checks) if checks else None, text=written(score))
    if changes := who.changes(key):
        typed = Text("{name} {number}", name=label_of(key), number=written(score))
        actual = written(who.actual(key))
        return number._replace(detail=f"→ {actual}", why=because(joined([typed, *changes])), actual=actual)
    return number


def _ability(who: Fighter, key: str) -> Row:
    id, speciality = who.id, who.sheet.speciality(serving := who.serving(key))
    details: list[Label] = [Text("Hard##scale")] if who.sheet.skill(key).hard else []
    if key in TALENTS and getattr(who.sheet.values, key) is None:
        divisor = multipliers.STAND_IN.of(who.state)
        details.append(Text("Half of Athletics") if divisor == 2 else joined([TALENTS["athletics"], divisor], " ÷ "))
    if speciality == key and (general := broader(key)):
        details.append(label_of(general))
    if speciality:
        inside, outside = (written(rating(who, key, within).score) for within in (True, False))
        details.append(Text("{name} {inside}, otherwise {outside}", name=speciality, inside=inside, outside=outside))
    actions = [Action(EDIT, form=forms.ability_form, args=(id, key))]
    if key not in TALENTS:
        actions.append(Action(REMOVE, command("scale.set_ability", character=id, name=key)))
    number = _score(who, key)._replace(warning=None)
    test = Action(Text("Test…"), form=forms.trial_form, args=(id, key))
    total, why = Rating(who.score(serving), who.terms(serving)).plus_all(
        who.effects(*effect_targets(who, key), ON_ROLL)
    )
    roll = Figure(label_of(key), with_die(total), because(why), test)
    return Row(label_of(key), joined(details), number, roll, next(iter(who.checks(key)), None), tuple(actions))


def _own_power(who: Fighter, power: Power) -> Row:
    test = Action(Text("Test…"), form=forms.trial_form, args=(who.id, power.name))
    return Row(power.name, pips=_score(who, power.name), actions=POWER_LIST.actions(who.sheet, power, test))


def _weapons(who: Fighter) -> Iterator[Row]:
    for arm in who.sheet.arsenal:
        score, why = in_play(who, arm.ability, arm.in_speciality).plus_all(who.effects(ON_ATTACK, weapon=arm))
        row, damage = GRID[arm.domain], who.effects(ON_DAMAGE, weapon=arm)
        (power, source), bonus = who.power_of(arm), Explained().plus(arm.label, arm.bonus)
        if who.state.is_on(LINEAR):
            loss = Text("margin + {power} − {resistance}", power=in_sum(power + arm.bonus + damage.value))
        else:
            hit = Text("damage {bonus:+}##scale", bonus=arm.bonus) if arm.bonus else ""
            loss = joined([hit, Text("Power {power}##scale", power=written(power))], ", ")
            loss = Text("{blow}, then {bonus:+}", blow=loss, bonus=damage.value) if damage.value else loss
        loss, parts = loss.using(resistance=label_of(row.resistance)), followed_by(source, bonus.plus_all(damage))
        roll = Figure(arm.label, with_die(score), because(why, Text("{who}: {what}", who=Text("Damage"), what=parts)))
        domain = "" if arm.domain == "physical" or arm.name in INNATE else lowered(DOMAINS[arm.domain])
        yield Row(
            arm.label, joined([loss, domain], ", "), figure=roll, actions=forms.WEAPON_LIST.actions(who.sheet, arm)
        )


def _movement(who: Fighter) -> Iterator[Row]:
    state, scale, found = who.state, supplied(who.state), who.derived()

    def row(name: Text, measure: Measure, amount: float, why: Text, pace: str = "") -> Row:
        details = [in_points(scale.points(measure, amount))] if amount > 0 else []
        if pace:
            lasts = who.lasts(pace)
            details.append(Text("for {time} ({points})", time=scale.text("time", lasts), points=in_points(lasts)))
        return Row(name, joined(details), figure=Figure(name, quantity(measure, amount), because(why)))

    run, swim, jump = who.terms(*RUNNING), who.terms(*SWIMMING), who.terms(*JUMPING)
    faster, in_water = f"× {multipliers.SPRINT.of(state)}", f"÷ {multipliers.SWIM.of(state)}"
    for name, pace, why in (
        (Text("Run##scale"), "run", run),
        (Text("Sprint##scale"), "sprint", _formula(run, faster)),
        (Text("Swim##scale"), "swim", _formula(swim, in_water)),
        (Text("Swimming sprint"), "swim_sprint", _formula(swim, f"{in_water} {faster}")),
    ):
        yield row(name, "speed", cast(float, found[f"{pace}_kmh"]), why, pace)
    for name, key, shorter in (
        (Text("Long jump"), "long_jump_m", ()),
        (Text("Standing jump"), "standing_jump_m", (multipliers.STANDING_JUMP,)),
        (Text("High jump"), "high_jump_m", (multipliers.HIGH_JUMP,)),
    ):
        divided = " ".join(f"÷ {each.of(state)}" for each in (multipliers.LONG_JUMP, *shorter))
        yield row(name, "distance", cast(float, found[key]), _formula(jump, divided))
    yield row(Text("Holding breath"), "time", scale.real("time", who.sum(*BREATH)), who.terms(*BREATH))
    name, reach = Text("Throw##scale"), who.throw(0)
    detail = Text("up to {weight}, at {speed}", weight=scale.text("weight", 0), speed=scale.text("speed", reach))
    throw = Action(name, form=forms.throw_form, args=(who.id,))
    figure = Figure(name, scale.text("distance", reach), because(who.terms("strength")), throw)
    yield Row(name, joined([in_points(reach), detail]), figure=figure)


def _recovery(who: Fighter) -> Iterator[Row]:
    id = who.id
    for domain, label in DOMAINS.items():
        health = who.sheet.health(domain)
        care = Action(Text("Care…##scale"), form=forms.care_form, args=(id, domain))
        actions = [care, Action(Text("Roll a recovery die now"), command("scale.recover", character=id, domain=domain))]
        details = [Text("care {bonus:+}", bonus=health.care)] if health.care else []
        if health.complication:
            details.append(Text("Complication"))
            clear = command("scale.clear_complication", character=id, domain=domain)
            actions.append(Action(Text("Clear the complication"), clear))
        figure = Figure(label, recovery_text(who, domain), because(recovery_terms(who, domain), *details), care)
        warning = Text("Two 1s in a row: the GM decides what sets in, and may block points")
        yield Row(label, joined(details), None, figure, warning if health.complication else None, tuple(actions))


def _limits(who: Fighter) -> Iterator[Row]:
    for domain, label in DOMAINS.items():
        why = [_formula(who.terms(GRID[domain].resistance), f"× {multipliers.LIMIT.of(who.state)}")]
        why += (
            [who.terms("invulnerability")]
            if domain == "physical" and (who.threshold or who.changes("invulnerability"))
            else []
        )
        death = Text("dead below {floor}", floor=who.last_breath(domain))
        yield Row(label, death, figure=Figure(label, str(who.limit(domain)), because(joined(why, " + "))))


def _protections(who: Fighter) -> Iterator[Figure]:
    """Only effects give any."""
    armour, dice, name = who.effects(ON_ARMOUR), who.armour_dice(), Text("Armour")
    if armour.terms or dice:
        whole = reduce(Formula.plus, (each for _, each in dice), Formula(flat=armour.value))
        rolled = (Text("{name} {number}", name=label, number=each.text) for label, each in dice)
        why = armour.noting(*rolled, Text("Taken off the loss of a physical attack"))
        yield Figure(name, whole.text.replace("-", "−") if dice else str(max(0, armour.value)), why)
    if (defence := who.effects(ON_DEFENCE)).terms:
        yield Figure(Text("Defence##effect"), Text("{value:+}", value=defence.value), defence)


def _without_details(block: Block) -> Block:
    """A blank sheet must not carry the average human's figures in its small print."""
    if not isinstance(block, RowList):
        return block
    return block._replace(rows=tuple(row._replace(detail="") for row in block.rows))


def sheet_blocks(state: State, id: Id, paper: bool) -> Sheet:
    who = Fighter(state, state.read(id, ScaleCharacter)) if paper else Fighter.seen(state, id)
    sheet, total = who.sheet, sum(map(who.maximum, GRID))
    species = Action(EDIT, form=forms.species_form, args=(id,))
    headline = [
        Figure(Text("Initiative"), with_die(who.initiative), because(who.initiative_terms)),
        Figure(Text("Total energy"), str(total), Explained(tuple(Term(DOMAINS[d], who.maximum(d)) for d in GRID))),
        Figure(Text("Species##scale"), sheet.species or Text("Human##scale"), action=species),
    ]
    grid = tuple(_score(who, key) for domain, row in GRID.items() for key in (*row, f"priority_{domain}"))
    add_skill = Action(Text("Add a skill"), form=forms.ability_form, args=(id,))
    test = Action(Text("Test…"), form=forms.trial_form, args=(id, "dexterity"))
    main: list[Block] = [
        ScoreGrid(Text("Action, power, resistance"), grid, 4),
        RowList(Text("Talents##scale"), tuple(_ability(who, key) for key in TALENTS), (test,), alphabetical=True),
        RowList(
            Text("Skills"),
            tuple(_ability(who, skill.name) for skill in sheet.skills),
            (add_skill,),
            3,
            alphabetical=True,
        ),
        RowList(Text("Weapons"), tuple(_weapons(who)), (forms.WEAPON_LIST.add_action(id),), 1),
    ]
    blocked = tuple(
        Row(
            loss_text(loss),
            until_text(loss),
            actions=(Action(REMOVE, command("scale.unblock", character=id, position=at)),),
        )
        for at, loss in enumerate(sheet.blocked)
    )
    harm = Action(Text("Damage"), form=Hurt.form, args=(None, (id,)))
    block = Action(Text("Add"), form=forms.block_form, args=(id,))
    powers = tuple(Row(label, pips=_score(who, key)) for key, label in POWERS.items())
    powers += tuple(_own_power(who, power) for power in sheet.powers)
    if who.threshold is not None:
        why = because(who.terms("priority_physical", "invulnerability"), Text("Supplied: a loss up to this is ignored"))
        powers += (Row(Text("Wound threshold"), figure=Figure(Text("Wound threshold"), str(who.threshold), why)),)
    headline += _protections(who)
    if who.is_out and not paper:
        headline.append(Figure(Text("State##scale"), who.word))
    side: list[Block] = [
        TrackList(Text("Energies"), tuple(energy_meter(who, domain) for domain in GRID)),
        RowList(Text("Stun limits"), tuple(_limits(who))),
        RowList(recovery_title(state), tuple(_recovery(who)), (harm,)),
        RowList(Text("Blocked points"), blocked, (block,), 1),
        RowList(Text("Powers##scale"), powers, (POWER_LIST.add_action(id),)),
    ]
    (side if paper else main).append(RowList(Text("Movement##scale"), tuple(_movement(who))))
    if paper and not sheet.name:
        side = [_without_details(block) for block in side]
    return Sheet(tuple(headline), tuple(main), tuple(side), reference(state)[:4])
