"""The learning ledger: what is under way, all that has been gained, and lines for what is to come."""

from collections.abc import Iterator
from functools import partial

from paravent.printing.blocks.kinds import section_for
from paravent.printing.drawing.style import BODY, CAPTION, DETAIL, MARGIN, STRONG, Style
from paravent.printing.layout import furniture
from paravent.printing.layout.book import Book
from paravent.printing.layout.flow import run_on
from paravent.printing.layout.sections import ROW_HEIGHT, Cell, Section, Strip, Voice, text_row
from paravent.rules.core.paper.printouts import LedgerHandout
from paravent.rules.core.systems.blocks import LedgerLine
from paravent.rules.core.words.clock import day_text
from paravent.rules.core.words.text import Label, Text

DATE_WIDTH, WHAT_SHARE = 62.0, 0.42


class LedgerBook(Book[LedgerHandout]):
    title = Text("Learning ledger")

    def add(self, handout: LedgerHandout) -> Iterator[None]:
        voice, name = self._voice, self._voice.say(handout.name)
        titles = (Text("When##ledger"), Text("What changed"), Text("Details##ledger"))
        empty = lambda _: [Strip(ROW_HEIGHT)]  # noqa: E731
        history = Section(
            Text("History##ledger"),
            [partial(_line, line, voice) for line in handout.lines] or [empty],
            spare=empty,
            spare_rows=1,
            header=partial(_row, titles, (CAPTION,) * 3, voice),
        )
        sections = [section_for(handout.progress, voice), history]
        pages = run_on(sections, self._width, self._height - furniture.RUNNING_HEIGHT)
        pages[-1].add_spare_rows(fill=True)
        pen = self._pen(handout.accent)
        self._bookmark(name)
        for number, page in enumerate(pages, 1):
            furniture.running_header(pen, MARGIN, MARGIN, self._width, name, voice, gm_copy=False, kind=self.title)
            page.draw(pen, MARGIN, MARGIN + furniture.RUNNING_HEIGHT, voice)
            self._end_page(pen, handout.system, number, len(pages))
            yield


def _line(line: LedgerLine, voice: Voice, width: float) -> list[Strip]:
    when = "" if line.minutes is None else day_text(line.minutes)
    return _row((when, line.text, line.detail), (DETAIL, STRONG if line.milestone else BODY, DETAIL), voice, width)


def _row(labels: tuple[Label, ...], styles: tuple[Style, ...], voice: Voice, width: float) -> list[Strip]:
    edges = (0, DATE_WIDTH, DATE_WIDTH + width * WHAT_SHARE, width + 8)
    return text_row(
        [
            Cell(voice.say(label), style, left, right - left - 8)
            for label, style, left, right in zip(labels, styles, edges, edges[1:], strict=False)
        ]
    )
