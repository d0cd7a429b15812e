"""The GM's binder as a booklet: contents, pages, then the encounters and characters that they mention."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial

from paravent.printing.blocks.stat_block import stat_block
from paravent.printing.books.cards import track_lines
from paravent.printing.books.encounter import stat_blocks
from paravent.printing.drawing.pen import Pen
from paravent.printing.drawing.pictures import Pictures
from paravent.printing.drawing.style import ACCENT, BOOK, DETAIL, HEADING, MARGIN, MUTED, REGULAR, SERIF, Style
from paravent.printing.drawing.typeset import abridged, width_of
from paravent.printing.layout import furniture
from paravent.printing.layout.book import Book
from paravent.printing.layout.galley import Line, also, gap, kept_together, paged
from paravent.printing.layout.markup import SECRET, Compositor
from paravent.printing.layout.sections import Strip, Voice
from paravent.printing.layout.spans import FOLIO, Span, draw_spans, in_fonts, spans_of
from paravent.rules.core.paper.booklet import Appendix, Chapter, Loot, anchor
from paravent.rules.core.paper.printouts import EncounterHandout
from paravent.rules.core.prose.links import link_key
from paravent.rules.core.prose.pieces import Piece, Run, Runs, words_of
from paravent.rules.core.public.view import Handout
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.pages import GENRES
from paravent.rules.core.words.text import Label, Text

TEXT, LISTED = Style(BOOK, 10), Style(REGULAR, 8.5)
SIDE, RIGHT, MOST_LEVELS = 92.0, 14.0, 4
"""The left margin says what each page is, and leaves room for a punch."""
ENLARGED = 1.15
"""Stat blocks are made for cards."""
_KIND = HEADING._replace(size=6.2, colour=MUTED)
_TO_TICK = ("scene", "place", "clue", "handout")


class BinderGalley:
    """The booklet as one column of lines, with what its contents list."""

    def __init__(self, voice: Voice, pictures: Pictures, width: float, height: float) -> None:
        self._voice, self._width, self._height = voice, width - SIDE - RIGHT, height
        self._lines: list[Line] = []
        self._contents: list[Line] = []
        self._folder: list[str] = []
        self._folios: dict[str, int] = {}
        self._chapters = 0
        self.names: dict[str, str] = {}
        """Those of the pages, encounters and characters, by anchor."""
        self._compositor = Compositor(
            TEXT,
            leading=14,
            spacing=6,
            headings=(1.25, 1.12, 1),
            secret=voice.say(SECRET),
            pictures=pictures,
            tallest_picture=height * 0.55,
            spans=self._referring,
            folios=self._folio,
        )

    def add_chapter(self, chapter: Chapter) -> None:
        self._enter(chapter.folder.split("/") if chapter.folder else [])
        self._open(chapter.id, chapter.name, GENRES[chapter.genre], chapter.done if chapter.genre in _TO_TICK else None)
        self._chapters += 1
        text = chapter.text
        if text and text[0].level == 1 and link_key(words_of(text[0].runs)) == link_key(chapter.name):
            text = text[1:]
        self._write(chapter.id, text)
        if chapter.loot:
            listed = replace(self._compositor, body=LISTED, leading=12)
            lines = listed.lines([self._loot(each) for each in chapter.loot], self._width)
            self._lines += [gap(8), self._beside(lines[0], Text("Loot##page"), 6), *lines[1:]]
        self._lines.append(gap(22))

    def add_appendix(self, appendix: Appendix) -> Iterator[None]:
        for id, encounter, notes in appendix.encounters:
            self._enter([self._voice.say(Text("Encounters"))], apart=id == appendix.encounters[0][0])
            self._encounter(id, encounter, notes)
            yield
        for id, sheet in appendix.characters:
            self._enter([self._voice.say(Text("Characters"))], apart=id == appendix.characters[0][0])
            self._character(id, sheet)
            yield

    def pages(self, title: str) -> list[list[Line]]:
        """A lone page needs no contents."""
        pages = paged(self._lines, self._height)
        if self._chapters > 1:
            key = Text("What is shaded, or beside a dashed line, is secret.")
            foot = self._compositor.paragraph([Span(self._voice.say(key), DETAIL)], self._width)
            head = [Line(30), *self._title(title, 26), *self._part(self._voice.say(Text("Contents")))]
            pages[:0] = paged([*head, *self._contents, gap(14), *foot], self._height)
        for number, page in enumerate(pages, 1):
            for line in page:
                self._folios.setdefault(line.anchor, number)
        return pages

    def _folio(self, anchor: str) -> int | None:
        """A heading that is not there leads to its page."""
        return self._folios.get(anchor) or self._folios.get(anchor.partition("#")[0])

    def _referring(self, runs: Runs, style: Style) -> list[Span]:
        spans: list[Span] = []
        before, after = self._voice.say(Text("(p. {number})", number="|")).replace(" ", "\u00a0").split("|")
        small = Style(REGULAR, style.size * 0.78, MUTED)
        for run in runs:
            spans += spans_of((run,), style)
            if run.link:
                spans.append(Span(f"\u00a0{before}{FOLIO}{after}", small, shaded=run.secret, anchor=run.link))
        return spans

    def _enter(self, folder: list[str], *, apart: bool = False) -> None:
        """`apart` opens it anew, even if the GM's last folder has that name too."""
        known = [] if apart else self._folder
        if folder != known:
            shared = next((at for at, name in enumerate(folder) if known[at : at + 1] != [name]), len(folder))
            for depth in range(shared, len(folder)):
                self._contents += [gap(7), self._entry(folder[depth], HEADING._replace(size=8), depth)]
            if folder:
                self._lines += self._part(self._voice.say(" › ".join(folder)))
            else:
                self._contents.append(gap(7))
                self._lines += self._part("")
        self._folder = folder

    def _part(self, name: str) -> list[Line]:
        lines = self._compositor.paragraph([Span(name.upper(), HEADING._replace(size=9))], self._width)
        rule = Line(12, lambda pen, x, y: pen.rule(x, y + 2, self._width, ACCENT, 0.6))
        return [each._replace(glued=True) for each in (gap(8), *lines, rule)]

    def _title(self, name: str, size: float) -> list[Line]:
        spans = list(in_fonts(Span(self._voice.say(name) or "…", Style(SERIF, size))))
        return [line._replace(glued=True) for line in self._compositor.paragraph(spans, self._width, size / 11)]

    def _open(self, id: Id, name: str, kind: Label, done: bool | None = None) -> None:
        first, *rest = self._title(name, 15)
        first = self._beside(first, kind, first.height / 2 + 1.5)._replace(anchor=anchor(id))
        if done is not None:
            first = also(first, lambda pen, x, y: pen.box(x - 19, y + 7, 8, crossed=done))
        self._lines += [first, *rest, gap(4, glued=True)]
        self.names[anchor(id)] = self._voice.say(name)
        self._contents.append(self._entry(name, TEXT, len(self._folder), anchor(id), kind))

    def _beside(self, line: Line, label: Label, middle: float) -> Line:
        words = self._voice.say(label).upper()
        return also(line, lambda pen, x, y: pen.text(x - 25, y + middle, words, _KIND, "right", SIDE - 25))

    def _entry(self, name: str, style: Style, depth: int, anchor: str = "", kind: Label = "") -> Line:
        """A line of the contents."""
        left, words = min(depth, MOST_LEVELS) * 10, self._voice.say(name)
        words = abridged(words if anchor else words.upper(), style, (self._width - left - 40) * 0.95)
        spans = list(in_fonts(Span(words, style)))
        end = left + sum(span.width for span in spans) + 6

        def draw(pen: Pen, x: float, y: float) -> None:
            draw_spans(pen, x + left, y + 11, spans)
            if folio := anchor and self._folio(anchor):
                pen.rule(x + end, y + 11, max(self._width - end - width_of(str(folio), TEXT) - 6, 0))
                pen.text(x + self._width, y + 11 - TEXT.cap_height / 2, str(folio), TEXT, "right")
                pen.link(x, y, self._width, 15, folio)

        return self._beside(Line(15, draw, glued=not anchor), kind, 8.5)

    def _write(self, id: Id, text: Sequence[Piece]) -> None:
        lines = self._compositor.lines(text, self._width)
        self._lines += [line._replace(anchor=anchor(id, line.anchor)) if line.anchor else line for line in lines]

    def _loot(self, loot: Loot) -> Piece:
        detail, secret = self._voice.say(loot.detail), loot.secret
        runs = (
            Run(self._voice.say(loot.name), bold=True, secret=secret),
            Run(detail and f" – {detail}", secret=secret),
        )
        return Piece("paragraph", runs, depth=1, marker="☐")

    def _encounter(self, id: Id, encounter: EncounterHandout, notes: Sequence[Piece]) -> None:
        self._open(id, encounter.name, Text("Encounter"))
        self._write(id, notes)
        width = self._width / ENLARGED
        for block in stat_blocks(encounter.entrants, self._voice, width, tracks=True):
            self._lines += [gap(4, glued=self._lines[-1].glued), *_enlarged(block(width))]
        self._lines.append(gap(22))

    def _character(self, id: Id, sheet: Handout) -> None:
        self._open(id, sheet.name, Text("Character"))
        concept = self._compositor.paragraph([Span(self._voice.say(sheet.concept), DETAIL)], self._width, 0.8)
        self._lines += [line._replace(glued=True) for line in concept]
        voice, width = self._voice, self._width / ENLARGED
        strips = [*stat_block(sheet, voice, width), Strip(3), *track_lines(sheet, voice, width)]
        self._lines += [*_enlarged(strips), gap(22)]


class BinderBook(Book[Chapter | Appendix]):
    """Chapters are only set. The appendix comes last, and has it all drawn, now that page numbers can be known."""

    title = Text("The binder")

    @cached_property
    def _galley(self) -> BinderGalley:
        return BinderGalley(self._voice, Pictures(self._picture), self._width, self._height - furniture.RUNNING_HEIGHT)

    def add(self, handout: Chapter | Appendix) -> Iterator[None]:
        galley = self._galley
        if isinstance(handout, Chapter):
            galley.add_chapter(handout)
            yield
            return
        yield from galley.add_appendix(handout)
        pages, pen, title = galley.pages(handout.title), self._pen(handout.accent), self._voice.say(handout.title)
        for number, page in enumerate(pages, 1):
            furniture.running_header(pen, MARGIN, MARGIN, self._width, title, self._voice, gm_copy=True)
            pen.number_page(number)
            top = MARGIN + furniture.RUNNING_HEIGHT
            for line in page:
                if line.anchor in galley.names:
                    self._bookmark(galley.names[line.anchor])
                line.draw(pen, MARGIN + SIDE, top)
                top += line.height
            self._end_page(pen, self.title, number, len(pages))
            yield


def _enlarged(strips: Sequence[Strip]) -> list[Line]:
    def draw(strip: Strip, pen: Pen, x: float, y: float) -> None:
        with pen.scaled(x, y, ENLARGED):
            strip.draw(pen, 0, 0)

    return kept_together([Strip(strip.height * ENLARGED, partial(draw, strip)) for strip in strips])
