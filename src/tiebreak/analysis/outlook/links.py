"""How each open game is linked to each contender's values."""

from typing import NamedTuple

import numpy as np

from tiebreak.analysis.outlook.race import Race
from tiebreak.engine.arrays import Floats, Ints
from tiebreak.engine.column import Column
from tiebreak.engine.dependence import Reach, Traits, Trend
from tiebreak.engine.grid import Grid
from tiebreak.model.tournament import Score


class Shares(NamedTuple):
    """How many times, at least, a value counts the `score` of each side of each fixture."""

    score: Score
    times: Ints  # [side, contender, fixture]


class Links(NamedTuple):
    """One column's links, `[contender, part]`. Proofs use `shares`; the rest guides the search."""

    touch: Floats  # positive where the part can change the value, and larger where it does so more
    lean: Floats  # positive where the first side's success helps, negative where it hurts
    shares: Shares | None


def links_of(race: Race, column: Column, traits: Traits) -> Links:
    """The links of one column."""
    scenarios = race.scenarios
    sheet = scenarios.varied(scenarios.last, np.zeros_like(scenarios.last))
    worst = Grid(sheet, race.rules, rows=race.rows)
    own = (scenarios.rows[:, None, :] == race.rows[:, None]).astype(np.float32)
    met = _by_side(race, worst, (worst.opponents >= 0).astype(np.int64))
    weight = own * (traits.reach >= Reach.OWN)
    if traits.reach >= Reach.OPPONENTS:
        weight = met + own * (4 if traits.product else 1 / 8)
    if traits.reach is Reach.THEIR_OPPONENTS:
        for opponents in worst.opponents:
            theirs = worst.of(opponents)
            counts = (theirs.opponents >= 0) * (opponents >= 0).astype(np.int64)
            weight = weight + _by_side(race, theirs, counts)
    touch = np.minimum(weight.sum(axis=0), 1) + 2 * own.sum(axis=0) * (traits.reach >= Reach.OWN)
    touch += (traits.reach is Reach.ANYBODY) / 8
    lean = (weight[0] - weight[1]) * (traits.trend is not Trend.UNKNOWN)
    shares = None
    if traits.weights:
        scores, taken = traits.weights(column.reading(worst))
        counts = scores.played[:, :, 0] * (taken.points[:, :, 0] if taken else 1)
        shares = Shares(scores.score, _by_side(race, worst, counts))
    if traits.reach is Reach.OPPONENTS and traits.built_in:
        touch += _near_the_cut(race, column, worst)
    sign = -1 if column.tiebreak.lower_first else 1
    by_part = (each[:, scenarios.owner].astype(np.float32) for each in (touch, sign * lean))
    return Links(next(by_part), next(by_part), shares)


def _by_side(race: Race, grid: Grid, by_round: Ints) -> Ints:
    """`[side, row, fixture]`: the sum of `by_round` over the row's rounds against that side."""
    sides, index = np.unique(race.scenarios.rows, return_inverse=True)
    totals = np.zeros((grid.size, len(sides) + 1), np.int64)
    columns = grid.sheet.positions(sides)[grid.opponents]
    np.add.at(totals, (np.arange(grid.size), columns), by_round)
    return totals[:, index.reshape(2, -1)].transpose(1, 0, 2)


def _near_the_cut(race: Race, column: Column, worst: Grid) -> Ints:
    """The games of opponents whom a cut removes. Bounds are loosest while those are open."""
    terms = column.terms(worst)
    gone = np.broadcast_to(terms.counted & ~terms.kept, (*worst.opponents.shape, 1))
    near: Ints = _by_side(race, worst, gone[:, :, 0].astype(np.int64)).sum(axis=0)
    return near
