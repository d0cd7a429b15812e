"""Tiny OpenType fonts with CFF outlines, in which each letter is a bar that its height gives away."""

from itertools import accumulate
from struct import pack

ADVANCE = 800


def _index(items):
    offsets = accumulate(map(len, items), initial=1)
    return pack(">HB", len(items), 4) + b"".join(pack(">L", each) for each in offsets) + b"".join(items)


def _bar(height):
    def numbers(*values):
        return b"".join(pack(">Bh", 28, each) for each in values)

    move, lines, end = b"\x15", b"\x06", b"\x0e"
    return numbers(100, 0) + move + numbers(600, height, -600) + lines + end if height else end


def _outlines(heights):
    def head(offset):
        return b"\1\0\4\4" + _index([b"Bars"]) + _index([pack(">BlB", 29, offset, 17)]) + b"\0\0\0\0"

    return head(len(head(0))) + _index([_bar(height) for height in (0, *heights)])


def tables(heights, *, family="Bars", weight=400, rights=0):
    """`heights` gives each letter's, in thousandths of the size. `rights` is what its maker allows."""
    letters, name = sorted(heights), family.encode("utf-16-be")
    groups = b"".join(pack(">3L", ord(letter), ord(letter), glyph) for glyph, letter in enumerate(letters, 1))
    return {
        "CFF ": _outlines([heights[letter] for letter in letters]),
        "OS/2": pack(">5H68x", 0, ADVANCE, weight, 5, rights),
        "cmap": pack(">4HL2H3L", 0, 1, 3, 10, 12, 12, 0, 16 + len(groups), 0, len(letters)) + groups,
        "head": pack(">4L2H34x", 0x10000, 0, 0, 0x5F0F3CF5, 0, 1000),
        "hhea": pack(">L30xH", 0x10000, 1),
        "hmtx": pack(">H", ADVANCE) + bytes(2 * len(letters) + 2),
        "maxp": pack(">LH", 0x5000, len(letters) + 1),
        "name": pack(">9H", 0, 1, 18, 3, 1, 0x409, 1, len(name), 0) + name,
    }


def _font(tables, start):
    listing, data = b"OTTO" + pack(">H6x", len(tables)), b""
    for tag, table in tables.items():
        listing += tag.encode() + pack(">3L", 0, start + 12 + 16 * len(tables) + len(data), len(table))
        data += table
    return listing + data


def font_file(*fonts):
    """Several make a collection."""
    if len(fonts) == 1:
        return _font(fonts[0], 0)
    listing, data = b"ttcf" + pack(">2L", 0x10000, len(fonts)), b""
    for each in fonts:
        start = 12 + 4 * len(fonts) + len(data)
        listing += pack(">L", start)
        data += _font(each, start)
    return listing + data
