"""The rows of the log, laid out when first needed and drawn when first seen."""

import re
from abc import ABC, abstractmethod
from functools import cached_property, partial

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter, QPixmap, QTextCharFormat, QTextLayout, QTextOption

from paravent.database.file.retelling import LogEntry
from paravent.desktop.i18n import said_spans, say
from paravent.desktop.kit import drawing
from paravent.desktop.kit.dice import draw_die
from paravent.desktop.kit.theme import Look, colours, font
from paravent.desktop.tray.panel import lines
from paravent.rules.core.play.headlines import Act, acts
from paravent.rules.core.state.events import Event
from paravent.rules.core.words.text import Text, joined

INDENT, GUTTER, PADDING = 17, 22, 4
_DIE, _DIE_STEP, _MOST_DICE = 18, 20, 60


def event_text(event: Event) -> str:
    faces = " ".join(str(die.face) for die in event.dice)
    head = joined([event.text, faces, event.result or ""])
    return "\n".join([say(head), *(f"    {say(reason)}" for reason in event.reasons)])


def unbroken(spans: list[tuple[str, bool]]) -> str:
    """A line never breaks before the number that ends a name, nor between a figure and its unit."""
    whole = "".join(re.sub(r" (?=\d+$)", "\u00a0", words) if is_name else words for words, is_name in spans)
    return re.sub(r"(?<=[ −+(])(\d+) (?=[^\W\d])", "\\1\u00a0", whole)


def _paragraph(spans: list[tuple[str, bool]], role: str, width: int) -> QTextLayout:
    layout = QTextLayout(unbroken(spans).replace("\n", "\u2028"), font(role))
    option, formats, start = QTextOption(), [], 0
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    for words, is_name in spans:
        length = len(words.encode("utf-16-le", "replace")) // 2
        if is_name:
            bold, span = QTextCharFormat(), QTextLayout.FormatRange()
            bold.setFontWeight(600)
            span.start, span.length, span.format = start, length, bold
            formats.append(span)
        start += length
    layout.setFormats(formats)
    layout.setCacheEnabled(True)
    layout.beginLayout()
    top = 0.0
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        line.setPosition(QPointF(0, top))
        top += line.height() + 1
    layout.endLayout()
    return layout


class Row(ABC):
    words: str
    """For a screen reader."""
    head: "Headline"
    _width = _height = 0

    def height(self, width: int) -> int:
        if width != self._width:
            self._width, self._height = width, self._lay_out(width)
        return self._height

    def picture(self, is_open: bool, ratio: float) -> QPixmap:
        draw = partial(self._draw, is_open=is_open)
        return drawing.picture_of(QSizeF(self._width, self._height), ratio, draw, colours().panel)

    @abstractmethod
    def _lay_out(self, width: int) -> int: ...

    @abstractmethod
    def _draw(self, painter: QPainter, is_open: bool) -> None: ...


class Headline(Row):
    """An action in one line. The view draws its pencil, which comes and goes with the mouse."""

    def __init__(self, entry: LogEntry, rank: int, act: Act) -> None:
        self.entry, self.act, self.head = entry, act, self
        self.key = entry.step, rank
        line = joined([act.line, Text("corrected")]) if entry.is_retold else act.line
        self._line, self.words = line, say(line)
        self._concealed = any(event.concealed for event in act.events)

    @cached_property
    def details(self) -> list["Detail"]:
        """Without a line that would only repeat this one."""
        found = [Detail(self, event) for event in self.act.events]
        return [each for each in found if each.has_text or each.event.reasons or each.event.dice]

    def _lay_out(self, width: int) -> int:
        room = width - INDENT - GUTTER - 16 * self._concealed
        self._text = _paragraph(said_spans(self._line), "body", room)
        return round(self._text.boundingRect().height()) + 2 * PADDING + 1

    def _draw(self, painter: QPainter, is_open: bool) -> None:
        c = colours()
        painter.fillRect(0, 0, self._width, 1, c.line)
        drawing.icon(painter, 0, PADDING + 10, "chevron-down" if is_open else "chevron-right", c.muted, 13)
        painter.setPen(c.muted if self.entry.is_correction else c.text)
        self._text.draw(painter, QPointF(INDENT, PADDING + 1))
        if self._concealed:
            drawing.icon(painter, self._width - GUTTER - 14, PADDING + 10, "eye-off", c.muted, 13)


class Detail(Row):
    """One event, with its dice and its reasons."""

    def __init__(self, head: Headline, event: Event) -> None:
        self.head, self.event, self.words = head, event, event_text(event)
        self.has_text = event is not head.act.events[0] or event.text != head.act.head

    def _lay_out(self, width: int) -> int:
        event, width = self.event, width - INDENT
        spans = said_spans(event.text)
        self._text = _paragraph(spans, "body", width - 18 * event.concealed) if self.has_text else None
        self._reasons = _paragraph([(lines(event.reasons), False)], "small", width) if event.reasons else None
        self._across = max(1, (width - 70) // _DIE_STEP)
        self._dice_top = round(self._text.boundingRect().height()) + 2 if self._text else 0
        rows = max(1, -(-min(len(event.dice), _MOST_DICE) // self._across)) if event.result or event.dice else 0
        self._reasons_top = self._dice_top + rows * _DIE_STEP
        return self._reasons_top + (round(self._reasons.boundingRect().height()) if self._reasons else -2) + 7

    def _draw(self, painter: QPainter, is_open: bool) -> None:
        c, event, width = colours(), self.event, self._width - INDENT
        painter.translate(INDENT, 0)
        if self._text:
            painter.setPen(c.text)
            self._text.draw(painter, QPointF(0, 0))
            if event.concealed:
                drawing.icon(painter, width - 14, 8, "eye-off", c.muted, 13)
        for position, die in enumerate(event.dice[:_MOST_DICE]):
            line, place = divmod(position, self._across)
            draw_die(painter, QRectF(place * _DIE_STEP, self._dice_top + line * _DIE_STEP, _DIE, _DIE), die, Look.dark)
        if event.result:
            left = min(len(event.dice), self._across) * _DIE_STEP + 4 * bool(event.dice)
            drawing.write(painter, QRectF(left, self._dice_top, width - left, _DIE), say(event.result), "chip", c.text)
        if self._reasons:
            painter.setPen(c.muted)
            self._reasons.draw(painter, QPointF(0, self._reasons_top))


def headlines(entry: LogEntry) -> list[Headline]:
    """Newest first."""
    return [Headline(entry, rank, act) for rank, act in enumerate(acts(entry.title, entry.events))][::-1]
