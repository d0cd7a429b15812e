"""A PDF made a page at a time, for a caller that has a window to keep alive."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from io import BytesIO
from typing import ClassVar, Generic, TypeVar

from reportlab import rl_config
from reportlab.pdfgen.canvas import Canvas

from paravent.printing.drawing.pen import Pen
from paravent.printing.drawing.pictures import PictureSource
from paravent.printing.drawing.style import MARGIN, PAPERS, REGULAR, Paper, advances
from paravent.printing.layout import furniture
from paravent.printing.layout.sections import Voice
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Label, Language, Text

# ASCII85 is encoded in pure Python: it would take longer than all the rest of saving, for a larger file.
rl_config.useA85 = 0

SCALES = (1, 0.95, 0.9)
"""Type may shrink so far to save a page."""
H = TypeVar("H")


class Book(ABC, Generic[H]):
    title: ClassVar[Text]
    landscape: ClassVar[bool] = False

    def __init__(
        self, language: Language, *, picture: PictureSource = lambda _: None, paper: Paper = "a4", blank: bool = False
    ) -> None:
        self._voice = Voice(language, blank)
        self._picture = picture
        short, long = PAPERS[paper]
        self._size = (long, short) if self.landscape else (short, long)
        self._width = self._size[0] - 2 * MARGIN
        self._height = self._size[1] - 2 * MARGIN - furniture.FOOTER_HEIGHT
        self._names: list[str] = []
        self.pages = 0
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

    @abstractmethod
    def add(self, handout: H) -> Iterator[None]:
        """Pauses after each page."""

    def finish(self) -> bytes:
        if not self._names:
            raise Refused(Text("There is no character to print."))
        title = self._names[0] if len(self._names) == 1 else ""
        self._canvas.setTitle(title or self._voice.say(self.title))
        self._canvas.setCreator("Paravent")
        self._canvas.setAuthor("")
        self._canvas.setSubject("")
        self._canvas.save()
        return self._file.getvalue()

    def _pen(self, accent: str) -> Pen:
        return Pen(self._canvas, self._size[1], accent)

    def _bookmark(self, name: str) -> None:
        self._names.append(name[:100])
        if name:
            key = f"sheet{len(self._names)}"
            self._canvas.bookmarkPage(key)
            self._canvas.addOutlineEntry(self._names[-1], key)

    def _end_page(self, pen: Pen, caption: Label, number: int = 1, count: int = 1) -> None:
        folio = self._voice.say(Text("Page {number} of {count}", number=number, count=count)) if count > 1 else ""
        furniture.footer(pen, MARGIN, self._size[1] - MARGIN, self._width, self._voice.say(caption), folio)
        self._turn()

    def _turn(self) -> None:
        self._canvas.showPage()
        self.pages += 1
