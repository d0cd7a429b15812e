"""A map as somebody sees it. Screens and printouts are drawn from these values, never from the map itself."""

import re
from collections.abc import Iterable, Mapping, Sequence
from math import ceil, floor
from typing import NamedTuple

from paravent.rules.core.battle_map import BattleMap, Point, map_of
from paravent.rules.core.blocks import Meter, Track
from paravent.rules.core.entities import Combatant, Id
from paravent.rules.core.fog import Box, Veil, veil_of
from paravent.rules.core.registry import system
from paravent.rules.core.system import FightRules
from paravent.rules.core.text import Label
from paravent.rules.core.world import State

_MARGIN, _LEAST_WIDTH, _LEAST_HEIGHT = 3, 21, 12
"""Of the frame, in metres. It moves by whole margins, so that a small step does not shift the screen."""


class Face(NamedTuple):
    name: Label
    friendly: bool = True
    portrait: str = ""
    word: Label = ""
    health: float | None = None
    """The share that is left, where figures may be shown."""
    conditions: tuple[Label, ...] = ()
    acting: bool = False
    out: bool = False
    hidden: bool = False


class SeenToken(NamedTuple):
    x: float
    y: float
    size: float
    face: Face


class Backdrop(NamedTuple):
    veil: Veil
    square: float
    picture: str


class SeenMap(NamedTuple):
    backdrop: Backdrop
    tokens: tuple[SeenToken, ...]
    frame: Box
    follows: bool = False
    secrets: bool = False
    """It is the GM's: what lies under the fog is drawn too."""


def health_left(tracks: Sequence[Track | Meter]) -> float | None:
    """By the worst of the wound tracks, or else by the first meter."""
    wounds = [1 - each.filled / max(each.total, 1) for each in tracks if isinstance(each, Track) and each.harmful]
    meters = [each.value / max(each.total, 1) for each in tracks if isinstance(each, Meter)]
    return min(max(min(shares), 0.0), 1.0) if (shares := wounds or meters[:1]) else None


def initials(name: str) -> str:
    """Namesakes are told apart by their number."""
    words: list[str] = re.findall(r"\w+", name) or ["?"]
    if len(words) > 1:
        return words[0][0].upper() + (words[-1][-3:] if words[-1].isdigit() else words[-1][0].upper())
    return words[0][:2].capitalize()


def mark_number(mark: str) -> str:
    return "".join(filter(str.isdigit, mark[1:]))


def distinct_marks(names: Iterable[str]) -> dict[str, str]:
    """Initials. Names that share theirs get the first letter that tells each from the others."""
    marks = {name: initials(name) for name in names}
    sharing: dict[str, list[str]] = {}
    for name, mark in marks.items():
        sharing.setdefault(mark, []).append(name)
    for mark, alike in sharing.items():
        for name in alike if len(alike) > 1 else ():
            own = (
                letter
                for at, letter in enumerate(name[1:], 1)
                if letter.isalpha() and sum(other[at : at + 1] == letter for other in alike) == 1
            )
            if letter := next(own, ""):
                marks[name] = mark[0] + letter.lower() + mark_number(mark)
    return marks


def true_face(state: State, rules: FightRules, combatant: Combatant) -> Face:
    character, seen = state.character(combatant.id), rules.public_standing(state, combatant.id)
    return Face(
        character.name,
        combatant.side == "party",
        character.portrait,
        health=health_left(seen.tracks),
        conditions=tuple(rules.condition_label(held.name) for held in combatant.conditions),
        out=seen.out,
        hidden=combatant.hidden,
    )


def true_map(state: State, encounter: Id) -> SeenMap | None:
    """With its secrets."""
    fight = state.encounter(encounter)
    if (board := map_of(state, fight)) is None:
        return None
    rules, veil = system(fight.system).fight, veil_of(state, board)
    tokens = placed(board, {each.id: true_face(state, rules, each) for each in fight.combatants}, {})
    backdrop = Backdrop(veil, board.square, board.picture)
    return SeenMap(backdrop, tuple(tokens.values()), (0, 0, board.width, board.height), secrets=True)


def placed(board: BattleMap, faces: Mapping[Id, Face], elsewhere: Mapping[Id, Point]) -> dict[Id, SeenToken]:
    """The big ones first, so that they cover nobody."""
    tokens = {}
    for id, face in faces.items():
        if token := board.token(id):
            x, y = elsewhere.get(id) or (token.x, token.y)
            tokens[id] = SeenToken(x, y, token.size, face)
    return dict(sorted(tokens.items(), key=lambda item: (-item[1].size, not item[1].face.out)))


def frame_around(tokens: Sequence[SeenToken], veil: Veil) -> Box:
    """Where the action is, within what is revealed."""
    clear = veil.revealed() or (0, 0, veil.width, veil.height)
    if not tokens:
        return clear
    left, right = _span([(each.x, each.size) for each in tokens], clear[0], clear[2], _LEAST_WIDTH)
    top, bottom = _span([(each.y, each.size) for each in tokens], clear[1], clear[3], _LEAST_HEIGHT)
    return left, top, right, bottom


def _span(marks: Sequence[tuple[float, float]], first: float, last: float, least: float) -> tuple[float, float]:
    low = _MARGIN * (floor(min(at - size / 2 for at, size in marks) / _MARGIN + 0.5) - 1)
    high = _MARGIN * (ceil(max(at + size / 2 for at, size in marks) / _MARGIN - 0.5) + 1)
    length = min(max(high - low, least), last - first)
    start = min(max((low + high - length) / 2, first), last - length)
    return start, start + length
