"""Board prizes: the part of a ranked field that played on one board, or played enough games."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from tiebreak.engine.standings import Row, Standings
from tiebreak.model.errors import MissingFactError, UsageError
from tiebreak.model.messages import Message, Phrase, Remedy
from tiebreak.model.notebook import in_notebook
from tiebreak.model.notes import Affects, Note
from tiebreak.model.results import Entry, Result
from tiebreak.model.tournament import Participant

BOARD_SHARED = "board-shared"


class BoardList(NamedTuple):
    """`rows` are ranked among themselves, on values that come from the whole field."""

    standings: Standings
    board: int | None
    min_games: int | None
    rows: tuple[Row, ...]
    notes: tuple[Note, ...]
    category: str = ""

    def _repr_html_(self) -> str:
        return in_notebook(self)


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
    field, notes = (
        [table.event.participant(n) for n in sorted(row.number for row in table)],
        list(table.notes),
    )
    if min_games:
        field = [who for who in field if games_played(who, table.round) >= min_games]
    if board:
        _check_board(table, board)
        boards = {who.number: usual_boards(who, table.round) for who in field}
        torn = [who for who in field if len(boards[who.number]) > 1 and board in boards[who.number]]
        if torn:
            notes.append(_on_two_boards(torn, boards))
        field = [who for who in field if boards[who.number][:1] == [board]]
        notes += _if_guessed(table, board, field)
    if not field:
        sentence = (
            "Nobody played{games:? at least {games:# game|# games}|}"
            "{board:? mostly on board {board}|}."
        )
        notes.append(Note("nobody-qualifies", sentence, warning=True, games=min_games, board=board))
    rows = ranked_alone(table, {who.number for who in field})
    return BoardList(table, board, min_games, rows, tuple(notes))


def _if_guessed(table: Standings, board: int, field: list[Participant]) -> Iterator[Note]:
    if any(Affects.BOARDS in note.affects for note in table.notes):
        yield Note(
            "board-list-guessed",
            "This list is a guess, since the file does not say who played on which board. It "
            "puts {players:# player|# players} on board {board}, for {teams} teams. For a sure "
            "list, use a file that numbers the boards.",
            warning=True,
            affects=Affects.NOTHING,
            players=len(field),
            board=board,
            teams=len({who.club for who in table.event.participants}),
        )


def _on_two_boards(torn: list[Participant], boards: dict[int, list[int]]) -> Note:
    sentence = "These have as many games on another board, and count for the highest: {players}."
    players = [Phrase("{name} ({boards})", name=w.name, boards=boards[w.number]) for w in torn]
    numbers = [who.number for who in torn]
    return Note(BOARD_SHARED, sentence, warning=True, players=players, numbers=numbers)


def _check_board(table: Standings, board: int) -> None:
    remedy = Remedy("Leave out {}.", "board")
    if not table.event.of_team_players:
        sentence = "A board's list is for the players of a team event."
        raise UsageError(Message("board-without-teams", sentence, remedy=remedy))
    last = max((e.board or 0 for who in table.event.participants for e in who.entries), default=0)
    if not last:
        sentence = "The file does not say who played on which board."
        raise MissingFactError(Message("boards-unknown", sentence, remedy=remedy))
    if board > last:
        sentence = "There is no board {board}. The boards run from 1 to {last}."
        raise UsageError(Message("no-such-board", sentence, board=board, last=last))


def ranked_alone(table: Standings, numbers: set[int]) -> tuple[Row, ...]:
    """Rank these among themselves, keeping the earliest column that parts each from the last."""
    keys = [*(column.key for column in table.calculation.order), None]
    rows: list[Row] = []
    parted_by: str | None = None
    for row in table:
        parted_by = min(parted_by, row.decided_by, key=keys.index)
        if row.number in numbers:
            rank = rows[-1].rank if rows and parted_by is None else len(rows) + 1
            rows.append(row._replace(rank=rank, decided_by=parted_by if rows else None))
            parted_by = None
    return tuple(rows)
