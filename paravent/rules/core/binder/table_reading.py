"""Reads a random table from Markdown: a pipe table under a die, or a plain list."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from paravent.rules.core.binder.excerpts import unmarked
from paravent.rules.core.prose.links import LINK, link_key
from paravent.rules.core.prose.secrets import secret_ranges
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.formula import Formula, parse
from paravent.rules.core.words.text import Text, first_few, fold, joined

_HEADING = re.compile(r" {0,3}(#{1,6})\s+(.*)")
_RULED = re.compile(r"[\s>|:]*-[\s|:-]*")
_ITEM = re.compile(r"(?:> ?)* ?(?:[-*+]|\d{1,4}[.)])\s+(?:\[[ xX]\]\s+)?(?=.*\w)")
_DIE = re.compile(r"(?<!\w)\d{0,2}d(?:\d+|%)(?:\s?[+−-]\s?\d*d?\d+)*(?!\w)")
_RANGE = re.compile(r"(\d{1,5})(?:\s*(?:[-–—−]|\.\.+|to|a)\s*(\d{1,5}))?")
_UPWARDS = re.compile(r"(\d{1,5})\s*(?:\+|or more|(?:ou|et) plus)|(?:≥|>=)\s*(\d{1,5})")
_DOWNWARDS = re.compile(r"(\d{1,5})\s*(?:-|or less|(?:ou|et) moins)|(?:≤|<=)\s*(\d{1,5})")
_D66 = [tens * 10 + units for tens in range(1, 7) for units in range(1, 7)]
_MOST_NAMED = 8


class Span(NamedTuple):
    """Of the page's text."""

    start: int
    end: int


class Row(NamedTuple):
    ranges: Sequence[tuple[int, int]]
    cells: Sequence[Span]

    def takes(self, value: int) -> bool:
        return any(low <= value <= high for low, high in self.ranges)


class RandomTable(NamedTuple):
    formula: Formula
    rows: Sequence[Row]
    columns: Sequence[Span] = ()
    is_d66: bool = False
    """Two D6, read as tens and units."""

    @property
    def values(self) -> Sequence[int]:
        lowest = self.formula.flat + sum(min(sides, 1) for sides in self.formula.dice)
        return _D66 if self.is_d66 else range(lowest, self.formula.maximum + 1)

    def flaws(self) -> list[Text]:
        values, steps = self.values, dict[int, int]()
        for low, high in (each for row in self.rows for each in row.ranges):
            steps[low], steps[high + 1] = steps.get(low, 0) + 1, steps.get(high + 1, 0) - 1
        counts, count = {}, sum(step for value, step in steps.items() if value < values[0])
        for value in range(values[0], values[-1] + 1):
            count = counts[value] = count + steps.get(value, 0)
        beyond = [value for row in self.rows for value, high in row.ranges if value > values[-1] or high < values[0]]
        found = (
            (Text("No row for {values}"), [each for each in values if not counts[each]]),
            (Text("Several rows for {values}: the first counts"), [each for each in values if counts[each] > 1]),
            (Text("The dice cannot give {values}"), sorted(set(beyond))),
        )
        return [flaw.using(values=_runs(numbers)) for flaw, numbers in found if numbers]


def _runs(values: Sequence[int]) -> Text:
    runs = [[value for _, value in run] for _, run in groupby(enumerate(values), lambda each: each[1] - each[0])]
    named = [f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs]
    return joined(first_few(named, _MOST_NAMED), ", ")


def _lines(text: str, heading: str) -> Iterator[tuple[int, str]]:
    """With where each starts. Under a heading, they run to the next of its rank."""
    start, rank = 0, 0
    for line in text.split("\n"):
        title = _HEADING.match(line) if heading else None
        if title and rank and len(title[1]) <= rank:
            return
        if rank or not heading:
            yield start, line.rstrip()
        elif title and link_key(unmarked(title[2]).rstrip("# ")) == link_key(heading):
            rank = len(title[1])
        start += len(line) + 1


def _cells(start: int, line: str) -> list[Span]:
    """The bar of a link, or one after a backslash, parts nothing."""
    bare = LINK.sub(lambda each: "_" * len(each[0]), line).replace("\\|", "__")
    first = len(bare) - len(bare.lstrip("> \t").removeprefix("|"))
    edges = [first - 1, *(at for at in range(first, len(bare)) if bare[at] == "|")]
    edges += [] if bare.endswith("|") else [len(bare)]
    return [Span(start + left + 1, start + right) for left, right in pairwise(edges)]


def _ranges(words: str, formula: Formula) -> list[tuple[int, int]] | None:
    def number(digits: str, is_last: bool = True) -> int:
        """A D100 shows its hundred as 00, and a D10 its ten as 0."""
        is_top = is_last and not int(digits) and formula in (Formula((100,)), Formula((10,)))
        return formula.maximum if is_top else int(digits)

    found = []
    for part in map(str.strip, re.split(r"[,;/]|\s(?:or|ou|et|and)\s(?=\d)", words.rstrip("."))):
        if each := _RANGE.fullmatch(part):
            low, high = number(each[1], not each[2]), number(each[2] or each[1])
            if low > high:
                return None
            found.append((low, high))
        elif each := _UPWARDS.fullmatch(part):
            found.append((int(each[1] or each[2]), 10**6))
        elif each := _DOWNWARDS.fullmatch(part):
            found.append((-(10**6), int(each[1] or each[2])))
        else:
            return None
    return found


def _plain(text: str, cell: Span) -> str:
    """Without its comments."""
    return unmarked(re.sub(r"%%.*?%%|<!--.*?-->", "", text[cell.start : cell.end])).strip()


def _piped(name: str, text: str, lines: Sequence[tuple[int, str]]) -> RandomTable | None:
    for at, ((start, line), (_, under)) in enumerate(pairwise(lines)):
        if "|" not in line or "|" not in under or not _RULED.fullmatch(under) or not (head := _cells(start, line)):
            continue
        if not (die := _DIE.search(fold(_plain(text, head[0])))):
            continue
        formula = Formula((1000,)) if die[0] in ("d1000", "1d1000") else parse(die[0].replace("%", "100"))
        if not formula or not formula.dice:
            raise Refused(Text("“{name}”: “{typed}” cannot be read as dice.", name=name, typed=die[0][:40]))
        rows = []
        for start, line in lines[at + 2 :]:
            if "|" not in line:
                break
            if not any(_plain(text, each) for each in _cells(start, line)):
                continue
            first, *cells = _cells(start, line)
            if (ranges := _ranges(fold(typed := _plain(text, first)), formula)) is None:
                problem = Text("“{name}”: “{typed}” is neither a value nor a range such as 3-5.")
                raise Refused(problem.using(name=name, typed=typed[:40]))
            rows.append(Row(ranges, cells))
        is_d66 = formula == Formula((66,)) and all(low in _D66 for row in rows for low, _ in row.ranges)
        return RandomTable(Formula((6, 6)) if is_d66 else formula, rows, head[1:], is_d66)
    return None


def _listed(lines: Sequence[tuple[int, str]]) -> RandomTable | None:
    """The first list, up to the next heading."""
    rows: list[Row] = []
    for start, line in lines:
        if item := _ITEM.match(line):
            rows.append(Row([(len(rows) + 1, len(rows) + 1)], [Span(start + item.end(), start + len(line))]))
        elif rows and _HEADING.match(line):
            break
    return RandomTable(Formula((len(rows),)), rows) if rows else None


def read_table(name: str, text: str, heading: str = "", lists: bool = True) -> RandomTable | None:
    """The first of the page, or of what stands under that heading. A table with a die comes before any list."""
    lines = list(_lines(text, heading))
    return _piped(name, text, lines) or (_listed(lines) if lists else None)


def passages(text: str, cell: Span) -> Iterator[tuple[str, bool]]:
    """A cell in pieces, each marked true when it is secret."""
    at = cell.start
    for start, end in secret_ranges(text):
        if start < cell.end and end > at:
            yield text[at : max(at, start)], False
            yield text[max(at, start) : min(end, cell.end)], True
            at = min(end, cell.end)
    yield text[at : cell.end], False
