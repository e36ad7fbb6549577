"""Ranks played-out events side by side in one sheet, and counts what each list did in them."""

from collections.abc import Iterator
from copy import copy
from typing import NamedTuple

import numpy as np

from tiebreak.analysis.advise.findings import sums
from tiebreak.analysis.advise.model import Model, one_game
from tiebreak.analysis.advise.playing import Playout, game
from tiebreak.analysis.scenarios import Supposition, with_each
from tiebreak.engine.arrays import Floats, Ints, Mask
from tiebreak.engine.dependence import Reach
from tiebreak.engine.grid import Grid
from tiebreak.engine.groups import refine, sizes
from tiebreak.engine.plan import Plan, make_plan
from tiebreak.engine.ranking import apply
from tiebreak.engine.sheet import Sheet
from tiebreak.model.results import Result
from tiebreak.model.tournament import Participant, Tournament
from tiebreak.rules.settings import Ranking

_RESULTS_A_BATCH, _CELLS_A_SHEET = 12_000, 2**21


class Study(NamedTuple):
    """All that a process needs in order to play any stretch of the events."""

    model: Model
    lists: tuple[Ranking, ...]
    top: int
    seed: int
    events: int

    def plans(self) -> list[Plan]:
        """Each list's columns and rules."""
        event = one_game(self.model.system)
        return [make_plan(event, asked) for asked in self.lists]

    def batches(self) -> list[range]:
        """A criterion that looks at the whole field must be shown one event at a time."""
        fit = _RESULTS_A_BATCH // (len(self.model.ratings) * self.model.rounds)
        step = 1 if any(map(_sees_everybody, self.plans())) else max(1, fit)
        return [range(self.events)[at : at + step] for at in range(0, self.events, step)]


def _sees_everybody(plan: Plan) -> bool:
    return any(each.criterion.rises_with.reach is Reach.ANYBODY for each in plan.order)


class Batch:
    """Some events as one tournament, in which nobody meets a player of another event."""

    def __init__(self, study: Study, numbers: range) -> None:
        model, self.top, self.size = study.model, study.top, len(study.model.ratings)
        self.events = [
            Playout(model, f"{study.seed}:{number}", first=at * self.size + 1)
            for at, number in enumerate(numbers)
        ]
        participants = tuple(
            # Lots go by the name, so no two events share one.
            Participant(event.first + row, f"{number}/{row}", tuple(entries), model.ratings[row])
            for number, event in zip(numbers, self.events, strict=True)
            for row, entries in enumerate(event.entries)
        )
        self.sheet = Sheet(Tournament(participants=participants), model.rounds, model.system)
        self.event_of: Ints = np.arange(self.sheet.size) // self.size
        self._start: Ints = self.event_of * self.size
        self._strengths = np.concatenate([event.strengths for event in self.events])
        self._points = self.sheet.total("MP", None)
        everybody = np.ones_like(self._points, bool)
        self.on_points = refine(self._start[:, None], self._points, everybody)[:, 0]
        self.level = _level_pairs(self.on_points)
        self.leaders = self.level[:, (self.on_points - self._start)[self.level[0]] < self.top]

    def ranked(self, plan: Plan, sheet: Sheet, rows: "Ints | None" = None) -> Ints:
        """`[row, scenario]`: how many of `rows` stand ahead, those of earlier events included."""
        grid = Grid(sheet, plan.rules, rows=rows)
        events = grid.own(self.event_of)
        ahead = np.repeat(np.searchsorted(events, events)[:, None], sheet.scenarios, axis=1)
        for column in plan.order:
            if not (active := sizes(ahead) > 1).any():
                break
            ahead = apply(column, grid, ahead, active).after
        return ahead

    def tied(self, ahead: Ints) -> Ints:
        """Of each event, whether one of the top places is shared."""
        shared = (sizes(ahead[:, None])[:, 0] > 1) & (ahead - self._start < self.top)
        hits = shared.reshape(-1, self.size).any(axis=1)
        return np.array([hits, np.ones_like(hits)], int)

    def stronger_first(self, ahead: Ints) -> Floats:
        """Two who stay level count half, as they would after lots."""
        one, other = self._strengths[self.level]
        pairs = self.level[:, one != other]
        agrees = _order(ahead, pairs) * _order(-self._strengths, pairs)
        return self.by_event(pairs, (1 + agrees) / 2)

    def by_event(self, pairs: Ints, hits: "Floats | Mask") -> Floats:
        """For each event, the hits among its pairs, and how many pairs it has."""
        events, count = self.event_of[pairs[0]], len(self.events)
        return np.array([np.bincount(events, hits, count), np.bincount(events, minlength=count)])

    def turned(self, plan: Plan, ahead: Ints, sheet: Sheet, rows: "Ints | None" = None) -> Mask:
        """`[pair of leaders, scenario]`: whether their order there is not that of `ahead`."""
        if not plan.order[0].is_points:  # then anybody may be level with them
            rows = None
        pairs = self.leaders if rows is None else np.searchsorted(rows, self.leaders)
        changed: Mask = (
            _order(self.ranked(plan, sheet, rows), pairs) != _order(ahead, self.leaders)[:, None]
        )
        return changed

    def near_the_leaders(self) -> Ints:
        """The rows that one other result could bring level with a pair of leaders."""
        near = np.zeros(self.sheet.size, bool)
        for row in np.unique(self.on_points[self.leaders[0]], return_index=True)[1].tolist():
            leader = self.leaders[0, row]
            field = slice(self._start[leader], self._start[leader] + self.size)
            near[field] |= abs(self._points[field, 0] - self._points[leader, 0]) <= self.sheet.unit
        return np.flatnonzero(near)

    def other_endings(self) -> Iterator[tuple[Sheet, Mask]]:
        """Sheets in whose scenarios one last-round game of each event ends otherwise.

        Each comes with `[pair of leaders, scenario]`: whether neither played that game.
        """
        events = [self.events[at] for at in np.unique(self.event_of[self.leaders[0]]).tolist()]
        slot, boards = self.sheet.slots - 1, max((len(e.last_games) for e in events), default=0)
        endings = [(board, shift) for board in range(boards) for shift in (1, 2)]
        step = max(1, _CELLS_A_SHEET // (self.sheet.size * self.sheet.slots))
        sides = [(game(halves, None, None), game(2 - halves, None, None)) for halves in range(3)]
        for start in range(0, len(endings), step):
            suppositions = []
            for board, shift in endings[start : start + step]:
                games = [(e.first - 1, *g) for e in events for g in e.last_games[board : board + 1]]
                rows = tuple(base + row for base, *pair, _ in games for row in pair)
                entries = tuple(side for *_, was in games for side in sides[(was + shift) % 3])
                suppositions.append(Supposition(rows, (slot,) * len(rows), entries))
            plays = np.zeros((self.sheet.size, len(suppositions)), bool)
            for scenario, each in enumerate(suppositions):
                plays[list(each.rows), scenario] = True
            one, other = plays[self.leaders]
            yield with_each(self.sheet, suppositions), ~(one | other)

    def all_played(self, with_opponents: bool) -> Sheet:
        """The sheet if nobody had left or forfeited. The level leaders' own rounds stand.

        Who left a Swiss plays on against likely opponents, whose own rounds stay as they are. A
        criterion that solves for the whole field needs both sides of a game, and is not told who.
        """
        sheet, leaders = copy(self.sheet), set(self.leaders.ravel().tolist())
        sheet.layers = {name: layer.copy() for name, layer in sheet.layers.items()}
        sheet.opponents = sheet.opponents.copy()
        for event in self.events:
            base = event.first - 1
            others = (m for m in event.walkovers if not {base + m.row, base + m.opponent} & leaders)
            absences = (m for m in event.absences if base + m.row not in leaders)
            for slot, row, opponent, halves in (*others, *absences):
                sheet.layers["result"][slot, base + row] = Result.LOSS - halves
                sheet.layers["MP"][slot, base + row] = halves * sheet.unit // 2
                if with_opponents:
                    sheet.opponents[slot, base + row] = base + opponent
        return sheet


def _level_pairs(groups: Ints) -> Ints:
    """`[2, pair]`: every two rows that are in one group."""
    rows = np.argsort(groups, kind="stable")
    found = [np.zeros((2, 0), np.intp)]
    for apart in range(1, len(rows)):
        pairs = np.array([rows[:-apart], rows[apart:]])
        if not (same := groups[pairs[0]] == groups[pairs[1]]).any():
            break
        found.append(pairs[:, same])
    return np.concatenate(found, axis=1)


def _order(ahead: "Ints | Floats", pairs: Ints) -> Floats:
    signs: Floats = np.sign(ahead[pairs[0]] - ahead[pairs[1]])
    return signs


def measured(study: Study, numbers: range) -> tuple[Floats, Floats]:
    """The `sums` of ties on points, and by list those of the four measures, in their order."""
    batch, plans = Batch(study, numbers), study.plans()
    tables = [batch.ranked(plan, batch.sheet)[:, 0] for plan in plans]
    on_others, on_unplayed = np.zeros((2, len(plans), batch.leaders.shape[1]), bool)
    near = batch.near_the_leaders()
    for sheet, neither in batch.other_endings():
        for at, (plan, ahead) in enumerate(zip(plans, tables, strict=True)):
            on_others[at] |= (batch.turned(plan, ahead, sheet, near) & neither).any(axis=1)
    if batch.leaders.size and (study.model.forfeits or study.model.withdrawals):
        played = {whole: batch.all_played(not whole) for whole in {*map(_sees_everybody, plans)}}
        for at, (plan, ahead) in enumerate(zip(plans, tables, strict=True)):
            on_unplayed[at] = batch.turned(plan, ahead, played[_sees_everybody(plan)])[:, 0]
    by_list = [
        [
            sums(batch.tied(ahead)),
            sums(batch.stronger_first(ahead)),
            sums(batch.by_event(batch.leaders, others)),
            sums(batch.by_event(batch.leaders, unplayed)),
        ]
        for ahead, others, unplayed in zip(tables, on_others, on_unplayed, strict=True)
    ]
    return np.array(sums(batch.tied(batch.on_points))), np.array(by_list)
