"""The sheets of a workbook, whose kind is told by its content."""

import re
from collections.abc import Iterator
from io import BytesIO, StringIO
from typing import Any
from zipfile import ZipFile

from paravent.database.exchange.json_files import ZIP
from paravent.database.exchange.workbooks.sheets import DATE, FAILED, TOO_LARGE, Budget, Merge, Sheet, is_percentage
from paravent.database.exchange.workbooks.survey import Ods, Xlsx
from paravent.database.file.limits import MEGABYTE, MOST_SHEETS, MOST_WORKBOOK_BYTES
from paravent.rules.core.state.records import BadValue
from paravent.rules.core.words.text import Text

_ENCRYPTED = Text("this workbook is protected by a password; save a copy without one")
_DAMAGED = Text("this workbook is damaged or truncated")
_OF_A_WORKBOOK = re.compile(rb"xl[/\\](?:workbook|worksheets[/\\]\w+)\.xml|opendocument\.spreadsheet")
_PICTURES = ("xl/media/", "Pictures/")
_TIGHTEST_PACKING, _SMALL = 200, 16 * MEGABYTE
"""A real sheet packs ten to thirty times."""


def sheets_in(data: bytes, named_as_one: bool) -> list[Sheet] | None:
    """None for another kind of archive or office document. Raises `BadValue`."""
    try:
        return _zipped(data) if data.startswith(ZIP) else _old_excel(data)
    except (BadValue, KeyboardInterrupt, ImportError):  # A reader that does not load is no fault of the file.
        raise
    except BaseException:  # Each reader fails in its own ways, and a panic in Rust is no `Exception`.
        if named_as_one or _OF_A_WORKBOOK.search(data):
            raise BadValue(_DAMAGED) from None
        return None


def surveyed(data: bytes) -> list[Sheet] | None:
    """Its sheets without their rows, at little cost in memory. Raises `BadValue` for what is past a limit."""
    archive = ZipFile(BytesIO(data))
    parts = {each.filename.replace("\\", "/"): each for each in archive.infolist()}
    is_ods = "mimetype" in parts and b"spreadsheet" in archive.open("mimetype").read(100)
    if not is_ods and "xl/workbook.xml" not in parts:
        return None
    texts = [each for name, each in parts.items() if not name.startswith(_PICTURES)]
    size, packed = sum(each.file_size for each in texts), sum(each.compress_size for each in texts)
    if size > min(MOST_WORKBOOK_BYTES, max(_SMALL, _TIGHTEST_PACKING * packed)):
        raise BadValue(TOO_LARGE)
    if any(each.flag_bits & 1 for each in texts) or (
        is_ods and b"encryption-data" in archive.read("META-INF/manifest.xml")
    ):
        raise BadValue(_ENCRYPTED)
    _check_count(sum(name.startswith("xl/worksheets/") and name.endswith(".xml") for name in parts))
    sheets = (Ods if is_ods else Xlsx)(archive).sheets
    _check_count(len(sheets))
    return sheets


def _zipped(data: bytes) -> list[Sheet] | None:
    from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum

    if (sheets := surveyed(data)) is None:
        return None
    with CalamineWorkbook.from_filelike(BytesIO(data)) as book:
        grids = {each.name for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet}
        for sheet in (each for each in sheets if each.name in grids):
            grid = book.get_sheet_by_name(sheet.name, load_merged_cells=False)
            rows: list[Any] = grid.to_python(skip_empty_area=False, preserve_errors=True)
            for row, values in enumerate(rows):
                sheet.rows.append(cells := [])
                for column, value in enumerate(values):
                    if isinstance(value, CellError):
                        sheet.doubts[row, column] = FAILED
                    cells.append(value.value if isinstance(value, CellError) else sheet.text((row, column), value))
    return sheets


def _check_count(sheets: int) -> None:
    if sheets > MOST_SHEETS:
        raise BadValue(Text("this workbook has more than {most} sheets", most=MOST_SHEETS))


def _old_excel(data: bytes) -> list[Sheet] | None:
    """Through xlrd, which gives the cells' formats: without them, 65 % would read as 0.65."""
    import xlrd

    if "EncryptedPackage".encode("utf-16-le") in data:  # A locked `.xlsx` is wrapped in the old format.
        raise BadValue(_ENCRYPTED)
    if len(data) > MOST_WORKBOOK_BYTES:
        raise BadValue(TOO_LARGE)
    try:
        book = xlrd.open_workbook(
            file_contents=data, logfile=StringIO(), formatting_info=True, on_demand=True, ragged_rows=True
        )
    except xlrd.XLRDError as error:
        if "encrypted" in str(error):
            raise BadValue(_ENCRYPTED) from None
        raise
    _check_count(book.nsheets)
    return list(_old_sheets(book))


def _old_sheets(book: Any) -> Iterator[Sheet]:
    import xlrd

    formats = (book.format_map.get(style.format_key) for style in book.xf_list)
    percent_styles = {at for at, each in enumerate(formats) if each and is_percentage(each.format_str or "")}
    budget = Budget()
    for grid in map(book.sheet_by_index, range(book.nsheets)):
        sheet = Sheet(grid.name)
        sheet.merges = [Merge((top, left), (bottom - 1, right - 1)) for top, bottom, left, right in grid.merged_cells]
        budget.next_sheet()
        for row in range(grid.nrows):
            sheet.rows.append(cells := [])
            for column, each in enumerate(grid.row(row)):
                value = bool(each.value) if each.ctype == xlrd.XL_CELL_BOOLEAN else each.value
                if each.ctype == xlrd.XL_CELL_ERROR:
                    sheet.doubts[row, column], value = FAILED, xlrd.error_text_from_code.get(value, "#N/A")
                elif each.ctype == xlrd.XL_CELL_DATE:
                    sheet.doubts[row, column] = DATE
                    value = xlrd.xldate_as_datetime(value, book.datemode) if 0 <= value < 2_000_000 else value
                elif each.xf_index in percent_styles:
                    sheet.percentages.add((row, column))
                cells.append(text := sheet.text((row, column), value))
                if text:
                    budget.reach(sheet, row, column)
                    budget.spend(len(text))
        book.unload_sheet(grid.number)
        yield sheet
