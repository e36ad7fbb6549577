"""Every single result that, entered differently, would change the top places."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tiebreak.analysis.outlook.traits import traits_of, within
from tiebreak.analysis.scenarios import Supposition, with_each
from tiebreak.engine.arrays import Ints
from tiebreak.engine.grid import Grid
from tiebreak.engine.ranking import settle, stages
from tiebreak.engine.standings import Standings
from tiebreak.model.alternatives import other_endings
from tiebreak.model.changes import keizer_refusal
from tiebreak.model.endings import Ending
from tiebreak.model.messages import Remedy
from tiebreak.model.pairings import Pairing, pairings, written_result
from tiebreak.model.results import Entry
from tiebreak.model.tournament import has_supplied_scores

BATCH, CELLS_A_BATCH = 256, 2**21


class Shift(NamedTuple):
    """One participant's rank, as it is and as it would be. None is below the top places."""

    number: int
    name: str
    before: int
    after: int | None


class SensitiveResult(NamedTuple):
    """One game, the result that was entered, another, and what that would do to the top.

    Where the file has no rounds, `round` counts the meetings of the two, as in `with_result`.
    """

    round: int
    white: int
    black: int
    entered: str
    result: str
    shifts: tuple[Shift, ...]


class _Trial(NamedTuple):
    pairing: Pairing
    ending: Ending
    supposition: Supposition


def sensitive_results(table: Standings, top: int) -> tuple[SensitiveResult, ...]:
    """In the order of the rounds. Each result is tried as a scenario of the ordinary engine."""
    sheet, event = table.calculation.sheet, table.event
    if table.system == "keizer" and has_supplied_scores(event):
        raise keizer_refusal(Remedy("Leave out {}.", "sensitive"))
    order, rules = table.calculation.order, table.calculation.rules
    traits = [traits_of(column, table.calculation.grid) for column in order]
    built_in = all(each.built_in for each in traits)
    rows, close = _contenders(table, top) if built_in else (np.arange(len(table)),) * 2
    near = within(sheet, close, max(each.reach for each in traits))
    near[rows] = True
    now = np.minimum(table.calculation.ranks[rows] - 1, top)
    found = []
    for batch in _batches(table, rows, set(sheet.numbers[near].tolist())):
        grid = Grid(with_each(sheet, [trial.supposition for trial in batch]), rules)
        if built_in:
            ahead = settle(order, grid.of(rows), top, within=True)
        else:  # somebody's own criterion may look at the whole field
            ahead = stages(order, grid)[-1].after
        ahead = np.minimum(ahead, top)
        for scenario in np.flatnonzero((ahead != now[:, None]).any(axis=0)).tolist():
            moved = np.flatnonzero(ahead[:, scenario] != now)
            shifts = [_shift(table, rows[n], int(ahead[n, scenario]), top) for n in moved]
            shifts.sort(key=lambda shift: (shift.after or top + 1, shift.before))
            game, ending, _ = batch[scenario]
            entered, result = written_result(event, game.entries), event.stakes.written(ending)
            found.append(SensitiveResult(game.round, *game.numbers, entered, result, tuple(shifts)))
    return tuple(sorted(found, key=lambda each: each[:3]))


def _shift(table: Standings, row: int, ahead: int, top: int) -> Shift:
    who = table.event.participants[row]
    after = ahead + 1 if ahead < top else None
    return Shift(who.number, who.name, table.calculation.rank_of(row), after)


def _contenders(table: Standings, top: int) -> tuple[Ints, Ints]:
    """The rows that one result could bring to the top, and those that need no points for it."""
    sheet = table.calculation.sheet
    if top >= len(table) or not table.calculation.on_points:
        return np.arange(len(table)), np.arange(len(table))
    scores, paid = table.calculation.grid.scores[:, 0], sheet.layers[sheet.primary]
    games = sheet.event.teams.boards if sheet.event.teams and sheet.primary == "GP" else 1
    scoring = sheet.event.teams.game_scoring if games > 1 and sheet.event.teams else None
    pay = [games * sheet.units(each) for each in vars(scoring or sheet.event.scoring).values()]
    swing = max(*pay, int(paid.max())) - min(*pay, int(paid.min()))
    # The last of the places cannot go for less, since one result lowers two scores at most.
    best = np.sort(scores)[::-1]
    floor = max([best[top - 1] - swing, *best[top + 1 : top + 2]])
    return np.flatnonzero(scores + swing >= floor), np.flatnonzero(scores >= floor)


def _batches(table: Standings, rows: Ints, near: set[int]) -> Iterator[list[_Trial]]:
    """The games of those `near`, forfeits apart: the engine is quicker where only scores vary."""
    event, stakes = table.event, table.event.stakes
    size = max(1, min(BATCH, CELLS_A_BATCH // (len(rows) * table.calculation.sheet.slots)))

    @lru_cache(maxsize=1024)
    def choices(old: tuple[Entry, ...]) -> list[tuple[Ending, tuple[Entry, ...]]]:
        return [(ending, stakes.entries(old, ending)) for ending in other_endings(stakes, old)]

    trials = [
        _Trial(game, ending, Supposition(game.rows, game.slots, entries))
        for game in pairings(event, table.calculation.rounds)
        if not (game.is_open or near.isdisjoint(game.numbers))
        for ending, entries in choices(tuple(e._replace(opponent=0, board=0) for e in game.entries))
    ]
    for played in (False, True):
        alike = [trial for trial in trials if trial.pairing.entries[0].result.is_game == played]
        yield from (alike[start : start + size] for start in range(0, len(alike), size))
