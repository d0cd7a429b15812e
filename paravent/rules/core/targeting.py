"""Whom an attack is aimed at before the GM says otherwise."""

from collections.abc import Callable, Iterable, Sequence

from paravent.rules.core.entities import F, Id


def first_target(actor: Id, selected: Sequence[Id], ranked: Iterable[F], is_fit: Callable[[F], bool]) -> Id | None:
    """Whom the GM picked, else the first of `ranked` that is fit to attack, else the first at all. Never the actor."""
    if picked := [id for id in selected if id != actor]:
        return picked[0]
    others = [other for other in ranked if other.id != actor]
    return next((other.id for other in others if is_fit(other)), others[0].id if others else None)
