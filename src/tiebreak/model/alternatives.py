"""The other results that a decided game or match could have been entered as."""

from collections.abc import Sequence

from tiebreak.model.endings import FORFEITS, GAMES, Board, BoardPoints, Ending, MatchScore, Stakes
from tiebreak.model.matches import most_game_points
from tiebreak.model.results import ZERO, Entry


def other_endings(stakes: Stakes, entries: Sequence[Entry]) -> Sequence[Ending]:
    """A game's other two results. A forfeit may also have been played, or gone the other way.

    In a match, one board at a time ends otherwise.
    """
    first, second = entries
    if stakes.boards and first.result.is_game:
        if not first.boards:
            return _with_one_game_changed(stakes, entries)
        boards = stakes.boards_of(first, second)
        regular = None not in boards and all(map(stakes.results_on, boards))
        return with_one_board_changed(stakes, boards) if regular else []
    played: Sequence[Ending] = GAMES
    if stakes.boards:
        played = [BoardPoints((won,) * stakes.boards) for won in stakes.board_outcomes[::2]]
    choices = played if first.result.is_game else [*played, *FORFEITS]
    return [each for each in choices if each != (first.result, second.result)]


def with_one_board_changed(stakes: Stakes, boards: Sequence[Board]) -> list[BoardPoints]:
    """The match with each other win, draw or loss on each of its boards in turn."""
    return [
        BoardPoints((*boards[:position], points, *boards[position + 1 :]))
        for position, entered in enumerate(boards)
        for points in stakes.board_outcomes
        if points != entered
    ]


def _with_one_game_changed(stakes: Stakes, entries: Sequence[Entry]) -> list[MatchScore]:
    games = stakes.board_outcomes
    own, other = (entry.game_points or ZERO for entry in entries)
    scores = {
        (own - old[0] + new[0], other - old[1] + new[1])
        for old in games
        for new in games
        if old != new and own >= old[0] and other >= old[1]
    }
    most = most_game_points(stakes.game_scoring, stakes.boards)
    return [MatchScore(*score) for score in sorted(scores, reverse=True) if sum(score) <= most]
