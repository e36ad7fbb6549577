"""Turns outcomes `[part, scenario]` into a sheet that the engine can rank."""

from collections.abc import Sequence

import numpy as np

from tiebreak.analysis.outlook.fixtures import Fixture
from tiebreak.engine.arrays import Ints
from tiebreak.engine.sheet import Sheet, Variation


class Scenarios:
    """The fixtures that vary. In `sheet` they are all drawn, and any others stay so."""

    def __init__(self, sheet: Sheet, fixtures: Sequence[Fixture]) -> None:
        self.sheet, self.fixtures = sheet, fixtures
        self.parts = [part for each in fixtures for part in each.parts]
        counts = np.array([len(each.parts) for each in fixtures], np.intp)
        self.owner = np.repeat(np.arange(len(fixtures)), counts)  # each part's fixture
        self.starts = np.cumsum(counts) - counts  # each fixture's first part
        self.by_board = np.flatnonzero(counts > 1)  # the fixtures of several parts
        self.owner_with_ends = np.append(self.owner, self.by_board)
        most = max((2 * part.games for part in self.parts), default=0)
        self.dtype = np.int8 if most < 60 else np.int16
        self.last: Ints = np.array([2 * part.games for part in self.parts], self.dtype)[:, None]
        ends = np.full((len(self.by_board), 1), 2, self.dtype)
        self.last_with_ends: Ints = np.vstack([self.last, ends])
        # `[side, fixture]`
        self.rows = np.array([each.game.rows for each in fixtures], np.intp).reshape(-1, 2).T
        self._slots = np.array([each.game.slots for each in fixtures], np.intp).reshape(-1, 2).T
        self._teams = sheet.event.teams is not None
        if self._teams and fixtures:
            banked = [[sheet.units(points) for points in each.banked] for each in fixtures]
            self._banked = np.array(banked, sheet.layers["GP"].dtype).T[:, :, None]
            self._pay = np.zeros((len(self.parts), most + 1), sheet.layers["GP"].dtype)
            for row, part in enumerate(self.parts):
                self._pay[row, : len(part.pay)] = [sheet.units(points) for points in part.pay]
            win, draw, loss = sheet.scale("board 1")
            self._step = self._pay.dtype.type(win - draw) if win + loss == 2 * draw else None
            self._boards = np.array([part.board or 0 for part in self.parts])

    def varied(self, first: Ints, second: "Ints | None" = None) -> Sheet:
        """The sheet in these scenarios.

        For bounds, the second side of each fixture can be given other outcomes than the first,
        so that both win or both lose.
        """
        if not self.fixtures:
            return self.sheet
        second = first if second is None else second
        ends = self.results(first)
        results = np.concatenate([ends, 2 - (ends if second is first else self.results(second))])
        layers = {"result": results, "MP": self._paid(results)}
        if self._teams:
            first, second = first[: len(self.parts)], second[: len(self.parts)]
            paid = (self._by_part(first), self._by_part(self.last - second))
            layers["GP"] = np.concatenate([self._total(paid[side], side) for side in (0, 1)])
            for board in np.unique(self._boards[self._boards > 0]).tolist():
                layers[f"board {board}"] = self._board(board, paid)
        return self.sheet.varied(Variation(self._slots.ravel(), self.rows.ravel(), layers, True))

    def results(self, outcomes: Ints) -> Ints:
        """`[fixture, scenario]`: 0, 1 or 2 as the first side wins, draws or loses."""
        if not self._teams or not self.fixtures:
            return outcomes
        outcomes, ends = outcomes[: len(self.parts)], outcomes[len(self.parts) :]
        own = self._total(self._by_part(outcomes), 0)
        theirs = self._total(self._by_part(self.last - outcomes), 1)
        results: Ints = (1 + np.sign(theirs - own)).astype(np.int8)
        if len(ends):
            results[self.by_board] = ends
        return results

    def with_ends(self, outcomes: Ints) -> Ints:
        """The outcomes, and below them the results of the `by_board` matches.

        Given such rows, `varied` and `results` take them as they are, whatever the boards say.
        """
        if not len(self.by_board):
            return outcomes
        return np.vstack([outcomes, self.results(outcomes)[self.by_board]])

    def parts_of(self, fixture: int) -> slice:
        """Where a fixture's parts stand."""
        start = int(self.starts[fixture])
        return slice(start, start + len(self.fixtures[fixture].parts))

    def _paid(self, results: Ints) -> Ints:
        # Arithmetic is several times quicker than looking up a table.
        whole = self.sheet.layers["MP"].dtype.type
        win, draw, loss = self.sheet.scale("MP")
        paid: Ints = whole(win) - results * whole(win - draw)
        if win - draw != draw - loss:
            paid += (results == 2) * whole(win + loss - 2 * draw)
        return paid

    def _by_part(self, outcomes: Ints) -> Ints:
        if self._step is None:
            return np.take_along_axis(self._pay, outcomes, axis=1)
        paid: Ints = self._pay[:, :1] - outcomes * self._step
        return paid

    def _total(self, paid: Ints, side: int) -> Ints:
        if len(self.parts) > len(self.fixtures):
            paid = np.stack([each.sum(0, paid.dtype) for each in np.split(paid, self.starts[1:])])
        total: Ints = paid + self._banked[side]
        return total

    def _board(self, board: int, paid: tuple[Ints, Ints]) -> Ints:
        parts = self._boards == board
        standing = self.sheet.layers[f"board {board}"][self._slots, self.rows]
        layer = np.repeat(standing, paid[0].shape[1], axis=2)
        for side in (0, 1):
            layer[side, self.owner[parts]] = paid[side][parts]
        return layer.reshape(-1, layer.shape[2])
