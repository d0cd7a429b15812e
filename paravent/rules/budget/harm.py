"""Hits: where they land, what armour stops, the loss that the GM accepts, bleeding and recovery."""

from paravent.rules.budget.body import FULL, ZONES, Location, Percent, Wound, health_word, location_of, percent
from paravent.rules.budget.characteristics import SHORT, Count
from paravent.rules.budget.dice import dice_text, shown, throw
from paravent.rules.budget.fighter import Fighter
from paravent.rules.budget.gear import Armour, Weapon, gear_label
from paravent.rules.budget.settings import D12_LOCATION, settings
from paravent.rules.core.commands import rule
from paravent.rules.core.disclosure import disclosure_of
from paravent.rules.core.encounter_rules import names_of
from paravent.rules.core.entities import Id, Side
from paravent.rules.core.explained import Explained, explained
from paravent.rules.core.questions import Option, Question
from paravent.rules.core.table import Table
from paravent.rules.core.text import Text, joined

MOST_LOSS = 9999


def proposed_loss(
    location: Location, margin: int, strength: tuple[Text, int], resistance: int, power: int
) -> Explained:
    zone = ZONES[location]
    loss = explained((zone.label, zone.low + (zone.high - zone.low) // 3)).plus(Text("Margin##budget"), margin)
    loss = loss.plus(*strength).plus(SHORT["resistance"], -resistance)
    inside = min(max(loss.value, zone.low), zone.high)
    loss = loss.plus(Text("Kept within {low} to {high} %", low=zone.low, high=zone.high), inside - loss.value)
    return loss.plus(Text("Excess over FP ({power})", power=power), min(0, power - loss.value) if power else 0)


def absorbed(armour: Armour, save_penalty: int, face: int) -> int:
    chance, read = max(0, armour.chance - save_penalty), face % 100
    if read >= 100 - chance:
        return armour.points
    return armour.points // 2 if read >= 100 - chance - chance // 2 else 0


def locate(table: Table, victim: Fighter, side: Side) -> Location:
    count, sides = (1, 12) if table.is_on(D12_LOCATION) else (2, 6)
    title = Text("Where {who} is hit", who=victim.who)
    chart = joined(
        Text("{label} {value}", label=zone.label, value="/".join(str(roll) for roll in zone.rolls if roll >= count))
        for zone in ZONES.values()
    )
    faces = throw(table, "location", title, side, count, [chart], sides)
    location = location_of(sum(faces))
    result = ZONES[location].label
    table.note(title, dice=shown(faces, sides), result=result, subject=victim.id, public_from="alias")
    return location


def save(table: Table, victim: Fighter, location: Location, save_penalty: int) -> Explained:
    """What the armour there takes off one hit."""
    if (armour := victim.sheet.armour_on(location)) is None:
        return Explained()
    chance = max(0, armour.chance - save_penalty)
    title = Text("Armour of {who}", who=victim.who)
    odds = Text("{armour}: {points} stopped from {full}, half from {half} (00 to 99)", armour=gear_label(armour))
    reasons = [odds.using(points=armour.points, full=100 - chance, half=max(0, 100 - chance - chance // 2))]
    if save_penalty:
        reasons.append(Text("{label} {value}", label=Text("Save penalty"), value=save_penalty))
    faces = throw(table, "armour", title, table.side_of(victim.id), 1, reasons, sides=100)
    stopped = absorbed(armour, save_penalty, faces[0])
    result = Text("{count} absorbed", count=stopped)
    table.note(title, *reasons, dice=shown(faces, 100), result=result, subject=victim.id, public_from="figures")
    return Explained().plus(gear_label(armour), -stopped)


def strike(table: Table, attacker: Fighter, target: Id, weapon: Weapon, margin: int, spell: bool = False) -> None:
    victim, side = Fighter.at(table, target), table.side_of(attacker.id)
    location = locate(table, victim, side)
    if spell:
        loss = explained((Text("FP##budget"), weapon.power))
    else:
        strength = (SHORT["strength"], attacker.score("strength"))
        strength = strength if weapon.melee else (Text("Bullet"), settings(table).shot_strength)
        loss = proposed_loss(location, margin, strength, victim.score("resistance"), weapon.power)
        loss = loss.noting(Text("The rules leave the loss to the GM: this proposal is supplied."))
    loss = loss._replace(terms=(*loss.terms, *save(table, victim, location, weapon.save_penalty).terms))
    proposal = min(max(0, loss.value), MOST_LOSS)
    reasons = [loss.equation(percent(proposal))]
    zone = ZONES[location]
    bearings = Text("Health now {health} % · usual loss there {low} to {high} %", low=zone.low, high=zone.high)
    question = Question(
        topic="loss",
        title=Text("Health lost by {who}, in % ({location:lower})", who=victim.who, location=ZONES[location].label),
        side="party" if table.side_of(target) == "party" else side,
        reasons=[*reasons, bearings.using(health=victim.sheet.health), *loss.notes],
        options=[Option("apply", Text("Apply"))],
        default="apply",
        number=proposal,
        highest=MOST_LOSS,
    )
    if (amount := table.choose(question).number or 0) != proposal:
        reasons.append(Text("Overruled by the GM"))
    # Players see the wound even when they cannot see who dealt it.
    was_secret, table.secret = table.secret, False
    suffer(table, victim, amount, location, *reasons)
    lose_aim(table, victim)
    table.secret = was_secret


def tell_figure(table: Table, fighter: Fighter, exact: Text, vague: Text, *reasons: Text) -> None:
    """Logs the figure where only those who may know it will read it."""
    exact = Text("{change}, now at {health} %", change=exact, health=fighter.sheet.health)
    if disclosure_of(table, fighter.id) == "figures":
        table.note(exact, *reasons, subject=fighter.id, public_from="figures")
    else:
        table.note(vague, exact, *reasons, subject=fighter.id, public_from="word")


def suffer(
    table: Table, victim: Fighter, amount: int, location: Location | None, *reasons: Text, bled: bool = False
) -> None:
    sheet, before = victim.sheet, victim.sheet.health
    if taken := min(amount, before):
        if location is None and (general := next((each for each in sheet.wounds if not each.location), None)):
            general.loss += taken
        else:
            sheet.wounds.append(Wound(location=location, loss=taken))
    vague = Text("{who} is wounded##budget") if amount else Text("{who} is unhurt##budget")
    exact = Text("{who} loses {amount} %", who=victim.who, amount=amount)
    if bled:
        vague = Text("{who} loses blood")
        exact = Text("{who} bleeds and loses {amount} %", who=victim.who, amount=amount)
    tell_figure(table, victim, exact, vague.using(who=victim.who), *reasons)
    if location == "organs" and taken and sheet.health and not sheet.bleeding and settings(table).bleeding:
        sheet.bleeding = settings(table).bleeding
        rate = Text("{value} % a round until stabilised (supplied)", value=sheet.bleeding)
        table.note(Text("{who} is bleeding", who=victim.who), rate, subject=victim.id, public_from="word")
    _crossed(table, victim, before)


def recover(table: Table, patient: Fighter, amount: int, *reasons: Text) -> None:
    """The oldest wounds close first."""
    sheet, before = patient.sheet, patient.sheet.health
    gained = min(amount, FULL - before)
    left = gained and sum(wound.loss for wound in sheet.wounds) - (FULL - before - gained)
    for wound in sheet.wounds:
        closed = min(wound.loss, left)
        wound.loss, left = wound.loss - closed, left - closed
    sheet.wounds = [wound for wound in sheet.wounds if wound.loss]
    exact = Text("{who} regains {amount} %", who=patient.who, amount=gained)
    tell_figure(table, patient, exact, Text("{who} is treated##budget", who=patient.who), *reasons)
    if not sheet.wounds and sheet.bleeding:
        stop_bleeding(table, patient)
    _crossed(table, patient, before)


def _crossed(table: Table, fighter: Fighter, before: int) -> None:
    sheet = fighter.sheet
    if sheet.health:
        sheet.died_at = None
    elif before:
        sheet.died_at, sheet.bleeding = table.campaign.minutes, 0
    if (word := health_word(sheet.health)) != health_word(before):
        line = Text("{who}: {condition:lower}", who=fighter.who, condition=word)
        table.note(line, subject=fighter.id, public_from="word")
    if sheet.is_out and (place := fighter.place):
        if any(not act.done for act in place.plan):
            line = Text("{who} falls and loses the rest of the round", who=fighter.who)
            table.note(line, subject=fighter.id, public_from="figures")
        place.plan, place.carried, place.declared = [act for act in place.plan if act.done], 0, True


def lose_aim(table: Table, victim: Fighter) -> None:
    if (place := victim.place) is None:
        return
    aims = [act for act in place.plan if act.kind == "aim" and not act.done]
    unused = max(0, place.carried - victim.spent)
    place.carried -= unused
    for act in aims:
        act.done = True
    if aims or unused:
        lost = dice_text(sum(act.dice for act in aims) or unused)
        line = Text("{who} is hit and loses the aim", who=victim.who)
        table.note(line, lost, subject=victim.id, public_from="figures")


def bleed(table: Table, id: Id) -> None:
    victim = Fighter.at(table, id)
    suffer(table, victim, victim.sheet.bleeding, None, bled=True)


def stop_bleeding(table: Table, patient: Fighter) -> None:
    patient.sheet.bleeding = 0
    table.note(Text("{who} no longer bleeds", who=patient.who), subject=patient.id, public_from="word")


@rule("budget.damage")
def damage(
    table: Table, targets: list[Id], amount: Count, location: Location | None = None, armour: bool = False
) -> None:
    """With `armour`, the location is rolled if it is not given, and what is worn there has its chance."""
    table.title = Text("{names}: {amount:+} %", names=names_of(table, targets), amount=-amount)
    for id in dict.fromkeys(targets):
        victim, struck, loss = Fighter.at(table, id), location, explained((Text("Damage"), amount))
        if armour:
            struck = location or locate(table, victim, table.side_of(id))
            loss = Explained((*loss.terms, *save(table, victim, struck, 0).terms))
        suffer(table, victim, max(0, loss.value), struck, *([loss.equation()] if loss.terms[1:] else []))
        if amount:
            lose_aim(table, victim)


@rule("budget.heal")
def heal(table: Table, targets: list[Id], amount: Count, stabilise: bool = False) -> None:
    table.title = Text("{names}: {amount:+} %", names=names_of(table, targets), amount=amount)
    for id in dict.fromkeys(targets):
        patient = Fighter.at(table, id)
        if amount and not patient.sheet.health:
            table.overrule(Text("{who} comes back to life", who=patient.who))
        recover(table, patient, amount)
        if stabilise and patient.sheet.bleeding:
            stop_bleeding(table, patient)


@rule("budget.set_health")
def set_health(table: Table, character: Id, value: int) -> None:
    fighter, value = Fighter.at(table, character), min(max(value, 0), FULL)
    table.title = Text("{who}: {what}", who=fighter.who, what=percent(value))
    if (gap := value - fighter.sheet.health) > 0:
        recover(table, fighter, gap, Text("Set by hand"))
    elif gap:
        suffer(table, fighter, -gap, None, Text("Set by hand"))


@rule("budget.set_bleeding")
def set_bleeding(table: Table, targets: list[Id], value: Percent = 0) -> None:
    what = Text("Bleeding##budget") if value else Text("Stabilise##budget")
    table.title = Text("{who}: {what:lower}", who=names_of(table, targets), what=what)
    for id in dict.fromkeys(targets):
        patient = Fighter.at(table, id)
        if value:
            patient.sheet.bleeding = value
            table.note(Text("{who} is bleeding", who=patient.who), percent(value), subject=id, public_from="word")
        elif patient.sheet.bleeding:
            stop_bleeding(table, patient)


@rule("budget.bleed")
def bleed_a_round(table: Table, character: Id) -> None:
    table.title = Text("{who} is bleeding", who=table.character(character).who)
    bleed(table, character)
