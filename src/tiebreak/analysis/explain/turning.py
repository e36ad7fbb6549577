"""The smallest change of one result that would have put two in the other order."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import takewhile
from operator import itemgetter

import numpy as np

from tiebreak.analysis.scenarios import Supposition, with_each
from tiebreak.engine.arrays import Ints, Mask
from tiebreak.engine.column import Column
from tiebreak.engine.given import source_of
from tiebreak.engine.grid import Grid
from tiebreak.engine.ranking import stages
from tiebreak.engine.standings import Standings
from tiebreak.model.endings import GAMES, Ending, MatchScore
from tiebreak.model.errors import TiebreakError
from tiebreak.model.matches import match_scores
from tiebreak.model.messages import Message, Phrase
from tiebreak.model.pairings import Pairing, pairings
from tiebreak.model.results import Result
from tiebreak.model.tournament import has_supplied_scores

MOST_CELLS = 4_000_000  # participants × rounds × changes tried, which bounds time and memory
_SLOW = ("RP", "ARPO", "RBH")  # each change would need the whole field's equations solved


def turning(table: Standings, ahead: int, behind: int) -> Iterator[Message]:
    """One game of theirs or of an opponent's, if there is one. The pairings stay as they were."""
    calculation, event = table.calculation, table.event
    plan, sheet = calculation.plan.from_results(), calculation.sheet
    decider = calculation.decider(ahead, behind)
    if not decider or source_of(decider.column) != "results" or has_supplied_scores(event):
        return
    if any(decider.figure(row) != decider.value(row) for row in (ahead, behind)):
        return
    # A changed match has no boards, so the list is followed only as far as it can be.
    order = []
    for column in plan.order:
        if "boards" in column.criterion.needs or column.criterion.code in _SLOW:
            break
        order.append(column)
    pair = {ahead, behind}
    near = set(pair)
    if not decider.column.is_ranking_score(sheet):
        near |= set(sheet.opponents[:, [ahead, behind]].ravel().tolist()) - {-1}
    changes = _changes(table, pair, near)[: MOST_CELLS // (sheet.size * max(sheet.rounds, 1))]
    try:
        if not (changes and order and _is_ahead(order, plan.grid(), ahead, behind)[0]):
            return
        # What an ending pays is the same in every game, and no ranking reads more of it.
        games = {ending: game for game, ending in changes}
        paid = {
            ending: event.stakes.entries(each.entries, ending) for ending, each in games.items()
        }
        supposed = [Supposition(game.rows, game.slots, paid[ending]) for game, ending in changes]
        turned = _is_ahead(order, Grid(with_each(sheet, supposed), plan.rules), behind, ahead)
    except TiebreakError:
        return
    if turned.any():
        first = int(turned.argmax())
        yield _told(table, behind, changes[first][0], supposed[first])


def _changes(table: Standings, pair: set[int], near: set[int]) -> list[tuple[Pairing, Ending]]:
    """Every other ending of the games of the rows `near`, the smallest and latest change first."""
    among = near | set(table.calculation.sheet.opponents[:, sorted(near)].ravel().tolist())
    # Their own games come last, since it is no news that another score gives another place.
    changes = [
        ((not pair.isdisjoint(game.rows), size, -game.round), game, ending)
        for game in pairings(table.event, table.round, among=among)
        if not near.isdisjoint(game.rows) and all(entry.result.is_game for entry in game.entries)
        for ending in _endings(table, game)
        if (size := _size(game, ending))
    ]
    return [(game, ending) for _, game, ending in sorted(changes, key=itemgetter(0))]


def _is_ahead(order: Sequence[Column], grid: Grid, one: int, other: int) -> Mask:
    """By scenario. The two are ranked alone, until a column needs all who are level with them."""
    alone = list(takewhile(_needs_no_group, order))
    lead = _lead(alone, grid, np.array(sorted((one, other))), one, other)
    if len(alone) < len(order) and len(level := np.flatnonzero(lead == 0)):
        grid, rows = grid.over(grid.sheet.only(level)), np.arange(grid.size)
        if order[0].is_ranking_score(grid.sheet):
            rows = rows[(grid.scores == grid.scores[one]).any(axis=1)]
        lead[level] = _lead(order, grid, rows, one, other)
    is_ahead: Mask = lead > 0
    return is_ahead


def _needs_no_group(column: Column) -> bool:
    return not (column.criterion.splitter or column.criterion.only_if_level_on)


def _lead(order: Sequence[Column], grid: Grid, rows: Ints, one: int, other: int) -> Ints:
    """By scenario, how many places `one` is ahead when only `rows` are ranked."""
    lead: Ints = np.zeros(grid.sheet.scenarios, int)
    if order:
        after = stages(order, grid.of(rows))[-1].after
        lead += after[rows.searchsorted(other)] - after[rows.searchsorted(one)]
    return lead


def _endings(table: Standings, game: Pairing) -> list[Ending]:
    if not (teams := table.event.teams):
        return list(GAMES)
    if any(entry.game_points is None for entry in game.entries):
        return []
    return [MatchScore(*each) for each in match_scores(teams.game_scoring, teams.boards)]


def _size(game: Pairing, ending: Ending) -> Fraction | int:
    """How far a result moves: in game points, or in steps from a win through a draw to a loss."""
    was = game.entries[0]
    if isinstance(ending, MatchScore):
        return abs((was.game_points or 0) - ending.first)
    assert isinstance(ending, tuple)
    return abs(was.result - ending[0])


def _told(table: Standings, behind: int, game: Pairing, new: Supposition) -> Message:
    gains = (new.entries[0].game_points or 0, -new.entries[0].result) > (
        game.entries[0].game_points or 0,
        -game.entries[0].result,
    )
    side, who = int(not gains), table.event.participants
    was, now = game.entries[side], new.entries[side]
    sentence = "{drew:?drawn with|{won:?beaten|lost to}} {other}{teams:? {own}-{theirs}|}"
    return Message(
        "turning",
        "One result would have turned it: {behind} would be ahead if {gainer} had {result}"
        "{round:? in round {round}|}, instead of {teams:?{was_own}-{was_theirs}"
        "|{lost:?losing|drawing}}.",
        behind=who[behind].name,
        gainer=who[game.rows[side]].name,
        result=Phrase(
            sentence,
            drew=now.result is Result.DRAW,
            won=now.result is Result.WIN,
            other=who[game.rows[1 - side]].name,
            teams=bool(table.event.teams),
            own=now.game_points,
            theirs=new.entries[1 - side].game_points,
        ),
        round=game.round if table.event.has_rounds else None,
        teams=bool(table.event.teams),
        was_own=was.game_points,
        was_theirs=game.entries[1 - side].game_points,
        lost=was.result is Result.LOSS,
    )
