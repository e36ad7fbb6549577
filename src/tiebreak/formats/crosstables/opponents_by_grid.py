"""Who met whom, from a round-robin grid: a column for each opponent, and no rounds."""

import re
from collections.abc import Sequence
from fractions import Fraction
from string import ascii_lowercase

from tiebreak.formats.cells.worksheet import Row
from tiebreak.formats.crosstables.grid_results import (
    cell_results,
    grid_games,
    has_result,
    plain_cell,
    worth,
)
from tiebreak.formats.crosstables.opponents_by_round import Pairings, numberings
from tiebreak.formats.crosstables.round_cells import EMPTY, Cell
from tiebreak.formats.crosstables.table import NUMBERS, Table
from tiebreak.formats.figures import read_figure
from tiebreak.formats.headings import Role, heading_key, round_of
from tiebreak.model.bye_words import bye_named
from tiebreak.model.limits import check_size
from tiebreak.model.names import name_key

_MARK = re.compile(r"[\d½+=]")
_SWISS_SYSTEM = re.compile(
    r"(?:swiss|schweizer|zwitsers)[ -]?syste|s[iy]st[eè]m[ae] (?:su[ií][zcçs]|svizz)|швейцарск",
    re.IGNORECASE,
)


def opponent_columns(table: Table) -> list[list[int]]:
    """For each opponent, their column, or columns in a double round robin."""
    headings, firsts = table.heading.cells, table.rounds
    if len(firsts) < len(table.rows) and (named := _named_columns(table)):
        return [[column] for column in named] if firsts else _widened(named, headings)
    if len(firsts) < 2 or any(map(str.isalpha, headings[firsts[0]])):  # `Rd 1` is a round
        return []
    columns = [[first] for first in firsts]
    for column in range(firsts[0], len(headings)):
        number = round_of(headings[column]) or 0
        if 0 < number <= len(firsts) and column > firsts[number - 1]:
            columns[number - 1].append(column)
    return columns if len(columns[0]) > 1 else _widened(firsts, headings)


def _widened(firsts: list[int], headings: Sequence[str]) -> list[list[int]]:
    """One heading may span a column for each cycle."""
    step = 1 if any(headings[firsts[0] + 1 : firsts[1]]) else firsts[1] - firsts[0]
    return [list(range(first, first + step)) for first in firsts]


def _named_columns(table: Table) -> list[int]:
    """Columns headed A, B, C, or by the rows' own numbers, names or initials."""
    if not 1 < len(table.rows) < len(table.roles):
        return []
    columns: list[int] = []
    for column, heading in enumerate(table.heading.cells):
        if column > table.name_column and heading and len(columns) < len(table.rows):
            words = name_key(table.names[len(columns)]).split()
            key, parts = heading_key(heading), name_key(heading).split()
            if (
                key == ascii_lowercase[len(columns) % 26]
                or key == table.rows[len(columns)].cell(table.column(*NUMBERS))
                or sorted(key) == [word[0] for word in words]
                or (parts and all(any(w.startswith(part) for w in words) for part in parts))
            ):
                columns.append(column)
    return columns if len(columns) == len(table.rows) else []


def grid_pairings(table: Table) -> Pairings | None:
    """None unless the table is square, with nothing on its diagonal."""
    columns = opponent_columns(table)
    lines = _lines(table, len(columns))
    spare = [column for each in columns[len(lines) :] for column in each]
    if not any(_MARK.search(text) for column in spare for text in table.texts(column)):
        columns = columns[: len(lines)]  # a ready-made sheet has room for more players
    if len(columns) < 2 or len(lines) != len(columns) or not _holds_results(table, columns):
        return None
    whole = table.rows
    table.set_rows(rows[0] for rows in lines)
    texts = [
        [[row.cell(column) for row in rows for column in each] for each in columns]
        for rows in lines
    ]
    labels = next((n for _, n in numberings(table) if _has_diagonal(texts, n)), None)
    if labels is None:
        table.set_rows(whole)
        return None
    table.rounds = sorted([*spare, *(column for each in columns for column in each)])
    games = grid_games(table, texts, labels)
    cycles = max(map(len, games.values()))
    check_size(len(labels), cycles * (len(labels) - 1), table.source)
    if not any(has_result(cell) for own in games.values() for cell in own):
        return None
    cells = [
        [
            own[cycle] if cycle < len(own := games[label, other]) else Cell(other)
            for cycle in range(cycles)
            for other in range(1, len(labels) + 1)
            if other != label
        ]
        for label in labels
    ]
    played = [list(filter(has_result, own)) for own in cells]
    titled = any(_SWISS_SYSTEM.search(row.text) for row in table.above[-20:])
    if played != cells and (titled or table.facts.system == "swiss"):
        return _as_swiss(table, played, labels)
    return Pairings(_with_byes(table, cells), labels, has_rounds=False)


def _with_byes(table: Table, cells: list[list[Cell]]) -> list[list[Cell]]:
    """A column headed Bye is one more opponent, if every total counts what it holds."""
    headings = table.heading.cells
    column = next((n for n, text in enumerate(headings) if bye_named(text)), None)
    paid = [read_figure(text) or 0 for text in table.texts(column)]
    totals = map(read_figure, table.texts(table.column(Role.POINTS)))
    if not any(paid) or any(
        total is None or Fraction(total - bye) != sum(map(worth, own))
        for total, bye, own in zip(totals, paid, cells, strict=True)
    ):
        return cells
    return [[*own, Cell(score=Fraction(bye))] for own, bye in zip(cells, paid, strict=True)]


def _as_swiss(table: Table, games: list[list[Cell]], labels: list[int]) -> Pairings:
    """In a Swiss event's grid an empty cell is a pair who never met. Byes show only in totals."""
    rounds = max(table.facts.after_round or 0, *map(len, games))
    table.note(
        "grid-of-swiss",
        "The grid is of a Swiss event, so an empty cell means that the two never met. It shows "
        "neither rounds nor byes: a table by rounds gives surer tie-breaks.",
        warning=True,
    )
    padded = [own + [EMPTY] * (rounds - len(own)) for own in games]
    return Pairings(padded, labels, has_rounds=False, swiss=True)


def refuse_broken_grid(table: Table) -> None:
    """Say so if the table starts as a grid, but has lost or gained a row."""
    columns = opponent_columns(table)
    if min(len(columns), len(table.rows)) < 3 or len(columns) == len(table.rows):
        return
    corner = [[row.cell(each[0]) for each in columns[:3]] for row in table.rows[:3]]
    marked = [[bool(_MARK.search(text)) for text in row] for row in corner]
    if all(marked[a][b] == (a != b) for a in range(3) for b in range(3)):
        sentence = (
            "the grid has columns for {opponents} opponents, but {rows} rows. Give everybody "
            "one row and one column."
        )
        line, rows = table.heading.line, len(table.rows)
        raise table.refusal(line, "grid-not-square", sentence, opponents=len(columns), rows=rows)


def _holds_results(table: Table, columns: list[list[int]]) -> bool:
    """Whether most cells are results alone. A round robin listed by rounds can be square too."""
    texts = [plain_cell(text) for each in columns for n in each for text in table.texts(n) if text]
    known = {text: cell_results(text, table.of_teams) is not None for text in set(texts)}
    return 2 * sum(known[text] for text in texts) >= len(texts) - sum(map(len, columns))


def _lines(table: Table, opponents: int) -> list[list[Row]]:
    """Each participant's rows: a second cycle may stand on a row with no name."""
    lines: list[list[Row]] = []
    for row in table.rows:
        if lines and len(table.rows) > opponents and not row.cell(table.name_column):
            lines[-1].append(row)
        else:
            lines.append([row])
    return lines


def _has_diagonal(texts: list[list[list[str]]], labels: Sequence[int]) -> bool:
    if max(labels) > len(labels):
        return False
    diagonal = {"".join(row[label - 1]) for row, label in zip(texts, labels, strict=True)}
    return diagonal <= {"0", ""} or not any(map(_MARK.search, diagonal))
