"""Makes one row of cells for each participant, every cell under its own heading."""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import pairwise

from tiebreak.formats.tables.cells import read_cell, read_pairing
from tiebreak.formats.tables.figures import read_figure, read_place, read_rating
from tiebreak.formats.tables.headings import TITLES, Role
from tiebreak.formats.tables.parts import join_parts
from tiebreak.formats.tables.sheet import Row, tidy
from tiebreak.formats.tables.table import NAMES, NUMBERS, Table, is_name
from tiebreak.model.notes import Note
from tiebreak.model.results import HALF, ONE, ZERO
from tiebreak.model.words import listed

_Fit = Callable[[str], bool]
_RATINGS = (Role.RATING, Role.NATIONAL_RATING)
_RUNNING_SCORE = re.compile(r"([A-Za-z]?) ?([0-9.,½]+)")
_RESULT_SIGN = re.compile(r"[1-9½+=]")
_MOST_MISSING = 12
_SECOND_LINE_RATING = re.compile(r"\b[RQB]: *(\w+)|(?<![\w>])([0-9]{3,4})(?![0-9])")


def repair(table: Table) -> None:
    """Fold second lines into the first, and move cells back where empty ones were dropped."""
    _drop_spare_rows(table)
    _fold(table)
    join_parts(table)
    _restore_diagonal(table)
    _realign(table)
    if table.of_teams:
        _drop_points_against(table)


def _drop_points_against(table: Table) -> None:
    """League tables give `7:3`, for and against."""
    totals = {n for n, role in enumerate(table.roles) if role in _FIGURES}
    for index, row in enumerate(table.rows):
        cells = (text.split(":")[0] if n in totals else text for n, text in enumerate(row.cells))
        table.rows[index] = row._replace(cells=tidy(cells))


def _drop_spare_rows(table: Table) -> None:
    """A ready-made sheet numbers more rows than there were players."""
    if table.column(*NAMES) is None:
        return
    while len(table.rows) > 1 and not (last := table.rows[-1]).cell(table.name_column):
        counted = read_place(last.cell(table.column(*NUMBERS)))
        if not counted or any(_RESULT_SIGN.search(last.cell(n)) for n in table.rounds):
            break
        table.rows.pop()


def _restore_diagonal(table: Table) -> None:
    """A grid copied from a PDF loses the empty cell in which each row meets itself."""
    if len(table.rounds) != len(table.rows) or not all(
        len(row.cells) == len(table.roles) - 1 and all(row.cells) for row in table.rows
    ):
        return
    if any(map(read_pairing, table.rows[0].cells)):
        return
    marks = (row.cell(column) for row, column in zip(table.rows, table.rounds, strict=True))
    if not any(map(_RESULT_SIGN.search, marks)):  # it is there, and another column is empty
        return
    table.rows = [
        row._replace(cells=tidy([*row.cells[:column], "", *row.cells[column:]]))
        for row, column in zip(table.rows, table.rounds, strict=True)
    ]


def _fold(table: Table) -> None:
    """US Chess crosstables and wall charts give each player two lines."""
    number = table.column(*NUMBERS)
    if number is None or not table.rounds:
        return
    rows = table.rows
    starts = [n for n, row in enumerate(rows) if read_place(row.cell(number))]
    groups = [rows[start:end] for start, end in pairwise([*starts, len(rows)])]
    if not groups or starts[0] or 2 * sum(len(group) > 1 for group in groups) <= len(groups):
        return
    seconds = [group[1] if len(group) > 1 else Row((), 0) for group in groups]
    under = {row.cell(column).upper() for row in seconds for column in table.rounds} - {""}
    names_opponents = any(
        (cell := read_cell(rows[0].cell(column))) and cell.opponent for column in table.rounds
    )
    if under <= {"W", "B", "-"}:
        join = _with_colours
    elif names_opponents and all(map(_RUNNING_SCORE.fullmatch, under)):
        join = _with_running_scores
    else:
        return
    width = len(table.roles)
    table.rows = []
    for (first, *_), second in zip(groups, seconds, strict=True):
        cells = [first.cell(column) for column in range(width)]
        joined = join([cells[n] for n in table.rounds], [second.cell(n) for n in table.rounds])
        for column, text in zip(table.rounds, joined, strict=True):
            cells[column] = text
        rating = _SECOND_LINE_RATING.search(second.cell(table.name_column))
        cells.append(rating[1] or rating[2] if rating else "")
        table.rows.append(first._replace(cells=tidy(cells)))
    table.roles.append(Role.RATING)
    table.us_chess = join is _with_running_scores


def _with_colours(upper: list[str], lower: list[str]) -> list[str]:
    return [
        f"{text} {colour}" if colour.isalpha() and text[-1:].isdigit() else text
        for text, colour in zip(upper, lower, strict=True)
    ]


def _with_running_scores(upper: list[str], lower: list[str]) -> list[str]:
    """`W 12` above `2.5` is White against no. 12, and the result is what the score gained."""
    texts, before = [], ZERO
    for text, running in zip(upper, lower, strict=True):
        found = _RUNNING_SCORE.fullmatch(running)
        score = read_figure(found[2]) if found else None
        paired = re.fullmatch(r"([WBwb]?)-? ?([1-9][0-9]*)", text)
        if not found or score is None:
            texts.append(paired[2] + (paired[1] or ":") if paired else text)
            continue
        now = Fraction(score)
        gain = {ONE: "1", HALF: "½", ZERO: "0"}.get(now - before, f"? {running}")
        before = now
        forfeit = found[1].upper() in ("X", "F")
        if not paired:
            texts.append(found[1] if forfeit else gain)
        else:
            result = {"1": "+", "0": "-"}.get(gain, gain) if forfeit else gain
            texts.append(f"{paired[2]}{paired[1] or ':'}{result}")
    return texts


def _realign(table: Table) -> None:
    fits = [_fit(role, column in table.rounds) for column, role in enumerate(table.roles)]
    last = max(
        (n for n, role in enumerate(table.roles) if n in table.rounds or role in _FIGURES),
        default=0,
    )
    unsure = []
    for index, row in enumerate(table.rows):
        if not 0 < len(fits) - len(row.cells) <= _MOST_MISSING or "" in row.cells[1:]:
            continue
        if all(fit(text) for fit, text in zip(fits, row.cells, strict=False) if text) and (
            len(row.cells) > last or not _ends_in_totals(row, table)
        ):
            continue
        cells = _aligned([text for text in row.cells if text], fits, table)
        if cells is None:
            continue
        table.rows[index] = row = row._replace(cells=tidy(cells))
        if not all(row.cell(column) for column in table.rounds):
            table.unplaced.add(index)
        ratings = [row.cell(table.column(role)) for role in _RATINGS if role in table.roles]
        if any(ratings) and not all(ratings):
            unsure.append(row.line)
    if unsure:
        told = (
            f"Lines {listed(unsure, most=5)} have lost their empty cells, so their one rating may "
            "be the national one. It was used as the rating; give --ratings to replace it."
        )
        table.notes.append(Note("rating-column-guessed", told))


_FIGURES = (Role.POINTS, Role.TIEBREAK, Role.MATCH_POINTS, Role.GAME_POINTS)


def _ends_in_totals(row: Row, table: Table) -> bool:
    """Whether a short row's totals have slid left, into the rounds."""
    points = table.column(Role.POINTS)
    if points is None or not table.rounds or points < table.rounds[0]:
        return False
    named = any(map(read_pairing, row.cells))
    slid = len(row.cells) - (len(table.roles) - points)
    return (
        named
        and slid in table.rounds
        and read_figure(row.cells[slid]) is not None
        and (len(row.cells) <= points or read_figure(row.cells[points - 1]) is not None)
    )


def _fit(role: Role | None, is_round: bool) -> _Fit:
    """What a cell in such a column looks like."""
    if is_round:
        return lambda text: (
            (read_cell(text) is not None and (read_rating(text) or 0) < 100)
            or (bool((cell := read_cell(text)) and cell.opponent) or text in ("*", "X", "x"))
        )
    if role in NAMES:
        return lambda text: is_name(text) and text not in TITLES
    if role in NUMBERS:
        return lambda text: read_place(text) is not None
    if role in _RATINGS:
        return lambda text: bool(
            re.fullmatch(r"0|-+|\(?\d{3,4}\)?(?:[ *]*[A-Z]?|[P/]\d+)|(?i:unr).*", text)
        )
    if role in _FIGURES:
        return lambda text: read_figure(text) is not None
    if role is Role.TITLE:
        return lambda text: text.isalpha() and len(text) <= 3
    if role in (Role.FEDERATION, Role.CLUB, Role.SEX):
        return is_name
    return lambda text: not read_pairing(text)


def _aligned(texts: list[str], fits: Sequence[_Fit], table: Table) -> list[str] | None:
    """The cells in order, each in a column that it fits, leaving the least needed ones empty."""
    needed = [
        100 if role in (*NAMES, Role.POINTS) else 20 if role in (*_FIGURES, *NUMBERS)
        else 10 if column in table.rounds else 2 if role in _RATINGS else 1
        for column, role in enumerate(table.roles)
    ]  # fmt: skip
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
