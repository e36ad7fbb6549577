"""US Chess rule 34: its own criteria, and its meanings of shared codes."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from tiebreak.engine.arrays import Ints, Mask, first_scenario
from tiebreak.engine.criteria.encounter import GAMES_AMONG_THEM, against_rivals, by_totals
from tiebreak.engine.criteria.opponents import games_each, opponents_own
from tiebreak.engine.criteria.ratings import linear_performance, opponent_ratings, rated_opponents
from tiebreak.engine.criteria.results import halves_as_paid, running
from tiebreak.engine.cuts import cut
from tiebreak.engine.dependence import (
    MUTUAL_RESULTS,
    NO_RESULT,
    OPPONENTS_RESULTS,
    OPPONENTS_SCORES,
    OWN_RESULTS,
    OWN_TIMES_OPPONENTS_RESULTS,
    Trend,
)
from tiebreak.engine.grid import Grid
from tiebreak.engine.groups import Step
from tiebreak.engine.registry import also_called, define
from tiebreak.engine.terms import Terms
from tiebreak.engine.unplayed import gains

us_only = partial(define, home="us-chess")
us_meaning = partial(define, rules="us-chess")
LONG_EVENT = 9  # from this many rounds on, a median drops two where it dropped one


def _discards(grid: Grid) -> int:
    return 2 if games_each(grid) >= LONG_EVENT else 1


@us_only(
    "MM",
    "Modified Median",
    article="US 34E1",
    type="C",
    printed_as=("BH", "MEDIAN"),
    rises_with=OPPONENTS_SCORES._replace(trend=Trend.RISES_GIVEN_OWN),
)
@also_called("modified-median")
def modified_median(grid: Grid) -> Terms:
    """The opponents' scores, less the lowest if you scored over half, the highest if under, or
    both if exactly half.

    Rewards a hard schedule and forgives its least telling game. First on the US Chess list.
    """
    above_even = 2 * grid.scores - games_each(grid) * (grid.scale.win + grid.scale.loss)
    lowest, highest = _discards(grid) * (above_even >= 0), _discards(grid) * (above_even <= 0)
    return cut(grid.score_of_each_opponent, lowest, highest)


@us_meaning("BH", "Solkoff", article="US 34E2", rises_with=OPPONENTS_SCORES)
def solkoff(grid: Grid) -> Terms:
    """The opponents' scores added up, their unplayed rounds as draws and one's own as 0."""
    return grid.score_of_each_opponent.added_up()


@us_meaning("PS", "Cumulative", article="US 34E3", rises_with=OWN_RESULTS)
def cumulative(grid: Grid) -> Terms:
    """The running score after each round, added up, less the points of unplayed rounds."""
    terms = running(gains(grid), grid.unit)

    def why(slot: int, row: int) -> str:
        unearned = f", less {grid.written(grid.awarded, slot, row)} that came without a game"
        return terms.why(slot, row) + unearned * bool(first_scenario(grid.awarded, slot, row))

    return terms.but(values=terms.values - grid.awarded, why=why)


@us_only(
    "MEDIAN", "Median", article="US 34E4", type="C", printed_as=("BH",), rises_with=OPPONENTS_SCORES
)
@also_called("harkness")
def median(grid: Grid) -> Terms:
    """The opponents' scores less the highest and the lowest; two of each from nine rounds on.

    Rewards a hard schedule and ignores its extremes. Common in US scholastic events.
    """
    return cut(grid.score_of_each_opponent, _discards(grid), _discards(grid))


@us_meaning(
    "DE", "Result between tied players", article="US 34E5", splits=True, rises_with=MUTUAL_RESULTS
)
def result_between(grid: Grid, ahead: Ints, active: Mask) -> Iterator[Step]:
    """Wins less losses in the games among those who are still level."""
    games = against_rivals(grid, ahead, active) & grid.met
    terms = Terms(grid.halves - 1, counted=games, why="+1 for a win, -1 for a loss")
    step = by_totals(GAMES_AMONG_THEM, terms, ahead, active)
    yield step._replace(mutual=grid.score, net_wins=True)


@us_only("KASHDAN", "Kashdan", article="US 34E7", type="B", rises_with=OWN_RESULTS)
def kashdan(grid: Grid) -> Terms:
    """4 for a win, 2 for a draw, 1 for a loss, and 0 for an unplayed round.

    Rewards decisive games and turning up. Choose it to discourage draws.
    """
    return kashdan_points(grid, grid.played)


def kashdan_points(grid: Grid, rounds: Mask) -> Terms:
    """4, 2 or 1 for each of `rounds`."""
    values = np.left_shift(1, halves_as_paid(grid)) * rounds
    return Terms(values, counted=grid.held, why="4 for a win, 2 for a draw, 1 for a loss")


@us_only(
    "OPPCUM",
    "Cumulative of opposition",
    article="US 34E9",
    type="C",
    needs=("rounds",),
    rises_with=OPPONENTS_RESULTS,
)
@also_called("cumulative-of-opposition", "opponent-cumulative")
def cumulative_of_opposition(grid: Grid) -> Terms:
    """The Cumulative tie-breaks of the opponents met over the board, added up.

    Rewards meeting players who led early. Fourth on the US Chess list.
    """
    return opponents_own(
        grid, cumulative, grid.played, "their scores after each round, added up"
    ).added_up()


@us_only(
    "OPPPERF",
    "Opposition's performance",
    article="US 34E10",
    type="DC",
    options="U",
    needs=("some ratings",),
    rises_with=OPPONENTS_RESULTS,
)
@also_called("opposition-performance")
def opposition_performance(grid: Grid) -> Terms:
    """The opponents' average performance, a game being worth the other's rating ± 400.

    Rewards meeting players in form. A late tie-break where most players are rated.
    """
    return _their_performance(grid, lambda games: games.reduce().top, "mean")


@us_only(
    "SSPERF",
    "Opposition's performance in SwissSys",
    type="DC",
    options="U",
    needs=("some ratings",),
    printed_as=("OPPPERF",),
    rises_with=OPPONENTS_RESULTS,
)
def swisssys_performance(grid: Grid) -> Terms:
    """As the opposition's performance, but each is rounded down and at least 0; the mean rounded.

    For reproducing SwissSys's tables. It fits most of their values, but not all.
    """

    def rounded_down(games: Terms) -> Ints:
        mean: Ints = games.sum() // np.maximum(games.count(), 1)
        return mean.clip(0)

    return _their_performance(grid, rounded_down, "rounded-mean")


def _their_performance(grid: Grid, value: Callable[[Terms], Ints], reduce: str) -> Terms:
    def games(others: Grid) -> Terms:
        return linear_performance(others, 400, others.played)

    values = grid.of_opponents(lambda others: value(games(others)))
    known = grid.of_opponents(lambda others: games(others).count()) > 0
    return Terms(values, counted=grid.played & known, reduce=reduce, why="their performance")


@us_meaning(
    "ARO",
    "Average rating of opposition",
    article="US 34E11",
    needs=("some ratings",),
    rises_with=NO_RESULT,
)
def average_rating(grid: Grid) -> Terms:
    """The average rating of the rated opponents met over the board, not rounded."""
    return opponent_ratings(grid, grid.played & rated_opponents(grid), "mean")


@us_only(
    "USAT",
    "US Amateur Team",
    article="US 34G2",
    type="BC",
    needs=("teams",),
    printed_as=("SB",),
    rises_with=OWN_TIMES_OPPONENTS_RESULTS,
)
@also_called("amateur-team")
def amateur_team(grid: Grid) -> Terms:
    """The game points taken from each opponent times their match score, counted 1-½-0.

    Rewards big scores against strong teams. For a team Swiss under US Chess rules.
    """
    games = grid.on("GP")
    halves = grid.of_opponents(lambda others: halves_as_paid(others.on("MP")).sum(axis=0))
    return Terms(
        games.points * halves,
        unit=2 * grid.unit,
        counted=grid.decided,
        why=lambda *cell: (
            f"{games.written(games.points, *cell)} × {first_scenario(halves, *cell) / 2:g}, "
            "their match score"
        ),
    )
