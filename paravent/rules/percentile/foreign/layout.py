"""Where each stat block starts in a text, and whom it is about."""

import re
from typing import NamedTuple

from paravent.rules.percentile.foreign.figures import characteristics_in, is_label, runs, stats
from paravent.rules.percentile.foreign.pasted import Pasted, flattened
from paravent.rules.percentile.foreign.scores import HEADING

FEWEST_CHARACTERISTICS = 3
LONGEST_TITLE = 100
_NAMED = re.compile(r"(?:name|nom)\s*:\s*", re.IGNORECASE)
_AGE = re.compile(r"(?:age[de]{0,2}(?: de)?\s*:?\s*)?(\d{1,3})(?:\s*(?:ans|years?(?: old)?|yo))?")
_OCCUPATION = re.compile(r"^(?:occupation|profession|metier)\s*:\s*([^\n\0]+)", re.MULTILINE)


class Identity(NamedTuple):
    names: list[str]
    concept: str
    age: int | None


def upright(text: str) -> str:
    """Turns a table with its labels across the top into lines that each start with their label."""
    lines, done, at = text.split("\n"), [], 0
    while at < len(lines):
        cells = _cells(lines[at])
        labels = cells if cells and is_label(flattened(cells[0])) else cells[1:]
        rows: list[list[str]] = []
        if len(labels) >= FEWEST_CHARACTERISTICS and all(is_label(flattened(label)) for label in labels):
            while at + len(rows) + 1 < len(lines) and (row := _table_row(lines[at + len(rows) + 1], len(labels))):
                rows.append(row)
        if rows:
            names, *columns = zip(*rows, strict=True)
            done += ["\t".join(names)] if any(names) else []
            done += ["\t".join((label, *column)) for label, column in zip(labels, columns, strict=True)]
        else:
            done.append(lines[at])
        at += len(rows) + 1
    return "\n".join(done)


def _cells(line: str) -> list[str]:
    return [cell for cell in re.split(r"[\s;]+", line) if cell]


def _table_row(line: str, count: int) -> list[str] | None:
    cells = _cells(line)
    if len(cells) < count or not all(re.fullmatch(r"[-–—+\ddD%]+|n/a", cell) for cell in cells[-count:]):
        return None
    return [" ".join(cells[:-count]), *cells[-count:]]


def blocks(text: str) -> list[str]:
    """A block starts where the characteristics start over, at the title above them."""
    flat, starts, seen, floor = flattened(text), list[int](), set[str](), 0
    for run in runs(flat):
        found = characteristics_in(run)
        if len(found) >= FEWEST_CHARACTERISTICS and (not starts or found & seen):
            first = next(stat.start for stat in run if stat.kind in found)
            # Figures that a blank line parts from these characteristics end the block before.
            first = min(stat.start for stat in run if stat.start <= first and "\n\n" not in flat[stat.start : first])
            starts.append(_title(text, floor, first)[0] if starts else 0)
            seen = set()
        if len(found) >= FEWEST_CHARACTERISTICS:
            seen, floor = seen | found, run[-1].end
    return [text[start:end].strip() for start, end in zip(starts, [*starts[1:], len(text)], strict=False)]


def _title(text: str, floor: int, end: int) -> tuple[int, int]:
    """The last short line that opens a paragraph, or failing that the last short line. Empty if there is none."""
    flat = flattened(text[floor:end])
    figures = [stat.end for stat in stats(flat) if stat.kind != "age" and floor]
    figures += [found.end() for found in re.finditer(r"\d ?%(?: ?\([\d/ ]+\))?|\dd\d+(?: ?\+ ?\w+)*", flat) if floor]
    start, lines = floor + max(figures, default=0), []
    for line in re.compile(r"[^\s.,;][^\n]*").finditer(text, start, end):
        words = line[0].rstrip(" \t:,;-–—(")
        trails = floor and "\n" not in text[start : line.start()] and line.end() < end
        sentence = words.endswith(".") and len(words.split()) > 4
        aside = HEADING.fullmatch(flattened(words)) or _OCCUPATION.match(flattened(words))
        if re.search(r"\w", words) and len(words) <= LONGEST_TITLE and not (trails or sentence or aside):
            lines.append((line.start(), line.start() + len(words)))
    named = [span for span in lines if _NAMED.match(text, span[0])]
    proper = [span for span in lines if _could_be_name(text[slice(*span)])]
    opening = [span for span in proper if span[0] == 0 or text[: span[0]].endswith("\n\n")]
    return (named or opening or proper or lines or [(end, end)])[-1]


def _could_be_name(line: str) -> bool:
    return not (line[0].islower() or _AGE.match(flattened(line)) or ":" in line.partition(",")[0])


def identity(pasted: Pasted, end: int, columns: int) -> Identity:
    """From what stands above the characteristics, which it crosses out."""
    heads: list[str] = []
    above = pasted.text[:end].rstrip()
    if columns > 1:
        line = above.rpartition("\n")[2]
        cells = line.split("\t") if line.count("\t") + 1 >= columns else _cells(line)
        numbered = all(re.fullmatch(r"(?:#|n°)?\d{1,2}|[A-Z]", cell) for cell in cells[-columns:])
        if len(cells) >= columns and (numbered or len(cells) == columns or "\t" in line):
            heads = cells[-columns:]
            end = len(above) - len(line) + (line.rindex(heads[0], 0, len(line) - len(" ".join(heads[1:]))))
            pasted.cross_out(end, len(above))
            if not numbered:
                return Identity(heads, _title_words(pasted, end), None)
    name, *parts = re.split(r"\s*[,;\t]\s*|\s+[-–—]\s+|\s*\((?=[^()]*\)$)", _title_words(pasted, end))
    if aged := re.search(r"(?i) ([aâ]ge\s*:?\s*\d{1,3}|\d{1,3} ans)$", name):
        name, parts = name[: aged.start()], [aged[1], *parts]
    parts = [part if "(" in part else part.removesuffix(")") for part in parts if part]
    ages = [(part, int(found[1])) for part in parts if (found := _AGE.fullmatch(flattened(part)))][:1]
    concept = ", ".join(part for part in parts if part not in dict(ages))
    if not concept and (occupation := _OCCUPATION.search(pasted.unread)):
        concept = pasted.text[slice(*occupation.span(1))].strip()
        pasted.cross_out(*occupation.span())
    heads = heads or [str(number) for number in range(1, columns + 1)]
    names = [f"{name} {head.lstrip('#n°')}" if name and columns > 1 else name for head in heads]
    return Identity(names, concept, ages[0][1] if ages else None)


def _title_words(pasted: Pasted, end: int) -> str:
    start, end = _title(pasted.text, 0, end)
    pasted.cross_out(start, end)
    return _NAMED.sub("", pasted.text[start:end], count=1).strip("*_ ")
