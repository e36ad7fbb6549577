"""Finds by their content the tables and columns whose headings are missing or unknown."""

import re

from tiebreak.formats.cells.worksheet import Row, Worksheet
from tiebreak.formats.crosstables.headed_tables import column_roles
from tiebreak.formats.crosstables.opponents_by_round import numberings
from tiebreak.formats.crosstables.round_cells import read_pairing
from tiebreak.formats.crosstables.table import Table, is_name
from tiebreak.formats.figures import read_figure, read_place
from tiebreak.formats.headings import Role, round_of

_LOWEST_RATING = 100
_NAME_AND_FIGURE = re.compile(r"(?:\d+[.)]?[ ,]+)?(\D{1,100}?)[ ,:]+(?:- )?([\d.,]*[\d½])")


def find_rounds(table: Table) -> None:
    """Add to the rounds any other column in which the rows name each other: `II`, `5 Jan`."""
    found = [
        column
        for column, role in enumerate(table.roles)
        if role in (None, Role.ROUND) and column not in table.rounds and _is_round(table, column)
    ]
    if not found:
        return
    rounds = sorted([*table.rounds, *found])
    for round, column in enumerate(rounds, 1):
        if round_of(heading := table.heading.cell(column)) not in (None, round):
            sentence = "{heading!r} stands where round {round} should. Give every round, in order."
            line = table.heading.line
            raise table.refusal(line, "rounds-out-of-order", sentence, heading=heading, round=round)
    table.rounds = rounds
    table.note(
        "rounds-from-cells",
        "{rounds:# column|# columns} of games were read as the rounds, from left to right. If that "
        "is wrong, head them Rd 1, Rd 2 and so on, in order.",
        rounds=len(rounds),
    )


def _is_round(table: Table, column: int) -> bool:
    cells = list(map(read_pairing, table.texts(column)))
    named = [cell and cell.opponent for cell in cells]
    paired = sum(map(bool, named))
    if paired < 2 or 4 * paired < len(named):
        return False
    for _, labels in numberings(table):
        met = dict(zip(labels, named, strict=True))
        mutual = sum(own != other and met.get(other or 0) == own for own, other in met.items())
        if 4 * mutual >= 3 * paired:
            return True
    return False


def table_of_games(sheet: Worksheet, source: str) -> Table | None:
    """The rows from the first that names opponents, under whatever heading stands above it."""
    rows = sheet.rows
    playing = [n for n, row in enumerate(rows) if sum(map(_names_opponent, row.cells)) > 1]
    if len(playing) < 2:
        return None
    first, last = playing[0], playing[-1]
    while first and _is_numbered(rows[first - 1]):
        first -= 1
    while last + 1 < len(rows) and _is_numbered(rows[last + 1]):
        last += 1
    body = [row for row in rows[first : last + 1] if len(row.cells) > 1]
    width = max(len(row.cells) for row in body)
    heading = Row(("",) * width, body[0].line, body[0].table)
    if first and len(rows[first - 1].cells) == width:
        first -= 1
        heading = rows[first]
    roles = column_roles(heading, body)
    if roles[0] is None and all(map(_is_numbered, body)):
        roles[0] = Role.NUMBER
    return Table(source, heading, roles, body, list(rows[:first]), list(rows[last + 1 :]))


def _names_opponent(text: str) -> bool:
    return bool((cell := read_pairing(text)) and (cell.colour or cell.mark.isalpha()))


def _is_numbered(row: Row) -> bool:
    return len(row.cells) > 2 and read_place(row.cells[0]) is not None


def table_of_figures(sheet: Worksheet, source: str) -> Table | None:
    """Names beside one column of numbers: ratings if they are large, and otherwise scores."""
    readings = (
        [row._replace(cells=cells) for row in sheet.rows if (cells := split(row))]
        for split in (_by_cells, _by_text)
    )
    rows = max(readings, key=len)
    if 2 * len(rows) <= len(sheet.rows):
        return None
    large = any((read_figure(row.cells[1]) or 0) >= _LOWEST_RATING for row in rows)
    role = Role.RATING if large else Role.POINTS
    table = Table(source, Row(("Name", role), rows[0].line), [Role.NAME, role], rows)
    sentence = "The numbers were read as the {ratings:?rating|points}. If not, give them a heading."
    table.note("column-guessed", sentence, ratings=large)
    return table


def _by_cells(row: Row) -> tuple[str, str] | None:
    names = row.cells[_is_numbered(row) : -1]
    fits = 0 < len(names) < 3 and all(map(is_name, names))
    return (", ".join(names), row.cells[-1]) if fits and _is_figure(row.cells[-1]) else None


def _by_text(row: Row) -> tuple[str, str] | None:
    """A typed line, `1. Lee, Ann 3,5`, which its commas may have split."""
    found = _NAME_AND_FIGURE.fullmatch(",".join(row.cells)[:200])
    fits = found and is_name(found[1]) and _is_figure(found[2])
    return (found[1].replace(",", ", ").replace(",  ", ", "), found[2]) if found and fits else None


def _is_figure(text: str) -> bool:
    return read_figure(text) is not None
