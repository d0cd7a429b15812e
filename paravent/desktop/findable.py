"""What the search box searches."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from paravent.desktop.desk import Desk, Move
from paravent.desktop.i18n import say
from paravent.rules.core.blocks import Figure
from paravent.rules.core.errors import Refused
from paravent.rules.core.registry import system
from paravent.rules.core.text import Label, Text


class Found(NamedTuple):
    kind: Label
    move: Move
    text: Label = ""
    """Searched too, but not shown."""


def everything(desk: Desk, moves: Sequence[Move]) -> list[Found]:
    world = desk.world
    usable: dict[str, Move] = {}
    for move in moves:
        if not move.why_not:
            usable.setdefault(say(move.label), move)
    found = [Found(Text("Command"), move) for move in usable.values()]
    copies = [each for each in world.summaries().values() if each.owner and each.owner == world.campaign.fight]
    for kind, listed in (
        (Text("Character"), world.listed("character") + copies),
        (Text("Encounter"), world.listed("encounter")),
    ):
        found += [
            Found(kind, Move(each.name, partial(desk.go, None, each.id)), f"{each.player} {each.group}")
            for each in listed
        ]
    if who := desk.character:
        with suppress(Refused):
            for figure in _figures(system(who.system).sheet(world, who.id)):
                if figure.action:
                    found.append(Found(who.name, Move(figure.label, partial(desk.perform, figure.action))))
    rules = desk.system.reference
    return found + [
        Found(Text("Rule"), Move(title, partial(desk.noticed.emit, title, [text])), text) for title, text in rules
    ]


def _figures(part: object) -> Iterator[Figure]:
    if isinstance(part, Figure):
        yield part
    elif isinstance(part, tuple):
        for inner in part:
            yield from _figures(inner)
