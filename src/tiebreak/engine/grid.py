"""What a criterion sees: the sheet under one rulebook, for some or all of the participants."""

from collections.abc import Callable
from copy import copy
from fractions import Fraction
from typing import Any

import numpy as np

from tiebreak.engine.arrays import Ints, Mask, first_scenario
from tiebreak.engine.lazy import lazy
from tiebreak.engine.sheet import NO_ROUND, Scale, Sheet
from tiebreak.engine.terms import Terms
from tiebreak.engine.unplayed import opponent_terms
from tiebreak.model.results import Result
from tiebreak.model.tournament import Participant, Score
from tiebreak.model.words import figure
from tiebreak.rules.codes import Modifiers
from tiebreak.rules.rulebooks import Rulebook, StandIn, Unplayed

_PLAIN = Modifiers()


class Grid:
    """A tournament as arrays `[slot, participant, scenario]`, a slot being a round.

    Public, for writing criteria: `unit`, `points`, `scores`, `played`, `won`, `drew`, `lost`,
    `white`, `black`, `ratings`, `opponent_scores` and `of_opponents`.
    """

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
        self._readings: dict[tuple[str, Modifiers], Grid] = {}

    def under(self, rules: Rulebook, modifiers: Modifiers) -> "Grid":
        """The same rows read another way. Columns that read alike share their arrays."""
        if (rules.name, modifiers) == (self.rules.name, self.modifiers):
            return self
        key = (rules.name, modifiers)
        if key not in self._readings:
            self._readings[key] = Grid(self.sheet, rules, modifiers, self.rows)
        return self._readings[key]

    def on(self, score: Score) -> "Grid":
        """For teams: the same in match points or in game points."""
        if score == self.score:
            return self
        return self.under(self.rules, self.modifiers._replace(score=score))

    @property
    def secondary(self) -> "Grid":
        """For teams: the same in the score that does not rank."""
        return self.on(self.sheet.secondary)

    def over(self, sheet: Sheet) -> "Grid":
        """The same reading of other results."""
        return Grid(sheet, self.rules, self.modifiers, self.rows)

    def of(self, rows: "Ints | None") -> "Grid":
        """The same reading of other rows of the sheet; None for all."""
        return Grid(self.sheet, self.rules, self.modifiers, rows)

    def own(self, by_participant: Ints, axis: int = 0) -> Ints:
        """This grid's rows of an array that covers the whole field."""
        return by_participant if self.rows is None else by_participant.take(self.rows, axis)

    def participant(self, row: int) -> Participant:
        """Who stands in a row."""
        return self.sheet.event.participants[row if self.rows is None else int(self.rows[row])]

    def written(self, units: Ints, *index: int) -> str:
        """One cell of points, as an explanation prints it."""
        return figure(Fraction(first_scenario(units, *index), self.unit))

    @property
    def round_robin(self) -> bool:
        """Whether the pairings were fixed beforehand."""
        return self.sheet.system == "round-robin"

    @property
    def unplayed_rules(self) -> Unplayed:
        """How this rulebook, system and `/P` treat unplayed rounds."""
        rules = self.rules.round_robin if self.round_robin else self.rules.swiss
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
        """As `results`, but only good for telling games, forfeits and byes; often unspread."""
        return self.results if self._kinds_vary else self.sheet.shared("result", self.rows)

    @lazy
    def awarded(self) -> Ints:
        """The points of each unplayed round, and 0 for the others."""
        points = self.points if self._kinds_vary else self.sheet.shared(self.score, self.rows)
        awarded: Ints = points * self.unplayed
        return awarded

    def between(self, first: Result, last: Result | None = None) -> Mask:
        """The rounds of one kind, or of a run of kinds."""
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
    def _opposition(self) -> "tuple[Grid, Ints]":
        """A grid of just these rows' opponents, and where in it each one stands."""
        rows = np.flatnonzero(np.bincount(np.maximum(self.opponents, 0).ravel()))
        return self.of(rows), self.sheet.positions(rows)[self.opponents]

    def of_opponents(self, total: "Callable[[Grid], Any]") -> Ints:
        """For each round, the opponent's `total(grid)`; 0 where there is no opponent."""
        others, index = (self, self.opponents) if self.rows is None else self._opposition
        totals = total(others)
        # Index -1 finds a last row of zeros.
        gathered: Ints = np.concatenate([totals, np.zeros_like(totals[:1])])[index]
        return gathered

    @lazy
    def opposition(self) -> Terms:
        """The terms of Buchholz, on which its relatives build."""
        # The terms keep their grid, to explain themselves. Were it this one, which keeps them,
        # the cycle would hold each batch of scenarios in memory until a rare full collection.
        twin = copy(self)
        terms = opponent_terms(twin)
        vars(self).update(vars(twin))
        return terms

    @property
    def opponent_scores(self) -> Ints:
        """Each round's opponent as the rulebook values them, stand-ins included."""
        scores: Ints = self.opposition.values * self.opposition.counted
        return scores
