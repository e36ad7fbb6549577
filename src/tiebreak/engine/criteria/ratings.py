"""Criteria that look at ratings (Art. 10)."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial

import numpy as np

from tiebreak.engine.arrays import Ints, Mask, divide_half_up, first_scenario
from tiebreak.engine.criteria.results import single
from tiebreak.engine.dependence import NO_RESULT, OPPONENTS_RESULTS, OWN_RESULTS
from tiebreak.engine.grid import Grid
from tiebreak.engine.registry import also_called, define
from tiebreak.engine.terms import ROUNDED_MEAN, Reduction, Terms, Values, either, written_mean
from tiebreak.model.limits import MAX_RATING
from tiebreak.model.words import figure
from tiebreak.rules.rating_tables import DIFFERENCE_BY_PERCENT, LAST_DIFFERENCE_BY_PERCENT

FARTHEST = DIFFERENCE_BY_PERCENT[-1]
# The rating difference for 0% to 100%, and the per cent expected at -800 to +800.
DIFFERENCE = np.array([*(-d for d in DIFFERENCE_BY_PERCENT[:0:-1]), *DIFFERENCE_BY_PERCENT])
_gaps = np.arange(-FARTHEST, FARTHEST + 1)
_EXPECTED = 50 + np.sign(_gaps) * np.searchsorted(LAST_DIFFERENCE_BY_PERCENT, abs(_gaps))

by_rating = partial(define, options="U", needs=("ratings",))
by_opponents_ratings = partial(by_rating, rates_opponents=True)
by_their_performance = partial(by_opponents_ratings, type="DC", rises_with=OPPONENTS_RESULTS)


def _games(grid: Grid) -> Mask:
    if grid.round_robin and grid.rules.rates_round_robin_forfeits:
        return grid.decided
    return grid.played


def opponent_ratings(grid: Grid, games: Mask, reduce: str | Reduction) -> Terms:
    """The rating of the opponent in each of `games`."""
    why = either(grid.sheet.ratings[grid.opponents], "their rating", "unrated, so counted as this")
    ratings = grid.of_opponents(lambda others: others.ratings)
    return Terms(ratings, counted=games, reduce=reduce, why=why)


def halves_scored(grid: Grid, games: Mask) -> Ints:
    """The score of `games` in half points, on the 1-½-0 scale."""
    total: Ints = (grid.halves * games).sum(axis=0)
    return total


def percent_scored(grid: Grid, games: Mask) -> Ints:
    """The same as a whole number of per cent, by which FIDE's table goes."""
    return divide_half_up(50 * halves_scored(grid, games), np.maximum(games.sum(axis=0), 1))


def rated_opponents(grid: Grid) -> Mask:
    """The rounds whose opponent has a rating, or is given one."""
    rated: Mask = grid.of_opponents(lambda others: others.ratings) > 0
    return rated | grid.paired if grid.modifiers.unrated is not None else rated


@by_opponents_ratings(
    "ARO",
    "Average rating of opponents",
    article="10.1",
    type="D",
    options="CMU",
    usual_cuts=("C1",),
    rises_with=NO_RESULT,
)
def average_rating(grid: Grid) -> Terms:
    """The average rating of the opponents met over the board.

    Rewards a hard schedule, and is known before the last round. It leaves almost no ties, but is
    a weak guide to strength. Needs reliable ratings.
    """
    return opponent_ratings(grid, _games(grid), ROUNDED_MEAN)


@define("ARO", rules="unplayed-cut", rises_with=NO_RESULT)
def average_rating_cutting_unplayed(grid: Grid) -> Terms:
    """The average rating of the opponents met over the board. A cut takes unplayed rounds first."""
    rated = average_rating(grid)
    if grid.round_robin:
        return rated
    mean = ROUNDED_MEAN._replace(
        apply=lambda terms: ROUNDED_MEAN.apply(terms.but(kept=terms.kept & grid.played)),
        words=lambda row, kept: ROUNDED_MEAN.words(row, [rating for rating in kept if rating]),
    )

    def why(*at: int) -> str:
        return rated.why(*at) if first_scenario(grid.played, *at) else "no game, so not averaged"

    rounds = grid.played | grid.unplayed
    return Terms(rated.values * grid.played, counted=rounds, reduce=mean, why=why)


@by_opponents_ratings(
    "TPR", "Performance rating", article="10.2", type="DB", options="CMU", rises_with=OWN_RESULTS
)
@also_called("performance-rating", "performance")
def performance(grid: Grid) -> Terms:
    """The opponents' average rating, plus FIDE's bonus for the share of points scored.

    Rewards strong results against strong players. It leaves almost no ties, and no other game can
    turn it. Needs reliable ratings.
    """
    return opponent_ratings(grid, _games(grid), _performance_in(grid, _games(grid)))


def _performance_in(grid: Grid, games: Mask) -> Reduction:
    """A cut takes out an opponent together with the result against them."""
    halves, percent = halves_scored(grid, games), percent_scored(grid, games)

    def apply(terms: Terms) -> Values:
        average = ROUNDED_MEAN.apply(terms)
        return Values(average.top + DIFFERENCE[percent], average.bottom)

    def words(row: int, ratings: Sequence[Fraction]) -> str:
        if not ratings:
            return "no games"
        share = first_scenario(percent, row)
        average = int(sum(ratings) / len(ratings) + Fraction(1, 2))
        return (
            f"the opponents' average rating is {average} ({written_mean(ratings)}); scoring "
            f"{figure(Fraction(first_scenario(halves, row), 2))} out of {len(ratings)} is "
            f"{share}%, for which FIDE's table {'adds' if share >= 50 else 'takes off'} "
            f"{abs(DIFFERENCE[share])}"
        )

    return Reduction("performance", apply, words, partial(_performance_in, grid))


@by_opponents_ratings(
    "PTP", "Perfect performance", article="10.3", type="DB", rises_with=OWN_RESULTS
)
@also_called("performance-points")
def perfect_performance(grid: Grid) -> Terms:
    """The lowest rating at which the score made is the score expected.

    Like TPR, but one very weak opponent does not drag it down. Needs reliable ratings.
    """
    games = _games(grid)
    halves = halves_scored(grid, games)

    def apply(terms: Terms) -> Values:
        low, high = rating_range(terms)
        floor = low
        # Offsets into the table. A round without a game falls off its end, where 0% is expected.
        offsets = np.where(games, FARTHEST - terms.values, -2 * MAX_RATING)
        while (low < high).any():
            middle = (low + high) // 2
            enough = _EXPECTED.take(middle + offsets, mode="clip").sum(axis=0) >= 50 * halves
            low, high = np.where(enough, low, middle + 1), np.where(enough, middle, high)
        return Values(np.where(halves > 0, high, floor), np.minimum(terms.count(), 1))

    def words(row: int, ratings: Sequence[Fraction]) -> str:
        if not (scored := first_scenario(halves, row)):
            return f"no points, so {min(ratings)} - {FARTHEST}" if ratings else "no games"
        return (
            f"the lowest rating that expects {figure(Fraction(scored, 2))} out of "
            f"{len(ratings)} against these, by FIDE's table"
        )

    return opponent_ratings(grid, games, Reduction("perfect-performance", apply, words))


def rating_range(ratings: Terms) -> tuple[Ints, Ints]:
    """From 800 below the weakest opponent to 800 above the strongest."""
    strongest = (ratings.values * ratings.kept).max(axis=0)
    weakest = np.where(ratings.kept, ratings.values, strongest).min(axis=0)
    return weakest - FARTHEST, strongest + FARTHEST


def of_each_opponent(grid: Grid, games: Mask, formula: Callable[[Grid], Terms], why: str) -> Terms:
    """The rounded mean of the opponents' values of a whole-numbered criterion."""
    values = grid.of_opponents(lambda others: formula(others).reduce().top)
    return Terms(values, counted=games, reduce=ROUNDED_MEAN, why=why)


@by_their_performance("APRO", "Average performance of opponents", article="10.4")
@also_called("avg-opponent-tpr")
def average_performance(grid: Grid) -> Terms:
    """The average performance rating of the opponents met over the board.

    Rewards meeting players in form. A late tie-break for a Swiss with reliable ratings.
    """
    return of_each_opponent(grid, _games(grid), performance, "their performance rating")


@by_their_performance("APPO", "Average perfect performance of opponents", article="10.5")
@also_called("avg-opponent-ptp")
def average_perfect_performance(grid: Grid) -> Terms:
    """The average perfect performance of the opponents met over the board.

    Rewards meeting players in form. Choose it over APRO where ratings lie far apart.
    """
    return of_each_opponent(grid, _games(grid), perfect_performance, "their perfect performance")


@by_rating("RTNG", "Rating", article="10.6", type="B", often_reversed=True, rises_with=NO_RESULT)
@also_called("rating", "player-rating")
def rating(grid: Grid) -> Terms:
    """The participant's own rating, highest first.

    Rewards past strength, or with /R the bigger surprise. A last resort before lots.
    """
    return single(grid.ratings, "Own rating")


def interpolated_difference(scored: Ints, out_of: Ints) -> Ints:
    """The rating difference for `scored / out_of`, between the table's rows, times `out_of`."""
    row, rest = np.divmod(100 * np.clip(scored, 0, out_of), out_of)
    step = DIFFERENCE[np.minimum(row + 1, 100)] - DIFFERENCE[row]
    difference: Ints = DIFFERENCE[row] * out_of + step * rest
    return difference


def linear_performance(grid: Grid, bonus: int, games: Mask) -> Terms:
    """The mean of the rated opponents' ratings, `bonus` more for a win and less for a loss."""
    ratings = grid.of_opponents(lambda others: others.ratings)
    change = bonus * (grid.halves - 1)
    return Terms(
        ratings + change,
        counted=games & rated_opponents(grid),
        reduce=ROUNDED_MEAN,
        why=lambda *cell: (
            f"their rating, {first_scenario(ratings, *cell)}, {first_scenario(change, *cell):+}"
        ),
    ).but(significance=ratings)


@define("TPR", "Performance", rules="lichess", needs=("some ratings",), rises_with=OWN_RESULTS)
def lichess_performance(grid: Grid) -> Terms:
    """The average of the opponents' ratings, 500 more for a win and 500 less for a loss.
    A no-show counts like a game.
    """
    return linear_performance(grid, 500, grid.decided)
