"""Lichess Swiss events. Their Sonneborn-Berger needs no code of its own, only the rulebook."""

from tiebreak.engine.criteria.ratings import linear_performance
from tiebreak.engine.dependence import OWN_RESULTS
from tiebreak.engine.grid import Grid
from tiebreak.engine.registry import define
from tiebreak.engine.terms import Terms


@define(
    "TPR",
    "Performance",
    rules="lichess",
    article="",
    needs=("some ratings",),
    rises_with=OWN_RESULTS,
)
def performance(grid: Grid) -> Terms:
    """The average of the opponents' ratings, 500 more for a win and 500 less for a loss."""
    return linear_performance(grid, 500)
