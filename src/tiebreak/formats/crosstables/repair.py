"""Makes one row of cells for each participant, every cell under its own heading."""

import re
from itertools import pairwise

from tiebreak.formats.cells.worksheet import Row
from tiebreak.formats.crosstables.name_cells import part_names, part_ratings
from tiebreak.formats.crosstables.realign import realign
from tiebreak.formats.crosstables.round_cells import read_cell, read_pairing
from tiebreak.formats.crosstables.running_scores import (
    RUNNING_SCORE,
    read_running_cells,
    with_running_scores,
)
from tiebreak.formats.crosstables.split_rounds import join_split_rounds
from tiebreak.formats.crosstables.table import NAMES, NUMBERS, SCORES, Table
from tiebreak.formats.figures import read_place
from tiebreak.formats.headings import Role

_MOST_FOOTERS = 10
_X_IN_A_TOTAL = re.compile(r"[0-9]{1,3}x")
_X_FOR_HALF = re.compile(r"^([0-9]*|[0-9]+ ?[wbs] ?|-)x$")
_OUT_OF = re.compile(r"([0-9.,½]{1,6}) ?/ ?[0-9]{1,3}")
_RESULT_FIRST = re.compile(r"([01]) ?([wbsznp]) ?([1-9][0-9]*)", re.IGNORECASE)
_RESULT_SIGN = re.compile(r"[1-9½+=]")
_SECOND_LINE_RATING = re.compile(r"\b[RQB]: *(\w+)|(?<![\w>])([0-9]{3,4})(?![0-9])")


def repair(table: Table) -> None:
    """Fold second lines into the first, and move cells back where empty ones were dropped."""
    _drop_footers(table)
    _drop_spare_rows(table)
    part_ratings(table)
    _restore_halves(table)
    folded = _fold(table)
    join_split_rounds(table)
    _restore_diagonal(table)
    if not folded:  # two lines that matched up have lost no cells
        realign(table)
    part_names(table)
    read_running_cells(table)
    _trim_totals(table)
    _put_opponents_first(table)
    if table.of_teams:  # of a league table's `7:3`, points for and against, keep the 7
        for column in table.columns(*SCORES):
            table.set_column(column, [text.split(":")[0] for text in table.texts(column)])


def _restore_halves(table: Table) -> None:
    """A code page without ½ leaves `x` in its place. A total of `6x` shows it."""
    if any(_X_IN_A_TOTAL.fullmatch(text) for text in table.texts(table.column(Role.POINTS))):
        start = table.name_column + 1
        table.rewrite(
            [*row.cells[:start], *(_X_FOR_HALF.sub(r"\1½", text) for text in row.cells[start:])]
            for row in table.rows
        )
        table.note("x-as-half", "x was read as ½, since the totals are written that way.")


def _trim_totals(table: Table) -> None:
    """Of `4.5/7`, keep the 4.5."""
    points = table.column(Role.POINTS)
    totals = [_OUT_OF.fullmatch(text) for text in table.texts(points)]
    if points is not None and all(totals) and set(table.texts(points)) != {"1/2"}:
        table.set_column(points, [total[1] for total in totals if total])


def _put_opponents_first(table: Table) -> None:
    """Turn `1W12`, a win against no. 12, into `12W1`, if the whole table is written that way."""
    texts = (row.cell(column) for row in table.rows for column in table.rounds)
    turned = {}
    for text in texts:
        if found := _RESULT_FIRST.fullmatch(text):
            turned[text] = found[3] + found[2] + found[1]
        elif text[:1].isdigit() and read_pairing(text):
            return
    if any(text[0] == "0" for text in turned):
        table.rewrite([turned.get(text, text) for text in row.cells] for row in table.rows)


def _drop_footers(table: Table) -> None:
    """Move remarks such as `3 players withdrew`, which begin like a row, below the table."""
    if not table.rounds or table.roles[0] not in NUMBERS:
        return
    places = [read_place(row.cell(0)) or 0 for row in table.rows]
    kept = len(places)
    while kept > max(2, len(places) - _MOST_FOOTERS):
        row, place, before = table.rows[kept - 1], places[kept - 1], places[: kept - 1]
        in_rounds = len(row.cells) > min(table.rounds) or any(map(read_pairing, row.cells))
        if in_rounds or not row.cell(0):
            break
        # A late entry has a new number, or shares the last place.
        if (place not in before or place == max(before)) if place else " " not in row.cell(0):
            break
        kept -= 1
    if footers := table.rows[kept:]:
        table.rows, table.below = table.rows[:kept], [*footers, *table.below]
        lines = [row.line for row in footers]
        table.note("rows-skipped", "Line {lines} is taken as a remark, not a row.", lines=lines)


def _drop_spare_rows(table: Table) -> None:
    """Drop the numbered but empty rows at the end of a ready-made sheet."""
    if table.column(*NAMES) is None:
        return
    while len(table.rows) > 1 and not (last := table.rows[-1]).cell(table.name_column):
        counted = read_place(last.cell(table.column(*NUMBERS)))
        if not counted or any(_RESULT_SIGN.search(last.cell(n)) for n in table.rounds):
            break
        table.rows.pop()


def _restore_diagonal(table: Table) -> None:
    """Put back the empty cell in which each row meets itself, which a copy from a PDF loses."""
    if len(table.rounds) != len(table.rows) or not all(
        len(row.cells) == len(table.roles) - 1 and all(row.cells) for row in table.rows
    ):
        return
    if any(map(read_pairing, table.rows[0].cells)):
        return
    marks = (row.cell(column) for row, column in zip(table.rows, table.rounds, strict=True))
    if not any(map(_RESULT_SIGN.search, marks)):  # the missing cell is not the diagonal
        return
    table.rewrite(
        [*row.cells[:column], "", *row.cells[column:]]
        for row, column in zip(table.rows, table.rounds, strict=True)
    )


def _fold(table: Table) -> bool:
    """Join each player's two lines, as US Chess prints them. False if there is only one."""
    number = table.column(*NUMBERS)
    if number is None or not table.rounds:
        return False
    rows = table.rows
    starts = [n for n, row in enumerate(rows) if read_place(row.cell(number))]
    groups = [rows[start:end] for start, end in pairwise([*starts, len(rows)])]
    if not groups or starts[0] or 2 * sum(len(group) > 1 for group in groups) <= len(groups):
        return False
    seconds = [group[1] if len(group) > 1 else Row((), 0) for group in groups]
    under = {row.cell(column).upper() for row in seconds for column in table.rounds} - {""}
    names_opponents = any(
        (cell := read_cell(rows[0].cell(column))) and cell.opponent for column in table.rounds
    )
    if under <= {"W", "B", "-"}:
        join = _with_colours
    elif names_opponents and all(map(RUNNING_SCORE.fullmatch, under)):
        join = with_running_scores
    else:
        return False
    table.rows = []
    for (first, *_), second in zip(groups, seconds, strict=True):
        cells = [first.cell(column) for column in range(len(table.roles))]
        for column in table.columns(Role.RATING, *SCORES):
            cells[column] = cells[column] or second.cell(column)
        joined = join([cells[n] for n in table.rounds], [second.cell(n) for n in table.rounds])
        for column, text in zip(table.rounds, joined, strict=True):
            cells[column] = text
        rating = _SECOND_LINE_RATING.search(second.cell(table.name_column))
        cells.append(rating[1] or rating[2] if rating else "")
        table.rows.append(first.with_cells(cells))
    table.roles.append(Role.RATING)
    table.us_chess = join is with_running_scores
    return True


def _with_colours(upper: list[str], lower: list[str]) -> list[str]:
    return [
        f"{text} {colour}" if colour.isalpha() and text[-1:].isdigit() else text
        for text, colour in zip(upper, lower, strict=True)
    ]
