"""Reads tables from a Microsoft Access database, through access-parser."""

import logging
from typing import Any

from access_parser import AccessParser
from access_parser.utils import categorize_pages

from tiebreak.model.errors import InputError
from tiebreak.model.messages import Message

_MOST_LOOKUPS = 2_000  # and twenty for each page

# Without a handler, the library's complaints would go to the terminal with whole pages of bytes.
logging.getLogger("access_parser").addHandler(logging.NullHandler())


class _Pages(dict[int, bytes]):
    """Counts look-ups: in a damaged file a chain of pages can be a ring, and never end."""

    lookups = 0

    def get(self, offset: int, default: Any = None) -> Any:
        self.lookups += 1
        if self.lookups > _MOST_LOOKUPS + 20 * len(self):
            raise InputError(Message("pages-in-a-ring", "Its pages run in a ring."))
        return super().get(offset, default)


class _Database(AccessParser):  # type: ignore[misc]
    def __init__(self, data: bytes) -> None:
        """The library itself takes only a path, and an upload must not be put on disk."""
        self._parse_file_header(data)
        definitions, pages, self._all_pages = categorize_pages(data, self.page_size)
        self._table_defs, self._data_pages = _Pages(definitions), _Pages(pages)
        self._tables_with_data = self._link_tables_to_data()
        self.catalog = self._parse_catalog()
        self.extra_props = self.parse_msys_table()


def read_tables(data: bytes, *names: str) -> list[list[dict[str, Any]]]:
    """The rows of each table. An `InputError` says what is wrong with the file."""
    database = _Database(data)
    tables = []
    for name in names:
        table = database.get_table(name) if name in database.catalog else None
        if table is None:
            raise InputError(Message("table-missing", "It has no table {name}.", name=name))
        columns = table.parse()
        # A row that the library cannot read is left out of some columns, or of all.
        if {len(cells) for cells in columns.values()} != {table.table_header.number_of_rows}:
            told = "Rows of its table {name} are damaged."
            raise InputError(Message("table-damaged", told, name=name))
        tables.append(
            [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
        )
    return tables
