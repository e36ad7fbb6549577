"""Works out from a published column the rating that the unrated were given."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import cache
from math import ceil

import numpy as np

from tiebreak.analysis.audit.candidates import USUAL_STAND_INS, Candidate
from tiebreak.analysis.audit.printed import Floats, Printed
from tiebreak.analysis.audit.search import SAMPLE, outcomes
from tiebreak.engine.grid import Grid
from tiebreak.model.limits import MAX_RATING

_ROUND_NUMBERS = (100, 50, 10, 1)


def stand_ins(candidates: Iterable[Candidate], grid: Grid, printed: Printed) -> list[Candidate]:
    """Each rating criterion that some stand-in brings near the column, with that stand-in."""
    rows = np.flatnonzero(printed.given)
    rows = rows[:: max(len(rows) // (2 * SAMPLE), 1)]
    some = grid if len(rows) == grid.size else grid.of(rows)
    return [
        candidate.modified(unrated=rating)
        for candidate in candidates
        if candidate.modifiers.unrated == USUAL_STAND_INS[0]
        and (rating := _solve(candidate, some, printed.values[rows]))
    ]


def _solve(candidate: Candidate, grid: Grid, published: Floats) -> int | None:
    """No value falls as the stand-in rises, so halving finds the range that suits most rows."""

    @cache
    def excess(rating: int) -> Floats:
        # A fresh grid, so that the arrays of each guess are not kept.
        found = next(outcomes([candidate.modified(unrated=rating)], grid.of(grid.rows)), None)
        gap: Floats = (np.nan_to_num(found.values[:, 0]) if found else np.nan) - published
        return gap

    least, most = excess(1), excess(MAX_RATING)
    within = (least <= 0.5) & (most >= -0.5)
    telling = within & (least != most)
    if 2 * within.sum() < len(published) or not telling.any():
        return None

    def high_enough(rating: int) -> int:
        return int((excess(rating)[telling] >= -0.5).sum())

    def too_high(rating: int) -> int:
        return int((excess(rating)[telling] > 0.5).sum())

    # Rounding leaves each row a range. The answer lies in all of them, if no cell is wrong.
    ratings, count = range(MAX_RATING + 1), int(telling.sum())
    for share in (1.0, 0.6):
        needed = ceil(share * count)
        low = bisect_left(ratings, needed, 1, key=high_enough)
        high = bisect_right(ratings, count - needed, 1, key=too_high) - 1
        if low <= high:
            guesses = [-(-low // step) * step for step in _ROUND_NUMBERS] + [(low + high) // 2]
            return max(
                (rating for rating in guesses if rating <= high),
                key=lambda rating: (abs(excess(rating)) <= 0.5).sum(),
            )
    return None
