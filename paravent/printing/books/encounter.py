"""The encounter sheet: a line to keep for each combatant, each kind of foe once, and the rules of a fight."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from paravent.printing.blocks.stat_block import likeness, stat_block
from paravent.printing.blocks.tracker import tracker
from paravent.printing.books.cards import track_lines
from paravent.printing.drawing.pen import Pen
from paravent.printing.drawing.style import CAPTION, GUTTER, HEADING, MARGIN, PAD, STRONG
from paravent.printing.layout import furniture
from paravent.printing.layout.book import SCALES, Book
from paravent.printing.layout.flow import SECTION_GAP, Column, run_on
from paravent.printing.layout.prose import Prose
from paravent.printing.layout.sections import Cell, Item, Section, Strip, Voice, stacked, text_row
from paravent.rules.core.paper.printouts import EncounterHandout, Entrant
from paravent.rules.core.words.text import Text

ROUNDS, ROUND_PITCH, ROUNDS_HEIGHT = 20, 17.0, 24.0
TALLEST_ABREAST = 330.0


class EncounterBook(Book[EncounterHandout]):
    title = Text("Encounter sheet")

    def add(self, handout: EncounterHandout) -> Iterator[None]:
        voice, name = self._voice, self._voice.say(handout.name)
        scale, pages = 1.0, self._pages(handout, 1)
        if len(pages) == 2:
            scale, pages = min(((each, self._pages(handout, each)) for each in SCALES), key=lambda laid: len(laid[1]))
        width, height = self._width / scale, (self._height - furniture.RUNNING_HEIGHT) / scale
        # The rules are on the GM screen too: they are not worth a page of their own.
        last = pages[-1]
        fewer = (handout.reminders[start:] for start in range(len(handout.reminders)))
        strips = (furniture.rules_strip(reminders, voice, width) for reminders in fewer)
        rules = next((strip for strip in strips if strip.height <= last.room + SECTION_GAP), Strip(0))
        last.height -= rules.height
        last.take(Prose(Text("Jottings")).section())
        last.add_spare_rows(fill=True)
        pen, top = self._pen(handout.accent), MARGIN + furniture.RUNNING_HEIGHT
        self._bookmark(name)
        for number, page in enumerate(pages, 1):
            furniture.running_header(pen, MARGIN, MARGIN, self._width, name, voice, gm_copy=True, kind=self.title)
            with pen.scaled(MARGIN, top, scale):
                if number == 1:
                    _rounds(pen, 0, 0, handout.round, voice)
                page.draw(pen, 0, ROUNDS_HEIGHT * (number == 1), voice)
                if page is last:
                    rules.draw(pen, 0, height - rules.height)
            self._end_page(pen, handout.system, number, len(pages))
            yield

    def _pages(self, handout: EncounterHandout, scale: float) -> list[Column]:
        width, height = self._width / scale, (self._height - furniture.RUNNING_HEIGHT) / scale
        sections = [tracker(handout, self._voice)]
        if blocks := stat_blocks(handout.entrants, self._voice, width - 2 * PAD):
            sections.append(Section(Text("Who they are"), blocks))
        if (notes := Prose.notes(Text("Notes"), handout.notes, self._voice)).text:
            sections.append(notes.section()._replace(spare_rows=0))
        return run_on(sections, width, height, height - ROUNDS_HEIGHT)


def _rounds(pen: Pen, x: float, y: float, now: int, voice: Voice) -> None:
    pen.text(x, y + 7, voice.say(Text("Rounds##to tick")).upper(), HEADING, within=44)
    for index in range(ROUNDS):
        left = x + 50 + index * ROUND_PITCH
        pen.box(left, y, 14)
        pen.text(left + 7, y + 7, str(max(now, 1) + index), CAPTION, "centre", 11)


def stat_blocks(entrants: Sequence[Entrant], voice: Voice, width: float, *, tracks: bool = False) -> list[Item]:
    """Two abreast, unless one is too tall to keep whole. Those who differ only by name and wounds share a block."""
    kinds: dict[object, list[Entrant]] = {}
    for entrant in entrants:
        if not entrant.played:
            kinds.setdefault(likeness(entrant.handout, voice), []).append(entrant)
    groups, half = list(kinds.values()), (width - GUTTER) / 2
    stems = Counter(stem for group in groups for stem in _stems(group))
    block = partial(_block, {stem for stem, count in stems.items() if count > 1}, tracks)
    items: list[Item] = []
    for pair in (groups[start : start + 2] for start in range(0, len(groups), 2)):
        blocks = [stacked(block(group, voice, half)) for group in pair]
        if len(pair) == 2 and max(each.height for each in blocks) <= TALLEST_ABREAST:
            items.append(partial(_abreast, blocks[0], blocks[1]))
        else:
            items += [partial(block, group, voice) for group in pair]
    return items


def _stems(group: Sequence[Entrant]) -> dict[str, list[str]]:
    """The names without their numbers, each with the numbers that follow it."""
    found: dict[str, list[str]] = {}
    for name in (entrant.handout.name for entrant in group):
        stem = name.rstrip("0123456789 ") or name
        found.setdefault(stem, []).append(name[len(stem) :].strip())
    return found


def _title(group: Sequence[Entrant], shared: set[str]) -> str:
    """Copies are counted, unless another block has their name too: their numbers then tell who is who."""
    stems = _stems(group)
    if len(group) > 1 and shared.isdisjoint(stems):
        return f"{', '.join(stems)} ×\u00a0{len(group)}"
    listed = (", ".join(sorted(filter(None, numbers), key=lambda each: each.zfill(9))) for numbers in stems.values())
    return " · ".join(f"{stem} {numbers}".strip() for stem, numbers in zip(stems, listed, strict=True))


def _block(shared: set[str], tracks: bool, group: Sequence[Entrant], voice: Voice, width: float) -> list[Strip]:
    title = voice.say(_title(group, shared))
    heading = text_row([Cell(title, STRONG, 0, width)], inset=0)
    if concept := voice.say(group[0].handout.concept):
        heading += text_row([Cell(concept, CAPTION, 0, width)], inset=0)
    boxes = [Strip(3), *track_lines(group[0].handout, voice, width)] if tracks else []
    return [Strip(3), *heading, *stat_block(group[0].handout, voice, width), *boxes, Strip(4)]


def _abreast(left: Strip, right: Strip, width: float) -> list[Strip]:
    def draw(pen: Pen, x: float, y: float) -> None:
        left.draw(pen, x, y)
        right.draw(pen, x + (width + GUTTER) / 2, y)

    return [Strip(max(left.height, right.height), draw)]
