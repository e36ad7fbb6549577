"""The single results that could have been entered wrongly, and what else each could be."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from tiebreak.analysis.audit.printed import Printed
from tiebreak.analysis.scenarios import Supposition
from tiebreak.engine.arrays import Ints, Mask
from tiebreak.engine.sheet import Sheet
from tiebreak.model.alternatives import with_one_board_changed
from tiebreak.model.endings import FORFEITS, GAMES, BoardPoints, Ending, MatchScore, Stakes
from tiebreak.model.matches import match_scores
from tiebreak.model.pairings import pairings
from tiebreak.model.results import ZERO, Entry, Result

MOST_GAMES = 60  # those nearest to the differing cells
_FORFEITS = (*FORFEITS, (Result.FORFEIT_LOSS, Result.FORFEIT_LOSS))
_BYES = ((Result.PAIRING_BYE,), (Result.HALF_BYE,), (Result.ZERO_BYE,))


class Suspect(NamedTuple):
    """A game or a bye, and another way in which it could have ended."""

    round: int  # in an event without rounds, which meeting of the two it is
    recorded: tuple[Entry, ...]
    ending: Ending
    supposition: Supposition


def suspects(
    sheet: Sheet, points: Printed, gaps: Mask, blame: Ints, by_board: bool
) -> list[Suspect]:
    """Changes that give the published points, in the games of those with most differing cells."""
    scores = sheet.total(sheet.primary, None)[:, 0] / sheet.unit

    def gives_points(row: int, old: Entry, new: Entry) -> bool:
        gain = _score(sheet, new) - _score(sheet, old)
        if not gaps[row]:
            return not (gain and points.given[row])
        return bool(points.agrees(scores[row] + float(gain), False, row))

    stakes, found = sheet.event.stakes, []
    for round, (rows, slots, old) in _games(sheet, gaps, blame):
        for ending in _endings(stakes, old, by_board):
            new = stakes.entries(old, ending)
            differs = _facts(new, by_board) != _facts(old, by_board)
            if differs and all(map(gives_points, rows, old, new)):
                found.append(Suspect(round, old, ending, Supposition(rows, slots, new)))
    return found


def _score(sheet: Sheet, entry: Entry) -> Fraction:
    return entry.points if sheet.primary == "MP" else entry.game_points or ZERO


def _facts(entries: Sequence[Entry], by_board: bool) -> list[object]:
    return [(e.result, e.points, e.game_points, by_board and e.boards) for e in entries]


def _games(sheet: Sheet, gaps: Mask, blame: Ints) -> Iterator[tuple[int, Supposition]]:
    """The round and the recorded entries of each game or bye, the likeliest first."""
    opponents, own = sheet.opponents[: sheet.rounds], np.arange(sheet.size)
    paired = opponents >= 0
    # A wrong result shows in the cells of its two players, and in those of their opponents.
    weight = 3 * blame + (blame[opponents] * paired).sum(axis=0)
    eligible = np.where(paired, own < opponents, sheet.event.has_rounds)
    eligible &= gaps.astype(int) + (gaps[opponents] & paired) == gaps.sum()
    slots, rows = np.nonzero(eligible)
    others = opponents[slots, rows]
    weights = weight[rows] + weight[np.where(others >= 0, others, rows)]
    chosen = np.argsort(-weights, kind="stable")[:MOST_GAMES]
    among = {*rows[chosen].tolist(), *others[chosen].tolist()}
    games = {
        side: game
        for game in pairings(sheet.event, sheet.rounds, among=among)
        for side in zip(game.rows, game.slots, strict=True)
    }
    for row, slot in zip(rows[chosen].tolist(), slots[chosen].tolist(), strict=True):
        if game := games.get((row, slot)):
            yield game.round, Supposition(game.rows, game.slots, game.entries)
        else:
            bye = sheet.event.participants[row].entry(slot + 1)
            yield slot + 1, Supposition((row,), (slot,), (bye,))


def _endings(stakes: Stakes, old: Sequence[Entry], by_board: bool) -> Sequence[Ending]:
    """For a match, every score or, where boards matter, every change of one board."""
    if len(old) == 1:
        return _BYES
    if not stakes.boards:
        return (*GAMES, *_FORFEITS, (Result.LOSS, Result.LOSS))
    boards = [(a or ZERO, b or ZERO) for a, b in zip(old[0].boards, old[1].boards, strict=False)]
    if by_board and len(boards) == stakes.boards and all(map(stakes.results_on, boards)):
        # The boards may all be right, and the points for the match wrong.
        return (*with_one_board_changed(stakes, boards), BoardPoints(tuple(boards)), *_FORFEITS)
    scores = match_scores(stakes.game_scoring, stakes.boards)
    return (*(MatchScore(*score) for score in scores), *_FORFEITS)
