"""The tie-breaks of Papi, the French federation's program."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial

import numpy as np

from tiebreak.engine.arrays import Ints, Mask, divide_half_up, first_scenario
from tiebreak.engine.criteria.opponents import buchholz, opponents_own
from tiebreak.engine.criteria.ratings import (
    DIFFERENCE,
    halves_scored,
    interpolated_difference,
)
from tiebreak.engine.criteria.us_chess import kashdan_points
from tiebreak.engine.cuts import cut
from tiebreak.engine.dependence import OPPONENTS_SCORES, OWN_RESULTS, THEIR_OPPONENTS_RESULTS
from tiebreak.engine.grid import Grid
from tiebreak.engine.registry import also_called, define
from tiebreak.engine.terms import Reduction, Terms, Values, written_mean
from tiebreak.model.words import figure

papi_meaning = partial(define, rules="papi")
WIDEST_GAP = 400
LARGEST_BONUS = int(DIFFERENCE[99])
_ESTIMATES_RATINGS = OWN_RESULTS._replace(estimates_ratings=True)


def _discards(grid: Grid) -> int:
    rounds = grid.sheet.rounds
    return 0 if grid.round_robin else 1 if rounds <= 7 else 2 if rounds <= 12 else 3


@define(
    "BRAZIL",
    "Brazilian Buchholz",
    type="C",
    home="papi",
    printed_as=("BH",),
    rises_with=OPPONENTS_SCORES,
)
@also_called("bresilien", "brésilien")
def brazilian(grid: Grid) -> Terms:
    """Buchholz less the lowest term; the two lowest from 8 rounds on, and three from 13.

    Rewards a hard schedule. First on the list of French youth events.
    """
    return cut(grid.score_of_each_opponent, _discards(grid))


@papi_meaning("MEDIAN", "Harkness", rises_with=OPPONENTS_SCORES)
def harkness(grid: Grid) -> Terms:
    """Buchholz less its lowest and highest term; two of each from 8 rounds on, three from 13."""
    return cut(grid.score_of_each_opponent, _discards(grid), _discards(grid))


@define("SBH", "Sum of Buchholz", type="CC", rises_with=THEIR_OPPONENTS_RESULTS)
@also_called("buchholz-sum")
def sum_of_buchholz(grid: Grid) -> Terms:
    """The Buchholz of every paired opponent, forfeits included, added up.

    Rewards opponents who had a hard schedule themselves. Used in France and Germany.
    """
    return opponents_own(grid, buchholz, grid.decided, "their Buchholz").added_up()


@papi_meaning("KASHDAN", "Kashdan", rises_with=OWN_RESULTS)
def kashdan(grid: Grid) -> Terms:
    """4 for a win, 2 for a draw and 1 for a loss, played or not."""
    return kashdan_points(grid, grid.played | grid.unplayed)


@papi_meaning("TPR", "Performance", needs=("some ratings",), rises_with=_ESTIMATES_RATINGS)
def performance(grid: Grid) -> Terms:
    """The opponents' average rating, each held within 400 of one's own, plus the score's bonus."""
    everyone = _with_estimates(grid.of(None))
    own, theirs = grid.own(everyone), everyone[grid.opponents]
    held = np.clip(theirs, own - WIDEST_GAP, own + WIDEST_GAP)

    def why(slot: int, row: int) -> str:
        rating = first_scenario(theirs, slot, row)
        real = grid.sheet.truly_rated[grid.opponents] | (grid.modifiers.unrated is not None)
        known = first_scenario(real, slot, row)
        limited = f", {rating}, held within {WIDEST_GAP}"
        too_far = rating != first_scenario(held, slot, row)
        return ("their rating" if known else "their estimated rating") + limited * too_far

    return Terms(held, counted=grid.played, reduce=_performance_in(grid, grid.played), why=why)


def _bonus(scored: Ints, out_of: Ints) -> Ints:
    """Times `out_of`. Below 50%, Papi's own tables go between two rows from the wrong end."""
    row, rest = np.divmod(100 * scored, out_of)
    straight = interpolated_difference(scored, out_of)
    ends = DIFFERENCE[np.minimum(row, 100)] + DIFFERENCE[np.minimum(row + 1, 100)]
    return np.where((row < 50) & (rest > 0), ends * out_of - straight, straight)


def _performance_in(grid: Grid, kept: Mask) -> Reduction:
    games, halves = np.maximum(kept.sum(axis=0), 1), halves_scored(grid, kept)
    most = LARGEST_BONUS * 2 * games
    bonus = np.clip(_bonus(halves, 2 * games), -most, most)

    def apply(terms: Terms) -> Values:
        rounded = divide_half_up(2 * terms.sum() + bonus, 2 * games)
        return Values(rounded, np.minimum(terms.count(), 1))

    def words(row: int, ratings: Sequence[Fraction]) -> str:
        if not ratings:
            return "no games"
        added = Fraction(first_scenario(bonus, row), 2 * len(ratings))
        scored = Fraction(first_scenario(halves, row), 2)
        return (
            f"{written_mean(ratings)}, and {figure(added)} for {figure(scored)} out of "
            f"{len(ratings)}, rounded"
        )

    return Reduction("performance", apply, words, partial(_performance_in, grid))


def _with_estimates(field: Grid) -> Ints:
    """Ratings, the unrated taking the mean of the rated on their score, forfeit wins aside."""
    rated = field.sheet.truly_rated
    if rated.all() or not rated.any() or field.modifiers.unrated is not None:
        return field.ratings
    level = halves_scored(field, ~field.forfeited)
    levels, scenarios = 2 * field.sheet.slots + 1, np.arange(level.shape[1])
    total, count = np.zeros((2, levels, len(scenarios)), np.int64)
    np.add.at(total, (level, scenarios), field.ratings * rated)
    np.add.at(count, (level, scenarios), rated)
    # If no rated player has that score, start from the nearest score that one has.
    steps = np.arange(levels)
    apart = abs(steps[:, None, None] - steps[None, :, None]) + levels * (count == 0)[None]
    nearest = apart.argmin(axis=1)
    bonus = DIFFERENCE[np.clip(divide_half_up(100 * steps, levels - 1), 1, 99)]
    means = divide_half_up(total, np.maximum(count, 1))[nearest, scenarios]
    estimates = means + bonus[:, None] - bonus[nearest]
    return np.where(rated, field.ratings, estimates[level, scenarios])
