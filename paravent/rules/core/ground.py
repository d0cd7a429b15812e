"""What moving on the map costs in a system, and who is then in melee with whom."""

from collections.abc import Collection, Iterator
from math import atan2, cos, hypot, pi, sin
from typing import NamedTuple

from paravent.rules.core.battle_map import BattleMap, Point, Token, map_of
from paravent.rules.core.commands import Command, command
from paravent.rules.core.entities import AnyEncounter, Id
from paravent.rules.core.parts import Part
from paravent.rules.core.table import Table
from paravent.rules.core.text import Label, Text
from paravent.rules.core.world import State

NOTHING_MORE = Text("Already paid for")


class Stride(NamedTuple):
    """A move being weighed, after those that the same token made this round."""

    mover: Id
    metres: float
    moved: float = 0.0
    paid: float = 0.0
    """The metres that its actions have bought this round."""

    @property
    def total(self) -> float:
        return round(self.moved + self.metres, 1)


class Toll(NamedTuple):
    cost: Label = ""
    allowance: float | None = None
    """The metres a round that this cost allows. None for no limit."""
    refusal: Text | None = None


def too_far(state: State, stride: Stride, most: float) -> Text | None:
    if stride.total <= most:
        return None
    return Text("{who} covers {most} m at most this round.", who=state.character(stride.mover).who, most=most)


class Ground(Part):
    """By default a move is measured and costs nothing."""

    module = "ground"
    declares = False
    """Moves are declared in secret and made later, when the system calls `tokens.arrive` or `tokens.turn_back`."""

    def toll(self, state: State, stride: Stride) -> Toll:
        """Shown while the token of the one acting is dragged."""
        return Toll()

    def pay(self, table: Table, stride: Stride, force: bool) -> float:
        """Gives the metres now paid for this round. If that is under `stride.total`, the token stops short."""
        return stride.total

    def is_pending(self, state: State, mover: Id) -> bool:
        """Whether the move just paid for has yet to be made."""
        return False

    def regroup(self, table: Table, board: BattleMap, moved: Collection[Id]) -> None:
        """Those tokens of the running fight have a new place."""

    def melees(self, state: State, fight: AnyEncounter) -> Iterator[tuple[Id, Id]]:
        """Who is engaged with whom, for the map to draw."""
        yield from ()

    def reach(self, state: State, board: BattleMap, one: Id, other: Id) -> float:
        return board.reach

    def approach(self, state: State, mover: Id, target: Id) -> Command | None:
        """The cheapest kind of move towards striking `target`. None without a map, within reach, or when spent."""
        board = map_of(state, fight := state.fight)
        if not (fight and board and (start := board.token(mover)) and (goal := board.token(target))):
            return None
        if start.distance(goal) <= self.reach(state, board, mover, target):
            return None
        moved, paid = (start.moved, start.paid) if start.round == fight.round else (0.0, 0.0)
        allowance = self.toll(state, Stride(mover, 0.1, moved, paid)).allowance
        seen = (board.token(each.id) for each in fight.combatants if each.id != mover and not each.hidden)
        x, y = _beside(board, start, goal, [token for token in seen if token])
        way = hypot(x - start.x, y - start.y)
        metres = round(way if allowance is None else min(way, allowance - moved), 1)
        if metres <= 0 or self.toll(state, Stride(mover, metres, moved, paid)).refusal:
            return None
        share = 1 if metres == round(way, 1) else metres / way
        place = [mover, start.x + (x - start.x) * share, start.y + (y - start.y) * share]
        return command("map.move", encounter=fight.id, places=[place])


def _beside(board: BattleMap, mover: Token, goal: Token, others: Collection[Token]) -> Point:
    """The nearest free place next to `goal`, so that attackers surround it rather than pile up."""
    apart, facing = (max(1.0, mover.size) + max(1.0, goal.size)) / 2, atan2(mover.y - goal.y, mover.x - goal.x)
    angles = (facing + turn * pi / 6 for turn in sorted(range(-5, 7), key=abs))
    spots = [board.inside(goal.x + apart * cos(angle), goal.y + apart * sin(angle)) for angle in angles]
    free = (spot for spot in spots if all(Token(x=spot[0], y=spot[1]).distance(each) >= 0.9 for each in others))
    return next(free, spots[0])


def enemies_around(fight: AnyEncounter, board: BattleMap, id: Id) -> list[tuple[float, Id]]:
    """Nearest first. The hidden engage nobody, since the dice would betray them."""
    me, token = fight.combatant(id), board.token(id)
    if token is None or me.hidden:
        return []
    others = (each.id for each in fight.combatants if each.side != me.side and not each.hidden)
    return sorted((token.distance(theirs), other) for other in others if (theirs := board.token(other)))
