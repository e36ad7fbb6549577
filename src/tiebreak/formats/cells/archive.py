"""Measures an xlsx or ods file before calamine sees it.

Calamine allocates the whole rectangle between a sheet's cells, and a failed allocation ends the
process, so what a workbook would take has to be known first. It offers no limit of its own, so
`zipfile` and `expat` count the cells here.
"""

import io
import re
import zipfile
from xml.parsers import expat

from tiebreak.formats.cells.worksheet import check_extent, refusal
from tiebreak.model.messages import Place

MAX_UNPACKED_BYTES = 60_000_000
MAX_TEXT = 200_000_000  # characters, once shared and repeated strings are written out
_MAX_PARTS = 5_000
_MAX_DEPTH = 100
_ERROR_CELL = re.compile(rb'(<(?:\w{1,20}:)?c\b[^<>]{0,200}?) t="e"')
_ADDRESS = re.compile(r"([A-Za-z]{1,7})([0-9]{1,10})")


def measured(data: bytes, source: str) -> io.BytesIO:
    """The workbook packed again from the parts that were measured, and from no others."""
    packed = io.BytesIO()
    meter = _Meter(source)
    with zipfile.ZipFile(io.BytesIO(data)) as given, zipfile.ZipFile(packed, "w") as kept:
        parts = {
            part.filename: part
            for part in given.infolist()
            if part.filename.lower().endswith((".xml", ".rels", "mimetype"))
        }
        if len(parts) > _MAX_PARTS or sum(p.file_size for p in parts.values()) > MAX_UNPACKED_BYTES:
            raise refusal(
                Place(source),
                "workbook-too-large",
                "the workbook unpacks to more than the limit of {size:,} bytes or {parts:,} parts. "
                "Copy the tournament's table to a new file.",
                size=MAX_UNPACKED_BYTES,
                parts=_MAX_PARTS,
            )
        for name, part in parts.items():
            with given.open(part) as stream:
                content = stream.read(part.file_size)
            if content and not name.endswith("mimetype"):
                meter.measure(content)
            kept.writestr(name, _errors_as_text(content))
    packed.seek(0)
    return packed


def _errors_as_text(content: bytes) -> bytes:
    """Calamine hands over an error such as `#NAME?` as an empty cell, which would be a bye."""
    content = content.replace(b' office:string-value="" calcext:value-type="error"', b"")
    return _ERROR_CELL.sub(rb'\1 t="str"', content) if b' t="e"' in content else content


class _Meter:
    """Follows the cells of both formats: `row` and `c` in xlsx, `table-row` and so on in ods."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.earlier_cells = self.filled = self.depth = 0
        self.length = self.longest = 0  # of the text being read, and of any
        self.rows = self.columns = 0  # the extent of what is filled in this sheet
        self.row = self.column = 0  # the last that the open row and cell cover
        self.row_repeats = self.repeats = 1
        self.in_cell = False

    def measure(self, content: bytes) -> None:
        parser = expat.ParserCreate()
        parser.StartElementHandler = self.start
        parser.EndElementHandler = self.end
        parser.CharacterDataHandler = lambda text: self.grow(len(text))
        parser.EntityDeclHandler = self.entity
        parser.buffer_text = True
        parser.Parse(content, True)
        self.end_sheet()
        if self.longest * self.filled > MAX_TEXT:
            sentence = "the text is past the limit of {most:,} characters. Save the table alone."
            raise refusal(Place(self.source), "workbook-text-too-long", sentence, most=MAX_TEXT)

    def entity(self, *_: object) -> None:
        raise ValueError  # no spreadsheet declares XML entities, and they can expand without end

    def start(self, name: str, attributes: dict[str, str]) -> None:
        tag = name.rpartition(":")[2]
        self.depth += 1
        if self.depth > _MAX_DEPTH:
            raise ValueError
        if self.in_cell:
            self.fill()
            self.grow(_count(attributes, "text:c") if tag == "s" else 0)
        elif tag == "c":
            self.start_cell(1)
            if address := attributes.get("r"):
                self.go_to(address)
        elif tag in ("table-cell", "covered-table-cell"):
            self.start_cell(_count(attributes, "table:number-columns-repeated"))
            if any("value" in key or "formula" in key for key in attributes):
                self.fill()
                self.grow(sum(map(len, attributes.values())))
        elif tag in ("row", "table-row"):
            self.row_repeats = _count(attributes, "table:number-rows-repeated")
            self.row = int(attributes.get("r") or self.row + self.row_repeats)
            self.column = 0
        elif tag == "si":
            self.length = 0
        elif tag == "table":
            self.end_sheet()
        elif tag in ("sst", "mergeCells"):  # calamine makes room for as many as are claimed
            claimed = _count(attributes, "uniqueCount" if tag == "sst" else "count")
            check_extent(0, 0, claimed, self.source)

    def end(self, name: str) -> None:
        self.depth -= 1
        if name.rpartition(":")[2] in ("c", "table-cell", "covered-table-cell"):
            self.in_cell = False
        elif name.endswith("si"):
            self.longest = max(self.longest, self.length)

    def grow(self, characters: int) -> None:
        self.length += characters
        if self.in_cell and self.length > self.longest:
            self.longest = self.length

    def start_cell(self, repeats: int) -> None:
        self.in_cell, self.repeats, self.length = True, repeats, 0
        self.column += repeats

    def go_to(self, address: str) -> None:
        found = _ADDRESS.fullmatch(address)
        if not found:
            raise ValueError(address[:20])
        self.row, self.column = int(found[2]), 0
        for letter in found[1].upper():
            self.column = 26 * self.column + ord(letter) - ord("A") + 1

    def fill(self) -> None:
        self.filled += self.repeats * self.row_repeats
        self.repeats = 0
        if self.row > self.rows or self.column > self.columns:
            self.rows, self.columns = max(self.rows, self.row), max(self.columns, self.column)
            cells = self.earlier_cells + self.rows * self.columns
            check_extent(self.rows, self.columns, cells, self.source)

    def end_sheet(self) -> None:
        self.earlier_cells += self.rows * self.columns
        self.rows = self.columns = self.row = 0


def _count(attributes: dict[str, str], key: str) -> int:
    return max(int(attributes.get(key, 1)), 1)
