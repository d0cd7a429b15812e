"""Measures and wraps text. Nothing here interprets markup."""

import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache

from paravent.printing.drawing.style import BOLD, REGULAR, Style, advances

MISSING = "□"
_BREAKS = "\n\r\v\f\x85\u2028\u2029"


def printable(text: str) -> str:
    """Accents composed, line breaks made alike, invisible codes dropped, and a box for what the fonts lack."""
    return "".join(map(_printable, unicodedata.normalize("NFC", text.replace("\r\n", "\n"))))


@lru_cache(maxsize=4096)
def _printable(letter: str) -> str:
    kind, known = unicodedata.category(letter), advances(REGULAR)
    if letter in _BREAKS:
        return "\n"
    if letter == "\t" or (kind == "Zs" and letter not in known):
        return " "
    if kind in ("Cc", "Cf") or (kind == "Mn" and letter not in known):
        return ""
    return letter if letter in known else MISSING


def lacking(text: str) -> list[str]:
    """The letters that would print as boxes."""
    letters = "" if text.isascii() else unicodedata.normalize("NFC", text)
    return [letter for letter in letters if letter != MISSING and _printable(letter) == MISSING]


def one_line(text: str) -> str:
    return printable(text).replace("\n", " ").strip()


def able(text: str, style: Style) -> Style:
    """The style, or the same in Inter if its own font lacks one of these letters."""
    known = advances(style.font)
    return style if all(letter in known for letter in text) else style._replace(font=BOLD)


def width_of(text: str, style: Style) -> float:
    known = advances(style.font)
    return sum(known.get(letter, 1) for letter in text) * style.size + style.tracking * len(text)


def shrunk(text: str, style: Style, width: float) -> Style:
    """For short labels and figures, which may not wrap."""
    scale = width / max(width_of(text, style), width)
    return style._replace(size=style.size * scale, tracking=style.tracking * scale)


def breaks(text: str, style: Style, width: float) -> Iterator[tuple[str, int]]:
    """Each line, and where the rest of the text starts. A word wider than a line is cut between letters."""
    known, size, tracking = advances(style.font), style.size, style.tracking
    return measured_breaks(text, [known.get(letter, 1) * size + tracking for letter in text], width)


def measured_breaks(text: str, widths: Sequence[float], width: float) -> Iterator[tuple[str, int]]:
    start = 0
    while start < len(text):
        used, end, chance = 0.0, start, start
        while end < len(text) and text[end] != "\n":
            used += widths[end]
            if used > width + 0.01 and end > start and text[end] != " ":
                end = chance if chance > start else end
                break
            end += 1
            if text[end - 1] in " -—" and _may_break(text, end):
                chance = end
        line = text[start:end].rstrip(" ")
        start = end + (text[end : end + 1] == "\n")
        yield line, start


def _may_break(text: str, at: int) -> bool:
    """After a space or a dash. French punctuation stays with its word, even when typed with a plain space."""
    following = text[at : at + 1]
    if text[at - 1] != " ":
        return following.isalpha()
    return following not in tuple("»:;!?%") and not text.endswith("« ", 0, at)


def wrap(text: str, style: Style, width: float) -> list[str]:
    return [line for line, _ in breaks(text, style, width)]


def abridged(text: str, style: Style, width: float) -> str:
    """Only for a text that is also printed whole somewhere else."""
    if width_of(text, style) <= width:
        return text
    return next(breaks(text, style, width - width_of("…", style)))[0] + "…"
