"""Tie-breaks that Swiss-Manager offers beside FIDE's. No published table confirms these."""

from collections.abc import Sequence
from fractions import Fraction
from math import lcm

import numpy as np

from tiebreak.engine.criteria.ratings import by_opponents_ratings, opponent_ratings
from tiebreak.engine.dependence import NO_RESULT, OWN_RESULTS
from tiebreak.engine.grid import Grid
from tiebreak.engine.registry import also_called, define
from tiebreak.engine.terms import Terms, either

# A win with White, a win with Black, a draw with White, a draw with Black, a loss.
_ARRANZ = tuple(map(Fraction, ("1", "1", "0.4", "0.6", "0")))
_USUAL = tuple(map(Fraction, ("1", "1", "0.5", "0.5", "0")))


@by_opponents_ratings(
    "SRO",
    "Sum of opponents' ratings",
    type="D",
    options="CMU",
    usual_cuts=("C1",),
    rises_with=NO_RESULT,
)
@also_called("rating-sum")
def rating_sum(grid: Grid) -> Terms:
    """The ratings of the opponents met over the board, added up.

    Rewards a hard schedule, but an unplayed round costs a whole rating. ARO is fairer.
    """
    return opponent_ratings(grid, grid.played, "sum")


def _by_colour(grid: Grid, worth: Sequence[Fraction]) -> Terms:
    unit = lcm(*(each.denominator for each in worth))
    white_win, black_win, white_draw, black_draw, loss = (int(each * unit) for each in worth)
    pays = np.array([[loss, white_draw, white_win], [loss, black_draw, black_win]], np.int64)
    values = pays[grid.black.astype(np.intp), grid.halves]
    why = either(grid.black, "with Black", "with White")
    return Terms(values, unit=unit, counted=grid.played, why=why)


@define("ARZ", "Arranz", type="B", needs=("colours",), rises_with=OWN_RESULTS)
@also_called("arranz")
def arranz(grid: Grid) -> Terms:
    """Games over the board recounted: 1 for a win, 0.6 for a draw with Black and 0.4 with White.

    Rewards holding with the harder colour. Choose it where there are many draws.
    """
    return _by_colour(grid, _ARRANZ)


@define(
    "PBC",
    "Points by colour",
    type="B",
    options="W",
    needs=("colours",),
    rises_with=OWN_RESULTS.or_falls(),  # a scale may pay more for a draw than for a win
)
@also_called("points-by-colour")
def points_by_colour(grid: Grid) -> Terms:
    """Games over the board recounted on a scale that goes by colour, which /W gives.

    Rewards whatever the scale does. Without one, it counts 1, ½ and 0 for either colour.
    """
    return _by_colour(grid, [Fraction(each) for each in grid.modifiers.worth] or _USUAL)
