"""Ranks many scenarios, a batch at a time on every core, and keeps only the counts."""

from math import sqrt
from typing import NamedTuple

import numpy as np

from tiebreak.analysis.outlook.clock import Clock
from tiebreak.analysis.outlook.odds import Model
from tiebreak.analysis.outlook.race import Finish, Race
from tiebreak.analysis.parallel import in_threads
from tiebreak.engine.arrays import Floats, Ints

USUAL_SCENARIOS = 100_000
USUAL_EXACT = 200_000  # all the outcomes of eleven games


class _Batch(NamedTuple):
    outcomes: Ints
    cells: Ints  # [contender, scenario]: own result and finish, as one number
    mass: Floats  # [contender, cell]
    seen: Ints
    whole: float  # the mass of all its scenarios
    level: float  # and of those that end with a tie across the line


class Tally:
    """`mass[contender, result of their next fixture, finish]`, with an example of each seen.

    The result is 0, 1 or 2 as the fixture's first side wins, draws or loses; 0 without a fixture.
    """

    def __init__(self, race: Race, exact: bool) -> None:
        self.exact, self.scenarios = exact, 0
        self.mass: Floats = np.zeros((len(race.rows), 3, len(Finish)))
        self._known = np.zeros((len(race.rows), 3 * len(Finish)), bool)
        self._examples: dict[tuple[int, int], Ints] = {}
        self._whole = self._level = 0.0

    def add(self, batch: _Batch) -> None:
        """Count one batch."""
        self.scenarios += batch.outcomes.shape[1]
        self.mass += batch.mass.reshape(self.mass.shape)
        self._whole, self._level = self._whole + batch.whole, self._level + batch.level
        kept: dict[int, Ints] = {}
        for own, cell in np.argwhere(batch.seen & ~self._known).tolist():
            scenario = int((batch.cells[own] == cell).argmax())
            if scenario not in kept:
                kept[scenario] = batch.outcomes[:, scenario].copy()
            self._examples[own, cell] = kept[scenario]
        self._known |= batch.seen

    def example(self, own: int, result: int | None, finish: Finish) -> "Ints | None":
        """A scenario with this finish, if one was seen; after any result if that is None."""
        cells = (each * len(Finish) + finish for each in (range(3) if result is None else [result]))
        return next((self._examples[own, c] for c in cells if (own, c) in self._examples), None)

    def chances(self, own: int, result: int | None = None) -> tuple[float, float] | None:
        """Of reaching the places, and of doing so outright."""
        mass = self.mass[own].sum(axis=0) if result is None else self.mass[own, result]
        misses, shares, outright = mass.tolist()
        total = misses + (shares + outright)
        return ((shares + outright) / total, outright / total) if total else None

    @property
    def play_off(self) -> float:
        """The chance that the list leaves a tie across the line."""
        return self._level / self._whole

    @property
    def margin(self) -> float:
        """Half the width of the widest 95% interval, which is that of an even chance."""
        return 0.0 if self.exact else min(1.0, 0.98 / sqrt(self.scenarios))


def tally(race: Race, model: Model, scenarios: int | None, seed: int, clock: Clock) -> Tally:
    """List all outcomes if they are few, else sample. A number asked for outlasts the clock."""
    if model.count <= max(scenarios or 0, USUAL_EXACT):
        listed = counted(race, model, scenarios, None, clock)
        if listed.scenarios == model.count:
            return listed
    return counted(race, model, scenarios, seed, clock)


def counted(race: Race, model: Model, asked: int | None, seed: int | None, clock: Clock) -> Tally:
    """A sample, which is the same on any number of cores; without a seed, all outcomes."""
    count = model.count if seed is None else asked or USUAL_SCENARIOS
    playing = np.flatnonzero(race.next_fixtures >= 0)
    offsets = np.arange(len(race.rows))[:, None] * 3 * len(Finish)

    def work(start: int) -> _Batch:
        size, weights = min(race.batch, count - start), None
        if seed is None:
            outcomes, weights = model.listed(start, size)
        else:
            outcomes = model.sample(np.random.default_rng([seed, start]), size)
        cells = race.finishes(outcomes)
        tied = (cells == int(Finish.SHARES)).any(axis=0)
        whole, level = (
            (size, tied.sum()) if weights is None else (weights.sum(), weights[tied].sum())
        )
        results = race.scenarios.results(outcomes)[race.next_fixtures[playing]]
        cells[playing] += results * np.int8(len(Finish))
        flat, shape = (cells + offsets).ravel(), (len(cells), 3 * len(Finish))
        mass = seen = np.bincount(flat, minlength=shape[0] * shape[1]).reshape(shape)
        if weights is not None:  # a proof rests on what was seen, however unlikely
            mass = np.bincount(flat, np.tile(weights, len(cells)), minlength=seen.size).reshape(
                shape
            )
        return _Batch(outcomes, cells, mass, seen > 0, float(whole), float(level))

    found = Tally(race, exact=seed is None)
    starts = range(0, count, race.batch)
    for batch in in_threads(work, starts, threads=len(starts) if race.built_in else 1):
        found.add(batch)
        clock.report("chances", found.scenarios, count)
        if clock.expired and not asked:
            break
    return found
