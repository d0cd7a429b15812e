"""Conditions, features and belongings: plain lists, but for the money that heads the last."""

from collections.abc import Callable
from functools import partial

from paravent.printing.blocks.rows import row_list
from paravent.printing.drawing.pen import Pen
from paravent.printing.drawing.style import BODY, MUTED, STRONG
from paravent.printing.layout.sections import Cell, Item, Section, Strip, Voice, text_row
from paravent.rules.core.paper.holdings import is_bare, purse_of
from paravent.rules.core.systems.blocks import Number, Row, RowList
from paravent.rules.core.words.text import Text

WELL_WIDTH, WELL_HEIGHT = 72.0, 14.0
Fill = Callable[[Pen, float, float, Number, str], None]
"""Puts an amount in its box, given the box's left edge and its middle."""


def amount(purse: Number, voice: Voice) -> str:
    """With the language's decimal sign. Nothing at all leaves the box to the pencil."""
    whole, _, cents = purse.written.partition(".")
    figure = Text("{whole}.{cents}", whole=whole, cents=cents) if cents else whole
    return "" if figure == "0" else voice.value(figure)


def _in_grey(pen: Pen, x: float, middle: float, purse: Number, written: str) -> None:
    pen.text(x + 4, middle, written, BODY._replace(colour=MUTED), within=WELL_WIDTH - 8)


def holdings_list(
    block: RowList, voice: Voice, listed: Callable[[RowList, Voice], Section] = row_list, fill: Fill = _in_grey
) -> Section:
    money: list[Item] = [partial(_money, row, purse, voice, fill) for row in block.rows if (purse := purse_of(row))]
    section = listed(block._replace(rows=tuple(row for row in block.rows if not purse_of(row))), voice)
    return section._replace(items=[*money, *section.items], optional=is_bare(block))


def _money(row: Row, purse: Number, voice: Voice, fill: Fill, width: float) -> list[Strip]:
    def beside(pen: Pen, x: float, middle: float) -> None:
        pen.frame(x + width - WELL_WIDTH, middle - WELL_HEIGHT / 2, WELL_WIDTH, WELL_HEIGHT, 3)
        fill(pen, x + width - WELL_WIDTH, middle, purse, amount(purse, voice))

    return text_row([Cell(voice.say(row.name), STRONG, 0, width - WELL_WIDTH - 4)], beside, 4.5)
