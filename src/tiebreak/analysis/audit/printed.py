"""A published column as an array, and what counts as giving its cells."""

from collections.abc import Sequence
from decimal import Decimal
from math import lgamma, log
from typing import Any, TypeAlias

import numpy as np

from tiebreak.engine.arrays import Mask
from tiebreak.engine.terms import Values

# Floats serve for comparing with printed decimals. They rank nobody, and are never reported.
Floats: TypeAlias = "np.ndarray[Any, np.dtype[np.float64]]"

MOST_DECIMALS = 4  # further digits are often a program's floating-point dust
_USUAL_DECIMALS = 2
_DUST = 1e-7
_FEW_ROWS = 8


def floats(values: Values) -> Floats:
    """`[participant, scenario]`, with NaN for undefined."""
    top, bottom = values
    if isinstance(bottom, int):
        return top / bottom if bottom else np.full(top.shape, np.nan)
    quotient: Floats = top / np.where(bottom > 0, bottom, np.nan)
    return quotient


class Printed:
    """One cell for each participant of the event; None where the table has none."""

    def __init__(self, cells: Sequence[Decimal | None]) -> None:
        self.cells = tuple(
            cell if cell is not None and cell.is_finite() else None for cell in cells
        )
        self.values = np.array([np.nan if cell is None else float(cell) for cell in self.cells])
        self.given: Mask = ~np.isnan(self.values)
        self.count = int(self.given.sum())
        shown = np.array([-int(cell.as_tuple().exponent) if cell else 0 for cell in self.cells])
        self.decimals = min(int(shown.max(initial=0)), MOST_DECIMALS)
        # Trailing zeros are often dropped, and 26.125 may stand in a column rounded to 26.14.
        places = np.clip(shown, min(self.decimals, _USUAL_DECIMALS), MOST_DECIMALS)
        self._half_step: Floats = 0.5 * 10.0**-places

    @property
    def blank(self) -> bool:
        """Empty, or nothing but zeros."""
        return not self.values[self.given].any()

    def agrees(self, computed: Floats, averages: "Mask | bool", rows: Any = slice(None)) -> Mask:
        """Which cells `computed[..., participant]` gives. An undefined value may print as 0.

        Values may be rounded to the column's decimals, but only `averages` to whole numbers:
        a Buchholz of 10.5 printed as 10 is a mistake.
        """
        slack = self._half_step[rows] * np.logical_or(averages, self.decimals > 0)
        agreed: Mask = abs(np.nan_to_num(computed) - self.values[rows]) <= slack + _DUST
        return agreed

    def evidence(self, computed: Floats, agreed: Mask) -> float:
        """How unlikely it is, in bits, that chance gives this many cells.

        A chance value is any step of the rule's own range, or else as frequent as the cell's
        value is in the column. Being free to choose which cells differ counts against a rule.
        """
        distinct = np.array(sorted(set(np.nan_to_num(computed).tolist())))
        if len(distinct) < 2:
            return 0.0
        step = max(float(np.diff(distinct).min()), 10.0**-self.decimals)
        steps = (distinct[-1] - distinct[0]) / step + 1
        column = np.sort(self.values[self.given])
        cells = self.values[agreed]
        repeats = np.searchsorted(column, cells, "right") - np.searchsorted(column, cells) - 1
        chances = np.maximum(repeats / max(self.count - 1, _FEW_ROWS), 1 / steps)
        ways = lgamma(self.count + 1) - lgamma(len(cells) + 1) - lgamma(self.count - len(cells) + 1)
        return float(-np.log2(chances).sum()) - ways / log(2)
