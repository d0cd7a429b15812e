"""Running text, which may start in a narrow column and end across the next page."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from paravent.printing.drawing.style import BODY, DETAIL, PAD
from paravent.printing.drawing.typeset import printable
from paravent.printing.layout.galley import as_strips, total_height
from paravent.printing.layout.markup import SECRET, Compositor
from paravent.printing.layout.sections import ROW_HEIGHT, TITLE_HEIGHT, Cell, Section, Strip, Voice, text_row
from paravent.rules.core.prose.marked import marked_pieces
from paravent.rules.core.prose.pieces import Piece, Run
from paravent.rules.core.systems.blocks import Passage, PassageList
from paravent.rules.core.words.text import Text

LEADING, INSET = 11.2, 4.0
FEWEST_LINES = 3
NARROW, WIDEST_LABEL = 220.0, 100.0


def tidied(text: str) -> str:
    """Without runs of empty lines, which could fill pages with nothing."""
    lines = (line.rstrip() for line in printable(text).split("\n"))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip("\n")


class Prose(NamedTuple):
    title: Text
    text: Sequence[Piece] = ()
    secret: bool = False
    continued: bool = False
    compositor: Compositor = Compositor(BODY, LEADING, LEADING * 0.6)

    @classmethod
    def plain(cls, title: Text, text: str) -> "Prose":
        return cls(title, [Piece("paragraph", (Run(text),))])

    @classmethod
    def notes(cls, title: Text, markdown: str, voice: Voice, *, secret: bool = False) -> "Prose":
        """Secret passages are marked: a player's handout has none left."""
        text = [] if voice.blank else notes_pieces(markdown)
        prose = cls(title, text, secret)
        return prose._replace(compositor=replace(prose.compositor, secret=voice.say(SECRET)))

    def section(self) -> Section:
        return Section(
            self.title,
            [self._lines] if self.text else [],
            dashed=self.secret,
            spare=lambda _: [Strip(ROW_HEIGHT)],
            spare_rows=1 if self.secret else 3,
            continued=self.continued,
        )

    def split(self, width: float, room: float) -> tuple["Prose | None", "Prose | None"]:
        """What a column of that size holds, and what is left."""
        if not self.text:
            return (self if room >= TITLE_HEIGHT + ROW_HEIGHT else None), None
        head, tail = self.compositor.split(self.text, width - 2 * PAD, room - TITLE_HEIGHT - 2 * INSET)
        if not tail:
            return self, None
        if total_height(self.compositor.lines(head, width - 2 * PAD)) < FEWEST_LINES * LEADING - 0.01:
            return None, self
        return self._replace(text=head), self._replace(text=tail, continued=True)

    def _lines(self, width: float) -> list[Strip]:
        return [Strip(INSET), *as_strips(self.compositor.lines(self.text, width)), Strip(INSET)]


def notes_pieces(markdown: str) -> list[Piece]:
    return marked_pieces(text) if (text := tidied(markdown)) else []


def passage_list(block: PassageList, voice: Voice) -> Section:
    return Section(block.title, [partial(_passage, passage, voice) for passage in block.passages], pliable=True)


def _passage(passage: Passage, voice: Voice, width: float) -> list[Strip]:
    """An empty one keeps its line, for the pencil."""
    label, text = voice.say(passage.label), "" if voice.blank else tidied(voice.language.say(passage.text))
    style = BODY._replace(size=8)
    if not text or not label:
        return text_row([Cell(text, style, 0, width), Cell(label, DETAIL, 0, width)])
    if width < NARROW:
        heading = text_row([Cell(label, DETAIL, 0, width)], inset=0)
        return [Strip(2), *heading, *text_row([Cell(text, style, 0, width)], inset=0), Strip(3)]
    left = min(width * 0.31, WIDEST_LABEL)
    return text_row([Cell(text, style, left, width - left), Cell(label, DETAIL, 0, left - 6)])
