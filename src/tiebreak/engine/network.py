"""Who has played whom, for the criteria whose values depend on one another.

Arrays are `[participant, scenario]`, and nothing is of size participants².
"""

import numpy as np

from tiebreak.engine.arrays import Floats, Ints, Mask
from tiebreak.engine.groups import group_ids
from tiebreak.engine.lazy import lazy

_SOLVED = 1e-10  # what may be left of any one equation


class Network:
    """The whole field's games. `opponents` and `played` are by slot, as in a grid."""

    def __init__(self, opponents: Ints, played: Mask) -> None:
        self._opponents, self._played = opponents, played & (opponents >= 0)[:, :, None]
        self.games: Ints = self._played.sum(axis=0)

    @lazy
    def groups(self) -> Ints:
        """For each participant, the first row to which a chain of games leads."""
        size = len(self.games)
        first: Ints = np.arange(size)[:, None] + np.zeros_like(self.games)
        while True:
            met = np.where(self._played, first[self._opponents], size).min(axis=0)
            if (met >= first).all():
                return first
            # Telling the group's first row, and then following it, crosses long chains quickly.
            lower = np.minimum(first, met)
            np.minimum.at(lower, (first, np.arange(first.shape[1])), met)
            first = np.take_along_axis(lower, lower, axis=0)

    def mean(self, values: Floats, among: "Mask | bool" = True) -> Floats:
        """The mean of each participant's group, in which each counts once for every game."""
        groups, weights, values = np.broadcast_arrays(self.groups, self.games * among, values)
        ids = group_ids(groups)
        total = np.bincount(ids.ravel(), (weights * values).ravel())
        mean: Floats = (total / np.maximum(np.bincount(ids.ravel(), weights.ravel()), 1))[ids]
        return mean

    def solve(self, bonus: Floats) -> Floats:
        """Values that each exceed the opponents' mean by `bonus`, and have a `mean` of 0.

        That is possible only if the bonuses' own mean is taken off them. Plain iteration would
        swing for ever where two camps play only each other, so this uses conjugate gradients.
        """
        games = np.maximum(self.games, 1)
        left = (bonus - self.mean(bonus)) * (self.games > 0)
        values, direction = np.zeros_like(left), left
        size = (games * left**2).sum(axis=0)
        for _ in range(10 * len(values) + 100):
            unsolved = abs(left).max(axis=0) > _SOLVED
            if not unsolved.any():
                break
            change = direction - (direction[self._opponents] * self._played).sum(axis=0) / games
            step = _ratio(size, (games * direction * change).sum(axis=0), unsolved)
            values, left = values + step * direction, left - step * change
            left -= self.mean(left) * (self.games > 0)  # rounding errors, which no step removes
            before, size = size, (games * left**2).sum(axis=0)
            direction = left + _ratio(size, before, unsolved) * direction
        centred: Floats = values - self.mean(values)
        return centred


def _ratio(top: Floats, bottom: Floats, wanted: Mask) -> Floats:
    ratio: Floats = np.divide(top, bottom, out=np.zeros_like(top), where=wanted)
    return ratio
