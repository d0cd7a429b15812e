"""A roster as an `.xlsx` workbook, where every text is stored as text."""

import re
from collections.abc import Container, Iterable, Sequence
from io import BytesIO

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from paravent.database.exchange.roster_cells import guarded, unguarded
from paravent.database.exchange.spool import SpooledList
from paravent.database.exchange.workbooks.sheets import CONTINUED
from paravent.database.file.files import scratch_folder

_LONGEST_CELL = 16_000
"""Excel takes 32,767 units, and some letters need two."""
_LONGEST_FORMATTED = 255
"""Excel shows a longer text as ### in a cell formatted as text."""
_NUMBER = re.compile(r"-?[0-9]{1,10}(?:\.[0-9]{1,5})?")
_ESCAPE_BEFORE_ANOTHER = re.compile(r"(?<=_x[0-9a-fA-F]{4})(?=_x|[\x00-\x1f\ufffe\uffff])")
"""The format's escapes cannot overlap, so such a text goes on in the next cell."""
_NARROWEST, _WIDEST = 6, 40


def workbook(table: Iterable[list[str]], name: str, texts: Container[str]) -> bytes:
    """The first row has the headings. In the columns of `texts`, digits make no number. It holds a row at a time."""
    rows, file = SpooledList([_pieces(_kept(cell)) for cell in row] for row in table), BytesIO()
    spans = [1] * len(rows[0])
    for pieces in rows:
        spans = list(map(max, spans, map(len, pieces)))
    titles = [
        "".join(title) + CONTINUED * bool(at)
        for title, span in zip(rows.pop(0), spans, strict=True)
        for at in range(span)
    ]
    try:
        with scratch_folder() as folder, Workbook(file, {"constant_memory": True, "tmpdir": folder}) as book:
            _fill(book, name, titles, (_spread(pieces, spans) for pieces in rows), texts)
    except FileCreateError as error:
        raise error.args[0] from None
    return file.getvalue()


def _spread(row: list[list[str]], spans: Sequence[int]) -> list[str]:
    return [cell for pieces, span in zip(row, spans, strict=True) for cell in [*pieces, *[""] * (span - len(pieces))]]


def _fill(book: Workbook, name: str, titles: list[str], rows: Iterable[list[str]], texts: Container[str]) -> None:
    sheet, widths = book.add_worksheet(name), list(map(len, titles))
    bold, as_text = book.add_format({"bold": True, "bottom": 1}), book.add_format({"num_format": "@"})
    long_text = book.add_format({"quote_prefix": True})
    is_text = [title in texts or title.endswith(CONTINUED) for title in titles]
    for column, title in enumerate(titles):
        sheet.write_string(0, column, title, bold)
    for row, cells in enumerate(rows, 1):
        widths = list(map(max, widths, map(len, cells)))
        for column, cell in enumerate(cells):
            if not is_text[column] and _NUMBER.fullmatch(cell) and f"{float(cell):.15g}" == cell:
                sheet.write_number(row, column, float(cell))
            elif cell:
                sheet.write_string(row, column, cell, long_text if len(cell) > _LONGEST_FORMATTED else as_text)
    for column, width in enumerate(widths):
        sheet.set_column(column, column, min(max(_NARROWEST, width) + 2, _WIDEST))
    sheet.freeze_panes(1, 1)


def _kept(cell: str) -> str:
    """Reading takes off the apostrophe of a CSV that was saved as a workbook: a text's own must outlast that."""
    cell = cell.replace("\0", "").encode("utf-8", "replace").decode()
    return cell if unguarded(cell) == cell else guarded(cell)


def _pieces(cell: str) -> list[str]:
    parts = _ESCAPE_BEFORE_ANOTHER.split(cell)
    return [part[at : at + _LONGEST_CELL] for part in parts for at in range(0, len(part), _LONGEST_CELL)]
