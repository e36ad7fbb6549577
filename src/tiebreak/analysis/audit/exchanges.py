"""Pairs of games whose results may have been entered for each other."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from tiebreak.analysis.audit.printed import Printed
from tiebreak.analysis.audit.suspects import Suspect
from tiebreak.analysis.scenarios import Supposition
from tiebreak.engine.arrays import Mask
from tiebreak.engine.sheet import Sheet
from tiebreak.model.pairings import pairings

_MOST_GAMES = 120  # of the four players at most whose totals differ


def exchanges(sheet: Sheet, points: Printed, gaps: Mask) -> Iterator[tuple[Suspect, Suspect]]:
    """Two games of one round or of one player that, exchanged, give the published points."""
    if sheet.event.teams or gaps.sum() not in (2, 3, 4):
        return
    wrong, stakes = set(np.flatnonzero(gaps).tolist()), sheet.event.stakes
    scores = sheet.total(sheet.primary, None)[:, 0] / sheet.unit
    games = [
        game
        for game in pairings(sheet.event, sheet.rounds, among=wrong)
        if wrong & {*game.rows} and all(entry.result.is_game for entry in game.entries)
    ]
    for pair in combinations(games[:_MOST_GAMES], 2):
        rows = [*pair[0].rows, *pair[1].rows]
        related = pair[0].round == pair[1].round or len({*rows}) < len(rows)
        if not (related and wrong <= {*rows}):
            continue
        for way in (1, -1):  # either side of one game may stand for the first of the other
            found, totals = [], scores.copy()
            for game, other in (pair, pair[::-1]):
                first, second = (entry.result for entry in other.entries[::way])
                new = stakes.entries(game.entries, (first, second))
                for row, before, after in zip(game.rows, game.entries, new, strict=True):
                    totals[row] += float(after.points - before.points)
                supposed = Supposition(game.rows, game.slots, new)
                found.append(Suspect(game.round, game.entries, (first, second), supposed))
            if (points.agrees(totals[rows], False, rows) | ~points.given[rows]).all():
                yield found[0], found[1]
                break
