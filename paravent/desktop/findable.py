"""What the search box searches."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QApplication

from paravent.desktop.desk import Desk, Move
from paravent.desktop.i18n import say
from paravent.desktop.menus.paper import show_tables
from paravent.rules.core.blocks import Figure
from paravent.rules.core.errors import Refused
from paravent.rules.core.parts import part
from paravent.rules.core.registry import system
from paravent.rules.core.tables import NONE, Tables
from paravent.rules.core.text import Label, Text, joined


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
    return found + list(_rules(desk))


def _rules(desk: Desk) -> Iterator[Found]:
    tables = part(desk.system, Tables)
    for heading, text in tables.in_brief(desk.world):
        yield Found(Text("Rule"), Move(heading, partial(desk.noticed.emit, heading, [text])), text)
    for table in tables.all(desk.world):
        title = say(table.title)
        for row in table.rows:
            cells = [say(joined([cell])) for cell in row]
            named = zip(table.columns or [""] * len(cells), cells, strict=True)
            # The mark keeps a row from coming before a command or a character of the same name.
            words = "› " + " · ".join(f"{say(column)} {cell}".strip() for column, cell in named if cell != NONE)
            yield Found(title, Move(words, partial(_look_up, desk, title, cells)), title)


def _look_up(desk: Desk, title: str, cells: list[str]) -> None:
    from paravent.desktop.window import Window

    for window in QApplication.topLevelWidgets():
        if isinstance(window, Window) and window.desk is desk:
            show_tables(window, (title, cells))


def _figures(piece: object) -> Iterator[Figure]:
    if isinstance(piece, Figure):
        yield piece
    elif isinstance(piece, tuple):
        for inner in piece:
            yield from _figures(inner)
