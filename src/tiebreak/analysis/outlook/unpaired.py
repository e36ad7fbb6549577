"""The outlook of a Swiss with rounds still to pair. Proofs go by points, chances by playing out."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import cache
from math import sqrt

import numpy as np

from tiebreak.analysis.outlook.chances import USUAL_SCENARIOS
from tiebreak.analysis.outlook.clock import Clock
from tiebreak.analysis.outlook.findings import Odds, Outcome, Prospect, Status, Total
from tiebreak.analysis.outlook.playing_out import Path, PlayOut, Script
from tiebreak.analysis.outlook.position import Position
from tiebreak.analysis.outlook.race import Finish, finishes
from tiebreak.engine.arrays import Ints, Mask
from tiebreak.engine.grid import Grid
from tiebreak.engine.ranking import settle, stages

ENDINGS = 32  # of the last round, for each set of pairings
_TRIES = 4  # to arrange a witness that the sample did not show
_MOST_WITNESS_GAMES = 200_000  # in all the witnesses of one outlook


class Forecast:
    """Counts, for each row, over the events played out so far."""

    def __init__(
        self, position: Position, top: int, odds: Odds, unrated: int | None, seed: int
    ) -> None:
        self.play, self._top = PlayOut(position, odds, unrated), top
        self._plan, self._random = position.plan, np.random.default_rng(seed)
        sheet = self.play.sheet
        self._ranked = sheet.ranked
        self._on_points = self._plan.order[0].is_ranking_score(sheet)
        self._built_in = all(each.criterion.rises_with.built_in for each in self._plan.order)
        self.out, self.safe = self._proved()
        self.scenarios = self._paths = self._level = 0
        self._reached, self._outright, self._squares = np.zeros((3, sheet.size), np.int64)
        self._totals = Counter[tuple[int, int, int]]()  # by row, score, and whether it was enough
        self._examples: dict[tuple[int, bool], tuple[Path, int]] = {}
        self._known = np.zeros((2, sheet.size), bool)

    def _proved(self) -> tuple[Mask, Mask]:
        """Who is out, and who is safe, whoever meets whom, turns up, or gets the bye."""
        play, sheet = self.play, self.play.sheet
        if not self._on_points:
            return ~self._ranked, np.zeros(sheet.size, bool)
        paid = sheet.layers[sheet.primary][:, :, 0]
        to_come = np.zeros(paid.shape, bool)
        to_come[play.paired :] = True
        for fixture in play.position.fixtures:
            to_come[fixture.game.slots, fixture.game.rows] = True
        banked = (paid * ~to_come).sum(axis=0) + sheet.extras[sheet.primary][:, 0]
        left = to_come.sum(axis=0, dtype=np.int64)
        low, high = (banked + left * pay for pay in sheet.least_and_most_paid())
        lows, highs = np.sort(low[self._ranked]), np.sort(high[self._ranked])
        can_match = len(highs) - np.searchsorted(highs, low)  # themselves too
        return ~self._ranked | (high < lows[-self._top]), self._ranked & (can_match <= self._top)

    def _finishes(self, path: Path) -> tuple[Ints, Ints]:
        """`[row, ending]`: each one's `Finish`, and their score."""
        grid, top = Grid(path.sheet, self._plan.rules), self._top
        scores = np.broadcast_to(grid.scores, (grid.size, path.sheet.scenarios))
        if not self._built_in:  # somebody's own criterion may look at the whole field
            return finishes(stages(self._plan.order, grid)[-1].after, top), scores
        near = self._ranked
        if self._on_points:
            near = near & (scores >= np.sort(scores[near], axis=0)[-top]).any(axis=1)
        found, rows = np.zeros(scores.shape, np.int8), np.flatnonzero(near)
        found[rows] = finishes(settle(self._plan.order, grid.of(rows), top), top)
        return found, scores

    def _keep_examples(self, path: Path, reached: Mask) -> None:
        seen = np.array([~reached, reached])
        for reaches, row in np.argwhere(seen.any(axis=2) & ~self._known).tolist():
            # Without its sheet, which is far larger than its pairings.
            example = path._replace(sheet=self.play.sheet)
            self._examples[row, bool(reaches)] = example, int(seen[reaches, row].argmax())
            self._known[reaches, row] = True

    def sample(self, asked: int | None, clock: Clock) -> None:
        """Play out so many events, or else the usual number as far as time allows."""
        wanted, size = asked or USUAL_SCENARIOS, self.play.sheet.size
        while self.scenarios < wanted and (asked or not self.scenarios or not clock.expired):
            path = self.play.path(self._random, min(ENDINGS, wanted - self.scenarios))
            found, scores = self._finishes(path)
            reached = found > int(Finish.MISSES)
            self._keep_examples(path, reached)
            count = reached.sum(axis=1)
            self._reached += count
            self._squares += count**2
            self._outright += (found == int(Finish.OUTRIGHT)).sum(axis=1)
            self._level += int((found == int(Finish.SHARES)).any(axis=0).sum())
            keys = (scores.astype(np.int64) * size + np.arange(size)[:, None]) * 2 + reached
            keys, times = np.unique(keys[~self.out], return_counts=True)
            cells = zip(
                *(x.tolist() for x in (keys // 2 % size, keys // 2 // size, keys % 2)), strict=True
            )
            self._totals.update(dict(zip(cells, times.tolist(), strict=True)))
            self.scenarios, self._paths = self.scenarios + found.shape[1], self._paths + 1
            if not self._paths % 64:
                clock.report("chances", self.scenarios, wanted)

    def search(self, first: int | None, clock: Clock) -> None:
        """Look for the witnesses that chance did not show, by arranging the results."""
        scores = self.play.position.scores
        rows = sorted(range(len(scores)), key=lambda row: (row != first, -scores[row]))
        for _ in range(_TRIES):
            for row in rows:
                for reaches in (True, False):
                    if self.status(row) == "undecided" and not self._known[int(reaches), row]:
                        if clock.expired:
                            return
                        path = self.play.path(self._random, ENDINGS, self._script(row, reaches))
                        self._keep_examples(path, self._finishes(path)[0] > int(Finish.MISSES))

    def _script(self, row: int, reaches: bool) -> Script:
        """They win every game and the leaders stumble, or they lose and the leaders win."""
        win, draw, loss = self.play.sheet.scale(self.play.sheet.primary)
        pay, step = np.array([[win, draw, loss], [loss, draw, win]], np.int64), max(win - draw, 1)

        def script(first: Ints, second: Ints, scores: Ints, count: int) -> Ints:
            highest = np.maximum(scores[first, None] + pay[0], scores[second, None] + pay[1])
            luck = self._random.random((len(first), 3, count)) * 1.5 * step
            chosen: Ints = ((highest if reaches else -highest)[:, :, None] + luck).argmin(axis=1)
            chosen[first == row], chosen[second == row] = (0, 2) if reaches else (2, 0)
            return chosen.astype(np.int8)

        return script

    def status(self, row: int) -> Status:
        """A sample never proves anything."""
        if self.out[row] or self.safe[row]:
            return "certain" if self.safe[row] else "impossible"
        return "possible" if self._known[:, row].all() else "undecided"

    @property
    def margin(self) -> float:
        """The endings of one set of pairings are alike, so the spread is taken between the sets."""
        if self._paths < 30:
            return min(1.0, 0.98 / sqrt(self._paths))
        mean = self._reached / self._paths
        spread = float((self._squares / self._paths - mean**2).max()) / ENDINGS**2
        between = 1.96 * sqrt(max(spread, 0) / (self._paths - 1))
        return max(between, 0.98 / sqrt(self.scenarios))

    @property
    def play_off(self) -> float:
        """The chance that the list leaves a tie across the line."""
        return self._level / self.scenarios

    def totals(self) -> dict[int | None, tuple[Total, ...]]:
        """For each contender's row, and under None for all of them; the highest total first."""
        counts: dict[int | None, dict[int, list[int]]] = {}
        for (row, score, enough), times in sorted(self._totals.items(), key=lambda x: -x[0][1]):
            for who in (row, None):
                counts.setdefault(who, {}).setdefault(score, [0, 0])[enough] += times
        unit = self.play.sheet.unit
        return {
            who: tuple(
                Total(Fraction(score, unit), sum(times) / self.scenarios, times[1] / sum(times))
                for score, times in scores.items()
            )
            for who, scores in counts.items()
        }

    def prospects(
        self, asked: int | None, totals: Mapping[int | None, tuple[Total, ...]]
    ) -> list[Prospect]:
        """Everybody's, in the order of the participants."""
        position, sheet = self.play.position, self.play.sheet
        most = max(1, _MOST_WITNESS_GAMES // (sheet.size * (position.unpaired + 1)))
        shown = {asked, *np.argsort(-self._reached, kind="stable")[:most].tolist()}
        games = {row: f.pairing for f in position.fixtures[::-1] for row in f.game.rows}
        paths = {id(path): path for path, _ in self._examples.values()}

        @cache
        def written(path: int, ending: int) -> tuple[Outcome, ...]:
            return self.play.witness(paths[path], ending)

        def witness(row: int, reaches: bool) -> tuple[Outcome, ...] | None:
            example = self._examples.get((row, reaches))
            if not example or row not in shown or self.out[row] or self.safe[row]:
                return None
            return written(id(example[0]), example[1])

        return [
            Prospect(
                who.number,
                who.name,
                Fraction(int(position.scores[row]), sheet.unit),
                self.status(row),
                bool(self.safe[row]),
                int(self._reached[row]) / self.scenarios,
                int(self._outright[row]) / self.scenarios,
                reaches_if=None,
                misses_if=None,
                next_game=games.get(row),
                reaches_by=witness(row, True),
                misses_by=witness(row, False),
                totals=totals.get(row, ()),
            )
            for row, who in enumerate(position.event.participants)
        ]
