"""Lays a sheet out as the printed one is, and hides in it the character as printed."""

import json
from collections.abc import Iterator

from paravent.printing.blocks.kinds import section_for
from paravent.printing.books.sheets import Layout, SheetBook
from paravent.printing.drawing.pictures import PictureSource
from paravent.printing.drawing.style import ACCENT, BODY, CAPTION, GUTTER, MARGIN, NAME, Paper
from paravent.printing.drawing.typeset import able
from paravent.printing.fillable import cells, lists
from paravent.printing.fillable.widgets import Box, Entry, Fields, FormPen
from paravent.printing.layout import furniture
from paravent.printing.layout.flow import Page, has_optional, paginate
from paravent.printing.layout.sections import Section, Strip
from paravent.rules.core.paper import sheet_fields
from paravent.rules.core.paper.holdings import fillable_sheet, holdings_apart
from paravent.rules.core.paper.standalone import FormHandout
from paravent.rules.core.public.view import Handout
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.records import plain
from paravent.rules.core.state.world import World
from paravent.rules.core.systems.blocks import Block, PassageList, RowList, ScoreGrid, TrackList
from paravent.rules.core.words.text import Language, Text

ADVICE = Text("Fill in the tinted boxes and save. Computed figures follow once the GM imports this file.")


def _breaks(pages: list[Page]) -> tuple[int, int, bool]:
    """How many pages, how many sections go on in another column, and whether no empty list found room."""
    sections = [piece.section for page in pages for column in page for piece in column.pieces]
    return len(pages), sum(each.continued for each in sections), not has_optional(pages)


class FormBook(SheetBook):
    def __init__(
        self, language: Language, *, picture: PictureSource = lambda _: None, paper: Paper = "a4", blank: bool = False
    ) -> None:
        super().__init__(language, picture=picture, paper=paper, blank=blank)
        self._fields = Fields(self._canvas, self._size[1])
        self._count = 0

    def add(self, handout: Handout) -> Iterator[None]:
        voice, (world, id), layout = self._voice, self._origin(handout), self._fitted(handout)
        self._bookmark(voice.value(handout.name))
        self._count += 1
        self._fields.scale, count = layout.scale, len(layout.pages)
        pen = FormPen(self._fields, self._count, handout.accent)
        for number in range(1, count + 1):
            self._draw_page(pen, handout, layout, number)
            folio = [voice.say(Text("Page {number} of {count}", number=number, count=count))] * (count > 1)
            advice = " · ".join([voice.say(ADVICE), *folio])
            furniture.footer(pen, MARGIN, self._size[1] - MARGIN, self._width, voice.say(handout.system), advice)
            pen.end_page()
            if number == count:
                pen.hidden(sheet_fields.RECORD, self._record(world, id, pen.printed))
            self._turn()
            yield

    def _lay_out(self, handout: Handout, scale: float) -> Layout:
        voice, width, height = self._voice, self._width / scale, self._height / scale
        world, id = self._origin(handout)
        sheet, holdings = holdings_apart(fillable_sheet(world, id))
        loose = [*(lists.holdings(block, world, id, voice) for block in holdings), *self._hidden(handout)]
        head = self._masthead(handout._replace(sheet=sheet), width, self._is_gm_copy(handout))
        rules = furniture.rules_strip(sheet.reminders, voice, width)
        main, side = ([self._section(block, world, id) for block in blocks] for blocks in (sheet.main, sheet.side))
        notes = cells.notes("" if voice.blank else handout.notes, voice)

        def laid_out(left: list[Section], right: list[Section]) -> list[Page]:
            first, later = height - head.height - rules.height, height - furniture.RUNNING_HEIGHT
            return paginate(left, right, self._gm_notes(handout), width, first, later, loose)

        pages = laid_out(main, [*side, notes])
        if _breaks(pages) > (1, 0, not any(each.optional for each in loose)):
            moved = [(main[:-1], [*side, main[-1], notes])] if main and main[-1].pliable else []
            pages = min(pages, *(laid_out(*each) for each in (*moved, ([*main, notes], side))), key=_breaks)
        return Layout(head, rules, pages, scale)

    def finish(self) -> bytes:
        self._fields.finish()
        return super().finish()

    def _hidden(self, handout: Handout) -> list[Section]:
        """For the GM's copy. In print only, since what a field holds is the player's."""
        rows = handout.hidden if isinstance(handout, FormHandout) and not self._voice.blank else ()
        return [section_for(RowList(Text("Secrets"), rows), self._voice)._replace(dashed=True)] * bool(rows)

    def _origin(self, handout: Handout) -> tuple[World, Id]:
        if not isinstance(handout, FormHandout):
            raise TypeError("a fillable sheet needs the handout that form_handout gives")
        return handout.world, handout.id

    def _record(self, world: World, id: Id, printed: dict[str, str]) -> str:
        record = {
            "format": 1,
            "blank": self._voice.blank,
            "campaign": world.campaign.name,
            "currency": world.campaign.currency,
            "switches": world.campaign.switches,
            "registers": [plain(world.find(each.id)) for each in world.listed("register")],
            "character": plain(world.character(id)),
            "printed": printed,
        }
        return json.dumps(record, separators=(",", ":"))

    def _section(self, block: Block, world: World, id: Id) -> Section:
        match block:
            case ScoreGrid():
                return cells.score_grid(block, self._voice)
            case TrackList():
                return cells.tracks(block, self._voice)
            case PassageList():
                return cells.passages(block, self._voice)
            case RowList():
                return lists.rows(block, world, id, self._voice)
            case _:
                return section_for(block, self._voice)

    def _masthead(self, handout: Handout, width: float, gm_copy: bool) -> Strip:
        """The printed one without its words, over which go their fields."""
        voice, image, figures = self._voice, self._portrait(handout), handout.sheet.headline
        if voice.blank:
            figures = tuple(figure._replace(text="") for figure in figures)
        bare = handout._replace(name="", concept="", player="", sheet=handout.sheet._replace(headline=figures))
        frame = furniture.masthead(bare, image, voice._replace(blank=False), width, gm_copy=False).strip
        left = furniture.MEDALLION + GUTTER
        room, typed = furniture.name_room(figures, voice, width), BODY._replace(size=9.5)
        places = (
            ("name", Text("Name"), 0, 0, room, 24, able(voice.say(handout.name), NAME._replace(size=18))),
            ("concept", Text("Concept"), 0, 36, room * 0.6 - 8, 14, typed),
            ("player", Text("Player"), room * 0.6, 36, room * 0.4, 14, typed),
        )

        def draw(pen: FormPen, x: float, y: float) -> None:
            frame.draw(pen, x, y)
            letters, centre = "" if image else furniture.initials(voice.value(handout.name)), furniture.MEDALLION / 2
            pen.text(
                x + centre, y + centre, letters, able(letters, NAME._replace(size=21, colour=ACCENT)), "centre", 42
            )
            for key, title, across, down, wide, tall, style in places:
                value = "" if voice.blank else getattr(handout, key)
                pen.entry(Box(x + left + across, y + down, wide, tall), Entry(key, voice.say(title), value, style))
                pen.text(x + left + across, y + down + tall + 5, voice.say(title), CAPTION)
            if gm_copy:
                pen.text(x + width, y + 58, voice.say(furniture.GM_COPY).upper(), CAPTION, "right")

        return Strip(frame.height, lambda pen, x, y: draw(cells.form(pen), x, y))
