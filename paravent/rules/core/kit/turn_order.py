"""What turn orders share: conditions that last until somebody's turn, and the likely target of an attack."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from paravent.rules.core.campaign.condition_rules import expire, fight_conditions
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.entities import AnyEncounter, Combatant, Condition, F, Id
from paravent.rules.core.state.records import LATER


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


def leave_marks(table: Table, fight: AnyEncounter, leaver: Id, rank: Callable[[Id], int], seats: int) -> None:
    """What was to last until its turn will end when that turn would have come."""
    arrival = fight.combatants.index(fight.combatant(leaver))
    for held in fight_conditions(table, fight):
        if held.source == leaver:
            held.source, held.mark = None, rank(leaver)
        elif held.mark is not None and arrival < seats - 1 - held.mark % seats:
            held.mark += 1  # Later arrivals all move up one seat.


@dataclass(kw_only=True, repr=False)
class Queued(Combatant):
    yields_turn: bool = field(default=True, metadata=LATER)
    """False once a newcomer has arrived during its turn, which it then ends before anybody quicker acts."""


def free_turns(places: Iterable[Queued]) -> None:
    """The order alone says who acts, as when the GM has set it by hand."""
    for place in places:
        place.yields_turn = True


def hold_turns(waiting: Iterable[Queued]) -> None:
    """Keeps a newcomer from taking the turn of the first of those yet to act.

    If that one is hidden, it holds all up to the one whom players believe to be acting.
    """
    for place in waiting:
        place.yields_turn = False
        if not place.hidden:
            return


def first_target(
    actor: Id, selected: Sequence[Id], ranked: Sequence[F], is_fit: Callable[[F], bool], is_wild: bool = False
) -> Id | None:
    """Whom the GM picked, else the first of `ranked` that is fit to attack, else the first at all.

    Never the actor. Unless it `is_wild`, a friend must be ranked first: the last foe's fall turns no attack on one.
    """
    if picked := [id for id in selected if id != actor]:
        return picked[0]
    others = [other for other in ranked if other.id != actor]
    side = next((each.side for each in ranked if each.id == actor and not is_wild), None)
    fit = (other.id for other in others if (other.side != side or other is others[0]) and is_fit(other))
    return next(fit, others[0].id if others else None)
