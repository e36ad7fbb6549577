"""Every single result that, entered differently, would change the top places."""

from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from tiebreak.analysis.compare.leaders import Leaders
from tiebreak.analysis.outlook.traits import traits_of, within
from tiebreak.analysis.scenarios import Supposition
from tiebreak.engine.arrays import Ints, Mask
from tiebreak.engine.standings import Standings
from tiebreak.model.alternatives import other_endings
from tiebreak.model.changes import keizer_refusal
from tiebreak.model.endings import BoardPoints, Ending
from tiebreak.model.messages import Remedy
from tiebreak.model.open_tuple import OpenTuple
from tiebreak.model.pairings import Pairing, pairings, written_result
from tiebreak.model.results import Entry
from tiebreak.model.tournament import Tournament, has_supplied_scores

FEWEST_NAMED = 20  # of those whom one result moves; past that, the output would grow as the square


class Shift(NamedTuple):
    """One rank, as it is and as it would be. None is below the top places, or a club's number."""

    number: int | None
    name: str
    before: int
    after: int | None


class SensitiveResult(OpenTuple):
    """One game, the result that was entered, another, and what that would do to the top.

    Where the file has no rounds, `round` counts the meetings of the two, as in `with_result`.
    """

    round: int
    white: int
    black: int
    entered: str
    result: str
    shifts: tuple[Shift, ...]
    _: KW_ONLY
    unlisted: int = 0  # how many more move, where a great many share a place
    board: int | None = None  # of a match, if one game of it would end otherwise
    players: tuple[str, ...] = ()  # who sat there, the first team's player first
    on_board: tuple[str, ...] = ()  # that game's result as entered, and the other


class Trial(NamedTuple):
    """One game with another ending."""

    pairing: Pairing
    ending: Ending
    supposition: Supposition

    def found(self, event: Tournament, shifts: Sequence[Shift], moved: int) -> SensitiveResult:
        """As a finding, in which `moved` change their rank."""
        game, stakes = self.pairing, event.stakes
        entered, result = written_result(event, game.entries), stakes.written(self.ending)
        found = SensitiveResult(
            game.round, *game.numbers, entered, result, tuple(shifts), unlisted=moved - len(shifts)
        )
        if isinstance(self.ending, BoardPoints) and game.entries[0].boards:
            old, new = stakes.boards_of(*game.entries), self.ending.boards
            if len(changed := [at for at in range(len(new)) if old[at] != new[at]]) == 1:
                (at,) = changed
                on_board = tuple(stakes.written(BoardPoints((b[at],))) for b in (old, new))
                players = _seated(event, game, at + 1)
                return found._replace(board=at + 1, players=players, on_board=on_board)
        return found


def _seated(event: Tournament, match: Pairing, board: int) -> tuple[str, ...]:
    players = event.teams.players if event.teams and event.has_rounds else None
    return tuple(
        each.name
        for team in match.numbers
        for each in (players.participants if players else ())
        if each.entry(match.round).board == board and each.club == event.participant(team).name
    )


def sensitive_results(table: Standings, top: int) -> tuple[SensitiveResult, ...]:
    """In the order of the rounds. Each result is tried as a scenario of the ordinary engine."""
    calculation, who = table.calculation, table.event.participants
    sheet, order = calculation.sheet, calculation.order
    traits = [traits_of(column, calculation.grid) for column in order]
    built_in = all(each.built_in for each in traits)
    rows, close = _contenders(table, top) if built_in else (np.arange(sheet.size),) * 2
    near = within(sheet, close, max(each.reach for each in traits))
    near[rows] = True
    leaders = Leaders(calculation, traits, rows, top)
    ranks = calculation.ranks[rows]
    now, best_first = np.minimum(ranks - 1, top), np.argsort(ranks, kind="stable")

    @cache
    def shift(at: int, ahead: int) -> Shift:
        one = who[rows[at]]
        return Shift(one.number, one.name, int(ranks[at]), ahead + 1 if ahead < top else None)

    found = []
    for batch in _batches(trials(table, near), leaders.batch):
        aheads = leaders.ahead([trial.supposition for trial in batch])
        for scenario in np.flatnonzero((aheads != now[:, None]).any(axis=0)).tolist():
            ahead = aheads[:, scenario]
            moved = best_first[(ahead != now)[best_first]]
            named = moved[np.argsort(ahead[moved], kind="stable")[: max(FEWEST_NAMED, 3 * top)]]
            shifts = list(map(shift, named.tolist(), ahead[named].tolist()))
            found.append(batch[scenario].found(table.event, shifts, len(moved)))
    return tuple(sorted(found, key=lambda each: each[:3]))


def _contenders(table: Standings, top: int) -> tuple[Ints, Ints]:
    """The rows that one result could bring to the top, and those that need no points for it."""
    sheet = table.calculation.sheet
    if top >= len(table) or not table.calculation.on_points:
        return np.arange(sheet.size), np.arange(sheet.size)
    least, most = sheet.least_and_most_paid()
    scores, swing = table.calculation.grid.scores[:, 0], most - least
    # The last of the places cannot go for less, since one result lowers two scores at most.
    best = np.sort(scores[sheet.ranked])[::-1]
    floor = max([best[top - 1] - swing, *best[top + 1 : top + 2]])
    return np.flatnonzero(scores + swing >= floor), np.flatnonzero(scores >= floor)


def trials(table: Standings, near: Mask) -> list[Trial]:
    """Every other ending of the finished games of those who are `near`."""
    event, stakes = table.event, table.event.stakes
    if table.system == "keizer" and has_supplied_scores(event):
        raise keizer_refusal(Remedy("Leave out {}.", "sensitive"))
    numbers = set(table.calculation.sheet.numbers[near].tolist())

    @lru_cache(maxsize=1024)
    def choices(old: tuple[Entry, ...]) -> list[tuple[Ending, tuple[Entry, ...]]]:
        return [(ending, stakes.entries(old, ending)) for ending in other_endings(stakes, old)]

    return [
        Trial(game, ending, Supposition(game.rows, game.slots, entries))
        for game in pairings(event, table.calculation.rounds)
        if not (game.is_open or numbers.isdisjoint(game.numbers))
        for ending, entries in choices(tuple(e._replace(opponent=0, board=0) for e in game.entries))
    ]


def _batches(every: list[Trial], size: int) -> Iterator[list[Trial]]:
    """Forfeits apart from games: the engine is quicker where only scores vary."""
    for played in (False, True):
        alike = [trial for trial in every if trial.pairing.entries[0].result.is_game == played]
        yield from (alike[start : start + size] for start in range(0, len(alike), size))
