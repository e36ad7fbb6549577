"""Every single result that, entered differently, would change the top places."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import numpy as np

from tiebreak.analysis.outlook.traits import traits_of, within
from tiebreak.engine.arrays import Ints
from tiebreak.engine.grid import Grid
from tiebreak.engine.ranking import settle, stages
from tiebreak.engine.sheet import Sheet, Variation
from tiebreak.engine.standings import Standings
from tiebreak.model.alternatives import Pairing, other_results, pairings, written_result
from tiebreak.model.changes import entries_after
from tiebreak.model.errors import UsageError
from tiebreak.model.results import ZERO, Entry
from tiebreak.model.tournament import has_supplied_scores

BATCH, CELLS_A_BATCH = 256, 2**21


class Shift(NamedTuple):
    """One participant's rank, as it is and as it would be. None is below the top places."""

    number: int
    name: str
    before: int
    after: int | None


class Reading(NamedTuple):
    """One game, the result that was entered, another, and what that would do to the top.

    Where the file has no rounds, `round` counts the meetings of the two, as `--set` does.
    """

    round: int
    white: int
    black: int
    entered: str
    result: str
    shifts: tuple[Shift, ...]


class _Trial(NamedTuple):
    pairing: Pairing
    result: str
    entries: Sequence[Entry]

    @property
    def games_only(self) -> bool:
        return self.pairing.entries[0].result.is_game


def sensitive_results(table: Standings, top: int) -> tuple[Reading, ...]:
    """In the order of the rounds. Each result is tried as a scenario of the ordinary engine."""
    sheet, event = table.calculation.plan.sheet, table.event
    if table.system == "keizer" and has_supplied_scores(event):
        raise UsageError(
            "Keizer scores cannot be worked out again for another result. Leave out --sensitive."
        )
    order, rules = table.calculation.plan.order, table.calculation.plan.rules
    traits = [traits_of(column, table.calculation.grid) for column in order]
    built_in = all(each.built_in for each in traits)
    rows, close = _contenders(table, top) if built_in else (np.arange(len(table)),) * 2
    near = within(sheet, close, max(each.reach for each in traits))
    near[rows] = True
    now = np.minimum(table.calculation.ranks[rows] - 1, top)
    found = []
    for batch in _batches(table, rows, set(sheet.numbers[near].tolist())):
        grid = Grid(sheet.varied(_variation(sheet, batch)), rules)
        if built_in:
            ahead = settle(order, grid.of(rows), top, within=True)
        else:  # somebody's own criterion may look at the whole field
            ahead = stages(order, grid)[-1].after
        ahead = np.minimum(ahead, top)
        for scenario in np.flatnonzero((ahead != now[:, None]).any(axis=0)).tolist():
            moved = np.flatnonzero(ahead[:, scenario] != now)
            shifts = [_shift(table, rows[n], int(ahead[n, scenario]), top) for n in moved]
            shifts.sort(key=lambda shift: (shift.after or top + 1, shift.before))
            game, result, _ = batch[scenario]
            entered = written_result(event, game.entries)
            found.append(Reading(game.round, *game.numbers, entered, result, tuple(shifts)))
    return tuple(sorted(found, key=lambda reading: reading[:3]))


def _shift(table: Standings, row: int, ahead: int, top: int) -> Shift:
    who = table.event.participants[row]
    return Shift(
        who.number, who.name, int(table.calculation.ranks[row]), ahead + 1 if ahead < top else None
    )


def _contenders(table: Standings, top: int) -> tuple[Ints, Ints]:
    """The rows that one result could bring to the top, and those that need no points for it."""
    sheet, first = table.calculation.plan.sheet, table.calculation.plan.order[0]
    by_points = first.criterion.code in ("PTS", f"{sheet.primary}TS")
    if top >= len(table) or not by_points or first.tiebreak.lower_first:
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
    event = table.event
    size = max(1, min(BATCH, CELLS_A_BATCH // (len(rows) * table.calculation.plan.sheet.slots)))

    @lru_cache(maxsize=1024)
    def choices(old: tuple[Entry, ...]) -> list[tuple[str, Sequence[Entry]]]:
        return [(text, entries_after(event, old, text)) for text in other_results(event, old)]

    trials = [
        _Trial(game, text, entries)
        for game in pairings(event, table.calculation.plan.sheet.rounds)
        if not near.isdisjoint(game.numbers)
        for text, entries in choices(tuple(e._replace(opponent=0, board=0) for e in game.entries))
    ]
    trials.sort(key=lambda trial: trial.games_only)
    for _, group in groupby(trials, key=lambda trial: trial.games_only):
        alike = list(group)
        yield from (alike[start : start + size] for start in range(0, len(alike), size))


def _variation(sheet: Sheet, batch: Sequence[_Trial]) -> Variation:
    cells: dict[tuple[int, int], int] = {}
    changes = [
        (cells.setdefault((slot, number), len(cells)), scenario, entry)
        for scenario, (game, _, entries) in enumerate(batch)
        for slot, number, entry in zip(game.slots, game.numbers, entries, strict=True)
    ]
    slots, numbers = (np.array(each) for each in zip(*cells, strict=True))
    rows: Ints = np.searchsorted(sheet.numbers, numbers)
    at, scenarios, entries = zip(*changes, strict=True)
    layers = {}
    for name, layer in sheet.layers.items():
        layers[name] = np.repeat(layer[slots, rows], len(batch), axis=1)
        layers[name][at, scenarios] = [_in_layer(sheet, name, entry) for entry in entries]
    return Variation(slots, rows, layers, batch[0].games_only)


def _in_layer(sheet: Sheet, name: str, entry: Entry) -> int:
    points: Fraction | None
    if name == "result":
        return entry.result
    if name in ("MP", "GP"):
        points = entry.points if name == "MP" else entry.game_points
    elif entry.boards:
        points = entry.boards[int(name.removeprefix("board ")) - 1]
    else:
        points = sheet.event.teams and sheet.event.teams.game_scoring.points(entry.result)
    return sheet.units(points or ZERO)
