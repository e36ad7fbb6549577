"""A tournament as integer arrays, in one scenario or many. It knows no rules."""

from collections.abc import Mapping, Sequence
from copy import copy
from fractions import Fraction
from functools import cached_property
from itertools import chain
from math import lcm
from typing import Any, NamedTuple

import numpy as np

from tiebreak.engine.arrays import Ints, Mask
from tiebreak.engine.groups import starts
from tiebreak.model.errors import InputError
from tiebreak.model.limits import MAX_POINT_DENOMINATOR
from tiebreak.model.messages import Message
from tiebreak.model.results import ABSENT, ZERO, Colour, Entry, Result, Scoring
from tiebreak.model.tournament import Participant, Score, System, Tournament

NO_ROUND = len(Result)  # pads the slots of an event without round numbers
_COLOURS = {None: 0, Colour.WHITE: 1, Colour.BLACK: -1}


class Scale(NamedTuple):
    """What a whole round pays, in units."""

    win: int
    draw: int
    loss: int


class Variation(NamedTuple):
    """The cells that differ between scenarios: for each layer, `[cell, scenario]`."""

    slots: Ints
    rows: Ints
    layers: Mapping[str, Ints]
    games_only: bool  # every cell is a finished game, in the sheet and in each scenario


class Sheet:
    """Layers `[slot, participant, 1]`, and the cells in which scenarios differ from them.

    The layers are `result`, `MP` (the points of an individual event too), and for teams `GP` and
    `board 1`, `board 2`, ... Points are counted in `unit`ths of a point.
    """

    def __init__(self, event: Tournament, rounds: int, system: System) -> None:
        self.event, self.rounds, self.system = event, rounds, system
        self.variation: Variation | None = None
        self.size = len(event.participants)
        self.numbers = np.array([each.number for each in event.participants])
        self.slots = max(rounds, 1)
        padding = ABSENT if event.has_rounds and rounds else Entry(NO_ROUND, ZERO)  # type: ignore[arg-type]
        blank = (padding,) * self.slots
        padded = ((each.entries[:rounds] + blank)[: self.slots] for each in event.participants)
        entries = list(chain.from_iterable(padded))
        flat: list[Any] = list(chain.from_iterable(entries))  # quicker to slice than to `zip`
        results, points, opponents, colours = (flat[n :: len(ABSENT)] for n in range(4))
        scores: dict[str, Sequence[Fraction]] = {"MP": points}
        self.has_boards = False
        self.assumed_boards: list[tuple[int, int]] = []  # by slot and row
        if event.teams:
            if event.assumed_boards:
                self._assume_boards(entries)
            scores["GP"] = [entry.game_points or ZERO for entry in entries]
            scores |= self._boards(entries, event.teams.boards, event.teams.game_scoring)
            self.has_boards = all(
                len(entry.boards) == event.teams.boards
                for entry in entries
                if entry.result <= Result.LOSS
            )
        distinct = {name: _distinct(values) for name, values in scores.items()}
        self.unit = self._unit([amount for amounts, _ in distinct.values() for amount in amounts])
        self.layers = {
            name: self._layer(np.array([*map(self.units, amounts)], np.int64)[index])
            for name, (amounts, index) in distinct.items()
        }
        self.layers["result"] = self._layer(np.frombuffer(bytes(results), np.int8))
        if event.of_team_players:  # a reserve who is left out has not asked for a bye
            sat_out = (self.layers["result"] == int(Result.ZERO_BYE)) & (self.layers["MP"] == 0)
            self.layers["result"] = np.where(sat_out, np.int8(NO_ROUND), self.layers["result"])
        self.colours = self._layer(np.fromiter(map(_COLOURS.__getitem__, colours), np.int8))
        row_of: dict[int | None, int] = {n: row for row, n in enumerate(self.numbers.tolist())}
        row_of[None] = -1
        rows = np.fromiter(map(row_of.__getitem__, opponents), np.intp)
        self.opponents = self._layer(rows)[:, :, 0]  # a row, or -1
        self.extras: dict[str, Ints] = {
            name: self._extra(name) for name in ("MP", "GP") if name in scores
        }
        self._check_range()

    def _layer(self, flat: Ints) -> Ints:
        return np.ascontiguousarray(flat.reshape(self.size, self.slots).T)[:, :, None]

    def _assume_boards(self, entries: list[Entry]) -> None:
        for (number, slot), boards in self.event.assumed_boards.items():
            row = int(np.searchsorted(self.numbers, number))
            at = row * self.slots + slot
            entry = entries[at] if slot < self.rounds else ABSENT
            # A later change may have put real boards there, or taken the match away.
            fits = boards and sum(filter(None, boards)) == entry.game_points
            if entry.result <= Result.LOSS and not entry.boards and fits:
                entries[at] = entry._replace(boards=boards)
                self.assumed_boards.append((slot, row))

    def _boards(
        self, entries: list[Entry], count: int, scoring: Scoring
    ) -> dict[str, tuple[Fraction, ...]]:
        """Art. 12: an unplayed match has its result on each board, and a pairing bye is a win."""
        unplayed = {result: (scoring.points(result),) * count for result in Result}
        unplayed[Result.PAIRING_BYE] = (scoring.win,) * count
        nothing = (ZERO,) * count
        by_board = [
            tuple(each or ZERO for each in entry.boards)
            if len(entry.boards) == count and entry.result != Result.PLAYING
            else unplayed.get(entry.result, nothing)
            for entry in entries
        ]
        columns = zip(*by_board, strict=True)
        return {f"board {board}": column for board, column in enumerate(columns, 1)}

    def _unit(self, paid: list[Fraction]) -> int:
        event = self.event
        scorings = [event.scoring, *([event.teams.game_scoring] if event.teams else [])]
        amounts = paid + [scoring.points(result) for scoring in scorings for result in Result]
        for each in event.participants:
            if each.score is not None:
                amounts.append(each.score)
            for adjustment in each.adjustments:
                amounts += (adjustment.points, adjustment.game_points)
        unit = lcm(*{amount.denominator for amount in amounts})
        if unit > 12 * MAX_POINT_DENOMINATOR:
            sentence = "The points are too finely divided. Use at most four decimals."
            raise InputError(Message("points-too-fine", sentence))
        return unit

    def units(self, points: Fraction) -> int:
        """`points` as a whole number."""
        return points.numerator * self.unit // points.denominator

    def _extra(self, name: str) -> Ints:
        """What each score holds beyond the results: penalties, or a score that was supplied."""
        extra = np.zeros((self.size, 1), np.int64)
        for row, each in enumerate(self.event.participants):
            if each.score is not None and name == self.primary:
                extra[row] = self.units(each.score) - self.layers[name][:, row].sum()
            elif each.adjustments:
                extra[row] = sum(units for _, units in self._adjustments(each, name))
        return extra

    def _adjustments(self, who: Participant, name: str) -> list[tuple[int | None, int]]:
        return [
            (each.round, self.units(each.points if name == "MP" else each.game_points))
            for each in who.adjustments
            if (each.round or 0) <= self.rounds
        ]

    def dated_extras(self, name: str) -> Ints:
        """The penalties and bonuses that belong to one round, as a layer."""
        layer = np.zeros_like(self.layers[name])
        for row, each in enumerate(self.event.participants):
            for round, units in self._adjustments(each, name) if each.adjustments else ():
                if round:
                    layer[round - 1, row] += units
        return layer

    def _check_range(self) -> None:
        """The largest product, score times points summed over the rounds, must fit 63 bits."""
        names = list(self.extras)
        most = max(max(int(abs(self.layers[n]).max()), *map(abs, self.scale(n))) for n in names)
        extra = max(int(abs(self.extras[name]).max()) for name in names)
        self._most, self._highest = most, most * self.slots + extra
        bound = self._highest * max(most, self.slots**3) * self.slots
        if bound >= 2**62:
            sentence = "The scores are too large and too finely divided. Round them."
            raise InputError(Message("scores-too-large", sentence))

    @property
    def primary(self) -> Score:
        """The score that ranks."""
        return self.event.teams.primary if self.event.teams else "MP"

    @property
    def secondary(self) -> Score:
        """For teams: the score that does not rank."""
        return "GP" if self.primary == "MP" else "MP"

    def scale(self, name: str) -> Scale:
        """A win, a draw and a loss. In game points, on every board."""
        teams = self.event.teams
        scoring, games = self.event.scoring, 1
        if teams and name != "MP":
            scoring, games = teams.game_scoring, teams.boards if name == "GP" else 1
        return Scale(*(games * self.units(p) for p in (scoring.win, scoring.draw, scoring.loss)))

    def least_and_most_paid(self) -> tuple[int, int]:
        """What one round can pay in the score that ranks, whatever its result or bye."""
        teams = self.event.teams if self.primary == "GP" else None
        games, scoring = (teams.boards, teams.game_scoring) if teams else (1, self.event.scoring)
        pay = [games * self.units(scoring.points(result)) for result in Result]
        paid = self.layers[self.primary]
        return min(*pay, int(paid.min())), max(*pay, int(paid.max()))

    @cached_property
    def ranked(self) -> Mask:
        """`[participant]`: who gets a place."""
        return ~np.isin(self.numbers, [each.number for each in self.event.unranked])

    @cached_property
    def ratings(self) -> Ints:
        """`[participant, 1]`, with 0 for the unrated."""
        return np.array([[each.rating or 0] for each in self.event.participants], np.int64)

    @cached_property
    def truly_rated(self) -> Mask:
        """`[participant, 1]`: who has a rating that is no estimate."""
        everybody = self.event.participants
        return np.array([[each.rating not in (None, 0, each.estimate)] for each in everybody])

    @property
    def scenarios(self) -> int:
        """How many scenarios the sheet holds."""
        return next(iter(self.variation.layers.values())).shape[1] if self.variation else 1

    def varied(self, variation: Variation | None) -> "Sheet":
        """The same event in other scenarios."""
        sheet = copy(self)
        sheet.variation = variation
        return sheet

    def only(self, scenarios: Ints) -> "Sheet":
        """Some of the scenarios."""
        if not self.variation:
            return self
        # `take` keeps the scenarios side by side in memory; indexing would transpose them.
        layers = {name: layer.take(scenarios, 1) for name, layer in self.variation.layers.items()}
        return self.varied(self.variation._replace(layers=layers))

    def narrowed(self) -> "Sheet":
        """The same with its points in 16 or 32 bits, for speed in many scenarios.

        It leaves room for a score times points, over all the rounds, and for little more. So it is
        not for criteria that multiply by anything else.
        """
        room = 4 * self._highest * self._most * self.slots
        kind = np.int16 if room < 2**15 else np.int32 if room < 2**31 else np.int64
        sheet = copy(self)
        sheet.extras = {name: extra.astype(kind) for name, extra in self.extras.items()}
        sheet.layers = {
            name: layer if name == "result" else layer.astype(kind)
            for name, layer in self.layers.items()
        }
        return sheet

    def with_last_round_drawn(self, who: Mask) -> "Sheet":
        """The same, but in every scenario the rows marked played a draw in the last round."""
        cells = np.zeros(self.opponents.shape, bool)
        cells[-1] = who
        sheet = copy(self)
        sheet.layers = {}
        for name, layer in self.layers.items():
            draw = Result.DRAW if name == "result" else self.scale(name).draw
            sheet.layers[name] = np.where(cells[:, :, None], np.array(draw, layer.dtype), layer)
        if varied := self.variation:
            keep = ~cells[varied.slots, varied.rows]
            layers = {name: layer[keep] for name, layer in varied.layers.items()}
            slots, rows = varied.slots[keep], varied.rows[keep]
            sheet.variation = Variation(slots, rows, layers, varied.games_only)
        return sheet

    def shared(self, name: str, rows: "Ints | None") -> Ints:
        """A layer for some rows, without the scenarios."""
        return self.layers[name] if rows is None else self.layers[name][:, rows]

    def take(self, name: str, rows: "Ints | None") -> Ints:
        """A layer for some rows, in every scenario."""
        layer = self.shared(name, rows)
        if found := self._varying(name, rows):
            slots, positions, values = found
            layer = np.repeat(layer, values.shape[1], axis=2)
            layer[slots, positions] = values
        return layer

    def total(self, name: str, rows: "Ints | None") -> Ints:
        """The score of some rows, in every scenario, without a copy of their rounds for each."""
        layer = self.shared(name, rows)
        extra = self.extras[name] if rows is None else self.extras[name][rows]
        total: Ints = layer.sum(axis=0, dtype=layer.dtype) + extra
        if found := self._varying(name, rows):
            slots, positions, values = found
            total = np.repeat(total, values.shape[1], axis=1)
            gains = values - layer[slots, positions]
            for slot in set(slots.tolist()):  # no row comes twice in one slot, so `+=` is safe
                total[positions[slots == slot]] += gains[slots == slot]
        return total

    def positions(self, rows: "Ints | None") -> Ints:
        """For each participant its place among `rows`, else -1. Index -1 gives -1 too."""
        positions = np.full(self.size + 1, -1)
        chosen = np.arange(self.size) if rows is None else rows
        positions[chosen] = np.arange(len(chosen))
        return positions

    def _varying(self, name: str, rows: "Ints | None") -> "tuple[Ints, Ints, Ints] | None":
        varied = self.variation
        if not varied or name not in varied.layers:
            return None
        positions = self.positions(rows)[varied.rows]
        wanted = positions >= 0
        if not wanted.any():
            return None
        return varied.slots[wanted], positions[wanted], varied.layers[name][wanted]


def _distinct(values: Sequence[Fraction]) -> tuple[list[Fraction], Ints]:
    """The distinct amounts, and each value's index among them.

    It goes by identity, since hashing a `Fraction` is slow, so equal amounts may be listed twice.
    """
    ids = np.fromiter(map(id, values), np.uintp, len(values))
    ordered = np.sort(ids)
    kinds = ordered[starts(ordered)]
    index: Ints = np.searchsorted(kinds, ids)
    example = np.empty(len(kinds), np.intp)
    example[index] = np.arange(len(index))
    return [values[each] for each in example.tolist()], index
