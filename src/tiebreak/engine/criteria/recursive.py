"""The recursive criteria of Brozos-Vázquez, Campo-Cabana, Díaz-Ramos and González-Díaz (2008).

Each value is the mean of the opponents' values plus a bonus for the share of points, for everybody
at once. The equations are solved to millionths, and what ranks is rounded to hundredths.
"""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial

import numpy as np

from tiebreak.engine.arrays import Floats, Ints, first_scenario
from tiebreak.engine.criteria.ratings import DIFFERENCE, halves_scored, percent_scored
from tiebreak.engine.dependence import Reach, Traits, Trend
from tiebreak.engine.grid import Grid
from tiebreak.engine.network import Network
from tiebreak.engine.registry import also_called, define
from tiebreak.engine.terms import Reduction, Terms, Values
from tiebreak.model.messages import Phrase
from tiebreak.model.words import figure

_FINE, _HUNDREDTH = 10**6, 10**4
# Values that are truly equal can come out a millionth apart. This keeps them from falling on
# either side of an exact half.
_SLACK = 2
_CELLS_A_BATCH = 2**18

Solver = Callable[[Grid, Network], Floats]


def _unconnected(grid: Grid) -> Iterator[Phrase]:
    field = grid.of(None)
    network = Network(field.opponents, field.played)
    groups = len(np.unique(network.groups[network.games > 0]))
    if groups > 1:
        yield Phrase(
            "The games do not yet connect the field. It falls into {groups} groups that have not "
            "met, even through others, and values from different groups cannot be compared.",
            groups=groups,
        )


recursive = partial(define, rises_with=Traits(Reach.ANYBODY, Trend.UNKNOWN), doubts=_unconnected)
# Programs print whole numbers, and stop their iteration at a point that they do not state.
by_performance = partial(recursive, type="DC", tolerance=1.5)


def _performances(field: Grid, network: Network) -> Floats:
    """Ratings only set the level: on average, games are played at the players' mean rating."""
    rated = (field.ratings > 0) | (field.modifiers.unrated is not None)
    level = network.mean(field.ratings, among=rated)
    return level + network.solve(DIFFERENCE[percent_scored(field, field.played)])


def _buchholz_values(field: Grid, network: Network) -> Floats:
    percent = 50 * halves_scored(field, field.played) / np.maximum(network.games, 1)
    return 50 + network.solve(percent)


def _everybodys(grid: Grid, solver: Solver) -> Ints:
    """The whole field's values in millionths, a few scenarios at a time."""
    sheet, parts = grid.sheet, []
    step = max(1, _CELLS_A_BATCH // (sheet.size * sheet.slots))
    for start in range(0, sheet.scenarios, step):
        batch = np.arange(start, min(start + step, sheet.scenarios))
        field = grid.of(None).over(sheet.only(batch))
        values = solver(field, Network(field.opponents, field.played))
        parts.append(np.broadcast_to(values, (sheet.size, len(batch))))
    fine: Ints = np.rint(np.concatenate(parts, axis=1) * _FINE).astype(np.int64)
    return fine


_everybodys_performance = partial(_everybodys, solver=_performances)


def _rounded(total: Ints, count: Ints) -> Values:
    """`total / count` in hundredths, and undefined where there is no game."""
    hundredths = (total // np.maximum(count, 1) + _HUNDREDTH // 2 + _SLACK) // _HUNDREDTH
    return Values(hundredths * (count > 0), 100 * np.minimum(count, 1))


def _two_decimals(value: Fraction) -> str:
    return figure(round(value, 2))


def _averaged(values: Sequence[Fraction]) -> str:
    return f"{_two_decimals(sum(values, Fraction()))} / {len(values)}" if values else "no games"


def _opponents(grid: Grid, everybodys: Ints, reduce: Reduction, why: str) -> Terms:
    theirs = everybodys[grid.opponents]
    return Terms(theirs, unit=_FINE, counted=grid.played & grid.paired, reduce=reduce, why=why)


def _own_value(grid: Grid, everybodys: Ints, bonus: Callable[[int, int], Fraction]) -> Terms:
    """`bonus` is what a row earns from so many games."""
    own = grid.own(everybodys)

    def words(row: int, theirs: Sequence[Fraction]) -> str:
        if not theirs:
            return "no games"
        scored = Fraction(first_scenario(halves_scored(grid, grid.played), row), 2)
        earned = bonus(row, len(theirs))
        mean = Fraction(sum(theirs), len(theirs))
        shift = Fraction(first_scenario(own, row), _FINE) - mean - earned
        return (
            f"{_averaged(theirs)}; {figure(scored)} out of {len(theirs)} adds "
            f"{_two_decimals(earned)}; and everybody gets {_two_decimals(shift)}, which keeps the "
            "field's average steady"
        )

    value = Reduction("recursive", lambda terms: _rounded(own, np.minimum(terms.count(), 1)), words)
    return _opponents(grid, everybodys, value, "their own value")


@by_performance("RP", "Recursive performance", options="U")
@also_called("recursive-performance", "recrp")
def recursive_performance(grid: Grid) -> Terms:
    """A performance rating in which each opponent counts at their own recursive performance.

    Rewards results against players in form, and needs no true ratings. For a long Swiss.
    """
    bonus = DIFFERENCE[percent_scored(grid, grid.played)]
    everybodys = grid.once(_everybodys_performance)
    return _own_value(grid, everybodys, lambda row, _: Fraction(first_scenario(bonus, row)))


@by_performance("ARPO", "Average recursive performance of opponents", options="CMU")
@also_called("average-recursive-performance")
def average_recursive_performance(grid: Grid) -> Terms:
    """The average recursive performance of the opponents met over the board.

    Rewards a hard schedule, judged by every game of the event. Hard to check by hand.
    """
    mean = Reduction("mean", lambda t: _rounded(t.sum(), t.count()), lambda _, t: _averaged(t))
    return _opponents(grid, grid.once(_everybodys_performance), mean, "their recursive performance")


@recursive("RBH", "Recursive Buchholz", type="CB")
@also_called("recursive-buchholz")
def recursive_buchholz(grid: Grid) -> Terms:
    """The opponents' average recursive Buchholz, plus the per cent scored less 50.

    Rewards a hard schedule, counting the opponents' opponents and so on. It uses no ratings.
    """
    halves = halves_scored(grid, grid.played)

    def bonus(row: int, games: int) -> Fraction:
        return Fraction(50 * first_scenario(halves, row), games) - 50

    return _own_value(grid, _everybodys(grid, _buchholz_values), bonus)
