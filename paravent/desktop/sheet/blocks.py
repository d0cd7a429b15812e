"""Draws each kind of block."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLayout, QSizePolicy, QWidget

from paravent.desktop.desk.desk import Desk
from paravent.desktop.i18n import current_language, say
from paravent.desktop.kit.buttons import Button
from paravent.desktop.kit.layout import Card, Recycled, W, added, column, heading, row
from paravent.desktop.kit.theme import GAP, PAD
from paravent.desktop.sheet.body import Body
from paravent.desktop.sheet.cells import FigureView
from paravent.desktop.sheet.lines import BarLine, PassageLine, ScoreCard, TrackLine
from paravent.desktop.sheet.row_line import RowLine
from paravent.desktop.sheet.scores import MeterLine
from paravent.rules.core.play.forms import Action
from paravent.rules.core.systems.blocks import (
    BarList,
    Block,
    BodyFigure,
    FigureGrid,
    Meter,
    PassageList,
    RowList,
    ScoreGrid,
    TrackList,
)


class BlockView(QWidget):
    """`wide` lays a block across a whole page, with no title or card of its own."""

    def __init__(self, desk: Desk, first: Any, wide: bool = False) -> None:
        super().__init__()
        self.desk = desk
        self.block: Any = None
        self.wide = wide
        self.entries: Recycled[Any]
        if wide:
            column(self.build(first), on=self)
        else:
            title = heading(say(first.title))
            title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            column(title, self.build(first), gap=6, on=self)

    def build(self, first: Any) -> QWidget | QLayout:
        raise NotImplementedError

    def items(self, block: Any) -> Sequence[Any]:
        """Every block lists its entries right after its title."""
        entries: Sequence[Any] = block[1]
        return entries

    def present(self, block: Any) -> None:
        if block != self.block:
            self.block = block
            for entry, item in self.entries.take(self.items(block)):
                entry.present(item)
            self.present_rest(block)

    def present_rest(self, block: Any) -> None:
        """What a block has besides its entries."""

    def framed(self, *items: QWidget | QLayout, margins: tuple[int, int, int, int]) -> QWidget:
        frame = QWidget() if self.wide else Card()
        column(*items, gap=2, margins=0 if self.wide else margins, on=frame)
        return frame

    def offer(self, buttons: Recycled[Button], actions: Sequence[Action]) -> None:
        for button, move in buttons.take(self.desk.moves(actions)):
            button.glyph = "" if move.place == "menu" else "plus"
            button.present(say(move.label))
            button.on_click = move.run


def _grid(columns: int, gap: int) -> QGridLayout:
    grid = QGridLayout()
    grid.setSpacing(gap)
    for position in range(columns):
        grid.setColumnStretch(position, 1)
    return grid


def _placed(grid: QGridLayout, position: int, columns: int, widget: W) -> W:
    grid.addWidget(widget, *divmod(position, columns))
    return widget


class ScoreGridView(BlockView):
    def build(self, first: ScoreGrid) -> QLayout:
        grid = _grid(first.columns, GAP - 2)
        self.entries = Recycled(lambda at: _placed(grid, at, first.columns, ScoreCard(self.desk)))
        return grid


class RowListView(BlockView):
    def build(self, first: RowList) -> QWidget:
        across = first.columns
        self._lines, adders = _grid(across, 0), row()
        self._lines.setHorizontalSpacing(8)
        self._count = 0
        self.entries = Recycled(lambda _: added(self._lines, RowLine(self.desk, narrow=across > 1)))
        self.adders = Recycled(lambda _: added(adders, Button(kind="quiet", icon="plus")))
        return self.framed(self._lines, row(adders, None, margins=(0, 2, 0, 0)), margins=(PAD, 2, 6, 4))

    def items(self, block: RowList) -> Sequence[Any]:
        return block.ordered(current_language())

    def present_rest(self, block: RowList) -> None:
        if len(block.rows) != self._count:  # Long lists read down each column in turn.
            self._count, down = len(block.rows), -(-len(block.rows) // block.columns)
            for position, line in enumerate(self.entries.shown):
                self._lines.removeWidget(line)
                self._lines.addWidget(line, position % down, position // down, Qt.AlignmentFlag.AlignTop)
        widths = [line.chip_width for line in self.entries.shown if line.chip_width]
        if block.columns > 1:  # The long figure of one changed skill must not cut the names of all the others.
            widths = [each for each in widths if each <= 1.4 * min(widths)]
        for line in self.entries.shown:
            line.align(max([line.chip_width, *widths]))
            is_ruled = bool(block.add) or block.columns > 1 or line is not self.entries.shown[-1]
            if line.is_ruled != is_ruled:
                line.is_ruled = is_ruled
                line.update()
        self.offer(self.adders, block.add)


class FigureGridView(BlockView):
    def build(self, first: FigureGrid) -> QWidget:
        grid = _grid(first.columns, 0)
        grid.setHorizontalSpacing(20)
        self.entries = Recycled(lambda at: _placed(grid, at, first.columns, FigureView(self.desk, "line")))
        return self.framed(grid, margins=(6, 6, 6, 6))

    def items(self, block: FigureGrid) -> Sequence[Any]:
        return block.ordered(current_language())


class TrackListView(BlockView):
    def build(self, first: TrackList) -> QWidget:
        lines = row(gap=16) if self.wide else column(gap=2)
        kinds: list[Callable[[Desk], QWidget]] = [
            MeterLine if isinstance(track, Meter) else TrackLine for track in first.tracks
        ]
        self.entries = Recycled(lambda at: added(lines, kinds[at](self.desk)))
        return self.framed(lines, margins=(PAD, 6, PAD - 3, 6))


class BarListView(BlockView):
    def build(self, first: BarList) -> QWidget:
        bars, slots = (row(gap=16), row(gap=16)) if self.wide else (column(gap=0), column(gap=0))
        self.entries = Recycled(lambda _: added(bars, BarLine(self.desk, self.wide)))
        self.slots = Recycled(lambda _: added(slots, self._slot()))
        self._both = row(bars, slots, gap=16) if self.wide else column(bars, slots, gap=0)
        return self.framed(self._both, margins=(PAD, 8, PAD, 4))

    def _slot(self) -> Button:
        slot = Button(kind="slot" if self.wide else "quiet", icon="plus")
        if self.wide:
            slot.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
            slot.setMinimumHeight(54)
        return slot

    def present_rest(self, block: BarList) -> None:
        free = block.free_slots if self.wide else min(block.free_slots, 1)
        self.offer(self.slots, [block.add] * free if block.add else [])
        if self.wide:
            self._both.setSpacing(16 if free and block.bars else 0)
            self._both.setStretch(0, len(block.bars))
            self._both.setStretch(1, free)


class BodyFigureView(BlockView):
    def build(self, first: BodyFigure) -> QWidget:
        holder = column()
        self.entries = Recycled(lambda _: added(holder, Body()))
        return self.framed(holder, margins=(8, 8, PAD, 8))

    def items(self, block: BodyFigure) -> Sequence[BodyFigure]:
        return [block]


class PassageListView(BlockView):
    def build(self, first: PassageList) -> QWidget:
        lines = column(gap=6)
        self.entries = Recycled(lambda _: added(lines, PassageLine(self.desk)))
        return self.framed(lines, margins=(PAD, 8, PAD, PAD))


def _outline(block: Block) -> object:
    """What a block's view cannot change without being made anew."""
    kinds = [type(track) for track in block.tracks] if isinstance(block, TrackList) else None
    return type(block), block.title, getattr(block, "columns", 1), kinds


VIEWS: dict[type, type[BlockView]] = {
    ScoreGrid: ScoreGridView,
    RowList: RowListView,
    FigureGrid: FigureGridView,
    TrackList: TrackListView,
    BarList: BarListView,
    BodyFigure: BodyFigureView,
    PassageList: PassageListView,
}


class BlockColumn(QWidget):
    def __init__(self, desk: Desk, wide: bool = False) -> None:
        super().__init__()
        self._desk, self._wide = desk, wide
        self._column = column(gap=14, on=self)
        self._outline: list[object] = []
        self.views: list[BlockView] = []

    def present(self, blocks: Sequence[Block]) -> None:
        if (outline := [_outline(block) for block in blocks]) != self._outline:
            self._renew(blocks, outline)
        for view, block in zip(self.views, blocks, strict=True):
            view.present(block)

    def _renew(self, blocks: Sequence[Block], outline: list[object]) -> None:
        """Blocks that stay keep their view: a first wound adds one, and its track must not lose the keyboard."""
        spare, self.views = list(zip(self._outline, self.views, strict=True)), []
        for position, (block, shape) in enumerate(zip(blocks, outline, strict=True)):
            at = next((at for at, (own, _) in enumerate(spare) if own == shape), None)
            view = VIEWS[type(block)](self._desk, block, self._wide) if at is None else spare.pop(at)[1]
            self._column.removeWidget(view)
            self._column.insertWidget(position, view)
            self.views.append(view)
        for _, view in spare:
            view.hide()
            view.deleteLater()
        self._outline = outline
