"""Declarations: each fighter deals its dice out among the acts of the round."""

from dataclasses import replace
from math import ceil

from paravent.rules.budget import attacks, rounds
from paravent.rules.budget.attack_odds import dice_a_roll
from paravent.rules.budget.body import health_word
from paravent.rules.budget.dice import dice_text, shares
from paravent.rules.budget.encounter import Act, BudgetEncounter, Dice, Foes, Kind, Reach, Stance, running
from paravent.rules.budget.fighter import Fighter, drop_plan
from paravent.rules.budget.gear import Bullets, Weapon, gear_label
from paravent.rules.budget.schools import metres as metres_text
from paravent.rules.budget.schools import school_level
from paravent.rules.budget.settings import DISTANCE
from paravent.rules.budget.split_odds import declared_odds, parry_odds
from paravent.rules.budget.targets import BURST, WALK
from paravent.rules.core.battle_map import gap_between
from paravent.rules.core.commands import rule
from paravent.rules.core.entities import Id, Modifier
from paravent.rules.core.errors import Refused
from paravent.rules.core.table import Table
from paravent.rules.core.text import Label, Text, joined

KIND_NAMES: dict[Kind, Text] = {
    "move": Text("Move"),
    "burst": BURST,
    "shot": Text("Shot##budget"),
    "spell": Text("Spell##budget"),
    "blow": Text("Blow##budget"),
    "parry": Text("Parry##budget"),
    "aim": Text("Aiming##budget"),
    "reload": Text("Reloading##budget"),
    "other": Text("Something else"),
}


def act_label(act: Act) -> Label:
    if act.kind == "move":
        return metres_text(act.metres)
    return school_level(act.spell.school, act.spell.level) if act.spell else act.what or KIND_NAMES[act.kind]


def plan_text(acts: list[Act]) -> Text:
    """As in "4 m · Shot 2+2+1"."""
    dealt: dict[Label, list[Act]] = {}
    for act in acts:
        dealt.setdefault(KIND_NAMES["spell"] if act.spell else act_label(act), []).append(act)
    return joined(
        label
        if same[0].kind == "move"
        else Text("{label} {value}", label=label, value="+".join(str(act.dice) for act in same))
        for label, same in dealt.items()
    )


def declarer(table: Table, id: Id) -> Fighter:
    """Its place may be changed, its sheet only read."""
    table.edit(running(table).id, BudgetEncounter).combatant(id)
    fighter = Fighter.seen(table, id)
    if fighter.sheet.is_out:
        word = health_word(fighter.sheet.health)
        raise Refused(Text("{who} cannot do this: {state:lower}.", who=fighter.who, state=word))
    return fighter


def deal(table: Table, fighter: Fighter, acts: list[Act], force: bool) -> None:
    """A fighter who has no dice left has finished declaring."""
    cost, place, free = sum([act.dice for act in acts]), fighter.seat, fighter.free
    if fighter.has("inert"):
        table.forbid(Text("{who} is inert and cannot act", who=fighter.who), force)
    if cost > free:
        short = Text("{who} has only {dice} left for this", who=fighter.who, dice=dice_text(free))
        table.forbid(short, force)
    place.plan += acts
    for act in acts:
        act.forced = force
    if cost >= free:
        finish(table, fighter)


def finish(table: Table, fighter: Fighter) -> None:
    fighter.seat.declared = True
    if (fight := running(table)).favoured == fighter.id:
        fight.favoured = None


def announce(table: Table, fighter: Fighter, what: Label, *reasons: Text, discreet: bool = False) -> None:
    """Players read their own side's declarations, never the foes'."""
    table.title = Text("{who} declares: {what}", who=fighter.who, what=what)
    left = Text("{dice} left to deal", dice=dice_text(fighter.free))
    own = fighter.seat.side == "party" and not discreet
    table.note(table.title, *reasons, left, subject=fighter.id, public_from="figures" if own else None)


def distance_to(table: Table, fighter: Fighter, target: Id, given: float | None) -> float:
    """Remembered both ways, so that it is typed once."""
    if given is None and (gap := gap_between(table, fighter.id, target)):
        return gap.metres
    if given is None:
        usual = float(DISTANCE.of(table))
        return fighter.place.distances.get(str(target), usual) if fighter.place else usual
    if given < 0:
        raise Refused(attacks.NEGATIVE)
    if fighter.place and (other := running(table).find(target)):
        fighter.place.distances[str(target)] = other.distances[str(fighter.id)] = given
    return given


def supplied_distance(fighter: Fighter, target: Id) -> list[Text]:
    if str(target) in fighter.seat.distances or gap_between(fighter.state, fighter.id, target):
        return []
    return [Text("No distance given: {distance} is supplied.", distance=metres_text(DISTANCE.of(fighter.state)))]


def _weapon(fighter: Fighter, name: str) -> Weapon:
    if (weapon := fighter.sheet.weapon(name) if name else fighter.weapon) is None:
        raise Refused(Text("{who} no longer has “{name}”.", who=fighter.who, name=name))
    return weapon


def bullets_ready(fighter: Fighter, weapon: Weapon) -> int:
    """What the magazine will hold once all that is declared has resolved."""
    loaded, spare = weapon.loaded, weapon.spare
    for act in fighter.plan:
        if act.done or act.weapon != weapon.name:
            continue
        if act.kind == "reload":
            added = weapon.magazine - loaded if spare is None else min(spare, weapon.magazine - loaded)
            loaded, spare = loaded + added, None if spare is None else spare - added
        else:
            loaded = max(0, loaded - (act.bullets if act.kind == "burst" else weapon.per_pull))
    return loaded


def move_dice(fighter: Fighter, metres: float) -> int:
    return min(1000, ceil(round(fighter.moved + metres, 6) / WALK) - ceil(round(fighter.moved, 6) / WALK))


def why_not_cover(fighter: Fighter, total: float) -> Text | None:
    if total <= fighter.move:
        return None
    return Text("In danger, {who} moves {most} m a round at most.", who=fighter.who, most=fighter.move)


@rule("budget.move")
def move(table: Table, actor: Id, metres: float, safe: bool = False, force: bool = False) -> None:
    fighter = declarer(table, actor)
    if metres <= 0:
        raise Refused(Text("Give a distance in metres."))
    total = round(fighter.moved + metres, 6)
    if not safe:
        table.forbid(why_not_cover(fighter, total), force)
    act = Act(kind="move", metres=metres, dice=move_dice(fighter, metres))
    deal(table, fighter, [act], force)
    cost = Text("{dice}: one for each 6 m started", dice=dice_text(act.dice))
    gait = Text("Running##budget") if total > WALK else Text("Walking##budget")
    announce(table, fighter, Text("{label} ({value})", label=gait, value=act_label(act)), cost)


@rule("budget.attack")
def attack(
    table: Table,
    actor: Id,
    target: Id,
    weapon: str = "",
    dice: str = "",
    distance: float | None = None,
    burst: bool = False,
    bullets: Bullets | None = None,
    modifier: Modifier = 0,
    stance: Stance | None = None,
    reach: Reach | None = None,
    foes: Foes | None = None,
    doubled: bool | None = None,
    at_once: bool = False,
    force: bool = False,
) -> None:
    """`dice` shares the dice among several shots or blows, as in `2+2+1`."""
    fighter = declarer(table, actor)
    running(table).combatant(target)
    if target == actor:
        raise Refused(Text("There is nobody to attack."))
    victim, arm, dealt = Fighter.seen(table, target), _weapon(fighter, weapon), shares(dice, fighter.free)
    model = Act(kind="blow", target=target, weapon=arm.name, on_fallen=victim.sheet.is_out, modifier=modifier)
    gap = gap_between(table, actor, target, distance)
    model.mapped = gap is not None and not gap.typed
    if arm.melee:
        model.reach, model.foes, model.doubled = reach, foes, doubled
        if gap:
            table.forbid(gap.out_of_reach, force)
    else:
        model.kind, model.stance = "burst" if burst else "shot", stance
        model.metres = distance_to(table, fighter, target, distance)
        model.bullets = _burst_size(fighter, arm, bullets) if burst else 0
        for problem in _firing_problems(fighter, victim, arm, model, len(dealt)):
            table.forbid(problem, force)
    acts = [replace(model, dice=count, extra={}) for count in dealt]
    loaded, aimed = bullets_ready(fighter, arm), fighter.dice + rounds.aim_worth(fighter, min(sum(dealt), fighter.free))
    deal(table, fighter, acts, force)
    fighter.seat.target, fighter.seat.weapon = target, arm.name
    reasons = [text for act in acts for text in attacks.attack_reasons(fighter, victim, arm, act)]
    reasons += [gap.reason] if gap else [] if arm.melee else supplied_distance(fighter, target)
    if model.kind == "burst":
        each = dice_text(dice_a_roll(acts[0]))
        reasons.append(Text("{count} {count:bullet|bullets}, {dice} each", count=model.bullets, dice=each))
        if (stray := model.bullets - max(0, fighter.score("strength"))) > 0:
            reasons.append(attacks.stray_text(stray))
    what = Text("{what:lower} at {target}", what=plan_text(acts), target=victim.who)
    announce(table, fighter, what, *dict.fromkeys(reasons))
    table.foresee(declared_odds, fighter, victim, arm, acts, loaded, aimed)
    if at_once:
        table.title = attacks.attack_title(fighter, victim, model)
        rounds.resolve_fighter(table, actor)


def _burst_size(fighter: Fighter, weapon: Weapon, asked: int | None) -> int:
    """By default, as many as can hit."""
    ready = bullets_ready(fighter, weapon) if weapon.counts_bullets else weapon.rate
    return asked or max(1, min(weapon.rate, ready, fighter.score("strength")))


def _firing_problems(fighter: Fighter, victim: Fighter, weapon: Weapon, act: Act, count: int) -> list[Text]:
    problems, name = [], gear_label(weapon)
    if victim.has("unseen"):
        problems.append(Text("{who} cannot be seen.", who=victim.who))
    if weapon.range and act.metres > weapon.range:
        problems.append(Text("Out of range: {range} m at most.", range=weapon.range))
    if act.kind == "burst":
        if act.bullets > weapon.rate:
            problems.append(Text("{weapon}: a burst is {count} bullets at most.", weapon=name, count=weapon.rate))
        if count > 1 or any(other.kind == "burst" for other in fighter.plan):
            problems.append(Text("One burst a round."))
    wanted = count * act.bullets if act.kind == "burst" else (count - 1) * weapon.per_pull + 1
    if weapon.counts_bullets and (ready := bullets_ready(fighter, weapon)) < wanted:
        problems.append(Text("{weapon}: only {count} {count:bullet|bullets} left", weapon=name, count=ready))
    return problems


@rule("budget.parry")
def parry(table: Table, actor: Id, dice: str = "", modifier: Modifier = 0, force: bool = False) -> None:
    fighter = declarer(table, actor)
    acts = [Act(kind="parry", dice=count, modifier=modifier) for count in shares(dice, fighter.free)]
    deal(table, fighter, acts, force)
    announce(table, fighter, plan_text(acts), Text("Each parry meets one hit, and must beat the attacker’s dice."))
    table.foresee(parry_odds, fighter, acts)


@rule("budget.aim")
def aim(table: Table, actor: Id) -> None:
    fighter = declarer(table, actor)
    act = Act(kind="aim", dice=max(1, fighter.free))
    deal(table, fighter, [act], force=False)
    kept = Text("{dice} more next round, unless hit", dice=dice_text(rounds.aim_worth(fighter, act.dice)))
    announce(table, fighter, plan_text([act]), kept)


@rule("budget.reload")
def reload(table: Table, actor: Id, weapon: str = "", force: bool = False) -> None:
    fighter = declarer(table, actor)
    arm = _weapon(fighter, weapon)
    if not arm.counts_bullets or bullets_ready(fighter, arm) >= arm.magazine:
        raise Refused(Text("{weapon}: nothing to reload.", weapon=gear_label(arm)))
    if arm.spare == 0:
        raise Refused(Text("{weapon}: no spare bullets.", weapon=gear_label(arm)))
    deal(table, fighter, [Act(kind="reload", dice=1, weapon=arm.name)], force)
    announce(table, fighter, KIND_NAMES["reload"])


@rule("budget.other")
def other(table: Table, actor: Id, what: str = "", dice: Dice = 1, discreet: bool = False, force: bool = False) -> None:
    fighter, act = declarer(table, actor), Act(kind="other", what=what.strip(), dice=dice, discreet=discreet)
    deal(table, fighter, [act], force)
    announce(table, fighter, act_label(act), discreet=discreet)


@rule("budget.done")
def done(table: Table, actor: Id) -> None:
    fighter = declarer(table, actor)
    table.title = Text("{who} has declared", who=fighter.who)
    table.note(table.title, Text("Unused: {dice}", dice=dice_text(fighter.free)))
    finish(table, fighter)


@rule("budget.give_turn")
def give_turn(table: Table, combatant: Id, afresh: bool = False) -> None:
    """Lets a fighter declare next, or more. `afresh` takes back what has not resolved."""
    fighter = declarer(table, combatant)
    table.title = (
        Text("{who} declares again", who=fighter.who) if afresh else Text("{who} declares next", who=fighter.who)
    )
    if afresh:
        drop_plan(table, fighter.seat)
        table.note(table.title)
    fighter.seat.declared, running(table).favoured = False, combatant


@rule("budget.hold_weapon")
def hold_weapon(table: Table, encounter: Id, combatant: Id, weapon: str) -> None:
    fighter = Fighter.seen(table, combatant)
    arm = _weapon(fighter, weapon)
    table.edit(encounter, BudgetEncounter).combatant(combatant).weapon = arm.name
    table.title = Text("{who} takes in hand: {weapon}", who=fighter.who, weapon=gear_label(arm))
    table.note(table.title)
