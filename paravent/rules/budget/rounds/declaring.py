"""Declarations: each fighter deals its dice out among the acts of the round."""

from math import ceil

from paravent.rules.budget.fight.attacks import bullets_text
from paravent.rules.budget.fight.upshots import posting
from paravent.rules.budget.magic.limits import strands, targets_of
from paravent.rules.budget.model.body import health_word
from paravent.rules.budget.model.encounter import Act, BudgetEncounter, Dice, Heading, Kind, running
from paravent.rules.budget.model.fighter import Fighter, drop_plan
from paravent.rules.budget.model.gear import Weapon
from paravent.rules.budget.model.numbers import BURST
from paravent.rules.budget.model.schools import SCHOOLS, school_level
from paravent.rules.budget.model.schools import metres as metres_text
from paravent.rules.budget.rolls.dice import shares
from paravent.rules.budget.rolls.targets import WALK
from paravent.rules.budget.rounds import distances
from paravent.rules.budget.rounds.order import DECLARING
from paravent.rules.budget.rounds.round_end import aim_worth
from paravent.rules.budget.rounds.split_odds import parry_odds
from paravent.rules.core.campaign.condition_rules import end_named
from paravent.rules.core.effects.targets import inventions
from paravent.rules.core.play.commands import rule
from paravent.rules.core.play.table import Table, is_ticked
from paravent.rules.core.state.battle_map import is_mapped
from paravent.rules.core.state.disclosure import asked_of, is_discreet
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.items import ON_ROLL, Modifier
from paravent.rules.core.state.world import State
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Label, Text, dice_text, joined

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


def deed_text(alike: list[Act]) -> Label:
    """What acts of one kind amount to: bullets, shots or blows, a spell and its level, metres."""
    first, count = alike[0], len(alike)
    if first.kind == "burst":
        return bullets_text(sum(act.bullets for act in alike))
    if first.kind == "shot":
        return Text("{count} {count:shot|shots}##budget", count=count)
    if first.kind == "blow":
        return Text("{count} {count:blow|blows}##budget", count=count)
    if first.kind == "move":
        return metres_text(sum(act.metres for act in alike))
    if first.spell:
        return Text("{school} L{level}", school=SCHOOLS[first.spell.school], level=first.spell.level)
    return plan_text(alike) if first.kind in ("parry", "aim") else act_label(first)


def aimed_at(act: Act) -> list[Id]:
    return targets_of(strands(act.spell)) if act.spell else act.of if act.target is None else [act.target]


def plan_summary(state: State, acts: list[Act]) -> Text:
    """For the board, as in "4 m · 6 bullets → Ugu"."""
    grouped: dict[tuple[object, ...], list[Act]] = {}
    for act in acts:
        grouped.setdefault(
            (act.kind, act_label(act) if act.kind != "move" else act.heading, *aimed_at(act)), []
        ).append(act)
    parts: list[Label] = []
    for alike in grouped.values():
        names = [target.name for id in aimed_at(alike[0]) if (target := state.sound(id))]
        if alike[0].kind == "move" and len(grouped) > 1:  # The column is narrow, and the attack matters more.
            names = []
        line = Text("{what} ← {names}") if alike[0].heading == "away" else Text("{what} → {names}")
        parts.append(line.using(what=deed_text(alike), names=[*names]) if names else deed_text(alike))
    return joined(parts)


def plan_text(alike: list[Act]) -> Text:
    """With their dice, as in "Parry 2+1"."""
    return Text("{label} {value}", label=act_label(alike[0]), value="+".join(str(act.dice) for act in alike))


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
    cost, place, free = sum([act.dice for act in acts]), fighter.place, fighter.free
    if fighter.has("inert"):
        table.forbid(Text("{who} is inert and cannot act", who=fighter.who), force)
    if cost > free:
        short = Text("{who} has only {dice} left for this", who=fighter.who, dice=dice_text(free))
        table.forbid(short, force)
    place.plan += acts
    for act in acts:
        act.forced = force
        if table.ticks:
            act.ticks = list(table.ticks)
    if cost >= free:
        finish(table, fighter)


def finish(table: Table, fighter: Fighter) -> None:
    fighter.place.declared = True
    if (fight := running(table)).favoured == fighter.id:
        fight.favoured = None


def announce(table: Table, fighter: Fighter, what: Label, *reasons: Text, discreet: bool = False) -> None:
    """Players read one another's declarations, never those of the GM's foes."""
    table.title = Text("{who} declares: {what}", who=fighter.who, what=what)
    left = [Text("{dice} left to deal", dice=dice_text(fighter.free))] if fighter.free else []
    own = asked_of(table, fighter.id) == "party" and not discreet
    table.note(table.title, *reasons, *left, subject=fighter.id, public_from=fighter.tells("agility") if own else None)
    rank = 1 + max(act.declaration for act in fighter.plan)
    for act in fighter.plan:
        act.declaration = act.declaration or rank
    posting(table.events[-1]).phase, posting(table.events[-1]).declaration = DECLARING, rank


def weapon_named(fighter: Fighter, name: str) -> Weapon:
    if (weapon := fighter.sheet.weapon(name) if name else fighter.weapon) is None:
        raise Refused(Text("{who} no longer has “{name}”.", who=fighter.who, name=name))
    return weapon


def move_dice(fighter: Fighter, metres: float) -> int:
    return min(1000, ceil(round(fighter.moved + metres, 6) / WALK) - ceil(round(fighter.moved, 6) / WALK))


def why_not_cover(fighter: Fighter, total: float) -> Text | None:
    if total <= fighter.move:
        return None
    return Text("In danger, {who} moves {most} m a round at most.", who=fighter.who, most=fighter.move)


def enemies(fighter: Fighter) -> list[Id]:
    """Those who stand, and whom players can see."""
    places = (each for each in fighter.encounter.combatants if each.side != fighter.place.side and not each.hidden)
    return [each.id for each in places if not Fighter.seen(fighter.state, each.id).sheet.is_out]


@rule("budget.move")
def move(
    table: Table,
    actor: Id,
    metres: float,
    safe: bool = False,
    force: bool = False,
    heading: Heading = "across",
    of: list[Id] | None = None,
) -> None:
    """Without a map, its `heading` changes its distance to those it is `of`: by default, every enemy standing."""
    fighter = declarer(table, actor)
    if metres <= 0:
        raise Refused(Text("Give a distance in metres."))
    total = round(fighter.moved + metres, 6)
    if not safe:
        table.forbid(why_not_cover(fighter, total), force)
    act = Act(kind="move", metres=metres, dice=move_dice(fighter, metres))
    if heading != "across" and not is_mapped(table, actor):
        others = enemies(fighter) if of is None else [running(table).combatant(id).id for id in dict.fromkeys(of)]
        act.heading, act.of = heading, [id for id in others if id != actor]
        if not act.of:
            raise Refused(Text("Pick whom the move nears or leaves, or keep the distances."))
    deal(table, fighter, [act], force)
    cost = Text("{dice}: one for each 6 m started", dice=dice_text(act.dice))
    gait = Text("Running##budget") if total > WALK else Text("Walking##budget")
    what = Text("{label} ({value})", label=gait, value=act_label(act))
    announce(table, fighter, distances.headed(table, what, act), cost)


@rule("budget.parry")
def parry(table: Table, actor: Id, dice: str = "", modifier: Modifier = 0, force: bool = False) -> None:
    fighter = declarer(table, actor)
    fighter.offer_ticks((ON_ROLL,))
    acts = [Act(kind="parry", dice=count, modifier=modifier) for count in shares(dice, fighter.free)]
    deal(table, fighter, acts, force)
    announce(table, fighter, plan_text(acts), Text("Each parry meets one hit, and must beat the attacker’s dice."))
    table.foresee(parry_odds, fighter, acts)


@rule("budget.aim")
def aim(table: Table, actor: Id) -> None:
    fighter = declarer(table, actor)
    act = Act(kind="aim", dice=max(1, fighter.free))
    deal(table, fighter, [act], force=False)
    kept = Text("{dice} more next round, unless hit", dice=dice_text(aim_worth(fighter, act.dice)))
    announce(table, fighter, plan_text([act]), kept)


@rule("budget.other")
def other(
    table: Table, actor: Id, what: str = "", dice: Dice = 1, discreet: bool | None = None, force: bool = False
) -> None:
    discreet = is_discreet(table, actor, discreet)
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
        dropped = [tick for act in fighter.plan if not act.done for tick in act.ticks]
        ranks = {act.declaration for act in fighter.plan}
        drop_plan(table, fighter.place)
        with table.ticking(dropped):
            for tactic in inventions(table, "budget", "tactic"):
                if is_ticked(table, combatant, tactic.name):
                    end_named(table, combatant, tactic.name)
        withdrawn = sorted(ranks - {0, *(act.declaration for act in fighter.plan)})
        is_heard = withdrawn and asked_of(table, combatant) == "party"
        table.note(table.title, subject=combatant, public_from="figures" if is_heard else None)
        posting(table.events[-1]).withdraws = withdrawn
    fighter.place.declared, running(table).favoured = False, combatant


@rule("budget.hold_weapon")
def hold_weapon(table: Table, encounter: Id, combatant: Id, weapon: str) -> None:
    fighter = Fighter.seen(table, combatant)
    arm = weapon_named(fighter, weapon)
    table.edit(encounter, BudgetEncounter).combatant(combatant).weapon = arm.name
    table.title = Text("{who} takes in hand: {weapon}", who=fighter.who, weapon=arm.label)
    table.note(table.title)
