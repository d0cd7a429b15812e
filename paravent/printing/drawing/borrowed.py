"""Letters borrowed from the computer's fonts: HarfBuzz shapes them, and the PDF carries their outlines.

ReportLab only embeds TrueType outlines, which most East Asian fonts do not have. A Type 3 font takes any.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby, pairwise
from typing import Any, NamedTuple

import uharfbuzz as hb
from reportlab.pdfbase.pdfdoc import PDFArray, PDFDictionary, PDFName, PDFStream

from paravent.printing.drawing.style import LOOKS, NON_JOINER
from paravent.printing.drawing.system_fonts import EM, lender, outline

_CODES = 256
_KANA, _HANGUL = re.compile("[\u3040-\u30ff]"), re.compile("[\uac00-\ud7af]")


class Cluster(NamedTuple):
    """What is drawn as one sign: a letter with its marks, or a ligature."""

    letters: str
    advance: int
    font: Any
    glyphs: tuple[tuple[int, int, int], ...]
    """Each one's number, and its place."""


@lru_cache(maxsize=4096)
def shaped(word: str, like: str, leftward: bool | None = None) -> Sequence[Cluster]:
    """In reading order. `like` is the font of ours that it stands in. One font lends the whole word, if one can."""
    clusters: list[Cluster] = []
    font = lender(word.replace(NON_JOINER, ""), *LOOKS[like])
    parts = [(font, word)] if font else _by_font(word, like)
    for font, letters in parts:
        clusters += _clusters(letters, font, leftward) if font else [Cluster(each, 0, None, ()) for each in letters]
    return clusters


def _by_font(word: str, like: str) -> list[tuple[Any, str]]:
    return [(font, "".join(part)) for font, part in groupby(word, lambda letter: lender(letter, *LOOKS[like]))]


def _language(word: str) -> str:
    """Some ideograms are drawn otherwise in each country. Each one's old encoding tells which it uses."""
    if _KANA.search(word) or _HANGUL.search(word):
        return "ja" if _KANA.search(word) else "ko"
    for language, encoding in (("ja", "shift_jis"), ("zh-Hans", "gb2312"), ("zh-Hant", "big5")):
        if b"?" not in word.encode(encoding, "replace"):
            return language
    return "und"


def _clusters(word: str, font: Any, leftward: bool | None) -> Iterator[Cluster]:
    buffer = hb.Buffer()
    buffer.add_codepoints([ord(letter) for letter in word])
    buffer.language = _language(word)
    buffer.guess_segment_properties()
    if leftward is not None:
        buffer.direction = "rtl" if leftward else "ltr"
    hb.shape(font, buffer)
    placed: dict[int, list[tuple[int, int, int]]] = {}
    advances: dict[int, int] = {}
    for glyph, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
        left = advances.get(glyph.cluster, 0)
        placed.setdefault(glyph.cluster, []).append((glyph.codepoint, left + place.x_offset, place.y_offset))
        advances[glyph.cluster] = left + place.x_advance
    for start, end in pairwise([*sorted(placed), len(word)]):
        yield Cluster(word[start:end], advances[start], font, tuple(placed[start]))


def ems(word: str, like: str) -> list[float]:
    """The width at size 1 of each letter. The first of a cluster takes it all, so that no line ends within one."""
    return [each.advance / EM * (not at) for each in shaped(word, like) for at in range(len(each.letters))]


class BorrowedFonts:
    """The clusters of one file, as Type 3 fonts. ReportLab has it add its objects as the file is saved."""

    def __init__(self) -> None:
        self._numbers: dict[Cluster, int] = {}

    @classmethod
    def of(cls, canvas: Any) -> "BorrowedFonts":
        fonts = canvas._doc.delayedFonts
        if not any(isinstance(each, cls) for each in fonts):
            fonts.append(cls())
        return next(each for each in fonts if isinstance(each, cls))

    def showing(self, clusters: Sequence[Cluster], size: float) -> str:
        """The operators that write them, from left to right."""
        numbers = [self._numbers.setdefault(cluster, len(self._numbers)) for cluster in clusters]
        return " ".join(
            f"/Borrowed{font} {size:.3f} Tf <{bytes(number % _CODES for number in alike).hex()}> Tj"
            for font, alike in groupby(numbers, lambda number: number // _CODES)
        )

    def addObjects(self, document: Any) -> None:
        clusters = list(self._numbers)
        for number, start in enumerate(range(0, len(clusters), _CODES)):
            font = _type3(document, clusters[start : start + _CODES])
            document.idToObject["BasicFonts"].dict[f"Borrowed{number}"] = document.Reference(font)


def _type3(document: Any, clusters: Sequence[Cluster]) -> PDFDictionary:
    def stream(content: str) -> Any:
        return document.Reference(PDFStream(content=content))

    names, (drawings, boxes) = [f"c{code}" for code in range(len(clusters))], zip(*map(_drawing, clusters), strict=True)
    lefts, bottoms, rights, tops = zip(*boxes, strict=True)
    entries = {
        "Type": PDFName("Font"),
        "Subtype": PDFName("Type3"),
        "FontBBox": PDFArray([min(lefts), min(bottoms), max(rights), max(tops)]),
        "FontMatrix": PDFArray([1 / EM, 0, 0, 1 / EM, 0, 0]),
        "CharProcs": PDFDictionary(dict(zip(names, map(stream, drawings), strict=True))),
        "Encoding": PDFDictionary({"Differences": PDFArray([0, *map(PDFName, names)])}),
        "FirstChar": 0,
        "LastChar": len(clusters) - 1,
        "Widths": PDFArray([cluster.advance for cluster in clusters]),
        "Resources": PDFDictionary({}),
        "ToUnicode": stream(_letters_by_code(clusters)),
    }
    return PDFDictionary(entries)


def _drawing(cluster: Cluster) -> tuple[str, tuple[int, int, int, int]]:
    """Its operators, and the box that holds it."""
    steps, points = [], list[int]()
    for glyph, *place in cluster.glyphs:
        for operator, coordinates in (path := outline(cluster.font, glyph)):
            moved = [round(each + place[at % 2]) for at, each in enumerate(coordinates)]
            steps.append(" ".join([*map(str, moved), operator]))
            points += moved
        steps += ["f"] * bool(path)
    across, up = points[::2] or [0], points[1::2] or [0]
    box = min(across), min(up), max(across), max(up)
    return "\n".join([" ".join(map(str, (cluster.advance, 0, *box, "d1"))), *steps]), box


def _letters_by_code(clusters: Sequence[Cluster]) -> str:
    """So that the text can be searched and copied."""
    pairs = (f"<{code:02x}> <{each.letters.encode('utf-16-be').hex()}>" for code, each in enumerate(clusters))
    return "\n".join(
        [
            "/CIDInit /ProcSet findresource begin 12 dict begin begincmap",
            "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def",
            "/CMapName /Adobe-Identity-UCS def /CMapType 2 def",
            "1 begincodespacerange\n<00> <ff>\nendcodespacerange",
            *(f"1 beginbfchar\n{pair}\nendbfchar" for pair in pairs),
            "endcmap CMapName currentdict /CMap defineresource pop end end",
        ]
    )
