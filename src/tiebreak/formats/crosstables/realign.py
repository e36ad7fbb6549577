"""Moves cells back under their headings, in rows that lost their empty cells."""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial

from tiebreak.formats.cells.worksheet import Row
from tiebreak.formats.crosstables.round_cells import read_cell, read_pairing
from tiebreak.formats.crosstables.table import NAMES, NUMBERS, SCORES, Table, is_name
from tiebreak.formats.figures import read_figure, read_place
from tiebreak.formats.headings import TITLES, Role
from tiebreak.model.messages import Remedy

_Fit = Callable[[str], bool]
_RATINGS = (Role.RATING, Role.NATIONAL_RATING)
_MOST_MISSING = 12
_MOST_POINTS = 99


def realign(table: Table) -> None:
    """Give each short row an empty cell wherever its other cells fit best."""
    short = [row for row in table.rows if len(row.cells) < len(table.roles)]
    if all("" in row.cells[1:] for row in short):
        return
    in_round = partial(_fits_a_round, most=_most_in_a_round(table))
    fits = [in_round if n in table.rounds else _fit(role) for n, role in enumerate(table.roles)]
    last = max([0, *table.rounds, *table.columns(*SCORES)])
    unsure = []
    for index, row in enumerate(table.rows):
        if not 0 < len(fits) - len(row.cells) <= _MOST_MISSING or "" in row.cells[1:]:
            continue
        if all(fit(text) for fit, text in zip(fits, row.cells, strict=False) if text) and (
            len(row.cells) > last or not _ends_in_totals(row, table, last)
        ):
            continue
        cells = _aligned([text for text in row.cells if text], fits, table)
        if cells is None:
            continue
        table.rows[index] = row = row.with_cells(cells)
        if not all(row.cell(column) for column in table.rounds):
            table.unplaced.add(index)
        ratings = [row.cell(table.column(role)) for role in _RATINGS if role in table.roles]
        if any(ratings) and not all(ratings):
            unsure.append(row.line)
    if unsure:
        table.note(
            "rating-column-guessed",
            "Empty cells are missing on line {lines:5}, so a rating there may be the national one. "
            "It was used as the rating.",
            remedy=Remedy("Give {} to replace it.", "ratings"),
            lines=unsure,
        )


def _ends_in_totals(row: Row, table: Table, last: int) -> bool:
    """Whether a short row's totals have slid left, into the rounds. They should end at `last`."""
    points = table.column(Role.POINTS)
    if points is None or not table.rounds or points < max(table.rounds):
        return False
    slid = len(row.cells) - (last + 1 - points)
    if not any(map(read_pairing, row.cells)) and len(table.rounds) >= len(table.rows):
        return False  # a grid, in which any cell may be a number
    return slid in table.rounds and all(read_figure(text) is not None for text in row.cells[slid:])


def _most_in_a_round(table: Table) -> Fraction | int:
    """The most that a bye can pay, which is what the best game did. More must be a total."""
    texts = {row.cell(column) for row in table.rows for column in table.rounds}
    games = [cell for cell in map(read_pairing, texts) if cell and not cell.bare_minus]
    if table.of_teams or not games:
        return _MOST_POINTS
    return max(1, *(cell.score or 0 for cell in games))


def _fits_a_round(text: str, most: Fraction | int) -> bool:
    cell = read_cell(text)
    if cell is None:
        return text == "*"
    return bool(cell.opponent) or (cell.score or 0) <= most


def _fit(role: Role | None) -> _Fit:
    """What a cell in such a column looks like."""
    if role in NAMES:
        return lambda text: is_name(text) and text not in TITLES
    if role in NUMBERS:
        return lambda text: read_place(text) is not None
    if role in _RATINGS:
        return lambda text: bool(
            re.fullmatch(r"0|-+|\(?\d{3,4}\)?(?:[ *]*[A-Z]?|[P/]\d+)|(?i:unr).*|nnnn", text)
        )
    if role in SCORES:
        return lambda text: read_figure(text) is not None
    if role is Role.TITLE:
        return lambda text: text.isalpha() and len(text) <= 3
    if role in (Role.FEDERATION, Role.CLUB, Role.SEX):
        return is_name
    return lambda text: not read_pairing(text)


def _need(role: Role | None, is_round: bool) -> int:
    """How unlikely it is that a cell in such a column was empty."""
    if role in (*NAMES, Role.POINTS):
        return 100
    if role in (*SCORES, *NUMBERS):
        return 15 if role is Role.RANK else 20  # a shared rank is often left blank
    return 10 if is_round else 2 if role in _RATINGS else 1


def _aligned(texts: list[str], fits: Sequence[_Fit], table: Table) -> list[str] | None:
    """The cells in order, each in a column that it fits, leaving the least needed ones empty."""
    needed = [_need(role, column in table.rounds) for column, role in enumerate(table.roles)]
    spare = len(fits) - len(texts)
    best: dict[int, tuple[int, tuple[int, ...]]] = {0: (0, ())}  # by how many were left empty
    for column, fit in enumerate(fits):
        step: dict[int, tuple[int, tuple[int, ...]]] = {}
        for skipped, (cost, empty) in sorted(best.items()):
            placed = column - skipped
            if placed < len(texts) and fit(texts[placed]):
                step[skipped] = min((cost, empty), step.get(skipped, (cost, empty)))
            if skipped < spare:
                step[skipped + 1] = (cost + needed[column], (*empty, -column))
        best = step
    if spare not in best:
        return None
    rest = iter(texts)
    return ["" if -column in best[spare][1] else next(rest) for column in range(len(fits))]
