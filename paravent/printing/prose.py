"""Running text, which may start in a narrow column and end across the next page."""

import re
from itertools import islice
from typing import NamedTuple

from paravent.printing.sections import ROW_HEIGHT, TITLE_HEIGHT, Section, Strip
from paravent.printing.style import BODY, PAD
from paravent.printing.typeset import breaks, printable, wrap
from paravent.rules.core.text import Text

LEADING, INSET = 11.2, 4.0
FEWEST_LINES = 3


def tidied(text: str) -> str:
    """Without runs of empty lines, which could fill pages with nothing."""
    lines = (line.rstrip() for line in printable(text).split("\n"))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip("\n")


class Prose(NamedTuple):
    title: Text
    text: str
    secret: bool = False
    continued: bool = False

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
        most = max(0, int((room - TITLE_HEIGHT - 2 * INSET) // LEADING))
        ends = [end for _, end in islice(breaks(self.text, BODY, width - 2 * PAD), most)]
        if ends and ends[-1] >= len(self.text):
            return self, None
        if len(ends) < FEWEST_LINES:
            return None, self
        head, tail = self.text[: ends[-1]].rstrip(), self.text[ends[-1] :].lstrip("\n")
        return self._replace(text=head), self._replace(text=tail, continued=True)

    def _lines(self, width: float) -> list[Strip]:
        return [Strip(INSET), *map(_line, wrap(self.text, BODY, width)), Strip(INSET)]


def _line(text: str) -> Strip:
    return Strip(LEADING, lambda pen, x, y: pen.text(x, y + LEADING / 2, text, BODY))
