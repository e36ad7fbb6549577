"""Ranking many scenarios at once gives what ranking each alone does."""

import gc

import numpy as np
import pytest

import tiebreak
from tests.analysis.outlook.test_bounds import CODES, race_for
from tiebreak.analysis.outlook.scenarios import Scenarios
from tiebreak.engine.grid import Grid
from tiebreak.engine.groups import refine, sizes
from tiebreak.engine.ranking import settle, stages


def batch(code, count):
    """The first seeded race that the code suits, and some outcomes of it."""
    for seed in range(20):
        try:
            race = race_for(code, seed)
        except tiebreak.MissingFactError:
            continue
        last = race.scenarios.last
        if len(last):
            outcomes = np.random.default_rng(seed).integers(0, last + 1, (len(last), count))
            return race, outcomes.astype(last.dtype)
    raise AssertionError(f"no event suits {code}")


@pytest.mark.parametrize("code", CODES)
def test_narrow_batches_settled_late_agree_with_single_tables(code):
    race, outcomes = batch(code, 400)
    wide = Scenarios(race.position.plan.sheet, race.scenarios.fixtures)
    whole = stages(race.order, Grid(wide.varied(outcomes), race.rules))[-1].after
    for scenario in range(3):
        alone = Grid(wide.varied(outcomes[:, [scenario]]), race.rules)
        assert stages(race.order, alone)[-1].after[:, 0].tolist() == whole[:, scenario].tolist()
    for top in (1, 3):
        grid = Grid(race.scenarios.varied(outcomes), race.rules)
        within = settle(race.order, grid, top, within=True)
        assert np.array_equal(np.minimum(within, top), np.minimum(whole, top))
        across = settle(race.order, grid, top)
        assert np.array_equal(across < top, whole < top)
        assert np.array_equal(across + sizes(across) <= top, whole + sizes(whole) <= top)


@pytest.mark.parametrize("code", ["BH/C1", "SB", "FB", "AOB", "APRO", "EDEBT", "MM"])
def test_a_batch_is_freed_without_the_garbage_collector(code):
    race, outcomes = batch(code, 50)
    race.finishes(outcomes)
    gc.collect()
    gc.disable()
    try:
        race.finishes(outcomes)
        assert gc.collect() == 0
    finally:
        gc.enable()


@pytest.mark.parametrize("spread", [1, 127, 128, 40_000, 2**31, 2**61])
@pytest.mark.parametrize("shape", [(5, 1), (5, 400), (120, 60), (121, 60)])
def test_groups_are_counted_alike_by_pairs_and_by_sorting(shape, spread):
    rng = np.random.default_rng(1)
    points, key = rng.integers(0, 3, shape), rng.choice([-spread, 0, 1, spread], shape) - 7
    ahead = (points[None] > points[:, None]).sum(axis=1)
    level = points[None] == points[:, None]
    expected = ahead + (level & (key[None] > key[:, None])).sum(axis=1)
    assert np.array_equal(sizes(ahead), level.sum(axis=1))
    assert np.array_equal(refine(ahead, key, np.ones(shape, bool)), expected)
