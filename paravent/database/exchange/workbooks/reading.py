"""Finds the roster among a workbook's sheets, and says what is doubtful in it."""

from pathlib import Path

from paravent.database.exchange.character_file import about
from paravent.database.exchange.roster_cells import COMMON, heading, unguarded
from paravent.database.exchange.roster_lines import LAST_HEADER_ROW, Line, lines_among
from paravent.database.exchange.roster_reader import read_lines
from paravent.database.exchange.source import Source
from paravent.database.exchange.workbooks.opening import sheets_in
from paravent.database.exchange.workbooks.sheets import CONTINUED, Merge, Sheet, address
from paravent.database.file.files import WORKBOOKS, file_error
from paravent.rules.core.state.records import BadValue
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Text, first_few, fold, joined

_MOST_NAMED = 8
_MERGED = Text("cells are merged in {cells}: each of their rows takes the value, in the first column only")


class SeveralSheets(Refused):
    """More than one could be the roster."""

    def __init__(self, path: Path, rows: dict[str, int]) -> None:
        names = first_few(list(rows), _MOST_NAMED)
        cause = Text("several sheets could be the roster; choose one with --sheet: {names}", names=names)
        super().__init__(file_error(path, cause).reason)
        self.path, self.rows = path, rows


def read_workbook(path: Path, data: bytes, asked: str = "") -> Source | None:
    """None if it is no workbook. Raises `BadValue`."""
    if (sheets := sheets_in(data, path.suffix.lower() in WORKBOOKS)) is None:
        return None
    tables = [(sheet, _table(sheet)) for sheet in ([_named(sheets, asked)] if asked else sheets)]
    rosters = [(sheet, lines) for sheet, lines in tables if lines[1:]]
    if rosters[1:]:
        raise SeveralSheets(path, {sheet.name: len(lines) - 1 for sheet, lines in rosters})
    if not tables:
        raise BadValue(Text("the file is empty"))
    sheet, lines = rosters[0] if rosters else max(tables, key=lambda table: len(table[1]))
    source = Source(path, remarks=_doubts(sheet, lines))
    doubts = list(source.remarks)
    try:
        read_lines(lines, source)
    except BadValue as error:
        cause = joined([error.reason, *doubts], " — ")
        is_one_of_many = len(sheets) > 1 and (asked or lines)
        raise BadValue(about(Text("sheet “{name}”", name=sheet.name), cause) if is_one_of_many else cause) from None
    if others := [each.name for each, _ in tables if each is not sheet and any(map(any, each.rows))]:
        passed = Text("the sheet “{name}” is read; there is no roster in {names}")
        source.remarks.append(passed.using(name=sheet.name, names=first_few(others, _MOST_NAMED)))
    return source


def _named(sheets: list[Sheet], asked: str) -> Sheet:
    """By its name, else in any case and without accents, else by its rank."""
    for found in (
        [each for each in sheets if each.name == asked],
        [each for each in sheets if fold(each.name).strip() == fold(asked).strip()],
        [each for rank, each in enumerate(sheets, 1) if str(rank) == asked],
    ):
        if len(found) == 1:
            return found[0]
    names = first_few([each.name for each in sheets], _MOST_NAMED)
    raise BadValue(Text("it has no sheet “{name}”, only {names}", name=asked[:60], names=names))


def _table(sheet: Sheet) -> list[Line]:
    for merge in sheet.merges:
        _fill_down(sheet.rows, merge)
    lines = [Line(number, cells) for number, cells in enumerate(sheet.rows, 1) if "".join(cells).strip()]
    if lines and any(title.endswith(CONTINUED) for title in lines[0].cells):
        _join_continued(lines)
    return lines_among([Line(each.number, list(map(unguarded, each.cells))) for each in lines])


def _fill_down(rows: list[list[str]], merge: Merge) -> None:
    """Where “Name” is merged down, the rows above the last hold only the titles of groups of columns."""
    (top, column), bottom = merge.first, min(merge.last[0], len(rows) - 1)
    if not (0 <= top < bottom and 0 <= column < len(rows[top]) and (value := rows[top][column])):
        return
    for cells in (rows[at] for at in range(top + 1, bottom + 1)):
        cells += [""] * (column + 1 - len(cells))
        if cells[column]:
            return
        cells[column] = value if any(cells) else ""
    if top < LAST_HEADER_ROW and _is_name(value) and any(last := rows[bottom]):
        if any(map(str.isdigit, last)) or any(_is_name(cell) for cells in rows[:top] for cell in cells):
            return  # “PC” may also be a character's side.
        last += [""] * (len(rows[top]) - len(last))
        last[: len(rows[top])] = [below or above for above, below in zip(rows[top], last, strict=False)]
        rows[top:bottom] = [[] for _ in range(top, bottom)]


def _is_name(cell: str) -> bool:
    return COMMON.get(heading(cell)) == "name"


def _join_continued(lines: list[Line]) -> None:
    header, *rows = (each.cells for each in lines)
    for column in reversed(range(1, len(header))):
        if header[column] == header[column - 1].removesuffix(CONTINUED) + CONTINUED:
            header[column] = ""
            for cells in (each for each in rows if column < len(each)):
                cells[column - 1 : column + 1] = cells[column - 1] + cells[column], ""


def _doubts(sheet: Sheet, lines: list[Line]) -> list[Text]:
    """What is above the header is no part of the roster."""
    top = lines[0].number if lines and not lines[0].upright else 0
    places: dict[Text, list[str]] = {}
    for cell in sorted(cell for cell in sheet.doubts if lines and cell[0] >= top):
        places.setdefault(sheet.doubts[cell], []).append(address(cell))
    titles = lines[0].cells if top else []
    system_columns = [at for at, title in enumerate(titles) if COMMON.get(heading(title)) == "system"]
    for first, last in (each for each in sheet.merges if lines and top <= each.first[0] < len(sheet.rows)):
        cells = sheet.rows[first[0]]
        if any(cells[first[1] : first[1] + 1]) and sum(map(bool, cells)) > 1 and first[1] not in system_columns:
            places.setdefault(_MERGED, []).append(f"{address(first)}:{address(last)}")
    return [doubt.using(cells=first_few(cells, _MOST_NAMED)) for doubt, cells in places.items()]
