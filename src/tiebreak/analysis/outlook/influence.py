"""How much each of the other games moves one contender's chance."""

from collections.abc import Iterator

import numpy as np

from tiebreak.analysis.outlook.findings import Influence
from tiebreak.analysis.outlook.prover import Prover
from tiebreak.analysis.outlook.race import Finish
from tiebreak.analysis.parallel import in_threads

SAMPLES = 5_000
_NOISE = 1e-12

Chances = list[float | None]  # after the first side's win, a draw and its loss


def influences(prover: Prover, own: int) -> tuple[list[Influence], bool]:
    """The games that make a difference, most first; and whether there was time for them all."""
    race = prover.race
    others = [n for n in range(len(race.bearing)) if n != race.next_fixtures[own]]
    if prover.tally.exact:
        measured = _listed(prover, own, others)
    else:
        # The leaders' games go first, in case time runs out.
        scores = race.position.scores[race.scenarios.rows].max(axis=0)
        others.sort(key=lambda fixture: -scores[fixture])
        measured = _paired(prover, own, others)
    found = []
    for fixture, chances in zip(others, measured, strict=True):
        found.append(Influence(race.scenarios.fixtures[fixture].pairing, *chances))
        prover.clock.report("needs", len(found), len(others))
        if prover.clock.expired and not prover.tally.exact:
            break
    moving = sorted((each for each in found if each.swing > _NOISE), key=lambda each: -each.swing)
    return moving, len(found) == len(others)


def _listed(prover: Prover, own: int, fixtures: list[int]) -> Iterator[Chances]:
    race, model = prover.race, prover.model
    mass = np.zeros((len(fixtures), 6))
    for start in range(0, model.count, race.batch):
        outcomes, weights = model.listed(start, min(race.batch, model.count - start))
        reached = race.finishes(outcomes)[own] > Finish.MISSES
        for row, results in enumerate(race.scenarios.results(outcomes)[fixtures]):
            mass[row] += np.bincount(2 * results + reached, weights, minlength=6)
    for by_result in mass.reshape(-1, 3, 2).tolist():
        yield [hit / (hit + miss) if hit + miss else None for miss, hit in by_result]


def _paired(prover: Prover, own: int, fixtures: list[int]) -> Iterator[Chances]:
    """Replay one sample with just that game changed, so that small effects show above the noise."""
    race, model, seed = prover.race, prover.model, prover.seed
    count = min(SAMPLES, race.batch)
    sample = model.sample(np.random.default_rng([seed, 0, 2]), count)
    results = race.scenarios.results(sample)
    reached = race.finishes(sample)[own] > Finish.MISSES

    def replay(fixture: int) -> Chances:
        random, chances = np.random.default_rng([seed, fixture, 3]), list[float | None]()
        for result in range(3):
            same = results[fixture] == result
            changed = sample.compress(~same, 1)
            parts = model.given(random, fixture, result, max(changed.shape[1], 1))
            hits = int(reached[same].sum())
            if parts.size and changed.size:
                changed[race.scenarios.parts_of(fixture)] = parts
                hits += int((race.finishes(changed)[own] > Finish.MISSES).sum())
            chances.append(hits / count if parts.size else None)
        return chances

    return in_threads(replay, fixtures, threads=len(fixtures) if race.built_in else 1)
