"""Finds the tables in a sheet by their rows of headings, and tells what each column holds."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile, zip_longest

from tiebreak.formats.cells.worksheet import Row, Worksheet
from tiebreak.formats.columns import could_be_years
from tiebreak.formats.crosstables.round_cells import read_cell, read_pairing
from tiebreak.formats.crosstables.table import NAMES, NUMBERS, SCORES, Table, is_name
from tiebreak.formats.event_details import is_boxed
from tiebreak.formats.figures import read_figure, read_place
from tiebreak.formats.headings import TITLES, Role, heading_key, numbered_columns, role_of, round_of
from tiebreak.model.limits import MAX_PARTICIPANTS, check_size

_SUMS = frozenset("total totals sum summe average mean gesamt totaal итого".split())
_MEMBER_LINE = re.compile(r"/ [RQB]: ")  # US Chess's second line, which may show no colours
_CROSS = "×"  # where a row of Sevilla's grid meets itself
_ROWS_SAMPLED = 30
_MOST_LINES = 3 * MAX_PARTICIPANTS  # a wall chart gives each player up to three


def find_tables(sheet: Worksheet, source: str) -> Iterator[Table]:
    """Each table in turn. Headings repeated at a page break do not start a new one."""
    table: Table | None = None
    loose: list[Row] = []
    rows, index = sheet.rows, 0
    while index < len(rows):
        row = rows[index]
        index += 1
        grid = _over_a_diagonal(row, rows, index)
        row = grid or row
        heads = grid or _is_heading(row) or _lists_the_rows(row, rows[index : index + 3])
        if table and table.rows and not (heads or table.rounds) and _heads_games(row):
            table.below = loose  # a ranking ends where a list of games begins
            yield table
            table, loose = None, []
        if not heads or (table and _names_an_opponent(row)):
            (table.rows if table and _belongs(row, table) else loose).append(row)
            if table and table.rounds and len(table.rows) > _MOST_LINES:
                check_size(len(sheet.rows), 0, source)
            continue
        if index < len(rows) and _continues_heading(row, rows[index]):
            row = _joined(row, rows[index])
            index += 1
        following = rows[index : index + _ROWS_SAMPLED]
        if table and row.cells == table.heading.cells and _carries_on(table, following):
            table.heading = table.heading._replace(table=row.table)
            continue
        if table and table.rows:
            table.below = loose
            yield table
        elif table:
            loose = table.above + loose
        table, loose = Table(source, row, column_roles(row, following), above=loose), []
    if table and table.rows:
        table.below = loose
        yield table


def _is_heading(row: Row) -> bool:
    if len(row.cells) < 2 or read_place(row.cells[0]) or not any(map(_could_head, row.cells[:12])):
        return False
    if is_boxed(row):
        return False
    roles = [None if cell in "+=-" else role_of(cell) for cell in row.cells]
    if {Role.WHITE, Role.BLACK} <= set(roles) or roles.count(Role.NAME) > 1:
        return False
    numbered = len(numbered_columns(row.cells))
    known = sum(role is not None for role in roles) + numbered
    figures = sum(read_figure(cell) is not None for cell in row.cells)
    if figures > 2 * numbered and not _counts_out_of_order(row):
        return False
    if any(role in NAMES for role in roles):
        return known >= 2 or len(row.cells) > 3
    if numbered < 3:  # rows known by their start numbers alone
        return roles[0] in NUMBERS[:2] and any(role in (*SCORES, Role.RATING) for role in roles)
    return known > numbered or figures == 0 or not row.cells[0]


def _heads_games(row: Row) -> bool:
    if read_place(row.cells[0]):
        return False
    return {Role.WHITE, Role.BLACK, Role.RESULT} <= set(map(role_of, row.cells))


def _counts_out_of_order(row: Row) -> bool:
    """A grid in final order may keep the start numbers above its columns."""
    numbers = [cell for cell in row.cells if cell.isdecimal()]
    return len(numbers) > 2 and set(numbers) == {str(n + 1) for n in range(len(numbers))}


def _lists_the_rows(row: Row, following: Sequence[Row]) -> bool:
    """Whether `row` heads a grid with the names that begin the next rows."""
    if len(following) < 3 or following[0].cells[0] not in row.cells[1:4]:
        return False
    names = tuple(each.cells[0] for each in following)
    start = row.cells.index(names[0], 1)
    return len(set(names)) == 3 and row.cells[start : start + 3] == names and is_name(names[0])


def _over_a_diagonal(row: Row, rows: Sequence[Row], first: int) -> Row | None:
    """`row` with its columns numbered, if it heads a grid with crosses, whatever it calls them."""
    if first == len(rows) or _CROSS not in rows[first].cells or _CROSS in row.cells:
        return None
    start, size = rows[first].cells.index(_CROSS), 0
    while first + size < len(rows) and rows[first + size].cell(start + size) == _CROSS:
        size += 1
    if not start or size < 2 or len(row.cells) < start + size or numbered_columns(row.cells):
        return None
    numbers = map(str, range(1, size + 1))
    return row.with_cells([*row.cells[:start], *numbers, *row.cells[start + size :]])


def _could_head(cell: str) -> bool:
    return role_of(cell) is not None or (cell != "1" and round_of(cell) in (1, 3))


def _names_an_opponent(row: Row) -> bool:
    return any((cell := read_pairing(text)) and cell.colour for text in row.cells)


def _continues_heading(upper: Row, lower: Row) -> bool:
    """Whether the rounds' numbers stand on a second line, under `Round`."""
    if numbered_columns(upper.cells) or not (columns := numbered_columns(lower.cells)):
        return False
    if role_of(upper.cell(columns[0])) is Role.ROUND:
        return not lower.cell(0).isdecimal()
    return len(columns) > 1 and columns[0] > 0 and not any(lower.cells[: columns[0]])


def _joined(upper: Row, lower: Row) -> Row:
    pairs = zip_longest(upper.cells, lower.cells, fillvalue="")
    return upper._replace(cells=tuple(low if round_of(low) else top or low for top, low in pairs))


def _carries_on(table: Table, following: Sequence[Row]) -> bool:
    """Whether the rows after repeated headings are numbered on from those before."""
    column = table.column(Role.RANK, Role.NUMBER, Role.START_NUMBER)
    first = next((row for row in following if len(row.cells) > 1), None)
    return bool(table.rows) and first is not None and read_place(first.cell(column)) != 1


def column_roles(heading: Row, following: Sequence[Row]) -> list[Role | None]:
    """Each column's role: from its heading, or failing that from the cells under it."""
    roles = [role_of(cell) for cell in heading.cells]
    rounds = numbered_columns(heading.cells)
    own = takewhile(lambda row: row.cells != heading.cells, following[:_ROWS_SAMPLED])
    sample = [row for row in own if 2 * len(row.cells) > len(roles)]
    if ("B", "S") in pairwise(heading.cells):  # Sevilla's balance and sequence of colours
        roles[heading.cells.index("B")] = Role.OTHER
    named = any(role in NAMES for role in roles)
    for column in range(min(rounds, default=len(roles))):
        held = [text for row in sample if (text := row.cell(column))]
        if held and heading_key(heading.cell(column)) in ("id", "") and _are_start_numbers(held):
            kind = Role.START_NUMBER if heading.cell(column) else Role.NUMBER
            roles[column] = roles[column] if kind in roles else kind
        elif named and heading_key(heading.cell(column)) in ("", "grade") and _are_ratings(held):
            roles[column] = roles[column] if Role.RATING in roles else Role.RATING
        elif roles[column]:
            continue
        elif held and {text.upper() for text in held} <= TITLES:
            roles[column] = Role.TITLE
        elif not named and 2 * sum(map(is_name, held)) > len(sample):
            roles[column], named = Role.NAME, True
    return roles


def _are_start_numbers(held: list[str]) -> bool:
    """Whether these look like start numbers, and not like a federation's ids."""
    numbers = [read_place(text) or 0 for text in held]
    distinct = len(set(numbers)) == len(held)
    return distinct and 0 < min(numbers) <= len(held) and max(numbers) < 1000


def _are_ratings(held: list[str]) -> bool:
    """Whether these look like ratings, and not like years of birth."""
    numbers = [int(text) for text in held if re.fullmatch(r"[12]?[0-9]{3}", text)]
    # The other cells may be `unr.`, `0` or the heading again, but no other figure.
    others = sum(bool(re.search("[1-9]", text)) for text in held) - len(numbers)
    mostly = not others and 2 * len(numbers) > max(len(held), 2)
    return mostly and not could_be_years(numbers)


def _belongs(row: Row, table: Table) -> bool:
    """Whether the row is one of the table's, and not a remark under it."""
    if row.table != table.heading.table or table.column(*NAMES, *NUMBERS) is None:
        return False
    name = row.cell(table.name_column)
    first = row.cells[0]
    if len(row.cells) == 1 or heading_key(first) in _SUMS:
        return False
    if any(read_place(row.cell(table.column(role))) for role in NUMBERS):
        return True
    if table.rows and _MEMBER_LINE.search(name):
        return True
    if heading_key(name) in _SUMS or first.endswith(":") or ": " in first:
        return False
    if table.rounds and not (name or any(map(row.cell, table.rounds))):
        return False
    figures = (read_figure(text) is not None for text in row.cells)
    cells = (read_cell(text) for column in table.rounds if (text := row.cell(column)))
    return any(figures) or any(cells) or (bool(name) and len(row.cells) == len(table.roles))
