"""The sheet under one rulebook, for some or all of the participants: who did what in each round."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np

from tiebreak.engine.arrays import Ints, Mask, first_scenario
from tiebreak.engine.lazy import lazy
from tiebreak.engine.sheet import NO_ROUND, Scale, Sheet
from tiebreak.model.results import Result
from tiebreak.model.tournament import Participant, Score
from tiebreak.model.words import quotient
from tiebreak.rules.codes import Modifiers
from tiebreak.rules.rulebooks import Rulebook
from tiebreak.rules.treatments import StandIn, Unplayed

_PLAIN = Modifiers()


class Rounds:
    """Arrays `[slot, participant, scenario]`, a slot being a round. `Grid` builds on it."""

    def __init__(
        self,
        sheet: Sheet,
        rules: Rulebook,
        modifiers: Modifiers = _PLAIN,
        rows: "Ints | None" = None,
    ) -> None:
        self.sheet, self.rules, self.modifiers, self.rows = sheet, rules, modifiers, rows
        self.unit = sheet.unit  # how many of the whole numbers here make one point
        self.score: Score = modifiers.score or sheet.primary
        self.size = sheet.size if rows is None else len(rows)
        self._variants: dict[tuple[str, Modifiers], Self] = {}
        self._kept: dict[Callable[[Any], Ints], Ints] = {}

    def under(self, rules: Rulebook, modifiers: Modifiers) -> Self:
        """The same rows under other rules. Columns with the same rules share their arrays."""
        key = (rules.name, modifiers)
        if key == (self.rules.name, self.modifiers):
            return self
        if key not in self._variants:
            self._variants[key] = type(self)(self.sheet, rules, modifiers, self.rows)
        return self._variants[key]

    def on(self, score: Score) -> Self:
        """For teams: the same in match points or in game points."""
        if score == self.score:
            return self
        return self.under(self.rules, self.modifiers._replace(score=score))

    @property
    def secondary(self) -> Self:
        """For teams: the same in the score that does not rank."""
        return self.on(self.sheet.secondary)

    def over(self, sheet: Sheet) -> Self:
        """The same rows and rules, with other results."""
        return type(self)(sheet, self.rules, self.modifiers, self.rows)

    def of(self, rows: "Ints | None") -> Self:
        """The same rules, for other rows of the sheet. None means all."""
        return type(self)(self.sheet, self.rules, self.modifiers, rows)

    def once(self, work_out: Callable[[Self], Ints]) -> Ints:
        """`work_out(self)`, kept for the other columns that read this grid."""
        if work_out not in self._kept:
            self._kept[work_out] = work_out(self)
        return self._kept[work_out]

    def own(self, by_participant: Ints, axis: int = 0) -> Ints:
        """This grid's rows of an array that covers the whole field."""
        return by_participant if self.rows is None else by_participant.take(self.rows, axis)

    def participant(self, row: int) -> Participant:
        """Who stands in a row."""
        return self.sheet.event.participants[row if self.rows is None else int(self.rows[row])]

    def written(self, units: Ints, *index: int) -> str:
        """One cell of points, as an explanation prints it."""
        return quotient(first_scenario(units, *index), self.unit)

    @property
    def round_robin(self) -> bool:
        """Whether the pairings were fixed beforehand."""
        return self.sheet.system == "round-robin"

    @property
    def usual_rules(self) -> Unplayed:
        """How this rulebook and system treat unplayed rounds, whatever the modifiers."""
        return self.rules.round_robin if self.round_robin else self.rules.swiss

    @property
    def unplayed_rules(self) -> Unplayed:
        """How this rulebook, system and `/P` treat unplayed rounds."""
        rules = self.usual_rules
        return rules._replace(forfeit=StandIn.SCHEDULED) if self.modifiers.forfeits else rules

    @lazy
    def scale(self) -> Scale:
        """A win, a draw and a loss in this grid's score."""
        return self.sheet.scale(self.score)

    @lazy
    def points(self) -> Ints:
        """The points of each round."""
        return self.sheet.take(self.score, self.rows)

    @lazy
    def scores(self) -> Ints:
        """Each participant's total, `[participant, scenario]`, penalties included."""
        return self.sheet.total(self.score, self.rows)

    @lazy
    def results(self) -> Ints:
        """The `Result` of each round."""
        return self.sheet.take("result", self.rows)

    @property
    def _kinds_vary(self) -> bool:
        return bool(self.sheet.variation and not self.sheet.variation.games_only)

    @lazy
    def kinds(self) -> Ints:
        """As `results`, but only for telling games, forfeits and byes apart.

        Where the scenarios differ only in who won a game, it holds one scenario for them all.
        """
        return self.results if self._kinds_vary else self.sheet.shared("result", self.rows)

    @lazy
    def awarded(self) -> Ints:
        """The points of each unplayed round, and 0 for the others."""
        points = self.points if self._kinds_vary else self.sheet.shared(self.score, self.rows)
        awarded: Ints = points * self.unplayed
        return awarded

    def between(self, first: Result, last: Result | None = None) -> Mask:
        """The rounds whose kind is `first`, or lies from `first` to `last` in `Result`."""
        return (self.kinds >= int(first)) & (self.kinds <= int(last or first))

    @lazy
    def played(self) -> Mask:
        """Games finished over the board."""
        return self.kinds <= int(Result.LOSS)

    @lazy
    def forfeited(self) -> Mask:
        """Forfeits, won or lost."""
        return self.between(Result.FORFEIT_WIN, Result.FORFEIT_LOSS)

    @lazy
    def unplayed(self) -> Mask:
        """Forfeits and byes."""
        return self.between(Result.FORFEIT_WIN, Result.ZERO_BYE)

    @lazy
    def voluntary(self) -> Mask:
        """Rounds missed by choice: requested byes and forfeit losses (Art. 16.1.2)."""
        return self.between(Result.HALF_BYE, Result.ZERO_BYE) | self.between(Result.FORFEIT_LOSS)

    @property
    def playing(self) -> Mask:
        """Games that have no result yet."""
        return self.between(Result.PLAYING)

    @lazy
    def held(self) -> Mask:
        """Slots that are rounds. Without round numbers, a shorter list of games is padded."""
        held: Mask = self.kinds != NO_ROUND
        return held

    @lazy
    def paired(self) -> Mask:
        """Rounds with a known opponent, whatever became of the game."""
        return (self.opponents >= 0)[:, :, None]

    @lazy
    def decided(self) -> Mask:
        """Games and forfeits against a known opponent."""
        return self.paired & (self.played | self.forfeited)

    @lazy
    def met(self) -> Mask:
        """Games, and the forfeits that count as games: in a round robin, or with `/P`."""
        return self.decided if self.round_robin or self.modifiers.forfeits else self.played

    @property
    def won(self) -> Mask:
        """Games won over the board."""
        return self._ended(Result.WIN)

    @property
    def drew(self) -> Mask:
        """Games drawn over the board."""
        return self._ended(Result.DRAW)

    @property
    def lost(self) -> Mask:
        """Games lost over the board."""
        return self._ended(Result.LOSS)

    def _ended(self, result: Result) -> Mask:
        ended: Mask = self.results == int(result)
        return ended

    @lazy
    def halves(self) -> Ints:
        """Each round's result as 2, 1 or 0, whatever the scale pays. A pairing bye is a win."""
        halves: Ints = np.array([2, 1, 0, 2, 1, 0, 2, 2, 1, 0, 0, 0], np.int32)[self.results]
        return halves

    @property
    def white(self) -> Mask:
        """Rounds with the white pieces, played or not."""
        return self.own(self.sheet.colours, axis=1) > 0

    @property
    def black(self) -> Mask:
        """Rounds with the black pieces, played or not."""
        return self.own(self.sheet.colours, axis=1) < 0

    @lazy
    def ratings(self) -> Ints:
        """`[participant, 1]`. The unrated have the stand-in rating, or else 0."""
        ratings = self.own(self.sheet.ratings)
        return np.where(ratings > 0, ratings, self.modifiers.unrated or 0)

    @lazy
    def opponents(self) -> Ints:
        """`[slot, participant]`: the opponent's row in the sheet, or -1."""
        return self.own(self.sheet.opponents, axis=1)

    @lazy
    def _opponents_alone(self) -> "tuple[Self, Ints]":
        """A grid of just these rows' opponents, and where in it each one stands."""
        rows = np.flatnonzero(np.bincount(np.maximum(self.opponents, 0).ravel()))
        return self.of(rows), self.sheet.positions(rows)[self.opponents]

    def of_opponents(self, total: Callable[[Self], Any]) -> Ints:
        """For each round, the opponent's `total(grid)`; 0 where there is no opponent."""
        others, index = (self, self.opponents) if self.rows is None else self._opponents_alone
        totals = total(others)
        # Index -1 finds a last row of zeros.
        gathered: Ints = np.concatenate([totals, np.zeros_like(totals[:1])])[index]
        return gathered
