"""Works out from a published column the rating that the unrated were given."""

from collections.abc import Callable, Iterable
from functools import cache

import numpy as np

from tiebreak.analysis.audit.candidates import USUAL_STAND_INS, Candidate
from tiebreak.analysis.audit.printed import Floats, Printed
from tiebreak.analysis.audit.search import SAMPLE, Pool, outcomes
from tiebreak.engine.grid import Grid
from tiebreak.model.limits import MAX_RATING

_ROUND_NUMBERS = (100, 50, 10, 1)


def stand_ins(candidates: Iterable[Candidate], grid: Grid, printed: Printed) -> list[Candidate]:
    """Each rating criterion that some stand-in brings near the column, with that stand-in."""
    rows = np.flatnonzero(printed.given)
    rows = rows[:: max(len(rows) // (2 * SAMPLE), 1)]
    some = grid if len(rows) == grid.size else grid.of(rows)
    return [
        candidate._replace(modifiers=candidate.modifiers._replace(unrated=rating))
        for candidate in candidates
        if candidate.modifiers.unrated == USUAL_STAND_INS[0]
        and (rating := _solve(candidate, some, printed.values[rows]))
    ]


def _solve(candidate: Candidate, grid: Grid, published: Floats) -> int | None:
    """No value falls as the stand-in rises, so halving finds the range that suits most rows."""

    @cache
    def excess(rating: int) -> Floats:
        tried = candidate._replace(modifiers=candidate.modifiers._replace(unrated=rating))
        # A fresh grid, so that the arrays of each guess are not kept.
        values = Pool(outcomes([tried], grid.of(grid.rows)), grid.size).values
        gap: Floats = np.nan_to_num(values[0]) - published if len(values) else published * np.nan
        return gap

    least, most = excess(1), excess(MAX_RATING)
    within = (least <= 0.5) & (most >= -0.5)
    telling = within & (least != most)
    if 2 * within.sum() < len(published) or not telling.any():
        return None
    # Rounding leaves each row a range. The answer lies in all of them, if no cell is wrong.
    for share in (1.0, 0.6):
        needed = share * telling.sum()
        low = _first(lambda rating, n=needed: (excess(rating)[telling] >= -0.5).sum() >= n)
        high = _first(lambda rating, n=needed: (excess(rating)[telling] <= 0.5).sum() < n) - 1
        if low <= high:
            guesses = [-(-low // step) * step for step in _ROUND_NUMBERS] + [(low + high) // 2]
            return max(
                (rating for rating in guesses if rating <= high),
                key=lambda rating: (abs(excess(rating)) <= 0.5).sum(),
            )
    return None


def _first(enough: Callable[..., object]) -> int:
    low, high = 1, MAX_RATING + 1
    while low < high:
        middle = (low + high) // 2
        low, high = (low, middle) if enough(middle) else (middle + 1, high)
    return low
