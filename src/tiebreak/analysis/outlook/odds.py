"""How likely each outcome is. Games are taken to be independent."""

from math import prod

import numpy as np

from tiebreak.analysis.outlook.findings import Odds
from tiebreak.analysis.outlook.scenarios import Scenarios
from tiebreak.engine.arrays import Floats, Ints

DRAWS_BETWEEN_EQUALS = 1 / 3
WIDEST_GAP = 800  # in rating points; nobody is ever a dead certainty
_STEPS = 2**16  # a sample resolves a probability to one in so many


def game_odds(first: int | None, second: int | None) -> tuple[float, float, float]:
    """The first side's win, draw and loss. Elo gives the score expected; draws thin out with it."""
    gap = 0 if first is None or second is None else first - second
    gap = max(-WIDEST_GAP, min(WIDEST_GAP, gap))
    expected = 1 / (1 + 10 ** (-gap / 400))
    draw = 4 * DRAWS_BETWEEN_EQUALS * expected * (1 - expected)
    return expected - draw / 2, draw, 1 - expected - draw / 2


class Model:
    """The probabilities `[part, outcome]` of some scenarios."""

    def __init__(self, scenarios: Scenarios, odds: Odds, unrated: int | None) -> None:
        self.scenarios = scenarios
        self._sizes: list[int] = (scenarios.last[:, 0].astype(int) + 1).tolist()
        self.count = prod(self._sizes)  # of all outcomes
        self._table = np.zeros((len(self._sizes), max(self._sizes, default=1)))
        who = scenarios.sheet.event.participants
        for index, part in enumerate(scenarios.parts):
            rows = scenarios.fixtures[scenarios.owner[index]].game.rows
            ratings = [who[row].rating or unrated if odds == "ratings" else None for row in rows]
            chances = one = np.array(game_odds(*ratings))
            for _ in range(part.games - 1):
                chances = np.convolve(chances, one)
            self._table[index, : len(chances)] = chances
        # A random number above the n-th of these passes outcome n; none is above the padding.
        steps = np.rint(self._table.cumsum(axis=1)[:, :-1] * _STEPS) - 1
        self._steps = np.clip(steps, 0, _STEPS - 1).astype(np.uint16).T[:, :, None]

    def sample(self, random: np.random.Generator, count: int) -> Ints:
        """`count` scenarios, each as likely as the model has it."""
        parts = len(self._sizes)
        bits = random.bit_generator.random_raw(-(-parts * count // 4))
        rolls = bits.view(np.uint16)[: parts * count].reshape(parts, count)
        outcomes = np.zeros((parts, count), self.scenarios.dtype)
        for step in self._steps:
            outcomes += rolls > step
        return outcomes

    def listed(self, start: int, count: int) -> tuple[Ints, Floats]:
        """A stretch of the list of all outcomes, and the probability of each."""
        index = np.arange(start, start + count, dtype=np.int64)
        outcomes = np.empty((len(self._sizes), count), self.scenarios.dtype)
        weights = np.ones(count)
        for part, size in enumerate(self._sizes):
            index, outcomes[part] = np.divmod(index, size)
            weights *= self._table[part, outcomes[part]]
        return outcomes, weights

    def given(self, random: np.random.Generator, fixture: int, result: int, count: int) -> Ints:
        """`count` samples of one fixture's parts that end in `result`; none if it never does."""
        scenarios = self.scenarios
        parts = scenarios.parts_of(fixture)
        if not scenarios.sheet.event.teams:
            return np.full((1, count), result, scenarios.dtype)
        alone = Scenarios(scenarios.sheet, scenarios.fixtures[fixture : fixture + 1])
        rolls = random.random((len(alone.parts), 4 * count))
        likely = (rolls > self._table[parts].cumsum(axis=1).T[:-1, :, None]).sum(axis=0)
        # A result too rare to turn up is looked for along the way from all won to all lost.
        path = np.arange(alone.last.sum() + 1) - (np.cumsum(alone.last)[:, None] - alone.last)
        for tried in (likely, path):
            tried = np.clip(tried, 0, alone.last)
            found = np.flatnonzero(alone.results(tried)[0] == result)
            if len(found):
                chosen: Ints = tried[:, np.resize(found, count)].astype(scenarios.dtype)
                return chosen
        return np.zeros((len(alone.parts), 0), scenarios.dtype)
