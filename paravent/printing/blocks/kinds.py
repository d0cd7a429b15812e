"""Says which function draws each kind of block. A new kind fails type checking until it is listed here."""

from typing import assert_never

from paravent.printing.blocks.body import body_figure
from paravent.printing.blocks.gauges import bar_list, track_list
from paravent.printing.blocks.rows import row_list
from paravent.printing.blocks.tables import figure_grid, score_grid
from paravent.printing.layout.prose import passage_list
from paravent.printing.layout.sections import Section, Voice
from paravent.rules.core.systems.blocks import (
    BarList,
    Block,
    BodyFigure,
    FigureGrid,
    PassageList,
    RowList,
    ScoreGrid,
    TrackList,
)


def section_for(block: Block, voice: Voice) -> Section:
    match block:
        case ScoreGrid():
            return score_grid(block, voice)
        case RowList():
            return row_list(block, voice)
        case FigureGrid():
            return figure_grid(block, voice)
        case TrackList():
            return track_list(block, voice)
        case BarList():
            return bar_list(block, voice)
        case BodyFigure():
            return body_figure(block, voice)
        case PassageList():
            return passage_list(block, voice)
        case _:
            assert_never(block)
