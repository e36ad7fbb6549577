"""Who is level with whom on the first column, and who stands next to whom among them."""

from itertools import groupby

from tiebreak.engine.arrays import Ints
from tiebreak.engine.calculation import Calculation

MOST_NEIGHBOURS = 5  # on each side, in a large group


class Ties:
    """The rows in the order of the table. No answer takes longer for a larger tie."""

    def __init__(self, calculation: Calculation) -> None:
        self.order = calculation.best_first()
        self._positions = {row: position for position, row in enumerate(self.order)}
        self._level = self._runs(calculation.first.places)
        self._sharing = self._runs(calculation.ranks)

    def _runs(self, places: Ints) -> dict[int, range]:
        runs: dict[int, range] = {}
        for _, group in groupby(self.order, places.tolist().__getitem__):
            rows = list(group)
            runs |= dict.fromkeys(rows, range(len(runs), len(runs) + len(rows)))
        return runs

    def level(self, row: int) -> range:
        """The positions of those level with a row on the first column, its own too."""
        return self._level[row]

    def sharing(self, row: int) -> range:
        """The positions of those who have the same place as a row, its own too."""
        return self._sharing[row]

    def above(self, row: int) -> int | None:
        """Of those level with a row, the nearest with a better place."""
        position = self.sharing(row).start - 1
        return self.order[position] if position in self.level(row) else None

    def below(self, row: int) -> int | None:
        """Of those level with a row, the nearest with a worse place."""
        position = self.sharing(row).stop
        return self.order[position] if position in self.level(row) else None

    def rival(self, row: int) -> int | None:
        """Of those level with a row, the one just above, or else one who is not above."""
        if (above := self.above(row)) is not None:
            return above
        return next((self.order[at] for at in self.level(row) if self.order[at] != row), None)

    def neighbours(self, row: int) -> list[int]:
        """The nearest of those level with a row, itself too, best first."""
        level, at = self.level(row), self._positions[row]
        start, stop = at - MOST_NEIGHBOURS, at + MOST_NEIGHBOURS + 1
        return self.order[max(start, level.start) : min(stop, level.stop)]
