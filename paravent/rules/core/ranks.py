"""Conditions that last until somebody's turn, in an order where the highest rank acts first.

A rank is a place in that order as one number, so that it can outlive its holder as a condition's `mark`: a score in
units of `seats`, less the order of arrival, which breaks ties.
"""

from collections.abc import Callable

from paravent.rules.core.condition_rules import expire
from paravent.rules.core.entities import AnyEncounter, Condition, Id
from paravent.rules.core.table import Table


def rank_for(fight: AnyEncounter, id: Id, score: int, seats: int) -> int:
    return (score + 1) * seats - 1 - fight.combatants.index(fight.combatant(id))


def expire_at_turn(table: Table, fight: AnyEncounter, actor: Id, rank: Callable[[Id], int]) -> None:
    """Ends what was to last until the actor's turn, or until one that has been skipped."""

    def is_over(_: Id, held: Condition) -> bool:
        if held.last_round is None or held.last_round > fight.round:
            return False
        mark = rank(held.source) if held.source and fight.find(held.source) else held.mark
        return mark is not None and rank(actor) <= mark

    expire(table, fight.id, is_over)


def leave_marks(fight: AnyEncounter, leaver: Id, rank: Callable[[Id], int], seats: int) -> None:
    """What was to last until its turn will end when that turn would have come."""
    arrival = fight.combatants.index(fight.combatant(leaver))
    for held in (held for place in fight.combatants for held in place.conditions):
        if held.source == leaver:
            held.source, held.mark = None, rank(leaver)
        elif held.mark is not None and arrival < seats - 1 - held.mark % seats:
            held.mark += 1  # Later arrivals all move up one seat.
