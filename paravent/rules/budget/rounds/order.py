"""Who declares, and whose act resolves next: by step, then initiative, longest weapon, lightest and speed."""

from typing import NamedTuple

from paravent.rules.budget.model.character import BudgetCharacter
from paravent.rules.budget.model.encounter import BudgetCombatant, BudgetEncounter, Kind, running
from paravent.rules.budget.model.fighter import Fighter
from paravent.rules.budget.model.gear import Weapon
from paravent.rules.core.state.effect_index import effects_of, openly
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.items import ON_INITIATIVE
from paravent.rules.core.state.world import State
from paravent.rules.core.systems.blocks import Turn
from paravent.rules.core.words.text import Label, Text

TO_DECLARE, MOVES, BURSTS, SHOTS, MELEE, DONE, DECLARED, DOWN = range(8)
STEPS: dict[Kind, int] = {
    "move": MOVES,
    "burst": BURSTS,
    "shot": SHOTS,
    "spell": SHOTS,
    "reload": SHOTS,
    "blow": MELEE,
    "other": MELEE,
}
"""Parries wait for a blow, and aiming for the end of the round."""
DECLARING = Text("Declarations")
LANES: dict[int, Text] = {
    TO_DECLARE: Text("To declare"),
    MOVES: Text("Moves##budget"),
    BURSTS: Text("Bursts"),
    SHOTS: Text("Shots and spells"),
    MELEE: Text("Melee##budget"),
    DONE: Text("Nothing more to resolve"),
    DECLARED: Text("Declared##budget"),
    DOWN: Text("Down##budget"),
}


class Due(NamedTuple):
    """Sorts in the order of resolution."""

    step: int
    initiative: int
    length: int
    weight: float
    speed: int
    arrival: int
    id: Id
    position: int
    """Of the act in the fighter's plan."""


def step_of(place: BudgetCombatant, position: int) -> int:
    """A reload comes just before the fire that was declared after it."""
    act = place.plan[position]
    if act.kind == "reload" and any(later.kind == "burst" for later in place.plan[position:]):
        return BURSTS
    return STEPS[act.kind]


def _next_of(state: State, place: BudgetCombatant, arrival: int) -> Due:
    sheet = state.read(place.id, BudgetCharacter)
    step, position, name = DOWN if sheet.is_out else DONE, -1, place.weapon
    if step == DONE:
        for at, act in enumerate(place.plan):
            if not act.done and act.kind in STEPS and (its := step_of(place, at)) < step:
                step, position, name = its, at, act.weapon or place.weapon
    initiative, length, weight, speed = precedence(state, sheet, sheet.in_hand(name))
    return Due(step, initiative, length, weight, speed, arrival, place.id, position)


def precedence(state: State, sheet: BudgetCharacter, weapon: Weapon) -> tuple[int, int, float, int]:
    """The order is in plain sight, so no secret counts."""
    if not (sheet.effects or effects_of(sheet).totals):
        return 0, -weapon.length, weapon.weight, -sheet.values.speed
    seen = Fighter(state, openly(sheet))
    return -seen.effects(ON_INITIATIVE).value, -weapon.length, weapon.weight, -seen.score("speed")


def next_act(state: State, place: BudgetCombatant, arrival: int = 0) -> Due | None:
    for act in place.plan:
        if not act.done and act.kind in STEPS:
            due = _next_of(state, place, arrival)
            return due if due.step < DONE else None
    return None


def first_due(state: State) -> Due | None:
    """The act of the running fight that resolves next."""
    places = enumerate(running(state).combatants)
    return min(filter(None, (next_act(state, place, arrival) for arrival, place in places)), default=None)


def turn(state: State, encounter: Id) -> Turn:
    return state.remembered(_ranking, encounter)


def _ranking(state: State, encounter: Id) -> Turn:
    fight = state.read(encounter, BudgetEncounter)
    dues = [_next_of(state, place, arrival) for arrival, place in enumerate(fight.combatants)]
    if fight.status != "started":
        return Turn(tuple([due.id for due in sorted(dues, key=lambda due: (due.step == DOWN, due[1:]))]))
    lane = [
        due.step if place.declared or due.step == DOWN else TO_DECLARE
        for due, place in zip(dues, fight.combatants, strict=True)
    ]
    if TO_DECLARE in lane:
        # Players see the order: until all have declared, it must not tell them what a foe has planned.
        lane = [step if step in (TO_DECLARE, DOWN) else DECLARED for step in lane]
    ranked = sorted((step, due.id != fight.favoured, *due[1:]) for step, due in zip(lane, dues, strict=True))
    counts: dict[int, int] = {}
    for rank in ranked:
        counts[rank[0]] = counts.get(rank[0], 0) + 1
    order = tuple([rank[-2] for rank in ranked])
    waiting = [id for id, rank in zip(order[:2], ranked, strict=False) if rank[0] < DONE]
    phase: Label = "" if not waiting else DECLARING if TO_DECLARE in counts else LANES[ranked[0][0]]
    lanes = tuple((LANES[step], count) for step, count in counts.items())
    return Turn(order, waiting[0] if waiting else None, waiting[1] if waiting[1:] else None, lanes, phase)
