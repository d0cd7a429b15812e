"""Character sheets as a PDF. Only handouts come in, so nothing else can leak out."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from reportlab.lib.utils import ImageReader

from paravent.printing.blocks.holdings import holdings_list
from paravent.printing.blocks.kinds import section_for
from paravent.printing.drawing.pen import Pen
from paravent.printing.drawing.pictures import PictureSource as PictureSource
from paravent.printing.drawing.pictures import portrait_image
from paravent.printing.drawing.style import MARGIN, Paper
from paravent.printing.layout import furniture
from paravent.printing.layout.book import SCALES, Book
from paravent.printing.layout.flow import Page, has_optional, paginate
from paravent.printing.layout.prose import Prose, tidied
from paravent.printing.layout.sections import Strip
from paravent.rules.core.paper.holdings import holdings_apart, is_bare
from paravent.rules.core.paper.printouts import handout
from paravent.rules.core.public.view import Handout
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.world import Amended, State, World
from paravent.rules.core.systems.registry import system
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Language, Text


def sheets_pdf(
    handouts: Sequence[Handout],
    language: Language,
    *,
    picture: PictureSource = lambda _: None,
    paper: Paper = "a4",
    blank: bool = False,
    progress: Callable[[int], None] | None = None,
) -> bytes:
    """`progress` is told how many sheets are done, after each one. What it raises stops the work."""
    book = SheetBook(language, picture=picture, paper=paper, blank=blank)
    for done, each in enumerate(handouts, 1):
        for _ in book.add(each):
            pass
        if progress:
            progress(done)
    return book.finish()


def blank_handout(system_id: str, campaign: State | None = None) -> Handout:
    """A nameless player’s character, which gives a blank sheet its labels, under the campaign’s house rules."""
    character = system(system_id).character_type(id=Id(-1), system=system_id, party=True)
    return handout(Amended(campaign or World(), {character.id: character}), character.id)


class Layout(NamedTuple):
    """The first page is framed by a masthead and a strip of rules; the others have a running header."""

    head: Strip
    rules: Strip
    pages: list[Page]
    scale: float


class SheetBook(Book[Handout]):
    title = Text("Character sheets")

    def add(self, handout: Handout) -> Iterator[None]:
        layout = self._fitted(handout)
        self._bookmark(self._voice.value(handout.name))
        pen = self._pen(handout.accent)
        for number in range(1, len(layout.pages) + 1):
            self._draw_page(pen, handout, layout, number)
            self._end_page(pen, handout.system, number, len(layout.pages))
            yield

    def _fitted(self, handout: Handout) -> Layout:
        """Type shrinks a little, if that keeps a sheet on one page, or makes room there for its empty lists."""
        wished, best = any(map(is_bare, holdings_apart(handout.sheet)[1])), self._lay_out(handout, 1)

        def lack(layout: Layout) -> tuple[bool, bool]:
            return len(layout.pages) > 1, wished and not has_optional(layout.pages)

        for scale in SCALES[1:] if len(best.pages) <= 2 else ():
            if any(lack(best)):
                best = min(best, self._lay_out(handout, scale), key=lack)
        return best

    def _gm_notes(self, handout: Handout) -> list[Prose]:
        secrets = Prose.notes(Text("GM notes"), handout.gm_notes, self._voice, secret=True)
        return [secrets] * bool(secrets.text)

    def _is_gm_copy(self, handout: Handout) -> bool:
        return not self._voice.blank and bool(handout.has_secrets or tidied(handout.gm_notes))

    def _lay_out(self, handout: Handout, scale: float) -> Layout:
        voice, width, height = self._voice, self._width / scale, self._height / scale
        (sheet, holdings), gm_copy = holdings_apart(handout.sheet), self._is_gm_copy(handout)
        head, overflow = furniture.masthead(handout, self._portrait(handout), voice, width, gm_copy=gm_copy)
        rules = furniture.rules_strip(sheet.reminders, voice, width)
        texts = [
            *overflow,
            Prose.notes(Text("Notes"), handout.notes, voice),
            *self._gm_notes(handout),
        ]
        main, side = ([section_for(block, voice) for block in blocks] for blocks in (sheet.main, sheet.side))
        if voice.blank and main and main[-1].pliable:  # The main column's room is better spent on lines for the lists.
            side.append(main.pop())
        first, later = height - head.height - rules.height, height - furniture.RUNNING_HEIGHT
        loose = [holdings_list(block, voice) for block in holdings]
        return Layout(head, rules, paginate(main, side, texts, width, first, later, loose), scale)

    def _draw_page(self, pen: Pen, handout: Handout, layout: Layout, number: int) -> None:
        voice, (head, rules, pages, scale) = self._voice, layout
        with pen.scaled(MARGIN, MARGIN, scale):
            if number == 1:
                head.draw(pen, 0, 0)
                rules.draw(pen, 0, self._height / scale - rules.height)
            else:
                name, gm_copy = voice.value(handout.name), self._is_gm_copy(handout)
                furniture.running_header(pen, 0, 0, self._width / scale, name, voice, gm_copy=gm_copy)
            for column in pages[number - 1]:
                column.draw(pen, 0, head.height if number == 1 else furniture.RUNNING_HEIGHT, voice)

    def _portrait(self, handout: Handout) -> ImageReader | None:
        if handout.portrait and not self._voice.blank:
            with suppress(Refused):
                return portrait_image(self._picture(handout.portrait))
        return None
