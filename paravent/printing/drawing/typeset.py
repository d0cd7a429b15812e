"""Measures and wraps text. Nothing here interprets markup."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import groupby

from paravent.printing.drawing.direction import reads_leftward
from paravent.printing.drawing.style import BOLD, NON_JOINER, REGULAR, Style, advances
from paravent.rules.core.words.text import has_leftward

MISSING = "□"
_BREAKS = "\n\r\v\f\x85\u2028\u2029"
_IDLE_NON_JOINER = re.compile(f"(?<![\u0600-\u06ff]){NON_JOINER}")
"""It only matters to the Arabic alphabet, where Persian spells with it."""
_UNSPACED = re.compile("[\u2e80-\u312f\u3190-\u9fff\uf900-\ufaff\uff00-\uff9f\U00020000-\U0003ffff]")
"""Chinese and Japanese, whose lines may end between any two signs, but for these:"""
_NEVER_FIRST = "、。，．：；！？）］｝」』】〕〉》・ー々ぁぃぅぇぉっゃゅょァィゥェォッャュョ.,:;!?%)]»”’…\u00a0\u202f "
_NEVER_LAST = "（［｛「『【〔〈《([«“‘\u00a0\u202f"
_LONGEST_NAME = 8


def printable(text: str) -> str:
    """Accents composed, line breaks made alike, invisible codes dropped, and a box for what no font has."""
    kept = "".join(map(_printable, unicodedata.normalize("NFC", text.replace("\r\n", "\n"))))
    return _IDLE_NON_JOINER.sub("", kept) if NON_JOINER in kept else kept


@lru_cache(maxsize=4096)
def _printable(letter: str) -> str:
    kind, known = unicodedata.category(letter), advances(REGULAR)
    if letter in _BREAKS:
        return "\n"
    if letter == "\t" or (kind == "Zs" and letter not in known):
        return " "
    if kind in ("Cc", "Cf"):
        return letter if letter == NON_JOINER else ""
    if letter in known or _can_borrow(letter, kind):
        return letter
    return "" if kind == "Mn" else MISSING


def _can_borrow(letter: str, kind: str) -> bool:
    """A private code means something else in each font, and a stray accent has no place on a letter of ours."""
    if kind in ("Co", "Cs") or unicodedata.name(letter, "").startswith(("COMBINING", "VARIATION")):
        return False
    from paravent.printing.drawing.system_fonts import lender

    return lender(letter) is not None


@cache
def _own_letters() -> frozenset[str]:
    return frozenset([*advances(REGULAR), *map(chr, range(128))]) - {NON_JOINER}


def is_own(text: str) -> bool:
    """It borrows no letter from the computer's fonts."""
    return text.isascii() or _own_letters().issuperset(text)


def by_origin(text: str) -> list[tuple[str, bool]]:
    """Its parts, and whether each is in our own letters."""
    return [("".join(letters), own) for own, letters in groupby(text, _own_letters().__contains__)]


def lacking(text: str) -> list[str]:
    """The letters that would print as boxes."""
    letters = "" if text.isascii() else unicodedata.normalize("NFC", text)
    return [letter for letter in letters if letter != MISSING and _printable(letter) == MISSING]


def one_line(text: str) -> str:
    return printable(text).replace("\n", " ").strip()


def able(text: str, style: Style) -> Style:
    """The style, or the same in Inter if its own font lacks one of these letters."""
    known = advances(style.font)
    return style if all(letter in known or not is_own(letter) for letter in text) else style._replace(font=BOLD)


def directed(paragraph: str, style: Style) -> Style:
    """The style for its lines, which all read its way."""
    return style._replace(leftward=reads_leftward(paragraph)) if has_leftward(paragraph) else style


def width_of(text: str, style: Style) -> float:
    if not is_own(text):
        return sum(widths_of(text, style))
    known = advances(style.font)
    return sum([known.get(letter, 1) for letter in text]) * style.size + style.tracking * len(text)


def widths_of(text: str, style: Style) -> list[float]:
    """Of each letter. Borrowed ones are never spaced out, which would part those that join."""
    known, size, tracking = advances(style.font), style.size, style.tracking
    if is_own(text):
        return [known.get(letter, 1) * size + tracking for letter in text]
    from paravent.printing.drawing.borrowed import ems

    widths: list[float] = []
    for part, own in by_origin(text):
        widths += widths_of(part, style) if own else [each * size for each in ems(part, style.font)]
    return widths


def shrunk(text: str, style: Style, width: float) -> Style:
    """For short labels and figures, which may not wrap."""
    scale = width / max(width_of(text, style), width)
    return style._replace(size=style.size * scale, tracking=style.tracking * scale)


def breaks(text: str, style: Style, width: float) -> Iterator[tuple[str, int]]:
    """Each line, and where the rest of the text starts. A word wider than a line is cut between letters."""
    return measured_breaks(text, widths_of(text, style), width)


def measured_breaks(text: str, widths: Sequence[float], width: float) -> Iterator[tuple[str, int]]:
    start, unspaced = 0, not text.isascii() and _UNSPACED.search(text)
    while start < len(text):
        used, end, chance = 0.0, start, start
        while end < len(text) and text[end] != "\n":
            used += widths[end]
            if used > width + 0.01 and end > start and text[end] != " ":
                end = chance if chance > start else end
                break
            end += 1
            if (text[end - 1] in " -—" and _may_break(text, end)) or (unspaced and _may_part(text, end)):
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


def _may_part(text: str, at: int) -> bool:
    """Within Chinese or Japanese, unless it is only a name between two spaces."""
    pair = text[at - 1 : at + 1]
    if not _UNSPACED.search(pair) or pair[0] in _NEVER_LAST or pair[1:] in _NEVER_FIRST:
        return False
    before, after = text[max(at - _LONGEST_NAME, 0) : at], text[at : at + _LONGEST_NAME]
    return len(before.rpartition(" ")[2] + after.partition(" ")[0]) > _LONGEST_NAME


def wrap(text: str, style: Style, width: float) -> list[str]:
    return [line for line, _ in breaks(text, style, width)]


def abridged(text: str, style: Style, width: float) -> str:
    """Only for a text that is also printed whole somewhere else."""
    if width_of(text, style) <= width:
        return text
    return next(breaks(text, style, width - width_of("…", style)))[0] + "…"
