"""Spreadsheets: xlsx, ods and xls."""

import io
from collections.abc import Iterable, Iterator
from datetime import date, datetime

from tiebreak.formats.cells.worksheet import Row, Worksheet, check_extent, gather, refusal, tidy
from tiebreak.model.errors import TiebreakError
from tiebreak.model.messages import Place

_Values = Iterable[Iterable[object]]
_Sheet = tuple[str, bool, _Values]  # its name, and whether it is hidden


def workbook_sheets(data: bytes, source: str) -> list[Worksheet]:
    """Every worksheet, in order."""
    try:
        worksheets = _zipped(data, source) if data.startswith(b"PK") else _legacy(data, source)
        return [
            Worksheet(gather(_rows(values), source), name, hidden)
            for name, hidden, values in worksheets
        ]
    except (TiebreakError, KeyboardInterrupt, SystemExit, ImportError):
        raise
    except BaseException as error:  # a panic in calamine's Rust is no `Exception`
        raise refusal(
            Place(source),
            "workbook-damaged",
            "the workbook cannot be opened: it is damaged, or has a password. "
            "Save it again as .xlsx or CSV, without one.",
        ) from error


def _zipped(data: bytes, source: str) -> Iterator[_Sheet]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    from tiebreak.formats.cells.archive import measured

    workbook = CalamineWorkbook.from_filelike(measured(data, source))
    for each in workbook.sheets_metadata:
        if each.typ == SheetTypeEnum.WorkSheet:
            values = workbook.get_sheet_by_name(each.name).to_python(skip_empty_area=False)
            yield each.name, each.visible != SheetVisibleEnum.Visible, values


def _legacy(data: bytes, source: str) -> Iterator[_Sheet]:
    """Not by calamine, which allocates whatever size an xls claims, and aborts if it cannot."""
    import olefile
    import xlrd

    with olefile.OleFileIO(io.BytesIO(data)) as archive:
        name = "Workbook" if archive.exists("Workbook") else "Book"
        if archive.get_size(name) > len(data):
            raise ValueError
        stream = archive.openstream(name).read()
    book = xlrd.open_workbook(
        file_contents=stream, ragged_rows=True, on_demand=True, logfile=io.StringIO()
    )

    def value(kind: int, held: object) -> object:
        if kind == xlrd.XL_CELL_DATE:
            return xlrd.xldate_as_datetime(held, book.datemode)
        return "#ERROR" if kind == xlrd.XL_CELL_ERROR else held

    cells = 0
    for index in range(book.nsheets):
        sheet = book.sheet_by_index(index)
        rows = range(sheet.nrows)
        cells += sum(map(sheet.row_len, rows))
        check_extent(0, 0, cells, source)
        values = [map(value, sheet.row_types(n), sheet.row_values(n)) for n in rows]
        yield sheet.name, bool(sheet.visibility), values


def _rows(values: _Values) -> Iterator[Row]:
    for number, row in enumerate(values, 1):
        yield Row(tidy(map(_text, row)), number)


def _text(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, float):
        return f"{value + 0:.12g}"
    if isinstance(value, datetime):
        value = value.date()
    return value.isoformat() if isinstance(value, date) else str(value)
