"""Board prizes: the part of a ranked field that played on one board, or played enough games."""

from collections import Counter
from typing import NamedTuple

from tiebreak.engine.standings import Row, Standings
from tiebreak.model.errors import MissingFactError, UsageError
from tiebreak.model.notes import Note
from tiebreak.model.results import Entry, Result
from tiebreak.model.tournament import Participant
from tiebreak.model.words import counted, listed


class BoardList(NamedTuple):
    """`rows` are ranked among themselves, on values that come from the whole field."""

    standings: Standings
    board: int | None
    min_games: int | None
    rows: tuple[Row, ...]
    notes: tuple[Note, ...]


def _games(who: Participant, rounds: int | None) -> list[Entry]:
    entries = who.entries[:rounds]
    return [each for each in entries if each.result.is_game or each.result is Result.PLAYING]


def games_played(who: Participant, rounds: int | None) -> int:
    """Games over the board, finished or not. Forfeits and byes are none."""
    return len(_games(who, rounds))


def usual_boards(who: Participant, rounds: int | None) -> list[int]:
    """The board with most of a player's games, or several if they have as many each.

    Forfeits count only for somebody who played no game.
    """
    seated = _games(who, rounds) or who.entries[:rounds]
    counts = Counter(each.board for each in seated if each.board)
    most = max(counts.values(), default=0)
    return sorted(board for board, count in counts.items() if count == most)


def board_list(
    table: Standings, board: int | None = None, min_games: int | None = None
) -> BoardList:
    """Those who played mostly on `board`, and at least `min_games` games."""
    field, notes = list(table.event.participants), list(table.notes)
    if min_games:
        field = [who for who in field if games_played(who, table.round) >= min_games]
    if board:
        _check_board(table, board)
        boards = {who.number: usual_boards(who, table.round) for who in field}
        torn = [who for who in field if len(boards[who.number]) > 1 and board in boards[who.number]]
        if torn:
            names = listed(
                f"{who.name} ({listed(boards[who.number], joiner='and')})" for who in torn
            )
            text = f"These have as many games on another board, and count for the highest: {names}."
            notes.append(Note("board-shared", text, warning=True))
        field = [who for who in field if boards[who.number][:1] == [board]]
    if not field:
        where = f" mostly on board {board}" * bool(board)
        games = f" at least {counted(min_games, 'game')}" if min_games else ""
        notes.append(Note("nobody-qualifies", f"Nobody played{games}{where}.", warning=True))
    rows = _ranked_alone(table, {who.number for who in field})
    return BoardList(table, board, min_games, rows, tuple(notes))


def _check_board(table: Standings, board: int) -> None:
    if not table.event.of_team_players:
        raise UsageError("--board is for the players of a team event. Leave it out.")
    last = max((e.board or 0 for who in table.event.participants for e in who.entries), default=0)
    if not last:
        raise MissingFactError(
            "The file does not say who played on which board. Leave out --board."
        )
    if board > last:
        raise UsageError(f"There is no board {board}. The boards run from 1 to {last}.")


def _ranked_alone(table: Standings, numbers: set[int]) -> tuple[Row, ...]:
    """What parts two rows is the earliest column that parted any two rows between them."""
    keys = [*(column.key for column in table.calculation.plan.order), None]
    rows: list[Row] = []
    parted_by: str | None = None
    for row in table:
        parted_by = min(parted_by, row.decided_by, key=keys.index)
        if row.number in numbers:
            rank = rows[-1].rank if rows and parted_by is None else len(rows) + 1
            rows.append(row._replace(rank=rank, decided_by=parted_by if rows else None))
            parted_by = None
    return tuple(rows)
