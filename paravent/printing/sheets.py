"""Character sheets as a PDF. Only handouts come in, so nothing else can leak out."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from io import BytesIO

from reportlab import rl_config
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from paravent.printing import furniture
from paravent.printing.blocks import section_for
from paravent.printing.flow import paginate
from paravent.printing.pen import Pen
from paravent.printing.portrait import portrait_image
from paravent.printing.prose import Prose, tidied
from paravent.printing.sections import Voice
from paravent.printing.style import MARGIN, PAPERS, REGULAR, Paper, advances
from paravent.rules.core.entities import Id
from paravent.rules.core.errors import Refused
from paravent.rules.core.public import Handout, handout
from paravent.rules.core.registry import system
from paravent.rules.core.text import Language, Text
from paravent.rules.core.world import World

# ASCII85 is encoded in pure Python: it would take longer than all the rest of saving, for a larger file.
rl_config.useA85 = 0

PictureSource = Callable[[str], bytes | None]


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


def blank_handout(system_id: str) -> Handout:
    """A nameless player’s character, which gives a blank sheet its labels."""
    character = system(system_id).character_type(id=Id(1), system=system_id, party=True)
    return handout(World([character]), character.id)


class SheetBook:
    """A PDF made a page at a time, for a caller that has a window to keep alive."""

    def __init__(
        self, language: Language, *, picture: PictureSource = lambda _: None, paper: Paper = "a4", blank: bool = False
    ) -> None:
        self._voice = Voice(language, blank)
        self._picture = picture
        self._size = PAPERS[paper]
        self._names: list[str] = []
        self._file = BytesIO()
        advances(REGULAR)
        # Without a date, equal sheets are equal files; without Helvetica, every font is embedded.
        self._canvas = Canvas(
            self._file,
            self._size,
            invariant=True,
            initialFontName=REGULAR,  # type: ignore[arg-type]  # The stubs take it for a number.
            lang=language.code,
        )

    def add(self, handout: Handout) -> Iterator[None]:
        """Pauses after each page."""
        voice, width, bottom = self._voice, self._size[0] - 2 * MARGIN, self._size[1] - MARGIN
        name, sheet = voice.value(handout.name), handout.sheet
        notes, secrets = ("", "") if voice.blank else (tidied(handout.notes), tidied(handout.gm_notes))
        head, overflow = furniture.masthead(handout, self._portrait(handout), voice, width, gm_copy=bool(secrets))
        rules = furniture.rules_strip(sheet.reminders, voice, width)
        texts = [*overflow, Prose(Text("Notes"), notes)]
        if secrets:
            texts.append(Prose(Text("GM notes"), secrets, secret=True))
        height = bottom - MARGIN - furniture.FOOTER_HEIGHT
        main, side = ([section_for(block, voice) for block in blocks] for blocks in (sheet.main, sheet.side))
        if voice.blank and main and main[-1].pliable:  # The main column's room is better spent on lines for the lists.
            side.append(main.pop())
        pages = paginate(
            main, side, texts, width, height - head.height - rules.height, height - furniture.RUNNING_HEIGHT
        )
        self._bookmark(name)
        pen = Pen(self._canvas, self._size[1], handout.accent)
        for number, columns in enumerate(pages, 1):
            if number == 1:
                head.draw(pen, MARGIN, MARGIN)
                rules.draw(pen, MARGIN, MARGIN + height - rules.height)
            else:
                furniture.running_header(pen, MARGIN, MARGIN, width, name, voice, gm_copy=bool(secrets))
            for column in columns:
                column.draw(pen, MARGIN, MARGIN + (head.height if number == 1 else furniture.RUNNING_HEIGHT), voice)
            folio = voice.say(Text("Page {number} of {count}", number=number, count=len(pages)))
            furniture.footer(pen, MARGIN, bottom, width, voice.say(handout.system), folio if len(pages) > 1 else "")
            self._canvas.showPage()
            yield

    def finish(self) -> bytes:
        if not self._names:
            raise Refused(Text("There is no character to print."))
        title = self._names[0] if len(self._names) == 1 else ""
        self._canvas.setTitle(title or self._voice.say(Text("Character sheets")))
        self._canvas.setCreator("Paravent")
        self._canvas.setAuthor("")
        self._canvas.setSubject("")
        self._canvas.save()
        return self._file.getvalue()

    def _portrait(self, handout: Handout) -> ImageReader | None:
        if handout.portrait and not self._voice.blank:
            with suppress(Refused):
                return portrait_image(self._picture(handout.portrait))
        return None

    def _bookmark(self, name: str) -> None:
        self._names.append(name[:100])
        if name:
            key = f"sheet{len(self._names)}"
            self._canvas.bookmarkPage(key)
            self._canvas.addOutlineEntry(self._names[-1], key)
