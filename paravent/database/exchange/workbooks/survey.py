"""What calamine does not tell of a zipped workbook: percentages, formulas without a result, and its size unpacked."""

import posixpath
from collections.abc import Callable
from itertools import product
from xml.parsers import expat
from zipfile import ZipFile

from paravent.database.exchange.workbooks.sheets import (
    FAILED,
    UNCOMPUTED,
    Budget,
    Merge,
    Sheet,
    cell_at,
    is_percentage,
)
from paravent.database.file.limits import MEGABYTE

Attributes = dict[str, str]
_BUILT_IN_FORMATS = {"9": "0%", "10": "0.00%"}


def _scan(
    archive: ZipFile,
    part: str,
    start: Callable[[str, Attributes], object],
    end: Callable[[str], object] = len,
    text: Callable[[str], object] = len,
) -> None:
    """Without building a tree. Tags lose their prefix, which each program chooses."""
    parser = expat.ParserCreate()
    parser.StartElementHandler = lambda tag, attributes: start(tag.rpartition(":")[2], attributes)
    parser.EndElementHandler = lambda tag: end(tag.rpartition(":")[2])
    parser.CharacterDataHandler, parser.buffer_text = text, True
    if name := next((each for each in archive.namelist() if each.replace("\\", "/").lower() == part.lower()), None):
        with archive.open(name) as file:
            while chunk := file.read(MEGABYTE // 4):
                parser.Parse(chunk)
        parser.Parse(b"", True)


def _elements(archive: ZipFile, part: str) -> list[tuple[str, Attributes]]:
    found: list[tuple[str, Attributes]] = []
    _scan(archive, part, lambda tag, attributes: found.append((tag, attributes)))
    return found


class Xlsx:
    def __init__(self, archive: ZipFile) -> None:
        self.sheets: list[Sheet] = []
        self._budget, self._lengths = Budget(), list[int]()
        self._percent_styles = _percent_styles(_elements(archive, "xl/styles.xml"))
        _scan(archive, "xl/sharedStrings.xml", self._shared, text=self._shared_text)
        book = _elements(archive, "xl/workbook.xml")
        # A program that computes nothing writes 0 for each result, and asks for a calculation on opening.
        self._unsure_of_zeros = any(each.get("fullCalcOnLoad") in ("1", "true") for _, each in book)
        targets = {
            each.get("Id"): each.get("Target", "") for _, each in _elements(archive, "xl/_rels/workbook.xml.rels")
        }
        for attributes in (each for tag, each in book if tag == "sheet"):
            target = targets.pop(next(value for key, value in attributes.items() if key.endswith(":id")))
            self.sheets.append(Sheet(attributes["name"]))
            self._budget.next_sheet()
            self._row = self._column = -1
            self._cell: Attributes = {}
            self._inside, self._parts = "", dict[str, str]()
            part = posixpath.normpath(posixpath.join("/xl", target.removeprefix("xl/")))[1:]
            _scan(archive, part, self._start, self._end, self._text)

    def _shared(self, tag: str, _: Attributes) -> None:
        self._lengths += [0] * (tag == "si")

    def _shared_text(self, text: str) -> None:
        if self._lengths:
            self._lengths[-1] += len(text)

    def _start(self, tag: str, attributes: Attributes) -> None:
        self._inside = tag
        if tag == "c":
            self._cell, self._parts = attributes, {}
            at = attributes.get("r")
            self._row, self._column = cell_at(at) if at else (self._row, self._column + 1)
        elif tag in ("v", "f", "is"):
            self._parts[tag] = ""
        elif tag == "row":
            self._row, self._column = int(attributes.get("r", self._row + 2)) - 1, -1
        elif tag == "mergeCell":
            corners = attributes["ref"].split(":")
            self.sheets[-1].merges.append(Merge(cell_at(corners[0]), cell_at(corners[-1])))

    def _text(self, text: str) -> None:
        if self._inside == "v":
            self._parts["v"] += text

    def _end(self, tag: str) -> None:
        self._inside = ""
        if tag != "c" or not self._parts:
            return
        sheet, cell = self.sheets[-1], (self._row, self._column)
        kind, value = self._cell.get("t"), self._parts.get("v", "")
        self._budget.reach(sheet, *cell)
        if kind == "s" and value:
            self._budget.spend(self._lengths[int(value)])
        elif self._cell.get("s") in self._percent_styles:
            sheet.percentages.add(cell)
        if "f" in self._parts and ((not value and kind != "str") or (value == "0" and self._unsure_of_zeros)):
            sheet.doubts[cell] = UNCOMPUTED


def _percent_styles(styles: list[tuple[str, Attributes]]) -> set[str]:
    tags = [tag for tag, _ in styles]
    first = tags.index("cellXfs") if "cellXfs" in tags else len(tags)
    own = {each["numFmtId"]: each["formatCode"] for tag, each in styles[:first] if tag == "numFmt"}
    formats, used = _BUILT_IN_FORMATS | own, (each.get("numFmtId", "") for tag, each in styles[first:] if tag == "xf")
    return {str(number) for number, id in enumerate(used) if is_percentage(formats.get(id, ""))}


class Ods:
    """A row or a cell may stand for many that are alike."""

    def __init__(self, archive: ZipFile) -> None:
        self.sheets: list[Sheet] = []
        self._budget = Budget()
        self._row = self._column = self._rows = self._columns = 0
        _scan(archive, "content.xml", self._start, text=self._text)

    def _text(self, text: str) -> None:
        self._budget.spend(len(text.strip()) * self._rows * self._columns)

    def _start(self, tag: str, attributes: Attributes) -> None:
        if tag == "table":
            self.sheets.append(Sheet(attributes.get("table:name", "")))
            self._budget.next_sheet()
            self._row = self._rows = 0
        elif tag == "table-row":
            self._row, self._rows = self._row + self._rows, _count(attributes, "table:number-rows-repeated")
            self._column = self._columns = 0
        elif tag in ("table-cell", "covered-table-cell"):
            self._column += self._columns
            self._columns = _count(attributes, "table:number-columns-repeated")
            self._cell(attributes)
        elif tag == "s":
            self._budget.spend(_count(attributes, "text:c") * self._rows * self._columns)

    def _cell(self, attributes: Attributes) -> None:
        sheet, row, column = self.sheets[-1], self._row, self._column
        kind, has_formula = attributes.get("office:value-type"), "table:formula" in attributes
        if not (kind or has_formula):
            return
        self._budget.reach(sheet, row + self._rows - 1, column + self._columns - 1)
        self._text(attributes.get("office:string-value", "") + attributes.get("table:formula", ""))
        if kind == "percentage":
            sheet.percentages.update(product(range(row, row + self._rows), range(column, column + self._columns)))
        if not kind or attributes.get("calcext:value-type") == "error":
            sheet.doubts[row, column] = FAILED if kind else UNCOMPUTED
        down, across = (_count(attributes, f"table:number-{way}-spanned") - 1 for way in ("rows", "columns"))
        if down or across:
            sheet.merges.append(Merge((row, column), (row + down, column + across)))


def _count(attributes: Attributes, key: str) -> int:
    return max(1, int(attributes.get(key, 1)))
