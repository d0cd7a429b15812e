"""Form fields, written object by object: ReportLab's own refuse embedded fonts and half of French punctuation."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from reportlab.pdfbase.pdfdoc import PDFArray, PDFDictionary, PDFName, PDFObjectReference, PDFString
from reportlab.pdfgen.canvas import Canvas

from paravent.printing.drawing.pen import Pen
from paravent.printing.drawing.style import BODY, INK, MARGIN, Style
from paravent.printing.drawing.typeset import directed, one_line, printable, wrap

TINT = (0.93, 0.95, 0.985)
LEADING, INSET = 10.2, 2.0
_READ_ONLY, _MULTILINE, _RADIO, _COMBO = 1, 1 << 12, 1 << 15, 1 << 17
_HIDDEN, _PRINTED = 2, 4
Look = Callable[[Pen], None]


@dataclass
class Box:
    x: float
    y: float
    width: float
    height: float


@dataclass
class Entry:
    """A place to type in or, with `choices`, a list to pick from. Never both: Firefox would only let one pick."""

    key: str
    label: str
    value: str = ""
    style: Style = BODY
    centred: bool = False
    lines: bool = False
    choices: Sequence[str] = ()


def _string(text: str) -> Any:
    return PDFString(text) if text.isascii() and text.isprintable() else _Wide(text)


class _Wide(PDFString):
    def __init__(self, text: str) -> None:
        self._text = text

    def format(self, document: Any) -> bytes:
        return b"<feff%s>" % self._text.encode("utf-16-be", "replace").hex().encode()


class Fields:
    """The form of a whole file. Equal appearances are stored once."""

    def __init__(self, canvas: Canvas, page_height: float) -> None:
        self.canvas: Any = canvas
        self.page_height = page_height
        self.scale = 1.0
        """Of the sheet being drawn. Boxes are measured from its margins."""
        self._roots: list[Any] = []
        self._looks: dict[object, Any] = {}

    def look(self, key: object, box: Box, accent: str, draw: Look) -> Any:
        key = (key, round(box.width, 1), round(box.height, 1), accent)
        if key not in self._looks:
            name = f"look{len(self._looks)}"
            self.canvas.beginForm(name, 0, 0, box.width, box.height)
            draw(Pen(self.canvas, box.height, accent))
            self.canvas.endForm()
            self._looks[key] = PDFObjectReference(self.canvas._doc.getXObjectName(name))
        return self._looks[key]

    def root(self, field: PDFDictionary) -> Any:
        self._roots.append(self.canvas._doc.Reference(field))
        return self._roots[-1]

    def widget(self, box: Box, flags: int = _PRINTED, **entries: Any) -> PDFDictionary:
        x, y, width, height = (each * self.scale for each in (box.x, box.y, box.width, box.height))
        left, top = MARGIN + x, self.page_height - MARGIN - y
        corners = PDFArray([round(each, 2) for each in (left, top - height, left + width, top)])
        common = {"Type": PDFName("Annot"), "Subtype": PDFName("Widget"), "P": self.canvas._doc.thisPageRef()}
        widget = PDFDictionary({**common, "Rect": corners, "F": flags, **entries})
        self.canvas._addAnnotation(widget)
        return widget

    def finish(self) -> None:
        """What is typed later shows in Helvetica, the one font that every reader can set any Western text in."""
        names = {"Type": "Font", "Subtype": "Type1", "BaseFont": "Helvetica", "Encoding": "WinAnsiEncoding"}
        font = self.canvas._doc.Reference(PDFDictionary({key: PDFName(name) for key, name in names.items()}))
        resources = PDFDictionary({"Font": PDFDictionary({"Helv": font})})
        form = {"Fields": PDFArray(self._roots), "DA": PDFString("/Helv 9 Tf 0 g"), "DR": resources}
        self.canvas.setCatalogEntry("AcroForm", self.canvas._doc.Reference(PDFDictionary(form)))


class FormPen(Pen):
    """Also places the fields of one sheet, and remembers what each was printed with."""

    def __init__(self, fields: Fields, number: int, accent: str) -> None:
        super().__init__(fields.canvas, fields.page_height, accent)
        self.printed: dict[str, str] = {}
        self._fields, self._number, self._tone = fields, number, accent
        self._waiting: list[tuple[Box, Callable[[], None]]] = []
        self._keys: set[str] = set()

    def is_taken(self, key: str) -> bool:
        return key in self._keys

    def _named(self, key: str, label: str, value: str) -> dict[str, Any]:
        while key in self._keys:  # Two rows of one name: the second is shown, and reported if it changes.
            key += "~"
        self._keys.add(key)
        if value:
            self.printed[key] = value
        return {"T": _string(f"{self._number}:{key}"), "TU": _string(label)}

    def entry(self, box: Box, entry: Entry) -> None:
        named = self._named(entry.key, entry.label, entry.value)
        self._waiting.append((box, lambda: self._entry(box, entry, named)))

    def stretch(self, bottom: float) -> None:
        """The last field grows down to there."""
        box = self._waiting[-1][0]
        box.height = bottom - box.y

    def _entry(self, box: Box, entry: Entry, named: dict[str, Any]) -> None:
        fields, style, room = self._fields, entry.style, box.width - 2 * INSET

        def draw(pen: Pen) -> None:
            fields.canvas.setFillColorRGB(*TINT)
            fields.canvas.rect(0, 0, box.width, box.height, stroke=0, fill=1)
            if entry.lines:
                text = printable(entry.value)
                facing = directed(text, style)
                for index, line in enumerate(wrap(text, style, room)):
                    pen.line_of(INSET, 1 + (index + 0.5) * LEADING, line, facing, room)
            else:
                x = box.width / 2 if entry.centred else INSET
                pen.text(x, box.height / 2, one_line(entry.value), style, "centre" if entry.centred else "left", room)

        look = fields.look((entry.value, style, entry.centred, entry.lines), box, self._tone, draw)
        size = min(style.size, box.height - 2) if entry.lines or entry.centred or entry.choices else 0
        details = {
            "FT": PDFName("Ch" if entry.choices else "Tx"),
            "Ff": _COMBO if entry.choices else _MULTILINE * entry.lines,
            "V": _string(entry.value),
            "DV": _string(entry.value),
            "DA": PDFString(f"/Helv {size * fields.scale:.3g} Tf 0 g"),
            "Q": int(entry.centred),
            "MK": PDFDictionary({"BG": PDFArray(list(TINT))}),
            "AP": PDFDictionary({"N": look}),
        }
        if entry.choices:
            details["Opt"] = PDFArray([_string(choice) for choice in entry.choices])
        fields.root(fields.widget(box, **named, **details))

    def _states(self, box: Box, state: str, on: bool, name: object, draw: Look) -> dict[str, Any]:
        looks = {
            state: self._fields.look(name, box, self._tone, draw),
            "Off": self._fields.look(None, box, self._tone, lambda pen: None),
        }
        return {"AS": PDFName(state if on else "Off"), "AP": PDFDictionary({"N": PDFDictionary(looks)})}

    def tick(self, x: float, y: float, side: float, key: str, label: str, on: bool) -> None:
        self.box(x, y, side)
        box, named = Box(x, y, side, side), self._named(key, label, "Yes" * on)

        def cross(pen: Pen) -> None:
            for start, end in ((0.22, 0.78), (0.78, 0.22)):
                self._fields.canvas.setStrokeColor(INK)
                self._fields.canvas.line(side * 0.22, side * start, side * 0.78, side * end)

        def place() -> None:
            states = self._states(box, "Yes", on, "cross", cross)
            value = {"FT": PDFName("Btn"), "V": states["AS"], "DV": states["AS"]}
            self._fields.root(self._fields.widget(box, **named, **value, **states))

        self._waiting.append((box, place))

    def one_of(self, key: str, label: str, value: str, options: Sequence[tuple[str, Box, Look]]) -> None:
        """Each option has its name, its place, and how it looks once picked."""
        named = self._named(key, label, value)

        def place() -> None:
            state = PDFName(value or "Off")
            group = PDFDictionary({"FT": PDFName("Btn"), "Ff": _RADIO, "V": state, "DV": state, **named})
            parent = self._fields.root(group)
            kids = (
                self._fields.widget(box, Parent=parent, **self._states(box, name, name == value, ("die", name), draw))
                for name, box, draw in options
            )
            group["Kids"] = PDFArray([self._fields.canvas._doc.Reference(kid) for kid in kids])

        self._waiting.append((options[0][1], place))

    def hidden(self, key: str, value: str) -> None:
        """A field outlives readers that rewrite a file; an attachment or a key of one's own does not."""
        text, name = _string(value), _string(f"{self._number}:{key}")
        widget = self._fields.widget(Box(0, 0, 1, 1), _HIDDEN, FT=PDFName("Tx"), Ff=_READ_ONLY, T=name, V=text, DV=text)
        self._fields.root(widget)

    def end_page(self) -> None:
        for _, place in self._waiting:
            place()
        self._waiting.clear()
