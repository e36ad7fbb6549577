"""A saved web page. It is read as a stream, so no tree of it is ever built."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from html.parser import HTMLParser

from tiebreak.formats.cells.text import text_sheet
from tiebreak.formats.cells.worksheet import (
    MAX_COLUMNS,
    Row,
    Worksheet,
    check_extent,
    refusal,
    tidy,
)
from tiebreak.model.messages import Place

MAX_DEPTH = 200
MAX_TAGS = 3_000_000
LONGEST_TAG = 500_000  # characters, without embedded pictures

_TITLES = frozenset("h1 h2 h3 h4 h5 h6 caption".split())
_UNSEEN = frozenset("script style template select title nav".split())
_BREAKS = frozenset("br p div li dt dd section article footer header hr".split())
# Elements that have no end tag, or need none, and so are not counted as open.
_NEVER_OPEN = frozenset(
    "area base br col embed hr img input link meta param source track wbr "
    "a body colgroup dd dt head html li optgroup option p tbody tfoot thead".split()
)
# A row or a cell ends whatever is still open inside the nearest of these.
_PARENTS = {"tr": ("table", "template"), **dict.fromkeys(("td", "th"), ("tr", "table", "template"))}
_EMBEDDED = re.compile(r"base64,[A-Za-z0-9+/=]{1000,}")
# Vega gives the colour, or a forfeit, only as the class of the element around the opponent.
_COLOUR_CLASSES = {"cw": "w", "cb": "b", "cf": "f"}


def page_sheets(text: str, source: str) -> list[Worksheet]:
    """The page from top to bottom, and then its preformatted text, if it has any."""
    if text.count("<") > MAX_TAGS:
        sentence = "the page is past the limit of {most:,} tags. Save only the tournament's table."
        raise refusal(Place(source), "page-too-large", sentence, most=MAX_TAGS)
    page = _Page(source)
    try:
        # Browsers take `<![if ...]>` for a comment, where some versions of the parser fail.
        page.read(_EMBEDDED.sub("", text).replace("<![", "<!").replace("\0", "") + "\n")
    except ValueError:
        at = Place(source, page.getpos()[0])
        raise refusal(at, "page-damaged", "the page cannot be read. Save it again.") from None
    sheets = [Worksheet(tuple(page.rows))]
    if page.preformatted:
        padding = "\n" * (page.preformatted_line - 1)
        sheets.append(text_sheet(padding + "".join(page.preformatted), source))
    return sheets


@dataclass
class _Table:
    number: int
    line: int = 0
    cells: list[list[str]] = field(default_factory=list)  # of the open row, each in pieces
    open_cell: list[str] | None = None
    rows_seen: int = 0
    spanned: dict[int, int] = field(default_factory=dict)  # column: the last row a cell covers
    holds_data: bool = False  # rather than the page's layout
    nested: list[Row] = field(default_factory=list)  # of tables in its cells, kept for its end


class _Page(HTMLParser):
    """Gathers rows from the tags. The parser reports only those written, so we end the others."""

    def __init__(self, source: str) -> None:
        super().__init__()
        self.source = source
        self.line = 1
        self.rows: list[Row] = []
        self.preformatted: list[str] = []
        self.preformatted_line = 0
        self.tables: list[_Table] = []
        self.open: list[str] = []  # the open elements, outermost first
        self.colours: dict[int, str] = {}  # by depth: the letter that an element adds at its end
        self.loose: list[str] = []
        self.table_count = self.row_count = self.cell_count = 0
        self.unseen = self.titles = self.pre = 0
        self.glossed = False  # in a heading of our own report, where a name follows the code

    def read(self, text: str) -> None:
        """As in a browser, a tag or comment that never ends takes the rest of the page.

        The parser's own `close` would try again at each `<` in it, which takes quadratic time.
        """
        for start in range(0, len(text), LONGEST_TAG):
            self.feed(text[start : start + LONGEST_TAG])
            waiting = self.rawdata
            if len(waiting) > LONGEST_TAG and waiting[0] == "<" and waiting[1].isalpha():
                raise ValueError  # its attributes could take gigabytes
        self.line = self.getpos()[0]
        self._end_from(0)
        self._end_text()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _PARENTS and self.tables:
            while self.open[-1] not in _PARENTS[tag]:
                self._end(self.open.pop())
        elif tag == "table":
            while self.open and (self.open[-1] in _TITLES or self.open[-1] == "pre"):
                self._end(self.open.pop())
        if tag in ("tr", "pre"):
            self.line = self.getpos()[0]
        if tag not in _NEVER_OPEN:
            self.open.append(tag)
        if len(self.open) > MAX_DEPTH:
            at = Place(self.source, self.getpos()[0])
            sentence = "the page is nested past the limit of {most} elements. Save it as CSV."
            raise refusal(at, "page-too-deep", sentence, most=MAX_DEPTH)
        self._start(tag, {name: value or "" for name, value in attrs} if attrs else {})

    def handle_endtag(self, tag: str) -> None:
        if tag in _NEVER_OPEN:
            self._end(tag)
        elif self.open and self.open[-1] == tag:
            self._end(self.open.pop())
        elif tag in self.open:
            inner = self.open[::-1].index(tag)
            if "table" not in self.open[-inner:]:  # a stray end tag never ends a table
                self._end_from(len(self.open) - inner - 1)

    def _end_from(self, depth: int) -> None:
        while len(self.open) > depth:
            self._end(self.open.pop())

    def _start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if tag == "div":
            self.colours[len(self.open)] = _COLOUR_CLASSES.get(attributes.get("class", ""), "")
        if tag in ("td", "th") and self.tables:
            self._start_cell(self.tables[-1], attributes)
        elif tag == "tr" and self.tables:
            self._end_row(self.tables[-1])
            self.tables[-1].line = self.line
        elif tag == "table":
            self._end_text()
            self.table_count += 1
            self.tables.append(_Table(self.table_count, self.line))
        elif tag in _BREAKS:
            self.handle_data("\0")
        elif tag in _UNSEEN:
            self.unseen += 1
        elif tag in _TITLES:
            self._end_text()
            self.titles += 1
        elif tag == "a" and self.tables and attributes.get("href", "").startswith("#column-"):
            self.glossed = True
        elif tag == "pre":
            self.pre += 1
            self.preformatted_line = self.preformatted_line or self.line

    def _end(self, tag: str) -> None:
        if tag == "div":
            letter = self.colours[len(self.open) + 1]
            cell = self.tables[-1].open_cell if letter and self.tables else None
            if cell and cell[-1].strip().isdecimal():  # and not `BYE`
                cell.append(f" {letter}")
        if tag in ("tr", "table") and self.tables:
            self._end_row(self.tables[-1])
            if tag == "table":
                self._end_table()
        elif tag in _BREAKS and tag != "br":
            self.handle_data("\0")
        elif tag in _UNSEEN:
            self.unseen -= 1
        elif tag in _TITLES:
            self._end_text(title=True)
            self.titles -= 1
        elif tag == "a" and self.glossed and self.tables:
            self.tables[-1].open_cell, self.glossed = [], False  # what follows is dropped
        elif tag == "pre":
            self.handle_data("\n")
            self.pre -= 1

    def handle_data(self, data: str) -> None:
        """Text, in which a NUL stands for a line break that the reader would see."""
        cell = self.tables[-1].open_cell if self.tables else None
        if self.unseen:
            return
        if self.pre:
            self.preformatted.append(data.replace("\0", "\n"))
        (self.loose if cell is None or self.titles else cell).append(data)

    def _end_table(self) -> None:
        table = self.tables.pop()
        rows = self._rows_beside(self.tables)
        outer = self.tables[-1] if self.tables else None
        cell = outer.open_cell if outer and outer.holds_data else None
        if cell is not None and table.rows_seen == 1 and rows and rows[-1].table == table.number:
            cell.append(f" {rows.pop().text} ")  # it only sets a name beside a flag or a colour
        rows += table.nested

    def _rows_beside(self, tables: list[_Table]) -> list[Row]:
        """Where a row goes. A player's card that opens from a cell must not part the table."""
        return next((table.nested for table in reversed(tables) if table.holds_data), self.rows)

    def _start_cell(self, table: _Table, attributes: Mapping[str, str]) -> None:
        while table.spanned.get(len(table.cells), -1) >= table.rows_seen:
            table.cells.append([])
        first = len(table.cells)
        table.open_cell = []
        table.cells.append(table.open_cell)
        if "colspan" in attributes:
            table.cells += [[] for _ in range(_span(attributes["colspan"]) - 1)]
        if "rowspan" in attributes:
            last = table.rows_seen + _span(attributes["rowspan"]) - 1
            table.spanned.update(dict.fromkeys(range(first, len(table.cells)), last))
        check_extent(0, len(table.cells), 0, self.source)

    def _end_row(self, table: _Table) -> None:
        if not table.cells:
            return
        texts = ["".join(pieces) for pieces in table.cells]
        self.cell_count += len(texts)
        table.cells, table.open_cell = [], None
        table.rows_seen += 1
        cells = tidy(text.replace("\0", " ") for text in texts)
        if len(cells) == 1:
            for text in texts[0].split("\0"):
                self._add(Row(tidy([text]), table.line, table.number))
        else:
            table.holds_data |= len(cells) > 3
            self._add(Row(cells, table.line, table.number))

    def _end_text(self, title: bool = False) -> None:
        texts, self.loose = "".join(self.loose).split("\0"), []
        for text in [" ".join(texts)] if title else texts:
            self._add(Row(tidy([text]), self.line, title=title))

    def _add(self, row: Row) -> None:
        if row.cells:
            self._rows_beside([t for t in self.tables if t.number != row.table]).append(row)
            self.row_count += 1
        check_extent(self.row_count, 0, self.cell_count, self.source)


def _span(text: str) -> int:
    """Browsers cap a span at a thousand, and so do we."""
    digits = re.match(r"\s*([0-9]{1,9})", text)
    return min(max(int(digits[1]), 1), MAX_COLUMNS // 2) if digits else 1
