"""The order of a line that holds Arabic or Hebrew. Texts are stored, measured and wrapped in reading order."""

import re
from itertools import accumulate, groupby

from paravent.rules.core.words.text import LEFTWARD_LETTERS, has_leftward

_OF_THE_SENTENCE = re.compile(rf"·|[0-9](?=[\W\d]{{0,20}}[^\W\d{LEFTWARD_LETTERS}])")
"""In « Il doit à עמר 12 écus », Unicode would give the number to the name, and print it first."""
_MIRRORS = str.maketrans("()[]{}<>«»‹›≤≥", ")(][}{><»«›‹≥≤")


def reads_leftward(text: str) -> bool:
    """Its first letter does not settle it: a French sentence may open with an Arabic name, and the reverse."""
    ways = [has_leftward(letter) for letter in text if letter.isalpha()] if has_leftward(text) else [False]
    return bool(ways) and sum(ways) / len(ways) > (0.5 if ways[0] else 0.85)


def stretches(line: str, leftward: bool) -> list[tuple[int, int, bool]]:
    """From left to right: where each starts and ends in the line, and whether it is read leftward."""
    if not leftward and not has_leftward(line):
        return [(0, len(line), False)]
    found, start = [], 0
    for level, alike in groupby(_levels(line if leftward else _OF_THE_SENTENCE.sub("a", line), leftward)):
        found.append((start, start := start + len(list(alike)), level))
    for least in range(max((level for *_, level in found), default=0), 0, -1):
        found = _turned(found, least)
    return [(start, end, level % 2 == 1) for start, end, level in found]


def _turned(found: list[tuple[int, int, int]], least: int) -> list[tuple[int, int, int]]:
    """Neighbours of at least that level change places."""
    groups = groupby(found, lambda stretch: stretch[2] >= least)
    return [each for deep, group in groups for each in list(group)[:: -1 if deep else 1]]


def _levels(line: str, leftward: bool) -> list[int]:
    """Those of Unicode's algorithm. The library only gives them in its report, which has one for each byte."""
    from bidi import get_display

    report = str(get_display(line, base_dir="R" if leftward else "L", debug=True))
    levels = re.findall(r"Level\(\n *(\d+)", report)
    return [int(levels[end - 1]) for end in accumulate(len(letter.encode()) for letter in line)]


def mirrored(signs: str) -> str:
    """Spaces and punctuation as they are drawn in a leftward stretch."""
    return signs[::-1].translate(_MIRRORS)
