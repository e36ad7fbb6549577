"""A team match, from its game points or its boards."""

from fractions import Fraction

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


def most_game_points(scoring: Scoring, boards: int) -> Fraction:
    """The most that a match gives out to its two teams together."""
    return boards * max(scoring.win + scoring.loss, 2 * scoring.draw)
