"""Finds, among the computer's fonts, one that can lend the letters that Paravent's own lack."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import uharfbuzz as hb

EM = 1000
FOLDERS = (
    *("$WINDIR/Fonts", "$LOCALAPPDATA/Microsoft/Windows/Fonts"),
    *("/System/Library/Fonts", "/Library/Fonts", "~/Library/Fonts"),
    *("/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts"),
)
SANS_FAMILIES = (
    *("Noto Sans CJK JP", "Noto Sans Arabic", "Noto Sans Hebrew"),
    *("Hiragino Sans", "PingFang SC", "Hiragino Sans GB", "Apple SD Gothic Neo", "Geeza Pro", "Arial Hebrew"),
    *("Segoe UI", "Yu Gothic", "Meiryo", "Microsoft YaHei", "Microsoft JhengHei", "Malgun Gothic"),
)
SERIF_FAMILIES = (
    *("Noto Serif CJK JP", "Noto Naskh Arabic", "Noto Serif Hebrew"),
    *("Hiragino Mincho ProN", "Songti SC", "Times New Roman", "Yu Mincho"),
)
"""These go well with Paravent's own, and come first. Any other may serve."""
_PLACEHOLDERS = (".", "LastResort", "Last Resort")
"""Such fonts claim every letter, and draw a sign for its alphabet."""
_LICENCE, _RESTRICTED, _WHOLE_OR_BITMAPS = 0x000F, 0x0002, 0x0300
Outline = tuple[tuple[str, tuple[float, ...]], ...]
"""PDF's path operators, each with its coordinates."""


class Face(NamedTuple):
    font: Any
    family: str
    weight: float
    oddness: float
    """How far it is from upright letters of normal width."""


def _files() -> Iterator[Path]:
    named = os.environ.get("PARAVENT_FONTS")
    for folder in named.split(os.pathsep) if named else map(os.path.expandvars, FOLDERS):
        for parent, _, names in sorted(os.walk(os.path.expanduser(folder))):  # noqa: PTH111  # A home may be unknown.
            paths = (Path(parent, name) for name in sorted(names))
            yield from (path for path in paths if path.suffix.lower() in (".ttf", ".otf", ".ttc", ".otc"))


def _may_embed(face: Any) -> bool:
    """Its maker allows a document to carry the outlines of some of its letters."""
    rights = int.from_bytes(face.reference_table("OS/2").data[8:10])
    return rights & _LICENCE != _RESTRICTED and not rights & _WHOLE_OR_BITMAPS


@cache
def _faces() -> list[Face]:
    faces = []
    for path in _files():
        with suppress(hb.HarfBuzzError, UnicodeError):
            blob = hb.Blob.from_file_path(str(path))
            for face in (hb.Face(blob, index) for index in range(hb.Face(blob).count)):
                names = (hb.OTNameIdPredefined.TYPOGRAPHIC_FAMILY, hb.OTNameIdPredefined.FONT_FAMILY)
                family = next(filter(None, (face.get_name(name, "en") for name in names)), "")
                if _may_embed(face) and not face.has_color_png and not family.startswith(_PLACEHOLDERS):
                    style = (font := hb.Font(face)).get_style_value
                    oddness = 100 * style(hb.StyleTag.ITALIC) + abs(style(hb.StyleTag.WIDTH) - 100)
                    faces.append(Face(font, family, style(hb.StyleTag.WEIGHT), oddness))
    return faces


@cache
def _ranked(serif: bool, weight: int) -> list[Face]:
    liked = SERIF_FAMILIES * serif + SANS_FAMILIES

    def rank(face: Face) -> tuple[int, bool, float, float]:
        place = liked.index(face.family) if face.family in liked else len(liked)
        return place, not face.family.startswith("Noto Sans"), face.oddness, abs(face.weight - weight)

    return sorted(_faces(), key=rank)


@cache
def _at_weight(face: Face, weight: int) -> Any:
    font = hb.Font(face.font.face)
    font.scale = (EM, EM)
    font.set_variations({"wght": weight})
    return font


@lru_cache(maxsize=4096)
def lender(letters: str, serif: bool = False, weight: int = 400) -> Any:
    """The HarfBuzz font most like the one described that can draw all of these letters, or None."""
    for face in _ranked(serif, weight):
        if all(face.font.get_nominal_glyph(ord(letter)) for letter in letters):
            font = _at_weight(face, weight)
            if all(outline(font, font.get_nominal_glyph(ord(letter))) for letter in letters):
                return font
    return None


_TRACER = hb.DrawFuncs()  # Given no function for quadratic curves, HarfBuzz makes them cubic, as PDF wants.
_TRACER.set_move_to_func(lambda *given: given[-1].append(("m", given[:-1])))
_TRACER.set_line_to_func(lambda *given: given[-1].append(("l", given[:-1])))
_TRACER.set_cubic_to_func(lambda *given: given[-1].append(("c", given[:-1])))


@lru_cache(maxsize=4096)
def outline(font: Any, glyph: int) -> Outline:
    """Empty if the font holds pictures, or outlines of a kind that only its own system reads."""
    steps: list[tuple[str, tuple[float, ...]]] = []
    font.draw_glyph(glyph, _TRACER, steps)
    return tuple(steps)
