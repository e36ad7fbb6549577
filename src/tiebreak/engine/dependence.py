"""How a criterion's value moves with the results, as its definition declares in `rises_with`.

The outlook's proofs rest on these claims, and the tests try to refute each one.
"""

from collections.abc import Callable
from enum import Enum, IntEnum, auto
from typing import NamedTuple

from tiebreak.engine.grid import Grid
from tiebreak.model.tournament import Score


class Reach(IntEnum):
    """Whose open games can change a participant's value. Each includes those before it."""

    NOBODY = -1
    OWN = 0
    OPPONENTS = 1
    THEIR_OPPONENTS = 2
    ANYBODY = 3


class Trend(Enum):
    """How a value moves when anybody within reach gets a better result, all else being equal."""

    RISES = auto()  # it rises or stays
    RISES_GIVEN_OWN = auto()  # the same, but only once the participant's own results are known
    TERMS_RISE = auto()  # each term rises or stays, but a cut may then take another one
    UNKNOWN = auto()


class Traits(NamedTuple):
    """What a proof may assume about a criterion."""

    reach: Reach
    trend: Trend = Trend.RISES
    # For a sum of opponents' scores: the grids of those scores and of any points they multiply.
    weights: Callable[[Grid], tuple[Grid, Grid | None]] | None = None
    product: bool = False  # it multiplies scores, so it rises only while none is negative
    mutual: bool = False  # only the games among those who are level count
    by_article_6: bool = False  # of two who did not meet, one leads only if out of reach (6.3)
    estimates_ratings: bool = False  # it rates the unrated from the whole field's results
    built_in: bool = True

    def or_falls(self) -> "Traits":
        """The same games matter, but a better result may also lower the value."""
        return self._replace(trend=Trend.UNKNOWN)


UNDECLARED = Traits(Reach.ANYBODY, Trend.UNKNOWN, built_in=False)
NO_RESULT = Traits(Reach.NOBODY)  # the pairings alone settle it
OWN_RESULTS = Traits(Reach.OWN)
MUTUAL_RESULTS = Traits(Reach.OWN, Trend.UNKNOWN, mutual=True)
OPPONENTS_RESULTS = Traits(Reach.OPPONENTS)
THEIR_OPPONENTS_RESULTS = Traits(Reach.THEIR_OPPONENTS)
OPPONENTS_SCORES = Traits(Reach.OPPONENTS, weights=lambda grid: (grid, None))
OWN_TIMES_OPPONENTS_RESULTS = Traits(Reach.OPPONENTS, product=True)


def scores_times_points(scores: Score | None = None, points: Score | None = None) -> Traits:
    """A sum of the opponents' `scores` times the `points` taken; by default in the grid's score."""
    return OWN_TIMES_OPPONENTS_RESULTS._replace(
        weights=lambda grid: (grid.on(scores or grid.score), grid.on(points or grid.score))
    )
