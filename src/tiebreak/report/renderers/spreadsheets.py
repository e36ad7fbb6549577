"""A document as CSV, which holds its main table, or as a workbook, which holds all of it."""

import csv
import io
import re
from collections.abc import Sequence
from typing import Any

from tiebreak.report.document import (
    Cell,
    Document,
    Items,
    Paragraph,
    Section,
    Table,
    Value,
    as_cell,
)
from tiebreak.report.json_data import number
from tiebreak.report.renderers.printable import inert, printable, width

WIDEST_COLUMN = 60
_STYLES: dict[str, dict[str, Any]] = {
    "": {},
    "title": {"bold": True, "font_size": 14},
    "strong": {"bold": True},
    "heading": {"bold": True, "bottom": 1},
    "numeric heading": {"bold": True, "bottom": 1, "align": "right"},
    "decides": {"bold": True, "bg_color": "#FFF2CC"},
    "cut": {"font_strikeout": True, "font_color": "#666666"},
    "up": {"font_color": "#1B6E3A"},
    "down": {"font_color": "#B3261E"},
    "wrong": {"bold": True, "font_color": "#B3261E"},
}


def comma_separated(document: Document) -> str:
    """The main table, or else the first, with nothing around it."""
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    if table := document.main_table:
        writer.writerow(inert(heading.text) for heading in table.headings)
        writer.writerows([_csv_cell(as_cell(value)) for value in row] for row in table.rows)
    return out.getvalue()


def _csv_cell(cell: Cell) -> str:
    if cell.number is None:
        return "" if cell.text == "-" else inert(cell.text)
    return cell.text if _is_decimal(cell.text) else str(number(cell.number))


def _is_decimal(text: str) -> bool:
    return text.removeprefix("-").replace(".", "", 1).isdecimal()


def workbook(document: Document) -> bytes:
    """One sheet, or one a section, with numbers as numbers and all text as text."""
    import xlsxwriter

    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"in_memory": True}) as book:
        names = [_sheet_name(n, name) for n, (name, _) in enumerate(document.parts, 1)]
        for name, part in zip(names or ["tiebreak"], document.sections, strict=True):
            _Worksheet(book, name).write(part)
    return out.getvalue()


def _sheet_name(position: int, section: str) -> str:
    """Excel wants names that differ, of at most 31 letters, and without certain signs."""
    return re.sub(r"[][:*?/\\']", " ", f"{position} {printable(section)}")[:31].strip()


class _Worksheet:
    def __init__(self, book: Any, name: str) -> None:
        self.book, self.sheet = book, book.add_worksheet(name)
        self.sheet.fit_to_pages(1, 0)
        self.row = 0
        self.widths: dict[int, int] = {}
        self.styles: dict[tuple[str, int], Any] = {}

    def write(self, document: Document) -> None:
        self.line(document.title, "title")
        for label, value in document.facts:
            self.line(f"{label}: {value}")
        for warning in document.warnings:
            self.line(f"Note: {warning}", "down")
        for block in document.blocks:
            match block:
                case Section() | Paragraph():
                    self.row += 1
                    strong = isinstance(block, Section) or block.lead
                    self.line(document.said(block.text), "strong" if strong else "")
                case Items():
                    self.row += 1
                    for item in block.items:
                        self.line(document.said(item))
                case Table():
                    self.table(block)
        for column, size in self.widths.items():
            self.sheet.set_column(column, column, min(size + 2, WIDEST_COLUMN))

    def style(self, name: str, decimals: int = 0) -> Any:
        if (name, decimals) not in self.styles:
            shown = {"num_format": "0." + "0" * decimals} if decimals else {}
            self.styles[name, decimals] = self.book.add_format(_STYLES[name] | shown)
        return self.styles[name, decimals]

    def line(self, text: str, style: str = "") -> None:
        self.sheet.write_string(self.row, 0, printable(text), self.style(style))
        self.row += 1

    def table(self, table: Table) -> None:
        self.row += 1
        styles = ["numeric heading" if each.numeric else "heading" for each in table.headings]
        self.cells([heading.text for heading in table.headings], styles)
        for row in table.rows:
            self.cells(row)
        if table.total:
            self.cells(table.total, ["strong"] * len(table.total))

    def cells(self, values: Sequence[Value], styles: Sequence[str] = ()) -> None:
        for column, each in enumerate(map(as_cell, values)):
            name, text = styles[column] if styles else each.mark, printable(each.text)
            self.widths[column] = max(self.widths.get(column, 0), width(text))
            if each.number is not None:
                decimals = len(text.partition(".")[2]) if _is_decimal(text) else 0
                style = self.style(name, decimals)
                self.sheet.write_number(self.row, column, number(each.number), style)
            elif text not in ("", "-"):
                self.sheet.write_string(self.row, column, text, self.style(name))
        self.row += 1
