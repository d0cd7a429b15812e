"""Resolving a round, in one go, step by step or fighter by fighter."""

from collections.abc import Iterator

from paravent.rules.budget.fight import attacks, upshots
from paravent.rules.budget.fight.odds import held_back
from paravent.rules.budget.magic import casting
from paravent.rules.budget.magic.effects import WORKS
from paravent.rules.budget.model.character import BudgetCharacter
from paravent.rules.budget.model.encounter import Act, BudgetCombatant, BudgetEncounter, running
from paravent.rules.budget.model.fighter import Fighter
from paravent.rules.budget.model.gear import Weapon
from paravent.rules.budget.model.schools import metres
from paravent.rules.budget.rolls.targets import WALK
from paravent.rules.budget.rounds import distances, fallen, late_ticks
from paravent.rules.budget.rounds.order import LANES, first_due, next_act, step_of, turn
from paravent.rules.budget.rounds.round_end import next_round
from paravent.rules.core.campaign.combatant_rules import offer_to_reveal
from paravent.rules.core.campaign.condition_rules import expire, has_conditions
from paravent.rules.core.map.tokens import arrive, turn_back
from paravent.rules.core.play.commands import rule
from paravent.rules.core.play.outlook import HIT
from paravent.rules.core.play.steady import narrates
from paravent.rules.core.play.table import Table, UnderWay
from paravent.rules.core.state.battle_map import gap_between
from paravent.rules.core.state.entities import Id
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Text, dice_text


def resolve_act(table: Table, id: Id, position: int) -> None:
    fight = table.edit(running(table).id, BudgetEncounter)
    fighter = Fighter.seen(table, id)
    act = fighter.place.plan[position]
    is_inert = fighter.has("inert") and not act.forced
    if act.kind == "move" and fight.map is not None:
        (turn_back if is_inert else arrive)(table, fight.id, id)
    with table.secretly(fighter.place.hidden), table.ticking(act.ticks):
        left = max(0, fighter.total - fighter.spent)
        if act.dice > left and not act.forced and act.kind != "move":
            table.note(Text("{who} has only {dice} left for this", who=fighter.who, dice=dice_text(left)))
            act.dice = left
        act.done = True
        if is_inert:
            line = Text("{who} is inert and cannot act", who=fighter.who)
            is_known = all(not held.secret for held in fighter.conditions if held.name == "inert")
            table.note(line, subject=id, public_from="figures" if is_known else None)
        elif act.dice or act.kind in ("move", "other"):
            _show_under_way(table, fighter, position)
            _perform(table, fighter, act)


@narrates
def _show_under_way(table: Table, fighter: Fighter, position: int) -> None:
    if not fighter.place.hidden:
        table.under_way = UnderWay(actor=fighter.id, phase=LANES[step_of(fighter.place, position)])


def _perform(table: Table, fighter: Fighter, act: Act) -> None:
    id = fighter.id
    if act.kind == "move":
        line = Text("{who} runs {distance}") if fighter.moved > WALK else Text("{who} walks {distance}")
        line = distances.headed(table, line.using(who=fighter.who, distance=metres(act.metres)), act)
        table.note(line, _cost(act), *distances.walk(table, fighter, act), subject=id, public_from="alias")
    elif act.kind == "other":
        line = Text("{who}: {what}", who=fighter.who, what=act.what or Text("Something else"))
        table.note(line, _cost(act), subject=id, public_from=None if act.discreet else "alias")
    elif act.spell:
        if acting := fallen.still_acting(table, fighter, act, act.spell):
            for bolt in (each for each in acting if each.school == "damage" and each.targets):
                distances.measure(table, fighter, act, bolt.targets[0])
            casting.cast(table, id, act, act.spell, acting)
            _give_away(table, fighter)
        else:
            table.foresee(held_back, "success", WORKS)
    elif (weapon := fighter.sheet.weapon(act.weapon)) is None:
        table.note(Text("{who} no longer has “{name}”.", who=fighter.who, name=act.weapon))
    elif act.kind == "reload":
        attacks.reload(table, id, act.weapon)
    elif (victim := fallen.victim_of(table, fighter, act)) and _reaches(table, fighter, victim, weapon, act):
        attacks.attack(table, fighter, victim, weapon, act)
        _give_away(table, fighter)
    else:
        table.foresee(held_back, "hit", HIT)


def _cost(act: Act) -> Text:
    return Text("It costs {dice}.", dice=dice_text(act.dice))


def _reaches(table: Table, fighter: Fighter, victim: Fighter, weapon: Weapon, act: Act) -> bool:
    """Moves come first, so the target may have got away, or behind a wall."""
    gap = gap_between(table, fighter.id, victim.id) if act.mapped else None
    too_far = gap and (gap.wall or (gap.out_of_reach if act.kind == "blow" else None))
    has_walked = (act.forced or not too_far) and distances.measure(table, fighter, act, victim.id)
    if has_walked and act.kind != "blow" and 0 < weapon.range < act.metres:
        too_far = Text("Out of range: {range} m at most.", range=weapon.range)
    if not too_far or act.forced:
        return True
    line = Text("{who} cannot reach {target}", who=fighter.who, target=victim.who)
    table.note(line, too_far, subject=fighter.id, public_from="alias")
    return False


def _give_away(table: Table, fighter: Fighter) -> None:
    if not fighter.place.hidden:
        return
    offered = len(table.offers)
    offer_to_reveal(table, fighter.id)
    table.offers[:] = table.offers[offered:] or table.offers


def _play(table: Table, id: Id, position: int, headed: bool = True) -> None:
    """Its phase would tell players what a hidden fighter did."""
    place = running(table).combatant(id)
    with upshots.action(table, None if place.hidden else LANES[step_of(place, position)], headed):
        resolve_act(table, id, position)


def resolve_fighter(table: Table, id: Id, headed: bool = False) -> None:
    """Unless each act is `headed`, the command's title stands for them all."""
    while due := next_act(table, running(table).combatant(id)):
        _play(table, id, due.position, headed)


@rule("budget.resolve_fighter")
def resolve_one(table: Table, combatant: Id) -> None:
    table.title = Text("Resolve {names}", names=table.character(combatant).who)
    if next_act(table, running(table).combatant(combatant)) is None:
        raise Refused(Text("Nothing more to resolve"))
    resolve_fighter(table, combatant, headed=True)


@rule("budget.step")
def step(table: Table) -> None:
    """Its ticks add to those given when the act was declared."""
    if (due := first_due(table)) is None:
        raise Refused(Text("Nothing more to resolve"))
    table.title = Text("Resolve {names}", names=table.character(due.id).who)
    late_ticks.take(table, due)
    _play(table, due.id, due.position)


@rule("budget.resolve")
def resolve(table: Table) -> None:
    """Whoever has not declared does nothing."""
    fight = table.edit(running(table).id, BudgetEncounter)
    table.title = Text("Resolve round {round}", round=fight.round)
    for place, position in due_acts(table):
        _play(table, place.id, position)
    next_round(table)


def due_acts(table: Table) -> Iterator[tuple[BudgetCombatant, int]]:
    """Each act of the round in turn, by its position in a plan. The caller resolves it before asking for the next."""
    places = list(enumerate(table.edit(running(table).id, BudgetEncounter).combatants))
    dues = {place.id: due for arrival, place in places if (due := next_act(table, place, arrival))}
    while dues:
        due = min(dues.values())
        place, spell = places[due.arrival][1], None
        # One who fell has lost what was left of its plan.
        if due.position < len(place.plan) and not place.plan[due.position].done:
            spell = place.plan[due.position].spell
            yield place, due.position
        # A bonus or a penalty may change anybody's speed; otherwise only the one who acted has a new rank.
        for arrival, other in places if spell and "boost" in (spell.school, spell.second) else [places[due.arrival]]:
            dues.pop(other.id, None)
            if following := next_act(table, other, arrival):
                dues[other.id] = following


def settle(table: Table) -> None:
    fight = running(table)
    declaring = (not place.declared and not table.read(place.id, BudgetCharacter).is_out for place in fight.combatants)
    if any(declaring) and not has_conditions(fight):
        return
    now_acting = turn(table, fight.id).actor
    if now_acting is None and any(not table.read(each.id, BudgetCharacter).is_out for each in fight.combatants):
        next_round(table)
        fight, now_acting = running(table), turn(table, fight.id).actor
    if has_conditions(fight):
        present = {place.id for place in fight.combatants}
        expire(
            table,
            fight.id,
            lambda _, held: (
                held.source is not None
                and (held.last_round or 0) <= fight.round
                and (held.source == now_acting or held.source not in present)
            ),
        )
