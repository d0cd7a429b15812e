"""What a fighter does with a turn, other than attack."""

from typing import Annotated, Literal

from paravent.rules.core.campaign.condition_rules import end_named
from paravent.rules.core.kit.blows import no_spares, take_spares
from paravent.rules.core.kit.seat import tell, tell_if_out_of_turn
from paravent.rules.core.play.commands import rule
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.disclosure import is_discreet
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.records import Between
from paravent.rules.core.words.text import Text, change_text, lowered
from paravent.rules.percentile.fight import harm
from paravent.rules.percentile.model.character import Care
from paravent.rules.percentile.model.characteristics import Score
from paravent.rules.percentile.model.encounter import Cover, Fight, running
from paravent.rules.percentile.model.fighter import Fighter
from paravent.rules.percentile.model.levels import Difficulty, ExtraDice
from paravent.rules.percentile.model.skills import PERCEPTION
from paravent.rules.percentile.rolls.dice import attempt, settle_by
from paravent.rules.percentile.rolls.trials import CIRCUMSTANCES, plain_trial

COVER_NAMES = {0: Text("No cover"), 1: Text("Poor cover"), 2: Text("Fair cover")}
MOST_AIM, RUN = 2, 5


def take_turn(table: Table, actor: Id, title: Text) -> Fighter:
    fighter = Fighter.enter(table, actor)
    table.title = title.using(who=fighter.who)
    tell_if_out_of_turn(table, fighter)
    return fighter


def _give_up_attack(table: Table, fighter: Fighter, force: bool, defenceless: bool = True) -> None:
    table.forbid(fighter.why_not_act(), force)
    fighter.place.done, fighter.place.busy, fighter.place.aim = True, defenceless, 0


@rule("percentile.pass")
def end_turn(table: Table, actor: Id) -> None:
    """A turn in which nothing was done is a round of rest."""
    fighter = take_turn(table, actor, Text("{who} ends the turn"))
    place = fighter.place
    place.done, place.aim = True, 0
    if fighter.sheet.fatigue and not (place.attacks or place.defences or place.walked or place.busy):
        harm.rest(table, fighter)
    else:
        table.note(table.title)


@rule("percentile.move")
def move(
    table: Table, actor: Id, pace: Literal["walk", "run"] = "walk", away: bool = False, force: bool = False
) -> None:
    """`away` leaves the melee, as a run always does."""
    go(table, actor, pace, away, force)


def go(table: Table, actor: Id, pace: Literal["walk", "run"], away: bool, force: bool) -> int:
    """Gives the metres that may be covered."""
    fighter = take_turn(table, actor, Text("{who} moves"))
    place, metres, reasons = fighter.place, fighter.sheet.move, []
    if pace == "run":
        _give_up_attack(table, fighter, force)
        reasons.append(Text("No attack and no defence this round"))
        metres *= RUN if attempt(table, fighter.trial("athletics")).success else 1
    else:
        again = Text("{who} has already moved this round.", who=fighter.who) if place.walked else None
        table.forbid(fighter.why_not_move() or again, force)
    place.walked, place.aim, place.cover, place.barrier, place.distance = True, 0, 0, 0, None
    if (away or pace == "run") and not place.grip:
        harm.disengage(running(table), actor)
    tell(
        table,
        fighter,
        Text("{who} moves up to {metres} m", metres=metres),
        *reasons,
        upshot=Text("up to {metres} m", metres=metres),
    )
    end_named(table, actor, "prone")
    return metres


@rule("percentile.act")
def act(
    table: Table,
    actor: Id,
    skill: str = "",
    what: str = "",
    bonus: ExtraDice = 0,
    difficulty: Difficulty = "regular",
    force: bool = False,
    discreet: bool | None = None,
) -> None:
    """Perceiving costs neither the attack nor the defence."""
    fighter = take_turn(table, actor, Text("{who} acts"))
    if skill not in PERCEPTION:
        _give_up_attack(table, fighter, force)
        line, own = table.title, [Text("{what}", what=what.strip())] if what.strip() else []
        if own and not is_discreet(table, actor, discreet):
            line = Text("{who}: {what}", what=own.pop())
        tell(table, fighter, line, *own, Text("No attack and no defence this round"))
    if skill:
        settle_by(table, fighter.jolted(plain_trial(fighter, skill, bonus, difficulty)))


@rule("percentile.aid")
def give_aid(table: Table, actor: Id, patient: Id, care: Care = "first_aid", force: bool = False) -> None:
    _give_up_attack(table, take_turn(table, actor, Text("{who} acts")), force)
    harm.treat(table, actor, patient, care, force)


@rule("percentile.draw")
def draw(table: Table, encounter: Id, actor: Id, weapon: str, ready: bool = True, force: bool = False) -> None:
    """Free before the fight. In it, drawing or picking up a weapon is an action, unless the GM waives it."""
    fight = table.edit(encounter, Fight)
    fighter = Fighter.within(table, fight, actor)
    chosen = fighter.weapon_named(weapon)
    table.title = Text("{who} takes up: {weapon}", who=fighter.who, weapon=chosen.label)
    if table.campaign.fight == encounter:
        if force:
            table.overrule(Text("The change of weapon costs no action"))
        elif not chosen.natural:
            _give_up_attack(table, take_turn(table, actor, table.title), force)
        tell(table, fighter, table.title)
    fighter.place.weapon, fighter.place.ready, fighter.place.aim = chosen.name, ready, 0
    fighter.place.meant = ""
    fighter.place.dropped = [name for name in fighter.place.dropped if name != chosen.name]


def why_not_reload(fighter: Fighter) -> Text | None:
    weapon = fighter.weapon
    if not (weapon.fired or weapon.jammed):
        return Text("There is nothing to reload.")
    return fighter.why_not_act() or (None if weapon.jammed else no_spares(fighter.sheet, weapon))


@rule("percentile.reload")
def reload(table: Table, actor: Id, force: bool = False) -> None:
    fighter = take_turn(table, actor, Text("{who} reloads##percentile"))
    table.forbid(why_not_reload(fighter), force)
    fighter.place.done, fighter.place.busy, fighter.place.aim = True, True, 0
    tell(table, fighter, table.title, Text("No attack and no defence this round"))
    if (weapon := fighter.weapon).fired or weapon.jammed:
        weapon.fired, weapon.jammed = weapon.fired - take_spares(table, actor, weapon, weapon.fired), False


@rule("percentile.cover")
def take_cover(table: Table, encounter: Id, actor: Id, cover: Cover = 1, barrier: Score = 0) -> None:
    fight = table.edit(encounter, Fight)
    fighter = Fighter.within(table, fight, actor)
    fighter.place.cover, fighter.place.barrier = cover, barrier if cover else 0
    table.title = Text("{who}: {what:lower}", who=fighter.who, what=COVER_NAMES[cover])
    tell(table, fighter, table.title, Text("Barrier {points}", points=fighter.place.barrier))


def why_not_aim(fighter: Fighter) -> Text | None:
    if fighter.weapon.kind == "melee":
        return Text("Aiming takes a ranged weapon in hand.")
    return fighter.why_not_act() or fighter.why_not_use(fighter.weapon)


@rule("percentile.aim")
def aim(table: Table, actor: Id, target: Id, bonus: ExtraDice = 0, force: bool = False) -> None:
    """Takes one phase: the fighter comes up again in the next."""
    fighter, mark = take_turn(table, actor, Text("{who} aims##percentile")), Fighter.seen(table, target)
    running(table).combatant(target)
    table.forbid(why_not_aim(fighter), force)
    place, table.secret = fighter.place, mark.place.hidden
    steady = attempt(
        table, fighter.jolted(fighter.weapon_trial(fighter.weapon, table.title)).plus(CIRCUMSTANCES, bonus)
    ).success
    if place.target != target:
        place.target, place.aim, place.distance = target, 0, None
    place.aim = min(MOST_AIM, place.aim + 1) if steady else 0
    if fighter.phase == 3 or place.in_chase:
        place.done = True
    else:
        place.shift += 1
    line = Text("{who} holds {target} in the sights") if steady else Text("{who} loses the aim on {target}")
    held = Text("Aim {count}", count=place.aim)
    tell(table, fighter, line.using(target=mark.who), held, upshot=lowered(held) if steady else Text("aim lost"))


@rule("percentile.set_place")
def set_place(
    table: Table,
    actor: Id,
    initiative: Annotated[int, Between(0, 5)],
    afresh: bool = False,
    fled: bool = False,
    engaged: list[Id] | None = None,
) -> None:
    """The GM's corrections: the opening roll, a turn given back, who is in the fight and in which melee."""
    fighter, fight = Fighter.enter(table, actor), running(table)
    place = fighter.place
    table.title = Text("{who}: place in the fight", who=fighter.who)
    place.initiative, place.fled = initiative, fled
    if afresh:
        place.refresh()
        place.late = False
    if engaged is not None and set(engaged) != set(place.engaged):
        harm.disengage(fight, actor)
        for id in engaged:
            engage(fighter, Fighter.within(table, fight, id))
    table.overrule(table.title)


def engage(one: Fighter, other: Fighter) -> None:
    for first, second in ((one, other), (other, one)):
        if second.id != first.id and second.id not in first.place.engaged:
            first.place.engaged.append(second.id)


@rule("percentile.set_martial")
def set_martial(table: Table, character: Id, value: Score) -> None:
    fighter = Fighter.enter(table, character)
    before = fighter.martial
    fighter.place.martial_spent = max(0, fighter.sheet.score("martial_arts") - value)
    table.set_by_hand(fighter.who, change_text(Text("Martial arts"), before, fighter.martial))
