"""The board pairings of chess-results.com: a row for each match, then one for each board."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction

from tiebreak.formats.cells.worksheet import Row
from tiebreak.formats.game_lists.columns import Columns
from tiebreak.formats.game_lists.layout import Layout, round_title
from tiebreak.formats.game_lists.results import match_score
from tiebreak.formats.headings import Role, role_of
from tiebreak.model.errors import InputError
from tiebreak.model.messages import Message, Place, Remedy, Setting
from tiebreak.model.notation import read_game_result
from tiebreak.model.results import STANDARD, Result

# The rows that `_boards` makes: the board, five cells for each side, and the result.
_COLUMNS = Columns(
    {"board": 0, "result": 11},
    {"team": (1, 6), "team number": (2, 7), "title": (3, 8), "name": (4, 9), "rating": (5, 10)},
    coloured=False,
    width=12,
    teams_by_colour=False,
)
_BOARD = re.compile(r"\d{1,4}[./]\d{1,3}")


def board_layout(rows: Sequence[Row], source: str, check_scores: bool) -> Layout | None:
    """The boards as a list with the teams in each row, if `rows` have this layout."""
    starts = [at for at, row in enumerate(rows) if _is_match(row)]
    if not starts:
        return None
    first = rows[starts[0]]
    boards: list[Row] = []
    problems = []
    for start, end in zip(starts, [*starts[1:], len(rows)], strict=True):
        match = rows[start]
        below = [row._replace(table=first.table) for row in _boards(match, rows[start + 1 : end])]
        boards += below
        if check_scores and (problem := _wrong_score(match, below, source)):
            problems.append(problem)
    if problems:
        raise InputError(problems)
    used = {row.line for row in boards} | {rows[at].line for at in starts}
    others = [row for row in rows[starts[0] :] if row.line not in used]
    return Layout(_COLUMNS, rows[: starts[0]], first._replace(cells=()), boards, others=others)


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
                team, number = match.cell(left + 2), match.cell(left + 1)
                cells += [team, number, row.cell(left + 1), name, rated]
            yield row._replace(cells=(*cells, row.cell(2 * dash)))
            inner = []


def _wrong_score(match: Row, boards: Sequence[Row], source: str) -> Message | None:
    dash = match.cells.index("-", 3)
    stated = match_score(match.cell(2 * dash))
    games = [read_game_result(row.cells[-1]) for row in boards if len(row.cells) >= _COLUMNS.width]
    known = [game for game in games if game and game[0] is not Result.PLAYING]
    if stated is None or not games or len(known) < len(games):
        return None
    own, theirs = (sum(map(STANDARD.points, side), Fraction()) for side in zip(*known, strict=True))
    if stated == (own, theirs):
        return None
    return Message(
        "match-score-differs",
        "{team} against {other} is given as {stated}, but the boards add up to {own} : {theirs}.",
        at=Place(source, match.line),
        remedy=Remedy("Correct the file, or give {}.", Setting("trust", "results")),
        team=match.cell(2),
        other=match.cell(dash + 2),
        stated=match.cell(2 * dash),
        own=own,
        theirs=theirs,
    )
