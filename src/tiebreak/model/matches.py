"""A team match, from its game points or its boards."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import product

from tiebreak.model.results import ZERO, Colour, Entry, Result, Scoring

Boards = tuple[Fraction | None, ...]


def match_entry(
    scoring: Scoring,
    opponent: int,
    own: Fraction | Boards,
    theirs: Fraction | Boards,
    colour: Colour | None = None,
) -> Entry:
    """One team's side of a match that was played. Give game points, or the points by board.

    A match with a board still playing has no result and pays nothing yet, but keeps its boards.
    """
    boards = own if isinstance(own, tuple) else ()
    if None in boards:
        return Entry(Result.PLAYING, ZERO, opponent, colour, game_points=ZERO, boards=boards)
    scored, conceded = _total(own), _total(theirs)
    result = Result.WIN if scored > conceded else Result.LOSS if scored < conceded else Result.DRAW
    points = scoring.points(result)
    return Entry(result, points, opponent, colour, game_points=scored, boards=boards)


def _total(side: Fraction | Boards) -> Fraction:
    return side if isinstance(side, Fraction) else sum((p or ZERO for p in side), ZERO)


def match_scores(scoring: Scoring, games: int) -> list[tuple[Fraction, Fraction]]:
    """Every score that `games` games can end in, the best for the first side first."""
    win, draw, loss = scoring.win, scoring.draw, scoring.loss
    scores = {
        (won * win + drawn + lost * loss, lost * win + drawn + won * loss)
        for won in range(games + 1)
        for lost in range(games + 1 - won)
        for drawn in [(games - won - lost) * draw]
    }
    return sorted(scores, reverse=True)


def boards_for(
    scoring: Scoring,
    old: Sequence[tuple[Fraction, Fraction] | None],
    own: Fraction,
    theirs: Fraction,
) -> tuple[tuple[Fraction, Fraction], ...]:
    """Boards that add up to a new score, with as many as can be of the upper ones left standing.

    It is empty if none do.
    """
    win, draw, loss = scoring.win, scoring.draw, scoring.loss
    was = [board or (draw, draw) for board in old]
    for kept in range(len(was), -1, -1):
        first = own - sum(board[0] for board in was[:kept])
        second = theirs - sum(board[1] for board in was[:kept])
        free = sorted(range(kept, len(was)), key=was.__getitem__, reverse=True)
        for won, drawn in product(range(len(free) + 1), repeat=2):
            lost, rest = divmod(second - drawn * draw - won * loss, win)
            void = len(free) - won - drawn - lost  # forfeited by both
            if (
                not rest
                and min(lost, void) >= 0
                and won * win + drawn * draw + lost * loss == first
            ):
                new = [(win, loss)] * won + [(draw, draw)] * drawn + [(loss, win)] * lost
                placed = dict(zip(free, new + [(ZERO, ZERO)] * void, strict=True))
                return tuple(placed.get(n, board) for n, board in enumerate(was))
    return ()


def most_game_points(scoring: Scoring, boards: int) -> Fraction:
    """The most that a match gives out to its two teams together."""
    return boards * max(scoring.win + scoring.loss, 2 * scoring.draw)
