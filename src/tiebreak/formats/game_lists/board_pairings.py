"""The board pairings of chess-results.com: a row for each match, then one for each board."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction

from tiebreak.formats.cells.worksheet import Row
from tiebreak.formats.crosstables.headings import Role, role_of
from tiebreak.formats.game_lists.layout import round_title
from tiebreak.formats.game_lists.results import match_score
from tiebreak.model.errors import InputError, place
from tiebreak.model.notation import read_game_result
from tiebreak.model.results import STANDARD, Result
from tiebreak.model.words import figure

_FIELDS = ("team", "team number", "title", "player", "rating")
_HEADING = ("board", *(f"{side} {field}" for side in ("home", "away") for field in _FIELDS))
_BOARD = re.compile(r"\d{1,4}[./]\d{1,3}")


def as_plain_list(rows: Sequence[Row], source: str, check_scores: bool) -> Sequence[Row]:
    """`rows` as a list with one heading and the teams in each row, if they have this layout."""
    starts = [at for at, row in enumerate(rows) if _is_match(row)]
    if not starts:
        return rows
    first = rows[starts[0]]
    plain = [*rows[: starts[0]], first._replace(cells=(*_HEADING, "result"))]
    problems = []
    for start, end in zip(starts, [*starts[1:], len(rows)], strict=True):
        below = [
            row._replace(table=first.table) for row in _boards(rows[start], rows[start + 1 : end])
        ]
        plain += below
        if check_scores and (problem := _wrong_score(rows[start], below)):
            problems.append(place(source, rows[start].line) + problem)
    if problems:
        raise InputError(problems)
    return plain


def _is_match(row: Row) -> bool:
    """`Bo. | 13 | Rooks | Rtg | - | 1 | Pawns | Rtg | 0 : 4`"""
    cells = row.cells
    return "-" in cells[3:8] and role_of(cells[0]) is Role.BOARD and cells[1].isdecimal()


def _boards(match: Row, below: Sequence[Row]) -> Iterator[Row]:
    """The match's boards, and the title of the next round."""
    dash = match.cells.index("-", 3)
    rating = next((at for at in range(3, dash) if role_of(match.cells[at]) is Role.RATING), None)
    inner: list[Row] = []  # a page puts each name in a table of its own, which ends first
    for row in below:
        if round_title(row):
            yield row
        elif row.table != match.table:
            inner.append(row)
        elif _BOARD.fullmatch(row.cells[0]):
            cells = [row.cells[0]]
            for left in (0, dash):
                name = row.cell(left + 2) or (inner.pop(0).text if inner else "")
                rated = row.cell(left + rating) if rating else ""
                cells += [
                    match.cell(left + 2),
                    match.cell(left + 1),
                    row.cell(left + 1),
                    name,
                    rated,
                ]
            yield row._replace(cells=(*cells, row.cell(2 * dash)))
            inner = []


def _wrong_score(match: Row, boards: Sequence[Row]) -> str:
    dash = match.cells.index("-", 3)
    stated = match_score(match.cell(2 * dash))
    games = [read_game_result(row.cells[-1]) for row in boards if len(row.cells) > len(_HEADING)]
    known = [game for game in games if game and game[0] is not Result.PLAYING]
    if stated is None or not games or len(known) < len(games):
        return ""
    own, theirs = (sum(map(STANDARD.points, side), Fraction()) for side in zip(*known, strict=True))
    if stated == (own, theirs):
        return ""
    return (
        f"{match.cell(2)} against {match.cell(dash + 2)} is given as {match.cell(2 * dash)}, but "
        f"the boards add up to {figure(own)} : {figure(theirs)}. Correct the file, or give "
        "--trust results."
    )
