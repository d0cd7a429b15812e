"""An attack or a manoeuvre, from its declaration to its effect."""

from collections.abc import Sequence
from functools import partial

from paravent.rules.core.campaign.combatant_rules import offer_to_reveal
from paravent.rules.core.kit.blows import check_line, open_attack
from paravent.rules.core.kit.seat import tell
from paravent.rules.core.play.commands import rule
from paravent.rules.core.play.steady import narrates
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.battle_map import gap_between
from paravent.rules.core.state.entities import Id
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.formula import required
from paravent.rules.core.words.text import Text
from paravent.rules.percentile.attacks import defence, manoeuvres
from paravent.rules.percentile.attacks.assault import Assault, attack_odds
from paravent.rules.percentile.attacks.defence import Manoeuvre, Threat
from paravent.rules.percentile.attacks.exchange import as_regular, exchange, hear_answers
from paravent.rules.percentile.attacks.line_of_fire import Crowd, Line, line_of_fire, why_apart, why_out_of_range
from paravent.rules.percentile.chase.running import after_attack
from paravent.rules.percentile.fight import martial_arts, phases
from paravent.rules.percentile.fight.actions import take_turn
from paravent.rules.percentile.fight.blow import Blow
from paravent.rules.percentile.fight.hits import land
from paravent.rules.percentile.model.fighter import Fighter, Trial
from paravent.rules.percentile.model.gear import Weapon
from paravent.rules.percentile.model.levels import ExtraDice, Level
from paravent.rules.percentile.model.skills import effect_targets
from paravent.rules.percentile.model.supplied import AIM_TO_HIT, STRANGLING
from paravent.rules.percentile.rolls.dice import improve, record, throw
from paravent.rules.percentile.rolls.odds import Odds
from paravent.rules.percentile.rolls.rolled import Rolled
from paravent.rules.percentile.rolls.trials import CIRCUMSTANCES

OWN_PHASE = Text("The weapon used sets the phase and the rate")
_TRIES: dict[Manoeuvre, Text] = {
    "grapple": Text("{who} tries to overpower {target}"),
    "strangle": Text("{who} tries to strangle {target}"),
    "disarm": Text("{who} tries to disarm {target}##percentile"),
    "shove": Text("{who} tries to shove {target}"),
    "trip": Text("{who} tries to trip {target}"),
    "flee": Text("{who} tries to flee"),
    "other": Text("{who} tries a manoeuvre against {target}"),
}


def stand_in_level(fighter: Fighter) -> Level | None:
    """In round 1, a successful opening roll may serve as the first attack roll."""
    place = fighter.place
    usable = not place.attacks and fighter.round == 1 and (place.initiative or 0) >= Level.REGULAR
    return Level(place.initiative or 0) if usable else None


def _declare(table: Table, attacker: Fighter, ids: Sequence[Id]) -> list[Fighter]:
    if attacker.id in ids:
        raise Refused(Text("Pick somebody else as the target."))
    targets = [Fighter.enter(table, id) for id in dict.fromkeys(ids)]
    table.secret = attacker.place.hidden
    for each in targets:
        if each.place.fled:
            raise Refused(Text("{who} has fled the fight.", who=each.who))
        table.secret |= each.place.hidden
    if attacker.place.hidden:
        offer_to_reveal(table, attacker.id)
    return targets


def _open(table: Table, attacker: Fighter, weapon: Weapon, targets: Sequence[Fighter]) -> None:
    if table.campaign.inventions or attacker.has_effects or any(each.has_effects for each in targets):
        open_attack(table, attacker, weapon, targets, *effect_targets(weapon.skill))
        defence.offer_answers(table, attacker, targets)


def _check_reach(
    table: Table, attacker: Fighter, target: Fighter, typed: float | None, close: bool, force: bool
) -> None:
    if attacker.encounter.chase and (attacker.place.in_chase or target.place.in_chase):
        table.forbid(why_apart(attacker, target, close), force)
    elif close and attacker.encounter.map and (gap := gap_between(table, attacker.id, target.id, typed)):
        table.forbid(gap._replace(reach=attacker.reach(target)).out_of_reach, force)


def _waits_for(table: Table, fighter: Fighter, weapon: Weapon) -> bool:
    """Fists do not strike in the phase of the gun that is in hand, nor at its rate."""
    place, held = fighter.place, fighter.weapon
    if weapon.shoots == held.shoots or not weapon.natural or place.in_chase or fighter.why_not_act(attacking=True):
        return False
    was_up, place.meant = phases.acting(table) == fighter.id, weapon.name
    if not (place.attacks or fighter.attacks_left(weapon)):
        place.done, line = True, Text("{who} needs another round to attack: {weapon:lower}")
    elif was_up and fighter.attacks_left(weapon) and phases.acting(table) != fighter.id:
        line = Text("{who} waits to attack in phase {phase}: {weapon:lower}", phase=fighter.phase)
    else:
        return False
    table.title, table.secret = line.using(who=fighter.who, weapon=weapon.label), place.hidden
    tell(table, fighter, table.title, OWN_PHASE)
    return True


def _outnumbering(table: Table, trial: Trial, target: Fighter) -> Trial:
    if not target.is_outnumbered:
        return trial
    if defence.why_defenceless(target) is None:
        martial_arts.hold_off(table, target)
    return trial.plus(Text("Target outnumbered"), int(target.is_outnumbered))


def _throw(table: Table, threat: Threat, trial: Trial, stand_in: bool | None, odds: Odds) -> Rolled:
    """A level that is sure to fall short of the range never stands in."""
    level = stand_in_level(threat.attacker)
    if level and level >= threat.needs and (level >= trial.needs if stand_in is None else stand_in):
        return Rolled(trial._replace(context=(*trial.context, Text("The initiative roll stands in"))), 0, level)
    if level and stand_in:
        trial = trial._replace(context=(*trial.context, Text("The initiative roll is not enough at this range")))
    return throw(table, trial, odds=odds)


@narrates
def _explain(table: Table, reasons: list[Text], line: Line) -> None:
    attacker, weapon = line.threat.attacker, line.threat.weapon
    reasons.append(Text("{label} {value}", label=weapon.label, value=weapon.damage))
    if (left := attacker.attacks_left(weapon)) and (count := attacker.place.attacks + left) > 1:
        nth = Text("Shot {number} of {count}") if weapon.shoots else Text("Blow {number} of {count}")
        reasons += [nth.using(number=attacker.place.attacks + 1, count=count)] * (not attacker.place.role)
    reasons += line.reasons


def _spend_attack(attacker: Fighter, threat: Threat, target: Fighter) -> None:
    """The turn ends with the last attack, unless martial arts could still buy one."""
    place = attacker.place
    place.attacks, place.target, place.aim, place.ready = place.attacks + 1, target.id, 0, True
    if place.meant != threat.weapon.name:
        place.meant = ""
    if attacker.attacks_left(threat.weapon):
        place.done = False
    else:
        place.done = threat.weapon.shoots or not martial_arts.may_add_attack(attacker)


@rule("percentile.attack")
def attack(
    table: Table,
    actor: Id,
    target: Id,
    weapon: str = "",
    bonus: ExtraDice = 0,
    distance: float | None = None,
    crowd: Crowd = "auto",
    others: list[Id] | None = None,
    stand_in: bool | None = None,
    defence_bonus: ExtraDice = 0,
    force: bool = False,
) -> None:
    """`others` are the further targets of a multiple strike. `crowd` says whether the shot goes into a melee."""
    attacker = take_turn(table, actor, Text("{who} acts"))
    first, *further = targets = _declare(table, attacker, [target, *(others or ())])
    table.title = Text("{attacker} attacks {target}", attacker=attacker.who, target=first.who)
    place = attacker.place
    arm = attacker.weapon_named(weapon) if weapon or not place.meant else attacker.next_weapon
    _open(table, attacker, arm, targets)
    if distance is not None and distance < 0:
        raise Refused(Text("A distance cannot be negative.##percentile"))
    if (weapon or place.meant) and not force and _waits_for(table, attacker, arm):
        return
    table.forbid(attacker.why_not_attack(arm), force)
    if further:
        ranged = Text("A multiple strike takes a contact weapon.") if arm.kind != "melee" else None
        table.forbid(ranged or attacker.why_not_pay(len(further)), force)
        martial_arts.pay(table, attacker, Text("{who} strikes several at once"), len(further))
    for each in targets if not place.in_chase else ():
        check_line(table, attacker, each, force, covered=arm.kind != "melee")
    _check_reach(table, attacker, first, distance, arm.kind == "melee", force)
    line = line_of_fire(attacker, arm, first, distance, crowd)
    table.forbid(why_out_of_range(line.threat), force)
    place.distance = None if line.measured else distance
    aim = place.aim if place.target == target and arm.kind != "melee" else 0
    trial = defence.attack_trial(line.threat, first, table.title).plus(CIRCUMSTANCES, bonus)
    if table.is_on(AIM_TO_HIT):
        trial, aim = trial.plus(Text("Aim##noun"), aim), 0
    reasons: list[Text] = []
    _explain(table, reasons, line)
    if reasons or line.needs != trial.needs:
        trial = trial._replace(needs=line.needs, context=(*reasons, *trial.context))
    _strike(table, Assault(table, line.threat, targets, [], [], defence_bonus, aim, line.bystander), trial, stand_in)
    if attacker.encounter.chase and (place.in_chase or first.place.in_chase):
        after_attack(table, attacker, targets)


def _strike(table: Table, assault: Assault, trial: Trial, stand_in: bool | None) -> None:
    threat, targets, odds = assault.threat, assault.targets, partial(attack_odds, assault, 0)
    attacker, arm = threat.attacker, threat.weapon
    trial = _outnumbering(table, trial, targets[0])
    rolled = _throw(table, threat, trial, stand_in, odds)
    _spend_attack(attacker, threat, targets[0])
    hear_answers(table, assault, rolled)
    rolled = defence.fire(table, attacker, arm, record(table, rolled))
    if trial.needs > Level.REGULAR:
        rolled = improve(table, rolled, [trial.needs], odds=odds)
        if rolled.level is Level.REGULAR and (unlucky := assault.bystander):
            mistake = Text("{who} hits {target} by mistake", target=unlucky.who)
            tell(table, attacker, mistake, upshot=Text("hits somebody else"))
            land(table, Blow(attacker, arm), [Fighter.enter(table, unlucky.id)])
            return
        rolled = as_regular(rolled, threat.needs)
    struck = []
    for at, victim in enumerate(targets):
        hit, rolled = exchange(table, assault, at, rolled)
        assault.hits.append(hit)
        if hit:
            struck.append(victim)
            tell(table, attacker, Text("{who} hits {target}##percentile", target=victim.who), *assault.answers[at].why)
    if struck:
        land(table, assault.blow(rolled, assault.answers[0]), struck)


def why_not_try(fighter: Fighter, kind: Manoeuvre, target: Fighter | None) -> Text | None:
    """A manoeuvre takes an attack, but even the slowest may flee."""
    if kind == "flee" and fighter.place.in_chase:
        return Text("{who} is already in the chase.", who=fighter.who)
    free = kind == "flee" and (not fighter.place.attacks or fighter.attacks_left(fighter.weapon))
    refusal = fighter.why_not_act(attacking=True) if free else fighter.why_not_attack(fighter.fists)
    return refusal or defence.why_not_manoeuvre(kind, fighter, target)


@rule("percentile.manoeuvre")
def manoeuvre(
    table: Table,
    actor: Id,
    kind: Manoeuvre,
    target: Id | None = None,
    helpers: list[Id] | None = None,
    bonus: ExtraDice = 0,
    drowning: str | None = None,
    force: bool = False,
    what: str = "",
    pursuers: list[Id] | None = None,
) -> None:
    """Somebody who flees with no target is hindered by nobody. `what` describes a manoeuvre of the `other` kind."""
    name = what.strip() if kind == "other" else ""
    attacker = take_turn(table, actor, Text("{who} acts"))
    targets = _declare(table, attacker, [actor] if target is None and kind != "flee" else [target] if target else [])
    title = Text("{who} against {target}: {what}", what=name) if name else _TRIES[kind]
    table.title = (
        title.using(who=attacker.who) if kind == "flee" else title.using(who=attacker.who, target=targets[0].who)
    )
    if kind != "flee" and not force and _waits_for(table, attacker, attacker.fists):
        return
    table.forbid(why_not_try(attacker, kind, targets[0] if targets else None), force)
    required(drowning := STRANGLING.of(table) if drowning is None else drowning)
    aides = [
        Fighter.enter(table, id)
        for id in dict.fromkeys(helpers or ())
        if id not in (actor, target) and kind == "grapple"
    ]
    for aide in aides:
        table.forbid(aide.why_not_act(attacking=True), force)
    if not targets:
        manoeuvres.flee(table, attacker, pursuers)
        return
    victim, weapon = targets[0], attacker.weapon
    if kind != "flee" and not attacker.place.in_chase:
        check_line(table, attacker, victim, force)
    _check_reach(table, attacker, victim, None, kind != "flee", force)
    arm = weapon if kind == "disarm" and weapon.kind == "melee" else attacker.fists
    threat = Threat(attacker, arm, 0, kind)
    _open(table, attacker, arm, targets)
    if kind == "flee":
        trial = defence.flight_trial(attacker).facing(victim)
    else:
        trial = defence.attack_trial(threat, victim, table.title)
    assault = Assault(table, threat, targets, [], [], helpers=aides)
    trial = _outnumbering(table, trial.plus(CIRCUMSTANCES, bonus), victim)
    rolled = throw(table, trial, odds=partial(attack_odds, assault, 0))
    _spend_attack(attacker, threat, victim)
    attacker.place.done = attacker.place.done or kind == "flee"
    hear_answers(table, assault, rolled)
    if exchange(table, assault, 0, record(table, rolled))[0]:
        manoeuvres.apply(table, kind, attacker, victim, manoeuvres.Aims(aides, drowning, name, pursuers))
